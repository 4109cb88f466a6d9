/* The errors and warnings of ptxas, but for those that an earlier check has told in its own words.
 */
#include "analyze/check/checker.h"

#include "analyze/check/assembler_advice.h"
#include "support/map.h"
#include "support/text.h"

/* A diagnostic, and where it belongs. */
typedef struct {
    const Diagnostic *said;
    CheckFinding place; /* its count is that of the places with the same warning */
    uint32_t line;
    bool is_told;
} Complaint;

typedef ARRAY(Complaint) Complaints;

/* The first statement that ends after an offset. */
static uint32_t statement_from(const Module *module, uint32_t offset)
{
    uint32_t low = 0, high = module->statements.count - 1;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (statement_at(module, middle)->end > offset)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static CheckFinding place_at(const Module *module, uint32_t offset)
{
    uint32_t index = statement_from(module, offset);
    for (uint32_t i = 0; i < module->functions.count; i++)
        if (module->functions.items[i].has_body &&
            range_holds(module->functions.items[i].statements, index))
            return (CheckFinding){statement_at(module, index), i, 1};
    return (CheckFinding){statement_at(module, index), NONE, 1};
}

static bool names_function(const char *text, const char *name)
{
    static const char *const BEFORE[] = {"function '", "Function '", "entry '", "entry "};
    for (size_t i = 0; i < COUNT_OF(BEFORE); i++) {
        const char *words = strstr(text, BEFORE[i]), *rest = words ? words + strlen(BEFORE[i]) : "";
        if (starts_with(rest, name) && strchr("' .,", rest[strlen(name)]))
            return true;
    }
    return false;
}

/* Without a line, it belongs to the function that it names, or else to the module. */
static Complaint locate(const Checker *checker, const Diagnostic *said)
{
    const Module *module = checker->module;
    if (said->line)
        return (Complaint){
            .said = said, .place = place_at(module, said->offset), .line = said->line};
    CheckFinding place = find_header(checker, ".version");
    for (uint32_t i = 0; i < module->functions.count; i++) {
        const Function *function = &module->functions.items[i];
        if (function->has_body && names_function(said->text, name_text(module, function->name)))
            place = (CheckFinding){statement_at(module, function->statements.first), i, 1};
    }
    return (Complaint){.said = said, .place = place, .line = place.first->line};
}

/* Our checks name the first place, and count the others with that mnemonic or in that function.
 * One that finds the .version too low for the .target stands for all that the version lacks. */
static bool speaks_for(const Checker *checker, const Problem *problem, const Complaint *complaint)
{
    const Statement *own = statement_at(checker->module, problem->statement),
                    *other = complaint->place.first;
    if (problem->id == CHECK_RESOURCE_LIMIT &&
        !strstr(complaint->said->text, "shared") != !strstr(problem->message, "shared"))
        return false;
    if (own == other || own->line == complaint->line || own->kind == STATEMENT_HEADER)
        return true;
    if (problem->id == CHECK_NEEDS_TARGET || problem->id == CHECK_NEEDS_PTX_VERSION)
        return is_instruction(own) && is_instruction(other) && own->id == other->id;
    if (problem->id == CHECK_UNRESOLVED_CALL)
        return equals(callee_name(checker->module, own), callee_name(checker->module, other));
    return complaint->place.function != NONE &&
           range_holds(checker->module->functions.items[complaint->place.function].statements,
                       problem->statement);
}

/* A warning of ours at that very line is no longer in doubt. */
static bool is_told(Checker *checker, const Complaint *complaint)
{
    FOR_EACH (Problem, problem, &checker->result.problems) {
        if (!is_topic_of(problem->id, complaint->said->text) ||
            !speaks_for(checker, problem, complaint))
            continue;
        if (problem->line == complaint->line)
            problem->severity = SEVERITY_ERROR;
        if (problem->severity == SEVERITY_ERROR)
            return true;
    }
    return false;
}

/* One fault brings several errors: an unknown name is a mismatch of arguments too. */
static void mark_told(Checker *checker, Complaints *complaints)
{
    Map told = {0};
    FOR_EACH (Complaint, complaint, complaints) {
        complaint->is_told = complaint->said->is_error && is_told(checker, complaint);
        if (complaint->is_told && complaint->said->line)
            map_put(checker->scratch, &told, complaint->place.first->start, true);
    }
    FOR_EACH (Complaint, complaint, complaints)
        complaint->is_told |= complaint->said->is_error && complaint->said->line &&
                              map_get(&told, complaint->place.first->start) != NONE;
}

/* An error needs its own line mended. A warning comes once. */
static void mark_repeats(Arena *arena, Complaints *complaints)
{
    Map first_of = {0};
    for (uint32_t i = 0; i < complaints->count; i++) {
        Complaint *complaint = &complaints->items[i];
        const Diagnostic *said = complaint->said;
        uint64_t key = hash_mix(hash_string(said->text), said->is_error ? said->offset : NONE);
        Complaint *first = &complaints->items[*map_at(arena, &first_of, key, i)];
        complaint->is_told |= first != complaint;
        first->place.count += first->said->offset != said->offset;
    }
}

/* On another GPU than its own, only what ptxas finds at a line and blames on no target is sure. */
static bool is_certain(const Checker *checker, const Diagnostic *said)
{
    return !checker->verdict->is_for_other_gpu ||
           (said->line && !strstr(said->text, "sm_") && !strstr(said->text, "supported"));
}

static void add_sentence(Text *text, const char *sentence)
{
    text_format(text, " %s%s", sentence, ends_with(sentence, ".") ? "" : ".");
}

static bool is_alike(const Complaint *a, const Complaint *b)
{
    return a->said->line && b->said->line && a->said->offset == b->said->offset &&
           a->said->is_error == b->said->is_error && a->place.count == b->place.count;
}

/* Takes in the complaints that follow about the same line. */
static void report(Checker *checker, Complaint *first, const Complaint *end)
{
    const Diagnostic *said = first->said;
    const char *advice = NULL;
    bool is_error = false;
    Text text = {.arena = checker->scratch};
    text_add(&text, said->is_error ? "ptxas refuses this:" : "ptxas warns:");
    for (Complaint *next = first; next < end && (next == first || is_alike(first, next)); next++) {
        if (next->is_told)
            continue;
        next->is_told = true;
        add_sentence(&text, next->said->text);
        advice = advice ? advice : advice_on(next->said->text);
        is_error |= said->is_error && is_certain(checker, next->said);
    }
    if (first->place.count > 1)
        text_format(&text, " Likewise on %s.",
                    counted(checker->scratch, first->place.count - 1, "more line"));
    if (!said->line && first->place.function == NONE)
        text_add(&text, " It names no line of this file.");
    if (checker->verdict->is_for_other_gpu && !is_error)
        text_format(&text, " This ptxas cannot build for %s, and built for its default GPU.",
                    checker->module->target);
    Problem *problem = add_problem(checker, is_error ? SEVERITY_ERROR : SEVERITY_WARNING,
                                   first->place, "%s", text_string(&text));
    problem->line = first->line;
    problem->fix = advice ? advice : problem->fix;
}

static int compare_places(const void *left, const void *right)
{
    const Diagnostic *a = ((const Complaint *)left)->said, *b = ((const Complaint *)right)->said;
    return a->is_error != b->is_error ? COMPARE(b->is_error, a->is_error)
                                      : COMPARE(a->offset, b->offset);
}

static bool is_in_checked_code(const Checker *checker, const Complaint *complaint)
{
    const Indices *checked = &checker->functions;
    return complaint->place.function == NONE ||
           (checked->count && bsearch(&complaint->place.function, checked->items, checked->count,
                                      sizeof *checked->items, compare_indices));
}

static void check_diagnostics(Checker *checker)
{
    Complaints complaints = {0};
    FOR_EACH (const Diagnostic, said, &checker->verdict->diagnostics) {
        Complaint complaint = locate(checker, said);
        if (is_in_checked_code(checker, &complaint))
            ARRAY_PUSH(checker->scratch, &complaints, complaint);
        else if (said->is_error)
            checker->result.assembler_reason = "It refuses a function that --function leaves out, "
                                               "and may have stopped there.";
    }
    ARRAY_SORT(&complaints, compare_places);
    mark_told(checker, &complaints);
    mark_repeats(checker->scratch, &complaints);
    FOR_EACH (Complaint, complaint, &complaints)
        if (!complaint->is_told)
            report(checker, complaint, complaints.items + complaints.count);
}

const Check ASSEMBLER_CHECK = {
    .wording =
        {
            .id = "assembler",
            .title = "An error or a warning of the assembler",
            .why = "ptxas turns PTX into machine code, and the driver holds a copy of it. A "
                   "compiler passes inline assembly on unread, so a mistake there shows only in "
                   "ptxas, or as CUDA_ERROR_INVALID_PTX when the program loads the module.",
            .fix = "Mend what ptxas names. The PTX manual gives the types, operands and modifiers "
                   "that each instruction takes.",
            .tradeoff = "None.",
        },
    .in_module = check_diagnostics,
};
