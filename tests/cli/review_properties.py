"""Seeded properties of the verdict, `show` and `--patch`, for any list of real PTX files."""
import json
import os
import random
import statistics
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import edits

ROOT = Path(__file__).resolve().parents[2]


def ptxdiff(*arguments, text=None):
    """The output of a run that must succeed. Latin-1 passes any bytes through."""
    program = os.environ.get("PTXDIFF", ROOT / "build/ptxdiff")
    result = subprocess.run([program, *map(str, arguments)], input=text, capture_output=True,
                            encoding="latin-1")
    assert result.returncode == 0, result.stderr
    return result.stdout


def compare(path, text, *options):
    return json.loads(ptxdiff("--format", "json", "--patch", *options, path, "-", text=text))


def listing(text):
    return ptxdiff("show", "-", text=text)


def new_lines(old, new):
    with tempfile.NamedTemporaryFile("w", encoding="latin-1") as file:
        file.write(old)
        file.flush()
        diff = subprocess.run(["diff", file.name, "-"], input=new, capture_output=True,
                              encoding="latin-1")
    return diff.stdout.count("\n> ")


class ReviewProperties:
    """Mix into a TestCase that has `files`."""

    def cases(self):
        for path in self.files:
            yield path, path.read_text(encoding="latin-1"), random.Random(path.stat().st_size)

    def test_noise_is_equivalent(self):
        for path, text, rng in self.cases():
            with self.subTest(path):
                noisy = edits.renumbered(text, rng)
                report = compare(path, noisy)
                self.assertEqual(report["verdict"], "equivalent")
                self.assertEqual(report["patch"]["functions"], [])
                self.assertTrue(listing(noisy) == listing(text), "the listings differ")

    def test_the_listing_loses_nothing_but_noise(self):
        for path, text, _ in self.cases():
            with self.subTest(path):
                self.assertEqual(compare(path, listing(text))["verdict"], "equivalent")

    def test_a_mutation_under_noise_is_different(self):
        tried = Counter()
        for path, text, rng in self.cases():
            original = listing(text)
            for name, mutate in edits.MUTATIONS.items():
                mutant = mutate(text, rng)
                if not mutant:
                    continue
                tried[name] += 1
                with self.subTest(path, mutation=name):
                    mutant = edits.renumbered(mutant, rng)
                    report = compare(path, mutant)
                    self.assertEqual(report["verdict"], "different")
                    self.assertTrue(any(f["hunks"] for f in report["patch"]["functions"]))
                    self.assertTrue(listing(mutant) != original, "the listings are the same")
        self.assertEqual(set(tried), set(edits.MUTATIONS))

    def test_an_insertion_changes_few_lines(self):
        changes = []
        for _, text, rng in self.cases():
            original = listing(text)
            for edited in filter(None, (edits.with_insertion(text, rng) for _ in range(3))):
                changes.append(new_lines(original, listing(edited)))
        self.assertGreaterEqual(min(changes), 2)
        self.assertLessEqual(statistics.median(changes), 4)
        self.assertLessEqual(statistics.quantiles(changes, n=10)[-1], 30)
