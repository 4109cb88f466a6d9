/* What the checks share. To add one, write a file in rules/ and a row in checks.def. */
#ifndef ANALYZE_CHECK_CHECKER_H
#define ANALYZE_CHECK_CHECKER_H

#include "analyze/check/check.h"

typedef struct {
    Arena *arena;   /* for what the result holds */
    Arena *scratch; /* freed after this module */
    const Input *input;
    const Analysis *analysis;
    const Module *module;
    const CheckSettings *settings;
    const AssemblerVerdict *verdict;
    CheckId check;                  /* the one that is running */
    Indices functions;              /* the definitions to check */
    OptixApi own_optix;             /* as the module itself tells */
    bool *runs_in_optix;            /* by function: an OptiX 7 program, or in use by one */
    const WitnessSearch **searches; /* by function; NULL until a check asks */
    CheckedModule result;
} Checker;

/* A check looks at the whole module, or at one function at a time. */
typedef struct {
    Wording wording;
    void (*in_module)(Checker *checker);
    void (*in_function)(Checker *checker, uint32_t function);
    bool needs_whole_module; /* what it misses may just not have been pasted */
} Check;

#define CHECK(name) extern const Check name##_CHECK;
#include "analyze/check/checks.def"
#undef CHECK

/* The statements of one kind in one function. */
typedef struct {
    const Statement *first; /* NULL if there is none */
    uint32_t function, count;
} CheckFinding;

typedef bool InstructionTest(const Checker *checker, const Statement *instruction);

CheckFinding find_instructions(const Checker *checker, uint32_t function, InstructionTest *test);

/* A finding that spans functions belongs to that of its first statement. */
void add_to_finding(CheckFinding *finding, uint32_t function, const Statement *statement);

/* A line of the header, such as ".target", as a finding in no function. */
CheckFinding find_header(const Checker *checker, const char *directive);

/* "bar.sync", or "bar.sync (and 2 more)". */
const char *describe_finding(const Checker *checker, CheckFinding finding);

/* The same for a name other than the mnemonic. */
const char *and_more(const Checker *checker, const char *name, CheckFinding finding);

/* On one line, and cut if it is long. */
const char *quote_statement(Arena *arena, const Module *module, const Statement *statement);

/* With its place and the fix of the check's wording, but no severity or message yet. */
Problem new_problem(Arena *arena, const Analysis *analysis, CheckId check, CheckFinding finding);

/* The rule of each check that rests on a witness. */
void report_witnesses(Checker *checker, uint32_t function);

/* The problem starts with the fix of the check's wording. The caller may give a more exact one. */
Problem *add_problem(Checker *checker, Severity severity, CheckFinding finding, const char *format,
                     ...) PRINTF_LIKE(4);

/* Reports the instructions that pass the test, as OptiX 7 does not allow them: its threads form no
 * lasting blocks. `what` follows their name: "is a barrier". */
void forbid_in_optix(Checker *checker, uint32_t function, InstructionTest *test, const char *what);

#endif
