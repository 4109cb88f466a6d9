#include "analyze/changes/change.h"

#include "support/text.h"

const char *change_kind_id(ChangeKind kind)
{
    static const char *const IDS[CHANGE_KIND_COUNT] = {
        "barrier",   "atomic", "warp",      "signature",     "attribute",
        "tensor",    "type",   "call",      "shared-memory", "global-memory",
        "rewritten", "loop",   "condition", "constant",      "arithmetic",
        "address",   "moved",  "reordered", "unknown",       "function"};
    return IDS[kind];
}

ChangeKind find_change_kind(const char *id)
{
    ChangeKind kind = 0;
    while (kind < CHANGE_KIND_COUNT && !equals(change_kind_id(kind), id))
        kind++;
    return kind;
}

bool is_of_pipeline_depth(const Clause *clause)
{
    return clause->predicate == SAYS_VALUE && clause->subject == OF_OPERAND && clause->name &&
           strstr(clause->name, ".wait_group") && is_constant(clause->values[SIDE_A]) &&
           is_constant(clause->values[SIDE_B]);
}

void keep_clauses(Arena *arena, Change *change)
{
    const Clause *old = change->clauses.items;
    ARRAY_RESERVE(arena, &change->clauses, change->clauses.count);
    FOR_EACH (Clause, clause, &change->clauses) {
        *clause = *old++;
        keep_text(arena, &clause->name);
        clause->array = copy_value(arena, clause->array);
        for (int side = 0; side < SIDES; side++) {
            keep_text(arena, &clause->names[side]);
            keep_text(arena, &clause->articles[side].mnemonic);
            keep_text(arena, &clause->articles[side].callee);
            clause->articles[side].array = copy_value(arena, clause->articles[side].array);
            clause->values[side] = copy_value(arena, clause->values[side]);
            clause->contexts[side] = copy_value(arena, clause->contexts[side]);
            clause->places[side].guard = copy_value(arena, clause->places[side].guard);
        }
    }
}

static uint64_t mix_text(uint64_t key, const char *text)
{
    return hash_mix(key, text ? hash_string(text) : 0);
}

/* The operators at the top of a value. */
static uint64_t outline_key(const Value *value, int depth)
{
    if (!value)
        return 0;
    value = without_casts(value);
    uint64_t key =
        hash_mix(value->kind, value->kind == VALUE_SYMBOL ? value->shape : value->operation);
    for (uint32_t i = 0; depth && i < value->count; i++)
        key += outline_key(value->operands[i], depth - 1);
    return key;
}

static uint64_t side_key(const Clause *clause, int side, bool exactly)
{
    const Article *article = &clause->articles[side];
    const Value *value = clause->values[side], *guard = clause->places[side].guard;
    uint64_t key = mix_text(hash_mix(article->sort, article->space), article->callee);
    if (!exactly)
        return hash_mix(key, outline_key(value, 1));
    key = mix_text(mix_text(key, article->mnemonic), clause->names[side]);
    key = hash_mix(hash_mix(key, value ? value->shape : 0), guard ? guard->shape : 0);
    return hash_mix(hash_mix(key, (uint64_t)clause->numbers[side]),
                    (uint64_t)clause->alignments[side]);
}

/* Two constants are two edits, however alike they look. */
uint64_t change_key(const Change *change, bool exactly)
{
    uint64_t key = hash_mix(change->kind, exactly ? change->uses : 0);
    exactly |= change->kind == CHANGE_OF_CONSTANT;
    FOR_EACH (const Clause, clause, &change->clauses) {
        key = hash_mix(key, (uint64_t)clause->predicate << 16 | (uint64_t)clause->subject << 8 |
                                (uint64_t)clause->side);
        key = hash_mix(exactly ? mix_text(key, clause->name) : key,
                       exactly ? (uint64_t)clause->count : 0);
        for (int side = 0; side < SIDES; side++)
            key = hash_mix(key, side_key(clause, side, exactly));
    }
    return key;
}
