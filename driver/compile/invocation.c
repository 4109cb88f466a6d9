#include "driver/compile/invocation.h"

#include "driver/compile/include_lines.h"
#include "driver/compile/location.h"
#include "driver/compile/preprocessed.h"
#include "support/os/disk.h"
#include "support/os/places.h"
#include "support/os/process.h"
#include "support/paths.h"

#include <inttypes.h>

enum { LONGEST_COMPLAINT = 2500, LONGEST_COMMAND = 900 }; /* both fit in an Error */

enum { PLAN_SECONDS = 120 };

/* The recipe has their flags already. */
static const char FLAG_VARIABLES[] = "NVCC_PREPEND_FLAGS NVCC_APPEND_FLAGS";

void adopt_entry(Invocation *run, const CacheEntry *entry)
{
    run->entry = (CacheEntry){kept_reading(&run->arena, &entry->reading),
                              arena_string(&run->arena, entry->result),
                              entry->failure ? arena_string(&run->arena, entry->failure) : NULL};
}

/* The reason, the compiler's lines, and the command. */
static const char *describe_failure(Arena *arena, const Invocation *run, const char *reason,
                                    const char *output)
{
    Strings lines = split_at(arena, cut_to(arena, output, LONGEST_COMPLAINT), '\n');
    Text message = {.arena = arena};
    text_add(&message, reason);
    FOR_EACH (const char *, line, &lines)
        if (**line)
            text_format(&message, "\n%s", *line);
    text_format(&message, "\nThe command was: %s",
                cut_to(arena, join_with(arena, &run->command, " "), LONGEST_COMMAND));
    return snapshot_neutral(arena, run->compilation->snapshot, text_string(&message));
}

/* The compiler's own temporary files go into our folder, so that they go with it. */
/* What the compiler leaves behind goes into `folder`. */
static Outcome run_in(const Snapshot *snapshot, const TemporaryFolder *folder, const Strings *words,
                      unsigned seconds)
{
    Arena *arena = folder->arena;
    Launch launch = {words->items, snapshot ? snapshot->folder : NULL, .seconds = seconds,
                     .environment = split_at(arena, FLAG_VARIABLES, ' ')};
    Strings variables = split_at(arena, TEMPORARY_VARIABLES, ' ');
    FOR_EACH (const char *, name, &variables)
        ARRAY_PUSH(arena, &launch.environment,
                   arena_format(arena, "%s=%s", *name, as_system_spells(arena, folder->path)));
    if (snapshot)
        ARRAY_PUSH(arena, &launch.environment, arena_format(arena, "PWD=%s", snapshot->folder));
    return run_program(arena, &launch);
}

static Outcome run_compiler(const Invocation *run, const TemporaryFolder *folder, unsigned seconds)
{
    Arena *arena = folder->arena;
    const char *outputs[] = {
        "-MD", "-MF", temporary_file(folder, "out.d"), "-o", temporary_file(folder, "out"), NULL};
    uint32_t unused = run->compilation->product == PRODUCT_PTX ? 0 : 3;
    Strings words = {0}, last = {outputs + unused, COUNT_OF(outputs) - unused, 0};
    ARRAY_APPEND(arena, &words, &run->command);
    ARRAY_APPEND(arena, &words, &last);
    return run_in(run->compilation->snapshot, folder, &words, seconds);
}

/* Where the compiler looks for headers, and what macros of the command line name. */
static Reading start_reading(Arena *arena, const Invocation *run)
{
    const Snapshot *snapshot = run->compilation->snapshot;
    Reading reading = {.folders = system_include_folders(arena)};
    Flags flags = flags_relative_to(arena, &run->compilation->recipe.flags, run->root);
    FOR_EACH (const Flag, flag, &flags) {
        if (flag->role == ROLE_INCLUDE_FOLDER && flag->value)
            ARRAY_PUSH(arena, &reading.folders,
                       snapshot ? snapshot_relative(arena, snapshot, flag->value) : flag->value);
        if (flag->role == ROLE_INCLUDE_FILE)
            ARRAY_PUSH(arena, &reading.folders, ".");
        if (equals(flag->name, "-D") && flag->value)
            add_quoted_names(arena, snapshot_neutral(arena, snapshot, flag->value),
                             &reading.tested);
    }
    return reading;
}

