"""Pairs of kernels from torch.compile."""
import glob
import json
import os
import tempfile
from typing import Any, Callable

import torch
import torch.nn.functional as F

from common import OUT, Record, case, main

torch._inductor.config.compile_threads = 1


def bias_gelu(x: torch.Tensor, b: torch.Tensor) -> torch.Tensor:
    return F.gelu(x + b, approximate="tanh")


def soft(x: torch.Tensor, w: torch.Tensor) -> torch.Tensor:
    return (x * w).softmax(-1)


def mk(
    tag: str,
    f: Callable[..., Any],
    dynamic: bool = False,
    tr: bool = False,
    shape: tuple[int, int] = (32768, 4096),
) -> Record:
    from torch._inductor.runtime.triton_heuristics import CachingAutotuner

    root = os.path.abspath(f"{OUT}/ind/{tag}")
    os.environ.update(TORCHINDUCTOR_CACHE_DIR=root, TRITON_CACHE_DIR=root + "/triton")
    from torch._inductor.utils import clear_caches

    clear_caches()
    torch._dynamo.reset()
    x = torch.randn(shape, device="cuda", dtype=torch.bfloat16)
    w = torch.randn(shape[-1], device="cuda", dtype=torch.bfloat16)
    if tr:
        x = x.t().contiguous().t()
    seen, run = [], CachingAutotuner.run

    def spy(self: Any, *a: Any, **k: Any) -> Any:
        r = run(self, *a, **k)
        seen.append((self, a))
        return r

    ns: Record = {"f": f}
    exec("def g(x, w): return f(x, w)", ns)
    g = torch.compile(ns["g"], dynamic=dynamic)
    CachingAutotuner.run = spy
    try:
        y = g(x, w)
    finally:
        CachingAutotuner.run = run
    ptx, ks = "", []
    for t, a in seen:
        launcher = t.launchers[0]
        p = glob.glob(f"{root}/**/{launcher.cache_hash}/*.ptx", recursive=True)
        ptx += open(p[0]).read()
        ks.append(
            dict(
                name=os.path.basename(p[0]),
                hash=launcher.cache_hash,
                config=str(launcher.config),
                shared=launcher.shared,
                regs=launcher.n_regs,
                spills=launcher.n_spills,
                block=str(32 * launcher.config.num_warps),
                args={str(i): v for i, v in enumerate(a) if isinstance(v, int)},
            )
        )
    # torch._dynamo.reset() for the other side would drop this one, so replay its launches.
    stream = torch.cuda.current_stream().cuda_stream

    def fn() -> None:
        for t, a in seen:
            t.run(*a, stream=stream)

    grids = []
    try:
        with torch.profiler.profile(activities=[torch.profiler.ProfilerActivity.CUDA]) as profile:
            fn()
            torch.cuda.synchronize()
        n = tempfile.mktemp(".json")
        profile.export_chrome_trace(n)
        grids = [
            e["args"]["grid"] for e in json.load(open(n))["traceEvents"] if e.get("cat") == "kernel"
        ]
    except Exception as e:
        print("no grid", e)
    k = ks[0]
    return dict(
        fn=fn,
        ptx=ptx,
        out=lambda: y,
        kernels=ks,
        block=k["block"],
        shared=k["shared"],
        regs=k["regs"],
        spills=k["spills"],
        args=k["args"],
        grid=grids[0] if grids else None,
    )


case(
    "in_gelu_dynamic",
    "inductor",
    "bias+GELU: dynamic=True (x % ks0)",
    "integer-division",
    mk,
    dict(f=bias_gelu),
    dict(f=bias_gelu, dynamic=True),
)
case(
    "in_softmax_dynamic",
    "inductor",
    "softmax N=1024: dynamic=True (persistent -> looped reduction)",
    "more-traffic",
    mk,
    dict(f=soft, shape=(131072, 1024)),
    dict(f=soft, dynamic=True, shape=(131072, 1024)),
)
case(
    "in_gelu_transposed",
    "inductor",
    "bias+GELU: transposed input (output keeps its layout)",
    "none",
    mk,
    dict(f=bias_gelu),
    dict(f=bias_gelu, tr=True),
)
if __name__ == "__main__":
    main()
