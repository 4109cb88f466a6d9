/* A libdevice routine is one value, whether it was inlined, called or left in its fast form. */
#include "analyze/routines/origins.h"
#include "analyze/trace/tracer.h"
#include "analyze/values/floats.h"
#include "support/text.h"

enum { MOST_ARGUMENTS = 3, DEEPEST_POWER = 3 };

static const Site *site_of_writer(const Activation *a, const Operand *operand)
{
    const Graph *graph = a->frame.graph;
    uint32_t definition = definition_read(graph, operand);
    uint32_t writer = definition == NONE ? NONE : graph->definitions.items[definition].statement;
    return writer == NONE ? NULL : site_at(a->tracer->analysis, writer);
}

/* The last product of an exponential or a logarithm may be fused with a sum of the caller's. This
 * is the caller's operand of such an instruction, or NULL. */
static const Operand *fused_addend(const Activation *a, const Site *site,
                                   const Statement *statement)
{
    const Module *module = a->tracer->module;
    bool is_last_product = false;
    const Operand *addend =
        has_opcode(module, statement, OP_FMA) ? operand_at(module, statement, 3) : NULL;
    for (unsigned position = 1; addend && position <= 2; position++) {
        const Statement *factor =
            writer_of(a->frame.graph, operand_at(module, statement, position));
        is_last_product |=
            factor && (has_opcode(module, factor, OP_EX2) ||
                       (site->kind == SITE_FAST && has_opcode(module, factor, OP_LG2)));
    }
    const char *name = routine_name(site->routine);
    return is_last_product && !is_group(addend) && site_of_writer(a, addend) != site &&
                   (starts_with(name, "exp") || starts_with(name, "log"))
               ? addend
               : NULL;
}

static void add_argument(Values *arguments, const Value *value)
{
    FOR_EACH (const Value *, known, arguments)
        if (*known == value)
            return;
    if (!is_constant(value) && arguments->count < MOST_ARGUMENTS)
        arguments->items[arguments->count++] = value;
}

/* What the site reads from outside: from one register, or with NONE from any. */
static void add_arguments(Activation *a, const Site *site, uint32_t reg, Values *arguments)
{
    const Module *module = a->tracer->module;
    FOR_EACH (const uint32_t, index, &site->statements) {
        const Statement *statement = statement_at(module, *index);
        const Operand *addend = is_instruction(statement) ? fused_addend(a, site, statement) : NULL;
        FOR_EACH_OPERAND (operand, module, statement) {
            if (operand->kind != OPERAND_REGISTER || operand->flags != IS_READ ||
                operand == addend || (reg != NONE && operand->id != reg) ||
                site_of_writer(a, operand) == site)
                continue;
            add_argument(arguments, operand_value(&a->frame, operand, (Type){0}));
            if (reg != NONE)
                return;
        }
    }
}

static bool reads(const Activation *a, const Site *site, uint32_t reg)
{
    IndexList readers =
        nearest(readers_of(a->frame.graph, reg), site->anchor, site->statements.count);
    FOR_EACH (const uint32_t, reader, &readers)
        if (site_at(a->tracer->analysis, *reader) == site)
            return true;
    return false;
}

/* A site that borrows the first steps of another does not read its argument itself. */
static void add_folded_arguments(Activation *a, const Fold *fold, Values *arguments)
{
    FOR_EACH (const Operand, operand, &fold->operands) {
        IndexList readers = readers_of(a->frame.graph, operand->id);
        const Site *reader = fold->site;
        if (operand->flags != IS_READ)
            continue;
        for (uint32_t i = 0; i < readers.count && (!reader || !reads(a, reader, operand->id)); i++)
            reader = site_at(a->tracer->analysis, readers.items[i]);
        if (reader)
            add_arguments(a, reader, operand->id, arguments);
    }
}

/* Which of a sine and a cosine a register gets. */
static int64_t result_number(const Fold *fold, uint32_t reg)
{
    for (uint32_t i = 0;
         fold && i < fold->operands.count && fold->operands.items[i].flags == IS_WRITTEN; i++)
        if (fold->operands.items[i].id == reg &&
            starts_with(routine_name(fold->site->routine), "sincos"))
            return i;
    return 0;
}

/* A fast exponential takes the sign of its argument into its factor. */
static bool has_negative_factor(const Activation *a, const Site *site)
{
    const Module *module = a->tracer->module;
    FOR_EACH (const uint32_t, index, &site->statements) {
        const Statement *statement = statement_at(module, *index);
        const Operand *factor =
            has_opcode(module, statement, OP_MUL)
                ? literal_behind(a->frame.graph, operand_at(module, statement, 2))
                : NULL;
        if (factor && site->kind == SITE_FAST && starts_with(routine_name(site->routine), "exp"))
            return factor->value >> 31 & 1;
    }
    return false;
}

