/* Comparisons that changed, and guards that came or went. */
#include "analyze/explain/changes/divisors.h"
#include "analyze/explain/changes/spots.h"
#include "analyze/explain/changes/value_edits.h"
#include "analyze/explain/sense.h"
#include "support/hash.h"
#include "support/map.h"

enum { MOST_SPELLED = 48, MOST_NAMED = 2 };

static Indices lone_tests(Edit *e, int side)
{
    const Code *code = &e->code[side];
    Indices tests = {0};
    FOR_EACH_UNTOLD (node, e, side) {
        const Form *form = node_form(code, *node);
        if (form && form->opcode == OP_SETP && edit_match(e, side, *node)->partner == NONE &&
            code->site[*node] == NONE && !is_loop_test(code, *node) &&
            e->causes[side][*node] == UNCLAIMED)
            ARRAY_PUSH(e->scratch, &tests, *node);
    }
    return tests;
}

/* The plainest tests that read differently. */
static const char *name_tests(Edit *e, int side, const Indices *tests)
{
    Text text = {.arena = e->scratch};
    Map seen = {0};
    for (uint32_t letters = 0; letters <= 2 && seen.count < MOST_NAMED; letters++) {
        for (uint32_t i = 0; i < MIN(tests->count, MOST_SPELLED) && seen.count < MOST_NAMED; i++) {
            Speller speller = new_speller(e);
            const char *test = spell_test(&speller, side, tests->items[i]);
            if (MIN(speller.letters, 2) == letters &&
                !(*map_at(e->scratch, &seen, hash_without_digits(test), 0))++) {
                text_separate(&text, " and ");
                text_add(&text, test);
            }
        }
    }
    return arena_format(e->scratch, "%s%s", tests->count > seen.count ? ", such as " : ": ",
                        text_string(&text));
}

static void find_lone_tests(Edit *e)
{
    Indices tests[] = {lone_tests(e, SIDE_A), lone_tests(e, SIDE_B)};
    Text text = {.arena = e->scratch};
    if (tests[SIDE_B].count)
        text_format(&text, "%s%s", counted(e->scratch, tests[SIDE_B].count, "new test"),
                    name_tests(e, SIDE_B, &tests[SIDE_B]));
    if (tests[SIDE_A].count) {
        text_separate(&text, "; ");
        text_format(&text, "%s removed%s", counted(e->scratch, tests[SIDE_A].count, "test"),
                    name_tests(e, SIDE_A, &tests[SIDE_A]));
    }
    if (!text.length)
        return;
    tell(e, "%s", text_string(&text));
    for (int side = 0; side < SIDES; side++)
        FOR_EACH (const uint32_t, node, &tests[side])
            cover(e, side, *node);
}

/* The branch that a node of B has moved under, if that and its test are as they were; or NONE. */
static uint32_t unchanged_branch_over(const Edit *e, uint32_t node)
{
    const Code *code = &e->code[SIDE_B];
    uint32_t guard = code->graph->blocks.items[code->nodes[node].block].guard;
    if (guard == NONE || edit_match(e, SIDE_B, node)->state != STATE_MOVED)
        return NONE;
    uint32_t branch = code->graph->guards.items[guard].branch - code->first_statement;
    uint32_t test = test_of(code, branch);
    return test != NONE && !is_changed(edit_match(e, SIDE_B, test)) &&
                   !is_changed(edit_match(e, SIDE_B, branch))
               ? branch
               : NONE;
}

static void tell_opposite_test(Edit *e, uint32_t branch)
{
    Speller speller = new_speller(e);
    const char *was = spell_branch(&speller, SIDE_A, edit_match(e, SIDE_B, branch)->partner);
    tell(e, "%s became %s", was, spell_branch(&speller, SIDE_B, branch));
    cover(e, SIDE_B, branch);
}

/* For `!=` in place of `==`, a compiler keeps the test and swaps the arms. */
static void find_swapped_arms(Edit *e)
{
    uint32_t last = NONE;
    bool is_swapped = false;
    FOR_EACH_UNTOLD (node, e, SIDE_B) {
        uint32_t branch = unchanged_branch_over(e, *node);
        if (branch == NONE)
            continue;
        if (branch != last) {
            last = branch;
            is_swapped = e->told_in[SIDE_B][branch] == NONE &&
                         has_swapped_arms(e->code, &e->part->map, branch);
            if (is_swapped)
                tell_opposite_test(e, branch);
        }
        if (is_swapped)
            cover(e, SIDE_B, *node);
    }
}

static void find_targets(Edit *e)
{
    FOR_EACH_UNTOLD (node, e, SIDE_B) {
        const Form *form = node_form(&e->code[SIDE_B], *node);
        if (!form || !is_jump(form) || edit_match(e, SIDE_B, *node)->state != STATE_MODIFIED)
            continue;
        if (!e->part->told.count)
            tell(e, "A branch leads elsewhere, as when return becomes continue or break");
        cover(e, SIDE_B, *node);
    }
}

static bool has_only_other_targets(const Edit *e)
{
    for (int side = 0; side < SIDES; side++) {
        FOR_EACH (const uint32_t, node, &e->edited[side]) {
            const Form *form = node_form(&e->code[side], *node);
            if (form && !is_jump(form) && edit_match(e, side, *node)->state != STATE_MOVED)
                return false;
        }
    }
    return true;
}

static void find(Edit *e)
{
    if (!e->is_rewritten && keeps_its_shape(e))
        find_swapped_arms(e);
    if (!e->part->told.count && !e->part->reasons.count && has_only_other_targets(e))
        find_targets(e);
    if (!e->is_rewritten && !e->is_stirred)
        find_lone_tests(e);
    tell_divisors(e);
    tell_value_edits(e);
}

const ChangeKind CONDITION_CHANGE = {
    "condition", "A change of conditions",
    "A comparison changed, a test came or went, or a branch leads elsewhere. A lone test is shown "
    "as it holds for the code that it guards, so an early return on i >= n reads i < n. Check the "
    "case at the boundary.",
    .in_code = find};
