/* What the rules for changes share while they compare one part. Private to this folder.
 *
 * Both functions are traced into one table of values. Their loops and events are paired, and from
 * each pair the values are followed down to where they start to differ. What has no partner came or
 * went. A cause never stops a comparison: it only excuses the differences that it explains. */
#ifndef ANALYZE_CHANGES_EDIT_H
#define ANALYZE_CHANGES_EDIT_H

#include "analyze/align/alignment.h"
#include "analyze/changes/change.h"

/* Two values that stand in the same place. */
typedef struct {
    const Value *values[SIDES], *contexts[SIDES];
    uint32_t origins[SIDES]; /* the statements that make them, or the nearest that use them */
    ChangeKind role;         /* the kind of a difference here, unless its form says better */
    Subject subject;
    const char *name;
    const Value *array;
    uint32_t loop;  /* with the role of a loop: which of B's */
    uint32_t depth; /* below the event or loop that it belongs to */
    /* The two may not stand in one place of the source, as after a loop was rebuilt. A difference
     * then only adds its kind to the finding `owner`, counted from 1, or with 0 is unknown. */
    bool is_doubtful;
    uint32_t owner;
    /* Somewhere above, or just above, several operands differed, so partners were chosen by looks.
     */
    bool is_guessed, has_rivals;
    const Value *parents[SIDES];
    const Value *reaches[SIDES]; /* of the nearest events, or NULL */
    const SwitchCases *cases;    /* of the switch that the two are in */
    const SwitchCase *own_case;
    bool guards_event; /* so it is the source's test, though a loop is entered by it too */
    ChangeKinds also;  /* that a difference here is of too, such as in the address of an atomic */
    bool is_index;     /* the values are all of an address, and the contexts its access */
    bool is_told; /* a loop's or barrier's row has it, and only what goes beyond that is news */
} ValuePair;

/* One difference, before its copies are folded into it. */
typedef struct {
    Change change; /* with one clause */
    uint32_t origins[SIDES];
    uint32_t loop;
    bool is_doubtful;
    uint32_t owner; /* as in a ValuePair */
    bool is_weak;   /* compilers do it unasked, so it is news only where nothing else is */
} Finding;

typedef struct {
    const Difference *d;
    const Part *part;
    Arena *arena;
    ARRAY(Change) changes;

    /* For code: */
    ValueTable *table;
    Alignment *al;
    ListEntries load_pairs; /* the loads of A and B that give a value to the same place */
    ARRAY(ValuePair) pending[3];
    Map compared;         /* pairs of values */
    Map seen[SIDES];      /* the ids of the values that were compared, to the role that they had */
    Map shapes[SIDES];    /* of all that a side computes */
    Map renamed[SIDES];   /* variables and registers that only have another name */
    Map kept_guards;      /* the shapes of those that some event has on both sides */
    Map exit_tests;       /* the shapes of those on which a loop of one side alone is left */
    Map carried_partners; /* from the number of a carried value of A to that of the first that it
                             met */
    uint32_t mixups;      /* how often it then met another */
    uint32_t differences; /* that the values have shown */
    ARRAY(Finding) findings;
    ChangeKinds unknown_kinds;
    Indices unknown[SIDES]; /* statements */
} Edit;

/* ---- edit.c ---- */

Change *add_change(Edit *e, ChangeKind kind);
Clause *add_clause(Edit *e, Change *change, Predicate predicate);
void point_to(Edit *e, Change *change, int side, uint32_t statement);
void point_to_heads(Edit *e, Change *change);

/* A statement differs, in a way that may be any of those kinds. NONE points to nothing. */
void add_unknown(Edit *e, ChangeKinds kinds, int side, uint32_t statement);

bool has_cause(const Edit *e, CauseId cause);

/* Whether the source names the parameters of both sides. */
bool has_names(const Edit *e);

/* Whether a cause is the compiler's doing or an option's, and so no edit. */
bool is_from_build(const Difference *d, CauseId cause);
bool math_flags_differ(const Difference *d);

/* Whether the two may lay out one source in other ways. Another target alone does not. */
bool compilers_differ(const Difference *d);

/* Two compilers, or an optimiser and none, keep the barriers and their like. All else that differs
 * may be their doing. */
bool is_beyond_compilers(const Edit *e, const Change *change);

/* ---- The rules for code, in the order in which they run ---- */

