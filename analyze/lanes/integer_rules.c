/* What one instruction makes of sums. */
#include "analyze/lanes/bit_rules.h"
#include "analyze/lanes/exact_rules.h"
#include "analyze/lanes/warp.h"
#include "analyze/values/algebra.h"
#include "support/hash.h"

enum { WHOLE_WARP = 31 }; /* the last operand of a shfl that is not cut into segments */

static const Sum *parameter_sum(Warp *warp, const Value *parameter)
{
    if (!parameter || !warp->graph->function->is_kernel)
        return NULL;
    return sum_of_symbol(warp->algebra,
                         (Symbol){hash_mix(SYMBOL_PARAMETER, (uint64_t)parameter->number),
                                  resized(warp->algebra->table, parameter, 64, KIND_SIGNED), 1,
                                  ANY_VALUE, SPACE_GENERIC},
                         1);
}

/* All lanes load the same value from the same address, unless each has that memory to itself. */
static const Sum *loaded(Warp *warp, uint32_t definition)
{
    uint32_t index = warp->graph->definitions.items[definition].statement;
    const Module *module = warp->lanes->module;
    const Statement *load = statement_at(module, index);
    const Operand *address = address_of(module, load);
    Space space = form_of(module, load)->space;
    if (!address || space == SPACE_LOCAL)
        return NULL;
    if (space == SPACE_PARAM && address->kind == OPERAND_VARIABLE)
        return parameter_sum(
            warp, evaluate(frame_of(warp->graph), load, result_index(warp->graph, definition), 0));
    const Sum *from = operand_sum(warp, index, address);
    if (!is_uniform(from) || space_of_sum(warp->algebra, from) == SPACE_LOCAL ||
        (space == SPACE_PARAM && !warp->graph->function->is_kernel))
        return NULL;
    Symbol symbol = {.key = hash_mix(hash_mix(OP_LD, definition), warp->iteration),
                     .flags = ANY_VALUE};
    const Sum *sum = sum_of_symbol(warp->algebra, symbol, 1);
    return from->is_typical ? as_typical(warp->algebra, sum) : sum;
}

/* Whatever it does, an instruction gives all lanes the same if they all give it the same. */
static const Sum *uniform_result(Warp *warp, uint32_t index, uint32_t reg)
{
    const Module *module = warp->lanes->module;
    const Statement *statement = statement_at(module, index);
    const Sum *result = sum_of_number(warp->algebra, reg);
    FOR_EACH_OPERAND (operand, module, statement) {
        if (is_group(operand) || operand->flags & (IS_WRITTEN | IS_GUARD))
            continue;
        const Sum *source = operand_sum(warp, index, operand);
        if (!is_uniform(source))
            return NULL;
        result = sum_derived(warp->algebra, index, result, source, 0);
    }
    return result;
}

/* A fragment adds an offset of each lane's own to a pointer that it has not set. Such a pointer
 * is taken to be the same in all lanes only here, where that cannot make them seem to collide. */
static const Sum *from_unset_pointer(Warp *warp, uint32_t index)
{
    const Module *module = warp->lanes->module;
    const Statement *statement = statement_at(module, index);
    for (unsigned position = 1; position <= 2 && form_of(module, statement)->type.bits == 64;
         position++) {
        const Operand *pointer = operand_at(module, statement, position);
        if (!pointer || pointer->kind != OPERAND_REGISTER ||
            writers_of(warp->graph, pointer->id).count)
            continue;
        const Sum *offset = operand_sum(warp, index, operand_at(module, statement, 3 - position));
        Symbol symbol = {.key = hash_mix(OPERAND_ADDRESS, pointer->id), .flags = ANY_VALUE};
        if (offset && !is_uniform(offset))
            return sum_add(warp->algebra, offset, sum_of_symbol(warp->algebra, symbol, 1));
    }
    return NULL;
}

static const Sum *from_whole_warp(Warp *warp, uint32_t index)
{
    return sum_of_symbol(warp->algebra,
                         (Symbol){.key = hash_mix(index, ~warp->iteration), .flags = ANY_VALUE}, 1);
}

/* Code tells the compiler that a value is uniform by fetching it from one lane. */
static const Sum *shuffled(Warp *warp, uint32_t index)
{
    const Module *module = warp->lanes->module;
    const Statement *shuffle = statement_at(module, index);
    const Sum *value = operand_sum(warp, index, operand_at(module, shuffle, 1));
    if (is_uniform(value) || !has_modifier(form_of(module, shuffle), "idx"))
        return is_uniform(value) ? value : NULL;
    const Sum *lane = operand_sum(warp, index, operand_at(module, shuffle, 2)),
              *limit = operand_sum(warp, index, operand_at(module, shuffle, 3));
    if (!is_uniform(lane) || !is_single_number(limit) || limit->constant.first != WHOLE_WARP)
        return NULL;
    return is_known(value) && is_known(lane)
               ? sum_of_number(warp->algebra,
                               row_at(value->constant, (int)(lane->constant.first & WHOLE_WARP)))
               : from_whole_warp(warp, index);
}

