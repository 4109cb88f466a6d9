#!/usr/bin/env python3
"""Write random pairs of kernels, in batches. Needs nvcc, and a release that ../nvrtc.py knows.

usage: make_pairs.py OUT SEED ROUNDS NVRTC_RELEASE

Each batch is a folder with a.ptx, b.ptx and kinds.json, which says how each kernel was edited.
"""
import copy
import json
import random
import subprocess
import sys
from pathlib import Path

import assembly
from edits import MUTATIONS, REFACTORINGS, ROUNDINGS, Edit
from kernels import HEADER, Kernel, random_kernel

NVRTC = Path(__file__).resolve().parent.parent / "nvrtc.py"
NVCC = ["nvcc", "-ptx", "-w", "-o", "-", "-arch=sm_75"]
EDITED_PER_BATCH, RECOMPILED_PER_BATCH, ASSEMBLY_PER_BATCH = 250, 30, 500
# These leave the same PTX more often than not, so more of them are tried.
OFTEN_INVISIBLE = ["helper", "hoisted invariant", "swapped arms"]

Pairs = dict[str, tuple[str, Kernel, Kernel]]  # by name: the kind of edit, and both sides


def starting_kernel(rng: random.Random) -> Kernel:
    kernel = random_kernel(rng)
    if rng.random() < 0.15:
        REFACTORINGS[rng.choice(["noinline helper", "unrolling", "vector access"])](kernel, rng)
    return kernel


def edited_pair(edits: list[Edit], rng: random.Random) -> tuple[Kernel, Kernel]:
    while True:
        a = starting_kernel(rng)
        b = copy.deepcopy(a)
        if all(edit(b, rng) for edit in edits):
            return a, b


def choose_edits(rng: random.Random) -> tuple[str, list[Edit]]:
    keeping = REFACTORINGS | ROUNDINGS
    kind = rng.choice([*keeping, *OFTEN_INVISIBLE])
    mutation = rng.choice(MUTATIONS)
    return rng.choices([(kind, [keeping[kind]]), ("mutation", [mutation]),
                        ("mutation and refactoring", [mutation, keeping[kind]]),
                        ("three refactorings", rng.sample(list(REFACTORINGS.values()), 3))],
                       [62, 15, 15, 8])[0]


def edited_pairs(rng: random.Random) -> Pairs:
    choices = [choose_edits(rng) for _ in range(EDITED_PER_BATCH)]
    return {f"k{i}": (kind, *edited_pair(edits, rng)) for i, (kind, edits) in enumerate(choices)}


def recompiled_pairs(kind: str, rng: random.Random) -> Pairs:
    """Every third is a mutant."""
    return {f"k{i}": (kind, *edited_pair([], rng)) if i % 3
            else ("mutation and refactoring", *edited_pair([rng.choice(MUTATIONS)], rng))
            for i in range(RECOMPILED_PER_BATCH * 3 // 2)}


def write_batch(folder: Path, kinds: dict[str, str], a: str, b: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "a.ptx").write_text(a)
    (folder / "b.ptx").write_text(b)
    (folder / "kinds.json").write_text(json.dumps(kinds))


def compiled(source: Path, kernels: dict[str, Kernel], command: list[str]) -> str:
    """The source's name goes where the command has an empty word."""
    source.parent.mkdir(parents=True, exist_ok=True)
    source.write_text(HEADER + "".join(kernel.source(name) for name, kernel in kernels.items()))
    return subprocess.check_output([word or source.name for word in command], cwd=source.parent,
                                   text=True)


def compile_batch(folder: Path, pairs: Pairs, command_for_b: list[str]) -> None:
    write_batch(
        folder, {name: pair[0] for name, pair in pairs.items()},
        compiled(folder / "a.cu", {name: pair[1] for name, pair in pairs.items()}, [*NVCC, ""]),
        compiled(folder / "b.cu", {name: pair[2] for name, pair in pairs.items()}, command_for_b))


def write_assembly_batch(folder: Path, kind: str, rng: random.Random) -> None:
    names = [f"k{i}" for i in range(ASSEMBLY_PER_BATCH)]
    pairs = [assembly.random_pair(assembly.WRITERS[kind], name, rng) for name in names]
    a, b = (assembly.HEADER + "".join(side) for side in zip(*pairs))
    write_batch(folder, dict.fromkeys(names, kind), a, b)


def write_round(out: Path, label: str, release: str) -> None:
    rng = random.Random(label)
    recompilations = {
        "other target": [*NVCC[:-1], "-arch=sm_90", ""],
        "other compiler": [str(NVRTC), release, "", "-w", "-arch=compute_75"],
        "fast math": [*NVCC, "--use_fast_math", ""]}
    compile_batch(out / f"{label}-edits", edited_pairs(rng), [*NVCC, ""])
    for kind, command in recompilations.items():
        compile_batch(out / f"{label}-{kind.replace(' ', '-')}", recompiled_pairs(kind, rng),
                      command)
    for kind in assembly.WRITERS:
        write_assembly_batch(out / f"{label}-{kind.replace(' ', '-')}", kind, rng)


def main() -> None:
    out, seed, rounds, release = sys.argv[1:]
    for number in range(int(rounds)):
        write_round(Path(out), f"{seed}.{number}", release)


if __name__ == "__main__":
    main()
