/* Loops that came or went, and their steps, bounds and pragmas. */
#include "analyze/explain/changes/split_edits.h"
#include "analyze/explain/changes/spots.h"
#include "analyze/explain/changes/value_edits.h"
#include "analyze/explain/idioms.h"
#include "parser/print.h"

enum { LONGEST_TEST = 48 };

static bool is_own(const Edit *e, int side, const Loop *loop)
{
    uint32_t branch = loop_branch(&e->code[side], loop);
    return e->code[side].site[branch] == NONE && !is_repetition(e, side, branch) &&
           !is_from_build(e->d, e->causes[side][branch]);
}

static const char *describe(Edit *e, int side, const Loop *loop)
{
    Speller speller = new_speller(e);
    uint32_t node = loop_test(&e->code[side], loop);
    const char *test = node == NONE ? NULL : spell_test(&speller, side, node);
    Text text = {.arena = e->scratch};
    if (loop->trips)
        text_format(&text, " of %s", counted(e->scratch, (int64_t)loop->trips, "turn"));
    else if (test && !speller.letters && strlen(test) <= LONGEST_TEST)
        text_format(&text, " that tests %s", test);
    if (loop->depth > 1)
        text_add(&text, " inside another");
    return text_string(&text);
}

static void find_lone_loops(Edit *e)
{
    ARRAY(const Loop *) lone[SIDES] = {{0}, {0}};
    uint32_t totals[SIDES] = {0};
    for (int side = 0; side < SIDES; side++) {
        const Graph *graph = e->code[side].graph;
        for (uint32_t i = 0; i < graph->loops.count; i++) {
            const Loop *loop = &graph->loops.items[i];
            totals[side] += e->code[side].site[loop_branch(&e->code[side], loop)] == NONE;
            if (e->part->map.sides[side].loops[i] == NONE && is_own(e, side, loop))
                ARRAY_PUSH(e->scratch, &lone[side], loop);
        }
    }
    int side = side_with((int64_t)lone[SIDE_B].count - lone[SIDE_A].count);
    if (side == NO_SIDE || totals[side] <= totals[side ^ 1])
        return;
    if (lone[side].count == 1)
        tell(e, side == SIDE_B ? "A new loop%s" : "A loop%s is gone, or wholly unrolled",
             describe(e, side, lone[side].items[0]));
    else
        tell(e, "Has %s, was %u", counted(e->scratch, totals[SIDE_B], "loop"), totals[SIDE_A]);
    for (side = 0; side < SIDES; side++)
        for (uint32_t i = 0; i < lone[side].count; i++)
            cover_loop(e, side, lone[side].items[i]);
}

static bool tell_course(Edit *e, const Loop *a, const Loop *b)
{
    if (a->trips && b->trips && a->trips != b->trips)
        tell(e, "A loop runs %s, was %" PRIu64 "%s", counted(e->scratch, (int64_t)b->trips, "time"),
             a->trips,
             a->step == b->step && llabs(b->step) > 1
                 ? arena_format(e->scratch, ", in steps of %lld", llabs(b->step))
                 : "");
    else if (a->step && b->step && llabs(a->step) != llabs(b->step) && !a->trips == !b->trips &&
             !a->trips)
        tell(e, "A loop steps by %" PRId64 ", was %" PRId64, b->step, a->step);
    else
        return false;
    return true;
}

/* The counter and the pointers that go with it move on just before the test. */
static void cover_steps(Edit *e, const Loop *a, const Loop *b)
{
    const Code *code = &e->code[SIDE_B];
    if (b->test == NONE)
        return;
    FOR_EACH_INDEX (statement, block_of(code->graph, b->test)->statements) {
        uint32_t node = statement - code->first_statement;
        if (e->told_in[SIDE_B][node] == NONE && has_operation(code, node, OP_ADD) &&
            !(uses_of(e, SIDE_B, node) & USE_DATA) && grows_with_step(e, node, a->step, b->step))
            cover(e, SIDE_B, node);
    }
}

static void find_courses(Edit *e)
{
    const Graph *graph = e->code[SIDE_B].graph;
    for (uint32_t i = 0; i < graph->loops.count; i++) {
        uint32_t partner = e->part->map.sides[SIDE_B].loops[i];
        const Loop *b = &graph->loops.items[i];
        const Loop *a = partner == NONE ? NULL : &e->code[SIDE_A].graph->loops.items[partner];
        uint32_t test = loop_test(&e->code[SIDE_B], b);
        bool is_told = test != NONE && e->told_in[SIDE_B][test] != NONE;
        if (a && !is_told && is_own(e, SIDE_A, a) && is_own(e, SIDE_B, b) && tell_course(e, a, b)) {
            cover_loop(e, SIDE_B, b);
            cover_loop(e, SIDE_A, a);
            cover_steps(e, a, b);
        }
    }
}

