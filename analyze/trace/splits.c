#include "analyze/trace/splits.h"

#include "analyze/values/algebra.h"
#include "analyze/values/induction.h"
#include "analyze/values/logic.h"

enum { MOST_COPIES = 64, MOST_NEAR = 256, MOST_LOOPS = 512, MOST_MASKS = 1024 };

/* The count of one mask, as a function of the number that tests are made on. With a step other
 * than 1 the count is (range - 1) / step + 1, and they are made on the range. */
typedef struct {
    const Graph *graph;
    const Analysis *analysis;
    Frame *frame;
    const Course *courses;
    Splits *splits;
    uint32_t mask, parent; /* the statement, and the loop that it stands in */
    uint32_t copies;
    const Value *root;
    int64_t step, lead; /* root = (count - lead) * step */
    int64_t trial;      /* the root's value for now */
} SplitSearch;

static const Value *replace_root(ValueTable *table, const Value *part, void *context)
{
    const SplitSearch *s = context;
    if (is_constant(part) || part->type.bits == 1 || part->type.kind == KIND_FLOAT)
        return NULL;
    unsigned bits = MIN(part->type.bits, s->root->type.bits);
    const Value *own = resized(table, part, bits, KIND_BITS),
                *root = resized(table, s->root, bits, KIND_BITS);
    for (int64_t sign = 1; sign >= -1; sign -= 2) {
        const Value *rest = minus(table, own, scaled(table, root, sign));
        if (is_constant(rest))
            return offset_by(table, constant(table, part->type.bits, sign * s->trial),
                             rest->number);
    }
    return NULL;
}

/* NULL unless the count decides it. */
static const Value *with_count(SplitSearch *s, const Value *value, int64_t count)
{
    if (value->leaves & ~s->root->leaves)
        return NULL;
    s->trial = (count - s->lead) * s->step;
    value = substitute(s->frame->table, value, replace_root, s);
    return value && is_constant(value) ? value : NULL;
}

static void find_root(SplitSearch *s, const Value *count)
{
    const Value *before = without_casts(offset_by(s->frame->table, without_casts(count), -1));
    bool is_shift = is_with_constant(before, OP_SHR) && before->operands[1]->number < 31;
    bool is_quotient = before->kind == VALUE_DIVIDE && is_constant(before->operands[1]) &&
                       before->operands[1]->highest <= INT32_MAX;
    s->root = is_shift || is_quotient ? before->operands[0] : without_casts(count);
    s->lead = is_shift || is_quotient;
    s->step = is_shift      ? INT64_C(1) << before->operands[1]->number
              : is_quotient ? before->operands[1]->number
                            : 1;
}

/* The way that a block's branch takes for a count; NONE if the count does not decide it. */
static uint32_t way_for(SplitSearch *s, uint32_t block, int64_t count)
{
    IndexList ways = successors_of(s->graph, block);
    const Value *test = edge_test(s->frame, block, ways.items[0]);
    if (!test || test->kind != VALUE_COMPARE || test->source.kind == KIND_SIGNED ||
        test->source.kind == KIND_FLOAT)
        return NONE;
    const Value *outcome = with_count(s, test, count);
    return outcome ? ways.items[!is_true(outcome)] : NONE;
}

static bool tests_count(SplitSearch *s, uint32_t block)
{
    uint32_t first = way_for(s, block, 1);
    for (int64_t count = 2; first != NONE && count <= 2 * MOST_COPIES;
         count += count < 4 ? 1 : count)
        if (way_for(s, block, count) != first)
            return true;
    return false;
}

/* The factor by which a loop's trips are the masked count; 0 if they are not. */
static uint32_t remainder_scale(SplitSearch *s, uint32_t loop)
{
    const Course *course = &s->courses[loop];
    if (!course->step || !is_constant(course->step) || llabs(course->step->number) != 1 ||
        course->trips)
        return 0;
    const Value *scale = with_count(s, course->range, s->copies - 1);
    const Value *none = with_count(s, course->range, s->copies);
    const Value *again = with_count(s, course->range, 2 * s->copies - 1);
    if (!scale || scale != again || !none || none->number || scale->number <= 0 ||
        scale->number > MOST_COPIES)
        return 0;
    return (uint32_t)MAX(scale->number / (s->copies - 1), 1);
}

/* How many instructions of each kind, but for those that only index, count and move. */
typedef struct {
    Map kinds, effects;
    uint32_t effect_count;
    bool has_loop;
} WorkMakeup;

