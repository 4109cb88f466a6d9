/* What ptxas itself says of a loss, such as a directive that it ignores. */
#include "analyze/hazards/rule.h"

#include "support/text.h"

enum { LEAST_COST = 64 };

/* A warning that names no function is held against the first kernel. */
static const AssemblerWarning *loss_in(const Analysis *analysis, uint32_t function)
{
    const Function *functions = analysis->module.functions.items;
    FOR_EACH (const AssemblerWarning, warning, &analysis->machine.warnings) {
        uint32_t about = warning->function;
        for (uint32_t i = 0; about == NONE && i <= function; i++)
            about = functions[i].is_kernel && functions[i].has_body ? i : NONE;
        if (warning->is_of_loss && about == function)
            return warning;
    }
    return NULL;
}

static void find(HazardSearch *search)
{
    if (loss_in(search->own->analysis, search->own->function))
        note_occurrence(search, NONE, MAX(search->own->cost, LEAST_COST));
}

static bool is_news(const HazardSearch *search)
{
    return !search->other || (search->other->analysis->machine.functions &&
                              !loss_in(search->other->analysis, search->other->function));
}

static bool may_differ(const Analysis *const sides[SIDES], const FunctionPair *pair)
{
    return loss_in(sides[SIDE_A], pair->function[SIDE_A]) ||
           loss_in(sides[SIDE_B], pair->function[SIDE_B]);
}

static Remark describe(const HazardSearch *search, const HazardSearch *other,
                       const Occurrence *occurrence)
{
    const AssemblerWarning *warning = loss_in(search->own->analysis, search->own->function);
    int length = (int)strlen(warning->text) - ends_with(warning->text, ".");
    (void)other;
    (void)occurrence;
    return (Remark){.text = arena_format(search->arena, "ptxas warns%s: %.*s",
                                         warning->function == NONE ? " of the module" : "", length,
                                         warning->text)};
}

static const char HEED_IT[] = "Do what the warning asks, or report it to the compiler's authors.";

static const Wording WORDING = {
    "assembler-warning",
    "A warning from the assembler",
    "ptxas says that it has ignored something that the code asks for, or that it had to give up "
    "speed. The PTX looks as intended, and the machine code is not.",
    "Do what the warning asks. For setmaxnreg, state the registers at entry, with "
    "__launch_bounds__(threads, blocks) or __maxnreg__. For wgmma, keep other uses of its "
    "registers outside the stretch between the fence and the wait.",
    "None in general: the code then runs as it was written.",
    .fix_for = {[PRODUCER_LLVM] = HEED_IT,
                [PRODUCER_NUMBA] = HEED_IT,
                [PRODUCER_RUST] = HEED_IT,
                [PRODUCER_JULIA] = HEED_IT,
                [PRODUCER_TRITON] = ("Triton writes the instructions that ptxas names. Try other "
                                     "tiles, num_warps or layouts of the operands of tl.dot, and "
                                     "keep other uses of its accumulator out of the loop."),
                [PRODUCER_CUPY] = "Do what the warning asks.",
                [PRODUCER_INDUCTOR] =
                    ("Try another release of PyTorch, or report the warning to its authors."),
                [PRODUCER_XLA] =
                    ("Try another release of JAX, or report the warning to its authors.")}};

const Hazard ASSEMBLER_WARNING_RULE = {.wording = &WORDING,
                                       .flags = COVERS_CALLEES,
                                       .pipe = PIPE_WAITING,
                                       .find = find,
                                       .is_news = is_news,
                                       .may_differ = may_differ,
                                       .describe = describe};
