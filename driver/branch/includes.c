#include "driver/branch/includes.h"

#include "analyze/facts/place.h"
#include "driver/compile/include_lines.h"
#include "support/hash.h"
#include "support/paths.h"

static void index_file_names(IncludeGraph *graph)
{
    const Tree *tree = graph->snapshot->tree;
    graph->nodes = ARENA_NEW(tree->arena, IncludeNode, tree->entries.count);
    graph->earlier_with_name = new_indices(tree->arena, tree->entries.count);
    for (uint32_t i = 0; i < tree->entries.count; i++) {
        uint64_t name = hash_string(without_folders(tree->entries.items[i].path));
        uint32_t *last = map_at(tree->arena, &graph->last_with_name, name, NONE);
        graph->earlier_with_name[i] = *last;
        *last = i;
    }
}

static uint32_t index_of(const Tree *tree, const char *path)
{
    return names_find(&tree->paths, path, strlen(path));
}

/* Only a name that fits one file tells a folder. */
static void add_files_named(IncludeGraph *graph, Arena *scratch, const char *name,
                            IncludeNode *node)
{
    const Tree *tree = graph->snapshot->tree;
    const char *end = path_from(scratch, "", name), *folder = NULL;
    uint32_t found = 0;
    while (starts_with(end, "../"))
        end += strlen("../");
    for (uint32_t i = map_get(&graph->last_with_name, hash_string(without_folders(end))); i != NONE;
         i = graph->earlier_with_name[i]) {
        const char *path = tree->entries.items[i].path;
        size_t start = ends_with(path, end) ? strlen(path) - strlen(end) : SIZE_MAX;
        if (start == SIZE_MAX || (start && path[start - 1] != '/'))
            continue;
        ARRAY_PUSH(tree->arena, &node->included, i);
        folder = start ? arena_copy(tree->arena, path, start - 1) : ".";
        found++;
    }
    if (found == 1 && equals(end, name))
        add_new_string(tree->arena, &node->folders, folder);
}

static void follow_line(IncludeGraph *graph, Arena *scratch, const char *path, IncludeLine line,
                        IncludeNode *node)
{
    const Tree *tree = graph->snapshot->tree;
    uint32_t beside = index_of(tree, path_from(scratch, folder_of(scratch, path), line.name));
    if (line.is_quoted && beside != NONE)
        ARRAY_PUSH(tree->arena, &node->included, beside);
    else
        add_files_named(graph, scratch, line.name, node);
}

static void scan(IncludeGraph *graph, uint32_t index)
{
    Arena scratch = {0};
    IncludeNode *node = &graph->nodes[index];
    const char *path = graph->snapshot->tree->entries.items[index].path;
    Text text = snapshot_read(&scratch, graph->snapshot, path);
    IncludeLines lines = include_lines_of(&scratch, &text);
    FOR_EACH (const IncludeLine, line, &lines) {
        if (line->name)
            follow_line(graph, &scratch, path, *line, node);
        node->includes_by_macro |= !line->name;
    }
    Strings in_macros =
        node->includes_by_macro ? names_in_conditions(&scratch, &text) : (Strings){0};
    FOR_EACH (const char *, name, &in_macros)
        follow_line(graph, &scratch, path, (IncludeLine){*name, true}, node);
    node->is_scanned = true;
    arena_free(&scratch);
}

static void visit(Arena *arena, IncludeGraph *graph, uint32_t file, Indices *reached)
{
    if (file != NONE && graph->nodes[file].last_visit != graph->visits) {
        graph->nodes[file].last_visit = graph->visits;
        ARRAY_PUSH(arena, reached, file);
    }
}

IncludeGuess guess_includes(Arena *arena, IncludeGraph *graph, const char *source)
{
    const Tree *tree = graph->snapshot->tree;
    IncludeGuess guess = {0};
    Indices reached = {0};
    if (!graph->visits++)
        index_file_names(graph);
    visit(arena, graph, index_of(tree, source), &reached);
    for (uint32_t i = 0; i < reached.count; i++) {
        const IncludeNode *node = &graph->nodes[reached.items[i]];
        if (!node->is_scanned)
            scan(graph, reached.items[i]);
        ARRAY_PUSH(arena, &guess.files, tree->entries.items[reached.items[i]].path);
        add_new_strings(arena, &guess.folders, &node->folders);
        guess.includes_by_macro |= node->includes_by_macro;
        FOR_EACH (const uint32_t, included, &node->included)
            visit(arena, graph, *included, &reached);
    }
    return guess;
}
