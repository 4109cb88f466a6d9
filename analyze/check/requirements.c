#include "analyze/check/requirements.h"

#include "support/text.h"

#define ATOMICS "atom|red"
#define ACCESSES "ld|st|atom|red"
#define HALF "f16|f16x2"
#define BRAIN_HALF "bf16|bf16x2"
#define INTEGER_64 "b64|s64|u64"
#define ROUNDED "rn|rz|rm|rp"

/* A pattern is the opcode, or * for any, then the modifiers that must all be there; | separates
 * alternatives. An instruction needs the most that any of its rows asks for.
 * tests/full/test_check.py compares the rows with ptxas. */
// clang-format off
static const struct {
    const char *pattern;
    Requirement needs;
} RULES[] = {
#define NEEDS(ptx, sm) {.version = (ptx), .lowest = {.number = (sm)}}
    /* Arithmetic */
    {"fma f64", NEEDS("1.4", 10)},
    {"* approx|full|ftz", NEEDS("1.4", 10)},
    {"fma f32", NEEDS("2.0", 20)},
    {"div|rcp|sqrt f32 " ROUNDED, NEEDS("1.4", 20)},
    {"add|sub|mul f32 rm|rp", NEEDS("1.0", 20)},
    {"copysign|testp|popc|clz|bfind|brev|bfe|bfi|prmt", NEEDS("2.0", 20)},
    {"tanh", NEEDS("7.0", 75)},
    {"add|sub cc", NEEDS("1.2", 10)},
    {"addc", NEEDS("1.2", 10)},
    {"subc", NEEDS("1.3", 10)},
    {"madc", NEEDS("3.0", 20)},
    {"mad cc", NEEDS("3.0", 20)},
    {"* cc " INTEGER_64, NEEDS("4.3", 20)},
    {"shf", NEEDS("3.1", 32)},
    {"lop3", NEEDS("4.3", 50)},
    {"dp2a|dp4a", NEEDS("5.0", 61)},
    {"fns", NEEDS("6.0", 30)},
    {"bmsk|szext", NEEDS("7.6", 70)},
    {"min|max NaN", NEEDS("7.0", 80)},
    {"min|max xorsign", NEEDS("7.2", 86)},
    {"min|max relu", NEEDS("8.0", 90)},
    {"add|min|max s16x2|u16x2", NEEDS("8.0", 90)},
    {"* f32x2", NEEDS("8.6", 100)},
    {"vadd|vsub|vabsdiff|vmin|vmax|vshl|vshr|vmad|vset", NEEDS("2.0", 20)},
    {"vadd2|vsub2|vavrg2|vabsdiff2|vmin2|vmax2|vset2", NEEDS("3.0", 30)},
    {"vadd4|vsub4|vavrg4|vabsdiff4|vmin4|vmax4|vset4", NEEDS("3.0", 30)},
    /* Narrow floats */
    {"add|sub|mul|fma|set|setp " HALF, NEEDS("4.2", 53)},
    {"neg " HALF, NEEDS("6.0", 53)},
    {"abs " HALF, NEEDS("6.5", 53)},
    {"ex2 " HALF, NEEDS("7.0", 75)},
    {"min|max " HALF, NEEDS("7.0", 80)},
    {"* relu|tf32|" BRAIN_HALF, NEEDS("7.0", 80)},
    {"add|sub|mul|set|setp|ex2|tanh|" ATOMICS " " BRAIN_HALF, NEEDS("7.8", 90)},
    {"cvt f16x2 f32", NEEDS("7.0", 80)},
    {"cvt f32.bf16", NEEDS("7.1", 80)},
    {"cvt e4m3x2|e5m2x2", NEEDS("7.8", 89)},
    {"cvt pack", NEEDS("6.5", 72)},
    /* Memory */
    {"cvta|isspacep|ldu|prefetch|prefetchu", NEEDS("2.0", 20)},
    {"ld|st ca|cg|cs|cv|lu|wb|wt", NEEDS("2.0", 20)},
    {"ld nc", NEEDS("3.1", 32)},
    {ACCESSES " relaxed|acquire|release|acq_rel", NEEDS("6.0", 70)},
    {"ld|st L1::evict_first|L1::evict_last|L1::no_allocate", NEEDS("7.4", 70)},
    {"ld L2::64B|L2::128B", NEEDS("7.4", 75)},
    {"* L2::256B|L2::cache_hint", NEEDS("7.4", 80)},
    {"createpolicy|discard|applypriority", NEEDS("7.4", 80)},
    {"* shared::cta", NEEDS("7.8", 10)},
    {"* cluster|shared::cluster", NEEDS("7.8", 90)},
    {"mapa|getctarank|griddepcontrol|stmatrix", NEEDS("7.8", 90)},
    {"* b128", NEEDS("8.3", 70)},
    {"ld|st v8 b32|s32|u32|f32", NEEDS("8.8", 100)},
    {"alloca|stacksave|stackrestore", NEEDS("7.3", 52)},
    {"cp|mbarrier|redux", NEEDS("7.0", 80)},
    {"cp bulk", NEEDS("8.0", 90)},
    {"multimem", NEEDS("8.1", 90)},
    /* Atomics */
    {"atom", NEEDS("1.0", 11)},
    {"red", NEEDS("1.2", 11)},
    {ATOMICS " shared", NEEDS("1.0", 12)},
    {ATOMICS " " INTEGER_64, NEEDS("1.2", 12)},
    {ATOMICS " shared " INTEGER_64, NEEDS("2.0", 20)},
    {ATOMICS " and|or|xor|min|max " INTEGER_64, NEEDS("3.1", 32)},
    {ATOMICS " f32", NEEDS("2.0", 20)},
    {ATOMICS " f64|cta|gpu|sys", NEEDS("5.0", 60)},
    {ATOMICS " f16x2", NEEDS("6.2", 60)},
    {ATOMICS " f16|b16", NEEDS("6.3", 70)},
    {ATOMICS " v2|v4|v8", NEEDS("8.1", 90)},
    {"atom b128", NEEDS("8.3", 90)},
    /* Threads that work together */
    {"membar", NEEDS("1.4", 10)},
    {"membar sys", NEEDS("2.0", 20)},
    {"fence|match|wmma", NEEDS("6.0", 70)},
    {"fence async", NEEDS("8.0", 90)},
    {"bar arrive|red", NEEDS("2.0", 20)},
    {"bar warp", NEEDS("6.0", 30)},
    {"barrier", NEEDS("6.0", 30)},
    {"mbarrier try_wait", NEEDS("7.8", 90)},
    {"mbarrier expect_tx|complete_tx", NEEDS("8.0", 90)},
    {"vote", NEEDS("1.2", 12)},
    {"vote ballot", NEEDS("2.0", 20)},
    {"shfl", NEEDS("3.0", 30)},
    {"shfl|vote sync", NEEDS("6.0", 30)},
    {"activemask", NEEDS("6.2", 30)},
    {"nanosleep", NEEDS("6.2", 70)},
    {"elect", NEEDS("8.0", 90)},
    /* Tensor cores */
    {"wmma aligned", NEEDS("6.3", 70)},
    {"mma", NEEDS("6.4", 70)},
    {"mma m16n8k8", NEEDS("6.5", 75)},
    {"mma m16n8k16|f64", NEEDS("7.0", 80)},
    {"mma e4m3|e5m2", NEEDS("8.4", 89)},
    {"ldmatrix", NEEDS("6.5", 75)},
    {"movmatrix", NEEDS("7.8", 75)},
    {"setmaxnreg", {"8.0", {90, 'a'}, 0}},
    {"wgmma", {"8.0", {90, 'a'}, 90}},
    {"tcgen05", {"8.6", {100, 'a'}, 110}},
};
// clang-format on

