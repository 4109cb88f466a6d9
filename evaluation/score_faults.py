#!/usr/bin/env python3
"""Run the cases of cases.yaml, and list those that fail. Exits 1 if any does.

usage: score_faults.py PTXDIFF [SET [AREA...]]
Areas: causes changes hazards gates inputs advice
"""
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any, Callable

import yaml


def ids_charged_to_b(report: dict[str, Any]) -> list[str]:
    """In a profile, every hazard."""
    return [
        h["id"]
        for h in report.get("hazards") or []
        if h.get("side", "b" if h.get("b", 1) > h.get("a", 0) else "a") == "b"
    ]


def unmet(binary: str, root: Path, case: dict[str, Any]) -> list[str]:
    data, shown = (
        subprocess.run(
            [binary, "--format", form, *case["run"].split()],
            cwd=root / case["folder"],
            capture_output=True,
            text=True,
            timeout=30,
        )
        for form in ("json", "text")
    )
    report, text = json.loads(data.stdout or "{}"), shown.stdout + shown.stderr
    causes = [c["id"] for c in report.get("causes") or []]
    tests: dict[str, Callable[[Any], object]] = {
        "status": lambda want: data.returncode == want,
        "verdict": lambda want: report.get("verdict") == want,
        "cause": lambda want: causes[:1] == [want],
        "no_cause": lambda want: want not in causes,
        "hazard": lambda want: want in ids_charged_to_b(report),
        "kind": lambda want: want in [row["kind"] for row in report.get("changes") or []],
        "function": lambda want: want in [row["name"] for row in report.get("functions") or []],
        "says": lambda want: re.search(want, " ".join(text.split())),
        "never": lambda want: not re.search(want, text)
        and not re.search(want, " ".join(text.split())),
        "most_patch_lines": lambda want: len(re.findall(r"(?m)^[-+][a-z@%]", text)) <= want,
    }
    refused = ["refused"] if data.returncode not in (0, 1) and "status" not in case else []
    return refused + [
        f"{key}: {case[key]}" for key, test in tests.items() if key in case and not test(case[key])
    ]


def main() -> int:
    root = Path(sys.argv[2]) if len(sys.argv) > 2 else Path(__file__).parent / "faults"
    cases = [
        c
        for c in yaml.safe_load((root / "cases.yaml").read_text())
        if c["area"] in (sys.argv[3:] or [c["area"]])
    ]
    failed = 0
    for case in cases:
        if wanted := unmet(os.path.abspath(sys.argv[1]), root, case):
            failed += 1
            print(f"{case['folder']}: ptxdiff {case['run']}: wants {'; '.join(wanted)}")
    print(f"{len(cases) - failed}/{len(cases)}")
    return int(failed > 0 or not cases)


if __name__ == "__main__":
    sys.exit(main())
