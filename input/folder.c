#include "input/folder.h"

#include "support/names.h"
#include "support/paths.h"
#include "support/text.h"

#include <ctype.h>

typedef struct {
    const char *root;
    Arena *arena;
    FolderFiles files;
    Strings trees; /* the real paths of the root, and of the links that were followed */
    Error *error;
} FolderWalk;

bool is_folder(const char *path)
{
    return !equals(path, "-") && file_facts(path).is_folder;
}

static bool is_named_ptx(const char *path)
{
    const char *dot = strrchr(path, '.');
    char extension[sizeof ".ptx" + 1] = "";
    for (size_t i = 0; dot && dot[i] && i + 1 < sizeof extension; i++)
        extension[i] = (char)tolower((unsigned char)dot[i]);
    return equals(extension, ".ptx");
}

static bool walk_folder(FolderWalk *walk, const char *relative);

/* A link is followed unless it leads into or above what is walked anyway, so the walk never loops.
 */
static bool enter_tree(FolderWalk *walk, const char *path)
{
    const char *real = real_path(walk->arena, path);
    FOR_EACH (const char *, tree, &walk->trees)
        if (real && (path_below(*tree, real) || path_below(real, *tree)))
            return false;
    if (real)
        ARRAY_PUSH(walk->arena, &walk->trees, real);
    return real;
}

/* A pipe could block the walk. A link that leads nowhere is listed if it claims to be PTX, so that
 * its loss is reported. */
static bool walk_entry(FolderWalk *walk, const char *relative)
{
    const char *path = path_in(walk->arena, walk->root, relative);
    FileFacts facts = link_facts(path);
    if (!facts.exists)
        return cannot_read(path, walk->error);
    if (facts.is_folder)
        return walk_folder(walk, relative);
    facts = facts.is_file ? facts : file_facts(path);
    if (facts.is_folder)
        return !enter_tree(walk, path) || walk_folder(walk, relative);
    if (facts.exists ? facts.is_file : is_named_ptx(path))
        ARRAY_PUSH(walk->arena, &walk->files, (FolderFile){path, relative, facts.size});
    return true;
}

/* macOS keeps the attributes of k.ptx in ._k.ptx, in archives and on foreign disks. */
static bool is_visited(const char *name)
{
    return !equals(name, ".git") && !starts_with(name, "._");
}

static bool walk_folder(FolderWalk *walk, const char *relative)
{
    const char *path = path_in(walk->arena, walk->root, relative);
    Strings names = {0};
    if (!list_folder(walk->arena, path, &names))
        return cannot_read(path, walk->error);
    FOR_EACH (const char *, name, &names)
        if (is_visited(*name) && !walk_entry(walk, path_in(walk->arena, relative, *name)))
            return false;
    return true;
}

/* A library goes by several names, such as libx.so and libx.so.1.2, and must count once. The
 * first in order is the one most likely to be the same in another release. */
static bool is_first_name(const char *path, Arena *arena, Names *seen)
{
    const char *real = real_path(arena, path);
    if (!real)
        return true;
    uint32_t count = seen->entries.count;
    return names_intern(arena, seen, real, strlen(real)) == count;
}

static int compare_files(const void *a, const void *b)
{
    return strcmp(((const FolderFile *)a)->relative, ((const FolderFile *)b)->relative);
}

bool folder_list(const char *path, Arena *arena, FolderFiles *files, Error *error)
{
    FolderWalk walk = {.root = path, .arena = arena, .error = error};
    enter_tree(&walk, path);
    if (!walk_folder(&walk, ""))
        return false;
    ARRAY_SORT(&walk.files, compare_files);
    Arena scratch = {0};
    Names seen = {0};
    FOR_EACH (const FolderFile, file, &walk.files)
        if (is_named_ptx(file->path) || is_first_name(file->path, &scratch, &seen))
            ARRAY_PUSH(arena, files, *file);
    arena_free(&scratch);
    return true;
}

bool open_file_of_folder(Input *input, const char *path, Error *error)
{
    if (!is_named_ptx(path))
        return input_open_whole_modules(input, path, error) || (input->is_read && !input->has_ptx);
    bool is_open = input_open(input, path, error);
    input->has_ptx = !input->is_machine_code;
    return is_open || input->is_machine_code;
}

static bool is_compared(const char *path)
{
    Input input;
    Error ignored;
    open_file_of_folder(&input, path, &ignored);
    input_close(&input);
    return input.has_ptx || input.is_machine_code;
}

bool is_input_in_folder(const char *folder, FileFacts file)
{
    Arena scratch = {0};
    FolderFiles files = {0};
    Error unreadable; /* the comparison reports it */
    bool is_found = false;
    folder_list(folder, &scratch, &files, &unreadable);
    FOR_EACH (const FolderFile, own, &files)
        is_found |= own->size == file.size && is_same_file(file_facts(own->path), file) &&
                    is_compared(own->path);
    arena_free(&scratch);
    return is_found;
}
