/* A line on the terminal that appears once the work has taken a second, and goes when it is done.
 */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "support/os/threads.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct Progress {
    Thread *thread;
    Lock *lock; /* guards the rest */
    bool is_running;
    uint32_t done, count;
} Progress;

/* Returns false, and needs no stop, unless standard error is a terminal. */
bool progress_start(Progress *progress);
void progress_note(void *progress, uint32_t done, uint32_t count);
void progress_stop(Progress *progress);

/* A line on standard error that stays, in a log too. `progress` is NULL if that is no terminal. */
void progress_say(void *progress, const char *sentence);

#endif
