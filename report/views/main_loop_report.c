#include "report/views/main_loop_report.h"

#include "analyze/facts/titles.h"
#include "report/views/figures.h"

enum { MOST_TABLES = 2 };

/* Those of a loop's figures that are not simply one of its amounts. */
static double per_global_byte(const MainLoop *loop)
{
    return intensity_of(&loop->work);
}

static double per_shared_byte(const MainLoop *loop)
{
    double bytes = loop->work.amounts[AMOUNT_SHARED];
    return bytes > 0 ? all_operations(&loop->work) / bytes : 0;
}

static double per_barrier(const MainLoop *loop)
{
    double barriers = loop->work.amounts[AMOUNT_BARRIERS];
    return barriers > 0 ? all_operations(&loop->work) / barriers : 0;
}

static double lead(const MainLoop *loop)
{
    return loop->ahead;
}

typedef struct {
    const char *key, *label;
    Amount amount;
    double (*ratio)(const MainLoop *loop); /* NULL for an amount */
} LoopFigure;

static const LoopFigure FIGURES[] = {
    {"tensor_operations", "tensor operations", AMOUNT_TENSOR_OPERATIONS, NULL},
    {"operations", "float operations", AMOUNT_OPERATIONS, NULL},
    {"loaded_bytes", "bytes loaded from global memory", AMOUNT_LOADED, NULL},
    {"stored_bytes", "bytes stored to global memory", AMOUNT_STORED, NULL},
    {"shared_bytes", "bytes of shared memory", AMOUNT_SHARED, NULL},
    {"barriers", "barriers", AMOUNT_BARRIERS, NULL},
    {"fences", "fences", AMOUNT_FENCES, NULL},
    {"loads_ahead", "iterations that loads run ahead", 0, lead},
    {"operations_per_global_byte", "operations for each global byte", 0, per_global_byte},
    {"operations_per_shared_byte", "operations for each shared byte", 0, per_shared_byte},
    {"operations_per_barrier", "operations for each barrier", 0, per_barrier},
};

static double value_of(const LoopFigure *figure, const MainLoop *loop)
{
    return MIN(figure->ratio ? figure->ratio(loop) : loop->work.amounts[figure->amount], 1e15);
}

static void put_loop(DocNode *map, const MainLoop *loop)
{
    put_integer(map, "line", loop->line);
    for (const LoopFigure *figure = FIGURES; figure < FIGURES + COUNT_OF(FIGURES); figure++)
        if (figure->ratio)
            put_real(map, figure->key, value_of(figure, loop));
        else
            put_integer(map, figure->key, (int64_t)(value_of(figure, loop) + 0.5));
    put_string(map, "likely_limit", pipe_name(loop->limit));
    put_string(map, "gpu", loop->gpu->name);
    put_real(map, "gpu_operations_per_byte", balance_for(loop));
}

/* Of the first `count`. */
static Strings titles_of(Arena *arena, const KernelLoopsList *kernels, uint32_t count)
{
    Strings names = {0};
    for (uint32_t i = 0; i < MIN(kernels->count, count); i++)
        ARRAY_PUSH(arena, &names, kernels->items[i].function);
    return brief_titles(arena, &names);
}

static DocNode *put_kernel(DocNode *list, const KernelLoops *kernel, const char *title)
{
    DocNode *map = put_map(list, NULL);
    put_string(map, "function", title);
    if (kernel->file)
        put_string(map, "file", kernel->file);
    return map;
}

void put_main_loops(DocNode *document, const KernelLoopsList *kernels)
{
    DocNode *list = kernels->count ? put_list(document, "main_loops") : NULL;
    Strings titles = titles_of(document->arena, kernels, kernels->count);
    FOR_EACH (const KernelLoops, kernel, kernels) {
        DocNode *map = put_kernel(list, kernel, titles.items[kernel - kernels->items]);
        for (int side = 0; side < SIDES; side++)
            if (kernel->sides[side].line)
                put_loop(put_map(map, side_key(side)), &kernel->sides[side]);
    }
}

void put_profile_main_loops(DocNode *document, const KernelLoopsList *kernels, uint32_t top)
{
    DocNode *list = kernels->count ? put_list(document, "main_loops") : NULL;
    Strings titles = titles_of(document->arena, kernels, top);
    for (uint32_t i = 0; i < titles.count; i++)
        put_loop(put_kernel(list, &kernels->items[i], titles.items[i]),
                 &kernels->items[i].sides[SIDE_B]);
}

