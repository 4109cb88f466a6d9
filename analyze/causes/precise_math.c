/* A full-precision routine, division or square root where the other side approximates the same one.
 */
#include "analyze/causes/claims.h"
#include "support/text.h"

enum { MOST_USERS = 32 };

/* Whether the other side was built with fast math and this one was not. Where nothing is divided,
 * .ftz is all that shows of it. */
static bool lacks_flag(const Claims *c, int side)
{
    return c->d->sides[side]->build.settings[SETTING_FAST_MATH].answer == ANSWER_NO &&
           c->d->sides[side ^ 1]->build.settings[SETTING_FAST_MATH].answer != ANSWER_NO &&
           (side_with_setting(c->d, SETTING_FAST_MATH) == (side ^ 1) ||
            (side_with_setting(c->d, SETTING_FTZ) == (side ^ 1) &&
             c->d->sides[side]->tally.count[TRAIT_ROUNDED_DIVISION] +
                 c->d->sides[side]->tally.count[TRAIT_ROUNDED_SQRT]));
}

/* The fast form of sincosf is a sinf and a cosf. */
static bool is_sine_or_cosine(Routine routine)
{
    return equals(routine_name(routine), "sinf") || equals(routine_name(routine), "cosf");
}

static bool claim_spare_fast_forms(Claims *c, int side)
{
    SiteList sites = sites_on(c, side);
    int wanted = 2;
    FOR_EACH (const Site, site, &sites) {
        if (wanted && site->kind == SITE_FAST && is_sine_or_cosine(site->routine) &&
            !partner_site(c, side, site) &&
            is_open(c, side, site->anchor - c->code[side].first_statement)) {
            claim_site(c, side, site);
            wanted--;
        }
    }
    return wanted < 2;
}

static bool has_fast_form(const Claims *c, int side, Routine routine)
{
    SiteList sites = sites_on(c, side);
    FOR_EACH (const Site, site, &sites)
        if (site->kind == SITE_FAST && site->routine == routine)
            return true;
    return false;
}

/* A call that only this side makes is an edit, whatever its length. But under the flag, a compiler
 * shares or folds calls that it otherwise repeats, and a call may lie in another function. */
static bool is_approximated(Claims *c, int side, const Site *site, bool is_known_there)
{
    const Site *other = partner_site(c, side, site);
    if (other)
        return other->kind == SITE_FAST && other->routine == site->routine;
    if (equals(routine_name(site->routine), "sincosf"))
        return claim_spare_fast_forms(c, side ^ 1);
    return lacks_flag(c, side) && is_always_replaced(site->routine) && is_known_there &&
           node_match(c, side, site->anchor - c->code[side].first_statement)->state != STATE_COPY;
}

static void claim_routine(Claims *c, int side, Routine routine)
{
    SiteList sites = sites_on(c, side);
    const Site *first = NULL;
    int64_t count = 0, instructions[SIDES] = {0};
    bool is_known_there =
        has_fast_form(c, side ^ 1, routine) || equals(routine_name(routine), "powf");
    FOR_EACH (const Site, site, &sites) {
        if (site->routine != routine || site->kind == SITE_FAST ||
            !is_approximated(c, side, site, is_known_there))
            continue;
        const Site *other = partner_site(c, side, site);
        first = first ? first : site;
        count++;
        instructions[side] += site->size.instructions;
        instructions[side ^ 1] += other ? other->size.instructions : 0;
        claim_site(c, side, site);
        if (other)
            claim_site(c, side ^ 1, other);
    }
    if (!first)
        return;
    const char *length = first->kind == SITE_CALLED
                             ? "calls to the full-precision body"
                             : counted(c->scratch, instructions[side], "instruction");
    const char *against =
        instructions[side ^ 1] && first->kind != SITE_CALLED
            ? arena_format(c->scratch, " against %" PRId64, instructions[side ^ 1])
            : "";
    add_reason(c, side, "%s x%" PRId64 ": %s%s, %s", routine_name(routine), count, length, against,
               in_function_at(c, side, first->anchor));
}

/* Routines without a fast form are still compiled with approximate steps. */
static void claim_respelled_routines(Claims *c, int side)
{
    SiteList sites = sites_on(c, side);
    FOR_EACH (const Site, site, &sites) {
        const Site *other = partner_site(c, side, site);
        if (other && other->routine == site->routine && !is_double_routine(site->routine) &&
            !c->d->toolchain_differs) {
            claim_site(c, side, site);
            claim_site(c, side ^ 1, other);
        }
    }
}

