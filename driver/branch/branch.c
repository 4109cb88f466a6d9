#include "driver/branch/branch.h"

#include "driver/branch/changed_files.h"
#include "driver/branch/compile_units.h"
#include "driver/branch/file_accounting.h"
#include "driver/branch/flag_changes.h"
#include "driver/branch/missing_files.h"
#include "driver/branch/touched.h"
#include "driver/branch/units.h"
#include "driver/branch/variants.h"
#include "driver/git/range.h"
#include "driver/git/submodules.h"
#include "driver/source/quotes.h"
#include "support/os/disk.h"
#include "support/paths.h"

typedef struct {
    Arena *arena;
    const CompileOptions *options;
    const char *root;
    CommitRange range;
    Database database;
    Tree working, base, head_commit, *head;
    Strings unfetched; /* submodules */
} Checkout;

static bool find_root(Checkout *c, Error *error)
{
    const char *root = ASK_GIT(&(Git){.arena = c->arena}, error, "rev-parse", "--show-toplevel");
    c->root = root ? real_path(c->arena, root) : NULL;
    return c->root || (root && fail(error, "ptxdiff: a review needs a git checkout"));
}

/* Takes the range, if there is one, off the operands. */
static bool read_range(Checkout *c, Strings *operands, Error *error)
{
    Git git = {.arena = c->arena};
    const char *range =
        operands->count && is_range(&git, operands->items[0]) ? operands->items[0] : NULL;
    if (range) {
        operands->items++;
        operands->count--;
    }
    return find_range(&git, range, &c->range, error);
}

static bool read_user_database(Checkout *c, Error *error)
{
    const char *path = c->options->database;
    if (!path)
        return find_database(c->arena, c->root, &c->database, error);
    return read_database(c->arena, path, &c->database, error) &&
           (compiles_in(&c->database, c->root) ||
            fail(error, "%s: is of another checkout: it compiles %s, and nothing in %s",
                 c->database.path, c->database.recipes.items[0].source, c->root));
}

/* To give its options, a build folder needs no database. */
static bool open_database(Checkout *c, Error *error)
{
    const char *named = c->options->database;
    if (read_user_database(c, error))
        return true;
    c->database = (Database){0};
    if (!c->options->configure ||
        (named && !*c->options->configure && !is_build_of(c->arena, named, c->root)))
        return false;
    *error->message = '\0';
    return true;
}

static bool read_trees(Checkout *c, Error *error)
{
    const char *head = c->range.head.commit;
    c->head = head ? &c->head_commit : &c->working;
    return read_working_tree(c->arena, c->root, c->database.folder, &c->working, error) &&
           read_commit_tree(&c->working, c->range.base.commit, &c->base, error) &&
           (!head || read_commit_tree(&c->working, head, c->head, error)) &&
           open_submodules(&c->working, &c->base, c->head, &c->unfetched, error);
}

static bool holds_files(const Tree *tree, const char *path)
{
    FOR_EACH (const Entry, entry, &tree->entries)
        if (path_below(path, entry->path))
            return true;
    return false;
}

/* A mistyped path must not pass for one without changes. */
static bool read_paths(const Checkout *c, const Strings *operands, Strings *paths, Error *error)
{
    const char *here = real_path(c->arena, ".");
    FOR_EACH (const char *, operand, operands) {
        const char *real = real_path(c->arena, *operand);
        const char *path =
            path_below(c->root, real ? real : path_from(c->arena, here ? here : c->root, *operand));
        if (!path || !(real || holds_files(&c->base, path) || holds_files(c->head, path)))
            return fail(error, "ptxdiff: '%s' is no commit, and no path in this checkout",
                        *operand);
        ARRAY_PUSH(c->arena, paths, path);
    }
    return true;
}

static void start_sides(const Checkout *c, Review *review, bool are_copies)
{
    const Tree *trees[SIDES] = {&c->base, c->head};
    for (int side = 0; side < SIDES; side++) {
        Snapshot *snapshot = &review->snapshots[side];
        snapshot_close(snapshot);
        *snapshot = (Snapshot){trees[side], are_copies, .shares_untracked = c->range.head.commit};
        review->graphs[side] = (IncludeGraph){.snapshot = snapshot};
        review->databases[side] = c->database;
    }
}

static bool lay_out_sides(const Checkout *c, Review *review, bool are_copies, Error *error)
{
    start_sides(c, review, are_copies);
    if (!snapshot_lay_out(&review->snapshots[SIDE_A], error) ||
        !snapshot_lay_out(&review->snapshots[SIDE_B], error))
        return false;
    list_changed_files(review);
    return true;
}

/* NULL if each side now has a build that compiles CUDA. */
static const char *why_not_configured(const Review *review)
{
    const Configuration *configuration = &review->configuration;
    if (!configuration->system && review->options->database)
        return "--configure needs a command, since -p names no build of CMake's or Meson's.";
    if (!configuration->system)
        return "--configure found no one project of CMake or Meson; give it a command that writes "
               "compile_commands.json, as in --configure='bear -- make'.";
    if (configuration->failures[SIDE_A])
        return arena_format(review->arena, "--configure cannot configure side A: %s",
                            first_complaint(review->arena, configuration->failures[SIDE_A]));
    if (!review->databases[SIDE_A].recipes.count && !review->databases[SIDE_B].recipes.count)
        return "--configure gave a build that compiles no CUDA; name a build folder whose options "
               "turn that on with -p.";
    return NULL;
}

