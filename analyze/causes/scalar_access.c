/* Vector accesses that have become one access for each element. */
#include "analyze/causes/claims.h"
#include "analyze/values/alias.h"
#include "support/map.h"
#include "support/text.h"

static const Form *access_form(const Claims *c, int side, uint32_t node, Opcode opcode)
{
    const Form *form = node_form(&c->code[side], node);
    return form && form->opcode == opcode && node_owner(c, side, node) == OWNER_MEMORY &&
                   form->space != SPACE_PARAM && !(form->modifiers & MOD_ORDERED) &&
                   address_of(c->code[side].body.module, node_statement(&c->code[side], node))
               ? form
               : NULL;
}

/* The same for `[%rd1+4]` and for `[%rd2]` after `add %rd2, %rd1, 4`. */
static uint64_t base_key(const Code *code, uint32_t node)
{
    int64_t offset;
    const Operand *address = address_of(code->body.module, node_statement(code, node));
    return address_stem(frame_of(code->graph), address, &offset)->id;
}

typedef struct {
    int64_t vectors, elements; /* of vector accesses */
    int64_t neighbours;        /* scalar ones at a fixed distance from another: a gather has none */
    Map bases;
} AccessCounts;

static AccessCounts count_accesses(Claims *c, int side, Opcode opcode)
{
    AccessCounts accesses = {0};
    FOR_EACH_OPEN (node, c, side) {
        const Form *form = access_form(c, side, *node, opcode);
        if (form && form->lanes > 1) {
            accesses.vectors++;
            accesses.elements += form->lanes;
        } else if (form) {
            accesses.neighbours +=
                ++*map_at(c->scratch, &accesses.bases, base_key(&c->code[side], *node), 0) > 1;
        }
    }
    return accesses;
}

static bool claim_split(Claims *c, int side, Opcode opcode)
{
    AccessCounts own = count_accesses(c, side, opcode), other = count_accesses(c, side ^ 1, opcode);
    int64_t lost = other.vectors - own.vectors, elements = other.elements;
    if (lost <= 0 || own.neighbours - other.neighbours < lost)
        return false;
    FOR_EACH_OPEN (node, c, side) {
        const Form *form = access_form(c, side, *node, opcode);
        if (form && elements > 0 &&
            (form->lanes > 1 || map_get(&own.bases, base_key(&c->code[side], *node)) > 1)) {
            elements -= form->lanes;
            claim_node(c, side, *node);
        }
    }
    FOR_EACH_OPEN (node, c, side ^ 1)
        if (access_form(c, side ^ 1, *node, opcode) &&
            node_form(&c->code[side ^ 1], *node)->lanes > 1)
            claim_node(c, side ^ 1, *node);
    return true;
}

static void in_function(Claims *c, int side)
{
    if (surplus(c, side, TRAIT_VECTOR_ACCESS) >= 0 || surplus(c, side, TRAIT_SCALAR_ACCESS) <= 0)
        return;
    bool has_loads = claim_split(c, side, OP_LD), has_stores = claim_split(c, side, OP_ST);
    if (has_loads || has_stores)
        add_reason(c, side, "vector accesses: %s in A, %s in B; %s",
                   with_commas(c->scratch, trait_count(c, SIDE_A, TRAIT_VECTOR_ACCESS)),
                   with_commas(c->scratch, trait_count(c, SIDE_B, TRAIT_VECTOR_ACCESS)),
                   contrast(c, side, TRAIT_SCALAR_ACCESS, "scalar ones"));
}

// clang-format off
static const Wording WORDS = {
    "scalar-access", "Scalar memory access",
    "Vector loads and stores were split into one instruction for each element. The compiler may not know that the "
    "address is aligned; the source may read the elements one by one, as through a reference; or a store between them may alias.",
    "Copy the whole vector into a local variable, not a reference, and store it back whole. If its type is not "
    "aligned yet, use float4 and its kin, or give the struct __align__(16). Mark pointers that do not overlap __restrict__.",
    "Every address must really have that alignment, and the struct may gain padding.",
    .plain_why = "Each thread loads or stores its elements one by one, where the other side takes several at once. For that the compiler must know that a thread's elements are neighbours, and that their address is aligned.",
    .plain_tradeoff = "Every address and size must really have that alignment.",
    .fix_for = {
     [PRODUCER_NUMBA] = "Use vector types, or arrays whose alignment is declared.",
     [PRODUCER_RUST] = "Give the struct #[repr(align(16))].",
     [PRODUCER_JULIA] = "Load and store tuples of VecElement.",
     [PRODUCER_TRITON] = "Pass pointers, sizes and strides that are multiples of 16, and keep them out of do_not_specialize; or state it with tl.multiple_of and tl.max_contiguous. Each thread also needs several neighbouring elements, so the block must be large enough for num_warps.",
     [PRODUCER_INDUCTOR] = "If a size is dynamic, mark it as static with torch._dynamo.mark_static(x, dim), or compile with dynamic=False. Otherwise keep the tensors contiguous, with a last dimension that is a multiple of 16.",
     [PRODUCER_XLA] = "Make the last dimension a multiple of 4, and look for a new transpose or slice along it."}};
// clang-format on

const Cause SCALAR_ACCESS_CAUSE = {.wording = &WORDS,
                                   .confidence = CONFIDENCE_HIGH,
                                   .flags = IS_READ_FROM_SHAPE | MOVES_CODE | MOVES_INDICES,
                                   .in_function = in_function};
