#include "analyze/changes/generated.h"

#include "analyze/facts/symbols.h"
#include "support/text.h"

static bool has_clause(const Change *change, bool (*is_such)(const Clause *))
{
    FOR_EACH (const Clause, clause, &change->clauses)
        if (is_such(clause))
            return true;
    return false;
}

static bool is_of_copy_depth(const Clause *clause)
{
    return is_of_pipeline_depth(clause) && starts_with(clause->name, "cp.");
}

/* Each thread copies or stores more elements than it did, or fewer. */
static bool is_of_other_share(const Clause *clause)
{
    if (clause->predicate != SAYS_COUNT)
        return false;
    const Article *article = &clause->articles[clause->side];
    return starts_with(article->mnemonic, "cp.async") ||
           (article->sort == EVENT_STORE && article->space == SPACE_GLOBAL && clause->count);
}

static bool has_other_widths(const Change *change)
{
    unsigned widths[SIDES] = {0};
    FOR_EACH (const Clause, clause, &change->clauses) {
        for (int side = 0; side < SIDES; side++) {
            const Article *article = &clause->articles[side];
            bool is_counted = clause->predicate == SAYS_REPLACEMENT ||
                              (clause->predicate == SAYS_COUNT && clause->side == side);
            if (!is_counted || (article->sort != EVENT_LOAD && article->sort != EVENT_STORE))
                continue;
            Form form = decode_form(article->mnemonic);
            widths[side] |= (unsigned)form.type.bits * form.lanes;
        }
    }
    return widths[SIDE_A] && widths[SIDE_B] && widths[SIDE_A] != widths[SIDE_B];
}

static bool has_other_layout(const KernelConfig *a, const KernelConfig *b)
{
    for (Knob knob = 0; knob <= KNOB_CTAS; knob++)
        if (knob_differs(a, b, knob))
            return true;
    return alignments_differ(a, b);
}

static bool has_other_options(const KernelConfig *a, const KernelConfig *b)
{
    for (Knob knob = KNOB_FP_FUSION; knob < KNOB_COUNT; knob++)
        if (knob_differs(a, b, knob))
            return true;
    return false;
}

/* Why threads have other shares of the work, or OF_NOTHING if they have not. */
static Subject find_reason(const Difference *d, const PartChanges *found)
{
    const KernelConfig *a = &d->sides[SIDE_A]->config, *b = &d->sides[SIDE_B]->config;
    if (has_other_layout(a, b))
        return a->has_metadata && b->has_metadata && a->ir_hash && a->ir_hash == b->ir_hash &&
                       !d->toolchain_differs && !has_other_options(a, b)
                   ? OF_SETTINGS_ALONE
                   : OF_OTHER_TILING;
    /* A new load or store looks like another share, so that is a sign only without the settings. */
    FOR_EACH (const Change, change, &found->changes)
        if (has_clause(change, is_of_copy_depth) || has_other_widths(change) ||
            (!(a->has_metadata && b->has_metadata) && has_clause(change, is_of_other_share)))
            return OF_OTHER_TILING;
    return OF_NOTHING;
}

static bool names_shared_buffer(const Value *value, int depth)
{
    if (!value)
        return false;
    for (uint32_t i = 0; depth && i < value->count; i++)
        if (names_shared_buffer(value->operands[i], depth - 1))
            return true;
    return value->kind == VALUE_SYMBOL && value->name && equals(value->name, "global_smem");
}

static bool has_float_type(const Value *value)
{
    return value && value->type.kind == KIND_FLOAT;
}

/* No setting changes one of those. */
static bool is_of_float_constant(const Clause *clause)
{
    return clause->predicate == SAYS_VALUE && has_float_type(clause->values[SIDE_A]) &&
           has_float_type(clause->values[SIDE_B]) && is_constant(clause->values[SIDE_A]) &&
           is_constant(clause->values[SIDE_B]);
}

static bool is_of_thread_alone(const Value *value, uint64_t leaves, int depth)
{
    for (uint32_t i = 0; depth && i < value->count; i++)
        if (is_of_thread_alone(value->operands[i], leaves, depth - 1))
            return true;
    return value->kind == VALUE_SYMBOL && value->leaves == leaves && value->name &&
           equals(value->name, "%tid.x");
}

/* Triton spreads a tile over the banks by an xor of parts of the thread's number. */
static bool is_of_swizzle(const Clause *clause)
{
    enum { DEPTH = 6 };
    bool has_xor = false;
    for (int side = 0; side < SIDES; side++) {
        const Value *value = clause->values[side];
        if (value->born || !is_of_thread_alone(value, value->leaves, DEPTH))
            return false;
        has_xor |= value->kind == VALUE_OPERATION && value->operation == OP_XOR;
    }
    return has_xor;
}

