/* Loads, stores, calls, and the effects whose order counts: barriers, atomics, shuffles and all
 * that is not known better. */
#include "analyze/results/prover.h"
#include "analyze/values/alias.h"
#include "support/text.h"

enum { DEEPEST_POINTER_CHOICE = 2, LARGEST_PASSED = 4096, LONGEST_WAY_TO_FAILURE = 4 };

static const Regions REGIONS_OF_SPACE[SPACE_COUNT] = {
    [SPACE_GENERIC] = REGIONS_GLOBAL | REGIONS_SHARED | REGIONS_PRIVATE,
    [SPACE_GLOBAL] = REGIONS_GLOBAL,
    [SPACE_SHARED] = REGIONS_SHARED,
    [SPACE_LOCAL] = REGIONS_PRIVATE,
    [SPACE_PARAM] = REGIONS_PRIVATE};

/* ---- Addresses ---- */

typedef bool TermTest(const Value *part);

/* The one term of a sum that passes a test, if it is added once. */
static const Value *only_term(const Value *sum, TermTest *passes)
{
    const Value *found = NULL;
    if (sum->kind != VALUE_POLYNOMIAL)
        return passes(sum) ? sum : NULL;
    for (uint32_t i = 0; i < sum->count; i += 2) {
        if (passes(sum->operands[i]) && (found || sum->operands[i + 1]->number != 1))
            return NULL;
        found = passes(sum->operands[i]) ? sum->operands[i] : found;
    }
    return found;
}

static bool is_window(const Value *part)
{
    return is_term(without_casts(part), TERM_WINDOW);
}

static bool is_variable_address(const Value *part)
{
    return is_symbol(without_casts(part), SYMBOL_VARIABLE);
}

/* The host has no pointers to shared or local memory to pass. */
static bool is_from_the_host(const Execution *e, const Value *address)
{
    Polynomial sum;
    uint32_t pointers = 0, parameters = 0;
    read_polynomial(&sum, address);
    for (const Addend *part = sum.terms; part < sum.terms + sum.count; part++) {
        bool is_index = part->factor != 1 || part->monomial->kind == VALUE_EXTEND ||
                        is_term(part->monomial, TERM_ITERATION);
        pointers += !is_index;
        parameters += !is_index && is_symbol(part->monomial, SYMBOL_PARAMETER);
    }
    return e->root->is_kernel && pointers && pointers == parameters;
}

static bool is_wide_parameter(const Value *part)
{
    return is_symbol(part, SYMBOL_PARAMETER) && part->type.bits == 64;
}

/* The variable that an address lies in. A kernel's pointers count as such if none may alias. */
static const Value *variable_at(const Execution *e, Space space, const Value *address)
{
    const Value *variable = only_term(address, is_variable_address);
    if (variable)
        return without_casts(variable)->space == (space ? space : SPACE_GLOBAL)
                   ? without_casts(variable)
                   : NULL;
    return assumes(e->prover, PREMISE_NO_ALIASING) && !space && is_from_the_host(e, address)
               ? only_term(address, is_wide_parameter)
               : NULL;
}

static Stretch locate(Execution *e, Space space, const Value *address, uint32_t bytes)
{
    ValueTable *table = &e->terms->table;
    const Value *window = space ? NULL : only_term(address, is_window);
    if (window) {
        space = (Space)without_casts(window)->number;
        address = minus(table, address, window);
    }
    if (space && space != SPACE_GLOBAL)
        address = resized(table, address, 32, KIND_UNSIGNED);
    Space kept = space == SPACE_GLOBAL ? SPACE_GENERIC : space;
    if (space != SPACE_PARAM)
        address = adopted(e, ROLE_ADDRESS, kept, address, e->path);
    const Value *variable = variable_at(e, kept, address);
    Regions regions = variable                                 ? regions_of_variable(variable)
                      : !space && is_from_the_host(e, address) ? REGIONS_GLOBAL
                                                               : REGIONS_OF_SPACE[space];
    Stretch stretch = stretch_at(e->terms, kept, address, bytes, regions);
    stretch.variable = variable;
    if (space == SPACE_PARAM && !variable)
        give_up(e->terms, OBSTACLE_CONSTRUCT);
    return stretch;
}

/* ---- Plain accesses ---- */

static ThreadHistory *history_for(Execution *e, const Stretch *stretch)
{
    return stretch->space == SPACE_PARAM ? &e->passing : &e->history;
}

