/* The clauses on values and loops. */
#include "report/words/clause_words.h"

#include "analyze/facts/symbols.h"
#include "analyze/values/logic.h"
#include "support/text.h"

#include <ctype.h>

enum {
    LONGEST_VALUE = 72,
    LONGEST_ALONE = 64,
    SHORTEST_ALONE = 5, /* two values that are shorter together do not say what they are */
    NEAR_THE_TOP = 3,
    MOST_GAPS = 2,
    LETTERS_FOR_A_GAP = 4
};

/* A text that is mostly gaps says nothing. */
static bool says_something(const char *text)
{
    size_t gaps = 0, letters = 0;
    for (const char *at = text; *at; at++) {
        gaps += starts_with(at, "...") && at[-(at > text)] != '[';
        if (starts_with(at, "... ") && at[4] && starts_with(at + 5, " ..."))
            return false;
        letters += isalnum((unsigned char)*at) != 0;
    }
    return letters && gaps <= MOST_GAPS && letters >= LETTERS_FOR_A_GAP * gaps;
}

const char *short_value(Sentence *s, const Value *value)
{
    for (int depth = FULL_DEPTH; value && depth >= 1; depth--) {
        Notation trial = s->notation;
        const char *text = write_value(&trial, value, depth);
        if (strlen(text) > LONGEST_ALONE)
            continue;
        if (!says_something(text) || starts_with(text, "... "))
            return NULL;
        s->notation = trial;
        return text;
    }
    return NULL;
}

/* Writes two values to one depth, the greatest at which they fit. False if they then read alike.
 * Some parts may be `abridged`. */
static bool write_abridged(Sentence *s, const Value *const values[SIDES],
                           const Abridgements abridged[SIDES], int least_depth,
                           const char *texts[SIDES])
{
    for (int depth = FULL_DEPTH; values[SIDE_A] && values[SIDE_B] && depth >= least_depth;
         depth--) {
        Notation trial = s->notation;
        bool is_whole = true;
        for (int side = 0; side < SIDES; side++) {
            trial.abridged = abridged[side];
            texts[side] = write_value(&trial, values[side], depth);
            is_whole &= !strstr(texts[side], "...") || least_depth < FULL_DEPTH;
        }
        if (MAX(strlen(texts[SIDE_A]), strlen(texts[SIDE_B])) > LONGEST_VALUE || !is_whole)
            continue;
        if (equals(texts[SIDE_A], texts[SIDE_B]) || !says_something(texts[SIDE_A]) ||
            !says_something(texts[SIDE_B]))
            return false;
        trial.abridged = (Abridgements){0};
        s->notation = trial;
        return true;
    }
    return false;
}

static bool write_pair(Sentence *s, const Value *const values[SIDES], int least_depth,
                       const char *texts[SIDES])
{
    return write_abridged(s, values, (const Abridgements[SIDES]){0}, least_depth, texts);
}

static bool holds_shape(const Value *value, uint64_t shape, int depth)
{
    for (uint32_t i = 0; depth && i < value->count; i++)
        if (holds_shape(value->operands[i], shape, depth - 1))
            return true;
    return value->shape == shape;
}

/* Adds the largest parts near the top of `value` that `other` has too, while there is room. */
static void add_common_parts(Abridgements *parts, const Value *value, const Value *other, int depth)
{
    if (!holds_shape(other, value->shape, NEAR_THE_TOP)) {
        for (uint32_t i = 0; depth && value->kind != VALUE_LOAD && i < value->count; i++)
            add_common_parts(parts, value->operands[i], other, depth - 1);
        return;
    }
    for (size_t i = 0; i < MOST_ABRIDGED && (value->height > 1 || value->kind == VALUE_OPAQUE);
         i++) {
        if (!parts->shapes[i] || parts->shapes[i] == value->shape) {
            parts->shapes[i] = value->shape;
            return;
        }
    }
}

static bool write_round_shared(Sentence *s, const Clause *clause, const Value *const values[SIDES],
                               int least_depth, const char *texts[SIDES])
{
    const Abridgements shared[] = {{{clause->shared[SIDE_A]}}, {{clause->shared[SIDE_B]}}};
    return clause->shared[SIDE_A] && write_abridged(s, values, shared, least_depth, texts);
}

/* Whole if they are short, or else with letters for what they share. */
static bool write_fully(Sentence *s, const Clause *clause, const Value *const values[SIDES],
                        const char *texts[SIDES])
{
    Abridgements common = {0};
    if (!values[SIDE_A] || write_pair(s, values, FULL_DEPTH, texts))
        return values[SIDE_A];
    add_common_parts(&common, values[SIDE_A], values[SIDE_B], NEAR_THE_TOP);
    return (common.shapes[0] &&
            write_abridged(s, values, (const Abridgements[]){common, common}, FULL_DEPTH, texts)) ||
           write_round_shared(s, clause, values, FULL_DEPTH, texts);
}

