#include "analyze/values/logic.h"

#include "analyze/values/algebra.h"

/* A junction beyond these is wrapped up as one test, so that each rule takes a bounded time. */
enum { MOST_MEMBERS = 24, DEEPEST_JUNCTION = 6 };

static const Type PREDICATE = {KIND_PRED, 1};

const Value *truth(ValueTable *table, bool holds)
{
    return constant(table, 1, holds);
}

static const Value *plain_comparison(ValueTable *table, Relation relation, TypeKind kind,
                                     const Value *a, const Value *b)
{
    return intern(table, (Value){VALUE_COMPARE, .type = PREDICATE, .source = {kind, a->type.bits},
                                 .operation = (uint16_t)relation, .count = 2,
                                 .operands = (const Value *[]){a, b}});
}

static Relation order_of(TypeKind kind, const Value *a, const Value *b)
{
    int order =
        kind == KIND_SIGNED ? COMPARE(a->number, b->number) : COMPARE(a->highest, b->highest);
    return order < 0 ? IS_LESS : order ? IS_GREATER : IS_EQUAL;
}

static const Value *equality(ValueTable *table, Relation relation, const Value *a, const Value *b)
{
    if (is_constant(b) && b->highest > a->highest)
        return truth(table, relation != IS_EQUAL);
    /* A flag that was kept in an integer. */
    if (is_constant(b) && a->kind == VALUE_SELECT && is_constant(a->operands[1]) &&
        is_constant(a->operands[2]))
        return selection(table, a->operands[0], equality(table, relation, a->operands[1], b),
                         equality(table, relation, a->operands[2], b));
    if (is_constant(a) || a == b)
        return truth(table, (a->number == b->number) == (relation == IS_EQUAL));
    if (is_constant(b) && a->kind == VALUE_EXTEND && a->source.kind != KIND_SIGNED)
        return equality(table, relation, a->operands[0],
                        constant(table, a->source.bits, b->number));
    if (is_constant(b) && a->kind == VALUE_POLYNOMIAL && a->number) {
        int64_t shift = (int64_t) - (uint64_t)a->number;
        return equality(table, relation, offset_by(table, a, shift), offset_by(table, b, shift));
    }
    if (is_constant(b) && b->number == 1 && a->highest == 1)
        return equality(table, relation ^ ANY_ORDER, a, offset_by(table, b, -1));
    return plain_comparison(table, relation, KIND_BITS, a, b);
}

/* Against a constant, only < and >= are used. */
static const Value *bound_test(ValueTable *table, Relation relation, TypeKind kind, const Value *a,
                               const Value *bound)
{
    bool is_below = relation & IS_LESS;
    if (relation == IS_GREATER || relation == (IS_LESS | IS_EQUAL)) {
        if (bound->highest == mask_of(a->type.bits) >> (kind == KIND_SIGNED))
            return truth(table, is_below);
        bound = offset_by(table, bound, 1);
    }
    if (kind != KIND_SIGNED && (!bound->number || a->highest < bound->highest))
        return truth(table, is_below == (bound->number != 0));
    if (kind != KIND_SIGNED && bound->number == 1)
        return equality(table, is_below ? IS_EQUAL : IS_UNEQUAL, a, offset_by(table, bound, -1));
    return plain_comparison(table, is_below ? IS_LESS : IS_GREATER | IS_EQUAL, kind, a, bound);
}

const Value *comparison(ValueTable *table, Relation relation, TypeKind kind, const Value *a,
                        const Value *b)
{
    if (compare_values(a, b) > 0)
        return comparison(table, mirrored(relation), kind, b, a);
    if (kind == KIND_FLOAT)
        return plain_comparison(table, relation, kind, a, b);
    relation &= ANY_ORDER;
    if (is_equality(relation))
        return equality(table, relation, a, b);
    if (kind != KIND_SIGNED || (is_non_negative(a) && is_non_negative(b)))
        kind = KIND_UNSIGNED;
    if (is_constant(a) || a == b || !relation || relation == ANY_ORDER)
        return truth(table, relation & order_of(kind, a, b));
    return is_constant(b) ? bound_test(table, relation, kind, a, b)
                          : plain_comparison(table, relation, kind, a, b);
}