static uint64_t kind_of_work(const Module *module, const Statement *statement)
{
    static const bool IS_UPKEEP[OP_UNKNOWN + 1] = {
        [OP_ADD] = true,  [OP_SUB] = true,  [OP_MUL] = true,  [OP_MAD] = true, [OP_SHL] = true,
        [OP_SHR] = true,  [OP_AND] = true,  [OP_OR] = true,   [OP_NOT] = true, [OP_NEG] = true,
        [OP_CVT] = true,  [OP_SETP] = true, [OP_SELP] = true, [OP_BFE] = true, [OP_BFI] = true,
        [OP_PRMT] = true, [OP_XOR] = true,  [OP_MIN] = true,  [OP_MAX] = true};
    const Form *form = form_of(module, statement);
    bool has_floats = form->type.kind == KIND_FLOAT || form->source_type.kind == KIND_FLOAT;
    if (form->class == CLASS_MOVE || form->opcode == OP_CVTA || form->space == SPACE_PARAM ||
        is_jump(form) || form->opcode == OP_SELP || (IS_UPKEEP[form->opcode] && !has_floats))
        return 0;
    /* What is fused, and which way a test is turned, may differ from copy to copy. */
    bool is_plain =
        form->class == CLASS_ARITHMETIC && (IS_UPKEEP[form->opcode] || form->opcode == OP_FMA);
    return hash_mix(is_plain ? OP_ADD : form->opcode, form->space) | 1;
}

static void add_block(const SplitSearch *s, WorkMakeup *makeup, uint32_t block)
{
    Arena *arena = s->frame->table->arena;
    makeup->has_loop |= s->graph->blocks.items[block].loop != s->parent;
    FOR_EACH_INDEX (i, s->graph->blocks.items[block].statements) {
        const Statement *statement = statement_at(s->graph->module, i);
        uint64_t kind = is_instruction(statement) && !site_at(s->analysis, i)
                            ? kind_of_work(s->graph->module, statement)
                            : 0;
        const Form *form = kind ? form_of(s->graph->module, statement) : NULL;
        if (kind)
            map_put(arena, &makeup->kinds, kind, 1);
        if (kind && form->has_effect) {
            *map_at(arena, &makeup->effects, kind, 0) += form->lanes;
            makeup->effect_count += form->lanes;
        }
    }
}

/* Of a loop, or with NONE of all that `top` dominates. */
static WorkMakeup makeup_of(const SplitSearch *s, uint32_t loop, uint32_t top)
{
    const Graph *graph = s->graph;
    WorkMakeup makeup = {0};
    TreePlace place = graph->blocks.items[top].dominator;
    uint32_t left = place.last - place.first + 1;
    for (uint32_t i = graph->blocks.items[top].order; left && i < graph->order.count; i++) {
        uint32_t block = graph->order.items[i];
        left -= dominates(graph, top, block);
        if (dominates(graph, top, block) && (loop == NONE || loop_holds(graph, loop, block)))
            add_block(s, &makeup, block);
    }
    return makeup;
}

/* The copies may do once what the body does each time, but no effect more or less often. */
static bool repeats(const WorkMakeup *copies, const WorkMakeup *body)
{
    for (uint32_t i = 0; i < copies->kinds.capacity; i++)
        if (copies->kinds.slots[i].used &&
            map_get(&body->kinds, copies->kinds.slots[i].key) == NONE)
            return false;
    for (uint32_t i = 0; i < body->effects.capacity; i++) {
        const MapSlot *slot = &body->effects.slots[i];
        uint32_t count = slot->used ? map_get(&copies->effects, slot->key) : 0;
        if (slot->used && (count == NONE || (uint64_t)count * body->effect_count !=
                                                (uint64_t)slot->value * copies->effect_count))
            return false;
    }
    return true;
}

static bool has_one_entrance(const Graph *graph, uint32_t block)
{
    IndexList sources = predecessors_of(graph, block);
    uint32_t entrances = 0;
    FOR_EACH (const uint32_t, source, &sources)
        entrances += !dominates(graph, block, *source);
    return entrances == 1;
}

/* The tests of the count round one loop that is kept. */
typedef struct {
    uint32_t loop;
    int64_t count; /* that decides them */
    WorkMakeup body;
    ListEntries ways; /* from a block to its successor */
    Indices skipped;  /* blocks that dominate copies */
    bool skips_loop;
} SplitFamily;

