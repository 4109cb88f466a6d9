#include "driver/compile/reading.h"

#include "analyze/facts/place.h"
#include "driver/compile/include_lines.h"
#include "input/scan.h"
#include "support/hash.h"
#include "support/os/disk.h"
#include "support/paths.h"

#include <inttypes.h>

enum { DEEPEST_SEARCH = 12 }; /* a link may lead back to its own folder */

static const char STRAY[] = "of the other side";

/* "out.ptx : k.cu a\ b.h \", and so on. Any other backslash is part of a path of Windows. */
Strings prerequisites_in(Arena *arena, const char *rule)
{
    Strings paths = {0};
    Text path = {.arena = arena};
    const char *colon = strstr(rule, ": ");
    for (const char *c = colon ? colon + 1 : ""; *c || path.length; c += *c != '\0') {
        if ((*c == '\\' && (c[1] == ' ' || c[1] == '#')) || starts_with(c, "$$")) {
            text_add_char(&path, *++c);
        } else if (*c && !is_space(*c) && !(*c == '\\' && (c[1] == '\n' || c[1] == '\r'))) {
            text_add_char(&path, *c);
        } else if (path.length) {
            ARRAY_PUSH(arena, &paths, with_slashes(arena, text_string(&path)));
            path = (Text){.arena = arena};
        }
    }
    return paths;
}

static const char *on_disk(Arena *arena, const FileView *view, const char *path)
{
    return view->snapshot && !is_absolute(path) ? path_in(arena, view->snapshot->folder, path)
                                                : path;
}

/* The project's files go by their content, so that one reading can hold on both sides. */
static const char *find_version(Arena *arena, const FileView *view, const char *path)
{
    const char *whole = on_disk(arena, view, path);
    const char *name = view->snapshot ? snapshot_name_of(arena, view->snapshot, path) : path;
    if (!name)
        return STRAY;
    if (is_absolute(name) || !file_facts(whole).is_file)
        return file_stamp(arena, whole);
    Text text = read_whole_file(arena, whole);
    const char *neutral = snapshot_neutral(arena, view->snapshot, text_string(&text));
    size_t length = neutral == text_string(&text) ? text.length : strlen(neutral);
    return arena_format(arena, "%zu %" PRIx64, length, hash_bytes(neutral, length));
}

static const char *version_of(FileView *view, const char *path)
{
    Name file = names_intern(view->arena, &view->files, path, strlen(path));
    if (file == view->versions.count) {
        Arena scratch = {0};
        const char *version = arena_string(view->arena, find_version(&scratch, view, path));
        ARRAY_PUSH(view->arena, &view->versions, version);
        arena_free(&scratch);
    }
    return view->versions.items[file];
}

static Strings listing_of(FileView *view, const char *folder)
{
    Name known = names_intern(view->arena, &view->folders, folder, strlen(folder));
    if (known == view->listings.count) {
        const char *path = on_disk(view->arena, view, *folder ? folder : ".");
        ARRAY_PUSH(view->arena, &view->listings, folder_entries(view->arena, path));
    }
    return view->listings.items[known];
}

/* Which name was sought in which folder is not known, so any mixture of their parts counts. */
typedef struct {
    Arena arena;
    FileView *view;
    Names file_names, folder_names, visited;
    uint64_t hash;
} NamesakeSearch;

static void add_sought_name(NamesakeSearch *search, const char *path)
{
    for (const char *slash; (slash = strchr(path, '/')); path = slash + 1)
        names_intern(&search->arena, &search->folder_names, path, (size_t)(slash - path));
    if (!is_binary_format(path))
        names_include(&search->arena, &search->file_names, path);
}

static void search_folder(NamesakeSearch *search, const char *folder, int depth)
{
    if (depth > DEEPEST_SEARCH || !names_include(&search->arena, &search->visited, folder))
        return;
    Strings names = listing_of(search->view, folder);
    FOR_EACH (const char *, name, &names) {
        bool is_file_name = names_contain(&search->file_names, *name);
        bool is_folder_name = names_contain(&search->folder_names, *name);
        if (!is_file_name && !is_folder_name)
            continue;
        const char *path = path_in(&search->arena, folder, *name);
        if (is_file_name && *version_of(search->view, path))
            search->hash += hash_string(path);
        else if (is_folder_name)
            search_folder(search, path, depth + 1);
    }
}

