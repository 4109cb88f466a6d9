#include "driver/git/tree.h"

#include "analyze/facts/place.h"
#include "support/os/disk.h"
#include "support/os/path_syntax.h"
#include "support/paths.h"

static const char BINARY_FORMATS[] =
    "png jpg jpeg gif bmp svg ico pgm ppm exr hdr tga dds tif tiff webp mp4 wav pdf zip gz xz bz2 "
    "tar npy npz pt pth onnx h5 gguf safetensors obj ply glb so a o dll lib exe pdb ilk ipch pch "
    "ttf woff";

/* What CMake and the tools round it write, even in a build among the sources. */
static const char BUILD_OUTPUT[] =
    "CMakeCache.txt cmake_install.cmake CTestTestfile.cmake build.ninja compile_commands.json";

bool is_binary_format(const char *path)
{
    return has_extension(path, BINARY_FORMATS);
}

bool is_object_format(const char *path)
{
    return has_extension(path, "so a o dll lib");
}

Git git_in(const Tree *tree, const char *repository)
{
    return (Git){.arena = tree->arena,
                 .folder = path_in(tree->arena, tree->root, repository),
                 .is_submodule = *repository};
}

const Entry *tree_find(const Tree *tree, const char *path)
{
    Name name = names_find(&tree->paths, path, strlen(path));
    return name == NONE ? NULL : &tree->entries.items[name];
}

/* A conflict lists a path several times. A crafted commit could name one outside the checkout. */
static void add_entry(Tree *tree, Entry entry)
{
    if (is_absolute(entry.path) || starts_with(entry.path, "../") || strstr(entry.path, "/../") ||
        !equals(entry.path, with_slashes(tree->arena, entry.path)))
        return;
    if (names_include(tree->arena, &tree->paths, entry.path))
        ARRAY_PUSH(tree->arena, &tree->entries, entry);
}

/* `mode` points into a record of git's, which ends with a tab and the path. */
static Entry read_entry(Tree *tree, const char *repository, const char *mode, const char *id)
{
    return (Entry){.path = path_in(tree->arena, repository, strchr(mode, '\t') + 1),
                   .version = arena_copy(tree->arena, id, strcspn(id, " \t")),
                   .repository = repository,
                   .kind = starts_with(mode, "120000")   ? ENTRY_LINK
                           : starts_with(mode, "160000") ? ENTRY_SUBMODULE
                                                         : ENTRY_FILE,
                   .is_tracked = true};
}

static const char *next_field(const char *record)
{
    return strchr(record, ' ') + 1;
}

/* Each record is "MODE TYPE ID\tPATH". */
static bool list_commit(Tree *tree, const char *repository, const char *commit, Error *error)
{
    Git git = git_in(tree, repository);
    Text listing;
    if (!GIT(&git, &listing, error, "ls-tree", "-r", "-z", commit))
        return false;
    Strings records = split_at_nuls(&listing);
    FOR_EACH (const char *, record, &records) {
        Entry entry = read_entry(tree, repository, *record, next_field(next_field(*record)));
        const Entry *twin = tree_find(tree->working, entry.path);
        entry.is_on_disk = twin && twin->is_on_disk && twin->kind == ENTRY_FILE &&
                           entry.kind == ENTRY_FILE && equals(twin->version, entry.version);
        add_entry(tree, entry);
    }
    ARRAY_PUSH(tree->arena, &tree->repositories, (Repository){repository, commit});
    return true;
}

/* For a file that git has no id for. Its version is "" if it is neither a file nor a link. */
static void read_from_disk(const Tree *tree, Entry *entry)
{
    const char *path = path_in(tree->arena, tree->root, entry->path);
    FileFacts facts = link_facts(path);
    bool is_link = facts.exists && !facts.is_file && !facts.is_folder;
    entry->kind = is_link ? ENTRY_LINK : ENTRY_FILE;
    entry->version = is_link ? "a link" : file_stamp(tree->arena, path);
    entry->is_on_disk = *entry->version;
}

/* Each record is "TAG MODE ID STAGE\tPATH". Unless the tag is H, git does not watch the file. */
static void add_tracked(Tree *tree, const char *repository, const char *record, const Names *edited)
{
    Entry entry = read_entry(tree, repository, next_field(record), next_field(next_field(record)));
    Entry found = entry;
    entry.is_on_disk = *record == 'H' && !names_contain(edited, strchr(record, '\t') + 1);
    if (entry.is_on_disk || entry.kind == ENTRY_SUBMODULE) {
        add_entry(tree, entry);
        return;
    }
    read_from_disk(tree, &found);
    bool is_outside_sparse_checkout = !found.is_on_disk && *record == 'S';
    if (found.is_on_disk || is_outside_sparse_checkout)
        add_entry(tree, found.is_on_disk ? found : entry);
}