static void try_test(SplitSearch *s, SplitFamily *family, uint32_t block)
{
    const Graph *graph = s->graph;
    Arena *arena = s->frame->table->arena;
    uint32_t header = graph->loops.items[family->loop].header,
             way = way_for(s, block, family->count);
    IndexList ways = successors_of(graph, block);
    uint32_t other = ways.items[ways.items[0] == way];
    if (way == NONE || s->splits->decided[block] != NONE || dominates(graph, other, header))
        return;
    WorkMakeup skipped =
        has_one_entrance(graph, other) ? makeup_of(s, NONE, other) : (WorkMakeup){0};
    bool leads_to_loop = has_one_entrance(graph, way) && dominates(graph, way, header);
    if (skipped.kinds.count || skipped.has_loop ? !repeats(&skipped, &family->body)
                                                : !leads_to_loop)
        return;
    ARRAY_PUSH(arena, &family->ways, (ListEntry){block, way});
    if (has_one_entrance(graph, other) && (skipped.kinds.count || skipped.has_loop))
        ARRAY_PUSH(arena, &family->skipped, other);
    family->skips_loop |= skipped.has_loop;
}

static void accept(SplitSearch *s, const SplitFamily *family, Split split)
{
    const Graph *graph = s->graph;
    s->splits->of_loop[family->loop] = split;
    FOR_EACH (const ListEntry, way, &family->ways)
        s->splits->decided[way->key] = way->item;
    FOR_EACH (const uint32_t, top, &family->skipped)
        for (uint32_t i = graph->blocks.items[*top].order; i < graph->order.count; i++)
            s->splits->is_copy[graph->order.items[i]] |=
                dominates(graph, *top, graph->order.items[i]);
}

/* A main loop stands right behind a test for enough iterations. */
static bool has_gate(SplitSearch *s, uint32_t loop, const Indices *tests)
{
    uint32_t guard = s->graph->blocks.items[s->graph->loops.items[loop].header].guard;
    uint32_t gate =
        guard == NONE ? NONE : block_index(s->graph, s->graph->guards.items[guard].branch);
    FOR_EACH (const uint32_t, test, tests)
        if (*test == gate)
            return way_for(s, gate, s->copies) == s->graph->guards.items[guard].block &&
                   way_for(s, gate, s->copies + 1) == s->graph->guards.items[guard].block &&
                   way_for(s, gate, s->copies - 1) != s->graph->guards.items[guard].block;
    return false;
}

/* The tests of one family are those up to the next loop that is kept, in either direction. */
static void try_loop(SplitSearch *s, uint32_t loop, const Indices *tests, bool as_remainder)
{
    const Loop *own = &s->graph->loops.items[loop];
    if (own->parent != s->parent || s->splits->of_loop[loop].count ||
        s->splits->is_copy[own->header])
        return;
    uint32_t scale = as_remainder ? remainder_scale(s, loop) : has_gate(s, loop, tests);
    if (!scale)
        return;
    SplitFamily family = {loop, as_remainder ? s->copies - 1 : s->copies,
                          makeup_of(s, loop, own->header), .ways = {0}};
    bool has_gate_behind = false;
    FOR_EACH (const uint32_t, test, tests) {
        bool is_behind =
            s->graph->blocks.items[*test].order > s->graph->blocks.items[own->header].order;
        /* One stretch of copies at most lies behind the loop, and none if a loop of them lay
         * before. */
        if (s->splits->is_copy[*test] || (is_behind && (has_gate_behind || family.skips_loop)))
            continue;
        uint32_t known = family.skipped.count;
        try_test(s, &family, *test);
        has_gate_behind |= is_behind && family.skipped.count > known;
    }
    if (as_remainder ? family.skips_loop : family.skipped.count > 0)
        accept(s, &family,
               (Split){operand_at(s->graph->module, statement_at(s->graph->module, s->mask), 1),
                       scale, as_remainder ? 1 : s->copies, s->copies});
}

