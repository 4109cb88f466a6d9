/* Two terms can differ and still be equal where they are used, as when one side chooses before it
 * computes and the other after. So the leading side offers the values that it tests, stores and
 * passes on, and the second takes one over if it can show that its own agrees. From there on
 * their terms are the same again. */
#include "analyze/results/prover.h"
#include "analyze/values/logic.h"

enum { MOST_CANDIDATES = 6, STEPS_PER_SEARCH = 4000, DEEPEST_INDEX = 4, LONGEST_DESCENT = 256 };

typedef struct {
    Prover *prover;
    TermTable *terms;
    int side; /* the second */
    int steps_left;
} AgreementSearch;

static bool agree(AgreementSearch *s, const Value *a, const Value *b, const Value *known);

static const Location *location_on(const Prover *prover, int side, uint32_t statement)
{
    const Module *module = &prover->conjecture->sides[side]->module;
    uint32_t location = statement == NONE ? NONE : statement_at(module, statement)->location;
    return location == NONE ? NULL : &module->locations.items[location];
}

static bool is_in_odd_place(const AgreementSearch *s, const Value *holder)
{
    const Prover *prover = s->prover;
    const Location *own =
        location_on(prover, s->side, map_get(&prover->origins[s->side], holder->id));
    const Location *odd = location_on(prover, s->side, prover->agreement.odd_statement[s->side]);
    return !own || !odd || (own->file == odd->file && own->line == odd->line);
}

static bool is_odd_pair(const AgreementSearch *s, const Value *a, const Value *b)
{
    const Agreement *agreement = &s->prover->agreement;
    return a == agreement->odd[s->side ^ 1] && b == agreement->odd[s->side];
}

/* `holder` is what the second is an operand of. */
static bool operand_agrees(AgreementSearch *s, const Value *holder, const Value *a, const Value *b,
                           const Value *known)
{
    return (is_odd_pair(s, a, b) && is_in_odd_place(s, holder)) || agree(s, a, b, known);
}

/* Also inside sums and extensions, whose normal form may change with it. */
static const Value *narrowed_index(TermTable *terms, const Value *value, const Value *known,
                                   int depth)
{
    const Value *parts[2 * MOST_TERMS];
    bool differs = false;
    parts[0] = value; /* for the analyzer, which cannot tie a kind to its count */
    value = known_number(terms, narrowed(terms, value, known), known);
    for (uint32_t i = 0; is_integer_arithmetic(value) && depth && i < value->count; i++) {
        parts[i] = narrowed_index(terms, value->operands[i], known, depth - 1);
        differs |= parts[i] != value->operands[i];
    }
    if (value->kind == VALUE_EXTEND && value->source.kind == KIND_SIGNED && depth &&
        is_known_non_negative(terms, parts[0], known))
        return tidied(terms, resized(&terms->table, parts[0], value->type.bits, KIND_UNSIGNED),
                      false);
    return differs ? tidied(terms, rebuild(&terms->table, value, parts), false) : value;
}

static const Value *choice_in_index(const Value *value, int depth)
{
    const Value *found = is_choice(value) ? value : NULL;
    for (uint32_t i = 0; !found && is_integer_arithmetic(value) && depth && i < value->count; i++)
        found = choice_in_index(value->operands[i], depth - 1);
    return found;
}

static bool sums_agree(AgreementSearch *s, const Value *a, const Value *b, const Value *known)
{
    Polynomial first, second;
    read_polynomial(&first, a);
    read_polynomial(&second, b);
    if (first.constant != second.constant || first.count != second.count)
        return false;
    for (int may_differ = 0; may_differ < 2; may_differ++) {
        for (Addend *x = first.terms; x < first.terms + first.count; x++) {
            for (Addend *y = second.terms; x->factor && y < second.terms + second.count; y++)
                if (x->factor == y->factor &&
                    (may_differ ? operand_agrees(s, b, x->monomial, y->monomial, known)
                                : x->monomial == y->monomial))
                    x->factor = y->factor = 0;
            if (may_differ && x->factor)
                return false;
        }
    }
    return true;
}

