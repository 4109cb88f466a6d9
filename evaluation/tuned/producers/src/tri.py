"""Pairs of Triton kernels."""
from typing import Any, Optional, Sequence

import torch
import triton
import triton.language as tl
from triton.language.extra import libdevice

from common import Record, Run, case, main


def pack(
    kern: Any,
    grid: tuple[int, ...],
    args: Sequence[Any],
    kw: Record,
    out: torch.Tensor,
    ref: Optional[Run] = None,
) -> Record:
    def fn() -> Any:
        return kern[grid](*args, **kw)

    k = fn()
    # Triton drops integer arguments equal to 1; positions are those of the PTX.
    kept = [a for a in args if not (type(a) is int and a == 1)]
    r = dict(
        fn=fn,
        ptx=k.asm["ptx"],
        grid=list(grid),
        block=str(32 * k.metadata.num_warps),
        shared=k.metadata.shared,
        args={str(i): a for i, a in enumerate(kept) if isinstance(a, (int, float))},
        regs=k.n_regs,
        spills=k.n_spills,
        out=lambda: out,
        kernel=k,
    )
    if ref:
        r["ref"] = ref
    return r


def _matmul(
    A: tl.tensor,
    B: tl.tensor,
    C: tl.tensor,
    M: tl.tensor,
    N: tl.tensor,
    K: tl.tensor,
    sam: tl.tensor,
    sak: tl.tensor,
    sbk: tl.tensor,
    sbn: tl.tensor,
    scm: tl.tensor,
    BM: tl.constexpr,
    BN: tl.constexpr,
    BK: tl.constexpr,
    G: tl.constexpr,
    I64: tl.constexpr,
    MASK: tl.constexpr,
    PREC: tl.constexpr,
    ACC: tl.constexpr,
) -> None:
    pid = tl.program_id(0)
    if I64:
        pid = pid.to(tl.int64)
    per_band = G * tl.cdiv(N, BN)
    band = pid // per_band
    rows = tl.minimum(tl.cdiv(M, BM) - band * G, G)
    rm = (band * G + (pid % per_band) % rows) * BM + tl.arange(0, BM)
    rn = ((pid % per_band) // rows) * BN + tl.arange(0, BN)
    rk = tl.arange(0, BK)
    pa = A + rm[:, None] * sam + rk[None, :] * sak
    pb = B + rk[:, None] * sbk + rn[None, :] * sbn
    acc = tl.zeros((BM, BN), ACC)
    for k in range(0, K, BK):
        if MASK:
            a = tl.load(pa, mask=(rk[None, :] < K - k) & (rm[:, None] < M), other=0.0)
            b = tl.load(pb, mask=(rk[:, None] < K - k) & (rn[None, :] < N), other=0.0)
        else:
            a = tl.load(pa)
            b = tl.load(pb)
        acc = tl.dot(a, b, acc, input_precision=PREC, out_dtype=ACC)
        pa += BK * sak
        pb += BK * sbk
    tl.store(
        C + rm[:, None] * scm + rn[None, :],
        acc.to(C.dtype.element_ty),
        mask=(rm[:, None] < M) & (rn[None, :] < N),
    )


matmul = triton.jit(_matmul)
matmul_any = triton.jit(_matmul, do_not_specialize=["sam", "sbk", "scm"])


def mm(
    tag: str,
    BM: int = 128,
    BN: int = 256,
    BK: int = 64,
    w: int = 8,
    st: int = 3,
    G: int = 8,
    I64: bool = False,
    MASK: bool = False,
    PREC: str = "tf32",
    ACC: tl.dtype = tl.float32,
    dt: torch.dtype = torch.float16,
    tb: bool = False,
    spec: bool = True,
    n: int = 4096,
) -> Record:
    a, b = torch.randn(n, n, device="cuda").to(dt), torch.randn(n, n, device="cuda").to(dt)
    if tb:
        b = b.t().contiguous().t()
    c = torch.empty_like(a)
    return pack(
        matmul if spec else matmul_any,
        (n // BM * (n // BN),),
        (a, b, c, n, n, n, *a.stride(), *b.stride(), n),
        dict(
            BM=BM,
            BN=BN,
            BK=BK,
            G=G,
            I64=I64,
            MASK=MASK,
            PREC=PREC,
            ACC=ACC,
            num_warps=w,
            num_stages=st,
        ),
        c,
        lambda: a @ b,
    )


T = "triton"
F32: Record = dict(dt=torch.float32, BM=128, BN=128, BK=32, tb=True)
case(
    "tr_mm_stages1",
    T,
    "fp16 matmul 128x256x64: num_stages 3 -> 1",
    "pipeline-depth",
    mm,
    {},
    dict(st=1),
)
case(
    "tr_mm_stages2",
    T,
    "fp16 matmul: num_stages 4 -> 2",
    "pipeline-depth",
    mm,
    dict(st=4),
    dict(st=2),
)
case("tr_mm_stages4", T, "fp16 matmul: num_stages 3 -> 4", "none", mm, {}, dict(st=4))
case(
    "tr_mm_tile64",
    T,
    "fp16 matmul: tile 128x256 (8 warps) -> 64x64 (4 warps)",
    "tile-reuse",
    mm,
    {},
    dict(BM=64, BN=64, w=4),
)
case("tr_mm_bk16", T, "fp16 matmul: BLOCK_K 64 -> 16", "sync-per-work", mm, {}, dict(BK=16))
case(
    "tr_mm_tile_up",
    T,
    "fp16 matmul: tile 32x64 (4 warps) -> 128x256 (8 warps); B should be faster",
    "none",
    mm,
    dict(BM=32, BN=64, w=4),
    {},
)
case("tr_mm_warps4", T, "fp16 matmul 128x256: num_warps 8 -> 4", "spills", mm, {}, dict(w=4))
case(
    "tr_mm_unaligned",
    T,
    "fp16 matmul: strides no longer specialised as multiples of 16",
    "scalar-access",
    mm,
    dict(BN=128),
    dict(BN=128, spec=False),
)
case("tr_mm_int64", T, "fp16 matmul: int64 offsets", "none", mm, {}, dict(I64=True))
case("tr_mm_masks", T, "fp16 matmul: masks on both loads", "none", mm, {}, dict(MASK=True))
case(
    "tr_mm_ieee",
    T,
    "fp32 matmul: tf32 -> ieee",
    "lost-tensor-cores",
    mm,
    dict(F32, tb=False),
    dict(F32, tb=False, PREC="ieee"),
)
case(
    "tr_mm_acc32", T, "fp16 matmul: fp16 -> fp32 accumulator", "none", mm, dict(ACC=tl.float16), {}
)
case("tr_mm_transb_f16", T, "fp16 matmul: B operand column-major", "none", mm, {}, dict(tb=True))
case(
    "tr_mm_transb_tf32",
    T,
    "tf32 matmul: B operand K-major -> row-major (wgmma cannot transpose tf32)",
    "scalar-access",
    mm,
    F32,
    dict(F32, tb=False),
)


@triton.jit
def attention(
    Q: tl.tensor,
    K: tl.tensor,
    V: tl.tensor,
    Out: tl.tensor,
    S: tl.tensor,
    scale: tl.tensor,
    D: tl.constexpr,
    BM: tl.constexpr,
    BN: tl.constexpr,
    EXP: tl.constexpr,
    CAUSAL: tl.constexpr,
) -> None:
    base = tl.program_id(1).to(tl.int64) * S * D
    rm = tl.program_id(0) * BM + tl.arange(0, BM)
    rn = tl.arange(0, BN)
    rd = tl.arange(0, D)
    q = tl.load(Q + base + rm[:, None] * D + rd[None, :])
    top = tl.full((BM,), -1e30, tl.float32)
    den = tl.zeros((BM,), tl.float32)
    acc = tl.zeros((BM, D), tl.float32)
    if EXP == 0:
        scale = scale * 1.44269504
    end = S
    if CAUSAL == 1:
        end = (tl.program_id(0) + 1) * BM
    for j in range(0, end, BN):
        k = tl.load(K + base + (j + rn)[:, None] * D + rd[None, :])
        s = tl.dot(q, tl.trans(k)) * scale
        if CAUSAL > 0:
            s = tl.where(rm[:, None] >= (j + rn)[None, :], s, -1e30)
        new = tl.maximum(top, tl.max(s, 1))
        if EXP == 0:
            p = tl.exp2(s - new[:, None])
            fix = tl.exp2(top - new)
        elif EXP == 1:
            p = tl.exp(s - new[:, None])
            fix = tl.exp(top - new)
        else:
            p = libdevice.exp(s - new[:, None])
            fix = libdevice.exp(top - new)
        den = den * fix + tl.sum(p, 1)
        v = tl.load(V + base + (j + rn)[:, None] * D + rd[None, :])
        acc = tl.dot(p.to(tl.float16), v, acc * fix[:, None])
        top = new
    tl.store(Out + base + rm[:, None] * D + rd[None, :], (acc / den[:, None]).to(tl.float16))


def fa(
    tag: str,
    D: int = 128,
    BM: int = 128,
    BN: int = 64,
    w: int = 8,
    st: int = 3,
    EXP: int = 0,
    CAUSAL: int = 0,
    S: int = 4096,
    H: int = 32,
) -> Record:
    q, k, v = (torch.randn(H, S, D, device="cuda", dtype=torch.float16) for _ in range(3))
    o = torch.empty_like(q)
    return pack(
        attention,
        (S // BM, H),
        (q, k, v, o, S, D**-0.5),
        dict(D=D, BM=BM, BN=BN, EXP=EXP, CAUSAL=CAUSAL, num_warps=w, num_stages=st),
        o,
        lambda: torch.nn.functional.scaled_dot_product_attention(
            q[None], k[None], v[None], is_causal=CAUSAL > 0
        )[0],
    )


case(
    "tr_fa_noskip",
    T,
    "causal attention: loop no longer stops at the diagonal",
    "trip-count",
    fa,
    dict(CAUSAL=1),
    dict(CAUSAL=2),
)


@triton.jit
def softmax(
    X: tl.tensor,
    Y: tl.tensor,
    N: tl.tensor,
    stride: tl.tensor,
    BLOCK: tl.constexpr,
    LIB: tl.constexpr,
    PASSES: tl.constexpr,
) -> None:
    X += tl.program_id(0) * stride
    Y += tl.program_id(0) * stride
    c = tl.arange(0, BLOCK)
    if PASSES == 1:
        x = tl.load(X + c, mask=c < N, other=-float("inf")).to(tl.float32)
        x -= tl.max(x, 0)
        if LIB:
            e = libdevice.exp(x)
        else:
            e = tl.exp(x)
        tl.store(Y + c, e / tl.sum(e, 0), mask=c < N)
    else:
        m = tl.full((BLOCK,), -float("inf"), tl.float32)
        for j in range(0, N, BLOCK):
            m = tl.maximum(
                m, tl.load(X + j + c, mask=j + c < N, other=-float("inf")).to(tl.float32)
            )
        top = tl.max(m, 0)
        s = tl.zeros((BLOCK,), tl.float32)
        for j in range(0, N, BLOCK):
            s += tl.exp(
                tl.load(X + j + c, mask=j + c < N, other=-float("inf")).to(tl.float32) - top
            )
        den = tl.sum(s, 0)
        for j in range(0, N, BLOCK):
            tl.store(
                Y + j + c,
                tl.exp(tl.load(X + j + c, mask=j + c < N).to(tl.float32) - top) / den,
                mask=j + c < N,
            )


def sm(
    tag: str,
    N: int = 4096,
    BLOCK: int = 4096,
    w: int = 8,
    LIB: bool = False,
    PASSES: int = 1,
    dt: torch.dtype = torch.float32,
) -> Record:
    x = torch.randn((1 << 27) // N, N, device="cuda", dtype=dt)
    y = torch.empty_like(x)
    return pack(
        softmax,
        (x.shape[0],),
        (x, y, N, N),
        dict(BLOCK=BLOCK, LIB=LIB, PASSES=PASSES, num_warps=w),
        y,
        lambda: x.softmax(1),
    )


case("tr_sm_warps2", T, "fp32 softmax N=4096: num_warps 8 -> 2", "none", sm, {}, dict(w=2))
case(
    "tr_sm_spill",
    T,
    "fp32 softmax N=32768: num_warps 16 -> 2",
    "spills",
    sm,
    dict(N=32768, BLOCK=32768, w=16),
    dict(N=32768, BLOCK=32768, w=2),
)
case(
    "tr_sm_oversize",
    T,
    "fp16 softmax N=1024: BLOCK 1024 -> 8192, 7/8 masked off",
    "idle-lanes",
    sm,
    dict(N=1024, BLOCK=1024, w=4, dt=torch.float16),
    dict(N=1024, BLOCK=8192, w=4, dt=torch.float16),
)
case(
    "tr_sm_3pass",
    T,
    "fp32 softmax N=16384: row held in registers -> three passes over memory",
    "more-traffic",
    sm,
    dict(N=16384, BLOCK=16384, w=16),
    dict(N=16384, BLOCK=2048, w=8, PASSES=3),
)


def _layernorm(
    X: tl.tensor,
    Y: tl.tensor,
    W: tl.tensor,
    Bi: tl.tensor,
    N: tl.tensor,
    stride: tl.tensor,
    eps: tl.tensor,
    BLOCK: tl.constexpr,
    EVICT: tl.constexpr,
    ACC: tl.constexpr,
    RN: tl.constexpr,
) -> None:
    c = tl.arange(0, BLOCK)
    ok = c < N
    at = tl.program_id(0) * stride + c
    x = tl.load(X + at, mask=ok, other=0.0, eviction_policy=EVICT).to(ACC)
    d = tl.where(ok, x - tl.sum(x, 0) / N, 0.0)
    var = tl.sum(d * d, 0) / N + eps
    if RN:
        d = tl.div_rn(d, tl.sqrt_rn(var))
    else:
        d = d * tl.rsqrt(var)
    y = d * tl.load(W + c, mask=ok).to(ACC) + tl.load(Bi + c, mask=ok).to(ACC)
    tl.store(Y + at, y.to(tl.float32), mask=ok)


layernorm = triton.jit(_layernorm)
layernorm_any = triton.jit(_layernorm, do_not_specialize=["N", "stride"])


def ln(
    tag: str,
    EVICT: str = "",
    ACC: tl.dtype = tl.float32,
    RN: bool = False,
    spec: bool = True,
    dt: torch.dtype = torch.float16,
    N: int = 4096,
) -> Record:
    x = torch.randn(32768, N, device="cuda", dtype=dt)
    y = torch.empty_like(x)
    w, b = torch.randn(2, N, device="cuda", dtype=dt)
    return pack(
        layernorm if spec else layernorm_any,
        (32768,),
        (x, y, w, b, N, N, 1e-5),
        dict(BLOCK=N, EVICT=EVICT, ACC=ACC, RN=RN, num_warps=8),
        y,
        lambda: torch.nn.functional.layer_norm(x, (N,), w, b),
    )


case(
    "tr_ln_f64",
    T,
    "fp16 layernorm: statistics in float64",
    "double-precision",
    ln,
    {},
    dict(ACC=tl.float64),
)
case(
    "tr_ln_divrn",
    T,
    "fp32 layernorm: x*rsqrt -> div_rn(x, sqrt_rn); memory-bound",
    "none",
    ln,
    dict(dt=torch.float32),
    dict(dt=torch.float32, RN=True),
)


def _swiglu(
    X: tl.tensor, U: tl.tensor, Y: tl.tensor, n: tl.tensor, BLOCK: tl.constexpr, I64: tl.constexpr
) -> None:
    p = tl.program_id(0)
    if I64:
        p = p.to(tl.int64)
    i = p * BLOCK + tl.arange(0, BLOCK)
    x = tl.load(X + i, mask=i < n).to(tl.float32)
    u = tl.load(U + i, mask=i < n).to(tl.float32)
    tl.store(Y + i, x * tl.sigmoid(x) * (u * 0.5 + 1.0), mask=i < n)


swiglu = triton.jit(_swiglu)
swiglu_any = triton.jit(_swiglu, do_not_specialize=["n"])


def ew(
    tag: str,
    BLOCK: int = 1024,
    I64: bool = False,
    spec: bool = True,
    dt: torch.dtype = torch.bfloat16,
    n: int = 1 << 27,
    **kw: Any
) -> Record:
    x, u = (torch.randn(n, device="cuda", dtype=dt) for _ in range(2))
    y = torch.empty_like(x)
    return pack(
        swiglu if spec else swiglu_any,
        (n // BLOCK,),
        (x, u, y, n),
        dict(BLOCK=BLOCK, I64=I64, num_warps=4, **kw),
        y,
    )


case(
    "tr_ew_block128",
    T,
    "bf16 SwiGLU: BLOCK 1024 -> 128 (one element a thread)",
    "scalar-access",
    ew,
    {},
    dict(BLOCK=128),
)
case("tr_ew_int64", T, "bf16 SwiGLU: int64 offsets", "none", ew, {}, dict(I64=True))
case(
    "tr_ew_unaligned32",
    T,
    "fp32 SwiGLU: n not specialised; scalar but coalesced, 8 loads in flight",
    "none",
    ew,
    dict(dt=torch.float32),
    dict(dt=torch.float32, spec=False),
)

if __name__ == "__main__":
    main()
