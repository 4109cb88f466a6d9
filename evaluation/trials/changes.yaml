- name: assert-hides-edits
  right: Beside the new assert, the bound, the index and the lane mask changed.
  files:
    k.cu: |
      #include <cassert>
      extern "C" __global__ void k(float*a,int n,int m){
      int t=threadIdx.x;
      «
      if(t<n) a[t]=__shfl_xor_sync(~0u,a[t],1)+n+m;¦assert(m>0);
      if(t<m) a[2*t]=__shfl_xor_sync(0xffff,a[t],1)+n+m;»
      }
  build: [-arch=sm_80, -arch=sm_80]
  run: a.ptx b.ptx
  kind: [condition, address, warp]

- name: fast-math-hides-edits
  right: Beside the flag, a start value, a bound and a lane mask changed.
  files:
    k.cu: |
      extern "C" __global__ void k(float*a,int n,int m){
      int t=threadIdx.x;
      «float s=0;
      for(int i=t;i<n;i+=blockDim.x)s+=a[i];
      a[t]=expf(__shfl_xor_sync(~0u,s,1))/a[0];¦float s=1;
      for(int i=t;i<n-1;i+=blockDim.x)s+=a[i];
      a[t]=expf(__shfl_xor_sync(0xffff,s,1))/a[0];»
      }
  build: [-arch=sm_80, -arch=sm_80 --use_fast_math]
  run: a.ptx b.ptx
  kind: [loop, warp]

- name: barrier-beside-target
  right: Another target hides no other barrier, atomic or shuffle.
  files:
    k.cu: |
      extern "C" __global__ void k(float*a,int n,int m){
      int t=threadIdx.x;
      __shared__ float s[256];s[t]=a[t];
      «__syncthreads();
      atomicAdd(a,__shfl_down_sync(~0u,s[255-t],1));¦__syncwarp();
      atomicExch(a,__shfl_up_sync(~0u,s[255-t],1));»
      }
  build: [-arch=sm_80, -arch=sm_90]
  run: a.ptx b.ptx
  kind: [barrier, atomic, warp]

- name: barrier-beside-debug
  right: A debug build hides no lost barrier.
  files:
    k.cu: |
      extern "C" __global__ void k(float*a,int n,int m){
      int t=threadIdx.x;
      __shared__ float s[256];s[t]=a[t];
      «__syncthreads();¦»
      float r=s[255-t];__syncthreads();s[t]=r;__syncthreads();a[t]=s[t^1];
      }
  build: [-arch=sm_80, -arch=sm_80 -G]
  run: --deny barrier a.ptx b.ptx
  status: 1

- name: atomic-guard-dropped
  right: Every thread now does the atomic.
  files:
    k.cu: |
      extern "C" __global__ void k(float*a,int n,int m){
      int t=threadIdx.x;
      if(t<n){a[t+1]=2;
      «if(t==0)atomicAdd(a,1.f);}¦atomicAdd(a,1.f);}»
      }
  build: [-arch=sm_80, -arch=sm_80]
  run: --deny atomic a.ptx b.ptx
  status: 1

- name: barrier-guard-flipped
  right: The barrier stands under the opposite test.
  files:
    k.cu: |
      extern "C" __global__ void k(float*a,int n,int m){
      int t=threadIdx.x;
      __shared__ float s[256];s[t]=a[t];
      «if(n>32)__syncthreads();¦if(n<=32)__syncthreads();»
      a[t]=s[255-t];
      }
  build: [-arch=sm_80, -arch=sm_80]
  run: --deny barrier a.ptx b.ptx
  status: 1

- name: barrier-in-callee
  right: The call that went held a barrier.
  files:
    k.cu: |
      __noinline__ __device__ void blocksync(){__syncthreads();}
      extern "C" __global__ void k(float*a,int n,int m){
      int t=threadIdx.x;
      __shared__ float s[256];s[t]=a[t];
      «blocksync();¦»
      a[t]=s[255-t];blocksync();
      }
  build: [-arch=sm_80, -arch=sm_80]
  run: --deny barrier a.ptx b.ptx
  status: 1

- name: double-hides-constant
  right: The factor went from 0.3 to 0.7.
  files:
    k.cu: |
      extern "C" __global__ void k(float*a,int n,int m){
      int t=threadIdx.x;
      «a[t]=a[t]*0.3f+1;¦a[t]=a[t]*0.7+1;»
      }
  build: [-arch=sm_80, -arch=sm_80]
  run: --deny constant a.ptx b.ptx
  status: 1

