/* A bounds check compares an index, and on failure traps, throws or panics. Julia and Rust leave a
 * `trap` or a call that never returns; Numba notes an error code for the host. */
#include "analyze/facts/owners.h"
#include "analyze/graph/slice.h"
#include "analyze/values/alias.h"
#include "analyze/values/logic.h"

typedef struct {
    Analysis *analysis;
    const Graph *graph;
    Arena scratch;
    bool *fails; /* by block: every way from it ends in an error */
    Map indices; /* by id: the stems of all that goes into an address */
    bool has_indices;
} BoundsSearch;

static bool notes_error_code(const Module *module, const Statement *statement)
{
    if (!has_opcode(module, statement, OP_ATOM) && !has_opcode(module, statement, OP_MOV))
        return false;
    FOR_EACH_OPERAND (operand, module, statement)
        if (operand->kind == OPERAND_VARIABLE &&
            strstr(name_text(module, operand_name(module, operand)), "__errcode__"))
            return true;
    return false;
}

/* Julia and Rust say in the callee's name what went wrong. */
typedef enum { NAMES_NOTHING, NAMES_BOUNDS, NAMES_OTHER_ERROR } ErrorName;

static ErrorName error_named(const Module *module, const Statement *statement)
{
    static const struct {
        const char *part;
        ErrorName name;
    } PARTS[] = {{"boundserror", NAMES_BOUNDS},      {"bounds_check", NAMES_BOUNDS},
                 {"index_len_fail", NAMES_BOUNDS},   {"slice_index", NAMES_BOUNDS},
                 {"panic_const", NAMES_OTHER_ERROR}, {"inexacterror", NAMES_OTHER_ERROR},
                 {"domainerror", NAMES_OTHER_ERROR}, {"overflowerr", NAMES_OTHER_ERROR}};
    if (!has_opcode(module, statement, OP_CALL))
        return NAMES_NOTHING;
    for (size_t i = 0; i < COUNT_OF(PARTS); i++)
        if (strstr(callee_name(module, statement), PARTS[i].part))
            return PARTS[i].name;
    return NAMES_NOTHING;
}

static ErrorName error_in(const Graph *graph, uint32_t block)
{
    ErrorName name = NAMES_NOTHING;
    FOR_EACH_INDEX (i, graph->blocks.items[past_jump(graph, block)].statements)
        name = name ? name : error_named(graph->module, statement_at(graph->module, i));
    return name;
}

static bool may_fail(const Analysis *analysis, const Function *function)
{
    const Module *module = &analysis->module;
    FOR_EACH_INDEX (i, function->statements) {
        const Statement *statement = statement_at(module, i);
        const Form *form = is_instruction(statement) ? form_of(module, statement) : NULL;
        if (form && form->has_effect && analysis->owners[i] != OWNER_ASSERT &&
            (form->modifiers & MOD_CAS || gives_up(module, statement) ||
             error_named(module, statement)))
            return true;
    }
    return false;
}

static bool raises_error(const BoundsSearch *s, uint32_t index)
{
    const Module *module = s->graph->module;
    const Block *block = &s->graph->blocks.items[index];
    const Statement *end = block_end(s->graph, index);
    /* Older targets have no .noreturn. */
    bool raises =
        block->gives_up || (end && has_opcode(module, end, OP_EXIT) && error_in(s->graph, index));
    FOR_EACH_INDEX (i, block->statements) {
        if (has_opcode(module, statement_at(module, i), OP_CALL) &&
            s->analysis->owners[i] == OWNER_ASSERT)
            return false;
        raises |= block->guard != NONE && notes_error_code(module, statement_at(module, i));
    }
    return raises;
}

static void find_failing_blocks(BoundsSearch *s)
{
    const Graph *graph = s->graph;
    for (uint32_t i = graph->order.count; i-- > 0;) {
        uint32_t block = graph->order.items[i];
        IndexList ways = successors_of(graph, block);
        bool must_fail = ways.count;
        FOR_EACH (const uint32_t, way, &ways)
            must_fail &= s->fails[*way];
        s->fails[block] = must_fail || raises_error(s, block);
    }
}

