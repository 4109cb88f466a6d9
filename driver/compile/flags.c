#include "driver/compile/flags.h"

#include "support/os/command_line.h"
#include "support/os/disk.h"
#include "support/os/places.h"
#include "support/paths.h"

enum { MOST_RESPONSE_FILES = 64, BOTH = DIALECT_NVCC | DIALECT_CLANG };

typedef enum {
    TAKES_NOTHING,
    TAKES_VALUE,    /* "-x cu" or "-x=cu" */
    TAKES_ATTACHED, /* "-Iinclude" too */
    TAKES_SUFFIX,   /* "-O3" or "-O", never the next word */
} Takes;

typedef struct {
    int dialects;
    FlagRole role;
    Takes takes;
    const char *spellings;
} FlagKind;

/* A flag that is not here is passed on as it is. The first row that fits wins. */
static const FlagKind KINDS[] = {
    {BOTH, ROLE_UNWANTED, TAKES_NOTHING,
     "-c --compile -E -M -MM -MD -MMD -MP -save-temps --save-temps -v --verbose -shared --shared"},
    {BOTH, ROLE_UNWANTED, TAKES_VALUE, "-o --output-file -MF -MT -MQ"},
    {DIALECT_NVCC, ROLE_UNWANTED, TAKES_NOTHING,
     "-ptx --ptx -cubin --cubin -fatbin --fatbin -cuda --cuda -optix-ir --optix-ir -ltoir "
     "--ltoir -dw --device-w -lib --lib -link --link -run --run "
     "-gen-opt-lto --gen-opt-lto -keep --keep -objtemp --objdir-as-tempdir -dryrun "
     "--dryrun -clean --clean-targets -src-in-ptx --source-in-ptx -res-usage --resource-usage "
     "--generate-dependencies-with-compile --generate-nonsystem-dependencies-with-compile "
     "--generate-dependency-targets"},
    {DIALECT_NVCC, ROLE_UNWANTED, TAKES_VALUE,
     "-odir --output-directory -keep-dir --keep-dir -time --time -fdevice-time-trace "
     "--fdevice-time-trace --dependency-output --dependency-target-name -Werror "
     "--Werror"},
    {DIALECT_CLANG, ROLE_UNWANTED, TAKES_NOTHING,
     "-S -emit-llvm --cuda-host-only --cuda-device-only --offload-host-only "
     "--offload-device-only --cuda-compile-host-device -foffload-lto -gsplit-dwarf --coverage "
     "-fstack-usage"},
    {DIALECT_CLANG, ROLE_UNWANTED, TAKES_VALUE, "-MJ --serialize-diagnostics"},
    {DIALECT_CLANG, ROLE_UNWANTED, TAKES_SUFFIX,
     "-save-temps -save-stats -ftime-trace -flto -fsave-optimization-record "
     "-foptimization-record-file -fproc-stat-report -Wp,-M -MF -MT -Werror"},
    {DIALECT_NVCC, ROLE_RESPONSE_FILE, TAKES_VALUE, "--options-file -optf"},
    {BOTH, ROLE_RESPONSE_FILE, TAKES_SUFFIX, "@"},
    {BOTH, ROLE_INCLUDE_FOLDER, TAKES_ATTACHED, "-I --include-path --include-directory"},
    {BOTH, ROLE_INCLUDE_FOLDER, TAKES_ATTACHED, "-isystem --system-include"},
    {DIALECT_CLANG, ROLE_INCLUDE_FOLDER, TAKES_ATTACHED, "-iquote"},
    {DIALECT_CLANG, ROLE_INCLUDE_FOLDER, TAKES_ATTACHED, "-idirafter"},
    {BOTH, ROLE_INCLUDE_FILE, TAKES_VALUE, "-include --pre-include --include"},
    {DIALECT_CLANG, ROLE_INCLUDE_FILE, TAKES_VALUE, "-imacros"},
    {DIALECT_NVCC, ROLE_TOOL_PATH, TAKES_VALUE, "--compiler-bindir -ccbin"},
    {DIALECT_NVCC, ROLE_TOOL_PATH, TAKES_VALUE, "--libdevice-directory -ldir"},
    {DIALECT_CLANG, ROLE_TOOL_PATH, TAKES_VALUE, "--cuda-path"},
    {DIALECT_CLANG, ROLE_TOOL_PATH, TAKES_VALUE, "--sysroot"},
    {DIALECT_NVCC, ROLE_TARGET, TAKES_VALUE, "-arch --gpu-architecture -gencode --generate-code"},
    {DIALECT_NVCC, ROLE_REAL_TARGET, TAKES_VALUE, "-code --gpu-code"},
    {DIALECT_CLANG, ROLE_TARGET, TAKES_VALUE, "--cuda-gpu-arch --offload-arch"},
    {DIALECT_NVCC, ROLE_LANGUAGE, TAKES_VALUE, "-x --x"},
    {DIALECT_CLANG, ROLE_LANGUAGE, TAKES_ATTACHED, "-x"},
    {DIALECT_NVCC, ROLE_LINE_INFO, TAKES_NOTHING, "-lineinfo --generate-line-info"},
    {DIALECT_NVCC, ROLE_LINE_INFO, TAKES_NOTHING, "-G --device-debug"},
    {DIALECT_CLANG, ROLE_LINE_INFO, TAKES_NOTHING,
     "-g -g1 -g2 -g3 -ggdb -gmlt -gline-tables-only -gline-directives-only"},
    {BOTH, ROLE_OPTIMISATION, TAKES_SUFFIX, "-O"},
    {DIALECT_NVCC, ROLE_FOR_HOST, TAKES_VALUE, "-Xcompiler --compiler-options"},
    {DIALECT_NVCC, ROLE_FOR_PTXAS, TAKES_VALUE,
     "-Xptxas --ptxas-options -maxrregcount --maxrregcount"},
    {DIALECT_CLANG, ROLE_FOR_PTXAS, TAKES_VALUE, "-Xcuda-ptxas"},
    {DIALECT_NVCC, ROLE_FOR_LINKER, TAKES_NOTHING, "-dlto --dlink-time-opt -lto --lto"},
    {DIALECT_NVCC, ROLE_UNWANTED, TAKES_NOTHING, "-dc --device-c"},
    {BOTH, ROLE_OTHER, TAKES_ATTACHED, "-D -U"},
    {BOTH, ROLE_OTHER, TAKES_VALUE,
     "-Xlinker --linker-options -Xnvlink --nvlink-options -Xcudafe -Xcicc -Xfatbin -Xarchive "
     "-Xclang -Xpreprocessor -Xarch_host -Xarch_device -mllvm"},
};