static const Requirement GENERIC_ADDRESS = NEEDS("2.0", 20);
static const Requirement UNSYNCHRONISED_WARP = {.version = "1.0", .highest = 62};

enum { LONGEST_WORD = 24 };

typedef bool WordTest(const Form *form, const char *word);

static bool is_opcode(const Form *form, const char *word)
{
    return equals(word, "*") ||
           (starts_with(form->text, word) && strcspn(form->text, ".") == strlen(word));
}

/* Tests the alternatives that stand before the next space. */
static bool has_any(const Form *form, const char *words, WordTest *test)
{
    for (;; words++) {
        char word[LONGEST_WORD + 1] = "";
        size_t length = strcspn(words, "| ");
        memcpy(word, words, MIN(length, LONGEST_WORD));
        if (test(form, word))
            return true;
        words += length;
        if (*words != '|')
            return false;
    }
}

static bool matches(const Form *form, const char *pattern)
{
    if (!has_any(form, pattern, is_opcode))
        return false;
    for (const char *space = strchr(pattern, ' '); space; space = strchr(space + 1, ' '))
        if (!has_any(form, space + 1, has_modifier))
            return false;
    return true;
}

static void tighten(Requirement *total, Requirement part)
{
    if (is_older(total->version, part.version))
        total->version = part.version;
    if (part.lowest.number > total->lowest.number || part.lowest.suffix)
        total->lowest = part.lowest;
    if (part.highest)
        total->highest = part.highest;
}

Requirement requirement_of(const Form *form, const char *ptx_version)
{
    Requirement total = NEEDS("1.0", 10);
    /* The modifiers of an opcode that is newer than the table may mean something else. */
    if (form->opcode == OP_UNKNOWN)
        return total;
    for (size_t i = 0; i < COUNT_OF(RULES); i++)
        if (matches(form, RULES[i].pattern))
            tighten(&total, RULES[i].needs);
    if (matches(form, ACCESSES) && form->space == SPACE_GENERIC)
        tighten(&total, GENERIC_ADDRESS);
    if (matches(form, "shfl|vote") && !has_modifier(form, "sync") && !is_older(ptx_version, "6.4"))
        tighten(&total, UNSYNCHRONISED_WARP);
    return total;
}

bool is_met_by(Requirement requirement, Target target)
{
    bool is_known = first_version_with(target) != NULL;
    bool was_dropped = is_known && requirement.highest && target.number > requirement.highest;
    bool lacks_suffix = is_known && requirement.lowest.suffix && !target.suffix;
    return target.number >= requirement.lowest.number && !was_dropped && !lacks_suffix;
}
