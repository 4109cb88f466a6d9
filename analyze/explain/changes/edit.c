/* Runs the rule of each kind of change, and gives each row what follows from it. */
#include "analyze/explain/changes/edit.h"

enum { MOST_NEIGHBOURS = 16, ROUNDS = 2 };

void tell(Edit *e, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(e->scratch, format, arguments);
    va_end(arguments);
    ARRAY_PUSH(&e->part->arena, &e->part->told,
               (Told){.kind = e->kind, .text = arena_format(&e->part->arena, "%s.", text)});
}

void point_to(Edit *e, int side, uint32_t statement)
{
    ARRAY_PUSH(&e->part->arena, &ARRAY_LAST(&e->part->told)->statements[side], statement);
}

static void give_to_row(Edit *e, int side, uint32_t node, uint32_t row)
{
    const Statement *statement = node_statement(&e->code[side], node);
    if (statement && e->told_in[side][node] == NONE)
        e->part->told.items[row].bytes +=
            sign_of(side) * (int64_t)statement_bytes(e->code[side].body.module, statement);
    e->told_in[side][node] = row;
}

static void give_pair_to_row(Edit *e, int side, uint32_t node, uint32_t row)
{
    give_to_row(e, side, node, row);
    if (edit_match(e, side, node)->partner != NONE)
        give_to_row(e, side ^ 1, edit_match(e, side, node)->partner, row);
}

void cover(Edit *e, int side, uint32_t node)
{
    uint32_t row = e->part->told.count - 1, partner = edit_match(e, side, node)->partner;
    if (e->told_in[side][node] == row)
        return;
    give_pair_to_row(e, side, node, row);
    if (node < e->code[side].statement_count)
        point_to(e, side, e->code[side].first_statement + node);
    if (partner < e->code[side ^ 1].statement_count)
        point_to(e, side ^ 1, e->code[side ^ 1].first_statement + partner);
}

/* `expf` for `__expf` in one place is an edit. With a flag behind it, it is the build's. */
bool is_from_build(const Difference *d, CauseId cause)
{
    static const SettingId MATH[] = {SETTING_FAST_MATH, SETTING_FTZ, SETTING_PRECISE_DIVISION,
                                     SETTING_PRECISE_SQRT};
    if (cause != CAUSE_PRECISE_MATH || builds_differ(d))
        return cause < CAUSE_COUNT && cause_is(cause, COMES_FROM_FLAG | IS_ONLY_TEXT);
    for (size_t i = 0; i < COUNT_OF(MATH); i++)
        if (side_with_setting(d, MATH[i]) != NO_SIDE)
            return true;
    return false;
}

bool has_cause(const Edit *e, CauseId cause)
{
    FOR_EACH (const Reason, reason, &e->part->reasons)
        if (reason->cause == cause)
            return true;
    return false;
}

static uint32_t row_of_neighbour(const Edit *e, int side, uint32_t node, bool looks_back)
{
    const Code *code = &e->code[side];
    IndexList users = list_at(&code->users, node);
    uint32_t row = code->site[node] == NONE
                       ? NONE
                       : e->told_in[side][node_site(code, node)->anchor - code->first_statement];
    for (uint32_t i = 0; row == NONE && i < MIN(users.count, MOST_NEIGHBOURS); i++)
        row = e->told_in[side][users.items[i]];
    for (uint32_t i = 0; looks_back && row == NONE && i < code->nodes[node].links; i++)
        if (links_of(code, node)[i].direct != NONE)
            row = e->told_in[side][links_of(code, node)[i].direct];
    return row;
}

static void follow(Edit *e, int side, uint32_t node, bool looks_back)
{
    uint32_t row =
        e->told_in[side][node] == NONE ? row_of_neighbour(e, side, node, looks_back) : NONE;
    if (row != NONE)
        give_pair_to_row(e, side, node, row);
}

/* What feeds a row's statements, or is fed by them, is part of that edit. */
static void add_consequences(Edit *e)
{
    for (int round = 0; round < ROUNDS * SIDES; round++) {
        int side = round % SIDES;
        for (uint32_t i = e->edited[side].count; i-- > 0;)
            follow(e, side, e->edited[side].items[i], false);
        FOR_EACH (const uint32_t, node, &e->edited[side])
            follow(e, side, *node, true);
    }
}

static bool find_edited(Edit *e, int side)
{
    const Code *code = &e->code[side];
    bool is_built[UNCLAIMED + 1], has_statement = false;
    for (CauseId cause = 0; cause <= UNCLAIMED; cause++)
        is_built[cause] = is_from_build(e->d, cause);
    FOR_EACH (const uint32_t, node, &code->order) {
        if (is_changed(edit_match(e, side, *node)) && !is_built[e->causes[side][*node]]) {
            ARRAY_PUSH(e->scratch, &e->edited[side], *node);
            has_statement |= *node < code->statement_count;
        }
    }
    return has_statement;
}

void tell_code(Edit *e)
{
    bool is_edited = find_edited(e, SIDE_A);
    if (!find_edited(e, SIDE_B) && !is_edited && e->part->reasons.count)
        return;
    for (int side = 0; side < SIDES; side++)
        e->told_in[side] = new_indices(e->scratch, e->code[side].count);
    e->is_unrolled = has_cause(e, CAUSE_UNROLLING);
    e->is_stirred = has_cause(e, CAUSE_INLINING) || has_cause(e, CAUSE_ASSERTS) ||
                    (has_cause(e, CAUSE_PRECISE_MATH) && is_from_build(e->d, CAUSE_PRECISE_MATH));
    for (e->kind = 0; e->kind < CHANGE_KIND_COUNT; e->kind++)
        if (change_kind(e->kind)->in_code &&
            (change_kind(e->kind)->holds_across_builds || !builds_differ(e->d)))
            change_kind(e->kind)->in_code(e);
    add_consequences(e);
}

/* Its rows go first: how much shared memory there is says more than the accesses to it. */
void tell_outline(Edit *e)
{
    Told *of_code = e->part->told.items;
    uint32_t count = e->part->told.count;
    memset(&e->part->told, 0, sizeof e->part->told);
    for (e->kind = 0; e->kind < CHANGE_KIND_COUNT; e->kind++)
        if (change_kind(e->kind)->in_outline)
            change_kind(e->kind)->in_outline(e);
    for (uint32_t i = 0; i < count; i++)
        ARRAY_PUSH(&e->part->arena, &e->part->told, of_code[i]);
}
