#include "driver/compile/compiler.h"

#include "analyze/facts/place.h"
#include "driver/selection.h"
#include "support/os/disk.h"
#include "support/os/places.h"
#include "support/os/process.h"
#include "support/os/program.h"
#include "support/paths.h"

enum { QUESTION_SECONDS = 60 };

typedef struct {
    const char *for_product[PRODUCT_COUNT], *line_info, *target, *native;
} Phrases;

/* Warnings are off: they would bury an error, and -Werror must not stop a review. At -O0, clang's
 * -gline-tables-only would mark the module as a debug build. */
static const Phrases PHRASES[] = {
    [DIALECT_NVCC] = {{"-w -ptx -x cu", "-w -M -x cu", "-w -E -x cu", "-w -E -x cu",
                       "--dryrun -cubin -x cu"},
                      "-lineinfo",
                      "-arch=compute_",
                      "-arch=native"},
    [DIALECT_CLANG] = {{"-w -S --cuda-device-only -x cuda", "-w -M --cuda-device-only -x cuda",
                        "-w -E --cuda-device-only -x cuda", "-w -E --cuda-device-only -x cuda",
                        "-### -c --cuda-device-only -x cuda"},
                       "-gline-directives-only",
                       "--cuda-gpu-arch=sm_",
                       "--offload-arch=native"},
};

/* clang has no flag that lists them. */
static const char CLANG_TARGETS[] = "35 50 52 53 60 61 70 72 75 80 86 87 89 90 100 120";

static const char READ_FROM_ENVIRONMENT[] =
    "PATH CPATH CPLUS_INCLUDE_PATH CUDA_HOME CUDA_PATH NVCC_CCBIN INCLUDES SYSTEM_INCLUDES "
    "CUDAFE_FLAGS CCC_OVERRIDE_OPTIONS INCLUDE CL _CL_";

Dialect dialect_of(const char *program)
{
    const char *name = without_folders(program);
    return strchr(name, '=')                    ? 0
           : holds_ignoring_case(name, "nvcc")  ? DIALECT_NVCC
           : holds_ignoring_case(name, "clang") ? DIALECT_CLANG
                                                : 0;
}

Recipe plain_recipe(Arena *arena, const char *wanted)
{
    const char *name = wanted ? wanted : environment_value("CUDACXX");
    if (name && *name)
        return (Recipe){name, dialect_of(name) ? dialect_of(name) : DIALECT_NVCC, .source = NULL};
    if (!find_program(arena, "nvcc") && find_program(arena, "clang++"))
        return (Recipe){"clang++", DIALECT_CLANG, .is_stand_in = true};
    return (Recipe){"nvcc", DIALECT_NVCC, .source = NULL};
}

const char *locate_compiler(Arena *arena, const Recipe *recipe, Error *error)
{
    const char *program = find_program(arena, recipe->compiler);
    if (!program)
        fail(error,
             "ptxdiff: cannot find %s to compile %s. Install %s, or name a compiler with "
             "--compiler.",
             recipe->compiler, recipe->source,
             recipe->dialect == DIALECT_CLANG
                 ? "clang"
                 : arena_format(arena, "the CUDA toolkit and %s", TOOLCHAIN.how_to_find));
    return program;
}

static const char *answer_to(Arena *arena, const char *program, const char *question)
{
    const char *arguments[] = {program, question, NULL};
    Outcome outcome =
        run_program(arena, &(Launch){.arguments = arguments, .seconds = QUESTION_SECONDS});
    return text_string(&outcome.output);
}

/* The file alone does not tell: it may be a script or a launcher that picks a compiler. */
static const char *compiler_version(Arena *arena, const char *program, CompilerVersions *known)
{
    FOR_EACH (const CompilerVersion, version, known)
        if (equals(version->program, program))
            return version->text;
    const char *text = answer_to(arena, program, "--version");
    ARRAY_PUSH(arena, known, (CompilerVersion){program, text});
    return text;
}

