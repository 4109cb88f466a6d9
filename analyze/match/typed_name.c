#include "analyze/match/typed_name.h"

#include "analyze/facts/symbols.h"
#include "support/distance.h"
#include "support/hash.h"
#include "support/map.h"
#include "support/text.h"

enum { MOST_RIVALS_LISTED = 10, MOST_NEAREST_LISTED = 5, LONGEST_LISTED = 300 };

/* The ways to name a function, the most exact first. */
typedef enum { BY_MANGLED, BY_SIGNATURE, BY_INSTANCE, BY_BASE, NOT_NAMED } Naming;

typedef struct {
    const char *mangled, *demangled, *instance;
    unsigned rank; /* the lowest is best */
    uint32_t place;
} NameMatch;

typedef ARRAY(NameMatch) NameMatches;

static const char *without_spaces(Arena *arena, const char *name)
{
    Text text = {.arena = arena};
    for (; *name; name++)
        if (*name != ' ')
            text_add_char(&text, *name);
    return text_string(&text);
}

/* Whether `typed` is the name, or what follows its return type or one of its scopes. */
static bool is_tail_of(Arena *arena, const char *name, const char *typed)
{
    size_t head = strcspn(name, "<");
    const char *tight = without_spaces(arena, name);
    if (!ends_with(tight, typed))
        return false;
    size_t start = 0;
    for (size_t skipped = strlen(tight) - strlen(typed); skipped; start++)
        skipped -= name[start] != ' ';
    return start == 0 || (start < head && (name[start] == ' ' || name[start - 1] == ':'));
}

/* A whole spelling ranks before any that leaves out a scope or a return type. */
static unsigned rank_of(Arena *arena, const NameMatch *match, const char *typed)
{
    const char *spellings[NOT_NAMED] = {match->mangled, match->demangled, match->instance,
                                        base_name(arena, match->demangled)};
    for (Naming naming = 0; naming < NOT_NAMED; naming++)
        if (equals(without_spaces(arena, spellings[naming]), typed))
            return naming;
    for (Naming naming = BY_SIGNATURE; naming < NOT_NAMED; naming++)
        if (is_tail_of(arena, spellings[naming], typed))
            return NOT_NAMED + naming;
    return NONE;
}

/* A name that holds what was typed is nearer than any that does not. */
static unsigned distance_from(Arena *arena, const NameMatch *match, const char *typed)
{
    const char *name = strchr(typed, '<') ? without_spaces(arena, match->instance)
                                          : unqualified_name(arena, match->demangled);
    return strstr(name, typed) ? 0 : edit_distance(name, typed);
}

static int compare_matches(const void *left, const void *right)
{
    const NameMatch *a = left, *b = right;
    return a->rank != b->rank ? COMPARE(a->rank, b->rank) : COMPARE(a->place, b->place);
}

/* The first `count`, one to a line, each in the shortest spelling that means only it. */
static const char *list_names(Arena *arena, const NameMatches *all, uint32_t count)
{
    Map uses = {0};
    FOR_EACH (const NameMatch, match, all) {
        ++*map_at(arena, &uses, hash_string(match->instance), 0);
        if (!equals(match->demangled, match->instance))
            ++*map_at(arena, &uses, hash_string(match->demangled), 0);
    }
    Text list = {.arena = arena};
    for (uint32_t i = 0; i < MIN(count, all->count); i++) {
        const NameMatch *match = &all->items[i];
        const char *name = map_get(&uses, hash_string(match->instance)) == 1    ? match->instance
                           : map_get(&uses, hash_string(match->demangled)) == 1 ? match->demangled
                                                                                : match->mangled;
        text_format(&list, "\n  %s", cut_to(arena, name, LONGEST_LISTED));
    }
    return text_string(&list);
}

static const char *choose(Arena *arena, NameMatches *all, const char *typed, const char *path,
                          Error *error)
{
    const char *tight = without_spaces(arena, typed);
    FOR_EACH (NameMatch, match, all)
        match->rank = rank_of(arena, match, tight);
    ARRAY_SORT(all, compare_matches);
    uint32_t best = 0;
    FOR_EACH (const NameMatch, match, all)
        best += match->rank != NONE && match->rank == all->items[0].rank;
    if (best == 1)
        return all->items[0].mangled;
    if (best) {
        fail(error, "%s: '%s' may mean any of %u functions:%s%s", path, typed, best,
             list_names(arena, all, MIN(best, MOST_RIVALS_LISTED)),
             best > MOST_RIVALS_LISTED ? "\n  ..." : "");
        return NULL;
    }
    FOR_EACH (NameMatch, match, all)
        match->rank = distance_from(arena, match, tight);
    ARRAY_SORT(all, compare_matches);
    fail(error, "%s: no function is named '%s'; %s%s", path, typed,
         all->count ? "the nearest names are:" : "it defines none",
         list_names(arena, all, MOST_NEAREST_LISTED));
    return NULL;
}

const char *resolve_typed_name(const Strings *names, const char *typed, const char *path,
                               Error *error)
{
    Arena arena = {0};
    NameMatches all = {0};
    for (uint32_t i = 0; i < names->count; i++) {
        const char *demangled = demangle(&arena, names->items[i]);
        ARRAY_PUSH(&arena, &all,
                   (NameMatch){names->items[i], demangled, instance_name(&arena, demangled), 0, i});
    }
    const char *name = choose(&arena, &all, typed, path, error);
    arena_free(&arena);
    return name;
}
