/* An entry is one zstd frame, named by a hash of its key and one of its content. It holds strings
 * that end with a NUL: the fields, then the reading's folders, tested names, and the path and
 * version of each dependency. The first character of such a string says which it is. */
#include "driver/compile/cache.h"

#include "support/hash.h"
#include "support/limits.h"
#include "support/os/disk.h"
#include "support/os/places.h"
#include "support/os/program.h"
#include "support/os/saving.h"
#include "support/paths.h"

#include <inttypes.h>
#include <zstd.h>

enum { DEFAULT_MEBIBYTES = 512, MOST_DIGITS = 9, MOST_VERSIONS_TRIED = 16 };
enum { FIELD_KEY, FIELD_RESULT, FIELD_FAILURE, FIELD_NAMESAKES, FIELD_COUNT };

static const char EXTENSION[] = ".ptx.zst";

typedef struct {
    const char *path;
    FileFacts facts;
} StoredEntry;

typedef ARRAY(StoredEntry) StoredEntries;

static void index_entries(Arena *arena, Cache *cache)
{
    cache->names = folder_entries(arena, cache->folder);
    cache->earlier_with_key = new_indices(arena, cache->names.count);
    for (uint32_t i = 0; i < cache->names.count; i++) {
        uint64_t key = strtoull(cache->names.items[i], NULL, 16);
        uint32_t *last = map_at(arena, &cache->last_with_key, key, NONE);
        cache->earlier_with_key[i] = *last;
        *last = i;
    }
}

bool cache_open(Arena *arena, Cache *cache, Error *error)
{
    const char *limit = environment_value("PTXDIFF_CACHE_MB");
    if (limit && (limit[strspn(limit, "0123456789")] || strlen(limit) > MOST_DIGITS))
        return fail(error, "ptxdiff: PTXDIFF_CACHE_MB takes a whole number, not '%s'", limit);
    cache->most_bytes =
        (limit && *limit ? strtoll(limit, NULL, 10) : DEFAULT_MEBIBYTES) * (int64_t)MEBIBYTE;
    cache->folder = cache->most_bytes ? cache_folder(arena, "ptxdiff") : NULL;
    if (cache->folder)
        index_entries(arena, cache);
    return true;
}

static void add_stored(Arena *arena, const Cache *cache, const char *name, StoredEntries *entries)
{
    const char *path = path_in(arena, cache->folder, name);
    if (strstr(name, EXTENSION))
        ARRAY_PUSH(arena, entries, (StoredEntry){path, file_facts(path)});
}

static int compare_last_uses(const void *a, const void *b)
{
    return COMPARE(((const StoredEntry *)b)->facts.modified,
                   ((const StoredEntry *)a)->facts.modified);
}

static Strings unpack_entry(Arena *arena, const Text *packed)
{
    unsigned long long size = ZSTD_getFrameContentSize(text_string(packed), packed->length);
    if (size > MAX_MODULE_BYTES) /* as are the codes for errors */
        return (Strings){0};
    Text text = {arena, arena_alloc(arena, size + 1), size, size + 1};
    return ZSTD_decompress(text.bytes, size, packed->bytes, packed->length) == size
               ? split_at_nuls(&text)
               : (Strings){0};
}

static bool load_entry(Arena *arena, const char *path, const char *key, CacheEntry *entry)
{
    Text packed = read_whole_file(arena, path);
    Strings fields = unpack_entry(arena, &packed);
    if (fields.count < FIELD_COUNT || !equals(fields.items[FIELD_KEY], key))
        return false;
    const char *failure = fields.items[FIELD_FAILURE];
    Reading reading = {.namesakes = strtoull(fields.items[FIELD_NAMESAKES], NULL, 16)};
    for (uint32_t i = FIELD_COUNT; i < fields.count; i++) {
        const char *field = fields.items[i];
        if (*field == 'f')
            ARRAY_PUSH(arena, &reading.folders, field + 1);
        else if (*field == 't')
            ARRAY_PUSH(arena, &reading.tested, field + 1);
        else if (*field == 'd')
            ARRAY_PUSH(arena, &reading.dependencies, (Dependency){field + 1, ""});
        else if (*field == 'v' && reading.dependencies.count)
            ARRAY_LAST(&reading.dependencies)->version = field + 1;
    }
    *entry = (CacheEntry){reading, fields.items[FIELD_RESULT], *failure ? failure : NULL};
    return true;
}

bool cache_get(Arena *arena, const Cache *cache, const char *key, FileView *view, CacheEntry *entry)
{
    StoredEntries stored = {0};
    for (uint32_t i = map_get(&cache->last_with_key, hash_string(key)); i != NONE;
         i = cache->earlier_with_key[i])
        add_stored(arena, cache, cache->names.items[i], &stored);
    ARRAY_SORT(&stored, compare_last_uses);
    for (uint32_t i = 0; i < MIN(stored.count, MOST_VERSIONS_TRIED); i++) {
        const char *path = stored.items[i].path;
        if (load_entry(arena, path, key, entry) && reading_holds(view, &entry->reading)) {
            touch_file(path);
            return true;
        }
    }
    return false;
}

static void add_field(Text *text, const char *tag, const char *field)
{
    text_add(text, tag);
    text_add_bytes(text, field, strlen(field) + 1);
}

static Text spell_entry(Arena *arena, const char *key, const CacheEntry *entry)
{
    const Reading *reading = &entry->reading;
    Text text = {.arena = arena};
    add_field(&text, "", key);
    add_field(&text, "", entry->result);
    add_field(&text, "", entry->failure ? entry->failure : "");
    add_field(&text, "", arena_format(arena, "%" PRIx64, reading->namesakes));
    FOR_EACH (const char *, folder, &reading->folders)
        add_field(&text, "f", *folder);
    FOR_EACH (const char *, name, &reading->tested)
        add_field(&text, "t", *name);
    FOR_EACH (const Dependency, dependency, &reading->dependencies) {
        add_field(&text, "d", dependency->path);
        add_field(&text, "v", dependency->version);
    }
    return text;
}

void cache_put(Arena *arena, const Cache *cache, const char *key, const CacheEntry *entry)
{
    ZSTD_CCtx *packer = cache->folder ? ZSTD_createCCtx() : NULL;
    if (!packer)
        return;
    Text text = spell_entry(arena, key, entry);
    size_t room = ZSTD_compressBound(text.length);
    char *packed = arena_alloc(arena, room);
    ZSTD_CCtx_setParameter(packer, ZSTD_c_checksumFlag, 1);
    size_t size = ZSTD_compress2(packer, packed, room, text.bytes, text.length);
    ZSTD_freeCCtx(packer);
    const char *path =
        arena_format(arena, "%s/%016" PRIx64 "-%016" PRIx64 "%s", cache->folder, hash_string(key),
                     hash_bytes(text.bytes, text.length), EXTENSION);
    if (!ZSTD_isError(size) && make_folders(arena, cache->folder))
        save_file(arena, path, packed, size);
}

void cache_trim(Arena *arena, const Cache *cache)
{
    StoredEntries entries = {0};
    Strings names = cache->folder ? folder_entries(arena, cache->folder) : (Strings){0};
    FOR_EACH (const char *, name, &names)
        add_stored(arena, cache, *name, &entries);
    ARRAY_SORT(&entries, compare_last_uses);
    int64_t total = 0;
    FOR_EACH (const StoredEntry, entry, &entries) {
        total += entry->facts.size;
        if (total > cache->most_bytes)
            remove_file(entry->path);
    }
}
