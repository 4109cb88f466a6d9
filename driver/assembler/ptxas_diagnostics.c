#include "driver/assembler/ptxas_diagnostics.h"

enum { LONGEST_DIAGNOSTIC = 2000 };

/* A line of the log is "ptxas KIND : TEXT" or "ptxas FILE, line N; KIND : TEXT". */
static const struct {
    const char *mark;
    bool is_error;
} KINDS[] = {
    {" error   : ", true},
    {" fatal   : ", true},
    {" warning : ", false},
    {"Potential Performance Loss: ", false}, /* which ptxas gives as mere info */
};

/* These say nothing of their own, or come of how ptxdiff runs ptxas. */
static const char *const IDLE[] = {"Ptx assembly aborted", "Unresolved extern variable",
                                   "64 Bit host architecture"};

typedef struct {
    Arena *arena;
    const InputModule *stored;
    const Module *module;
    Indices line_starts;
} DiagnosticReader;

static bool is_idle(const char *text)
{
    for (size_t i = 0; i < COUNT_OF(IDLE); i++)
        if (starts_with(text, IDLE[i]))
            return true;
    return false;
}

static void find_line_starts(DiagnosticReader *r)
{
    const char *text = r->module->text;
    for (size_t at = 0; at < r->module->size; at += strcspn(text + at, "\n") + 1)
        ARRAY_PUSH(r->arena, &r->line_starts, (uint32_t)at);
}

/* `number` counts the lines of the module from 1. An error at its very end lies past the last. */
static void place(DiagnosticReader *r, Diagnostic *diagnostic, unsigned long long number)
{
    if (!r->line_starts.count)
        find_line_starts(r);
    if (!number || !r->line_starts.count || number > r->line_starts.count + 1)
        return;
    uint32_t index = (uint32_t)MIN(number, r->line_starts.count) - 1;
    diagnostic->offset = r->line_starts.items[index];
    diagnostic->line =
        r->stored->origins ? r->stored->origins[index].line : r->stored->first_line + index;
}

/* "... encountered on line 4" or "... on line '7' which ...". The number is the module's, and so
 * must leave the text. */
static void place_by_text(DiagnosticReader *r, Diagnostic *diagnostic)
{
    static const char ON_LINE[] = " on line ";
    const char *text = diagnostic->text, *words = strstr(text, ON_LINE);
    if (!words)
        return;
    const char *number = words + strlen(ON_LINE);
    place(r, diagnostic, strtoull(number + (*number == '\''), NULL, 10));
    if (diagnostic->line)
        diagnostic->text = arena_format(r->arena, "%.*s%s", (int)(words - text), text,
                                        number + strspn(number, "'0123456789"));
}

/* After a `#line`, ptxas names a place in another file. That stays part of the text. */
static void read_place(DiagnosticReader *r, Diagnostic *diagnostic, const char *head)
{
    static const char IN_MODULE[] = "module.ptx, line ";
    const char *own = strstr(head, IN_MODULE);
    if (own)
        place(r, diagnostic, strtoull(own + strlen(IN_MODULE), NULL, 10));
    else if (strstr(head, ", line "))
        diagnostic->text = arena_format(r->arena, "%s (at %.*s)", diagnostic->text,
                                        (int)strcspn(head + strcspn(head, " ") + 1, ";"),
                                        head + strcspn(head, " ") + 1);
    else
        place_by_text(r, diagnostic);
}

static Diagnostic read_diagnostic(DiagnosticReader *r, const char *line)
{
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        const char *mark = strstr(line, KINDS[i].mark);
        if (!mark)
            continue;
        const char *text = mark + strlen(KINDS[i].mark);
        text += strspn(text, " ");
        Diagnostic diagnostic = {.text = cut_to(r->arena, text, LONGEST_DIAGNOSTIC),
                                 .is_error = KINDS[i].is_error};
        read_place(r, &diagnostic, arena_copy(r->arena, line, (size_t)(mark - line)));
        return diagnostic;
    }
    return (Diagnostic){0};
}

void read_diagnostics(Arena *arena, const LoadedModule *loaded, const char *log,
                      AssemblerVerdict *verdict)
{
    DiagnosticReader r = {
        .arena = arena, .stored = loaded->stored, .module = &loaded->analysis->module};
    Strings lines = split_at(arena, log, '\n');
    FOR_EACH (const char *, line, &lines) {
        Diagnostic diagnostic = read_diagnostic(&r, *line);
        if (diagnostic.text && !is_idle(diagnostic.text))
            ARRAY_PUSH(arena, &verdict->diagnostics, diagnostic);
    }
}