static const char *array_words(Sentence *s, const Clause *clause, const char *preposition)
{
    const char *array = short_value(s, clause->array);
    return array ? arena_format(s->arena, " %s %s", preposition, array) : "";
}

/* NULL where the values speak for themselves. */
static const char *subject_words(Sentence *s, const Clause *clause, bool is_needed)
{
    const char *name = clause->name ? short_name(s->arena, clause->name) : "";
    switch (clause->subject) {
    case OF_LOAD_ADDRESS:
    case OF_STORE_ADDRESS:
        return arena_format(
            s->arena, "The address of a %s%s",
            clause->subject == OF_LOAD_ADDRESS ? "load" : "write",
            !is_needed
                ? ""
                : array_words(s, clause, clause->subject == OF_LOAD_ADDRESS ? "from" : "to"));
    case OF_STORED_VALUE:
        return is_needed ? arena_format(s->arena, "A value that is written%s",
                                        array_words(s, clause, "to"))
                         : NULL;
    case OF_RESULT:
        return is_needed ? "A result" : NULL;
    case OF_OPERAND:
        if (is_needed && (starts_with(name, "cp.async.ca") || starts_with(name, "cp.async.cg")))
            return "An address or size in an asynchronous copy";
        return s->change->kind <= CHANGE_OF_TENSOR || is_needed || starts_with(name, "atom")
                   ? arena_format(s->arena, "An operand of %s", name)
                   : NULL;
    case OF_ARGUMENT:
        return *name ? arena_format(s->arena, "An argument of %s", name) : "An argument of a call";
    case OF_LANE_MASK:
        return arena_format(s->arena, "The lane mask of %s", name);
    case OF_ROUTINE_CONSTANT:
        return arena_format(s->arena, "A constant in %s", name);
    case OF_LOOP_TEST:
        return "A loop's test";
    case OF_LOOP_EXIT:
        return "The test for staying in a loop";
    default:
        return !is_needed ? NULL : s->change->kind == CHANGE_OF_CONDITION ? "A test" : "A value";
    }
}

static const char *with_subject(Sentence *s, const Clause *clause, bool is_needed, const char *text)
{
    const char *subject = subject_words(s, clause, is_needed);
    return subject ? arena_format(s->arena, "%s: %s", subject, text) : text;
}

static bool is_of_address(const Clause *clause)
{
    return clause->subject == OF_LOAD_ADDRESS || clause->subject == OF_STORE_ADDRESS;
}

/* For a sum that is too long to show. */
static const char *term_words(Sentence *s, const Clause *clause, const char *const texts[SIDES])
{
    const Value *a = clause->values[SIDE_A], *b = clause->values[SIDE_B];
    int64_t shift = (int64_t)((uint64_t)b->number - (uint64_t)a->number);
    if (is_constant(a) && is_constant(b) && shift != INT64_MIN)
        return with_subject(s, clause, true,
                            arena_format(s->arena, "a sum in it is %s by %s",
                                         shift > 0 ? "greater" : "less",
                                         clause->contexts[SIDE_B]->kind == VALUE_LOAD
                                             ? counted(s->arena, llabs(shift), "byte")
                                             : with_commas(s->arena, llabs(shift))));
    if (equals_number(a, 0) || equals_number(b, 0))
        return with_subject(s, clause, true,
                            arena_format(s->arena, "a sum in it %s the term %s",
                                         equals_number(a, 0) ? "gained" : "lost",
                                         texts[equals_number(a, 0)]));
    return with_subject(
        s, clause, true,
        arena_format(s->arena, "a sum in it has %s in place of %s", texts[SIDE_B], texts[SIDE_A]));
}

/* For two tests that are too long to show, and that join the same comparisons; otherwise NULL. */
static const char *junction_words(Sentence *s, const Value *a, const Value *b)
{
    if (!is_junction(a) || !is_junction(b) || a->kind == b->kind || a->count != b->count)
        return NULL;
    for (uint32_t i = 0; i < a->count; i++)
        if (a->operands[i]->shape != b->operands[i]->shape)
            return NULL;
    return arena_format(
        s->arena,
        b->kind == VALUE_ALL
            ? "A test now needs all of its %u comparisons to hold, where one was enough"
            : "A test now needs only one of its %u comparisons to hold, not all",
        a->count);
}

/* A 0 or a 2 could be anywhere in the source. */
static bool are_digits(Sentence *s, const Value *const numbers[SIDES])
{
    const char *texts[SIDES];
    return write_pair(s, numbers, 1, texts) &&
           strlen(texts[SIDE_A]) + strlen(texts[SIDE_B]) < SHORTEST_ALONE;
}

