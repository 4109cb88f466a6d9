#!/usr/bin/env python3
"""Hold what ptxdiff claims of each pair against what run_pairs.py saw. Fails if a claim is wrong.

usage: judge_pairs.py PTXDIFF FOLDER SEEN.json
"""
import json
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

COLUMNS = ["equivalent", "same", "rounding", "unknown", "differing", "far apart", "wrong"]
REFUTED_BY = {"equivalent": ["unequal", "far"], "same": ["unequal", "far"], "rounding": ["far"]}


def claims_of(program: str, batch: Path) -> dict[str, str]:
    """A kernel that is equivalent has no proof."""
    report = subprocess.run([program, "--format", "json", "--no-ptxas", batch / "a.ptx",
                             batch / "b.ptx"], stdout=subprocess.PIPE).stdout
    proofs = json.loads(report).get("proofs", [])
    return defaultdict(lambda: "equivalent", {row["function"]: row["results"] for row in proofs})


def print_row(kind: str, counts: Counter[str]) -> None:
    changed = counts["same"] + counts["rounding"] + counts["unknown"]
    print(f"{kind:26}" + "".join(f"{counts[key]:12}" for key in COLUMNS)
          + f"{counts['same'] / max(changed, 1):12.0%}")


def print_table(tallies: dict[str, Counter[str]]) -> None:
    print(f"{'':26}" + "".join(f"{title:>12}" for title in [*COLUMNS, "share same"]))
    for kind, counts in sorted(tallies.items()):
        print_row(kind, counts)
    print_row("all", sum(tallies.values(), Counter()))


def main() -> int:
    program, folder, seen_path = sys.argv[1:]
    seen = json.loads(Path(seen_path).read_text())
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for batch, outcomes in seen["batches"].items():
        claims = claims_of(program, Path(folder, batch))
        for name, kind in json.loads(Path(folder, batch, "kinds.json").read_text()).items():
            claim, outcome = claims[name], outcomes[name]
            is_wrong = outcome in REFUTED_BY.get(claim, [])
            tallies[kind].update({claim: 1, "differing": outcome != "equal",
                                  "far apart": outcome == "far", "wrong": is_wrong})
            if is_wrong:
                print(f"{batch}: {name} ({kind}) is called {claim}, but was {outcome}")
    print(seen["gpu"])
    print_table(tallies)
    return any(counts["wrong"] for counts in tallies.values())


if __name__ == "__main__":
    sys.exit(main())
