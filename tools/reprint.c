/* usage: reprint FILE
 * Parses PTX and prints it back, so that ptxas can show that the parser drops nothing. */
#include "parser/parse.h"
#include "parser/print.h"

#include <stdio.h>

static bool reprint(const InputModule *stored, Error *error)
{
    Module module;
    bool is_valid = parse_module(stored, &module, error);
    if (is_valid) {
        Text text = {.arena = &module.arena};
        print_module(&text, &module);
        fputs(text_string(&text), stdout);
    }
    module_free(&module);
    return is_valid;
}

int main(int argc, char **argv)
{
    Input input;
    Error error;
    bool is_valid = input_open(&input, argc > 1 ? argv[1] : "-", &error);
    for (uint32_t i = 0; is_valid && i < input.modules.count; i++)
        is_valid = reprint(&input.modules.items[i], &error);
    input_close(&input);
    if (!is_valid)
        fprintf(stderr, "%s\n", error.message);
    return is_valid ? 0 : 2;
}
