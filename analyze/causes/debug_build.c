/* -G, which the .target line gives away. */
#include "analyze/causes/claims.h"
#include "analyze/causes/whole_build.h"

static bool is_build_of(const Analysis *analysis)
{
    return analysis->build.settings[SETTING_DEBUG].answer == ANSWER_YES;
}

static bool is_in(const Analysis *analysis, uint32_t function)
{
    (void)function;
    return is_build_of(analysis);
}

static void in_module(Claims *c, int side)
{
    claim_unoptimised_module(c, side, "has `debug` on its .target line");
}

// clang-format off
static const Wording WORDS = {
    "debug-build", "A debug build",
    "Device debugging (-G) turns the optimiser off, keeps functions as calls, and adds debug sections and line info.",
    "Drop -G, which Visual Studio's Debug configuration sets. For profiling, -lineinfo is enough.",
    "A debugger can no longer step through kernels reliably or show their variables.",
    .nvcc = {.drop = "-G"}, .clang = {.add = "-O3", .drop = "-O0 -g"},
    .plain_why = "A build for debugging turns the optimiser off, keeps functions as calls, and adds debug sections and line info.",
    .fix_for = {
     [PRODUCER_LLVM] = "Build with optimisation and without device debug info (in clang, -O3 and no -g).",
     [PRODUCER_NUMBA] = "Drop debug=True and opt=False from @cuda.jit. For profiling, lineinfo=True is enough.",
     [PRODUCER_RUST] = "Build in release mode.",
     [PRODUCER_TRITON] = "Unset TRITON_DEBUG and drop debug=True.",
     [PRODUCER_CUPY] = "Unset CUPY_CUDA_COMPILE_WITH_DEBUG, and take device debugging out of the kernel's options."}};
// clang-format on

const Cause DEBUG_BUILD_CAUSE = {.wording = &WORDS,
                                 .confidence = CONFIDENCE_HIGH,
                                 .flags = IS_OF_WHOLE_BUILD | COMES_FROM_FLAG | IS_MODULE_SETTING,
                                 .reason = "was built for debugging, without optimisation",
                                 .saving = "is a debug build, which neither unrolls nor inlines",
                                 .in_function = claim_unoptimised_function,
                                 .in_module = in_module,
                                 .is_in = is_in,
                                 .is_build_of = is_build_of};