typedef struct {
    Arena *arena;
    Dialect dialect;
    const char *folder;
    Flags *flags;
    uint32_t response_files;
    Error *error;
} FlagReader;

Strings split_command(Arena *arena, const char *command)
{
    Strings all = command_words(arena, command), words = {0};
    FOR_EACH (const char *, word, &all)
        if (**word)
            ARRAY_PUSH(arena, &words, *word);
    return words;
}

/* What follows the kind's name in a word, or NULL if the word is of another kind. */
static const char *after_name(const FlagKind *kind, const char *word)
{
    for (const char *name = kind->spellings; *name; name += *name == ' ') {
        size_t length = strcspn(name, " ");
        bool may_run_on =
            kind->takes == TAKES_SUFFIX || (kind->takes == TAKES_ATTACHED && name[1] != '-');
        if (strncmp(word, name, length) == 0 &&
            (!word[length] || may_run_on || (word[length] == '=' && kind->takes != TAKES_NOTHING)))
            return word + length;
        name += length;
    }
    return NULL;
}

static bool is_input_file(const char *word)
{
    return *word != '-' && *word != '@' && has_extension(word, "cu c cc cpp cxx C o obj a so");
}

/* Reads the flag at words[*at], and moves past it. */
static Flag next_flag(const FlagReader *r, const Strings *words, uint32_t *at)
{
    const char *word = words->items[(*at)++], *rest = NULL;
    const char *next = *at < words->count ? words->items[*at] : NULL;
    const FlagKind *kind = KINDS;
    while (kind < KINDS + COUNT_OF(KINDS) &&
           !((kind->dialects & r->dialect) && (rest = after_name(kind, word))))
        kind++;
    Flag flag = {is_input_file(word) ? ROLE_UNWANTED : ROLE_OTHER, word, NULL, {0}, false};
    bool takes_next = *word == '-' && next && *next != '-' && *next != '@' && !is_input_file(next);
    if (rest) {
        flag.role = kind->role;
        flag.name = arena_copy(r->arena, kind->spellings, strcspn(kind->spellings, " "));
        flag.value = *rest ? rest + (*rest == '=') : NULL;
        takes_next =
            next && !*rest && (kind->takes == TAKES_VALUE || kind->takes == TAKES_ATTACHED);
    }
    ARRAY_PUSH(r->arena, &flag.words, word);
    if (takes_next)
        ARRAY_PUSH(r->arena, &flag.words, flag.value = words->items[(*at)++]);
    return flag;
}

