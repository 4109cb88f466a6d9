#!/usr/bin/env python3
"""Measure ptxdiff beside git diff and wc, and print a Markdown table. Needs GNU time.

The two commands of a row take turns, and each keeps its best wall time.
"""
import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import bench_inputs
from bench_inputs import SMALL_PAIR

RUNS, SMALL_RUNS = 5, 100
TENFOLD_LIMIT = 12
GIT_DIFF = ["git", "diff", "--no-index", "--no-ext-diff"]
DONE, REFUSED, GIT_DONE = (0,), (2,), (0, 1)

Command = Sequence[str | Path]
Rows = Iterator[str]


@dataclass
class Bench:
    program: str
    pair: list[Path]
    dumps: list[Path]
    scratch: Path


def wall_time(command: Command, statuses: Sequence[int] = DONE) -> float:
    start = time.perf_counter()
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    elapsed = time.perf_counter() - start
    if done.returncode not in statuses:
        sys.stderr.buffer.write(done.stderr)
        sys.exit(f"status {done.returncode} from {' '.join(map(str, command))}")
    return elapsed


def peak_memory(command: Command) -> int:
    """Through GNU time: a direct child's peak would start at the size of this process."""
    with tempfile.NamedTemporaryFile("r") as figure:
        wall_time(["/usr/bin/time", "-f", "%M", "-o", figure.name, *command])
        return int(figure.read()) * 1024


def size(count: float) -> str:
    return f"{count / 1e6:.1f} MB" if count >= 1e6 else f"{count / 1e3:.0f} KB"


def size_of(files: Sequence[Path]) -> str:
    return size(sum(file.stat().st_size for file in files))


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms"


def outcome(figure: float, limit: float) -> str:
    return "met" if figure <= limit else "missed"


def ratio_row(work: str, ours: str, other: str, ratio: float, limit: float) -> str:
    return f"| {work} | {ours} | {other} | {ratio:.2f} | {limit:g} | {outcome(ratio, limit)} |"


def limit_row(work: str, figure: float, limit: float, unit: Callable[[float], str]) -> str:
    return f"| {work} | {unit(figure)} | | | {unit(limit).replace('.0 ', ' ')} " \
           f"| {outcome(figure, limit)} |"


def time_row(work: str, ours: Command, name: str, other: Command, limit: float,
             runs: int = RUNS) -> str:
    statuses = GIT_DONE if other[0] == "git" else DONE
    times = [(wall_time(ours), wall_time(other, statuses)) for _ in range(runs)]
    mine, theirs = (min(column) for column in zip(*times))
    return ratio_row(work, duration(mine), f"{name}: {duration(theirs)}", mine / theirs, limit)


def memory_row(work: str, ours: Command, name: str, other: int, limit: float) -> str:
    mine = peak_memory(ours)
    return ratio_row(f"{work}, peak memory", size(mine), f"{name}: {size(other)}", mine / other,
                     limit)


def large_rows(bench: Bench) -> Rows:
    git: Command = [*GIT_DIFF, *bench.pair]
    yield time_row(f"Full report ({size_of(bench.pair)})", [bench.program, *bench.pair],
                   "git diff", git, 0.75)
    yield time_row("The same with `--patch`", [bench.program, "--patch", *bench.pair],
                   "git diff", git, 0.75)


def small_rows(bench: Bench) -> Rows:
    yield time_row(f"A small pair ({size_of(SMALL_PAIR)})", [bench.program, *SMALL_PAIR],
                   "git diff", [*GIT_DIFF, *SMALL_PAIR], 2, SMALL_RUNS)


def profile_rows(bench: Bench) -> Rows:
    for dump in bench.dumps:
        work = f"`profile` ({size_of([dump])})"
        profile: Command = [bench.program, "profile", dump]
        yield time_row(work, profile, "`wc -w`", ["wc", "-w", dump], 3)
        yield memory_row(work, profile, "input", dump.stat().st_size, 0.5)


def folder_rows(bench: Bench) -> Rows:
    a, *others = bench_inputs.write_folders(bench.scratch)
    peak = max(peak_memory([bench.program, a, b]) for b in others)
    yield limit_row(f"Two folders of {bench_inputs.FILES:,} small files, peak memory", peak, 100e6,
                    size)


def module_rows(bench: Bench) -> Rows:
    a, b = bench_inputs.write_modules(bench.scratch)
    modules = f"{bench_inputs.MODULES:,} modules ({size_of([a])})"
    yield limit_row(f"`profile` of {modules}, peak memory",
                    peak_memory([bench.program, "profile", a]), 500e6, size)
    yield limit_row("Two such files, peak memory", peak_memory([bench.program, a, b]), 500e6, size)


def brace_rows(bench: Bench) -> Rows:
    files = bench_inputs.write_braces(bench.scratch)
    slowest = max(min(wall_time([bench.program, "profile", file], REFUSED) for _ in range(RUNS))
                  for file in files)
    yield limit_row(f"Refusing {size_of(files[:1])} of `{{`", slowest, 0.5, duration)


def tenfold_rows(name: str, bench: Bench) -> Rows:
    files = bench_inputs.write_pair(name, bench.scratch)
    tenth: Command = [bench.program, *files[:2]]
    whole: Command = [bench.program, *files[2:]]
    work = f"Ten times the {bench_inputs.PAIRS[name][0]} ({size_of(files[2:])})"
    yield time_row(work, whole, "a tenth", tenth, TENFOLD_LIMIT)
    yield memory_row(work, whole, "a tenth", peak_memory(tenth), TENFOLD_LIMIT)


GROUPS: dict[str, Callable[[Bench], Rows]] = {
    "large": large_rows, "small": small_rows, "profile": profile_rows, "folders": folder_rows,
    "modules": module_rows, "braces": brace_rows,
    **{name: partial(tenfold_rows, name) for name in bench_inputs.PAIRS},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("files", nargs="*", type=Path,
                        help="the folder that large.sh writes, or A B [DUMP]")
    parser.add_argument("--only", metavar="ROWS", type=lambda names: names.split(","),
                        default=list(GROUPS), help=f"some of {','.join(GROUPS)}")
    options = parser.parse_intermixed_args()
    files = options.files
    if len(files) == 1:
        files = [files[0] / name for name in ("a.ptx", "b.ptx", "all.dump")]
    if not set(options.only) <= set(GROUPS):
        parser.error(f"--only takes some of {','.join(GROUPS)}")
    if not all(map(Path.is_file, files)) or (not files and {"large", "profile"} & {*options.only}):
        parser.error("the rows large and profile need the folder that large.sh writes, or files")
    print("| Work | ptxdiff | Against | Ratio | At most | Target |\n|---|--:|--:|--:|--:|---|")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.program, files[:2], files[2:], Path(scratch))
        for name in options.only:
            for line in GROUPS[name](bench):
                print(line, flush=True)


if __name__ == "__main__":
    main()