/* Returns the width of the pieces that an access is taken in. */
static uint32_t note_width(Execution *e, const Stretch *stretch)
{
    if (stretch->space == SPACE_PARAM)
        return stretch->bytes;
    e->prover->survey->widths[e->side] |= stretch->bytes << 4 * stretch->space;
    return MIN(stretch->bytes, e->prover->tactics.unit);
}

static void store(Execution *e, const Stretch *stretch, const Value *value)
{
    TermTable *terms = e->terms;
    ThreadHistory *history = history_for(e, stretch);
    const Value *guard = e->path;
    ThreadDeed *deed = store_to_merge(terms, history, stretch, guard);
    if (deed) {
        const Value *either = disjunction(terms, guard, deed->guard);
        value = choice(terms, cofactor(terms, guard, either), value, deed->value);
        guard = either;
    } else {
        ARRAY_PUSH(terms->arena, history, (ThreadDeed){0});
        deed = ARRAY_LAST(history);
    }
    /* A value that is offered may have been stored under more than this guard. */
    value = adopted(e, ROLE_STORED, stretch->address->id, narrowed(terms, value, guard), guard);
    set_store(terms, deed, stretch, narrowed(terms, value, guard), guard);
}

/* Only a table that nothing writes is known by its contents. */
static bool is_renamed_global(const Prover *prover, const Value *variable)
{
    return variable && variable->space == SPACE_GLOBAL &&
           prover->slots.items[variable->number].is_renamed;
}

static void store_in_pieces(Execution *e, const Stretch *stretch, const Value *value)
{
    const Value *base = address_base(stretch->address);
    uint32_t unit = note_width(e, stretch);
    if (base)
        map_put(e->terms->arena, &e->stored_bases, base->id, true);
    if (!stretch->regions || is_renamed_global(e->prover, stretch->variable))
        give_up(e->terms, OBSTACLE_CONSTRUCT);
    for (uint32_t first = 0; first < stretch->bytes; first += unit) {
        Stretch piece = stretch_within(e->terms, stretch, first, unit);
        store(e, &piece, bits_of_term(e->terms, value, 8 * first, 8 * unit));
    }
}

static const Value *load_in_pieces(Execution *e, const Stretch *stretch)
{
    const Value *parameter = parameter_contents(e, stretch);
    if (parameter)
        return parameter;
    if (note_width(e, stretch) == stretch->bytes)
        return read_history(e->terms, history_for(e, stretch), stretch, e->path);
    uint32_t half = stretch->bytes / 2;
    Stretch low = stretch_within(e->terms, stretch, 0, half),
            high = stretch_within(e->terms, stretch, half, half);
    const Value *first = load_in_pieces(e, &low);
    return packed(e->terms, first, load_in_pieces(e, &high));
}

/* `.nc` promises that the kernel does not write what is read. It is a hint like any other, unless
 * the thread has stored through that very pointer. Where both sides promise, that can be used. */
static const Value *load_non_coherent(Execution *e, Stretch *stretch)
{
    ProofSurvey *survey = e->prover->survey;
    const Value *base = address_base(stretch->address);
    if (base && map_get(&e->stored_bases, base->id) != NONE)
        return term(e->terms, TERM_PART, 8 * stretch->bytes, -1,
                    OPERANDS(load_in_pieces(e, stretch)));
    if (base)
        note_shape(e, survey->read_only, base);
    if (base && e->prover->tactics.trusts_read_only &&
        has_shape(&survey->read_only[e->side ^ 1], base))
        stretch->regions = REGION_READ_ONLY;
    return load_in_pieces(e, stretch);
}

/* One element of the current instruction. `value` is NULL for a load. An address that is a choice
 * between pointers is one access for each. */
static const Value *access_element(Execution *e, const Value *address, const Value *value,
                                   int depth)
{
    TermTable *terms = e->terms;
    const Form *form = form_of(e->module, e->statement);
    const Value *chosen = depth < DEEPEST_POINTER_CHOICE ? only_term(address, is_choice) : NULL;
    if (!chosen) {
        Stretch stretch = locate(e, form->space, address, form->type.bits / 8U);
        if (!value)
            return form->modifiers & MOD_NC ? load_non_coherent(e, &stretch)
                                            : load_in_pieces(e, &stretch);
        store_in_pieces(e, &stretch, value);
        return value;
    }
    const Value *path = e->path, *test = chosen->operands[0], *results[2] = {0};
    const Value *rest = minus(&terms->table, address, chosen);
    for (int arm = 0; arm < 2; arm++) {
        e->path = (arm ? except : conjunction)(terms, path, test);
        if (e->path != terms->never)
            results[arm] = access_element(
                e, plus(&terms->table, rest, narrowed(terms, chosen->operands[1 + arm], e->path)),
                value, depth + 1);
    }
    e->path = path;
    if (results[0] && results[1])
        return choice(terms, cofactor(terms, test, path), results[0], results[1]);
    return results[0] || results[1] ? results[!results[0]]
                                    : constant(&terms->table, form->type.bits, 0);
}

