#include "analyze/witness/matrix_layout.h"

enum { ROW_BYTES = 16, ROWS_OF_MATRIX = 8 };

static bool keep_lanes(const Run *run, uint32_t count, MatrixRows *rows)
{
    FOR_EACH_WARP (warp)
        rows->threads.warps[warp] = run->threads->warps[warp] & (LaneMask)mask_of(count);
    return first_thread(&rows->threads) != NONE;
}

/* The rows and columns of a fragment as it lies in memory. False for a shape that is not listed. */
static bool tile_shape(const Form *form, uint32_t *count, uint32_t *length)
{
    static const struct {
        const char *name;
        uint32_t m, n, k;
    } SHAPES[] = {{"m16n16k16", 16, 16, 16},
                  {"m8n32k16", 8, 32, 16},
                  {"m32n8k16", 32, 8, 16},
                  {"m16n16k8", 16, 16, 8},
                  {"m8n8k4", 8, 8, 4}};
    for (size_t i = 0; i < COUNT_OF(SHAPES); i++) {
        if (!has_modifier(form, SHAPES[i].name))
            continue;
        uint32_t height = has_modifier(form, "b") ? SHAPES[i].k : SHAPES[i].m,
                 width = has_modifier(form, "a") ? SHAPES[i].k : SHAPES[i].n;
        bool is_by_row = has_modifier(form, "row");
        *count = is_by_row ? height : width;
        *length = is_by_row ? width : height;
        return true;
    }
    return false;
}

static bool tile_rows(Run *run, const Step *step, Contents *address, MatrixRows *rows)
{
    uint32_t count, length,
        element = has_modifier(step->form, "tf32") ? 4 : step->form->type.bits / 8U;
    if (!tile_shape(step->form, &count, &length) || !keep_lanes(run, count, rows))
        return false;
    Contents stride =
        step->operands[2] ? read_operand(run, step->operands[2]) : number_contents(length);
    inherit(address, stride);
    if (address->knowledge != KNOWS_NUMBER)
        return false;
    Spread *spread = new_spread(&run->store);
    FOR_EACH_THREAD (thread, &rows->threads)
        spread->of[thread] =
            (int64_t)((uint64_t)column_at(address->column, thread) +
                      (uint64_t)column_at(stride.column, thread) * element * (thread % WARP_SIZE));
    address->column = seal_spread(&run->store, spread, &rows->threads);
    rows->width = length * element;
    rows->alignment = MAX(element, 1);
    return true;
}

bool matrix_rows(Run *run, const Step *step, Contents *address, MatrixRows *rows)
{
    const Form *form = step->form;
    if (form->opcode == OP_WMMA)
        return tile_rows(run, step, address, rows);
    uint32_t matrices = has_modifier(form, "x4") ? 4 : has_modifier(form, "x2") ? 2 : 1;
    rows->width = rows->alignment = ROW_BYTES;
    return keep_lanes(run, matrices * ROWS_OF_MATRIX, rows);
}
