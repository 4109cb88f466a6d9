#include "report/words/config_words.h"

#include "support/map.h"
#include "support/text.h"

enum { MOST_GROUPS = 3, MOST_ARGUMENTS_NAMED = 4 };

/* The configurations of one kernel, or several kernels, of which the same is to be said. */
typedef struct {
    const ConfigChange *first;
    const char *text;
    Strings functions;
    uint32_t count;
} ConfigGroup;

static bool reads_alike(const ConfigSetting *a, const ConfigSetting *b)
{
    return equals(a->name, b->name) && equals(a->values[SIDE_A], b->values[SIDE_A]) &&
           equals(a->values[SIDE_B], b->values[SIDE_B]);
}

/* The arguments that changed as this one did. None, if an earlier one is among them. */
static Strings arguments_like(Arena *arena, const ConfigChange *change, const ConfigSetting *own)
{
    Strings names = {0};
    FOR_EACH (const ConfigSetting, setting, &change->settings) {
        if (!reads_alike(setting, own))
            continue;
        if (setting < own)
            break;
        ARRAY_PUSH(arena, &names, setting->argument);
    }
    return names;
}

/* "M, N and K" */
static const char *name_list(Arena *arena, Strings names)
{
    const char *last = *ARRAY_LAST(&names);
    if (names.count > MOST_ARGUMENTS_NAMED) {
        last = counted(arena, names.count - MOST_ARGUMENTS_NAMED + 1, "other");
        names.count = MOST_ARGUMENTS_NAMED;
    }
    return --names.count ? arena_format(arena, "%s and %s", join_with(arena, &names, ", "), last)
                         : last;
}

static const char *argument_words(Arena *arena, const ConfigSetting *setting, Strings names)
{
    const char *was = setting->values[SIDE_A], *is = setting->values[SIDE_B];
    if (setting->kind == CONFIG_TYPE)
        return arena_format(arena, "%s went from %s to %s", name_list(arena, names), was, is);
    bool is_lost = equals(is, "1"), are_many = names.count > 1;
    return arena_format(arena, "%s %s %s known to be %s of %s", name_list(arena, names),
                        are_many ? "are" : "is", is_lost ? "no longer" : "now",
                        are_many ? "multiples" : "a multiple", is_lost ? was : is);
}

/* NULL for what is said elsewhere. */
static const char *setting_words(Arena *arena, const ConfigChange *change,
                                 const ConfigSetting *setting)
{
    const char *was = setting->values[SIDE_A], *is = setting->values[SIDE_B];
    if (equals(setting->name, knob_name(KNOB_LOOP_STAGES)))
        return arena_format(arena, "the num_stages of tl.range went from %s to %s", was, is);
    if (setting->kind == CONFIG_KNOB)
        return arena_format(arena, "%s%s went from %s to %s",
                            equals(setting->name, knob_name(KNOB_TILE)) ? "the " : "",
                            setting->name, was, is);
    if (setting->kind == CONFIG_DYNAMIC_SIZES)
        return arena_format(arena, "%s %s dynamic, against %s before",
                            counted(arena, strtoll(is, NULL, 10), "size"),
                            equals(is, "1") ? "is" : "are", equals(was, "0") ? "none" : was);
    Strings names = setting->argument ? arguments_like(arena, change, setting) : (Strings){0};
    return names.count ? argument_words(arena, setting, names) : NULL;
}

static const char *change_words(Arena *arena, const ConfigChange *change)
{
    Strings clauses = {0};
    FOR_EACH (const ConfigSetting, setting, &change->settings) {
        const char *words = setting_words(arena, change, setting);
        if (words)
            ARRAY_PUSH(arena, &clauses, words);
    }
    if (!clauses.count)
        return NULL;
    return arena_format(arena, "%s%s", join_with(arena, &clauses, "; "),
                        change->has_same_code ? ", which leaves the code as it was" : "");
}

static const char *shared_words(Arena *arena, const ConfigGroup *group)
{
    const ConfigSetting *last = ARRAY_LAST(&group->first->settings);
    if (group->count > 1 || last->kind != CONFIG_SHARED_BYTES)
        return "";
    return arena_format(arena, " (shared memory: %s -> %s bytes)",
                        with_commas(arena, strtoll(last->values[SIDE_A], NULL, 10)),
                        with_commas(arena, strtoll(last->values[SIDE_B], NULL, 10)));
}

static const char *group_words(Arena *arena, const ConfigGroup *group)
{
    return arena_format(
        arena, "%s%s%s: %s%s.", first_and_others(arena, &group->functions, "kernel"),
        group->count > group->functions.count
            ? arena_format(arena, " (%u configurations)", group->count)
            : "",
        group->first->producer == PRODUCER_INDUCTOR ? ", as Inductor configured it" : "",
        group->text, shared_words(arena, group));
}

static int effective_first(const void *left, const void *right)
{
    const ConfigGroup *a = left, *b = right;
    return a->first->has_same_code != b->first->has_same_code
               ? COMPARE(a->first->has_same_code, b->first->has_same_code)
               : COMPARE(b->count, a->count);
}

const char *config_sentence(Arena *arena, const ConfigChanges *changes)
{
    ARRAY(ConfigGroup) groups = {0};
    Map group_of = {0}, is_named = {0};
    ARRAY_RESERVE(arena, &groups, changes->count);
    FOR_EACH (const ConfigChange, change, changes) {
        const char *text = change_words(arena, change);
        if (!text)
            continue;
        uint32_t index = *map_at(arena, &group_of, hash_string(text), groups.count);
        if (index == groups.count)
            ARRAY_PUSH(arena, &groups, (ConfigGroup){.first = change, .text = text});
        groups.items[index].count++;
        if (!(*map_at(arena, &is_named, hash_mix(index, hash_string(change->function)), 0))++)
            ARRAY_PUSH(arena, &groups.items[index].functions, change->function);
    }
    ARRAY_SORT(&groups, effective_first);
    Strings sentences = {0};
    int64_t rest = 0;
    FOR_EACH (const ConfigGroup, group, &groups) {
        if (sentences.count < MOST_GROUPS)
            ARRAY_PUSH(arena, &sentences, group_words(arena, group));
        else
            rest += group->count;
    }
    if (rest)
        ARRAY_PUSH(arena, &sentences,
                   arena_format(arena, "Settings differ in %s too; --format yaml lists them.",
                                counted(arena, rest, "other kernel")));
    return sentences.count ? join_with(arena, &sentences, " ") : NULL;
}

const char *describe_config(Arena *arena, const KernelConfig *config)
{
    if (!config->has_metadata && !config->ir_hash)
        return NULL;
    Text text = {.arena = arena};
    Strings unaligned = {0};
    text_add(&text, describe_knobs(arena, config->knobs));
    if (config->has_shared_bytes)
        text_format(&text, "; %s of shared memory", counted(arena, config->shared_bytes, "byte"));
    const char *descriptor = NULL; /* whose shape and strides follow it as arguments */
    FOR_EACH (const KernelArgument, argument, &config->arguments) {
        if (!argument->name || (descriptor && starts_with(argument->name, descriptor)))
            continue;
        descriptor = *argument->type == '!' ? argument->name : NULL;
        if (argument->divisibility == 1 &&
            (*argument->type == '*' || is_one_of(argument->type, "i32 i64")))
            ARRAY_PUSH(arena, &unaligned, argument->name);
    }
    if (unaligned.count)
        text_format(&text, "; not known to be a multiple of 16: %s", name_list(arena, unaligned));
    return text_string(&text);
}
