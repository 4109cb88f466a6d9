"""The commands in the README and the tutorial print what those pages show."""
import os
import re
import subprocess
from pathlib import Path

from reports import PTXDIFF, ROOT, SAMPLES, InFolder


def squeezed(text):
    return " ".join(text.split())


class Docs(InFolder):
    def check_page(self, page, fewest_commands):
        (self.folder / "samples").symlink_to(SAMPLES)
        (self.folder / "tests").symlink_to(ROOT / "tests")
        path = f"{Path(PTXDIFF).resolve().parent}{os.pathsep}{os.environ['PATH']}"
        blocks = re.findall(r"```console\n\$ (.*)\n((?:.*\n)*?)```", (ROOT / page).read_text())
        self.assertGreaterEqual(len(blocks), fewest_commands)
        for command, shown in blocks:
            done = subprocess.run(command, shell=True, cwd=self.folder, capture_output=True,
                                  text=True, env={**os.environ, "PATH": path})
            self.assertEqual((done.returncode, done.stderr), (0, ""), command)
            for line in shown.splitlines():
                self.assertIn(squeezed(line).removesuffix("..."), squeezed(done.stdout), command)

    def test_the_readme(self):
        self.check_page("README.md", 3)

    def test_the_page_on_changes(self):
        self.check_page("docs/changes.md", 1)

    def test_the_page_on_hazards(self):
        self.check_page("docs/hazards.md", 1)

    def test_the_page_on_triton(self):
        self.check_page("docs/triton.md", 1)

    def test_the_tutorial(self):
        self.check_page("docs/tutorial.md", 10)
        self.assertIn("<html", (self.folder / "report.html").read_text())
