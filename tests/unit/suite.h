/* Each test_NAME.c defines add_tests; suite.c supplies main. Suites run from the project's root. */
#ifndef TESTS_UNIT_SUITE_H
#define TESTS_UNIT_SUITE_H

#include "support/array.h"

#include <check.h>

void add_tests(TCase *tests);

/* Runs `test` once for each row of `table`, with the row's index in _i. */
#define ADD_TABLE_TEST(tests, test, table) tcase_add_loop_test(tests, test, 0, COUNT_OF(table))

/* An arena that is freed after each test. */
extern Arena test_arena;

#endif
