/* The rules of values/ are sound. Seeded random code is run as it is written out, by an interpreter
 * that shares nothing with them, and each register's value must come to the same number. */
#include "analyze/values/induction.h"
#include "parser/parse.h"
#include "support/text.h"
#include "tests/unit/suite.h"

#include <inttypes.h>

typedef __int128 Exact;

enum {
    BATCHES = 8,
    SEEDS = 500,
    SAMPLES = 24,
    STEPS = 12,
    MOST_CELLS = 256,
    PARAMETERS = 6,
    MOST_TRIPS = 5000
};

/* ---- Arithmetic ---- */

static uint64_t cut(Exact number, unsigned bits)
{
    return (uint64_t)(number & (((Exact)1 << bits) - 1));
}

static Exact taken_as(uint64_t number, unsigned bits, bool is_signed)
{
    Exact low = cut(number, bits);
    return is_signed && low >> (bits - 1) ? low - ((Exact)1 << bits) : low;
}

static Exact product_of(Exact a, Exact b)
{
    return (Exact)((unsigned __int128)a * (unsigned __int128)b);
}

/* Division by 0 is left open by PTX. Here it keeps a == a / b * b + a % b. */
static Exact apply(Opcode opcode, Exact a, Exact b)
{
    switch (opcode) {
    // clang-format off
    case OP_ADD: return a + b;
    case OP_SUB: return a - b;
    case OP_MUL: return product_of(a, b);
    case OP_DIV: return b ? a / b : 0;
    case OP_REM: return b ? a % b : a;
    case OP_AND: return a & b;
    case OP_OR: return a | b;
    case OP_XOR: return a ^ b;
    case OP_MIN: return MIN(a, b);
    case OP_MAX: return MAX(a, b);
    case OP_SHL: return product_of(a, (Exact)1 << MIN((uint32_t)b, 64));
    case OP_SHR: return a >> MIN((uint32_t)b, 64);
    default: ck_abort_msg("no rule was used for %s", opcode_spelling(opcode));
        // clang-format on
    }
}

static bool holds(Relation relation, Exact a, Exact b)
{
    return relation & (a < b ? IS_LESS : a == b ? IS_EQUAL : IS_GREATER);
}

/* ---- Writing a program, and running it ---- */

/* A register or a literal, and what it holds in each sample. */
typedef struct {
    const char *text;
    unsigned bits;
    bool is_register;
    uint64_t samples[SAMPLES];
} Cell;

typedef struct {
    uint64_t state;
    int64_t divisor; /* its idioms divide by this, and its inputs lie round the multiples */
    Text body;
    Cell cells[MOST_CELLS]; /* the parameters come first, and then %tid.x */
    uint32_t count;
} RandomProgram;

static const char *const RELATION_NAMES[] = {NULL, "lt", "eq", "le", "gt", "ne", "ge"};

static uint64_t draw(uint64_t *state, uint64_t limit)
{
    *state = hash_mix(*state, 0x5EED);
    return limit ? (*state >> 8) % limit : *state;
}

/* Rules go wrong at the edges. */
static uint64_t edge_number(uint64_t *state, unsigned bits)
{
    uint64_t power = UINT64_C(1) << draw(state, bits), top = cut(-1, bits) / 2 + 1,
             near = draw(state, 5) - 2;
    uint64_t choices[] = {near,      near + 2, draw(state, 40), power,
                          power - 1, -power,   top + near,      draw(state, 0)};
    return cut(choices[draw(state, COUNT_OF(choices))], bits);
}

static Cell *new_cell(RandomProgram *p, unsigned bits)
{
    ck_assert(p->count < MOST_CELLS);
    p->cells[p->count] = (Cell){.bits = bits};
    return &p->cells[p->count++];
}

