#!/usr/bin/env python3
"""Set predicted sectors and bank conflicts against the counters of Nsight Compute.

usage: tools/score_lanes.py [--no-block] [--misses] build/tools/dump_accesses FOLDER...

tools/collect_counters.sh fills the folders. Each load, store or copy in the machine code that ran
is one access. It is held to the prediction for the line of PTX that the assembler names for it.
"""
import argparse
import csv
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

TOLERANCE = 0.1
COUNTERS = {"global": "L2 Theoretical Sectors Global", "shared": "L1 Wavefronts Shared"}
OPCODES = {"global": r"LDG|STG|LDGSTS|LD|ST|REDG?|ATOMG?", "shared": r"LDS|STS|LDSM|STSM|LD|ST"}
Row = dict[str, str]


@dataclass
class Access:
    place: str
    kernel: str
    space: str
    used: float
    ideal: float
    predicted: float | None
    is_hazard: bool

    @property
    def is_clean(self) -> bool:
        return self.used <= (1 + TOLERANCE) * self.ideal

    @property
    def is_right(self) -> bool:
        return self.predicted is not None and abs(self.predicted / self.used - 1) <= TOLERANCE


def opcode(text: str) -> str:
    return re.sub(r"^\s*(@\S+\s+)?", "", text).split()[0].rstrip(";")


def read_counters(folder: Path) -> dict[str, list[Row]]:
    kernels: dict[str, list[Row]] = {}
    rows: list[Row] = []
    for cells in csv.reader((folder / "counters.csv").read_text().splitlines()):
        if cells[:1] == ["Kernel Name"]:
            rows = kernels[cells[1]] = []
        elif cells[:1] == ["Address"]:
            titles = cells
        elif cells and cells[0].startswith("0x"):
            rows.append(dict(zip(titles, cells)))
    return kernels


def read_listings(folder: Path) -> Iterator[tuple[str, Path, list[tuple[str, int]]]]:
    """Each kernel's name and PTX, and the opcode and line of each of its instructions."""
    for listing in sorted(folder.rglob("*.sass")):
        ptx = listing.with_name(listing.name.split(".")[0] + ".ptx")
        sections = re.split(r"(?m)^\.text\.(\S+):$", listing.read_text())[1:]
        for name, body in zip(sections[::2], sections[1::2]):
            line, instructions = 0, []
            for number, text in re.findall(r"ptx_txt\S*, line (\d+)|/\*[0-9a-f]{4,}\*/ (.*)", body):
                line = int(number or line)
                if text:
                    instructions.append((opcode(text), line))
            if ptx.exists():
                yield name, ptx, instructions


def measured(row: Row, space: str) -> tuple[float, float] | None:
    """The sectors of one request and their ideal, or the ways of conflict and 1."""
    used = float(row.get(COUNTERS[space]) or 0)
    if not used or not re.fullmatch(OPCODES[space], opcode(row["Source"]).split(".")[0]):
        return None
    ideal = float(row[COUNTERS[space] + " Ideal"])
    if space == "shared":
        return used / ideal, 1
    # A warp with no active lane counts as having run the instruction, but looks up no tag.
    requests = min(float(row["Instructions Executed"]), float(row["L1 Tag Requests Global"]))
    return used / requests, ideal / requests


def predicted(words: list[str]) -> float | None:
    _, space, certainty, divergence, _, used, needed, _ = words
    if certainty != "known" or divergence == "by-data":
        return None
    return float(used) / float(needed) if space == "shared" else float(used)


def accesses_in(folder: Path, dumper: str, gives_block: bool) -> Iterator[Access]:
    counters = read_counters(folder)
    blocks = {row["Kernel Name"]: "x".join(re.findall(r"\d+", row["Block Size"]))
              for row in csv.DictReader((folder / "launches.csv").read_text().splitlines())}
    for name, ptx, instructions in read_listings(folder):
        rows = counters.get(name, [])
        # Triton gives all variants of a kernel one name.
        if not rows or any(opcode(row["Source"]) != op for row, (op, _) in zip(rows, instructions)):
            continue
        del counters[name]
        if blocks.get(name, "0x0x0") == "0x0x0":  # the program ended before it was measured
            continue
        dump = subprocess.check_output([dumper, str(ptx), name, *[blocks[name]] * gives_block])
        predictions = {(int(words[0]), words[1]): words
                       for words in map(str.split, dump.decode().splitlines())}
        for row, (_, line) in zip(rows, instructions):
            for space in COUNTERS:
                words = predictions.get((line, space))
                if words and (figures := measured(row, space)):
                    yield Access(f"{ptx}:{line} {opcode(row['Source'])} {words[3]}",
                                 f"{folder.name}/{name}", space, *figures,
                                 predicted(words), words[7] == "hazard")


def share(part: int, whole: int) -> str:
    return f"{part:,} of {whole:,} ({100 * part / max(whole, 1):.1f}%)"


def print_scores(label: str, accesses: list[Access]) -> None:
    known = [access for access in accesses if access.predicted is not None]
    clean = [access for access in accesses if access.is_clean]
    wasteful = [access for access in accesses if access.used >= 2 * access.ideal]
    kernels = {access.kernel for access in known}
    rates = [[access.is_right for access in known if access.kernel == name] for name in kernels]
    by_kernel = sum(sum(rate) / len(rate) for rate in rates) / max(len(rates), 1)
    print(f"{label}: {len({access.kernel for access in accesses})} kernels\n"
          f"  unknown            {share(len(accesses) - len(known), len(accesses))}\n"
          f"  within 10%         {share(sum(a.is_right for a in known), len(known))}, "
          f"mean over kernels {100 * by_kernel:.1f}%\n"
          f"  clean, yet hazard  {share(sum(a.is_hazard for a in clean), len(clean))}\n"
          f"  twice ideal, found {share(sum(a.is_hazard for a in wasteful), len(wasteful))}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-block", action="store_true", help="withhold the block's shape")
    parser.add_argument("--misses", action="store_true", help="list them")
    parser.add_argument("dumper")
    parser.add_argument("folders", nargs="+", type=Path)
    options = parser.parse_args()
    accesses = [access for folder in options.folders
                for access in accesses_in(folder, options.dumper, not options.no_block)]
    for access in accesses if options.misses else []:
        is_false_alarm = access.is_clean and access.is_hazard
        if is_false_alarm or not access.is_right:
            print(f"{access.place}: predicted {access.predicted}, measured {access.used:.2f}, "
                  f"ideal {access.ideal:.2f}{', false alarm' * is_false_alarm}")
    for space in COUNTERS:
        print_scores(space, [access for access in accesses if access.space == space])
    print_scores("both", accesses)


if __name__ == "__main__":
    main()
