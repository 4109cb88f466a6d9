"""The verdict, `show` and `--patch` on the public corpus and on real pairs of builds."""
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from reports import ROOT
from review_properties import ReviewProperties, compare, listing

CORPUS = ROOT.parent / "shared/corpus"
STATIC = """namespace { __device__ __noinline__ float twice(float x) { return 2 * x; } }
static __device__ __noinline__ float half(float x) { return x / 2; }
static __global__ void hidden(float *x) { *x = half(twice(*x)); }
void launch(float *x) { hidden<<<1, 1>>>(x); }
"""


@unittest.skipUnless(CORPUS.is_dir(), "needs the corpus")
class Corpus(ReviewProperties, unittest.TestCase):
    files = [path for path in sorted(CORPUS.glob("*/*.ptx"))
             if path.parent.name != "cuobjdump"]


class GeneratedPairs(unittest.TestCase):
    def test_line_info_is_noise(self):
        paths = list(ROOT.glob("evaluation/pairs/cases/*/*/*+lineinfo.ptx"))
        self.assertTrue(paths)
        for path in paths:
            with self.subTest(path):
                plain = path.with_name(path.name.replace("+lineinfo", "")).read_text()
                self.assertEqual(compare(path, plain)["verdict"], "equivalent")


@unittest.skipUnless(shutil.which("nvcc"), "needs nvcc")
class TwoFolders(unittest.TestCase):
    def test_path_hashes_are_noise(self):
        with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as two:
            for folder in (one, two):
                Path(folder, "a.cu").write_text(STATIC)
                subprocess.run(["nvcc", "-ptx", "-rdc=true", "a.cu"], cwd=folder, check=True)
            a, b = Path(one, "a.ptx"), Path(two, "a.ptx").read_text()
            self.assertEqual(compare(a, b)["verdict"], "equivalent")
            self.assertEqual(listing(a.read_text()), listing(b))
