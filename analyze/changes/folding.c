/* Turns findings into rows: points each to the instructions that were edited, and folds the copies
 * of one edit into one row. Two edits are two rows, until a kind has too many. */
#include "analyze/changes/edit.h"
#include "analyze/values/algebra.h"
#include "analyze/values/floats.h"

enum {
    OUTLINE_DEPTH = 3,
    MOST_WALKED = 32,
    MOST_ROWS_OF_A_KIND = 4,
    MOST_CITED = 4096,
    FEWEST_FOR_REWRITE = 12,
    LEAST_PERCENT_KEPT = 40
};

static const Value *result_at(const Edit *e, int side, uint32_t statement)
{
    Range own = function_of(e->d, e->part, side)->statements;
    return range_holds(own, statement) ? e->al->traces[side].results[statement - own.first] : NULL;
}

/* Whether a statement computes what the other side does not, and what no other finding is about. */
static bool is_novel(const Edit *e, int side, uint32_t statement, const Clause *clause)
{
    const Value *value = result_at(e, side, statement), *own = clause->values[side];
    if (!value || map_get(&e->shapes[side ^ 1], value->shape) != NONE ||
        value->kind >= VALUE_ITERATION)
        return false;
    return !value->count || map_get(&e->seen[side], without_casts(value)->id) == NONE ||
           (own && value->shape == own->shape);
}

/* Back from where a value is made, to the first instructions that compute something new. */
static void cite_origin(Edit *e, Finding *finding, int side)
{
    const Graph *graph = graph_of(&e->d->sides[side]->graphs, e->part->pair->function[side]);
    uint32_t queue[MOST_WALKED] = {finding->origins[side]},
             count =
                 result_at(e, side, queue[0]) || range_holds(graph->function->statements, queue[0]);
    for (uint32_t next = 0; next < count; next++) {
        const Statement *statement = statement_at(graph->module, queue[next]);
        bool has_novel_input = false;
        FOR_EACH_OPERAND (operand, graph->module, statement) {
            const Statement *writer = operand->flags & IS_READ ? writer_of(graph, operand) : NULL;
            uint32_t index = writer ? statement_index(graph->module, writer) : NONE;
            if (!writer || !is_novel(e, side, index, only_clause(finding)) ||
                !result_at(e, side, index)->count)
                continue;
            has_novel_input = true;
            if (count < MOST_WALKED)
                queue[count++] = index;
        }
        if (!has_novel_input && next)
            point_to(e, &finding->change, side, queue[next]);
    }
    point_to(e, &finding->change, side, finding->origins[side]);
}

/* A shape that is blind to offsets, and to what lies deep or is shared with the other side. */
static uint64_t outline_of(const Value *value, uint64_t shared, int depth)
{
    value = without_casts(value);
    if (value->shape == shared || (!depth && value->count) || value->kind == VALUE_CARRIED)
        return 0;
    uint64_t sum = value->count ? 0 : value->shape;
    for (uint32_t i = 0; i < MIN(value->count, MOST_WALKED); i++)
        sum += outline_of(value->operands[i], shared, depth - 1) *
               (commutes(value) || is_sum(value) ? 1 : 2 * i + 1);
    return value->kind == VALUE_POLYNOMIAL && value->count == 2 && value->operands[1]->number == 1
               ? outline_of(value->operands[0], shared, depth - 1)
               : hash_mix(sum, (uint64_t)value->kind << 16 | value->operation);
}

/* What the copies of one edit have in common. In an unrolled loop, their offsets differ. */
static uint64_t essence_of(Edit *e, const Finding *finding)
{
    const Clause *clause = only_clause(finding);
    const Value *a = clause->values[SIDE_A], *b = clause->values[SIDE_B];
    if (clause->predicate == SAYS_TYPE)
        return hash_mix(hash_bytes((const char *)clause->types, sizeof clause->types), SAYS_TYPE);
    if (clause->predicate == SAYS_CROSSING || clause->predicate == SAYS_AWAITED)
        return hash_mix(finding->change.kind, clause->predicate);
    if (clause->predicate == SAYS_TEST)
        return hash_mix(outline_of(clause->values[clause->side], 0, OUTLINE_DEPTH),
                        (uint64_t)clause->side);
    if (clause->predicate != SAYS_VALUE)
        return change_key(&finding->change, true);
    if (clause->count && a->type.bits == b->type.bits && !a->born && !b->born)
        return minus(e->table, b, a)->shape;
    if (is_sum(a) || is_sum(b))
        return hash_mix(a->shape, b->shape);
    return hash_mix(outline_of(a, clause->shared[SIDE_A], OUTLINE_DEPTH),
                    outline_of(b, clause->shared[SIDE_B], OUTLINE_DEPTH));
}

