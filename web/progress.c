/* Takes the place of cli/progress.c: the page keeps the time and draws the bar. */
#include "cli/progress.h"

/* In imports.js. */
void post_progress(uint32_t done, uint32_t count);

bool progress_start(Progress *progress)
{
    (void)progress;
    return true;
}

void progress_note(void *progress, uint32_t done, uint32_t count)
{
    (void)progress;
    post_progress(done, count);
}

void progress_stop(Progress *progress)
{
    (void)progress;
}

/* Only a review has anything to say, and a browser can make none. */
void progress_say(void *progress, const char *sentence)
{
    (void)progress, (void)sentence;
}
