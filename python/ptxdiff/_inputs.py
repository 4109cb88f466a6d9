"""Makes a file of each input, whatever its form."""
from __future__ import annotations

import os
import re
from pathlib import Path
from typing import Any, Callable

from ._build import Build
from ._cupy import cupy_build, is_cupy_code
from ._numba import is_numba_function, numba_build
from ._program import Error
from ._triton import is_triton_kernel, triton_build

LONGEST_NAME = 100


def is_ptx_text(source: object) -> bool:
    """PTX has a line end or a semicolon. A path that has one too is known by its file."""
    return isinstance(source, str) and bool(re.search("[\n;]", source)) \
        and not os.path.exists(source)


def is_path(source: object) -> bool:
    return isinstance(source, (str, os.PathLike))


def is_content(source: object) -> bool:
    return isinstance(source, (bytes, bytearray))


READERS: list[tuple[Callable[[object], bool], Callable[[Any], Build]]] = [
    (is_ptx_text, lambda text: Build(files={".ptx": text.encode(errors="replace")})),
    (is_path, lambda path: Build(path=os.fsdecode(path))),
    (is_content, lambda content: Build(files={".ptx": bytes(content)})),
    (is_triton_kernel, triton_build),
    (is_numba_function, numba_build),
    (is_cupy_code, cupy_build),
]


def refusal(source: object) -> Error:
    if hasattr(source, "warmup"):
        return Error("a Triton function stands for many kernels; give the one that "
                     "`kernel[grid](...)`, `kernel.warmup(...)` or `triton.compile` returns")
    return Error(f"cannot read {type(source).__name__}; give a path, PTX text, a compiled Triton "
                 "kernel, a Numba CUDA function, or a CuPy RawKernel or RawModule")


def read_build(source: object) -> Build:
    reader = next((read for fits, read in READERS if fits(source)), None)
    if not reader:
        raise refusal(source)
    try:
        return reader(source)
    except Error:
        raise
    except Exception as error:  # each library has its own, for a bad source or a missing GPU
        raise Error(f"cannot get PTX from {type(source).__name__}: {error}") from error


def file_name(name: str) -> str:
    return re.sub(r"[^\w=,+.-]+", "_", name).lstrip(".")[:LONGEST_NAME] or "_"


def operand_for(build: Build, label: str, folder: Path) -> str:
    """Writes LABEL.ptx, or LABEL/NAME.ptx for an input with a name. A path stays as it is."""
    if build.path is not None:
        # The program would take `-` for standard input, and `check` for a command.
        return f"./{build.path}" if re.fullmatch("-|[a-z]+", build.path) else build.path
    stem = folder / label / file_name(build.name) if build.name else folder / label
    stem.parent.mkdir(exist_ok=True)
    for suffix, content in build.files.items():
        Path(f"{stem}{suffix}").write_bytes(content)
    return f"{stem}.ptx"
