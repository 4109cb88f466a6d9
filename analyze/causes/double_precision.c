/* Doubles are a cause where they took the place of floats. More of them in code that was all double
 * anyway is an ordinary edit. */
#include "analyze/causes/claims.h"
#include "support/text.h"

typedef struct {
    int64_t doubles, floats, conversions;
} PrecisionCounts;

static bool is_double_work(const Claims *c, int side, uint32_t node)
{
    const Form *form = node_form(&c->code[side], node);
    return form && c->code[side].site[node] == NONE &&
           (is_float(form->type, 64) || is_float(form->source_type, 64)) && !form->has_effect &&
           form->class != CLASS_MEMORY;
}

static bool is_float_work(const Claims *c, int side, uint32_t node)
{
    return node_owner(c, side, node) == OWNER_FLOAT;
}

/* Copies of a loop have more of what the loop has, and that is no change of precision. */
static PrecisionCounts count_open(const Claims *c, int side)
{
    PrecisionCounts census = {0};
    FOR_EACH_OPEN (node, c, side) {
        if (node_match(c, side, *node)->state == STATE_COPY)
            continue;
        census.doubles += node_has_trait(c, side, *node, TRAIT_DOUBLE);
        census.floats += is_float_work(c, side, *node);
        census.conversions += node_has_trait(c, side, *node, TRAIT_PRECISION_CHANGE);
    }
    return census;
}

static bool replaces_float_routine(const Claims *c, int side, const Site *site)
{
    const Site *other = partner_site(c, side, site);
    return is_double_routine(site->routine) && other && !is_double_routine(other->routine);
}

/* Inlining and -G move code between functions, so there the other module must have none. */
static bool may_be_elsewhere(const Claims *c, int side)
{
    const Analysis *other = c->d->sides[side ^ 1];
    FOR_EACH (const uint32_t, callee, &facts_of(c->d, c->part, side ^ 1)->refers_to)
        if (other->functions[*callee].tally.count[TRAIT_DOUBLE] &&
            !is_paired(&c->d->parts.items[c->d->part_of[side ^ 1][*callee] == NONE
                                              ? 0
                                              : c->d->part_of[side ^ 1][*callee]]))
            return true;
    return c->d->unoptimised_side != NO_SIDE && other->tally.count[TRAIT_DOUBLE];
}

static bool has_doubles_for_floats(const Claims *c, int side)
{
    SiteList sites = sites_on(c, side);
    FOR_EACH (const Site, site, &sites)
        if (replaces_float_routine(c, side, site))
            return true;
    if (surplus(c, side, TRAIT_DOUBLE) <= 0 || may_be_elsewhere(c, side))
        return false;
    PrecisionCounts own = count_open(c, side), other = count_open(c, side ^ 1);
    int64_t more = own.doubles - other.doubles;
    /* Compilers differ by an instruction here and there. */
    if (more <= 0 || (c->d->toolchain_differs && more < trait_count(c, side ^ 1, TRAIT_DOUBLE)))
        return false;
    return own.conversions > other.conversions || 2 * (other.floats - own.floats) >= more;
}

static void claim_routines(Claims *c, int side)
{
    SiteList sites = sites_on(c, side);
    for (Routine routine = 1; routine < ROUTINE_COUNT && sites.count; routine += 2) {
        const Site *first = NULL;
        int64_t count = 0, replaced = 0, instructions[SIDES] = {0};
        FOR_EACH (const Site, site, &sites) {
            const Site *other = site->routine == routine ? partner_site(c, side, site) : NULL;
            if (site->routine != routine ||
                (other ? is_double_routine(other->routine)
                       : c->d->sides[side ^ 1]->sites.uses_routine[routine]))
                continue;
            first = first ? first : site;
            count++;
            replaced += other != NULL;
            instructions[side] += site->size.instructions;
            instructions[side ^ 1] += other ? other->size.instructions : 0;
            claim_site(c, side, site);
            if (other)
                claim_site(c, side ^ 1, other);
        }
        if (first)
            add_reason(c, side,
                       "%s x%" PRId64 " where %s has %s x%" PRId64 ": %s against %" PRId64 ", %s",
                       routine_name(routine), count, side_name(side ^ 1),
                       routine_name(other_precision(routine)), replaced,
                       counted(c->scratch, instructions[side], "instruction"),
                       instructions[side ^ 1], in_function_at(c, side, first->anchor));
    }
}

