/* The normal forms of values, and what is read from them. test_value_rules.c checks that the rules
 * are sound. */
#include "analyze/values/alias.h"
#include "analyze/values/induction.h"
#include "analyze/values/notation.h"
#include "parser/parse.h"
#include "support/text.h"
#include "tests/unit/suite.h"

/* a, b and n are parameters of 32 bits, g and h pointers, and t is the thread's index. */
#define KERNEL                                                                                     \
    ".version 8.0 .target sm_90 .address_size 64\n"                                                \
    ".shared .b8 left[64]; .shared .b8 right[64];\n"                                               \
    ".extern .shared .b8 first[]; .extern .shared .b8 second[];\n"                                 \
    ".entry k(.param .u32 pa, .param .u32 pb, .param .u32 pn, .param .u64 pg, .param .u64 ph) {\n" \
    ".reg .pred p, q, r; .reg .b32 a, b, n, t, i, j, u, v, x, y; .reg .b64 g, h, d, e;\n"          \
    "ld.param.u32 a, [pa]; ld.param.u32 b, [pb]; ld.param.u32 n, [pn];\n"                          \
    "ld.param.u64 g, [pg]; ld.param.u64 h, [ph]; mov.u32 t, %%tid.x;\n%s\nret; }"

static Module module;
static Graph graph;

static Frame *frame_for(const char *body)
{
    const char *text = arena_format(&test_arena, KERNEL, body);
    Error error;
    ck_assert_msg(parse_text("k", text, strlen(text), &module, &error), "%s", error.message);
    graph = graph_build(&test_arena, &module, &module.functions.items[0]);
    return frame_of(&graph);
}

/* What the last instruction that writes a register gives it. */
static const Value *last_value(Frame *frame, const char *name)
{
    const Operand *last = NULL;
    FOR_EACH_STATEMENT (statement, &module, graph.function)
        FOR_EACH_OPERAND (operand, &module, statement)
            if (operand->flags & IS_WRITTEN &&
                equals(name_text(&module, operand_name(&module, operand)), name))
                last = operand;
    ck_assert_ptr_nonnull(last);
    return definition_value(frame, definition_made(&graph, last));
}

#define CHOOSE(result, test) "selp.b32 " result ", t, 7, " test ";"

/* Each gives x and y a value. */
static const struct {
    bool are_same;
    const char *body;
} PAIRS[] = {
    {true, "add.s32 x, a, b; add.u32 y, b, a;"},
    {true, "add.s32 u, a, 3; shl.b32 x, u, 2; mad.lo.s32 y, a, 4, 12;"},
    {true, "add.s32 u, a, b; mul.lo.s32 x, u, n; mul.lo.s32 v, n, a; mad.lo.s32 y, b, n, v;"},
    {true, "not.b32 u, a; add.s32 x, u, 1; neg.s32 y, a;"},
    {true, "shl.b32 u, a, 10; or.b32 x, u, t; add.s32 y, u, t;"},
    {false, "shl.b32 u, a, 9; or.b32 x, u, t; add.s32 y, u, t;"},
    {true, "rem.u32 x, a, 8; and.b32 y, a, 7;"},
    {false, "rem.s32 x, a, 8; and.b32 y, a, 7;"},
    {true, "shr.s32 x, t, 3; div.u32 y, t, 8;"},
    {false, "shr.s32 x, a, 3; shr.u32 y, a, 3;"},
    {true, "bfe.u32 x, a, 4, 3; shr.u32 u, a, 4; and.b32 y, u, 7;"},
    {true, "mul.wide.s32 d, a, b; cvt.u32.u64 x, d; mul.lo.s32 y, a, b;"},
    {true, "mul.wide.u32 d, a, 0xCCCCCCCD; shr.u64 d, d, 35; cvt.u32.u64 x, d; div.u32 y, a, 10;"},
    {false, "mul.wide.u32 d, a, 0xCCCCCCCE; shr.u64 d, d, 35; cvt.u32.u64 x, d; div.u32 y, a, 10;"},
    {true, "mul.hi.s32 u, a, 0x55555556; shr.u32 v, u, 31; add.s32 x, u, v; div.s32 y, a, 3;"},
    {false, "mul.hi.s32 u, a, 0x55555557; shr.u32 v, u, 31; add.s32 x, u, v; div.s32 y, a, 3;"},
    {true, "div.s32 u, a, n; mul.lo.s32 u, u, n; sub.s32 x, a, u; rem.s32 y, a, n;"},
    {true, "setp.lt.s32 p, a, b; selp.b32 x, a, b, p; min.s32 y, b, a;"},
    {false, "setp.lt.u32 p, a, b; selp.b32 x, a, b, p; min.s32 y, b, a;"},
    {true, "setp.lt.s32 p, a, b; setp.gt.s32 q, b, a;" CHOOSE("x", "p") CHOOSE("y", "q")},
    {true, "setp.gt.s32 p, a, 63; setp.lt.s32 q, a, 64;" CHOOSE("x", "p") CHOOSE("y", "!q")},
    {true, "setp.lt.f32 p, a, b; setp.geu.f32 q, a, b;" CHOOSE("x", "p") CHOOSE("y", "!q")},
    {false, "setp.lt.f32 p, a, b; setp.ge.f32 q, a, b;" CHOOSE("x", "p") CHOOSE("y", "!q")},
    {true, "setp.lt.s32 p, a, n; setp.lt.and.s32 p, b, n, p; setp.ge.s32 q, b, n; setp.ge.or.s32 "
           "q, a, n, q;" CHOOSE("x", "p") CHOOSE("y", "!q")},
    {true, "add.f32 x, a, b; add.f32 y, b, a;"},
    {false, "add.f32 u, a, b; add.f32 x, u, n; add.f32 v, b, n; add.f32 y, a, v;"},
    {false, "ld.global.u32 x, [g]; ld.global.u32 y, [g];"},
    {false, "mov.u32 x, %clock; mov.u32 y, %clock;"},
    /* Two induction variables that keep step, and two that do not. */
    {true, "mov.u32 i, 0; mov.u32 j, a; L: mad.lo.s32 x, i, n, a; mov.u32 y, j; add.s32 i, i, 1; "
           "add.s32 j, j, n; setp.lt.s32 p, i, b; @p bra L;"},
    {false, "mov.u32 i, 0; mov.u32 j, a; L: mad.lo.s32 x, i, n, a; mov.u32 y, j; add.s32 i, i, 1; "
            "setp.lt.s32 p, i, b; @p add.s32 j, j, n; @p bra L;"},
};