static const Cell *literal(RandomProgram *p, unsigned bits, Exact number)
{
    Cell *cell = new_cell(p, bits);
    cell->text = arena_format(p->body.arena, "0x%" PRIx64, cut(number, bits));
    for (int s = 0; s < SAMPLES; s++)
        cell->samples[s] = cut(number, bits);
    return cell;
}

/* Writes one instruction, with a new register for its result. The caller runs it. */
static Cell *emit(RandomProgram *p, unsigned bits, const char *mnemonic, const char *sources)
{
    Cell *cell = new_cell(p, bits);
    cell->is_register = true;
    cell->text = arena_format(p->body.arena, "r%u", p->count - 1);
    text_format(&p->body, ".reg .%s %s; %s %s, %s;\n",
                bits == 1 ? "pred" : arena_format(p->body.arena, "b%u", bits), cell->text, mnemonic,
                cell->text, sources);
    return cell;
}

static const char *typed(RandomProgram *p, const char *stem, bool is_signed, unsigned bits)
{
    bool is_untyped = is_one_of(stem, "and or xor not shl selp");
    return bits == 1 ? arena_format(p->body.arena, "%s.pred", stem)
                     : arena_format(p->body.arena, "%s.%c%u", stem,
                                    is_untyped  ? 'b'
                                    : is_signed ? 's'
                                                : 'u',
                                    bits);
}

static const char *listed(RandomProgram *p, const Cell *a, const Cell *b, const Cell *c)
{
    return arena_format(p->body.arena, "%s, %s%s%s", a->text, b->text, c ? ", " : "",
                        c ? c->text : "");
}

static Exact sample_of(const Cell *cell, int sample, bool is_signed)
{
    return taken_as(cell->samples[sample], cell->bits, is_signed);
}

static const Cell *binary(RandomProgram *p, Opcode opcode, bool is_signed, const Cell *a,
                          const Cell *b)
{
    Cell *cell =
        emit(p, a->bits,
             typed(p, opcode == OP_MUL ? "mul.lo" : opcode_spelling(opcode), is_signed, a->bits),
             listed(p, a, b, NULL));
    for (int s = 0; s < SAMPLES; s++)
        cell->samples[s] =
            cut(apply(opcode, sample_of(a, s, is_signed), sample_of(b, s, is_signed)), a->bits);
    return cell;
}

static const Cell *shift(RandomProgram *p, bool is_signed, const Cell *a, unsigned places)
{
    return binary(p, OP_SHR, is_signed, a, literal(p, 32, places));
}

/* `addend` may be NULL. */
static const Cell *multiply(RandomProgram *p, const char *part, bool is_signed, const Cell *a,
                            const Cell *b, const Cell *addend)
{
    const char *stem = arena_format(p->body.arena, "%s.%s", addend ? "mad" : "mul", part);
    Cell *cell = emit(p, a->bits << equals(part, "wide"), typed(p, stem, is_signed, a->bits),
                      listed(p, a, b, addend));
    for (int s = 0; s < SAMPLES; s++) {
        Exact whole = product_of(sample_of(a, s, is_signed), sample_of(b, s, is_signed));
        cell->samples[s] = cut((Exact)cut(equals(part, "hi") ? whole >> a->bits : whole, 64) +
                                   (addend ? addend->samples[s] : 0),
                               cell->bits);
    }
    return cell;
}

/* Either type may be narrower than its register. */
static const Cell *convert(RandomProgram *p, unsigned bits, Type to, Type from, const Cell *a)
{
    bool to_signed = to.kind == KIND_SIGNED, from_signed = from.kind == KIND_SIGNED;
    Cell *cell = emit(
        p, bits, typed(p, typed(p, "cvt", to_signed, to.bits), from_signed, from.bits), a->text);
    for (int s = 0; s < SAMPLES; s++)
        cell->samples[s] = cut(
            taken_as(cut(taken_as(a->samples[s], from.bits, from_signed), 64), to.bits, to_signed),
            bits);
    return cell;
}

