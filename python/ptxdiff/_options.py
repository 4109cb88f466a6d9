"""Turns keyword arguments into the program's options."""
from __future__ import annotations

import functools
import os
import re
from collections.abc import Collection, Mapping
from typing import Union

from ._program import Error, run_program

Word = Union[str, int, float, "os.PathLike[str]"]
Option = Union[Word, bool, Collection[Word], None]

# These would keep the report from coming back.
RESERVED = {"format", "output", "help", "version"}
REPEATABLE = {"deny", "require", "max-growth", "ignore", "flags", "flags-a", "flags-b"}
SEPARATORS = {"block": "x", "pair": "="}


@functools.cache
def needs_value() -> dict[str, bool]:
    """Whether each of the program's options must have a value, as its help says."""
    rows = re.findall(r"^  (?:-\w, )?--([a-z-]+)(=| \S)?", run_program(["--help"]).stdout, re.M)
    return {name: bool(value) for name, value in rows}


def as_text(name: str, value: object) -> str:
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, bool) or not isinstance(value, (str, int, float)):
        raise Error(f"ptxdiff: --{name} takes text or a number, not {value!r}")
    return str(value)


def values_of(name: str, value: Option) -> list[str]:
    if name in REPEATABLE and isinstance(value, (list, tuple, set, frozenset)):
        return [as_text(name, each) for each in value]
    if name in SEPARATORS and isinstance(value, (list, tuple)):
        return [SEPARATORS[name].join(as_text(name, each) for each in value)]
    return [as_text(name, value)]


def words_for(name: str, value: Option) -> list[str]:
    """A value shares one word with its option, so that it is never read as another option."""
    if name in RESERVED:
        raise Error(f"ptxdiff: --{name} is for the command line; a report has .data, .text and "
                    ".html")
    # The program would also take the start of a name, such as --out.
    if name not in needs_value():
        raise Error(f"ptxdiff: unknown option --{name}")
    if value is False and f"no-{name}" in needs_value():
        return [f"--no-{name}"]
    if value is None:
        return []
    if isinstance(value, bool) and not needs_value()[name]:
        return [f"--{name}"] if value else []
    return [f"--{name}={text}" for text in values_of(name, value)]


def option_words(options: Mapping[str, Option]) -> list[str]:
    return [word for key, value in options.items()
            for word in words_for(key.replace("_", "-"), value)]
