#!/usr/bin/env python3
"""Time each SET/src/*.cu on a GPU, before and after its edit, and write SET/truth.json.

usage: time_pairs.py SET        Needs nvcc and CuPy.
A source's first line gives its reason and launch.
"""
import json
import statistics
import subprocess
import sys
from pathlib import Path

import cupy

FLOATS = 1 << 26
RUNS = 21


def shape(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split("x")))


def compile_side(source: Path, side: str) -> Path:
    out = source.parents[1] / "ptx" / f"{source.stem}.{side}.ptx"
    out.parent.mkdir(exist_ok=True)
    subprocess.run(
        ["nvcc", "-ptx", "-w", "-arch=sm_90", f"-DAFTER={int(side == 'b')}", source, "-o", out],
        check=True,
    )
    return out


def microseconds(ptx: Path, launch: dict[str, str], buffers: list[cupy.ndarray]) -> float:
    kernel = cupy.RawModule(path=str(ptx)).get_function("k")
    times: list[float] = []
    for _ in range(RUNS):
        start, end = cupy.cuda.Event(), cupy.cuda.Event()
        buffers[2].fill(1)  # also keeps the GPU busy while the launch is queued
        start.record()
        kernel(shape(launch["grid"]), shape(launch["block"]), (*buffers, cupy.int32(launch["n"])))
        end.record()
        end.synchronize()
        times.append(1000 * cupy.cuda.get_elapsed_time(start, end))
    return round(statistics.median(times), 1)


def main() -> None:
    root = Path(sys.argv[1])
    buffers = [cupy.random.uniform(0.5, 1.5, FLOATS).astype(cupy.float32) for _ in range(3)]
    cases = []
    for source in sorted(root.glob("src/*.cu")):
        launch = dict(word.split("=") for word in source.read_text().splitlines()[0].split()[1:])
        a, b = (microseconds(compile_side(source, side), launch, buffers) for side in "ab")
        cases.append(
            {
                "name": source.stem,
                "reason": launch["reason"],
                "block": launch["block"],
                "a_us": a,
                "b_us": b,
            }
        )
        print(f"{source.stem:22}{launch['reason']:20}{a:9}{b:9}{b / a:7.2f}")
    gpu = cupy.cuda.runtime.getDeviceProperties(0)["name"].decode()
    (root / "truth.json").write_text(json.dumps({"gpu": gpu, "cases": cases}, indent=1) + "\n")


if __name__ == "__main__":
    main()