static const char *difference_words(Sentence *s, const Clause *clause)
{
    const char *texts[SIDES];
    const Value *cores[] = {without_casts(clause->values[SIDE_A]),
                            without_casts(clause->values[SIDE_B])};
    bool is_term = clause->count,
         is_number = is_constant(cores[SIDE_A]) && is_constant(cores[SIDE_B]) && !is_term;
    const char *verb = is_number && s->change->kind == CHANGE_OF_CONSTANT ? "->" : "became";
    bool speaks_alone = is_number && *verb == '-' &&
                        ((cores[SIDE_B]->type.kind == KIND_FLOAT && !are_digits(s, cores)) ||
                         !clause->contexts[SIDE_A]);
    /* A name or a number alone does not say where it stands. */
    bool needs_context = is_term || !cores[SIDE_A]->count || !cores[SIDE_B]->count;
    int64_t terms = clause->numbers[SIDE_B] - clause->numbers[SIDE_A];
    if (llabs(terms) > 1)
        return arena_format(
            s->arena, "A sum has %s",
            counted(s->arena, llabs(terms), terms > 0 ? "more term" : "fewer term"));
    if (!speaks_alone && (write_fully(s, clause, clause->contexts, texts) ||
                          (needs_context && write_pair(s, clause->contexts, 3, texts))))
        return with_subject(s, clause,
                            is_of_address(clause) && clause->contexts[SIDE_B]->kind != VALUE_LOAD,
                            arena_format(s->arena, "%s became %s", texts[SIDE_A], texts[SIDE_B]));
    if (!write_fully(s, clause, is_number ? cores : clause->values, texts) &&
        !write_round_shared(s, clause, clause->values, 1, texts) &&
        !write_pair(s, clause->values, 1, texts)) {
        const char *joined = junction_words(s, cores[SIDE_A], cores[SIDE_B]);
        return joined ? joined
                      : arena_format(s->arena, "%s is computed in another way",
                                     subject_words(s, clause, true));
    }
    if (is_term && clause->contexts[SIDE_B])
        return term_words(s, clause, texts);
    return with_subject(s, clause,
                        is_of_address(clause) ||
                            (!is_number && !cores[SIDE_A]->count && !cores[SIDE_B]->count) ||
                            strlen(texts[SIDE_A]) + strlen(texts[SIDE_B]) < SHORTEST_ALONE,
                        arena_format(s->arena, "%s %s %s", texts[SIDE_A], verb, texts[SIDE_B]));
}

static const char *test_words(Sentence *s, const Clause *clause)
{
    const char *test = short_value(s, clause->values[clause->side]);
    bool is_new = clause->side == SIDE_B;
    if (clause->subject == OF_LOOP_EXIT)
        return arena_format(s->arena, "A loop %s%s%s",
                            is_new ? "now ends early" : "no longer ends early",
                            test ? " unless " : "", test ? test : "");
    return arena_format(s->arena, is_new ? "A new %s%s%s" : "A %s was removed%s%s",
                        is_tile_language(s->producer) ? "mask or test" : "test", test ? ": " : "",
                        test ? test : "");
}

static const char *type_name(Arena *arena, Type type, Type other)
{
    if (type.kind == KIND_FLOAT)
        return type.bits == 64            ? "double"
               : type.bits == 32          ? "float"
               : type.bits == BFLOAT_BITS ? "bfloat16"
                                          : "half";
    const char *sign = type.kind == KIND_SIGNED     ? "signed"
                       : type.kind == KIND_UNSIGNED ? "unsigned"
                                                    : "";
    if (other.kind == KIND_FLOAT && type.kind == KIND_BITS)
        return type_name(arena, (Type){KIND_FLOAT, type.bits}, other);
    if (type.bits == other.bits)
        return *sign ? sign : "an integer";
    return arena_format(arena, "%s%s%u bits", type.kind == other.kind ? "" : sign,
                        *sign && type.kind != other.kind ? " " : "", type.bits);
}

static const char *type_words(Sentence *s, const Clause *clause)
{
    const char *example = short_value(s, without_casts(clause->values[SIDE_B]));
    const char *was = type_name(s->arena, clause->types[SIDE_A], clause->types[SIDE_B]),
               *is = type_name(s->arena, clause->types[SIDE_B], clause->types[SIDE_A]);
    return arena_format(s->arena, "A value went from %s to %s%s%s", was, is, example ? ": " : "",
                        example ? example : "");
}

static const char *in_its_case(Sentence *s, const Clause *clause, const char *text)
{
    const char *test = short_value(s, clause->places[SIDE_B].guard);
    return test ? arena_format(s->arena, "%s, where %s", text, test) : text;
}

