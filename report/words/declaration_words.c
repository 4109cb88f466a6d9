/* The clauses on parameters, attributes, variables and functions. */
#include "report/words/clause_words.h"

#include "analyze/values/literal.h"
#include "support/text.h"

#include <inttypes.h>

enum { LONGEST_TYPE = 40, LONGEST_QUOTE = 60 };

static const char *layout_words(Arena *arena, const Clause *clause, int side)
{
    const char *size = counted(arena, clause->numbers[side], "byte");
    return clause->alignments[side] &&
                   (clause->alignments[side] != clause->alignments[side ^ 1] || !clause->name)
               ? arena_format(arena, "%s aligned to %" PRId64, size, clause->alignments[side])
               : size;
}

static const char *type_or_layout(Arena *arena, const Clause *clause, int side)
{
    return clause->names[side] && clause->predicate != SAYS_PARAMETER_LAYOUT
               ? cut_to(arena, clause->names[side], LONGEST_TYPE)
               : layout_words(arena, clause, side);
}

static const char *parameter_words(Arena *arena, const Clause *clause)
{
    bool is_of_b = clause->side == SIDE_B;
    bool is_old = clause->predicate == SAYS_LONE_PARAMETER && !is_of_b;
    const char *name =
        clause->name ? clause->name
                     : arena_format(arena, "%sparam_%" PRId64, is_old ? "old_" : "", clause->count);
    switch (clause->predicate) {
    case SAYS_LONE_MEMBER:
        return arena_format(arena, "%s.%s is %s", name, clause->names[clause->side],
                            is_of_b ? "new" : "gone");
    case SAYS_MEMBER_PLACES:
        return arena_format(arena, "members of %s lie at other offsets", name);
    case SAYS_PARAMETER_NAME:
        return arena_format(arena, "%s takes the place of %s", name, clause->names[SIDE_A]);
    case SAYS_PARAMETER_ORDER:
        return "The parameters have another order";
    case SAYS_LONE_PARAMETER:
        if (clause->name && clause->subject != OF_SOME_PARAMETER)
            return arena_format(arena, "%s is %s", name, is_of_b ? "new" : "gone");
        return arena_format(arena, is_of_b ? "%s (%s)%s is new" : "%s (%s)%s is gone", name,
                            type_or_layout(arena, clause, clause->side),
                            clause->subject == OF_SOME_PARAMETER ? ", or one like it beside it,"
                                                                 : "");
    case SAYS_PARAMETER_CLASS:
        return arena_format(arena, "%s became %s", name, is_of_b ? "a float" : "an integer");
    case SAYS_PARAMETER_USE:
        return arena_format(arena, "%s is %s read", name, is_of_b ? "now" : "no longer");
    case SAYS_PARAMETER_ROLE:
        return arena_format(arena, "param_%" PRId64 " is used as param_%" PRId64 " was",
                            clause->numbers[SIDE_B], clause->numbers[SIDE_A]);
    default:
        return arena_format(arena, "%s went from %s to %s", name,
                            type_or_layout(arena, clause, SIDE_A),
                            type_or_layout(arena, clause, SIDE_B));
    }
}

static const char *attribute_words(const Sentence *s, const Clause *clause)
{
    static const char *const MEANINGS[][2] = {
        {".maxntid", "The most threads in a block"},
        {".reqntid", "The required block size"},
        {".minnctapersm", "The fewest blocks on a multiprocessor"},
        {".maxnreg", "The register limit"},
        {".reqnctapercluster", "The required cluster size"}};
    const char *meaning = "An attribute", *values[SIDES];
    for (size_t i = 0; i < COUNT_OF(MEANINGS); i++)
        meaning = equals(clause->name, MEANINGS[i][0]) ? MEANINGS[i][1] : meaning;
    for (int side = 0; side < SIDES; side++)
        values[side] = !clause->names[side]   ? "not set"
                       : *clause->names[side] ? clause->names[side]
                                              : "set";
    if (is_python(s->producer) && !starts_with(meaning, "An "))
        return arena_format(s->arena, "%s is %s, was %s", meaning, values[SIDE_B], values[SIDE_A]);
    return arena_format(s->arena, "%s (%s) is %s, was %s", meaning, clause->name, values[SIDE_B],
                        values[SIDE_A]);
}

static const char *amount_words(Arena *arena, const Clause *clause, int side)
{
    bool is_dynamic = clause->alignments[side];
    if (!clause->numbers[side])
        return is_dynamic ? "what the launch gives" : "none";
    return arena_format(arena, "%s%s", counted(arena, clause->numbers[side], "byte"),
                        is_dynamic ? " and what the launch gives" : "");
}

static const char *quoted(Arena *arena, const char *string)
{
    Text text = {.arena = arena};
    for (; *string && text.length <= LONGEST_QUOTE; string++) {
        if (*string == '\n')
            text_add(&text, "\\n");
        else
            text_add_char(&text, (char)(*string >= ' ' && *string <= '~' ? *string : '?'));
    }
    return arena_format(arena, "\"%s%s\"", text_string(&text), *string ? "..." : "");
}