static const Value *routine_value(Activation *a, const Site *site, const Definition *result)
{
    Tracer *t = a->tracer;
    const Value *room[MOST_ARGUMENTS];
    Values arguments = {room, 0, MOST_ARGUMENTS};
    const Fold *fold = site->kind == SITE_INLINED ? fold_over(&a->folds, site->anchor) : NULL;
    unsigned bits = register_bits(t->module, result->reg);
    Type type = {bits == 1 ? KIND_PRED : KIND_FLOAT, (uint8_t)bits};
    if (fold)
        add_folded_arguments(a, fold, &arguments);
    else
        add_arguments(a, site, NONE, &arguments);
    if (arguments.count && has_negative_factor(a, site))
        room[0] = float_negation(t->table, type, room[0]);
    const Value *value = intern(
        t->table,
        (Value){VALUE_ROUTINE, .rounding = site->kind == SITE_FAST ? ROUNDING_APPROXIMATE : 0,
                .type = type, .operation = (uint16_t)site->routine,
                .count = (uint16_t)arguments.count, .number = result_number(fold, result->reg),
                .name = routine_name(site->routine), .operands = room});
    map_at(t->arena, &t->trace.origins, value->id, site->anchor);
    return value;
}

static bool holds_power_of(const Value *value, const Value *base, int depth)
{
    if (value->kind == VALUE_ROUTINE)
        return starts_with(value->name, "pow") && value->count &&
               value->operands[0]->shape == base->shape;
    for (uint32_t i = 0; depth && value->kind < VALUE_ITERATION && i < value->count; i++)
        if (holds_power_of(value->operands[i], base, depth - 1))
            return true;
    return false;
}

const Value *past_power_of_one(const Value *value)
{
    const Value *test = value->kind == VALUE_SELECT ? value->operands[0] : NULL;
    if (!test || test->kind != VALUE_COMPARE || test->source.kind != KIND_FLOAT ||
        !is_constant(test->operands[1]) || float_of(test->operands[1]) != 1)
        return value;
    int arm = test->operation == IS_EQUAL ? 2 : 1;
    bool asks_for_one =
        test->operation == IS_EQUAL || test->operation == (IS_LESS | IS_GREATER | IS_UNORDERED);
    return asks_for_one && is_constant(value->operands[3 - arm]) &&
                   holds_power_of(value->operands[arm], test->operands[0], DEEPEST_POWER)
               ? value->operands[arm]
               : value;
}

const Value *define_routine(Frame *frame, uint32_t definition)
{
    Activation *a = (Activation *)frame;
    const Module *module = a->tracer->module;
    const Definition *own = &frame->graph->definitions.items[definition];
    const Site *site = own->statement == NONE ? NULL : site_at(a->tracer->analysis, own->statement);
    if (!site)
        return NULL;
    const Statement *writer = statement_at(module, own->statement);
    const Operand *copied = copied_operand(module, writer), *addend = fused_addend(a, site, writer);
    /* Constants and addresses may be shared with the caller. */
    if (copied && copied->kind != OPERAND_REGISTER)
        return NULL;
    /* An argument may be computed from the routine's result in an earlier iteration. */
    frame->values[definition] = opaque_value(frame, own->block, register_bits(module, own->reg));
    const Value *value = routine_value(a, site, own);
    Type type = form_of(module, writer)->type;
    if (!addend)
        return value;
    value = float_operation(frame->table, type, OP_ADD, ROUNDING_FUSED, value,
                            operand_value(frame, addend, type));
    map_at(a->tracer->arena, &a->tracer->trace.origins, value->id, own->statement);
    return value;
}

Values routine_constants(ValueTable *table, const Analysis *analysis, uint32_t statement)
{
    const Module *module = &analysis->module;
    const Site *site = site_at(analysis, statement);
    const Graph *graph = site ? graph_of(&analysis->graphs, site->function) : NULL;
    Values constants = {0};
    for (uint32_t i = 0; site && i < site->statements.count; i++) {
        const Statement *own = statement_at(module, site->statements.items[i]);
        if (!is_instruction(own) || has_opcode(module, own, OP_MOV))
            continue;
        bool has_addend = has_opcode(module, own, OP_FMA) && i + 1 == site->statements.count;
        FOR_EACH_OPERAND (operand, module, own) {
            const Operand *literal =
                operand->flags & IS_WRITTEN ? NULL : literal_behind(graph, operand);
            if (!literal || literal->kind == OPERAND_INTEGER ||
                (has_addend && operand + 1 == operand_end))
                continue;
            unsigned bits = literal->kind == OPERAND_F32 ? 32 : 64;
            ARRAY_PUSH(
                table->arena, &constants,
                intern(table, (Value){VALUE_CONSTANT, .type = {KIND_FLOAT, (uint8_t)bits},
                                      .number = sign_extended((uint64_t)literal->value, bits)}));
        }
    }
    return constants;
}