/* A check may see an index widened, or with a constant added. */
static const Value *index_stem(ValueTable *table, const Value *index)
{
    int64_t offset;
    index = without_offset(table, without_casts(index), &offset);
    return is_cast(index) ? without_offset(table, without_casts(index), &offset) : index;
}

static void find_indices(BoundsSearch *s)
{
    Frame *frame = frame_of(s->graph);
    Slice addresses = slice_of_addresses(&s->scratch, s->graph);
    for (uint32_t i = 0; i < s->graph->definitions.count; i++)
        if (addresses.has_definition[i])
            map_put(&s->scratch, &s->indices,
                    index_stem(frame->table, definition_value(frame, i))->id, true);
    s->has_indices = true;
}

static bool is_index(BoundsSearch *s, const Value *value)
{
    if (!s->has_indices)
        find_indices(s);
    return !is_constant(value) &&
           map_get(&s->indices, index_stem(frame_of(s->graph)->table, value)->id) != NONE;
}

/* `n > 0` guards a division or a launch, although addresses depend on n. `n > 1` is `n >= 2`. */
static bool is_test_of_size(const Graph *graph, const Value *value, const Value *limit)
{
    const Statement *load = maker_of(frame_of(graph), value);
    return load && form_of(graph->module, load)->space == SPACE_PARAM && is_constant(limit) &&
           limit->number >= -1 && limit->number <= 2;
}

static bool tests_index(BoundsSearch *s, const Value *test)
{
    for (uint32_t i = 0; is_junction(test) && i < test->count; i++)
        if (tests_index(s, test->operands[i]))
            return true;
    return test->kind == VALUE_COMPARE && is_integer(test->source) &&
           !is_equality(test->operation) &&
           !is_test_of_size(s->graph, test->operands[0], test->operands[1]) &&
           (is_index(s, test->operands[0]) || is_index(s, test->operands[1]));
}

/* What passes the error on is ordinary call code until here. */
static void claim_failing_block(BoundsSearch *s, uint32_t block)
{
    FOR_EACH_INDEX (i, s->graph->blocks.items[block].statements)
        if (s->analysis->owners[i] != OWNER_LINE_INFO && s->analysis->owners[i] != OWNER_ROUTINE &&
            !has_opcode(s->graph->module, statement_at(s->graph->module, i), OP_RET))
            s->analysis->owners[i] = OWNER_BOUNDS_CHECK;
}

static bool is_entered_by_check(BoundsSearch *s, uint32_t block, const bool *is_claimed)
{
    IndexList sources = predecessors_of(s->graph, block);
    ErrorName error = error_in(s->graph, block);
    if (error == NAMES_OTHER_ERROR)
        return false;
    FOR_EACH (const uint32_t, source, &sources) {
        const Statement *branch = block_end(s->graph, *source);
        if (s->fails[*source] ? is_claimed[*source]
                              : branch && (error == NAMES_BOUNDS ||
                                           tests_index(s, guard_value(frame_of(s->graph), branch))))
            return true;
    }
    return false;
}

static void claim_checks(BoundsSearch *s)
{
    const Graph *graph = s->graph;
    bool *is_claimed = ARENA_NEW(&s->scratch, bool, graph->blocks.count);
    for (uint32_t i = 1; i < graph->order.count; i++) {
        uint32_t block = graph->order.items[i], above = graph->blocks.items[block].dominator.parent;
        is_claimed[block] =
            is_claimed[above] || (s->fails[block] && is_entered_by_check(s, block, is_claimed));
        if (is_claimed[block] && block + 1 < graph->blocks.count) {
            claim_failing_block(s, block);
            claim_way_into(s->analysis, graph, block, OWNER_BOUNDS_CHECK);
        }
    }
}

void claim_bounds_checks(Analysis *analysis, uint32_t function)
{
    if (!may_fail(analysis, &analysis->module.functions.items[function]))
        return;
    BoundsSearch s = {.analysis = analysis, .graph = graph_of(&analysis->graphs, function)};
    s.fails = ARENA_NEW(&s.scratch, bool, s.graph->blocks.count);
    find_failing_blocks(&s);
    claim_checks(&s);
    claim_feeders(analysis, s.graph);
    arena_free(&s.scratch);
}
