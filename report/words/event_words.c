/* The clauses on instructions that came, went or moved. */
#include "report/words/clause_words.h"

#include "support/text.h"

/* A noun with an s for its plural, and what tells it from its like: "barrier", "bar.arrive". */
typedef struct {
    const char *noun, *detail;
} EventNoun;

static EventNoun name_barrier(const Form *form, Producer producer)
{
    if (strstr(form->text, ".commit_group") || strstr(form->text, ".wait_"))
        return (EventNoun){strstr(form->text, ".wait_") ? "pipeline wait" : "pipeline commit",
                           form->text};
    if (equals(form->text, "bar.sync") && (is_tile_language(producer) || is_generator(producer)))
        return (EventNoun){"barrier", NULL};
    if (form->opcode == OP_FENCE || form->opcode == OP_MEMBAR)
        return (EventNoun){"fence", form->text};
    if (form->opcode != OP_BAR && form->opcode != OP_BARRIER)
        return (EventNoun){"barrier operation", form->text};
    if (has_modifier(form, "warp"))
        return (EventNoun){"warp barrier", "__syncwarp"};
    return (EventNoun){"barrier", equals(form->text, "bar.sync") ? "__syncthreads" : form->text};
}

static EventNoun name_access(Arena *arena, const Article *article, const Form *form)
{
    static const char *const SPACES[SPACE_COUNT] = {[SPACE_PARAM] = "parameter",
                                                    [SPACE_LOCAL] = "local",
                                                    [SPACE_SHARED] = "shared",
                                                    [SPACE_CONST] = "constant",
                                                    [SPACE_GLOBAL] = "global"};
    Strings words = split_at(arena, form->text, '.');
    Text qualifiers = {.arena = arena};
    for (uint32_t i = 1; i < words.count; i++)
        if (is_access_qualifier(words.items[i], strlen(words.items[i])))
            text_format(&qualifiers, ".%s", words.items[i]);
    return (EventNoun){arena_format(arena, "%u-bit %s %s", form->type.bits * form->lanes,
                                    SPACES[form->space] ? SPACES[form->space] : "generic",
                                    article->sort == EVENT_STORE ? "store" : "load"),
                       qualifiers.length ? text_string(&qualifiers) : NULL};
}

static EventNoun name_article(const Sentence *s, const Article *article)
{
    Arena *arena = s->arena;
    static const char *const NOUNS[EVENT_MERGED] = {[EVENT_ATOMIC] = "atomic",
                                                    [EVENT_WARP] = "warp operation",
                                                    [EVENT_TENSOR] = "tensor instruction",
                                                    [EVENT_CALL] = "instruction",
                                                    [EVENT_RETURN] = "result",
                                                    [EVENT_UNKNOWN] = "instruction"};
    Form form = decode_form(article->mnemonic);
    if (article->callee)
        return (EventNoun){"call", !*article->callee ? "through a pointer"
                                                     : arena_format(arena, "%s%s",
                                                                    article->is_fast ? "fast " : "",
                                                                    article->callee)};
    if (article->sort == EVENT_BARRIER)
        return name_barrier(&form, s->producer);
    if (article->sort == EVENT_LOAD || article->sort == EVENT_STORE)
        return name_access(arena, article, &form);
    if (article->sort == EVENT_TRANSFER)
        return (EventNoun){form.opcode == OP_CP          ? "asynchronous transfer"
                           : form.class == CLASS_TEXTURE ? "texture operation"
                                                         : "memory operation",
                           article->mnemonic};
    if (form.opcode == OP_LDMATRIX || form.opcode == OP_STMATRIX)
        return (EventNoun){form.opcode == OP_LDMATRIX ? "matrix load" : "matrix store",
                           article->mnemonic};
    if (form.opcode == OP_TRAP || form.opcode == OP_MOV)
        return (EventNoun){form.opcode == OP_TRAP ? "trap" : "clock read", NULL};
    return (EventNoun){NOUNS[article->sort], article->mnemonic};
}

/* "2 more barriers (__syncthreads)"; with a count of 0, "a barrier (__syncthreads)". */
static const char *name_some(Sentence *s, int64_t count, const char *how, const Article *article,
                             bool with_array)
{
    EventNoun naming = name_article(s, article);
    with_array &= article->space != SPACE_SHARED || !is_tile_language(s->producer); /* it has one */
    const char *array = with_array ? short_value(s, article->array) : NULL;
    Text text = {.arena = s->arena};
    text_format(&text, "%s %s%s%s",
                count                              ? with_commas(s->arena, count)
                : strchr("aeiou8", naming.noun[0]) ? "an"
                                                   : "a",
                how, naming.noun, count > 1 ? "s" : "");
    if (naming.detail)
        text_format(&text, " (%s)", naming.detail);
    if (array)
        text_format(&text, " %s %s",
                    article->sort == EVENT_LOAD    ? "from"
                    : article->sort == EVENT_STORE ? "to"
                                                   : "on",
                    array);
    return text_string(&text);
}

static const char *loop_words(Sentence *s, const Whereabouts *place)
{
    return place->is_mixed    ? "in several places"
           : place->depth > 1 ? arena_format(s->arena, "in a loop %u deep", place->depth)
           : place->depth     ? "in a loop"
                              : "";
}

