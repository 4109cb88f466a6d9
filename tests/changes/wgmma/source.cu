// Edits to asynchronous tensor instructions.
// a.ptx: nvcc -arch=sm_90a
// b.ptx: nvcc -arch=sm_90a

// The last immediate operand transposes B.
extern "C" __global__ void transposed(float *out, const long long *descriptors)
{
    float d0 = 0, d1 = 0, d2 = 0, d3 = 0;
    long long a = descriptors[0], b = descriptors[1];
    asm volatile("wgmma.fence.sync.aligned;");
    asm volatile("wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 "
                 "{%0, %1, %2, %3}, %4, %5, 1, 1, 1, 0, " OLD("0;") NEW("1;")
                 : "+f"(d0), "+f"(d1), "+f"(d2), "+f"(d3) : "l"(a), "l"(b));
    asm volatile("wgmma.commit_group.sync.aligned;");
    asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
    out[threadIdx.x] = d0 + d1 + d2 + d3;
}