static bool first_two_commute(const TermTable *terms, const Value *value)
{
    if (!is_term(value, TERM_INSTRUCTION) || value->count < 2)
        return commutes(value) || value->kind == VALUE_PRODUCT;
    const Form *form = mnemonic_of(terms, value);
    bool has_order =
        is_term(value->operands[0], TERM_FUSABLE) && is_term(value->operands[1], TERM_FUSABLE);
    return form->type.kind == KIND_FLOAT && !has_order &&
           (form->opcode == OP_ADD || form->opcode == OP_MUL || form->opcode == OP_FMA ||
            form->opcode == OP_MIN || form->opcode == OP_MAX);
}

/* Whether they are one function of their operands, with the second's first two swapped or not.
 * What stands for a history or a loop is only a name, and its operands are no inputs. */
static bool have_one_head(const TermTable *terms, const Value *a, const Value *b, bool is_swapped)
{
    bool is_name =
        a->kind > VALUE_TERM || (a->kind == VALUE_TERM && a->operation > TERM_LOAD &&
                                 a->operation != TERM_ROUTINE && a->operation != TERM_FINAL);
    bool is_mirrored = is_swapped && b->kind == VALUE_COMPARE;
    return !is_name && a->count && a->kind == b->kind && a->count == b->count &&
           a->number == b->number && a->rounding == b->rounding &&
           a->operation == (is_mirrored ? mirrored(b->operation) : b->operation) &&
           !memcmp(&a->type, &b->type, sizeof a->type) &&
           !memcmp(&a->source, &b->source, sizeof a->source) &&
           (!is_swapped || is_mirrored || first_two_commute(terms, b));
}

static const Value *operand_of(const Value *value, uint32_t index, bool is_swapped)
{
    return value->operands[is_swapped && index < 2 ? !index : index];
}

static bool operands_agree(AgreementSearch *s, const Value *a, const Value *b, const Value *known)
{
    if (a->kind == VALUE_POLYNOMIAL || b->kind == VALUE_POLYNOMIAL)
        return sums_agree(s, a, b, known);
    /* The names inside are those of a loop that has ended, of which nothing is known here. */
    known = is_term(a, TERM_FINAL) ? s->terms->always : known;
    for (int is_swapped = 0; is_swapped < 2 && a->kind != VALUE_SELECT; is_swapped++) {
        bool all_agree = have_one_head(s->terms, a, b, is_swapped);
        for (uint32_t i = 0; all_agree && i < a->count; i++)
            all_agree = operand_agrees(s, b, a->operands[i], operand_of(b, i, is_swapped), known);
        if (all_agree)
            return true;
    }
    return false;
}

static bool are_equal_reals(AgreementSearch *s, const Value *a, const Value *b)
{
    Reals *reals = &s->prover->reals;
    FloatFormat format = known_format(reals, a) ? known_format(reals, a) : known_format(reals, b);
    return format && residue_of(reals, a, format) == residue_of(reals, b, format);
}

static bool agree_in_both_cases(AgreementSearch *s, const Value *a, const Value *b,
                                const Value *known, const Value *test)
{
    for (int arm = 0; arm < 2; arm++) {
        const Value *narrower = (arm ? except : conjunction)(s->terms, known, test);
        const Value *holder = is_choice(b) ? b : NULL;
        if (narrower == known ||
            !(holder ? operand_agrees(s, holder, narrowed(s->terms, a, narrower),
                                      narrowed(s->terms, b, narrower), narrower)
                     : agree(s, a, b, narrower)))
            return false;
    }
    return true;
}

static bool work_out_agreement(AgreementSearch *s, const Value *a, const Value *b,
                               const Value *known)
{
    TermTable *terms = s->terms;
    if (a->type.bits == 1 && (a->kind != VALUE_COMPARE || b->kind != VALUE_COMPARE)) {
        a = decision_of(terms, a);
        b = decision_of(terms, b);
        return conjunction(terms, known, a) == conjunction(terms, known, b);
    }
    if (known != terms->always) {
        const Value *x = narrowed_index(terms, a, known, DEEPEST_INDEX);
        const Value *y = narrowed_index(terms, b, known, DEEPEST_INDEX);
        if (x != a || y != b)
            return agree(s, x, y, known);
    }
    if (are_equal_reals(s, a, b) || operands_agree(s, a, b, known))
        return true;
    const Value *chosen = choice_in_index(b, DEEPEST_INDEX);
    chosen = chosen ? chosen : choice_in_index(a, DEEPEST_INDEX);
    return chosen && agree_in_both_cases(s, a, b, known, chosen->operands[0]);
}

