#include "analyze/values/frame.h"

#include "analyze/values/algebra.h"
#include "analyze/values/induction.h"
#include "analyze/values/logic.h"
#include "parser/immediates.h"
#include "support/text.h"

/* What lies deeper is opaque, so that no chain of instructions overflows the stack. */
enum { DEEPEST_RECURSION = 48 };

Frame open_frame(ValueTable *table, const Graph *graph)
{
    return (Frame){table, graph,
                   .values = ARENA_NEW(table->arena, const Value *, graph->definitions.count),
                   .iterations = ARENA_NEW(table->arena, const Value *, graph->loops.count)};
}

Frame *frame_of(const Graph *graph)
{
    GraphExtras *extras = graph->extras;
    if (!extras->frame) {
        ValueTable *table = ARENA_NEW(extras->arena, ValueTable, 1);
        table->arena = extras->arena;
        extras->frame = ARENA_NEW(extras->arena, Frame, 1);
        *extras->frame = open_frame(table, graph);
    }
    return extras->frame;
}

unsigned register_bits(const Module *module, uint32_t reg)
{
    const Form *form =
        variable_form(module, &module->variables.items[module->registers.items[reg].variable]);
    unsigned bits = form->type.bits * form->lanes;
    return bits ? MIN(bits, 128) : 32;
}

const Value *opaque_value(Frame *frame, uint32_t block, unsigned bits)
{
    return intern(frame->table,
                  (Value){VALUE_OPAQUE, .type = {bits == 1 ? KIND_PRED : KIND_BITS, (uint8_t)bits},
                          .born = birth_in(frame, block)});
}

const Value *variable_value(ValueTable *table, const Form *declaration, uint64_t key,
                            const char *name)
{
    bool is_dynamic = declaration->space == SPACE_SHARED && declaration->modifiers & MOD_EXTERN;
    return intern(table,
                  (Value){VALUE_SYMBOL, .space = declaration->space, .type = {KIND_BITS, 64},
                          .operation = SYMBOL_VARIABLE, .name = name,
                          .number = (int64_t)hash_mix(is_dynamic ? 0 : key, declaration->space)});
}

const Value *special_value(ValueTable *table, const char *name)
{
    bool is_wide = strstr(name, "64") || equals(name, "%globaltimer") || equals(name, "%gridid");
    return symbol(table, SYMBOL_SPECIAL, is_wide ? 64 : 32, (int64_t)hash_string(name), name);
}

static const Value *named_value(Frame *frame, const Operand *operand)
{
    const Module *module = frame->graph->module;
    Name name = operand_name(module, operand);
    const char *text = name == NONE ? "?" : name_text(module, name);
    if (frame->hooks && (operand->kind == OPERAND_VARIABLE || operand->kind == OPERAND_FUNCTION))
        return frame->hooks->name(frame, operand);
    if (operand->kind == OPERAND_VARIABLE)
        return variable_value(frame->table,
                              variable_form(module, &module->variables.items[operand->id]),
                              operand->id + 1, text);
    if (operand->kind == OPERAND_LABEL) /* its number is noise */
        return symbol(frame->table, SYMBOL_SPECIAL, 32, 0, "label");
    return operand->kind == OPERAND_FUNCTION
               ? symbol(frame->table, SYMBOL_SPECIAL, 64, (int64_t)hash_string(text), text)
               : special_value(frame->table, text);
}

/* One that is never written is an input of a fragment, and is known by its name. One that is
 * written on other paths has no value that matters on this one. */
static const Value *undefined_value(Frame *frame, uint32_t reg)
{
    const Graph *graph = frame->graph;
    const Module *module = graph->module;
    const Register *own = &module->registers.items[reg];
    unsigned bits = register_bits(module, reg);
    if (range_holds(graph->function->parameters, own->variable) && frame->hooks)
        return frame->hooks->parameter(frame, own->variable - graph->function->parameters.first, 0,
                                       bits);
    const char *name =
        writers_of(graph, reg).count && !module->is_fragment ? NULL : name_text(module, own->name);
    return symbol(frame->table, SYMBOL_UNDEFINED, bits, name ? (int64_t)hash_string(name) : 0,
                  name);
}

const Value *register_value(Frame *frame, uint32_t reg, uint32_t definition)
{
    return definition == NONE ? undefined_value(frame, reg) : definition_value(frame, definition);
}

static const Value *literal_value(ValueTable *table, const Operand *literal, Type type)
{
    unsigned own = literal->kind == OPERAND_F32 ? 32 : 64;
    if (literal->kind == OPERAND_INTEGER)
        return constant(table, type.bits ? type.bits : 64, literal->value);
    return constant(table, own, literal->value);
}

static const Value *selected_part(Frame *frame, const Value *whole, const Operand *operand)
{
    const char *selector = frame->graph->module->selectors.items[operand->selector - 1];
    return intern(frame->table,
                  (Value){VALUE_OPERATION, .type = {KIND_BITS, (uint8_t)MIN(whole->type.bits, 64)},
                          .operation = OP_MOV, .count = 1, .number = (int64_t)hash_string(selector),
                          .name = selector, .operands = &whole});
}

const Value *operand_value(Frame *frame, const Operand *operand, Type type)
{
    ValueTable *table = frame->table;
    const Value *value =
        is_number(operand) ? literal_value(table, operand, type)
        : operand->kind == OPERAND_REGISTER
            ? register_value(frame, operand->id, definition_read(frame->graph, operand))
            : named_value(frame, operand);
    if (operand->selector)
        value = selected_part(frame, value, operand);
    if (!is_number(operand) && operand->kind != OPERAND_STRING)
        value = offset_by(table, value, operand->value);
    if (type.bits)
        value = resized(table, value, type.bits, KIND_UNSIGNED);
    if (is_constant(value) && type.kind == KIND_FLOAT && type.bits >= 32)
        value = intern(table, (Value){VALUE_CONSTANT, .type = type, .number = value->number});
    if (operand->flags & IS_NOT)
        return negation(table, resized(table, value, 1, KIND_UNSIGNED));
    return operand->flags & IS_NEGATED ? operation(table, OP_NEG, value->type, value, NULL) : value;
}

