#!/usr/bin/env python3
"""Run the cases of SET/AREA.yaml, and list those that fail. Exits 1 if any does.

usage: score_trials.py PTXDIFF [SET [AREA[:CASE]...]]
With a CASE, its report is printed too.
Needs nvcc, git and cmake; the area `machine` also needs nvdisasm and cuobjdump.

A case is a git repository at two moments. In `files`, «x¦y» is x before and y after. The first
state is committed and the second is left in the working tree. `before` and `after` are shell
commands for each moment, `database` lists the commands of compile_commands.json, and `build` gives
the flags that turn k.cu into a.ptx and b.ptx. A file k.ptx is copied to those names. `run` holds
ptxdiff's arguments. The shell has $PTXDIFF and $SET. `right` says what a report should be; the
other keys test part of that.
"""
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Callable

import yaml

Case = dict[str, Any]
GIT = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_AUTHOR_NAME": "a",
    "GIT_AUTHOR_EMAIL": "a@example.org",
    "GIT_COMMITTER_NAME": "a",
    "GIT_COMMITTER_EMAIL": "a@example.org",
}


def lay_out(case: Case, root: Path, shell: Callable[[str], object]) -> None:
    shell("git init -qb main; printf 'build/\\n[ab].*\\n' > .git/info/exclude")
    for side, name in enumerate("ab"):
        for path, text in case.get("files", {}).items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_text(
                re.sub("«(.*?)»", lambda m: m[1].split("¦")[side], text, flags=re.S)
            )
        if "build" in case:
            shell(f"nvcc -w -ptx -lineinfo {case['build'][side]} k.cu -o {name}.ptx")
        if (root / "k.ptx").exists():
            shutil.copy(root / "k.ptx", root / f"{name}.ptx")
        shell(case.get(("before", "after")[side], ":"))
        if side == 0:
            shell("git add -A; git commit -qm before --allow-empty")
    if "database" in case:
        (root / "build").mkdir(exist_ok=True)
        (root / "build/compile_commands.json").write_text(
            json.dumps(
                [
                    {
                        "directory": str(root),
                        "file": str(root / c.split()[-1]),
                        "command": f"{c} -o build/{n}.o",
                    }
                    for n, c in enumerate(case["database"])
                ]
            )
        )


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def unmet(case: Case, status: int, report: dict[str, Any], text: str) -> list[str]:
    def ids(key: str, side: str = "b") -> list[str]:
        return [row["id"] for row in report.get(key) or [] if row.get("side", "b") == side]

    kinds, flat = [row["kind"] for row in report.get("changes") or []], " ".join(text.split())
    tests: dict[str, Callable[[Any], object]] = {
        "status": lambda want: status in as_list(want),
        "verdict": lambda want: report.get("verdict") == want,
        "results": lambda want: report.get("results") in as_list(want),
        "outlook": lambda want: report.get("outlook") in as_list(want),
        "cause": lambda want: [row["id"] for row in report.get("causes") or []][:1] == [want],
        "hazard": lambda want: want in ids("hazards"),
        "no_hazard": lambda want: want not in ids("hazards"),
        "problem": lambda want: want in ids("problems") and not ids("problems", "a"),
        "no_problem": lambda _: "problems" in report and not report["problems"],
        "kind": lambda want: set(as_list(want)) <= set(kinds),
        "no_kind": lambda want: not set(as_list(want)) & set(kinds),
        "says": lambda want: all(re.search(pattern, flat) for pattern in as_list(want)),
        "never": lambda want: not any(re.search(pattern, flat) for pattern in as_list(want)),
        "most_lines": lambda want: text.count("\n") <= want,
    }
    refused = ["a report"] if status not in (0, 1) and "status" not in case else []
    return refused + [
        f"{key}: {case[key]}" for key, test in tests.items() if key in case and not test(case[key])
    ]


def attempt(binary: str, cases: Path, case: Case) -> tuple[list[str], str]:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder) / "repo"
        root.mkdir()
        env = {
            **os.environ,
            **GIT,
            "XDG_CACHE_HOME": f"{folder}/cache",
            "PTXDIFF": binary,
            "SET": str(cases),
        }
        lay_out(
            case,
            root,
            lambda script: subprocess.run(
                ["bash", "-ec", script], cwd=root, env=env, check=True, stdout=subprocess.DEVNULL
            ),
        )
        data, shown = (
            subprocess.run(
                [binary, *shlex.split(case["run"]), "--format", form],
                cwd=root,
                env=env,
                capture_output=True,
                text=True,
                timeout=120,
            )
            for form in ("json", "text")
        )
    text = shown.stdout or shown.stderr
    return unmet(case, data.returncode, json.loads(data.stdout or "{}"), text), text


def main() -> int:
    root = Path(sys.argv[2]) if len(sys.argv) > 2 else Path(__file__).parent / "trials"
    chosen = [
        name.partition(":")
        for name in sys.argv[3:] or sorted(path.stem for path in root.glob("*.yaml"))
    ]
    cases = [
        case
        for area, _, name in chosen
        for case in yaml.safe_load((root / f"{area}.yaml").read_text())
        if name in ("", case["name"])
    ]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = list(
            pool.map(
                lambda case: attempt(os.path.abspath(sys.argv[1]), root.resolve(), case), cases
            )
        )
    for case, (wanted, text) in zip(cases, outcomes):
        if any(name for _, _, name in chosen):
            print(text)
        if wanted:
            print(f"{case['name']}: wants {'; '.join(wanted)}")
    passed = sum(not wanted for wanted, _ in outcomes)
    print(f"{passed}/{len(cases)}")
    return int(passed < len(cases) or not cases)


if __name__ == "__main__":
    sys.exit(main())
