#!/usr/bin/env python3
"""Measure ptxdiff beside git diff and wc, and print a Markdown table. Needs GNU time.

usage: bench.py PTXDIFF FOLDER        on the a.ptx, b.ptx and all.dump that large.sh writes
       bench.py PTXDIFF A B [DUMP]    on any files
The two commands of a row take turns, and each keeps its best wall time.
"""
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

SAMPLES = Path(__file__).resolve().parents[1] / "samples/sdk-vs-custom"
SMALL_PAIR = [SAMPLES / "sdk.ptx", SAMPLES / "custom.ptx"]
RUNS, SMALL_RUNS = 5, 100
GIT_DIFF = ["git", "diff", "--no-index", "--no-ext-diff"]
KERNEL = re.compile(r"^\.visible \.entry (\w+)[^{]*\{\n(.*?)^\}\n", re.M | re.S)

Command = Sequence[str | Path]


def wall_time(command: Command) -> float:
    start = time.perf_counter()
    status = subprocess.run(command, stdout=subprocess.DEVNULL).returncode
    elapsed = time.perf_counter() - start
    if status not in ((0, 1) if command[0] == "git" else (0,)):
        sys.exit(f"status {status} from {' '.join(map(str, command))}")
    return elapsed


def peak_memory(command: Command) -> int:
    """Through GNU time: a direct child's peak would start at the size of this process."""
    with tempfile.NamedTemporaryFile("r") as figure:
        wall_time(["/usr/bin/time", "-f", "%M", "-o", figure.name, *command])
        return int(figure.read()) * 1024


def row(work: str, ours: str, other: str, ratio: float, target: float) -> str:
    result = "met" if ratio <= target else "missed"
    return f"| {work} | {ours} | {other} | {ratio:.2f} | {target:g} | {result} |"


def time_row(work: str, ours: Command, name: str, other: Command, target: float,
             runs: int = RUNS) -> str:
    times = [(wall_time(ours), wall_time(other)) for _ in range(runs)]
    mine, theirs = (min(column) * 1000 for column in zip(*times))
    return row(work, f"{mine:.1f} ms", f"{name}: {theirs:.1f} ms", mine / theirs, target)


def memory_row(work: str, ours: Command, name: str, other: int, target: float) -> str:
    mine = peak_memory(ours)
    return row(f"{work}, peak memory", size(mine), f"{name}: {size(other)}", mine / other, target)


def size(count: int) -> str:
    return f"{count / 1e6:.1f} MB" if count >= 1e6 else f"{count / 1e3:.0f} KB"


def size_of(files: Sequence[Path]) -> str:
    return size(sum(file.stat().st_size for file in files))


def more_functions(ptx: str, count: int) -> str:
    """Repeats each kernel under new names."""
    return KERNEL.sub(lambda kernel: "".join(kernel[0].replace(kernel[1], f"{kernel[1]}_{copy}")
                                             for copy in range(count)), ptx)


def longer_kernels(ptx: str, count: int) -> str:
    """Repeats each kernel's body, in scopes that give each copy its own registers and labels."""
    def lengthen(kernel: re.Match[str]) -> str:
        body = re.sub(r"^\s*ret;\n", "", kernel[2], flags=re.M)
        return kernel[0].replace(kernel[2], f"{{\n{body}}}\n" * count + "\tret;\n")
    return KERNEL.sub(lengthen, ptx)


def fast_math_pair() -> list[str]:
    """Code without routines, and a copy in which the first multiplication has become a sum."""
    ptx = SMALL_PAIR[0].read_text()
    return [ptx, ptx.replace("\tmul.ftz.f32", "\tadd.ftz.f32", 1)]


def scaling_rows(program: str, folder: Path) -> Iterator[str]:
    sample = [file.read_text() for file in SMALL_PAIR]
    kinds: list[tuple[str, Callable[[str, int], str], list[str]]] = [
        ("functions", more_functions, sample),
        ("instructions per function", longer_kernels, fast_math_pair()),
        ("routine sites in a function", longer_kernels, sample)]
    for what, grow, pair in kinds:
        small, large = ([folder / f"{side}{count}.ptx" for side in "ab"] for count in (30, 300))
        for count, files in (30, small), (300, large):
            for file, ptx in zip(files, pair):
                file.write_text(grow(ptx, count))
        work = f"Ten times the {what} ({size_of(large)})"
        tenth: Command = [program, *small]
        yield time_row(work, [program, *large], "a tenth", tenth, 12)
        yield memory_row(work, [program, *large], "a tenth", peak_memory(tenth), 12)


def rows(program: str, pair: list[Path], dumps: list[Path]) -> Iterator[str]:
    git: Command = [*GIT_DIFF, *pair]
    yield time_row(f"Full report ({size_of(pair)})", [program, *pair], "git diff", git, 0.5)
    yield time_row("The same with `--patch`", [program, "--patch", *pair], "git diff", git, 1)
    for dump in dumps:
        work = f"`profile` ({size_of([dump])})"
        yield time_row(work, [program, "profile", dump], "`wc -w`", ["wc", "-w", dump], 2)
        yield memory_row(work, [program, "profile", dump], "input", dump.stat().st_size, 1.5)
    with tempfile.TemporaryDirectory() as folder:
        yield from scaling_rows(program, Path(folder))
    yield time_row(f"A small pair ({size_of(SMALL_PAIR)})", [program, *SMALL_PAIR], "git diff",
                   [*GIT_DIFF, *SMALL_PAIR], 1, SMALL_RUNS)


def main() -> None:
    files = [Path(argument) for argument in sys.argv[2:]]
    if len(files) == 1:
        files = [files[0] / name for name in ("a.ptx", "b.ptx", "all.dump")]
    if not files or not all(file.is_file() for file in files):
        sys.exit(__doc__)
    print("| Work | ptxdiff | Against | Ratio | At most | Target |\n|---|--:|--:|--:|--:|---|")
    for line in rows(sys.argv[1], files[:2], files[2:]):
        print(line, flush=True)


if __name__ == "__main__":
    main()
