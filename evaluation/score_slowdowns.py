#!/usr/bin/env python3
"""Does the first hazard charged to B name the reason for a measured slowdown? Exits 1 below 90%.

usage: score_slowdowns.py PTXDIFF [SET]        Needs ptxas on the path.
"""
import json
import subprocess
import sys
from pathlib import Path

TARGET = 0.9


def hazards_of_b(binary: str, a: Path, b: Path) -> list[str]:
    report = json.loads(subprocess.check_output([binary, "--format", "json", "--ptxas", a, b]))
    return [
        h["id"]
        for h in report.get("hazards") or []
        if h.get("side", "b" if h["b"] > h["a"] else "a") == "b"
    ]


def main() -> int:
    root = Path(sys.argv[2]) if len(sys.argv) > 2 else Path(__file__).parent / "slowdowns"
    named, quiet = [], []
    for case in json.loads((root / "truth.json").read_text())["cases"]:
        a, b = (root / f"ptx/{case['name']}.{side}.ptx" for side in "ab")
        told, reason = hazards_of_b(sys.argv[1], a, b), case["reason"]
        if reason == "none":
            quiet.append(right := not told)
        else:
            named.append(
                right := told[:1] == [reason] and reason not in hazards_of_b(sys.argv[1], b, a)
            )
        if not right:
            print(
                f"miss: {case['name']}: {case['b_us'] / case['a_us']:.2f} times the time, "
                f"reason {reason}, told {told}"
            )
    print(
        f"slowdowns named {sum(named)}/{len(named)}; "
        f"harmless edits left quiet {sum(quiet)}/{len(quiet)}"
    )
    return int(sum(named) < TARGET * len(named) or not all(quiet))


if __name__ == "__main__":
    sys.exit(main())
