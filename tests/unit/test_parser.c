#include "parser/parse.h"
#include "parser/print.h"
#include "tests/unit/opened.h"

#define HEAD ".version 7.0\n.target sm_70\n"

static Module parsed(const char *text)
{
    Module module;
    Error error;
    bool is_valid = parse_text("in.ptx", text, strlen(text), &module, &error);
    arena_adopt(&test_arena, &module.arena);
    ck_assert_msg(is_valid, "%s", error.message);
    return module;
}

static Module kernel(const char *body)
{
    return parsed(arena_format(&test_arena, HEAD ".entry k {\n%s\n}", body));
}

static const Statement *instruction(const Module *module, int number)
{
    const Statement *statement = module->statements.items;
    while (!is_instruction(statement) || number-- > 0)
        statement++;
    return statement;
}

static const struct {
    const char *text, *printed;
} SPELLINGS[] = {
    {".entry k { ret; }", ".entry k\n{\nret;\n}"},
    {".extern .const[2] .b32 c[];", ".extern .const[2] .b32 c[];"},
    {".entry k { ld.const[2].b32 r,[c+4]; }", "ld.const[2].b32 r, [c+4];"},
    {".tex .u32 t; .reg .u32 %ra<17>;", ".tex .u32 t;\n.reg .u32 %ra<17>;"},
    {".func (.reg .b32 a,.reg .b32 b) f(.param.u64 p)\n.global .b8 x;",
     ".func (.reg .b32 a, .reg .b32 b) f (.param .u64 p);\n.global .b8 x;"},
    {".global .u64 a[2][1]={{1},{generic($str)+4}};",
     ".global .u64 a[2][1] = {{1}, {generic($str)+4}};"},
    {".global .f64 x = -1.5;", ".global .f64 x = 0dBFF8000000000000;"},
    {"@@DWARF .byte 1, 2\n", "@@DWARF .byte 1, 2"},
    {"# 12 \"file\"\n/* \xC3\xA9 */ .file 1 \"a\", 2, 3", ".file 1 \"a\", 2, 3"},
    {".section .debug_info { a: .b32 .debug_loc+63, end-a .b8 -1 }",
     ".section .debug_info {\na:\n.b32 .debug_loc+63, end-a\n.b8 -1\n}"},
    {".entry k { @!p tex.2d.v4.f32.f32 {a,b,c,_}|q, [t, {x,y}]; }",
     "@!p tex.2d.v4.f32.f32 {a, b, c, _}|q, [t, {x, y}];"},
    {".entry k { ld .global .b32 $r1, [$stack+-12]; }", "ld.global.b32 $r1, [$stack+-12];"},
    {".entry k { tcgen05.ld.sync.aligned.32x32b.x2.b32 {a,b}, [t]; }",
     "tcgen05.ld.sync.aligned.32x32b.x2.b32 {a, b}, [t];"},
    {".entry k { t: .branchtargets L<2>, M; }", "t:\n.branchtargets L0, L1, M;"},
    {".entry k { p: .callprototype ()_ (.param .b8 _[4]) .noreturn; }",
     ".callprototype _ (.param .b8 _[4]) .noreturn;"},
    {".entry k { .loc 1 2 3, function_name $f+4, inlined_at 1 9 0 }",
     ".loc 1 2 3, function_name $f+4, inlined_at 1 9 0"},
    {".entry k { @p call.uni (r), f, (a, b); }", "@p call.uni (r), f, (a, b);"},
    {".entry k { @p add.s32 \ta,b, 12; bar.sync 1; mov.u32 a, 010; mov.u32 a, call; }",
     "@p add.s32 a, b, 12;\nbar.sync 1;\nmov.u32 a, 8;\nmov.u32 a, call;"},
    {".entry call { call call; }", "call call;"},
};

START_TEST(syntax_is_kept_whole)
{
    Module module = parsed(arena_format(&test_arena, HEAD "%s", SPELLINGS[_i].text));
    Text printed = {.arena = &test_arena};
    print_module(&printed, &module);
    ASSERT_HOLDS(text_string(&printed), SPELLINGS[_i].printed);
}

