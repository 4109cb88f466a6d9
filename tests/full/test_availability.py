"""The table of targets and versions against ptxas, also on instructions that it never saw."""
import json
import os
import random
import re
import shutil
import subprocess
import sys
import unittest
from collections import defaultdict

from ptxas import FIRST_LINE, Assembler, candidates, mnemonic_of, module_text
from reports import PTXDIFF

CELLS = [(14, "13"), (23, "20"), (31, "35"), (42, "53"), (50, "61"), (60, "70"), (63, "75"),
         (65, "75"), (70, "80"), (75, "86"), (78, "89"), (78, "90"), (80, "90a"), (84, "89"),
         (86, "100"), (86, "100a"), (87, "120a"), (88, "103f"), (90, "52"), (90, "75"), (90, "88"),
         (90, "90"), (90, "103"), (90, "110a"), (90, "121a")]
RICH_CELLS = [(90, "90a"), (90, "100a"), (90, "120a")]


def refused_by_ptxdiff(version, target, lines):
    """One module for each line, since a report names only the first use of a mnemonic."""
    text = "".join(module_text(version, target, [line]) for line in lines)
    done = subprocess.run([PTXDIFF, "check", "-", "--no-ptxas", "--format", "json"], input=text,
                          text=True, capture_output=True)
    assert done.returncode < 2, done.stderr
    height = module_text(version, target, [""]).count("\n")
    return {lines[(problem["line"] - FIRST_LINE) // height]
            for problem in json.loads(done.stdout)["problems"] if problem["severity"] == "error"}


def mutants(lines, rng, count):
    """Each has one modifier more, fewer or other than a valid instruction with its opcode."""
    modifiers = defaultdict(set)
    for line in lines:
        opcode, *words = mnemonic_of(line).split(".")
        modifiers[opcode].update(words)
    by_opcode = defaultdict(list)
    for line in lines:
        by_opcode[mnemonic_of(line).split(".")[0]].append(line)
    opcodes = [opcode for opcode in by_opcode for _ in modifiers[opcode]]
    found = set()
    for opcode in rng.choices(opcodes, k=count):
        line = rng.choice(by_opcode[opcode])
        words = mnemonic_of(line).split(".")
        at = rng.randrange(1, len(words) + 1)
        words[at:at + rng.randrange(2)] = rng.sample(sorted(modifiers[opcode]), rng.randrange(2))
        found.add(line.replace(mnemonic_of(line), ".".join(words)))
    # ptxas stops at a wmma that makes no sense, so a batch of them takes minutes.
    return sorted(line for line in found - set(lines) if not re.match("wmma", line))


@unittest.skipUnless(shutil.which("ptxas"), "needs ptxas")
class AgainstPtxas(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.ptxas = Assembler("ptxas")
        cls.cells = [cell for cell in CELLS if cls.ptxas.knows(*cell)]
        cls.valid = cls.valid_among(candidates())

    @classmethod
    def valid_among(cls, lines):
        return sorted(set().union(*(cls.ptxas.accepted(*cell, lines) for cell in RICH_CELLS)))

    def compare(self, lines, least_share_found):
        self.assertGreater(len(lines), 1000)
        refused = found = 0
        for cell in self.cells:
            accepted, ours = self.ptxas.accepted(*cell, lines), refused_by_ptxdiff(*cell, lines)
            with self.subTest(cell):
                self.assertEqual(sorted(ours & accepted), [])
            refused += len(lines) - len(accepted)
            found += len(ours)
        print(f"\n{len(lines)} instructions: {found} of {refused} refusals found", file=sys.stderr)
        self.assertGreater(found, least_share_found * refused)

    def test_the_instructions_that_the_table_came_from(self):
        self.compare(self.valid, 0.9)

    def test_instructions_that_it_never_saw(self):
        rng = random.Random(os.environ.get("SEED", "1"))
        self.compare(self.valid_among(mutants(self.valid, rng, 100000)), 0.9)
