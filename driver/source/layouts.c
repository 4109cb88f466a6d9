#include "driver/source/layouts.h"

#include "driver/source/constant_values.h"

enum { DEEPEST_TYPE = 8, MOST_MEMBERS = 256, POINTER_BYTES = 8, LARGEST_STRUCT = 1 << 16 };

static const char QUALIFIERS[] = "const volatile struct class enum typename register mutable "
                                 "__restrict__ __restrict restrict __attribute__";

/* The size of `long` depends on the host. The first that a type has decides. */
static const struct {
    uint32_t size;
    const char *names;
} SCALARS[] = {
    {1, "char bool int8_t uint8_t uchar"},
    {2, "short int16_t uint16_t ushort half __half nv_bfloat16 __nv_bfloat16"},
    {8, "double int64_t uint64_t size_t ptrdiff_t uintptr_t intptr_t longlong ulonglong "
        "cudaTextureObject_t cudaSurfaceObject_t"},
    {0, "long"},
    {4, "float int unsigned signed int32_t uint32_t uint"},
};

static uint32_t size_of_word(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(SCALARS); i++)
        if (is_one_of(word, SCALARS[i].names))
            return SCALARS[i].size;
    return 0;
}

uint32_t scalar_size(const OwnCode *code, Tokens type)
{
    uint32_t first_long = find_token(code, type, "long");
    if (first_long + 1 < type.end && is_token(code, first_long + 1, "long"))
        return sizeof(int64_t);
    for (size_t i = 0; i < COUNT_OF(SCALARS); i++)
        if (find_token(code, type, SCALARS[i].names) < type.end)
            return SCALARS[i].size;
    return 0;
}

/* The last word that names a type or a variable, or NONE. */
static uint32_t last_word(const OwnCode *code, Tokens tokens)
{
    uint32_t last = NONE;
    for (uint32_t at = tokens.first; at < tokens.end;
         at = MAX(after_token(code, at), after_arguments(code, at)))
        last = is_identifier(code, at) && !is_token(code, at, QUALIFIERS) ? at : last;
    return last;
}

Declarator read_declarator(const OwnCode *code, Tokens declaration)
{
    declaration.end = find_token(code, declaration, "= {");
    uint32_t group = find_token(code, declaration, "("),
             square = find_token(code, declaration, "[");
    if (group < declaration.end && is_token(code, group + 1, "* &"))
        return (Declarator){
            {declaration.first, group}, last_word(code, inside_brackets(code, group)), NONE, true};
    Declarator found = {{declaration.first, square},
                        last_word(code, (Tokens){declaration.first, square}),
                        square < declaration.end ? square : NONE,
                        find_token(code, declaration, "* &") < square};
    if (found.name == NONE || last_word(code, (Tokens){declaration.first, found.name}) == NONE ||
        is_token(code, found.name - 1, "::") || is_token(code, found.name + 1, "<") ||
        is_token(code, found.name, "int long short char double"))
        found.name = NONE;
    else
        found.type.end = found.name;
    return found;
}

static Layout layout_at_depth(const OwnCode *code, Tokens type, int depth);