static const char *limit_words(const MainLoop *loop)
{
    static const char *const WORDS[PIPE_COUNT + 1] = {
        "instructions",  "special functions", "tensor cores", "shared memory",
        "global memory", "starting blocks",   "waiting",      "no one thing"};
    return WORDS[loop->limit];
}

static const char *yardstick(Arena *arena, const MainLoop *loop)
{
    return arena_format(arena, "%s on the %s", rough_number(arena, balance_for(loop)),
                        loop->gpu->name);
}

static void write_sides(Output *out, const KernelLoops *kernel, const char *title)
{
    Arena *arena = out->arena;
    const MainLoop *a = &kernel->sides[SIDE_A], *b = &kernel->sides[SIDE_B];
    const Column columns[] = {
        {"A", COLUMN_NUMBER},
        {"B", COLUMN_NUMBER},
        {arena_format(arena, "one warp in one iteration of the main loop of %s", title),
         COLUMN_TEXT}};
    Table table = TABLE_OF(columns);
    for (const LoopFigure *figure = FIGURES; figure < FIGURES + COUNT_OF(FIGURES); figure++) {
        const char *label = figure->label;
        if (figure->ratio == per_global_byte)
            label = arena_format(arena, "%s (balance: %s)", label, yardstick(arena, b));
        if (value_of(figure, a) >= 0.005 || value_of(figure, b) >= 0.005)
            TABLE_ROW(out, &table, rough_number(arena, value_of(figure, a)),
                      rough_number(arena, value_of(figure, b)), label);
    }
    TABLE_ROW(out, &table, limit_words(a), limit_words(b), "what is likely to limit it");
    page_table(out, &table);
}

void page_main_loops(Output *out, const KernelLoopsList *kernels, uint32_t top)
{
    uint32_t count = 0;
    FOR_EACH (const KernelLoops, kernel, kernels)
        if (kernel->is_notable && count++ < MIN(top, MOST_TABLES))
            write_sides(
                out, kernel,
                titles_of(out->arena, kernels, kernels->count).items[kernel - kernels->items]);
    if (count > MIN(top, MOST_TABLES))
        page_paragraph(
            out, NULL,
            arena_format(out->arena,
                         "The main loops of %s have changed as well; --format yaml has them all.",
                         counted(out->arena, count - MIN(top, MOST_TABLES), "more kernel")));
}

void page_profile_main_loops(Output *out, const KernelLoopsList *kernels, uint32_t top)
{
    static const Column COLUMNS[] = {
        {"operations", COLUMN_NUMBER},    {"global bytes", COLUMN_NUMBER},
        {"for each byte", COLUMN_NUMBER}, {"loads ahead", COLUMN_NUMBER},
        {"likely limit", COLUMN_TEXT},    {"main loop of", COLUMN_CODE}};
    Arena *arena = out->arena;
    Table table = TABLE_OF(COLUMNS);
    Strings balances = {0}, titles = titles_of(arena, kernels, top);
    for (uint32_t i = 0; i < titles.count; i++) {
        const MainLoop *loop = &kernels->items[i].sides[SIDE_B];
        TABLE_ROW(out, &table, rough_number(arena, all_operations(&loop->work)),
                  rough_number(arena, global_bytes(&loop->work)),
                  global_bytes(&loop->work) > 0 ? rough_number(arena, per_global_byte(loop)) : "",
                  rough_number(arena, loop->ahead), limit_words(loop),
                  arena_format(arena, "%s, line %u", titles.items[i], loop->line));
        add_new_string(arena, &balances, yardstick(arena, loop));
    }
    if (kernels->count > top)
        TABLE_ROW(out, &table, "", "", "", "", "",
                  rest_name(arena, kernels->count - top, "kernel"));
    page_table(out, &table);
    if (balances.count)
        page_paragraph(
            out, NULL,
            arena_format(arena,
                         "These are for one warp in one iteration. Arithmetic and global memory "
                         "are in balance at so many operations for each byte: %s.",
                         join_with(arena, &balances, "; ")));
}
