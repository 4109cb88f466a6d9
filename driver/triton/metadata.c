#include "driver/triton/metadata.h"

#include "support/text.h"

#include <yajl/yajl_parse.h>

enum { LONGEST_NUMBER = 9, LONGEST_VERSION = 40 };

typedef enum {
    JSON_NULL = 1,
    JSON_BOOLEAN = 2,
    JSON_COUNT = 4,
    JSON_STRING = 8,
    JSON_OTHER = 16
} JsonKind;

static const unsigned KINDS_OF_KNOB[KNOB_COUNT] = {
    [KNOB_WARPS] = JSON_COUNT,       [KNOB_STAGES] = JSON_COUNT,
    [KNOB_CTAS] = JSON_COUNT,        [KNOB_REGISTERS] = JSON_COUNT | JSON_NULL,
    [KNOB_FP_FUSION] = JSON_BOOLEAN, [KNOB_DEBUG] = JSON_BOOLEAN,
    [KNOB_VERSION] = JSON_STRING,
};

typedef struct {
    Arena *arena;
    TritonMetadata *metadata;
    int depth;
    const char *key, *inner_key;
} MetadataReader;

static int take_knob(MetadataReader *r, Knob knob, JsonKind kind, const char *text)
{
    if (!(KINDS_OF_KNOB[knob] & kind))
        return true; /* a later release may give the key another form */
    r->metadata->knobs[knob] = strlen(text) <= LONGEST_VERSION ? text : NULL;
    if (knob == KNOB_WARPS)
        r->metadata->warps = strtoll(text, NULL, 10);
    return true;
}

/* `text` spells the value as Python does. */
static int take(MetadataReader *r, JsonKind kind, const char *text)
{
    if (r->depth == 2 && equals(r->key, "target") && equals(r->inner_key, "arch") &&
        kind == JSON_COUNT)
        r->metadata->gpu = strtoll(text, NULL, 10);
    if (r->depth != 1)
        return r->depth > 0;
    if (equals(r->key, "name")) {
        r->metadata->name = text;
        return kind == JSON_STRING;
    }
    if (equals(r->key, "shared")) {
        r->metadata->shared_bytes = kind == JSON_COUNT ? strtoll(text, NULL, 10) : -1;
        return kind == JSON_COUNT || kind == JSON_NULL;
    }
    for (Knob knob = 0; knob < KNOB_COUNT; knob++)
        if (KINDS_OF_KNOB[knob] && equals(r->key, knob_name(knob)))
            return take_knob(r, knob, kind, text);
    return true;
}

static int on_null(void *context)
{
    return take(context, JSON_NULL, "None");
}

static int on_boolean(void *context, int value)
{
    return take(context, JSON_BOOLEAN, value ? "True" : "False");
}

static int on_number(void *context, const char *digits, size_t length)
{
    MetadataReader *r = context;
    const char *text = arena_copy(r->arena, digits, length);
    bool is_count = length <= LONGEST_NUMBER && strspn(text, "0123456789") == length;
    return take(r, is_count ? JSON_COUNT : JSON_OTHER, text);
}

static int on_string(void *context, const unsigned char *bytes, size_t length)
{
    MetadataReader *r = context;
    return take(r, JSON_STRING, arena_copy(r->arena, (const char *)bytes, length));
}

static int on_key(void *context, const unsigned char *bytes, size_t length)
{
    MetadataReader *r = context;
    *(r->depth == 1 ? &r->key : &r->inner_key) = arena_copy(r->arena, (const char *)bytes, length);
    return true;
}

static int on_list(void *context)
{
    MetadataReader *r = context;
    int is_valid = take(r, JSON_OTHER, "");
    r->depth++;
    r->inner_key = "";
    return is_valid;
}

static int on_object(void *context)
{
    MetadataReader *r = context;
    return r->depth ? on_list(r) : ++r->depth;
}

static int on_end(void *context)
{
    ((MetadataReader *)context)->depth--;
    return true;
}

bool read_metadata(Arena *arena, Bytes json, TritonMetadata *metadata)
{
    static const yajl_callbacks CALLBACKS = {.yajl_null = on_null,
                                             .yajl_boolean = on_boolean,
                                             .yajl_number = on_number,
                                             .yajl_string = on_string,
                                             .yajl_start_map = on_object,
                                             .yajl_map_key = on_key,
                                             .yajl_end_map = on_end,
                                             .yajl_start_array = on_list,
                                             .yajl_end_array = on_end};
    *metadata = (TritonMetadata){.warps = -1, .shared_bytes = -1, .gpu = -1};
    MetadataReader reader = {arena, metadata, 0, "", ""};
    yajl_handle parser = yajl_alloc(&CALLBACKS, NULL, &reader);
    json = without_utf8_mark(json);
    bool is_valid =
        yajl_parse(parser, (const unsigned char *)json.start, bytes_size(json)) == yajl_status_ok &&
        yajl_complete_parse(parser) == yajl_status_ok;
    yajl_free(parser);
    return is_valid;
}
