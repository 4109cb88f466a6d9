/* Adds the profiles of modules up to that of a file. */
#include "analyze/compare/profile.h"

#include "analyze/compare/keep.h"
#include "support/text.h"

static const char *if_equal(const char *a, const char *b)
{
    return a && b && equals(a, b) ? a : NULL;
}

void keep_build(Arena *arena, Build *build)
{
    KEEP_STRINGS(arena, &build->toolkit, &build->ptx_version, &build->target);
    for (int id = 0; id < SETTING_COUNT; id++)
        KEEP_STRINGS(arena, &build->settings[id].evidence);
}

KernelConfig kept_config(Arena *arena, const KernelConfig *config)
{
    KernelConfig kept = *config;
    kept.kernel = NULL;
    kept.notes = (Strings){0};
    for (Knob knob = 0; knob < KNOB_COUNT; knob++)
        KEEP_STRINGS(arena, &kept.knobs[knob]);
    KEEP_ITEMS(arena, &kept.arguments);
    FOR_EACH (KernelArgument, argument, &kept.arguments)
        KEEP_STRINGS(arena, &argument->name, &argument->type);
    return kept;
}

static void narrow_to_agreed(Arena *arena, Build *build, const Build *other)
{
    build->producer = common_producer(build->producer, other->producer);
    build->has_cpp_asserts |= other->has_cpp_asserts;
    build->toolkit = if_equal(build->toolkit, other->toolkit);
    build->ptx_version = if_equal(build->ptx_version, other->ptx_version);
    build->target = if_equal(build->target, other->target);
    for (int id = 0; id < SETTING_COUNT; id++) {
        Setting *setting = &build->settings[id];
        if (!setting->evidence) {
            *setting = other->settings[id];
            KEEP_STRINGS(arena, &setting->evidence);
        } else if (other->settings[id].evidence && setting->answer != other->settings[id].answer) {
            *setting = (Setting){ANSWER_UNKNOWN, "the modules differ"};
        }
    }
    /* A module with .ftz may have had fast math, and have no code that shows it. */
    Setting ftz = build->settings[SETTING_FTZ];
    if (ftz.answer == ANSWER_UNKNOWN && ftz.evidence)
        build->settings[SETTING_FAST_MATH] = ftz;
}

static void add_routine(RoutineProfile *total, const RoutineProfile *part)
{
    total->sites += part->sites;
    total->called_sites += part->called_sites;
    total->fast_sites += part->fast_sites;
    size_add(&total->size, part->size);
    size_add(&total->fast_size, part->fast_size);
    size_add(&total->support, part->support);
}

static void add_figures(Profile *total, const Profile *part)
{
    size_add(&total->size, part->size);
    tally_add(&total->tally, &part->tally);
    total->resources.registers += part->resources.registers;
    for (int space = 0; space < SPACE_COUNT; space++)
        total->resources.memory[space] += part->resources.memory[space];
    for (int owner = 0; owner < OWNER_COUNT; owner++)
        size_add(&total->owned[owner], part->owned[owner]);
    for (int routine = 0; routine < ROUTINE_COUNT; routine++)
        add_routine(&total->routines[routine], &part->routines[routine]);
    for (int cause = 0; cause < CAUSE_COUNT; cause++)
        total->removable[cause] += part->removable[cause];
}

static void keep_function(Arena *arena, FunctionProfile *function)
{
    KEEP_STRINGS(arena, &function->name);
    KEEP_ITEMS(arena, &function->loops);
    FOR_EACH (LoopProfile, loop, &function->loops) {
        KEEP_STRINGS(arena, &loop->source);
        keep_citation(arena, &loop->citation);
    }
}

/* A function's sites follow each other, and share its name. */
static void add_sites(Arena *arena, Profile *total, const Profile *part)
{
    const char *function = NULL;
    FOR_EACH (const SiteProfile, site, &part->sites) {
        if (site == part->sites.items || site->function != site[-1].function)
            function = arena_string(arena, site->function);
        ARRAY_PUSH(arena, &total->sites, *site);
        ARRAY_LAST(&total->sites)->function = function;
        KEEP_STRINGS(arena, &ARRAY_LAST(&total->sites)->source);
    }
}

static void keep_module(Arena *arena, ModuleProfile *module)
{
    KEEP_STRINGS(arena, &module->name, &module->target);
}

