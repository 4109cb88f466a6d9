#include "analyze/workload/instruction_work.h"

#include "analyze/values/alias.h"
#include "analyze/workload/tensor_work.h"
#include "support/hash.h"

enum { ROW_BYTES = BANKS * BANK_BYTES, LINE_BITS = 7, SPECIAL_COST = 8, BARRIER_LATENCY = 60 };

/* Of the arms within a routine, most are for rare arguments. */
#define SHARE_OF_ARM 0.3

bool is_block_barrier(const Form *form)
{
    return (form->opcode == OP_BAR || form->opcode == OP_BARRIER) && !has_modifier(form, "warp") &&
           !has_modifier(form, "arrive");
}

bool is_device_fence(const Form *form)
{
    return (form->opcode == OP_MEMBAR || form->opcode == OP_FENCE) &&
           !has_modifier(form, "proxy") &&
           (has_modifier(form, "gl") || has_modifier(form, "gpu") || has_modifier(form, "sys"));
}

bool is_thread_copy(const Form *form)
{
    return form->opcode == OP_CP && (has_modifier(form, "ca") || has_modifier(form, "cg"));
}

bool expects_bulk_copy(const Form *form)
{
    return form->opcode == OP_MBARRIER && has_modifier(form, "expect_tx");
}

WorkMeter open_meter(Arena *arena, const Workload *workload)
{
    WorkMeter meter = {.arena = arena, .workload = workload};
    FOR_EACH (const Access, access, &workload->accesses)
        meter.block_axes |= address_lineage(workload, access).flags & FROM_BLOCK_INDEX;
    return meter;
}

static void add_shared(Work *work, double bytes, double passes)
{
    work->amounts[AMOUNT_SHARED] += bytes;
    work->busy[PIPE_SHARED] += passes * SLOTS_PER_CYCLE;
}

static void add_global(const WorkMeter *meter, Work *work, Amount amount, double bytes,
                       bool is_cached)
{
    work->amounts[amount] += bytes;
    work->busy[PIPE_GLOBAL] +=
        bytes * (is_cached ? CACHED_BYTE_COST : slots_per_byte(meter->workload->gpu));
}

/* Other blocks read it too, so it comes from the second-level cache. */
static bool is_cached(const WorkMeter *meter, const Access *access)
{
    uint32_t flags = address_lineage(meter->workload, access).flags;
    return access->kind == ACCESS_LOAD &&
           (meter->workload->multiplies_matrices ||
            (!(flags & FROM_MEMORY) && (flags & FROM_BLOCK_INDEX) != meter->block_axes));
}

/* As the taps of a filter do, which lie a few elements apart. */
static bool rereads_line(WorkMeter *meter, const Access *access)
{
    if (access->kind != ACCESS_LOAD || access->certainty == PATTERN_UNKNOWN ||
        access->is_part_of_whole || access->needed == 1)
        return false;
    uint64_t key = hash_mix(pattern_hash(access->sum),
                            (uint64_t)(access->sum->constant.first + ROW_BYTES / 2) >> LINE_BITS);
    uint32_t block = block_index(meter->workload->graph, access->statement);
    return (*map_at(meter->arena, &meter->lines, hash_mix(key, block), 0))++;
}

static void add_access(WorkMeter *meter, const Access *access, Work *work)
{
    bool is_known = access->certainty != PATTERN_UNKNOWN;
    double bytes =
        (double)count_lanes(is_known ? access->active : access->takes_part) * access->width;
    if (access->space == SPACE_SHARED) {
        double passes = is_known ? access->needed : MAX(bytes / ROW_BYTES, 1);
        add_shared(work, MIN(bytes, passes * ROW_BYTES) / access->pieces, passes / access->pieces);
    } else if (rereads_line(meter, access)) {
        add_shared(work, 0, MAX(bytes / ROW_BYTES, 1));
    } else {
        bytes = !is_known                 ? bytes
                : is_uniform(access->sum) ? access->width
                                          : MIN(bytes, access->needed * SECTOR_BYTES);
        add_global(meter, work, access->kind == ACCESS_LOAD ? AMOUNT_LOADED : AMOUNT_STORED, bytes,
                   is_cached(meter, access));
        /* All that a load brings passes through the first level. */
        work->busy[PIPE_SHARED] += SLOTS_PER_CYCLE * MAX(bytes / ROW_BYTES, 1) *
                                   !access_at(meter->workload, access->statement, SPACE_SHARED);
    }
}

static void add_bulk_copy(const WorkMeter *meter, const Statement *instruction, Work *work)
{
    const Workload *workload = meter->workload;
    const Operand *size = workload->module->operands.items + range_end(instruction->operands) - 1;
    const Value *bytes = instruction->operands.count && !is_group(size)
                             ? operand_value(frame_of(workload->graph), size, (Type){0})
                             : NULL;
    if (!bytes || !is_constant(bytes))
        return;
    double share = (double)(uint32_t)bytes->number / workload->block_warps;
    add_global(meter, work, AMOUNT_LOADED, share, meter->workload->multiplies_matrices);
    add_shared(work, share, share / ROW_BYTES);
}