START_TEST(equal_values_are_one)
{
    Frame *frame = frame_for(PAIRS[_i].body);
    ck_assert_msg((last_value(frame, "x") == last_value(frame, "y")) == PAIRS[_i].are_same, "%s",
                  PAIRS[_i].body);
    module_free(&module);
}
END_TEST

static const struct {
    const char *body, *text;
} SPELLINGS[] = {
    {"mov.u32 u, %ctaid.x; mov.u32 v, %ntid.x; mad.lo.s32 x, u, v, t;", "globalIdx.x"},
    {"shl.b32 u, a, 2; add.s32 x, u, -1;", "param_0 * 4 - 1"},
    {"sub.s32 x, 31, t;", "31 - threadIdx.x"},
    {"mul.hi.u32 u, a, 0xAAAAAAAB; shr.u32 u, u, 1; mad.lo.s32 x, u, -3, a;", "param_0 % 3"},
    {"add.s32 u, a, 1; shr.u32 x, u, 2;", "(param_0 + 1) >> 2"},
    {"setp.ge.s32 p, t, n; selp.b32 x, a, b, p;", "threadIdx.x < param_2 ? param_1 : param_0"},
    {"ld.global.u32 u, [g]; add.s32 x, u, 1;", "... + 1"},
};

START_TEST(writes_a_value)
{
    const Value *value = last_value(frame_for(SPELLINGS[_i].body), "x");
    ck_assert_str_eq(write_value(&(Notation){.arena = &test_arena}, value, FULL_DEPTH),
                     SPELLINGS[_i].text);
    module_free(&module);
}
END_TEST

#define LOOP(start, next, test) "mov.u32 i, " start "; L: " next " setp." test "; @p bra L;"

static const struct {
    const char *body, *course;
} LOOPS[] = {
    {LOOP("0", "add.s32 i, i, 4;", "lt.s32 p, i, 30"), "from 0 by 4 over 30: 8"},
    {LOOP("9", "sub.s32 i, i, 1;", "ge.s32 p, i, 0"), "from 9 by -1 over 10: 10"},
    {LOOP("0", "add.s32 j, i, 1; add.s32 i, j, 2;", "ne.s32 p, i, n"),
     "from 0 by 3 over param_2: 0"},
    {LOOP("0", "add.s32 i, i, 4;", "lt.s32 p, i, 0x7FFFFFFE"), "from 0 by 4 over 0x7ffffffe: 0"},
    {LOOP("t", "add.s32 i, i, a;", "lt.s32 p, i, n"),
     "from threadIdx.x by param_0 over param_2 - threadIdx.x: 0"},
    {"add.s32 u, a, 16;" LOOP("a", "add.s32 i, i, 2;", "lt.s32 p, i, u"),
     "from param_0 by 2 over 16: 8"},
    {LOOP("0", "mov.u32 j, i; add.s32 i, i, 4;", "lt.u32 p, j, 28"), "from -4 by 4 over 32: 8"},
    {LOOP("1", "shl.b32 i, i, 1;", "lt.s32 p, i, 64"), "none"},
    {LOOP("0", "ld.global.u32 u, [g]; add.s32 i, i, u;", "lt.s32 p, i, 64"), "none"},
    {LOOP("0", "ld.global.u32 u, [g]; add.s32 i, i, 1;", "lt.s32 p, i, u"), "none"},
};

