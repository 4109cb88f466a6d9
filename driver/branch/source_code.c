#include "driver/branch/source_code.h"

#include "input/scan.h"
#include "support/hash.h"

/* Conditions that come out the same for any build of the device code on this system. */
static const char SETTLED_MACROS[] = "__CUDACC__ __CUDA_ARCH__ __NVCC__ __cplusplus _WIN32 _WIN64 "
                                     "WIN32 _MSC_VER __linux__ __APPLE__ "
                                     "__GNUC__ __HIPCC__ defined 0 1";

/* A literal that is not closed ends with its line. In 1'000, the quote opens none. */
static const char *end_of_literal(const char *start, const char *text)
{
    const char *c = start + 1;
    if (*start != '"' && (*start != '\'' || (start > text && is_digit(start[-1]))))
        return start;
    for (; *c && *c != *start && *c != '\n'; c++)
        c += *c == '\\' && c[1];
    return c + (*c == *start);
}

static const char *end_of_comment(const char *start)
{
    if (starts_with(start, "//"))
        return start + strcspn(start, "\n");
    const char *close = starts_with(start, "/*") ? strstr(start + 2, "*/") : NULL;
    return close ? close + 2 : start;
}

static const char *end_of_directive(const char *start)
{
    const char *c = start + strcspn(start, "\n");
    while (*c && (c[-1] == '\\' || (c[-1] == '\r' && c[-2] == '\\')))
        c += 1 + strcspn(c + 1, "\n");
    return c;
}

static void blank_out(char *start, const char *end)
{
    for (; start < end; start++)
        *start = *start == '\n' ? '\n' : ' ';
}

const char *without_comments(Arena *arena, const char *text)
{
    char *code = arena_string(arena, text);
    for (char *c = code; *c;) {
        blank_out(c, end_of_comment(c));
        c += MAX(end_of_literal(c, code) - c, 1);
    }
    return code;
}

/* Without literals; each directive becomes a semicolon, which ends what came before it. */
static const char *only_syntax(Arena *arena, const char *code)
{
    char *syntax = arena_string(arena, code);
    for (char *c = syntax; *c; c++) {
        bool is_directive = *c == '#';
        blank_out(c, is_directive ? end_of_directive(c) : end_of_literal(c, syntax));
        *c = is_directive ? ';' : *c;
    }
    return syntax;
}

uint64_t hash_code(const char *code, size_t length)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++)
        hash = is_space(code[i]) ? hash : hash_mix(hash, (unsigned char)code[i]);
    return hash;
}

static size_t name_length(const char *text)
{
    size_t length = 0;
    while (is_letter(text[length]) || is_digit(text[length]) || text[length] == '_')
        length++;
    return length;
}

/* `directive` starts with its keyword. `#ifndef X` before `#define X` is a guard or a default. */
static bool depends_on_build(Arena *arena, const char *directive, const char *next_line)
{
    for (const char *c = directive + name_length(directive); *c; c += MAX(name_length(c), 1)) {
        const char *word = arena_copy(arena, c, name_length(c));
        if (*word && !is_one_of(word, SETTLED_MACROS))
            return !(starts_with(directive, "ifndef") && strstr(next_line, "define") &&
                     strstr(next_line, word));
    }
    return false;
}

uint64_t hash_conditional_code(Arena *arena, const char *code)
{
    Strings lines = split_at(arena, code, '\n');
    uint64_t hash = 0;
    uint32_t depth = 0, outermost = NONE; /* the depth of the first condition that counts */
    for (uint32_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i] + strspn(lines.items[i], " \t\r");
        const char *directive = *line == '#' ? line + 1 + strspn(line + 1, " \t") : "";
        const char *next = i + 1 < lines.count ? lines.items[i + 1] : "";
        depth += starts_with(directive, "if");
        if (starts_with(directive, "if") || starts_with(directive, "elif"))
            outermost =
                depends_on_build(arena, directive, next) ? MIN(outermost, depth) : outermost;
        if (outermost != NONE && *line)
            hash = hash_mix(hash, hash_code(line, strlen(line)));
        if (depth && starts_with(directive, "endif") && depth-- == outermost)
            outermost = NONE;
    }
    return hash;
}

bool has_device_keyword(Arena *arena, const char *code)
{
    const char *syntax = only_syntax(arena, code);
    return strstr(syntax, "__global__") || strstr(syntax, "__device__");
}

/* The name before the first parenthesis that belongs to no attribute, or NULL. */
static const char *function_name(Arena *arena, const char *head)
{
    for (const char *open = head; (open = strchr(open, '(')); open++) {
        Bytes before = before_spaces((Bytes){head, open});
        const char *start = before.end;
        while (start > head && name_length(start - 1))
            start--;
        if (start < before.end && !starts_with(start, "__attribute__") &&
            !bytes_end_with(before, "__"))
            return arena_copy(arena, start, (size_t)(before.end - start));
    }
    return NULL;
}

