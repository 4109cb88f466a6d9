#include "tests/unit/opened.h"

static bool add_source(Opened *opened, Text *texts, const InputModule *module, Error *error)
{
    Source source;
    if (!input_unpack(module, &test_arena, &source, error))
        return false;
    ck_assert(source.bytes[source.size] == '\0' && source.bytes[source.size + 1] == '\0');
    source.name = arena_string(&test_arena, source.name);
    ARRAY_PUSH(&test_arena, &opened->sources, source);
    text_separate(texts, "|");
    for (size_t i = 0; i < source.size; i++)
        text_add_char(texts, source.bytes[i] ? source.bytes[i] : '~');
    return true;
}

static Opened unpack_and_close(Input *input, bool is_sound, Error *error)
{
    Opened opened = {.form = input->form,
                     .is_extracted = input->is_extracted,
                     .is_plain_text = input->is_plain_text,
                     .file_size = input->file_size};
    Text texts = {.arena = &test_arena};
    FOR_EACH (InputModule, module, &input->modules)
        is_sound = is_sound && add_source(&opened, &texts, module, error);
    opened.error = is_sound ? "" : arena_string(&test_arena, error->message);
    opened.texts = text_string(&texts);
    input_close(input);
    return opened;
}

Opened open_bytes(Bytes bytes)
{
    Input input;
    Error error;
    /* An exact copy lets AddressSanitizer see a read past the end. */
    char *copy =
        memcpy(arena_alloc(&test_arena, bytes_size(bytes)), bytes.start, bytes_size(bytes));
    bool is_open = input_open_bytes(&input, "in", copy, bytes_size(bytes), &error);
    return unpack_and_close(&input, is_open, &error);
}

Opened open_path(const char *path)
{
    Input input;
    Error error;
    bool is_open = input_open(&input, path, &error);
    return unpack_and_close(&input, is_open, &error);
}

Text fixture(const char *name)
{
    File file = {0};
    Error error;
    const char *path = arena_format(&test_arena, "tests/fixtures/input/%s", name);
    ck_assert_msg(file_read(&file, path, &test_arena, &error), "cannot read %s", path);
    Text text = {.arena = &test_arena};
    text_add_bytes(&text, file.content.start, bytes_size(file.content));
    file_close(&file);
    return text;
}

Bytes bytes_of(Text text)
{
    return (Bytes){text.bytes, text.bytes + text.length};
}
