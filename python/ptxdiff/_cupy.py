"""Gets the PTX of a CuPy RawKernel or RawModule.

CuPy keeps only machine code, and adds headers and options of its own, such as -ftz=true. So it is
asked to compile the source once more, and its last step is turned from machine code to PTX.
"""
from __future__ import annotations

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
SETTINGS = ["backend", "translate_cucomplex", "enable_cooperative_groups", "name_expressions",
            "jitify"]
LOCK = threading.Lock()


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


def compile_to_ptx(raw: Any) -> bytes:
    state = raw.__getstate__()  # some settings are no attributes
    settings = {name: state[name] for name in SETTINGS if state.get(name)}
    module = importlib.import_module("cupy").RawModule(
        code=raw.code, options=(*raw.options, MARK), **settings)
    try:
        with LOCK, stopping_at_ptx(importlib.import_module("cupy.cuda.compiler")):
            module.compile()
    except Compiled as compiled:
        ptx = compiled.args[0]
        return ptx.encode() if isinstance(ptx, str) else bytes(ptx)
    raise Error("this release of CuPy did not hand over its PTX")


def cupy_build(raw: Any) -> Build:
    kernel = getattr(raw, "name", None)  # a module has none
    if raw.code is None:
        return Build(path=raw.file_path, kernel=kernel)
    ptx = compile_to_ptx(raw)
    kernels = [name.decode() for name in re.findall(rb"^[\w. ]*\.entry\s+([\w$]+)", ptx, re.M)]
    if kernel and kernel not in kernels:
        raise Error(f"the source has no kernel {kernel}, but: {', '.join(kernels) or 'none'}")
    return Build(files={".ptx": ptx}, name=kernel, kernel=kernel if len(kernels) > 1 else None)
