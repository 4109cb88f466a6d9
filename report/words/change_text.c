#include "report/words/change_text.h"

#include "analyze/facts/dialect.h"
#include "report/words/clause_words.h"
#include "support/text.h"

#include <ctype.h>

enum { MOST_CLAUSES = 4 };

static const char *kind_list(Arena *arena, ChangeKinds kinds)
{
    Strings ids = {0};
    if (kinds == kind_bit(CHANGE_UNKNOWN) - 1)
        return "any kind";
    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        if (kinds & kind_bit(kind))
            ARRAY_PUSH(arena, &ids, change_kind_id(kind));
    const char *last = ids.items[--ids.count];
    return ids.count ? arena_format(arena, "%s or %s", join_with(arena, &ids, ", "), last) : last;
}

static const char *unknown_words(Sentence *s, const Clause *clause)
{
    const char *why = clause->subject == OF_UNOPTIMISED_BUILD
                          ? ", or only the optimiser's work. Build both sides alike to tell"
                      : clause->subject == OF_OTHER_COMPILER
                          ? ", or only the other compiler's work. Build both sides alike to tell"
                          : "";
    int64_t count = MAX(clause->count, 1);
    return arena_format(s->arena, "%s %s in a way that is unknown. It may be a change of %s%s",
                        counted(s->arena, count, "instruction"), count == 1 ? "differs" : "differ",
                        kind_list(s->arena, s->change->may_be), why);
}

static const char *generated_words(Sentence *s, const Clause *clause)
{
    if (clause->subject == OF_SETTINGS_ALONE)
        return "Triton compiled the same IR with other settings, and the code differs for that "
               "reason alone";
    if (clause->subject == OF_OTHER_IR)
        return "With other settings each thread has other indices, masks and partial results. The "
               "IR differs too, so the source, a type or a constant changed as well: keep the "
               "settings equal to see how";
    if (clause->subject == OF_NOTHING)
        return "Triton lays tiles out in shared memory, or waits for them, in another way";
    return arena_format(
        s->arena,
        "Triton spreads or moves the data in another way, so each thread has other indices, masks "
        "and partial results, among which an edit could hide%s",
        clause->count ? ""
                      : ". With NAME.json and NAME.ttir beside each NAME.ptx, the report names any "
                        "setting that changed");
}

static const char *function_clause(Sentence *s, const Clause *clause)
{
    switch (clause->predicate) {
    case SAYS_REWRITTEN:
        return arena_format(s->arena, "Much of the code is new: %s, was %s",
                            counted(s->arena, clause->numbers[SIDE_B], "instruction"),
                            with_commas(s->arena, clause->numbers[SIDE_A]));
    case SAYS_GENERATED:
        return generated_words(s, clause);
    case SAYS_ORDER:
        return arena_format(s->arena, "Only the order of %s changed",
                            counted(s->arena, clause->count, "independent instruction"));
    case SAYS_SAME_VALUES:
        return arena_format(s->arena,
                            "%s %s, but the values and addresses are the same, "
                            "unless an index overflows",
                            counted(s->arena, clause->count, "instruction"),
                            clause->count == 1 ? "differs" : "differ");
    default:
        return unknown_words(s, clause);
    }
}

static const char *clause_words(Sentence *s, const Clause *clause)
{
    static const struct {
        Predicate last;
        const char *(*words)(Sentence *, const Clause *);
    } GROUPS[] = {{SAYS_AWAITED, value_clause},        {SAYS_MOVED, event_clause},
                  {SAYS_UNROLLING, loop_clause},       {SAYS_REGISTER_TYPES, event_clause},
                  {SAYS_RENAMING, declaration_clause}, {SAYS_UNKNOWN, function_clause}};
    size_t group = 0;
    while (clause->predicate > GROUPS[group].last)
        group++;
    return GROUPS[group].words(s, clause);
}

