#!/usr/bin/env python3
"""Run both sides of each pair that make_pairs.py wrote, and print as JSON how they differ.

usage: run_pairs.py FOLDER > SEEN.json
Needs a GPU and its driver, and nothing else. It runs all pairs, whatever ptxdiff says of them.
"""
import json
import math
import multiprocessing
import random
import struct
import sys
from collections.abc import Iterator
from ctypes import c_float, c_int, c_uint64, c_void_p
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, zip_longest
from pathlib import Path

from gpu import Argument, Gpu
from launch import BLOCK_SIZE, BLOCKS, INPUT_WORDS, OVERLAP, ROW, SUM_WORDS, THREADS

ARRAY_WORDS = THREADS * ROW
# Where a, b, f, g, sums, in and x start in one allocation, and where it ends. In words.
A, B, F, G, SUMS, IN, X, END = accumulate(
    [0, *4 * [ARRAY_WORDS], SUM_WORDS, INPUT_WORDS, INPUT_WORDS])
EDGE_INTEGERS = [0, 1, 2, 3, 7, 8, 31, 32, 127, 128, 255, 256, 32767, 32768, 65535, 2**31 - 1,
                 2**31, 2**31 + 1, 2**32 - 256, 2**32 - 2, 2**32 - 1]
EDGE_FLOATS = [0.0, -0.0, 1.0, -1.0, 2.0, 0.5, math.inf, -math.inf, math.nan, 1e-40, -1e-45,
               1.2e-38, 3.4e38, -3.4e38, 1e20, 1e-20]
TRIALS, TAME_TRIALS = 12, 3  # the floats of a tame one lie between 0.5 and 2
TOLERANCE = 1e-3
# A thread is ill-conditioned if its floats grow so large, or do not bear such a nudge of its input.
LARGEST_TAME, NUDGE = 1e3, 1 + 1e-6
# Rounding may tip a test, or be all that a difference leaves. That hits few threads.
MOST_STRAY_THREADS = THREADS // 50


@dataclass
class Trial:
    memory: bytes
    pointers: list[int]  # in words


def random_integer(rng: random.Random) -> int:
    return rng.choice([rng.choice(EDGE_INTEGERS), rng.randrange(16), rng.getrandbits(32)])


def random_float(rng: random.Random, is_tame: bool) -> float:
    if is_tame:
        return rng.uniform(0.5, 2)
    return rng.choice(EDGE_FLOATS) if rng.random() < 0.2 else rng.uniform(-4, 4)


def make_trial(number: int, scale: float = 1) -> Trial:
    rng, is_tame = random.Random(number), number < TAME_TRIALS
    memory = b"".join(
        struct.pack("f", scale * random_float(rng, is_tame)) if F <= word < SUMS or word >= X
        else struct.pack("I", random_integer(rng)) for word in range(END))
    b, g = [(B, G), (A, F), (A + OVERLAP, F + OVERLAP)][number % 3]
    return Trial(memory, [A, b, F, g, SUMS, IN, X])


def random_numbers(rng: random.Random, is_tame: bool) -> list[Argument]:
    return [c_int(random_integer(rng)), c_int(random_integer(rng)),
            c_float(random_float(rng, is_tame))]


def unequal_rows(first: bytes, second: bytes) -> Iterator[tuple[int, list[tuple[float, ...]]]]:
    """Of each row that differs, its thread and the words that do. All NaNs count as one."""
    for start in range(0, IN, ROW):
        rows = [side[4 * start:4 * (start + ROW)] for side in (first, second)]
        if rows[0] == rows[1]:
            continue
        bits = zip(*(memoryview(row).cast("I") for row in rows))
        numbers = zip(*(memoryview(row).cast("f") for row in rows))
        words = [pair if F <= start < SUMS else (0.0, math.inf)  # integers are never near
                 for (x, y), pair in zip(bits, numbers) if x != y]
        if words := [pair for pair in words if not all(map(math.isnan, pair))]:
            yield start // ROW % THREADS, words


def has_stayed_tame(outcome: bytes, thread: int) -> bool:
    floats = memoryview(outcome).cast("f")
    return all(abs(floats[array + thread * ROW + i]) < LARGEST_TAME
               for array in (F, G) for i in range(ROW))


def stray_threads(first: bytes, second: bytes) -> set[int]:
    return {thread for thread, words in unequal_rows(first, second)
            if not all(math.isclose(*pair, rel_tol=TOLERANCE, abs_tol=TOLERANCE) for pair in words)}


def are_far_apart(first: bytes, second: bytes, first_nudged: bytes) -> bool:
    strays = stray_threads(first, second) - stray_threads(first, first_nudged)
    return sum(has_stayed_tame(first, thread) for thread in strays) > MOST_STRAY_THREADS


class Bench:
    def __init__(self) -> None:
        self.gpu = Gpu()
        self.memory = self.gpu.allocate(4 * END)
        self.trials = [make_trial(number) for number in range(TRIALS)]
        self.nudged = [make_trial(number, NUDGE) for number in range(TAME_TRIALS)]

    def outcome(self, kernel: c_void_p, trial: Trial, numbers: list[Argument]) -> bytes:
        self.gpu.write(self.memory, trial.memory)
        pointers = [c_uint64(self.memory + 4 * word) for word in trial.pointers]
        self.gpu.launch(kernel, BLOCKS, BLOCK_SIZE, [*pointers, *numbers])
        return self.gpu.read(self.memory, 4 * IN)

    def compare(self, a: c_void_p, b: c_void_p, rng: random.Random) -> str:
        """The tame trials come first, and only they can show that two sides are far apart."""
        verdict = "equal"
        for trial, nudged in zip_longest(self.trials, self.nudged):
            numbers = random_numbers(rng, is_tame=bool(nudged))
            first, second = self.outcome(a, trial, numbers), self.outcome(b, trial, numbers)
            if first == second or not any(unequal_rows(first, second)):
                continue
            if not nudged:
                return "unequal"
            if are_far_apart(first, second, self.outcome(a, nudged, numbers)):
                return "far"
            verdict = "unequal"
        return verdict


@cache
def bench_of_process() -> Bench:
    return Bench()


def run_batch(folder: Path) -> dict[str, str]:
    bench = bench_of_process()
    rng = random.Random(folder.name)
    a, b = (bench.gpu.load((folder / side).read_bytes()) for side in ("a.ptx", "b.ptx"))
    return {name: bench.compare(bench.gpu.kernel(a, name), bench.gpu.kernel(b, name), rng)
            for name in json.loads((folder / "kinds.json").read_text())}


def main() -> None:
    batches = sorted(path.parent for path in Path(sys.argv[1]).glob("*/kinds.json"))
    with multiprocessing.Pool() as pool:
        seen = pool.map(run_batch, batches, chunksize=1)
    json.dump({"gpu": Gpu().name(),
               "batches": {batch.name: own for batch, own in zip(batches, seen)}}, sys.stdout)


if __name__ == "__main__":
    main()