static bool has_only_hints(const Form *form)
{
    for (const char *dot = strchr(form->text, '.'); dot; dot = strchr(dot + 1, '.')) {
        char word[16] = {0};
        size_t length = strcspn(dot + 1, ".");
        memcpy(word, dot + 1, MIN(length, sizeof word - 1));
        if (is_access_qualifier(dot + 1, length) && !starts_with(word, "L1::") &&
            !starts_with(word, "L2::") &&
            !is_one_of(word, "nc ca cg cs lu wb wt param param::entry param::func"))
            return false;
    }
    return true;
}

/* ---- Ordered effects ---- */

/* Returns its term, which is the same on both sides only for the effect that stands in the same
 * place among them. What it may read of private memory is part of it. */
static const Value *add_effect(Execution *e, const Value *instruction, Regions regions)
{
    TermTable *terms = e->terms;
    const Value *past =
        history_term(terms, &e->history, REGION_ORDER | (regions & REGIONS_PRIVATE), e->path);
    const Value *effect = term(terms, TERM_EFFECT, 0, 0, OPERANDS(instruction, e->path, past));
    ARRAY_PUSH(terms->arena, &e->history,
               (ThreadDeed){effect, e->path, .stretch.regions = regions | REGION_ORDER});
    return effect;
}

static void set_results_from(SymbolicCall *call, const Value *whole)
{
    Execution *e = call->execution;
    uint32_t index = 0;
    FOR_EACH_OPERAND (operand, e->module, e->statement) {
        if (operand->flags & IS_WRITTEN)
            set_result(call, index,
                       term(e->terms, TERM_PART, register_bits(e->module, operand->id), index,
                            OPERANDS(whole)));
        index += operand->flags & IS_WRITTEN || operand->kind == OPERAND_SYMBOL;
    }
}

static void adopt_inputs(Execution *e, Values *inputs)
{
    uint64_t opcode = e->statement ? form_of(e->module, e->statement)->class : 0;
    for (uint32_t i = 0; i < inputs->count; i++)
        inputs->items[i] = adopted(e, ROLE_INPUT, opcode << 32 | i, inputs->items[i], e->path);
}

/* Whatever its message, and whatever comes after it. */
static void end_thread(Execution *e, const char *how)
{
    e->prover->survey->has_failures = true;
    add_effect(e, term(e->terms, TERM_INSTRUCTION, 0, mnemonic_number(e->terms, how), NULL, 0),
               REGIONS_PUBLIC);
    e->path = e->terms->never;
}

static Regions regions_of_effect(const Form *form)
{
    if (form->class == CLASS_WARP || form->opcode == OP_MMA || form->opcode == OP_MOVMATRIX ||
        form->opcode == OP_NANOSLEEP)
        return REGION_ORDER;
    bool is_public = form->class == CLASS_SYNC || form->class == CLASS_TEXTURE ||
                     form->space == SPACE_SHARED || form->space == SPACE_GLOBAL ||
                     form->opcode == OP_CP || form->opcode == OP_WGMMA;
    return is_public ? REGIONS_PUBLIC : ~(Regions)0;
}

void execute_effect(SymbolicCall *call, Values inputs)
{
    Execution *e = call->execution;
    const Form *form = form_of(e->module, e->statement);
    if (form->opcode == OP_TRAP || form->opcode == OP_EXIT) {
        end_thread(e, opcode_spelling(form->opcode));
        return;
    }
    adopt_inputs(e, &inputs);
    const Value *instruction = instruction_term(e, &inputs, 0);
    if (form->class != CLASS_TEXTURE || form->has_effect) {
        set_results_from(call, add_effect(e, instruction, regions_of_effect(form)));
        return;
    }
    const Value *past = history_term(e->terms, &e->history, REGIONS_GLOBAL, e->path);
    set_results_from(call, term(e->terms, TERM_LIST, 0, 0, OPERANDS(instruction, past)));
}