static uint64_t hash_namesakes(FileView *view, const Reading *reading)
{
    NamesakeSearch search = {.view = view};
    FOR_EACH (const Dependency, dependency, &reading->dependencies)
        add_sought_name(&search, dependency->path);
    FOR_EACH (const char *, name, &reading->tested)
        add_sought_name(&search, *name);
    FOR_EACH (const char *, folder, &reading->folders)
        search_folder(&search, equals(*folder, ".") ? "" : *folder, 0);
    FOR_EACH (const Dependency, dependency, &reading->dependencies)
        search_folder(&search, folder_of(&search.arena, dependency->path), 0);
    arena_free(&search.arena);
    return search.hash;
}

/* The search for namesakes only goes down, so a name that goes up is looked at by itself. */
static void add_tested_names(FileView *view, const char *path, Reading *reading)
{
    Arena scratch = {0}, *arena = view->arena;
    Text text = read_whole_file(&scratch, on_disk(&scratch, view, path));
    Strings names = names_in_conditions(&scratch, &text);
    FOR_EACH (const char *, name, &names) {
        ARRAY_PUSH(arena, &reading->tested, arena_string(arena, *name));
        const char *beside = path_in(arena, folder_of(arena, path), *name);
        if (starts_with(*name, "../"))
            ARRAY_PUSH(arena, &reading->dependencies,
                       (Dependency){beside, version_of(view, beside)});
    }
    arena_free(&scratch);
}

bool take_reading(FileView *view, const Strings *paths, Reading *reading, Error *error)
{
    Names seen = {0};
    FOR_EACH (const char *, spelled, paths) {
        const char *path =
            view->snapshot ? snapshot_relative(view->arena, view->snapshot, *spelled) : *spelled;
        while (starts_with(path, "./"))
            path += strlen("./");
        if (!names_include(view->arena, &seen, path))
            continue;
        if (equals(version_of(view, path), STRAY))
            return fail(error,
                        "the compiler read %s " STRAYED ". Something "
                        "names it by its full path, or through a folder that git ignores.",
                        *spelled);
        ARRAY_PUSH(view->arena, &reading->dependencies, (Dependency){path, version_of(view, path)});
        add_tested_names(view, path, reading);
    }
    reading->namesakes = hash_namesakes(view, reading);
    return true;
}

bool reading_holds(FileView *view, const Reading *reading)
{
    FOR_EACH (const Dependency, dependency, &reading->dependencies)
        if (!equals(dependency->version, version_of(view, dependency->path)))
            return false;
    return reading->namesakes == hash_namesakes(view, reading);
}

bool has_reading_settled(const FileView *view, const Reading *reading, int64_t start)
{
    const char *own = view->snapshot ? view->snapshot->temporary.path : NULL;
    FOR_EACH (const Dependency, dependency, &reading->dependencies) {
        const char *real = real_path(view->arena, on_disk(view->arena, view, dependency->path));
        if (real && !(own && path_below(own, real)) && file_facts(real).changed >= start)
            return false;
    }
    return true;
}

static Strings kept_strings(Arena *arena, const Strings *strings)
{
    Strings kept = {0};
    FOR_EACH (const char *, string, strings)
        ARRAY_PUSH(arena, &kept, arena_string(arena, *string));
    return kept;
}

Reading kept_reading(Arena *arena, const Reading *reading)
{
    Reading kept = {.folders = kept_strings(arena, &reading->folders),
                    .tested = kept_strings(arena, &reading->tested),
                    .namesakes = reading->namesakes};
    FOR_EACH (const Dependency, dependency, &reading->dependencies)
        ARRAY_PUSH(arena, &kept.dependencies,
                   (Dependency){arena_string(arena, dependency->path),
                                arena_string(arena, dependency->version)});
    return kept;
}