static const struct {
    const char *text;
    int64_t value;
} EXPRESSIONS[] = {
    {"1 + 2 * 3", 7},  {"(1 + 2) * 3", 9}, {"010 + 0x10 + 0b10", 26}, {"-7 / 2", -3},
    {"-1 < 0", 1},     {"-1 < 0U", 0},     {"-8 >> 1", -4},           {"(.u64)-1 >> 63", 1},
    {"~0 & 6 | 1", 7}, {"1.5 > 1.25", 1},  {"0 ? 1 : 2 ? 3 : 4", 3},  {"!5 || 2 && 3", 1},
};

START_TEST(constant_expressions_are_folded)
{
    Module module = kernel(arena_format(&test_arena, "mov.b64 r, %s;", EXPRESSIONS[_i].text));
    ck_assert_int_eq(operand_at(&module, instruction(&module, 0), 1)->value, EXPRESSIONS[_i].value);
}

static const struct {
    const char *text, *message;
} ERRORS[] = {
    {HEAD ".entry k {\n\tadd.s32 a, b c;\n}",
     "in.ptx:4:15: expected ',', ';' or a closing bracket, found 'c'\n add.s32 a, b c;\n        "
     "      ^"},
    {HEAD ".entry k {\nmov.u32 a, %tid.x b, c;\n}",
     "in.ptx:4:19: expected ',', ';' or a closing bracket, found 'b'"},
    {HEAD ".entry k {\nmov.u32 a, %tid.x 4;\n}",
     "in.ptx:4:19: expected ',', ';' or a closing bracket, found '4'"},
    {HEAD ".entry k {\nadd.s32 a, %, c;\n}", "in.ptx:4:12: expected an operand, found '%'"},
    {HEAD ".entry k {\nloop.body: a, b;\n}", "in.ptx:4:1: the name 'loop.body' has a dot"},
    {HEAD ".entry k {\nadd.s32 a, ", "in.ptx:4:12: expected an operand, found end of file"},
    {HEAD ".entry k {\nadd.s32 a, ;", "in.ptx:4:12: expected an operand, found ';'"},
    {HEAD ".entry k {\nret;\n",
     "in.ptx:5:1: expected an instruction, a label, a declaration or '}', found end of file"},
    {HEAD "ret;", "in.ptx:3:1: expected a directive, a variable or a function"},
    {HEAD ".entry a..b() {}", "in.ptx:3:8: the name 'a..b' has a dot"},
    {HEAD ".global .b8 table.1[4];", "in.ptx:3:13: the name 'table.1' has a dot"},
    {HEAD ".entry k {\nloop.body:\n}", "in.ptx:4:1: the name 'loop.body' has a dot"},
    {HEAD ".entry k {\n, ret;", "found ','\n"},
    {HEAD "add.s32 a, b, c;", "found 'add.s32'"},
    {HEAD ".entry k {\n  ...\n}", "in.ptx:4:3: lines were left out here"},
    {HEAD ".const[] .b32 x;", "in.ptx:3:1: expected the number of a constant bank"},
    {HEAD "\n/* open", "in.ptx:4:1: this comment never ends"},
    {HEAD ".file 1 \"open\n", "in.ptx:3:9: this string never ends"},
    {HEAD ".global .f32 x = 0f3F80;", "in.ptx:3:18: malformed number"},
    {HEAD ".global .u64 x = 18446744073709551616;", "malformed number"},
    {HEAD ".global .u32 x = 1 / 0;", "divides by zero"},
    {HEAD ".global .u32 x[-1];", "expected the length of the array"},
    {HEAD "#include <a.h>", "in.ptx:3:1: preprocessor directive"},
    {HEAD "\033[2J", "in.ptx:3:1: this character has no place in PTX\n?[2J\n^"},
    {".version 7.0\n.entry k {}", "in.ptx:2:1: expected '.target'"},
};

START_TEST(errors_point_at_the_token)
{
    Module module;
    Error error;
    ck_assert(!parse_text("in.ptx", ERRORS[_i].text, strlen(ERRORS[_i].text), &module, &error));
    module_free(&module);
    ASSERT_HOLDS(error.message, ERRORS[_i].message);
}

