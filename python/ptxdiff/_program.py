"""Runs the program."""
from __future__ import annotations

import os
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

REPORT_WRITTEN, GATE_FAILED = 0, 1


class Error(Exception):
    """An input or an option is bad, or the program could not run."""

    __module__ = "ptxdiff"


def program_path() -> str:
    return os.environ.get("PTXDIFF_PROGRAM") or str(Path(__file__).parent / "bin/ptxdiff")


def run_program(arguments: Sequence[str], environment: Mapping[str, str] | None = None
                ) -> subprocess.CompletedProcess[str]:
    """Raises Error unless the program wrote a report."""
    try:
        done = subprocess.run([program_path(), *arguments], stdin=subprocess.DEVNULL,
                              capture_output=True, encoding="utf-8", errors="replace",
                              env=environment)
    except (OSError, ValueError) as error:
        raise Error(f"cannot run {program_path()}: {error}") from error
    if done.returncode not in (REPORT_WRITTEN, GATE_FAILED):
        message = done.stderr.removesuffix("Try 'ptxdiff --help'.\n").strip()
        raise Error(message or f"ptxdiff ended with status {done.returncode}")
    return done
