/* What the user asked for, beyond the files. */
#ifndef ANALYZE_FACTS_REQUEST_H
#define ANALYZE_FACTS_REQUEST_H

#include "analyze/lanes/block_shape.h"

typedef enum {
    ASSEMBLE_NOTHING,
    ASSEMBLE_WHAT_IS_COMPILED, /* this and the next leave out a pair that is built alike */
    ASSEMBLE_WHAT_DIFFERS,
    ASSEMBLE_ALL,
} AssemblerUse;

typedef struct {
    const char *arch;     /* only modules for this target; NULL for all */
    const char *function; /* only functions that match this pattern; NULL for all */
    const char *ptxas[2]; /* the assembler of each side; NULL for the build's, or the one in PATH */
    AssemblerUse assembles;
    /* --pair: the names for A and B as typed, and what they mean in the modules at hand. It sets
     * `function` too, as a sign that only some functions count. */
    const char *pair[2];
    const Function *named[2];
    BlockShape block; /* --block */
    bool wants_patch, wants_listings, wants_sass;
    bool needs_proofs;       /* of the results, however long they take */
    bool unfolds;            /* the patch shows the instructions of every routine */
    uint32_t most_functions; /* in each of those; NONE for no limit */
    unsigned threads;
    /* If set, called after each module or pair, by one thread at a time. */
    void (*on_progress)(void *context, uint32_t done, uint32_t count);
    void *progress_context;
} Request;

/* Whether --function or --pair selects it. */
bool is_selected(const Module *module, const Function *function, const Request *request);

/* Whether the sides have different assemblers. */
bool names_two_assemblers(const Request *request);

/* sm_90 selects sm_90a and compute_90 too, but sm_90a selects only itself. */
bool is_target_for(const char *target, const char *arch);

#endif