/* Links stay as they are, unless a `..` after one makes that wrong. */
static const char *absolute_path(const FlagReader *r, const char *path)
{
    const char *plain = path_from(r->arena, r->folder, path);
    const char *whole = is_absolute(path) ? path : path_in(r->arena, r->folder, path);
    const char *real = strstr(whole, "..") ? real_path(r->arena, whole) : NULL;
    const char *real_plain = real ? real_path(r->arena, plain) : NULL;
    return real && !(real_plain && equals(real, real_plain)) ? real : plain;
}

bool is_safe_for_host(const char *path)
{
    return !strpbrk(path, TOOLCHAIN.shell_characters) && !strpbrk(path, ",\n");
}

Flag with_path(Arena *arena, Flag model, const char *path)
{
    Flag flag = {model.role, model.name, path, {0}, model.is_for_host};
    const char *joint = flag.role == ROLE_TOOL_PATH ? "=" : equals(flag.name, "-I") ? "" : NULL;
    if (flag.is_for_host) {
        ARRAY_PUSH(arena, &flag.words,
                   arena_format(arena, "-Xcompiler=%s,\"%s\"", flag.name, path));
    } else if (joint) {
        ARRAY_PUSH(arena, &flag.words, arena_format(arena, "%s%s%s", flag.name, joint, path));
    } else if (flag.role != ROLE_RESPONSE_FILE) {
        ARRAY_PUSH(arena, &flag.words, flag.name);
        ARRAY_PUSH(arena, &flag.words, path);
    }
    return flag;
}

/* A name that leads nowhere from the folder is for the compiler to look up. */
static void add_path(FlagReader *r, Flag flag, const char *path)
{
    const char *whole = absolute_path(r, path);
    bool is_there = flag.role == ROLE_INCLUDE_FOLDER || real_path(r->arena, whole);
    ARRAY_PUSH(r->arena, r->flags, with_path(r->arena, flag, is_there ? whole : path));
}

static bool read_words(FlagReader *r, const Strings *words);

static bool read_response_file(FlagReader *r, const char *name)
{
    const char *path = absolute_path(r, name);
    if (!file_facts(path).is_file)
        return fail(r->error,
                    "%s: this file of compiler flags is missing; configure the build again", path);
    if (++r->response_files > MOST_RESPONSE_FILES)
        return fail(r->error, "%s: files of compiler flags name each other without end", path);
    Text text = read_whole_file(r->arena, path);
    Strings words = split_command(r->arena, text_string(&text));
    return read_words(r, &words);
}

static bool names_files(const Flag *flag)
{
    return flag->value && flag->role >= ROLE_RESPONSE_FILE && flag->role <= ROLE_TOOL_PATH;
}

/* The value of -Xcompiler is a list of gcc's flags, which are clang's too. Paths are taken out of
 * it, and flags that write files are dropped. Any other list stays as it is. */
static void add_host_flags(FlagReader *r, Flag list)
{
    FlagReader host = {.arena = r->arena, .dialect = DIALECT_CLANG};
    Strings words = split_command(r->arena, replace_all(r->arena, list.value, ",", " "));
    Strings kept = {0};
    for (uint32_t at = 0; at < words.count;) {
        Flag flag = next_flag(&host, &words, &at);
        bool is_include = flag.role == ROLE_INCLUDE_FOLDER || flag.role == ROLE_INCLUDE_FILE;
        flag.is_for_host = true;
        if (is_include && flag.value && is_safe_for_host(absolute_path(r, flag.value)))
            add_path(r, flag, flag.value);
        else if (flag.role != ROLE_UNWANTED)
            ARRAY_APPEND(r->arena, &kept, &flag.words);
    }
    if (kept.count < words.count) {
        list.value = join_with(r->arena, &kept, ",");
        list.words = (Strings){0};
        ARRAY_PUSH(r->arena, &list.words, arena_format(r->arena, "-Xcompiler=%s", list.value));
    }
    if (kept.count)
        ARRAY_PUSH(r->arena, r->flags, list);
}

