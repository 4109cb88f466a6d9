/* The output of `cuobjdump -ptx`: blocks that each have a heading, properties and a text. */
#include "input/forms.h"
#include "input/scan.h"

/* A heading is "Fatbin ptx code:", "Fatbin elf code:" or the like, over a rule. */
static bool starts_with_heading(Bytes text)
{
    return bytes_start_with(text, "Fatbin ") && bytes_start_with(after_line(text), "====");
}

/* `text` starts with a line. */
static const char *find_heading(Bytes text)
{
    while (text.start < text.end && !starts_with_heading(text))
        text = after_line(bytes_from(text, bytes_find(text, "\nFatbin ")));
    return text.start;
}

bool is_dump(Bytes text)
{
    Bytes opening = {text.start, bytes_find(text, ".version")};
    return find_heading(opening) < opening.end;
}

/* Properties read "arch = sm_75" or "compressed". No module starts with a letter. */
static Bytes after_properties(Bytes block)
{
    while (block.start < block.end && (is_letter(*block.start) || *block.start == '='))
        block = after_line(block);
    return block;
}

static Bytes without_last_empty_line(Bytes text)
{
    Bytes line = last_line(text);
    bool is_empty = bytes_start_with(line, "\n") || bytes_start_with(line, "\r\n");
    return is_empty ? (Bytes){text.start, line.start} : text;
}

/* cuobjdump puts an empty line after each text, and before each heading and archive member. */
static Bytes module_text(Bytes block, bool is_last)
{
    Bytes text = after_properties(block);
    if (!is_last)
        text = without_last_empty_line(text);
    while (bytes_start_with(last_line(text), "member "))
        text = without_last_empty_line((Bytes){text.start, last_line(text).start});
    return without_last_empty_line(text);
}

static const char *ptxas_options_in(Input *input, Bytes block)
{
    static const char PROPERTY[] = "ptxasOptions =";
    const char *found = bytes_find((Bytes){block.start, after_properties(block).start}, PROPERTY);
    if (found == after_properties(block).start)
        return NULL;
    Bytes value = {found + strlen(PROPERTY), after_line(bytes_from(block, found)).start};
    return arena_copy(&input->arena, value.start, bytes_size(value));
}

bool read_dump(Input *input, Excerpt dump, Error *error)
{
    Bytes text = dump.text;
    for (Bytes block = {.start = find_heading(text)}; block.start < text.end;
         block.start = block.end) {
        block.end = find_heading(after_line(bytes_from(text, block.start)));
        if (!bytes_start_with(block, "Fatbin ptx code:")) {
            input->has_other_gpu_code = true;
            continue;
        }
        input->has_ptx = true;
        uint32_t first = input->modules.count;
        if (!read_ptx_text(input, module_text(block, block.end == text.end), &dump.lines, error))
            return false;
        if (first < input->modules.count)
            input->modules.items[first].ptxas_options = ptxas_options_in(input, block);
    }
    return true;
}
