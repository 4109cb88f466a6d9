- name: triton-cache
  right: The kernels of two Triton caches pair by name. B lost what it knew of the alignment.
  before: cp -r "$SET/triton/one/a" a.cache; cp -r "$SET/triton/one/b" b.cache
  run: --deny scalar-access a.cache b.cache
  status: 1
  never: ['(?i)a new kernel', was removed]
  says: \b(N|stride)\b

- name: triton-stages
  right: One of three kernels went from three stages to one. The other two are unchanged.
  before: cp -r "$SET/triton/model/a" a.cache; cp -r "$SET/triton/model/b" b.cache
  run: --deny integer-division a.cache b.cache
  status: 0
  hazard: lost-pipelining
  outlook: slower
  says: ^.{0,400}num_stages\D{1,12}3\D{1,8}1
  never: ['(?i)a new kernel', was removed, An operand of cp]
  most_lines: 40

- name: row-for-each-thread
  right: Each thread now walks a row of its own. That the compiler unrolled A hides nothing.
  files:
    k.cu: |
      extern "C" __global__ void k(const float *w, float *y, int n) {
          int own = blockIdx.x * 128 + threadIdx.x;
          float s = 0;
          for (int j = «threadIdx.x¦0»; j < n; j += «128¦1») s += w[(size_t)«blockIdx.x¦own» * n + j];
          y[own] = s;
      }
  build: [-arch=sm_90, -arch=sm_90]
  run: a.ptx b.ptx
  hazard: strided-access
  outlook: slower

- name: packed-vector-atomic
  right: Each lane updates 16 bytes, and the warp leaves no gap.
  files:
    k.cu: |
      extern "C" __global__ void k(uint4 *o, uint4 *x) {
          uint4 v = x[threadIdx.x];
          «o[threadIdx.x] = v;¦asm volatile("red.global.add.noftz.v4.bf16x2 [%0], {%1, %2, %3, %4};"
                       :: "l"(o + threadIdx.x), "r"(v.x), "r"(v.y), "r"(v.z), "r"(v.w) : "memory");»
      }
  build: [-arch=sm_90, -arch=sm_90]
  run: a.ptx b.ptx
  no_hazard: strided-access

- name: fragment-hazard
  right: Bare instructions keep their hazard.
  files:
    k.ptx: |
      ld.param.u64 %rd1, [p];
      mov.u32 %r1, %tid.x;
      mul.wide.u32 %rd2, %r1, «4¦128»;
      add.s64 %rd3, %rd1, %rd2;
      ld.global.f32 %f1, [%rd3];
      st.global.f32 [%rd4], %f1;
  run: a.ptx b.ptx
  hazard: strided-access

- name: larger-tile
  right: B has lower occupancy, and takes a third of the time.
  before: cp "$SET/../tuned/producers/ptx/tr_mm_tile_up.a.ptx" a.ptx; cp "$SET/../tuned/producers/ptx/tr_mm_tile_up.b.ptx" b.ptx
  run: --ptxas --deny slower a.ptx b.ptx
  status: 0
  outlook: faster
