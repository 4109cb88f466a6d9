"""Imports the Python package from the checkout, and has it run the program under test."""
import importlib
import os
import sys

from reports import PTXDIFF, ROOT

os.environ["PTXDIFF_PROGRAM"] = os.path.abspath(PTXDIFF)
sys.path.insert(0, str(ROOT / "python"))
ptxdiff = importlib.import_module("ptxdiff")
build_backend = importlib.import_module("build_backend")