/* An access that went from 32 bits to 64 with the value. */
static bool is_widened_access(const Claims *c, int side, uint32_t node)
{
    const Form *own = node_form(&c->code[side], node);
    uint32_t partner = node_match(c, side, node)->partner;
    const Form *other = partner == NONE ? NULL : node_form(&c->code[side ^ 1], partner);
    return own && other && own->opcode == other->opcode && is_float(own->type, 64) &&
           is_float(other->type, 32);
}

static void in_function(Claims *c, int side)
{
    if (!has_doubles_for_floats(c, side))
        return;
    claim_routines(c, side);
    int64_t doubles = 0;
    FOR_EACH_OPEN (node, c, side)
        if (is_double_work(c, side, *node) || is_widened_access(c, side, *node))
            doubles += claim_node(c, side, *node);
    /* The float operations that they replace, and the doubles that the other side has for them. */
    FOR_EACH_OPEN (node, c, side ^ 1)
        if (is_double_work(c, side ^ 1, *node) ||
            (is_float_work(c, side ^ 1, *node) && node_match(c, side ^ 1, *node)->partner == NONE &&
             doubles-- > 0))
            claim_node(c, side ^ 1, *node);
    if (surplus(c, side, TRAIT_DOUBLE) > 0)
        add_reason(c, side, "%s", contrast(c, side, TRAIT_DOUBLE, "double-precision instructions"));
}

static bool has_site(const Site *site)
{
    return is_double_routine(site->routine);
}

static bool is_in(const Analysis *analysis, uint32_t function)
{
    FOR_EACH_INDEX (i, analysis->functions[function].sites)
        if (has_site(&analysis->sites.items[i]))
            return true;
    return analysis->functions[function].tally.count[TRAIT_DOUBLE];
}

// clang-format off
static const Wording WORDS = {
    "double-precision", "Double precision",
    "Work that one side does in float, the other does in double. A literal such as 0.1, or a call such as sin "
    "on a double, widens the expression round it. Fast math will not help: it leaves doubles alone.",
    "Write sinf for sin (and so on), 0.1f for 0.1, and float for double.",
    "Float has 24 bits of precision where double has 53. Keep double where the result needs it.",
    .plain_why = "Work that one side does in float32, the other does in float64. One float64 value widens the expression round it, and approximate math leaves it alone.",
    .plain_tradeoff = "float32 has 24 bits of precision where float64 has 53. Keep float64 where the result needs it.",
    .fix_for = {
     [PRODUCER_TRITON] = "Keep the tensors in tl.float32, and drop casts to tl.float64.",
     [PRODUCER_NUMBA] = "Use float32 arrays, and wrap literals as float32(0.1): Python's floats are doubles.",
     [PRODUCER_RUST] = "Use f32 for f64, in literals too.",
     [PRODUCER_JULIA] = "Use Float32 arrays, and write literals as 0.1f0: 0.1 is a Float64, and so is the quotient of two integers.",
     [PRODUCER_CUPY] = "Use float32 arrays and scalars. In a kernel's code, write 0.1f for 0.1 and sinf for sin.",
     [PRODUCER_INDUCTOR] = "Keep the tensors in torch.float32. Look for .double(), and for tensors made from NumPy arrays, which are float64 by default.",
     [PRODUCER_XLA] = "Keep arrays and scalars in float32. With jax_enable_x64, one np.float64 scalar promotes the whole expression, and a Python float does not."}};
// clang-format on

const Cause DOUBLE_PRECISION_CAUSE = {
    .wording = &WORDS,
    .confidence = CONFIDENCE_HIGH,
    .flags = MOVES_CODE | MAY_BE_MEANT,
    .reason = "computes in double where the other uses float, and fast math will not help",
    .in_function = in_function,
    .is_in = is_in,
    .has_site = has_site};
