/* Where the lessons come from. Each function appends those of one or more kinds. */
#ifndef REPORT_WORDS_TOPICS_H
#define REPORT_WORDS_TOPICS_H

#include "report/words/lesson.h"

void add_finding_lessons(Arena *arena, Lessons *lessons);
void add_flag_lessons(Arena *arena, Lessons *lessons);
void add_producer_lessons(Arena *arena, Lessons *lessons);
void add_routine_lessons(Arena *arena, Lessons *lessons);
void add_opcode_lessons(Arena *arena, Lessons *lessons);

/* Last, as a kind that is named like another topic adds its words to that lesson. */
void add_change_lessons(Arena *arena, Lessons *lessons);

typedef struct {
    const char *names; /* with spaces between them; the first is the topic */
    const char *title;
    const char *example; /* its name, or NULL */
    const char *what, *fix, *tradeoff;
} LessonText;

Lesson *add_lesson(Arena *arena, Lessons *lessons, TopicKind kind, const LessonText *text);

/* Gives a lesson its line in the list of topics, and its synonyms. */
void index_lesson(Arena *arena, Lesson *lesson);

/* Adds the speed and the error of an operation of report/words/measured.h. */
void add_measured(Arena *arena, Lesson *lesson, const char *operation);

#endif
