#include "analyze/causes/fix_flags.h"

#include "support/text.h"

/* The other ways to write a flag that a fix names. "A=B" also stands for the two arguments A B. */
static const struct {
    const char *usual, *others;
} SPELLINGS[] = {
    {"--use_fast_math", "-use_fast_math"},
    {"-lineinfo", "--generate-line-info"},
    {"-G", "--device-debug"},
    {"--fmad=false", "-fmad=false"},
    {"--ftz=true", "-ftz=true"},
    {"--ftz=false", "-ftz=false"},
    {"--prec-div=true", "-prec-div=true"},
    {"--prec-div=false", "-prec-div=false"},
    {"--prec-sqrt=true", "-prec-sqrt=true"},
    {"--prec-sqrt=false", "-prec-sqrt=false"},
    {"-rdc=true", "--relocatable-device-code=true"},
    {"-Ofc=max", "--Ofast-compile=max -Ofc=mid --Ofast-compile=mid -Ofc=min --Ofast-compile=min"},
    {"-DNDEBUG", "-D=NDEBUG -DNDEBUG=1"},
    {"-g", "-g2 -g3 -ggdb"},
    {"-gline-tables-only", "-g1 -gmlt -gline-directives-only"},
    {"-fgpu-rdc", "-fcuda-rdc"},
};

Strings flag_list(Arena *arena, const char *flags)
{
    return flags ? split_at(arena, flags, ' ') : (Strings){0};
}

static const char *usual_spelling(const char *argument)
{
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++)
        if (is_one_of(argument, SPELLINGS[i].others))
            return SPELLINGS[i].usual;
    return argument;
}

/* How many arguments from `at` on spell one of the flags: 0, 1 or 2. */
static uint32_t spelled_at(Arena *arena, const Strings *arguments, uint32_t at, const char *flags)
{
    const char *const *argument = &arguments->items[at];
    if (is_one_of(usual_spelling(argument[0]), flags))
        return 1;
    if (at + 1 == arguments->count)
        return 0;
    const char *joined = arena_format(arena, "%s=%s", argument[0], argument[1]);
    return is_one_of(usual_spelling(joined), flags) ? 2 : 0;
}

static bool has_flag(Arena *arena, const Strings *arguments, const char *flag)
{
    for (uint32_t at = 0; at < arguments->count; at++)
        if (spelled_at(arena, arguments, at, flag))
            return true;
    return false;
}

Strings apply_fix_flags(Arena *arena, const Strings *arguments, FixFlags flags)
{
    Strings fixed = {0}, added = flag_list(arena, flags.add);
    for (uint32_t at = 0; at < arguments->count;) {
        uint32_t length = flags.drop ? spelled_at(arena, arguments, at, flags.drop) : 0;
        if (!length)
            ARRAY_PUSH(arena, &fixed, arguments->items[at]);
        at += MAX(length, 1);
    }
    for (uint32_t i = 0; i < added.count; i++)
        if (!has_flag(arena, &fixed, added.items[i]))
            ARRAY_PUSH(arena, &fixed, added.items[i]);
    return fixed;
}
