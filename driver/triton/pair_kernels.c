#include "driver/triton/pair_kernels.h"

#include "analyze/facts/place.h"
#include "driver/triton/cached_kernels.h"
#include "support/lists.h"
#include "support/text.h"

/* Beyond this many ways to pair one group, its kernels are left to be added and removed. */
enum { MOST_CANDIDATES = 1 << 18 };

/* What makes two kernels unlike, the weightiest first. */
typedef enum {
    GAP_GPU,
    GAP_TYPES,
    GAP_KNOBS,
    GAP_OPERATIONS,
    GAP_ALIGNMENTS,
    GAP_PTX,
    GAP_NAME,
    GAP_PATH,
    GAP_SIZE,
    GAP_COUNT
} Gap;

typedef struct {
    CachedKernel *kernels[SIDES];
    int64_t gaps[GAP_COUNT];
} KernelCandidate;

typedef uint64_t GroupKey(const CachedKernel *kernel);

static uint64_t family_key(const CachedKernel *kernel)
{
    return kernel->family;
}

static uint64_t config_key(const CachedKernel *kernel)
{
    uint64_t key = hash_mix(kernel->family, kernel->gpu);
    for (Knob knob = 0; knob < KNOB_VERSION; knob++)
        key = hash_mix(key,
                       hash_string(kernel->config.knobs[knob] ? kernel->config.knobs[knob] : ""));
    FOR_EACH (const KernelArgument, argument, &kernel->config.arguments)
        key = *argument->type == '*' ? hash_mix(key, hash_string(argument->type)) : key;
    return key;
}

static uint64_t content_key(const CachedKernel *kernel)
{
    return hash_mix(config_key(kernel), kernel->ptx_hash);
}

/* How many of two sorted lists have no like in the other. */
static int64_t count_unshared(const Indices *a, const Indices *b)
{
    int64_t shared = 0;
    for (uint32_t i = 0, j = 0; i < a->count && j < b->count;) {
        int order = COMPARE(a->items[i], b->items[j]);
        shared += !order;
        i += order <= 0;
        j += order >= 0;
    }
    return (int64_t)a->count + b->count - 2 * shared;
}

static KernelCandidate measure(CachedKernel *a, CachedKernel *b)
{
    KernelCandidate candidate = {{a, b},
                                 {[GAP_GPU] = a->gpu != b->gpu,
                                  [GAP_OPERATIONS] = count_unshared(&a->operations, &b->operations),
                                  [GAP_PTX] = a->ptx_hash != b->ptx_hash,
                                  [GAP_NAME] = !equals(a->name, b->name),
                                  [GAP_PATH] = !equals(a->file.relative, b->file.relative),
                                  [GAP_SIZE] = llabs(a->file.size - b->file.size)}};
    for (Knob knob = 0; knob < KNOB_VERSION; knob++)
        candidate.gaps[GAP_KNOBS] += knob_differs(&a->config, &b->config, knob);
    FOR_EACH (const KernelArgument, argument, &b->config.arguments) {
        const KernelArgument *old = same_argument(&a->config, &b->config, argument);
        candidate.gaps[GAP_TYPES] |= old && *old->type == '*' && !equals(old->type, argument->type);
        candidate.gaps[GAP_ALIGNMENTS] += !old || old->divisibility != argument->divisibility;
    }
    return candidate;
}

static int closest_first(const void *left, const void *right)
{
    const KernelCandidate *a = left, *b = right;
    for (Gap gap = 0; gap < GAP_COUNT; gap++)
        if (a->gaps[gap] != b->gaps[gap])
            return COMPARE(a->gaps[gap], b->gaps[gap]);
    return 0;
}

/* In a sweep, configurations that differ in several ways are no counterparts, unless they are all
 * that is left. Nor is the best of a bad choice. */
static bool is_plausible(const KernelCandidate *candidate, const IndexList group[SIDES])
{
    return (group[SIDE_A].count == 1 && group[SIDE_B].count == 1) ||
           candidate->gaps[GAP_TYPES] + candidate->gaps[GAP_KNOBS] <= 1;
}

static void pair_group(CachedKernels kernels[SIDES], const IndexList group[SIDES])
{
    if ((uint64_t)group[SIDE_A].count * group[SIDE_B].count > MOST_CANDIDATES)
        return;
    Arena scratch = {0};
    ARRAY(KernelCandidate) candidates = {0};
    FOR_EACH (const uint32_t, a, &group[SIDE_A])
        FOR_EACH (const uint32_t, b, &group[SIDE_B])
            ARRAY_PUSH(&scratch, &candidates,
                       measure(&kernels[SIDE_A].items[*a], &kernels[SIDE_B].items[*b]));
    ARRAY_SORT(&candidates, closest_first);
    FOR_EACH (const KernelCandidate, candidate, &candidates) {
        CachedKernel *a = candidate->kernels[SIDE_A], *b = candidate->kernels[SIDE_B];
        if (!a->partner && !b->partner && is_plausible(candidate, group)) {
            a->partner = b;
            b->partner = a;
        }
    }
    arena_free(&scratch);
}