static const Cell *compare(RandomProgram *p, bool is_signed, const Cell *a, const Cell *b)
{
    Relation relation = 1 + (Relation)draw(&p->state, 6);
    const char *stem = arena_format(p->body.arena, "setp.%s", RELATION_NAMES[relation]);
    Cell *cell = emit(p, 1, typed(p, stem, is_signed, a->bits), listed(p, a, b, NULL));
    for (int s = 0; s < SAMPLES; s++)
        cell->samples[s] = holds(relation, sample_of(a, s, is_signed), sample_of(b, s, is_signed));
    return cell;
}

static void choose(RandomProgram *p, const Cell *a, const Cell *b, const Cell *test)
{
    Cell *cell = emit(p, a->bits, typed(p, "selp", false, a->bits), listed(p, a, b, test));
    for (int s = 0; s < SAMPLES; s++)
        cell->samples[s] = (test->samples[s] ? a : b)->samples[s];
}

static void invert(RandomProgram *p, bool negates, const Cell *a)
{
    Cell *cell = emit(p, a->bits, typed(p, negates ? "neg" : "not", true, a->bits), a->text);
    for (int s = 0; s < SAMPLES; s++)
        cell->samples[s] = cut(~a->samples[s] + negates, a->bits);
}

static void extract(RandomProgram *p, const Cell *a)
{
    unsigned from = (unsigned)draw(&p->state, a->bits + 4),
             length = (unsigned)draw(&p->state, a->bits + 1);
    Cell *cell = emit(p, a->bits, typed(p, "bfe", false, a->bits),
                      arena_format(p->body.arena, "%s, %u, %u", a->text, MIN(from, 64), length));
    for (int s = 0; s < SAMPLES; s++)
        cell->samples[s] = cut(sample_of(a, s, false) >> from, length);
}

/* ---- Division as compilers write it, with factors that are right or nearly so ---- */

static Exact factor_for(RandomProgram *p, unsigned places)
{
    static const int ERRORS[] = {0, 0, 0, 0, 1, -1};
    return (((Exact)1 << places) + p->divisor - 1) / p->divisor +
           ERRORS[draw(&p->state, COUNT_OF(ERRORS))];
}

static const Cell *high_part(RandomProgram *p, bool is_signed, const Cell *x, Exact factor,
                             unsigned places)
{
    const Cell *by = literal(p, x->bits, factor);
    if (x->bits == 64 || draw(&p->state, 2))
        return shift(p, is_signed, multiply(p, "hi", is_signed, x, by, NULL), places);
    const Cell *wide =
        shift(p, is_signed, multiply(p, "wide", is_signed, x, by, NULL), x->bits + places);
    return convert(p, x->bits, (Type){KIND_UNSIGNED, (uint8_t)x->bits},
                   (Type){KIND_UNSIGNED, (uint8_t)wide->bits}, wide);
}

static const Cell *unsigned_quotient(RandomProgram *p, const Cell *x, unsigned places)
{
    Exact factor = factor_for(p, x->bits + places);
    if (!(factor >> x->bits) || !places)
        return high_part(p, false, x, factor, places);
    const Cell *high = high_part(p, false, x, factor, 0),
               *half = shift(p, false, binary(p, OP_SUB, false, x, high), 1);
    return shift(p, false, binary(p, OP_ADD, false, half, high), places - 1);
}

static const Cell *signed_quotient(RandomProgram *p, const Cell *x, unsigned places)
{
    Exact factor = factor_for(p, x->bits + places);
    const Cell *high = high_part(p, true, x, factor, 0);
    high = factor >> (x->bits - 1) ? binary(p, OP_ADD, true, high, x) : high;
    const Cell *sign = shift(p, false, high, x->bits - 1);
    return binary(p, OP_ADD, true, shift(p, true, high, places), sign);
}

