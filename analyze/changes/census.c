/* Work that moved between float and double, scalar and packed, or 32 and 64 bits; and loops that
 * the compiler unrolled further. These are read from the numbers of instructions. */
#include "analyze/changes/edit.h"

typedef bool Belongs(const Form *form);

static bool is_work(const Form *form)
{
    return form->class <= CLASS_CONVERT && form->class != CLASS_MOVE;
}

static bool is_double(const Form *form)
{
    return is_work(form) && (is_float(form->type, 64) || is_float(form->source_type, 64));
}

static bool is_packed(const Form *form)
{
    return is_work(form) && form->lanes > 1 && form->type.kind == KIND_FLOAT &&
           form->opcode != OP_CVT;
}

static bool is_bfloat(const Form *form)
{
    return is_work(form) && form->type.kind == KIND_FLOAT && has_modifier(form, "bf16");
}

static bool is_half(const Form *form)
{
    return is_work(form) && form->type.kind == KIND_FLOAT && has_modifier(form, "f16");
}

/* Sums and shifts in 64 bits are how every pointer is made, so they tell nothing. */
static bool is_wide_integer(const Form *form)
{
    return is_integer(form->type) && form->type.bits == 64 &&
           (form->opcode == OP_MUL || form->opcode == OP_MAD || form->opcode == OP_DIV ||
            form->opcode == OP_REM || form->opcode == OP_SETP);
}

/* Copies of a loop's body are left out, and so is what printf converts. */
static void count_members(const Edit *e, Belongs *belongs, Change *change, Clause *clause)
{
    for (int side = 0; side < SIDES; side++) {
        const Analysis *analysis = e->d->sides[side];
        Range statements = function_of(e->d, e->part, side)->statements;
        FOR_EACH_INDEX (i, statements) {
            const Statement *statement = statement_at(&analysis->module, i);
            if (!is_instruction(statement) || !belongs(form_of(&analysis->module, statement)))
                continue;
            Routine routine = routine_behind(analysis, e->part->pair->function[side], i);
            if (analysis->owners[i] == OWNER_PRINTF ||
                e->al->traces[side].fates[i - statements.first] == WAS_COPY ||
                (routine != NO_ROUTINE && !(belongs == is_double && is_double_routine(routine))))
                continue;
            clause->numbers[side]++;
            if (is_changed(match_at(&e->part->map, side, i)))
                ARRAY_PUSH(e->arena, &change->statements[side], i);
        }
    }
}

static bool has_width_finding(const Edit *e)
{
    FOR_EACH (const Finding, finding, &e->findings) {
        const Type *types = only_clause(finding)->types;
        if (only_clause(finding)->predicate == SAYS_TYPE &&
            types[SIDE_A].bits + types[SIDE_B].bits == 32 + 64 && types[SIDE_B].kind != KIND_FLOAT)
            return true;
    }
    return false;
}

/* More of a type that both sides compute in is only more arithmetic, unless a cause says otherwise.
 */
static void take_census(Edit *e, Belongs *belongs, Clause clause, CauseId cause)
{
    Change change = {CHANGE_OF_TYPE, .uses = 1};
    count_members(e, belongs, &change, &clause);
    bool is_news = clause.predicate == SAYS_WIDTH_CENSUS
                       ? clause.count
                       : !clause.numbers[SIDE_A] || !clause.numbers[SIDE_B];
    if (clause.numbers[SIDE_A] == clause.numbers[SIDE_B] || !(is_news || has_cause(e, cause)))
        return;
    *add_clause(e, &change, clause.predicate) = clause;
    ARRAY_PUSH(e->arena, &e->changes, change);
}

static bool has_counted_unrolling(const Edit *e)
{
    FOR_EACH (const Finding, finding, &e->findings)
        if (only_clause(finding)->predicate == SAYS_UNROLLING &&
            only_clause(finding)->numbers[SIDE_A])
            return true;
    return false;
}

static void count_unrolled(Edit *e)
{
    Change change = {CHANGE_OF_LOOP, .uses = 1};
    for (int side = 0; side < SIDES; side++)
        FOR_EACH_INDEX (i, e->part->map.sides[side].statements)
            if (e->d->causes[side][i] == CAUSE_UNROLLING &&
                is_changed(match_at(&e->part->map, side, i)) &&
                is_instruction(statement_at(module_on(e, side), i)))
                point_to(e, &change, side, i);
    int64_t more = (int64_t)change.statements[SIDE_B].count - change.statements[SIDE_A].count;
    if (!more)
        return;
    *add_clause(e, &change, SAYS_UNROLLING) =
        (Clause){SAYS_UNROLLING, .side = side_with(more), .count = llabs(more)};
    ARRAY_PUSH(e->arena, &e->changes, change);
}

void take_censuses(Edit *e)
{
    static const struct {
        Belongs *belongs;
        const char *type;
        CauseId cause;
    } FLOATS[] = {{is_double, "f64", CAUSE_DOUBLE_PRECISION},
                  {is_packed, "x2", UNEXPLAINED},
                  {is_bfloat, "bf16", UNEXPLAINED},
                  {is_half, "f16", UNEXPLAINED}};
    if (compilers_differ(e->d) || has_cause(e, CAUSE_INLINING))
        return;
    for (size_t i = 0; i < COUNT_OF(FLOATS); i++)
        take_census(e, FLOATS[i].belongs, (Clause){SAYS_FLOAT_CENSUS, .name = FLOATS[i].type},
                    FLOATS[i].cause);
    take_census(e, is_wide_integer,
                (Clause){.predicate = SAYS_WIDTH_CENSUS, .count = has_width_finding(e)},
                CAUSE_WIDE_INDEX);
    if (has_cause(e, CAUSE_UNROLLING) && !has_counted_unrolling(e))
        count_unrolled(e);
}