static bool is_divider(const Form *form)
{
    return form && is_float(form->type, 32) &&
           (form->opcode == OP_DIV || form->opcode == OP_RCP || form->opcode == OP_SQRT ||
            form->opcode == OP_RSQRT);
}

static bool is_exact_divider(const Form *form)
{
    return is_divider(form) && !(form->modifiers & MOD_APPROX);
}

/* 1 / sqrt(x) is one approximate instruction, and two exact ones. */
static void claim_root(Claims *c, int side, uint32_t division)
{
    const Code *code = &c->code[side];
    for (uint32_t i = 0; i < code->nodes[division].links; i++) {
        uint32_t root = links_of(code, division)[i].source;
        if (root != NONE && is_exact_divider(node_form(code, root)) &&
            node_match(c, side, root)->partner == NONE)
            claim_node(c, side, root);
    }
}

static void claim_divisions(Claims *c, int side)
{
    uint32_t first = NONE;
    int64_t count = 0;
    FOR_EACH_OPEN (node, c, side) {
        uint32_t partner = node_match(c, side, *node)->partner;
        const Form *other = partner == NONE ? NULL : node_form(&c->code[side ^ 1], partner);
        if (!is_exact_divider(node_form(&c->code[side], *node)) || !is_divider(other) ||
            is_exact_divider(other) || c->code[side].site[*node] != NONE)
            continue;
        first = MIN(first, c->code[side].first_statement + *node);
        count += claim_node(c, side, *node);
        claim_root(c, side, *node);
    }
    if (count)
        add_reason(c, side,
                   "%" PRId64 " div, rcp or sqrt at full precision where %s has .approx, %s", count,
                   side_name(side ^ 1), in_function_at(c, side, first));
}

static void claim_suffixes(Claims *c, int side, bool is_told)
{
    int64_t count = 0;
    FOR_EACH_OPEN (node, c, side)
        if ((node_match(c, side, *node)->differences &
             ~(DIFFERS_IN_SPELLING | DIFFERS_IN_PRECISION)) == DIFFERS_IN_FTZ)
            count += claim_node(c, side, *node);
    if (count && !is_told)
        add_reason(c, side, "%s of %s have .ftz only in %s; the suffix makes fast code longer",
                   counted(c->scratch, count, "instruction"), part_name(c->scratch, c->d, c->part),
                   side_name(side ^ 1));
}

static bool is_read_by_claimed_site(const Claims *c, int side, uint32_t value)
{
    IndexList users = list_at(&c->code[side].users, value);
    for (uint32_t i = 0; i < MIN(users.count, MOST_USERS); i++)
        if (c->code[side].site[users.items[i]] != NONE &&
            c->causes[side][users.items[i]] == c->cause)
            return true;
    return false;
}

/* A compiler may choose between a routine's special cases only after the caller's next step: it
 * tests the argument against a constant, and selects. */
static void claim_special_cases(Claims *c, int side)
{
    const Code *code = &c->code[side];
    FOR_EACH_OPEN (node, c, side) {
        const Form *form = node_form(code, *node);
        const Link *links = links_of(code, *node);
        if (!form || node_match(c, side, *node)->partner != NONE)
            continue;
        if (form->opcode == OP_SETP
                ? code->nodes[*node].links == 2 && links[0].source != NONE &&
                      links[1].source == NONE && is_read_by_claimed_site(c, side, links[0].source)
                : form->opcode == OP_SELP && code->nodes[*node].links == 3 &&
                      links[2].source != NONE && c->causes[side][links[2].source] == c->cause)
            claim_node(c, side, *node);
    }
}

static void in_function(Claims *c, int side)
{
    uint32_t reasons = c->part->reasons.count;
    for (Routine routine = 0; routine < ROUTINE_COUNT && sites_on(c, side).count; routine += 2)
        if (fast_instructions(routine) && c->d->sides[side]->sites.uses_routine[routine])
            claim_routine(c, side, routine);
    if (c->part->reasons.count > reasons)
        claim_special_cases(c, side);
    claim_divisions(c, side);
    if (lacks_flag(c, side)) {
        claim_respelled_routines(c, side);
        claim_suffixes(c, side, c->part->reasons.count > reasons);
    }
}

static bool has_site(const Site *site)
{
    return site->kind != SITE_FAST && fast_instructions(site->routine);
}

