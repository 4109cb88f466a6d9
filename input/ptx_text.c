/* Splits text into modules at its `.version` directives, leaves out the prose round each, and tells
 * a fragment from a module. */
#include "input/demangled.h"
#include "input/forms.h"
#include "input/prose.h"
#include "input/scan.h"
#include "support/limits.h"

static const char *const ASSUMPTIONS[] = {
    [EXTENT_FUNCTIONS] =
        "is a fragment, or the end of a truncated file: it has no header. Its PTX version and "
        "target are unknown, and addresses are assumed to have 64 bits",
    [EXTENT_INSTRUCTIONS] =
        "is a fragment, or a part of a truncated file: its instructions are read as one kernel, "
        "`fragment`, for an unknown target. Registers that it does not set are taken as inputs, "
        "matched by name where both sides use the same names, and otherwise in order of use",
};

/* In `a.version` the word is a part of something else. */
static bool is_directive(Bytes text, const char *word)
{
    bool continues_name =
        word > text.start && (is_letter(word[-1]) || is_digit(word[-1]) || word[-1] == '_');
    return !continues_name && starts_with_version(bytes_from(text, word));
}

static const char *next_version(CodeSearch *search)
{
    const char *word = code_search_next(search);
    while (word < search->text.end && !is_directive(search->text, word))
        word = code_search_next(search);
    return word;
}

/* Where the module that opens with `opening` parts from the one before it: at a NUL or a
 * byte-order mark if one shows where the files were joined, or else at the start of the line. */
static const char *boundary(const char *previous, const char *opening)
{
    Bytes before = before_spaces((Bytes){previous, opening});
    if (bytes_end_with(before, UTF8_MARK))
        return before.end - strlen(UTF8_MARK);
    if (before.end > before.start && before.end[-1] == '\0')
        return before.end;
    const char *newline = bytes_last_newline((Bytes){before.end, opening});
    return newline ? newline + 1 : opening;
}

static void leave_out(Input *input, Bytes prose, LineCounter *lines)
{
    for (prose = after_spaces(prose); prose.start < prose.end;
         prose = after_spaces(after_line(prose))) {
        if (!input->lines_left_out++)
            input->first_left_out = origin_of(lines, prose.start).line;
        input->is_unwrapped = true;
    }
}

/* Text with a part of a header is a damaged module, and so is text without any code. */
static Extent extent_of(Bytes text)
{
    if (starts_like_module(text) || has_directive(text, ".version") ||
        has_directive(text, ".target"))
        return EXTENT_MODULE;
    if (has_directive(text, ".entry") || has_directive(text, ".func"))
        return EXTENT_FUNCTIONS;
    return has_instruction(text) ? EXTENT_INSTRUCTIONS : EXTENT_MODULE;
}

static bool is_demangled(Bytes text, Extent extent)
{
    return extent == EXTENT_MODULE ? declares_demangled_names(bytes_head(text, MEBIBYTE))
                                   : has_demangled_names(text);
}

static void note(Input *input, const char *predicate)
{
    add_new_string(&input->arena, &input->notes,
                   arena_format(&input->arena, "%s %s.", input->path, predicate));
}

static void describe_lines(Input *input, Bytes text, LineCounter *lines, InputModule *module)
{
    module->first_line = origin_of(lines, text.start).line;
    module->origins = lines->origin;
    /* Counted later, its lines would bring back pages that have been released. */
    if (bytes_size(text))
        origin_of(lines, text.end - 1);
    module->extent = extent_of(text);
    module->has_demangled_names = is_demangled(text, module->extent);
    if (module->extent != EXTENT_MODULE)
        note(input, ASSUMPTIONS[module->extent]);
    if (module->has_demangled_names)
        note(input,
             "has demangled names, which are read as they stand and so differ from mangled ones");
}

static bool add_text(Input *input, Bytes text, LineCounter *lines, Error *error)
{
    text = without_closing_nul(without_utf8_mark(text));
    Bytes code = lines ? before_prose(text) : text;
    Bytes stored = without_closing_nul(code);
    InputModule module = {
        .stored = stored.start, .stored_size = bytes_size(stored), .size = bytes_size(stored)};
    if (lines) {
        describe_lines(input, stored, lines, &module);
        leave_out(input, bytes_from(text, code.end), lines);
    }
    return add_module(input, module, error);
}

/* A notebook's cell is Python, which can end a string halfway through a function. */
static bool is_spliced(Bytes text)
{
    const char *quotes = MIN(bytes_find(text, "\"\"\""), bytes_find(text, "'''"));
    if (quotes == text.end)
        return false;
    ptrdiff_t depth = 0;
    for (const char *place = text.start; place < quotes; place++)
        depth += (*place == '{') - (*place == '}');
    return depth > 0;
}

/* Programs and documents hold templates and excerpts of modules, which no assembler ever sees. */
static bool is_finished_module(Bytes text)
{
    static const char *const PLACEHOLDERS[] = {"{{",  "{}",  "${",  "%s ", "%s;",
                                               "%s(", "%d;", "...", "%%"};
    for (size_t i = 0; i < COUNT_OF(PLACEHOLDERS); i++) {
        CodeSearch search = code_search(text, PLACEHOLDERS[i]);
        if (code_search_next(&search) < text.end)
            return false;
    }
    return opens_module(after_spaces_and_comments(text)) && bytes_contain(text, "}") &&
           !is_spliced(text);
}

bool read_ptx_text(Input *input, Bytes text, LineCounter *lines, Error *error)
{
    if (lines) {
        Bytes code = after_prose(text);
        leave_out(input, (Bytes){text.start, code.start}, lines);
        text = code;
    }
    input->has_ptx |=
        starts_like_module(text) && (!input->is_unwrapped || is_finished_module(text));
    CodeSearch search = code_search(text, ".version");
    next_version(&search); /* all before the first one belongs to the first module */
    for (const char *version; (version = next_version(&search)) < text.end;) {
        const char *end = boundary(text.start, search.comments ? search.comments : version);
        if (!add_text(input, (Bytes){text.start, end}, lines, error))
            return false;
        text.start = end;
    }
    return add_text(input, text, lines, error);
}