/* Where --configure cannot give each side a build, the review goes on without, and says why. */
static bool prepare_sides(const Checkout *c, Review *review, Error *error)
{
    Configuration *configuration = &review->configuration;
    if (!c->options->configure)
        return lay_out_sides(c, review, false, error);
    *configuration = (Configuration){c->arena,
                                     c->options,
                                     review->request->threads,
                                     {&review->snapshots[SIDE_A], &review->snapshots[SIDE_B]},
                                     .notes = &review->notes};
    if (choose_build_system(configuration, &c->database) &&
        !(lay_out_sides(c, review, true, error) &&
          configure_sides(configuration, review->databases, error)))
        return false;
    review->not_configured = why_not_configured(review);
    review->scope.is_configured = !review->not_configured;
    if (review->scope.is_configured)
        return true;
    ARRAY_PUSH(c->arena, &review->notes, review->not_configured);
    return lay_out_sides(c, review, false, error);
}

/* `git checkout` leaves a submodule as it was, and the branch's commit of it would go unseen. */
static void account_for_stale_submodules(const Checkout *c, Review *review)
{
    FOR_EACH (const Entry, entry, &c->base.entries) {
        if (entry->kind != ENTRY_OPENED_SUBMODULE || *entry->repository)
            continue;
        Git outer = git_in(&c->working, ""), inner = git_in(&c->working, entry->path);
        Error ignored;
        const char *wanted =
            ASK_GIT(&outer, &ignored, "rev-parse", arena_format(c->arena, ":0:%s", entry->path));
        const char *there = ASK_GIT(&inner, &ignored, "rev-parse", "HEAD");
        if (wanted && there && !equals(wanted, there) && !equals(wanted, entry->version) &&
            equals(there, entry->version))
            leave_unreviewed(review, entry->path,
                             "The branch has another commit of the submodule than is checked out. "
                             "Run 'git submodule update'.");
    }
}

static void account_for_submodules(const Checkout *c, Review *review)
{
    if (!c->range.head.commit)
        account_for_stale_submodules(c, review);
    FOR_EACH (const char *, path, &c->unfetched) {
        const Entry *a = tree_find(&c->base, *path), *b = tree_find(c->head, *path);
        if (c->range.head.commit && a && b && equals(a->version, b->version))
            ARRAY_PUSH(c->arena, &review->notes,
                       arena_format(c->arena,
                                    "Both sides use the submodule %s as it is checked out, "
                                    "because their commit of it has not been fetched.",
                                    *path));
        else
            leave_unreviewed(review, *path,
                             "A commit of the submodule has not been fetched, so it was used as it "
                             "is checked out. Run 'git fetch' in it, with --unshallow if need be.");
    }
}

static bool compile_change(const Checkout *c, Review *review, FilePairs *pairs, Error *error)
{
    account_for_submodules(c, review);
    if (!may_change_code(review))
        return true;
    if (!prepare_sides(c, review, error))
        return false;
    list_units(review);
    if (!plan_variants(review, error) || !find_touched(review, error))
        return false;
    list_flag_changes(review);
    if (!compile_units(review, pairs, error))
        return false;
    account_for_changes(review, pairs);
    return true;
}

static void add_notes(const Checkout *c, Review *review, Comparison *comparison)
{
    const char *configuration = review->databases[SIDE_B].configuration;
    if (c->range.caveat)
        add_new_string(c->arena, &comparison->notes, c->range.caveat);
    if (configuration && review->scope.compiled)
        add_new_string(c->arena, &comparison->notes,
                       arena_format(c->arena, "Of the build's configurations, %s was compiled.",
                                    configuration));
    if (!has_database(review) && !c->options->flags && comparison->verdict == VERDICT_DIFFERENT)
        add_new_string(c->arena, &comparison->notes,
                       "The compiler's default flags were used; --configure, -p or --flags gives "
                       "the project's own.");
    add_new_strings(c->arena, &comparison->notes, &review->notes);
}

static bool compare_sides(const Checkout *c, Review *review, Comparison *comparison, Error *error)
{
    FilePairs pairs = {0};
    if (!compile_change(c, review, &pairs, error) ||
        !compare_file_pairs(c->arena, &pairs, review->labels, review->request, comparison, error))
        return false;
    if (review->request->assembles == ASSEMBLE_NOTHING || assembler_problem(comparison))
        FOR_EACH (const Unreviewed, file, &review->for_assembler)
            leave_unreviewed(review, file->path, "%s", file->why);
    quote_sources(c->arena,
                  (SourceOrigin[]){{.snapshot = &review->snapshots[SIDE_A]},
                                   {.snapshot = &review->snapshots[SIDE_B]}},
                  comparison);
    add_notes(c, review, comparison);
    memcpy(comparison->labels, review->labels, sizeof comparison->labels);
    return true;
}

bool compare_branch(Arena *arena, Strings operands, Strings ignored, const CompileOptions *options,
                    const Request *request, Comparison *comparison, BranchScope *scope,
                    Error *error)
{
    Checkout c = {.arena = arena, .options = options};
    Review review = {arena, options, request, .ignored = ignored};
    if (!find_root(&c, error) || !read_range(&c, &operands, error) || !open_database(&c, error) ||
        !read_trees(&c, error) || !read_paths(&c, &operands, &review.paths, error))
        return false;
    review.labels[SIDE_A] = c.range.base.label;
    review.labels[SIDE_B] = c.range.head.label;
    start_sides(&c, &review, false);
    bool is_compared = compare_sides(&c, &review, comparison, error);
    for (int side = 0; side < SIDES; side++)
        snapshot_close(&review.snapshots[side]);
    *scope = review.scope;
    scope->commits[SIDE_A] = c.range.base.commit;
    scope->commits[SIDE_B] = c.range.head.commit;
    if (c.database.path && !scope->is_configured)
        scope->database = shortened_path(c.root, c.database.path);
    return is_compared;
}