- name: type-row-hides-swap
  right: The operands of the shift changed places.
  files:
    k.cu: |
      extern "C" __global__ void k(float*a,int n,int m){
      int t=threadIdx.x;
      if(m<0)return;
      «a[t]=m>>n;¦a[t]=n>>m;»
      }
  build: [-arch=sm_80, -arch=sm_80]
  run: --deny arithmetic a.ptx b.ptx
  status: 1

- name: loop-geometric-step
  right: The step went from >> 1 to >> 2.
  files:
    k.cu: |
      extern "C" __global__ void k(float*a,int n,int m){
      int t=threadIdx.x;
      «for(int o=n;o>0;o>>=1)a[o]+=1;¦for(int o=n;o>0;o>>=2)a[o]+=1;»
      }
  build: [-arch=sm_80, -arch=sm_80]
  run: --deny loop a.ptx b.ptx
  status: 1

- name: local-array-grows
  right: The local frame went from 32 to 4,096 bytes.
  files:
    k.cu: |
      extern "C" __global__ void k(float*a,int n,int m){
      int t=threadIdx.x;
      «float b[8];¦float b[1024];»
      #pragma unroll 1
      for(int i=0;i<n;i++)b[i]=a[i*n];
      a[t]=b[m];
      }
  build: [-arch=sm_80, -arch=sm_80]
  run: a.ptx b.ptx
  says: 4,096

- name: unroll-hides-removed-barrier
  right: One of two barriers in each iteration went.
  files:
    k.cu: |
      extern "C" __global__ void k(float*a,int n,int m){
      int t=threadIdx.x;
      __shared__ float s[256];
      «#pragma unroll 1¦#pragma unroll»
      for(int i=0;i<8;i++){
      s[t]=a[t+i*n];
      __syncthreads();
      a[t]=s[255-t];
      «__syncthreads();¦»
      }
      }
  build: [-arch=sm_80, -arch=sm_80]
  run: --deny barrier a.ptx b.ptx
  status: 1

- name: new-sinf-passes-precise-math
  right: A full-precision routine is new.
  files:
    k.cu: |
      extern "C" __global__ void k(float*a,int n,int m){
      int t=threadIdx.x;
      «a[t]=(a[t]+1);¦a[t]=sinf(a[t]+1);»
      }
  build: [-arch=sm_80, -arch=sm_80]
  run: --deny precise-math a.ptx b.ptx
  status: 1

- name: index-in-unrolled-loop
  right: Only the index changed. No sum lost or gained a term.
  files:
    k.cu: |
      extern "C" __global__ void k(const float4* p,float4* f,int n,float eps,float dt){
      int i=blockIdx.x*blockDim.x+threadIdx.x;if(i>=n)return;
      float4 me=p[i];float ax=0,ay=0,az=0;
      for(int j=0;j<n;j++){

      «float4 q=p[j];¦float4 q=p[j^1];»
      float dx=q.x-me.x,dy=q.y-me.y,dz=q.z-me.z;
      float r=rsqrtf(dx*dx+dy*dy+dz*dz+eps);
      float s=q.w*r*r*r;
      ax+=dx*s;ay+=dy*s;az+=dz*s;
      }
      f[i]=make_float4(ax*dt,ay*dt,az*dt,atan2f(ax,ay));
      }
  build: [-arch=sm_80, -arch=sm_80]
  run: a.ptx b.ptx
  no_kind: arithmetic
  verdict: different

- name: mirrored-index
  right: The index is mirrored. The sum has as many terms as before.
  files:
    k.cu: |
      extern "C" __global__ void k(const float* u,float* v,int w,int h,float c,int steps){
      int x=blockIdx.x*blockDim.x+threadIdx.x,y=blockIdx.y*blockDim.y+threadIdx.y;
      if(x>=w||y>=h)return;
      float r=0;
      for(int d=-2;d<=2;d++){
      «int xx=min(max(x+d,0),w-1);¦int xx=min(max(x-d,0),w-1);»
      r=r*0.25f+u[y*w+xx];
      }
      for(int s=0;s<steps;s++)
      r=r-c*u[s];
      v[y*w+x]=r>c?r:c*r;
      }
  build: [-arch=sm_80, -arch=sm_80]
  run: a.ptx b.ptx
  never: 0\.25 \+ .* became
  verdict: different

