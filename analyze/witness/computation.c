/* Instructions that only compute. Integers are worked out, and floats get an identity. */
#include "analyze/witness/block_run.h"

enum { MOST_HASHED = 8, SMALL_MASK = 1 << (WINDOW_BITS - 1) };

static bool is_commutative(Opcode opcode)
{
    return opcode == OP_ADD || opcode == OP_MUL || opcode == OP_MIN || opcode == OP_MAX ||
           opcode == OP_FMA || opcode == OP_MAD || opcode == OP_AND || opcode == OP_OR ||
           opcode == OP_XOR;
}

static void compute_identity(Run *run, const Step *step)
{
    const Statement *statement = statement_at(run->module, step->statement);
    Contents result = {.knowledge = KNOWS_IDENTITY};
    BlockColumn sources[MOST_HASHED];
    uint32_t count = 0;
    FOR_EACH_OPERAND (operand, run->module, statement) {
        if (is_group(operand) || operand->flags & (IS_WRITTEN | IS_GUARD))
            continue;
        Contents source = read_operand(run, operand);
        inherit(&result, source);
        if (source.knowledge == KNOWS_NUMBER && source.column.spread)
            result.flags |= FROM_THREAD_INDEX;
        if (count < MOST_HASHED)
            sources[count++] = source.column;
    }
    /* Without a value of their own, or with a carry, these are no function of their operands. */
    Opcode opcode = step->form->opcode;
    if (!count || opcode == OP_ADDC || opcode == OP_SUBC || opcode == OP_MADC)
        result.knowledge = KNOWS_NOTHING;
    /* What follows from inputs is as free as they are. What is fixed must not be guessed at. */
    result.flags |= result.inputs ? FROM_DATA : 0;
    if (!(result.flags & FROM_DATA) && step->form->type.kind != KIND_FLOAT)
        result.knowledge = KNOWS_NOTHING;
    if (step->form->class == CLASS_TEXTURE)
        result.flags |= FROM_DATA;
    if (result.knowledge)
        result.column = hash_columns(&run->store, step->form->hash, sources, count,
                                     is_commutative(opcode), run->threads);
    FOR_EACH_OPERAND (operand, run->module, statement) {
        if (operand->flags & IS_WRITTEN)
            write_operand(run, operand, result);
        result.column.base =
            (int64_t)((uint64_t)result.column.base + !!(operand->flags & IS_WRITTEN));
    }
}

static void compute_integer(Run *run, const Step *step)
{
    Contents result = {.knowledge = KNOWS_NUMBER};
    BlockColumn sources[MOST_SOURCES] = {0};
    int addresses = 0;
    for (int i = 0; i < MOST_SOURCES && step->operands[i + 1]; i++) {
        Contents source = read_operand(run, step->operands[i + 1]);
        inherit(&result, source);
        sources[i] = source.column;
        addresses += (source.flags & IS_ADDRESS) != 0;
    }
    /* Only a variable's own address and an offset make an address in it. */
    Opcode opcode = step->form->opcode;
    if (addresses && (opcode == OP_SUB ? addresses > 1
                                       : opcode == OP_REM || opcode == OP_NEG ||
                                             (opcode == OP_AND && !sources[1].spread &&
                                              (uint64_t)sources[1].base < SMALL_MASK)))
        result.flags &= ~IS_ADDRESS;
    else if (addresses > 1 && opcode != OP_MIN && opcode != OP_MAX)
        result.knowledge = KNOWS_NOTHING;
    if (result.knowledge != KNOWS_NUMBER ||
        !compute_column(&run->store, step->form, sources, run->threads, &result.column)) {
        compute_identity(run, step);
        return;
    }
    if (opcode == OP_CVT && step->form->type.bits < 32) /* its register may be wider */
        result.column = column_as(&run->store, step->form->type, result.column, run->threads);
    write_operand(run, step->operands[0], result);
}

static bool is_number_of(Contents contents, int64_t number)
{
    return contents.knowledge == KNOWS_NUMBER && !contents.column.spread &&
           contents.column.base == number;
}

static Contents negated(Contents test)
{
    test.column = negated_test(test.column);
    return test;
}

static Contents join_tests(Run *run, Opcode opcode, Contents a, Contents b)
{
    bool is_decided[] = {is_number_of(a, opcode == OP_OR), is_number_of(b, opcode == OP_OR)};
    if (opcode != OP_XOR && (is_decided[0] || is_decided[1]))
        return is_decided[0] ? a : b;
    Contents result = a;
    inherit(&result, b);
    result.flags &= b.flags | ~IS_FREE_TEST;
    Form logic = {.opcode = opcode, .type = {KIND_BITS, 32}};
    BlockColumn sources[MOST_SOURCES] = {a.column, b.column};
    if (opcode != OP_XOR &&
        (is_number_of(a, opcode == OP_AND) || is_number_of(b, opcode == OP_AND))) {
        Contents other = is_number_of(a, opcode == OP_AND) ? b : a;
        other.inputs = result.inputs;
        return other;
    }
    if (result.knowledge == KNOWS_NUMBER)
        compute_column(&run->store, &logic, sources, run->threads, &result.column);
    else if (result.knowledge)
        result.column = hash_columns(&run->store, opcode, sources, 2, true, run->threads);
    return result;
}

static void compute_test_logic(Run *run, const Step *step)
{
    Contents a = read_operand(run, step->operands[1]);
    write_operand(run, step->operands[0],
                  step->form->opcode == OP_NOT ? negated(a)
                                               : join_tests(run, step->form->opcode, a,
                                                            read_operand(run, step->operands[2])));
}

