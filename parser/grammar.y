/* The grammar of PTX. One generic rule covers instructions, so opcodes of later releases parse.
 * The actions are in builder.c, constant folding in constants.c, and names get their meaning
 * afterwards, in resolve.c. Operands go straight into the module's array, in the order they are
 * read. */
%require "3.6"
%define api.pure full
%define api.prefix {ptx_}
%define api.location.type {Span}
%define parse.error custom
%locations
%expect 0
%parse-param {Builder *b}
%lex-param {void *FLEX}

%code requires {
#include "lexer/scanner.h"
#include "parser/module.h"
typedef struct Builder Builder;
}

%code {
#include "parser/builder.h"
#include "parser/constants.h"

int ptx_lex(PTX_STYPE *value, Span *span, void *flex);
static void ptx_error(const Span *span, Builder *b, const char *message);

#define FLEX (b->scanner.flex)
#define YYLLOC_DEFAULT(span, parts, count)                                                    \
    ((span) = (count) ? (Span){(parts)[1].start, (parts)[count].end, (parts)[1].line}         \
                      : (Span){(parts)[0].end, (parts)[0].end, (parts)[0].line})
#define REQUIRE(succeeded) do { if (!(succeeded)) YYABORT; } while (0)
#define FOLD(result, left, operation, right, span)                                            \
    do {                                                                                      \
        (result) = (left);                                                                    \
        REQUIRE(check(b, span, fold_binary(&(result), operation, right)));                   \
    } while (0)
#define FOLD_UNARY(result, operation, operand, span)                                          \
    do {                                                                                      \
        (result) = (operand);                                                                 \
        REQUIRE(check(b, span, fold_unary(&(result), operation)));                           \
    } while (0)
}

%union {
    Name name;
    uint64_t bits;
    uint32_t index;
    Operand operand;
    Range range;
}

%token <name> WORD "a name" DOTTED "a name with modifiers" CALL "'call'" MODIFIER "a .modifier"
%token <name> STRING "a string" DWARF "'@@DWARF'" LINKAGE "a linkage" SPACE "a state space"
%token <name> VERSION "'.version'" TARGET "'.target'" ADDRESS_SIZE "'.address_size'"
%token <name> FILE_ "'.file'" LOC "'.loc'" SECTION "'.section'" PRAGMA "'.pragma'" ALIAS "'.alias'"
%token <name> ENTRY "'.entry'" FUNC "'.func'" ALIGN "'.align'" ATTRIBUTE "'.attribute'"
%token <name> CALLPROTOTYPE "'.callprototype'" TARGETS "a list of targets"
%token <bits> INTEGER "an integer" UNSIGNED "an unsigned integer" F32 "a float" F64 "a number"
%token <name> WORD_COMMA WORD_SEMICOLON <bits> INTEGER_SEMICOLON /* after a DOTTED or a WORD_COMMA */
%token FUNCTIONS_FOLLOW INSTRUCTIONS_FOLLOW /* the first token of a fragment, not in its text */
%token SHIFT_LEFT "'<<'" SHIFT_RIGHT "'>>'" AT_MOST "'<='" AT_LEAST "'>='" EQUAL "'=='"
%token UNEQUAL "'!='" AND "'&&'" OR "'||'"

%type <name> identifier opening mnemonic call_mnemonic modifier section_name data_name
%type <operand> expression term
%type <index> qualifiers copies function_kind mark address application
%type <index> address_start vector_start list_start call_start
%type <range> dimensions initializer parameter_list

%precedence HEAD_END
%precedence PRAGMA
%right '?' ':'
%left OR
%left AND
%left '|'
%left '^'
%left '&'
%left EQUAL UNEQUAL
%left '<' '>' AT_MOST AT_LEAST
%left SHIFT_LEFT SHIFT_RIGHT
%left '+' '-'
%left '*' '/' '%'
%precedence UNARY

%%

module
    : version items
    | FUNCTIONS_FOLLOW                  { add_unknown_header(b, @1); } items
    | INSTRUCTIONS_FOLLOW               { add_unknown_header(b, @1); open_bare_function(b, @1); }
      statements bare_end               { end_function(b, true); }
    ;

/* Bare instructions may run up to the brace that closed their function. */
bare_end: close | %empty                { add_statement(b, STATEMENT_CLOSE, 0, @$); };

version: VERSION F64                    { add_version(b, $1, @$, @2); };

items: %empty | items item;

item
    : directive
    | declaration
    | function
    | section
    | ADDRESS_SIZE integer              { add_directive(b, STATEMENT_HEADER, $1, @$); }
    | ALIAS names ';'                   { add_directive(b, STATEMENT_DIRECTIVE, $1, @$); }
    ;

