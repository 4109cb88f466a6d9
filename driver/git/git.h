/* Asks git questions. No command that is used here alters the checkout or its index. */
#ifndef DRIVER_GIT_GIT_H
#define DRIVER_GIT_GIT_H

#include "support/error.h"
#include "support/text.h"

typedef struct {
    Arena *arena;
    const char *folder; /* NULL for the current one */
    bool is_submodule;
    const char *input; /* a file for its standard input, or NULL */
    const char *index; /* a file to use in place of the checkout's index, or NULL */
} Git;

/* In a hook, these point to the repository that runs it. */
#define GIT_LOCATION_VARIABLES "GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE"

/* `arguments` follow the word git, and end with NULL. */
bool run_git(const Git *git, const char *const *arguments, Text *output, Error *error);
#define GIT(git, output, error, ...)                                                               \
    run_git(git, (const char *const[]){__VA_ARGS__, NULL}, output, error)

/* The first line that git prints, or NULL if it fails. */
const char *ask_git(const Git *git, const char *const *arguments, Error *error);
#define ASK_GIT(git, error, ...) ask_git(git, (const char *const[]){__VA_ARGS__, NULL}, error)

#endif