- name: compiler-unrolls-outer-loop
  right: The inner bound went from 16 to 8. Each iteration has the same two barriers.
  files:
    k.cu: |
      extern "C" __global__ void k(const float* A,const float* B,float* C,int M,int N,int K,float alpha,float beta){
      __shared__ float sa[16][16],sb[16][16];
      int row=blockIdx.y*16+threadIdx.y,col=blockIdx.x*16+threadIdx.x;
      float acc=0.f;
      for(int t=0;t<K;t+=16){
      sa[threadIdx.y][threadIdx.x]=(row<M&&t+threadIdx.x<K)?A[row*K+t+threadIdx.x]:0.f;
      sb[threadIdx.y][threadIdx.x]=B[(t+threadIdx.y)*N+col];
      __syncthreads();
      «for(int k=0;k<16;k++)acc+=sa[threadIdx.y][k]*sb[k][threadIdx.x];¦for(int k=0;k<8;k++)acc+=sa[threadIdx.y][k]*sb[k][threadIdx.x];»
      __syncthreads();
      }
      if(row<M&&col<N)
      C[row*N+col]=alpha*acc+beta*C[row*N+col];
      }
  build: [-arch=sm_80, -arch=sm_80]
  run: a.ptx b.ptx
  never: [more barriers, steps by -2]
  verdict: different

- name: continue-became-break
  right: The loop now ends early. The atomic keeps its guard.
  files:
    k.cu: |
      extern "C" __global__ void k(float*a,int n,int m){
      int t=threadIdx.x;
      #pragma unroll 1
      for(int i=t;i<n;i+=32){
      «if(a[i]<0)continue;¦if(a[i]<0)break;»
      atomicAdd(a+m,1.f);}
      }
  build: [-arch=sm_80, -arch=sm_80]
  run: a.ptx b.ptx
  never: is now in a loop\.
  verdict: different

- name: two-bounds
  right: These are two edits, not two uses of one.
  files:
    k.cu: |
      extern "C" __global__ void k(float *x, float *y) {
          if (threadIdx.x < «32¦64») x[threadIdx.x] = 1;
          __syncthreads();
          if (threadIdx.x < «200¦8») y[threadIdx.x] = 2;
      }
  build: [-arch=sm_80, -arch=sm_80]
  run: a.ptx b.ptx
  says: ['64', 200|199]

- name: short-array-names
  right: The load reads the other array, whatever the two are called.
  files:
    k.cu: |
      extern "C" __global__ void k(float *out, const float *in) {
          __shared__ float a[256], b[256];
          a[threadIdx.x] = in[threadIdx.x]; b[threadIdx.x] = in[threadIdx.x + 256];
          __syncthreads();
          out[threadIdx.x] = «a¦b»[255 - threadIdx.x] * «2.0f¦3.0f» + a[0] + b[0];
      }
  build: [-arch=sm_80, -arch=sm_80]
  run: a.ptx b.ptx
  kind: [address, constant]

- name: extern-shared-overlap
  right: All extern shared arrays start at one address, so the order matters.
  files:
    k.cu: |
      extern __shared__ int first[];
      extern __shared__ int second[];
      extern "C" __global__ void k(int *out, int v) {
          «first[0] = v; int r = second[0];¦int r = second[0]; first[0] = v;»
          *out = r;
      }
  build: [-arch=sm_80, -arch=sm_80]
  run: a.ptx b.ptx
  never: independent
  verdict: different

- name: signed-load
  right: A load that extends the sign now extends with zeros.
  files:
    k.cu: |
      __global__ void k(long long *out, const void *offsets) {
          long long at = ((const «int¦unsigned» *)offsets)[threadIdx.x];
          out[threadIdx.x] = at + «2¦3»;
      }
  build: [-arch=sm_80, -arch=sm_80]
  run: a.ptx b.ptx
  kind: [type, constant]