/* ---- Directives that may stand inside or outside a function ---- */

directive
    : TARGET names                      { add_directive(b, STATEMENT_HEADER, $1, @$); }
    | PRAGMA strings ';'                { add_directive(b, STATEMENT_DIRECTIVE, $1, @$); }
    | FILE_ integer paths file_details  { add_directive(b, STATEMENT_FILE, $1, @$); }
    | LOC integer spaced spaced inlined { add_directive(b, STATEMENT_LOC, $1, @$); }
    | DWARF                             { add_directive(b, STATEMENT_DATA, $1, @$); }
    ;

/* ptxas reserves no opcode, not even this one. */
identifier: WORD | CALL;
name
    : WORD                              { add_operand(b, symbol($1)); }
    | CALL                              { add_operand(b, symbol($1)); }
    ;

names: name | names ',' name;
integer: INTEGER                        { add_operand(b, number(OPERAND_INTEGER, $1)); };
integers: integer | integers ',' integer;
spaced: integer                         { join_last(b, JOINT_SPACE); };
string: STRING                          { add_operand(b, (Operand){.kind = OPERAND_STRING, .id = $1}); };
strings: string | strings ',' string;
path: string                            { join_last(b, JOINT_SPACE); };
paths: path | path path;
file_details: %empty | ',' integers;

/* `, function_name LABEL+N, inlined_at FILE LINE COLUMN` */
inlined: %empty | ',' name inlined_name ',' name spaced spaced spaced;
inlined_name: data_symbol               { join_last(b, JOINT_SPACE); };

/* ---- Sections of debug data, which have no semicolons ---- */

section: section_head section_lines close;
section_head: SECTION section_name '{'  { add_operand(b, symbol($2));
                                          add_directive(b, STATEMENT_SECTION, $1, @$); };
section_name: MODIFIER | WORD | section_name MODIFIER { $$ = $1; REQUIRE(join_names(b, &$$, $2, @2)); };

section_lines
    : %empty
    | section_lines label
    | section_lines MODIFIER data       { add_directive(b, STATEMENT_DATA, $2, spanning(@2, @3)); }
    ;

data: datum | data ',' datum;

datum
    : integer
    | string
    | '-' INTEGER                       { add_operand(b, number(OPERAND_INTEGER, 0 - $2)); }
    | data_symbol
    | data_symbol '-' data_symbol       { join_last(b, JOINT_MINUS); }
    ;

data_symbol
    : data_name                         { add_operand(b, symbol($1)); }
    | data_name '+' INTEGER             { add_operand(b, (Operand){.id = $1, .value = (int64_t)$3}); }
    ;

data_name: WORD | MODIFIER;

/* ---- Variables ---- */

declaration: variables ';'              { add_declaration(b, @$); };

variables
    : variable
    | variables ',' identifier copies dimensions initializer
                                        { add_variable(b, ARRAY_LAST(&b->module->variables)->form, $3, $4, $5, $6); }
    ;

variable: qualifiers identifier copies dimensions initializer { add_variable(b, $1, $2, $3, $4, $5); };

qualifiers: storage details             { REQUIRE(check_qualifiers(b, @$)); $$ = take_qualifiers(b); };

storage
    : space
    | linkages space
    | alignment space
    | linkages alignment space
    ;

space: SPACE                            { add_qualifier(b, $1); };
linkage: LINKAGE                        { add_qualifier(b, $1); };
linkages: linkage | linkages linkage;
alignment: ALIGN INTEGER                { add_qualifier(b, $1); add_qualifier_number(b, " ", $2); };
qualifier: MODIFIER                     { add_qualifier(b, $1); };
details: %empty | details qualifier | details space | details alignment | details attribute;

/* `.attribute(.managed)` or `.attribute(.unified(19, 95))` */
attribute: attribute_start properties ')' { text_add(&b->qualifiers, " )"); };
attribute_start: ATTRIBUTE '('          { add_qualifier(b, $1); text_add(&b->qualifiers, "("); };
properties: property | properties ',' { text_add(&b->qualifiers, ","); } property;

property
    : qualifier
    | qualifier '(' INTEGER ',' INTEGER ')'
                                        { add_qualifier_number(b, "(", $3);
                                          add_qualifier_number(b, ", ", $5);
                                          text_add(&b->qualifiers, ")"); }
    ;

copies
    : %empty                            { $$ = NONE; }
    | '<' INTEGER '>'                   { REQUIRE(check(b, @2, $2 <= INT32_MAX ? NULL : "more registers than the limit of 2147483647"));
                                          $$ = (uint32_t)$2; }
    ;

