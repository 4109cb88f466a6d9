/* One parsed listing of machine code (SASS): flat arrays in one arena, as for a Module. */
#ifndef PARSER_SASS_H
#define PARSER_SASS_H

#include "input/input.h"
#include "parser/module.h"

typedef enum {
    PIECE_GUARD, /* "@" or "@!"; a register or PT follows */
    PIECE_MNEMONIC,
    PIECE_REGISTER,
    PIECE_NUMBER,
    PIECE_WORD,      /* RZ, SR_TID, desc, c */
    PIECE_SUFFIX,    /* .64, .reuse, .X */
    PIECE_REFERENCE, /* `(.L_x_3), 32@lo(table) */
    PIECE_NOTE,      /* (*"BRANCH_TARGETS ..."*) */
    PIECE_SIGN,
    PIECE_COMMA,
    PIECE_OPENING,
    PIECE_CLOSING,
} PieceKind;

/* A token of an instruction. */
typedef struct {
    Name text;
    PieceKind kind;
} SassPiece;

#define NO_ADDRESS UINT64_MAX

typedef struct {
    Range pieces;
    Name mnemonic;   /* with its modifiers */
    Name source;     /* "render.cu:12", or NONE */
    uint32_t line;   /* of the listing */
    uint32_t nan;    /* the bits of a NaN, which only the encoding shows; else 0 */
    uint32_t timing; /* 1 more than the bits for its stalls and waits; 0 if they are not shown */
    uint64_t address;
} SassInstruction;

typedef struct {
    Name name;
    uint32_t instruction; /* that follows it, counted in the listing */
} SassLabel;

/* What a listing states of a function. Each is -1 where it does not. */
typedef struct {
    int64_t registers, stack, shared;
} SassResources;

typedef struct {
    Name name;   /* NONE for pasted instructions that have no heading */
    Name target; /* "sm_90", or NONE */
    Range instructions, labels;
    SassResources resources;
    /* Its module's constants and initial values, as lines. Only nvdisasm prints them. */
    Range own_data, module_data;
    uint64_t parameters, launch; /* hashes of what is stated of those */
    bool has_data;
} SassFunction;

typedef struct {
    Arena arena;
    Names names;
    ARRAY(SassPiece) pieces;
    ARRAY(SassInstruction) instructions;
    ARRAY(SassLabel) labels;
    ARRAY(SassFunction) functions;           /* each has an instruction */
    Indices data;                            /* Names; that of a variable ends with a colon */
    uint32_t lines_left_out, first_left_out; /* prose between the instructions */
} SassListing;

/* `name` stands in messages. Free the listing's arena afterwards, whether it succeeds or not. */
bool parse_sass(const char *name, Bytes text, SassListing *listing, Error *error);

static inline const char *sass_text(const SassListing *listing, Name name)
{
    return names_text(&listing->names, name);
}

#endif
