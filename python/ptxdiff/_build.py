"""What the program needs to know of one input."""
from __future__ import annotations

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Build:
    """Either a path that exists already, or the content of files to write."""

    path: str | None = None
    files: dict[str, bytes] = field(default_factory=dict)
    """By suffix. The program is given the .ptx file, and finds the others beside it."""
    name: str | None = None
    """The name of those files, if the input has one."""
    kernel: str | None = None
    """The kernel that is meant, where the code may hold others."""
    assembler: str | None = None
    """The ptxas that the input's own compiler runs."""
    assembler_options: str = ""
    """Settings that shape the machine code, and that the PTX does not show."""
