#include "cli/progress.h"

#include "support/os/terminal.h"
#include "support/printable.h"
#include "support/text.h"

enum { SECOND_MS = 1000 };

static const char ERASE_LINE[] = "\r\033[K";

static void add_bar(Text *line, uint32_t done, uint32_t count)
{
    static const char FULL[] = "####################";
    int width = (int)sizeof FULL - 1, filled = (int)((uint64_t)width * done / count);
    text_format(line, ", %u of %u done [%-*.*s]", done, count, width, filled, FULL);
}

static void show_line(const Progress *progress, unsigned seconds)
{
    Arena arena = {0};
    Text line = {.arena = &arena};
    text_format(&line, "%sptxdiff: working for %u s", ERASE_LINE, seconds);
    if (progress->count > 1)
        add_bar(&line, progress->done, progress->count);
    terminal_write(STREAM_ERRORS, line.bytes, line.length);
    arena_free(&arena);
}

static void show_progress(void *context)
{
    Progress *progress = context;
    unsigned seconds = 0;
    lock_take(progress->lock);
    while (progress->is_running)
        if (!lock_wait(progress->lock, SECOND_MS))
            show_line(progress, ++seconds);
    lock_release(progress->lock);
    if (seconds)
        terminal_write(STREAM_ERRORS, ERASE_LINE, strlen(ERASE_LINE));
}

bool progress_start(Progress *progress)
{
    if (!terminal_takes_codes(STREAM_ERRORS))
        return false;
    *progress = (Progress){.lock = lock_new(), .is_running = true};
    progress->thread = thread_start(show_progress, progress);
    if (!progress->thread)
        lock_free(progress->lock);
    return progress->thread;
}

void progress_note(void *context, uint32_t done, uint32_t count)
{
    Progress *progress = context;
    lock_take(progress->lock);
    progress->done = done;
    progress->count = count;
    lock_release(progress->lock);
}

void progress_stop(Progress *progress)
{
    lock_take(progress->lock);
    progress->is_running = false;
    lock_wake(progress->lock);
    lock_release(progress->lock);
    thread_join(progress->thread);
    lock_free(progress->lock);
}

void progress_say(void *progress, const char *sentence)
{
    Arena arena = {0};
    const char *line = arena_format(&arena, "%sptxdiff: %s\n", progress ? ERASE_LINE : "",
                                    printable(&arena, sentence));
    terminal_write(STREAM_ERRORS, line, strlen(line));
    arena_free(&arena);
}
