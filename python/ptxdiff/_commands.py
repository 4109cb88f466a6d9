"""compare, profile and check."""
from __future__ import annotations

import json
import os
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from ._build import Build
from ._inputs import file_name, operand_for, read_build
from ._options import Option, option_words
from ._program import REPORT_WRITTEN, Error, run_program
from ._report import Report


def compare(a: object, b: object, *, names: Sequence[str] = ("a", "b"),
            **options: Option) -> Report:
    """Explains how b differs from a. The report calls inputs that are no files by `names`."""
    return run_command([], [read_build(a), read_build(b)], names, options)


def profile(source: object, *, name: str | None = None, **options: Option) -> Report:
    """Says what one input holds, how it was built, and what would shrink it."""
    return run_command(["profile"], [read_build(source)], [name or "input"], options)


def check(source: object, *more: object, **options: Option) -> Report:
    """Finds what stops the inputs from loading, linking or running."""
    names = [f"input{number + 1}" for number in range(len(more) + 1)] if more else ["input"]
    return run_command(["check"], [read_build(each) for each in (source, *more)], names, options)


def labels_from(names: Sequence[str], count: int) -> list[str]:
    labels = [file_name(str(name)) for name in names] if isinstance(names, (list, tuple)) else []
    if not len(labels) == len(set(labels)) == count:
        raise Error(f"ptxdiff: names takes {count} different names, not {names!r}")
    return labels


def selection(command: Sequence[str], builds: Sequence[Build]) -> dict[str, Option]:
    """Narrows a report to the kernels that were given, which may come from one module."""
    meant = [build.kernel for build in builds if build.kernel]
    if not meant or (command and len(builds) > 1):
        return {}
    return {"pair": meant} if len(set(meant)) > 1 else {"function": meant[0]}


def environment_for(builds: Sequence[Build], folder: Path) -> dict[str, str]:
    """Puts the inputs' own ptxas first in PATH, where the program looks if it needs one."""
    assembler = next((build.assembler for build in builds if build.assembler), None)
    if not assembler:
        return dict(os.environ)
    tools = folder / ".tools"
    tools.mkdir()
    (tools / "ptxas").symlink_to(os.path.abspath(assembler))
    return {**os.environ, "PATH": os.pathsep.join([str(tools), *os.get_exec_path()])}


def run_command(command: Sequence[str], builds: Sequence[Build], names: Sequence[str],
                options: Mapping[str, Option], keeps_all_rows: bool = False) -> Report:
    """Writes all three forms now, since the files may change or go before one is wanted."""
    words, labels = option_words(options), labels_from(names, len(builds))
    if not (options.get("function") or options.get("pair")):
        words += option_words(selection(command, builds))
    with tempfile.TemporaryDirectory(prefix="ptxdiff-") as temporary:
        folder = Path(temporary)
        operands = [operand_for(build, label, folder) for build, label in zip(builds, labels)]
        environment = environment_for(builds, folder)

        def render(*form: str) -> tuple[str, bool]:
            try:
                done = run_program([*command, *words, *form, "--", *operands], environment)
            except Error as error:
                raise Error(str(error).replace(f"{folder}/", "")) from None
            return done.stdout.replace(f"{folder}/", ""), done.returncode == REPORT_WRITTEN

        data, passed = render("--format=json", *(["--top=all"] if keeps_all_rows else []))
        return Report(json.loads(data), text=render("--format=text")[0],
                      html=render("--format=html")[0], passed=passed)
