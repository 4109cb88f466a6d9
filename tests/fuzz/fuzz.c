/* A libFuzzer target over input, parser, analysis, comparison and reports. An input is two files
 * with SEPARATOR between them. Besides not crashing, whatever parses must keep the ledger exact,
 * and account for each changed instruction. */
#include "tests/fuzz/fuzz.h"

#include "analyze/canon/listing.h"
#include "analyze/canon/verdict.h"
#include "driver/machine/machine_code.h"
#include "driver/run.h"
#include "parser/parse.h"
#include "parser/print.h"
#include "report/views/check_report.h"
#include "report/views/comparison_report.h"
#include "report/views/sass_report.h"

#include <stdio.h>

static const char SEPARATOR[] = "\n//--\n";

static void ensure(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "broken: %s\n", what);
        abort();
    }
}

static void require_exact_ledger(const Comparison *comparison, const Input *const inputs[SIDES])
{
    int64_t by_cause = comparison->unexplained.bytes, by_function = 0;
    for (CauseId cause = 0; cause < CAUSE_COUNT; cause++)
        by_cause += comparison->causes[cause].size.bytes;
    FOR_EACH (const FunctionChange, function, &comparison->functions)
        by_function += function->size.bytes;
    ensure(by_cause == comparison_delta(comparison).bytes, "the causes add up");
    ensure(by_function == by_cause, "the functions add up");
    for (int side = 0; side < SIDES; side++)
        ensure(!inputs[side]->is_plain_text ||
                   comparison->profiles[side].size.bytes == (int64_t)inputs[side]->file_size,
               "every byte has one owner");
}

static void require_accounted(const Comparison *comparison)
{
    const Changes *changes = &comparison->changes;
    ChangeKinds kinds = 0, unknown = kind_bit(CHANGE_UNKNOWN);
    int64_t with_fate = 0;
    for (Fate fate = 0; fate < FATE_COUNT; fate++)
        with_fate += changes->fates[fate];
    FOR_EACH (const ChangeRow, row, &changes->rows) {
        kinds |= kind_bit(row->change.kind);
        ensure(row->change.kind != CHANGE_UNKNOWN || (row->change.may_be & ~unknown),
               "an unknown row says what it may be");
    }
    ensure(with_fate == changes->changed_instructions, "the fates add up");
    ensure(!changes->fates[FATE_ROW] || (kinds & ~unknown), "what is in a row has its row");
    ensure(!changes->fates[FATE_UNKNOWN] || (kinds & unknown), "what is unknown has its row");
    ensure(!changes->fates[FATE_SAME_VALUE] || kinds || rank_causes(comparison).count,
           "other instructions for the same values have a row or a cause");
}

static void require_symmetry(Arena *arena, const Input *const inputs[SIDES],
                             const Comparison *forward)
{
    const Input *swapped[SIDES] = {inputs[SIDE_B], inputs[SIDE_A]};
    Comparison *backward = ARENA_NEW(arena, Comparison, 1);
    Error error;
    ensure(compare_inputs(arena, swapped, &(Request){.threads = 1}, backward, &error),
           "it compares both ways");
    ensure(forward->verdict == backward->verdict, "the verdict is the same both ways");
    for (CauseId cause = 0; cause < CAUSE_COUNT; cause++)
        ensure(forward->causes[cause].size.bytes == -backward->causes[cause].size.bytes,
               "swapping negates");
}

static void compare(Arena *arena, const Input *const inputs[SIDES], Format format)
{
    Request request = {.threads = 1,
                       .wants_patch = true,
                       .wants_listings = format == FORMAT_HTML,
                       .most_functions = 4};
    Comparison *comparison = ARENA_NEW(arena, Comparison, 1);
    Error error;
    if (!compare_inputs(arena, inputs, &request, comparison, &error))
        return;
    require_exact_ledger(comparison, inputs);
    require_symmetry(arena, inputs, comparison);
    comparison_sort(arena, comparison);
    require_accounted(comparison);
    patches_finish(&comparison->patches, &request);
    Output out = {.arena = arena, .text.arena = arena, .format = format};
    write_comparison(&out, &(ComparisonReport){comparison, .top = 3, .has_patch = true});
}