static uint64_t position_of_finding(const Edit *e, const Finding *finding)
{
    int side =
        finding->change.is_removal || !finding->change.statements[SIDE_B].count ? SIDE_A : SIDE_B;
    const Indices *cited = &finding->change.statements[side];
    return cited->count ? source_position(module_on(e, side), cited->items[0]) : 0;
}

/* Why two findings may be one edit. */
enum {
    BY_CONTEXT,  /* they are shown in one expression */
    BY_ROOTS,    /* they start in the same instructions */
    BY_POSITION, /* they stand in one place of the source, or where that is unknown, say the same */
    BY_COURSE,   /* they are in the upkeep of one loop */
    FOLD_COUNT
};

static void find_keys(Edit *e, const Finding *finding, uint64_t keys[FOLD_COUNT])
{
    const Clause *clause = only_clause(finding);
    const Change *change = &finding->change;
    const Indices *cited = change->statements;
    bool is_value = clause->predicate == SAYS_VALUE,
         is_local = clause->predicate < SAYS_TYPE || clause->predicate >= SAYS_LONE_LOOP;
    uint64_t position = is_local ? position_of_finding(e, finding) : 0;
    bool goes_by_position =
        position && clause->predicate <= SAYS_TEST && change->kind != CHANGE_OF_CONSTANT;
    bool has_roots = is_value && cited[SIDE_A].count && cited[SIDE_B].count &&
                     cited[SIDE_A].count + cited[SIDE_B].count > SIDES;
    keys[BY_CONTEXT] =
        is_value && is_small(clause->contexts)
            ? hash_mix(clause->contexts[SIDE_A]->id, ~(uint64_t)clause->contexts[SIDE_B]->id)
            : 0;
    keys[BY_ROOTS] = has_roots ? hash_mix(cited[SIDE_A].items[0], cited[SIDE_B].items[0]) : 0;
    keys[BY_POSITION] = hash_mix(hash_mix(position, change->kind),
                                 goes_by_position ? clause->predicate : essence_of(e, finding));
    keys[BY_COURSE] = finding->loop != NONE && change->kind == CHANGE_OF_LOOP
                          ? hash_mix(CHANGE_OF_LOOP, finding->loop)
                          : 0;
}

static int obscurity_of(const Change *change)
{
    const Clause *clause = change->clauses.items;
    if (clause->predicate != SAYS_VALUE)
        return 0;
    uint32_t height = MAX(clause->values[SIDE_A]->height, clause->values[SIDE_B]->height);
    return is_small(clause->contexts) ? 1 : 2 + !is_small(clause->values) + (int)MIN(height, 8);
}

/* Of the copies in an unrolled loop, the first has no offsets that the source lacks. */
static bool is_plainer(const Change *change, const Change *other)
{
    const Indices *cited[] = {&change->statements[SIDE_B], &other->statements[SIDE_B]};
    if (obscurity_of(change) != obscurity_of(other))
        return obscurity_of(change) < obscurity_of(other);
    bool is_first = change->clauses.items->predicate == SAYS_VALUE && change->kind == other->kind &&
                    cited[0]->count;
    for (uint32_t i = 0; is_first && i < cited[1]->count; i++)
        is_first = cited[0]->items[0] < cited[1]->items[i];
    return is_first;
}

static void absorb(Edit *e, Change *row, const Change *other)
{
    row->may_be |= other->may_be | kind_bit(other->kind);
    for (int side = 0; side < SIDES; side++)
        if (row->statements[side].count < MOST_CITED)
            ARRAY_APPEND(e->arena, &row->statements[side], &other->statements[side]);
}

/* What a trace has unrolled is one use, however often it was gone through. */
static bool is_new_use(const Change *row, const Change *other)
{
    for (int side = 0; side < SIDES; side++)
        for (uint32_t i = 0;
             other->statements[side].count && i < MIN(row->statements[side].count, MOST_UNROLLED);
             i++)
            if (row->statements[side].items[i] == *ARRAY_LAST(&other->statements[side]))
                return false;
    return true;
}

