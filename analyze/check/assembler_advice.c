#include "analyze/check/assembler_advice.h"

static const struct {
    const char *words, *advice;
} ADVICE[] = {
    {"Arguments mismatch",
     "Compare the number, kinds and widths of the operands with the instruction's type. In inline "
     "assembly the constraint sets the width: h for 16 bits, r for 32, l for 64, f and d for "
     "floats."},
    {"Not a name of any known instruction",
     "Mend the spelling of the instruction. If it is right, the instruction is newer than this "
     "ptxas."},
    {"Unknown modifier", "Mend the spelling of the modifier. If it is right, the modifier is newer "
                         "than this ptxas."},
    {"Rounding modifier required",
     "Say how the result is rounded: .rn to the nearest float, or .rni or .rzi to an integer."},
    {"Illegal rounding modifier",
     "Drop the modifier where the result is exact. A float is rounded with .rn, .rz, .rm or .rp, "
     "and to an integer with .rni, .rzi, .rmi or .rpi."},
    {"Duplicate definition",
     "Rename one of the two. Put inline assembly that declares a register or a label in braces, "
     "since each inlined copy declares it again."},
    {"incomplete type", "Give the array a size or an initialiser. Only an .extern array, such as "
                        "dynamic shared memory, may leave its size open."},
    {"incomplete array", "Give the parameter a size, or pass a pointer to the data."},
    {"non-ASCII", "Take the character out, even from a comment or a path."},
    {"Parsing error", "Look at the token that it names, and at the end of the statement before. "
                      "Syntax from a later version of PTX than this ptxas knows fails alike."},
    {"too much shared data", "Make the arrays smaller, or declare one as extern __shared__ and "
                             "give its size at the launch."},
    {"too much global constant data",
     "A module has 64 KiB of constant memory. Move the largest tables to global memory."},
    {"without '.sync'", "Use the form that ends in _sync in CUDA, and has .sync in PTX."},
    {"32-bit address", "Hold the address in a 64-bit register. In inline assembly its constraint "
                       "is l."},
    {"minnctapersm", "Ask for fewer blocks or threads in __launch_bounds__, so that they fit one "
                     "multiprocessor."},
};

static const struct {
    CheckId check;
    const char *words;
} TOPICS[] = {
    {CHECK_NEEDS_TARGET, "requires .target"},
    {CHECK_NEEDS_TARGET, "not supported on .target"},
    {CHECK_NEEDS_TARGET, "requires PTX ISA"},
    {CHECK_NEEDS_PTX_VERSION, "requires PTX ISA"},
    {CHECK_NEEDS_PTX_VERSION, "does not support .target"},
    {CHECK_UNDECLARED, "Unknown symbol"},
    {CHECK_UNRESOLVED_CALL, "requires call prototype"},
    {CHECK_WRONG_STATE_SPACE, "State space mismatch"},
    {CHECK_RESOURCE_LIMIT, "too much shared data"},
    {CHECK_RESOURCE_LIMIT, "too much parameter space"},
    {CHECK_RESOURCE_LIMIT, "Kernel parameter size"},
};

const char *advice_on(const char *diagnostic)
{
    for (size_t i = 0; i < COUNT_OF(ADVICE); i++)
        if (strstr(diagnostic, ADVICE[i].words))
            return ADVICE[i].advice;
    return NULL;
}

bool is_topic_of(CheckId check, const char *diagnostic)
{
    for (size_t i = 0; i < COUNT_OF(TOPICS); i++)
        if (TOPICS[i].check == check && strstr(diagnostic, TOPICS[i].words))
            return true;
    return false;
}
