"""Checks `ptxdiff review --configure` against clean builds, commit by commit.

usage: clean_builds.py PTXDIFF CHECKOUT COUNT [CMAKE_ARGUMENT...]

Each of the last COUNT commits of the checkout, and its parent, is built with CMake in an empty
folder. The kernels whose PTX differs between two such builds must be those that differ in what the
review compiled, and its report must name them. The checkout's HEAD is moved, so use a scratch one.
"""
import hashlib
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator, Optional

Kernels = dict[str, Counter[str]]  # by mangled name, a hash of its code in each module

NOISE = re.compile(r"//.*|^\s*\.(?:loc|file)\s.*|^\$L__(?:tmp|func_begin|func_end)\d+:"
                   r"|^\s*\.reg\s.*", re.M)
HASH_OF_PATH = re.compile(r"(_GLOBAL__N__|_INTERNAL_|__nv_static_\d+__)[0-9a-f]{8}(_\d+_\w+?_cu_)"
                          r"[0-9a-f]{8}")
FUNCTION = re.compile(r"^(?:\.\w+ )*\.(entry|func)\s+(?:\([^)]*\)\s*)?([\w$]+)[^;{]*\{.*?^\}$",
                      re.M | re.S)
VARIABLE = re.compile(r"^(?:\.\w+ )*\.(?:global|const|shared) [^=;\n]*?([\w$]+)"
                      r"(?:\[\d*\])*(?: =[^;]*)?;", re.M)
LOCAL_NAME = re.compile(r"%[a-z]+\d+|\$L__BB\w+|__local_depot\d+|\$str(?:\$\d+)?|__unnamed_\d+")


@dataclass
class Outcome:
    commit: str
    expected: Optional[set[str]]  # None if either commit does not build
    found: set[str]
    unnamed: set[str]  # of those, the ones that the report leaves out
    verdict: str
    unreviewed: list[str]
    has_other_settings: bool = False  # another target is a difference even with the same kernels

    def agrees(self) -> bool:
        return (self.expected == self.found and not self.unnamed
                and (self.verdict == "different") == (bool(self.found) or self.has_other_settings))


def kernels_of(ptx: str) -> Iterator[tuple[str, str]]:
    """A kernel's code takes in the functions and variables that it reaches."""
    text = HASH_OF_PATH.sub(r"\g<1>0\g<2>0", NOISE.sub("", ptx))
    parts = {match[1]: match[0] for match in VARIABLE.finditer(text)}
    parts.update({match[2]: match[0] for match in FUNCTION.finditer(text)})
    for kernel in (match[2] for match in FUNCTION.finditer(text) if match[1] == "entry"):
        reached = [kernel]
        for name in reached:
            words = dict.fromkeys(re.findall(r"[\w$]+", parts[name]))
            reached += [word for word in words if word in parts and word not in reached]
        numbers: dict[str, int] = {}
        code = LOCAL_NAME.sub(lambda name: f"%{numbers.setdefault(name[0], len(numbers))}",
                              " ".join(parts[name] for name in reached))
        yield kernel, hashlib.sha1(" ".join(code.split()).encode()).hexdigest()


def kernels_in(folder: Path) -> Kernels:
    kernels: Kernels = defaultdict(Counter)
    for path in folder.rglob("*.ptx"):
        if "CompilerId" not in str(path):
            for module in re.split(r"(?m)^(?=\.version)", path.read_text()):
                for name, code in kernels_of(module):
                    kernels[name][code] += 1
    return kernels


def differing(before: Kernels, after: Kernels) -> set[str]:
    return {name for name in {*before, *after} if before.get(name) != after.get(name)}


def git(checkout: Path, *arguments: str) -> str:
    return subprocess.run(["git", *arguments], cwd=checkout, check=True, capture_output=True,
                          text=True).stdout


def build(checkout: Path, commit: str, folder: Path, options: list[str]) -> Optional[Kernels]:
    """With these flags, nvcc leaves its PTX beside each object."""
    git(checkout, "checkout", "-qf", commit)
    git(checkout, "clean", "-qfdx")
    keeping = dict(os.environ, NVCC_APPEND_FLAGS="--keep --objdir-as-tempdir")
    for command, environment in ((["cmake", "-S.", *options, "-B", str(folder)], None),
                                 (["cmake", "--build", str(folder), "-j1"], keeping)):
        if subprocess.run(command, cwd=checkout, env=environment, capture_output=True).returncode:
            return None
    return kernels_in(folder)


def plain_name(mangled: str) -> str:
    name = subprocess.run(["c++filt", "-p", mangled], capture_output=True, text=True).stdout
    return name.strip().split("<")[0].split("::")[-1]


def review(ptxdiff: str, checkout: Path, commit: str, folder: Path,
           expected: Optional[set[str]]) -> Outcome:
    kept = folder / "kept"
    done = subprocess.run([ptxdiff, "review", f"{commit}~..{commit}", "--configure", "-p", folder,
                           "--keep", kept, "--format=json", "--top=all"],
                          cwd=checkout, capture_output=True, text=True)
    if done.returncode:
        return Outcome(commit, expected, set(), set(), "refused", [done.stderr[-300:]])
    report = json.loads(done.stdout)
    found = differing(kernels_in(kept / "a"), kernels_in(kept / "b"))
    told = json.dumps([report["functions"], report.get("changes")])
    unnamed = {name for name in found if plain_name(name) not in told}
    return Outcome(commit, expected, found, unnamed, report["verdict"],
                   [row["path"] for row in report["review"]["unreviewed"]],
                   bool(report["settings"]))


def check(ptxdiff: str, checkout: Path, count: int, options: list[str]) -> Iterator[Outcome]:
    commits = git(checkout, "rev-list", "--first-parent", "--reverse", "--abbrev-commit",
                  f"-{count + 1}", "HEAD").split()
    before: Optional[Kernels] = None
    for commit in commits:
        with tempfile.TemporaryDirectory() as folder:
            after = build(checkout, commit, Path(folder), options)
            if commit != commits[0]:
                expected = None if before is None or after is None else differing(before, after)
                yield review(ptxdiff, checkout, commit, Path(folder), expected)
        before = after


def main(ptxdiff: str, checkout: str, count: str, *options: str) -> int:
    compared = agreed = 0
    for outcome in check(os.path.abspath(ptxdiff), Path(checkout), int(count), list(options)):
        compared += outcome.expected is not None
        agreed += outcome.agrees()
        if outcome.expected is None:
            print(outcome.commit, "does not build:", outcome.verdict, *outcome.unreviewed)
        elif outcome.agrees():
            print(outcome.commit, len(outcome.found), "changed", *outcome.unreviewed)
        else:
            print("DISAGREES:", outcome)
        sys.stdout.flush()
    print(f"{agreed} of {compared} commits agree")
    return int(agreed < compared or not compared)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 3 else __doc__)