/* Several differences in a loop's own upkeep are one other course. */
static void fold_into(Edit *e, Change *row, const Change *other, int why)
{
    Clause *clause = row->clauses.items;
    if (why == BY_COURSE)
        *clause = (Clause){SAYS_COURSE, .side = NO_SIDE};
    else if (why == BY_POSITION && clause->predicate == SAYS_PLACE)
        clause->count += is_new_use(row, other);
    else if (why == BY_POSITION && clause->predicate < SAYS_TYPE)
        row->uses += is_new_use(row, other);
    if (why != BY_COURSE && row->kind >= CHANGE_OF_CONDITION && is_plainer(other, row)) {
        row->may_be |= kind_bit(row->kind);
        row->kind = other->kind;
        row->clauses = other->clauses;
    }
    absorb(e, row, other);
}

typedef ARRAY(Change) ChangeList;

static void add_row(Edit *e, ChangeList *rows, Map *row_of, Finding *finding)
{
    uint64_t keys[FOLD_COUNT];
    uint32_t row = NONE;
    find_keys(e, finding, keys);
    for (int key = 0; key < FOLD_COUNT && row == NONE; key++) {
        row = keys[key] ? map_get(row_of, keys[key]) : NONE;
        if (row != NONE)
            fold_into(e, &rows->items[row], &finding->change, key);
    }
    for (int key = 0; key < FOLD_COUNT; key++)
        if (keys[key])
            map_at(e->arena, row_of, keys[key], MIN(row, rows->count));
    if (row == NONE)
        ARRAY_PUSH(e->arena, rows, finding->change);
}

static void set_aside(Edit *e, const Change *change)
{
    ChangeKinds kinds = (change->may_be | kind_bit(change->kind)) & ~kind_bit(CHANGE_UNKNOWN);
    add_unknown(e, kinds, SIDE_A, NONE);
    for (int side = 0; side < SIDES; side++)
        FOR_EACH (const uint32_t, statement, &change->statements[side])
            add_unknown(e, kinds, side, *statement);
}

static bool is_rewritten(const Edit *e, const ChangeList *rows)
{
    for (int side = 0; side < SIDES && rows->count >= FEWEST_FOR_REWRITE; side++) {
        int64_t all = 0, kept = 0;
        FOR_EACH_INDEX (i, e->part->map.sides[side].statements) {
            const Value *value = result_at(e, side, i);
            all += value != NULL;
            kept += value && (map_get(&e->shapes[side ^ 1], value->shape) != NONE ||
                              !is_changed(match_at(&e->part->map, side, i)));
        }
        if (100 * kept >= LEAST_PERCENT_KEPT * all)
            return false;
    }
    return rows->count >= FEWEST_FOR_REWRITE;
}

static int plainest_first(const void *left, const void *right)
{
    const Change *a = left, *b = right;
    if (a->kind != b->kind || obscurity_of(a) != obscurity_of(b))
        return a->kind != b->kind ? COMPARE(a->kind, b->kind)
                                  : COMPARE(obscurity_of(a), obscurity_of(b));
    return a->statements[SIDE_B].count && b->statements[SIDE_B].count
               ? COMPARE(a->statements[SIDE_B].items[0], b->statements[SIDE_B].items[0])
               : COMPARE(b->statements[SIDE_B].count, a->statements[SIDE_B].count);
}

static void show(Edit *e, Change *row)
{
    FOR_EACH (Clause, clause, &row->clauses) {
        for (int side = 0; side < SIDES; side++) {
            clause->values[side] = clause->predicate <= SAYS_AWAITED
                                       ? as_shown(e->al, side, clause->values[side])
                                       : clause->values[side];
            clause->contexts[side] = as_shown(e->al, side, clause->contexts[side]);
            clause->places[side].guard = clause->predicate == SAYS_PLACE
                                             ? as_shown(e->al, side, clause->places[side].guard)
                                             : clause->places[side].guard;
        }
    }
}