/* The members of a junction, in the making. */
typedef struct {
    const Value *items[2 * MOST_MEMBERS];
    uint32_t count;
} JunctionDraft;

static Values members_of(const Value *const *test, ValueKind kind)
{
    if ((*test)->kind == kind)
        return (Values){(const Value **)(*test)->operands, (*test)->count, 0};
    bool is_neutral = kind == VALUE_ALL ? is_true(*test) : is_false(*test);
    return (Values){(const Value **)test, !is_neutral, 0};
}

Values conjuncts_of(const Value *const *test)
{
    return members_of(test, VALUE_ALL);
}

static bool is_among(const Value *test, const Value *const *items, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (items[i] == test)
            return true;
    return false;
}

/* A junction's `operation` is how many more are nested in it. */
static const Value *junction(ValueTable *table, ValueKind kind, JunctionDraft *members)
{
    uint16_t nesting = 0;
    if (members->count <= 1)
        return members->count ? members->items[0] : truth(table, kind == VALUE_ALL);
    for (uint32_t i = 0; i < members->count; i++)
        if (is_junction(members->items[i]))
            nesting = MAX(nesting, members->items[i]->operation + 1);
    sort_values(members->items, members->count);
    const Value *joined =
        intern(table, (Value){kind, .type = PREDICATE, .operation = nesting,
                              .count = (uint16_t)members->count, .operands = members->items});
    return members->count > MOST_MEMBERS || nesting > DEEPEST_JUNCTION
               ? operation(table, OP_MOV, PREDICATE, joined, NULL)
               : joined;
}

static const Value *make_negation(ValueTable *table, const Value *test)
{
    JunctionDraft members = {.count = test->count};
    if (is_constant(test))
        return truth(table, !test->number);
    if (test->kind == VALUE_COMPARE) {
        Relation all = ANY_ORDER | (test->source.kind == KIND_FLOAT ? IS_UNORDERED : 0);
        return plain_comparison(table, test->operation ^ all, test->source.kind, test->operands[0],
                                test->operands[1]);
    }
    if (!is_junction(test))
        return intern(table, (Value){VALUE_NOT, .type = PREDICATE, .count = 1, .operands = &test});
    for (uint32_t i = 0; i < test->count; i++)
        members.items[i] = negation(table, test->operands[i]);
    return junction(table, test->kind == VALUE_ALL ? VALUE_ANY : VALUE_ALL, &members);
}

const Value *negation(ValueTable *table, const Value *test)
{
    if (!test->negation) {
        Value *opposite = (Value *)make_negation(table, test);
        ((Value *)test)->negation = opposite;
        opposite->negation = opposite->negation ? opposite->negation : test;
    }
    return test->negation;
}

const Value *positive_form(ValueTable *table, const Value *test)
{
    bool is_negative = test->kind == VALUE_NOT || test->kind == VALUE_ANY ||
                       (test->kind == VALUE_COMPARE &&
                        (test->source.kind == KIND_FLOAT ? test->operation & IS_UNORDERED
                                                         : !is_power_of_two(test->operation)));
    return is_negative ? negation(table, test) : test;
}

static const Value *flat_join(ValueTable *table, ValueKind kind, const Value *a, const Value *b)
{
    const Value *decided = truth(table, kind == VALUE_ANY);
    Values sides[] = {members_of(&a, kind), members_of(&b, kind)};
    JunctionDraft all;
    all.count = 0;
    for (size_t side = 0; side < COUNT_OF(sides); side++) {
        FOR_EACH (const Value *, member, &sides[side]) {
            if (*member == decided || is_among(negation(table, *member), all.items, all.count))
                return decided;
            if (!is_among(*member, all.items, all.count))
                all.items[all.count++] = *member;
        }
    }
    return junction(table, kind, &all);
}

