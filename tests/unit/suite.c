#include "tests/unit/suite.h"

#include <string.h>

Arena test_arena;

static void free_test_arena(void)
{
    arena_free(&test_arena);
}

int main(int argc, char **argv)
{
    (void)argc;
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, 0); /* speed belongs in the benchmark */
    tcase_add_checked_fixture(tests, NULL, free_test_arena);
    add_tests(tests);

    Suite *suite = suite_create(basename(argv[0]));
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failures ? 1 : 0;
}
