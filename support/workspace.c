#include "support/workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

bool workspace_open(Workspace *workspace, Arena *arena)
{
    const char *parent = getenv("TMPDIR");
    *workspace = (Workspace){.arena = arena};
    workspace->folder =
        arena_format(arena, "%s/ptxdiff-XXXXXX", parent && *parent ? parent : "/tmp");
    return mkdtemp(workspace->folder);
}

void workspace_close(Workspace *workspace)
{
    for (uint32_t i = 0; i < workspace->files.count; i++)
        unlink(workspace->files.items[i]);
    rmdir(workspace->folder);
}

char *workspace_file(Workspace *workspace, const char *name)
{
    char *path = arena_format(workspace->arena, "%s/%s", workspace->folder, name);
    ARRAY_PUSH(workspace->arena, &workspace->files, path);
    return path;
}

bool write_whole_file(const char *path, const char *bytes, size_t size)
{
    FILE *file = fopen(path, "we");
    if (!file)
        return false;
    bool is_written = fwrite(bytes, 1, size, file) == size;
    return fclose(file) == 0 && is_written;
}

Text read_whole_file(Arena *arena, const char *path)
{
    Text text = {.arena = arena};
    char buffer[BUFSIZ];
    FILE *file = fopen(path, "re");
    for (size_t size; file && (size = fread(buffer, 1, sizeof buffer, file)) > 0;)
        text_add_bytes(&text, buffer, size);
    if (file)
        fclose(file);
    return text;
}

bool run_program(char *const *arguments, const char *log, bool *has_succeeded)
{
    posix_spawn_file_actions_t actions;
    pid_t child;
    int status;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    int problem = posix_spawnp(&child, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    errno = problem;
    if (problem || waitpid(child, &status, 0) < 0)
        return false;
    *has_succeeded = WIFEXITED(status) && WEXITSTATUS(status) == 0;
    return true;
}
