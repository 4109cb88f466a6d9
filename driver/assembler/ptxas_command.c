#include "driver/assembler/ptxas_command.h"

#include "analyze/facts/place.h"
#include "support/os/places.h"
#include "support/paths.h"

typedef enum {
    OPTION_UNKNOWN,
    OPTION_FOR_CODE,
    OPTION_IDLE, /* it names files or the target, or sets how much is said */
} OptionUse;

typedef struct {
    OptionUse use;
    bool takes_value;
    const char *spellings;
} OptionKind;

static const OptionKind OPTIONS[] = {
    {OPTION_IDLE, true, "-o --output-file -arch --gpu-name -m --machine"},
    {OPTION_IDLE, false,
     "-m64 -v --verbose -w --disable-warnings -Werror --warning-as-error -lineinfo "
     "--generate-line-info"},
    {OPTION_FOR_CODE, true,
     "-O --opt-level -maxrregcount --maxrregcount -dlcm --def-load-cache -dscm --def-store-cache "
     "-flcm --force-load-cache -fscm --force-store-cache -fmad --fmad -maxntid --maxntid "
     "-minnctapersm --minnctapersm -regUsageLevel --register-usage-level -Ofc --Ofast-compile "
     "-allow-expensive-optimizations --allow-expensive-optimizations -func-maxrregcount "
     "--device-function-maxrregcount -pic --position-independent-code"},
    {OPTION_FOR_CODE, false,
     "-O0 -O1 -O2 -O3 -c --compile-only -ewp --extensible-whole-program -g --device-debug "
     "--dont-merge-basicblocks --return-at-end -disable-optimizer-consts "
     "--disable-optimizer-constants -override-directive-values --override-directive-values "
     "-warn-spills --warn-on-spills -warn-lmem-usage --warn-on-local-memory-usage "
     "-warn-double-usage --warn-on-double-precision-use"},
};

static OptionKind kind_of_option(Arena *arena, const char *word)
{
    const char *name = arena_copy(arena, word, strcspn(word, "="));
    for (size_t i = 0; i < COUNT_OF(OPTIONS); i++)
        if (is_one_of(name, OPTIONS[i].spellings))
            return OPTIONS[i];
    return (OptionKind){OPTION_UNKNOWN, false, NULL};
}

/* An unknown option might write a file, so only a build may give one, and no file that is compared.
 */
static void take_options(Arena *arena, const Strings *words, bool is_trusted, PtxasCommand *command)
{
    Strings refused = {0};
    for (uint32_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        OptionKind kind = kind_of_option(arena, word);
        if (kind.takes_value && !strchr(word, '=') && i + 1 < words->count)
            word = arena_format(arena, "%s=%s", word, words->items[++i]);
        if (kind.use == OPTION_FOR_CODE || (kind.use == OPTION_UNKNOWN && is_trusted))
            ARRAY_PUSH(arena, &command->options, word);
        else if (kind.use == OPTION_UNKNOWN)
            ARRAY_PUSH(arena, &refused, word);
    }
    command->is_known = true;
    if (refused.count)
        ARRAY_PUSH(arena, &command->notes,
                   arena_format(arena,
                                "ptxas ran without %s, which the binary records but ptxdiff does "
                                "not know to be harmless.",
                                join_with(arena, &refused, " ")));
}

static PtxasCommand ptxas_of_binary(Arena *arena, const InputModule *module)
{
    const char *recorded = module->ptxas_options;
    PtxasCommand command = {
        .arch = module->real_target ? arena_format(arena, "%u", module->real_target) : NULL};
    Strings words = split_command(arena, recorded ? recorded : "");
    if (recorded)
        take_options(arena, &words, false, &command);
    return command;
}

static void choose_real_target(Arena *arena, const Recipe *recipe, const char *target,
                               PtxasCommand *command)
{
    Strings real = real_targets_of(arena, recipe, target);
    command->arch = real.count ? real.items[0] : NULL;
    if (real.count > 1)
        ARRAY_PUSH(arena, &command->notes,
                   arena_format(arena,
                                "The build assembles this PTX for %u targets, and the figures are "
                                "for sm_%s. --flags=-gencode=arch=compute_%s,code=sm_%s gives "
                                "another's.",
                                real.count, real.items[0], target, *ARRAY_LAST(&real)));
    FOR_EACH (const Flag, flag, &recipe->flags)
        if (asks_for_lto(flag))
            add_new_string(arena, &command->notes,
                           "The build optimises at link time, so its own figures may differ.");
}

/* nvcc starts each line of its plan with "#$", and finds its tools in the folder _HERE_. */
static PtxasCommand ptxas_of_build(Arena *arena, const Compilation *compilation, const char *target)
{
    static const char HERE[] = "#$ _HERE_=";
    PtxasCommand command = {0};
    const char *beside = NULL;
    Strings lines = split_at(arena, compiler_plan(arena, compilation, target), '\n');
    FOR_EACH (const char *, line, &lines) {
        if (starts_with(*line, HERE))
            beside = find_program(arena, path_in(arena, *line + strlen(HERE), "ptxas"));
        Strings words = split_command(arena, *line + strspn(*line, "#$ ")), options = {0};
        if (!words.count || command.is_known ||
            !is_one_of(without_folders(words.items[0]), "ptxas ptxas.exe"))
            continue;
        for (uint32_t i = 1; i < words.count; i++)
            if (!has_extension(words.items[i], "ptx s"))
                ARRAY_PUSH(arena, &options, words.items[i]);
        command.program = beside ? beside : words.items[0];
        take_options(arena, &options, true, &command);
    }
    choose_real_target(arena, &compilation->recipe, target, &command);
    return command;
}

PtxasCommand ptxas_of_module(Arena *arena, const InputModule *stored,
                             const Compilation *compilation, const char *target)
{
    return compilation ? ptxas_of_build(arena, compilation, target + strcspn(target, "0123456789"))
                       : ptxas_of_binary(arena, stored);
}
