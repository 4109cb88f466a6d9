#include "analyze/check/features_used.h"

#include "support/map.h"

typedef struct {
    const Checker *checker;
    Map by_form, by_name; /* indices into `features` */
    UsedFeatures features;
} FeatureSearch;

static unsigned count_operands(const Module *module, const Statement *instruction)
{
    unsigned count = 0;
    const Operand *operand = module->operands.items + instruction->operands.first;
    for (const Operand *end = operand + instruction->operands.count; operand < end;
         operand = operand_after(operand))
        count += operand->joint == JOINT_COMMA && !(operand->flags & IS_GUARD);
    return count;
}

/* A feature that is new has no name yet. */
static UsedFeature *feature_at(FeatureSearch *search, Map *map, uint64_t key)
{
    Arena *arena = search->checker->scratch;
    uint32_t index = *map_at(arena, map, key, search->features.count);
    if (index == search->features.count)
        ARRAY_PUSH(arena, &search->features, (UsedFeature){0});
    return &search->features.items[index];
}

static void note_form(FeatureSearch *search, uint32_t function, const Statement *instruction)
{
    const Module *module = search->checker->module;
    unsigned operands = count_operands(module, instruction);
    UsedFeature *feature =
        feature_at(search, &search->by_form, (uint64_t)instruction->id << 32 | operands);
    if (!feature->name) {
        const Form *form = form_of(module, instruction);
        feature->name = form->text;
        feature->needs = needs_of_instruction(search->checker->scratch, form, operands);
    }
    add_to_finding(&feature->uses, function, instruction);
}

static void note_symbols(FeatureSearch *search, uint32_t function, const Statement *instruction)
{
    const Module *module = search->checker->module;
    FOR_EACH_OPERAND (operand, module, instruction) {
        if (operand->kind != OPERAND_SYMBOL)
            continue;
        UsedFeature *feature = feature_at(search, &search->by_name, operand->id);
        if (!feature->name) {
            feature->name = name_text(module, operand->id);
            feature->needs = needs_of_special_register(search->checker->scratch, feature->name);
        }
        add_to_finding(&feature->uses, function, instruction);
    }
}

Target checked_target(const Checker *checker)
{
    if (!checker->module->is_fragment || !checker->settings->gpu)
        return parse_target(checker->module->target);
    Target richest = {parse_target(checker->settings->gpu).number, 'a'};
    return first_version_with(richest) ? richest : (Target){.number = richest.number};
}

UsedFeatures find_used_features(const Checker *checker)
{
    const Module *module = checker->module;
    FeatureSearch search = {.checker = checker};
    if (!first_version_with(checked_target(checker)))
        return search.features;
    FOR_EACH (const uint32_t, function, &checker->functions)
        FOR_EACH_STATEMENT (statement, module, &module->functions.items[*function])
            if (is_instruction(statement)) {
                note_form(&search, *function, statement);
                note_symbols(&search, *function, statement);
            }
    return search.features;
}