static const char *variable_words(Sentence *s, const Clause *clause)
{
    Arena *arena = s->arena;
    const int64_t *numbers = clause->numbers;
    const char *fate = clause->side == SIDE_B ? "new" : "gone";
    if (clause->predicate == SAYS_STRING)
        return arena_format(arena, "The string %s is %s", quoted(arena, clause->name), fate);
    if (clause->predicate == SAYS_ELEMENT)
        return arena_format(
            arena, "%s[%" PRId64 "]: %s -> %s%s%s", clause->name, numbers[SIDE_A],
            literal_text(arena, clause->values[SIDE_A], KIND_SIGNED),
            literal_text(arena, clause->values[SIDE_B], KIND_SIGNED),
            numbers[SIDE_B] > 1 ? ", and " : "",
            numbers[SIDE_B] > 1 ? counted(arena, numbers[SIDE_B] - 1, "other element") : "");
    if (clause->side != NO_SIDE)
        return arena_format(arena, "The variable %s (%s) is %s", clause->name,
                            counted(arena, numbers[clause->side], "byte"), fate);
    if (numbers[SIDE_A] == numbers[SIDE_B])
        return arena_format(arena, "The variable %s has another declaration or other contents",
                            clause->name);
    return arena_format(arena, "The variable %s has %s, was %s", clause->name,
                        counted(arena, numbers[SIDE_B], "byte"),
                        with_commas(arena, numbers[SIDE_A]));
}

static const char *symbol_words(Arena *arena, const Clause *clause)
{
    const char *old = clause->names[SIDE_A], *new = clause->names[SIDE_B];
    return old && new && !equals(old, new)
               ? arena_format(arena, "The template arguments are %s, were %s",
                              cut_to(arena, new, 2 * LONGEST_TYPE),
                              cut_to(arena, old, 2 * LONGEST_TYPE))
               : "Its symbol has another spelling, which a host that looks it up must use";
}

/* In Python the launcher is generated too. */
static const char *callers_words(const Sentence *s, const Clause *clause)
{
    Arena *arena = s->arena;
    if (s->producer == PRODUCER_TRITON && clause->numbers[SIDE_A] != clause->numbers[SIDE_B])
        return "Triton passes no tl.constexpr, and no integer argument that equals 1";
    if (s->producer == PRODUCER_CUPY &&
        s->change->clauses.items->predicate == SAYS_PARAMETER_LAYOUT)
        return "CuPy passes an array with its shape and strides, and takes contiguous arrays as "
               "one-dimensional";
    if (is_python(s->producer) && clause != s->change->clauses.items)
        return NULL;
    const char *who = equals(clause->name, "kernel") ? "Launchers" : "Callers";
    if (clause->numbers[SIDE_A] == clause->numbers[SIDE_B])
        return arena_format(arena, "%s must match", who);
    return arena_format(arena, "%s must pass %s to match", who,
                        counted(arena, clause->numbers[SIDE_B], "argument"));
}

static const char *renaming_words(const Sentence *s, const Clause *clause)
{
    const char *old = clause->names[SIDE_A];
    if (clause->side == NO_SIDE)
        return arena_format(s->arena, "Was renamed from %s; its code is the same", old);
    if (!is_generator(s->producer))
        return arena_format(s->arena, "Is compared with %s, from which it may have been renamed",
                            old);
    return arena_format(s->arena, "Is compared with %s: %s", old,
                        s->producer == PRODUCER_XLA
                            ? "XLA names a kernel after one of its operations"
                        : starts_with(old, "triton_per_") || starts_with(old, "triton_red_")
                            ? "Inductor numbers its kernels, and writes per for a reduction that "
                              "holds its row in registers and red for one that loops"
                            : "Inductor names a kernel after its operations, and numbers it");
}

const char *declaration_clause(Sentence *s, const Clause *clause)
{
    Arena *arena = s->arena;
    switch (clause->predicate) {
    case SAYS_CALLERS:
        return callers_words(s, clause);
    case SAYS_SYMBOL:
        return symbol_words(arena, clause);
    case SAYS_ATTRIBUTE:
        return attribute_words(s, clause);
    case SAYS_LINKAGE:
        return arena_format(arena, "Is declared %s, was %s", clause->names[SIDE_B],
                            clause->names[SIDE_A]);
    case SAYS_ALLOCATION:
        return arena_format(arena, "%s memory went from %s to %s",
                            clause->articles[SIDE_B].space == SPACE_SHARED ? "Shared" : "Local",
                            amount_words(arena, clause, SIDE_A),
                            amount_words(arena, clause, SIDE_B));
    case SAYS_ALIGNMENT:
        return arena_format(arena, "The array %s is aligned to %s, was %" PRId64, clause->name,
                            counted(arena, clause->alignments[SIDE_B], "byte"),
                            clause->alignments[SIDE_A]);
    case SAYS_STRING:
    case SAYS_VARIABLE:
    case SAYS_ELEMENT:
        return variable_words(s, clause);
    case SAYS_ALIAS:
        return arena_format(arena, "The alias %s now calls %s, and called %s", clause->name,
                            clause->names[SIDE_B], clause->names[SIDE_A]);
    case SAYS_LONE_FUNCTION:
        return arena_format(
            arena, clause->side == SIDE_B ? "A new %s, of %s" : "The %s was removed; it had %s",
            clause->name, counted(arena, clause->count, "instruction"));
    case SAYS_RENAMING:
        return renaming_words(s, clause);
    default:
        return parameter_words(arena, clause);
    }
}
