#!/usr/bin/env python3
"""Build a set for score.py in which all routines stand in the places that hinder recognition.

usage: generate_contexts.py OUT SEED COMPILER[,COMPILER...] [FILES_PER_COMPILER]
A compiler is an NVRTC release that nvrtc.py knows, or a clang that probes.py knows.
"""
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from probes import CLANGS, Compilation, Routine, routines, targets

TRIGONOMETRIC = ["sin", "cos", "tan"]
# Compilers copy the code after a routine into its branches, and the truth counts each call once.
# They never copy a barrier.
ONCE = "template <class T> __device__ inline T once(T value) { __syncthreads(); return value; }"


class Kernel:
    """A kernel under construction, and the calls that it makes."""

    def __init__(self, rng: random.Random, prefix: str):
        self.rng, self.prefix = rng, prefix
        self.sites: Counter[str] = Counter()
        self.lines: list[str] = []
        self.loads = 0
        # exp2f is one instruction, and sincos does not fit into an expression.
        self.choices = [r for r in routines() if r.name != "exp2f" and r.stem != "sincos"]

    def load(self, kind: str) -> str:
        self.loads += 1
        return f"{kind[0]}[t + {32 * self.loads}]"

    def literal(self, kind: str) -> str:
        return f"({kind}){self.rng.uniform(0.1, 9):.5f}"

    def call(self, routine: Routine, argument: str) -> str:
        self.sites[routine.name] += 1
        if routine.arguments == 2:
            second = self.rng.choice([self.load, self.literal])(routine.kind)
            argument += f", {second}"
        return f"once({self.prefix}{routine.name}({argument}))"

    def pick(self, kind: str, stem: str = "") -> Routine:
        return self.rng.choice([r for r in self.choices if r.kind == kind and stem in ("", r.stem)])

    def expression(self, kind: str) -> str:
        """Nested calls, calls on one argument, or calls that arithmetic joins."""
        style = self.rng.choice(["nested", "shared", "product", "sum"])
        if style == "nested":
            return self.call(self.pick(kind), self.call(self.pick(kind), "x"))
        if style == "shared":
            first, second = (self.pick(kind, stem) for stem in self.rng.sample(TRIGONOMETRIC, 2))
            return f"y * {self.call(first, 'x')} - {self.call(second, 'x')}"
        first, second = self.pick(kind), self.pick(kind)
        joint = "*" if style == "product" else "+"
        return f"{self.call(first, 'x * y')} {joint} {self.call(second, 'x + y')} + y"

    def add_statement(self) -> None:
        kind = self.rng.choice(["float", "float", "double"])
        opening = self.rng.choice(["{", f"if ({self.load(kind)} > 0) {{",
                                   '_Pragma("unroll 1") for (int j = 0; j < n; j++) {'])
        self.lines += [f"{opening} {kind} x = {self.load(kind)}, y = {self.load(kind)};",
                       f"{self.load(kind)} = {self.expression(kind)}; }}"]

    def source(self) -> str:
        declarations = [r.declaration(self.prefix) for r in self.choices if self.prefix]
        head = 'extern "C" __global__ void k(float *f, double *d, int n, int t) {'
        return "\n".join([*declarations, ONCE, head, *self.lines, "}"])


def build(compiler: str, rng: random.Random, source: Path) -> tuple[str, Counter[str]]:
    kernel = Kernel(rng, "__nv_" if compiler in CLANGS else "")
    for _ in range(rng.randint(2, 4)):
        kernel.add_statement()
    source.write_text(kernel.source())
    options = [] if compiler in CLANGS else rng.choice(targets(compiler)) + rng.choice(
        [[], ["--ftz=true"], ["-lineinfo"]])
    command = Compilation(compiler, options).command(source)
    ptx = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return re.sub(r"//.*", "", ptx), kernel.sites


def main() -> None:
    out, rng = Path(sys.argv[1]), random.Random(sys.argv[2])
    out.mkdir(parents=True, exist_ok=True)
    truth = []
    with tempfile.TemporaryDirectory() as work:
        for compiler in sys.argv[3].split(","):
            for index in range(int(sys.argv[4]) if len(sys.argv) > 4 else 20):
                ptx, sites = build(compiler, rng, Path(work) / "k.cu")
                name = f"{compiler}-{index}.ptx"
                (out / name).write_text(ptx)
                truth.append({"file": name, "sites": dict(sites)})
    (out / "truth.json").write_text(json.dumps({"routines": truth}, indent=1) + "\n")


if __name__ == "__main__":
    main()
