"""Pairs of kernels from Numba and CuPy."""
import math
import os
import tempfile
import warnings
from typing import Any, Sequence

import cupy as cp
import numpy
import torch
from cupy.cuda import compiler

from common import Record, Run, case, main

warnings.simplefilter("ignore")
numpy.row_stack = numpy.vstack  # numba-cuda still asks for it
from numba import cuda, float32  # noqa: E402


def pack(
    k: Any,
    grid: tuple[int, ...],
    block: tuple[int, ...],
    ts: Sequence[torch.Tensor],
    out: torch.Tensor,
) -> Record:
    a = [cuda.as_cuda_array(t, sync=False) for t in ts]

    def fn(keep: object = ts) -> None:
        k[grid, block](*a)

    fn()
    cuda.synchronize()
    return dict(
        fn=fn,
        ptx=next(iter(k.inspect_asm().values())),
        grid=list(grid),
        block="x".join(map(str, block)),
        shared=0,
        out=lambda: out,
        regs=next(iter(k.get_regs_per_thread().values())),
    )


def heat(tag: str, f64: bool = False, swap: bool = False, n: int = 8192) -> Record:
    c = 0.2 if f64 else float32(0.2)

    @cuda.jit
    def jacobi(u: Any, v: Any) -> None:
        if swap:
            i, j = cuda.grid(2)
        else:
            j, i = cuda.grid(2)
        if 0 < i < u.shape[0] - 1 and 0 < j < u.shape[1] - 1:
            v[i, j] = c * (u[i, j] + u[i - 1, j] + u[i + 1, j] + u[i, j - 1] + u[i, j + 1])

    u = torch.rand(n, n, device="cuda")
    v = torch.zeros_like(u)
    return pack(jacobi, (n // 32, n // 8), (32, 8), [u, v], v)


def kde(tag: str, fast: bool = True, n: int = 1 << 18, m: int = 4096) -> Record:
    @cuda.jit(fastmath=fast)
    def density(q: Any, p: Any, h: Any, out: Any) -> None:
        i = cuda.grid(1)
        x = q[i]
        s = float32(0)
        for j in range(p.shape[0]):
            d = (x - p[j]) / h[j]
            s += math.exp(float32(-0.5) * d * d)
        out[i] = s

    q, p, h = (
        torch.randn(n, device="cuda"),
        torch.randn(m, device="cuda"),
        torch.rand(m, device="cuda") + 0.5,
    )
    o = torch.empty_like(q)
    return pack(density, (n // 256,), (256,), [q, p, h, o], o)


N = "numba"
case(
    "nb_heat_f64", N, "Jacobi: float32(0.2) -> 0.2; memory-bound", "none", heat, {}, dict(f64=True)
)
case(
    "nb_kde_nofast",
    N,
    "kernel density: fastmath dropped",
    "precise-division",
    kde,
    {},
    dict(fast=False),
)


# CuPy: the PTX is captured from NVRTC by compiling the same generated source a second time.
def nvrtc_ptx(src: str, opts: Sequence[str]) -> str:
    from cuda.bindings import nvrtc

    _, p = nvrtc.nvrtcCreateProgram(src.encode(), b"k.cu", 0, [], [])
    o = [x.encode() for x in opts if not x.startswith("-arch")] + [b"-arch=compute_90"]
    (e,) = nvrtc.nvrtcCompileProgram(p, len(o), o)
    if int(e):
        log = b" " * nvrtc.nvrtcGetProgramLogSize(p)[1]
        nvrtc.nvrtcGetProgramLog(p, log)
        raise RuntimeError(log.decode()[:400])
    b = b" " * nvrtc.nvrtcGetPTXSize(p)[1]
    nvrtc.nvrtcGetPTX(p, b)
    return str(b.rstrip(b"\0").decode())


def captured(fn: Run) -> str:
    got, real = [], compiler._NVRTCProgram.compile

    def spy(self: Any, options: Sequence[str] = (), *a: Any, **k: Any) -> Any:
        got.append((self.src, list(options)))
        return real(self, options, *a, **k)

    compiler._NVRTCProgram.compile = spy
    os.environ["CUPY_CACHE_DIR"] = tempfile.mkdtemp()
    try:
        fn()
    finally:
        compiler._NVRTCProgram.compile = real
    return nvrtc_ptx(*got[-1])


def elem(tag: str, view: bool = False, n: int = 8192) -> Record:
    x, g = torch.randn(n, n, device="cuda"), torch.randn(n, n, device="cuda")
    y = torch.empty_like(x)
    if view:
        x = x.t().contiguous().t()
    X, G, Y = map(cp.from_dlpack, (x, g, y))
    k = cp.ElementwiseKernel(
        "float32 x, float32 g",
        "float32 y",
        f"y = x * g / (1.f + __expf(-x)) /* {tag} {os.getpid()} */",
        "gated",
    )

    def fn() -> None:
        k(X, G, Y)

    return dict(fn=fn, ptx=captured(fn), block="128", grid=[n * n // 128], shared=0, out=lambda: y)


case(
    "cp_elem_transposed",
    "cupy",
    "ElementwiseKernel: one input is a transposed view",
    "strided-access",
    elem,
    {},
    dict(view=True),
)
if __name__ == "__main__":
    main()
