/* The profile for people. */
#include "analyze/facts/symbols.h"
#include "report/format/page.h"
#include "report/views/figures.h"
#include "report/views/fix_report.h"
#include "report/views/hazard_report.h"
#include "report/views/html_parts.h"
#include "report/views/kernel_table.h"
#include "report/views/loop_report.h"
#include "report/views/main_loop_report.h"
#include "report/views/profile_report.h"
#include "report/words/advice.h"
#include "report/words/config_words.h"

const char *describe_build(Arena *arena, const Profile *profile)
{
    const Build *build = &profile->build;
    const char *config = describe_config(arena, &profile->config);
    Text text = {.arena = arena};
    text_add(&text, describe_toolchain(arena, build));
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        Answer answer = build->settings[id].answer;
        bool is_worth_saying = (id == SETTING_FAST_MATH && !is_tile_language(build->producer) &&
                                !is_generator(build->producer)) ||
                               (id >= SETTING_DEBUG && answer == ANSWER_YES);
        if (answer != ANSWER_UNKNOWN && is_worth_saying)
            text_format(&text, ", %s %s", setting_name(id), answer == ANSWER_YES ? "on" : "off");
    }
    if (config)
        text_format(&text, "; %s", config);
    return text_string(&text);
}

static const char *number(Output *out, int64_t value)
{
    return with_commas(out->arena, value);
}

void page_owners(Output *out, const Profile *profile)
{
    static const Column COLUMNS[] = {
        {"owner", COLUMN_TEXT}, {"bytes", COLUMN_NUMBER}, {"", COLUMN_BAR}};
    Table table = TABLE_OF(COLUMNS);
    Counts owners = {0};
    for (Owner owner = 0; owner < OWNER_COUNT; owner++)
        counts_add(out->arena, &owners, owner_name(owner), profile->owned[owner].bytes);
    counts_sort(&owners);
    FOR_EACH (const Count, row, &owners.rows)
        TABLE_ROW(out, &table, row->name, number(out, row->count),
                  bar_cell(out, row->count, owners.rows.items[0].count));
    page_table(out, &table);
}

Table routine_table(Output *out, const Profile *profile)
{
    static const Column COLUMNS[] = {{"routine", COLUMN_CODE},
                                     {"form", COLUMN_TEXT},
                                     {"sites", COLUMN_NUMBER},
                                     {"instructions", COLUMN_NUMBER},
                                     {"bytes", COLUMN_NUMBER}};
    Table table = TABLE_OF(COLUMNS);
    for (Routine routine = 0; routine < ROUTINE_COUNT; routine++) {
        const RoutineProfile *use = &profile->routines[routine];
        if (use->sites)
            TABLE_ROW(out, &table, routine_name(routine), "full precision", number(out, use->sites),
                      number(out, use->size.instructions), number(out, use->size.bytes));
        if (use->fast_sites)
            TABLE_ROW(out, &table, routine_name(routine), "fast", number(out, use->fast_sites),
                      number(out, use->fast_size.instructions), number(out, use->fast_size.bytes));
    }
    return table;
}

static void write_counts(Output *out, const char *label, const Counts *counts)
{
    Text text = {.arena = out->arena};
    for (uint32_t i = 0; i < MIN(counts->rows.count, OP_UNKNOWN); i++) {
        text_separate(&text, ", ");
        text_format(&text, "%s %s", counts->rows.items[i].name,
                    number(out, counts->rows.items[i].count));
    }
    if (text.length)
        page_paragraph(out, label, text_string(&text));
}

static void write_functions(Output *out, const Profile *profile, uint32_t top)
{
    static const Column COLUMNS[] = {
        {"bytes", COLUMN_NUMBER}, {"instructions", COLUMN_NUMBER}, {"function", COLUMN_CODE}};
    Table table = TABLE_OF(COLUMNS);
    Size rest = {0};
    for (uint32_t i = 0; i < profile->functions.count; i++) {
        const FunctionProfile *row = &profile->functions.items[i];
        if (i < top)
            TABLE_ROW(out, &table, number(out, row->size.bytes),
                      number(out, row->size.instructions), short_name(out->arena, row->name));
        else
            size_add(&rest, row->size);
    }
    if (profile->functions.count > top)
        TABLE_ROW(out, &table, number(out, rest.bytes), number(out, rest.instructions),
                  rest_name(out->arena, profile->functions.count - top, "function"));
    page_table(out, &table);
}

static void write_advice(Output *out, const Profile *profile)
{
    AdviceList all = advise(out->arena, profile);
    FOR_EACH (const Advice, advice, &all) {
        page_paragraph(out, cause_id(advice->cause), advice->finding);
        Strings points = {0};
        for (uint32_t i = 0; i < advice->leaves.count; i++)
            ARRAY_PUSH(out->arena, &points,
                       arena_format(out->arena, "It would leave %s.", advice->leaves.items[i]));
        page_list(out, &points);
        page_fix(out, advice->fix);
        page_paragraph(out, "Trade-off", advice->tradeoff);
    }
}

void page_odd_opcodes(Output *out, const Profile *profile)
{
    write_counts(out, "madc.hi, by origin", &profile->madc_hi);
    write_counts(out, "Unknown opcodes", &profile->unknown_opcodes);
}

const char *profile_title(Arena *arena, const Profile *profile)
{
    const char *filter =
        profile->filter ? arena_format(arena, ", only --function %s", profile->filter) : "";
    return arena_format(arena, "%s%s: %s, %s", profile->path, filter,
                        counted(arena, profile->size.bytes, "byte"),
                        counted(arena, profile->size.instructions, "instruction"));
}

void write_profile_page(Output *out, const Profile *profile, uint32_t top)
{
    if (out->format == FORMAT_HTML) {
        html_profile(out, profile, top);
        return;
    }
    Table routines = routine_table(out, profile),
          loops = loop_table(out, profile, top, &(LoopProfiles){0});
    page_heading(out, profile_title(out->arena, profile));
    page_paragraph(out, "Build", describe_build(out->arena, profile));
    Strings notes = profile_notes(out->arena, profile);
    page_list(out, &notes);
    page_owners(out, profile);
    page_table(out, &routines);
    page_odd_opcodes(out, profile);
    write_functions(out, profile, top);
    page_table(out, &loops);
    page_profile_main_loops(out, &profile->hazards.main_loops, top);
    page_kernels(out, &profile->assembly, top);
    write_advice(out, profile);
    page_profile_hazards(out, profile, top);
}
