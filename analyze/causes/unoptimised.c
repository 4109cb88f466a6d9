/* A build without the optimiser and without -G: nvcc's -Ofc=max, or clang's -O0. Nothing in the
 * file names it, so it takes two signs: generic addresses, and code that no optimiser would leave.
 */
#include "analyze/causes/claims.h"
#include "analyze/causes/whole_build.h"
#include "support/text.h"

enum { FARTHEST_LOAD = 32 }; /* instructions */

static const Statement *next_code(const Statement *statement)
{
    do
        statement++;
    while (statement->kind == STATEMENT_LOC);
    return statement;
}

/* After a conditional branch, optimised code has such a jump too. */
static bool is_idle_jump(const Module *module, const Statement *jump, const Statement *previous)
{
    return branch_target(module, jump) == statement_index(module, next_code(jump)) &&
           !guard_of(module, jump) && previous && !has_opcode(module, previous, OP_BRA);
}

/* NULL unless it goes to a slot of the frame, through the generic address. */
static const Operand *frame_slot(const Module *module, const Statement *statement)
{
    const Operand *address = address_of(module, statement);
    bool is_slot = address && address->kind == OPERAND_REGISTER &&
                   equals(name_text(module, operand_name(module, address)), "%SP");
    return is_slot && !(form_of(module, statement)->modifiers & MOD_ORDERED) ? address : NULL;
}

/* An optimiser keeps slots too, for printf and for what escapes. But it never loads what it has
 * just stored, while nothing can have changed it. */
static bool is_loaded_back(const Module *module, const Statement *store)
{
    const Operand *slot = has_opcode(module, store, OP_ST) ? frame_slot(module, store) : NULL;
    const Statement *next = store;
    for (int steps = 0; slot && steps < FARTHEST_LOAD; steps++) {
        next = next_code(next);
        if (!is_instruction(next))
            return false;
        const Form *form = form_of(module, next);
        const Operand *other = frame_slot(module, next);
        if (other && other->value == slot->value)
            return form->opcode == OP_LD && form->type.bits == form_of(module, store)->type.bits &&
                   form->lanes == form_of(module, store)->lanes;
        if (!other && form->has_effect)
            return false;
    }
    return false;
}

static bool loads_back(const Module *module)
{
    FOR_EACH (const Statement, statement, &module->statements)
        if (is_loaded_back(module, statement))
            return true;
    return false;
}

static bool has_mark(const Analysis *analysis)
{
    const Module *module = &analysis->module;
    const Statement *previous = NULL;
    FOR_EACH (const Site, site, &analysis->sites)
        if (site->kind != SITE_INLINED &&
            has_opcode(module, statement_at(module, site->anchor), OP_CALL) &&
            has_body(module, call_target(module, statement_at(module, site->anchor))))
            return true;
    FOR_EACH (const Statement, statement, &module->statements) {
        if (!is_instruction(statement))
            continue;
        if (is_idle_jump(module, statement, previous))
            return true;
        previous = statement;
    }
    return false;
}

static bool names_global_memory(const Analysis *analysis)
{
    const Module *module = &analysis->module;
    FOR_EACH (const Statement, statement, &module->statements) {
        const Operand *address = address_of(module, statement);
        if (address && address->kind == OPERAND_REGISTER &&
            form_of(module, statement)->space == SPACE_GLOBAL &&
            !(form_of(module, statement)->modifiers & MOD_NC) &&
            analysis->owners[statement_index(module, statement)] == OWNER_MEMORY)
            return true;
    }
    return false;
}

static bool is_build_of(const Analysis *analysis)
{
    const uint32_t *count = analysis->tally.count;
    return analysis->build.settings[SETTING_DEBUG].answer != ANSWER_YES &&
           count[TRAIT_GENERIC_ACCESS] > count[TRAIT_SPECIFIC_ACCESS] &&
           (loads_back(&analysis->module) ||
            (!names_global_memory(analysis) && has_mark(analysis)));
}

static bool is_in(const Analysis *analysis, uint32_t function)
{
    (void)function;
    return is_build_of(analysis);
}

static void in_module(Claims *c, int side)
{
    claim_unoptimised_module(c, side,
                             "has generic addresses throughout, and jumps, calls or stack slots "
                             "that an optimiser removes");
}

// clang-format off
static const Wording WORDS = {
    "unoptimised", "An unoptimised build",
    "The compiler skipped its optimiser. Nothing is inlined, math routines included; structs stay in local memory; "
    "and loads and stores name no state space.",
    "Drop -Ofc (--Ofast-compile), which trades the code's speed for the compiler's.",
    "The build takes longer.",
    .nvcc = {.drop = "-Ofc=max"}, .clang = {.add = "-O3", .drop = "-O0"},
    .plain_why = "The compiler skipped its optimiser. Nothing is inlined, math routines included, and values stay in local memory.",
    .fix_for = {
     [PRODUCER_LLVM] = "Build with optimisation (in clang, -O3 in place of -O0).",
     [PRODUCER_NUMBA] = "Drop opt=False from @cuda.jit.",
     [PRODUCER_RUST] = "Build in release mode.",
     [PRODUCER_JULIA] = "Compile with the optimiser on.",
     [PRODUCER_TRITON] = "Unset DISABLE_LLVM_OPT.",
     [PRODUCER_INDUCTOR] = "Unset DISABLE_LLVM_OPT.",
     [PRODUCER_CUPY] = "Take the option for fast compilation out of the kernel's options."}};
// clang-format on

const Cause UNOPTIMISED_CAUSE = {
    .wording = &WORDS,
    .confidence = CONFIDENCE_MEDIUM,
    .flags = IS_OF_WHOLE_BUILD | COMES_FROM_FLAG | IS_MODULE_SETTING,
    .reason = "was built without optimisation",
    .saving = "was built without the optimiser, which would unroll and inline",
    .in_function = claim_unoptimised_function,
    .in_module = in_module,
    .is_in = is_in,
    .is_build_of = is_build_of};
