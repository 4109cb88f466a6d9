/* All that a summary could say, of which it says the three things that matter most. */
#ifndef REPORT_WORDS_DRAFT_H
#define REPORT_WORDS_DRAFT_H

#include "support/array.h"
#include "support/text.h"

typedef enum {
    NEWS_ALARM,  /* what was not looked at, what is broken, and what is slower */
    NEWS_ANSWER, /* what the reader came for */
    NEWS_DETAIL,
    NEWS_REPEAT, /* the rest of the report has it too, so it may be left out */
    NEWS_HINT,
} Newsworthiness;

typedef struct {
    const char *text;
    Newsworthiness worth;
} DraftLine;

typedef struct {
    Arena *arena;
    ARRAY(DraftLine) lines;
} SummaryDraft;

typedef struct {
    const char *text;
    Strings notes; /* what found no room in it */
} Summary;

/* One sentence, which may be NULL. Returns whether it is not. */
bool draft_add(SummaryDraft *draft, Newsworthiness worth, const char *sentence);

#define DRAFT_FORMAT(draft, worth, ...)                                                            \
    draft_add(draft, worth, arena_format((draft)->arena, __VA_ARGS__))

/* The sentences keep their order. */
Summary finish_draft(const SummaryDraft *draft);

#endif
