// Edits below the opcode: scopes, orderings, modes and immediate operands.
// a.ptx: nvcc -arch=sm_80
// b.ptx: nvcc -arch=sm_80

// From the device to the block.
extern "C" __global__ void atomic_scope(int *ints)
{
    OLD(atomicAdd) NEW(atomicAdd_block)(ints, 1);
}

// A stronger fence.
extern "C" __global__ void fence_ordering()
{
    asm volatile(OLD("fence.acq_rel.gpu;") NEW("fence.sc.gpu;"));
}

// Another pattern of lanes.
extern "C" __global__ void shuffle_mode(float *out, const float *in)
{
    int t = threadIdx.x;
    out[t] = OLD(__shfl_down_sync) NEW(__shfl_xor_sync)(~0u, in[t], 1);
}

// Half of the warp.
extern "C" __global__ void lane_mask(float *out, const float *in)
{
    int t = threadIdx.x;
    out[t] = __shfl_down_sync(OLD(~0u) NEW(0xffff), in[t], 1);
}

// Streaming became write-through.
extern "C" __global__ void cache_policy(float *out, float x)
{
    OLD(__stcs) NEW(__stwt)(out, x);
}

// Signed bytes became unsigned.
extern "C" __global__ void tensor_signedness(int *ints, int n, int m)
{
    asm("mma.sync.aligned.m8n8k16.row.col.s32." OLD("s8.s8") NEW("u8.u8")
        ".s32 {%0, %1}, {%2}, {%3}, {%0, %1};"
        : "+r"(ints[0]), "+r"(ints[1]) : "r"(n), "r"(m));
}