/* Triton alone decides where a tile lies in shared memory, and when to wait for it. */
static bool is_bookkeeping(const Change *change)
{
    enum { DEPTH = 4 };
    const Clause *clause = change->clauses.items;
    if (clause->predicate == SAYS_AWAITED ||
        (clause->predicate == SAYS_CROSSING && change->kind == CHANGE_OF_BARRIER))
        return true;
    if (clause->predicate == SAYS_TYPE)
        return names_shared_buffer(clause->values[SIDE_B], 1);
    if (clause->predicate != SAYS_VALUE || has_float_type(clause->values[SIDE_B]) ||
        is_of_pipeline_depth(clause))
        return false;
    return (clause->subject == OF_OPERAND && clause->name &&
            (starts_with(clause->name, "wgmma") || starts_with(clause->name, "mbarrier") ||
             starts_with(clause->name, "tcgen05") || strstr(clause->name, "matrix."))) ||
           (clause->subject != OF_STORED_VALUE && names_shared_buffer(clause->array, DEPTH)) ||
           names_shared_buffer(clause->contexts[SIDE_B], DEPTH) || is_of_swizzle(clause);
}

/* Threads that hold other elements are no counterparts, so neither are their values. */
static bool follows_tiling(const Change *change)
{
    Predicate first = change->clauses.items->predicate;
    if (first == SAYS_VALUE)
        return !is_of_pipeline_depth(change->clauses.items) && change->kind != CHANGE_OF_LOOP;
    return first == SAYS_TEST || first == SAYS_CROSSING || first == SAYS_MOVED ||
           first == SAYS_PLACE || (first == SAYS_WIDTH_CENSUS && !change->clauses.items->count);
}

static bool is_folded(const Change *change, Subject reason, bool knows_warps)
{
    const Clause *first = change->clauses.items;
    if (has_clause(change, is_of_float_constant) || change->kind == CHANGE_OF_SIGNATURE ||
        change->kind == CHANGE_OF_FUNCTION)
        return false;
    if (first->predicate == SAYS_ATTRIBUTE)
        return reason && knows_warps && change->clauses.count == 1 &&
               is_one_of(first->name, ".reqntid .maxntid");
    return reason == OF_SETTINGS_ALONE || is_bookkeeping(change) ||
           (reason && follows_tiling(change));
}

static bool has_masks(const Difference *d, const Part *part, int side)
{
    const Module *module = &d->sides[side]->module;
    FOR_EACH_STATEMENT (statement, module, function_of(d, part, side))
        if (is_instruction(statement) && form_of(module, statement)->space == SPACE_GLOBAL &&
            guard_of(module, statement))
            return true;
    return false;
}

static bool is_used(const Analysis *analysis, uint32_t declaration)
{
    FOR_EACH (const Operand, operand, &analysis->module.operands)
        if (operand->kind == OPERAND_VARIABLE &&
            analysis->module.variables.items[operand->id].statement == declaration)
            return true;
    return false;
}

static bool is_of_unused_variable(const Difference *d, const Change *change)
{
    Predicate first = change->clauses.items->predicate;
    if (first != SAYS_VARIABLE && first != SAYS_STRING)
        return false;
    for (int side = 0; side < SIDES; side++)
        FOR_EACH (const uint32_t, statement, &change->statements[side])
            if (statement_at(&d->sides[side]->module, *statement)->kind != STATEMENT_DECLARATION ||
                is_used(d->sides[side], *statement))
                return false;
    return true;
}

static Strings numba_types(Arena *arena, const Difference *d, const Part *part, int side)
{
    const char *symbol = name_text(&d->sides[side]->module, function_of(d, part, side)->name);
    return parameter_types(arena,
                           replace_all(arena, demangle(arena, symbol), ", mutable, aligned", ""));
}

/* Numba looks a symbol up itself, so all that its spelling tells is the types of the arguments. */
static void tell_numba_types(Arena *arena, const Difference *d, const Part *part, Change change,
                             PartChanges *told)
{
    Strings a = numba_types(arena, d, part, SIDE_A), b = numba_types(arena, d, part, SIDE_B);
    memset(&change.clauses, 0, sizeof change.clauses);
    for (uint32_t i = 0; a.count == b.count && i < b.count; i++)
        if (!equals(a.items[i], b.items[i]))
            ARRAY_PUSH(arena, &change.clauses,
                       (Clause){SAYS_PARAMETER_TYPE, .name = arena_format(arena, "arg%u", i),
                                .names = {a.items[i], b.items[i]}});
    if (change.clauses.count)
        ARRAY_PUSH(arena, &told->changes, change);
}

static bool is_of_numba_symbol(const Difference *d, const Change *change)
{
    return change->clauses.items->predicate == SAYS_SYMBOL &&
           d->sides[SIDE_B]->build.producer == PRODUCER_NUMBA;
}

