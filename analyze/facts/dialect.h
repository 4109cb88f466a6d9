/* The names that sentences take from CUDA C++, as the users of other producers know them. */
#ifndef ANALYZE_FACTS_DIALECT_H
#define ANALYZE_FACTS_DIALECT_H

#include "analyze/facts/producer.h"

/* The text itself, if the producer has no other name for anything in it. */
const char *in_dialect(Arena *arena, Producer producer, const char *text);

#endif
