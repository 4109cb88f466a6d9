/* Lessons on causes, hazards and checks. They use the words of the reports, and add a sample. */
#include "report/words/topics.h"

#include "analyze/check/check.h"
#include "analyze/hazards/hazards.h"
#include "report/words/measured.h"
#include "support/text.h"

static const LessonText REMAINDER = {
    .names = "unexplained",
    .title = "Bytes that fit no cause",
    .example = "unexplained",
    .what = "What is left of the difference once each cause has its share. After an edit this is "
            "usually the new code itself. ptxdiff leaves it unnamed rather than guess.",
    .fix = "Run the comparison with --patch to see the instructions that changed.",
};

/* Neighbours that share a fix share a line: "triton, numba: ...". */
static Strings other_fixes(Arena *arena, const Wording *wording)
{
    Strings fixes = {0};
    Text producers = {.arena = arena};
    for (Producer producer = PRODUCER_UNKNOWN + 1; producer < PRODUCER_COUNT; producer++) {
        const char *fix = wording->fix_for[producer];
        const char *next = producer + 1 < PRODUCER_COUNT ? wording->fix_for[producer + 1] : NULL;
        if (!fix)
            continue;
        text_separate(&producers, ", ");
        text_add(&producers, producer_name(producer));
        if (next && equals(next, fix))
            continue;
        ARRAY_PUSH(arena, &fixes, arena_format(arena, "%s: %s", text_string(&producers), fix));
        producers.length = 0;
    }
    return fixes;
}

static void add_worded(Arena *arena, Lessons *lessons, TopicKind kind, const Wording *wording)
{
    LessonText text = {wording->id,  wording->title, wording->id,
                       wording->why, wording->fix,   wording->tradeoff};
    Lesson *lesson = add_lesson(arena, lessons, kind, &text);
    lesson->fix = general_fix(arena, wording, PRODUCER_NVVM);
    lesson->other_fixes = other_fixes(arena, wording);
    const char *slowdown = measured_slowdown(arena, wording->id);
    if (slowdown)
        ARRAY_PUSH(arena, &lesson->measured, slowdown);
}

void add_finding_lessons(Arena *arena, Lessons *lessons)
{
    for (CauseId cause = 0; cause < CAUSE_COUNT; cause++)
        add_worded(arena, lessons, TOPIC_CAUSE, cause_wording(cause));
    add_lesson(arena, lessons, TOPIC_CAUSE, &REMAINDER);
    for (HazardId hazard = 0; hazard < HAZARD_COUNT; hazard++)
        add_worded(arena, lessons, TOPIC_HAZARD, hazard_wording(hazard));
    for (CheckId check = 0; check < CHECK_COUNT; check++)
        add_worded(arena, lessons, TOPIC_CHECK, check_wording(check));
}
