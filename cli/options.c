#include "cli/options.h"

#include "cli/commands.h"
#include "cli/progress.h"
#include "support/os/disk.h"
#include "support/os/path_syntax.h"
#include "support/os/threads.h"

#include <getopt.h>

enum { DOCUMENT_ROWS = 20, SCREEN_ROWS = 5, MOST_THREADS = 256, COMPILE_SECONDS = 1800 };

/* Only o, j, p and h are short options too. The other letters just tell the long ones apart. */
static const struct option LONG_OPTIONS[] = {
    {"format", required_argument, NULL, 'f'},
    {"output", required_argument, NULL, 'o'},
    {"function", required_argument, NULL, 'F'},
    {"arch", required_argument, NULL, 'a'},
    {"top", required_argument, NULL, 't'},
    {"jobs", required_argument, NULL, 'j'},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'V'},
    {"ptxas", optional_argument, NULL, 'P'},
    {"ptxas-a", required_argument, NULL, '3'},
    {"ptxas-b", required_argument, NULL, '4'},
    {"sass", no_argument, NULL, 'S'},
    {"no-ptxas", no_argument, NULL, 'n'},
    {"patch", no_argument, NULL, 'D'},
    {"pair", required_argument, NULL, 'r'},
    {"max-growth", required_argument, NULL, 'g'},
    {"deny", required_argument, NULL, 'd'},
    {"require", required_argument, NULL, 'R'},
    {"exit-code", no_argument, NULL, 'x'},
    {"fold", no_argument, NULL, 'l'},
    {"target", required_argument, NULL, 'T'},
    {"optix", required_argument, NULL, 'O'},
    {"block", required_argument, NULL, 'B'},
    {"flags", required_argument, NULL, 'G'},
    {"flags-a", required_argument, NULL, '1'},
    {"flags-b", required_argument, NULL, '2'},
    {"build-dir", required_argument, NULL, 'p'},
    {"compiler", required_argument, NULL, 'C'},
    {"time-limit", required_argument, NULL, 'L'},
    {"confirm", no_argument, NULL, 'c'},
    {"unfold", no_argument, NULL, 'u'},
    {"configure", optional_argument, NULL, 'N'},
    {"ignore", required_argument, NULL, 'I'},
    {"keep", required_argument, NULL, 'K'},
    {0},
};

static const char COMMON_OPTIONS[] = "foFatjhV";

typedef struct {
    Arena *arena;
    Options *options;
    Error *error;
    bool is_given[128];
} Parser;

