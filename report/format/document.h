/* The data of a report, as a tree. YAML and JSON are both written from it, so they cannot differ.
 */
#ifndef REPORT_FORMAT_DOCUMENT_H
#define REPORT_FORMAT_DOCUMENT_H

#include "report/format/output.h"
#include "support/array.h"

typedef enum { DOC_STRING, DOC_LITERAL, DOC_MAP, DOC_LIST } DocNodeKind;

typedef struct DocNode DocNode;

struct DocNode {
    DocNodeKind kind;
    const char *key;  /* NULL in a list */
    const char *text; /* a literal is a number, true, false or null */
    DocNode *first, *last, *next;
    Arena *arena;
};

/* The top-level map, with its `schema` key. */
DocNode *document_new(Arena *arena);

/* Each adds a member to a map, or with a NULL key an element to a list. */
DocNode *put_map(DocNode *parent, const char *key);
DocNode *put_list(DocNode *parent, const char *key);
void put_string(DocNode *parent, const char *key, const char *string); /* null for NULL */
void put_strings(DocNode *parent, const char *key, const Strings *strings);
void put_integer(DocNode *parent, const char *key, int64_t value);
void put_real(DocNode *parent, const char *key, double value); /* to two decimals */
void put_bool(DocNode *parent, const char *key, bool value);

void write_document(Output *out, const DocNode *document);
void write_yaml(Text *out, const DocNode *document);
void write_json(Text *out, const DocNode *document);

#endif