/* `a` is the leading side's. */
static bool agree(AgreementSearch *s, const Value *a, const Value *b, const Value *known)
{
    TermTable *terms = s->terms;
    Agreement *agreement = &s->prover->agreement;
    if (a == b || a->type.bits != b->type.bits)
        return a == b;
    if (known == terms->never || (is_odd_pair(s, a, b) && !agreement->is_odd_in_one_place))
        return true;
    uint32_t verdict = map_get(&agreement->verdicts, key_of_three(a, b, known));
    if (verdict != NONE || s->steps_left-- <= 0 || agreement->steps_left-- <= 0 ||
        terms->depth > LONGEST_DESCENT || !enter_recursion(terms))
        return verdict == true;
    verdict = (known != terms->always && agree(s, a, b, terms->always)) ||
              work_out_agreement(s, a, b, known);
    leave_recursion(terms, a);
    map_put(terms->arena, &agreement->verdicts, key_of_three(a, b, known), verdict);
    return verdict;
}

/* ---- The one value that differs ---- */

typedef struct {
    const Value *leading, *own;
} TermPair;

/* The first operands that keep two terms from agreeing, if the terms are alike otherwise. */
static TermPair disagreeing_operands(AgreementSearch *s, TermPair pair, const Value *known)
{
    TermPair best = {0};
    uint32_t fewest = NONE;
    for (int is_swapped = 0; is_swapped < 2; is_swapped++) {
        TermPair first = {0};
        uint32_t count = 0;
        if (!have_one_head(s->terms, pair.leading, pair.own, is_swapped))
            continue;
        for (uint32_t i = pair.own->count; i-- > 0;) {
            TermPair own = {pair.leading->operands[i], operand_of(pair.own, i, is_swapped)};
            if (!agree(s, own.leading, own.own, known)) {
                count += own.leading->kind == own.own->kind ? 2 : 3;
                first = own;
            }
        }
        best = count < fewest ? first : best;
        fewest = MIN(fewest, count);
    }
    return best.own && best.own->type.bits == best.leading->type.bits && best.own->type.bits > 1
               ? best
               : (TermPair){0};
}

/* Whether the leading side has had a value too, or it is nothing but a number. */
static bool is_familiar(const Prover *prover, const Value *value)
{
    if (is_term(value, TERM_NEGATION) || is_term(value, TERM_FUSABLE) || is_cast(value))
        return is_familiar(prover, value->operands[0]);
    return value->id < prover->leading_terms || !value->count;
}

static bool is_one_operation(const Prover *prover, const Value *value)
{
    for (uint32_t i = 0; i < value->count; i++)
        if (!is_familiar(prover, value->operands[i]))
            return false;
    return true;
}

static void suppose(AgreementSearch *s, const TermPair *path, uint32_t at, uint32_t statement)
{
    Prover *prover = s->prover;
    Agreement *agreement = &prover->agreement;
    agreement->verdicts = (Map){0};
    agreement->odd[s->side ^ 1] = path[at].leading;
    agreement->odd[s->side] = path[at].own;
    agreement->is_odd_in_one_place = at && is_familiar(prover, path[at].own);
    for (int side = 0; side < SIDES; side++) {
        uint32_t origin = NONE;
        for (uint32_t i = at + !is_familiar(prover, path[at].own); origin == NONE && i-- > 0;)
            origin = map_get(&prover->origins[side],
                             (side == s->side ? path[i].own : path[i].leading)->id);
        agreement->odd_statement[side] = origin == NONE && side == s->side ? statement : origin;
    }
}

