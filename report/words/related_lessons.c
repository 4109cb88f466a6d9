/* Which lessons a lesson leads to: those that its words name, and those of a table. */
#include "report/words/lesson.h"

#include "analyze/routines/sites.h"
#include "support/text.h"

#include <ctype.h>

/* The first topic of a row leads to each of the others, and each of those back to it. */
static const char *const NEIGHBOURS[] = {
    "libdevice precise-math use_fast_math madc.hi sinf powf",
    "madc.hi sinf cosf optix-madc",
    "precise-math precise-division ex2.approx",
    "double-precision libdevice",
    "strided-access bank-conflict scalar-access ld.global",
    "bank-conflict ld.shared",
    "local-memory spills unrolling",
    "occupancy spills less-reuse lost-pipelining",
    "lost-pipelining scalar-access unrolling",
    "more-synchronisation less-reuse data-race",
    "inlining unrolling unused-functions call.uni",
    "extra-functions unused-functions",
    "contended-atomic atomic-loop atom.add",
    "integer-division wide-index div.s32",
    "precise-division div.rn sqrt.rn",
    "divergent-branch bra.uni",
    "repeated-access lost-read-only-loads ld.global",
    "generic-addressing cvta.global",
    "lost-tensor-cores mma.sync scalar-half",
    "no-fma fma.rn",
    "debug-build unoptimised line-info optix-debug",
    "asserts printf bounds-checks",
    "needs-target target-too-new needs-ptx-version",
    "assembler undeclared needs-target resource-limit",
    "defined-twice unresolved-call",
    "dead-loop dead-code",
};

typedef struct {
    Arena *arena;
    const Lessons *lessons;
    const Lesson *from;
    Lessons found;
} LessonSearch;

static void add(LessonSearch *s, const char *topic)
{
    const Lesson *lesson = lesson_on(s->lessons, topic);
    if (!lesson || equals(lesson->title, s->from->title))
        return;
    FOR_EACH (const Lesson, known, &s->found)
        if (known->topic == lesson->topic)
            return;
    ARRAY_PUSH(s->arena, &s->found, *lesson);
}

/* Plain words such as "and" or "call" are topics too, but seldom meant as such. */
static bool looks_like_topic(const char *word)
{
    return (*word == '-' && word[1]) || (isalpha((unsigned char)*word) && strpbrk(word, "-.")) ||
           equals(word, "libdevice") ||
           (ends_with(word, "f") && routine_called(word) != NO_ROUTINE);
}

static void add_named_in(LessonSearch *s, const char *text)
{
    while (text && *(text += strspn(text, " ,;:()"))) {
        size_t length = strcspn(text, " ,;:()");
        const char *word = arena_copy(s->arena, text, length - (text[length - 1] == '.'));
        if (looks_like_topic(word))
            add(s, word);
        text += length;
    }
}

static bool is_about(const LessonSearch *s, const char *topic)
{
    const Lesson *lesson = lesson_on(s->lessons, topic);
    return lesson && equals(lesson->topic, s->from->topic) &&
           (lesson->kind == TOPIC_OPCODE) == (s->from->kind == TOPIC_OPCODE);
}

Lessons related_lessons(Arena *arena, const Lessons *lessons, const Lesson *lesson)
{
    LessonSearch s = {.arena = arena, .lessons = lessons, .from = lesson};
    for (size_t row = 0; row < COUNT_OF(NEIGHBOURS); row++) {
        Strings topics = split_at(arena, NEIGHBOURS[row], ' ');
        bool is_first = is_about(&s, topics.items[0]);
        for (uint32_t i = 1; i < topics.count; i++)
            if (is_first || is_about(&s, topics.items[i]))
                add(&s, topics.items[is_first ? i : 0]);
    }
    add_named_in(&s, lesson->what);
    add_named_in(&s, lesson->fix.text);
    add_named_in(&s, lesson->tradeoff);
    return s.found;
}
