/* What stops a module from loading, or from doing what its author meant. */
#ifndef ANALYZE_CHECK_CHECK_H
#define ANALYZE_CHECK_CHECK_H

#include "analyze/causes/wording.h"
#include "analyze/check/assembler_verdict.h"
#include "analyze/check/optix.h"
#include "analyze/check/releases.h"
#include "analyze/check/sighting.h"
#include "analyze/check/targets.h"
#include "analyze/facts/analysis.h"
#include "analyze/facts/request.h"

typedef enum {
#define CHECK(name) CHECK_##name,
#include "analyze/check/checks.def"
#undef CHECK
    CHECK_COUNT
} CheckId;

/* An error is certain to fail. A warning depends on something that the file does not tell. */
typedef enum { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE, SEVERITY_COUNT } Severity;

typedef struct {
    CheckId id;
    Severity severity;
    uint32_t line;
    uint32_t statement;   /* valid only while its module is checked */
    const char *function; /* demangled; NULL if the problem is the module's */
    const char *code;     /* the statement on that line */
    const char *message, *fix;
    FixFlags fix_flags;
    Target fix_target;      /* the one to build for, if that is the fix; else its number is 0 */
    const char *missing;    /* a symbol that another module may define, or NULL */
    uint32_t other_modules; /* that have the same problem, and do not list it */
    Sighting *sighting;     /* its witness, or NULL */
} Problem;

typedef struct {
    const char *gpu;   /* "sm_75", or NULL */
    const char *optix; /* "3.6.3", or NULL */
    Request request;
} CheckSettings;

/* A function or variable that other modules can use. */
typedef struct {
    const char *name;
    const char *code; /* its definition; NULL if others may define it too */
    uint32_t line;
} ExportedSymbol;

typedef struct {
    const char *name, *ptx_version, *target;
    uint32_t file; /* equal for the modules of one file */
    bool is_fragment;
    bool is_embedded;    /* in a binary, or in text that is more than PTX */
    bool is_relocatable; /* ptxas built it for linking */
    AssemblerOutcome assembler;
    const char *assembler_reason; /* why that is no full answer, or NULL */
    const char *unknown_opcode;   /* the first, if ptxas has not judged it; else NULL */
    Producer producer;
    const Release *oldest; /* the first that reads this PTX version; NULL if it is unknown */
    OptixApi optix;
    const char *oldest_optix; /* the first release with all the intrinsics it calls, or NULL */
    ARRAY(ExportedSymbol) exports;
    uint64_t kernels; /* a hash of their names; 0 if there are none */
    uint32_t functions_checked;
    uint32_t searches_cut_short; /* kernels that were not run to their end for a witness */
    ARRAY(Problem) problems;     /* the most severe first, then by line */
} CheckedModule;

typedef ARRAY(CheckedModule) CheckedModules;

typedef struct {
    CheckedModules modules;
    Strings notes;
    bool has_unchecked_files; /* with GPU code, but no PTX */
} CheckResult;

/* The result lives in `arena`. */
CheckedModule check_module(Arena *arena, const Input *input, const Analysis *analysis,
                           const AssemblerVerdict *verdict, const CheckSettings *settings);

/* Adds the problems between modules. Drops those that another solves, and those that only repeat.
 */
void weigh_modules_together(Arena *arena, CheckedModules *modules, const CheckSettings *settings);

void sort_problems(CheckedModule *module);
uint32_t count_problems(const CheckedModules *modules, Severity severity);

/* Whether a function is one to search for witnesses. */
bool is_searched(const Analysis *analysis, uint32_t function);

/* `side` is "A" or "B" in a comparison, and otherwise NULL. */
Problem witnessed_problem(Arena *arena, const Analysis *analysis, uint32_t kernel,
                          const Witness *witness, const char *side);
CheckId check_of_witness(WitnessKind kind);

/* Keeps silence from passing for a clean bill of health. */
const char *short_search_note(Arena *arena, uint32_t count, const char *noun);

const Wording *check_wording(CheckId id);
const char *severity_name(Severity severity);

#endif
