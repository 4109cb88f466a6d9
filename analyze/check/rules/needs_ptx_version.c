/* Instructions, special registers and targets that the module's own .version does not have. */
#include "analyze/check/features_used.h"

static void require(Checker *checker, CheckFinding where, const char *what, const char *first)
{
    if (!first || !is_older(checker->module->version, first))
        return;
    const Release *release = release_from(first);
    const char *version = release->ptx_version;
    Problem *problem = add_problem(checker, SEVERITY_ERROR, where,
                                   "%s needs PTX %s, but the file's .version is %s.", what, version,
                                   checker->module->version);
    if (!has_nvcc_flags(&checker->analysis->build))
        problem->fix = arena_format(checker->arena,
                                    "Have the compiler write PTX %s or later (in LLVM, the target "
                                    "feature +ptx%c%s).",
                                    version, version[0], version + 2);
    else if (release->toolkit)
        problem->fix = arena_format(
            checker->arena, "Compile with CUDA %s or later, or write .version %s in your own PTX.",
            release->toolkit, version);
}

static void check_needed_version(Checker *checker)
{
    Target target = parse_target(checker->module->target);
    require(checker, find_header(checker, ".target"), checker->module->target,
            first_version_with(target));
    UsedFeatures features = find_used_features(checker);
    FOR_EACH (const UsedFeature, feature, &features) {
        Versions versions = versions_with(checker->scratch, &feature->needs, target);
        if (versions.exists)
            require(checker, feature->uses, and_more(checker, feature->name, feature->uses),
                    versions.first);
    }
}

const Check NEEDS_PTX_VERSION_CHECK = {
    .wording =
        {
            .id = "needs-ptx-version",
            .title = "An instruction that the PTX version lacks",
            .why =
                "The .version line says which edition of PTX the file is written in. An "
                "instruction "
                "or a target from a later edition is refused, even by an assembler that knows it.",
            .fix = "Compile with a newer toolkit, or raise .version in a file that you wrote "
                   "yourself.",
            .tradeoff =
                "The file then needs a newer driver. An older one may refuse it with nothing "
                "but a syntax error.",
        },
    .in_module = check_needed_version,
    .needs_whole_module = true,
};