/* Those below the root, among the files that git does not know. */
static Strings find_build_folders(Tree *tree, const Strings *names, const char *known)
{
    Strings folders = {0};
    if (known)
        ARRAY_PUSH(tree->arena, &folders, known);
    FOR_EACH (const char *, name, names)
        if (ends_with(*name, "/CMakeCache.txt") || ends_with(*name, "/build.ninja"))
            ARRAY_PUSH(tree->arena, &folders, folder_of(tree->arena, *name));
    return folders;
}

static bool is_built(const Tree *tree, const char *path, const Strings *build_folders)
{
    FOR_EACH (const char *, folder, build_folders)
        if (path_below(*folder, path))
            return true;
    const char *made_by_cmake =
        arena_format(tree->arena, "%s/%s/CMakeFiles", tree->root, folder_of(tree->arena, path));
    return strstr(path, "CMakeFiles/") || is_one_of(without_folders(path), BUILD_OUTPUT) ||
           (equals(without_folders(path), "Makefile") && file_facts(made_by_cmake).is_folder);
}

/* What has no version is a repository that is no submodule. */
static void add_untracked(Tree *tree, const char *repository, const char *name,
                          const Strings *build_folders)
{
    Entry entry = {path_from(tree->arena, repository, name), "", .repository = repository};
    if (!is_built(tree, entry.path, build_folders))
        read_from_disk(tree, &entry);
    if (entry.is_on_disk)
        add_entry(tree, entry);
    else
        ARRAY_PUSH(tree->arena, &tree->built, entry.path);
}

static bool list_working(Tree *tree, const char *repository, const char *build_folder, Error *error)
{
    Git git = git_in(tree, repository);
    Text index, unlike_index;
    if (!GIT(&git, &index, error, "ls-files", "-z", "--stage", "-v") ||
        !GIT(&git, &unlike_index, error, "ls-files", "-z", "--modified", "--others",
             "--exclude-standard"))
        return false;
    Strings tracked = split_at_nuls(&index), others = split_at_nuls(&unlike_index);
    Names edited = {0};
    FOR_EACH (const char *, name, &others)
        names_include(tree->arena, &edited, *name);
    FOR_EACH (const char *, record, &tracked)
        add_tracked(tree, repository, *record, &edited);
    Strings build_folders = find_build_folders(tree, &others, build_folder);
    FOR_EACH (const char *, name, &others)
        if (!tree_find(tree, path_in(tree->arena, repository, *name)))
            add_untracked(tree, repository, *name, &build_folders);
    ARRAY_PUSH(tree->arena, &tree->repositories, (Repository){repository, NULL});
    return true;
}

bool read_working_tree(Arena *arena, const char *root, const char *build_folder, Tree *tree,
                       Error *error)
{
    const char *inside = build_folder ? path_below(root, build_folder) : NULL;
    *tree = (Tree){.arena = arena, .root = root, .working = tree};
    return list_working(tree, "", inside && *inside ? inside : NULL, error);
}

bool read_commit_tree(const Tree *working, const char *commit, Tree *tree, Error *error)
{
    *tree = (Tree){.arena = working->arena, .root = working->root, .working = working};
    return list_commit(tree, "", commit, error);
}

bool open_submodule(Tree *tree, const char *path, Error *error)
{
    Entry *entry = (Entry *)tree_find(tree, path);
    if (!entry || entry->kind != ENTRY_SUBMODULE)
        return true;
    entry->kind = ENTRY_OPENED_SUBMODULE;
    return tree == tree->working ? list_working(tree, path, NULL, error)
                                 : list_commit(tree, path, entry->version, error);
}

void borrow_submodule(Tree *tree, const char *path)
{
    ((Entry *)tree_find(tree, path))->kind = ENTRY_OPENED_SUBMODULE;
    FOR_EACH (const Entry, entry, &tree->working->entries)
        if (equals(entry->repository, path))
            add_entry(tree, *entry);
    ARRAY_PUSH(tree->arena, &tree->repositories, (Repository){path, NULL});
}

bool is_foreign_to(const Tree *tree, const char *path)
{
    const Entry *entry = tree_find(tree->working, path);
    return entry && entry->is_tracked && !tree_find(tree, path);
}
