#include "driver/configure/custom_commands.h"

#include "driver/configure/build_step.h"
#include "support/os/disk.h"
#include "support/paths.h"

/* FindCUDA writes a script for each source. This runs one, and only records how it calls nvcc. */
static const char RECORD_SCRIPT[] =
    "function(execute_process)\n"
    "  list(FIND ARGV -M lists_dependencies)\n"
    "  if(ARGV1 STREQUAL CUDA_NVCC_EXECUTABLE AND lists_dependencies LESS 0)\n"
    "    foreach(word ${ARGN})\n"
    "      file(APPEND \"${ptxdiff_record}\" \"${word}\\n\")\n"
    "    endforeach()\n"
    "  endif()\n"
    "endfunction()\n"
    "include(\"${ptxdiff_script}\")\n";

typedef struct {
    const Configuration *c;
    int side;
    const char *build;
    CompileCommands *commands;
    Names seen; /* make has a rule once for each target that needs it */
    Error *error;
} RuleReader;

static void add_if_cuda(RuleReader *r, const char *folder, const Strings *words)
{
    bool has_compiler = false;
    FOR_EACH (const char *, word, words) {
        bool is_output = word > words->items && equals(word[-1], "-o");
        if (has_compiler && **word != '-' && !is_output && has_extension(*word, "cu cpp cc cxx"))
            ARRAY_PUSH(r->c->arena, r->commands, (CompileCommand){folder, *word, *words});
        has_compiler |=
            **word != '-' && !has_extension(*word, "cu cpp cc cxx") && dialect_of(*word);
        if (!has_compiler && **word == '-')
            return;
    }
}

static bool is_script_of_find_cuda(Arena *arena, const Strings *words)
{
    if (words->count < 3 || !equals(words->items[words->count - 2], "-P"))
        return false;
    Text script = read_whole_file(arena, *ARRAY_LAST(words));
    return strstr(text_string(&script), "macro(cuda_execute_process");
}

static bool ask_find_cuda(RuleReader *r, const char *folder, Strings words)
{
    Arena *arena = r->c->arena;
    const TemporaryFolder *room = &r->c->snapshots[r->side]->temporary;
    const char *recorder = temporary_file(room, "record.cmake");
    const char *record = temporary_file(room, "record"), *script = *ARRAY_LAST(&words);
    Strings last = WORDS(arena, arena_format(arena, "-Dptxdiff_script=%s", script),
                         arena_format(arena, "-Dptxdiff_record=%s", record), "-P", recorder);
    words.count -= 2;
    ARRAY_APPEND(arena, &words, &last);
    if (!write_whole_file(recorder, RECORD_SCRIPT, strlen(RECORD_SCRIPT)) ||
        !write_whole_file(record, "", 0))
        return cannot_use_temporary(r->error);
    const char *failure = run_build_step(arena, r->c, r->side, &words);
    Text text = read_whole_file(arena, record);
    Strings lines = split_at(arena, replace_all(arena, text_string(&text), "\r", ""), '\n');
    Strings call = {0};
    for (uint32_t i = 1; i < lines.count && !equals(lines.items[i], "RESULT_VARIABLE"); i++)
        ARRAY_PUSH(arena, &call, lines.items[i]);
    add_if_cuda(r, folder, &call);
    return call.count || fail(r->error, "ptxdiff: cannot tell how FindCUDA runs nvcc in %s: %s",
                              script, failure ? failure : "it does not");
}

/* A rule's line is commands with && between them. */
static bool read_line(RuleReader *r, const char *line)
{
    Arena *arena = r->c->arena;
    const char *folder = r->build;
    Strings words = split_command(arena, line), command = {0};
    if (words.count == 3 && ends_with(words.items[0], "cmd.exe"))
        words = split_command(arena, words.items[2]);
    ARRAY_PUSH(arena, &words, "&&");
    FOR_EACH (const char *, word, &words) {
        if (!equals(*word, "&&")) {
            ARRAY_PUSH(arena, &command, *word);
            continue;
        }
        if (command.count && equals(command.items[0], "cd"))
            folder = path_from(arena, folder, *ARRAY_LAST(&command));
        else if (!is_script_of_find_cuda(arena, &command))
            add_if_cuda(r, folder, &command);
        else if (!ask_find_cuda(r, folder, command))
            return false;
        command = (Strings){0};
    }
    return true;
}

/* The command of a custom rule for Ninja or make, or NULL. make's other rules have variables. */
static const char *command_in(Arena *arena, const char *line)
{
    static const char NINJA[] = "COMMAND = ";
    const char *text = line + strspn(line, " ");
    if (starts_with(text, NINJA))
        text = replace_all(arena, replace_all(arena, text + strlen(NINJA), "$ ", " "), "$:", ":");
    else if (*line != '\t' || strstr(line, "_FLAGS)"))
        return NULL;
    return replace_all(arena, text, "$$", "$");
}

static bool read_rules(RuleReader *r, const char *path)
{
    Arena *arena = r->c->arena;
    Text text = read_whole_file(arena, path);
    Strings lines = split_at(arena, text_string(&text), '\n');
    FOR_EACH (const char *, line, &lines) {
        const char *command = command_in(arena, *line);
        if (command && names_include(arena, &r->seen, command) && !read_line(r, command))
            return false;
    }
    return true;
}

bool add_custom_commands(const Configuration *c, int side, const char *build,
                         CompileCommands *commands, Error *error)
{
    Arena *arena = c->arena;
    RuleReader reader = {c, side, build, commands, .error = error};
    Text targets =
        read_whole_file(arena, path_in(arena, build, "CMakeFiles/TargetDirectories.txt"));
    Strings folders = split_at(arena, text_string(&targets), '\n');
    FOR_EACH (const char *, folder, &folders)
        if (!read_rules(&reader, path_in(arena, *folder, "build.make")))
            return false;
    return read_rules(&reader, path_in(arena, build, "build.ninja"));
}
