#include "driver/branch/file_accounting.h"

#include "analyze/facts/place.h"
#include "driver/branch/build_files.h"
#include "driver/branch/file_kinds.h"
#include "driver/branch/idle_edits.h"
#include "driver/branch/source_code.h"
#include "support/hash.h"
#include "support/os/disk.h"
#include "support/paths.h"

typedef struct {
    Review *review;
    Strings generated;    /* what was read, and is in neither tree */
    Map by_content;       /* from a hash of the text to an index of those */
    Names unread_headers; /* changed ones that seem to be host code */
    Strings left_out;     /* .cu files that no build has, and that may read a changed file */
    const char
        *build_macro; /* the first that a file which was read tests, and the build may define */
    Name searched;    /* how many of those files were searched for one */
} ChangeAccount;

static bool has_kind(const Review *review, const char *path, EntryKind kind)
{
    const Entry *a = tree_find(review->snapshots[SIDE_A].tree, path);
    const Entry *b = tree_find(review->snapshots[SIDE_B].tree, path);
    return (a && a->kind == kind) || (b && b->kind == kind);
}

static bool is_unavailable(const Review *review, const char *path)
{
    for (int side = 0; side < SIDES; side++) {
        const Snapshot *snapshot = &review->snapshots[side];
        if (tree_find(snapshot->tree, path) &&
            !link_facts(path_in(review->arena, snapshot->folder, path)).exists)
            return true;
    }
    return false;
}

static uint64_t hash_of_file(const Review *review, int side, const char *path)
{
    Arena scratch = {0};
    Text text = snapshot_read(&scratch, &review->snapshots[side], path);
    uint64_t hash = hash_bytes(text_string(&text), text.length);
    arena_free(&scratch);
    return hash;
}

static void list_generated(ChangeAccount *account)
{
    const Review *review = account->review;
    for (Name i = 0; i < review->read.entries.count; i++) {
        const char *path = names_text(&review->read, i);
        const Entry *entry = tree_find(review->snapshots[SIDE_B].tree, path);
        if (entry ? entry->is_tracked : tree_find(review->snapshots[SIDE_A].tree, path) != NULL)
            continue;
        map_put(review->arena, &account->by_content, hash_of_file(review, SIDE_B, path),
                account->generated.count);
        ARRAY_PUSH(review->arena, &account->generated, path);
    }
}

/* The generated file that is a copy of this one, or has its name but for an ending; or NULL. A
 * build that was configured can be asked whether it is more than a namesake. */
static const char *made_from(const ChangeAccount *account, const char *path)
{
    Review *review = account->review;
    const char *name = without_folders(path);
    for (int side = 0; side < SIDES && account->generated.count && may_be_included(path); side++) {
        uint32_t copy = map_get(&account->by_content, hash_of_file(review, side, path));
        if (copy != NONE && tree_find(review->snapshots[side].tree, path))
            return account->generated.items[copy];
    }
    FOR_EACH (const char *, made, &account->generated) {
        const char *stem = without_folders(*made);
        if (starts_with(name, stem) && strchr(".", name[strlen(stem)]) &&
            (!review->scope.is_configured || is_input_of_build(&review->configuration, path)))
            return *made;
    }
    return NULL;
}

static bool holds_compiled_code(const Review *review, const char *path)
{
    Arena scratch = {0};
    Text a = snapshot_read(&scratch, &review->snapshots[SIDE_A], path);
    Text b = snapshot_read(&scratch, &review->snapshots[SIDE_B], path);
    bool holds_it = is_compiled_code(path, &a) || is_compiled_code(path, &b);
    arena_free(&scratch);
    return holds_it;
}

static bool differs_only_in_comments(const Review *review, const char *path)
{
    Arena scratch = {0};
    uint64_t hashes[SIDES];
    for (int side = 0; side < SIDES; side++) {
        Text text = snapshot_read(&scratch, &review->snapshots[side], path);
        const char *code = without_comments(&scratch, text_string(&text));
        hashes[side] = hash_code(code, strlen(code));
    }
    arena_free(&scratch);
    return hashes[SIDE_A] == hashes[SIDE_B];
}