static const char USAGE[] =
    "usage: ptxdiff [OPTION...] A B        explain why two files, or two folders, differ\n"
    "       ptxdiff review [BASE[..HEAD]] [PATH...]\n"
    "                                      compile what a git branch touches, and compare\n"
    "       ptxdiff profile FILE           what it holds, how it was built, what would shrink "
    "it\n"
    "       ptxdiff show FILE              its canonical listing, free of noise\n"
    "       ptxdiff check PATH...          what stops files from loading, linking or running\n"
    "       ptxdiff explain [TOPIC]        a short lesson; without a topic, the list of them\n"
    "\n"
    "A file is PTX, CUDA source (.cu), cuobjdump output, a bin2c array, a cubin, a listing\n"
    "of SASS, or a binary that holds PTX or cubins. - is standard input.\n"
    "\n"
    "  --format FORMAT      yaml, json, text, markdown or html (default: yaml; for review,\n"
    "                       show and explain, text)\n"
    "  -o, --output FILE    write the report there\n"
    "  --function PATTERN   only functions whose name holds PATTERN; * and ? are wildcards\n"
    "  --arch sm_NN         only the modules for that target\n"
    "  --top N|all          rows in each list (default: 20; in text, 5)\n"
    "  -j, --jobs N         threads (default: one for each processor)\n"
    "  -h, --help           this text\n"
    "  --version            the version\n"
    "To compare or review:\n"
    "  --patch              add the instruction diff\n"
    "  --unfold             in it, show the instructions of every math routine\n"
    "  --pair X=Y           only function X of A and function Y of B; A and B may be one file\n"
    "  --ptxas[=PATH]       assemble PTX too, for registers, spills and code size (profile "
    "and check too)\n"
    "  --no-ptxas           do not assemble what is compiled (profile and check too)\n"
    "  --ptxas-a=PATH       the assembler for A only, as to compare two releases on one file\n"
    "  --ptxas-b=PATH       the assembler for B only\n"
    "  --sass               add the diff of the machine code; this needs nvdisasm\n"
    "                       (profile and show: take a binary's cubins in place of its PTX)\n"
    "  --block XxYxZ        the shape of a thread block (profile and check too)\n"
    "  --max-growth N|N%    fail if B is more than N bytes, or N percent, larger than A\n"
    "  --deny ID[,ID...]    fail on these causes, hazards, problems, changes, or `slower`\n"
    "  --require RESULTS    fail unless the results are proved `same`, or at least `rounding`\n"
    "  --exit-code          fail if the verdict is `different`\n"
    "  --ignore PATTERN     let gates pass over these files if they cannot be looked at\n"
    "To review:\n"
    "  --configure[=CMD]    give each side its own build, by CMake, Meson or a command that\n"
    "                       writes compile_commands.json; this runs the branch's scripts\n"
    "To compile, for review or a .cu file:\n"
    "  -p, --build-dir DIR  take the flags from its compile_commands.json (review looks for "
    "one)\n"
    "  --flags FLAGS        add these flags\n"
    "  --flags-a FLAGS      add these for A only\n"
    "  --flags-b FLAGS      add these for B only\n"
    "  --compiler PATH      nvcc or clang++ (default: the build's, or the first that is "
    "found)\n"
    "  --time-limit N       seconds for each run of the compiler (default: 1800)\n"
    "  --keep DIR           keep the PTX in DIR/a and DIR/b\n"
    "  --confirm            compile again with the advised flags, and say what is left\n"
    "To show:\n"
    "  --fold               print each libdevice routine as one line\n"
    "To check:\n"
    "  --target sm_NN       the GPU that must load the file\n"
    "  --optix X.Y.Z        the release of OptiX that must load it\n"
    "\n"
    "Exit status: 0, report written; 1, a gate or a check failed; 2, bad usage or input.\n";

void write_usage(Text *out)
{
    text_add(out, USAGE);
}

static bool parse_format(Parser *p, const char *name)
{
    static const char *const NAMES[] = {"yaml", "json", "text", "markdown", "html"};
    for (Format format = 0; format < COUNT_OF(NAMES); format++) {
        p->options->format = format;
        if (equals(name, NAMES[format]))
            return true;
    }
    return fail(p->error, "--format takes yaml, json, text, markdown or html, not '%s'", name);
}

static bool parse_count(Parser *p, const char *option, const char *text, uint32_t most,
                        uint32_t *count)
{
    unsigned long long value = text[strspn(text, "0123456789")] ? 0 : strtoull(text, NULL, 10);
    *count = (uint32_t)MIN(value, most);
    return value || fail(p->error, "%s takes a whole number from 1 up, not '%s'", option, text);
}

static bool parse_arch(Parser *p, const char *arch)
{
    const char *number =
        starts_with(arch, "sm_") || starts_with(arch, "compute_") ? strchr(arch, '_') + 1 : "";
    p->options->arch = arch;
    return strspn(number, "0123456789") ||
           fail(p->error, "--arch takes a target such as sm_80, not '%s'", arch);
}

static bool parse_pair(Parser *p, const char *names)
{
    const char *sign = strchr(names, '=');
    if (p->options->pair[0])
        return fail(p->error, "--pair can be given only once");
    if (!sign || sign == names || !sign[1])
        return fail(p->error, "--pair takes two names of functions, as in old=new, not '%s'",
                    names);
    p->options->pair[0] = arena_copy(p->arena, names, (size_t)(sign - names));
    p->options->pair[1] = sign + 1;
    return true;
}