bool asks_for_lto(const Flag *flag)
{
    return flag->role == ROLE_FOR_LINKER ||
           (names_target(flag) && flag->value && strstr(flag->value, "lto_"));
}

bool tunes_assembler(const Flag *flag)
{
    return flag->role == ROLE_FOR_PTXAS && !(flag->value && is_one_of(flag->value, "-v --verbose"));
}

static void add_relocatable_code(FlagReader *r)
{
    Flag flag = {ROLE_OTHER, "-rdc=true", NULL, {0}, false};
    ARRAY_PUSH(r->arena, &flag.words, flag.name);
    if (!contains_flag(r->arena, r->flags, &flag))
        ARRAY_PUSH(r->arena, r->flags, flag);
}

/* To nvcc, each flag that names a file takes a list. */
static bool add_paths(FlagReader *r, Flag flag)
{
    Strings paths = split_at(r->arena, flag.value, r->dialect == DIALECT_NVCC ? ',' : '\0');
    FOR_EACH (const char *, path, &paths) {
        add_path(r, flag, *path);
        if (flag.role == ROLE_RESPONSE_FILE && !read_response_file(r, *path))
            return false;
    }
    return true;
}

static bool add_flag(FlagReader *r, Flag flag)
{
    if (names_files(&flag))
        return add_paths(r, flag);
    if (equals(flag.name, "-dc") || asks_for_lto(&flag))
        add_relocatable_code(r);
    if (flag.role == ROLE_FOR_HOST && flag.value)
        add_host_flags(r, flag);
    else if (flag.role != ROLE_UNWANTED)
        ARRAY_PUSH(r->arena, r->flags, flag);
    return true;
}

static bool read_words(FlagReader *r, const Strings *words)
{
    for (uint32_t at = 0; at < words->count;)
        if (!add_flag(r, next_flag(r, words, &at)))
            return false;
    return true;
}

bool read_flags(Arena *arena, Dialect dialect, const Strings *words, const char *folder,
                Flags *flags, Error *error)
{
    return read_words(&(FlagReader){arena, dialect, folder, flags, 0, error}, words);
}

Strings words_of_flags(Arena *arena, const Flags *flags)
{
    Strings words = {0};
    FOR_EACH (const Flag, flag, flags)
        ARRAY_APPEND(arena, &words, &flag->words);
    return words;
}

const char *flag_text(Arena *arena, const Flag *flag)
{
    return join_with(arena, &flag->words, " ");
}

const Flag *flag_with_role(const Flags *flags, FlagRole role)
{
    const Flag *found = NULL;
    FOR_EACH (const Flag, flag, flags)
        if (flag->role == role)
            found = flag;
    return found;
}

Flags combine_flags(Arena *arena, const Flags *flags, const Flags *more)
{
    Flags all = {0};
    bool replaces_targets = flag_with_role(more, ROLE_TARGET);
    FOR_EACH (const Flag, flag, flags)
        if (!names_target(flag) || !replaces_targets)
            ARRAY_PUSH(arena, &all, *flag);
    ARRAY_APPEND(arena, &all, more);
    return all;
}

bool contains_flag(Arena *arena, const Flags *flags, const Flag *wanted)
{
    const char *text = flag_text(arena, wanted);
    FOR_EACH (const Flag, flag, flags)
        if (equals(flag_text(arena, flag), text))
            return true;
    return false;
}

FlagEdits edits_between(Arena *arena, const Flags *before, const Flags *after)
{
    FlagEdits edits = {0};
    FOR_EACH (const Flag, flag, before)
        if (flag->words.count && !contains_flag(arena, after, flag))
            ARRAY_PUSH(arena, &edits, (FlagEdit){*flag, true});
    FOR_EACH (const Flag, flag, after)
        if (flag->words.count && !contains_flag(arena, before, flag))
            ARRAY_PUSH(arena, &edits, (FlagEdit){*flag, false});
    return edits;
}
