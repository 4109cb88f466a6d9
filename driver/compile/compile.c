#include "driver/compile/compile.h"

#include "driver/batch.h"
#include "driver/compile/invocation.h"
#include "support/hash.h"
#include "support/os/disk.h"

#include <inttypes.h>

typedef struct {
    const CompileOptions *options;
    Cache cache;
    CompilerVersions versions;
    ARRAY(FileView) views; /* one for each snapshot */
    ARRAY(Invocation) runs;
    Indices missing; /* from the cache */
} Compiling;

void announce(const CompileOptions *options, const char *sentence)
{
    if (options->announce)
        options->announce(options->announce_context, sentence);
}

bool fail_like(Arena *arena, const Compilation *compilation, Error *error)
{
    Text message = {.arena = arena};
    text_format(&message, "%s: cannot compile it%s%s: %s", compilation->recipe.source,
                compilation->side ? " for side " : "", compilation->side ? compilation->side : "",
                compilation->failure);
    if (compilation->recipe.is_stand_in)
        text_add(&message, "\nnvcc is not in PATH, so clang++ stood in. Install the CUDA toolkit, "
                           "or name a compiler with --compiler.");
    if (compilation->hint)
        text_format(&message, "\n%s", compilation->hint);
    return fail(error, "%s", text_string(&message));
}

/* The source's own content is in it only to keep few entries under one key. */
static const char *key_of(Arena *arena, const Invocation *run, const char *stamp)
{
    const Snapshot *snapshot = run->compilation->snapshot;
    const char *path = run->compilation->recipe.source;
    Arena scratch = {0};
    Text source =
        snapshot ? snapshot_read(&scratch, snapshot, path) : read_whole_file(&scratch, path);
    Text key = {.arena = arena};
    text_format(&key, "%s %d %" PRIx64 " %s\n%s", PTXDIFF_VERSION, !snapshot,
                hash_string(snapshot_neutral(&scratch, snapshot, text_string(&source))), run->root,
                stamp);
    FOR_EACH (const char *, word, &run->command) {
        const char *neutral = snapshot_neutral(&scratch, snapshot, *word);
        text_format(&key, "%zu %s\n", strlen(neutral), neutral);
    }
    arena_free(&scratch);
    return snapshot_neutral(arena, snapshot, text_string(&key));
}

static bool plan_runs(Arena *arena, Compilation *compilation, const char *arch, Compiling *c,
                      Error *error)
{
    const Recipe *recipe = &compilation->recipe;
    const char *program = locate_compiler(arena, recipe, error);
    const char *root =
        compilation->snapshot ? snapshot_root(compilation->snapshot) : real_path(arena, ".");
    if (!program || (!root && !fail(error, "ptxdiff: the current folder is gone")))
        return false;
    const char *stamp = c->cache.folder ? compiler_stamp(arena, program, recipe, &c->versions) : "";
    Strings targets = compilation->targets.count ? compilation->targets
                                                 : targets_of(arena, program, recipe, arch);
    FOR_EACH (const char *, target, &targets) {
        Invocation run = {.compilation = compilation, .root = root};
        Strings arguments = compiler_arguments(arena, recipe, compilation->product, *target, root);
        ARRAY_PUSH(arena, &run.command, program);
        ARRAY_APPEND(arena, &run.command, &arguments);
        run.key = key_of(arena, &run, stamp);
        ARRAY_PUSH(arena, &c->runs, run);
    }
    return true;
}

static FileView *view_of(Arena *arena, Compiling *c, const Snapshot *snapshot)
{
    FOR_EACH (FileView, view, &c->views)
        if (view->snapshot == snapshot)
            return view;
    ARRAY_PUSH(arena, &c->views, (FileView){.arena = arena, .snapshot = snapshot});
    return ARRAY_LAST(&c->views);
}

static void look_up(Arena *arena, Compiling *c, uint32_t index)
{
    Invocation *run = &c->runs.items[index];
    Arena scratch = {0};
    CacheEntry entry;
    if (cache_get(&scratch, &c->cache, run->key, view_of(arena, c, run->compilation->snapshot),
                  &entry) &&
        (!entry.failure || run->compilation->may_fail))
        adopt_entry(run, &entry);
    else
        ARRAY_PUSH(arena, &c->missing, index);
    arena_free(&scratch);
}

static void announce_missing(Arena *arena, const Compiling *c, const char *purpose)
{
    uint32_t due = c->missing.count, cached = c->runs.count - due;
    bool is_ptx = c->runs.items[0].compilation->product == PRODUCT_PTX;
    announce(c->options,
             arena_format(arena, "%s %s due%s: %s.",
                          counted(arena, due, is_ptx ? "compilation" : "preprocessor run"),
                          due == 1 ? "is" : "are",
                          cached ? arena_format(arena, " (%u more cached)", cached) : "", purpose));
}

static bool compile_missing(void *context, Task *task, Error *error)
{
    const Compiling *c = context;
    Invocation *run = &c->runs.items[c->missing.items[task->index]];
    if (invoke_compiler(run, &c->cache, c->options) &&
        (!run->entry.failure || run->compilation->may_fail))
        return true;
    Compilation failed = *run->compilation;
    failed.failure = run->entry.failure;
    return fail_like(&task->arena, &failed, error);
}

static void collect_result(Arena *arena, Invocation *run)
{
    Compilation *all = run->compilation;
    arena_adopt(arena, &run->arena);
    if (run->entry.reading.dependencies.count)
        ARRAY_PUSH(arena, &all->readings, run->entry.reading);
    all->failure = all->failure ? all->failure : run->entry.failure;
    if (all->failure || !run->entry.result)
        all->result = NULL;
    else if (all->product != PRODUCT_OWN_CODE || !all->result ||
             !strstr(all->result, run->entry.result)) /* most targets have the same */
        all->result = all->result ? arena_format(arena, "%s%s", all->result, run->entry.result)
                                  : run->entry.result;
}

bool compile_all(Arena *arena, const Compilations *compilations, const char *purpose,
                 const CompileOptions *options, const Request *request, Error *error)
{
    Compiling c = {.options = options};
    if (!cache_open(arena, &c.cache, error))
        return false;
    FOR_EACH (Compilation *, compilation, compilations) {
        (*compilation)->result = (*compilation)->failure = NULL;
        (*compilation)->readings = (Readings){0};
        if (!plan_runs(arena, *compilation, request->arch, &c, error))
            return false;
    }
    for (uint32_t i = 0; i < c.runs.count; i++)
        look_up(arena, &c, i);
    if (purpose && c.missing.count)
        announce_missing(arena, &c, purpose);
    bool is_done = run_batch(request, &(Batch){c.missing.count, &c, .run = compile_missing}, error);
    FOR_EACH (Invocation, run, &c.runs)
        collect_result(arena, run);
    if (c.missing.count)
        cache_trim(arena, &c.cache);
    return is_done;
}

bool read_own_code(Arena *arena, const Compilations *compilations, const CompileOptions *options,
                   const Request *request, Error *error)
{
    Compilations all = {0};
    FOR_EACH (Compilation *, compilation, compilations) {
        ARRAY_PUSH(arena, &all, ARENA_NEW(arena, Compilation, 1));
        Compilation *again = *ARRAY_LAST(&all);
        *again = **compilation;
        again->product = PRODUCT_OWN_CODE;
        again->may_fail = true;
    }
    if (all.count && !compile_all(arena, &all, NULL, options, request, error))
        return false;
    for (uint32_t i = 0; i < all.count; i++)
        compilations->items[i]->own_code = all.items[i]->result;
    return true;
}