/* A clause with a capital is a sentence of its own. What callers must do is never cut. */
static void add_clauses(Sentence *s, Text *text)
{
    uint32_t count = s->change->clauses.count,
             listed = count - (ARRAY_LAST(&s->change->clauses)->predicate == SAYS_CALLERS);
    uint32_t shown = listed > MOST_CLAUSES + 1 ? MOST_CLAUSES : listed;
    for (uint32_t i = 0; i < count; i++) {
        if (i > shown && i < listed)
            continue;
        const char *words =
            i == shown && i < listed
                ? arena_format(s->arena, "and %s",
                               counted(s->arena, listed - shown, "other such change"))
                : clause_words(s, &s->change->clauses.items[i]);
        if (!words)
            continue;
        text_separate(text, isupper((unsigned char)words[0]) ? ". " : "; ");
        text_add(text, words);
    }
}

/* No name that the source lacks stands undefined. */
static void define_names(const Sentence *s, Text *text)
{
    Strings counters = {0}, meanings = {0};
    for (uint32_t depth = 0; depth < 32; depth++)
        if (s->notation.counters >> depth & 1)
            add_new_string(s->arena, &counters, counter_name(&s->notation, depth));
    if (counters.count)
        ARRAY_PUSH(s->arena, &meanings,
                   arena_format(s->arena, "%s %s", join_with(s->arena, &counters, " and "),
                                counters.count > 1 ? "count loops" : "counts the loop"));
    if (s->notation.has_iteration)
        ARRAY_PUSH(s->arena, &meanings, "iterations count from 0");
    if (s->notation.most_carried)
        ARRAY_PUSH(s->arena, &meanings,
                   s->notation.most_carried == 1 ? "previous comes from the iteration before"
                                                 : "each previous comes from the iteration before");
    Strings letters = {0};
    for (uint32_t i = 0; i < MOST_ABRIDGED; i++)
        if (s->notation.letters >> i & 1)
            ARRAY_PUSH(s->arena, &letters, abridgement_name(&s->notation, i));
    if (letters.count)
        ARRAY_PUSH(
            s->arena, &meanings,
            arena_format(s->arena, "%s %s", join_with(s->arena, &letters, " and "),
                         letters.count > 1 ? "are longer expressions" : "is a longer expression"));
    if (meanings.count)
        text_format(text, " (%s)", join_with(s->arena, &meanings, "; "));
}

const char *change_text(Arena *arena, const ChangeRow *row)
{
    const Change *change = &row->change;
    Sentence s = {arena, change, {.arena = arena}, row->producer};
    Text text = {.arena = arena};
    add_clauses(&s, &text);
    if (s.notation.taken) { /* our own letters must not be those of parameters */
        s.notation = (Notation){.arena = arena, .avoided = s.notation.taken};
        text.length = 0;
        add_clauses(&s, &text);
    }
    define_names(&s, &text);
    /* The source shows how often it is written, and Triton repeats it for each element. */
    if (change->uses > 1 && !row->has_sources && !is_tile_language(row->producer))
        text_format(&text, ", %s", counted(arena, change->uses, "use"));
    if (change->more)
        text_format(&text, "; and %s of this kind",
                    counted(arena, change->more, "more difference"));
    if (change->clauses.items->predicate == SAYS_PARAMETER_ROLE && !is_python(row->producer))
        text_format(&text, ". If the signature has another order, %s must follow it",
                    equals(change->clauses.items->name, "kernel") ? "launchers" : "callers");
    text_add(&text, row->instances_vary ? ". Instances vary." : ".");
    return in_dialect(arena, row->producer, text_string(&text));
}

const char *failure_text(Arena *arena, const Failure *failure)
{
    const ChangeRow *row = failure->row;
    if (!row)
        return failure->reason;
    return arena_format(arena, "%s %s a change of kind %s: %s", row->function,
                        row->change.kind == failure->kind ? "has" : "may have",
                        change_kind_id(failure->kind), change_text(arena, row));
}
