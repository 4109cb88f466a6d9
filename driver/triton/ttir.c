#include "driver/triton/ttir.h"

#include "support/text.h"

#include <ctype.h>

enum { MOST_ARGUMENTS = 1024, LONGEST_SHAPE = 40, LONGEST_WORD = 200 };

static const char HEAD[] = "tt.func public @", TENSOR[] = "tensor<",
                  NAME_LETTERS[] =
                      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$.";

typedef struct {
    Arena *arena;
    TritonIr *ir;
    int64_t depth;  /* of braces */
    double largest; /* the elements of its largest block */
    Strings loop_stages;
    bool has_dot, is_broken;
} IrReader;

/* The first of `stops` outside brackets and strings, or the end of the text. */
static const char *find_outside(const char *at, const char *stops)
{
    bool is_quoted = false;
    for (int depth = 0; *at && (is_quoted || depth || !strchr(stops, *at)); at++) {
        if (is_quoted && *at == '\\' && at[1])
            at++;
        else if (*at == '"')
            is_quoted = !is_quoted;
        else if (!is_quoted)
            depth += (strchr("(<{[", *at) != NULL) - (strchr(")>}]", *at) != NULL);
    }
    return at;
}

static const char *word_at(Arena *arena, const char *at)
{
    size_t length = strspn(at, NAME_LETTERS);
    return length && length <= LONGEST_WORD ? arena_copy(arena, at, length) : NULL;
}

static bool has_argument(const TritonIr *ir, const char *name)
{
    FOR_EACH (const KernelArgument, argument, &ir->arguments)
        if (argument->name && equals(argument->name, name))
            return true;
    return false;
}

/* The location has the name as the source spells it. Those of one descriptor may share it. */
static const char *argument_name(const IrReader *r, const char *text)
{
    static const char LOCATION[] = "loc(\"";
    const char *location = strstr(text, LOCATION), *own = word_at(r->arena, text + 1);
    const char *name = location ? word_at(r->arena, location + strlen(LOCATION)) : NULL;
    if (name && starts_with(location + strlen(LOCATION) + strlen(name), "\"(") &&
        !has_argument(r->ir, name))
        return name;
    bool is_numbered = own && starts_with(own, "arg") && isdigit((unsigned char)own[3]);
    return !own || is_numbered || has_argument(r->ir, own) ? NULL : own;
}

/* `%x: !tt.ptr<f16> {tt.divisibility = 16 : i32} loc("x"(#loc))` */
static void read_argument(IrReader *r, const char *text)
{
    static const char DIVISIBILITY[] = "tt.divisibility = ", POINTER[] = "!tt.ptr<";
    const char *type = strstr(text, ": "), *known = strstr(text, DIVISIBILITY);
    r->is_broken |= *text != '%' || !type || r->ir->arguments.count == MOST_ARGUMENTS;
    if (r->is_broken)
        return;
    type += strlen(": ");
    KernelArgument argument = {argument_name(r, text), .divisibility = 1};
    if (starts_with(type, POINTER))
        argument.type = arena_format(r->arena, "*%.*s",
                                     (int)MIN(strcspn(type + strlen(POINTER), ",>"), LONGEST_WORD),
                                     type + strlen(POINTER));
    else
        argument.type =
            arena_copy(r->arena, type, (size_t)MIN(find_outside(type, " ") - type, LONGEST_WORD));
    if (known)
        argument.divisibility = (uint32_t)MAX(strtoull(known + strlen(DIVISIBILITY), NULL, 10), 1);
    r->ir->hash = hash_mix(r->ir->hash, hash_string(argument.type));
    ARRAY_PUSH(r->arena, &r->ir->arguments, argument);
}

static void read_head(IrReader *r, const char *line)
{
    const char *at = strchr(line, '(');
    r->is_broken |= r->ir->name || !at;
    if (r->is_broken)
        return;
    r->ir->name = arena_copy(r->arena, line, (size_t)(at - line));
    while (!r->is_broken && *at != ')' && at[1] != ')') {
        const char *start = at + 1 + (at[1] == ' ');
        at = find_outside(start, ",)");
        r->is_broken |= !*at;
        read_argument(r, arena_copy(r->arena, start, (size_t)(at - start)));
    }
}

/* "128x64" of "128x64xf16>"; "" if it has no such start. */
static const char *shape_at(Arena *arena, const char *at, double *elements)
{
    const char *end = at;
    *elements = 1;
    for (size_t digits; end - at < LONGEST_SHAPE && (digits = strspn(end, "0123456789")) &&
                        digits < 10 && end[digits] == 'x';
         end += digits + 1)
        *elements *= (double)strtoll(end, NULL, 10);
    return arena_copy(arena, at, (size_t)(end - at) - (end > at));
}

