/* usage: dump_graph FILE
 * Prints the graph of each function: blocks, loops, guards, and the definitions that meet. */
#include "analyze/values/graph_dump.h"
#include "parser/parse.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    Input input;
    Module module = {0};
    Error error;
    bool is_valid = input_open(&input, argc > 1 ? argv[1] : "-", &error) &&
                    parse_module(&input.modules.items[0], &module, &error);
    for (uint32_t i = 0; is_valid && i < module.functions.count; i++) {
        const Function *function = &module.functions.items[i];
        if (!function->has_body)
            continue;
        Text dump = {.arena = &module.arena};
        Graph graph = graph_build(&module.arena, &module, function);
        dump_graph(&dump, &graph);
        printf("%s\n%s", name_text(&module, function->name), text_string(&dump));
    }
    if (!is_valid)
        fprintf(stderr, "%s\n", error.message);
    module_free(&module);
    input_close(&input);
    return is_valid ? 0 : 2;
}