/* An index that is clamped to a bound seldom reaches it. */
static const Sum *clamped(Algebra *algebra, Opcode opcode, const Sum *a, const Sum *b)
{
    const Sum *gap = sum_subtract(algebra, a, b);
    if (is_uniform(a) && is_uniform(b))
        return sum_derived(algebra, opcode, a, b, MIN(zeros_of_sum(a), zeros_of_sum(b)));
    if (is_uniform(gap))
        return sum_add(algebra, b, sum_derived(algebra, opcode, gap, NULL, zeros_of_sum(gap)));
    return is_uniform(a) || is_uniform(b) ? as_typical(algebra, is_uniform(a) ? b : a) : NULL;
}

/* -1 unless it is a fit count of bits. */
static int bit_count(const Sum *sum)
{
    if (!sum || sum->count || sum->constant.spread)
        return -1;
    return sum->constant.first >= 0 && sum->constant.first < 64 ? (int)sum->constant.first : -1;
}

static const Sum *shifted_left(Algebra *algebra, const Sum *sum, const Sum *count)
{
    int bits = bit_count(count);
    if (bits >= 0)
        return sum_multiply(algebra, sum, sum_of_number(algebra, (int64_t)(UINT64_C(1) << bits)));
    return is_uniform(count)
               ? sum_multiply(algebra, sum, sum_derived(algebra, OP_SHL, count, NULL, 0))
               : NULL;
}

static const Sum *field_of(Algebra *algebra, const Sum *const *in)
{
    int at = bit_count(in[1]), length = bit_count(in[2]);
    return at < 0 || length < 0 ? NULL
                                : sum_low_bits(algebra, sum_high_bits(algebra, in[0], at), length);
}

static const Sum *with_field(Algebra *algebra, const Sum *const *in)
{
    int at = bit_count(in[2]), length = bit_count(in[3]);
    if (at < 0 || length < 0)
        return NULL;
    uint64_t mask = ((UINT64_C(1) << length) - 1) << at;
    const Sum *field = at + length >= 32 ? in[0] : sum_low_bits(algebra, in[0], length),
              *rest = at + length >= 32 ? sum_low_bits(algebra, in[1], at)
                                        : sum_logic(algebra, OP_AND, in[1],
                                                    sum_of_number(algebra, (int64_t)~mask));
    return sum_add(algebra, rest, shifted_left(algebra, field, in[2]));
}

static const Sum *compute_with_symbols(Algebra *algebra, const Form *form, const Sum *const *in)
{
    switch (form->modifiers & MOD_HI ? OP_UNKNOWN : form->opcode) {
    case OP_CVT:
        return form->type.bits >= 32 ? in[0] : sum_low_bits(algebra, in[0], form->type.bits);
    case OP_ADD:
        return sum_add(algebra, in[0], in[1]);
    case OP_SUB:
        return sum_subtract(algebra, in[0], in[1]);
    case OP_MUL:
    case OP_MUL24:
        return sum_multiply(algebra, in[0], in[1]);
    case OP_MAD:
    case OP_MAD24:
        return sum_add(algebra, sum_multiply(algebra, in[0], in[1]), in[2]);
    case OP_NEG:
    case OP_NOT:
        return sum_subtract(algebra, sum_of_number(algebra, -(form->opcode == OP_NOT)), in[0]);
    case OP_AND:
    case OP_OR:
    case OP_XOR:
        return sum_logic(algebra, form->opcode, in[0], in[1]);
    case OP_SHL:
        return shifted_left(algebra, in[0], in[1]);
    case OP_SHR:
        if (bit_count(in[1]) == form->type.bits - 1 && !is_uniform(in[0]))
            return sum_of_number(algebra, 0); /* the sign of an index */
        return bit_count(in[1]) < 0 ? NULL : sum_high_bits(algebra, in[0], bit_count(in[1]));
    case OP_BFE:
        return form->type.kind == KIND_SIGNED ? NULL : field_of(algebra, in);
    case OP_BFI:
        return with_field(algebra, in);
    case OP_DIV:
        return sum_divide(algebra, in[0], in[1]);
    case OP_REM:
        return sum_remainder(algebra, in[0], in[1]);
    case OP_MIN:
    case OP_MAX:
        return in[1] && !in[2] ? clamped(algebra, form->opcode, in[0], in[1]) : NULL;
    default:
        return NULL;
    }
}

/* A rotation or a swizzle by an unknown amount looks much the same whatever that is. So a sample,
 * which is just one case anyway, may take it to be 0. */
