/* The tokens of PTX. No rule may make flex back up, and the build checks that none does: hence
 * the rules that match a malformed prefix only in order to reject it. */
%option reentrant bison-bridge bison-locations prefix="ptx_" extra-type="Scanner *"
%option 8bit never-interactive nodefault noyywrap nounput noinput nounistd warn

%{
#include "lexer/literals.h"
#include "lexer/scanner.h"
#include "parser/grammar.h"
#include "support/limits.h"

#define YYSTYPE PTX_STYPE
#define YYLTYPE PTX_LTYPE
#define YY_FATAL_ERROR(message) ((void)yy_fatal_error, out_of_memory())

#define OFFSET ((uint32_t)(yytext - yyextra->text))
#define SPAN(length) (*yylloc = (Span){OFFSET, OFFSET + (uint32_t)(length), yyextra->line})
#define HERE SPAN(yyleng)
#define TOKEN(kind) return (BEGIN INITIAL, HERE, kind)
#define NAMED(kind) TOKEN(intern(yyextra, yylloc, kind, &yylval->name))
/* The token is a name of `length`, and the rest of the match only follows it. */
#define NAME_THEN(length, kind, state) \
    return (BEGIN state, SPAN(length), intern(yyextra, yylloc, kind, &yylval->name))
#define NUMBER(kind, is_valid) TOKEN((is_valid) ? (kind) : reject(yyextra, yylloc, "malformed number"))
#define DIGITS(skip, base) read_digits(yytext + (skip), base, &yylval->bits)
#define INTEGER_KIND (yytext[yyleng - 1] == 'U' ? UNSIGNED : INTEGER)

static const char STRAY_CHARACTER[] = "this character has no place in PTX";

static int reject(Scanner *scanner, const Span *span, const char *problem)
{
    scanner->problem = problem;
    scanner->problem_span = *span;
    return PTX_error;
}

static inline int intern(Scanner *scanner, const Span *span, int kind, Name *name)
{
    size_t length = span->end - span->start;
    if (length > MAX_NAME_LENGTH)
        return reject(scanner, span, arena_format(scanner->arena,
            "a name or string is longer than the limit of %d characters", MAX_NAME_LENGTH));
    *name = names_intern(scanner->arena, scanner->names, scanner->spelling + span->start, length);
    return kind;
}

static inline int without_blanks(const char *text, int length)
{
    while (text[length - 1] <= ' ')
        length--;
    return length;
}

static int open_bracket(Scanner *scanner, const Span *span, char bracket)
{
    if (++scanner->nesting <= MAX_NESTING)
        return bracket;
    return reject(scanner, span, arena_format(scanner->arena,
        "brackets nest deeper than the limit of %d", MAX_NESTING));
}
%}

%x COMMENT
/* After a mnemonic, and while its operands are plain names. These take their punctuation with them,
 * which halves the tokens of most instructions. */
%s OPERAND

BLANK      [ \t\r\f\v]
FOLLOWER   [A-Za-z0-9_$]
IDENTIFIER [A-Za-z_$%]{FOLLOWER}*
NAME       [A-Za-z_$]{FOLLOWER}*|"%"{FOLLOWER}+
SUFFIXES   "."[A-Za-z0-9_$.:]*
HEX        [0-9A-Fa-f]
EXPONENT   [eE][+-]?[0-9]*
QUOTED     \"([^"\\\n]|\\.)*

%%

%{
    if (yyextra->first_token) {
        int token = yyextra->first_token;
        yyextra->first_token = 0;
        *yylloc = (Span){0, 0, yyextra->line};
        return token;
    }
%}

{BLANK}+                      ;
\n{BLANK}*                    yyextra->line++;
"//".*                        ;
"#"{BLANK}*([0-9]|"line").*   ; /* a line marker of the C preprocessor */
"#".*                         TOKEN(reject(yyextra, yylloc, "preprocessor directive: run cpp on the file first"));

".."\.*|"\xE2\x80\xA6"         TOKEN(reject(yyextra, yylloc, "lines were left out here; paste all of them, or remove the dots"));
"\xE2\x80"                    TOKEN(reject(yyextra, yylloc, STRAY_CHARACTER));

"/*"                          { HERE; BEGIN COMMENT; }
<COMMENT>[^*\n]+|"*"          ;
<COMMENT>\n                   yyextra->line++;
<COMMENT>"*/"                 BEGIN INITIAL;
<COMMENT><<EOF>>              return reject(yyextra, yylloc, "this comment never ends");

