"""Gets the PTX of a CuPy RawKernel or RawModule.

CuPy keeps only machine code, and adds headers and options of its own, such as -ftz=true. So it is
asked to compile the source once more, and its last step is turned from machine code to PTX.
"""
from __future__ import annotations

import copy
import importlib
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ._build import Build
from ._program import Error

# This misses CuPy's cache, and tells our compilation from those of other threads.
MARK = "-DPTXDIFF_WANTS_PTX"
LOCK = threading.Lock()

# CuPy names the source by a hash, in a temporary folder.
SOURCE_NAME = re.compile(rb'"[^"\n]*[0-9a-f]{40}\.cubin\.cu"')
ENTRY = re.compile(rb"^[\w. ]*\.entry\s+([\w$]+)", re.M)
FOR_ASSEMBLER = re.compile(r"--?(?:maxrregcount|Xptxas|ptxas-options)[= ]+\S+")


class Compiled(Exception):
    """Carries the PTX out of CuPy, before that caches or loads anything."""


def is_cupy_code(source: object) -> bool:
    return all(hasattr(source, name) for name in ("code", "options", "backend", "file_path"))


@contextmanager
def stopping_at_ptx(compiler: Any) -> Iterator[None]:
    """CuPy also compiles an empty source, to learn the compiler's version. That one goes on."""
    run_nvrtc, run_nvcc = compiler._NVRTCProgram.compile, compiler.compile_using_nvcc

    def nvrtc(program: Any, options: Any = (), *rest: Any, **keys: Any) -> Any:
        if not (program.src and MARK in options):
            return run_nvrtc(program, options, *rest, **keys)
        program.method = "ptx"
        raise Compiled(run_nvrtc(program, options, *rest, **keys)[0])

    def nvcc(source: str, options: Any = (), *rest: Any, **keys: Any) -> Any:
        if not (source and MARK in options):
            return run_nvcc(source, options, *rest, **keys)
        keys.update(code_type="ptx", separate_compilation=False)
        raise Compiled(run_nvcc(source, options, *rest, **keys))

    compiler._NVRTCProgram.compile, compiler.compile_using_nvcc = nvrtc, nvcc
    try:
        yield
    finally:
        compiler._NVRTCProgram.compile, compiler.compile_using_nvcc = run_nvrtc, run_nvcc


def marked_copy(raw: Any) -> Any:
    """Only the pickled state has all settings. A kernel's is a dict, and a module's a tuple."""
    state, options = raw.__reduce_ex__(2)[2], (*raw.options, MARK)
    if isinstance(state, dict):
        state = {**state, "options": options}
    else:
        place = max(index for index, item in enumerate(state) if item is raw.options)
        state = (*state[:place], options, *state[place + 1:])
    twin = copy.copy(raw)
    twin.__setstate__(state)
    return twin


def compile_to_ptx(raw: Any) -> bytes:
    try:
        with LOCK, stopping_at_ptx(importlib.import_module("cupy.cuda.compiler")):
            marked_copy(raw).compile()
    except Compiled as compiled:
        ptx = compiled.args[0]
        return ptx.encode() if isinstance(ptx, str) else bytes(ptx)
    raise Error("this release of CuPy did not hand over its PTX")


def cupy_build(raw: Any) -> Build:
    kernel = getattr(raw, "name", None)  # a module has none
    if raw.code is None:
        return Build(path=raw.file_path, kernel=kernel)
    ptx = SOURCE_NAME.sub(b'"code.cu"', compile_to_ptx(raw))
    kernels = [name.decode() for name in ENTRY.findall(ptx)]
    if kernel and kernel not in kernels:
        raise Error(f"the source has no kernel {kernel}, but: {', '.join(kernels) or 'none'}")
    return Build(files={".ptx": ptx}, name=kernel, kernel=kernel if len(kernels) > 1 else None,
                 assembler_options=" ".join(FOR_ASSEMBLER.findall(" ".join(raw.options))))
