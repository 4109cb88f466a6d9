/* Prints what the lanes predict for each access of a function, for tools/score_lanes.py.
 * usage: dump_accesses FILE FUNCTION [XxYxZ] */
#include "analyze/facts/analysis.h"
#include "analyze/lanes/accesses.h"
#include "support/text.h"

#include <stdio.h>

static void dump(const Analysis *analysis, uint32_t function, BlockShape block)
{
    static const char *const CERTAINTIES[] = {"unknown", "if-far", "known"},
                             *const DIVERGENCES[] = {"all", "nearly-all", "past-a-bound", "by-data",
                                                     "hardly-any"};
    Arena arena = {0};
    Lanes *lanes = lanes_open(&arena, graph_of(&analysis->graphs, function), block);
    Accesses accesses = find_accesses(&arena, lanes);
    FOR_EACH (const Access, access, &accesses)
        printf("%u %s %s %s %u %.2f %.2f %s\n",
               statement_at(&analysis->module, access->statement)->line,
               access->space == SPACE_SHARED ? "shared" : "global", CERTAINTIES[access->certainty],
               DIVERGENCES[access->divergence], access->width, access->used, access->needed,
               is_wasteful(access) && access->certainty == PATTERN_KNOWN ? "hazard" : "quiet");
    arena_free(&arena);
}

int main(int argc, char **argv)
{
    Input input;
    Analysis analysis = {0};
    BlockShape block = {0};
    Error error;
    if (argc < 3 || argc > 4 || (argc == 4 && !parse_block_shape(argv[3], &block))) {
        fputs("usage: dump_accesses FILE FUNCTION [XxYxZ]\n", stderr);
        return 2;
    }
    bool is_valid = input_open(&input, argv[1], &error) &&
                    analyze_module(&input.modules.items[0], &analysis, &error);
    const Module *module = &analysis.module;
    for (uint32_t i = 0; is_valid && i < module->functions.count; i++)
        if (module->functions.items[i].has_body &&
            equals(name_text(module, module->functions.items[i].name), argv[2]))
            dump(&analysis, i, block);
    if (!is_valid)
        fprintf(stderr, "%s\n", error.message);
    analysis_free(&analysis);
    input_close(&input);
    return is_valid ? 0 : 2;
}
