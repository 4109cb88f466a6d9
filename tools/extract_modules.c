/* Writes each module that input/ finds in FILE to standard output, with a NUL after it.
 * tests/full/test_cuobjdump.py compares them with those that cuobjdump finds. */
#include "input/input.h"

#include <stdio.h>

static bool write_module(const InputModule *module, Error *error)
{
    Arena arena = {0};
    Source source;
    bool is_written =
        input_unpack(module, &arena, &source, error) &&
        (fwrite(source.bytes, source.size + 1, 1, stdout) == 1 || fail(error, "cannot write"));
    arena_free(&arena);
    return is_written;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: extract_modules FILE\n", stderr);
        return 2;
    }
    Input input;
    Error error;
    bool is_done = input_open(&input, argv[1], &error);
    for (uint32_t i = 0; is_done && i < input.modules.count; i++)
        is_done = write_module(&input.modules.items[i], &error);
    input_close(&input);
    if (!is_done)
        fprintf(stderr, "%s\n", error.message);
    return is_done ? 0 : 2;
}
