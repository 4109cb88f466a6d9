#include "driver/git/git.h"

#include "support/os/process.h"

enum { GIT_SECONDS = 600 }; /* a partial clone may have to download files */

static Strings git_environment(const Git *git)
{
    Strings changes = {0};
    ARRAY_PUSH(git->arena, &changes, "GIT_OPTIONAL_LOCKS=0");
    ARRAY_PUSH(git->arena, &changes, "GIT_TERMINAL_PROMPT=0");
    if (git->is_submodule) {
        Strings removed = split_at(git->arena, GIT_LOCATION_VARIABLES, ' ');
        ARRAY_APPEND(git->arena, &changes, &removed);
    }
    if (git->index)
        ARRAY_PUSH(git->arena, &changes, arena_format(git->arena, "GIT_INDEX_FILE=%s", git->index));
    return changes;
}

bool run_git(const Git *git, const char *const *arguments, Text *output, Error *error)
{
    Strings words = {0};
    ARRAY_PUSH(git->arena, &words, "git");
    for (const char *const *argument = arguments; *ARRAY_LAST(&words); argument++)
        ARRAY_PUSH(git->arena, &words, *argument);
    Launch launch = {words.items, git->folder, git->input, git_environment(git), GIT_SECONDS};
    Outcome outcome = run_program(git->arena, &launch);
    *output = outcome.output;
    if (outcome.ending == ENDING_NOT_STARTED)
        return fail(error,
                    "ptxdiff: cannot run git: %s. A review needs it: install the package git.",
                    outcome.reason);
    uint32_t name = 1; /* of the command, after any settings */
    while (name + 3 < words.count && equals(words.items[name], "-c"))
        name += 2;
    Strings complaints = split_at(git->arena, text_string(&outcome.errors), '\n');
    return outcome.ending == ENDING_SUCCESS ||
           fail(error, "ptxdiff: git %s: %s", words.items[name],
                complaints.count ? join_with(git->arena, &complaints, "\n") : outcome.reason);
}

const char *ask_git(const Git *git, const char *const *arguments, Error *error)
{
    Text output;
    if (!run_git(git, arguments, &output, error))
        return NULL;
    const char *text = text_string(&output);
    return arena_copy(git->arena, text, strcspn(text, "\n"));
}