static void add_matrix_work(const WorkMeter *meter, const Statement *instruction, Work *work)
{
    const Workload *workload = meter->workload;
    const Form *form = form_of(workload->module, instruction);
    if (is_matrix_product(form)) {
        MatrixProduct product = read_product(workload->graph, instruction, workload->block_warps);
        work->amounts[AMOUNT_TENSOR_OPERATIONS] += product.operations;
        work->busy[PIPE_TENSOR] +=
            product.operations * product.slowness * slots_per_tensor_operation(workload->gpu);
        add_shared(work, product.shared_bytes, product.shared_bytes / ROW_BYTES);
    } else if (form->opcode == OP_WMMA && form->space == SPACE_SHARED) {
        if (!access_at(workload, statement_index(workload->module, instruction), SPACE_SHARED))
            add_shared(work, fragment_bytes(form), fragment_bytes(form) / ROW_BYTES);
    } else if (form->opcode == OP_WMMA) {
        bool is_load = has_modifier(form, "load");
        add_global(meter, work, is_load ? AMOUNT_LOADED : AMOUNT_STORED, fragment_bytes(form),
                   is_load);
    }
}

static double operations_of(const Form *form)
{
    if (form->opcode == OP_DP4A || form->opcode == OP_DP2A)
        return form->opcode == OP_DP4A ? 8 : 4;
    if (form->type.kind != KIND_FLOAT || form->class > CLASS_SPECIAL_FUNCTION ||
        form->opcode == OP_NEG || form->opcode == OP_ABS)
        return 0;
    return form->lanes * (form->opcode == OP_FMA || form->opcode == OP_MAD ? 2 : 1);
}

/* The assembler makes operands of parameters and constants, and most moves vanish. */
static double issue_cost(const Gpu *gpu, const Form *form)
{
    if (form->class == CLASS_MOVE || form->opcode == OP_CVTA || form->space == SPACE_PARAM ||
        form->opcode == OP_NEG || form->opcode == OP_ABS)
        return 0;
    bool is_float_arithmetic = form->class == CLASS_ARITHMETIC && is_float(form->type, 32);
    return is_float_arithmetic ? (double)SLOTS_PER_CYCLE * WARP_SIZE / gpu->float_lanes : 1;
}

static double share_that_runs(const Workload *workload, uint32_t statement)
{
    const Graph *graph = workload->graph;
    uint32_t guard = block_of(graph, statement)->guard;
    bool is_in_arm = guard != NONE &&
                     workload->analysis->owners[graph->guards.items[guard].branch] == OWNER_ROUTINE;
    return is_in_arm ? SHARE_OF_ARM : 1;
}

/* The tensor cores run empty at a barrier, and take as long again to fill. */
double synchronisation_cost(const Workload *workload, double barriers, double fences)
{
    double latency = BARRIER_LATENCY * (workload->multiplies_matrices ? 2 : 1);
    return waiting_cost(barriers * latency + fences * MEMORY_LATENCY, workload->residence);
}

static void add_waiting(const Workload *workload, const Form *form, Work *work)
{
    bool is_barrier = is_block_barrier(form), is_fence = is_device_fence(form);
    work->amounts[AMOUNT_BARRIERS] += is_barrier;
    work->amounts[AMOUNT_FENCES] += is_fence;
    work->busy[PIPE_WAITING] += synchronisation_cost(workload, is_barrier, is_fence);
}

void measure_instruction(WorkMeter *meter, uint32_t statement, Work *work)
{
    const Workload *workload = meter->workload;
    const Statement *instruction = statement_at(workload->module, statement);
    const Form *form = form_of(workload->module, instruction);
    const Site *site = site_at(workload->analysis, statement);
    double share = site ? share_that_runs(workload, statement) : 1;
    work->busy[PIPE_ISSUE] += share * issue_cost(workload->gpu, form);
    if (form->class == CLASS_SPECIAL_FUNCTION ||
        (form->opcode == OP_DIV && form->type.kind == KIND_FLOAT))
        work->busy[PIPE_SPECIAL] += share * SPECIAL_COST;
    work->amounts[AMOUNT_OPERATIONS] +=
        WARP_SIZE * (site ? site->anchor == statement : operations_of(form));
    if (site || form->class < CLASS_MEMORY || form->space == SPACE_PARAM)
        return;
    for (const Access *access = access_at(workload, statement, SPACE_GENERIC);
         access && access <= ARRAY_LAST(&workload->accesses) && access->statement == statement;
         access++) {
        add_access(meter, access, work);
        if (access->kind == ACCESS_LOAD && access->space != SPACE_SHARED)
            work->amounts[AMOUNT_LOADED_VALUES] += MAX(form->lanes, access->width / 8.0);
    }
    if (form->class == CLASS_MATRIX)
        add_matrix_work(meter, instruction, work);
    else if (expects_bulk_copy(form))
        add_bulk_copy(meter, instruction, work);
    else if (form->class == CLASS_SYNC)
        add_waiting(workload, form, work);
    else if (form->opcode == OP_SHFL)
        add_shared(work, 0, 1);
}
