"""Pairs of the kernels in training.cu and held_out.cu."""
import subprocess
import tempfile
from functools import cache, partial
from pathlib import Path
from typing import Any, Callable

import cupy
import numpy
import torch

from timing import Launch, Pair, Settings, random, zeros

HERE = Path(__file__).parent
# The grid, the block and the arguments, of which the last tensor is the result.
Shape = tuple[tuple[int, ...], tuple[int, ...], list[Any]]


@cache
def build(source: str, flags: tuple[str, ...]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        ptx = Path(folder, "kernel.ptx")
        subprocess.run(["nvcc", "-arch=sm_90", "-ptx", *flags, source, "-o", ptx], check=True,
                       cwd=HERE)
        return ptx.read_text()


def flags_of(kernel: str, settings: Settings) -> tuple[str, ...]:
    macros = [f"-D{name}={value}" for name, value in settings.items() if name.isupper()]
    return (f"-DK_{kernel}", *macros, *(["--use_fast_math"] if settings.get("fast") else []))


def prepare(source: str, kernel: str, shape: Callable[[Settings], Shape], **macros: Any) -> Launch:
    ptx = build(source, flags_of(kernel, macros))
    with tempfile.NamedTemporaryFile("w", suffix=".ptx") as file:
        file.write(ptx)
        file.flush()
        function = cupy.RawModule(path=file.name).get_function(kernel)
    grid, block, arguments = shape(macros)

    def run() -> None:
        function(grid, block, tuple(numpy.int32(each) if isinstance(each, int)
                                    else numpy.uint64(each.data_ptr()) for each in arguments))

    run()
    return Launch(run, arguments[-2].clone(), ptx, "x".join(map(str, block)))


def pairs_of(source: str, kernel: str, shape: Callable[[Settings], Shape], base: Settings,
             edits: dict[str, tuple[str, Settings]]) -> list[Pair]:
    return [Pair(f"cu_{kernel}_{name}", "nvcc", edit, partial(prepare, source, kernel, shape),
                 base, change) for name, (edit, change) in edits.items()]


def product(macros: Settings) -> Shape:
    n, tile = 2048, macros["TILE"]
    return (n // tile,) * 2, (tile, tile), [random(n, n), random(n, n), zeros(n, n), n]


def blend(_: Settings) -> Shape:
    n = 1 << 26
    return (8448,), (256,), [random(n), random(n), zeros(n), n // 4]


def total(_: Settings) -> Shape:
    return (4096,), (256,), [random(4096, 32768), zeros(4096), 32768]


def each_element(count: int, n: int, outputs: int) -> Callable[[Settings], Shape]:
    return lambda _: ((count // 256,), (256,), [random(count + 256), zeros(outputs), n])


def tensor(_: Settings) -> Shape:
    n = 4096
    a, b = (random(n, n, dtype=torch.float16) for _ in range(2))
    return (n // 128,) * 2, (256,), [a, b, zeros(n, n), n]


def rows(_: Settings) -> Shape:
    return (2112,), (256,), [random(1 << 18, 256), zeros(1 << 18), 1 << 18]


def nearest(macros: Settings) -> Shape:
    count = 1 << 20
    return ((count // 128 // macros["POINTS"],), (128,),
            [random(count, 4), random(2048, 4), zeros(count), 2048])


def syrk(macros: Settings) -> Shape:
    n = 3072
    return (n // 16 // macros["SIDE"],) * 2, (256,), [random(n, n), zeros(n, n), n]


def bags(_: Settings) -> Shape:
    n = 1 << 14
    chosen = torch.randint(0, 1 << 20, (n, 64), device="cuda", dtype=torch.int32)
    return (n,), (128,), [random(1 << 20, 128), chosen, zeros(n, 128), n]


def deposit(_: Settings) -> Shape:
    return (528,), (512,), [random(1 << 25), zeros(512), 1 << 25]


def adam(_: Settings) -> Shape:
    n = 1 << 25
    return (n // 256,), (256,), [random(n), zeros(n), zeros(n), random(n), n]


training, held_out = partial(pairs_of, "training.cu"), partial(pairs_of, "held_out.cu")
TRAINING = [
    *training("product", product, dict(TILE=32, STAGED=1, BARRIERS=0), {
        "naive": ("no tiles in shared memory", dict(STAGED=0)),
        "tile16": ("tile 32 -> 16", dict(TILE=16)),
        "tile8": ("tile 32 -> 8", dict(TILE=8)),
        "barriers": ("a barrier after each product", dict(BARRIERS=1))}),
    *training("blend", blend, dict(INDEX="int", MIX=0), {
        "wide": ("a 64-bit index", dict(INDEX="size_t")),
        "division": ("a division for each element", dict(MIX=1)),
        "double": ("a double constant", dict(MIX=2))}),
    *training("total", total, dict(ITEM="float4", COPIES=8), {
        "rolled": ("float4, unrolled 8 -> 1", dict(COPIES=1)),
        "scalar": ("float4 -> float, unrolled 8", dict(ITEM="float"))}),
    *training("total", total, dict(ITEM="float", COPIES=4), {
        "scalar_rolled": ("float, unrolled 4 -> 1", dict(COPIES=1))}),
    *training("filter", each_element(1 << 26, 0, 1 << 26), dict(STAGED=1), {
        "direct": ("nine taps straight from global memory", dict(STAGED=0))}),
    *training("largest", each_element(1 << 18, 0, 1 << 10), dict(ONE_LANE=1), {
        "all_lanes": ("all lanes retry the compare-and-swap", dict(ONE_LANE=0))}),
    *training("paths", each_element(1 << 20, 256, 1 << 20),
              dict(REAL="float", WAVES=1, fast=True), {
        "precise": ("no fast math for exp, cos and log", dict(fast=False))}),
    *training("paths", each_element(1 << 20, 1024, 1 << 20), dict(REAL="float", WAVES=0), {
        "double": ("a polynomial in double", dict(REAL="double"))}),
    *training("tensor", tensor, dict(PAD=8, AHEAD=1, FENCED=0, BARRIERS=0), {
        "drained": ("wmma: no copy runs ahead", dict(AHEAD=0)),
        "barrier": ("wmma: a second barrier", dict(BARRIERS=1)),
        "fence": ("wmma: a fence in each iteration", dict(FENCED=1)),
        "unpadded": ("wmma: rows are not padded", dict(PAD=0))}),
    *training("rows", rows, dict(TREE=0, FENCED=0), {
        "tree": ("shuffles -> a tree in shared memory", dict(TREE=1)),
        "fence": ("a fence for each row", dict(FENCED=1))}),
]
HELD_OUT = [
    *held_out("nearest", nearest, dict(POINTS=4, COPIES=8, ROOT_INSIDE=0), {
        "one_point": ("four points a thread -> one", dict(POINTS=1)),
        "root": ("the square root moves into the loop", dict(ROOT_INSIDE=1)),
        "unroll16": ("unrolled 8 -> 16", dict(COPIES=16))}),
    *held_out("syrk", syrk, dict(SIDE=4, DEPTH=16), {
        "side1": ("a thread's tile 4x4 -> 1x1", dict(SIDE=1)),
        "depth32": ("depth 16 -> 32", dict(DEPTH=32)),
        "depth4": ("depth 16 -> 4", dict(DEPTH=4))}),
    *held_out("bags", bags, dict(BY_BAG=0, INDEX="int", MEAN=0), {
        "by_bag": ("neighbouring threads take different bags", dict(BY_BAG=1)),
        "wide": ("a 64-bit index", dict(INDEX="size_t")),
        "mean": ("a division at the end", dict(MEAN=1))}),
    *held_out("deposit", deposit, dict(PRIVATE=1), {
        "global": ("no private cells in shared memory", dict(PRIVATE=0))}),
    *held_out("diffuse", each_element(1 << 20, 512, 1 << 20),
              dict(WAIT="__syncwarp", HALF="0.5f"), {
        "block": ("__syncwarp -> __syncthreads", dict(WAIT="__syncthreads")),
        "double": ("a double constant", dict(HALF="0.5000001"))}),
    *held_out("adam", adam, dict(CHECKED=0, fast=True), {
        "precise": ("no fast math", dict(fast=False)),
        "checked": ("a bounds check", dict(CHECKED=1))}),
]
