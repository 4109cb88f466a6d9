"""Times pairs of kernels on a GPU, and writes their PTX and a truth.json for score.py."""
import json
import re
import statistics
import sys
import traceback
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable

import torch

ROUNDS, REPEATS = 3, 7
TOLERANCE = 0.03  # of the largest result
Settings = dict[str, Any]


@dataclass
class Launch:
    run: Callable[[], object]
    output: torch.Tensor
    ptx: str
    block: str
    shared: int = 0


@dataclass
class Pair:
    name: str
    producer: str
    edit: str
    prepare: Callable[..., Launch]
    a: Settings
    b: Settings


def random(*shape: int, dtype: torch.dtype = torch.float32) -> torch.Tensor:
    return torch.randn(*shape, device="cuda").to(dtype)


def zeros(*shape: int, dtype: torch.dtype = torch.float32) -> torch.Tensor:
    return torch.zeros(*shape, device="cuda", dtype=dtype)


def time_once(launch: Launch, flush: torch.Tensor) -> float:
    """Microseconds, from an empty L2 cache. The sleep hides the cost of the launch."""
    start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    flush.zero_()
    torch.cuda._sleep(500_000)
    start.record()
    launch.run()
    end.record()
    torch.cuda.synchronize()
    return float(start.elapsed_time(end)) * 1e3


def without_paths(ptx: str) -> str:
    """Triton names the folders of the machine that it ran on."""
    ptx = re.sub(r'(\.file\s+\d+ ")[^"]*/', r"\1", ptx)
    return re.sub(r"\t\.section\s+\.debug_(abbrev|info)\s*\{.*?\n\t\}\n", "", ptx, flags=re.S)


def start(pair: Pair, settings: Settings) -> Launch:
    torch.manual_seed(0)
    return pair.prepare(**settings)


def measure(pair: Pair, folder: Path) -> Settings:
    sides = {"a": start(pair, pair.a), "b": start(pair, {**pair.a, **pair.b})}
    a, b = (side.output.double() for side in sides.values())
    if not (a - b).abs().max() <= TOLERANCE * a.abs().max():
        raise ValueError("the two sides give different results")
    flush = zeros(128 << 20, dtype=torch.int8)
    times: dict[str, list[float]] = {"a": [], "b": []}
    for _ in range(ROUNDS):
        for key, side in sides.items():
            times[key] += [time_once(side, flush) for _ in range(REPEATS)]
    case: Settings = {"name": pair.name, "producer": pair.producer, "edit": pair.edit}
    for key, side in sides.items():
        (folder / f"ptx/{pair.name}.{key}.ptx").write_text(without_paths(side.ptx))
        case |= {f"block_{key}": side.block, f"shared_{key}": side.shared,
                 f"{key}_us": round(statistics.median(times[key]), 2)}
    return case


def measure_all(pairs: list[Pair], folder: Path) -> int:
    """Returns how many pairs failed."""
    (folder / "ptx").mkdir(parents=True, exist_ok=True)
    cases = []
    for pair in pairs:
        try:
            cases.append(measure(pair, folder))
        except Exception:
            print(pair.name, traceback.format_exc(limit=-1)[-500:], file=sys.stderr)
        torch.cuda.empty_cache()
        truth = {"gpu": torch.cuda.get_device_name(), "cases": cases}
        (folder / "truth.json").write_text(json.dumps(truth, indent=1) + "\n")
    return len(pairs) - len(cases)