static const char *end_of_body(const char *open, uint32_t *statements)
{
    const char *c = open;
    for (int depth = 0; *c && (depth += (*c == '{') - (*c == '}')) > 0; c++)
        *statements += *c == ';';
    return c;
}

/* The braces round the place that is being read. */
typedef struct {
    uint32_t depth;
    uint32_t of_template, of_class; /* the depth at which the outermost opened, or NONE */
} OpenBraces;

static void pass_brace(OpenBraces *braces, char brace, const char *head)
{
    if (brace == '{') {
        bool is_namespace = strstr(head, "namespace") || strstr(head, "extern");
        braces->of_template =
            MIN(braces->of_template, strstr(head, "template") ? braces->depth : NONE);
        braces->of_class = MIN(braces->of_class, is_namespace ? NONE : braces->depth);
        braces->depth++;
    } else if (brace == '}' && braces->depth) {
        braces->depth--;
        braces->of_template = braces->of_template == braces->depth ? NONE : braces->of_template;
        braces->of_class = braces->of_class == braces->depth ? NONE : braces->of_class;
    }
}

/* A constexpr function may do all its work in the compiler, and one for the host too on the host.
 */
static DeviceFunctionKind kind_of_head(const char *head, const OpenBraces *braces)
{
    if (strstr(head, "__global__"))
        return DEVICE_KERNEL;
    if (!strstr(head, "__device__") || strstr(head, "__host__") || strstr(head, "constexpr"))
        return DEVICE_OTHER;
    if (strstr(head, "template") || braces->of_template != NONE)
        return DEVICE_TEMPLATE;
    return braces->of_class == NONE && !strstr(head, "static") && !strstr(head, "inline")
               ? DEVICE_EXPORTED
               : DEVICE_OTHER;
}

/* The names of the file's macros that stand for the head of a kernel. */
static Strings kernel_macros(Arena *arena, const char *code)
{
    Strings names = {0};
    for (const char *c = code; (c = strstr(c, "#define")); c++) {
        const char *name = c + strlen("#define") + strspn(c + strlen("#define"), " \t");
        Bytes body = {name, end_of_directive(c)};
        if (name_length(name) && bytes_contain(body, "__global__") && !bytes_contain(body, "{"))
            ARRAY_PUSH(arena, &names, arena_copy(arena, name, name_length(name)));
    }
    return names;
}

/* Where it stands in the head, or NULL. */
static const char *find_macro(const char *head, const Strings *macros)
{
    for (const char *word = head; macros->count && *word; word += MAX(name_length(word), 1))
        FOR_EACH (const char *, macro, macros)
            if (name_length(word) == strlen(*macro) && starts_with(word, *macro))
                return word;
    return NULL;
}

/* KERNEL(name) has the name in its brackets, and `KERNEL name(...)` as usual. */
static const char *name_after_macro(Arena *arena, const char *macro)
{
    const char *rest = macro + name_length(macro);
    return *rest == '(' && name_length(rest + 1)
               ? arena_copy(arena, rest + 1, name_length(rest + 1))
               : function_name(arena, rest);
}

DeviceFunctions device_functions_in(Arena *arena, const char *code)
{
    DeviceFunctions functions = {0};
    OpenBraces braces = {0, NONE, NONE};
    Strings macros = kernel_macros(arena, code);
    const char *syntax = only_syntax(arena, code), *counted_to = syntax;
    uint32_t line = 1;
    for (const char *start = syntax, *stop; (stop = strpbrk(start, ";{}"));
         start = stop + (*stop != '\0')) {
        start += strspn(start, " \t\r\n");
        const char *head = *stop == '{' ? arena_copy(arena, start, (size_t)(stop - start)) : "";
        const char *macro = find_macro(head, &macros);
        DeviceFunction function = {.kind = macro ? DEVICE_KERNEL : kind_of_head(head, &braces)};
        function.name = macro           ? name_after_macro(arena, macro)
                        : function.kind ? function_name(arena, head)
                                        : NULL;
        if (!function.name) {
            pass_brace(&braces, *stop, head);
            continue;
        }
        stop = end_of_body(stop, &function.statements);
        line += count_newlines((Bytes){counted_to, start});
        counted_to = start;
        function.first_line = line;
        function.last_line = line + count_newlines((Bytes){start, stop});
        function.hash = hash_code(code + (start - syntax), (size_t)(stop - start));
        ARRAY_PUSH(arena, &functions, function);
    }
    return functions;
}
