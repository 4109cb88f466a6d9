/* A member is a list of arguments. Two are compared if they start alike, are alike but for one
 * argument, or differ from their own siblings in the same way. The most alike pair first, and their
 * bodies settle a tie. */
#include "analyze/match/families.h"

#include "analyze/facts/symbols.h"
#include "support/hash.h"
#include "support/map.h"

enum {
    MOST_ARGUMENTS = 48, /* the rest count as a part of the last */
    MOST_RIVALS = 12,    /* what more members of one side share does not tell them apart */
};

typedef struct {
    Single *single;
    uint64_t family;
    uint64_t mark; /* its family, with the arguments in which siblings differ */
    ARRAY(uint64_t) arguments;
} FamilyMember;

typedef ARRAY(FamilyMember) Members;

/* One way to find a member: its family with some of its arguments. */
typedef struct {
    uint64_t key;
    int side;
    uint32_t member;
} MemberKey;

typedef struct {
    Matcher *m;
    Admission *is_admitted;
    Members members[SIDES];
    Map mentioned[SIDES]; /* each argument, with its family */
    ARRAY(MemberKey) handles;
    Map offered;
    Offers offers;
} Families;

/* The arguments of its template, nested ones too. Without a template, its parameters. */
static void read_arguments(Arena *arena, const char *demangled, FamilyMember *member)
{
    const char *instance = instance_name(arena, demangled), *rest = strchr(instance, '<');
    if (!rest)
        rest = demangled + strcspn(demangled, "(");
    while (*(rest += strspn(rest, "<>(), "))) {
        size_t length = strcspn(rest, "<>(),");
        ARRAY_PUSH(arena, &member->arguments, hash_bytes(rest, length));
        rest += length;
    }
}

static void list_members(Families *f, int side, FamilyName *family_name)
{
    Arena *arena = &f->m->scratch;
    FOR_EACH (Single, single, &f->m->singles[side]) {
        if (!is_own_function(single))
            continue;
        const char *demangled = single_demangled(f->m, single);
        FamilyMember member = {.single = single,
                               .family = hash_mix(hash_string(family_name(arena, demangled)),
                                                  single->function->is_kernel)};
        read_arguments(arena, demangled, &member);
        FOR_EACH (const uint64_t, argument, &member.arguments)
            map_put(arena, &f->mentioned[side], hash_mix(member.family, *argument), 0);
        ARRAY_PUSH(arena, &f->members[side], member);
    }
}

static void mark_members(Families *f, int side)
{
    Map first_with = {0}, varies = {0}; /* by family and position */
    const Members *members = &f->members[side];
    for (uint32_t index = 0; index < members->count; index++) {
        const FamilyMember *member = &members->items[index];
        for (uint32_t i = 0; i < member->arguments.count; i++) {
            uint64_t column = hash_mix(member->family, i);
            const FamilyMember *first =
                &members->items[*map_at(&f->m->scratch, &first_with, column, index)];
            if (first->arguments.items[i] != member->arguments.items[i])
                map_put(&f->m->scratch, &varies, column, 0);
        }
    }
    FOR_EACH (FamilyMember, member, members) {
        member->mark = member->family;
        for (uint32_t i = 0; i < member->arguments.count; i++)
            if (map_get(&varies, hash_mix(member->family, i)) != NONE)
                member->mark = hash_mix(member->mark, member->arguments.items[i]);
    }
}

/* An argument that the other side's family never mentions is no help in finding a partner. */
static void keep_shared_arguments(const Families *f, int side, FamilyMember *member)
{
    uint64_t *arguments = member->arguments.items;
    uint32_t kept = 0;
    FOR_EACH (const uint64_t, argument, &member->arguments) {
        if (map_get(&f->mentioned[side ^ 1], hash_mix(member->family, *argument)) == NONE)
            continue;
        if (kept < MOST_ARGUMENTS)
            arguments[kept++] = *argument;
        else
            arguments[kept - 1] = hash_mix(arguments[kept - 1], *argument);
    }
    member->arguments.count = kept;
}