/* A census tells of all the places where a type changed. */
static Change *census_for(Edit *e, const Change *row)
{
    const Clause *clause = row->clauses.items;
    bool is_float =
        clause->types[SIDE_A].kind == KIND_FLOAT || clause->types[SIDE_B].kind == KIND_FLOAT;
    if (clause->predicate != SAYS_TYPE || clause->types[SIDE_A].bits == clause->types[SIDE_B].bits)
        return NULL;
    FOR_EACH (Change, change, &e->changes) {
        Predicate told = change->clauses.items->predicate;
        if ((told == SAYS_FLOAT_CENSUS && (is_float || clause->types[SIDE_B].kind == KIND_BITS)) ||
            (told == SAYS_WIDTH_CENSUS && !is_float))
            return change;
    }
    return NULL;
}

static void add_rows(Edit *e, ChangeList *rows)
{
    uint32_t rewrite = is_rewritten(e, rows) ? e->changes.count : NONE,
             of_kind[CHANGE_KIND_COUNT] = {0}, last[CHANGE_KIND_COUNT] = {0};
    if (rewrite != NONE)
        *add_clause(e, add_change(e, CHANGE_BY_REWRITING), SAYS_REWRITTEN) = (Clause){
            SAYS_REWRITTEN, .numbers = {facts_of(e->d, e->part, SIDE_A)->size.instructions,
                                        facts_of(e->d, e->part, SIDE_B)->size.instructions}};
    ARRAY_SORT(rows, plainest_first);
    FOR_EACH (Change, row, rows) {
        Change *other = census_for(e, row);
        if (!other && rewrite != NONE && row->kind > CHANGE_OF_LOOP)
            other = &e->changes.items[rewrite];
        if (!other && of_kind[row->kind]++ >= MOST_ROWS_OF_A_KIND) {
            other = &e->changes.items[last[row->kind]];
            other->more++;
        }
        if (other) {
            absorb(e, other, row);
            continue;
        }
        show(e, row);
        last[row->kind] = e->changes.count;
        ARRAY_PUSH(e->arena, &e->changes, *row);
    }
}

static bool has_opposite_operand(const Edit *e, int side, uint32_t origin, const Value *constant)
{
    const Graph *graph = graph_of(&e->d->sides[side]->graphs, e->part->pair->function[side]);
    if (!range_holds(graph->function->statements, origin) ||
        !is_instruction(statement_at(graph->module, origin)))
        return false;
    Values inputs = input_values(frame_of(graph), statement_at(graph->module, origin));
    int64_t opposite = float_negation(e->table, constant->type, constant)->number;
    FOR_EACH (const Value *, input, &inputs)
        if (is_constant(*input) && (*input)->number == opposite)
            return true;
    return false;
}

/* A value has the sign of a factor outside its product, where the reader does not see it. */
static void restore_signs(Edit *e, Finding *finding)
{
    Clause *clause = finding->change.clauses.items;
    for (int side = 0; side < SIDES; side++)
        if (clause->predicate != SAYS_VALUE || !is_constant(clause->values[side]) ||
            clause->values[side]->type.kind != KIND_FLOAT ||
            !has_opposite_operand(e, side, finding->origins[side], clause->values[side]))
            return;
    for (int side = 0; side < SIDES; side++)
        clause->values[side] =
            float_negation(e->table, clause->values[side]->type, clause->values[side]);
}

void fold_findings(Edit *e, bool takes_weak)
{
    ChangeList rows = {0};
    Map row_of = {0};
    FOR_EACH (const Finding, finding, &e->findings)
        if (finding->owner && !finding->is_weak)
            e->findings.items[finding->owner - 1].change.may_be |=
                (kind_bit(finding->change.kind) | finding->change.may_be) &
                ~kind_bit(CHANGE_UNKNOWN);
    FOR_EACH (Finding, finding, &e->findings) {
        if (finding->owner && !e->findings.items[finding->owner - 1].is_weak)
            continue;
        if (finding->is_weak != takes_weak ||
            (takes_weak && (compilers_differ(e->d) || e->part->reasons.count)))
            continue;
        for (int side = 0; side < SIDES && only_clause(finding)->predicate == SAYS_VALUE; side++)
            cite_origin(e, finding, side);
        for (int side = 0; side < SIDES; side++)
            if (!finding->change.statements[side].count)
                point_to(e, &finding->change, side, finding->origins[side]);
        restore_signs(e, finding);
        if (!finding->is_doubtful && is_beyond_compilers(e, &finding->change))
            add_row(e, &rows, &row_of, finding);
        else
            set_aside(e, &finding->change);
    }
    add_rows(e, &rows);
}