START_TEST(an_inner_scope_hides_registers_and_labels)
{
    Module m = kernel(".reg .b32 %r<9>; L: mov.b32 %r1, %r5;"
                      "{ .reg .b32 %r<2>; mov.b32 %r1, %r5; bra L; L: }"
                      "mov.b32 %r1, %r9; bra L;");
    const Statement *before = instruction(&m, 0), *inner = instruction(&m, 1),
                    *after = instruction(&m, 3);
    ck_assert_uint_ne(operand_at(&m, inner, 0)->id, operand_at(&m, before, 0)->id);
    ck_assert_uint_eq(operand_at(&m, inner, 1)->id, operand_at(&m, before, 1)->id);
    ck_assert_uint_eq(operand_at(&m, after, 0)->id, operand_at(&m, before, 0)->id);
    ck_assert_int_eq(operand_at(&m, after, 1)->kind, OPERAND_SYMBOL);
    ck_assert_uint_eq(operand_at(&m, instruction(&m, 2), 0)->id, statement_index(&m, inner) + 2);
    ck_assert_uint_eq(operand_at(&m, instruction(&m, 4), 0)->id, statement_index(&m, before) - 1);
}

static const struct {
    const char *text, *accesses; /* for each register: read, written or both */
} ACCESSES[] = {
    {"@p add.s32 a, b, 1;", "rwr"},     {"st.global.b32 [a], b;", "rr"},
    {"setp.lt.s32 p|q, a, b;", "wwrr"}, {"ld.v2.b32 {a, b}, [c];", "wwr"},
    {"call (a), f, (b);", "wr"},        {"call a, (b), t;", "rr"},
    {"mov.b32 a.x, b;", "br"},          {"next_year.b32 a, b;", "br"},
};

START_TEST(operands_know_how_they_are_used)
{
    Module module =
        kernel(arena_format(&test_arena, ".reg .b32 a, b, c, p, q; %s", ACCESSES[_i].text));
    Text accesses = {.arena = &test_arena};
    FOR_EACH_OPERAND (operand, &module, instruction(&module, 0))
        if (operand->kind == OPERAND_REGISTER)
            text_add_char(&accesses, "-rwb"[operand->flags & (IS_READ | IS_WRITTEN)]);
    ck_assert_str_eq(text_string(&accesses), ACCESSES[_i].accesses);
}

START_TEST(statements_tile_the_text)
{
    Module module = parsed("// banner\n" HEAD ".entry k {\r\n\tret; // done\r\n}\n\n");
    const Statement *ret = instruction(&module, 0);
    ck_assert_uint_eq(statement_bytes(&module, ret), strlen("\tret; // done\r\n"));
    ck_assert_uint_eq(ret->line, 5);
    ck_assert_uint_eq(ARRAY_LAST(&module.statements)->end, module.size);
}

START_TEST(inlined_locations_lead_to_their_caller)
{
    Module module =
        kernel(".file 1 \"a\\\\b.cu\" .loc 1 30 1 .loc 1 20 1, function_name f, inlined_at 1 30 1\n"
               ".loc 1 10 1, function_name g, inlined_at 1 20 1\nret;");
    const Location *all = module.locations.items, *inner = &all[instruction(&module, 0)->location];
    ck_assert_uint_eq(inner->line, 10);
    ck_assert_uint_eq(all[inner->caller].line, 20);
    ck_assert_uint_eq(all[inner->outermost].line, 30);
    ck_assert_str_eq(source_path(&module, 1), "a\\b.cu");
}

START_TEST(variables_know_their_size)
{
    Module module = parsed(HEAD ".global .v2 .f32 a[3][4]; .const .b16 b[] = {1, 2, 3};");
    ck_assert_uint_eq(variable_size(&module, &module.variables.items[0]), 96);
    ck_assert_uint_eq(variable_size(&module, &module.variables.items[1]), 6);
}

void add_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, syntax_is_kept_whole, SPELLINGS);
    ADD_TABLE_TEST(tests, constant_expressions_are_folded, EXPRESSIONS);
    ADD_TABLE_TEST(tests, errors_point_at_the_token, ERRORS);
    ADD_TABLE_TEST(tests, operands_know_how_they_are_used, ACCESSES);
    tcase_add_test(tests, an_inner_scope_hides_registers_and_labels);
    tcase_add_test(tests, statements_tile_the_text);
    tcase_add_test(tests, inlined_locations_lead_to_their_caller);
    tcase_add_test(tests, variables_know_their_size);
}