/* Looks for the deepest pair of parts that, if they were equal, would make two terms agree. */
static bool agree_but_for_one(AgreementSearch *s, TermPair top, const Value *known,
                              uint32_t statement)
{
    Agreement *agreement = &s->prover->agreement;
    TermPair path[LONGEST_DESCENT] = {top};
    uint32_t length = 1;
    while (length < LONGEST_DESCENT && !is_familiar(s->prover, path[length - 1].own) &&
           (path[length] = disagreeing_operands(s, path[length - 1], known)).own)
        length++;
    for (uint32_t at = length; at-- > 0 && is_one_operation(s->prover, path[at].own);) {
        suppose(s, path, at, statement);
        s->steps_left = STEPS_PER_SEARCH;
        if (agree(s, top.leading, top.own, known))
            return true;
    }
    agreement->odd[SIDE_A] = agreement->odd[SIDE_B] = NULL;
    agreement->verdicts = (Map){0};
    return false;
}

/* ---- Offers ---- */

static void offer(Prover *prover, uint64_t role, const Value *value)
{
    Arena *arena = prover->terms.arena;
    Agreement *agreement = &prover->agreement;
    uint32_t index = agreement->offers.count;
    if (*map_at(arena, &agreement->offer_of, hash_mix(role, value->id), index) != index)
        return;
    ARRAY_PUSH(arena, &agreement->offers, (TermOffer){value, NONE, false});
    uint32_t *last = map_at(arena, &agreement->last_offers, role, index);
    if (*last != index)
        agreement->offers.items[*last].next = index;
    *last = index;
    map_at(arena, &agreement->first_offers, role, index);
}

/* The first few that are still free. */
static uint32_t list_candidates(Prover *prover, uint64_t role,
                                TermOffer *candidates[MOST_CANDIDATES])
{
    Agreement *agreement = &prover->agreement;
    uint32_t *link = map_at(prover->terms.arena, &agreement->first_offers, role, NONE), count = 0;
    while (*link != NONE && count < MOST_CANDIDATES) {
        TermOffer *next = &agreement->offers.items[*link];
        if (next->is_taken) {
            *link = next->next;
            continue;
        }
        candidates[count++] = next;
        link = &next->next;
    }
    return count;
}

static TermOffer *find_offer(Execution *e, uint64_t role, const Value *value, const Value *known)
{
    Prover *prover = e->prover;
    Agreement *agreement = &prover->agreement;
    AgreementSearch s = {prover, e->terms, e->side, STEPS_PER_SEARCH};
    uint32_t earlier = map_get(&agreement->offer_of, hash_mix(role, value->id));
    if (earlier != NONE && agree(&s, agreement->offers.items[earlier].value, value, known))
        return &agreement->offers.items[earlier];
    TermOffer *candidates[MOST_CANDIDATES];
    uint32_t count = list_candidates(prover, role, candidates);
    for (uint32_t i = 0; i < count; i++)
        if (agree(&s, candidates[i]->value, value, known))
            return candidates[i];
    bool may_differ = count && assumes(prover, PREMISE_ONE_VALUE) && !agreement->odd[SIDE_A] &&
                      !e->is_in_routine && e->statement &&
                      candidates[0]->value->type.bits == value->type.bits;
    return may_differ && agree_but_for_one(&s, (TermPair){candidates[0]->value, value}, known,
                                           statement_index(e->module, e->statement))
               ? candidates[0]
               : NULL;
}

const Value *adopted(Execution *e, TermRole role, uint64_t detail, const Value *value,
                     const Value *known)
{
    Prover *prover = e->prover;
    uint64_t key = hash_mix(hash_mix(role, detail), value->type.bits);
    if (e->rehearsals)
        return value;
    if (e->side == prover->leading_side) {
        offer(prover, key, value);
        return value;
    }
    TermOffer *found = find_offer(e, key, value, known);
    (*(found ? &prover->agreement.matched : &prover->agreement.unmatched))++;
    if (!found)
        return value;
    /* One arm of a choice leaves the other to be matched. */
    found->is_taken |= narrowed(e->terms, found->value, known) == found->value;
    map_put(e->terms->arena, &prover->agreement.offer_of, hash_mix(key, value->id),
            (uint32_t)(found - prover->agreement.offers.items));
    return found->value;
}
