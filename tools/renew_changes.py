#!/usr/bin/env python3
"""Compile the cases in tests/changes and tests/results, and write down the rows of the former.

A case is a folder. Its source.cu gives both sides: OLD(...) is in a.ptx alone, and NEW(...) in
b.ptx. The head of the source says how each side is built, in one of these forms:

    // a.ptx: nvcc -arch=sm_80
    // b.ptx: nvrtc 10.2 -arch=compute_70
"""
import argparse
import json
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
CASES, PROOF_CASES = ROOT / "tests/changes", ROOT / "tests/results"
MACROS = {
    "a.ptx": "#define OLD(...) __VA_ARGS__\n#define NEW(...)\n",
    "b.ptx": "#define OLD(...)\n#define NEW(...) __VA_ARGS__\n",
}


def all_cases(folder: Path = CASES) -> list[Path]:
    return sorted(source.parent for source in folder.glob("*/source.cu"))


def rows_as_text(report: dict[str, Any]) -> str:
    """By function, so that a change of rank moves no line."""
    lines = []
    for row in sorted(report["changes"], key=lambda row: str(row["function"])):
        others = f" (may be {', '.join(row['may_be'])})" if "may_be" in row else ""
        lines.append(f"{row['function']}: {row['kind']}{others}: {row['text']}\n")
    return "".join(lines)


def without_paths(ptx: str) -> str:
    """Folders are in .file lines, as bytes in .debug_info, and hashed into internal names."""
    ptx = re.sub(r"(?<=_INTERNAL_)[0-9a-f]{8}", "0" * 8, ptx)
    ptx = re.sub(r'^(\s*\.file\s+\d+ ")(?:[^"]*/)?([^"]*").*', r"\1\2", ptx, flags=re.M)
    return re.sub(r"^\s*\.section\s+\.debug_info\s*\{[^}]*\}", "", ptx, flags=re.M)


def run_compiler(name: str, options: list[str], folder: str) -> str:
    if name == "nvrtc":
        command = [sys.executable, f"{ROOT}/tools/nvrtc.py", options[0], "source.cu", *options[1:]]
        return subprocess.check_output(command, cwd=folder, text=True)
    # For some targets nvcc reads its output back, so that cannot be a pipe.
    subprocess.run(["nvcc", "-ptx", *options, "source.cu"], cwd=folder, check=True)
    return Path(folder, "source.ptx").read_text()


def compile_side(case: Path, side: str) -> str:
    source = (case / "source.cu").read_text()
    head = re.search(rf"^// {re.escape(side)}: (nvcc|nvrtc) (.*)", source, re.M)
    if not head:
        sys.exit(f"{case}/source.cu: no line says how to build {side}")
    options = shlex.split(head[2])
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "source.cu").write_text(f"{MACROS[side]}#line 1\n{source}")
        try:
            return without_paths(run_compiler(head[1], options, folder))
        except subprocess.CalledProcessError:
            sys.exit(f"{case}/source.cu: {side} does not compile")


def renew_report(program: str, case: Path) -> None:
    report = subprocess.check_output([program, "--format", "json", *(case / n for n in MACROS)])
    (case / "expected.txt").write_text(rows_as_text(json.loads(report)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--reports-only", action="store_true", help="keep the PTX; needs no CUDA")
    parser.add_argument("program", help="the ptxdiff to run")
    parser.add_argument("names", nargs="*", help="folders of cases; by default all")
    arguments = parser.parse_args()
    known = {case.name: case for case in all_cases() + all_cases(PROOF_CASES)}
    for name in arguments.names or known:
        if name not in known:
            parser.error(f"no case is called {name}")
        case = known[name]
        if not arguments.reports_only:
            for side in MACROS:
                (case / side).write_text(compile_side(case, side))
        if case.parent == CASES:
            renew_report(arguments.program, case)


if __name__ == "__main__":
    main()