/* An atomic or volatile access keeps its place among all accesses to its space. */
static void execute_ordered_access(SymbolicCall *call, const Operand *bracket, Values values)
{
    Execution *e = call->execution;
    const Form *form = form_of(e->module, e->statement);
    Stretch stretch = locate(e, form->space, operand_term(call, bracket + 1, (Type){0}), 0);
    bool is_relaxed = has_modifier(form, "volatile") ||
                      (form->class == CLASS_ATOMIC && !strstr(form->text, ".acq") &&
                       !strstr(form->text, ".release") && !strstr(form->text, "::cluster") &&
                       !has_modifier(form, "async"));
    Regions regions = stretch.regions | (is_relaxed ? 0 : REGIONS_PUBLIC);
    bool is_apart = stretch.variable && is_wide_parameter(stretch.variable);
    for (Space space = SPACE_LOCAL; space <= SPACE_GLOBAL && !is_apart; space++)
        regions |= stretch.regions & REGIONS_OF_SPACE[space] ? REGIONS_OF_SPACE[space] : 0;
    adopt_inputs(e, &values);
    ARRAY_PUSH(e->terms->arena, &values, stretch.address);
    ARRAY_PUSH(e->terms->arena, &values, constant(&e->terms->table, 32, stretch.space));
    set_results_from(call, add_effect(e, instruction_term(e, &values, 0), regions));
}

void execute_access(SymbolicCall *call)
{
    Execution *e = call->execution;
    const Form *form = form_of(e->module, e->statement);
    const Operand *bracket =
        operand_at(e->module, e->statement, form->first_operand == FIRST_WRITTEN);
    if (!bracket || bracket->kind != OPERAND_ADDRESS || bracket->id != 1 || form->type.bits < 8) {
        give_up(e->terms, OBSTACLE_CONSTRUCT);
        return;
    }
    bool is_plain = form->class != CLASS_ATOMIC && has_only_hints(form);
    const Operand *end = e->module->operands.items + range_end(e->statement->operands);
    Values values = {0};
    for (const Operand *operand = operand_after(bracket); operand < end; operand++)
        if (!is_group(operand))
            ARRAY_PUSH(
                e->terms->arena, &values,
                operand_term(call, operand,
                             is_plain || is_number(operand)
                                 ? (Type){form->type.kind,
                                          (uint8_t)(form->type.bits * (is_plain ? 1 : form->lanes))}
                                 : (Type){0}));
    if (!is_plain) {
        execute_ordered_access(call, bracket, values);
        return;
    }
    if (holds_pairs(form) || (form->opcode == OP_ST && values.count < form->lanes)) {
        give_up(e->terms, OBSTACLE_CONSTRUCT);
        return;
    }
    const Value *address = operand_term(call, bracket + 1, (Type){0}), *loaded[8];
    for (uint32_t i = 0; i < form->lanes; i++)
        loaded[i] = access_element(e, offset_by(&e->terms->table, address, i * form->type.bits / 8),
                                   form->opcode == OP_ST ? values.items[i] : NULL, 0);
    for (uint32_t i = 0; i < form->lanes && form->opcode != OP_ST; i++)
        set_result(call, i, loaded[i]);
}

/* ---- Calls ---- */

/* The widest access that a passed variable is taken in. */
static uint32_t piece_of(uint64_t size)
{
    return size % 4 ? 1 : 4;
}

void read_passed(Execution *e, const Value *address, uint64_t size, Values *pieces)
{
    if (size > LARGEST_PASSED)
        size = give_up(e->terms, OBSTACLE_SIZE);
    for (uint32_t first = 0; first < size; first += piece_of(size)) {
        Stretch piece =
            locate(e, SPACE_PARAM, offset_by(&e->terms->table, address, first), piece_of(size));
        ARRAY_PUSH(e->terms->arena, pieces,
                   adopted(e, ROLE_INPUT, pieces->count, load_in_pieces(e, &piece), e->path));
    }
}

static bool is_failing_call(const Module *module, const Statement *statement)
{
    return is_instruction(statement) && equals(callee_name(module, statement), "__assertfail");
}

