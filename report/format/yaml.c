/* Writes a document as YAML, with libyaml. */
#include "report/format/document.h"

#include <ctype.h>
#include <yaml.h>

enum { LINE_WIDTH = 96, LONGEST_ROW = 84 };

static int append(void *text, unsigned char *bytes, size_t size)
{
    text_add_bytes(text, (const char *)bytes, size);
    return 1;
}

/* Every string is valid UTF-8 and every event is in order, so only memory can fail. */
static void emit(yaml_emitter_t *emitter, yaml_event_t *event, int is_initialized)
{
    if (!is_initialized || !yaml_emitter_emit(emitter, event))
        out_of_memory();
}

/* libyaml quotes what would break the syntax, but not what a reader would take for a number,
 * a date or a truth value. All of those start with a non-letter, or are one of these words. */
static bool needs_quotes(const char *string)
{
    static const char *const WORDS[] = {"y",   "n",    "yes",   "no",  "on",
                                        "off", "true", "false", "null"};
    bool is_short = strlen(string) <= strlen("false");
    for (size_t i = 0; is_short && i < COUNT_OF(WORDS); i++)
        if (compare_ignoring_case(string, WORDS[i]) == 0)
            return true;
    return !isalpha((unsigned char)string[strspn(string, "_")]);
}

static void emit_scalar(yaml_emitter_t *emitter, const char *text, bool is_string)
{
    yaml_event_t event;
    bool is_quoted = is_string && needs_quotes(text);
    emit(emitter, &event,
         yaml_scalar_event_initialize(&event, NULL, NULL, (const yaml_char_t *)text, -1, 1, 1,
                                      is_quoted ? YAML_SINGLE_QUOTED_SCALAR_STYLE
                                                : YAML_ANY_SCALAR_STYLE));
}

/* A short run of scalars reads best on one line. So do counts, however many. */
static bool fits_a_row(const DocNode *collection)
{
    size_t length = 0;
    bool has_strings = false;
    for (const DocNode *value = collection->first; value; value = value->next) {
        if (!value->text || (!value->key && strchr(value->text, ' ')))
            return false;
        length += (value->key ? strlen(value->key) + 2 : 0) + strlen(value->text) + 2;
        has_strings |= value->kind == DOC_STRING;
    }
    return !has_strings || length <= LONGEST_ROW;
}

static void emit_collection(yaml_emitter_t *emitter, const DocNode *collection, bool is_row)
{
    yaml_event_t event;
    bool is_map = collection->kind == DOC_MAP;
    emit(emitter, &event,
         is_map
             ? yaml_mapping_start_event_initialize(
                   &event, NULL, NULL, 1, is_row ? YAML_FLOW_MAPPING_STYLE : YAML_ANY_MAPPING_STYLE)
             : yaml_sequence_start_event_initialize(&event, NULL, NULL, 1,
                                                    is_row ? YAML_FLOW_SEQUENCE_STYLE
                                                           : YAML_ANY_SEQUENCE_STYLE));
    for (const DocNode *value = collection->first; value; value = value->next) {
        if (is_map)
            emit_scalar(emitter, value->key, true);
        if (value->text)
            emit_scalar(emitter, value->text, value->kind == DOC_STRING);
        else
            emit_collection(emitter, value, fits_a_row(value));
    }
    emit(emitter, &event,
         is_map ? yaml_mapping_end_event_initialize(&event)
                : yaml_sequence_end_event_initialize(&event));
}

void write_yaml(Text *out, const DocNode *document)
{
    yaml_emitter_t emitter;
    yaml_event_t event;
    if (!yaml_emitter_initialize(&emitter))
        out_of_memory();
    yaml_emitter_set_output(&emitter, append, out);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, LINE_WIDTH);
    emit(&emitter, &event, yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING));
    emit(&emitter, &event, yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1));
    emit_collection(&emitter, document, false);
    emit(&emitter, &event, yaml_document_end_event_initialize(&event, 1));
    emit(&emitter, &event, yaml_stream_end_event_initialize(&event));
    yaml_emitter_delete(&emitter);
}