static void learn_inputs(Run *run, Relation relation, Contents a, Contents b)
{
    bool varies = a.column.spread || b.column.spread, is_constant = !b.inputs && !varies;
    note_comparison(run->sample, a.inputs | b.inputs, relation,
                    (a.flags | b.flags) & FROM_BLOCK_INDEX, is_constant ? &b.column.base : NULL);
}

/* Data that all threads share is put in the order of its hashes, so that its tests agree. */
static Contents guess_test(Run *run, const Form *form, Contents a, Contents b, Contents test)
{
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++)
        hashes[i] = hash_mix(run->sample->scenario / 2,
                             (uint64_t)column_at((i ? b : a).column, first_thread(run->threads)));
    bool flips = run->sample->scenario % 2;
    Relation order = hashes[0] == hashes[1]             ? IS_EQUAL
                     : (hashes[0] < hashes[1]) != flips ? IS_LESS
                                                        : IS_GREATER;
    test.column = same_column((form->relation & order) != 0);
    test.knowledge = KNOWS_NUMBER;
    test.inputs |= test.inputs ? 0 : MEMORY_INPUT;
    return test;
}

static Contents test_of_data(Run *run, const Form *form, Contents a, Contents b, Contents test)
{
    bool is_shared[] = {agree_on(&run->store, a.column, run->threads),
                        agree_on(&run->store, b.column, run->threads)};
    if (!(test.flags & FROM_DATA))
        return (Contents){0};
    if (is_shared[0] && is_shared[1])
        return guess_test(run, form, a, b, test);
    /* A test against a thread's index, or for equality, may single out one thread. */
    bool has_index = test.flags & FROM_THREAD_INDEX ||
                     (a.knowledge == KNOWS_NUMBER && !is_shared[0]) ||
                     (b.knowledge == KNOWS_NUMBER && !is_shared[1]);
    test.flags |= has_index ? FROM_THREAD_INDEX : 0;
    if (!has_index && !is_equality(form->relation & ANY_ORDER))
        test.flags |= IS_FREE_TEST;
    test.column = hash_columns(&run->store, form->hash, (BlockColumn[]){a.column, b.column}, 2,
                               false, run->threads);
    return test;
}

static void compute_test(Run *run, const Step *step)
{
    const Form *form = step->form;
    Contents a = read_operand(run, step->operands[1]), b = read_operand(run, step->operands[2]),
             test = {.knowledge = is_integer(form->source_type) ? KNOWS_NUMBER : KNOWS_IDENTITY};
    inherit(&test, a);
    inherit(&test, b);
    test.flags &= ~(IS_ADDRESS | IS_TABLE);
    if (test.knowledge == KNOWS_NUMBER) {
        test.column = compare_columns(&run->store, form, a.column, b.column, run->threads);
        if (test.inputs)
            learn_inputs(run, form->relation, a, b);
    } else if (test.knowledge) {
        test = test_of_data(run, form, a, b, test);
    }
    const Operand *second = step->operands[0] + 1;
    Contents tests[] = {test, negated(test)};
    for (int i = 0; i < 2 && step->operands[3]; i++) {
        Opcode opcode = has_modifier(form, "and")  ? OP_AND
                        : has_modifier(form, "or") ? OP_OR
                                                   : OP_XOR;
        tests[i] = join_tests(run, opcode, tests[i], read_operand(run, step->operands[3]));
    }
    write_operand(run, step->operands[0], tests[0]);
    if (second->joint == JOINT_BAR)
        write_operand(run, second, tests[1]);
}

static void compute_choice(Run *run, const Step *step)
{
    Contents test = read_operand(run, step->operands[3]), a = read_operand(run, step->operands[1]),
             b = read_operand(run, step->operands[2]);
    if (test.knowledge != KNOWS_NUMBER) {
        compute_identity(run, step);
        return;
    }
    ThreadSet chosen = nonzero_threads(&run->store, test.column, run->threads);
    Contents result = first_thread(&chosen) == NONE ? b : a;
    if (first_thread(&chosen) != NONE && !includes_threads(&chosen, run->threads)) {
        inherit(&result, b);
        result.column = blend_columns(&run->store, &chosen, a.column, b.column);
    }
    /* A choice for the whole block is as good as a branch. */
    *(test.column.spread || result.knowledge != KNOWS_NUMBER ? &result.inputs : &run->deciding) |=
        test.inputs;
    write_operand(run, step->operands[0], result);
}

static void compute_move(Run *run, const Step *step)
{
    Contents source = read_operand(run, step->operands[1]);
    if (step->form->type.kind == KIND_PRED && is_number(step->operands[1]))
        source = number_contents(source.column.base != 0);
    write_operand(run, step->operands[0], source);
}

static bool has_plain_operands(const Step *step)
{
    for (int i = 0; i < MOST_STEP_OPERANDS && step->operands[i]; i++)
        if (is_group(step->operands[i]))
            return false;
    return step->operands[1];
}

void compute(Run *run, const Step *step)
{
    const Form *form = step->form;
    Opcode opcode = has_plain_operands(step) ? form->opcode : OP_UNKNOWN;
    if (opcode == OP_MOV || opcode == OP_CVTA)
        compute_move(run, step);
    else if (opcode == OP_SETP && form->lanes == 1)
        compute_test(run, step);
    else if (opcode == OP_SELP)
        compute_choice(run, step);
    else if (form->type.kind == KIND_PRED &&
             (opcode == OP_AND || opcode == OP_OR || opcode == OP_XOR || opcode == OP_NOT))
        compute_test_logic(run, step);
    else if (opcode != OP_UNKNOWN && step->meaning.is_exact)
        compute_integer(run, step);
    else
        compute_identity(run, step);
}