static bool is_in(const Analysis *analysis, uint32_t function)
{
    FOR_EACH_INDEX (i, analysis->functions[function].sites)
        if (has_site(&analysis->sites.items[i]))
            return true;
    return false;
}

// clang-format off
static const Wording WORDS = {
    "precise-math", "Full-precision math",
    "By default sinf, powf and their kin are inlined from libdevice, at up to 150 instructions a call. "
    "Fast math replaces each with one to three instructions of the GPU's approximate hardware.",
    "Compile with --use_fast_math. For single calls, write __sinf, __expf or __powf.",
    "Results lose accuracy, most of all for large arguments; division and square root are approximate; "
    "and the fast powf of a negative base gives NaN. nvcc's flag, unlike clang's, also turns subnormal numbers to zero.",
    .nvcc = {.add = "--use_fast_math"}, .clang = {.add = "-ffast-math"},
    .plain_why = "sin, exp, pow and their kin are inlined at full precision, at up to 150 instructions a call. The GPU's approximate hardware takes one to three.",
    .plain_tradeoff = "Results lose accuracy, most of all for large arguments, and the approximate pow of a negative base gives NaN.",
    .fix_for = {
     [PRODUCER_LLVM] = ("In clang, -ffast-math replaces sinf, cosf, sincosf, logf and log2f, and makes division approximate. "
                        "For the others, write __expf, __powf, __tanf and so on."),
     [PRODUCER_TRITON] = "Call libdevice's fast_ functions (fast_sinf, fast_expf, fast_powf), or tl.exp, in place of the full-precision ones.",
     [PRODUCER_NUMBA] = "Pass fastmath=True to @cuda.jit.",
     [PRODUCER_RUST] = "Call the approximate intrinsics in place of the full-precision functions.",
     [PRODUCER_JULIA] = "Put @fastmath before the expression, or pass fastmath=true to @cuda.",
     [PRODUCER_CUPY] = "Pass options=(\"--use_fast_math\",) to the kernel. For single calls, write __sinf, __expf or __powf in its code.",
     [PRODUCER_INDUCTOR] = "Inductor chooses the routines. TORCHINDUCTOR_USE_FAST_MATH=1 gives a faster exp in releases that have it; for the others, use a cheaper formula in the model.",
     [PRODUCER_XLA] = "XLA chooses the routines. Use a cheaper formula, or a narrower dtype."}};

const Wording PRECISE_MATH_WITHOUT_ROUTINES = {
    "precise-math", "Full-precision math",
    "By default a float division, reciprocal or square root is rounded exactly, which takes the GPU several instructions "
    "and a slow path, and subnormal numbers are kept. Fast math approximates them, and turns subnormals to zero.",
    "Compile with --use_fast_math. For single operations, write __fdividef or rsqrtf.",
    "Division and square root are approximate, and nvcc's flag, unlike clang's, turns subnormal numbers to zero.",
    .nvcc = {.add = "--use_fast_math"}, .clang = {.add = "-ffast-math"},
    .plain_why = "A float32 division, reciprocal or square root is rounded exactly, which takes the GPU several instructions and a slow path.",
    .plain_tradeoff = "Division and square root are then approximate.",
    .fix_for = {
     [PRODUCER_LLVM] = "In clang, -ffast-math makes division approximate.",
     [PRODUCER_TRITON] = "Divide with / or libdevice's fast_dividef, in place of div_rn.",
     [PRODUCER_NUMBA] = "Pass fastmath=True to @cuda.jit.",
     [PRODUCER_RUST] = "Call the approximate intrinsics in place of the exact operations.",
     [PRODUCER_JULIA] = "Put @fastmath before the expression, or pass fastmath=true to @cuda.",
     [PRODUCER_CUPY] = "Pass options=(\"--use_fast_math\",) to the kernel. For single calls, write __fdividef or rsqrtf in its code.",
     [PRODUCER_INDUCTOR] = "Multiply by torch.rsqrt, or by a reciprocal computed once.",
     [PRODUCER_XLA] = "Multiply by jax.lax.rsqrt, or by a reciprocal computed once."}};
// clang-format on

const Cause PRECISE_MATH_CAUSE = {.wording = &WORDS,
                                  .confidence = CONFIDENCE_HIGH,
                                  .flags = MOVES_CODE | COMES_FROM_FLAG,
                                  .reason =
                                      "calls full-precision routines where the other approximates",
                                  .saving = "is spelled without .ftz and .approx",
                                  .in_function = in_function,
                                  .is_in = is_in,
                                  .has_site = has_site};
