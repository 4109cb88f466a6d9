/* Opens an input and unpacks all of it, for the tests of input/. */
#ifndef TESTS_UNIT_OPENED_H
#define TESTS_UNIT_OPENED_H

#include "input/input.h"
#include "support/text.h"
#include "tests/unit/suite.h"

#define LITERAL(string)                                                                            \
    {                                                                                              \
        (string), &(string)[sizeof(string) - 1]                                                    \
    }

#define FIRST ".version 7.0\n.target sm_70\n.entry a()\n{\n}\n"
#define SECOND ".version 8.0\n.target sm_80\n.entry b()\n{\n}\n"
#define BANNER "//\n// Generated\n//\n\n"

/* All of it lives in test_arena. */
typedef struct {
    const char *error; /* "" if there was none */
    const char *form;
    bool is_extracted, is_plain_text;
    size_t file_size;
    ARRAY(Source) sources;
    const char *texts; /* those of the sources, with | between them and ~ for a NUL */
} Opened;

/* The input's path is "in". */
Opened open_bytes(Bytes bytes);
Opened open_path(const char *path);

/* A writable copy of a file in tests/fixtures/input. */
Text fixture(const char *name);
Bytes bytes_of(Text text);

#define ASSERT_HOLDS(string, part)                                                                 \
    ck_assert_msg(strstr(string, part) != NULL, "\"%.300s\" lacks \"%s\"", string, part)

#endif
