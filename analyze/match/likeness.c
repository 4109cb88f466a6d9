#include "analyze/match/likeness.h"

#include "support/hash.h"
#include "support/map.h"

enum { WEIGHT_OF_WORK = 4 };

/* Reading parameters, computing an index, testing a bound and leaving. */
static bool is_boilerplate(const Form *form)
{
    bool is_index_arithmetic = form->class == CLASS_ARITHMETIC || form->class == CLASS_COMPARE ||
                               form->class == CLASS_CONVERT || form->opcode == OP_SHL;
    return form->space == SPACE_PARAM || form->class == CLASS_MOVE ||
           form->class == CLASS_CONTROL || form->opcode == OP_CVTA ||
           (is_index_arithmetic && is_integer(form->type));
}

static uint64_t key_of(const Module *module, const Statement *instruction)
{
    const Form *form = form_of(module, instruction);
    uint64_t key = hash_mix(form->opcode, is_boilerplate(form));
    FOR_EACH_OPERAND (operand, module, instruction)
        if (operand->value && is_number(operand))
            key = hash_mix(key, (uint64_t)operand->value);
    return key;
}

static int compare_entries(const void *a, const void *b)
{
    return COMPARE(((const BagEntry *)a)->key, ((const BagEntry *)b)->key);
}

Bag bag_of(Arena *arena, const Module *module, const Function *function)
{
    Arena scratch = {0};
    Map place_of = {0};
    Bag bag = {0};
    FOR_EACH_STATEMENT (statement, module, function) {
        if (!is_instruction(statement))
            continue;
        uint64_t key = key_of(module, statement);
        uint32_t place = *map_at(&scratch, &place_of, key, bag.entries.count);
        if (place >= bag.entries.count)
            ARRAY_PUSH(arena, &bag.entries, (BagEntry){key, 0});
        unsigned weight = is_boilerplate(form_of(module, statement)) ? 1 : WEIGHT_OF_WORK;
        bag.entries.items[place].weight += weight;
        bag.weight += weight;
    }
    ARRAY_SORT(&bag.entries, compare_entries);
    arena_free(&scratch);
    return bag;
}

Likeness likeness_of(const Bag *a, const Bag *b)
{
    uint64_t common = 0;
    for (uint32_t i = 0, j = 0; i < a->entries.count && j < b->entries.count;) {
        BagEntry of_a = a->entries.items[i], of_b = b->entries.items[j];
        if (of_a.key == of_b.key)
            common += MIN(of_a.weight, of_b.weight);
        i += of_a.key <= of_b.key;
        j += of_b.key <= of_a.key;
    }
    return (Likeness){(uint32_t)(2000 * common / MAX(a->weight + b->weight, 1)),
                      (uint32_t)(1000 * common / MAX(MIN(a->weight, b->weight), 1))};
}
