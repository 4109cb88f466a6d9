/* The graph of a function, read from its dump. A body's first line is line 2. */
#include "analyze/graph/slice.h"
#include "analyze/values/graph_dump.h"
#include "parser/parse.h"
#include "support/hash.h"
#include "tests/unit/suite.h"

#define HEAD                                                                                       \
    ".version 7.0 .target sm_70 .extern .func die() .noreturn; .entry k() {"                       \
    " .reg .pred p, q; .reg .b32 i, j, n, x; .reg .b64 a;\n"
#define COUNT(start, step, test)                                                                   \
    "mov.u32 i, " start ";\nL: add.s32 i, i, " step ";\nsetp." test ";\n@p bra L;\nret;"

static const struct {
    const char *body, *holds, *lacks;
} CASES[] = {
    {"@p bra L;\nmov.u32 x, 1;\nL: ret;", "guard 0: line 2 is false\n", "guard 1"},
    {"@!p bra L;\nmov.u32 x, 1;\nL: ret;", "guard 0: line 2 is true\n", "guard 1"},
    {"@p bra L;\nmov.u32 x, 1;\nL: ret;", "block 2 at line 4: to 3, after 0, before 3\n", NULL},
    {"@p bra L;\n@q bra E;\nL: mov.u32 x, 1;\nE: ret;", "line 2 is mixed", NULL},
    {"@p ret;\nmov.u32 x, 1;\nret;", "guard 0: line 2 is false", NULL},
    {"@p bra L;\ntrap;\nL: ret;", "block 2 at line 4: to 3, after 0, before 3\n", NULL},
    {"@p bra L;\ncall die; exit;\nL: ret;", "block 1 at line 3:, after 0, under guard 0, gives up",
     NULL},
    {"ret;\nmov.u32 x, 1;\nret;", "block 1 at line 3: to 2, before 2, never reached", NULL},
    {"mov.u32 x, 1;\nunused: ret;", "block 0 at line 1: to 1", "block 2"},
    {"T: .branchtargets A, B, C, A;\nbrx.idx i, T;\nA: ret;\nB: ret;\nC: ret;",
     "block 0 at line 1: to 1 2 3,", NULL},
    {"T: .branchtargets A, L;\nbrx.idx i, T;\nA: mov.u32 x, 1;\nL: @p bra L;\nret;",
     "loop 0: header 2, depth 1", NULL},
    /* A backward branch need not be a loop. */
    {"bra B;\nA: ret;\nB: bra A;", "block 2 at line 4: to 1", "loop"},
    {"@p bra B;\nA: mov.u32 x, 1;\nB: @q bra A;\nret;", "irreducible", "loop 1"},
    {"O: mov.u32 x, 1;\nI: @p bra I;\n@q bra O;\nret;", "loop 0: header 2, depth 2, in loop 1",
     NULL},
    {COUNT("0", "1", "lt.s32 p, i, 10"), "step 1, 10 trips", NULL},
    {COUNT("0", "4", "le.s32 p, i, 10"), "step 4, 3 trips", NULL},
    {COUNT("8", "-2", "ne.s32 p, i, 0"), "step -2, 4 trips", NULL},
    {COUNT("0", "1", "gt.s32 p, 7, i"), "step 1, 7 trips", NULL},
    {COUNT("0", "3", "ne.s32 p, i, 10"), "step 3", "trips"},
    {COUNT("0", "1", "lt.s32 p, i, n"), "step 1", "trips"},
    {COUNT("n", "1", "lt.s32 p, i, 10"), "step 1", "trips"},
    {COUNT("0", "n", "lt.s32 p, i, 10"), "test at line 5", "step"},
    {COUNT("5", "-2", "gt.u32 p, i, 0"), "step -2", "trips"},
    {"mov.u32 i, 0;\nL: setp.ge.s32 p, i, 5;\n@p bra E;\nadd.s32 j, i, 1;\nmov.u32 i, j;\nbra "
     "L;\nE: ret;",
     "step 1, 5 trips", NULL},
    {"L: @p bra E;\nmov.u32 x, 1;\nbra L;\nE: ret;", "line 2 is false, ends its loop", NULL},
    {COUNT("0", "1", "lt.s32 p, i, 10"), "block 1 has a phi of i from line 2 line 3\n", NULL},
    {COUNT("0", "1", "lt.s32 p, i, 10"), "line 3 reads i from block 1\nline 4 reads i from line 3",
     NULL},
    {"mov.u32 x, 1;\n@p bra L;\nmov.u32 x, 2;\nret;\nL: mov.u32 j, x;\nret;",
     "line 6 reads x from line 2", "phi"},
    {"@p bra B;\nA: mov.u32 x, 1;\nB: mov.u32 j, x;\nmov.u32 x, 2;\n@q bra A;\nret;",
     "block 2 has a phi of x from nothing line 3", NULL},
};

