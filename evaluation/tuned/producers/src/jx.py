"""A pair of kernels from XLA."""
import glob
import os
import shutil
import time
from typing import Any, Callable

import numpy as np
import torch

from common import OUT, Record, Run, Times, case, main

os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
os.environ["XLA_FLAGS"] = "--xla_dump_emitter_re=.*"  # without it, JAX 0.11 dumps no PTX
import jax  # noqa: E402
import jax.numpy as jnp  # noqa: E402

jax.config.update("jax_enable_x64", True)


def mk(tag: str, f: Callable[[Any], Any], dt: Any = jnp.float32) -> Record:
    x = jax.random.normal(jax.random.key(0), (32768, 8192), dtype=jnp.float32).astype(dt)
    d = f"{OUT}/xla/{tag}"
    shutil.rmtree(d, ignore_errors=True)

    def step(x: jax.Array) -> Any:
        return f(x)

    g = jax.jit(step).lower(x).compile(compiler_options={"xla_dump_to": d})
    files = sorted(glob.glob(d + "/**/*.ptx", recursive=True))
    y = g(x)
    return dict(
        fn=lambda: g(x),
        ptx="".join(open(p).read() for p in files),
        kernels=[os.path.basename(p) for p in files],
        out=lambda: torch.from_numpy(np.array(y[:512].astype(jnp.float32))),
    )


def wall(fa: Run, fb: Run) -> Times:
    ts: Times = ([], [])
    for _ in range(15):
        for i, f in enumerate((fa, fb)):
            f().block_until_ready()
            t = time.perf_counter()
            for _ in range(20):
                y = f()
            y.block_until_ready()
            ts[i].append((time.perf_counter() - t) / 20 * 1e6)
    return ts


J = "xla"
case(
    "jx_x64",
    J,
    "softplus*tanh: an np.float64 scalar promotes the math to f64",
    "double-precision",
    mk,
    dict(f=lambda x: x * jnp.tanh(jax.nn.softplus(x * 1.5))),
    dict(f=lambda x: (x * jnp.tanh(jax.nn.softplus(x * np.float64(1.5)))).astype(jnp.float32)),
)
if __name__ == "__main__":
    main(wall)
