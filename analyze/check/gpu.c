/* Whether the module loads on the GPU that the user names. */
#include "analyze/check/checker.h"

#include "support/text.h"

static const char *reach_of(Target target)
{
    if (target.suffix == 'a')
        return "that architecture only";
    return target.suffix == 'f' ? "that GPU and later ones of its family"
                                : "that GPU and later ones";
}

/* A driver takes from a fat binary whatever suits the GPU, be it PTX or machine code. */
static bool comes_from_binary(const Input *input)
{
    return strstr(input->form, "binary") || equals(input->form, "cuobjdump output");
}

void check_gpu(Checker *checker)
{
    const char *gpu = checker->settings->gpu;
    Target target = parse_target(checker->module->target);
    if (!gpu || !target.number || runs_on(target, parse_target(gpu).number))
        return;
    bool has_doubt = comes_from_binary(checker->input);
    const char *message =
        arena_format(checker->arena, "PTX for %s runs on %s, so it cannot load on %s.%s",
                     checker->module->target, reach_of(target), gpu,
                     has_doubt ? " The binary may hold other code for that GPU." : "");
    Problem *problem =
        add_problem(checker, CHECK_TARGET_TOO_NEW, has_doubt ? SEVERITY_WARNING : SEVERITY_ERROR,
                    find_header(checker, ".target"), message);
    problem->fix = arena_format(checker->arena, "Compile with -arch=compute_%u or lower.",
                                parse_target(gpu).number);
}
