"""Registry and timing. A case is declared, with its expected reason, before anything is run.

On a GPU, `python tri.py time` writes the PTX and the times of its cases into the folder $RES.
So do cu.py, nb.py, ind.py and jx.py. truth.json gathers those times.
"""
import gc
import json
import os
import statistics
import sys
import traceback
from typing import Any, Callable

import torch

Record = dict[str, Any]
Run = Callable[[], Any]
Times = tuple[list[float], list[float]]
Timer = Callable[[Run, Run], Times]
CASES: dict[str, Record] = {}
OUT = os.environ.get("RES", "res")


def case(
    name: str,
    producer: str,
    edit: str,
    reason: str,
    make: Callable[..., Record],
    a: Record,
    b: Record,
    same: bool = True,
    tol: float = 0.02,
) -> None:
    CASES[name] = dict(
        name=name,
        producer=producer,
        edit=edit,
        reason=reason,
        make=make,
        a=a,
        b=b,
        same=same,
        tol=tol,
    )


def time_pair(fa: Run, fb: Run, rounds: int = 4, reps: int = 15) -> Times:
    """Median us by CUDA events. L2 is flushed, a sleep hides the launch, and sides take turns."""
    flush = torch.empty(128 << 20, dtype=torch.int8, device="cuda")
    ts: Times = ([], [])
    for _ in range(rounds):
        for i, f in enumerate((fa, fb)):
            f()
            ev = []
            for _ in range(reps):
                s, e = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
                flush.zero_()
                torch.cuda._sleep(1_000_000)
                s.record()
                f()
                e.record()
                ev.append((s, e))
            torch.cuda.synchronize()
            ts[i].extend(s.elapsed_time(e) * 1e3 for s, e in ev)
    return ts


def run_case(c: Record, timed: bool, timer: Timer = time_pair) -> None:
    sides = []
    for s in "ab":
        torch.manual_seed(0)
        sides.append(c["make"](tag=c["name"] + "." + s, **c[s]))
    if not timed:
        return
    A, B = sides
    r = {k: c[k] for k in ("name", "producer", "edit", "reason")}
    oa, ob = A["out"]().double(), B["out"]().double()
    r["rel_err"] = float((oa - ob).abs().max() / oa.abs().max()) if oa.shape == ob.shape else None
    r["agree"] = (r["rel_err"] is not None and r["rel_err"] < c["tol"]) if c["same"] else None
    if "ref" in A:
        ref = A["ref"]().double()
        r["ref_err"] = float((oa - ref).abs().max() / ref.abs().max())
        del ref
    del oa, ob
    ts = timer(A["fn"], B["fn"])
    for s, S, t in zip("ab", sides, ts):
        open(f"{OUT}/ptx/{c['name']}.{s}.ptx", "w").write(S["ptx"])
        q = statistics.quantiles(t, n=4)
        r[s + "_us"], r[s + "_iqr"] = round(q[1], 2), round((q[2] - q[0]) / q[1], 4)
        for k in ("grid", "block", "shared", "args", "regs", "spills", "kernels"):
            r[f"{k}_{s}"] = S.get(k)
    json.dump(r, open(f"{OUT}/json/{c['name']}.json", "w"))
    print(
        f"{c['name']:24}{r['a_us']:8.0f}{r['b_us']:8.0f} x{r['b_us']/r['a_us']:.2f} "
        f"{r['agree']} {r.get('ref_err', -1):.0e}",
        flush=True,
    )


def main(timer: Timer = time_pair) -> None:
    mode, names = sys.argv[1], sys.argv[2:]
    for d in ("ptx", "json"):
        os.makedirs(f"{OUT}/{d}", exist_ok=True)
    todo = list(CASES)
    if names and "/" in names[0]:
        i, step = map(int, names[0].split("/"))
        todo = todo[i::step]
    elif names:
        todo = [n for n in todo if n in names]
    for n in todo:
        try:
            run_case(CASES[n], mode == "time", timer)
        except Exception:
            if mode == "time":
                print("FAIL", n, traceback.format_exc()[-600:], flush=True)
        gc.collect()
        torch.cuda.empty_cache()
