#include "analyze/workload/tensor_work.h"

#include "analyze/values/frame.h"

#include <stdlib.h>

enum { GROUP_WARPS = 4, DEPTH_BITS = 256, DOUBLE_SLOWNESS = 16 };

typedef struct {
    double m, n, k;
} MatrixShape;

/* From ".m16n8k16". */
static MatrixShape named_shape(const Form *form)
{
    for (const char *at = strstr(form->text, ".m"); at; at = strstr(at + 1, ".m")) {
        char *end;
        uint16_t m = (uint16_t)strtoull(at + 2, &end, 10);
        uint16_t n = *end == 'n' ? (uint16_t)strtoull(end + 1, &end, 10) : 0;
        if (n && *end == 'k')
            return (MatrixShape){m, n, (uint16_t)strtoull(end + 1, NULL, 10)};
    }
    return (MatrixShape){0};
}

/* Those of the factors. Their type is the narrowest that is named, but wmma leaves f16 out. */
static unsigned factor_bits(const Form *form)
{
    static const struct {
        const char *spelling;
        unsigned bits;
    } TYPES[] = {{".b1", 1},  {".s4", 4},  {".u4", 4},   {"mxf4", 4}, {".e2m", 8},
                 {".e3m", 8}, {".e4m", 8}, {".e5m", 8},  {".s8", 8},  {".u8", 8},
                 {"::i8", 8}, {"f8f6", 8}, {"tf32", 32}, {".f64", 64}};
    for (size_t i = 0; i < COUNT_OF(TYPES); i++)
        if (strstr(form->text, TYPES[i].spelling))
            return TYPES[i].bits;
    return 16;
}

/* tcgen05.mma has M and N in a descriptor, its fourth operand or with .sp its fifth. */
static MatrixShape described_shape(const Graph *graph, const Statement *instruction)
{
    const Form *form = form_of(graph->module, instruction);
    const Operand *operand = operand_at(graph->module, instruction, 3 + has_modifier(form, "sp"));
    const Value *value =
        operand && !is_group(operand) ? operand_value(frame_of(graph), operand, (Type){0}) : NULL;
    if (!value || !is_constant(value))
        return (MatrixShape){0};
    uint64_t descriptor = unsigned_number(value);
    double blocks = strstr(form->text, "cta_group::2") ? 2 : 1;
    return (MatrixShape){(double)((descriptor >> 24 & 0x1F) << 4) / blocks,
                         (double)((descriptor >> 17 & 0x3F) << 3),
                         (double)DEPTH_BITS / factor_bits(form)};
}

MatrixProduct read_product(const Graph *graph, const Statement *instruction, uint32_t warps)
{
    const Form *form = form_of(graph->module, instruction);
    bool is_of_block = form->opcode == OP_TCGEN05, is_of_group = form->opcode == OP_WGMMA;
    MatrixShape shape = is_of_block ? described_shape(graph, instruction) : named_shape(form);
    double sharers = is_of_block ? warps : is_of_group ? GROUP_WARPS : 1, bits = factor_bits(form);
    MatrixProduct product = {2 * shape.m * shape.n * shape.k / sharers,
                             is_float(form->type, 64) ? DOUBLE_SLOWNESS : bits / 16, 0};
    const Operand *left = operand_at(graph->module, instruction, 1);
    if (is_of_block || is_of_group)
        product.shared_bytes =
            (shape.n + (left && !is_group(left) ? shape.m : 0)) * shape.k * bits / 8 / sharers;
    return product;
}

double fragment_bytes(const Form *form)
{
    MatrixShape shape = named_shape(form);
    if (has_modifier(form, "a") || has_modifier(form, "b"))
        return (has_modifier(form, "a") ? shape.m : shape.n) * shape.k * factor_bits(form) / 8;
    return shape.m * shape.n * form->type.bits / 8;
}
