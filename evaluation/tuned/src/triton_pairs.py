"""Pairs of the kernels in triton_kernels.py."""
from functools import partial
from typing import Any, Callable

import torch
import triton
import triton.language as tl

import triton_kernels as kernels
from timing import Launch, Pair, Settings, random, zeros

# The grid and the arguments, of which the last tensor is the result.
Shape = tuple[tuple[int, ...], list[Any]]
BRAIN, HALF = torch.bfloat16, torch.float16

triton.set_allocator(lambda size, alignment, stream: zeros(size, dtype=torch.int8))


def prepare(kernel: Any, shape: Callable[[Settings], Shape], **settings: Any) -> Launch:
    grid, arguments = shape(settings)
    run = partial(kernel[grid], *arguments, **settings)
    compiled = run()
    return Launch(run, arguments[-2], compiled.asm["ptx"], str(32 * compiled.metadata.num_warps),
                  compiled.metadata.shared)


def pairs_of(kernel: Any, shape: Callable[[Settings], Shape], base: Settings,
             edits: dict[str, Settings]) -> list[Pair]:
    return [Pair(f"tr_{kernel.__name__}_{name}", "triton",
                 ", ".join(f"{key} {base[key]} -> {value}" for key, value in change.items()),
                 partial(prepare, kernel, shape), base, change) for name, change in edits.items()]


def product(left: torch.dtype, right: torch.dtype, weights: int) -> Callable[[Settings], Shape]:
    n = 4096
    return lambda s: ((n // s["ROWS"], n // s["COLUMNS"]), [
        random(n, n, dtype=left), random(weights * n, n, dtype=right), zeros(n, n, dtype=left), n])


def smooth(settings: Settings) -> Shape:
    count = 1 << 17
    return (count // settings["ROWS"],), [
        random(count, 64, dtype=BRAIN), random(4096, 64, dtype=BRAIN),
        zeros(count, 64, dtype=BRAIN), 4096]


def rms(_: Settings) -> Shape:
    return (16384,), [random(16384, 8192, dtype=BRAIN), zeros(16384, 8192, dtype=BRAIN), 8192]


def residual(settings: Settings) -> Shape:
    n = 1 << 27
    return (n // settings["BLOCK"],), [*(random(n, dtype=HALF) for _ in range(3)), n]


def entropy(_: Settings) -> Shape:
    return (4096,), [random(4096, 65536, dtype=BRAIN), zeros(4096), 65536]


def rotate(settings: Settings) -> Shape:
    n = 1 << 27
    return (n // settings["BLOCK"],), [
        random(n, dtype=HALF), random(128, dtype=HALF), zeros(n, dtype=HALF), 129]


TILES = dict(ROWS=128, COLUMNS=128, DEPTH=64, num_warps=8, num_stages=4)
TRAINING = [
    *pairs_of(kernels.linear, product(BRAIN, BRAIN, 1), dict(TILES, BULK=False), {
        "stages1": dict(num_stages=1), "stages2": dict(num_stages=2),
        "stages3": dict(num_stages=3), "depth32": dict(DEPTH=32), "depth16": dict(DEPTH=16),
        "rows64": dict(ROWS=64, num_warps=4), "tile32": dict(ROWS=32, COLUMNS=32, num_warps=4),
        "warps4": dict(num_warps=4), "wide": dict(COLUMNS=256), "bulk": dict(BULK=True)}),
    *pairs_of(kernels.linear, product(BRAIN, BRAIN, 1), dict(TILES, BULK=True), {
        "bulk_stages1": dict(num_stages=1), "bulk_stages3": dict(num_stages=3),
        "bulk_tile64": dict(ROWS=64, COLUMNS=64, num_warps=4)}),
    *pairs_of(kernels.smooth, smooth,
              dict(ROWS=128, STEP=64, PRECISE=False, num_warps=4, num_stages=3), {
        "stages1": dict(num_stages=1), "stages2": dict(num_stages=2), "step16": dict(STEP=16),
        "rows64": dict(ROWS=64), "rows16": dict(ROWS=16), "precise": dict(PRECISE=True)}),
    *pairs_of(kernels.rms, rms, dict(BLOCK=8192, LOOPED=False, num_warps=8), {
        "looped": dict(BLOCK=2048, LOOPED=True), "looped_small": dict(BLOCK=256, LOOPED=True),
        "warps4": dict(num_warps=4), "warps32": dict(num_warps=32)}),
    *pairs_of(kernels.residual, residual, dict(BLOCK=2048, num_warps=4), {
        "block1024": dict(BLOCK=1024), "block512": dict(BLOCK=512), "block256": dict(BLOCK=256)}),
]
HELD_OUT = [
    *pairs_of(kernels.dequantised, product(HALF, torch.int8, 1), dict(TILES, COLUMNS=256), {
        "stages1": dict(num_stages=1), "stages3": dict(num_stages=3),
        "tile64": dict(ROWS=64, COLUMNS=32, num_warps=4)}),
    *pairs_of(kernels.gated, product(HALF, HALF, 2), dict(TILES, num_stages=3), {
        "stages1": dict(num_stages=1), "stages4": dict(num_stages=4), "depth16": dict(DEPTH=16),
        "warps4": dict(num_warps=4), "tile32": dict(ROWS=64, COLUMNS=32, num_warps=4)}),
    *pairs_of(kernels.entropy, entropy, dict(BLOCK=4096, PASSES=1, REAL=tl.float32, num_warps=8), {
        "two_passes": dict(PASSES=2), "double": dict(REAL=tl.float64),
        "block256": dict(BLOCK=256), "block8192": dict(BLOCK=8192)}),
    *pairs_of(kernels.rotate, rotate, dict(BLOCK=1024, KNOWN=True, num_warps=4), {
        "remainder": dict(KNOWN=False), "block2048": dict(BLOCK=2048)}),
]