/* --ptxas names the assembler of both sides. */
static bool name_assembler(Parser *p, int letter, const char *path)
{
    for (int side = 0; side < 2; side++) {
        if (letter != 'P' && letter != '3' + side)
            continue;
        if (p->options->ptxas[side])
            return fail(
                p->error,
                "a side can have only one assembler; --ptxas-a and --ptxas-b give one for each");
        p->options->ptxas[side] = path;
    }
    return true;
}

static void split_ids(Parser *p, const char *list)
{
    /* The added comma keeps an empty id at the end, for the gate to refuse. */
    Strings ids = split_at(p->arena, arena_format(p->arena, "%s,", list), ',');
    ARRAY_APPEND(p->arena, &p->options->denied, &ids);
}

/* Each time that the option is given adds to the last. */
static bool add_flags(Parser *p, const char **flags, const char *more)
{
    *flags = arena_format(p->arena, "%s %s", *flags ? *flags : "", more);
    return true;
}

static bool take_value(Parser *p, int letter, const char *value)
{
    Options *options = p->options;
    const char **strings[128] = {
        ['o'] = &options->output_path,      ['F'] = &options->function,
        ['T'] = &options->target,           ['O'] = &options->optix,
        ['p'] = &options->compile.database, ['C'] = &options->compile.compiler,
    };
    if (strings[letter])
        *strings[letter] = value;
    switch (letter) {
    case 'f':
        return parse_format(p, value);
    case 'a':
        return parse_arch(p, value);
    case 'B':
        return parse_block_shape(value, &options->block) ||
               fail(p->error,
                    "--block takes a shape of at most 1024 threads, such as 256 or 16x16, not '%s'",
                    value);
    case 'r':
        return parse_pair(p, value);
    case 't':
        options->top = NONE;
        return equals(value, "all") || parse_count(p, "--top", value, NONE, &options->top);
    case 'j':
        return parse_count(p, "-j", value, MOST_THREADS, &options->threads);
    case 'L':
        return parse_count(p, "--time-limit", value, NONE, &options->compile.seconds);
    case 'G':
        return add_flags(p, &options->compile.flags, value);
    case '1':
    case '2':
        return add_flags(p, &options->compile.side_flags[letter - '1'], value);
    case 'P':
    case '3':
    case '4':
        return name_assembler(p, letter, value);
    case 'g':
        ARRAY_PUSH(p->arena, &options->growth_limits, value);
        return true;
    case 'R':
        ARRAY_PUSH(p->arena, &options->required, value);
        return true;
    case 'd':
        split_ids(p, value);
        return true;
    case 'I':
        ARRAY_PUSH(p->arena, &options->ignored, with_slashes(p->arena, value));
        return *value || fail(p->error, "--ignore takes a pattern, such as 'tests/*.cuh'");
    case 'K':
        options->compile.keep = with_slashes(p->arena, value);
        return *value || fail(p->error, "--keep takes a folder");
    case 1:
        ARRAY_PUSH(p->arena, &options->operands, value);
        return true;
    default:
        return true;
    }
}

static bool read_arguments(Parser *p, int argc, char **argv)
{
    /* The leading "-" lets options follow operands whatever the environment says. */
    for (int letter, before = optind;
         (letter = getopt_long(argc, argv, "-:o:j:p:h", LONG_OPTIONS, NULL)) != -1;
         before = optind) {
        if (letter == '?' || letter == ':')
            return fail(p->error, letter == ':' ? "%s needs a value" : "unknown option %s",
                        argv[before]);
        p->is_given[letter] = true;
        if (letter == 'N')
            p->options->compile.configure = optarg ? optarg : "";
        else if (optarg && !take_value(p, letter, optarg))
            return false;
    }
    for (; optind < argc; optind++)
        ARRAY_PUSH(p->arena, &p->options->operands, argv[optind]);
    return true;
}

