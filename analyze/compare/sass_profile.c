#include "analyze/compare/sass_profile.h"

#include "analyze/compare/keep.h"
#include "analyze/facts/symbols.h"

/* Each loop is checked by a walk through it, so the nesting that is followed has a limit. */
enum { DEEPEST_SASS_LOOP = 16, OLD_STEP_BYTES = 8, NEW_STEP_BYTES = 16 };

const char *sass_function_name(const SassListing *listing, const SassFunction *function)
{
    return function->name == NONE ? "(instructions)" : sass_text(listing, function->name);
}

static bool is_opcode(const SassStep *step, const char *opcodes)
{
    return is_one_of(step->mnemonic->opcode, opcodes);
}

/* ---- Loops ---- */

static bool always_jumps(const SassCode *code, const SassStep *step)
{
    return step->mnemonic->traits & ENDS_BLOCK && is_opcode(step, "BRA JMP EXIT RET") &&
           code->listing->pieces.items[step->listed->pieces.first].kind != PIECE_GUARD &&
           (step->listed->pieces.count <= 2 || is_opcode(step, "RET"));
}

/* Code that was moved out of the way jumps back too, but nothing leads to it from there. */
static bool leads_forward_to(Arena *scratch, const SassCode *code, uint32_t first, uint32_t last)
{
    bool *is_reached = ARENA_NEW(scratch, bool, last - first + 2);
    is_reached[0] = true;
    for (uint32_t at = first; at < last; at++) {
        const SassStep *step = &code->steps.items[at];
        bool is_unknown_jump = is_opcode(step, "BRX BRXU JMX SYNC BRK");
        if (!is_reached[at - first])
            continue;
        if (step->target > at && step->target <= last)
            is_reached[step->target - first] = true;
        is_reached[at + 1 - first] |= is_unknown_jump || !always_jumps(code, step);
    }
    return is_reached[last - first];
}

static void find_sass_loops(Arena *arena, const SassCode *code, SassKernel *kernel)
{
    Arena scratch = {0};
    uint32_t *last_jump = new_indices(&scratch, code->steps.count), ends[DEEPEST_SASS_LOOP],
             depth = 0;
    for (uint32_t at = 0; at < code->steps.count; at++)
        if (code->steps.items[at].target <= at && is_opcode(&code->steps.items[at], "BRA JMP") &&
            (last_jump[code->steps.items[at].target] == NONE ||
             !always_jumps(code, &code->steps.items[at])))
            last_jump[code->steps.items[at].target] = at;
    uint64_t budget = (uint64_t)DEEPEST_SASS_LOOP * 4 * code->steps.count;
    for (uint32_t first = 0; first < code->steps.count; first++) {
        uint32_t last = last_jump[first];
        while (depth && ends[depth - 1] < first)
            depth--;
        if (last == NONE || depth == DEEPEST_SASS_LOOP || last - first > budget)
            continue;
        budget -= last - first;
        if (!leads_forward_to(&scratch, code, first, last))
            continue;
        Name source = code->steps.items[last].listed->source;
        ends[depth++] = last;
        ARRAY_PUSH(arena, &kernel->loops,
                   (SassLoop){first, last, depth, code->steps.items[first].listed->address,
                              source == NONE ? NULL : sass_text(code->listing, source)});
    }
    arena_free(&scratch);
}

/* ---- Counts ---- */

static SassMark mark_of(const SassStep *step)
{
    static const SassMark BY_CLASS[] = {
        [SASS_LOCAL_MEMORY] = MARK_LOCAL, [SASS_DOUBLE] = MARK_DOUBLE, [SASS_TENSOR] = MARK_TENSOR};
    const SassMnemonic *mnemonic = step->mnemonic;
    static const char *const ACCESSES[SASS_ACCESS_KINDS] = {"LDG LD LDGSTS", "LDS", "STG ST"};
    for (SassMark mark = 0; mark < SASS_ACCESS_KINDS && mnemonic->bytes; mark++)
        if (is_opcode(step, ACCESSES[mark]))
            return mark;
    if (mnemonic->traits & IS_SASS_CALL)
        return MARK_CALLS;
    return mnemonic->class < COUNT_OF(BY_CLASS) && BY_CLASS[mnemonic->class]
               ? BY_CLASS[mnemonic->class]
               : MARK_COUNT;
}

/* A function makes room on the stack by lowering R1. */
static int64_t stack_taken(const SassCode *code, const SassStep *step)
{
    Arena scratch = {0};
    const SassRegister *registers = code->registers.items + step->registers.first;
    bool moves_stack = step->registers.count == 2 && registers[0].number == 1 &&
                       registers[1].number == 1 && is_opcode(step, "IADD3 IADD32I IADD VIADD");
    const char *number = moves_stack ? strstr(step_text(&scratch, code, step, NULL), "0x") : NULL;
    uint32_t added = number ? (uint32_t)strtoull(number, NULL, 16) : 0;
    int64_t bytes = number && number[-1] == '-' ? added : added > INT32_MAX ? -added : 0;
    arena_free(&scratch);
    return bytes;
}