dimensions
    : %empty                            { $$ = (Range){b->module->operands.count, 0}; }
    | dimensions '[' ']'                { add_operand(b, number(OPERAND_INTEGER, UINT64_MAX));
                                          $$ = operands_from(b, $1.first); }
    | dimensions '[' expression ']'     { REQUIRE(add_dimension(b, $3, @3));
                                          $$ = operands_from(b, $1.first); }
    ;

initializer
    : %empty                            { $$ = (Range){b->module->operands.count, 0}; }
    | '=' mark operand                  { $$ = operands_from(b, $2); }
    ;

/* ---- Functions ---- */

function
    : head %prec HEAD_END               { REQUIRE(add_head(b, @$)); end_function(b, false); }
    | head ';'                          { REQUIRE(add_head(b, @$)); end_function(b, false); }
    | head '{'                          { REQUIRE(add_head(b, @1)); add_statement(b, STATEMENT_OPEN, 0, @2);
                                          declare_assumed_registers(b, @2); }
      statements close                  { end_function(b, true); }
    ;

head
    : signature
    | head tuning
    | head PRAGMA mark strings ';'      { add_attribute(b, $2, $3); }
    ;

/* `.maxntid 256, 1, 1` or `.noreturn` */
tuning: MODIFIER mark optional_integers { add_attribute(b, $1, $2); };
optional_integers: %empty | integers;
mark: %empty                            { $$ = b->module->operands.count; };

signature: function_kind                { begin_signature(b, $1); } callee;

function_kind
    : function_word function_attributes          { $$ = take_qualifiers(b); }
    | linkages function_word function_attributes { $$ = take_qualifiers(b); }
    ;

function_word
    : ENTRY                             { add_qualifier(b, $1); }
    | FUNC                              { add_qualifier(b, $1); }
    ;

function_attributes: %empty | function_attributes attribute;

callee
    : callee_name
    | parameter_list callee_name        { b->signature.results = $1; }
    ;

callee_name
    : identifier                        { b->signature.name = $1; }
    | identifier parameter_list         { b->signature.name = $1;
                                          b->signature.parameters = $2;
                                          b->signature.has_parameter_list = true; }
    ;

parameter_list
    : '(' <index>{ $$ = b->module->variables.count; } optional_parameters ')'
                                        { $$ = (Range){$2, b->module->variables.count - $2}; }
    ;

optional_parameters: %empty | parameters;
parameters: variable | parameters ',' variable;

/* Nearly all statements are instructions, so these take no step by way of `statement`. Only in a
 * call do parentheses hold a list. Elsewhere they group an expression. */
statements
    : %empty
    | statements statement
    | statements opening WORD_SEMICOLON { add_operand(b, symbol($3));
                                          REQUIRE(add_instruction(b, $2, with_semicolon(@2, @3))); }
    | statements opening INTEGER_SEMICOLON
                                        { add_operand(b, number(OPERAND_INTEGER, $3));
                                          REQUIRE(add_instruction(b, $2, with_semicolon(@2, @3))); }
    | statements opening operands ';'   { REQUIRE(add_instruction(b, $2, spanning(@2, @4))); }
    | statements mnemonic last_operand  { REQUIRE(add_instruction(b, $2, with_semicolon(@2, @3))); }
    | statements mnemonic operands ';'  { REQUIRE(add_instruction(b, $2, spanning(@2, @4))); }
    | statements mnemonic ';'           { REQUIRE(add_instruction(b, $2, spanning(@2, @3))); }
    | statements call_mnemonic call_operands ';'
                                        { REQUIRE(add_instruction(b, $2, spanning(@2, @4))); }
    ;

statement
    : label
    | declaration
    | directive
    | open statements close
    | TARGETS targets ';'               { add_directive(b, STATEMENT_DIRECTIVE, $1, @$); }
    | prototype ';'                     { add_prototype(b, @$); }
    ;

open: '{'                               { add_statement(b, STATEMENT_OPEN, 0, @$); };
close: '}'                              { add_statement(b, STATEMENT_CLOSE, 0, @$); };
label: identifier ':'                   { add_statement(b, STATEMENT_LABEL, $1, @$); };

targets: target | targets ',' target;
target: name | WORD '<' INTEGER '>'     { REQUIRE(add_numbered_labels(b, $1, $3, @$)); };

prototype
    : CALLPROTOTYPE                     { begin_signature(b, form_named(b, $1)); } callee
    | prototype tuning
    ;

/* ---- Instructions ---- */