void compare_loops(Edit *e);
void compare_events(Edit *e);
void find_crossings(Edit *e);
void take_inventory(Edit *e);
void take_censuses(Edit *e);
void fold_findings(Edit *e, bool takes_weak);
void account_for_instructions(Edit *e, int64_t fates[FATE_COUNT]);

/* If the sides use their parameters alike but in another order: for each of B's, its place in A. */
const uint32_t *find_parameter_order(Edit *e);

/* ---- The rules for declarations ---- */

void compare_signatures(Edit *e);

/* Values go by B's names. In a change that was kept, this gives A's values their own again. */
void restore_old_names(Arena *arena, const Edit *e, Change *kept);
void compare_attributes(Edit *e);
void compare_allocations(Edit *e);
void compare_aliases(Edit *e);
void compare_function_names(Edit *e);
void compare_tables(Edit *e);

/* ---- differ.c and its helpers: down two values ---- */

/* Follows a pair, and all that it leads to. */
void compare_value_pair(Edit *e, ValuePair pair);

/* Queues the addresses and inputs of two events. */
void compare_inputs_of(Edit *e, ValuePair pair, const Event *a, const Event *b);
void follow_pending(Edit *e);

/* Queues two operands of a pair. */
void descend(Edit *e, const ValuePair *parent, const Value *a, const Value *b);

/* The same where what stands round them would only mislead, and where they play another part. */
void descend_afresh(Edit *e, ValuePair pair, const Value *a, const Value *b);
void descend_as(Edit *e, ValuePair pair, ChangeKind role, Subject subject, const Value *a,
                const Value *b);

/* The two values of a pair are where it starts to differ. */
Finding *report_difference(Edit *e, const ValuePair *pair, const Value *a, const Value *b);
Finding *add_finding(Edit *e, const ValuePair *pair, ChangeKind kind, Predicate predicate);
void report_types(Edit *e, const ValuePair *pair, Type a, Type b);

void compare_types(Edit *e, const ValuePair *pair, Type a, Type b);
void compare_casts(Edit *e, const ValuePair *pair);
void compare_precision(Edit *e, const ValuePair *pair, const Value *a, const Value *b);
void compare_loads(Edit *e, const ValuePair *pair, const Value *a, const Value *b);
void compare_tests(Edit *e, ValuePair *pair);
void compare_sums(Edit *e, ValuePair *pair);

/* Whether something is met for the first time in the way in which `pair` meets it. What was only
 * met as part of another row, or in doubt, is still news elsewhere. */
bool is_first_meeting(Edit *e, const ValuePair *pair, uint64_t key);

/* The statement that makes a value, or for a test its negation or a part of it; or NONE. */
uint32_t statement_behind(Edit *e, int side, const Value *value);

/* Whether both are there, and short enough to show whole. */
bool is_small(const Value *const values[SIDES]);

/* Whether two tests differ in more than the values that lie deep in them. */
bool ask_otherwise(Edit *e, const Value *a, const Value *b);

/* ---- doubts.c ---- */

/* Whether two guessed partners have nothing in common, while B still computes what A's does. */
bool is_chance_pair(Edit *e, const ValuePair *pair);

/* Marks what was found at a pair as weak or doubtful, where there is a reason to. */
void weigh_finding(Edit *e, const ValuePair *pair, Finding *finding);

/* Values that a loop carries look alike. Where they were mixed up, no partners are sure. */
void doubt_mixups(Edit *e);

/* Beside an edited line, what seems to differ on the others is as likely a pairing gone astray. It
 * becomes unknown. */
void doubt_unedited_lines(Edit *e);

/* ---- inventory.c ---- */

ChangeKind kind_of_event(const Event *event);

/* Of the barriers, atomics and warp operations among some events, or in what those call. */
ChangeKinds synchronising_kinds_in(const Edit *e, int side, Range events);

Article article_of(const Edit *e, int side, const Event *event);
Whereabouts whereabouts_of(Edit *e, int side, const Event *event);

/* Its guard, with those of the loops round it. */
const Value *full_guard(Edit *e, int side, const Event *event);

static inline const Module *module_on(const Edit *e, int side)
{
    return &e->d->sides[side]->module;
}

static inline Clause *only_clause(const Finding *finding)
{
    return finding->change.clauses.items;
}

#endif
