/* The words for each clause of a change. Private to change_text.c and its helpers. */
#ifndef REPORT_WORDS_CLAUSE_WORDS_H
#define REPORT_WORDS_CLAUSE_WORDS_H

#include "analyze/changes/change.h"
#include "analyze/values/notation.h"

/* One change on its way into words. */
typedef struct {
    Arena *arena;
    const Change *change;
    Notation notation; /* all its clauses share the names that it has to define */
    Producer producer;
} Sentence;

/* Each is without a capital where other clauses may come before it, and without a full stop.
 * A declaration's is NULL if there is nothing to say to that producer's user. */
const char *value_clause(Sentence *s, const Clause *clause);
const char *loop_clause(Sentence *s, const Clause *clause);
const char *event_clause(Sentence *s, const Clause *clause);
const char *declaration_clause(Sentence *s, const Clause *clause);

/* A value as deep as fits a sentence. NULL for NULL, or if too little of it is left to say much. */
const char *short_value(Sentence *s, const Value *value);

#endif
