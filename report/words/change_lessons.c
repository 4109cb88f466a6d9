/* A lesson on each kind of change. */
#include "report/words/topics.h"

#include "analyze/changes/change.h"

static const struct {
    const char *title;
    const char *what; /* it covers, and what a reviewer should check */
} LESSONS[CHANGE_KIND_COUNT] = {
    [CHANGE_OF_BARRIER] =
        {"A change of barriers",
         "A barrier or fence came, went, changed its scope, or now stands in another loop or under "
         "another guard. Check that a barrier still lies between each write to shared memory and "
         "the reads of other threads, and that every thread of the block reaches it."},
    [CHANGE_OF_ATOMIC] =
        {"A change of atomics",
         "An atomic operation came or went, or has another operation, type, memory order or scope. "
         "A lost atomic or a narrower scope can be a race. A new one in a loop can be slow."},
    [CHANGE_OF_WARP] = {"A change of warp operations",
                        "A shuffle, vote or reduction within the warp came, went or changed its "
                        "mode, offset or mask. Check that every lane in its mask reaches it."},
    [CHANGE_OF_SIGNATURE] =
        {"A change of parameters",
         "A parameter came, went or moved, has another type, size or alignment, or is no longer "
         "read. Without the source, param_0 is the first. A launch through the driver API or "
         "from another language is not checked against the signature, and passes wrong bytes "
         "without an error."},
    [CHANGE_OF_ATTRIBUTE] =
        {"A change of launch bounds or linkage",
         "A function has other launch bounds, another register limit or another linkage. A launch "
         "with more threads than the bound fails. A tighter bound or limit can make ptxas spill "
         "registers, which --ptxas shows."},
    [CHANGE_OF_TENSOR] = {"A change of tensor instructions",
                          "An instruction of the tensor cores came or went, or has another shape, "
                          "layout or type. A narrower accumulator changes results, and another "
                          "shape changes which thread holds which element."},
    [CHANGE_OF_TYPE] =
        {"A change of types",
         "Work moved between float and double, 32 and 64 bits, signed and unsigned, or scalar and "
         "packed halves. A wider type is safer against overflow and rounding, and costs registers "
         "and time. A narrower one needs the opposite check."},
    [CHANGE_OF_CALL] = {"A change of calls",
                        "A call came or went: to a function, to printf or assert, or to a math "
                        "routine such as expf, which counts as one call though it is inlined. A "
                        "fast form, as __expf gives, is less exact."},
    [CHANGE_OF_SHARED_MEMORY] =
        {"A change of shared memory",
         "A function declares another amount of shared memory, or its loads and stores there came, "
         "went or changed width. More of it leaves room for fewer blocks on a multiprocessor. If "
         "the size now comes from the launch, every launcher must pass it."},
    [CHANGE_OF_GLOBAL_MEMORY] =
        {"A change of global accesses",
         "Loads, stores, asynchronous copies or texture reads came or went, or have another width "
         "or cache hint. Constant and local memory count too. The figures count instructions, not "
         "how often they run. A wider access needs an address that is aligned to its width."},
    [CHANGE_BY_REWRITING] =
        {"A rewritten function",
         "Too little of the two versions matches to compare their values one by one. The rows for "
         "barriers, accesses and the like still hold. Read the rest as new code."},
    [CHANGE_OF_LOOP] =
        {"A change of loops",
         "A loop came or went, or has another start, step, bound or pragma. A loop that the "
         "compiler split into copies and a remainder is read back as one. It may also unroll a "
         "loop away, or make two of it, one for each outcome of a test."},
    [CHANGE_OF_CONDITION] = {"A change of conditions",
                             "A comparison changed, or a test came or went. A test is shown as it "
                             "holds for the code that it guards, so an early return on i >= n "
                             "reads i < n. Check the case at the boundary."},
    [CHANGE_OF_CONSTANT] =
        {"A change of constants",
         "A literal has another value, or a variable outside functions has another size or other "
         "contents. The compiler folds constants, so the value may be a product of those in the "
         "source: a division by 4 can show as 0.25."},
    [CHANGE_OF_ARITHMETIC] =
        {"A change of arithmetic",
         "A value is computed by other operations. In an expression, param_2 is the function's "
         "third parameter, param_2@8 is byte 8 of it, and ... is a part that is too long to show. "
         "Another order of float operations can change the last bits of a result."},
    [CHANGE_OF_ADDRESS] = {"A change of addresses",
                           "A load or a write has another index, which is counted in elements of "
                           "the size that it accesses. Check the bounds, and whether neighbouring "
                           "threads still touch neighbouring elements."},
    [CHANGE_OF_PLACE] =
        {"Work that moved",
         "The same instructions now stand in another loop or branch, or on the other side of an "
         "access that may touch the same memory. Work that went into a loop runs in every "
         "iteration."},
    [CHANGE_OF_ORDER] =
        {"Reordered or respelled instructions",
         "Independent instructions changed places, or other instructions compute the same values. "
         "Indices are taken not to overflow. ptxas schedules the instructions anew in any case."},
    [CHANGE_UNKNOWN] = {"A change that is unknown",
                        "Instructions differ, and ptxdiff cannot say how, or cannot tell an edit "
                        "from the compiler's work. The row names the kinds that it may be, and "
                        "--deny fails for each of them. Build both sides with one compiler and the "
                        "same options, or read the instructions with --patch."},
    [CHANGE_OF_FUNCTION] = {"A function that came, went or was renamed",
                            "A kernel or function was added, removed or renamed. A host that looks "
                            "a kernel up by its name must use the new one."},
};

void add_change_lessons(Arena *arena, Lessons *lessons)
{
    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        const char *id = change_kind_id(kind);
        /* A name such as "call" leads to its opcode, so that lesson tells of the change too. */
        const Lesson *namesake = lesson_on(lessons, id);
        Lesson *shared = namesake ? &lessons->items[namesake - lessons->items] : NULL;
        if (shared)
            shared->what = arena_format(arena, "%s As a kind of change, %s means this. %s",
                                        shared->what, id, LESSONS[kind].what);
        add_lesson(
            arena, lessons, TOPIC_CHANGE,
            &(LessonText){.names = id, .title = LESSONS[kind].title, .what = LESSONS[kind].what});
    }
}
