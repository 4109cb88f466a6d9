#include "analyze/compare/sass_pairs.h"

#include "analyze/compare/sass_profile.h"
#include "analyze/facts/symbols.h"

/* What two functions may have in common, the surest first. */
typedef enum {
    BY_NAME,
    BY_NAME_WITHOUT_NOISE,
    BY_INSTANCE,
    BY_CODE,
    BY_BASE_NAME,
    SASS_KEY_COUNT
} SassKey;

static const char *name_of_entry(SassEntry entry)
{
    return sass_function_name(entry.decoder->listing, entry.function);
}

static const char *target_of_entry(SassEntry entry)
{
    return entry.function->target == NONE
               ? ""
               : sass_text(entry.decoder->listing, entry.function->target);
}

void select_sass(Arena *arena, const SassListing *listing, const Request *request, int side,
                 SassEntries *entries)
{
    SassDecoder *decoder = ARENA_NEW(arena, SassDecoder, 1);
    const char *pattern = request->pair[side] ? request->pair[side] : request->function;
    *decoder = open_decoder(arena, listing);
    FOR_EACH (const SassFunction, function, &listing->functions) {
        SassEntry entry = {decoder, function};
        const char *name = name_of_entry(entry);
        bool is_named =
            !pattern ||
            (request->pair[side] ? equals(name, pattern) ||
                                       equals(instance_name(arena, demangle(arena, name)), pattern)
                                 : name_matches(name, pattern));
        if (is_named && (!request->arch || function->target == NONE ||
                         is_target_for(target_of_entry(entry), request->arch)))
            ARRAY_PUSH(arena, entries, entry);
    }
}

static uint64_t key_of_entry(SassEntry entry, SassKey kind)
{
    Arena scratch = {0};
    const char *name = name_of_entry(entry);
    uint64_t key = 0;
    if (kind == BY_CODE) {
        SassCode code = decode_function(&scratch, entry.decoder, entry.function);
        FOR_EACH (const SassStep, step, &code.steps)
            key += step->bare_shape;
    } else {
        name = kind == BY_NAME                 ? name
               : kind == BY_NAME_WITHOUT_NOISE ? without_noise(&scratch, name)
               : kind == BY_INSTANCE           ? instance_name(&scratch, demangle(&scratch, name))
                                               : base_name(&scratch, demangle(&scratch, name));
        key = hash_string(name);
    }
    arena_free(&scratch);
    return key;
}

typedef struct {
    Arena *arena;
    const SassEntries *entries;
    uint32_t *partners[SIDES];
} SassPairing;

/* Namesakes go in their order. By any other key, only two that are alone with it are paired. */
static void pair_by(SassPairing *p, SassKey kind, bool minds_target)
{
    Map counts = {0}, first_free = {0};
    uint64_t *keys[SIDES];
    uint32_t *next = new_indices(p->arena, p->entries[SIDE_B].count);
    for (int side = 0; side < SIDES; side++) {
        keys[side] = ARENA_NEW(p->arena, uint64_t, p->entries[side].count);
        for (uint32_t i = p->entries[side].count; i-- > 0;) {
            SassEntry entry = p->entries[side].items[i];
            if (p->partners[side][i] != NONE)
                continue;
            keys[side][i] = hash_mix(key_of_entry(entry, kind),
                                     minds_target ? hash_string(target_of_entry(entry)) : 0);
            (*map_at(p->arena, &counts, keys[side][i], 0))++;
            if (side == SIDE_B) {
                next[i] = map_get(&first_free, keys[side][i]);
                map_put(p->arena, &first_free, keys[side][i], i);
            }
        }
    }
    for (uint32_t a = 0; a < p->entries[SIDE_A].count; a++) {
        uint32_t b = p->partners[SIDE_A][a] == NONE ? map_get(&first_free, keys[SIDE_A][a]) : NONE;
        if (b == NONE || (kind > BY_NAME_WITHOUT_NOISE && map_get(&counts, keys[SIDE_A][a]) > 2))
            continue;
        p->partners[SIDE_A][a] = b;
        p->partners[SIDE_B][b] = a;
        map_put(p->arena, &first_free, keys[SIDE_A][a], next[b]);
    }
}

static bool has_one_target(const SassEntries *entries)
{
    FOR_EACH (const SassEntry, entry, entries)
        if (!equals(target_of_entry(*entry), target_of_entry(entries->items[0])))
            return false;
    return true;
}

SassPairs pair_sass(Arena *arena, const SassEntries entries[SIDES])
{
    SassPairing p = {
        arena,
        entries,
        {new_indices(arena, entries[SIDE_A].count), new_indices(arena, entries[SIDE_B].count)}};
    bool minds_target = !has_one_target(&entries[SIDE_A]) || !has_one_target(&entries[SIDE_B]);
    bool are_single = entries[SIDE_A].count == 1 && entries[SIDE_B].count == 1;
    if (are_single)
        p.partners[SIDE_A][0] = p.partners[SIDE_B][0] = 0;
    for (SassKey kind = 0; kind < SASS_KEY_COUNT && !are_single; kind++)
        pair_by(&p, kind, minds_target);
    SassPairs pairs = {0};
    for (int side = 0; side < SIDES; side++) {
        for (uint32_t i = 0; i < entries[side].count; i++) {
            SassPair pair = {0};
            pair.sides[side] = entries[side].items[i];
            if (p.partners[side][i] != NONE)
                pair.sides[side ^ 1] = entries[side ^ 1].items[p.partners[side][i]];
            if (side == SIDE_A || p.partners[side][i] == NONE)
                ARRAY_PUSH(arena, &pairs, pair);
        }
    }
    return pairs;
}
