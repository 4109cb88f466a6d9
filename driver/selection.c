#include "driver/selection.h"

#include "driver/batch.h"
#include "input/folder.h"
#include "input/peek.h"
#include "support/text.h"

typedef struct {
    Input *input;
    const char *arch;
    uint32_t kept;
    Text others; /* the targets that were left out */
} Selection;

static bool read_target(void *context, Task *task, Error *error)
{
    const InputModule *module = &((const Selection *)context)->input->modules.items[task->index];
    Arena scratch = {0};
    Source source;
    bool is_read = input_unpack(module, &scratch, &source, error);
    if (is_read)
        task->result = peek_target(&task->arena, &source);
    arena_free(&scratch);
    return is_read;
}

/* A module without a target is kept, for the parser to say what is wrong with it. */
static void keep_if_wanted(void *context, Task *task)
{
    Selection *s = context;
    const char *target = task->result;
    if (!target || is_target_for(target, s->arch))
        s->input->modules.items[s->kept++] = s->input->modules.items[task->index];
    else if (s->others.length < sizeof(Error) && !strstr(text_string(&s->others), target))
        text_format(&s->others, " %s", target);
}

bool keep_modules_for(Input *input, const Request *request, Error *error)
{
    Selection s = {input, request->arch, .others.arena = &input->arena};
    Batch batch = {input->modules.count, &s, read_target, .collect = keep_if_wanted};
    if (!run_batch(&(Request){.threads = request->threads}, &batch, error))
        return false;
    input->is_plain_text &= s.kept == input->modules.count;
    input->modules.count = s.kept;
    if (!s.kept)
        fail(error, "%s: no module for %s; it has:%s", input->path, s.arch, text_string(&s.others));
    return true;
}

bool open_named_input(Input *input, const NamedInput *operand, Error *error)
{
    Bytes content = operand->content;
    bool is_open = content.start ? input_open_bytes(input, operand->path, content.start,
                                                    bytes_size(content), error)
                                 : input_open(input, operand->path, error);
    input->compilation = operand->compilation;
    return is_open;
}

bool open_modules(Input *input, const NamedInput *operand, const Request *request, Error *error)
{
    return open_named_input(input, operand, error) &&
           (!request->arch || keep_modules_for(input, request, error)) && input->modules.count;
}

bool open_one_of_many(Input *input, const NamedInput *operand, bool is_in_folder,
                      const Request *request, Error *error)
{
    if (!(is_in_folder ? open_file_of_folder(input, operand->path, error)
                       : open_named_input(input, operand, error)))
        return false;
    input->has_ptx |= !is_in_folder;
    return !input->has_ptx || !request->arch || keep_modules_for(input, request, error);
}
