"""Pairs of the kernels in kernels.cu."""
import os
import subprocess
from typing import Any, Sequence

import cupy as cp
import numpy as np
import torch

from common import OUT, Record, case, main

HERE = os.path.dirname(os.path.abspath(__file__))


def build(tag: str, k: str, defs: Sequence[str]) -> tuple[Any, str]:
    os.makedirs(f"{OUT}/cu", exist_ok=True)
    p = os.path.abspath(f"{OUT}/cu/{tag}")
    if not os.path.exists(p + ".cubin"):
        subprocess.run(
            [
                "nvcc",
                "-O3",
                "-arch=sm_90",
                "-lineinfo",
                "-ptx",
                f"-DK_{k}",
                *["-D" + d for d in defs],
                "kernels.cu",
                "-o",
                p + ".ptx",
            ],
            check=True,
            cwd=HERE,
        )
        subprocess.run(["ptxas", "-arch=sm_90", p + ".ptx", "-o", p + ".cubin"], check=True)
    return cp.RawModule(path=p + ".cubin").get_function(k), open(p + ".ptx").read()


def R(*s: int) -> torch.Tensor:
    return torch.randn(*s, device="cuda")


def Z(*s: int) -> torch.Tensor:
    return torch.zeros(*s, device="cuda")


def mk(tag: str, k: str, defs: Sequence[str] = ()) -> Record:
    f, ptx = build(tag, k, defs)
    grid: tuple[int, ...]
    block: tuple[int, ...]
    args: tuple[Any, ...]
    d = dict(x.split("=") for x in defs if "=" in x)
    ref: Any = None
    shared, block = 0, (256,)
    if k == "sgemm":
        n = 4096
        a, b, out = R(n, n), R(n, n), Z(n, n)
        g = n // (16 * int(d.get("TT", 8)))
        grid, args, ref = (g, g), (a, b, out, n), lambda: a @ b
    elif k == "hgemm":
        n = 4096
        a, b, out = R(n, n).half(), R(n, n).half(), Z(n, n)
        grid, args, shared, ref = (
            (32, 32),
            (a, b, out, n),
            32768 * int(d.get("ST", 3)),
            lambda: a @ b.t(),
        )
        f.max_dynamic_shared_size_bytes = shared
    elif k == "reduce":
        x, out = R(1 << 28), Z(1)
        grid, args, ref = (264,), (x, out, 1 << 26), lambda: (x * x).sum()[None]
    elif k == "scan":
        x = torch.randint(0, 9, (8192, 16384), device="cuda", dtype=torch.int32)
        out = torch.empty_like(x)
        grid, block, args, ref = (8192,), (512,), (x, out, 16384), lambda: x.cumsum(1)
    elif k == "stencil":
        n = 512
        u, out = R(n, n, n), Z(n, n, n)
        grid, block, args = (n // 64, n // 4), (64, 4), (u, out, n)
    elif k == "hist":
        x = torch.randint(0, 256, (1 << 26,), device="cuda", dtype=torch.uint8)
        out = Z(256).int()
        grid, args, ref = (1056,), (x, out, 1 << 24), lambda: torch.bincount(x)
    elif k == "spmv":
        rows = 1 << 19
        ptr = torch.cat([Z(1).long(), torch.randint(96, 160, (rows,), device="cuda").cumsum(0)])
        nnz = int(ptr[-1])
        r = torch.repeat_interleave(torch.arange(rows, device="cuda"), ptr.diff())
        col = ((r + torch.arange(nnz, device="cuda") - ptr[r]) % rows).int()
        out = Z(rows)
        grid, args = (rows * int(d.get("LANES", 32)) // 256,), (
            ptr.int(),
            col,
            R(nnz),
            R(rows),
            out,
            rows,
        )
    elif k == "gemv":
        m, n = 65536, 4096
        W, x, out = R(m, n), R(n), Z(m)
        grid, block, args, ref = (
            (m * int(d.get("LANES", 32)) // 128,),
            (128,),
            (W, x, out, n),
            lambda: W @ x,
        )
    elif k == "nbody":
        n = 132 * 512
        out = Z(n, 4)
        grid, args = (n // 256,), (R(n, 4), out, n)
    elif k == "cheb":
        n = 132 * 1024
        out = Z(n)
        grid, block, args = (132,), (128,), (R(n).tanh(), out, 65536)
    raw = tuple(np.int32(a) if isinstance(a, int) else np.uint64(a.data_ptr()) for a in args)

    def fn(keep: object = args) -> None:
        f(grid, block, raw, shared_mem=shared)

    fn()
    torch.cuda.synchronize()
    record: Record = dict(
        fn=fn,
        ptx=ptx,
        grid=list(grid),
        block="x".join(map(str, block)),
        shared=shared,
        out=lambda: out,
        regs=f.num_regs,
        spills=f.local_size_bytes,
        args={str(i): a for i, a in enumerate(args) if isinstance(a, int)},
    )
    if ref:
        record["ref"] = ref
    return record


def C(name: str, k: str, edit: str, reason: str, b: Sequence[str], a: Sequence[str] = ()) -> None:
    case("cu_" + name, "nvcc", edit, reason, mk, dict(k=k, defs=a), dict(k=k, defs=b))


C("sgemm_tile2", "sgemm", "SGEMM: 8x8 register tile -> 2x2", "tile-reuse", ["TT=2"])
C("sgemm_bounds", "sgemm", "SGEMM: __launch_bounds__(256,2) -> (256,3)", "spills", ["MINB=3"])
C("sgemm_bounds1", "sgemm", "SGEMM: __launch_bounds__(256,2) -> (256,1)", "none", ["MINB=1"])
C(
    "sgemm_volatile",
    "sgemm",
    "SGEMM: shared tiles read through volatile (ptxas cannot form LDS.128)",
    "volatile-access",
    ["VOL=volatile"],
)
C("hgemm_stages2", "hgemm", "mma GEMM: 3 -> 2 stages", "none", ["ST=2"])
C(
    "reduce_mlp",
    "reduce",
    "persistent reduction: 8 loads in flight -> 1",
    "loads-in-flight",
    ["UNR=1"],
)
C(
    "reduce_tree",
    "reduce",
    "persistent reduction: shuffle epilogue -> strided shared tree, once a block",
    "none",
    ["TREE"],
)
C(
    "scan_smem",
    "scan",
    "row scan: shuffles -> shared Hillis-Steele (20 barriers a turn)",
    "sync-per-work",
    ["SMEM"],
)
C(
    "stencil_norestrict",
    "stencil",
    "3D stencil: __restrict__ dropped",
    "lost-read-only-loads",
    ["RESTRICT="],
)
C("hist_global", "hist", "histogram: shared bins -> global atomics", "contended-atomic", ["GLOBAL"])
C(
    "spmv_scalar",
    "spmv",
    "CSR SpMV, ~128 a row: warp a row -> thread a row",
    "strided-access",
    ["LANES=1"],
)
C("gemv_row", "gemv", "GEMV: warp a row -> thread a row", "strided-access", ["LANES=1"])
C("nbody_unroll1", "nbody", "n-body: unroll 16 -> 1", "lost-unrolling", ["UNR=1"])
C(
    "cheb_chain",
    "cheb",
    "recurrence at low occupancy: 8 interleaved chains -> 1",
    "dependent-chain",
    ["CH=1"],
)
if __name__ == "__main__":
    main()