/* The copies that an `and` may stand for, or 0. Of an even count, the lowest bit is left out. */
static uint32_t copies_of_mask(const Graph *graph, const Statement *statement)
{
    const Module *module = graph->module;
    const Operand *masked =
        has_opcode(module, statement, OP_AND) ? operand_at(module, statement, 1) : NULL;
    const Operand *second =
        masked && masked->kind == OPERAND_REGISTER ? operand_at(module, statement, 2) : NULL;
    const Value *mask = second ? address_value(frame_of(graph), second) : NULL;
    if (!mask || !is_constant(mask) || mask->number <= 0 || mask->number >= MOST_COPIES)
        return 0;
    return is_power_of_two((uint64_t)(mask->number | 1) + 1) ? (uint32_t)(mask->number | 1) + 1 : 0;
}

/* The blocks whose branches test the count, in the order in which control comes to them. */
static Indices find_tests(SplitSearch *s, const Lists *branches)
{
    const Graph *graph = s->graph;
    IndexList near = nearest(list_at(branches, MIN(s->parent, graph->loops.count)),
                             block_of(graph, s->mask)->order, MOST_NEAR);
    Indices tests = {0};
    FOR_EACH (const uint32_t, place, &near)
        if (tests_count(s, graph->order.items[*place]))
            ARRAY_PUSH(s->frame->table->arena, &tests, graph->order.items[*place]);
    return tests;
}

/* By loop, and last for the function: the places in the order of the blocks that branch. */
static Lists find_branches(Arena *arena, const Graph *graph)
{
    ListEntries branches = {0};
    for (uint32_t i = 0; i < graph->order.count; i++) {
        uint32_t block = graph->order.items[i];
        if (successors_of(graph, block).count == 2)
            ARRAY_PUSH(arena, &branches,
                       (ListEntry){MIN(graph->blocks.items[block].loop, graph->loops.count), i});
    }
    return group_entries(arena, &branches, graph->loops.count + 1);
}

static void try_mask(SplitSearch *s, const Lists *branches, bool as_remainder)
{
    const Graph *graph = s->graph;
    const Statement *mask = statement_at(graph->module, s->mask);
    s->copies = copies_of_mask(graph, mask);
    const Value *count = operand_value(s->frame, operand_at(graph->module, mask, 1), (Type){0});
    if (is_constant(count))
        return;
    find_root(s, count);
    IndexList readers = readers_of(graph, operand_at(graph->module, mask, 0)->id);
    Map tried = {0};
    /* A mask that was hoisted serves the loops that stand where it is read. */
    for (uint32_t i = 0; i < MIN(readers.count, MOST_COPIES); i++) {
        s->parent = block_of(graph, readers.items[i])->loop;
        if ((*map_at(s->frame->table->arena, &tried, s->parent, 0))++)
            continue;
        Indices tests = find_tests(s, branches);
        for (uint32_t loop = graph->loops.count; tests.count && loop-- > 0;)
            try_loop(s, loop, &tests, as_remainder);
    }
}

Splits no_splits(Arena *arena, const Graph *graph)
{
    return (Splits){ARENA_NEW(arena, Split, graph->loops.count),
                    new_indices(arena, graph->blocks.count),
                    ARENA_NEW(arena, bool, graph->blocks.count)};
}

Splits find_splits(Arena *arena, const Analysis *analysis, const Graph *graph)
{
    Splits splits = no_splits(arena, graph);
    Arena scratch = {0};
    Indices masks = {0};
    if (!graph->loops.count || graph->loops.count > MOST_LOOPS)
        return splits;
    FOR_EACH_INDEX (i, graph->function->statements) {
        const Statement *statement = statement_at(graph->module, i);
        if (!is_instruction(statement) || site_at(analysis, i) || block_of(graph, i)->order == NONE)
            continue;
        if (copies_of_mask(graph, statement) && masks.count < MOST_MASKS &&
            operand_at(graph->module, statement, 0)->kind == OPERAND_REGISTER)
            ARRAY_PUSH(&scratch, &masks, i);
    }
    Lists branches = find_branches(&scratch, graph);
    ValueTable table = {.arena = &scratch};
    Frame frame = open_frame(&table, graph);
    Course *courses = ARENA_NEW(&scratch, Course, graph->loops.count);
    for (uint32_t i = 0; masks.count && i < graph->loops.count; i++)
        courses[i] = read_course(&frame, i);
    SplitSearch s = {graph, analysis, &frame, courses, &splits, .mask = NONE};
    for (int as_remainder = 1; as_remainder >= 0; as_remainder--) {
        FOR_EACH (const uint32_t, mask, &masks) {
            s.mask = *mask;
            try_mask(&s, &branches, as_remainder);
        }
    }
    arena_free(&scratch);
    return splits;
}
