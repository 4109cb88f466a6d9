"""A gate for a test suite."""
from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any

from ._build import Build
from ._commands import run_command
from ._inputs import read_build
from ._options import Option, option_words
from ._program import Error
from ._report import Report

DEFAULT_DENY = ("slower", "data-race", "divergent-barrier", "out-of-bounds", "misaligned-access")
GATES = ("deny", "require", "max_growth", "exit_code")
SIDE_WITH = {"added": "B", "removed": "A"}


def unpaired_kernels(data: dict[str, Any]) -> list[str]:
    """Only the rows of kernels have `results`. A helper is judged with its callers."""
    return [f"only {SIDE_WITH[row['status']]} has {row['name']}, so it was not compared; choose "
            "kernels with function= or pair=, or give allow_unpaired=True"
            for row in data.get("functions", [])
            if row["status"] in SIDE_WITH and "results" in row]


def unseen_settings(a: Build, b: Build) -> list[str]:
    if a.assembler_options == b.assembler_options:
        return []
    return [f"the assembler's settings differ ({a.assembler_options or 'none'} against "
            f"{b.assembler_options or 'none'}), and PTX does not show their effect"]


def failures(data: dict[str, Any], allow_unpaired: bool) -> list[str]:
    reasons = [f"{row['gate']}: {row['reason']}" for row in data.get("failed_gates", [])]
    if any("needs the assembler" in reason for reason in reasons):
        reasons.append("give ptxas=PATH, or ptxas=False to judge by the PTX alone")
    if "delta" in data and not data["b"]["instructions"]:
        reasons.append("B holds no code")
    return reasons if allow_unpaired else reasons + unpaired_kernels(data)


def assert_no_regression(a: object, b: object, *, deny: str | Collection[str] = DEFAULT_DENY,
                         require: str | None = None, allow_unpaired: bool = False,
                         names: Sequence[str] = ("a", "b"), **options: Option) -> Report:
    """Raises AssertionError, with the reasons and the report, if b fails a gate against a.

    By default b may not gain a heavy hazard, a race, a divergent barrier or a bad address. A kernel
    that only one side has fails too, since nothing was compared with it.
    """
    __tracebackhide__ = True  # pytest then points at the caller
    options = {**options, "deny": deny, "require": require}
    if not option_words({gate: options.get(gate) for gate in GATES}):
        raise Error(f"ptxdiff: nothing could fail; give one of {', '.join(GATES)}")
    builds = read_build(a), read_build(b)
    report = run_command([], builds, names, options, keeps_all_rows=True)
    reasons = failures(report.data, allow_unpaired) + unseen_settings(*builds)
    if reasons or not report.passed:
        raise AssertionError("\n".join([*reasons, "", report.text]))
    return report