static void leave_device_code(Review *review, const char *path, const char *language)
{
    Arena *arena = review->arena;
    bool is_in_strings =
        !has_extension(path, "cu cuh") && equals(language, "CUDA") &&
        !has_device_keyword(arena, without_comments(arena, both_texts(arena, review, path)));
    if (!is_c_family(path) || (is_in_strings && is_c_source(path)))
        leave_unreviewed(review, path,
                         "It holds %s code that a review does not compile. Save the PTX of both "
                         "sides and compare it with 'ptxdiff A B', or --ignore the file.",
                         language);
    else if (is_c_source(path))
        leave_unreviewed(review, path,
                         "It holds %s code, but the build does not compile it as CUDA. Name a "
                         "build that does with -p, or --ignore the file.",
                         language);
    else
        leave_unreviewed(review, path,
                         "It holds device code, but no compiled file includes it. Add a source "
                         "that uses it, such as a test, or --ignore the file.");
}

/* A script or a template acts through what it generates, and other data through flags too. Only a
 * build whose sources could all be read shows that nothing generated is among what they read. */
static bool may_feed_build(ChangeAccount *account, const char *path)
{
    Review *review = account->review;
    bool only_generates = is_script(path) || ends_with(path, ".in");
    return !review->scope.is_configured && !is_c_family(path) && !is_object_format(path) &&
           (!only_generates || account->generated.count || review->unscanned.count) &&
           is_named_by_build(review, path);
}

/* Why a file that no compiler read may be read by the project's own build; or NULL. */
static const char *hidden_use_of(Review *review, const char *path)
{
    bool is_new = !tree_find(review->snapshots[SIDE_A].tree, path);
    if (review->scope.is_configured)
        return NULL;
    if (is_c_source(path) && (is_new || !has_database(review)) &&
        may_compile_other_files_as_cuda(review))
        return "The build compiles some files as CUDA that do not end in .cu";
    if (is_c_header(path) && !has_database(review) && may_force_include(review, path))
        return "The build names it, and forces a header on some sources";
    return is_imported_by_build_file(review, path) ? "A build file imports it" : NULL;
}

/* With no build, the compiler's defaults have stood in for its flags. */
static void account_for_flags(ChangeAccount *account, const char *path)
{
    Review *review = account->review;
    for (; !account->build_macro && account->searched < review->read.entries.count;
         account->searched++) {
        Arena scratch = {0};
        Text text = snapshot_read(&scratch, &review->snapshots[SIDE_B],
                                  names_text(&review->read, account->searched));
        const char *macro = macro_from_build(review, &scratch, text_string(&text));
        account->build_macro = macro ? arena_string(review->arena, macro) : NULL;
        arena_free(&scratch);
    }
    if (account->build_macro)
        leave_unreviewed(review, path,
                         "It was compiled without the build's flags, which may define %s. %s",
                         account->build_macro, how_to_configure(review, path));
}

static void account_for_unread(ChangeAccount *account, const char *path)
{
    Review *review = account->review;
    const char *made = made_from(account, path);
    if ((made && review->scope.is_configured) ||
        (is_c_family(path) && differs_only_in_comments(review, path)))
        return;
    const char *language =
        device_language(review->arena, path, both_texts(review->arena, review, path));
    const char *hidden_use = hidden_use_of(review, path);
    if (made)
        leave_unreviewed(review, path,
                         "The build seems to make %s from it, and both sides use that as it is. %s",
                         made, how_to_configure(review, path));
    else if (holds_compiled_code(review, path))
        leave_unreviewed(review, path,
                         "It is compiled code, which a review does not read. Compare its two "
                         "versions with 'ptxdiff A B', or --ignore the file.");
    else if (language)
        leave_device_code(review, path, language);
    else if (hidden_use)
        leave_unreviewed(review, path, "%s. %s", hidden_use, how_to_configure(review, path));
    else if (may_feed_build(account, path))
        leave_unreviewed(review, path,
                         "The build names it, and may make flags or headers from it. %s",
                         how_to_configure(review, path));
    else if (may_be_included(path) && !is_c_source(path) && review->unscanned.count)
        leave_unreviewed(
            review, path,
            "The preprocessor fails on %s, which may read it. %s Or --ignore either file.",
            first_and_others(review->arena, &review->unscanned, "file"),
            review->scope.is_configured ? "Mend that." : how_to_configure(review, path));
    else if (may_be_included(path))
        names_include(review->arena, &account->unread_headers, path);
}

