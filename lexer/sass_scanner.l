/* The tokens of a listing of machine code, as cuobjdump and nvdisasm print it. It goes by lines, and
 * only an instruction is taken apart. Any other line is one token, or nothing. */
%option reentrant bison-bridge prefix="sass_" extra-type="SassScanner *"
%option 8bit never-interactive nodefault noyywrap nounput noinput nounistd warn

%{
#include "lexer/sass_scanner.h"
#include "parser/sass_grammar.h"
#include "support/arena.h"

#define YYSTYPE SASS_STYPE
#define YY_FATAL_ERROR(message) ((void)yy_fatal_error, out_of_memory())
#define YY_USER_ACTION yyextra->token = *yylval = (Bytes){yytext, yytext + yyleng};
#define GO(state, kind) return (BEGIN state, kind)
%}

%x HEAD OPERANDS REST

BLANK      [ \t\r\f\v]|\xC2\xA0
HEX        [0-9a-fA-F]
NAME       [A-Za-z_$.][A-Za-z0-9_$.]*
MNEMONIC   [A-Z][A-Za-z0-9_]*(\.[A-Za-z0-9_]+)*
REGISTER   (U?R|U?P|B)[0-9]{1,3}
NUMBER     0x{HEX}+|[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?
COMMENT    "/*"([^*\n]|"*"+[^*/\n])*"*"+"/"

%%

<INITIAL>{
"/*"{HEX}{4,}"*/"|0x{HEX}{8,}           GO(HEAD, ADDRESS);
"Function"{BLANK}*":".*                 return FUNCTION;
"Function "{NAME}":"{BLANK}*$           return RESOURCES_OF;
"REG:"[0-9].*                           return RESOURCES;
("code for "|"arch = ")"sm_".*          return TARGET;
"//## File ".*                          return SOURCE_LINE;
"//----- nvinfo".*                      return ATTRIBUTE;
{NAME}":"{BLANK}*("//".*)?$             return LABEL;
".L"{NAME}":"                           return LABEL;
[A-Za-z_][^\n;]*"("[^\n;]*"):"{BLANK}*$ return FUNCTION;
"Fatbin "[a-z]+" code:"{BLANK}*         return MODULE;
"member ".*":"{BLANK}*$                 ;
">"|"```"[a-z]*|"="+{BLANK}*$|"."{3,}   ;
}

<INITIAL,HEAD>{
"."[a-z].*                 {
                               if (YY_START == INITIAL && yyleng > 2 && yytext[yyleng - 1 - (yytext[yyleng - 1] == '\r')] == ':')
                                   return LABEL;
                               return DIRECTIVE;
                           }
"@""!"?(U?P[0-9]|U?PT)     GO(HEAD, GUARD);
{MNEMONIC}                 GO(OPERANDS, MNEMONIC);
"{"|{BLANK}+               ;
}

<OPERANDS>{
{REGISTER}                 return REGISTER;
{NUMBER}                   return NUMBER;
"."[A-Za-z0-9_]+           return SUFFIX;
[A-Za-z_$][A-Za-z0-9_$]*   return WORD;
"`("[^\n;)]*")"            return REFERENCE;
"32@"("lo"|"hi"|"fn")"("[^\n;,\]]*")"  return REFERENCE;
"(*"[^\n;]*"*)"            return NOTE;
[][,{}]                    return yytext[0];
[-+!~|()*=:@]              return SIGN;
[&?][A-Za-z]([^ \t\r\n;])* ; /* how it is scheduled, as some tools print that */
";"                        GO(REST, ';');
{BLANK}+                   ;
}

<REST>"}"|{BLANK}+         ;
<*>{COMMENT}|"//".*        ;
<*>\n                      GO(INITIAL, '\n');
<*>.                       GO(REST, STRAY);
