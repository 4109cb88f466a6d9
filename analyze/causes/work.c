#include "analyze/causes/work.h"

#include "support/hash.h"

static bool is_work(const Module *module, const Statement *statement)
{
    const Form *form = form_of(module, statement);
    if (form->opcode == OP_CALL)
        return !has_body(module, call_target(module, statement));
    return form->class != CLASS_MOVE && !is_jump(form) && form->opcode != OP_CVTA &&
           form->space != SPACE_PARAM && form->space != SPACE_LOCAL;
}

/* A function that is called cannot tell the space of a pointer, and its copy can. */
static uint64_t key_of(const Form *form, const FormKeys *keys)
{
    if (form->opcode == OP_LD || form->opcode == OP_ST)
        return form->opcode;
    return form->opcode == OP_SUB || form->opcode == OP_ADD
               ? hash_mix(form->type.bits, form->type.kind == KIND_FLOAT)
               : keys->operation;
}

uint32_t kind_of(Claims *c, InstructionKinds *kinds, int side, uint32_t index)
{
    const Analysis *analysis = c->d->sides[side];
    const Statement *statement = statement_at(&analysis->module, index);
    uint32_t site = analysis->sites.of_statement[index];
    if (site != NONE ? analysis->sites.items[site].anchor != index
                     : !is_instruction(statement) || !is_work(&analysis->module, statement))
        return NONE;
    const Form *form = form_of(&analysis->module, statement);
    uint64_t key = site != NONE
                       ? hash_mix(NONE, analysis->sites.items[site].routine / 2)
                       : key_of(form, &c->d->basis.outlines[side].form_keys[statement->id]);
    uint32_t kind = *map_at(c->scratch, &kinds->numbers, key, kinds->numbers.count);
    if (kind >= MOST_KINDS)
        return NONE;
    kinds->is_integer[kind] = site == NONE && form->class <= CLASS_CONVERT &&
                              form->opcode != OP_DIV && form->opcode != OP_REM &&
                              (form->opcode == OP_SELP || (form->type.kind != KIND_FLOAT &&
                                                           form->source_type.kind != KIND_FLOAT));
    return kind;
}

void add_work(Claims *c, InstructionKinds *kinds, int side, Range statements, WorkCounts *work)
{
    FOR_EACH_INDEX (i, statements) {
        uint32_t kind = kind_of(c, kinds, side, i);
        if (kind != NONE)
            work->count[kind]++;
    }
}

void add_times(WorkCounts *total, const WorkCounts *part, int64_t times)
{
    for (int kind = 0; kind < MOST_KINDS; kind++)
        total->count[kind] =
            MIN(total->count[kind] + MIN(times, INT32_MAX) * part->count[kind], INT32_MAX);
}

WorkCounts surplus_work(Claims *c, InstructionKinds *kinds, int side)
{
    WorkCounts more = {0};
    for (int each = side, pass = 0; pass < SIDES; each ^= 1, pass++) {
        FOR_EACH (const uint32_t, node, &c->changed[each]) {
            uint32_t kind = kind_of(c, kinds, each, c->code[each].first_statement + *node);
            if (kind != NONE)
                more.count[kind] += each == side ? 1 : -1;
        }
    }
    return more;
}

static bool has_only_integers(const InstructionKinds *kinds, const WorkCounts *work)
{
    for (int kind = 0; kind < MOST_KINDS; kind++)
        if (work->count[kind] > 0 && !kinds->is_integer[kind])
            return false;
    return true;
}

bool is_telling(const InstructionKinds *kinds, const WorkCounts *work, uint32_t kind)
{
    return work->count[kind] > 0 && (!kinds->is_integer[kind] || has_only_integers(kinds, work));
}

int64_t telling_work_shared(const InstructionKinds *kinds, const WorkCounts *a, const WorkCounts *b)
{
    bool counts_integers = has_only_integers(kinds, a);
    int64_t shared = 0;
    for (int kind = 0; kind < MOST_KINDS; kind++)
        if (counts_integers || !kinds->is_integer[kind])
            shared += MAX(MIN(a->count[kind], b->count[kind]), 0);
    return shared;
}

static void claim_if_allowed(Claims *c, InstructionKinds *kinds, int side, uint32_t node,
                             WorkCounts *allowed)
{
    uint32_t kind = kind_of(c, kinds, side, c->code[side].first_statement + node);
    const Site *site = node_site(&c->code[side], node);
    if (kind == NONE || allowed->count[kind] <= 0 || (site && partner_site(c, side, site)))
        return;
    allowed->count[kind]--;
    if (site)
        claim_site(c, side, site);
    else
        claim_node(c, side, node);
}

void claim_work(Claims *c, InstructionKinds *kinds, int side, WorkCounts *allowed)
{
    for (State state = STATE_COPY; state >= STATE_LONE; state--)
        FOR_EACH_OPEN (node, c, side)
            if (node_match(c, side, *node)->state == state && !is_index_arithmetic(c, side, *node))
                claim_if_allowed(c, kinds, side, *node, allowed);
}