static void account_for(ChangeAccount *account, const FilePairs *pairs, const char *path)
{
    Review *review = account->review;
    bool is_read = names_contain(&review->read, path);
    if (!is_read && is_build_file(review, path))
        account_for_build_file(review, path);
    if (!is_in_paths(review, path) || is_left_unreviewed(review, path))
        return;
    if (has_kind(review, path, ENTRY_SUBMODULE))
        leave_unreviewed(review, path,
                         "The submodule changed, but is not checked out. Run 'git submodule update "
                         "--init' where it is part of the project, or --ignore it.");
    else if (is_unavailable(review, path))
        leave_unreviewed(review, path,
                         "git cannot check out one of its versions. Fetch it, for Git LFS with "
                         "'git lfs fetch --all', or --ignore the file.");
    else if (is_read)
        account_for_functions(review, pairs, path);
    else if (!has_kind(review, path, ENTRY_LINK) && !build_file_by_name(path))
        account_for_unread(account, path);
    if (is_read && !has_database(review) && !review->options->flags)
        account_for_flags(account, path);
}

static bool holds_device_code(Arena *arena, const Snapshot *snapshot, const char *path)
{
    if (has_extension(path, "cu cuh"))
        return true;
    Text text = snapshot_read(arena, snapshot, path);
    const char *plain = text_string(&text);
    return (strstr(plain, "__global__") || strstr(plain, "__device__")) &&
           has_device_keyword(arena, without_comments(arena, plain));
}

/* Device code that nothing compiled may include a changed file. */
static void follow_uncompiled(ChangeAccount *account, const char *path)
{
    Review *review = account->review;
    Arena scratch = {0};
    bool is_left_out = false;
    IncludeGuess guess = holds_device_code(&scratch, &review->snapshots[SIDE_B], path)
                             ? guess_includes(&scratch, &review->graphs[SIDE_B], path)
                             : (IncludeGuess){0};
    FOR_EACH (const char *, file, &guess.files) {
        if (names_contain(&account->unread_headers, *file) && names_contain(&review->read, path))
            leave_unreviewed(review, *file, "%s may include it under the build's flags. %s", path,
                             how_to_configure(review, *file));
        else if (names_contain(&account->unread_headers, *file))
            leave_unreviewed(review, *file,
                             "%s includes it and holds device code, but was not compiled. Add "
                             "that to the build, or --ignore either file.",
                             path);
        else
            is_left_out |= has_changed(review, *file) && names_contain(&review->read, *file);
    }
    if (is_left_out && ends_with(path, ".cu") && has_database(review) && is_in_paths(review, path))
        ARRAY_PUSH(review->arena, &account->left_out, path);
    arena_free(&scratch);
}

static void follow_all_uncompiled(ChangeAccount *account)
{
    Review *review = account->review;
    bool has_unread = account->unread_headers.entries.count;
    FOR_EACH (const Entry, entry, &review->snapshots[SIDE_B].tree->entries) {
        const char *path = entry->path;
        if ((has_unread ? is_c_family(path)
                        : ends_with(path, ".cu") && review->included.entries.count) &&
            (!names_contain(&review->read, path) || (has_unread && !has_database(review))) &&
            !is_ignored(review, path) && !is_left_unreviewed(review, path))
            follow_uncompiled(account, path);
    }
    if (account->left_out.count)
        ARRAY_PUSH(review->arena, &review->notes,
                   arena_format(review->arena,
                                "The build leaves out %s, which a changed header may touch.",
                                first_and_others(review->arena, &account->left_out, "file")));
}

static int compare_unreviewed(const void *a, const void *b)
{
    return strcmp(((const Unreviewed *)a)->path, ((const Unreviewed *)b)->path);
}

void account_for_changes(Review *review, const FilePairs *pairs)
{
    ChangeAccount account = {.review = review};
    list_generated(&account);
    FOR_EACH (const char *, path, &review->changed)
        account_for(&account, pairs, *path);
    follow_all_uncompiled(&account);
    ARRAY_SORT(&review->scope.unreviewed, compare_unreviewed);
}
