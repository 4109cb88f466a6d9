/* Without the optimiser nearly every line differs, and code moves between functions. So all that
 * changed is claimed, but for the kinds of work that the other module has nowhere, and for
 * stretches of code whose literals it has nowhere. */
#include "analyze/causes/whole_build.h"

#include "support/map.h"
#include "support/text.h"

enum {
    LEAST_RARE = 4096,
    FEWEST_RARE_BITS = 4,
    FEWEST_UNKNOWN = 3,
    LONGEST_GAP = 256 /* statements */
};

static bool is_its_build(const Claims *c, int side)
{
    return c->d->unoptimised_side == side && cause_at(c->cause)->is_build_of(c->d->sides[side]);
}

/* An optimiser trades arithmetic for other arithmetic, but it invents none of these. */
static bool is_deliberate(const Form *form)
{
    return form->class == CLASS_ATOMIC || form->class == CLASS_SYNC || form->class == CLASS_WARP ||
           form->class == CLASS_MATRIX || form->class == CLASS_TEXTURE;
}

static bool has_class(const Module *module, OpcodeClass class)
{
    FOR_EACH (const Form, form, &module->forms)
        if (form->class == class)
            return true;
    return false;
}

static bool is_edit(const Difference *d, int side, const Form *form)
{
    return form && is_deliberate(form) && !has_class(&d->sides[side ^ 1]->module, form->class);
}

void claim_unoptimised_function(Claims *c, int side)
{
    if (!is_its_build(c, side))
        return;
    for (int pass = 0; pass < SIDES; pass++)
        FOR_EACH_OPEN (node, c, side ^ pass)
            if (!is_edit(c->d, side ^ pass, node_form(&c->code[side ^ pass], *node)))
                claim_node(c, side ^ pass, *node);
}

/* A literal that turns up in two builds only if their sources share it, without its sign. 0 for any
 * other operand. */
static uint32_t rare_literal(const Operand *operand)
{
    int64_t value = operand->kind == OPERAND_F32       ? operand->value & INT32_MAX
                    : operand->kind == OPERAND_INTEGER ? llabs((int32_t)operand->value)
                                                       : 0;
    bool is_mask = !(value & (value + 1));
    return value >= LEAST_RARE && !is_mask &&
                   __builtin_popcountll((uint64_t)value) >= FEWEST_RARE_BITS
               ? (uint32_t)value
               : 0;
}

static Map rare_literals_of(Arena *arena, const Module *module)
{
    Map literals = {0};
    FOR_EACH (const Operand, operand, &module->operands)
        if (rare_literal(operand))
            map_put(arena, &literals, rare_literal(operand), 0);
    return literals;
}

/* Looks for edits in the unoptimised side's functions. */
typedef struct {
    Claims *c;
    int side;
    const Analysis *analysis;
    Map literals;     /* of the other side */
    Range stretch;    /* from one literal that it lacks to the latest, with none that it has */
    uint32_t unknown; /* how many there are in that */
} LiteralScan;

static void give_back(const LiteralScan *scan, const Part *part, uint32_t statement)
{
    uint8_t *cause = &scan->c->d->causes[scan->side][statement];
    if (is_instruction(statement_at(&scan->analysis->module, statement)) &&
        (*cause == scan->c->cause || (*cause == UNCLAIMED && !is_paired(part))))
        *cause = UNEXPLAINED;
}

/* Folding changes a literal here and there, but not several in a row. */
static void end_stretch(LiteralScan *scan, const Part *part)
{
    if (scan->unknown >= FEWEST_UNKNOWN)
        FOR_EACH_INDEX (i, scan->stretch)
            give_back(scan, part, i);
    scan->unknown = 0;
}

static void note_literal(LiteralScan *scan, const Part *part, uint32_t statement, uint32_t literal)
{
    bool is_known = map_get(&scan->literals, literal) != NONE;
    if (is_known || statement > range_end(scan->stretch) + LONGEST_GAP)
        end_stretch(scan, part);
    if (is_known)
        return;
    if (!scan->unknown++)
        scan->stretch.first = statement;
    scan->stretch.count = statement + 1 - scan->stretch.first;
}