static bool counts_the_same(const Clause *a, const Clause *b)
{
    if (a->predicate != SAYS_COUNT || b->predicate != SAYS_COUNT || a->side == b->side)
        return false;
    const Article *one = &a->articles[a->side], *other = &b->articles[b->side];
    return !one->callee && !other->callee && equals(one->mnemonic, other->mnemonic) &&
           (one->array ? one->array->shape : 0) == (other->array ? other->array->shape : 0) &&
           a->numbers[a->side] != b->numbers[b->side];
}

/* "9 new copies; 36 copies removed" becomes "27 fewer copies". */
static void net_counts(Arena *arena, Change *change, bool has_other_shares)
{
    Change netted = *change;
    memset(&netted.clauses, 0, sizeof netted.clauses);
    FOR_EACH (const Clause, clause, &change->clauses) {
        Clause *twin = NULL;
        FOR_EACH (Clause, earlier, &netted.clauses)
            twin = counts_the_same(earlier, clause) ? earlier : twin;
        if (!twin) {
            ARRAY_PUSH(arena, &netted.clauses, *clause);
            /* Which of a thread's loads are the surplus is then a guess. */
            if (has_other_shares && clause->predicate == SAYS_COUNT && clause->count &&
                clause->articles[clause->side].sort == EVENT_LOAD)
                ARRAY_LAST(&netted.clauses)->articles[clause->side].array = NULL;
            continue;
        }
        int64_t more = clause->numbers[clause->side] - twin->numbers[twin->side];
        *twin = more > 0 ? *clause : *twin;
        twin->numbers[twin->side] = llabs(more);
        twin->count = true;
        twin->places[twin->side] = (Whereabouts){0};
    }
    *change = netted;
}

static void fold_into(Arena *arena, Change *folded, const Change *change)
{
    folded->may_be |= (kind_bit(change->kind) | change->may_be) & ~kind_bit(CHANGE_UNKNOWN) &
                      ~kind_bit(folded->kind);
    folded->bytes += change->bytes;
    folded->uses = 1;
    for (int side = 0; side < SIDES; side++)
        ARRAY_APPEND(arena, &folded->statements[side], &change->statements[side]);
}

/* Another tile changes the IR by itself, and so says nothing of an edit. */
static Clause folded_clause(const KernelConfig *a, const KernelConfig *b, Subject reason)
{
    bool is_edited = a->ir_hash && b->ir_hash && a->ir_hash != b->ir_hash &&
                     has_other_layout(a, b) && !knob_differs(a, b, KNOB_TILE) &&
                     !has_other_options(a, b);
    return (Clause){SAYS_GENERATED, is_edited ? OF_OTHER_IR : reason,
                    .count = a->has_metadata && b->has_metadata};
}

static int pipeline_first(const void *left, const void *right)
{
    return COMPARE(has_clause(right, is_of_pipeline_depth), has_clause(left, is_of_pipeline_depth));
}

PartChanges fold_generated_code(Arena *arena, const Difference *d, const Part *part,
                                const PartChanges *found)
{
    const Analysis *a = d->sides[SIDE_A], *b = d->sides[SIDE_B];
    if (!is_python(a->build.producer) || !is_python(b->build.producer))
        return *found;
    bool is_tiled = is_paired(part) && is_tile_language(a->build.producer) &&
                    is_tile_language(b->build.producer);
    Subject reason = is_tiled ? find_reason(d, found) : OF_NOTHING;
    /* No tiling brings a mask where there was none. */
    bool gains_masks = is_tiled && has_masks(d, part, SIDE_A) != has_masks(d, part, SIDE_B);
    PartChanges told = {0};
    Change folded = {.kind = reason == OF_SETTINGS_ALONE ? CHANGE_BY_REWRITING : CHANGE_OF_ADDRESS};
    memcpy(told.fates, found->fates, sizeof told.fates);
    FOR_EACH (const Change, change, &found->changes) {
        bool is_first_mask = gains_masks && change->clauses.items->predicate == SAYS_TEST;
        if (is_tiled && !is_first_mask &&
            is_folded(change, reason, knob_differs(&a->config, &b->config, KNOB_WARPS)))
            fold_into(arena, &folded, change);
        else if (is_paired(part) && is_of_numba_symbol(d, change))
            tell_numba_types(arena, d, part, *change, &told);
        else if (!is_of_unused_variable(d, change))
            ARRAY_PUSH(arena, &told.changes, *change);
    }
    if (!is_tiled)
        return told;
    FOR_EACH (Change, change, &told.changes)
        net_counts(arena, change, reason);
    ARRAY_SORT(&told.changes, pipeline_first);
    if (reason == OF_SETTINGS_ALONE) {
        told.fates[FATE_ROW] += told.fates[FATE_UNKNOWN];
        told.fates[FATE_UNKNOWN] = 0;
    }
    ARRAY_PUSH(arena, &folded.clauses, folded_clause(&a->config, &b->config, reason));
    if (folded.uses)
        ARRAY_PUSH(arena, &told.changes, folded);
    return told;
}