static void add_program(Text *stamp, const char *name)
{
    const char *program = find_program(stamp->arena, name);
    text_format(stamp, "%s %s\n", name, program ? file_stamp(stamp->arena, program) : "");
}

const char *compiler_stamp(Arena *arena, const char *program, const Recipe *recipe,
                           CompilerVersions *known)
{
    Text stamp = {.arena = arena};
    Strings variables = split_at(arena, READ_FROM_ENVIRONMENT, ' ');
    text_add(&stamp, compiler_version(arena, program, known));
    add_program(&stamp, program);
    add_program(&stamp, TOOLCHAIN.preprocessor);
    FOR_EACH (const Flag, flag, &recipe->flags)
        if (flag->role == ROLE_TOOL_PATH && flag->value)
            add_program(&stamp, flag->value);
    FOR_EACH (const char *, name, &variables) {
        const char *value = environment_value(*name);
        text_format(&stamp, "%s=%s\n", *name, value ? value : "");
    }
    return text_string(&stamp);
}

void add_plain_flag(Arena *arena, Recipe *recipe, const char *word)
{
    Flags more = {0};
    Error never;
    read_flags(arena, recipe->dialect, &(Strings){&word, 1, 1}, "", &more, &never);
    recipe->flags = combine_flags(arena, &recipe->flags, &more);
}

void ask_for_line_info(Arena *arena, Recipe *recipe)
{
    if (flag_with_role(&recipe->flags, ROLE_LINE_INFO))
        return;
    add_plain_flag(arena, recipe, PHRASES[recipe->dialect].line_info);
    recipe->has_added_line_info = true;
}

void add_last_resort_folder(Arena *arena, Recipe *recipe, const char *folder)
{
    bool is_for_host = recipe->dialect == DIALECT_NVCC;
    Flag model = {ROLE_INCLUDE_FOLDER, is_for_host ? TOOLCHAIN.last_resort : "-idirafter",
                  .is_for_host = is_for_host};
    Flag flag = with_path(arena, model, folder);
    if (!is_for_host || is_safe_for_host(folder))
        recipe->flags = combine_flags(arena, &recipe->flags, &(Flags){&flag, 1, 1});
}

static const char *target_flag(Arena *arena, Dialect dialect, const char *target)
{
    return equals(target, "native") ? PHRASES[dialect].native
                                    : arena_format(arena, "%s%s", PHRASES[dialect].target, target);
}

/* "90a" for "sm_90a" and for "arch=compute_90a". */
static const char *without_prefix(Arena *arena, const char *target)
{
    const char *number = target + strcspn(target, "0123456789");
    return arena_copy(arena, number, strspn(number, "0123456789abcdefghijklmnopqrstuvwxyz"));
}

void ask_for_target(Arena *arena, Recipe *recipe, const char *target)
{
    if (!flag_with_role(&recipe->flags, ROLE_TARGET))
        add_plain_flag(arena, recipe,
                       target_flag(arena, recipe->dialect, without_prefix(arena, target)));
}

Strings known_targets(Arena *arena, const char *program, Dialect dialect)
{
    if (dialect == DIALECT_CLANG)
        return split_at(arena, CLANG_TARGETS, ' ');
    Strings names = split_at(arena, answer_to(arena, program, "--list-gpu-arch"), '\n');
    FOR_EACH (const char *, name, &names)
        *name = without_prefix(arena, *name);
    return names;
}

static void add_all_targets(Arena *arena, const char *program, bool only_major, Strings *targets)
{
    Strings all = known_targets(arena, program, DIALECT_NVCC);
    for (uint32_t i = 0; i < all.count; i++)
        if (!only_major || i == 0 || ends_with(all.items[i], "0"))
            add_new_string(arena, targets, all.items[i]);
}