void profile_add(Arena *arena, Profile *total, const Profile *part)
{
    if (!total->modules.count) {
        total->build = part->build;
        keep_build(arena, &total->build);
        total->config = kept_config(arena, &part->config);
    } else if (part->modules.count) {
        narrow_to_agreed(arena, &total->build, &part->build);
        total->config = (KernelConfig){0};
    }
    add_figures(total, part);
    if (!total->most_repeated && part->most_repeated)
        total->most_repeated = arena_string(arena, part->most_repeated);
    counts_add_all(arena, &total->classes, &part->classes);
    counts_add_all(arena, &total->opcodes, &part->opcodes);
    counts_add_all(arena, &total->unknown_opcodes, &part->unknown_opcodes);
    counts_add_all(arena, &total->approximate, &part->approximate);
    counts_add_all(arena, &total->precise, &part->precise);
    counts_add_all(arena, &total->madc_hi, &part->madc_hi);
    KEEP_APPENDED(arena, &total->functions, &part->functions, keep_function);
    add_sites(arena, total, part);
    KEEP_APPENDED(arena, &total->modules, &part->modules, keep_module);
    assembly_add(arena, &total->assembly, &part->assembly);
    keep_new_strings(arena, &total->notes, &part->notes);
    hazards_add(arena, &total->hazards, &part->hazards);
    patches_add(arena, &total->patches, &part->patches);
}

static int compare_functions(const void *left, const void *right)
{
    const FunctionProfile *a = left, *b = right;
    return a->size.bytes != b->size.bytes ? COMPARE(b->size.bytes, a->size.bytes)
                                          : strcmp(a->name, b->name);
}

static int compare_sites(const void *left, const void *right)
{
    const SiteProfile *a = left, *b = right;
    return a->size.bytes != b->size.bytes ? COMPARE(b->size.bytes, a->size.bytes)
                                          : COMPARE(a->first_line, b->first_line);
}

static int compare_modules(const void *left, const void *right)
{
    const ModuleProfile *a = left, *b = right;
    return a->size.bytes != b->size.bytes ? COMPARE(b->size.bytes, a->size.bytes)
                                          : strcmp(a->name, b->name);
}

Strings profile_notes(Arena *arena, const Profile *profile)
{
    Strings notes = {0};
    add_new_strings(arena, &notes, &profile->notes);
    add_new_strings(arena, &notes, &profile->assembly.problems);
    add_warnings(arena, &notes, NULL, &profile->assembly);
    return notes;
}

void profile_sort(Profile *profile)
{
    Counts *all[] = {&profile->classes,     &profile->opcodes, &profile->unknown_opcodes,
                     &profile->approximate, &profile->precise, &profile->madc_hi};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        counts_sort(all[i]);
    hazards_sort(&profile->hazards);
    ARRAY_SORT(&profile->functions, compare_functions);
    ARRAY_SORT(&profile->sites, compare_sites);
    ARRAY_SORT(&profile->modules, compare_modules);
    ARRAY_SORT(&profile->assembly.kernels, compare_kernel_figures);
}

static void count_repeats(Profile *profile)
{
    Arena scratch = {0};
    Map copies = {0};
    int64_t most = 0;
    FOR_EACH (const FunctionProfile, function, &profile->functions) {
        uint32_t earlier =
            function->identity ? (*map_at(&scratch, &copies, function->identity, 0))++ : 0;
        profile->removable[CAUSE_DUPLICATE_FUNCTIONS] += earlier ? function->size.bytes : 0;
        if (earlier * function->size.bytes > most) {
            most = earlier * function->size.bytes;
            profile->most_repeated = function->name;
        }
    }
    arena_free(&scratch);
}

int64_t profile_add_file(Arena *arena, Profile *profile, const Input *input, const Request *request)
{
    /* The bytes of a plain file that are in no module: a byte-order mark, NULs at the end. */
    int64_t round = request->function || !input->is_plain_text
                        ? 0
                        : (int64_t)input->file_size - profile->size.bytes;
    profile->path = arena_string(arena, input->path);
    FOR_EACH (const char *, note, &input->notes)
        add_new_string(arena, &profile->notes, arena_string(arena, *note));
    if (input->is_extracted && !input->is_plain_text)
        add_new_string(
            arena, &profile->notes,
            arena_format(arena, "Sizes are those of the PTX text in %s (%s, %s), not of the file.",
                         input->path, input->form, counted(arena, input->modules.count, "module")));
    count_repeats(profile);
    profile->owned[OWNER_HEADER].bytes += round;
    profile->size.bytes += round;
    return round;
}
