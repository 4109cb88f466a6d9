"""Explains why two builds of the same GPU code differ, and gives the fix.

    print(ptxdiff.compare(before, after))

An input is a path, PTX text, a compiled Triton kernel, a Numba CUDA function, or a CuPy RawKernel
or RawModule. Options are those of `ptxdiff --help`, with _ for -.
"""
from ._commands import check, compare, profile
from ._gate import DEFAULT_DENY, assert_no_regression
from ._program import Error
from ._report import Report

__all__ = ["DEFAULT_DENY", "Error", "Report", "assert_no_regression", "check", "compare", "profile"]
