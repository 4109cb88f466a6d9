#include "analyze/facts/titles.h"

#include "analyze/facts/symbols.h"
#include "support/hash.h"
#include "support/map.h"
#include "support/text.h"

enum {
    LONGEST_WHOLE_NAME = 72,
    LONGEST_BRIEF_NAME = 48,
    LONGEST_BASE = 80,
    LONGEST_ARGUMENTS = 200,
    NEIGHBOURS = 16
};

/* A stretch of a name between brackets and commas. */
typedef struct {
    const char *text;
    uint64_t key; /* of the base name, the way to it through the brackets, and its text */
} Leaf;

typedef ARRAY(Leaf) Leaves;
typedef ARRAY(uint64_t) Way;

static Leaves leaves_of(Arena *arena, const char *name, const char *base)
{
    Leaves leaves = {0};
    Way way = {0};
    ARRAY_PUSH(arena, &way, hash_string(base));
    for (const char *at = name + strcspn(name, "<("); *at;) {
        char bracket = *at++;
        uint64_t *here = ARRAY_LAST(&way), next = *here = hash_mix(*here, (uint64_t)bracket);
        if (bracket == '<' || bracket == '(')
            ARRAY_PUSH(arena, &way, hash_mix(next, 0));
        else if (bracket != ',' && way.count > 1)
            way.count--;
        at += strspn(at, " ");
        /* The cast in "(bool)1" or "(Layout)2" belongs to its value. */
        size_t cast =
            *at == '(' && bracket != '>' && bracket != ')' ? strcspn(at + 1, "<>(),") + 1 : 0;
        cast = cast && at[cast] == ')' ? cast + 1 : 0;
        size_t length = cast + strcspn(at + cast, "<>(),");
        const char *text = arena_copy(arena, at, length);
        if (length)
            ARRAY_PUSH(arena, &leaves,
                       (Leaf){text, hash_mix(*ARRAY_LAST(&way), hash_string(text))});
        at += length;
    }
    return leaves;
}

/* "Tile" for "ns::Tile", and "(Layout)2" for "(ns::Layout)2". */
static void add_unqualified(Text *out, const char *leaf)
{
    const char *colon = strrchr(leaf, ':');
    text_format(out, "%s%s", colon && *leaf == '(' && strchr(colon, ')') ? "(" : "",
                colon ? colon + 1 : leaf);
}

/* `counts` says how many functions have each leaf. */
static const char *telling_arguments(Arena *arena, const Leaves *leaves, const Map *counts,
                                     uint32_t family)
{
    Text text = {.arena = arena};
    bool has_skipped = false;
    FOR_EACH (const Leaf, leaf, leaves) {
        bool tells = map_get(counts, leaf->key) < family;
        if (tells || !has_skipped) {
            text_separate(&text, ", ");
            add_unqualified(&text, tells ? leaf->text : "...");
        }
        has_skipped = !tells;
    }
    return cut_to(arena, text_string(&text), LONGEST_ARGUMENTS);
}

static uint64_t unscoped_key(Arena *arena, const char *instance)
{
    return hash_mix(hash_string(without_scopes(arena, instance)), 0);
}

/* How often each base name, leaf and instance occurs. One function may be listed many times. */
static Map take_census(Arena *arena, const Strings *names)
{
    Map counts = {0}, seen = {0};
    FOR_EACH (const char *, given, names) {
        const char *name = demangle(arena, *given), *base = base_name(arena, name);
        if ((*map_at(arena, &seen, hash_string(name), 0))++)
            continue;
        Leaves leaves = leaves_of(arena, name, base);
        ++*map_at(arena, &counts, hash_string(base), 0);
        ++*map_at(arena, &counts, ~hash_string(instance_name(arena, name)), 0);
        ++*map_at(arena, &counts, unscoped_key(arena, instance_name(arena, name)), 0);
        FOR_EACH (const Leaf, leaf, &leaves)
            ++*map_at(arena, &counts, leaf->key, 0);
    }
    return counts;
}

static const char *title_among(Arena *arena, const Map *counts, const char *name, bool is_brief)
{
    const char *base = base_name(arena, name), *instance = instance_name(arena, name);
    size_t longest = is_brief ? LONGEST_BRIEF_NAME : LONGEST_WHOLE_NAME;
    bool is_unique = map_get(counts, ~hash_string(instance)) == 1;
    uint32_t family = map_get(counts, hash_string(base));
    Leaves leaves = leaves_of(arena, is_unique && strchr(instance, '<') ? instance : name, base);
    if (is_brief && map_get(counts, unscoped_key(arena, instance)) == 1 &&
        strlen(without_scopes(arena, instance)) <= longest)
        return without_scopes(arena, instance);
    if ((strlen(name) <= longest && !(is_brief && is_unique)) || !leaves.count)
        return cut_to(arena, name, LONGEST_ARGUMENTS);
    if (strlen(instance) <= longest && is_unique)
        return instance;
    if (family == 1 && !is_brief)
        return short_name(arena, name);
    base = cut_to(arena, is_brief && strlen(base) > longest ? unqualified_name(arena, name) : base,
                  LONGEST_BASE);
    if (is_brief && family > 1 && !strchr(instance, '<'))
        return arena_format(arena, "%s(%s)", base,
                            counted(arena, parameter_types(arena, name).count, "parameter"));
    return family == 1 ? base
                       : arena_format(arena, strchr(instance, '<') ? "%s<%s>" : "%s(%s)", base,
                                      telling_arguments(arena, &leaves, counts, family));
}

static Strings titles_of(Arena *arena, const Strings *names, bool are_brief)
{
    Strings titles = {0};
    Map counts = take_census(arena, names);
    FOR_EACH (const char *, name, names)
        ARRAY_PUSH(arena, &titles, title_among(arena, &counts, demangle(arena, *name), are_brief));
    return titles;
}

Strings function_titles(Arena *arena, const Strings *names)
{
    return titles_of(arena, names, false);
}

Strings brief_titles(Arena *arena, const Strings *names)
{
    return titles_of(arena, names, true);
}

const char *function_title(Arena *arena, const Module *module, const Function *function)
{
    const char *name = demangle(arena, name_text(module, function->name));
    if (strlen(name) <= LONGEST_WHOLE_NAME && !function->declared)
        return name;
    uint32_t own = (uint32_t)(function - module->functions.items);
    Strings names = {0};
    ARRAY_PUSH(arena, &names, name);
    for (uint32_t i = own - MIN(own, NEIGHBOURS);
         i < MIN(own + NEIGHBOURS, module->functions.count); i++) {
        const Function *other = &module->functions.items[i];
        if (i != own && other->has_body &&
            strstr(name_text(module, other->name), unqualified_name(arena, name)))
            ARRAY_PUSH(arena, &names, name_text(module, other->name));
    }
    Map counts = take_census(arena, &names);
    return title_among(arena, &counts, name, function->declared);
}

const char *common_pattern(Arena *arena, const char *first, const char *second)
{
    Strings a = template_arguments(arena, first), b = template_arguments(arena, second);
    const char *base = base_name(arena, first);
    bool has_common = false;
    for (uint32_t i = 0; i < a.count && a.count == b.count; i++) {
        a.items[i] = equals(a.items[i], b.items[i]) ? a.items[i] : "*";
        has_common |= !equals(a.items[i], "*");
    }
    return has_common ? arena_format(arena, "%s<%s>", base, join_with(arena, &a, ", ")) : base;
}
