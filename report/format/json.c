/* Writes a document as JSON, with yajl. */
#include "report/format/document.h"

#include <yajl/yajl_gen.h>

static void append(void *text, const char *bytes, size_t size)
{
    text_add_bytes(text, bytes, size);
}

static void generate_string(yajl_gen json, const char *string)
{
    yajl_gen_string(json, (const unsigned char *)string, strlen(string));
}

static void generate(yajl_gen json, const DocNode *value)
{
    if (value->key)
        generate_string(json, value->key);
    if (value->kind == DOC_STRING) {
        generate_string(json, value->text);
    } else if (value->kind == DOC_LITERAL) {
        yajl_gen_number(json, value->text, strlen(value->text)); /* copies any literal as it is */
    } else {
        (value->kind == DOC_MAP ? yajl_gen_map_open : yajl_gen_array_open)(json);
        for (const DocNode *member = value->first; member; member = member->next)
            generate(json, member);
        (value->kind == DOC_MAP ? yajl_gen_map_close : yajl_gen_array_close)(json);
    }
}

void write_json(Text *out, const DocNode *document)
{
    yajl_gen json = yajl_gen_alloc(NULL);
    if (!json)
        out_of_memory();
    yajl_gen_config(json, yajl_gen_beautify, 1);
    yajl_gen_config(json, yajl_gen_indent_string, "  ");
    yajl_gen_config(json, yajl_gen_print_callback, append, out);
    generate(json, document);
    yajl_gen_free(json);
}