static void require_round_trip(Arena *arena, const Module *module)
{
    Text printed = {.arena = arena};
    Module copy;
    Error error;
    print_module(&printed, module);
    ensure(parse_text("copy", printed.bytes, printed.length, &copy, &error),
           "a printed module parses");
    ensure(are_equivalent(module, &copy), "a printed module is equivalent");
    module_free(&copy);
}

static void require_tiling(const Module *module, const Input *input)
{
    FOR_EACH (const Statement, statement, &module->statements) {
        ensure(statement_begin(module, statement) <= statement->start &&
                   statement->start <= statement->end,
               "statements follow each other");
        ensure(statement->line >= 1 &&
                   (!input->is_unwrapped || statement->line <= input->file_size + 1),
               "a statement has a line of the file");
    }
}

static void inspect(Arena *arena, const Input *input, Bytes content)
{
    Analysis analysis;
    Listing listing = {0};
    FileToCheck file = {.input = {input->path, content, NULL}};
    CheckResult checked;
    Error error;
    if (analyze_module(&input->modules.items[0], &analysis, &error)) {
        list_module(arena, &analysis.module, &analysis, NULL, &listing);
        /* Neither an unknown header nor a C++ name prints as PTX. */
        if (!analysis.module.is_fragment && !input->modules.items[0].has_demangled_names)
            require_round_trip(arena, &analysis.module);
        require_tiling(&analysis.module, input);
        check_files(arena, &(FilesToCheck){&file, 1, 1},
                    &(CheckSettings){"sm_75", NULL, {.threads = 1}}, &checked, &error);
    }
    analysis_free(&analysis);
}

static bool is_listing(const Input *input)
{
    return input->is_machine_code && !input->machine_code.items->is_cubin;
}

static void compare_listings(Arena *arena, const Input *a, const Input *b, Format format)
{
    Request request = {.threads = 1, .wants_patch = true, .most_functions = 4};
    Comparison *forward = ARENA_NEW(arena, Comparison, 1),
               *itself = ARENA_NEW(arena, Comparison, 1);
    Output out = {.arena = arena, .text.arena = arena, .format = format};
    SassProfile profile;
    Listing listing = {0};
    Error error;
    if (!compare_machine_code(arena, (const Input *[]){a, b}, &request, forward, &error))
        return;
    ensure(compare_machine_code(arena, (const Input *[]){b, b}, &request, itself, &error) &&
               itself->verdict == VERDICT_IDENTICAL,
           "a listing is identical to itself");
    sass_diff_finish(&forward->sass, &request);
    write_comparison(&out, &(ComparisonReport){forward, .top = 3, .has_patch = true});
    ensure(profile_machine_code(arena, b, &request, &profile, &error) &&
               list_machine_code(arena, b, &request, &listing, &(Strings){0}, &error),
           "what compares has a profile and a listing");
    write_sass_profile(&out, &profile, 3);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *first = (const char *)data, *end = first + size;
    const char *split = size ? memmem(first, size, SEPARATOR, strlen(SEPARATOR)) : NULL;
    const char *second = split ? split + strlen(SEPARATOR) : first;
    Arena arena = {0};
    Input a, b;
    Error error;
    bool has_a = input_open_bytes(&a, "a", first, (size_t)((split ? split : end) - first), &error);
    bool has_b = input_open_bytes(&b, "b", second, (size_t)(end - second), &error);
    if (has_b)
        inspect(&arena, &b, (Bytes){second, end});
    if (has_a && has_b)
        compare(&arena, (const Input *[]){&a, &b}, (Format)(size % (FORMAT_HTML + 1)));
    if (is_listing(&a) && is_listing(&b))
        compare_listings(&arena, &a, &b, (Format)(size % (FORMAT_HTML + 1)));
    input_close(&a);
    input_close(&b);
    arena_free(&arena);
    return 0;
}