static bool may_drop_terms(const Warp *warp, const Form *form, const Sum *const *in)
{
    if (warp->iteration == ANY_ITERATION || !in[1] || (form->opcode != OP_XOR && !is_known(in[1])))
        return false;
    for (int i = 0; i < MOST_SOURCES && in[i]; i++)
        if (!has_uniform_terms(in[i]) || space_of_sum(warp->algebra, in[i]) != SPACE_GENERIC)
            return false;
    return !is_uniform(in[0]) || !is_uniform(in[1]);
}

static const Sum *integer_result(Warp *warp, uint32_t index, uint32_t reg)
{
    const Module *module = warp->lanes->module;
    const Statement *statement = statement_at(module, index);
    const Sum *in[MOST_SOURCES] = {0};
    LaneVector rows[MOST_SOURCES] = {0};
    bool are_known = true, is_typical = false;
    const Operand *source = operand_at(module, statement, 1);
    for (unsigned i = 0; i < MOST_SOURCES && source;
         source = operand_at(module, statement, ++i + 1)) {
        if (!(in[i] = operand_sum(warp, index, source)))
            return NULL;
        rows[i] = in[i]->constant;
        are_known &= is_known(in[i]);
        is_typical |= in[i]->is_typical;
    }
    int64_t numbers[WARP_SIZE];
    const Form *form = form_of(module, statement);
    const Sum *result = are_known ? NULL : compute_with_symbols(warp->algebra, form, in);
    if (!result && in[0] && (are_known || may_drop_terms(warp, form, in)) &&
        compute_exactly(form, rows, numbers))
        result = sum_of_lanes(warp->algebra, numbers);
    result = result ? result : uniform_result(warp, index, reg);
    return is_typical ? as_typical(warp->algebra, result) : result;
}

const Sum *instruction_sum(Warp *warp, uint32_t definition)
{
    uint32_t index = warp->graph->definitions.items[definition].statement,
             reg = warp->graph->definitions.items[definition].reg;
    const Module *module = warp->lanes->module;
    const Statement *statement = statement_at(module, index);
    const Form *form = form_of(module, statement);
    const Operand *result = operand_at(module, statement, 0),
                  *first = operand_at(module, statement, 1);
    bool is_plain = result && first && !is_group(result) && !result->selector && !is_group(first);
    if (form->opcode == OP_LD)
        return loaded(warp, definition);
    if (form->opcode == OP_VOTE || form->opcode == OP_REDUX || form->opcode == OP_ACTIVEMASK)
        return from_whole_warp(warp, index);
    if (form->opcode == OP_SHFL)
        return shuffled(warp, index);
    if (form->class > CLASS_CONVERT || form->opcode == OP_ADDC || form->opcode == OP_SUBC ||
        form->opcode == OP_MADC)
        return NULL;
    if (is_plain && (form->opcode == OP_MOV || form->opcode == OP_CVTA || form->opcode == OP_MAPA))
        return operand_sum(warp, index, first);
    const Sum *indexed =
        is_plain && form->opcode == OP_ADD ? from_unset_pointer(warp, index) : NULL;
    if (indexed)
        return indexed;
    if (is_plain && form->opcode == OP_SELP) {
        const Sum *then = operand_sum(warp, index, first),
                  *otherwise = operand_sum(warp, index, operand_at(module, statement, 2));
        return then || otherwise
                   ? choose_sum(warp, ~(uint64_t)index,
                                operand_condition(warp, index, operand_at(module, statement, 3)),
                                then, otherwise)
                   : NULL;
    }
    return is_plain && is_integer(form->type) && is_integer(form->source_type)
               ? integer_result(warp, index, reg)
               : uniform_result(warp, index, reg);
}

/* Any part that is no sum or product is what the instruction that made it gives. */
const Sum *value_sum(Warp *warp, uint32_t block, const Value *value)
{
    Algebra *algebra = warp->algebra;
    uint32_t origin = first_definition(frame_of(warp->graph), value);
    bool is_sum = value->kind == VALUE_POLYNOMIAL || is_constant(value);
    if (!is_sum && value->kind != VALUE_PRODUCT)
        return origin != NONE   ? sum_seen_from(warp, block, origin)
               : is_cast(value) ? value_sum(warp, block, value->operands[0])
                                : NULL;
    const Sum *sum = sum_of_number(algebra, is_sum ? value->number : 1);
    for (uint32_t i = 0; sum && i < value->count; i += 1 + is_sum) {
        if (!enter_step(warp->lanes))
            return NULL;
        const Sum *part = value_sum(warp, block, value->operands[i]);
        leave_step(warp->lanes);
        sum = is_sum ? sum_add(algebra, sum,
                               sum_multiply(algebra, part,
                                            sum_of_number(algebra, value->operands[i + 1]->number)))
                     : sum_multiply(algebra, sum, part);
    }
    return sum;
}
