/* What the lanes predict for the last access of small kernels. */
#include "analyze/lanes/accesses.h"
#include "parser/parse.h"
#include "support/hash.h"
#include "support/text.h"
#include "tests/unit/suite.h"

/* t is the thread's index in its block, i that in the grid, and n a parameter. */
#define HEAD                                                                                       \
    ".version 8.0 .target sm_90 .address_size 64 .shared .align 16 .b8 tile[8192];\n"              \
    ".entry k(.param .u64 base, .param .u32 size) %s {\n"                                          \
    ".reg .pred p, q; .reg .b32 t, y, b, w, i, j, n, x, s, v, z; .reg .b64 a, g, d;\n"             \
    "ld.param.u64 g, [base]; ld.param.u32 n, [size]; mov.u32 t, %%tid.x; mov.u32 b, %%ctaid.x;\n"  \
    "mov.u32 w, %%ntid.x; mad.lo.s32 i, b, w, t; mov.u32 s, tile;\n%s\nret; }"
#define GLOBAL(index) "mad.wide.s32 a, " index ", 4, g; ld.global.u32 v, [a];"
#define SHARED(index) "mad.lo.s32 z, " index ", 4, s; ld.shared.u32 v, [z];"
#define LOOP(start, body, next)                                                                    \
    "mov.u32 j, " start "; L: " body next " setp.lt.s32 p, j, n; @p bra L;"
#define ROW "mov.u32 y, %tid.y;"