/* The conjuncts of a test that `known` has too, or those that it lacks. */
static const Value *conjuncts_in(ValueTable *table, const Value *test, const Value *known, bool has)
{
    Values own = conjuncts_of(&test), others = conjuncts_of(&known);
    JunctionDraft kept;
    kept.count = 0;
    FOR_EACH (const Value *, member, &own)
        if (is_among(*member, others.items, others.count) == has)
            kept.items[kept.count++] = *member;
    return kept.count == own.count ? test : junction(table, VALUE_ALL, &kept);
}

const Value *given(ValueTable *table, const Value *test, const Value *known)
{
    return is_true(known) ? test : conjuncts_in(table, test, known, false);
}

const Value *both(ValueTable *table, const Value *a, const Value *b)
{
    if (is_true(a) || is_true(b))
        return is_true(a) ? b : a;
    return a == negation(table, b) ? truth(table, false) : flat_join(table, VALUE_ALL, a, b);
}

/* What both ask is taken out, and `a || (!a && b)` is `a || b`: so branches that meet again give
 * the test that the source has. */
const Value *either(ValueTable *table, const Value *a, const Value *b)
{
    if (is_false(a) || is_false(b))
        return is_false(a) ? b : a;
    const Value *common = conjuncts_in(table, a, b, true);
    a = given(table, a, common);
    b = given(table, b, common);
    b = given(table, b, negation(table, a));
    a = given(table, a, negation(table, b));
    const Value *rest = flat_join(table, VALUE_ANY, a, b);
    Atoms atoms = {0};
    if (is_junction(rest) && collect_atoms(table, rest, &atoms) &&
        truth_table(table, rest, &atoms, NULL) == UINT64_MAX)
        return common;
    return both(table, common, rest);
}

/* A 64-bit division takes a 32-bit one in its place where both operands are small. */
static bool is_shortcut(ValueTable *table, const Value *test, const Value *narrow,
                        const Value *wide)
{
    if ((wide->kind != VALUE_DIVIDE && wide->kind != VALUE_REMAINDER) || wide->type.bits != 64 ||
        narrow->kind != VALUE_EXTEND || narrow->operands[0]->kind != wide->kind)
        return false;
    const Value *a = wide->operands[0], *b = wide->operands[1], *zero = constant(table, 64, 0);
    const Value *high = constant(table, 64, -(INT64_C(1) << 32));
    const Value *tested[] = {integer_operation(table, OP_OR, KIND_BITS, a, b), a, b};
    bool asks_size = false;
    for (size_t i = 0; i < COUNT_OF(tested); i++)
        asks_size |=
            (i == 0 || tested[3 - i]->highest <= UINT32_MAX) &&
            test == equality(table, IS_EQUAL,
                             integer_operation(table, OP_AND, KIND_BITS, tested[i], high), zero);
    return asks_size && narrow->operands[0] ==
                            integer_operation(table, wide->kind == VALUE_DIVIDE ? OP_DIV : OP_REM,
                                              KIND_UNSIGNED, resized(table, a, 32, KIND_UNSIGNED),
                                              resized(table, b, 32, KIND_UNSIGNED));
}

/* `a < b ? a : b` on integers; NULL for anything else. */
static const Value *extreme_from(ValueTable *table, const Value *test, const Value *then,
                                 const Value *otherwise)
{
    if (test->kind != VALUE_COMPARE || test->source.kind == KIND_FLOAT ||
        test->operation == IS_EQUAL)
        return NULL;
    bool is_straight = then == test->operands[0] && otherwise == test->operands[1];
    if (!is_straight && (then != test->operands[1] || otherwise != test->operands[0]))
        return NULL;
    return integer_operation(table, is_straight == (test->operation == IS_LESS) ? OP_MIN : OP_MAX,
                             test->source.kind, then, otherwise);
}