static const char *depth_words(Sentence *s, const Clause *clause)
{
    return arena_format(s->arena, "A wait (%s) leaves %s of %s in flight, was %s", clause->name,
                        counted(s->arena, clause->values[SIDE_B]->number, "group"),
                        starts_with(clause->name, "cp.") ? "asynchronous copies"
                                                         : "matrix products",
                        with_commas(s->arena, clause->values[SIDE_A]->number));
}

const char *value_clause(Sentence *s, const Clause *clause)
{
    switch (clause->predicate) {
    case SAYS_VALUE:
        return in_its_case(s, clause,
                           is_of_pipeline_depth(clause) ? depth_words(s, clause)
                                                        : difference_words(s, clause));
    case SAYS_TEST:
        return in_its_case(s, clause, test_words(s, clause));
    case SAYS_TYPE:
        return type_words(s, clause);
    case SAYS_ROUNDING:
        return equals(clause->names[SIDE_A], clause->names[SIDE_B])
                   ? "An operation rounds in another way"
                   : arena_format(s->arena, "%s became %s", clause->names[SIDE_A],
                                  clause->names[SIDE_B]);
    default:
        return clause->side == SIDE_A
                   ? "The result of an asynchronous instruction is now read before the wait for it"
                   : "The result of an asynchronous instruction is now read only after the wait "
                     "for it";
    }
}

static const char *lone_loop_words(Sentence *s, const Clause *clause)
{
    const Whereabouts *place = &clause->places[clause->side];
    const char *trips = short_value(s, clause->values[clause->side]),
               *guard = short_value(s, place->guard);
    const char *loop =
        arena_format(s->arena, "loop%s%s%s%s", trips ? " of " : "", trips ? trips : "",
                     trips ? " iterations" : "", place->depth ? " inside another" : "");
    if (clause->side == SIDE_A)
        return arena_format(s->arena, "A %s is gone, or wholly unrolled", loop);
    return arena_format(s->arena, "A new %s%s%s", loop, guard ? ", only if " : "",
                        guard ? guard : "");
}

static const char *later_start_words(Sentence *s, const Value *later)
{
    if (is_constant(later))
        return arena_format(s->arena, "starts %s %s", with_commas(s->arena, llabs(later->number)),
                            later->number > 0 ? "later" : "earlier");
    const char *distance = short_value(s, later);
    return distance ? arena_format(s->arena, "starts later by %s", distance) : "has another start";
}

static const char *course_words(Sentence *s, const Clause *clause)
{
    static const char *const WORDS[PREDICATE_COUNT][3] = {
        [SAYS_START] = {"starts at ", "", "has another start"},
        [SAYS_STEP] = {"steps by ", "", "has another step"},
        [SAYS_TRIPS] = {"runs ", " times", "runs another number of times"},
        [SAYS_BOUND] = {"stops at ", "", "has another bound"},
        [SAYS_RANGE] = {"has the range ", "", "has another range"}};
    const char *const *words = WORDS[clause->predicate], *texts[SIDES];
    if (!clause->values[SIDE_A])
        return later_start_words(s, clause->values[SIDE_B]);
    return write_pair(s, clause->values, 2, texts)
               ? arena_format(s->arena, "%s%s%s, was %s", words[0], texts[SIDE_B], words[1],
                              texts[SIDE_A])
               : words[2];
}

const char *loop_clause(Sentence *s, const Clause *clause)
{
    bool is_first = clause == s->change->clauses.items;
    const char *further = clause->side == SIDE_B ? "further" : "less";
    switch (clause->predicate) {
    case SAYS_LONE_LOOP:
        return lone_loop_words(s, clause);
    case SAYS_COURSE:
        return "A loop's counter takes other values: its start, step or bound changed";
    case SAYS_PRAGMA:
        return arena_format(s->arena, "%s %s .pragma %s", clause->count ? "The function" : "A loop",
                            clause->side == SIDE_B ? "now has" : "no longer has", clause->name);
    case SAYS_UNROLLING:
        if (clause->numbers[SIDE_A])
            return arena_format(s->arena, "A loop is unrolled %s: %s of its body, was %s", further,
                                clause->numbers[SIDE_B] == 1
                                    ? "1 copy"
                                    : arena_format(s->arena, "%s copies",
                                                   with_commas(s->arena, clause->numbers[SIDE_B])),
                                with_commas(s->arena, clause->numbers[SIDE_A]));
        return clause->count ? arena_format(s->arena, "Loops are unrolled %s, by %s", further,
                                            counted(s->arena, clause->count, "instruction"))
                             : arena_format(s->arena, "A loop is unrolled %s", further);
    default:
        return arena_format(s->arena, "%s %s", is_first ? "A loop" : "it", course_words(s, clause));
    }
}
