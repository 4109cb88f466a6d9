#include "driver/assembler/ptxas_output.h"

#include <ctype.h>

enum { MOST_WARNINGS = 4096 };

typedef struct {
    const Analysis *analysis;
    Module *module;
    MachineCode *machine;
    uint32_t *function_of;     /* by Name */
    MachineFunction *kernel;   /* the one that ptxas is compiling, or NULL */
    MachineFunction *function; /* the one that its figures are now about, or NULL */
} LogReader;

/* The log puts each figure before these words. */
static const char *const WORDS[FIGURE_COUNT] = {
    [FIGURE_REGISTERS] = " registers",
    [FIGURE_SPILL_STORES] = " bytes spill stores",
    [FIGURE_SPILL_LOADS] = " bytes spill loads",
    [FIGURE_STACK] = " bytes stack frame",
    [FIGURE_SHARED] = " bytes smem",
    [FIGURE_BARRIERS] = " barriers",
};

static const char *after(const char *text, const char *words)
{
    const char *found = strstr(text, words);
    return found ? found + strlen(words) : NULL;
}

/* NULL for one of the assembler's own routines. A quote may close the name. */
static MachineFunction *function_named(const LogReader *r, const char *text)
{
    Name name = names_find(&r->module->names, text, strcspn(text, "'"));
    return name == NONE || r->function_of[name] == NONE
               ? NULL
               : &r->machine->functions[r->function_of[name]];
}

/* 0 if the line lacks the words. */
static int64_t number_before(const char *line, const char *words)
{
    const char *end = strstr(line, words), *start = end;
    while (start && start > line && isdigit((unsigned char)start[-1]))
        start--;
    return start == end ? 0 : (int64_t)MIN(strtoull(start, NULL, 10), INT32_MAX);
}

static Figures figures_in(const char *line)
{
    Figures figures = {0};
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
        figures.of[figure] = WORDS[figure] ? number_before(line, WORDS[figure]) : 0;
    return figures;
}

/* ptxas also gives every kernel a copy of each function whose address is taken. */
static bool is_called(const LogReader *r)
{
    Arena scratch = {0};
    bool *is_reached = ARENA_NEW(&scratch, bool, r->module->functions.count);
    is_reached[r->kernel - r->machine->functions] = true;
    spread_reach(r->analysis, is_reached);
    bool is_found = is_reached[r->function - r->machine->functions];
    arena_free(&scratch);
    return is_found;
}

/* A function without code of its own is told once for each kernel that it was copied into. */
static void read_figures(LogReader *r, const char *line)
{
    MachineFunction *function = r->function;
    Figures told = figures_in(line);
    bool is_copy = !function->has_code && r->kernel && told.of[FIGURE_SPILL_STORES] && is_called(r);
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        function->own.of[figure] = MAX(function->own.of[figure], told.of[figure]);
        if (is_copy)
            r->kernel->copies.of[figure] += told.of[figure];
    }
    if (function == r->kernel && told.of[FIGURE_REGISTERS]) {
        function->is_measured = function->has_code;
        function->cumulative_stack = number_before(line, " bytes cumulative stack");
    }
}

/* A warning names its function in quotes, if it is about one. */
static uint32_t function_quoted(const LogReader *r, const char *text)
{
    for (const char *quote = text; (quote = strchr(quote, '\'')); quote++)
        if (function_named(r, quote + 1))
            return (uint32_t)(function_named(r, quote + 1) - r->machine->functions);
    return NONE;
}

/* ptxas gives its warnings of lost speed as mere info. */
static void read_warning(LogReader *r, const char *line)
{
    const char *loss = after(line, "Potential Performance Loss: "), *kind = strstr(line, "warning");
    const char *text = loss ? loss : kind ? after(kind, " : ") : NULL;
    Arena *arena = &r->module->arena;
    if (!text)
        return;
    AssemblerWarning warning = {arena_string(arena, text), function_quoted(r, text),
                                loss || strstr(text, "ignored")};
    FOR_EACH (const AssemblerWarning, known, &r->machine->warnings)
        if (equals(known->text, text))
            return;
    if (r->machine->warnings.count < MOST_WARNINGS)
        ARRAY_PUSH(arena, &r->machine->warnings, warning);
}

static void read_line(LogReader *r, const char *line)
{
    const char *kernel = after(line, "Compiling entry function '"),
               *function = after(line, "Function properties for ");
    const char *arch = kernel ? after(kernel, " for '") : NULL;
    if (arch) {
        r->kernel = r->function = function_named(r, kernel);
        r->machine->arch = arena_copy(&r->module->arena, arch, strcspn(arch, "'"));
    } else if (function) {
        r->function = function_named(r, function);
    } else if (r->function && (strstr(line, ": Used ") || strstr(line, WORDS[FIGURE_STACK]))) {
        read_figures(r, line);
    } else {
        read_warning(r, line);
    }
}

void read_ptxas_output(Analysis *analysis, const CubinParts *parts, const char *log)
{
    Arena scratch = {0};
    Module *module = &analysis->module;
    LogReader r = {.analysis = analysis,
                   .module = module,
                   .machine = &analysis->machine,
                   .function_of = new_indices(&scratch, module->names.entries.count)};
    r.machine->functions = ARENA_NEW(&module->arena, MachineFunction, module->functions.count);
    FOR_EACH (const Function, function, &module->functions)
        r.function_of[function->name] = function->definition;
    FOR_EACH (const CubinPart, part, parts) {
        MachineFunction *function = function_named(&r, part->function);
        if (!function)
            continue;
        function->has_code |= part->is_code;
        function->own.of[FIGURE_CODE] += part->is_code ? (int64_t)part->size : 0;
        function->code_hash += part->hash;
    }
    Strings lines = split_at(&scratch, log, '\n');
    for (uint32_t i = 0; i < lines.count; i++)
        read_line(&r, lines.items[i]);
    arena_free(&scratch);
}
