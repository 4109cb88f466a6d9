/* A short lesson on each thing that a report can name. */
#ifndef REPORT_WORDS_LESSON_H
#define REPORT_WORDS_LESSON_H

#include "report/words/fixes.h"

typedef enum {
    TOPIC_CAUSE,
    TOPIC_HAZARD,
    TOPIC_CHANGE,
    TOPIC_CHECK,
    TOPIC_FLAG,
    TOPIC_PRODUCER,
    TOPIC_ROUTINE,
    TOPIC_OPCODE,
    TOPIC_KIND_COUNT
} TopicKind;

/* Lines picked from real compiler output. */
typedef struct {
    const char *caption; /* the release and the options */
    const char *ptx;
} PtxExcerpt;

enum { MOST_EXCERPTS = 2 };

/* Texts of several lines have a newline after each. */
typedef struct {
    const char *name, *cuda;
    PtxExcerpt excerpts[MOST_EXCERPTS]; /* an unused one has no caption */
} Example;

typedef struct {
    TopicKind kind;
    const char *topic, *title;
    const char *about; /* its line in the list of topics */
    Strings names;     /* the topic, then the others that lead here */
    const char *what;
    const Example *example; /* may be NULL */
    const char *recipe;     /* in Python, for getting PTX; may be NULL */
    Fix fix;                /* for nvcc; its text may be NULL */
    const char *tradeoff;   /* may be NULL */
    Strings other_fixes;    /* for producers other than nvcc: "triton: ..." */
    Strings measured;       /* figures from a real GPU, a sentence each */
} Lesson;

typedef ARRAY(Lesson) Lessons;

/* One for each topic, by kind. An id that is both a cause and a hazard comes once as each. */
Lessons all_lessons(Arena *arena);

/* A topic is an id, a routine's C name, a flag with or without its dashes, an opcode, or a whole
 * mnemonic such as "div.rn.f32". Where a routine and an opcode share a name, "sin" is the routine
 * and "sin.approx" the opcode. NULL if there is no such topic. */
const Lesson *lesson_on(const Lessons *lessons, const char *topic);

/* The topic that a mistyped one most likely stands for; NULL if none is close. */
const char *nearest_topic(const Lessons *lessons, const char *topic);

/* Copies of those that a reader of `lesson` may want next. */
Lessons related_lessons(Arena *arena, const Lessons *lessons, const Lesson *lesson);

/* "cause", "hazard"... */
const char *topic_kind_name(TopicKind kind);

#endif
