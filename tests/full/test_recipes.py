"""Runs the git and CMake recipes of docs/ci.md, as they are written, in a scratch folder."""
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from reports import PTXDIFF, ROOT

PROGRAM = Path(PTXDIFF).resolve()
SAMPLE = ROOT / "samples/sdk-vs-custom"
KERNEL = "__global__ void scale(float *x) { x[threadIdx.x] *= %s; }\n"


def recipe(title):
    text = (ROOT / "docs/ci.md").read_text()
    return re.search(rf"^### {title}\n.*?^```\w+\n(.*?)^```", text, re.M | re.S)[1]


class Recipes(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def shell(self, script, succeeds=True):
        inherited = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
        environment = dict(inherited, PATH=f"{PROGRAM.parent}{os.pathsep}{os.environ['PATH']}",
                           GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1")
        result = subprocess.run(["sh", "-ec", script], cwd=self.folder, env=environment, text=True,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(result.returncode == 0, succeeds, result.stdout)
        return result.stdout

    def commit(self, text):
        (self.folder / "a kernel.ptx").write_text(text)
        self.shell("git init -q; git add .; git -c user.name=test -c user.email= commit -qm PTX")

    def commit_sample(self):
        self.commit((SAMPLE / "sdk.ptx").read_text())
        self.commit((SAMPLE / "custom.ptx").read_text())

    @unittest.skipUnless(shutil.which("git"), "needs git")
    def test_difftool(self):
        self.commit_sample()
        self.assertRegex(self.shell(recipe("git difftool")), r"(?m)^@@ .*\[precise-math\]$")

    @unittest.skipUnless(shutil.which("git"), "needs git")
    def test_textconv_shows_changes_and_hides_noise(self):
        self.commit_sample()
        self.assertRegex(self.shell(recipe("git textconv")), r"(?m)^\+ +%f\d+ = sinf\(")
        self.shell("rm .gitattributes")
        self.commit((SAMPLE / "custom.ptx").read_text().replace("%f", "%g"))
        self.assertEqual(self.shell(recipe("git textconv")), "")

    @unittest.skipUnless(shutil.which("git"), "needs git")
    def test_textconv_names_functions_and_survives_damage(self):
        self.commit((SAMPLE / "sdk.ptx").read_text()[:3000])
        self.commit_sample()
        self.assertRegex(self.shell(recipe("git textconv")), r"(?m)^@@ .* @@ .*\.entry __raygen__")
        self.assertEqual(self.shell("git log -p").count("diff --git"), 3)

    @unittest.skipUnless(shutil.which("cmake") and shutil.which("nvcc"), "needs CMake and nvcc")
    def test_cmake_target_fails_on_a_double_literal(self):
        (self.folder / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.18)\nproject(scratch CUDA)\n" + recipe("CMake"))
        (self.folder / "kernels.cu").write_text(KERNEL % "0.1f")
        (self.folder / "more").mkdir()
        (self.folder / "more/kernels.cu").write_text(KERNEL.replace("scale", "halve") % "0.5f")
        self.shell("cmake -B build -DCMAKE_CUDA_ARCHITECTURES=75-virtual;"
                   "cmake --build build --target ptx-baseline;"
                   "cmake --build build --target ptx-review")
        self.assertEqual((self.folder / "baseline.ptx").read_text().count(".entry"), 2)
        (self.folder / "kernels.cu").write_text(KERNEL % "0.1")
        self.assertIn("double-precision",
                      self.shell("cmake --build build --target ptx-review", succeeds=False))
