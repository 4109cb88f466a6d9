/* The profile for people. */
#include "analyze/facts/symbols.h"
#include "report/format/page.h"
#include "report/views/figures.h"
#include "report/views/finding.h"
#include "report/views/html_parts.h"
#include "report/views/kernel_table.h"
#include "report/views/loop_report.h"
#include "report/views/main_loop_report.h"
#include "report/views/profile_report.h"
#include "report/words/config_words.h"

/* "fast_math off", or "fast_math on in 2 and off in 1 of 5 modules". Others are told only if on. */
static void add_setting(Text *text, const Profile *profile, SettingId id)
{
    uint32_t on = 0, off = 0, all = profile->modules.count;
    FOR_EACH (const ModuleProfile, module, &profile->modules) {
        on += module->answers[id] == ANSWER_YES;
        off += module->answers[id] == ANSWER_NO;
    }
    off = id == SETTING_FAST_MATH ? off : 0;
    if (!on && !off)
        return;
    text_format(text, ", %s %s", setting_name(id), on ? "on" : "off");
    if (on && off)
        text_format(text, " in %u and off", on);
    if (MAX(on, off) < all)
        text_format(text, " in %u of %u modules", off ? off : on, all);
}

const char *describe_build(Arena *arena, const Profile *profile)
{
    const Build *build = &profile->build;
    const char *config = describe_config(arena, &profile->config);
    Text text = {.arena = arena};
    text_add(&text, describe_toolchain(arena, build));
    if (!is_tile_language(build->producer) && !is_generator(build->producer))
        add_setting(&text, profile, SETTING_FAST_MATH);
    for (SettingId id = SETTING_DEBUG; id < SETTING_COUNT; id++)
        add_setting(&text, profile, id);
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

static void write_findings(Output *out, const Profile *profile, uint32_t top)
{
    Findings advice = advice_findings(out->arena, profile),
             hazards = profile_hazard_findings(out->arena, profile, top);
    Strings left_out = {0};
    page_findings(out, &advice);
    page_findings(out, &hazards);
    if (out->format == FORMAT_MARKDOWN && hazards.count &&
        ARRAY_LAST(&hazards)->emphasis != IN_FULL) {
        page_fold(out, "Lighter hazards");
        page_folded_findings(out, &hazards);
        page_fold_end(out);
        return;
    }
    FOR_EACH (const ShownFinding, hazard, &hazards)
        if (hazard->emphasis == ON_DEMAND)
            ARRAY_PUSH(out->arena, &left_out, hazard->wording.id);
    if (left_out.count)
        page_paragraph(out, "Lighter hazards", join_with(out->arena, &left_out, ", "));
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
    write_findings(out, profile, top);
}
