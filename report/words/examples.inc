/* Written by tools/make_examples.py. Do not edit. */
{"asserts",
      "extern \"C\" __global__ void gather(float *out, const float *table, const int *index, int size)\n"
      "{\n"
      "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
      "    assert(index[i] < size);\n"
      "    out[i] = table[index[i]];\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DNDEBUG",
      "st.global.f32 [%rd11], %f1;\n"
      "// ... 19 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75",
      ".extern .func __assertfail\n"
      ".global .align 1 .b8 $str[16] = {105, 110, 100, 101, 120, 91, 105, 93, 32, 60, 32, 11...\n"
      "setp.lt.s32 %p1, %r9, %r4;\n"
      "__assertfail,\n"
      "st.global.f32 [%rd19], %f1;\n"
      "// ... 37 instructions in the whole file\n"},
}},
{"bounds-checks",
      "extern \"C\" __global__ void gather(float *out, const float *in, const unsigned *from, unsigned n, unsigned m)\n"
      "{\n"
      "    unsigned i = checked(from[threadIdx.x], n);\n"
      "    out[blockIdx.x] = in[checked(from[i], m)];\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75",
      "cvta.to.global.u64 %rd4, %rd1;\n"
      "cvta.to.global.u64 %rd5, %rd2;\n"
      "cvta.to.global.u64 %rd6, %rd3;\n"
      "ld.global.u32 %r2, [%rd8];\n"
      "ld.global.u32 %r3, [%rd10];\n"
      "ld.global.f32 %f1, [%rd12];\n"
      "// ... 21 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DCHECKED",
      "cvta.to.global.u64 %rd1, %rd4;\n"
      "ld.global.u32 %r1, [%rd6];\n"
      "setp.lt.u32 %p1, %r1, %r4;\n"
      "@%p1 bra $L__BB0_2;\n"
      "trap;\n"
      "ld.global.u32 %r2, [%rd8];\n"
      "// ... 29 instructions in the whole file\n"},
}},
{"debug-build",
      "extern \"C\" __global__ void saxpy(float *y, const float *x, float a, int n)\n"
      "{\n"
      "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
      "    if (i < n)\n"
      "        y[i] = a * x[i] + y[i];\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75",
      ".target sm_75\n"
      "ld.global.f32 %f2, [%rd6];\n"
      "ld.global.f32 %f3, [%rd7];\n"
      "st.global.f32 [%rd7], %f4;\n"
      "// ... 20 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75 -G",
      ".target sm_75, debug\n"
      "ld.f32 %f2, [%rd5];\n"
      "ld.f32 %f4, [%rd8];\n"
      "st.f32 [%rd11], %f5;\n"
      ".section .debug_abbrev\n"
      ".section .debug_info\n"
      "// ... 29 instructions in the whole file\n"},
}},
{"double-precision",
      "extern \"C\" __global__ void decay(float *out, const float *time)\n"
      "{\n"
      "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
      "    out[i] = exp(time[i] * -RATE);\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DRATE=0.1f",
      "mul.f32 %f2, %f1, 0fBDCCCCCD;\n"
      "ex2.approx.ftz.f32 %f17, %f15;\n"
      "mul.f32 %f18, %f17, %f16;\n"
      "// ... 33 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DRATE=0.1",
      "cvt.f64.f32 %fd6, %f2;\n"
      "mul.f64 %fd1, %fd6, 0dBFB999999999999A;\n"
      "mul.f64 %fd41, %fd39, %fd40;\n"
      "cvt.rn.f32.f64 %f4, %fd41;\n"
      "// ... 78 instructions in the whole file\n"},
}},
{"duplicate-functions",
      "template <class T> __global__ void clear(T *values, int n)\n"
      "{\n"
      "    if (threadIdx.x < n)\n"
      "        values[threadIdx.x] = 0;\n"
      "}\n"
      "\n"
      "// Three source files, each with a kernel of its own.\n"
      "template <int File> __global__ void own(int *out) { *out = File; }\n"
      "template __global__ void own<MODULE>(int *);\n"
      "\n"
      "#if MODULE == 1 || !defined ONCE\n"
      "template __global__ void clear(float *, int);\n"
      "#endif\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DONCE",
      ".weak .entry _Z3ownILi1EEvPi(\n"
      ".weak .entry _Z5clearIfEvPT_i(\n"
      ".weak .entry _Z3ownILi2EEvPi(\n"
      ".weak .entry _Z3ownILi3EEvPi(\n"
      "// ... 26 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75",
      ".weak .entry _Z3ownILi1EEvPi(\n"
      ".weak .entry _Z5clearIfEvPT_i(\n"
      ".weak .entry _Z3ownILi2EEvPi(\n"
      ".weak .entry _Z5clearIfEvPT_i(\n"
      ".weak .entry _Z3ownILi3EEvPi(\n"
      ".weak .entry _Z5clearIfEvPT_i(\n"
      "// ... 48 instructions in the whole file\n"},
}},
{"extra-functions",
      "template <class T> __global__ void twice(T *values)\n"
      "{\n"
      "    values[threadIdx.x] *= 2;\n"
      "}\n"
      "\n"
      "template __global__ void twice(float *);\n"
      "#ifdef ALL_TYPES\n"
      "template __global__ void twice(int *);\n"
      "template __global__ void twice(short *);\n"
      "#endif\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75",
      ".weak .entry _Z5twiceIfEvPT_(\n"
      "// ... 9 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DALL_TYPES",
      ".weak .entry _Z5twiceIfEvPT_(\n"
      ".weak .entry _Z5twiceIiEvPT_(\n"
      ".weak .entry _Z5twiceIsEvPT_(\n"
      "// ... 27 instructions in the whole file\n"},
}},
{"formatting",
      "extern \"C\" __global__ void saxpy(float *y, const float *x, float a, int n)\n"
      "{\n"
      "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
      "    if (i < n)\n"
      "        y[i] = a * x[i] + y[i];\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75",
      ".version 8.8\n"
      "fma.rn.f32 %f4, %f2, %f1, %f3;\n"
      "// ... 20 instructions in the whole file\n"},
}},
{"inlining",
      "__device__ LINKAGE unsigned scramble(unsigned x)\n"
      "{\n"
      "    for (int round = 0; round < 6; round++)\n"
      "        x = (x ^ x >> 16) * 73244475 + round;\n"
      "    return x;\n"
      "}\n"
      "\n"
      "extern \"C\" __global__ void seed(uint4 *state)\n"
      "{\n"
      "    uint4 s = state[threadIdx.x];\n"
      "    state[threadIdx.x] = make_uint4(scramble(s.x), scramble(s.y), scramble(s.z), scramble(s.w));\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DLINKAGE=__noinline__",
      ".func (.param .b32 func_retval0) _Z8scramblej(\n"
      "mul.lo.s32 %r4, %r3, 73244475;\n"
      "call.uni (retval0),\n"
      "call.uni (retval0),\n"
      "call.uni (retval0),\n"
      "call.uni (retval0),\n"
      "// ... 41 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DLINKAGE=__forceinline__",
      "mul.lo.s32 %r12, %r11, 73244475;\n"
      "mul.lo.s32 %r29, %r28, 73244475;\n"
      "mul.lo.s32 %r46, %r45, 73244475;\n"
      "mul.lo.s32 %r63, %r62, 73244475;\n"
      "// ... 80 instructions in the whole file\n"},
}},
{"line-info",
      "extern \"C\" __global__ void saxpy(float *y, const float *x, float a, int n)\n"
      "{\n"
      "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
      "    if (i < n)\n"
      "        y[i] = a * x[i] + y[i];\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75",
      "fma.rn.f32 %f4, %f2, %f1, %f3;\n"
      "// ... 20 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75 -lineinfo",
      ".loc 1 6 0\n"
      ".loc 1 8 5\n"
      ".loc 1 9 5\n"
      ".loc 1 8 5\n"
      ".loc 1 10 9\n"
      "fma.rn.f32 %f4, %f2, %f1, %f3;\n"
      "// ... 20 instructions in the whole file\n"},
}},
{"local-memory",
      "extern \"C\" __global__ void pick(float *out, const float *in, int choice)\n"
      "{\n"
      "    float sums[8], total = 0;\n"
      "    for (int k = 0; k < 8; k++)\n"
      "        sums[k] = total += in[threadIdx.x + 32 * k];\n"
      "    out[threadIdx.x] = sums[CHOICE] / total;\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DCHOICE=5",
      "div.rn.f32 %f17, %f12, %f16;\n"
      "// ... 27 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DCHOICE=choice",
      ".local .align 16 .b8 __local_depot0[32];\n"
      "mov.u64 %SPL, __local_depot0;\n"
      "st.local.v4.f32 [%rd5], {%f5, %f6, %f7, %f8};\n"
      "st.local.v4.f32 [%rd5+16], {%f13, %f14, %f15, %f16};\n"
      "ld.local.f32 %f17, [%rd10];\n"
      "div.rn.f32 %f18, %f17, %f16;\n"
      "// ... 35 instructions in the whole file\n"},
}},
{"no-fma",
      "extern \"C\" __global__ void curve(float *values)\n"
      "{\n"
      "    float x = values[threadIdx.x];\n"
      "    values[threadIdx.x] = ((((0.3f * x + 0.7f) * x + 1.1f) * x + 1.3f) * x + 1.7f) * x + 1.9f;\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75",
      "fma.rn.f32 %f2, %f1, 0f3E99999A, 0f3F333333;\n"
      "fma.rn.f32 %f3, %f1, %f2, 0f3F8CCCCD;\n"
      "fma.rn.f32 %f4, %f1, %f3, 0f3FA66666;\n"
      "fma.rn.f32 %f5, %f1, %f4, 0f3FD9999A;\n"
      "fma.rn.f32 %f6, %f1, %f5, 0f3FF33333;\n"
      "// ... 13 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75 --fmad=false",
      "mul.rn.f32 %f2, %f1, 0f3E99999A;\n"
      "add.rn.f32 %f3, %f2, 0f3F333333;\n"
      "mul.rn.f32 %f4, %f1, %f3;\n"
      "add.rn.f32 %f5, %f4, 0f3F8CCCCD;\n"
      "mul.rn.f32 %f6, %f1, %f5;\n"
      "add.rn.f32 %f7, %f6, 0f3FA66666;\n"
      "// ... 18 instructions in the whole file\n"},
}},
{"precise-math",
      "extern \"C\" __global__ void wave(float *out, const float *phase)\n"
      "{\n"
      "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
      "    out[i] = sinf(phase[i]);\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75 --use_fast_math",
      "sin.approx.ftz.f32 %f2, %f1;\n"
      "// ... 15 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75",
      "mul.f32 %f14, %f1, 0f3F22F983;\n"
      "fma.rn.f32 %f17, %f15, %f16, %f1;\n"
      "fma.rn.f32 %f19, %f15, %f18, %f17;\n"
      "fma.rn.f32 %f35, %f15, %f20, %f19;\n"
      "setp.ltu.f32 %p1, %f3, 0f47CE4780;\n"
      "fma.rn.f32 %f36, %f26, %f8, %f25;\n"
      "// ... 127 instructions in the whole file\n"},
}},
{"printf",
      "extern \"C\" __global__ void scale(float *values, float factor)\n"
      "{\n"
      "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
      "    values[i] *= factor;\n"
      "#ifdef TRACE\n"
      "    printf(\"values[%d] = %f\\n\", i, values[i]);\n"
      "#endif\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75",
      "st.global.f32 [%rd4], %f3;\n"
      "// ... 13 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DTRACE",
      "st.global.f32 [%rd6], %f3;\n"
      "cvt.f64.f32 %fd1, %f3;\n"
      "st.local.u32 [%rd4], %r4;\n"
      "st.local.f64 [%rd4+8], %fd1;\n"
      "call.uni (retval0),\n"
      "vprintf,\n"
      "// ... 26 instructions in the whole file\n"},
}},
{"scalar-access",
      "struct __align__(ALIGNMENT) Pixel {\n"
      "    float r, g, b, a;\n"
      "};\n"
      "\n"
      "extern \"C\" __global__ void dim(Pixel *out, const Pixel *in, float k)\n"
      "{\n"
      "    Pixel p = in[threadIdx.x];\n"
      "    out[threadIdx.x] = Pixel{p.r * k, p.g * k, p.b * k, p.a * k};\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DALIGNMENT=16",
      "ld.global.v4.f32 {%f2, %f3, %f4, %f5}, [%rd6];\n"
      "st.global.v4.f32 [%rd7], {%f13, %f12, %f11, %f10};\n"
      "// ... 16 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DALIGNMENT=4",
      "ld.global.f32 %f2, [%rd6];\n"
      "ld.global.f32 %f3, [%rd6+4];\n"
      "ld.global.f32 %f4, [%rd6+8];\n"
      "ld.global.f32 %f5, [%rd6+12];\n"
      "st.global.f32 [%rd7], %f6;\n"
      "st.global.f32 [%rd7+4], %f7;\n"
      "// ... 22 instructions in the whole file\n"},
}},
{"static-data",
      "#ifdef INITIALISED\n"
      "__constant__ int primes[16] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53};\n"
      "#else\n"
      "__constant__ int primes[16];\n"
      "#endif\n"
      "\n"
      "extern \"C\" __global__ void look_up(int *values)\n"
      "{\n"
      "    values[threadIdx.x] = primes[values[threadIdx.x] & 15];\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75",
      ".const .align 4 .b8 primes[64];\n"
      "// ... 13 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DINITIALISED",
      ".const .align 4 .b8 primes[64] = {2, 0, 0, 0, 3, 0, 0, 0, 5, 0, 0, 0, 7, 0, 0, 0, 11,...\n"
      "// ... 13 instructions in the whole file\n"},
}},
{"symbol-names",
      "namespace LIBRARY {\n"
      "__global__ void saxpy(float *y, const float *x, float a, int n)\n"
      "{\n"
      "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
      "    if (i < n)\n"
      "        y[i] = a * x[i] + y[i];\n"
      "}\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DLIBRARY=la",
      ".visible .entry _ZN2la5saxpyEPfPKffi(\n"
      "ld.param.u64 %rd1, [_ZN2la5saxpyEPfPKffi_param_0];\n"
      "ld.param.u64 %rd2, [_ZN2la5saxpyEPfPKffi_param_1];\n"
      "ld.param.f32 %f1, [_ZN2la5saxpyEPfPKffi_param_2];\n"
      "ld.param.u32 %r2, [_ZN2la5saxpyEPfPKffi_param_3];\n"
      "// ... 20 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DLIBRARY=linear_algebra_for_small_dense_matrices",
      ".visible .entry _ZN39linear_algebra_for_small_dense_matrices5saxpyEPfPKffi(\n"
      "ld.param.u64 %rd1, [_ZN39linear_algebra_for_small_dense_matrices5saxpyEPfPKffi_param_0];\n"
      "ld.param.u64 %rd2, [_ZN39linear_algebra_for_small_dense_matrices5saxpyEPfPKffi_param_1];\n"
      "ld.param.f32 %f1, [_ZN39linear_algebra_for_small_dense_matrices5saxpyEPfPKffi_param_2];\n"
      "ld.param.u32 %r2, [_ZN39linear_algebra_for_small_dense_matrices5saxpyEPfPKffi_param_3];\n"
      "// ... 20 instructions in the whole file\n"},
}},
{"toolchain",
      "extern \"C\" __global__ void saxpy(float *y, const float *x, float a, int n)\n"
      "{\n"
      "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
      "    if (i < n)\n"
      "        y[i] = a * x[i] + y[i];\n"
      "}\n", {
    {"From the PTX of CUDA 10.2 -arch=compute_50",
      ".version 6.5\n"
      ".target sm_50\n"
      ".param .u64 saxpy_param_0,\n"
      ".param .u64 saxpy_param_1,\n"
      "// ... 20 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_100",
      ".version 8.8\n"
      ".target sm_100\n"
      ".param .u64 .ptr .align 1 saxpy_param_0,\n"
      ".param .u64 .ptr .align 1 saxpy_param_1,\n"
      "// ... 20 instructions in the whole file\n"},
}},
{"unexplained",
      "extern \"C\" __global__ void brighten(float *values, float gain, float ceiling)\n"
      "{\n"
      "    float value = values[threadIdx.x] * gain;\n"
      "#ifdef CLAMP\n"
      "    value = fminf(fmaxf(value, 0), ceiling);\n"
      "#endif\n"
      "    values[threadIdx.x] = value;\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75",
      "mul.f32 %f3, %f2, %f1;\n"
      "// ... 10 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DCLAMP",
      "mul.f32 %f4, %f3, %f1;\n"
      "max.f32 %f6, %f4, %f5;\n"
      "min.f32 %f7, %f6, %f2;\n"
      "// ... 14 instructions in the whole file\n"},
}},
{"unoptimised",
      "static __device__ float dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }\n"
      "\n"
      "extern \"C\" __global__ void project(float *lengths, const Point *points, Point axis)\n"
      "{\n"
      "    lengths[threadIdx.x] = dot(points[threadIdx.x], axis);\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75",
      "ld.param.u64 %rd1, [project_param_0];\n"
      "ld.param.u64 %rd2, [project_param_1];\n"
      "ld.param.f32 %f1, [project_param_2];\n"
      "ld.param.f32 %f2, [project_param_2+4];\n"
      "ld.global.f32 %f3, [%rd6];\n"
      "ld.global.f32 %f4, [%rd6+4];\n"
      "// ... 17 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75 -Ofc=max",
      "ld.param.f32 %f4, [_ZN34_INTERNAL_00000000_5_stdin_project3dotE5PointS0__param_1+4];\n"
      "ld.param.f32 %f2, [_ZN34_INTERNAL_00000000_5_stdin_project3dotE5PointS0__param_0+4];\n"
      "ld.param.f32 %f3, [_ZN34_INTERNAL_00000000_5_stdin_project3dotE5PointS0__param_1];\n"
      "ld.param.f32 %f1, [_ZN34_INTERNAL_00000000_5_stdin_project3dotE5PointS0__param_0];\n"
      "st.f32 [%SP+0], %f1;\n"
      "st.f32 [%SP+4], %f2;\n"
      "// ... 43 instructions in the whole file\n"},
}},
{"unrolling",
      "constexpr int copies = COPIES;\n"
      "\n"
      "extern \"C\" __global__ void filter(float *out, const float *signal, const float *taps)\n"
      "{\n"
      "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
      "    float sum = 0;\n"
      "#pragma unroll copies\n"
      "    for (int k = 0; k < 64; k++)\n"
      "        sum += taps[k] * signal[i + k];\n"
      "    out[i] = sum;\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DCOPIES=1",
      ".pragma \"nounroll\";\n"
      "fma.rn.f32 %f6, %f5, %f4, %f6;\n"
      "@%p1 bra $L__BB0_1;\n"
      "// ... 27 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DCOPIES=16",
      ".pragma \"nounroll\";\n"
      "fma.rn.f32 %f6, %f5, %f4, %f51;\n"
      "fma.rn.f32 %f9, %f8, %f7, %f6;\n"
      "fma.rn.f32 %f12, %f11, %f10, %f9;\n"
      "fma.rn.f32 %f15, %f14, %f13, %f12;\n"
      "fma.rn.f32 %f18, %f17, %f16, %f15;\n"
      "// ... 72 instructions in the whole file\n"},
}},
{"unused-functions",
      "__device__ float smoothstep(float t)\n"
      "{\n"
      "    return t * t * (3 - 2 * t);\n"
      "}\n"
      "\n"
      "extern \"C\" __global__ void ease(float *values)\n"
      "{\n"
      "    values[threadIdx.x] = smoothstep(values[threadIdx.x]);\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75",
      ".visible .entry ease(\n"
      "// ... 13 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75 -rdc=true",
      ".visible .func (.param .b32 func_retval0) _Z10smoothstepf(\n"
      ".visible .entry ease(\n"
      "// ... 21 instructions in the whole file\n"},
}},
{"wide-index",
      "extern \"C\" __global__ void transpose(float *out, const float *in, INDEX width, INDEX height)\n"
      "{\n"
      "    INDEX i = INDEX(blockIdx.x) * blockDim.x + threadIdx.x;\n"
      "    INDEX x = i % width, y = i / width % height, z = i / width / height;\n"
      "    out[(z * width + x) * height + y] = in[i];\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DINDEX=unsigned",
      "div.u32 %r7, %r6, %r1;\n"
      "div.u32 %r10, %r7, %r2;\n"
      "// ... 25 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DINDEX=size_t",
      "or.b64 %rd20, %rd1, %rd16;\n"
      "and.b64 %rd21, %rd20, -4294967296;\n"
      "div.u64 %rd36, %rd1, %rd16;\n"
      "div.u32 %r6, %r5, %r4;\n"
      "or.b64 %rd23, %rd36, %rd17;\n"
      "and.b64 %rd24, %rd23, -4294967296;\n"
      "// ... 53 instructions in the whole file\n"},
}},
{"assembler",
      "extern \"C\" __global__ void pack(unsigned *out, short a, short b, short c, short d)\n"
      "{\n"
      "    asm(\"mov.b32 %0, {%1, %2, %3, %4};\" : \"=r\"(*out) : \"h\"(a), \"h\"(b), \"h\"(c), \"h\"(d));\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75",
      ".reg .b16 %rs<5>;\n"
      "mov.b32 %r1, {%rs1, %rs2, %rs3, %rs4};\n"
      "// ... 9 instructions in the whole file\n"},
}},
{"data-race",
      "__global__ void reverse(float *x) {\n"
      "    __shared__ float tile[256];\n"
      "    tile[threadIdx.x] = x[threadIdx.x];\n"
      "    x[threadIdx.x] = tile[255 - threadIdx.x];\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75 -lineinfo",
      "st.shared.f32 [%rd6], %f1;\n"
      "ld.shared.f32 %f2, [%rd8];\n"
      "// ... 16 instructions in the whole file\n"},
}},
{"dead-code",
      "extern \"C\" __global__ void peak_flops(float a, float b)\n"
      "{\n"
      "    float x = threadIdx.x;\n"
      "#pragma unroll\n"
      "    for (int k = 0; k < 32; k++)\n"
      "        asm volatile(\"mad.rn.f32 %0, %0, %1, %2;\" : \"+f\"(x) : \"f\"(a), \"f\"(b));\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75",
      "mad.rn.f32 %f5, %f5, %f2, %f3;\n"
      "mad.rn.f32 %f5, %f5, %f2, %f3;\n"
      "mad.rn.f32 %f5, %f5, %f2, %f3;\n"
      "mad.rn.f32 %f5, %f5, %f2, %f3;\n"
      "mad.rn.f32 %f5, %f5, %f2, %f3;\n"
      "mad.rn.f32 %f5, %f5, %f2, %f3;\n"
      "// ... 37 instructions in the whole file\n"},
}},
{"dead-loop",
      "extern \"C\" __global__ void latency(long long *cycles, float a)\n"
      "{\n"
      "    float x = threadIdx.x;\n"
      "    long long start = clock64();\n"
      "#pragma unroll 1\n"
      "    for (int k = 0; k < 1000; k++)\n"
      "        asm volatile(\"mad.rn.f32 %0, %0, %1, %1;\" : \"+f\"(x) : \"f\"(a));\n"
      "    *cycles = clock64() - start;\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75",
      "mov.u64 %rd3, %clock64;\n"
      "$L__BB0_1:\n"
      "mad.rn.f32 %f8, %f8, %f4, %f4;\n"
      "@%p1 bra $L__BB0_1;\n"
      "mov.u64 %rd4, %clock64;\n"
      "st.global.u64 [%rd5], %rd6;\n"
      "// ... 15 instructions in the whole file\n"},
}},
{"defined-twice",
      "__device__ float brighten(float x) { return 2 * x; } // from the header\n"
      "\n"
      "#if MODULE == 1\n"
      "extern \"C\" __global__ void __raygen__camera() {}\n"
      "#else\n"
      "extern \"C\" __global__ void __miss__sky() {}\n"
      "#endif\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75 -rdc=true",
      ".visible .func (.param .b32 func_retval0) _Z8brightenf(\n"
      ".visible .entry __raygen__camera()\n"
      ".visible .func (.param .b32 func_retval0) _Z8brightenf(\n"
      ".visible .entry __miss__sky()\n"
      "// ... 10 instructions in the whole file\n"},
}},
{"divergent-barrier",
      "__global__ void fold(float *x) {\n"
      "    __shared__ float sums[128];\n"
      "    sums[threadIdx.x] = x[threadIdx.x];\n"
      "    __syncthreads();\n"
      "    if (threadIdx.x < 64) {\n"
      "        sums[threadIdx.x] += sums[threadIdx.x + 64];\n"
      "        __syncthreads();\n"
      "    }\n"
      "    x[threadIdx.x] = sums[0];\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75 -lineinfo",
      "bar.sync 0;\n"
      "setp.gt.u32 %p1, %r1, 63;\n"
      "@%p1 bra $L__BB0_2;\n"
      "bar.sync 0;\n"
      "// ... 20 instructions in the whole file\n"},
}},
{"misaligned-access",
      "__global__ void first_columns(const float *x, float4 *y) {\n"
      "    __shared__ __align__(16) float tile[32][33];\n"
      "    for (int row = 0; row < 32; row++)\n"
      "        tile[row][threadIdx.x] = x[row * 32 + threadIdx.x];\n"
      "    __syncthreads();\n"
      "    y[threadIdx.x] = *(float4 *)tile[threadIdx.x];\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75 -lineinfo",
      "mul.wide.u32 %rd11, %r1, 132;\n"
      "ld.shared.v4.u32 {%r2, %r3, %r4, %r5}, [%rd12];\n"
      "// ... 81 instructions in the whole file\n"},
}},
{"needs-ptx-version",
      "extern \"C\" __global__ void activate(float *values)\n"
      "{\n"
      "    asm(\"tanh.approx.f32 %0, %0;\" : \"+f\"(values[threadIdx.x]));\n"
      "}\n", {
    {"From the PTX of CUDA 10.2 -arch=compute_75",
      ".version 6.5\n"
      "tanh.approx.f32 %f1, %f1;\n"
      "// ... 9 instructions in the whole file\n"},
}},
{"needs-target",
      "extern \"C\" __global__ void total(double *sum, double value)\n"
      "{\n"
      "    asm volatile(\"red.add.f64 [%0], %1;\" : : \"l\"(sum), \"d\"(value));\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_52",
      ".target sm_52\n"
      "red.add.f64 [%rd1], %fd1;\n"
      "// ... 4 instructions in the whole file\n"},
}},
{"optix-api",
      "__global__ void any_hit()\n"
      "{\n"
      "    asm volatile(\"call _rt_terminate_ray, ();\");\n"
      "}\n", {
    {"From the PTX of CUDA 9.2 -arch=compute_30",
      ".visible .entry _Z7any_hitv(\n"
      "call _rt_terminate_ray, ();\n"
      "// ... 2 instructions in the whole file\n"},
}},
{"optix-atomic",
      "// What rtDeclareVariable leaves in a module for OptiX 6 or older.\n"
      "namespace rti_internal_typename { __device__ char result[] = \"float\"; }\n"
      "__device__ float result;\n"
      "\n"
      "__global__ void shade()\n"
      "{\n"
      "    atomicAdd(&result, 1);\n"
      "}\n", {
    {"From the PTX of CUDA 9.2 -arch=compute_30",
      "atom.global.add.f32 %f1, [%rd1], 0f3F800000;\n"
      "// ... 3 instructions in the whole file\n"},
}},
{"optix-barrier",
      "__constant__ float *image;\n"
      "\n"
      "extern \"C\" __global__ void __raygen__main()\n"
      "{\n"
      "    image[0] = 1;\n"
      "    __syncthreads();\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75",
      "st.global.u32 [%rd2], %r1;\n"
      "bar.sync 0;\n"
      "// ... 6 instructions in the whole file\n"},
}},
{"optix-call",
      "// What rtDeclareVariable leaves in a module for OptiX 6 or older.\n"
      "namespace rti_internal_typename { __device__ char result[] = \"float\"; }\n"
      "__device__ float result;\n"
      "\n"
      "__device__ __noinline__ float square(float x)\n"
      "{\n"
      "    return x * x;\n"
      "}\n"
      "\n"
      "__global__ void shade()\n"
      "{\n"
      "    result = square(result);\n"
      "}\n", {
    {"From the PTX of CUDA 9.2 -arch=compute_30",
      ".func (.param .b32 func_retval0) _Z6squaref(\n"
      ".visible .entry _Z5shadev(\n"
      "call.uni (retval0),\n"
      "_Z6squaref,\n"
      "// ... 10 instructions in the whole file\n"},
}},
{"optix-debug",
      "__constant__ float *image;\n"
      "\n"
      "extern \"C\" __global__ void __raygen__main()\n"
      "{\n"
      "    image[0] = 1;\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75 -G",
      ".target sm_75, debug\n"
      ".section .debug_abbrev\n"
      ".section .debug_info\n"
      ".section .debug_macinfo\n"
      "// ... 6 instructions in the whole file\n"},
}},
{"optix-intrinsic",
      "extern \"C\" __global__ void __miss__sky()\n"
      "{\n"
      "    asm volatile(\"call _optix_set_payload, (%0, %1);\" : : \"r\"(0), \"r\"(1));\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75",
      ".visible .entry __miss__sky()\n"
      "call _optix_set_payload, (%r1, %r2);\n"
      "// ... 4 instructions in the whole file\n"},
}},
{"optix-madc",
      "// What rtDeclareVariable leaves in a module for OptiX 6 or older.\n"
      "namespace rti_internal_typename { __device__ char result[] = \"float\"; }\n"
      "__device__ float result;\n"
      "\n"
      "__global__ void shade()\n"
      "{\n"
      "    result = sin(result * 0.1);\n"
      "}\n", {
    {"From the PTX of CUDA 9.2 -arch=compute_30 --use_fast_math",
      ".func (.param .b64 func_retval0) __internal_trig_reduction_slowpathd(\n"
      "madc.hi.cc.u32 r1, alo, blo, chi;\n"
      "madc.hi.u32 r2, alo, bhi, 0;\n"
      "madc.hi.cc.u32 r2, ahi, blo, r2;\n"
      "madc.hi.u32 r3, ahi, bhi, 0;\n"
      "madc.hi.u32 r2, alo, bhi, 0;\n"
      "// ... 226 instructions in the whole file\n"},
}},
{"optix-shared-memory",
      "__shared__ float brightest;\n"
      "__constant__ float *image;\n"
      "\n"
      "extern \"C\" __global__ void __raygen__main()\n"
      "{\n"
      "    brightest = fmaxf(brightest, image[0]);\n"
      "    image[1] = brightest;\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75",
      ".shared .align 4 .f32 brightest;\n"
      "ld.shared.f32 %f1, [brightest];\n"
      "st.shared.f32 [brightest], %f3;\n"
      "// ... 8 instructions in the whole file\n"},
}},
{"optix-warp",
      "__constant__ float *image;\n"
      "\n"
      "extern \"C\" __global__ void __raygen__main()\n"
      "{\n"
      "    image[0] += __shfl_down_sync(__activemask(), image[0], 1);\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75",
      "activemask.b32 %r1;\n"
      "shfl.sync.down.b32 %r5|%p1, %r2, %r4, %r3, %r1;\n"
      "// ... 12 instructions in the whole file\n"},
}},
{"out-of-bounds",
      "__global__ void differences(float *x) {\n"
      "    __shared__ float row[256];\n"
      "    row[threadIdx.x] = x[threadIdx.x];\n"
      "    __syncthreads();\n"
      "    x[threadIdx.x] -= row[(int)threadIdx.x - 1];\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75 -lineinfo",
      ".shared .align 4 .b8 _ZZ11differencesPfE3row[1024];\n"
      "st.shared.f32 [%rd6], %f1;\n"
      "ld.shared.f32 %f2, [%rd8];\n"
      "// ... 18 instructions in the whole file\n"},
}},
{"resource-limit",
      "extern \"C\" __global__ void transpose(float *data)\n"
      "{\n"
      "    __shared__ float tile[128][128];\n"
      "    for (int row = 0; row < 128; row++)\n"
      "        tile[row][threadIdx.x] = data[row * 128 + threadIdx.x];\n"
      "    __syncthreads();\n"
      "    data[threadIdx.x] = tile[threadIdx.x][0];\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_80",
      ".target sm_80\n"
      ".shared .align 4 .b8 _ZZ9transposeE4tile[65536];\n"
      "// ... 102 instructions in the whole file\n"},
}},
{"target-too-new",
      "extern \"C\" __global__ void clear(float *values)\n"
      "{\n"
      "    values[threadIdx.x] = 0;\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_90",
      ".version 8.8\n"
      ".target sm_90\n"
      "// ... 8 instructions in the whole file\n"},
}},
{"undeclared",
      "extern \"C\" __global__ void sign(int *x)\n"
      "{\n"
      "    asm(\"setp.lt.s32 negative, %0, 0;\\n\\tselp.s32 %0, -1, 1, negative;\" : \"+r\"(*x));\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75",
      "setp.lt.s32 negative, %r1, 0;\n"
      "selp.s32 %r1, -1, 1, negative;\n"
      "// ... 7 instructions in the whole file\n"},
}},
{"unresolved-call",
      "extern \"C\" __device__ float shade(float x);\n"
      "\n"
      "extern \"C\" __global__ void paint(float *image)\n"
      "{\n"
      "    *image = shade(*image);\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75 -rdc=true",
      ".extern .func (.param .b32 func_retval0) shade\n"
      ".param .b32 shade_param_0\n"
      "{ // callseq 0, 0\n"
      "call.uni (retval0),\n"
      "shade,\n"
      "} // callseq 0\n"
      "// ... 8 instructions in the whole file\n"},
}},
{"wrong-state-space",
      "__shared__ float tile[32];\n"
      "\n"
      "extern \"C\" __global__ void first(float *out)\n"
      "{\n"
      "    tile[threadIdx.x] = threadIdx.x;\n"
      "    __syncthreads();\n"
      "    asm volatile(\"ld.global.f32 %0, [tile];\" : \"=f\"(*out));\n"
      "    out[1] = tile[1];\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75",
      ".shared .align 4 .b8 tile[128];\n"
      "st.shared.f32 [%rd5], %f2;\n"
      "ld.global.f32 %f1, [tile];\n"
      "ld.shared.f32 %f3, [tile+4];\n"
      "// ... 14 instructions in the whole file\n"},
}},
{"assembler-warning",
      "extern \"C\" __global__ void BOUNDS share(float *out, const float *in)\n"
      "{\n"
      "    if (threadIdx.x < 128) {\n"
      "        asm volatile(\"setmaxnreg.dec.sync.aligned.u32 40;\");\n"
      "        out[threadIdx.x] = in[threadIdx.x];\n"
      "    } else {\n"
      "        asm volatile(\"setmaxnreg.inc.sync.aligned.u32 200;\");\n"
      "        out[threadIdx.x] = in[threadIdx.x] * in[threadIdx.x + 256];\n"
      "    }\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_90a -DBOUNDS=__launch_bounds__(256,1)",
      ".maxntid 256, 1, 1\n"
      ".minnctapersm 1\n"
      "setmaxnreg.dec.sync.aligned.u32 40;\n"
      "setmaxnreg.inc.sync.aligned.u32 200;\n"
      "// ... 23 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_90a -DBOUNDS=",
      "setmaxnreg.dec.sync.aligned.u32 40;\n"
      "setmaxnreg.inc.sync.aligned.u32 200;\n"
      "// ... 21 instructions in the whole file\n"},
}},
{"atomic-loop",
      "extern \"C\" __global__ void total(float *sum, const float *values)\n"
      "{\n"
      "    float value = values[threadIdx.x];\n"
      "#ifdef BY_HAND\n"
      "    int *bits = (int *)sum, seen = *bits, expected;\n"
      "    do {\n"
      "        expected = seen;\n"
      "        seen = atomicCAS(bits, expected, __float_as_int(__int_as_float(expected) + value));\n"
      "    } while (seen != expected);\n"
      "#else\n"
      "    atomicAdd(sum, value);\n"
      "#endif\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75",
      "atom.global.add.f32 %f2, [%rd3], %f1;\n"
      "// ... 10 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DBY_HAND",
      "add.f32 %f3, %f1, %f2;\n"
      "atom.global.cas.b32 %r3, [%rd1], %r6, %r5;\n"
      "setp.ne.s32 %p1, %r3, %r6;\n"
      "@%p1 bra $L__BB0_1;\n"
      "// ... 17 instructions in the whole file\n"},
}},
{"bank-conflict",
      "extern \"C\" __global__ void transpose(float *out, const float *in, int n)\n"
      "{\n"
      "    __shared__ float tile[32][ROW];\n"
      "    int x = threadIdx.x, y = threadIdx.y, left = blockIdx.x * 32, top = blockIdx.y * 32;\n"
      "    tile[y][x] = in[(top + y) * n + left + x];\n"
      "    __syncthreads();\n"
      "    out[(left + y) * n + top + x] = tile[x][y];\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DROW=33",
      ".shared .align 4 .b8 _ZZ9transposeE4tile[4224];\n"
      "mul.wide.s32 %rd7, %r3, 132;\n"
      "st.shared.f32 [%rd11], %f1;\n"
      "mul.wide.s32 %rd12, %r2, 132;\n"
      "ld.shared.f32 %f2, [%rd15];\n"
      "// ... 36 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DROW=32",
      ".shared .align 4 .b8 _ZZ9transposeE4tile[4096];\n"
      "mul.wide.s32 %rd7, %r3, 128;\n"
      "st.shared.f32 [%rd11], %f1;\n"
      "mul.wide.s32 %rd12, %r2, 128;\n"
      "ld.shared.f32 %f2, [%rd15];\n"
      "// ... 36 instructions in the whole file\n"},
}},
{"contended-atomic",
      "extern \"C\" __global__ void add_up(float *sum, const float *values)\n"
      "{\n"
      "    float value = values[blockIdx.x * blockDim.x + threadIdx.x];\n"
      "#ifdef BY_WARP\n"
      "    for (int step = 16; step > 0; step /= 2)\n"
      "        value += __shfl_down_sync(~0u, value, step);\n"
      "    if (threadIdx.x % 32 == 0)\n"
      "#endif\n"
      "        atomicAdd(sum, value);\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DBY_WARP",
      "and.b32 %r22, %r3, 31;\n"
      "setp.ne.s32 %p6, %r22, 0;\n"
      "@%p6 bra $L__BB0_2;\n"
      "atom.global.add.f32 %f12, [%rd6], %f1;\n"
      "// ... 43 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75",
      "atom.global.add.f32 %f2, [%rd3], %f1;\n"
      "// ... 13 instructions in the whole file\n"},
}},
{"divergent-branch",
      "extern \"C\" __global__ void settle(float *values, int steps)\n"
      "{\n"
      "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
      "    float x = values[i];\n"
      "    if (WHO % 2)\n"
      "        for (int step = 0; step < steps; step++)\n"
      "            x = 0.9f * x + 0.1f;\n"
      "    else\n"
      "        for (int step = 0; step < steps; step++)\n"
      "            x = 0.5f - 0.5f * x * x;\n"
      "    values[i] = x;\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DWHO=threadIdx.x/32",
      "mov.u32 %r16, %tid.x;\n"
      "and.b32 %r18, %r16, 32;\n"
      "setp.eq.s32 %p1, %r18, 0;\n"
      "// ... 70 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DWHO=threadIdx.x",
      "mov.u32 %r16, %tid.x;\n"
      "and.b32 %r18, %r16, 1;\n"
      "setp.eq.b32 %p1, %r18, 1;\n"
      "xor.pred %p3, %p1, %p2;\n"
      "// ... 73 instructions in the whole file\n"},
}},
{"generic-addressing",
      "extern \"C\" __global__ void reverse(float *out, const float *in, bool use_tile)\n"
      "{\n"
      "    __shared__ float tile[256];\n"
      "    tile[threadIdx.x] = in[threadIdx.x];\n"
      "    __syncthreads();\n"
      "    const float *source = SOURCE;\n"
      "    out[threadIdx.x] = source[255 - threadIdx.x];\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DSOURCE=tile",
      "ld.shared.f32 %f2, [%rd10];\n"
      "// ... 20 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DSOURCE=(use_tile?tile:in)",
      "cvta.shared.u64 %rd9, %rd7;\n"
      "selp.b64 %rd10, %rd2, %rd9, %p1;\n"
      "ld.f32 %f2, [%rd12];\n"
      "// ... 24 instructions in the whole file\n"},
}},
{"integer-division",
      "extern \"C\" __global__ void row_of(unsigned *pixels, unsigned width)\n"
      "{\n"
      "    pixels[threadIdx.x] /= WIDTH;\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DWIDTH=640",
      "mul.wide.u32 %rd3, %r1, 4;\n"
      "mul.wide.u32 %rd5, %r2, -858993459;\n"
      "shr.u64 %rd6, %rd5, 41;\n"
      "// ... 10 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DWIDTH=width",
      "mul.wide.u32 %rd3, %r2, 4;\n"
      "div.u32 %r4, %r3, %r1;\n"
      "// ... 10 instructions in the whole file\n"},
}},
{"less-reuse",
      "extern \"C\" __global__ void product(const float *a, const float *b, float *c, int n)\n"
      "{\n"
      "    for (int row = blockIdx.y * 8 + threadIdx.y; row < 1024; row += 256 * SIDE)\n"
      "        for (int column = blockIdx.x * 32 + threadIdx.x; column < n; column += 1024 * SIDE) {\n"
      "            float sums[SIDE][SIDE] = {};\n"
      "#pragma unroll 4\n"
      "            for (int k = 0; k < n; k++)\n"
      "                for (int i = 0; i < SIDE; i++)\n"
      "                    for (int j = 0; j < SIDE; j++)\n"
      "                        sums[i][j] += a[(row + 256 * i) * n + k] * b[k * n + column + 1024 * j];\n"
      "            for (int i = 0; i < SIDE; i++)\n"
      "                for (int j = 0; j < SIDE; j++)\n"
      "                    c[(row + 256 * i) * n + column + 1024 * j] = sums[i][j];\n"
      "        }\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_90 -DSIDE=4",
      "ld.global.f32 %f145, [%rd31];\n"
      "ld.global.f32 %f146, [%rd33];\n"
      "ld.global.f32 %f148, [%rd31+4096];\n"
      "ld.global.f32 %f150, [%rd31+8192];\n"
      "ld.global.f32 %f152, [%rd31+12288];\n"
      "ld.global.f32 %f154, [%rd35];\n"
      "// ... 389 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_90 -DSIDE=1",
      "ld.global.f32 %f12, [%rd34];\n"
      "ld.global.f32 %f13, [%rd33];\n"
      "ld.global.f32 %f15, [%rd21];\n"
      "ld.global.f32 %f16, [%rd33+4];\n"
      "ld.global.f32 %f18, [%rd22];\n"
      "ld.global.f32 %f19, [%rd33+8];\n"
      "// ... 153 instructions in the whole file\n"},
}},
{"lost-pipelining",
      "extern \"C\" __global__ void __launch_bounds__(256) total(const float *in, float *out, int length)\n"
      "{\n"
      "    const float *row = in + (size_t)blockIdx.x * length;\n"
      "    float sum = 0;\n"
      "#pragma unroll 1\n"
      "    for (int i = threadIdx.x; i < length; i += 256 * AT_ONCE)\n"
      "        for (int k = 0; k < AT_ONCE; k++)\n"
      "            sum += row[i + 256 * k];\n"
      "    out[blockIdx.x * 256 + threadIdx.x] = sum;\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_90 -DAT_ONCE=8",
      "ld.global.f32 %f6, [%rd12];\n"
      "ld.global.f32 %f8, [%rd12+1024];\n"
      "ld.global.f32 %f10, [%rd12+2048];\n"
      "ld.global.f32 %f12, [%rd12+3072];\n"
      "ld.global.f32 %f14, [%rd12+4096];\n"
      "ld.global.f32 %f16, [%rd12+5120];\n"
      "// ... 46 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_90 -DAT_ONCE=1",
      "ld.global.f32 %f6, [%rd16];\n"
      "// ... 32 instructions in the whole file\n"},
}},
{"lost-read-only-loads",
      "extern \"C\" __global__ void blur(float *RESTRICT out, const float *RESTRICT in)\n"
      "{\n"
      "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
      "    out[i] = in[i] + in[i + 1] + in[i + 2];\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DRESTRICT=__restrict__",
      "ld.global.nc.f32 %f1, [%rd6];\n"
      "ld.global.nc.f32 %f2, [%rd6+4];\n"
      "ld.global.nc.f32 %f4, [%rd6+8];\n"
      "// ... 18 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DRESTRICT=",
      "ld.global.f32 %f1, [%rd6];\n"
      "ld.global.f32 %f2, [%rd6+4];\n"
      "ld.global.f32 %f4, [%rd6+8];\n"
      "// ... 18 instructions in the whole file\n"},
}},
{"lost-tensor-cores",
      "extern \"C\" __global__ void power(float4 *tiles, const int3 *factors, int n)\n"
      "{\n"
      "    int i = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x % 32;\n"
      "    float4 c = tiles[i];\n"
      "    int3 f = factors[lane];\n"
      "#pragma unroll 1\n"
      "    for (int turn = 0; turn < n; turn++) {\n"
      "#if __CUDA_ARCH__ >= 800\n"
      "        asm(\"mma.sync.aligned.m16n8k4.row.col.f32.tf32.tf32.f32 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};\"\n"
      "            : \"+f\"(c.x), \"+f\"(c.y), \"+f\"(c.z), \"+f\"(c.w) : \"r\"(f.x), \"r\"(f.y), \"r\"(f.z));\n"
      "#else\n"
      "        for (int k = 0; k < 4; k++) {\n"
      "            float top = __int_as_float(__shfl_sync(~0u, f.x, lane / 4 * 4 + k));\n"
      "            float low = __int_as_float(__shfl_sync(~0u, f.y, lane / 4 * 4 + k));\n"
      "            float left = __int_as_float(__shfl_sync(~0u, f.z, lane % 4 * 8 + k));\n"
      "            float right = __int_as_float(__shfl_sync(~0u, f.z, lane % 4 * 8 + 4 + k));\n"
      "            c.x += top * left, c.y += top * right, c.z += low * left, c.w += low * right;\n"
      "        }\n"
      "#endif\n"
      "    }\n"
      "    tiles[i] = c;\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_80",
      "mma.sync.aligned.m16n8k4.row.col.f32.tf32.tf32.f32 {%f33,%f34,%f35,%f36}, {%r1,%r2}, ...\n"
      "// ... 29 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75",
      "fma.rn.f32 %f25, %f21, %f23, %f53;\n"
      "fma.rn.f32 %f26, %f21, %f24, %f54;\n"
      "fma.rn.f32 %f27, %f22, %f23, %f55;\n"
      "fma.rn.f32 %f28, %f22, %f24, %f56;\n"
      "fma.rn.f32 %f33, %f29, %f31, %f25;\n"
      "fma.rn.f32 %f34, %f29, %f32, %f26;\n"
      "// ... 89 instructions in the whole file\n"},
}},
{"more-synchronisation",
      "extern \"C\" __global__ void __launch_bounds__(256) halve(const float *in, float *out, int n)\n"
      "{\n"
      "    for (int i = blockIdx.x * 256 + threadIdx.x; i < n; i += gridDim.x * 256) {\n"
      "        out[i] = 0.5f * in[i];\n"
      "        if (EACH_TIME)\n"
      "            __threadfence();\n"
      "    }\n"
      "    if (!EACH_TIME)\n"
      "        __threadfence();\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_90 -DEACH_TIME=0",
      "@%p1 bra $L__BB0_3;\n"
      "@%p2 bra $L__BB0_2;\n"
      "membar.gl;\n"
      "// ... 24 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_90 -DEACH_TIME=1",
      "@%p1 bra $L__BB0_3;\n"
      "membar.gl;\n"
      "@%p2 bra $L__BB0_2;\n"
      "// ... 24 instructions in the whole file\n"},
}},
{"occupancy",
      "extern \"C\" __global__ void __launch_bounds__(64) smooth(const float *in, float *out, int reach)\n"
      "{\n"
      "    __shared__ float window[WINDOW];\n"
      "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
      "    window[threadIdx.x] = in[i];\n"
      "    window[threadIdx.x + 64] = in[i + 64];\n"
      "    __syncthreads();\n"
      "    out[i] = window[threadIdx.x] + window[threadIdx.x + reach];\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_90 -DWINDOW=128",
      ".maxntid 64, 1, 1\n"
      ".shared .align 4 .b8 _ZZ6smoothE6window[512];\n"
      "// ... 28 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_90 -DWINDOW=12000",
      ".maxntid 64, 1, 1\n"
      ".shared .align 4 .b8 _ZZ6smoothE6window[48000];\n"
      "// ... 28 instructions in the whole file\n"},
}},
{"precise-division",
      "extern \"C\" __global__ void normalise(float *values, const float *variance)\n"
      "{\n"
      "    values[threadIdx.x] /= sqrtf(variance[threadIdx.x]) + 1e-5f;\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75 --use_fast_math",
      "sqrt.approx.ftz.f32 %f2, %f1;\n"
      "div.approx.ftz.f32 %f5, %f4, %f3;\n"
      "// ... 15 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75",
      "sqrt.rn.f32 %f2, %f1;\n"
      "div.rn.f32 %f5, %f4, %f3;\n"
      "// ... 15 instructions in the whole file\n"},
}},
{"repeated-access",
      "extern \"C\" __global__ void column_sums(float *totals, const float *samples, int rows)\n"
      "{\n"
      "    int i = blockIdx.x * blockDim.x + threadIdx.x, columns = gridDim.x * blockDim.x;\n"
      "    float sum;\n"
      "    SUM = 0;\n"
      "    for (int row = 0; row < rows; row++)\n"
      "        SUM += samples[row * columns + i];\n"
      "    totals[i] = SUM;\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DSUM=sum",
      "ld.global.f32 %f12, [%rd6];\n"
      "add.f32 %f13, %f24, %f12;\n"
      "ld.global.f32 %f14, [%rd7];\n"
      "add.f32 %f15, %f13, %f14;\n"
      "ld.global.f32 %f16, [%rd8];\n"
      "add.f32 %f17, %f15, %f16;\n"
      "// ... 60 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DSUM=totals[i]",
      "st.global.u32 [%rd2], %r29;\n"
      "ld.global.f32 %f8, [%rd9];\n"
      "add.f32 %f9, %f8, %f17;\n"
      "st.global.f32 [%rd2], %f9;\n"
      "ld.global.f32 %f10, [%rd10];\n"
      "add.f32 %f11, %f10, %f9;\n"
      "// ... 63 instructions in the whole file\n"},
}},
{"scalar-half",
      "extern \"C\" __global__ void orbit(unsigned *pairs, int n)\n"
      "{\n"
      "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
      "    unsigned both = pairs[i];\n"
      "#ifdef PACKED\n"
      "    for (int turn = 0; turn < n; turn++) // __hfma2\n"
      "        asm(\"fma.rn.f16x2 %0, %0, %0, %0;\" : \"+r\"(both));\n"
      "#else\n"
      "    unsigned short low = both, high = both >> 16;\n"
      "    for (int turn = 0; turn < n; turn++) { // __hfma\n"
      "        asm(\"fma.rn.f16 %0, %0, %0, %0;\" : \"+h\"(low));\n"
      "        asm(\"fma.rn.f16 %0, %0, %0, %0;\" : \"+h\"(high));\n"
      "    }\n"
      "    both = low | high << 16;\n"
      "#endif\n"
      "    pairs[i] = both;\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DPACKED",
      "fma.rn.f16x2 %r32, %r32, %r32, %r32;\n"
      "fma.rn.f16x2 %r32, %r32, %r32, %r32;\n"
      "fma.rn.f16x2 %r32, %r32, %r32, %r32;\n"
      "fma.rn.f16x2 %r32, %r32, %r32, %r32;\n"
      "fma.rn.f16x2 %r32, %r32, %r32, %r32;\n"
      "// ... 32 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75",
      "fma.rn.f16 %rs39, %rs39, %rs39, %rs39;\n"
      "fma.rn.f16 %rs38, %rs38, %rs38, %rs38;\n"
      "fma.rn.f16 %rs39, %rs39, %rs39, %rs39;\n"
      "fma.rn.f16 %rs38, %rs38, %rs38, %rs38;\n"
      "fma.rn.f16 %rs39, %rs39, %rs39, %rs39;\n"
      "fma.rn.f16 %rs38, %rs38, %rs38, %rs38;\n"
      "// ... 41 instructions in the whole file\n"},
}},
{"spills",
      "extern \"C\" __global__ void __launch_bounds__(256, BLOCKS) stir(float *data, int rounds)\n"
      "{\n"
      "    float x[40], *own = data + blockIdx.x * blockDim.x + threadIdx.x;\n"
      "    for (int j = 0; j < 40; j++)\n"
      "        x[j] = own[j << 19];\n"
      "#pragma unroll 1\n"
      "    for (int round = 0; round < rounds; round++)\n"
      "        for (int j = 0; j < 40; j++)\n"
      "            x[j] += x[(j + 17) % 40] * 0.25f;\n"
      "    for (int j = 0; j < 40; j++)\n"
      "        own[j << 19] = x[j];\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_90 -DBLOCKS=2",
      ".maxntid 256, 1, 1\n"
      ".minnctapersm 2\n"
      "// ... 139 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_90 -DBLOCKS=8",
      ".maxntid 256, 1, 1\n"
      ".minnctapersm 8\n"
      "// ... 139 instructions in the whole file\n"},
}},
{"strided-access",
      "extern \"C\" __global__ void brighten(float *image, int width)\n"
      "{\n"
      "    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;\n"
      "    image[AT] *= 1.1f;\n"
      "}\n", {
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DAT=y*width+x",
      "mov.u32 %r4, %tid.x;\n"
      "mad.lo.s32 %r5, %r2, %r3, %r4;\n"
      "mov.u32 %r8, %tid.y;\n"
      "mad.lo.s32 %r9, %r6, %r7, %r8;\n"
      "mad.lo.s32 %r10, %r9, %r1, %r5;\n"
      "// ... 18 instructions in the whole file\n"},
    {"From the PTX of CUDA 12.9 -arch=compute_75 -DAT=x*width+y",
      "mov.u32 %r4, %tid.x;\n"
      "mad.lo.s32 %r5, %r2, %r3, %r4;\n"
      "mov.u32 %r8, %tid.y;\n"
      "mad.lo.s32 %r9, %r6, %r7, %r8;\n"
      "mad.lo.s32 %r10, %r5, %r1, %r9;\n"
      "// ... 18 instructions in the whole file\n"},
}},
{"arithmetic",
      "__device__ int arithmetic(int a, int b) { return abs(a * b - 3); }\n", {
    {"From the PTX of CUDA 12.9",
      "mul.lo.s32 %r3, %r2, %r1;\n"
      "add.s32 %r4, %r3, -3;\n"
      "mov.u32 %r5, 3;\n"
      "sub.s32 %r6, %r5, %r3;\n"
      "setp.lt.s32 %p1, %r3, 3;\n"
      "selp.b32 %r7, %r6, %r4, %p1;\n"},
}},
{"fused",
      "__device__ float fused(float a, float b, float c) { return a * b + c; }\n", {
    {"From the PTX of CUDA 12.9",
      "fma.rn.f32 %f4, %f1, %f2, %f3;\n"},
}},
{"division",
      "__device__ float division(float a, float b) { return a / b + __fdividef(b, a); }\n", {
    {"From the PTX of CUDA 12.9",
      "div.rn.f32 %f3, %f1, %f2;\n"
      "div.approx.f32 %f4, %f2, %f1;\n"
      "add.f32 %f5, %f3, %f4;\n"},
}},
{"modulo",
      "__device__ int modulo(int a, int b) { return a % b; }\n", {
    {"From the PTX of CUDA 12.9",
      "rem.s32 %r3, %r1, %r2;\n"},
}},
{"roots",
      "__device__ float roots(float x) { return 1 / x + sqrtf(x) + rsqrtf(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "rcp.rn.f32 %f2, %f1;\n"
      "sqrt.rn.f32 %f3, %f1;\n"
      "add.f32 %f4, %f2, %f3;\n"
      "rsqrt.approx.f32 %f5, %f1;\n"
      "add.f32 %f6, %f4, %f5;\n"},
}},
{"special",
      "__device__ float special(float x) { return __sinf(x) + __expf(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "sin.approx.f32 %f2, %f1;\n"
      "mul.f32 %f3, %f1, 0f3FB8AA3B;\n"
      "ex2.approx.f32 %f4, %f3;\n"
      "add.f32 %f5, %f2, %f4;\n"},
}},
{"carry",
      "__device__ __int128 carry(__int128 a, __int128 b) { return a + b; }\n", {
    {"From the PTX of CUDA 12.9",
      "add.cc.s64 %rd9, %rd4, %rd1;\n"
      "addc.cc.s64 %rd10, %rd5, %rd2;\n"},
}},
{"packed",
      "__device__ int packed(int a, int b) { return __dp4a(a, b, 0); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.u32 %r4, 0;\n"
      "dp4a.s32.s32 %r1, %r2, %r3, %r4;\n"},
}},
{"logic",
      "__device__ unsigned logic(unsigned a, unsigned b) { return (a << 3 | b) & 0xff; }\n", {
    {"From the PTX of CUDA 12.9",
      "shl.b32 %r3, %r1, 3;\n"
      "or.b32 %r4, %r3, %r2;\n"
      "and.b32 %r5, %r4, 255;\n"},
}},
{"bits",
      "__device__ int bits(unsigned x) { return __popc(x) + __clz(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "popc.b32 %r2, %r1;\n"
      "clz.b32 %r3, %r1;\n"
      "add.s32 %r4, %r2, %r3;\n"},
}},
{"choice",
      "__device__ float choice(float a, float b) { return a < b ? 2 * a : b; }\n", {
    {"From the PTX of CUDA 12.9",
      "setp.lt.f32 %p1, %f1, %f2;\n"
      "add.f32 %f3, %f1, %f1;\n"
      "selp.f32 %f4, %f3, %f2, %p1;\n"},
}},
{"movement",
      "__device__ unsigned movement() { return threadIdx.x; }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.u32 %r1, %tid.x;\n"},
}},
{"conversion",
      "__device__ int conversion(float x) { return x * 0.1; }\n", {
    {"From the PTX of CUDA 12.9",
      "cvt.f64.f32 %fd1, %f1;\n"
      "mul.f64 %fd2, %fd1, 0d3FB999999999999A;\n"
      "cvt.rzi.s32.f64 %r1, %fd2;\n"},
}},
{"address",
      "__global__ void address(float *p) { *p = 1; }\n", {
    {"From the PTX of CUDA 12.9",
      "cvta.to.global.u64 %rd2, %rd1;\n"
      "mov.u32 %r1, 1065353216;\n"
      "st.global.u32 [%rd2], %r1;\n"},
}},
{"memory",
      "__global__ void memory(float2 *out, const float2 *in) { *out = *in; }\n", {
    {"From the PTX of CUDA 12.9",
      "cvta.to.global.u64 %rd3, %rd1;\n"
      "cvta.to.global.u64 %rd4, %rd2;\n"
      "ld.global.v2.u32 {%r1, %r2}, [%rd4];\n"
      "st.global.v2.u32 [%rd3], {%r1, %r2};\n"},
}},
{"atomic",
      "__device__ float atomic(float *sum, float x) { return atomicAdd(sum, x); }\n", {
    {"From the PTX of CUDA 12.9",
      "atom.add.f32 %f2, [%rd1], %f1;\n"},
}},
{"branch",
      "__device__ void branch(volatile int *flag) { while (*flag == 0) {} }\n", {
    {"From the PTX of CUDA 12.9",
      "$L__BB16_1:\n"
      "ld.volatile.u32 %r1, [%rd1];\n"
      "setp.eq.s32 %p1, %r1, 0;\n"
      "@%p1 bra $L__BB16_1;\n"},
}},
{"calling",
      "__device__ int defined_elsewhere(int);\n"
      "__device__ int calling(int x) { return defined_elsewhere(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "{ // callseq 0, 0\n"
      "call.uni (retval0),\n"
      "_Z17defined_elsewherei,\n"
      "(\n"
      "param0\n"
      ");\n"
      "} // callseq 0\n"},
}},
{"stopping",
      "__device__ void stopping(int x) { if (x < 0) __trap(); }\n", {
    {"From the PTX of CUDA 12.9",
      "setp.gt.s32 %p1, %r1, -1;\n"
      "@%p1 bra $L__BB18_2;\n"
      "trap;\n"
      "$L__BB18_2:\n"},
}},
{"waiting",
      "__device__ void waiting() { __syncthreads(); }\n", {
    {"From the PTX of CUDA 12.9",
      "bar.sync 0;\n"},
}},
{"ordering",
      "__device__ void ordering() { __threadfence(); }\n", {
    {"From the PTX of CUDA 12.9",
      "membar.gl;\n"},
}},
{"warp",
      "__device__ int warp(int x) { return __shfl_down_sync(~0u, x, 1); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.u32 %r2, 31;\n"
      "mov.u32 %r3, 1;\n"
      "mov.u32 %r4, -1;\n"
      "shfl.sync.down.b32 %r5|%p1, %r1, %r3, %r2, %r4;\n"},
}},
{"sampling",
      "__device__ float sampling(cudaTextureObject_t image, float x) { return tex1D<float>(image, x); }\n", {
    {"From the PTX of CUDA 12.9",
      "tex.1d.v4.f32.f32 {%f2, %f3, %f4, %f5}, [%rd1, {%f1}];\n"},
}},
{"sinf",
      "__device__ float call_sinf(float x) { return sinf(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.u64 %SPL, __local_depot0;\n"
      "add.u64 %rd1, %SPL, 0;\n"
      "mul.f32 %f14, %f13, 0f3F22F983;\n"
      "cvt.rni.s32.f32 %r53, %f14;\n"
      "// ... 111 instructions in all\n"},
    {"With --use_fast_math",
      "sin.approx.ftz.f32 %f2, %f1;\n"},
}},
{"sin",
      "__device__ double call_sin(double x) { return sin(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.b64 {%r4, %temp}, %fd12;\n"
      "mov.b64 {%temp, %r5}, %fd12;\n"
      "and.b32 %r6, %r5, 2147483647;\n"
      "setp.eq.s32 %p1, %r6, 2146435072;\n"
      "// ... 54 instructions in all, not counting the helper that it calls\n"},
}},
{"cosf",
      "__device__ float call_cosf(float x) { return cosf(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.u64 %SPL, __local_depot2;\n"
      "add.u64 %rd1, %SPL, 0;\n"
      "mul.f32 %f14, %f13, 0f3F22F983;\n"
      "cvt.rni.s32.f32 %r54, %f14;\n"
      "// ... 112 instructions in all\n"},
    {"With --use_fast_math",
      "cos.approx.ftz.f32 %f2, %f1;\n"},
}},
{"cos",
      "__device__ double call_cos(double x) { return cos(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.b64 {%r5, %temp}, %fd12;\n"
      "mov.b64 {%temp, %r6}, %fd12;\n"
      "and.b32 %r7, %r6, 2147483647;\n"
      "setp.eq.s32 %p1, %r7, 2146435072;\n"
      "// ... 55 instructions in all, not counting the helper that it calls\n"},
}},
{"sincosf",
      "__device__ void call_sincosf(float x, float *s, float *c) { sincosf(x, s, c); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.u64 %SPL, __local_depot4;\n"
      "add.u64 %rd1, %SPL, 0;\n"
      "mul.f32 %f7, %f6, 0f3F22F983;\n"
      "cvt.rni.s32.f32 %r55, %f7;\n"
      "// ... 123 instructions in all\n"},
    {"With --use_fast_math",
      "sin.approx.ftz.f32 %f2, %f1;\n"
      "st.f32 [%rd1], %f2;\n"
      "cos.approx.ftz.f32 %f3, %f1;\n"
      "st.f32 [%rd2], %f3;\n"},
}},
{"sincos",
      "__device__ void call_sincos(double x, double *s, double *c) { sincos(x, s, c); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.b64 {%r4, %temp}, %fd11;\n"
      "mov.b64 {%temp, %r5}, %fd11;\n"
      "and.b32 %r6, %r5, 2147483647;\n"
      "setp.eq.s32 %p1, %r6, 2146435072;\n"
      "// ... 77 instructions in all, not counting the helper that it calls\n"},
}},
{"tanf",
      "__device__ float call_tanf(float x) { return tanf(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.u64 %SPL, __local_depot6;\n"
      "add.u64 %rd1, %SPL, 0;\n"
      "mul.f32 %f7, %f6, 0f3F22F983;\n"
      "cvt.rni.s32.f32 %r52, %f7;\n"
      "// ... 112 instructions in all\n"},
    {"With --use_fast_math",
      "sin.approx.ftz.f32 %f2, %f1;\n"
      "cos.approx.ftz.f32 %f3, %f1;\n"
      "div.approx.ftz.f32 %f4, %f2, %f3;\n"},
}},
{"tan",
      "__device__ double call_tan(double x) { return tan(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.b64 {%r4, %temp}, %fd9;\n"
      "mov.b64 {%temp, %r5}, %fd9;\n"
      "and.b32 %r6, %r5, 2147483647;\n"
      "setp.eq.s32 %p1, %r6, 2146435072;\n"
      "// ... 77 instructions in all, not counting the helper that it calls\n"},
}},
{"sinpif",
      "__device__ float call_sinpif(float x) { return sinpif(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "add.f32 %f10, %f8, %f8;\n"
      "cvt.rni.f32.f32 %f11, %f10;\n"
      "cvt.rzi.s32.f32 %r1, %f11;\n"
      "neg.f32 %f12, %f11;\n"
      "// ... 34 instructions in all\n"},
}},
{"sinpi",
      "__device__ double call_sinpi(double x) { return sinpi(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.b64 {%r2, %temp}, %fd10;\n"
      "mov.b64 {%temp, %r3}, %fd10;\n"
      "add.s32 %r4, %r3, 1048576;\n"
      "mov.b64 %fd11, {%r2, %r4};\n"
      "// ... 46 instructions in all\n"},
}},
{"cospif",
      "__device__ float call_cospif(float x) { return cospif(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "abs.f32 %f8, %f31;\n"
      "setp.leu.f32 %p2, %f8, 0f4B800000;\n"
      "@%p2 bra $L__BB10_2;\n"
      "mov.f32 %f9, 0f00000000;\n"
      "// ... 36 instructions in all\n"},
}},
{"cospi",
      "__device__ double call_cospi(double x) { return cospi(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.b64 {%temp, %r13}, %fd41;\n"
      "shl.b32 %r5, %r13, 1;\n"
      "setp.lt.u32 %p1, %r5, -2038431743;\n"
      "@%p1 bra $L__BB11_2;\n"
      "// ... 48 instructions in all\n"},
}},
{"asinf",
      "__device__ float call_asinf(float x) { return asinf(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "abs.f32 %f2, %f1;\n"
      "neg.f32 %f3, %f2;\n"
      "mov.f32 %f4, 0f3F000000;\n"
      "fma.rn.f32 %f5, %f4, %f3, %f4;\n"
      "// ... 38 instructions in all\n"},
}},
{"asin",
      "__device__ double call_asin(double x) { return asin(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.b64 {%temp, %r1}, %fd4;\n"
      "mov.b32 %f1, %r1;\n"
      "abs.f32 %f2, %f1;\n"
      "setp.lt.f32 %p1, %f2, 0f3FE26666;\n"
      "// ... 96 instructions in all\n"},
}},
{"acosf",
      "__device__ float call_acosf(float x) { return acosf(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "abs.f32 %f2, %f1;\n"
      "neg.f32 %f3, %f2;\n"
      "mov.f32 %f4, 0f3F000000;\n"
      "fma.rn.f32 %f5, %f4, %f3, %f4;\n"
      "// ... 42 instructions in all\n"},
}},
{"acos",
      "__device__ double call_acos(double x) { return acos(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.b64 {%temp, %r1}, %fd13;\n"
      "abs.f64 %fd1, %fd13;\n"
      "mov.b64 {%temp, %r3}, %fd1;\n"
      "setp.lt.s32 %p1, %r3, 1071801958;\n"
      "// ... 114 instructions in all\n"},
}},
{"atanf",
      "__device__ float call_atanf(float x) { return atanf(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "abs.f32 %f1, %f5;\n"
      "setp.leu.f32 %p1, %f1, 0f3F800000;\n"
      "setp.gt.f32 %p2, %f1, 0f3F800000;\n"
      "rcp.approx.ftz.f32 %f6, %f1;\n"
      "// ... 35 instructions in all\n"},
}},
{"atan",
      "__device__ double call_atan(double x) { return atan(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "abs.f64 %fd1, %fd4;\n"
      "setp.leu.f64 %p1, %fd1, 0d3FF0000000000000;\n"
      "mov.f64 %fd55, %fd1;\n"
      "@%p1 bra $L__BB17_2;\n"
      "// ... 62 instructions in all\n"},
}},
{"atan2f",
      "__device__ float call_atan2f(float x, float y) { return atan2f(x, y); }\n", {
    {"From the PTX of CUDA 12.9",
      "abs.f32 %f1, %f8;\n"
      "setp.eq.f32 %p1, %f1, 0f00000000;\n"
      "abs.f32 %f2, %f7;\n"
      "setp.eq.f32 %p2, %f2, 0f00000000;\n"
      "// ... 63 instructions in all\n"},
}},
{"atan2",
      "__device__ double call_atan2(double x, double y) { return atan2(x, y); }\n", {
    {"From the PTX of CUDA 12.9",
      "abs.f64 %fd1, %fd8;\n"
      "setp.eq.f64 %p1, %fd1, 0d0000000000000000;\n"
      "abs.f64 %fd2, %fd7;\n"
      "setp.eq.f64 %p2, %fd2, 0d0000000000000000;\n"
      "// ... 93 instructions in all\n"},
}},
{"expf",
      "__device__ float call_expf(float x) { return expf(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.f32 %f2, 0f3F000000;\n"
      "mov.f32 %f3, 0f3BBB989D;\n"
      "fma.rn.f32 %f4, %f1, %f3, %f2;\n"
      "cvt.sat.f32.f32 %f5, %f4;\n"
      "// ... 18 instructions in all\n"},
    {"With --use_fast_math",
      "mul.ftz.f32 %f2, %f1, 0f3FB8AA3B;\n"
      "ex2.approx.ftz.f32 %f3, %f2;\n"},
}},
{"exp",
      "__device__ double call_exp(double x) { return exp(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.f64 %fd6, 0d4338000000000000;\n"
      "mov.f64 %fd7, 0d3FF71547652B82FE;\n"
      "fma.rn.f64 %fd8, %fd5, %fd7, %fd6;\n"
      "mov.b64 {%r1, %temp}, %fd8;\n"
      "// ... 59 instructions in all\n"},
}},
{"exp2f",
      "__device__ float call_exp2f(float x) { return exp2f(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "ex2.approx.f32 %f2, %f1;\n"
      "// ... 1 instruction in all\n"},
    {"With --use_fast_math",
      "ex2.approx.ftz.f32 %f2, %f1;\n"},
}},
{"exp2",
      "__device__ double call_exp2(double x) { return exp2(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.f64 %fd6, 0d4338000000000000;\n"
      "add.rn.f64 %fd7, %fd5, %fd6;\n"
      "mov.f64 %fd8, 0dC338000000000000;\n"
      "add.rn.f64 %fd9, %fd7, %fd8;\n"
      "// ... 61 instructions in all\n"},
}},
{"exp10f",
      "__device__ float call_exp10f(float x) { return exp10f(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.f32 %f2, 0f3F000000;\n"
      "mov.f32 %f3, 0f3C57FA62;\n"
      "fma.rn.f32 %f4, %f1, %f3, %f2;\n"
      "cvt.sat.f32.f32 %f5, %f4;\n"
      "// ... 18 instructions in all\n"},
    {"With --use_fast_math",
      "mul.ftz.f32 %f2, %f1, 0f40549A78;\n"
      "ex2.approx.ftz.f32 %f3, %f2;\n"},
}},
{"exp10",
      "__device__ double call_exp10(double x) { return exp10(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.f64 %fd6, 0d4338000000000000;\n"
      "mov.f64 %fd7, 0d400A934F0979A371;\n"
      "fma.rn.f64 %fd8, %fd5, %fd7, %fd6;\n"
      "mov.b64 {%r1, %temp}, %fd8;\n"
      "// ... 65 instructions in all\n"},
}},
{"expm1f",
      "__device__ float call_expm1f(float x) { return expm1f(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "mul.f32 %f2, %f1, 0f3FB8AA3B;\n"
      "cvt.rni.f32.f32 %f3, %f2;\n"
      "abs.f32 %f4, %f1;\n"
      "setp.lt.f32 %p1, %f4, 0f3ED1EB85;\n"
      "// ... 36 instructions in all\n"},
}},
{"expm1",
      "__device__ double call_expm1(double x) { return expm1(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.b64 {%temp, %r1}, %fd4;\n"
      "mov.b32 %f1, %r1;\n"
      "setp.lt.f32 %p1, %f1, 0f40862E43;\n"
      "setp.gt.f32 %p2, %f1, 0fC04A8000;\n"
      "// ... 66 instructions in all\n"},
}},
{"logf",
      "__device__ float call_logf(float x) { return logf(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "setp.lt.f32 %p1, %f5, 0f00800000;\n"
      "mul.f32 %f6, %f5, 0f4B000000;\n"
      "selp.f32 %f1, %f6, %f5, %p1;\n"
      "selp.f32 %f7, 0fC1B80000, 0f00000000, %p1;\n"
      "// ... 40 instructions in all\n"},
    {"With --use_fast_math",
      "lg2.approx.ftz.f32 %f2, %f1;\n"
      "mul.ftz.f32 %f3, %f2, 0f3F317218;\n"},
}},
{"log",
      "__device__ double call_log(double x) { return log(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.b64 {%temp, %r24}, %fd56;\n"
      "mov.b64 {%r25, %temp}, %fd56;\n"
      "setp.gt.s32 %p1, %r24, 1048575;\n"
      "mov.u32 %r26, -1023;\n"
      "// ... 80 instructions in all\n"},
}},
{"log2f",
      "__device__ float call_log2f(float x) { return log2f(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "setp.lt.f32 %p1, %f5, 0f00800000;\n"
      "mul.f32 %f6, %f5, 0f4B000000;\n"
      "selp.f32 %f1, %f6, %f5, %p1;\n"
      "selp.f32 %f7, 0fC1B80000, 0f00000000, %p1;\n"
      "// ... 43 instructions in all\n"},
    {"With --use_fast_math",
      "lg2.approx.ftz.f32 %f2, %f1;\n"},
}},
{"log2",
      "__device__ double call_log2(double x) { return log2(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.b64 {%temp, %r24}, %fd59;\n"
      "mov.b64 {%r25, %temp}, %fd59;\n"
      "setp.gt.s32 %p1, %r24, 1048575;\n"
      "mov.u32 %r26, -1023;\n"
      "// ... 83 instructions in all\n"},
}},
{"log10f",
      "__device__ float call_log10f(float x) { return log10f(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "setp.lt.f32 %p1, %f5, 0f00800000;\n"
      "mul.f32 %f6, %f5, 0f4B000000;\n"
      "selp.f32 %f1, %f6, %f5, %p1;\n"
      "selp.f32 %f7, 0fC1B80000, 0f00000000, %p1;\n"
      "// ... 41 instructions in all\n"},
    {"With --use_fast_math",
      "lg2.approx.ftz.f32 %f2, %f1;\n"
      "mul.ftz.f32 %f3, %f2, 0f3E9A209B;\n"},
}},
{"log10",
      "__device__ double call_log10(double x) { return log10(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.b64 {%temp, %r24}, %fd59;\n"
      "mov.b64 {%r25, %temp}, %fd59;\n"
      "setp.gt.s32 %p1, %r24, 1048575;\n"
      "mov.u32 %r26, -1023;\n"
      "// ... 83 instructions in all\n"},
}},
{"log1pf",
      "__device__ float call_log1pf(float x) { return log1pf(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.f32 %f7, 0f3F800000;\n"
      "add.rz.f32 %f8, %f6, %f7;\n"
      "mov.b32 %r2, %f8;\n"
      "add.s32 %r3, %r2, -1061158912;\n"
      "// ... 46 instructions in all\n"},
}},
{"log1p",
      "__device__ double call_log1p(double x) { return log1p(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.b64 {%temp, %r11}, %fd11;\n"
      "mov.b32 %f1, %r11;\n"
      "setp.lt.f32 %p1, %f1, 0f3FE55555;\n"
      "setp.gt.f32 %p2, %f1, 0fBFD99999;\n"
      "// ... 113 instructions in all\n"},
}},
{"powf",
      "__device__ float call_powf(float x, float y) { return powf(x, y); }\n", {
    {"From the PTX of CUDA 12.9",
      "mul.f32 %f12, %f10, 0f3F000000;\n"
      "cvt.rzi.f32.f32 %f13, %f12;\n"
      "add.f32 %f14, %f13, %f13;\n"
      "sub.f32 %f15, %f10, %f14;\n"
      "// ... 127 instructions in all\n"},
    {"With --use_fast_math",
      "lg2.approx.ftz.f32 %f3, %f1;\n"
      "mul.ftz.f32 %f4, %f3, %f2;\n"
      "ex2.approx.ftz.f32 %f5, %f4;\n"},
}},
{"pow",
      "__device__ double call_pow(double x, double y) { return pow(x, y); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.b64 {%temp, %r1}, %fd11;\n"
      "mov.b64 {%temp, %r2}, %fd12;\n"
      "and.b32 %r7, %r2, 2146435072;\n"
      "shr.u32 %r8, %r7, 20;\n"
      "// ... 89 instructions in all, not counting the helper that it calls\n"},
}},
{"cbrtf",
      "__device__ float call_cbrtf(float x) { return cbrtf(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "abs.f32 %f2, %f1;\n"
      "lg2.approx.f32 %f3, %f2;\n"
      "mul.f32 %f4, %f3, 0f3EAAAAAB;\n"
      "ex2.approx.ftz.f32 %f5, %f4;\n"
      "// ... 16 instructions in all\n"},
}},
{"cbrt",
      "__device__ double call_cbrt(double x) { return cbrt(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.b64 {%r29, %temp}, %fd4;\n"
      "mov.b64 {%temp, %r2}, %fd4;\n"
      "and.b32 %r30, %r2, 2147483647;\n"
      "setp.lt.u32 %p1, %r30, 2146435072;\n"
      "// ... 58 instructions in all\n"},
}},
{"hypotf",
      "__device__ float call_hypotf(float x, float y) { return hypotf(x, y); }\n", {
    {"From the PTX of CUDA 12.9",
      "abs.f32 %f3, %f1;\n"
      "abs.f32 %f4, %f2;\n"
      "mov.b32 %r1, %f4;\n"
      "mov.b32 %r2, %f3;\n"
      "// ... 24 instructions in all\n"},
}},
{"hypot",
      "__device__ double call_hypot(double x, double y) { return hypot(x, y); }\n", {
    {"From the PTX of CUDA 12.9",
      "abs.f64 %fd3, %fd1;\n"
      "abs.f64 %fd4, %fd2;\n"
      "mov.b64 %rd1, %fd4;\n"
      "mov.b64 %rd2, %fd3;\n"
      "// ... 41 instructions in all\n"},
}},
{"sinhf",
      "__device__ float call_sinhf(float x) { return sinhf(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "abs.f32 %f1, %f5;\n"
      "setp.ltu.f32 %p1, %f1, 0f3F800000;\n"
      "@%p1 bra $L__BB42_2;\n"
      "bra.uni $L__BB42_1;\n"
      "// ... 48 instructions in all\n"},
}},
{"sinh",
      "__device__ double call_sinh(double x) { return sinh(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.b64 {%temp, %r1}, %fd5;\n"
      "and.b32 %r2, %r1, 2147483647;\n"
      "mov.b64 {%r3, %temp}, %fd5;\n"
      "mov.b64 %fd1, {%r3, %r2};\n"
      "// ... 90 instructions in all\n"},
}},
{"coshf",
      "__device__ float call_coshf(float x) { return coshf(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "abs.f32 %f2, %f1;\n"
      "mov.f32 %f3, 0f3FB8AA3B;\n"
      "mul.rn.f32 %f4, %f2, %f3;\n"
      "cvt.rzi.f32.f32 %f5, %f4;\n"
      "// ... 28 instructions in all\n"},
}},
{"cosh",
      "__device__ double call_cosh(double x) { return cosh(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.b64 {%temp, %r1}, %fd5;\n"
      "and.b32 %r2, %r1, 2147483647;\n"
      "mov.b64 {%r3, %temp}, %fd5;\n"
      "mov.b64 %fd1, {%r3, %r2};\n"
      "// ... 57 instructions in all\n"},
}},
{"tanhf",
      "__device__ float call_tanhf(float x) { return tanhf(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "abs.f32 %f2, %f1;\n"
      "mul.f32 %f3, %f2, 0f4038AA3B;\n"
      "ex2.approx.ftz.f32 %f4, %f3;\n"
      "add.f32 %f5, %f4, 0f3F800000;\n"
      "// ... 28 instructions in all\n"},
    {"With --use_fast_math",
      "tanh.approx.f32 %f2, %f1;\n"},
}},
{"tanh",
      "__device__ double call_tanh(double x) { return tanh(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.b64 {%temp, %r1}, %fd5;\n"
      "and.b32 %r2, %r1, 2147483647;\n"
      "mov.b64 {%r3, %temp}, %fd5;\n"
      "mov.b64 %fd1, {%r3, %r2};\n"
      "// ... 84 instructions in all\n"},
}},
{"asinhf",
      "__device__ float call_asinhf(float x) { return asinhf(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "abs.f32 %f1, %f9;\n"
      "setp.gt.f32 %p1, %f1, 0f7E800000;\n"
      "@%p1 bra $L__BB48_5;\n"
      "bra.uni $L__BB48_1;\n"
      "// ... 68 instructions in all\n"},
}},
{"asinh",
      "__device__ double call_asinh(double x) { return asinh(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.b64 {%temp, %r1}, %fd22;\n"
      "and.b32 %r22, %r1, 2147483647;\n"
      "mov.b64 {%r23, %temp}, %fd22;\n"
      "mov.b64 %fd157, {%r23, %r22};\n"
      "// ... 227 instructions in all\n"},
}},
{"acoshf",
      "__device__ float call_acoshf(float x) { return acoshf(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "add.f32 %f1, %f13, 0fBF800000;\n"
      "mov.b32 %r2, %f1;\n"
      "setp.gt.u32 %p1, %r2, 1258291200;\n"
      "@%p1 bra $L__BB50_5;\n"
      "// ... 97 instructions in all\n"},
}},
{"acosh",
      "__device__ double call_acosh(double x) { return acosh(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "add.f64 %fd156, %fd24, 0dBFF0000000000000;\n"
      "mov.b64 {%temp, %r55}, %fd156;\n"
      "setp.gt.u32 %p1, %r55, 1127219199;\n"
      "@%p1 bra $L__BB51_11;\n"
      "// ... 218 instructions in all\n"},
}},
{"atanhf",
      "__device__ float call_atanhf(float x) { return atanhf(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "abs.f32 %f8, %f7;\n"
      "mov.f32 %f9, 0f3F800000;\n"
      "sub.f32 %f10, %f9, %f8;\n"
      "rcp.approx.ftz.f32 %f11, %f10;\n"
      "// ... 62 instructions in all\n"},
}},
{"atanh",
      "__device__ double call_atanh(double x) { return atanh(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "abs.f64 %fd13, %fd12;\n"
      "add.f64 %fd14, %fd13, %fd13;\n"
      "mov.f64 %fd15, 0d3FF0000000000000;\n"
      "sub.f64 %fd16, %fd15, %fd13;\n"
      "// ... 125 instructions in all\n"},
}},
{"erff",
      "__device__ float call_erff(float x) { return erff(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "abs.f32 %f5, %f4;\n"
      "setp.ltu.f32 %p1, %f5, 0f3F8060FE;\n"
      "setp.ge.f32 %p2, %f5, 0f3F8060FE;\n"
      "mul.f32 %f6, %f4, %f4;\n"
      "// ... 30 instructions in all\n"},
}},
{"erf",
      "__device__ double call_erf(double x) { return erf(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "abs.f64 %fd2, %fd1;\n"
      "mov.f64 %fd3, 0d3D47088FDB46FA5F;\n"
      "mov.f64 %fd4, 0dBCF0679AFBA6F279;\n"
      "fma.rn.f64 %fd5, %fd4, %fd2, %fd3;\n"
      "// ... 96 instructions in all\n"},
}},
{"erfcf",
      "__device__ float call_erfcf(float x) { return erfcf(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "abs.f32 %f2, %f1;\n"
      "add.f32 %f3, %f2, 0fC0800000;\n"
      "mov.f32 %f4, 0fC0800000;\n"
      "add.f32 %f5, %f2, 0f40800000;\n"
      "// ... 73 instructions in all\n"},
}},
{"erfc",
      "__device__ double call_erfc(double x) { return erfc(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.b64 {%temp, %r1}, %fd4;\n"
      "and.b32 %r2, %r1, 2147483647;\n"
      "mov.b64 {%r3, %temp}, %fd4;\n"
      "setp.lt.u32 %p1, %r2, 2146435072;\n"
      "// ... 144 instructions in all\n"},
}},
{"erfinvf",
      "__device__ float call_erfinvf(float x) { return erfinvf(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "neg.f32 %f6, %f5;\n"
      "mov.f32 %f7, 0f3F800000;\n"
      "fma.rn.f32 %f8, %f5, %f6, %f7;\n"
      "lg2.approx.ftz.f32 %f9, %f8;\n"
      "// ... 48 instructions in all\n"},
}},
{"erfinv",
      "__device__ double call_erfinv(double x) { return erfinv(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.b64 {%temp, %r1}, %fd173;\n"
      "mov.b32 %f1, %r1;\n"
      "abs.f32 %f2, %f1;\n"
      "setp.lt.f32 %p1, %f2, 0f3FF00000;\n"
      "// ... 198 instructions in all\n"},
}},
{"normcdff",
      "__device__ float call_normcdff(float x) { return normcdff(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "abs.f32 %f8, %f7;\n"
      "setp.gt.f32 %p1, %f8, 0f41680000;\n"
      "mov.f32 %f9, 0f41680000;\n"
      "copysign.f32 %f10, %f7, %f9;\n"
      "// ... 93 instructions in all\n"},
}},
{"normcdf",
      "__device__ double call_normcdf(double x) { return normcdf(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "abs.f64 %fd11, %fd10;\n"
      "setp.gt.f64 %p1, %fd11, 0d4043400000000000;\n"
      "mov.f64 %fd12, 0d4043400000000000;\n"
      "copysign.f64 %fd13, %fd10, %fd12;\n"
      "// ... 170 instructions in all\n"},
}},
{"lgammaf",
      "__device__ float call_lgammaf(float x) { return lgammaf(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "abs.f32 %f1, %f34;\n"
      "setp.ltu.f32 %p1, %f1, 0f40400000;\n"
      "@%p1 bra $L__BB62_6;\n"
      "bra.uni $L__BB62_1;\n"
      "// ... 321 instructions in all\n"},
}},
{"lgamma",
      "__device__ double call_lgamma(double x) { return lgamma(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "abs.f64 %fd109, %fd23;\n"
      "setp.gtu.f64 %p1, %fd109, 0d7FF0000000000000;\n"
      "@%p1 bra $L__BB63_17;\n"
      "bra.uni $L__BB63_1;\n"
      "// ... 145 instructions in all, not counting the helper that it calls\n"},
}},
{"tgammaf",
      "__device__ float call_tgammaf(float x) { return tgammaf(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "abs.f32 %f1, %f19;\n"
      "setp.ltu.f32 %p2, %f1, 0f3FC00000;\n"
      "@%p2 bra $L__BB64_6;\n"
      "bra.uni $L__BB64_1;\n"
      "// ... 214 instructions in all\n"},
}},
{"tgamma",
      "__device__ double call_tgamma(double x) { return tgamma(x); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.b64 {%temp, %r1}, %fd423;\n"
      "mov.b32 %f1, %r1;\n"
      "setp.ltu.f64 %p1, %fd423, 0d0000000000000000;\n"
      "@%p1 bra $L__BB65_17;\n"
      "// ... 501 instructions in all, not counting the helper that it calls\n"},
}},
{"fmodf",
      "__device__ float call_fmodf(float x, float y) { return fmodf(x, y); }\n", {
    {"From the PTX of CUDA 12.9",
      "abs.f32 %f1, %f20;\n"
      "abs.f32 %f46, %f19;\n"
      "setp.lt.f32 %p1, %f46, %f1;\n"
      "@%p1 bra $L__BB66_12;\n"
      "// ... 85 instructions in all\n"},
}},
{"fmod",
      "__device__ double call_fmod(double x, double y) { return fmod(x, y); }\n", {
    {"From the PTX of CUDA 12.9",
      "mov.b64 {%temp, %r1}, %fd13;\n"
      "and.b32 %r26, %r1, 2147483647;\n"
      "mov.b64 {%temp, %r27}, %fd14;\n"
      "and.b32 %r28, %r27, 2147483647;\n"
      "// ... 244 instructions in all\n"},
}},