/* `tt.dot ... : tensor<128x64xf16> * tensor<64x256xf16> -> tensor<128x256xf32>` */
static void read_shapes(IrReader *r, const char *line)
{
    double elements;
    const char *first = strstr(line, TENSOR), *result = strstr(line, "-> tensor<");
    if (!r->has_dot && result && strstr(line, "= tt.dot ")) {
        const char *depth = strrchr(shape_at(r->arena, first + strlen(TENSOR), &elements), 'x');
        r->ir->knobs[KNOB_TILE] =
            arena_format(r->arena, "%s%s", shape_at(r->arena, strchr(result, '<') + 1, &elements),
                         depth ? depth : "");
        r->has_dot = true;
    }
    for (const char *at = first; at && !r->has_dot; at = strstr(at + 1, TENSOR)) {
        const char *shape = shape_at(r->arena, at + strlen(TENSOR), &elements);
        while (starts_with(shape, "1x")) /* which of the two comes first is chance */
            shape += strlen("1x");
        if (*shape && elements > r->largest) {
            r->largest = elements;
            r->ir->knobs[KNOB_TILE] = shape;
        }
    }
}

/* `"model.py":12:8` */
static void read_places(IrReader *r, const char *line)
{
    for (const char *at = line; (at = strstr(at, "\":")); at++) {
        char *end;
        uint64_t number = strtoull(at + 2, &end, 10);
        if (*end == ':' && isdigit((unsigned char)at[2]))
            map_put(r->arena, &r->ir->places,
                    place_key((uint32_t)number, (uint32_t)strtoull(end + 1, NULL, 10)), true);
    }
}

static void read_operation(IrReader *r, const char *line)
{
    uint64_t form = 0;
    const char *name_end = line;
    for (const char *at = line; *at; at++) {
        if (starts_with(at, " loc(")) {
            at = find_outside(at + strlen(" loc("), ")");
            if (!*at)
                break;
            continue;
        }
        if (*at == '%')
            name_end = at + 1 + strspn(at + 1, NAME_LETTERS);
        r->ir->hash = hash_mix(r->ir->hash, (unsigned char)*at);
        form = at < name_end ? form : hash_mix(form, (unsigned char)*at);
    }
    ARRAY_PUSH(r->arena, &r->ir->operations, (uint32_t)form);
    read_shapes(r, line);
}

/* `} {tt.num_stages = 4 : i32} loc(#loc7)` ends a loop. Returns the line without what it has read.
 */
static const char *take_loop_options(IrReader *r, const char *line)
{
    static const char STAGES[] = "tt.num_stages = ", SPECIALIZE[] = "tt.warp_specialize";
    const char *stages = strstr(line, STAGES);
    if (strstr(line, SPECIALIZE)) {
        r->ir->knobs[KNOB_SPECIALIZE] = "True";
        line = replace_all(r->arena, line, SPECIALIZE, "");
    }
    if (stages) {
        const char *count = with_commas(r->arena, strtoll(stages + strlen(STAGES), NULL, 10));
        add_new_string(r->arena, &r->loop_stages, count);
        line = replace_all(r->arena, line, arena_format(r->arena, "%s%s : i32", STAGES, count), "");
    }
    return replace_all(r->arena, replace_all(r->arena, line, "{, }", "{}"), " {}", "");
}

static void read_line(IrReader *r, const char *line)
{
    line += strspn(line, " \t");
    read_places(r, line);
    if (!*line || starts_with(line, "#loc") || starts_with(line, "//"))
        return;
    r->depth += ends_with(line, "{") - (*line == '}');
    if (starts_with(line, HEAD))
        read_head(r, line + strlen(HEAD));
    else
        read_operation(r, *line == '}' ? take_loop_options(r, line) : line);
}

bool read_ttir(Arena *arena, Bytes text, TritonIr *ir)
{
    *ir = (TritonIr){.knobs[KNOB_SPECIALIZE] = "False"};
    IrReader reader = {.arena = arena, .ir = ir};
    for (const char *at = text.start; at < text.end && !reader.is_broken;) {
        const char *end = bytes_find_char(bytes_from(text, at), '\n');
        read_line(&reader,
                  arena_copy(arena, at, (size_t)(end - at) - (end > at && end[-1] == '\r')));
        at = end + (end < text.end);
    }
    ARRAY_SORT(&ir->operations, compare_indices);
    ir->knobs[KNOB_LOOP_STAGES] =
        reader.loop_stages.count ? join_with(arena, &reader.loop_stages, " and ") : "None";
    ir->hash |= 1;
    return ir->name && !reader.is_broken && !reader.depth;
}
