/* Declarations of variables, and how the types that they name lie in memory. */
#ifndef DRIVER_SOURCE_LAYOUTS_H
#define DRIVER_SOURCE_LAYOUTS_H

#include "driver/source/tokens.h"

/* `const float *x[4]`, taken apart. */
typedef struct {
    Tokens type;
    uint32_t name;       /* NONE if it has none */
    uint32_t dimensions; /* the first `[`, or NONE */
    bool is_pointer;     /* or a reference */
} Declarator;

Declarator read_declarator(const OwnCode *code, Tokens declaration);

typedef struct {
    uint32_t size, alignment; /* 0 if unknown */
    SourceMembers members;    /* of a struct, those of inner structs among them */
} Layout;

/* 0 unless the type is spelled with keywords and standard names alone. */
uint32_t scalar_size(const OwnCode *code, Tokens type);

/* Knows plain structs only: no bases, unions, bit-fields or alignment of their own. */
Layout layout_of(const OwnCode *code, Tokens type);

#endif
