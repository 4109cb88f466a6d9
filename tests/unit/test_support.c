#include "support/map.h"
#include "support/names.h"
#include "support/parallel.h"
#include "support/text.h"
#include "tests/unit/suite.h"

enum { MANY = 50000 };

START_TEST(arrays_keep_their_elements_as_they_grow)
{
    Indices even = {0}, odd = {0};
    for (uint32_t i = 0; i < MANY; i++) {
        ARRAY_PUSH(&test_arena, &even, 2 * i);
        ARRAY_PUSH(&test_arena, &odd, 2 * i + 1);
    }
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < MANY; i++)
        wrong += even.items[i] != 2 * i || odd.items[i] != 2 * i + 1;
    ck_assert_uint_eq(wrong, 0);
}

START_TEST(adopted_memory_outlives_its_first_arena)
{
    Arena donor = {0};
    const char *string = arena_string(&donor, "kept");
    arena_adopt(&test_arena, &donor);
    arena_free(&donor);
    ck_assert_str_eq(string, "kept");
}

START_TEST(maps_find_what_was_put)
{
    Map map = {0};
    for (uint32_t i = 0; i < MANY; i++)
        map_put(&test_arena, &map, (uint64_t)i << 32, i);
    ck_assert_uint_eq(map_get(&map, 0), 0);
    ck_assert_uint_eq(map_get(&map, (uint64_t)777 << 32), 777);
    ck_assert_uint_eq(map_get(&map, 777), NONE);
}

START_TEST(equal_text_interns_to_one_name)
{
    Names names = {0};
    Name first = names_intern(&test_arena, &names, "%r12", 3);
    ck_assert_uint_eq(names_intern(&test_arena, &names, "%r1", 3), first);
    ck_assert_str_eq(names_text(&names, first), "%r1");
    ck_assert_uint_eq(names_find(&names, "%r12", 4), NONE);
}

START_TEST(numbers_are_spelled_for_people)
{
    ck_assert_str_eq(with_commas(&test_arena, -1002003), "-1,002,003");
    ck_assert_str_eq(counted(&test_arena, 1, "loop"), "1 loop");
    ck_assert_str_eq(counted(&test_arena, 2048, "loop"), "2,048 loops");
    Text text = {.arena = &test_arena};
    text_add_integer(&text, INT64_MIN);
    ck_assert_str_eq(text_string(&text), "-9223372036854775808");
}

static void count_visit(void *visits, uint32_t index)
{
    ((uint32_t *)visits)[index]++;
}

START_TEST(each_parallel_job_runs_once)
{
    uint32_t *visits = ARENA_NEW(&test_arena, uint32_t, MANY), once = 0;
    parallel_for(MANY, 4, count_visit, visits);
    for (uint32_t i = 0; i < MANY; i++)
        once += visits[i] == 1;
    ck_assert_uint_eq(once, MANY);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, arrays_keep_their_elements_as_they_grow);
    tcase_add_test(tests, adopted_memory_outlives_its_first_arena);
    tcase_add_test(tests, maps_find_what_was_put);
    tcase_add_test(tests, equal_text_interns_to_one_name);
    tcase_add_test(tests, numbers_are_spelled_for_people);
    tcase_add_test(tests, each_parallel_job_runs_once);
}
