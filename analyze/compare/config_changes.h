/* What differs in how Triton was told to compile two kernels. */
#ifndef ANALYZE_COMPARE_CONFIG_CHANGES_H
#define ANALYZE_COMPARE_CONFIG_CHANGES_H

#include "analyze/causes/difference.h"

typedef enum {
    CONFIG_KNOB,
    CONFIG_TYPE,          /* of an argument */
    CONFIG_DIVISIBILITY,  /* of an argument */
    CONFIG_DYNAMIC_SIZES, /* how many of them Inductor passes */
    CONFIG_SHARED_BYTES,  /* which follow from the rest */
} ConfigKind;

typedef struct {
    ConfigKind kind;
    const char *name;     /* "num_stages", "divisibility"... */
    const char *argument; /* or NULL */
    const char *values[SIDES];
} ConfigSetting;

typedef struct {
    const char *function;
    const char *file; /* when folders are compared */
    Producer producer;
    bool has_same_code;
    ARRAY(ConfigSetting) settings; /* never empty, and in the order of their kinds */
} ConfigChange;

typedef ARRAY(ConfigChange) ConfigChanges;

/* One row, or none. */
ConfigChanges compare_configs(Arena *arena, const Difference *d);

void keep_config_change(Arena *arena, ConfigChange *change);

#endif
