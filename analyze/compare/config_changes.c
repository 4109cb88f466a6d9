#include "analyze/compare/config_changes.h"

#include "analyze/compare/keep.h"
#include "support/text.h"

#include <ctype.h>

static void add_setting(Arena *arena, ConfigChange *change, ConfigSetting setting)
{
    if (!equals(setting.values[SIDE_A], setting.values[SIDE_B]))
        ARRAY_PUSH(arena, &change->settings, setting);
}

static const char *number_text(Arena *arena, uint32_t number)
{
    return arena_format(arena, "%u", number);
}

static void compare_arguments(Arena *arena, const KernelConfig *a, const KernelConfig *b,
                              ConfigKind kind, ConfigChange *change)
{
    FOR_EACH (const KernelArgument, argument, &b->arguments) {
        const KernelArgument *old = same_argument(a, b, argument);
        const char *name =
            argument->name
                ? argument->name
                : parameter_label(arena, b->kernel, (uint32_t)(argument - b->arguments.items), 0);
        if (old && kind == CONFIG_TYPE && *argument->type != '!')
            add_setting(arena, change,
                        (ConfigSetting){kind, "type", name, {old->type, argument->type}});
        if (old && kind == CONFIG_DIVISIBILITY)
            add_setting(arena, change,
                        (ConfigSetting){kind,
                                        "divisibility",
                                        name,
                                        {number_text(arena, old->divisibility),
                                         number_text(arena, argument->divisibility)}});
    }
}

/* Inductor passes the sizes that it does not know as ks0, ks1 and so on. */
static const char *count_dynamic_sizes(Arena *arena, const KernelConfig *config)
{
    uint32_t count = 0;
    FOR_EACH (const KernelArgument, argument, &config->arguments)
        count += argument->name && starts_with(argument->name, "ks") &&
                 isdigit((unsigned char)argument->name[2]);
    return number_text(arena, count);
}

static bool are_counterparts(const Difference *d)
{
    FOR_EACH (const Part, part, &d->parts)
        if (is_paired(part) && function_of(d, part, SIDE_A) == d->sides[SIDE_A]->config.kernel &&
            function_of(d, part, SIDE_B) == d->sides[SIDE_B]->config.kernel)
            return true;
    return false;
}

ConfigChanges compare_configs(Arena *arena, const Difference *d)
{
    ConfigChanges changes = {0};
    const KernelConfig *a = &d->sides[SIDE_A]->config, *b = &d->sides[SIDE_B]->config;
    if (d->lone_side != NO_SIDE || !a->kernel || !b->kernel || !are_counterparts(d))
        return changes;
    ConfigChange change = {.function = name_text(&d->sides[SIDE_B]->module, b->kernel->name),
                           .producer = d->sides[SIDE_B]->build.producer,
                           .has_same_code = d->is_equivalent};
    for (Knob knob = 0; knob < KNOB_COUNT; knob++)
        if (knob_differs(a, b, knob))
            add_setting(arena, &change,
                        (ConfigSetting){
                            CONFIG_KNOB, knob_name(knob), NULL, {a->knobs[knob], b->knobs[knob]}});
    compare_arguments(arena, a, b, CONFIG_TYPE, &change);
    compare_arguments(arena, a, b, CONFIG_DIVISIBILITY, &change);
    if (change.producer == PRODUCER_INDUCTOR && a->kernel->declared && b->kernel->declared)
        add_setting(
            arena, &change,
            (ConfigSetting){CONFIG_DYNAMIC_SIZES,
                            "dynamic_sizes",
                            NULL,
                            {count_dynamic_sizes(arena, a), count_dynamic_sizes(arena, b)}});
    if (a->has_shared_bytes && b->has_shared_bytes)
        add_setting(arena, &change,
                    (ConfigSetting){CONFIG_SHARED_BYTES,
                                    "shared_bytes",
                                    NULL,
                                    {number_text(arena, a->shared_bytes),
                                     number_text(arena, b->shared_bytes)}});
    keep_config_change(arena, &change);
    if (change.settings.count)
        ARRAY_PUSH(arena, &changes, change);
    return changes;
}

void keep_config_change(Arena *arena, ConfigChange *change)
{
    KEEP_STRINGS(arena, &change->function);
    KEEP_ITEMS(arena, &change->settings);
    FOR_EACH (ConfigSetting, setting, &change->settings)
        KEEP_STRINGS(arena, &setting->argument, &setting->values[SIDE_A], &setting->values[SIDE_B]);
}