static const char *course_text(const Course *course)
{
    Notation notation = {.arena = &test_arena};
    if (!course->step)
        return "none";
    return arena_format(&test_arena, "from %s by %s over %s: %u",
                        write_value(&notation, course->start, FULL_DEPTH),
                        write_value(&notation, course->step, FULL_DEPTH),
                        write_value(&notation, course->range, FULL_DEPTH), (unsigned)course->trips);
}

START_TEST(reads_how_a_loop_counts)
{
    frame_for(LOOPS[_i].body);
    ck_assert_str_eq(course_text(course_of(&graph, 0)), LOOPS[_i].course);
    module_free(&module);
}
END_TEST

/* Each has two stores. */
static const struct {
    bool may_alias;
    const char *body;
} STORES[] = {
    {true, "st.global.u32 [g], a; st.global.u32 [h+64], a;"},
    {false, "st.global.u32 [g], a; st.global.u32 [g+4], a;"},
    {true, "st.global.u64 [g], h; st.global.u32 [g+4], a;"},
    {true, "st.global.v2.u32 [g], {a, b}; st.global.u8 [g+7], a;"},
    {false, "st.global.u32 [g], a; st.shared.u32 [b], a;"},
    {true, "st.u32 [g], a; st.shared.u32 [b], a;"},
    {false, "mov.u64 d, left; cvta.shared.u64 d, d; st.u32 [d], a; st.global.u32 [g], a;"},
    {true, "mov.u64 d, left; cvta.shared.u64 d, d; st.u32 [d+4], a; st.shared.u32 [left+4], a;"},
    {false, "mov.u32 u, left; add.s32 u, u, b; st.shared.u32 [u], a; st.shared.u32 [right], a;"},
    {true, "mov.u32 u, left; add.s32 u, u, b; st.shared.u32 [u], a; st.shared.u32 [left], a;"},
    {true, "st.shared.u32 [first], a; st.shared.u32 [second], a;"},
    {false, "st.shared.u32 [first], a; st.shared.u32 [second+4], a;"},
    {false, "mad.wide.s32 d, a, 4, g; add.s32 u, a, 1; mad.wide.s32 e, u, 4, g; st.global.u32 [d], "
            "a; st.global.u32 [e], a;"},
    /* An index of 16 bits comes round to its neighbours. */
    {true, "cvt.u64.u16 d, a; add.s64 d, d, g; add.s32 u, a, 32767; cvt.u64.u16 e, u; add.s64 e, "
           "e, g; st.global.u8 [d], a; st.global.u8 [e+32769], a;"},
};

START_TEST(tells_what_may_alias)
{
    Frame *frame = frame_for(STORES[_i].body);
    MemorySpan spans[2] = {0};
    uint32_t count = 0;
    FOR_EACH_STATEMENT (statement, &module, graph.function)
        if (has_opcode(&module, statement, OP_ST) && count < COUNT_OF(spans))
            spans[count++] = span_of(frame, statement);
    ck_assert_uint_eq(count, 2);
    ck_assert_int_eq(may_alias(frame->table, spans[0], spans[1]), STORES[_i].may_alias);
    ck_assert_int_eq(may_alias(frame->table, spans[1], spans[0]), STORES[_i].may_alias);
    module_free(&module);
}
END_TEST

START_TEST(a_copy_leads_to_its_maker)
{
    Frame *frame =
        frame_for("ld.global.u32 u, [g]; mov.u32 v, u; add.s32 y, v, 1; sub.s32 x, y, 1;");
    ck_assert(has_opcode(&module, maker_of(frame, last_value(frame, "x")), OP_LD));
    ck_assert_ptr_null(maker_of(frame, last_value(frame, "y")));
    module_free(&module);
}
END_TEST

START_TEST(a_long_chain_is_opaque_and_no_crash)
{
    Text body = {.arena = &test_arena};
    for (int i = 0; i < 50000; i++)
        text_add(&body, "xor.b32 x, x, a; mul.lo.s32 x, x, x;\n");
    const Value *value = last_value(frame_for(text_string(&body)), "x");
    ck_assert_uint_lt(value->height, 200);
    ck_assert_uint_gt(value->born, 0);
    module_free(&module);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, equal_values_are_one, PAIRS);
    ADD_TABLE_TEST(tests, writes_a_value, SPELLINGS);
    ADD_TABLE_TEST(tests, reads_how_a_loop_counts, LOOPS);
    ADD_TABLE_TEST(tests, tells_what_may_alias, STORES);
    tcase_add_test(tests, a_copy_leads_to_its_maker);
    tcase_add_test(tests, a_long_chain_is_opaque_and_no_crash);
}