bool is_failure(const Graph *graph, uint32_t block)
{
    for (int i = 0; i < LONGEST_WAY_TO_FAILURE; i++) {
        if (graph->blocks.items[block].gives_up)
            return true;
        FOR_EACH_INDEX (index, graph->blocks.items[block].statements) {
            const Statement *statement = statement_at(graph->module, index);
            if (is_failing_call(graph->module, statement) && !guard_of(graph->module, statement))
                return true;
        }
        if (successors_of(graph, block).count != 1)
            break;
        block = successors_of(graph, block).items[0];
    }
    return false;
}

/* A function of another module is known by its name, and may do anything. */
static const Value *add_call(Execution *e, const Values *inputs)
{
    TermTable *terms = e->terms;
    const char *name = arena_format(terms->arena, "call %s", callee_name(e->module, e->statement));
    return add_effect(e,
                      term(terms, TERM_INSTRUCTION, 0, mnemonic_number(terms, name), inputs->items,
                           inputs->count),
                      ~(Regions)0);
}

static void call_outside(SymbolicCall *call, const Operand *const *passed, uint32_t results,
                         uint32_t count)
{
    Execution *e = call->execution;
    TermTable *terms = e->terms;
    Values inputs = {0};
    for (uint32_t i = results; i < count; i++)
        read_passed(e, variable_address(call, passed[i]->id),
                    variable_size(e->module, &e->module->variables.items[passed[i]->id]), &inputs);
    const Value *effect = add_call(e, &inputs);
    for (uint32_t i = 0; i < results; i++) {
        uint64_t size = variable_size(e->module, &e->module->variables.items[passed[i]->id]);
        if (size > LARGEST_PASSED)
            size = give_up(terms, OBSTACLE_SIZE);
        for (uint32_t first = 0; first < size; first += piece_of(size)) {
            Stretch piece =
                locate(e, SPACE_PARAM,
                       offset_by(&terms->table, variable_address(call, passed[i]->id), first),
                       piece_of(size));
            store(e, &piece,
                  term(terms, TERM_PART, 8 * piece.bytes, (int64_t)i << 32 | first,
                       OPERANDS(effect)));
        }
    }
}

/* OptiX's intrinsics are undeclared, and take and give registers. */
static void call_intrinsic(SymbolicCall *call, const Operand *target)
{
    Execution *e = call->execution;
    const Operand *end = e->module->operands.items + range_end(e->statement->operands);
    Values inputs = {0};
    for (const Operand *operand = target + 1; operand < end; operand++)
        if (!is_group(operand))
            ARRAY_PUSH(e->terms->arena, &inputs, operand_term(call, operand, (Type){0}));
    FOR_EACH_OPERAND (operand, e->module, e->statement)
        if (operand->kind == OPERAND_VARIABLE)
            give_up(e->terms, OBSTACLE_CONSTRUCT);
    adopt_inputs(e, &inputs);
    set_results_from(call, add_call(e, &inputs));
}

void execute_call(SymbolicCall *call)
{
    Execution *e = call->execution;
    const Operand *target = call_target(e->module, e->statement);
    const Operand **passed =
        ARENA_NEW(e->terms->arena, const Operand *, e->statement->operands.count);
    uint32_t count = 0, results = 0;
    if (!target || target->kind != OPERAND_FUNCTION) {
        if (target && target->kind == OPERAND_SYMBOL)
            call_intrinsic(call, target);
        else
            give_up(e->terms, OBSTACLE_INDIRECT_CALL);
        return;
    }
    if (is_failing_call(e->module, e->statement)) {
        end_thread(e, "assert");
        return;
    }
    FOR_EACH_OPERAND (operand, e->module, e->statement) {
        results = operand == target ? count : results;
        if (operand->kind == OPERAND_VARIABLE)
            passed[count++] = operand;
        else if (!is_group(operand) && operand != target && !(operand->flags & IS_GUARD))
            give_up(e->terms, OBSTACLE_CONSTRUCT);
    }
    uint32_t aliasee = e->module->functions.items[target->id].aliasee;
    uint32_t function = aliasee == NONE ? target->id : aliasee;
    const Function *callee = &e->module->functions.items[function];
    if (!callee->has_body) {
        call_outside(call, passed, results, count);
        return;
    }
    const Value **bindings = ARENA_NEW(e->terms->arena, const Value *, count);
    for (uint32_t i = 0; i < count; i++)
        bindings[i] = variable_address(call, passed[i]->id);
    if (results == callee->results.count && count == results + callee->parameters.count)
        execute_function(e, call, function, bindings);
    else
        give_up(e->terms, OBSTACLE_CONSTRUCT);
}
