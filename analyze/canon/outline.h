/* What a module holds at its top level, in an order and under names that noise does not change. */
#ifndef ANALYZE_CANON_OUTLINE_H
#define ANALYZE_CANON_OUTLINE_H

#include "analyze/canon/form_keys.h"
#include "parser/module.h"

/* In the order of the listing. */
typedef enum {
    ITEM_HEADER,    /* `id` is a statement */
    ITEM_DIRECTIVE, /* likewise */
    ITEM_VARIABLE,  /* `id` is a variable */
    ITEM_DECLARED,  /* `id` is a function without a body */
    ITEM_DEFINED,   /* `id` is a function with one */
    ITEM_SECTION,   /* `id` is a statement of a section that holds no debug data */
} ItemKind;

typedef struct {
    ItemKind kind;
    uint32_t id;
    const char *stem; /* its name without noise, which others may share; "" if it has none */
    /* What orders the items of one stem: */
    uint64_t content;
    uint32_t first_use;
    bool is_anonymous; /* the compiler numbered it, as in `$str$3` */
} Item;

typedef struct {
    const Module *module;
    ARRAY(Item) items;
    /* No two of these are alike. */
    const char **variable_names; /* by variable; NULL for those of functions */
    const char **function_names; /* by the `definition` of a function */
    /* By form: */
    const char **register_prefixes; /* "%f" for ".reg .f32" */
    FormKeys *form_keys;
    const bool *is_named_input; /* by register, or NULL; see name_shared_inputs */
} Outline;

Outline outline_module(Arena *arena, const Module *module);

/* A fragment's inputs are the undeclared registers that it reads before it sets them. Where two
 * fragments call them by the same names, those say which is which. Otherwise they are noise. */
void name_shared_inputs(Arena *arena, Outline *a, Outline *b);

/* "" unless the register is such an input. */
static inline const char *input_name(const Outline *outline, uint32_t reg)
{
    return outline->is_named_input && outline->is_named_input[reg]
               ? name_text(outline->module, outline->module->registers.items[reg].name)
               : "";
}

static inline bool is_function_item(const Item *item)
{
    return item->kind == ITEM_DECLARED || item->kind == ITEM_DEFINED;
}

/* Hands out names, each once. A zeroed NamePool is empty and ready. */
typedef struct {
    Names taken;
    Indices requests; /* by Name */
} NamePool;

/* `wanted` the first time, then `wanted$2`, and so on. */
const char *unique_name(Arena *arena, NamePool *pool, const char *wanted);

#endif
