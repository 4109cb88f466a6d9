/* A library holds one source once for each target, and spreads a program over many modules. So one
 * module can solve another's problem, and a warning can come a hundred times. */
#include "analyze/check/check.h"

#include "analyze/check/linking.h"
#include "support/hash.h"
#include "support/map.h"

typedef struct {
    Arena arena;
    Map loads;         /* by file and kernels: a module with them suits the user's GPU */
    Map first_of_kind; /* an index into `kept` */
    ARRAY(Problem *) kept;
} ModuleSurvey;

static void survey_module(ModuleSurvey *survey, const CheckedModule *module, const char *gpu)
{
    if (gpu && module->kernels && runs_on(parse_target(module->target), parse_target(gpu).number))
        map_put(&survey->arena, &survey->loads, hash_mix(module->kernels, module->file), true);
}

static bool is_solved(const ModuleSurvey *survey, const CheckedModule *module,
                      const Problem *problem)
{
    return problem->id == CHECK_TARGET_TOO_NEW && problem->severity != SEVERITY_ERROR &&
           map_get(&survey->loads, hash_mix(module->kernels, module->file)) != NONE;
}

/* Equal for problems that repeat in one file. 0 for an error, which needs its own line mended. */
static uint64_t kind_of(const CheckedModule *module, const Problem *problem)
{
    uint64_t kind = hash_mix(hash_mix(problem->id, problem->severity), module->file);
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
        uint64_t kind = kind_of(module, problem);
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

void weigh_modules_together(Arena *arena, CheckedModules *modules, const CheckSettings *settings)
{
    ModuleSurvey survey = {0};
    link_modules(arena, modules);
    FOR_EACH (const CheckedModule, module, modules)
        survey_module(&survey, module, settings->gpu);
    FOR_EACH (CheckedModule, module, modules)
        thin_out(&survey, module);
    arena_free(&survey.arena);
}
