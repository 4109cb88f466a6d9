/* The actions of sass_grammar.y. Private to this folder. */
#ifndef PARSER_SASS_BUILDER_H
#define PARSER_SASS_BUILDER_H

#include "lexer/sass_scanner.h"
#include "parser/sass.h"
#include "support/map.h"

/* The line that is being read. */
typedef struct {
    SassInstruction instruction;
    const char *start, *fault;
    bool is_whole, has_ending, has_register;
} SassDraft;

typedef enum {
    SECTION_OTHER,
    SECTION_CODE,
    SECTION_SHARED,
    SECTION_DATA,
    SECTION_INTERFACE
} SassSection;

/* What is stated of a function before or after its code. */
typedef struct {
    SassResources resources;
    uint64_t parameters, launch;
    Indices data;
} SassStatement;

typedef struct SassBuilder {
    SassScanner scanner;
    SassListing *listing;
    Arena scratch;
    SassDraft draft;
    uint32_t line;
    const char *problem, *problem_place;
    Name target, source;
    bool is_in_function, has_addresses;
    /* Of the module at hand: */
    uint32_t first_function;
    Map statement_of; /* by the Name of a function */
    ARRAY(SassStatement) statements;
    Indices module_data;
    bool has_sections, has_all_sections, has_resources_ahead;
    SassSection section;
    Name subject;    /* the function that a section or attribute is of, or NONE */
    Bytes attribute; /* the latest heading of one */
} SassBuilder;

void add_sass_piece(SassBuilder *b, PieceKind kind, Bytes text);
void add_sass_guard(SassBuilder *b, Bytes guard);
void read_sass_address(SassBuilder *b, Bytes address);
void read_sass_label(SassBuilder *b, Bytes label);
void read_sass_heading(SassBuilder *b, Bytes heading);
void read_sass_target(SassBuilder *b, Bytes line);
void read_sass_source(SassBuilder *b, Bytes line);
void end_sass_line(SassBuilder *b, Bytes newline);
void note_sass_fault(SassBuilder *b);

/* For a line that does not parse. False if it was meant as an instruction. */
bool leave_out_line(SassBuilder *b, Bytes newline);

Name intern_bytes(SassBuilder *b, Bytes text);
void start_sass_function(SassBuilder *b, Name name);

/* ---- sass_sections.c ---- */

void read_sass_directive(SassBuilder *b, Bytes line);
void read_sass_data(SassBuilder *b, Bytes line);
void read_sass_attribute(SassBuilder *b, Bytes line);
void read_resources_heading(SassBuilder *b, Bytes line);
void read_sass_resources(SassBuilder *b, Bytes line);

/* Also gives the functions of the one before what was stated of them. */
void start_sass_module(SassBuilder *b);

#endif
