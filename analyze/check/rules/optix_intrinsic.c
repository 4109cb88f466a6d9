/* Calls to intrinsics that the user's release of OptiX 7 or later does not have. */
#include "analyze/check/checker.h"

#include "support/text.h"

typedef struct {
    const char *name;         /* one that ends in _ takes a digit */
    const char *first, *last; /* releases; `last` is NULL if the newest still has it */
} Intrinsic;

#include "analyze/check/rules/optix_intrinsics.inc"

static const Intrinsic *find_intrinsic(const char *name)
{
    for (const Intrinsic *known = INTRINSICS; known < INTRINSICS + COUNT_OF(INTRINSICS); known++)
        if (ends_with(known->name, "_")
                ? starts_with(name, known->name) && strlen(name) == strlen(known->name) + 1
                : equals(name, known->name))
            return known;
    return NULL;
}

/* 7.2.1 is not past 7.2. */
static bool is_past(Arena *arena, const char *release, const char *last)
{
    return is_older(arena_format(arena, "%s.999", last), release);
}

/* The driver compiles the module, and may know more than the headers tell: hence the warnings. */
static void judge(Checker *checker, CheckFinding calls, const char *name, const Intrinsic *known)
{
    const char *release = checker->settings->optix;
    if (!known && !is_past(checker->scratch, release, NEWEST_OPTIX))
        add_problem(checker, SEVERITY_WARNING, calls,
                    "%s is in the headers of no release from OptiX 7.0 to " NEWEST_OPTIX ".", name);
    else if (known && is_older(release, known->first))
        add_problem(checker, SEVERITY_ERROR, calls,
                    "%s came with OptiX %s, so OptiX %s does not have it.", name, known->first,
                    release)
            ->fix = arena_format(
            checker->arena, "Compile with the headers of OptiX %s, or move to OptiX %s or later.",
            release, known->first);
    else if (known && known->last && is_past(checker->scratch, release, known->last))
        add_problem(checker, SEVERITY_WARNING, calls,
                    "%s left the headers after OptiX %s, so OptiX %s may refuse it.", name,
                    known->last, release)
            ->fix = arena_format(checker->arena, "Compile with the headers of OptiX %s.", release);
}

static void check_intrinsics(Checker *checker)
{
    const Module *module = checker->module;
    if (checker->own_optix != OPTIX_MODERN)
        return;
    CheckFinding *calls = ARENA_NEW(checker->scratch, CheckFinding, module->names.entries.count);
    FOR_EACH (const uint32_t, function, &checker->functions)
        FOR_EACH_STATEMENT (statement, module, &module->functions.items[*function])
            if (optix_api_called(module, statement) == OPTIX_MODERN)
                add_to_finding(&calls[operand_name(module, call_target(module, statement))],
                               *function, statement);
    const char *release = checker->settings->optix, **oldest = &checker->result.oldest_optix;
    for (Name name = 0; name < module->names.entries.count; name++) {
        if (!calls[name].first)
            continue;
        const Intrinsic *known = find_intrinsic(name_text(module, name));
        if (known && (!*oldest || is_older(*oldest, known->first)))
            *oldest = known->first;
        if (release && optix_api_of(release) == OPTIX_MODERN)
            judge(checker, calls[name], name_text(module, name), known);
    }
}

const Check OPTIX_INTRINSIC_CHECK = {
    .wording =
        {
            .id = "optix-intrinsic",
            .title = "An intrinsic of another OptiX release",
            .why = "The device functions of OptiX are calls to intrinsics, which its headers spell "
                   "out. Releases add some and drop others: optixTrace calls _optix_trace_N up to "
                   "7.2, and _optix_trace_typed_32 since. PTX that is kept in a repository easily "
                   "falls out of step with the host code.",
            .fix = "Compile the module with the headers of the release that the host code uses.",
            .tradeoff = "A newer release needs a newer driver.",
        },
    .in_module = check_intrinsics,
};
