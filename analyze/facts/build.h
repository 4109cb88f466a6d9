/* The build settings that a module reveals. */
#ifndef ANALYZE_FACTS_BUILD_H
#define ANALYZE_FACTS_BUILD_H

#include "analyze/facts/producer.h"

typedef enum { ANSWER_UNKNOWN, ANSWER_NO, ANSWER_YES } Answer;

typedef enum {
    SETTING_FAST_MATH,
    SETTING_FTZ,
    SETTING_PRECISE_DIVISION,
    SETTING_PRECISE_SQRT,
    SETTING_FMAD,
    SETTING_DEBUG,
    SETTING_LINE_INFO,
    SETTING_COUNT
} SettingId;

typedef struct {
    Answer answer;
    const char *evidence; /* NULL if the answer is unknown */
} Setting;

typedef struct {
    Producer producer;
    const char *toolkit; /* "10.1", or NULL */
    const char *ptx_version, *target;
    unsigned address_size;
    bool has_cpp_asserts; /* any assertions come from C's macro, and so go with -DNDEBUG */
    Setting settings[SETTING_COUNT];
} Build;

typedef struct Analysis Analysis;

/* Needs the ledger: what a routine does inside says nothing about the settings. */
Build read_build(Arena *arena, const Analysis *analysis);

/* "nvvm, CUDA 10.1, PTX 6.4, sm_30" */
const char *describe_toolchain(Arena *arena, const Build *build);

/* PTX without a banner has been embedded in a binary, which nvcc does. */
bool has_nvcc_flags(const Build *build);

/* 75 for "sm_75"; 0 if the target has no number. */
unsigned target_number(const char *target);

const char *setting_name(SettingId id);

#endif
