#include "analyze/compare/patches.h"

#include "analyze/causes/difference.h"
#include "analyze/compare/keep.h"

enum { PATCH_ROWS_EACH = 2000 };

uint32_t most_patch_rows(const Request *request)
{
    return request->most_functions == NONE ? NONE : PATCH_ROWS_EACH;
}

Patches make_patches(Arena *arena, const Difference *d)
{
    const Request *request = d->request;
    Patches patches = {0};
    PatchOptions options = {.most_functions = request->most_functions,
                            .most_rows = most_patch_rows(request),
                            .unfolds = request->unfolds};
    if (request->wants_patch && !d->is_equivalent)
        patches.patch = make_patch(arena, d, options);
    return patches;
}

static void keep_function(Arena *arena, FunctionPatch *function)
{
    KEEP_STRINGS(arena, &function->function);
    KEEP_ITEMS(arena, &function->hunks);
    FOR_EACH (Hunk, hunk, &function->hunks) {
        KEEP_STRINGS(arena, &hunk->source, &hunk->address);
        KEEP_ITEMS(arena, &hunk->rows);
        FOR_EACH (PatchRow, row, &hunk->rows)
            KEEP_STRINGS(arena, &row->cells[SIDE_A].text, &row->cells[SIDE_B].text);
    }
}

void patch_add(Arena *arena, Patch *total, const Patch *part)
{
    total->omitted_functions += part->omitted_functions;
    FOR_EACH (const FunctionPatch, function, &part->functions) {
        ARRAY_PUSH(arena, &total->functions, *function);
        keep_function(arena, ARRAY_LAST(&total->functions));
        ARRAY_LAST(&total->functions)->arrival = total->functions.count;
    }
}

void patches_add(Arena *arena, Patches *total, const Patches *part)
{
    patch_add(arena, &total->patch, &part->patch);
    listings_add(arena, &total->listings, &part->listings);
}

void patches_name_file(Patches *patches, const char *file)
{
    FOR_EACH (FunctionPatch, function, &patches->patch.functions)
        function->file = file;
    for (uint32_t i = 0; i < patches->listings.count; i++)
        patches->listings.items[i]->file = file;
}

static int compare_functions(const void *left, const void *right)
{
    const FunctionPatch *a = left, *b = right;
    if (a->is_deferred != b->is_deferred && a->function && b->function)
        return COMPARE(a->is_deferred, b->is_deferred);
    return a->weight != b->weight ? COMPARE(b->weight, a->weight) : COMPARE(a->arrival, b->arrival);
}

/* Module scope weighs least, and is not a function, so it may follow the last one. */
void patch_finish(Patch *patch, uint32_t most)
{
    uint32_t kept = 0, scopes = 0;
    ARRAY_SORT(&patch->functions, compare_functions);
    FOR_EACH (const FunctionPatch, function, &patch->functions) {
        if (function->function ? kept < most : scopes++ < most)
            patch->functions.items[kept++] = *function;
        else
            patch->omitted_functions++;
    }
    patch->functions.count = kept;
}

void patches_finish(Patches *patches, const Request *request)
{
    patch_finish(&patches->patch, request->most_functions);
    listings_finish(&patches->listings, request);
}
