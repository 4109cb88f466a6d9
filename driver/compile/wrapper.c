#include "driver/compile/wrapper.h"

#include "support/os/disk.h"
#include "support/os/process.h"
#include "support/os/program.h"
#include "support/os/temporary.h"

enum { WRAPPER_SECONDS = 60 };

/* Wrappers choose flags by nvcc's version. */
static const char RECORDER[] =
    "#!/bin/sh\n"
    "case $1 in --version | -V) PATH=${PATH#*:} exec nvcc \"$@\" ;; esac\n"
    "printf '%s\\0' \"$@\" >\"${0%/*}/arguments\"\n";

/* With our own file to write in place of the build's. */
static Strings command_for(const TemporaryFolder *room, const char *program, const Strings *words)
{
    Strings command = {0};
    ARRAY_PUSH(room->arena, &command, program);
    for (uint32_t i = 0; i < words->count; i++) {
        if (is_one_of(words->items[i], "-o -MF -MT -MQ"))
            i++;
        else if (!is_one_of(words->items[i], "-MD -MMD -MP"))
            ARRAY_PUSH(room->arena, &command, words->items[i]);
    }
    ARRAY_PUSH(room->arena, &command, "-o");
    ARRAY_PUSH(room->arena, &command, temporary_file(room, "out.o"));
    ARRAY_PUSH(room->arena, &command, NULL);
    return command;
}

/* An nvcc that is reached all the same only prints what it would do. */
static Wrapping record(const TemporaryFolder *room, const char *program, const char *folder,
                       Strings *words)
{
    Arena *arena = room->arena;
    const char *recorder = temporary_file(room, "nvcc"), *path = environment_value("PATH");
    const char *variables[] = {arena_format(arena, "PATH=%s:%s", room->path, path ? path : ""),
                               "NVCC_APPEND_FLAGS=--dryrun", "CUDA_ROOT"};
    if (!write_whole_file(recorder, RECORDER, strlen(RECORDER)) || !allow_to_run(recorder))
        return WRAPS_NOTHING;
    Launch launch = {
        command_for(room, program, words).items, file_facts(folder).is_folder ? folder : room->path,
        .environment = {variables, COUNT_OF(variables), 0}, .seconds = WRAPPER_SECONDS};
    Outcome outcome = run_program(arena, &launch);
    Text recorded = read_whole_file(arena, temporary_file(room, "arguments"));
    if (!recorded.length)
        return strstr(text_string(&outcome.errors), "#$ ") ? WRAPS_NVCC_UNSEEN : WRAPS_NOTHING;
    *words = split_at_nuls(&recorded);
    return WRAPS_NVCC;
}

Wrapping unwrap(Arena *arena, const char *program, const char *folder, Strings *words)
{
    TemporaryFolder room;
    Wrapping found =
        temporary_open(&room, arena) ? record(&room, program, folder, words) : WRAPS_NOTHING;
    temporary_close(&room);
    return found;
}

Wrapping try_wrapper(Arena *arena, const char *program, const char *file)
{
    TemporaryFolder room;
    if (!temporary_open(&room, arena))
        return WRAPS_NOTHING;
    const char *empty = temporary_file(&room, arena_format(arena, "empty%s", strrchr(file, '.')));
    Strings words = {(const char *[]){"-c", empty}, 2, 2};
    Wrapping found =
        write_whole_file(empty, "", 0) ? record(&room, program, room.path, &words) : WRAPS_NOTHING;
    temporary_close(&room);
    return found;
}
