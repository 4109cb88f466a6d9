/* The command line, parsed. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "analyze/facts/request.h"
#include "driver/compile/compile.h"
#include "report/format/output.h"
#include "support/array.h"
#include "support/error.h"

typedef enum { STATUS_OK, STATUS_GATE_FAILED, STATUS_BAD_INPUT } Status;

typedef struct Command Command;

typedef struct {
    const Command *command;
    Strings operands; /* as many as the command takes */
    Format format;
    const char *output_path; /* NULL for standard output */
    const char *function;    /* --function, or NULL */
    const char *pair[2];     /* the two names of --pair, or NULLs */
    const char *arch;        /* --arch, or NULL */
    const char *ptxas[2];    /* the assembler that is named for each side, or NULL */
    AssemblerUse assembles;
    const char *target; /* --target, or NULL */
    const char *optix;  /* --optix, or NULL */
    CompileOptions compile;
    Strings growth_limits, denied, required, ignored;
    BlockShape block;
    uint32_t top;       /* NONE for no limit */
    uint32_t patch_top; /* likewise, for the functions of a patch */
    unsigned threads;
    bool patch, sass, unfold, fold, exit_code, confirm;
    bool wants_help, wants_version;
    struct Progress *progress; /* NULL unless standard error is a terminal */
} Options;

bool parse_options(Arena *arena, int argc, char **argv, Options *options, Error *error);
void write_usage(Text *out);

/* What the analysis needs to know of the options. */
Request request_from(const Options *options);

#endif
