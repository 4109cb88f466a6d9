/* What is proved of the results of each changed kernel, as rows that outlive the modules. */
#ifndef ANALYZE_COMPARE_RESULT_ROWS_H
#define ANALYZE_COMPARE_RESULT_ROWS_H

#include "analyze/causes/difference.h"
#include "analyze/compare/problem_rows.h"
#include "analyze/results/results.h"

typedef struct {
    const char *symbol;   /* as the PTX has it */
    const char *function; /* without parameters */
    const char *file;     /* when folders are compared */
    Proof proof;          /* without its statements */
    const char *fixed_names[MOST_LONE_INPUTS];
    /* "render.cu:12" or "line 40"; NULL where there is none: */
    const char *odd_places[SIDES], *rounding_places[SIDES];
    bool is_by_assembler; /* ptxas made the same machine code of both sides */
} ResultRow;

typedef ARRAY(ResultRow) ResultRows;

/* By part: a row for each kernel and exported function that is not as it was, with all that it
 * calls and reads. The others have no symbol. */
ResultRow *prove_parts(Arena *arena, const Difference *d);

/* Lists those rows. First it takes back the proof of each kernel that gains or loses a problem. */
void record_results(Arena *arena, const Difference *d, ResultRow *by_part,
                    const ProblemRows *problems, ResultRows *rows);

void keep_result_row(Arena *arena, ResultRow *row);

/* Equal for the rows of one kernel that is built for several targets. */
uint64_t kernel_key(const ResultRow *row);

/* Equal for rows that show as much, under the same conditions. */
uint64_t claim_key(const ResultRow *row);

/* By kernel_key: the row that shows least, and so stands for all of them. */
Map weakest_rows(Arena *arena, const ResultRows *rows);

/* RESULTS_SAME if there are no rows. */
Results weakest_results(const ResultRows *rows);

#endif
