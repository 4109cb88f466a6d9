#include "driver/branch/build_files.h"

#include "analyze/facts/place.h"
#include "driver/branch/file_kinds.h"
#include "input/scan.h"
#include "support/os/disk.h"
#include "support/paths.h"

static const char NAME_CHARACTERS[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";

static bool leads_to(const Compilation *compilation, const char *whole, const char *path)
{
    Arena scratch = {0};
    const Snapshot *snapshot = compilation->snapshot;
    const char *own = whole && equals(without_folders(whole), without_folders(path))
                          ? path_within(&scratch, snapshot_root(snapshot), whole)
                          : NULL;
    bool is_it = own && equals(own, path);
    arena_free(&scratch);
    return is_it;
}

static bool is_in_command(const Compilation *compilation, const char *path)
{
    const Recipe *recipe = &compilation->recipe;
    FOR_EACH (const Flag, flag, &recipe->flags)
        if ((flag->role == ROLE_RESPONSE_FILE || flag->role == ROLE_TOOL_PATH) &&
            leads_to(compilation, flag->value, path))
            return true;
    return leads_to(compilation, recipe->compiler, path) ||
           leads_to(compilation, recipe->wrapper, path);
}

static bool is_in_any_command(const Review *review, const char *path)
{
    FOR_EACH (const Unit, unit, &review->units)
        FOR_EACH (const Variant, variant, &unit->variants)
            for (int side = 0; side < SIDES; side++)
                if (has_side(variant, side) && is_in_command(&variant->sides[side], path))
                    return true;
    return false;
}

/* The template of a build file is one too. */
static BuildFileKind kind_of(Arena *arena, const char *path)
{
    return build_file_by_name(
        ends_with(path, ".in") ? arena_copy(arena, path, strlen(path) - strlen(".in")) : path);
}

bool is_build_file(const Review *review, const char *path)
{
    Arena scratch = {0};
    bool is_one =
        kind_of(&scratch, path) ||
        (!is_c_family(path) && (is_in_any_command(review, path) ||
                                drives_cuda_compiler(path, both_texts(&scratch, review, path))));
    arena_free(&scratch);
    return is_one;
}

static bool concerns_cuda(const Review *review, const char *path)
{
    const char *folder = folder_of(review->arena, path);
    FOR_EACH (const Unit, unit, &review->units)
        if (path_below(folder, unit_name(unit)))
            return true;
    FOR_EACH (const Entry, entry, &review->snapshots[SIDE_B].tree->entries)
        if (ends_with(entry->path, ".cu") && path_below(folder, entry->path))
            return true;
    return mentions_cuda(both_texts(review->arena, review, path));
}

const char *how_to_configure(const Review *review, const char *path)
{
    const Tree *tree = review->snapshots[SIDE_B].tree;
    bool is_known = tree_find(tree, CMAKE_SYSTEM.project_file) ||
                    tree_find(tree, MESON_SYSTEM.project_file) ||
                    is_one_of(without_folders(path), "CMakeLists.txt meson.build");
    if (review->not_configured)
        return review->not_configured;
    return is_known && build_file_by_name(path) != BUILD_FILE_LOCAL
               ? "Give --configure."
               : "Give --configure a command that writes compile_commands.json, as in "
                 "--configure='bear -- make'.";
}

void account_for_build_file(Review *review, const char *path)
{
    if (!review->scope.is_configured) {
        if (kind_of(review->arena, path) != BUILD_FILE_LOCAL || concerns_cuda(review, path))
            leave_unreviewed(review, path, "It may change the flags or generated files. %s",
                             how_to_configure(review, path));
    } else if (!is_input_of_build(&review->configuration, path) &&
               !is_in_any_command(review, path) && concerns_cuda(review, path)) {
        leave_unreviewed(review, path,
                         "It may change the flags of another build: %s does not read it with "
                         "these options. Give --configure a command that does, or --ignore it.",
                         review->configuration.system->name);
    }
}

static bool has_word(const char *text, const char *word)
{
    for (const char *found = text; (found = strstr(found, word)); found++) {
        char after = found[strlen(word)];
        if ((found == text || !(is_letter(found[-1]) || is_digit(found[-1]) || found[-1] == '_')) &&
            !is_name_char(after) && after != '.')
            return true;
    }
    return false;
}

static void add_text_of(Text *all, const Review *review, const char *path)
{
    Text text = snapshot_read(review->arena, &review->snapshots[SIDE_B], path);
    text_format(all, "%s\n", text_string(&text));
}

/* A script that the build runs names inputs of its own. */
static void read_build_files(Review *review)
{
    const Tree *head = review->snapshots[SIDE_B].tree;
    const char *build = review->databases[SIDE_B].folder;
    Text all = {.arena = review->arena}, scripts = all;
    FOR_EACH (const Entry, entry, &head->entries)
        if (build_file_by_name(entry->path))
            add_text_of(&all, review, entry->path);
    review->build_text = text_string(&all);
    FOR_EACH (const Entry, entry, &head->entries)
        if (is_script(entry->path) && (build_file_by_name(entry->path) ||
                                       has_word(review->build_text, without_folders(entry->path))))
            add_text_of(&scripts, review, entry->path);
    review->script_text = text_string(&scripts);
    review->build_rules = build ? read_build_rules(review->arena, build) : "";
}

static const char *build_text_of(Review *review)
{
    if (!review->build_text)
        read_build_files(review);
    return review->build_text;
}

static bool imports(Arena *arena, const char *text, const char *path)
{
    const char *name = without_folders(path), *module = arena_copy(arena, name, strcspn(name, "."));
    return has_extension(path, "py") && (has_word(text, arena_format(arena, "import %s", module)) ||
                                         has_word(text, arena_format(arena, "from %s", module)));
}

/* As in `include arch/$(ARCH).conf`. */
static bool is_included_by_pattern(Arena *arena, const char *text, const char *path)
{
    const char *ending = strrchr(without_folders(path), '.');
    Strings lines = ending ? split_at(arena, text, '\n') : (Strings){0};
    FOR_EACH (const char *, line, &lines)
        if (starts_with(*line + (**line == '-'), "include") && strpbrk(*line, "$*") &&
            strstr(*line, ending))
            return true;
    return false;
}

/* The build folder knows of inputs that a pattern found, and no build file spells out. */
bool is_named_by_build(Review *review, const char *path)
{
    const char *text = build_text_of(review), *name = without_folders(path);
    return has_word(text, name) || has_word(review->build_rules, path) ||
           has_word(review->script_text, name) ||
           imports(review->arena, review->script_text, path) ||
           is_included_by_pattern(review->arena, text, path);
}

bool is_imported_by_build_file(Review *review, const char *path)
{
    return imports(review->arena, build_text_of(review), path);
}

bool may_compile_other_files_as_cuda(Review *review)
{
    static const char *const WAYS[] = {"-x cu", "-x=cu", "-xcu", "LANGUAGE CUDA", "nvcc_wrapper"};
    for (size_t i = 0; i < COUNT_OF(WAYS); i++)
        if (strstr(build_text_of(review), WAYS[i]))
            return true;
    return false;
}

bool may_force_include(Review *review, const char *path)
{
    const char *text = build_text_of(review);
    return has_word(text, without_folders(path)) &&
           (strstr(text, " -include") || strstr(text, "--pre-include"));
}

const char *macro_from_build(Review *review, Arena *arena, const char *code)
{
    Strings lines = split_at(arena, code, '\n');
    FOR_EACH (const char *, line, &lines) {
        const char *c = *line + strspn(*line, " \t#");
        if (!strchr(*line, '#') || !(starts_with(c, "if") || starts_with(c, "elif")))
            continue;
        while (*(c += strspn(c, NAME_CHARACTERS))) {
            c += strcspn(c, NAME_CHARACTERS);
            size_t length = strspn(c, NAME_CHARACTERS);
            const char *name = arena_copy(arena, c, length);
            if (length && has_word(build_text_of(review), arena_format(arena, "-D%s", name)))
                return name;
        }
    }
    return NULL;
}