static const struct {
    const char *body, *expected, *attributes;
} CASES[] = {
    {GLOBAL("i"), "4/4", ""},
    {GLOBAL("b"), "1/1", ""},
    {"add.s32 x, i, 1;" GLOBAL("x"), "5/4", ""},
    {"not.b32 x, i; add.s32 x, x, n;" GLOBAL("x"), "4/4", ""},
    {"xor.b32 x, i, 21;" GLOBAL("x"), "4/4", ""},
    {"shl.b32 x, i, 1;" GLOBAL("x"), "8/4 wasteful", ""},
    {"shr.u32 x, i, 5; mul.lo.s32 x, x, n;" GLOBAL("x"), "1/1", ""},
    {"and.b32 x, i, 31; shl.b32 x, x, 3;" GLOBAL("x"), "32/4 wasteful", ""},
    {"shl.b32 x, i, 2; mad.wide.s32 a, x, 4, g; ld.global.v4.u32 {v, j, y, z}, [a];", "16/16", ""},
    {"shl.b32 x, b, 10; shl.b32 y, t, 2; or.b32 x, x, y;" GLOBAL("x"), "16/4 wasteful", ""},
    /* A parameter may be 1, unless it is the length of a row. */
    {"mul.lo.s32 x, i, n;" GLOBAL("x"), "32/4 wasteful if far", ""},
    {ROW "mad.lo.s32 x, i, n, y;" GLOBAL("x"), "32/4 wasteful", ""},
    {LOOP("0", "mad.lo.s32 x, i, n, j;" GLOBAL("x"), "add.s32 j, j, 1;"), "32/4 wasteful", ""},
    {"rem.s32 x, i, n; div.s32 y, i, n; mad.lo.s32 x, y, n, x;" GLOBAL("x"), "4/4", ""},
    {"rem.s32 x, i, n; div.s32 y, i, n; mad.lo.s32 x, x, n, y;" GLOBAL("x"), "32/4 wasteful", ""},
    {"mul.wide.u32 d, i, 0xAAAAAAAB; shr.u64 d, d, 33; cvt.u32.u64 x, d;" GLOBAL("x"), "2/2", ""},
    {"brev.b32 x, i; shr.u32 x, x, 8;" GLOBAL("x"), "32/4 wasteful", ""},
    /* Data, and what depends on it. */
    {GLOBAL("i") GLOBAL("v"), "unknown", ""},
    {GLOBAL("b") "add.s32 x, v, t;" GLOBAL("x"), "4/4", ""},
    {GLOBAL("i") "setp.eq.s32 p, v, 0; selp.u32 x, 0, 64, p;" GLOBAL("x"), "unknown", ""},
    {GLOBAL("i") "mov.u32 x, 0; setp.eq.s32 p, v, 0; @p bra E; mov.u32 x, 9; E:" GLOBAL("x"),
     "unknown", ""},
    {"mov.u32 x, t; setp.eq.s32 p, n, 0; @p bra E; add.s32 x, t, 64; E:" GLOBAL("x"), "4/4", ""},
    {GLOBAL("i") "mov.u32 j, 0; L: add.s32 j, j, 1; setp.lt.s32 p, j, v; @p bra L;" GLOBAL("j"),
     "unknown", ""},
    {LOOP("0", "", "add.s32 j, j, 8;") "add.s32 x, j, t;" GLOBAL("x"), "4/4", ""},
    {GLOBAL("i") "shfl.sync.idx.b32 x, v, 0, 31, -1;" GLOBAL("x"), "1/1", ""},
    {"mov.u32 x, 0;" LOOP("0", GLOBAL("x"),
                          GLOBAL("t") "add.s32 x, x, v; add.s32 j, j, 1;"
                                      "bra M; M:") GLOBAL("x"),
     "unknown", ""},
    /* Guards. */
    {"setp.ne.s32 p, t, 0; @p ret; shl.b32 x, i, 5;" GLOBAL("x"), "1/1", ""},
    {"setp.ne.s32 p, i, n; @p ret; shl.b32 x, i, 5;" GLOBAL("x"), "1/1", ""},
    {"setp.ge.s32 p, i, n; @p ret; shl.b32 x, i, 5;" GLOBAL("x"), "32/4 wasteful", ""},
    {"setp.ge.s32 p, i, 2; @p ret; shl.b32 x, i, 5;" GLOBAL("x"), "2/1", ""},
    {"elect.sync _|p, -1; @!p ret; shl.b32 x, i, 5;" GLOBAL("x"), "1/1", ""},
    {"setp.lt.u32 p, t, 64; @p ret; shl.b32 x, i, 5;" GLOBAL("x"), "32/4 wasteful", ""},
    /* The members of a struct. */
    {"mad.wide.s32 a, i, 12, g; ld.global.u32 v, [a]; ld.global.u32 v, [a+4]; ld.global.u32 v, "
     "[a+8];",
     "12/4", ""},
    {"mad.wide.s32 a, i, 12, g; ld.global.u32 v, [a];", "12/4 wasteful", ""},
    {"mad.wide.s32 a, i, 12, g; mov.u32 j, 0; L: ld.global.u32 v, [a]; add.s64 a, a, 4;"
     "add.s32 j, j, 1; setp.lt.s32 p, j, 3; @p bra L;",
     "12/4", ""},
    /* Banks. */
    {SHARED("t"), "1/1", ""},
    {SHARED("n"), "1/1", ""},
    {"shl.b32 x, t, 5;" SHARED("x"), "32/1 wasteful", ""},
    {"mul.lo.s32 x, t, 33;" SHARED("x"), "1/1", ""},
    {"mul.lo.s32 x, t, n;" SHARED("x"), "unknown", ""},
    {"mul.lo.s32 x, t, w;" SHARED("x"), "32/1 wasteful", ""},
    {ROW "xor.b32 x, t, y; mad.lo.s32 x, t, 32, x;" SHARED("x"), "1/1", ""},
    {"add.s32 x, t, n; and.b32 x, x, 31; mad.lo.s32 x, t, 32, x;" SHARED("x"), "1/1", ""},
    {"mad.lo.s32 z, t, 8, s; ld.shared.u64 d, [z];", "2/2", ""},
    {"mad.lo.s32 z, t, 32, s; ld.shared.v4.u32 {v, j, y, x}, [z];", "8/4 wasteful", ""},
    {"mad.lo.s32 z, t, 8, s; ld.shared.u32 v, [z]; ld.shared.u32 x, [z+4];", "2/2", ""},
    {"mad.lo.s32 z, t, 8, s; ld.volatile.shared.u32 v, [z]; ld.volatile.shared.u32 x, [z+4];",
     "2/1 wasteful", ""},
    {"mad.lo.s32 z, t, 128, s; ldmatrix.sync.aligned.m8n8.x2.shared.b16 {v, x}, [z];",
     "16/2 wasteful", ""},
    {"mad.lo.s32 z, t, 144, s; ldmatrix.sync.aligned.m8n8.x2.shared.b16 {v, x}, [z];", "2/2", ""},
    {"mad.lo.s32 z, t, 64, s; cp.async.cg.shared.global [z], [g], 16;", "16/4 wasteful", ""},
    {"mov.u64 a, tile; cvta.shared.u64 a, a; mad.wide.u32 a, t, 8, a; ld.u32 v, [a];",
     "2/1 wasteful", ""},
    /* 2, 4, 8 and 16 ways in the first four iterations. */
    {LOOP("2", "mul.lo.s32 x, t, j;" SHARED("x"), "shl.b32 j, j, 1;"), "7.5/1 wasteful", ""},
    /* The block's shape. */
    {ROW "mad.lo.s32 x, t, 16, y;" SHARED("x"), "16/1 wasteful", ""},
    {ROW "mad.lo.s32 x, t, 16, y;" SHARED("x"), "8/1 wasteful", ".reqntid 16, 16"},
    {ROW "mad.lo.s32 x, t, 16, y;" SHARED("x"), "8/1 wasteful", ".maxntid 16, 16, 1"},
    {ROW "mad.lo.s32 x, t, 16, y;" SHARED("x"), "16/1 wasteful", ".maxntid 256, 1, 1"},
    {ROW "mad.lo.s32 j, b, 16, t; mad.lo.s32 x, t, 16, y;" SHARED("x"), "8/1 wasteful", ""},
    {GLOBAL("t"), "1/1", ".reqntid 8"},
};

