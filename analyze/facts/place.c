#include "analyze/facts/place.h"

#include "support/hash.h"
#include "support/text.h"

#include <ctype.h>

enum { DEEPEST_INLINING = 64, MOST_FILES_COMPARED = 256 };

/* A project may have a folder named CUDA too, so a toolkit is known by its layout. */
bool is_system_header(const char *path)
{
    static const char *const MARKS[] = {
        "/usr/include/",         "/bin/../",       "\\bin/../",
        "\\bin\\..\\",           "/cuda/include/", "-linux/include/",
        "GPU Computing Toolkit", "/lib/clang/",    "/include/c++/",
        "site-packages",         "dist-packages",  "/rustc/"};
    for (size_t i = 0; path && i < COUNT_OF(MARKS); i++)
        if (strstr(path, MARKS[i]))
            return true;
    return path && starts_with(path, "/usr/local/cuda") && strstr(path, "/include/");
}

const Location *own_location(const Module *module, const Statement *statement)
{
    if (statement->location == NONE)
        return NULL;
    const Location *location = &module->locations.items[statement->location];
    for (int depth = 0; depth < DEEPEST_INLINING && location->caller != NONE &&
                        (!location->line || is_system_header(source_path(module, location->file)));
         depth++)
        location = &module->locations.items[location->caller];
    return location->line ? location : NULL; /* line 0 means "no line in particular" */
}

const Location *cited_location(const Module *module, const Statement *statement)
{
    uint32_t at = statement->location;
    for (int depth = 0; depth < DEEPEST_INLINING && at != NONE; depth++) {
        if (module->locations.items[at].is_edited)
            return &module->locations.items[at];
        at = module->locations.items[at].caller;
    }
    return own_location(module, statement);
}

const char *without_folders(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\')
        name--;
    return *name ? name : path;
}

/* Releases of Triton have spelled it in base 16, 64 and 32. */
bool is_in_hashed_folder(const char *path)
{
    enum { SHORTEST_HASH = 32 };
    const char *name = without_folders(path), *start = name - (name > path);
    bool has_digit = false;
    while (start > path && (isalnum((unsigned char)start[-1]) || strchr("-_", start[-1])))
        has_digit |= isdigit((unsigned char)*--start) != 0;
    return has_digit && name - start > SHORTEST_HASH && (start == path || start[-1] == '/');
}

static bool ends_in_same_folders(const char *label, const char *other)
{
    size_t before = strlen(other) - MIN(strlen(other), strlen(label));
    return ends_with(other, label) &&
           (!before || other[before - 1] == '/' || other[before - 1] == '\\');
}

const char *telling_end(const char *path, const char *label, const char *other)
{
    while (label > path && ends_in_same_folders(label, other))
        for (label--; label > path && label[-1] != '/' && label[-1] != '\\';)
            label--;
    return label;
}

/* Inductor names what it writes by a hash of the text, so no two versions share a name. */
static bool is_generated_source(const char *name)
{
    enum { HASH_LENGTH = 52 };
    return *name == 'c' && strspn(name, "abcdefghijklmnopqrstuvwxyz234567") == HASH_LENGTH &&
           equals(name + HASH_LENGTH, ".py");
}

/* The file's name, with as many folders as tell it from the module's other files. */
static const char *source_label(const Module *module, const char *path)
{
    const char *label = without_folders(path);
    if (is_generated_source(label))
        return "generated.py";
    for (uint32_t i = 0; i < MIN(module->files.count, MOST_FILES_COMPARED); i++)
        if (!equals(module->files.items[i].path, path))
            label = telling_end(path, label, module->files.items[i].path);
    return label;
}

uint64_t source_key(const Module *module, uint32_t file)
{
    const char *path = source_path(module, file);
    return path ? hash_string(source_label(module, path)) : file;
}

const char *source_line(Arena *arena, const Module *module, const Location *location)
{
    if (!location)
        return NULL;
    const char *path = source_path(module, location->file);
    return path ? arena_format(arena, "%s:%u", source_label(module, path), location->line)
                : arena_format(arena, "file %u:%u", location->file, location->line);
}

const char *place_of(Arena *arena, const Analysis *analysis, const char *side, uint32_t statement)
{
    const Module *module = &analysis->module;
    const Statement *at = statement_at(module, statement);
    const char *source = source_line(arena, module, cited_location(module, at));
    if (!source && analysis->source.is_known)
        return "on no line in particular";
    if (analysis->source.is_known)
        return side && equals(side, "A") ? arena_format(arena, "%s in A", source) : source;
    return arena_format(arena, "%s%sline %u%s%s", side ? side : "", side ? " " : "", at->line,
                        source ? ", " : "", source ? source : "");
}
