#!/usr/bin/env python3
"""Does `outlook` point the right way for tuned kernels? Exits 1 if a target is missed.

usage: score_tuned.py PTXDIFF SET        Needs ptxas on the path.

A pair is slower if B takes at least 1.3 times as long, and harmless below 1.07. The times are
medians with a flushed L2 (XLA's: wall time of 20 calls), and both sides give the same result.
`expected` is the reason that a model gave before the timing; the score goes by the times alone.
"""
import json
import subprocess
import sys
from pathlib import Path

TARGETS = {
    "slowdowns called slower": 0.75,
    "the faster side not called slower": 1.0,
    "harmless edits not called slower": 0.9,
}


def main() -> int:
    root = Path(sys.argv[2])
    truth = json.loads((root / "truth.json").read_text())
    marks: dict[str, list[bool]] = {name: [] for name in TARGETS}
    for case in truth["cases"]:
        block = (
            ["--block", case["block_a"]]
            if case["block_a"] and case["block_a"] == case["block_b"]
            else []
        )
        paths = [root / f"ptx/{case['name']}.{side}.ptx" for side in "ab"]
        outlook = json.loads(
            subprocess.check_output([sys.argv[1], "--format", "json", "--ptxas", *block, *paths])
        ).get("outlook")
        ratio = case["b_us"] / case["a_us"]
        found = (
            {
                "slowdowns called slower": outlook == "slower",
                "the faster side not called slower": outlook not in ("faster", None),
            }
            if ratio >= 1.3
            else {"harmless edits not called slower": outlook not in ("slower", None)}
            if ratio < 1.07
            else {}
        )
        for name, is_right in found.items():
            marks[name].append(is_right)
        if not all(found.values()):
            print(f"miss: {case['name']}: {case['edit']}: outlook {outlook}")
    print(
        "; ".join(f"{name} {sum(row)}/{len(row)}" for name, row in marks.items())
        + f" ({truth['gpu']})"
    )
    return int(
        any(sum(marks[name]) < target * len(marks[name]) for name, target in TARGETS.items())
    )


if __name__ == "__main__":
    sys.exit(main())