/* Returns the result, and lists the files that went into it. */
static const char *read_output(const Invocation *run, const TemporaryFolder *folder,
                               const char *output, Strings *files)
{
    Arena *arena = folder->arena;
    const Snapshot *snapshot = run->compilation->snapshot;
    if (run->compilation->product == PRODUCT_PREPROCESSED)
        return arena_format(arena, "%" PRIx64, hash_own_lines(arena, output, snapshot, files));
    if (run->compilation->product == PRODUCT_OWN_CODE)
        return own_code_in(arena, output, snapshot, files);
    if (run->compilation->product == PRODUCT_DEPENDENCIES) {
        *files = prerequisites_in(arena, output);
        return "";
    }
    Text rule = read_whole_file(arena, temporary_file(folder, "out.d"));
    *files = prerequisites_in(arena, text_string(&rule));
    return snapshot && *output ? without_location(arena, output, snapshot) : output;
}

static const char *reason_for_failure(Arena *arena, const Outcome *outcome)
{
    if (outcome->ending == ENDING_TIME_LIMIT)
        return arena_format(arena, "%s; --time-limit allows more", outcome->reason);
    return outcome->ending == ENDING_SUCCESS ? "the compiler wrote no PTX" : outcome->reason;
}

/* Such an error would come again, unlike a missing library or a lack of memory. */
static bool is_error_in_source(const char *output)
{
    return (strstr(output, "): error") || strstr(output, ": error: ")) &&
           !strstr(output, "fatal error");
}

static bool invoke_in(Invocation *run, const TemporaryFolder *folder, const Cache *cache,
                      const CompileOptions *options)
{
    Arena *arena = folder->arena;
    FileView view = {.arena = arena, .snapshot = run->compilation->snapshot};
    Outcome outcome = run_compiler(run, folder, options->seconds);
    Text output = read_whole_file(arena, temporary_file(folder, "out"));
    const char *log = outcome_log(arena, &outcome);
    Strings files = {0};
    CacheEntry entry = {start_reading(arena, run),
                        read_output(run, folder, text_string(&output), &files), NULL};
    Error stray;
    bool is_lasting = files.count;
    if (outcome.ending != ENDING_SUCCESS || !output.length) {
        entry.failure = describe_failure(arena, run, reason_for_failure(arena, &outcome), log);
        is_lasting &= is_error_in_source(log) && run->compilation->product == PRODUCT_PTX;
    }
    if (!take_reading(&view, &files, &entry.reading, &stray))
        entry.failure = describe_failure(arena, run, stray.message, "");
    else if (is_lasting && has_reading_settled(&view, &entry.reading, options->start))
        cache_put(arena, cache, run->key, &entry);
    adopt_entry(run, &entry);
    return outcome.ending != ENDING_TIME_LIMIT && outcome.ending != ENDING_NOT_STARTED;
}

const char *compiler_plan(Arena *arena, const Compilation *compilation, const char *target)
{
    const Snapshot *snapshot = compilation->snapshot;
    const char *root = snapshot ? snapshot_root(snapshot) : real_path(arena, ".");
    const char *program = find_program(arena, compilation->recipe.compiler);
    TemporaryFolder folder;
    if (!root || !program || !temporary_open(&folder, arena))
        return "";
    Strings words = {0},
            arguments = compiler_arguments(arena, &compilation->recipe, PRODUCT_PLAN, target, root);
    ARRAY_PUSH(arena, &words, program);
    ARRAY_APPEND(arena, &words, &arguments);
    ARRAY_PUSH(arena, &words, NULL);
    Outcome outcome = run_in(snapshot, &folder, &words, PLAN_SECONDS);
    temporary_close(&folder);
    return outcome_log(arena, &outcome);
}

bool invoke_compiler(Invocation *run, const Cache *cache, const CompileOptions *options)
{
    const Recipe *recipe = &run->compilation->recipe;
    const char *unsafe = strpbrk(recipe->source, TOOLCHAIN.shell_characters);
    if (unsafe && recipe->dialect == DIALECT_NVCC) {
        run->entry.failure = arena_format(
            &run->arena, "nvcc would let a shell interpret the %c in this name; rename the file",
            *unsafe);
        return true;
    }
    Arena scratch = {0};
    TemporaryFolder folder;
    Error error;
    bool has_room = temporary_open(&folder, &scratch) || cannot_use_temporary(&error);
    if (!has_room)
        run->entry.failure = arena_string(&run->arena, error.message);
    bool is_done = has_room && invoke_in(run, &folder, cache, options);
    temporary_close(&folder);
    arena_free(&scratch);
    return is_done;
}
