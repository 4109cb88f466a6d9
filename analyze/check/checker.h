/* What the checks share. To add one: write its function, declare it here, list it in catalogue.c.
 */
#ifndef ANALYZE_CHECK_CHECKER_H
#define ANALYZE_CHECK_CHECKER_H

#include "analyze/check/check.h"

typedef struct {
    Arena *arena; /* for what the result holds */
    const Input *input;
    const Analysis *analysis;
    const Module *module;
    const CheckSettings *settings;
    Indices functions;   /* the definitions to check */
    OptixApi own_optix;  /* as the module itself tells */
    bool *runs_in_optix; /* by function: an OptiX 7 program, or in use by one */
    CheckedModule result;
} Checker;

/* The statements of one kind in one function. */
typedef struct {
    const Statement *first; /* NULL if there is none */
    uint32_t function, count;
} Finding;

typedef bool InstructionTest(const Checker *checker, const Statement *instruction);

Finding find_instructions(const Checker *checker, uint32_t function, InstructionTest *test);
void add_to_finding(Finding *finding, const Statement *statement);

/* A line of the header, such as ".target", as a finding in no function. */
Finding find_header(const Checker *checker, const char *directive);

/* "bar.sync", or "bar.sync (and 2 more)". */
const char *describe_finding(const Checker *checker, Finding finding);

/* The problem starts with the fix of its wording. The caller may give it a more exact one. */
Problem *add_problem(Checker *checker, CheckId id, Severity severity, Finding finding,
                     const char *message);

OptixApi detect_optix(const Module *module);
OptixApi optix_api_of(const char *version);
bool *mark_optix_code(Arena *arena, const Analysis *analysis);

/* A check looks at the whole module, or at one function at a time. */
typedef struct {
    void (*in_module)(Checker *checker);
    void (*in_function)(Checker *checker, uint32_t function);
    Wording wording;
} Check;

const Check *check_at(CheckId id);

void check_gpu(Checker *checker);
void check_needed_target(Checker *checker);
void check_needed_version(Checker *checker);
void check_dead_code(Checker *checker, uint32_t function);
void check_optix_api(Checker *checker);
void check_optix_debug(Checker *checker);
void check_optix_shared_memory(Checker *checker, uint32_t function);
void check_optix_barrier(Checker *checker, uint32_t function);
void check_optix_warp(Checker *checker, uint32_t function);
void check_optix_madc(Checker *checker, uint32_t function);
void check_optix_call(Checker *checker, uint32_t function);
void check_optix_atomic(Checker *checker, uint32_t function);

#endif