static void divide_by_power(RandomProgram *p, const Cell *x)
{
    unsigned places = 1 + (unsigned)draw(&p->state, x->bits - 1), slip = !draw(&p->state, 6);
    const Cell *bias = shift(p, false, shift(p, true, x, x->bits - 1), x->bits - places + slip),
               *biased = binary(p, OP_ADD, true, x, bias);
    shift(p, true, biased, places);
    binary(p, OP_SUB, true, x,
           binary(p, OP_AND, true, biased, literal(p, x->bits, -((Exact)1 << places))));
}

static void divide(RandomProgram *p, bool is_signed, const Cell *x)
{
    unsigned length = 64 - (unsigned)__builtin_clzll((uint64_t)p->divisor),
             fewer = (unsigned)draw(&p->state, 3) + is_signed;
    const Cell *quotient =
        (is_signed ? signed_quotient : unsigned_quotient)(p, x, length - MIN(length, fewer));
    multiply(p, "lo", is_signed, quotient, literal(p, x->bits, -p->divisor), x);
}

/* ---- Random programs ---- */

static unsigned any_width(RandomProgram *p)
{
    return 16U << draw(&p->state, 3);
}

static Type any_type(RandomProgram *p, unsigned most_bits)
{
    unsigned bits = draw(&p->state, 4) ? most_bits : most_bits / 2;
    return (Type){draw(&p->state, 2) ? KIND_SIGNED : KIND_UNSIGNED, (uint8_t)bits};
}

/* Recent ones are likelier, so that rules meet. */
static const Cell *any_register(RandomProgram *p, unsigned bits)
{
    for (uint32_t i = p->count - 1;; i = (i ? i : p->count) - 1)
        if (p->cells[i].is_register && p->cells[i].bits == bits && draw(&p->state, 2))
            return &p->cells[i];
}

static const Cell *any_operand(RandomProgram *p, unsigned bits)
{
    return draw(&p->state, 2) ? any_register(p, bits)
                              : literal(p, bits, edge_number(&p->state, bits));
}

static void add_logic(RandomProgram *p)
{
    static const Opcode OPCODES[] = {OP_AND, OP_OR, OP_XOR};
    for (int i = 0; i < 3; i++) {
        const Cell *a = any_register(p, 1), *b = any_register(p, 1);
        if (draw(&p->state, 4))
            binary(p, OPCODES[draw(&p->state, COUNT_OF(OPCODES))], false, a, b);
        else
            invert(p, false, a);
    }
}

static void add_step(RandomProgram *p, unsigned bits)
{
    static const Opcode OPCODES[] = {OP_ADD, OP_ADD, OP_SUB, OP_MUL, OP_DIV, OP_REM,
                                     OP_AND, OP_AND, OP_OR,  OP_XOR, OP_MIN, OP_MAX};
    static const char *const PARTS[] = {"lo", "hi", "wide"};
    bool is_signed = draw(&p->state, 2);
    unsigned other = any_width(p);
    const Cell *a = any_register(p, bits), *b = any_operand(p, bits);
    const Cell *places =
        draw(&p->state, 4) ? literal(p, 32, draw(&p->state, bits + 2)) : any_register(p, 32);
    const char *part = PARTS[draw(&p->state, bits == 64 ? 2 : 3)];
    Type to = any_type(p, other), from = any_type(p, bits);
    switch (draw(&p->state, 18)) {
    // clang-format off
    case 0: binary(p, OP_SHL, false, a, places); break;
    case 1: case 2: binary(p, OP_SHR, is_signed, a, places); break;
    case 3: multiply(p, part, is_signed, a, b, is_signed ? NULL : any_register(p, bits << equals(part, "wide"))); break;
    case 4: case 5: convert(p, other, to, from, a); break;
    case 6: compare(p, is_signed, a, b); break;
    case 7: choose(p, a, b, compare(p, is_signed, a, b)); break;
    case 8: a = any_operand(p, bits); choose(p, a, b, any_register(p, 1)); break;
    case 9: add_logic(p); break;
    case 10: if (bits > 16 && !is_signed) extract(p, a); else invert(p, is_signed, a); break;
    case 11: divide(p, is_signed, a); break;
    case 12: divide_by_power(p, a); break;
    default: binary(p, OPCODES[draw(&p->state, COUNT_OF(OPCODES))], is_signed, a, b);
        // clang-format on
    }
}

