#include "report/format/document.h"

#include "support/printable.h"

#include <inttypes.h>

enum { SCHEMA_VERSION = 1 };

static DocNode *put(DocNode *parent, const char *key, DocNodeKind kind, const char *text)
{
    DocNode *value = ARENA_NEW(parent->arena, DocNode, 1);
    *value =
        (DocNode){kind, key ? printable(parent->arena, key) : NULL, text, .arena = parent->arena};
    *(parent->last ? &parent->last->next : &parent->first) = value;
    parent->last = value;
    return value;
}

DocNode *document_new(Arena *arena)
{
    DocNode *document = ARENA_NEW(arena, DocNode, 1);
    *document = (DocNode){.kind = DOC_MAP, .arena = arena};
    put_integer(document, "schema", SCHEMA_VERSION);
    return document;
}

DocNode *put_map(DocNode *parent, const char *key)
{
    return put(parent, key, DOC_MAP, NULL);
}

DocNode *put_list(DocNode *parent, const char *key)
{
    return put(parent, key, DOC_LIST, NULL);
}

void put_string(DocNode *parent, const char *key, const char *string)
{
    if (string)
        put(parent, key, DOC_STRING, printable(parent->arena, string));
    else
        put(parent, key, DOC_LITERAL, "null");
}

void put_strings(DocNode *parent, const char *key, const Strings *strings)
{
    DocNode *list = put_list(parent, key);
    for (uint32_t i = 0; i < strings->count; i++)
        put_string(list, NULL, strings->items[i]);
}

void put_integer(DocNode *parent, const char *key, int64_t value)
{
    put(parent, key, DOC_LITERAL, arena_format(parent->arena, "%" PRId64, value));
}

void put_real(DocNode *parent, const char *key, double value)
{
    put(parent, key, DOC_LITERAL, arena_format(parent->arena, "%.2f", value));
}

void put_bool(DocNode *parent, const char *key, bool value)
{
    put(parent, key, DOC_LITERAL, value ? "true" : "false");
}

void write_document(Output *out, const DocNode *document)
{
    (out->format == FORMAT_JSON ? write_json : write_yaml)(&out->text, document);
}
