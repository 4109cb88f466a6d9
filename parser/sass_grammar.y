/* The grammar of a listing of machine code. One rule covers instructions, so opcodes of later GPUs
 * parse. The actions are in sass_builder.c. */
%require "3.6"
%define api.pure full
%define api.prefix {sass_}
%define api.token.prefix {}
%define api.value.type {Bytes}
%expect 0
%parse-param {SassBuilder *b}
%lex-param {void *FLEX}

%code requires {
#include "input/bytes.h"
typedef struct SassBuilder SassBuilder;
}

%code {
#include "parser/sass_builder.h"

int sass_lex(SASS_STYPE *value, void *flex);

static void sass_error(SassBuilder *b, const char *message)
{
    (void)message;
    note_sass_fault(b);
}

#define FLEX (b->scanner.flex)
}

%token ADDRESS GUARD MNEMONIC REGISTER NUMBER WORD SUFFIX REFERENCE NOTE SIGN STRAY
%token LABEL DIRECTIVE FUNCTION MODULE TARGET SOURCE_LINE ATTRIBUTE RESOURCES_OF RESOURCES

%%

listing
    : %empty
    | listing line '\n'  { end_sass_line(b, $3); }
    | listing error '\n' { if (!leave_out_line(b, $3)) YYABORT; yyerrok; }
    ;

line
    : %empty
    | address
    | address DIRECTIVE { read_sass_data(b, $2); }
    | address instruction
    | instruction
    | label
    | label address instruction
    | label instruction
    | DIRECTIVE         { read_sass_directive(b, $1); }
    | FUNCTION          { read_sass_heading(b, $1); }
    | MODULE            { start_sass_module(b); }
    | TARGET            { read_sass_target(b, $1); }
    | SOURCE_LINE       { read_sass_source(b, $1); }
    | ATTRIBUTE         { read_sass_attribute(b, $1); }
    | RESOURCES_OF      { read_resources_heading(b, $1); }
    | RESOURCES         { read_sass_resources(b, $1); }
    ;

label
    : LABEL { read_sass_label(b, $1); }
    ;

address
    : ADDRESS { read_sass_address(b, $1); }
    ;

instruction
    : guard mnemonic operands ending { b->draft.is_whole = true; }
    ;

guard
    : %empty
    | GUARD { add_sass_guard(b, $1); }
    ;

mnemonic
    : MNEMONIC { add_sass_piece(b, PIECE_MNEMONIC, $1); }
    ;

/* Before sm_70, a brace ends the second of two instructions that are issued together. */
ending
    : %empty
    | ';' { b->draft.has_ending = true; }
    | '}' { b->draft.has_ending = true; }
    ;

operands
    : %empty
    | list
    ;

list
    : pieces
    | list comma pieces
    ;

comma
    : ',' { add_sass_piece(b, PIECE_COMMA, $1); }
    ;

pieces
    : piece
    | pieces piece
    ;

piece
    : REGISTER  { add_sass_piece(b, PIECE_REGISTER, $1); }
    | NUMBER    { add_sass_piece(b, PIECE_NUMBER, $1); }
    | WORD      { add_sass_piece(b, PIECE_WORD, $1); }
    | SUFFIX    { add_sass_piece(b, PIECE_SUFFIX, $1); }
    | REFERENCE { add_sass_piece(b, PIECE_REFERENCE, $1); }
    | NOTE      { add_sass_piece(b, PIECE_NOTE, $1); }
    | SIGN      { add_sass_piece(b, PIECE_SIGN, $1); }
    | opening operands closing
    ;

opening
    : '[' { add_sass_piece(b, PIECE_OPENING, $1); }
    | '{' { add_sass_piece(b, PIECE_OPENING, $1); }
    ;

closing
    : ']' { add_sass_piece(b, PIECE_CLOSING, $1); }
    | '}' { add_sass_piece(b, PIECE_CLOSING, $1); }
    ;
