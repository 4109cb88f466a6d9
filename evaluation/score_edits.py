#!/usr/bin/env python3
"""Is an edit still told when something else changes beside it? Exits 1 if a target is missed.

usage: score_edits.py PTXDIFF [SET]        Needs nvcc.

Each SET/*.txt is a kernel from its parameter list on. «x¦y¦z» is x, which one edit turns into y and
another into z. An edit that starts with ≈ may leave the results the same; the others change them.
An edit's kinds are those of its rows when it stands alone. Beside something else it is `named` if a
row has one of them, and `lost` if there is no such row and no row of kind `unknown`.
"""
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

SITE = re.compile("«(.*?)»", re.S)
TARGET = "-arch=sm_80"
# The statement that B gains, B's flags, and the share of edits that must be named.
CONTEXTS = {
    "alone": ("", TARGET, 0.95),
    "assert": ("assert(gridDim.z < 9);", TARGET, 0.85),
    "printf": ('if (gridDim.z == 9) printf("nine");', TARGET, 0.85),
    "fast math": ("", f"{TARGET} --use_fast_math", 0.85),
    "other target": ("", "-arch=sm_90", 0.85),
    "debug": ("", f"{TARGET} -G", 0.0),
}
Choices = dict[int, int]  # site -> alternative
Kernels = dict[str, tuple[str, Choices]]


def spell(template: str, choices: Choices) -> str:
    sites = iter(range(len(template)))
    return SITE.sub(
        lambda site: site[1].split("¦")[choices.get(next(sites), 0)].lstrip("≈"), template
    )


def compile_kernels(kernels: Kernels, statement: str, flags: str, path: Path) -> Path:
    path.with_suffix(".cu").write_text(
        "#include <cassert>\n#include <cstdio>\n"
        + "".join(
            f'extern "C" __global__ void {name}'
            + spell(*kernel).replace("{\n", "{\n" + statement, 1)
            for name, kernel in kernels.items()
        )
    )
    subprocess.run(
        ["nvcc", "-w", "-ptx", *flags.split(), path.with_suffix(".cu"), "-o", path], check=True
    )
    return path


def compare(binary: str, a: Path, b: Path) -> tuple[dict[str, set[str]], dict[str, str]]:
    """The kinds and results of each function. Those that share a row are asked for one by one."""

    def report(*options: str) -> Any:
        return json.loads(
            subprocess.check_output([binary, "--format", "json", "--top", "all", *options, a, b])
        )

    whole, kinds = report(), defaultdict(set)
    for row in whole["changes"]:
        kinds[row["function"]].add(row["kind"])
    for name in (
        row["name"]
        for row in whole["functions"]
        if not kinds[row["name"]] and row["name"][-1].isdigit()
    ):
        kinds[name] = {row["kind"] for row in report("--pair", f"{name}={name}")["changes"]}
    return kinds, {row["name"]: row.get("results") for row in whole["functions"]}


def main() -> int:
    binary, root = (
        sys.argv[1],
        Path(sys.argv[2]) if len(sys.argv) > 2 else Path(__file__).parent / "edits",
    )
    templates = {path.stem: path.read_text() for path in sorted(root.glob("*.txt"))}
    edits: Kernels = {
        f"{name}_{site:02}_{n:02}": (text, {site: n})
        for name, text in templates.items()
        for site, found in enumerate(SITE.findall(text))
        for n in range(1, found.count("¦") + 1)
    }
    kernels: Kernels = {**edits, **{f"{name}_0": (text, {}) for name, text in templates.items()}}
    chance = random.Random(1)
    second = {
        name: chance.choice(
            [other for text, other in edits.values() if text == template and set(other) != set(own)]
        )
        for name, (template, own) in edits.items()
    }
    jobs = {
        context: (kernels, statement, flags) for context, (statement, flags, _) in CONTEXTS.items()
    }
    jobs["another edit"] = (
        {name: (text, {**own, **second.get(name, {})}) for name, (text, own) in kernels.items()},
        "",
        TARGET,
    )
    jobs["a"] = ({name: (text, {}) for name, (text, _) in kernels.items()}, "", TARGET)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:
        built = dict(
            zip(
                jobs,
                pool.map(
                    lambda job: compile_kernels(*jobs[job], Path(folder) / f"{job}.ptx"), jobs
                ),
            )
        )
        told = {
            context: compare(binary, built["a"], path)
            for context, path in built.items()
            if context != "a"
        }

    alone, results = told["alone"]
    real = [name for name in edits if name in results]
    falsely_same = [
        name
        for name in real
        if results[name] in ("same", "rounding")
        and not any(
            SITE.findall(edits[name][0])[site].split("¦")[n].startswith("≈")
            for site, n in edits[name][1].items()
        )
    ]
    figures, is_met = [f"called the same {len(falsely_same)}"], not falsely_same
    print("called the same:", *falsely_same)
    for context, (kinds, _) in told.items():
        named = [name for name in real if kinds[name] & alone[name] - {"unknown", "reordered"}]
        lost = [name for name in real if name not in named and "unknown" not in kinds[name]]
        invented = [
            name
            for name in templates
            if kinds[f"{name}_0"] - {"call", "constant"} and context != "debug"
        ]
        print(f"{context}: lost:", *lost, "| rows without an edit:", *invented)
        figures.append(f"{context} named {len(named)} lost {len(lost)}")
        # One edit may remove the code of the other.
        most_lost, share = (
            (len(real) // 10, 0.85) if context == "another edit" else (0, CONTEXTS[context][2])
        )
        is_met &= len(lost) <= most_lost and len(named) >= share * len(real) and not invented
    print(f"{len(real)} edits: " + "; ".join(figures))
    return int(not is_met)


if __name__ == "__main__":
    sys.exit(main())