/* Pairs among those that have no partner yet, and the same key. */
static void pair_by(CachedKernels kernels[SIDES], GroupKey *key_of)
{
    Arena scratch = {0};
    Map group_of = {0};
    ListEntries entries[SIDES] = {0};
    for (int side = 0; side < SIDES; side++) {
        for (uint32_t i = 0; i < kernels[side].count; i++) {
            if (kernels[side].items[i].partner)
                continue;
            uint32_t group =
                *map_at(&scratch, &group_of, key_of(&kernels[side].items[i]), group_of.count);
            ARRAY_PUSH(&scratch, &entries[side], (ListEntry){group, i});
        }
    }
    Lists a = group_entries(&scratch, &entries[SIDE_A], group_of.count),
          b = group_entries(&scratch, &entries[SIDE_B], group_of.count);
    for (uint32_t group = 0; group < group_of.count; group++)
        pair_group(kernels, (const IndexList[]){list_at(&a, group), list_at(&b, group)});
    arena_free(&scratch);
}

static const char *first_pointer_type(const CachedKernel *kernel)
{
    FOR_EACH (const KernelArgument, argument, &kernel->config.arguments)
        if (*argument->type == '*')
            return argument->type + 1;
    return NULL;
}

/* A path that both sides have, and that is no hash, is somebody's choice. */
static const char *label_of(Arena *arena, const CachedKernel *kernel, bool has_namesakes)
{
    const char *path = kernel->file.relative, *type = first_pointer_type(kernel);
    if (!is_in_hashed_folder(path) &&
        (!kernel->partner || equals(kernel->partner->file.relative, path)))
        return path;
    if (!has_namesakes)
        return kernel->name;
    return arena_format(arena, "%s (%s%s%s)", kernel->name, type ? type : "", type ? ", " : "",
                        describe_knobs(arena, kernel->config.knobs));
}

static FilePair file_pair(const CachedKernel *kernel, int side, const char *label)
{
    FilePair pair = {.relative = label};
    const CachedKernel *own = kernel;
    for (int step = 0; step < SIDES && own; step++, own = kernel->partner) {
        pair.sides[side ^ step].path = own->file.path;
        pair.cached_at[side ^ step] = own->file.relative;
        pair.bytes_on_disk += own->file.size;
    }
    return pair;
}

static int by_label(const void *left, const void *right)
{
    return strcmp(((const FilePair *)left)->relative, ((const FilePair *)right)->relative);
}

/* A pair is labelled as B has it. Constants that the IR does not name may leave labels alike. */
static FilePairs list_pairs(Arena *arena, const CachedKernels kernels[SIDES])
{
    FilePairs pairs = {0};
    Map namesakes = {0}, repeats = {0};
    for (int side = 0; side < SIDES; side++)
        FOR_EACH (const CachedKernel, kernel, &kernels[side])
            *map_at(arena, &namesakes, hash_string(kernel->name), 0) +=
                side == SIDE_B || !kernel->partner;
    for (int side = SIDE_B; side >= SIDE_A; side--) {
        FOR_EACH (const CachedKernel, kernel, &kernels[side]) {
            if (side == SIDE_A && kernel->partner)
                continue;
            const char *label =
                label_of(arena, kernel, map_get(&namesakes, hash_string(kernel->name)) > 1);
            uint32_t count = ++*map_at(arena, &repeats, hash_string(label), 0);
            ARRAY_PUSH(arena, &pairs,
                       file_pair(kernel, side,
                                 count > 1 ? arena_format(arena, "%s #%u", label, count) : label));
        }
    }
    ARRAY_SORT(&pairs, by_label);
    return pairs;
}

FilePairs pair_cached_kernels(Arena *arena, FolderFiles files[SIDES])
{
    static GroupKey *const ROUNDS[] = {content_key, config_key, family_key};
    CachedKernels kernels[SIDES] = {0};
    take_cached_kernels(arena, files, kernels);
    for (size_t i = 0; i < COUNT_OF(ROUNDS); i++)
        pair_by(kernels, ROUNDS[i]);
    return list_pairs(arena, kernels);
}
