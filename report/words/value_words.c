/* The clauses on values and loops. */
#include "report/words/clause_words.h"

#include "analyze/facts/symbols.h"
#include "analyze/values/literal.h"
#include "analyze/values/logic.h"
#include "support/text.h"

#include <ctype.h>

enum { LONGEST_CONTEXT = 64, LONGEST_VALUE = 84, LONGEST_ALONE = 64 };

static bool says_something(const char *text)
{
    while (*text && !isalnum((unsigned char)*text))
        text++;
    return *text;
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

/* Writes two values to one depth, the greatest at which they fit. False if they then read alike. */
static bool write_pair(Sentence *s, const Value *const values[SIDES], int least_depth,
                       size_t longest, const char *texts[SIDES])
{
    for (int depth = FULL_DEPTH; values[SIDE_A] && values[SIDE_B] && depth >= least_depth;
         depth--) {
        Notation trial = s->notation;
        for (int side = 0; side < SIDES; side++)
            texts[side] = write_value(&trial, values[side], depth);
        if (MAX(strlen(texts[SIDE_A]), strlen(texts[SIDE_B])) > longest)
            continue;
        if (equals(texts[SIDE_A], texts[SIDE_B]) || !says_something(texts[SIDE_A]) ||
            !says_something(texts[SIDE_B]))
            return false;
        s->notation = trial;
        return true;
    }
    return false;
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
        return is_needed
                   ? arena_format(s->arena, "The value of a write%s", array_words(s, clause, "to"))
                   : NULL;
    case OF_RESULT:
        return is_needed ? "A result" : NULL;
    case OF_OPERAND:
        return s->change->kind <= CHANGE_OF_TENSOR || is_needed
                   ? arena_format(s->arena, "An operand of %s", name)
                   : NULL;
    case OF_ARGUMENT:
        return *name ? arena_format(s->arena, "An argument of %s", name) : "An argument of a call";
    case OF_LANE_MASK:
        return arena_format(s->arena, "The lane mask of %s", name);
    case OF_ROUTINE_CONSTANT:
        return arena_format(s->arena, "A constant in %s", name);
    case OF_LOOP_TEST:
        return "A loop's counter";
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

static bool are_numbers(const Clause *clause)
{
    return is_constant(without_casts(clause->values[SIDE_A])) &&
           is_constant(without_casts(clause->values[SIDE_B]));
}

/* "A value v became min(v, 0)", where v itself is too long to show. */
static const char *wrapping_words(Sentence *s, const Clause *clause)
{
    if (clause->side == NO_SIDE || !clause->values[clause->side ^ 1]->count)
        return NULL;
    s->notation.subject = clause->values[clause->side ^ 1];
    const char *outer = short_value(s, clause->values[clause->side]);
    s->notation.subject = NULL;
    bool has_subject = false;
    for (const char *at = outer; at && (at = strchr(at, 'v')); at++)
        has_subject |=
            (at == outer || !isalnum((unsigned char)at[-1])) && !isalnum((unsigned char)at[1]);
    if (!has_subject)
        return NULL;
    return clause->side == SIDE_B
               ? arena_format(s->arena, "A value v became %s", outer)
               : arena_format(s->arena, "A value v is used as it is, and was %s", outer);
}

static const char *difference_words(Sentence *s, const Clause *clause)
{
    const char *texts[SIDES];
    const Value *a = without_casts(clause->values[SIDE_A]),
                *b = without_casts(clause->values[SIDE_B]);
    bool is_float =
        a->type.kind == KIND_FLOAT || b->type.kind == KIND_FLOAT || !clause->contexts[SIDE_A];
    bool is_constant_row =
        s->change->kind == CHANGE_OF_CONSTANT && are_numbers(clause) && !clause->count;
    if (is_constant_row && is_float &&
        write_pair(s, (const Value *[]){a, b}, FULL_DEPTH, LONGEST_VALUE, texts))
        return with_subject(s, clause, false,
                            arena_format(s->arena, "%s -> %s", texts[SIDE_A], texts[SIDE_B]));
    if (write_pair(s, clause->contexts, FULL_DEPTH, LONGEST_CONTEXT, texts))
        return with_subject(s, clause, false,
                            arena_format(s->arena, "%s became %s", texts[SIDE_A], texts[SIDE_B]));
    if (!clause->count && !are_numbers(clause) &&
        write_pair(s, clause->values, FULL_DEPTH, LONGEST_CONTEXT, texts))
        return with_subject(s, clause, clause->subject <= OF_STORE_ADDRESS && clause->subject,
                            arena_format(s->arena, "%s became %s", texts[SIDE_A], texts[SIDE_B]));
    const char *wrapping = wrapping_words(s, clause);
    if (wrapping)
        return wrapping;
    bool is_address = clause->subject == OF_LOAD_ADDRESS || clause->subject == OF_STORE_ADDRESS;
    if ((clause->count || are_numbers(clause)) &&
        write_pair(s, clause->contexts, 2, LONGEST_VALUE, texts))
        return with_subject(s, clause, false,
                            arena_format(s->arena, "%s became %s", texts[SIDE_A], texts[SIDE_B]));
    if (!write_pair(s, clause->values, 1, LONGEST_VALUE, texts))
        return arena_format(s->arena, "%s is computed in another way",
                            subject_words(s, clause, true));
    if (!clause->count)
        return with_subject(s, clause, is_address,
                            arena_format(s->arena, "%s %s %s", texts[SIDE_A],
                                         is_constant_row ? "->" : "became", texts[SIDE_B]));
    return with_subject(s, clause, true,
                        arena_format(s->arena, "a term of a sum went from %s to %s%s",
                                     texts[SIDE_A], texts[SIDE_B],
                                     is_address ? ", in bytes or elements" : ""));
}

static const char *test_words(Sentence *s, const Clause *clause)
{
    const char *test = short_value(s, clause->values[clause->side]);
    bool is_new = clause->side == SIDE_B;
    if (clause->subject == OF_LOOP_EXIT)
        return arena_format(s->arena, "A loop %s%s%s",
                            is_new ? "now ends early" : "no longer ends early",
                            test ? " unless " : "", test ? test : "");
    return arena_format(s->arena, "%s%s%s", is_new ? "A new test" : "A test was removed",
                        test ? ": " : "", test ? test : "");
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

const char *value_clause(Sentence *s, const Clause *clause)
{
    switch (clause->predicate) {
    case SAYS_VALUE:
        return difference_words(s, clause);
    case SAYS_TEST:
        return test_words(s, clause);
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
    return write_pair(s, clause->values, 2, LONGEST_CONTEXT, texts)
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
        return clause->count ? arena_format(s->arena, "Loops are unrolled %s, by %s", further,
                                            counted(s->arena, clause->count, "instruction"))
                             : arena_format(s->arena, "A loop is unrolled %s", further);
    default:
        return arena_format(s->arena, "%s %s", is_first ? "A loop" : "it", course_words(s, clause));
    }
}
