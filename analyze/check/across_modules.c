/* A library holds one source once for each target, and spreads a program over many modules. So one
 * module can solve another's problem, and a warning can come a hundred times. */
#include "analyze/check/check.h"

#include "support/hash.h"
#include "support/map.h"

typedef struct {
    Arena arena;
    Map exported;      /* by name */
    Map loads;         /* by a module's kernels: a module with them suits the user's GPU */
    Map first_of_kind; /* an index into `kept` */
    ARRAY(Problem *) kept;
} ModuleSurvey;

static void survey_module(ModuleSurvey *survey, const CheckedModule *module, const char *gpu)
{
    for (uint32_t i = 0; i < module->exports.count; i++)
        map_put(&survey->arena, &survey->exported, hash_string(module->exports.items[i]), true);
    if (gpu && module->kernels && runs_on(parse_target(module->target), parse_target(gpu).number))
        map_put(&survey->arena, &survey->loads, module->kernels, true);
}

static bool is_solved(const ModuleSurvey *survey, const CheckedModule *module,
                      const Problem *problem)
{
    if (problem->id == CHECK_TARGET_TOO_NEW && problem->severity != SEVERITY_ERROR)
        return map_get(&survey->loads, module->kernels) != NONE;
    return problem->missing && map_get(&survey->exported, hash_string(problem->missing)) != NONE;
}

/* Equal for problems that repeat each other. 0 for an error, which needs its own line mended. */
static uint64_t kind_of(const Problem *problem)
{
    uint64_t kind = hash_mix(problem->id, problem->severity);
    if (problem->id == CHECK_TARGET_TOO_NEW)
        return kind;
    if (problem->missing)
        return hash_mix(kind, hash_string(problem->missing));
    if (problem->severity == SEVERITY_ERROR)
        return 0;
    return hash_mix(hash_mix(kind, hash_string(problem->function ? problem->function : "")),
                    hash_string(problem->message));
}

static void thin_out(ModuleSurvey *survey, CheckedModule *module)
{
    uint32_t count = 0, from_earlier_modules = survey->kept.count;
    FOR_EACH (const Problem, problem, &module->problems) {
        if (is_solved(survey, module, problem))
            continue;
        uint64_t kind = kind_of(problem);
        uint32_t first = *map_at(&survey->arena, &survey->first_of_kind, kind, survey->kept.count);
        if (kind && first < from_earlier_modules) {
            survey->kept.items[first]->other_modules++;
            continue;
        }
        module->problems.items[count] = *problem;
        ARRAY_PUSH(&survey->arena, &survey->kept, &module->problems.items[count++]);
    }
    module->problems.count = count;
}

void weigh_modules_together(CheckedModules *modules, const CheckSettings *settings)
{
    ModuleSurvey survey = {0};
    FOR_EACH (const CheckedModule, module, modules)
        survey_module(&survey, module, settings->gpu);
    FOR_EACH (CheckedModule, module, modules)
        thin_out(&survey, module);
    arena_free(&survey.arena);
}