const Value *selection(ValueTable *table, const Value *test, const Value *then,
                       const Value *otherwise)
{
    if (is_constant(test) || then == otherwise)
        return is_false(test) ? otherwise : then;
    if (is_symbol(then, SYMBOL_UNDEFINED) != is_symbol(otherwise, SYMBOL_UNDEFINED) &&
        (is_symbol(then, SYMBOL_UNDEFINED) ? then : otherwise)->name == NULL)
        return is_symbol(then, SYMBOL_UNDEFINED) ? otherwise : then;
    if (then->type.bits == 1)
        return either(table, both(table, test, then),
                      both(table, negation(table, test), otherwise));
    if (then->kind == VALUE_SELECT &&
        (then->operands[1] == otherwise || then->operands[2] == otherwise)) {
        bool is_first = then->operands[2] == otherwise;
        const Value *inner = is_first ? then->operands[0] : negation(table, then->operands[0]);
        return selection(table, both(table, test, inner), then->operands[2 - is_first], otherwise);
    }
    if (positive_form(table, test) != test ||
        (otherwise->kind == VALUE_SELECT &&
         (otherwise->operands[1] == then || otherwise->operands[2] == then)))
        return selection(table, negation(table, test), otherwise, then);
    if (is_shortcut(table, test, then, otherwise))
        return otherwise;
    const Value *extreme = extreme_from(table, test, then, otherwise);
    return extreme
               ? extreme
               : intern(table,
                        (Value){VALUE_SELECT, .type = (is_constant(then) ? otherwise : then)->type,
                                .count = 3, .operands = (const Value *[]){test, then, otherwise}});
}

const Value *without_implied(ValueTable *table, const Value *test)
{
    const Value *equality = NULL, *rest = truth(table, test->kind == VALUE_ALL);
    for (uint32_t i = 0; test->kind == VALUE_ALL && i < test->count; i++)
        if (compares_with_number(test->operands[i]) && test->operands[i]->operation == IS_EQUAL)
            equality = test->operands[i];
    if (!equality && test->kind != VALUE_ANY)
        return test;
    for (uint32_t i = 0; i < test->count; i++) {
        const Value *member = test->operands[i];
        if (equality && member != equality && compares_with_number(member) &&
            member->operands[0] == equality->operands[0])
            member = rebuild(table, member,
                             (const Value *[]){equality->operands[1], member->operands[1]});
        rest = equality
                   ? both(table, rest, member)
                   : either(table, rest,
                            member->kind == VALUE_ALL ? without_implied(table, member) : member);
    }
    return rest;
}

bool collect_atoms(ValueTable *table, const Value *test, Atoms *atoms)
{
    for (uint32_t i = 0; is_junction(test) && i < test->count; i++)
        if (!collect_atoms(table, test->operands[i], atoms))
            return false;
    if (is_junction(test) || is_constant(test) ||
        is_among(positive_form(table, test), atoms->items, atoms->count))
        return true;
    if (atoms->count == MOST_ATOMS)
        return false;
    atoms->items[atoms->count++] = positive_form(table, test);
    return true;
}

uint64_t atom_column(uint32_t atom)
{
    return ~(UINT64_MAX / ((UINT64_C(1) << (1U << atom)) + 1));
}

uint64_t truth_table(ValueTable *table, const Value *test, const Atoms *atoms,
                     const uint64_t *columns)
{
    uint64_t rows = test->kind == VALUE_ALL || is_true(test) ? UINT64_MAX : 0;
    if (!is_junction(test) && !is_constant(test)) {
        const Value *positive = positive_form(table, test);
        uint32_t atom = 0;
        while (atom + 1 < atoms->count && atoms->items[atom] != positive)
            atom++;
        rows = columns ? columns[atom] : atom_column(atom);
        return positive == test ? rows : ~rows;
    }
    for (uint32_t i = 0; i < test->count; i++) {
        uint64_t member = truth_table(table, test->operands[i], atoms, columns);
        rows = test->kind == VALUE_ALL ? rows & member : rows | member;
    }
    return rows;
}

bool exclude_each_other(ValueTable *table, const Value *a, const Value *b)
{
    const Value *common = conjuncts_in(table, a, b, true);
    const Value *together = both(table, given(table, a, common), given(table, b, common));
    Atoms atoms = {0};
    return collect_atoms(table, together, &atoms) && !truth_table(table, together, &atoms, NULL);
}
