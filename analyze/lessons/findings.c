/* Lessons on causes, hazards and checks. They use the words of the reports, and add a sample. */
#include "analyze/lessons/topics.h"

#include "analyze/check/check.h"

static const LessonText REMAINDER = {
    .names = "unexplained",
    .title = "Bytes that fit no cause",
    .example = "unexplained",
    .what = "What is left of the difference once each cause has its share. After an edit this is "
            "usually the new code itself. ptxdiff leaves it unnamed rather than guess.",
    .fix = "Run the comparison with --patch to see the instructions that changed.",
};

static void add_worded(Arena *arena, Lessons *lessons, TopicKind kind, const Wording *wording)
{
    LessonText text = {wording->id,  wording->title, wording->id,
                       wording->why, wording->fix,   wording->tradeoff};
    Lesson *lesson = add_lesson(arena, lessons, kind, &text);
    for (Producer producer = PRODUCER_UNKNOWN + 1; producer < PRODUCER_COUNT; producer++)
        if (wording->fix_for[producer])
            ARRAY_PUSH(
                arena, &lesson->other_fixes,
                arena_format(arena, "%s: %s", producer_name(producer), wording->fix_for[producer]));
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