/* A factor that is slightly off fails first next to the largest multiples of its divisor. */
static uint64_t any_input(RandomProgram *p, unsigned bits, int sample)
{
    Exact top = (Exact)1 << (bits - (sample & 1)), multiple = top / p->divisor * p->divisor;
    return sample < 8 ? cut((multiple - (sample >> 1 & 1)) * (sample & 4 ? -1 : 1), bits)
                      : edge_number(&p->state, bits);
}

static const char *write_program(RandomProgram *p)
{
    Text head = {.arena = p->body.arena};
    p->divisor = 3 + (int64_t)draw(&p->state, draw(&p->state, 2) ? 30 : 30000);
    for (unsigned i = 0; i < PARAMETERS; i++) {
        unsigned bits = 16U << i % 3;
        text_separate(&head, ", ");
        text_format(&head, ".param .u%u p%u", bits, i);
        Cell *cell =
            emit(p, bits, typed(p, "ld.param", false, bits), arena_format(head.arena, "[p%u]", i));
        for (int s = 0; s < SAMPLES; s++)
            cell->samples[s] = any_input(p, bits, s);
    }
    Cell *thread = emit(p, 32, "mov.u32", "%tid.x");
    for (int s = 0; s < SAMPLES; s++)
        thread->samples[s] = edge_number(&p->state, 10);
    compare(p, true, thread, &p->cells[1]);
    unsigned usual = any_width(p);
    for (int step = 0; step < STEPS; step++)
        add_step(p, draw(&p->state, 3) ? usual : any_width(p));
    return arena_format(head.arena, ".version 8.0 .target sm_90 .entry k(%s) {\n%sret; }",
                        text_string(&head), text_string(&p->body));
}

/* ---- What a value comes to ---- */

typedef struct {
    const RandomProgram *program;
    int sample;
    uint64_t *numbers; /* by id */
} Valuation;

static Exact operand_of(const Valuation *v, const Value *value, uint32_t index, TypeKind kind)
{
    const Value *operand = value->operands[index];
    return taken_as(v->numbers[operand->id], operand->type.bits, kind == KIND_SIGNED);
}

static Exact folded(const Valuation *v, const Value *value, Opcode opcode, TypeKind kind)
{
    Exact result = operand_of(v, value, 0, kind);
    for (uint32_t i = 1; i < value->count; i++)
        result = apply(opcode, result, operand_of(v, value, i, kind));
    return result;
}

static Exact number_of(const Valuation *v, const Value *value)
{
    TypeKind kind = value->source.kind;
    uint64_t sum = (uint64_t)value->number;
    for (uint32_t i = 0; value->kind == VALUE_POLYNOMIAL && i < value->count; i += 2)
        sum += v->numbers[value->operands[i]->id] * v->numbers[value->operands[i + 1]->id];
    switch (value->kind) {
    // clang-format off
    case VALUE_CONSTANT: case VALUE_POLYNOMIAL: return sum;
    case VALUE_PRODUCT: return folded(v, value, OP_MUL, KIND_BITS);
    case VALUE_EXTEND: case VALUE_TRUNCATE: return operand_of(v, value, 0, kind);
    case VALUE_DIVIDE: return folded(v, value, OP_DIV, kind);
    case VALUE_REMAINDER: return folded(v, value, OP_REM, kind);
    case VALUE_ALL: return folded(v, value, OP_AND, KIND_BITS);
    case VALUE_ANY: return folded(v, value, OP_OR, KIND_BITS);
    case VALUE_NOT: return !operand_of(v, value, 0, KIND_BITS);
    // clang-format on
    case VALUE_SYMBOL:
        return v->program
            ->cells[is_symbol(value, SYMBOL_PARAMETER) ? parameter_position(value) : PARAMETERS]
            .samples[v->sample];
    case VALUE_COMPARE:
        return holds(value->operation, operand_of(v, value, 0, kind),
                     operand_of(v, value, 1, kind));
    case VALUE_SELECT:
        return operand_of(v, value, operand_of(v, value, 0, KIND_BITS) ? 1 : 2, KIND_BITS);
    case VALUE_OPERATION:
        return folded(v, value, value->operation, value->type.kind) >>
               (value->number == MOD_HI ? value->type.bits : 0);
    default:
        ck_abort_msg("a value of kind %d", value->kind);
    }
}