/* Offsets in addresses are added up, and a division by a constant becomes a multiplication. */
static void scan_function(LiteralScan *scan, const Part *part)
{
    const Module *module = &scan->analysis->module;
    FOR_EACH_INDEX (i, function_of(scan->c->d, part, scan->side)->statements) {
        const Statement *statement = statement_at(module, i);
        const Form *form = is_instruction(statement) ? form_of(module, statement) : NULL;
        if (is_edit(scan->c->d, scan->side, form))
            give_back(scan, part, i);
        if (!form || !is_ordinary_code(scan->analysis->owners[i]) || form->type.bits == 64 ||
            form->opcode == OP_DIV || form->opcode == OP_REM)
            continue;
        FOR_EACH_OPERAND (operand, module, statement)
            if (rare_literal(operand))
                note_literal(scan, part, i, rare_literal(operand));
    }
    end_stretch(scan, part);
}

static void give_back_edits(Claims *c, int side)
{
    LiteralScan scan = {c, side, c->d->sides[side],
                        .literals = rare_literals_of(c->scratch, &c->d->sides[side ^ 1]->module)};
    FOR_EACH (const Part, part, &c->d->parts)
        if (part->pair && part->pair->function[side] != NONE &&
            facts_of(c->d, part, side)->is_reached &&
            facts_of(c->d, part, side)->serves == NO_ROUTINE)
            scan_function(&scan, part);
}

typedef struct {
    const char *noun, *fate;
    int64_t functions, bytes;
} Kept;

static void claim_kept_functions(Claims *c, int side)
{
    Kept kinds[] = {{"function", "no longer inlined", 0, 0},
                    {"math routine", "left as calls", 0, 0},
                    {"unused function", "kept", 0, 0}};
    FOR_EACH (Part, part, &c->d->parts) {
        if (only_side(part) == NO_SIDE || !is_unclaimed(c->d, part, only_side(part)))
            continue;
        const FunctionFacts *facts = facts_of(c->d, part, only_side(part));
        Kept *kept = &kinds[facts->serves != NO_ROUTINE ? 1 : facts->is_reached ? 0 : 2];
        claim_function(c, part, only_side(part));
        kept->functions += only_side(part) == side;
        kept->bytes += only_side(part) == side ? facts->size.bytes : 0;
    }
    for (Kept *kept = kinds; kept < kinds + COUNT_OF(kinds); kept++) {
        c->bytes = kept->bytes;
        if (kept->functions)
            add_reason(c, side, "%s: %s %s", counted(c->scratch, kept->bytes, "byte"),
                       counted(c->scratch, kept->functions, kept->noun), kept->fate);
    }
}

static void claim_owned(Claims *c, int side, Owner owner, const char *noun)
{
    for (int each = 0; each < SIDES; each++)
        for (uint32_t i = 0; i < c->d->sides[each]->module.statements.count; i++)
            if (c->d->sides[each]->owners[i] == owner)
                claim_statements(c, each, (Range){i, 1});
    if (side_with(c->bytes) == side)
        add_reason(c, side, "%s: %s", counted(c->scratch, llabs(c->bytes), "byte"), noun);
}

void claim_unoptimised_module(Claims *c, int side, const char *mark)
{
    if (!is_its_build(c, side))
        return;
    add_reason(c, side, "%s %s", side_name(side), mark)->evidence.weight = INT32_MAX;
    claim_what_is_named(c);
    give_back_edits(c, side);
    c->bytes = 0;
    claim_owned(c, side, OWNER_DEBUG_DATA, "debug sections");
    claim_owned(c, side, OWNER_LINE_INFO, "line info");
    claim_kept_functions(c, side);
    FOR_EACH (const ScopeRow, row, &c->d->scope)
        for (int each = 0; each < SIDES && row->is_changed; each++)
            claim_statements(c, each, (Range){row->statements[each], row->items[each] != NULL});
    const Tally *a = &c->d->sides[SIDE_A]->tally, *b = &c->d->sides[SIDE_B]->tally;
    c->bytes = 1;
    if (c->d->counts_scope && a->count[TRAIT_GENERIC_ACCESS] != b->count[TRAIT_GENERIC_ACCESS])
        add_reason(c, side, "generic loads and stores: %u in A, %u in B",
                   a->count[TRAIT_GENERIC_ACCESS], b->count[TRAIT_GENERIC_ACCESS]);
}