static Module module;

static Graph graph_for(const char *body)
{
    const char *text = arena_format(&test_arena, HEAD "%s\n}\n", body);
    Error error;
    ck_assert_msg(parse_text("k", text, strlen(text), &module, &error), "%s", error.message);
    return graph_build(&test_arena, &module, ARRAY_LAST(&module.functions));
}

START_TEST(dump_says)
{
    Text dump = {.arena = &test_arena};
    Graph graph = graph_for(CASES[_i].body);
    dump_graph(&dump, &graph);
    ck_assert_msg(strstr(text_string(&dump), CASES[_i].holds), "%s", dump.bytes);
    ck_assert_msg(!CASES[_i].lacks || !strstr(dump.bytes, CASES[_i].lacks), "%s", dump.bytes);
    module_free(&module);
}
END_TEST

START_TEST(slice_takes_what_reaches_an_address)
{
    Graph graph =
        graph_for("mov.u64 a, 1;\nmov.u64 a, 2;\n@p mov.u64 a, 3;\nmov.u32 x, 4;\nst.u32 [a], x;");
    Slice slice = slice_of_addresses(&test_arena, &graph);
    ck_assert_uint_eq(slice.statements.count, 2);
    ck_assert_uint_eq(statement_at(&module, slice.statements.items[0])->line, 4);
    ck_assert_uint_eq(statement_at(&module, slice.statements.items[1])->line, 3);
    module_free(&module);
}
END_TEST

enum { RANDOM_BLOCKS = 12 };

static bool is_reached_without(const Graph *graph, uint32_t avoided, uint32_t wanted)
{
    bool *is_seen = ARENA_NEW(&test_arena, bool, graph->blocks.count);
    is_seen[0] = avoided != 0;
    for (uint32_t round = 0; round < graph->blocks.count; round++) {
        for (uint32_t block = 0; block < graph->blocks.count; block++) {
            IndexList next = successors_of(graph, block);
            FOR_EACH (const uint32_t, successor, &next)
                is_seen[*successor] |= is_seen[block] && *successor != avoided;
        }
    }
    return is_seen[wanted];
}

START_TEST(dominators_of_a_random_tangle_meet_their_definition)
{
    Text body = {.arena = &test_arena};
    uint64_t state = (uint64_t)_i;
    for (int block = 0; block < RANDOM_BLOCKS; block++) {
        state = hash_mix(state, 1);
        text_format(&body, "L%d: %s bra L%d;\n", block, state % 5 ? "@p" : "",
                    (int)(state / 5 % RANDOM_BLOCKS));
    }
    Graph graph = graph_for(text_string(&body));
    FOR_EACH (const uint32_t, lower, &graph.order)
        for (uint32_t upper = 0; upper < graph.blocks.count; upper++)
            ck_assert(dominates(&graph, upper, *lower) ==
                      !is_reached_without(&graph, upper, *lower));
    module_free(&module);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, dump_says, CASES);
    tcase_add_test(tests, slice_takes_what_reaches_an_address);
    tcase_add_loop_test(tests, dominators_of_a_random_tangle_meet_their_definition, 0, 40);
}