static void add_handles(Families *f, int side, uint32_t index)
{
    const FamilyMember *member = &f->members[side].items[index];
    uint64_t start = member->family;
    ARRAY_PUSH(&f->m->scratch, &f->handles, (MemberKey){start, side, index});
    ARRAY_PUSH(&f->m->scratch, &f->handles, (MemberKey){member->mark, side, index});
    for (uint32_t i = 0; i < member->arguments.count; i++) {
        uint64_t without = start;
        for (uint32_t later = i + 1; later < member->arguments.count; later++)
            without = hash_mix(without, member->arguments.items[later]);
        start = hash_mix(start, member->arguments.items[i]);
        ARRAY_PUSH(&f->m->scratch, &f->handles, (MemberKey){start, side, index});
        ARRAY_PUSH(&f->m->scratch, &f->handles, (MemberKey){without, side, index});
    }
}

static int compare_handles(const void *left, const void *right)
{
    const MemberKey *a = left, *b = right;
    if (a->key != b->key)
        return COMPARE(a->key, b->key);
    return a->side != b->side ? COMPARE(a->side, b->side) : COMPARE(a->member, b->member);
}

/* How many arguments agree, counted from both ends. Those at the start count a little more, since
 * a new argument is usually the last. */
static uint32_t agreement(const FamilyMember *a, const FamilyMember *b)
{
    const uint64_t *of_a = a->arguments.items, *of_b = b->arguments.items;
    uint32_t fewer = MIN(a->arguments.count, b->arguments.count), first = 0, last = 0;
    while (first < fewer && of_a[first] == of_b[first])
        first++;
    while (first + last < fewer &&
           of_a[a->arguments.count - 1 - last] == of_b[b->arguments.count - 1 - last])
        last++;
    return (first + last) * (MOST_ARGUMENTS + 1) + (first + last < fewer ? first : MOST_ARGUMENTS);
}

static void make_offer(Families *f, uint32_t in_a, uint32_t in_b)
{
    Matcher *m = f->m;
    if ((*map_at(&m->scratch, &f->offered, (uint64_t)in_a << 32 | in_b, 0))++)
        return;
    const FamilyMember *a = &f->members[SIDE_A].items[in_a], *b = &f->members[SIDE_B].items[in_b];
    Offer offer = {{a->single, b->single},
                   a->mark == b->mark ? UINT32_MAX : agreement(a, b),
                   likeness_of(single_bag(m, a->single), single_bag(m, b->single)).of_both};
    if (!f->is_admitted || f->is_admitted(m, &offer))
        ARRAY_PUSH(&m->scratch, &f->offers, offer);
}

/* Offers each member of A to each of B under one key, and returns where the next key starts. */
static uint32_t offer_under_key(Families *f, uint32_t first)
{
    const MemberKey *handles = f->handles.items;
    uint32_t members[SIDES][MOST_RIVALS] = {0}, counts[SIDES] = {0}, end = first;
    for (; end < f->handles.count && handles[end].key == handles[first].key; end++) {
        const MemberKey *handle = &handles[end];
        if (end > first && compare_handles(handle - 1, handle) == 0)
            continue;
        if (counts[handle->side] < MOST_RIVALS)
            members[handle->side][counts[handle->side]] = handle->member;
        counts[handle->side]++;
    }
    if (MAX(counts[SIDE_A], counts[SIDE_B]) > MOST_RIVALS)
        return end;
    for (uint32_t i = 0; i < counts[SIDE_A]; i++)
        for (uint32_t j = 0; j < counts[SIDE_B]; j++)
            make_offer(f, members[SIDE_A][i], members[SIDE_B][j]);
    return end;
}

void pair_in_families(Matcher *m, FamilyName *family_name, Admission *is_admitted)
{
    if (!m->singles[SIDE_A].count || !m->singles[SIDE_B].count)
        return;
    Families f = {.m = m, .is_admitted = is_admitted};
    for (int side = 0; side < SIDES; side++)
        list_members(&f, side, family_name);
    for (int side = 0; side < SIDES; side++) {
        mark_members(&f, side);
        for (uint32_t i = 0; i < f.members[side].count; i++) {
            keep_shared_arguments(&f, side, &f.members[side].items[i]);
            add_handles(&f, side, i);
        }
    }
    ARRAY_SORT(&f.handles, compare_handles);
    for (uint32_t next = 0; next < f.handles.count;)
        next = offer_under_key(&f, next);
    pair_by_offers(m, &f.offers);
}