/* Operands come before their users in a table. Returns false if a range or a count of zeros is
 * wrong. */
static bool valuate(Valuation *v, const ValueTable *table)
{
    for (uint32_t id = 0; id < table->values.count; id++) {
        const Value *value = table->values.items[id];
        v->numbers[id] = cut(number_of(v, value), value->type.bits);
        if (v->numbers[id] > value->highest || cut(v->numbers[id], value->zeros))
            return false;
    }
    return true;
}

static const Value *sampled_input(ValueTable *table, const Value *part, void *context)
{
    return part->kind == VALUE_SYMBOL
               ? constant(table, part->type.bits, (int64_t)number_of(context, part))
               : NULL;
}

/* By cell. With `inputs`, those are put in, which takes the rules for constants. */
static const Value **values_of(const RandomProgram *p, Frame *frame, Valuation *inputs)
{
    const Module *module = frame->graph->module;
    const Value **values = ARENA_NEW(p->body.arena, const Value *, p->count);
    FOR_EACH_STATEMENT (statement, module, frame->graph->function) {
        const Operand *result = is_instruction(statement) ? operand_at(module, statement, 0) : NULL;
        if (!result)
            continue;
        const Value *value = definition_value(frame, definition_made(frame->graph, result));
        values[strtol(name_text(module, operand_name(module, result)) + 1, NULL, 10)] =
            inputs ? substitute(frame->table, value, sampled_input, inputs) : value;
    }
    return values;
}

static void check_sample(Valuation *v, const Value *const *values, const char *text)
{
    for (const Cell *cell = v->program->cells; cell < v->program->cells + v->program->count;
         cell++, values++)
        if (*values && ((*values)->type.bits != cell->bits ||
                        v->numbers[(*values)->id] != cell->samples[v->sample]))
            ck_abort_msg("%s is %" PRIx64 ", not %" PRIx64 ", in\n%.3500s", cell->text,
                         cell->samples[v->sample], v->numbers[(*values)->id], text);
}

/* Returns how many divisions it found that the code does not spell out. */
static int check_program(Arena *arena, uint64_t seed)
{
    RandomProgram *p = ARENA_NEW(arena, RandomProgram, 1);
    Module module;
    Error error;
    p->state = seed;
    p->body.arena = arena;
    const char *text = write_program(p);
    ck_assert_msg(parse_text("k", text, strlen(text), &module, &error), "%s", error.message);
    Graph graph = graph_build(arena, &module, &module.functions.items[0]);
    Frame *frame = frame_of(&graph);
    Valuation v = {p, SAMPLES - 1, NULL};
    const Value **values = values_of(p, frame, NULL), **constants = values_of(p, frame, &v);
    v.numbers = ARENA_NEW(arena, uint64_t, frame->table->values.count);
    for (v.sample = 0; v.sample < SAMPLES; v.sample++) {
        if (!valuate(&v, frame->table))
            ck_abort_msg("a value leaves its range in\n%.3500s", text);
        check_sample(&v, values, text);
    }
    v.sample = SAMPLES - 1;
    check_sample(&v, constants, text);
    int divisions = 0;
    for (uint32_t i = 0; i < p->count; i++)
        divisions += values[i] && values[i]->kind == VALUE_DIVIDE &&
                     equals_number(values[i]->operands[1], p->divisor);
    module_free(&module);
    return divisions;
}

