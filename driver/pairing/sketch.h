/* What pairing needs to know of a module: its target, and the functions that it defines. */
#ifndef DRIVER_PAIRING_SKETCH_H
#define DRIVER_PAIRING_SKETCH_H

#include "analyze/facts/request.h"
#include "analyze/match/functions.h"

typedef enum {
    FATE_AT_HOME, /* it is compared with the rest of its module */
    FATE_SURPLUS, /* so is this, as a further copy; see repeats.h */
    FATE_MOVED,   /* it is compared with its namesake in another module; see moves.h */
} PairingFate;

typedef struct {
    const char *name;
    uint64_t key;      /* of the name without noise */
    uint64_t identity; /* see function_identity; 0 too until the module is parsed */
    bool is_public;    /* a kernel, or .visible */
    bool is_unmatched; /* the partner module lacks its key */
    PairingFate fate;
} SketchedFunction;

typedef struct Sketch {
    const InputModule *module;
    int side;
    uint32_t position; /* in its input */
    const char *target;
    uint64_t target_hash, text_hash;
    ARRAY(SketchedFunction) functions; /* those with a body, in the order of the text */
    bool is_parsed;
    struct Sketch *partner;
} Sketch;

typedef ARRAY(Sketch *) Sketches;

/* Two modules that are compared. One may be NULL. */
typedef struct {
    Sketch *sides[SIDES];
} SketchPair;

typedef ARRAY(SketchPair) SketchPairs;

/* A blank sketch for each module. `input` may be NULL. */
void add_blank_sketches(Arena *arena, const Input *input, int side, Sketches *sketches);

/* Fills them in from a glance at the text. */
bool draw_sketches(Arena *arena, const Sketches *sketches, const Request *request, Error *error);

/* Draws them anew from the parsed modules, with identities. The comparison will parse those again,
 * so this is for the few modules where names leave a doubt. */
bool refine_sketches(Arena *arena, const Sketches *sketches, const Request *request, Error *error);

/* Sets `is_unmatched`, once partners are known. */
void mark_unmatched(const Sketches *sketches);

#endif