static int64_t code_bytes(const SassCode *code, const char *target)
{
    Range all = code->function->instructions;
    const SassInstruction *first = &code->listing->instructions.items[all.first];
    bool is_old = target ? strtoull(target + strlen("sm_"), NULL, 10) < 70
                         : all.count > 1 && first->address != NO_ADDRESS &&
                               (first->address | first[1].address) % NEW_STEP_BYTES;
    /* Before sm_70, each three instructions share a word that controls them. */
    return is_old ? ((int64_t)all.count + (all.count + 2) / 3) * OLD_STEP_BYTES
                  : (int64_t)all.count * NEW_STEP_BYTES;
}

/* ptxas moves numbers into registers with whichever unit is idle. */
static SassClass class_of_step(const SassCode *code, const SassStep *step)
{
    bool is_move = (is_opcode(step, "HFMA2") && step->registers.count == 1) ||
                   starts_with(sass_text(code->listing, step->listed->mnemonic), "IMAD.MOV");
    return is_move ? SASS_MOVE : step->mnemonic->class;
}

/* For a huge angle, sinf and its kin scale a 64-bit integer in double. That is none of the user's
 * work. */
static bool reduces_angle(const SassCode *code, const SassStep *step)
{
    enum { REACH = 16 };
    for (const SassStep *above = step;
         is_opcode(step, "DMUL") && above > code->steps.items && step - above < REACH;)
        if (equals(sass_text(code->listing, (--above)->listed->mnemonic), "I2F.F64.S64"))
            return true;
    return false;
}

static void count_steps(Arena *arena, const SassCode *code, SassKernel *kernel)
{
    int64_t *figures = kernel->figures, stack = 0, registers = 0;
    FOR_EACH (const SassStep, step, &code->steps) {
        const char *callee = sass_callee(arena, code, step);
        bool is_move = class_of_step(code, step) == SASS_MOVE && is_opcode(step, "IMAD");
        counts_add(arena, &kernel->opcodes, is_move ? "IMAD.MOV" : step->mnemonic->opcode, 1);
        counts_add(arena, &kernel->classes, sass_class_name(class_of_step(code, step)), 1);
        SassMark mark = mark_of(step);
        if (mark < SASS_ACCESS_KINDS)
            kernel->widths[mark][__builtin_ctz(step->mnemonic->bytes)]++;
        else if (mark != MARK_COUNT && !reduces_angle(code, step))
            kernel->marks[mark]++;
        if (step->mnemonic->class == SASS_LOCAL_MEMORY && step->mnemonic->traits & WRITES_NOTHING)
            figures[SASS_FIGURE_LOCAL_STORES] += step->mnemonic->bytes;
        if (callee)
            add_new_string(arena, &kernel->callees,
                           demangle(arena, without_path_hashes(arena, callee)));
        stack = MAX(stack, stack_taken(code, step));
    }
    FOR_EACH (const SassRegister, own, &code->registers)
        if (own->number < REGISTERS_OF_FILE)
            registers = MAX(registers, own->number + 1);
    kernel->has_estimated_registers = figures[SASS_FIGURE_REGISTERS] < 0;
    if (kernel->has_estimated_registers)
        figures[SASS_FIGURE_REGISTERS] = registers;
    if (figures[SASS_FIGURE_STACK] < 0)
        figures[SASS_FIGURE_STACK] = stack;
}

SassKernel profile_sass(Arena *arena, const SassCode *code)
{
    const SassFunction *function = code->function;
    SassKernel kernel = {sass_function_name(code->listing, function),
                         function->target == NONE ? NULL
                                                  : sass_text(code->listing, function->target),
                         .figures = {[SASS_FIGURE_REGISTERS] = function->resources.registers,
                                     [SASS_FIGURE_STACK] = function->resources.stack,
                                     [SASS_FIGURE_SHARED] = function->resources.shared,
                                     [SASS_FIGURE_INSTRUCTIONS] = function->instructions.count}};
    kernel.figures[SASS_FIGURE_CODE] = code_bytes(code, kernel.target);
    count_steps(arena, code, &kernel);
    find_sass_loops(arena, code, &kernel);
    return kernel;
}

int64_t sass_total(const SassProfile *profile, SassFigure figure)
{
    int64_t total = 0;
    FOR_EACH (const SassKernel, kernel, &profile->kernels)
        total += kernel->figures[figure];
    return total;
}

static int compare_sass_kernels(const void *left, const void *right)
{
    const SassKernel *a = left, *b = right;
    int order = COMPARE(b->figures[SASS_FIGURE_CODE], a->figures[SASS_FIGURE_CODE]);
    return order ? order : strcmp(a->name, b->name);
}

void sort_sass_profile(SassProfile *profile)
{
    ARRAY_SORT(&profile->kernels, compare_sass_kernels);
}

void keep_sass_kernel(Arena *arena, SassKernel *kernel)
{
    SassKernel old = *kernel;
    kernel->opcodes = kernel->classes = (Counts){0};
    kernel->callees = (Strings){0};
    KEEP_STRINGS(arena, &kernel->name, &kernel->target);
    counts_add_all(arena, &kernel->opcodes, &old.opcodes);
    counts_add_all(arena, &kernel->classes, &old.classes);
    keep_new_strings(arena, &kernel->callees, &old.callees);
    KEEP_ITEMS(arena, &kernel->loops);
    FOR_EACH (SassLoop, loop, &kernel->loops)
        KEEP_STRINGS(arena, &loop->source);
}
