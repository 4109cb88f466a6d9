"""Takes the PTX of a Numba CUDA function."""
from __future__ import annotations

from typing import Any

from ._build import Build
from ._program import Error


def is_numba_function(source: object) -> bool:
    return hasattr(source, "inspect_asm")


def numba_build(function: Any) -> Build:
    """Each signature that Numba has compiled is one module."""
    name = getattr(function, "__name__", "kernel")
    modules = list(function.inspect_asm().values())
    if not modules:
        raise Error(f"Numba has not compiled {name} yet; launch it once, or give cuda.jit a "
                    "signature")
    if not all(".version" in module for module in modules):
        raise Error(f"{name} is compiled for the CPU; ptxdiff needs a function of numba.cuda.jit")
    registers = getattr(function, "targetoptions", {}).get("max_registers")
    return Build(files={".ptx": "\n".join(modules).encode()}, name=name,
                 assembler_options=f"max_registers={registers}" if registers else "")