START_TEST(values_compute_what_the_code_does)
{
    int divisions = 0;
    for (int seed = _i * SEEDS; seed < (_i + 1) * SEEDS; seed++) {
        Arena arena = {0};
        divisions += check_program(&arena, (uint64_t)seed);
        arena_free(&arena);
    }
    ck_assert_int_gt(divisions, SEEDS / 10);
}
END_TEST

/* ---- Loops ---- */

typedef struct {
    unsigned bits;
    bool is_signed, tests_first;
    Relation relation;
    uint64_t start, step, bound;
} RandomLoop;

static RandomLoop any_loop(uint64_t state)
{
    RandomLoop loop = {.bits = 16U << draw(&state, 3)};
    loop.is_signed = draw(&state, 2);
    loop.tests_first = draw(&state, 2);
    loop.relation = 1 + (Relation)draw(&state, 6);
    loop.start = edge_number(&state, loop.bits);
    loop.step = draw(&state, 4) ? draw(&state, 17) - 8 : edge_number(&state, loop.bits);
    loop.bound = draw(&state, 3) ? loop.start + loop.step * draw(&state, 20)
                                 : edge_number(&state, loop.bits);
    loop.bound += draw(&state, 3) - 1;
    return loop;
}

static const char *loop_text(Arena *arena, RandomLoop loop)
{
    const char *test =
        arena_format(arena, "setp.%s.%c%u p, i, 0x%" PRIx64 ";", RELATION_NAMES[loop.relation],
                     loop.is_signed ? 's' : 'u', loop.bits, cut(loop.bound, loop.bits));
    const char *step =
        arena_format(arena, "add.s%u i, i, 0x%" PRIx64 ";", loop.bits, cut(loop.step, loop.bits));
    return arena_format(
        arena,
        ".version 8.0 .target sm_90 .entry k() { .reg .pred p; .reg .b%u i; mov.b%u i, 0x%" PRIx64
        "; L: %s E: ret; }",
        loop.bits, loop.bits, loop.start,
        loop.tests_first ? arena_format(arena, "%s @!p bra E; %s bra L;", test, step)
                         : arena_format(arena, "%s %s @p bra L;", step, test));
}

static uint64_t run_loop(RandomLoop loop)
{
    uint64_t trips = !loop.tests_first;
    while (trips < MOST_TRIPS &&
           holds(loop.relation, taken_as(loop.start + trips * loop.step, loop.bits, loop.is_signed),
                 taken_as(loop.bound, loop.bits, loop.is_signed)))
        trips++;
    return trips;
}

START_TEST(a_trip_count_is_right_or_unknown)
{
    int known = 0;
    for (int seed = _i * SEEDS; seed < (_i + 1) * SEEDS; seed++) {
        RandomLoop loop = any_loop((uint64_t)seed);
        const char *text = loop_text(&test_arena, loop);
        Module module;
        Error error;
        ck_assert_msg(parse_text("k", text, strlen(text), &module, &error), "%s", error.message);
        Graph graph = graph_build(&test_arena, &module, &module.functions.items[0]);
        uint64_t trips = course_of(&graph, 0)->trips;
        ck_assert_msg(!trips || MIN(trips, MOST_TRIPS) == run_loop(loop),
                      "not %" PRIu64 " trips: %s", trips, text);
        known += trips > 1;
        module_free(&module);
    }
    ck_assert_int_gt(known, SEEDS / 10);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, values_compute_what_the_code_does, 0, BATCHES);
    tcase_add_loop_test(tests, a_trip_count_is_right_or_unknown, 0, BATCHES);
}