/* By loop: its own accesses and float operations, which unrolling multiplies. */
static const int64_t *count_work(Arena *arena, const Code *code)
{
    int64_t *work = ARENA_NEW(arena, int64_t, code->graph->loops.count);
    FOR_EACH (const uint32_t, node, &code->order) {
        const Form *form = node_form(code, *node);
        uint32_t loop = code->graph->blocks.items[code->nodes[*node].block].loop;
        if (form && loop != NONE && !node_is(code, *node, NODE_COPY))
            work[loop] += form->class == CLASS_MEMORY || form->type.kind == KIND_FLOAT;
    }
    return work;
}

static int64_t range_of(const Loop *loop)
{
    return loop->trips <= INT32_MAX && llabs(loop->step) <= INT32_MAX
               ? (int64_t)loop->trips * llabs(loop->step)
               : 0;
}

/* With another constant bound the compiler picks another number of copies. Each step must have
 * grown with its work, or the counters count different things. Less than a step may be left over.
 */
static void find_ranges(Edit *e)
{
    const Code *code = e->code;
    const int64_t *work[] = {count_work(e->scratch, &code[SIDE_A]),
                             count_work(e->scratch, &code[SIDE_B])};
    for (uint32_t i = 0; i < code[SIDE_B].graph->loops.count; i++) {
        uint32_t partner = e->part->map.sides[SIDE_B].loops[i];
        if (partner == NONE)
            continue;
        const Loop *a = &code[SIDE_A].graph->loops.items[partner],
                   *b = &code[SIDE_B].graph->loops.items[i];
        int64_t was = range_of(a), is = range_of(b);
        if (!was || !is || !work[SIDE_B][i] ||
            code[SIDE_B].site[loop_branch(&code[SIDE_B], b)] != NONE ||
            llabs(a->step) * work[SIDE_B][i] != llabs(b->step) * work[SIDE_A][partner] ||
            llabs(is - was) < MAX(llabs(a->step), llabs(b->step)))
            continue;
        tell(e, "A loop has the range %s, was %s", with_commas(e->scratch, is),
             with_commas(e->scratch, was));
        cover_loop(e, SIDE_B, b);
        cover_loop(e, SIDE_A, a);
    }
}

static bool has_copies(const Edit *e, int side)
{
    FOR_EACH (const Reason, reason, &e->part->reasons)
        if (reason->cause == CAUSE_UNROLLING && reason->side == side)
            return true;
    return false;
}

/* nvcc marks the remainder of each loop that it unrolls, so only loops that both sides have count,
 * and none on the side that has the copies. */
static void find_pragmas(Edit *e, int side)
{
    const Code *code = &e->code[side];
    bool is_first = true;
    FOR_EACH_UNTOLD (node, e, side) {
        const Statement *statement = node_statement(code, *node);
        if (!statement || statement->kind != STATEMENT_DIRECTIVE || code->site[*node] != NONE ||
            !starts_with(form_of(code->body.module, statement)->text, ".pragma") ||
            edit_match(e, side, *node)->state < STATE_MODIFIED)
            continue;
        uint32_t loop = code->graph->blocks.items[code->nodes[*node].block].loop;
        if (loop != NONE && e->part->map.sides[side].loops[loop] == NONE)
            continue;
        Text text = {.arena = e->scratch};
        print_statement(&(Printer){.out = &text, .module = code->body.module}, statement);
        if (is_first && e->part->told.count && !strstr(text_string(&text), "unroll"))
            continue;
        if (is_first)
            tell(e, "%s %s %.*s", loop == NONE ? "The function" : "A loop",
                 side == SIDE_B ? "now has" : "no longer has", (int)text.length - 1,
                 text_string(&text));
        is_first = false;
        cover(e, side, *node);
    }
}

static void find_unrolling(Edit *e)
{
    int64_t copies = 0;
    for (int side = 0; side < SIDES; side++)
        FOR_EACH_UNTOLD (node, e, side)
            if (e->causes[side][*node] == CAUSE_UNROLLING && node_form(&e->code[side], *node))
                copies += sign_of(side);
    if (!copies)
        return;
    tell(e, "Loops are unrolled %s, by %s", copies > 0 ? "further" : "less",
         counted(e->scratch, llabs(copies), "instruction"));
    for (int side = 0; side < SIDES; side++)
        FOR_EACH_UNTOLD (node, e, side)
            if (e->causes[side][*node] == CAUSE_UNROLLING && !compares_otherwise(e, side, *node))
                cover(e, side, *node);
}

static void find(Edit *e)
{
    find_lone_loops(e);
    tell_split_loops(e);
    if (e->is_unrolled)
        find_ranges(e);
    else
        find_courses(e);
    for (int side = SIDES; side-- > 0;)
        if (!has_copies(e, side))
            find_pragmas(e, side);
    find_unrolling(e);
    tell_value_edits(e);
}

const ChangeKind LOOP_CHANGE = {
    "loop", "A change of loops",
    "A loop came or went, or has another bound, step or pragma. These are the loops of the PTX: "
    "the compiler may unroll one of the source away, or split it in two.",
    .in_code = find};
