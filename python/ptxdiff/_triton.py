"""Lays out a compiled Triton kernel as Triton's cache does."""
from __future__ import annotations

import dataclasses
import json
import sys
from typing import Any

from ._build import Build
from ._program import Error

FIRST_BLACKWELL = 100


def is_triton_kernel(source: object) -> bool:
    return hasattr(source, "asm") and hasattr(source, "metadata")


def plain_value(value: Any) -> object:
    return vars(value) if dataclasses.is_dataclass(value) else str(value)


def own_assembler(settings: dict[str, Any]) -> str | None:
    """Triton brings a ptxas, so its users need no CUDA toolkit. Before 3.4 it does not tell."""
    try:
        tools = sys.modules["triton"].knobs.nvidia
        is_blackwell = settings["target"].arch >= FIRST_BLACKWELL
        tool = getattr(tools, "ptxas_blackwell", None) if is_blackwell else None
        return str((tool or tools.ptxas).path)
    except (KeyError, AttributeError, RuntimeError):
        return None


def triton_build(kernel: Any) -> Build:
    if "ptx" not in kernel.asm:
        raise Error("this Triton kernel has no PTX; compile it for an NVIDIA GPU")
    metadata = kernel.metadata
    settings = dict(metadata if isinstance(metadata, dict) else
                    metadata._asdict() if hasattr(metadata, "_asdict") else vars(metadata))
    files = {f".{stage}": kernel.asm[stage].encode()
             for stage in ("ptx", "ttir") if stage in kernel.asm}
    name = settings.setdefault("name", getattr(kernel, "name", "kernel"))
    files[".json"] = json.dumps(settings, default=plain_value).encode()
    return Build(files=files, name=name, assembler=own_assembler(settings),
                 assembler_options=settings.get("ptx_options") or "")