".version"                    NAMED(VERSION);
".target"                     NAMED(TARGET);
".address_size"               NAMED(ADDRESS_SIZE);
".file"                       NAMED(FILE_);
".loc"                        NAMED(LOC);
".section"                    NAMED(SECTION);
".pragma"                     NAMED(PRAGMA);
".alias"                      NAMED(ALIAS);
".entry"                      NAMED(ENTRY);
".func"                       NAMED(FUNC);
".align"                      NAMED(ALIGN);
".attribute"                  NAMED(ATTRIBUTE);
".callprototype"              NAMED(CALLPROTOTYPE);
".branchtargets"|".calltargets"                                    NAMED(TARGETS);
"."("visible"|"extern"|"weak"|"common")                            NAMED(LINKAGE);
"."("reg"|"sreg"|"param"|"local"|"shared"|"const"|"global"|"tex")  NAMED(SPACE);

 /* Before PTX 2.2, constants lie in numbered banks. */
".const["[0-9]+"]"                                NAMED(SPACE);
"ld.const["[0-9]+"]"{SUFFIXES}?                   NAMED(DOTTED);
"ld"?".const["[0-9]*                              TOKEN(reject(yyextra, yylloc, "expected the number of a constant bank"));

0[fF]{HEX}*                   NUMBER(F32, yyleng == 10 && DIGITS(2, 16));
0[dD]{HEX}*                   NUMBER(F64, yyleng == 18 && DIGITS(2, 16));
0[xX]{HEX}*U?                 NUMBER(INTEGER_KIND, DIGITS(2, 16));
0[bB][01]*U?                  NUMBER(INTEGER_KIND, DIGITS(2, 2));
[0-9]+U?                      NUMBER(INTEGER_KIND, DIGITS(0, yytext[0] == '0' ? 8 : 10));
([0-9]+"."[0-9]*|"."[0-9]+){EXPONENT}?|[0-9]+{EXPONENT}  NUMBER(F64, read_decimal_float(yytext, &yylval->bits));
[0-9]{FOLLOWER}*              NUMBER(INTEGER, false);

"%"                           TOKEN('%');
"call"{SUFFIXES}?{BLANK}*     NAME_THEN(without_blanks(yytext, yyleng), CALL, INITIAL);
{IDENTIFIER}                  NAMED(WORD);
{IDENTIFIER}{SUFFIXES}{BLANK}*  NAME_THEN(without_blanks(yytext, yyleng), DOTTED, OPERAND);
<OPERAND>{NAME}","{BLANK}*    NAME_THEN(without_blanks(yytext, yyleng) - 1, WORD_COMMA, OPERAND);
<OPERAND>[1-9][0-9]{0,17}";"  { BEGIN INITIAL; SPAN(yyleng - 1); yylval->bits = read_short_decimal(yytext); return INTEGER_SEMICOLON; }
<OPERAND>{NAME}";"            NAME_THEN(yyleng - 1, WORD_SEMICOLON, INITIAL);
"."{FOLLOWER}[A-Za-z0-9_$:]*  NAMED(MODIFIER);
{QUOTED}\"                    NAMED(STRING);
{QUOTED}\\?                   TOKEN(reject(yyextra, yylloc, "this string never ends"));
"@@"[^\r\n]*                  NAMED(DWARF);

[({[]                         TOKEN(open_bracket(yyextra, yylloc, yytext[0]));
[)}\]]                        { yyextra->nesting -= yyextra->nesting > 0; TOKEN(yytext[0]); }
","{BLANK}*                   TOKEN(',');
[-;:@!~+*/<>=|&^?]           TOKEN(yytext[0]);
"<<"                          TOKEN(SHIFT_LEFT);
">>"                          TOKEN(SHIFT_RIGHT);
"<="                          TOKEN(AT_MOST);
">="                          TOKEN(AT_LEAST);
"=="                          TOKEN(EQUAL);
"!="                          TOKEN(UNEQUAL);
"&&"                          TOKEN(AND);
"||"                          TOKEN(OR);

.                             TOKEN(reject(yyextra, yylloc, STRAY_CHARACTER));
<INITIAL,OPERAND><<EOF>>      { *yylloc = (Span){yyextra->size, yyextra->size, yyextra->line}; return PTX_EOF; }

%%

void scanner_open(Scanner *scanner, char *text, uint32_t size)
{
    scanner->text = text;
    scanner->size = size;
    if (yylex_init_extra(scanner, &scanner->flex))
        out_of_memory();
    scanner->buffer = yy_scan_buffer(text, (size_t)size + 2, scanner->flex);
}

void scanner_close(Scanner *scanner)
{
    /* flex has put a NUL after the last token. Switching buffers puts the real byte back. */
    yy_scan_string("", scanner->flex);
    yy_delete_buffer(scanner->buffer, scanner->flex);
    yylex_destroy(scanner->flex);
}