guard
    : '@' WORD                          { add_operand(b, (Operand){.id = $2, .flags = IS_GUARD}); }
    | '@' '!' WORD                      { add_operand(b, (Operand){.id = $3, .flags = IS_GUARD | IS_NOT}); }
    ;

/* An instruction as far as its operands are names with commas. */
opening
    : DOTTED WORD_COMMA                 { $$ = $1; REQUIRE(check_not_label(b, @1)); add_operand(b, symbol($2)); }
    | guard DOTTED WORD_COMMA           { $$ = $2; REQUIRE(check_not_label(b, @2)); add_operand(b, symbol($3)); }
    | opening WORD_COMMA                { $$ = $1; add_operand(b, symbol($2)); }
    ;

last_operand
    : WORD_SEMICOLON                    { add_operand(b, symbol($1)); }
    | INTEGER_SEMICOLON                 { add_operand(b, number(OPERAND_INTEGER, $1)); }
    ;

mnemonic
    : WORD
    | DOTTED                            { $$ = $1; REQUIRE(check_not_label(b, @1)); }
    | guard WORD                        { $$ = $2; }
    | guard DOTTED                      { $$ = $2; REQUIRE(check_not_label(b, @2)); }
    | mnemonic modifier                 { $$ = $1; REQUIRE(join_names(b, &$$, $2, @2)); }
    ;

call_mnemonic
    : CALL
    | guard CALL                        { $$ = $2; }
    | call_mnemonic modifier            { $$ = $1; REQUIRE(join_names(b, &$$, $2, @2)); }
    ;

modifier: MODIFIER | SPACE;

call_operands: call_operand | call_operands ',' call_operand;
call_operand: name | list_start optional_operands ')' { close_group(b, $1); };

optional_operands: %empty | operands;

/* Most operands are one word. Rules of their own save those three reductions each. */
operands
    : WORD                              { add_operand(b, symbol($1)); }
    | operands ',' WORD                 { add_operand(b, symbol($3)); }
    | complex_operand
    | operands ',' complex_operand
    ;

operand: WORD                           { add_operand(b, symbol($1)); } | complex_operand;

complex_operand
    : term                              { add_operand(b, $1); }
    | address
    | address MODIFIER                  { add_operand(b, symbol($2)); join_last(b, JOINT_ADJACENT); }
    | vector
    | vector '|' name                   { join_last(b, JOINT_BAR); }
    | name '=' expression               { add_operand(b, $3); join_last(b, JOINT_EQUALS); }
    | name address                      { b->module->operands.items[$2].joint = JOINT_ADJACENT; }
    | application
    | application '+' expression        { REQUIRE(add_offset(b, $1, $3, @3)); }
    ;

address: address_start operands ']'     { close_group(b, $1); $$ = $1; };

vector
    : vector_start '}'                  { close_group(b, $1); }
    | vector_start operands '}'         { close_group(b, $1); }
    ;

/* `generic(table)` or `0xFF00(table)`, in an initialiser */
application: call_start operand ')'     { close_group(b, $1); $$ = $1; };

address_start: '['                      { $$ = open_group(b, OPERAND_ADDRESS, JOINT_COMMA); };
vector_start: '{'                       { $$ = open_group(b, OPERAND_VECTOR, JOINT_COMMA); };
list_start: '('                         { $$ = open_group(b, OPERAND_LIST, JOINT_COMMA); };

call_start
    : name '('                          { $$ = open_group(b, OPERAND_LIST, JOINT_ADJACENT); }
    | integer '('                       { $$ = open_group(b, OPERAND_LIST, JOINT_ADJACENT); }
    ;

expression: WORD                        { $$ = symbol($1); } | term;