/* "arch=compute_80,code=[sm_80,sm_86]" has one target, and clang's "sm_80,sm_86" has two. */
static void add_targets(Arena *arena, const char *program, const char *value, Strings *targets)
{
    const char *arch = strstr(value, "arch=");
    Strings names = split_at(arena, arch ? arch : value, ',');
    for (uint32_t i = 0; i < (arch ? 1 : names.count); i++) {
        const char *name = names.items[i];
        if (is_one_of(name, "all all-major"))
            add_all_targets(arena, program, !equals(name, "all"), targets);
        else /* a name without a number is "native", or one for the compiler to refuse */
            add_new_string(arena, targets,
                           strpbrk(name, "0123456789") ? without_prefix(arena, name) : name);
    }
}

Strings targets_of(Arena *arena, const char *program, const Recipe *recipe, const char *arch)
{
    Strings all = {0}, chosen = {0};
    FOR_EACH (const Flag, flag, &recipe->flags)
        if (flag->role == ROLE_TARGET && flag->value)
            add_targets(arena, program, flag->value, &all);
    FOR_EACH (const char *, target, &all)
        if (!arch || is_target_for(*target, arch))
            ARRAY_PUSH(arena, &chosen, *target);
    if (!chosen.count)
        ARRAY_PUSH(arena, &chosen, arch ? without_prefix(arena, arch) : "");
    return chosen;
}

Strings real_targets_of(Arena *arena, const Recipe *recipe, const char *target)
{
    Strings real = {0};
    FOR_EACH (const Flag, flag, &recipe->flags) {
        const char *arch = flag->value ? strstr(flag->value, "arch=") : NULL;
        bool is_of_target =
            flag->role == ROLE_TARGET && arch && equals(without_prefix(arena, arch), target);
        const char *code = is_of_target                     ? strstr(flag->value, "code=")
                           : flag->role == ROLE_REAL_TARGET ? flag->value
                                                            : NULL;
        for (; code && (code = strstr(code, "sm_")); code++)
            add_new_string(arena, &real, without_prefix(arena, code));
    }
    return real;
}

Flags flags_relative_to(Arena *arena, const Flags *flags, const char *root)
{
    Flags relative = {0};
    FOR_EACH (const Flag, flag, flags) {
        bool is_include = flag->role == ROLE_INCLUDE_FOLDER || flag->role == ROLE_INCLUDE_FILE;
        const char *path = is_include && flag->value ? path_within(arena, root, flag->value) : NULL;
        ARRAY_PUSH(arena, &relative, path ? with_path(arena, *flag, *path ? path : ".") : *flag);
    }
    return relative;
}

Strings compiler_arguments(Arena *arena, const Recipe *recipe, Product product, const char *target,
                           const char *root)
{
    Flags flags = flags_relative_to(arena, &recipe->flags, root);
    Strings words = {0}, last = split_at(arena, PHRASES[recipe->dialect].for_product[product], ' ');
    FOR_EACH (const Flag, flag, &flags)
        if (!names_target(flag) && flag->role != ROLE_LANGUAGE && flag->role != ROLE_FOR_LINKER)
            ARRAY_APPEND(arena, &words, &flag->words);
    /* With -arch, nvcc -E leaves out the macros of a target such as sm_90a. */
    if (recipe->dialect == DIALECT_NVCC && product == PRODUCT_PLAN)
        ARRAY_PUSH(arena, &words, arena_format(arena, "-arch=sm_%s", target));
    else if (recipe->dialect == DIALECT_NVCC && product >= PRODUCT_PREPROCESSED &&
             ends_with(target, "a"))
        ARRAY_PUSH(arena, &words,
                   arena_format(arena, "-gencode=arch=compute_%s,code=compute_%s", target, target));
    else if (*target)
        ARRAY_PUSH(arena, &words, target_flag(arena, recipe->dialect, target));
    ARRAY_APPEND(arena, &words, &last);
    /* The name of a file must not pass for a flag. */
    bool needs_folder = strchr("-@", *recipe->source);
    ARRAY_PUSH(arena, &words, needs_folder ? path_in(arena, ".", recipe->source) : recipe->source);
    return words;
}