const Value *address_value(Frame *frame, const Operand *address)
{
    return is_group(address) ? opaque_value(frame, 0, 64)
                             : operand_value(frame, address, (Type){0});
}

const Value *guard_value(Frame *frame, const Statement *instruction)
{
    const Operand *guard = guard_of(frame->graph->module, instruction);
    return guard ? operand_value(frame, guard, (Type){KIND_PRED, 1}) : truth(frame->table, true);
}

Values input_values(Frame *frame, const Statement *instruction)
{
    const Module *module = frame->graph->module;
    const Form *form = form_of(module, instruction);
    const Operand *group_end = NULL;
    Values inputs = {0};
    Type type = {0};
    unsigned position = 0;
    ARRAY_RESERVE(frame->table->arena, &inputs, instruction->operands.count);
    FOR_EACH_OPERAND (operand, module, instruction) {
        if (operand->flags & IS_GUARD)
            continue;
        if (!group_end || operand >= group_end) {
            position += operand->joint == JOINT_COMMA;
            type = operand_type(form, position - 1, operand);
            group_end = operand_after(operand);
        }
        bool is_result = operand->kind == OPERAND_REGISTER
                             ? !(operand->flags & IS_READ)
                             : position == 1 && form->first_operand == FIRST_WRITTEN &&
                                   operand->kind == OPERAND_SYMBOL && form->opcode != OP_CALL;
        if (!is_group(operand) && !is_result)
            inputs.items[inputs.count++] = operand_value(frame, operand, type);
    }
    return inputs;
}

const Value *assign(Frame *frame, uint32_t definition, const Value *made)
{
    const Graph *graph = frame->graph;
    const Definition *own = &graph->definitions.items[definition];
    const Statement *writer = statement_at(graph->module, own->statement);
    const Form *form = form_of(graph->module, writer);
    made = resized(frame->table, made, register_bits(graph->module, own->reg), form->type.kind);
    IndexList old = inputs_of(graph, definition);
    if (old.count && guard_of(graph->module, writer))
        made = selection(frame->table, guard_value(frame, writer), made,
                         register_value(frame, own->reg, old.items[0]));
    return frame->values[definition] = made;
}

uint32_t result_index(const Graph *graph, uint32_t definition)
{
    const Definition *all = graph->definitions.items;
    const Statement *writer = statement_at(graph->module, all[definition].statement);
    uint32_t index = 0;
    FOR_EACH_OPERAND (operand, graph->module, writer) {
        if (operand->flags & IS_WRITTEN && definition_made(graph, operand) == definition)
            break;
        index += operand->flags & IS_WRITTEN || operand->kind == OPERAND_SYMBOL;
    }
    return index;
}

static const Value *phi_value(Frame *frame, uint32_t phi)
{
    const Definition *own = &frame->graph->definitions.items[phi];
    /* It stands for itself while its step is looked for. */
    frame->values[phi] =
        opaque_value(frame, own->block, register_bits(frame->graph->module, own->reg));
    const Value *step = step_of_phi(frame, phi);
    if (!step)
        return frame->values[phi];
    uint32_t loop = frame->graph->blocks.items[own->block].loop;
    const Value *start = entry_value(frame, phi);
    if (!start) /* it is made before the loop, on one of several ways there */
        start = opaque_value(frame, frame->graph->blocks.items[own->block].dominator.parent,
                             step->type.bits);
    return recurrence(frame->table, start, step, iteration_of(frame, loop));
}

static const Value *work_out(Frame *frame, uint32_t definition)
{
    const Graph *graph = frame->graph;
    const Definition *own = &graph->definitions.items[definition];
    unsigned bits = register_bits(graph->module, own->reg);
    const Value *known = frame->hooks ? frame->hooks->define(frame, definition) : NULL;
    if (known)
        return known;
    if (own->statement == NONE)
        return phi_value(frame, definition);
    const Statement *writer = statement_at(graph->module, own->statement);
    const Value *made = is_computation(graph->module, writer)
                            ? evaluate(frame, writer, result_index(graph, definition), bits)
                            : NULL;
    return made ? assign(frame, definition, made) : opaque_value(frame, own->block, bits);
}

const Value *definition_value(Frame *frame, uint32_t definition)
{
    const Definition *own = &frame->graph->definitions.items[definition];
    if (frame->values[definition])
        return frame->values[definition];
    frame->depth++;
    const Value *value =
        frame->depth < DEEPEST_RECURSION
            ? work_out(frame, definition)
            : opaque_value(frame, own->block, register_bits(frame->graph->module, own->reg));
    frame->depth--;
    if (!frame->hooks && !is_constant(value) && value->kind != VALUE_POLYNOMIAL)
        map_at(frame->table->arena, &frame->origins, value->id, definition);
    return frame->values[definition] = value;
}

uint32_t first_definition(const Frame *frame, const Value *value)
{
    return map_get(&frame->origins, value->id);
}

const Statement *maker_of(const Frame *frame, const Value *value)
{
    uint32_t origin = first_definition(frame, value);
    uint32_t statement = origin == NONE ? NONE : frame->graph->definitions.items[origin].statement;
    return statement == NONE ? NULL : statement_at(frame->graph->module, statement);
}