term
    : CALL                              { $$ = symbol($1); }
    | DOTTED                            { $$ = symbol($1); }
    | WORD MODIFIER                     { REQUIRE(join_names(b, &$1, $2, @2)); $$ = symbol($1); }
    | INTEGER                           { $$ = integer_literal($1, false); }
    | UNSIGNED                          { $$ = integer_literal($1, true); }
    | F32                               { $$ = number(OPERAND_F32, $1); }
    | F64                               { $$ = number(OPERAND_F64, $1); }
    | '(' expression ')'                { $$ = $2; }
    | '(' MODIFIER ')' expression %prec UNARY
                                        { $$ = $4; REQUIRE(check(b, @$, fold_cast(&$$, name_text(b->module, $2)))); }
    | '+' expression %prec UNARY        { $$ = $2; }
    | '-' expression %prec UNARY        { FOLD_UNARY($$, '-', $2, @$); }
    | '!' expression %prec UNARY        { FOLD_UNARY($$, '!', $2, @$); }
    | '~' expression %prec UNARY        { FOLD_UNARY($$, '~', $2, @$); }
    | expression '*' expression         { FOLD($$, $1, FOLD_MULTIPLY, $3, @2); }
    | expression '/' expression         { FOLD($$, $1, FOLD_DIVIDE, $3, @2); }
    | expression '%' expression         { FOLD($$, $1, FOLD_REMAINDER, $3, @2); }
    | expression '+' expression         { FOLD($$, $1, FOLD_ADD, $3, @2); }
    | expression '-' expression         { FOLD($$, $1, FOLD_SUBTRACT, $3, @2); }
    | expression SHIFT_LEFT expression  { FOLD($$, $1, FOLD_SHIFT_LEFT, $3, @2); }
    | expression SHIFT_RIGHT expression { FOLD($$, $1, FOLD_SHIFT_RIGHT, $3, @2); }
    | expression '<' expression         { FOLD($$, $1, FOLD_LESS, $3, @2); }
    | expression '>' expression         { FOLD($$, $3, FOLD_LESS, $1, @2); }
    | expression AT_MOST expression     { FOLD($$, $1, FOLD_AT_MOST, $3, @2); }
    | expression AT_LEAST expression    { FOLD($$, $3, FOLD_AT_MOST, $1, @2); }
    | expression EQUAL expression       { FOLD($$, $1, FOLD_EQUAL, $3, @2); }
    | expression UNEQUAL expression     { FOLD($$, $1, FOLD_UNEQUAL, $3, @2); }
    | expression '&' expression         { FOLD($$, $1, FOLD_BIT_AND, $3, @2); }
    | expression '^' expression         { FOLD($$, $1, FOLD_BIT_XOR, $3, @2); }
    | expression AND expression         { FOLD($$, $1, FOLD_AND, $3, @2); }
    | expression OR expression          { FOLD($$, $1, FOLD_OR, $3, @2); }
    | expression '|' expression         { if ($1.kind == OPERAND_SYMBOL && $3.kind == OPERAND_SYMBOL)
                                              $$ = add_pair(b, $1, $3);
                                          else
                                              FOLD($$, $1, FOLD_BIT_OR, $3, @2); }
    | expression '?' expression ':' expression
                                        { $$ = $1; REQUIRE(check(b, @$, fold_choice(&$$, $3, $5))); }
    ;

%%

/* With custom syntax errors, bison calls this only when its stack is full. */
static void ptx_error(const Span *span, Builder *b, const char *message)
{
    (void)message;
    check(b, *span, arena_format(&b->module->arena, "an expression nests deeper than the limit of %d", YYMAXDEPTH));
}

static bool is_expected(const yypcontext_t *context, yysymbol_kind_t wanted)
{
    yysymbol_kind_t tokens[YYNTOKENS];
    int count = yypcontext_expected_tokens(context, tokens, YYNTOKENS);
    while (count > 0 && tokens[count - 1] != wanted)
        count--;
    return count > 0;
}

/* Says what was expected. Where many tokens would do, one word stands for them all. */
static const char *expectation(const yypcontext_t *context, Text *text)
{
    static const struct {
        yysymbol_kind_t token;
        const char *phrase;
    } PHRASES[] = {
        {YYSYMBOL_FUNCTIONS_FOLLOW, "'.version'"},
        {YYSYMBOL_CALLPROTOTYPE, "an instruction, a label, a declaration or '}'"},
        {YYSYMBOL_YYEOF, "a directive, a variable or a function"},
        {YYSYMBOL_F32, "an operand"},
        {YYSYMBOL_SHIFT_LEFT, "',', ';' or a closing bracket"},
    };
    for (size_t p = 0; p < COUNT_OF(PHRASES); p++)
        if (is_expected(context, PHRASES[p].token))
            return PHRASES[p].phrase;
    yysymbol_kind_t tokens[YYNTOKENS];
    int count = yypcontext_expected_tokens(context, tokens, YYNTOKENS);
    for (int i = 0; i < count; i++) {
        if (tokens[i] == YYSYMBOL_CALL)
            continue;
        text_separate(text, i + 1 < count ? ", " : " or ");
        text_add(text, yysymbol_name(tokens[i]));
    }
    return text_string(text);
}

static int yyreport_syntax_error(const yypcontext_t *context, Builder *b)
{
    Text text = {.arena = &b->module->arena};
    yysymbol_kind_t token = yypcontext_token(context);
    Span span = *yypcontext_location(context);
    if (token == YYSYMBOL_DOTTED && is_expected(context, YYSYMBOL_WORD))
        reject_dotted_name(b, span);
    else
        reject_token(b, span, expectation(context, &text));
    return 0;
}