static Module module;

static Lanes *lanes_for(const char *attributes, const char *body)
{
    const char *text = arena_format(&test_arena, HEAD, attributes, body);
    Error error;
    ck_assert_msg(parse_text("k", text, strlen(text), &module, &error), "%s", error.message);
    Graph *graph = ARENA_NEW(&test_arena, Graph, 1);
    *graph = graph_build(&test_arena, &module, &module.functions.items[0]);
    return lanes_open(&test_arena, graph, (BlockShape){0});
}

static Access last_access(const char *attributes, const char *body)
{
    Accesses accesses = find_accesses(&test_arena, lanes_for(attributes, body));
    module_free(&module);
    return *ARRAY_LAST(&accesses);
}

START_TEST(predicts)
{
    Access access = last_access(CASES[_i].attributes, CASES[_i].body);
    ck_assert_str_eq(access.certainty == PATTERN_UNKNOWN
                         ? "unknown"
                         : arena_format(&test_arena, "%g/%g%s%s", access.used, access.needed,
                                        is_wasteful(&access) ? " wasteful" : "",
                                        access.certainty == PATTERN_IF_FAR ? " if far" : ""),
                     CASES[_i].expected);
}
END_TEST

/* A few steps of integer arithmetic on the indices of the thread and of `block`. */
static const char *random_program(uint64_t state, const char *block)
{
    static const char *const OPERATIONS[] = {"add.s32",    "and.b32", "xor.b32",
                                             "mul.lo.s32", "shl.b32", "shr.u32",
                                             "rem.u32",    "div.u32", "or.b32"},
                             *const REGISTERS[] = {"x", "y", "j"};
    static const int CONSTANTS[] = {1, 2, 3, 4, 7, 8, 16, 31, 32, 96, 127, 128};
    Text body = {.arena = &test_arena};
    text_format(&body, "mov.u32 j, %s; mad.lo.s32 x, j, 64, t; mov.u32 y, t;\n", block);
    for (int step = 0; step < 4; step++) {
        state = hash_mix(state, 1);
        size_t operation = state % COUNT_OF(OPERATIONS);
        const char *source = REGISTERS[(state >> 8) % 3],
                   *constant = with_commas(&test_arena, operation == 4 || operation == 5
                                                            ? (int)((state >> 16) % 5)
                                                            : CONSTANTS[(state >> 16) % 12] %
                                                                  (operation == 3 ? 9 : 999));
        text_format(&body, "%s %s, %s, %s;\n", OPERATIONS[operation], REGISTERS[(state >> 24) % 2],
                    source, operation < 3 && state >> 32 & 1 ? "y" : constant);
    }
    return arena_format(&test_arena, "%s add.s32 x, x, y; ld.shared.u32 v, [x];",
                        text_string(&body));
}

START_TEST(symbols_agree_with_numbers)
{
    int compared = 0;
    for (uint64_t seed = 0; seed < 400; seed++) {
        Access any = last_access("", random_program(seed, "b")),
               one = last_access("", random_program(seed, "37"));
        if (any.certainty != PATTERN_KNOWN || any.iteration != ANY_ITERATION ||
            any.sum->is_typical || !has_uniform_terms(any.sum) || any.warp != one.warp)
            continue;
        compared++;
        FOR_EACH_LANE (lane)
            ck_assert_msg(row_at(any.sum->constant, lane) - any.sum->constant.first ==
                              row_at(one.sum->constant, lane) - one.sum->constant.first,
                          "%s", random_program(seed, "b"));
    }
    ck_assert_int_gt(compared, 200);
}
END_TEST

START_TEST(a_long_chain_is_unknown_and_no_crash)
{
    Text body = {.arena = &test_arena};
    for (int i = 0; i < 50000; i++)
        text_add(&body, "xor.b32 t, t, 1;\n");
    text_add(&body, SHARED("t"));
    ck_assert_int_eq(last_access("", text_string(&body)).certainty, PATTERN_UNKNOWN);
}
END_TEST

static const struct {
    const char *text;
    uint32_t threads;
} SHAPES[] = {{"256", 256},
              {"16x16", 256},
              {"8x8x4", 256},
              {"", 0},
              {"0", 0},
              {"16x", 0},
              {"x16", 0},
              {"2x2x2x2", 0},
              {"1025", 0},
              {"64x32", 0},
              {"-1", 0},
              {"16,16", 0},
              {"18446744073709551617", 0}};

START_TEST(reads_a_shape)
{
    BlockShape shape = {0};
    ck_assert(parse_block_shape(SHAPES[_i].text, &shape) == (SHAPES[_i].threads > 0));
    ck_assert_uint_eq(shape.most_threads, SHAPES[_i].threads);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, predicts, CASES);
    ADD_TABLE_TEST(tests, reads_a_shape, SHAPES);
    tcase_add_test(tests, symbols_agree_with_numbers);
    tcase_add_test(tests, a_long_chain_is_unknown_and_no_crash);
}