/* "in a loop and only if threadIdx.x < 32", or "" outside loops and tests. */
static const char *place_words(Sentence *s, const Whereabouts *place)
{
    const char *loop = loop_words(s, place), *test = short_value(s, place->guard);
    if (!place->guard)
        return loop;
    return arena_format(s->arena, "%s%s%s%s", loop, *loop ? " and " : "",
                        test ? "only if " : "under a test", test ? test : "");
}

static const char *with_place(Sentence *s, const char *text, const Whereabouts *place)
{
    const char *where = place_words(s, place);
    return *where ? arena_format(s->arena, "%s, %s", text, where) : text;
}

static const char *count_words(Sentence *s, const Clause *clause)
{
    int side = clause->side;
    const char *how = clause->count    ? (side == SIDE_B ? "more " : "fewer ")
                      : side == SIDE_B ? "new "
                                       : "";
    const char *some = name_some(s, clause->numbers[side], how, &clause->articles[side], true);
    return with_place(s, *how ? some : arena_format(s->arena, "%s removed", some),
                      &clause->places[side]);
}

static const char *move_words(Sentence *s, const Clause *clause)
{
    const Whereabouts *a = &clause->places[SIDE_A], *b = &clause->places[SIDE_B];
    const char *some = name_some(s, clause->count, "", &clause->articles[SIDE_B], true),
               *places[SIDES];
    for (int side = 0; side < SIDES; side++) {
        Whereabouts place = clause->places[side];
        place.depth = a->depth == b->depth ? 0 : place.depth;
        places[side] = place_words(s, &place);
        places[side] = *places[side]          ? places[side]
                       : a->depth != b->depth ? "outside loops"
                                              : "unconditional";
    }
    if (a->depth == b->depth && a->depth)
        some = arena_format(s->arena, "%s %s", some, loop_words(s, b));
    if (equals(places[SIDE_A], places[SIDE_B]))
        return arena_format(s->arena, "%s now %s %s", some, clause->count > 1 ? "stand" : "stands",
                            a->guard ? "under another test" : "in another loop");
    return arena_format(s->arena, "%s %s: was %s, is now %s", some,
                        a->depth != b->depth ? "moved"
                        : clause->count > 1  ? "have another guard"
                                             : "has another guard",
                        places[SIDE_A], places[SIDE_B]);
}

static const char *float_census_words(Sentence *s, const Clause *clause)
{
    /* A half may only be converted on its way to or from memory. */
    static const char *const TYPES[][3] = {{"f64", "double (f64)", "computes in"},
                                           {"x2", "packed pairs", "computes in"},
                                           {"bf16", "scalar bfloat16", "uses"},
                                           {"f16", "scalar half (f16)", "uses"}};
    size_t type = 0;
    while (type + 1 < COUNT_OF(TYPES) && !equals(TYPES[type][0], clause->name))
        type++;
    int64_t was = clause->numbers[SIDE_A], is = clause->numbers[SIDE_B];
    if (!was)
        return arena_format(s->arena, "Now %s %s: %s", TYPES[type][2], TYPES[type][1],
                            counted(s->arena, is, "instruction"));
    if (!is)
        return arena_format(s->arena, "No longer %s %s, which took %s", TYPES[type][2],
                            TYPES[type][1], counted(s->arena, was, "instruction"));
    return arena_format(s->arena, "Computes %s in %s: %s, was %s", is > was ? "more" : "less",
                        TYPES[type][1], counted(s->arena, is, "instruction"),
                        with_commas(s->arena, was));
}

const char *event_clause(Sentence *s, const Clause *clause)
{
    static const char *const WAYS[] = {"out of a loop", "into another branch, or past an access",
                                       "into a loop"};
    const int64_t *numbers = clause->numbers;
    const char *old;
    switch (clause->predicate) {
    case SAYS_COUNT:
        return count_words(s, clause);
    case SAYS_REPLACEMENT:
        old = name_some(s, numbers[SIDE_A], "", &clause->articles[SIDE_A], false);
        return with_place(
            s,
            arena_format(s->arena, "%s became %s", old,
                         name_some(s, numbers[SIDE_B], "", &clause->articles[SIDE_B], true)),
            &clause->places[SIDE_B]);
    case SAYS_PLACE:
        return move_words(s, clause);
    case SAYS_CROSSING:
        old = name_some(s, 0, "", &clause->articles[SIDE_A], true);
        return arena_format(s->arena, "Now %s comes before %s, not after it",
                            name_some(s, 0, "", &clause->articles[SIDE_B], true), old);
    case SAYS_MOVED:
        return arena_format(s->arena, "%s moved %s",
                            counted(s->arena, clause->count, "instruction"),
                            WAYS[numbers[SIDE_B] + 1]);
    case SAYS_FLOAT_CENSUS:
        return float_census_words(s, clause);
    case SAYS_WIDTH_CENSUS:
        return arena_format(
            s->arena,
            "%s%s of the multiplications, divisions and "
            "comparisons are in 64 bits, was %s",
            !clause->count                      ? ""
            : numbers[SIDE_B] > numbers[SIDE_A] ? "Integers went from 32 to 64 bits: "
                                                : "Integers went from 64 to 32 bits: ",
            with_commas(s->arena, numbers[SIDE_B]), with_commas(s->arena, numbers[SIDE_A]));
    default:
        return arena_format(
            s->arena, "The type of %s changed, such as %s for %s; the operations are the same",
            counted(s->arena, clause->count, "register"), clause->names[SIDE_B],
            clause->names[SIDE_A]);
    }
}