static bool choose_command(Parser *p)
{
    Strings *operands = &p->options->operands;
    const Command *command = p->options->command =
        find_command(operands->count ? operands->items[0] : "");
    const char *name = *command->name ? command->name : "a comparison";
    if (*command->name) {
        operands->items++;
        operands->count--;
    }
    for (const struct option *option = LONG_OPTIONS; option->name; option++)
        if (p->is_given[option->val] && !strchr(COMMON_OPTIONS, option->val) &&
            !strchr(command->options, option->val))
            return fail(p->error, "--%s does not go with %s", option->name, name);
    return (operands->count >= command->fewest_operands &&
            operands->count <= command->most_operands) ||
           fail(p->error, "%s takes %s", name, command->operands);
}

/* So a report names a file alike on every system. */
static void respell_paths(Arena *arena, Options *options)
{
    FOR_EACH (const char *, operand, &options->operands)
        *operand = with_slashes(arena, *operand);
    if (options->compile.database)
        options->compile.database = with_slashes(arena, options->compile.database);
}

bool parse_options(Arena *arena, int argc, char **argv, Options *options, Error *error)
{
    Parser p = {.arena = arena, .options = options, .error = error};
    *options = (Options){.threads = processor_count(),
                         .compile = {.seconds = COMPILE_SECONDS, .start = file_time_now()}};
    if (!read_arguments(&p, argc, argv))
        return false;
    options->wants_help = p.is_given['h'];
    options->wants_version = p.is_given['V'];
    if (options->wants_help || options->wants_version)
        return true;
    options->patch = p.is_given['D'];
    options->confirm = p.is_given['c'];
    options->unfold = p.is_given['u'];
    options->fold = p.is_given['l'];
    options->exit_code = p.is_given['x'];
    options->sass = p.is_given['S'];
    bool names_side = p.is_given['3'] || p.is_given['4'];
    options->assembles = p.is_given['P'] || names_side ? ASSEMBLE_ALL
                         : p.is_given['n']             ? ASSEMBLE_NOTHING
                                                       : ASSEMBLE_WHAT_IS_COMPILED;
    respell_paths(arena, options);
    if (names_side && options->operands.count == 1 &&
        !*find_command(options->operands.items[0])->name) {
        const char *only = options->operands.items[0];
        ARRAY_PUSH(arena, &options->operands, only);
    }
    if (!choose_command(&p))
        return false;
    if (options->pair[0] && options->function)
        return fail(error, "--pair does not go with --function");
    if (p.is_given['n'] && (options->assembles == ASSEMBLE_ALL || options->sass))
        return fail(error, "--%s does not go with --no-ptxas", options->sass ? "sass" : "ptxas");
    if (!p.is_given['f'])
        options->format = options->command->default_format;
    if (!p.is_given['t'])
        options->top = options->format == FORMAT_TEXT ? SCREEN_ROWS : DOCUMENT_ROWS;
    options->patch_top = p.is_given['t'] ? options->top : DOCUMENT_ROWS;
    if (options->output_path && equals(options->output_path, "-"))
        options->output_path = NULL;
    return true;
}

Request request_from(const Options *options)
{
    return (Request){.arch = options->arch,
                     .function = options->pair[0] ? options->pair[1] : options->function,
                     .pair = {options->pair[0], options->pair[1]},
                     .ptxas = {options->ptxas[0], options->ptxas[1]},
                     .wants_sass = options->sass,
                     .assembles = options->assembles,
                     .block = options->block,
                     .wants_patch = options->patch,
                     .unfolds = options->unfold,
                     .wants_listings = options->format == FORMAT_HTML,
                     .most_functions = options->patch_top,
                     .threads = options->threads,
                     .on_progress = options->progress ? progress_note : NULL,
                     .progress_context = options->progress};
}