static uint32_t round_up(uint32_t size, uint32_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

/* float3, uint2, dim3 and their like. */
static Layout vector_layout(Arena *arena, const char *name)
{
    name = equals(name, "dim3") ? "uint3" : name;
    size_t length = strlen(name);
    if (!length)
        return (Layout){0};
    uint32_t count = (uint32_t)(name[length - 1] - '0'),
             element = size_of_word(arena_copy(arena, name, length - 1));
    if (!element || count < 2 || count > 4)
        return (Layout){0};
    Layout layout = {count * element, count == 3 ? element : MIN(count * element, 16), {0}};
    for (uint32_t i = 0; i < count; i++)
        ARRAY_PUSH(arena, &layout.members,
                   (SourceMember){arena_copy(arena, &"xyzw"[i], 1), i * element, element, 0});
    return layout;
}

static bool add_member(const OwnCode *code, Layout *layout, Declarator member, Layout type)
{
    Arena *arena = code->arena;
    uint64_t elements = 1;
    for (uint32_t at = member.dimensions; is_token(code, at, "["); at = after_token(code, at)) {
        Extents extent = evaluate_extents(code, inside_brackets(code, at));
        elements = extent.is_known ? MIN(elements * (uint64_t)extent.of[0], LARGEST_STRUCT) : 0;
    }
    if (member.name == NONE || !type.size || !elements || elements * type.size > LARGEST_STRUCT ||
        layout->members.count > MOST_MEMBERS)
        return false;
    const char *name = token_text(code, member.name);
    uint32_t offset = round_up(layout->size, type.alignment);
    if (member.dimensions != NONE || !type.members.count)
        ARRAY_PUSH(arena, &layout->members,
                   (SourceMember){name, offset, type.size,
                                  member.dimensions == NONE ? 0 : (uint32_t)elements});
    for (uint32_t i = 0; i < type.members.count && member.dimensions == NONE; i++) {
        SourceMember inner = type.members.items[i];
        inner.name = arena_format(arena, "%s.%s", name, inner.name);
        inner.offset += offset;
        ARRAY_PUSH(arena, &layout->members, inner);
    }
    layout->size = offset + (uint32_t)elements * type.size;
    layout->alignment = MAX(layout->alignment, type.alignment);
    return true;
}

/* `float a, *b, c[2]`: the type is that of the first. */
static bool add_members(const OwnCode *code, Layout *layout, Tokens statement, int depth)
{
    TokenLists list = split_at_commas(code, statement);
    Layout shared = {0};
    FOR_EACH (const Tokens, tokens, &list) {
        Declarator member = read_declarator(code, *tokens);
        Tokens pointee = {member.type.first, find_token(code, member.type, "* &")};
        if (tokens == list.items && (!member.is_pointer || list.count > 1))
            shared = layout_at_depth(code, pointee, depth + 1);
        if (tokens > list.items)
            member.name =
                last_word(code, (Tokens){tokens->first, find_token(code, *tokens, "= { [")});
        if (!add_member(code, layout, member,
                        member.is_pointer ? (Layout){POINTER_BYTES, POINTER_BYTES, {0}} : shared))
            return false;
    }
    return true;
}

static bool is_method(const OwnCode *code, Tokens head)
{
    uint32_t open = find_token(code, head, "(");
    while (open < head.end && is_token(code, open - 1, "__attribute__"))
        open = find_token(code, (Tokens){after_token(code, open), head.end}, "(");
    return find_token(code, head, "operator") < head.end ||
           (open < find_token(code, head, "=") && !is_token(code, open + 1, "*") &&
            !is_token(code, open - 1, "alignas"));
}

static Layout struct_layout(const OwnCode *code, uint32_t open, int depth)
{
    Layout layout = {0, 1, {0}};
    Tokens rest = inside_brackets(code, open);
    while (rest.first < rest.end) {
        while (is_token(code, rest.first, "public private protected"))
            rest.first += 2;
        Tokens head = {rest.first, find_token(code, rest, "; {")},
               statement = {rest.first, find_token(code, rest, ";")};
        bool has_no_data =
            is_method(code, head) ||
            find_token(code, head, "static typedef using friend template") < head.end ||
            (is_token(code, head.first, "enum struct class") &&
             after_token(code, head.end) == statement.end && head.end < statement.end);
        if (find_token(code, head, "virtual") < head.end ||
            (!has_no_data && (find_token(code, head, "union alignas __attribute__ :") < head.end ||
                              !add_members(code, &layout, statement, depth))))
            return (Layout){0};
        rest.first = is_method(code, head) ? after_token(code, head.end) : statement.end + 1;
    }
    layout.size = round_up(layout.size, layout.alignment);
    return layout;
}

/* What a name stands for, if the token is where it is defined. */
static bool read_definition(const OwnCode *code, uint32_t at, int depth, Layout *layout)
{
    uint32_t open = is_token(code, at - 1, "}") ? code->tokens.items[at - 1].partner : NONE;
    uint32_t start = start_of_statement(code, MIN(open, at));
    Tokens head = {start, MIN(open, at)}, rest = {at + 2, code->tokens.count};
    bool is_typedef = is_token(code, start, "typedef") && is_token(code, at + 1, ";"),
         is_enum = find_token(code, head, "enum") < head.end,
         has_body = is_token(code, at - 1, "struct class enum") && is_token(code, at + 1, "{ :");
    if (is_token(code, at - 1, "class typename") && is_token(code, at + 1, ", > ="))
        *layout = (Layout){0}; /* a template's parameter */
    else if (is_enum && (has_body || (is_typedef && open != NONE)))
        *layout =
            is_token(code, at + 1, ":")
                ? layout_at_depth(code, (Tokens){at + 2, find_token(code, rest, "{ ;")}, depth)
                : (Layout){4, 4, {0}};
    else if (has_body)
        *layout = is_token(code, at + 1, "{") ? struct_layout(code, at + 1, depth) : (Layout){0};
    else if (is_typedef && open != NONE)
        *layout = is_token(code, start + 1, "struct") && open <= start + 3
                      ? struct_layout(code, open, depth)
                      : (Layout){0};
    else if (is_typedef && !equals(token_text(code, at - 1), token_text(code, at)))
        *layout = layout_at_depth(code, (Tokens){start + 1, at}, depth + 1);
    else if (is_token(code, at - 1, "using") && is_token(code, at + 1, "="))
        *layout = layout_at_depth(code, (Tokens){at + 2, find_token(code, rest, ";")}, depth + 1);
    else
        return false;
    return true;
}

static bool are_alike(const Layout *a, const Layout *b)
{
    bool is_alike = a->size == b->size && a->members.count == b->members.count;
    for (uint32_t i = 0; is_alike && i < a->members.count; i++)
        is_alike = equals(a->members.items[i].name, b->members.items[i].name) &&
                   a->members.items[i].offset == b->members.items[i].offset;
    return is_alike;
}

/* Scopes are not told apart, so all definitions of a name must agree. The size of the whole shows
 * whether `long` was rightly taken to have 8 bytes. */
static Layout layout_at_depth(const OwnCode *code, Tokens type, int depth)
{
    uint32_t name = last_word(code, type), size = find_token(code, type, "long * &") < type.end
                                                      ? POINTER_BYTES
                                                      : scalar_size(code, type);
    if (size || name == NONE || depth >= DEEPEST_TYPE)
        return (Layout){size, size, {0}};
    Layout agreed = vector_layout(code->arena, token_text(code, name)), found;
    bool has_any = false;
    for (uint32_t at = first_token(code, token_text(code, name)); at < name;
         at = code->tokens.items[at].later) {
        if (!read_definition(code, at, depth, &found))
            continue;
        if (has_any && !are_alike(&agreed, &found))
            return (Layout){0};
        agreed = found;
        has_any = true;
    }
    return agreed;
}

Layout layout_of(const OwnCode *code, Tokens type)
{
    return layout_at_depth(code, type, 0);
}
