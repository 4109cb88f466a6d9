#include "analyze/compare/forecast.h"

#include "support/text.h"

enum {
    FAST_INSTRUCTION_BYTES = 35, /* "\tsin.approx.ftz.f32 \t%f12, %f11;\n" */
    SUFFIX_BYTES = 4,            /* ".ftz", and what "approx" has over "rn" */
    FAST_BODY_BYTES = 330,       /* what -G leaves of a routine's function */
    FIRST_TANH_TARGET = 75,
    TENTH_OF_DECADE = 126, /* the tenth root of ten, in percent */
};

#define NUMBERED_OPERANDS 2.3  /* in an average instruction */
#define FIRST_TANH_VERSION 8.8 /* CUDA 12.9 replaces tanhf, and 12.4 does not */

static bool clang_replaces(Routine routine)
{
    static const char *const NAMES[] = {"sinf", "cosf", "sincosf", "logf", "log2f"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (equals(NAMES[i], routine_name(routine)))
            return true;
    return false;
}

int64_t fast_form_bytes(Routine routine)
{
    return (int64_t)FAST_INSTRUCTION_BYTES * fast_instructions(routine);
}

bool fast_math_replaces(const Build *build, Routine routine)
{
    if (build->producer == PRODUCER_LLVM)
        return clang_replaces(routine);
    if (is_always_replaced(routine) || !fast_instructions(routine))
        return fast_instructions(routine);
    return build->target && target_number(build->target) >= FIRST_TANH_TARGET &&
           build->ptx_version && strtod(build->ptx_version, NULL) >= FIRST_TANH_VERSION;
}

static bool goes(const Analysis *analysis, uint32_t statement)
{
    uint32_t site = analysis->sites.of_statement[statement];
    return site != NONE && analysis->sites.items[site].kind == SITE_INLINED &&
           fast_math_replaces(&analysis->build, analysis->sites.items[site].routine);
}

/* clang's fast math leaves subnormal numbers alone. */
static int ftz_bytes(const Analysis *analysis)
{
    return analysis->build.producer == PRODUCER_LLVM ? 0 : SUFFIX_BYTES;
}

static int64_t added_suffixes(const Analysis *analysis, uint32_t index)
{
    const Module *module = &analysis->module;
    Traits traits = form_traits(form_of(module, statement_at(module, index)));
    bool is_own_code = analysis->sites.of_statement[index] == NONE;
    Traits rounded = TRAIT_BIT(TRAIT_ROUNDED_DIVISION) | TRAIT_BIT(TRAIT_ROUNDED_SQRT);
    return (traits & TRAIT_BIT(TRAIT_NOT_FTZ) ? ftz_bytes(analysis) : 0) +
           (is_own_code && traits & rounded ? SUFFIX_BYTES : 0);
}

/* The line info of a site goes with it, except for one `.loc`. So does a frame that only it used.
 */
static int64_t statement_saving(const Analysis *analysis, uint32_t index, bool keeps_frame)
{
    const Module *module = &analysis->module;
    const Statement *statement = statement_at(module, index);
    bool is_frame =
        analysis->owners[index] == OWNER_ROUTINE && analysis->sites.of_statement[index] == NONE;
    if (statement->kind == STATEMENT_LOC ? goes(analysis, index - 1) && goes(analysis, index + 1)
                                         : goes(analysis, index) || (is_frame && !keeps_frame))
        return statement_bytes(module, statement);
    return is_instruction(statement) ? -added_suffixes(analysis, index) : 0;
}

/* With fewer registers, those that stay get shorter numbers: one digit for each factor of ten. */
static int64_t shorter_numbers(int64_t instructions, int64_t gone)
{
    int64_t left = MAX(instructions - gone, 1), tenths_of_digit = 0;
    for (int64_t count = 100 * left; count * TENTH_OF_DECADE / 100 <= 100 * instructions;
         tenths_of_digit++)
        count = count * TENTH_OF_DECADE / 100;
    return (int64_t)((double)(left * tenths_of_digit) / 10 * NUMBERED_OPERANDS);
}

int64_t fast_math_saving(const Analysis *analysis, uint32_t function)
{
    const Function *body = &analysis->module.functions.items[function];
    const FunctionFacts *facts = &analysis->functions[function];
    if (facts->serves != NO_ROUTINE)
        return fast_math_replaces(&analysis->build, facts->serves)
                   ? MAX(facts->size.bytes - FAST_BODY_BYTES, 0)
                   : 0;
    const uint32_t *count = facts->tally.count;
    if (!facts->sites.count)
        return -ftz_bytes(analysis) * (int64_t)count[TRAIT_NOT_FTZ] -
               SUFFIX_BYTES * (int64_t)(count[TRAIT_ROUNDED_DIVISION] + count[TRAIT_ROUNDED_SQRT]);
    int64_t saving = 0, gone = 0;
    FOR_EACH_INDEX (i, facts->sites) {
        const Site *site = &analysis->sites.items[i];
        if (goes(analysis, site->anchor)) {
            saving -= fast_form_bytes(site->routine);
            gone += site->size.instructions - fast_instructions(site->routine);
        }
    }
    FOR_EACH_INDEX (i, body->statements)
        saving += statement_saving(analysis, i, !gone);
    return saving + shorter_numbers(facts->size.instructions, gone);
}

int64_t fast_math_table_saving(const Analysis *analysis)
{
    int64_t saving = 0;
    for (Routine routine = 0; routine < ROUTINE_COUNT; routine++)
        if (analysis->tables[routine].bytes && fast_math_replaces(&analysis->build, routine))
            saving += analysis->tables[routine].bytes;
    return saving;
}
