#include "driver/source/annotate.h"

#include "analyze/facts/place.h"
#include "analyze/facts/symbols.h"
#include "driver/source/launches.h"
#include "driver/source/parameter_names.h"
#include "support/sequence.h"

static void note_launches(Module *module, const OwnCode *code)
{
    Arena *arena = code->arena;
    Map index_of = {0};
    Extents *blocks = ARENA_NEW(arena, Extents, module->functions.count);
    FOR_EACH (Function, function, &module->functions) {
        if (!function->is_kernel)
            continue;
        const char *name =
            unqualified_name(arena, demangle(arena, name_text(module, function->name)));
        uint32_t own = (uint32_t)(function - module->functions.items),
                 first = *map_at(arena, &index_of, hash_string(name), own);
        function->is_stray = !(module->forms.items[function->form].modifiers & MOD_EXPORTED) &&
                             is_only_defined_in_header(code, name);
        if (first == own)
            blocks[own] = launched_block(code, name);
        for (int axis = 0; axis < AXES && blocks[first].is_known; axis++)
            function->launched_block[axis] = (uint32_t)blocks[first].of[axis];
    }
}

/* Where headers are sought does not make another build of it. */
static uint64_t hash_flags(Arena *arena, const Compilation *compilation)
{
    uint64_t hash = 0;
    FOR_EACH (const Flag, flag, &compilation->recipe.flags)
        if (flag->role != ROLE_INCLUDE_FOLDER && flag->words.count)
            hash +=
                hash_string(snapshot_neutral(arena, compilation->snapshot, flag_text(arena, flag)));
    return hash;
}

static uint64_t line_key(const char *file, uint32_t number)
{
    return hash_mix(hash_string(file), number);
}

static void mark_edited_lines(Analysis *analysis, const OwnCode *code, const bool *is_shared)
{
    Module *module = &analysis->module;
    Map index_of = {0};
    for (uint32_t i = 0; i < code->lines.count; i++) {
        const CodeLine *line = &code->lines.items[i];
        uint32_t *index = map_at(code->arena, &index_of, line_key(line->file, line->number), i);
        if (is_shared[i])
            continue;
        *index = i;
        FOR_EACH_INDEX (at, line->tokens)
            if (is_identifier(code, at))
                ++*map_at(&module->arena, &analysis->source.edited_words,
                          hash_string(token_text(code, at)), 0);
    }
    FOR_EACH (Location, location, &module->locations) {
        const char *path = source_path(module, location->file);
        uint32_t index =
            path ? map_get(&index_of, line_key(without_folders(path), location->line)) : NONE;
        location->is_edited = index != NONE && !is_shared[index];
        location->text_key = index != NONE ? (uint32_t)code->lines.items[index].hash : 0;
    }
}

static void compare_lines(const LoadedModule sides[SIDES], const OwnCode code[SIDES])
{
    Arena *arena = code->arena;
    Sequence lines[SIDES];
    bool *is_shared[SIDES];
    for (int side = 0; side < SIDES; side++) {
        uint64_t *keys = ARENA_NEW(arena, uint64_t, code[side].lines.count);
        for (uint32_t i = 0; i < code[side].lines.count; i++)
            keys[i] = code[side].lines.items[i].hash;
        lines[side] = (Sequence){keys, code[side].lines.count};
        is_shared[side] = ARENA_NEW(arena, bool, code[side].lines.count);
    }
    uint32_t *partners = new_indices(arena, lines[SIDE_A].count);
    align_sequences(lines[SIDE_A], lines[SIDE_B], partners);
    for (uint32_t i = 0; i < lines[SIDE_A].count; i++)
        if (partners[i] != NONE)
            is_shared[SIDE_A][i] = is_shared[SIDE_B][partners[i]] = true;
    for (int side = 0; side < SIDES; side++)
        if (sides[side].analysis)
            mark_edited_lines(sides[side].analysis, &code[side], is_shared[side]);
}

void annotate_modules(const LoadedModule sides[SIDES])
{
    Arena scratch = {0};
    OwnCode code[SIDES] = {{.arena = &scratch}, {.arena = &scratch}};
    bool are_known = true;
    for (int side = 0; side < SIDES; side++) {
        Analysis *analysis = sides[side].analysis;
        const Compilation *compilation = sides[side].compilation;
        are_known &= !analysis || (compilation && compilation->own_code);
        if (!analysis || !compilation || !compilation->own_code)
            continue;
        code[side] = read_tokens(&scratch, compilation->own_code);
        name_parameters(analysis, &code[side]);
        note_launches(&analysis->module, &code[side]);
        analysis->source.flags = hash_flags(&scratch, compilation);
        for (Name name = 0; name < code[side].names.entries.count; name++)
            map_put(&analysis->module.arena, &analysis->source.words,
                    hash_string(names_text(&code[side].names, name)), true);
    }
    for (int side = 0; side < SIDES; side++)
        if (sides[side].analysis)
            sides[side].analysis->source.is_known = are_known;
    if (are_known)
        compare_lines(sides, code);
    arena_free(&scratch);
}
