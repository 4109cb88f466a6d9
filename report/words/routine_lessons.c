/* Lessons on the routines of libdevice, put together from what ptxdiff knows of each. */
#include "report/words/topics.h"

#include "analyze/compare/forecast.h"
#include "analyze/routines/routines.h"

static const char LIBDEVICE[] = "comes from libdevice, NVIDIA's math library. The compiler copies "
                                "its body into each caller, so release PTX does not name it.";

static const LessonText LIBRARY = {
    .names = "libdevice",
    .title = "NVIDIA's math library, and why it makes PTX long",
    .example = "sinf",
    .what = "A GPU has instructions only for rough sines, powers of 2, logarithms and roots. The "
            "accurate sinf, expf, powf and the rest are ordinary code in libdevice, a library that "
            "comes with the toolkit. The compiler copies a routine's body to each call and drops "
            "its name, so one call can be a hundred instructions, some of them on a slow path "
            "with a loop, local memory and madc.hi. ptxdiff knows the routines by their constants "
            "and their shape, and shows each use as one line.",
    .fix = "Compile with --use_fast_math, or call an intrinsic such as __sinf where its accuracy "
           "is enough. Neither replaces a double-precision routine.",
    .tradeoff = "The fast forms are less accurate, above all for large arguments.",
};

static void describe_double(Arena *arena, Routine routine, LessonText *text)
{
    const char *float_name = routine_name(other_precision(routine));
    text->title = arena_format(arena, "The double-precision routine %s", text->names);
    text->what = arena_format(
        arena,
        "The C function %s %s C++ picks it for a double argument, and one literal such as "
        "0.1 makes an argument double. Fast math does not replace it.",
        text->names, LIBDEVICE);
    text->fix = arena_format(arena, "If a float is enough, call %s and write literals as 0.1f.",
                             float_name);
    text->tradeoff = "A float holds about 7 decimal digits, a double about 16. Most consumer GPUs "
                     "have far fewer double units than the card measured here.";
}

static void describe_float(Arena *arena, Routine routine, LessonText *text)
{
    unsigned fast = fast_instructions(routine);
    text->title = arena_format(arena, "The single-precision routine %s", text->names);
    text->what =
        arena_format(arena, "The C function %s %s %s", text->names, LIBDEVICE,
                     fast ? "Fast math replaces it with the GPU's approximate instructions."
                          : "Fast math has no shorter form of it.");
    text->fix =
        fast ? NULL : "If many copies make the file large, call it from one __noinline__ function.";
    text->tradeoff = fast ? "The fast form is less accurate, and the flag changes division and "
                            "other routines in the whole file too."
                          : "Each use then pays for a call.";
}

/* What the flag replaces depends on the compiler. */
static void add_fast_math_fixes(Arena *arena, Routine routine, Lesson *lesson)
{
    lesson->fix = general_fix(arena, cause_wording(CAUSE_PRECISE_MATH), PRODUCER_NVVM);
    if (!is_always_replaced(routine)) {
        lesson->fix.text = "Compile with --use_fast_math, for sm_75 or later. CUDA 12.9 replaces "
                           "it, and 12.4 does not.";
        return;
    }
    lesson->fix.text =
        arena_format(arena, "Compile with --use_fast_math, or call __%s.", lesson->topic);
    ARRAY_PUSH(arena, &lesson->other_fixes,
               arena_format(arena, "llvm: In clang, call __%s%s.", lesson->topic,
                            fast_math_replaces(&(Build){.producer = PRODUCER_LLVM}, routine)
                                ? ", or compile with -ffast-math"
                                : ": its fast math leaves this routine alone"));
}

void add_routine_lessons(Arena *arena, Lessons *lessons)
{
    add_lesson(arena, lessons, TOPIC_ROUTINE, &LIBRARY);
    for (unsigned i = 0; i < ROUTINE_COUNT; i++) {
        Routine routine = (Routine)i;
        LessonText text = {.names = routine_name(routine), .example = routine_name(routine)};
        (is_double_routine(routine) ? describe_double : describe_float)(arena, routine, &text);
        Lesson *lesson = add_lesson(arena, lessons, TOPIC_ROUTINE, &text);
        add_measured(arena, lesson, text.names);
        if (fast_instructions(routine))
            add_fast_math_fixes(arena, routine, lesson);
    }
}
