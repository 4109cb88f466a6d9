#include "report/words/topics.h"

#include "report/words/measured.h"
#include "support/text.h"

static const Example EXAMPLES[] = {
#include "report/words/examples.inc"
};

/* The lessons, other than those on routines, that quote the benchmark. */
static const struct {
    const char *topic, *operation;
} MEASURED[] = {
    {"precise-math", "sinf"},
    {"precise-math", "powf"},
    {"double-precision", "exp"},
    {"precise-division", "div"},
    {"precise-division", "sqrt"},
    {"integer-division", "integer-div"},
    {"wide-index", "integer-div"},
    {"use_fast_math", "sinf"},
    {"use_fast_math", "div"},
    {"div", "div"},
    {"div", "integer-div"},
    {"sqrt", "sqrt"},
    {"sqrt", "rcp"},
    {"ex2", "sinf"},
};

static const Example *find_example(const char *name)
{
    for (size_t i = 0; name && i < COUNT_OF(EXAMPLES); i++)
        if (equals(EXAMPLES[i].name, name))
            return &EXAMPLES[i];
    return NULL;
}

void add_measured(Arena *arena, Lesson *lesson, const char *operation)
{
    ARRAY_PUSH(arena, &lesson->measured, measured_speed(arena, operation));
    const char *error = measured_error(arena, operation);
    if (error)
        ARRAY_PUSH(arena, &lesson->measured, error);
}

Lesson *add_lesson(Arena *arena, Lessons *lessons, TopicKind kind, const LessonText *text)
{
    Strings names = split_at(arena, text->names, ' ');
    Lesson lesson = {.kind = kind,
                     .topic = arena_copy(arena, text->names, strcspn(text->names, " ")),
                     .title = text->title,
                     .names = names,
                     .what = text->what,
                     .example = find_example(text->example),
                     .fix = {.text = text->fix},
                     .tradeoff = text->tradeoff};
    index_lesson(arena, &lesson);
    ARRAY_PUSH(arena, lessons, lesson);
    return ARRAY_LAST(lessons);
}

Lessons all_lessons(Arena *arena)
{
    Lessons lessons = {0};
    add_finding_lessons(arena, &lessons);
    add_flag_lessons(arena, &lessons);
    add_producer_lessons(arena, &lessons);
    add_routine_lessons(arena, &lessons);
    add_opcode_lessons(arena, &lessons);
    add_change_lessons(arena, &lessons);
    FOR_EACH (Lesson, lesson, &lessons)
        for (size_t i = 0; i < COUNT_OF(MEASURED); i++)
            if (equals(MEASURED[i].topic, lesson->topic))
                add_measured(arena, lesson, MEASURED[i].operation);
    return lessons;
}

const char *topic_kind_name(TopicKind kind)
{
    static const char *const NAMES[TOPIC_KIND_COUNT] = {"cause", "hazard",   "change",  "check",
                                                        "flag",  "producer", "routine", "opcode"};
    return NAMES[kind];
}