- name: bfloat16
  right: There is no half here, and the author wrote no pack.
  files:
    k.cu: |
      #include <cuda_bf16.h>
      extern "C" __global__ void scale(__nv_bfloat16 *x, float *o, float g, float h) {
          int i = threadIdx.x;
      «    __nv_bfloat16 t = x[i];¦    __nv_bfloat16 t = (float)x[i] * g;»
          o[i] = (float)t * h;
      }
  build: [-arch=sm_80, -arch=sm_80]
  run: a.ptx b.ptx
  never: [\(half\), pack\(]
  kind: type

- name: loads-are-no-stores
  right: No load became a store.
  files:
    k.cu: |
      extern "C" __global__ void step(float *p, const float *g, float *m, float *norm, float decay, float rate, bool skip) {
          __shared__ float s;
          if (threadIdx.x == 0) s = *norm;
          __syncthreads();
          float w[4], d[4];
      #pragma unroll
          for (int j = 0; j < 4; j++) { w[j] = p[threadIdx.x + 256 * j]; d[j] = g[threadIdx.x + 256 * j] * s;
      «        if (decay > 0) d[j] += w[j] * decay;
      ¦»    }
      #pragma unroll
          for (int j = 0; j < 4; j++) if (!skip || d[j] != 0) {
      «¦        if (decay > 0) w[j] *= 1 - rate * decay;
      »        w[j] -= rate * ((d[j] > 0) - (d[j] < 0)); m[threadIdx.x + 256 * j] = d[j];
          }
      #pragma unroll
          for (int j = 0; j < 4; j++) p[threadIdx.x + 256 * j] = w[j];
      }
  build: [-arch=sm_80, -arch=sm_80]
  run: a.ptx b.ptx
  never: loads? became \d+ \S+ global stores?
  verdict: different

- name: undefined-letters
  right: The early return needed all three tests and now needs any. No row consists of letters alone.
  files:
    k.cu: |
      extern "C" __global__ void guard(float *o, int nx, int ny, int nz) {
          int t = blockIdx.x * blockDim.x + threadIdx.x;
          int z = t / (nx * ny), y = (t - z * nx * ny) / nx, x = t - z * nx * ny - y * nx;
      «    if (x >= nx && y >= ny && z >= nz) return;¦    if (x >= nx || y >= ny || z >= nz) return;»
          o[t] = 1;
      }
  build: [-arch=sm_80, -arch=sm_80]
  run: a.ptx b.ptx
  never: '![a-h] (\|\||&&) ![a-h]'
  kind: condition

- name: alignment
  right: The variable is now aligned to 8 bytes.
  files:
    k.cu: |
      extern "C" __global__ void k(float *o) {
          __shared__ __align__(«16¦8») float s[64];
          s[threadIdx.x] = o[threadIdx.x];
          __syncthreads();
          o[threadIdx.x] = s[63 - threadIdx.x];
      }
  build: [-arch=sm_80, -arch=sm_80]
  run: a.ptx b.ptx
  kind: shared-memory
  says: (?i)align

- name: zero-extension
  right: A negative index now leads elsewhere.
  files:
    k.ptx: |
      .version 8.0
      .target sm_80
      .address_size 64
      .visible .entry k(.param .u64 k_param_0, .param .u32 k_param_1, .param .u32 k_param_2, .param .u32 k_param_3, .param .u32 k_param_4)
      {
      .reg .pred %p<9>;
      .reg .b32 %r<30>;
      .reg .f32 %f<20>;
      .reg .b64 %rd<20>;
      ld.param.u64 %rd1, [k_param_0];
      mov.u32 %r1, %tid.x;
      ld.param.u32 %r2, [k_param_1];
      sub.s32 %r3, %r1, %r2;
      «mul.wide.s32 %rd3, %r3, 4;¦cvt.u64.u32 %rd2, %r3;
      shl.b64 %rd3, %rd2, 2;»
      add.s64 %rd4, %rd1, %rd3;
      st.global.u32 [%rd4], %r1;
      ret;
      }
  run: a.ptx b.ptx
  never: addresses are the same
  kind: type

- name: equal-comparison
  right: a >= b is b <= a.
  files:
    k.ptx: |
      .version 8.0
      .target sm_80
      .address_size 64
      .visible .entry k(.param .u64 k_param_0, .param .u32 k_param_1, .param .u32 k_param_2, .param .u32 k_param_3, .param .u32 k_param_4)
      {
      .reg .pred %p<9>;
      .reg .b32 %r<30>;
      .reg .f32 %f<20>;
      .reg .b64 %rd<20>;
      ld.param.u64 %rd1, [k_param_0];
      mov.u32 %r1, %tid.x;
      ld.param.u32 %r2, [k_param_1];
      «setp.ge.s32 %p1, %r1, %r2;¦setp.le.s32 %p1, %r2, %r1;»
      @%p1 bra S;
      st.global.u32 [%rd1], %r1;
      S:
      ret;
      }
  run: --deny condition a.ptx b.ptx
  status: 0

- name: accumulator-before-wait
  right: The accumulator is read before wgmma has written it.
  files:
    k.ptx: |
      .version 8.8
      .target sm_90a
      .address_size 64
      .visible .entry k(.param .u64 p0,.param .u64 p1)
      {
      .reg .pred %p<4>; .reg .b16 %h<8>; .reg .b32 %r<20>; .reg .f32 %f<20>; .reg .b64 %rd<20>;
      ld.param.u64 %rd1,[p0];
      ld.param.u64 %rd2,[p1];
      cvta.to.global.u64 %rd3,%rd1;
      cvta.to.global.u64 %rd4,%rd2;
      ld.global.u64 %rd6,[%rd3];
      ld.global.u64 %rd7,[%rd3+8];
      mov.f32 %f1,0f00000000;
      mov.f32 %f2,0f00000000;
      mov.f32 %f3,0f00000000;
      mov.f32 %f4,0f00000000;
      wgmma.fence.sync.aligned;
      wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {%f1,%f2,%f3,%f4},%rd6,%rd7,1,1,1,0,0;
      wgmma.commit_group.sync.aligned;
      «¦add.f32 %f5,%f1,%f2;
      »wgmma.wait_group.sync.aligned 0;
      «add.f32 %f5,%f1,%f2;
      ¦»st.global.f32 [%rd4],%f5;
      ret;
      }
  run: --deny moved,barrier,tensor a.ptx b.ptx
  status: 1
  never: independent

- name: alias
  right: The kernel now reaches another function.
  files:
    k.ptx: |
      .version 8.5
      .target sm_80
      .address_size 64
      .visible .func (.param .b32 r) f(){st.param.b32 [r],1;ret;}
      .visible .func (.param .b32 r) g(){st.param.b32 [r],2;ret;}
      .visible .func (.param .b32 r) h();
      «.alias h,f;¦.alias h,g;»
      .visible .entry k(.param .u64 p, .param .u32 n)
      {
      .reg .pred %p<9>;.reg .b32 %r<20>;.reg .f32 %f<9>;.reg .f64 %fd<9>;.reg .b64 %rd<9>;.reg .b16 %rs<9>;
      ld.param.u64 %rd1,[p];
      ld.param.u32 %r1,[n];
      mov.u32 %r2,%tid.x;
      {.param .b32 retval0;call.uni (retval0),h,();ld.param.b32 %r3,[retval0];}

      st.global.u32 [%rd1],%r3;
      ret;
      }
  run: a.ptx b.ptx
  says: \bk\b
  never: unchanged

- name: fragment-operands
  right: Both fragments use the same names for their inputs, so the operands changed places.
  files:
    k.ptx: |
      sub.f32 %f1, «%f2, %f3¦%f3, %f2»;
      st.global.f32 [%rd1], %f1;
  run: a.ptx b.ptx
  verdict: different

- name: fragment-result
  right: The last value of a fragment is its result, and here it became 0 or 1.
  files:
    k.ptx: |
      ld.global.nc.b32 %r10, [%rd4];
      ld.global.nc.b32 %r11, [%rd8];
      «mul.f32 %r20, %r10, %r11;¦mul.f32 %r12, %r10, %r11;
      setp.ne.f32 %p2, %r12, 0f00000000;
      selp.f32 %r20, 0f3F800000, 0f00000000, %p2;»
  run: a.ptx b.ptx
  says: '\? 1(\.0)? : 0'

- name: inductor-masks
  right: With dynamic shapes, B gains masks and a remainder. No stored value became a test, and the data is bfloat16.
  before: cp "$SET/../tuned/producers/ptx/in_gelu_dynamic.a.ptx" a.ptx; cp "$SET/../tuned/producers/ptx/in_gelu_dynamic.b.ptx" b.ptx
  run: a.ptx b.ptx
  kind: condition
  never: ['\(half\)', 'tanhf\S*( \S+){0,4} became[^.]*<', 'a \* 2 \+ param_1 became']
