"""The commands in the manual print what its pages show, and its links lead somewhere."""
import os
import re
import subprocess
import unittest
from pathlib import Path

from reports import PTXDIFF, ROOT, SAMPLES, InFolder

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), SAMPLES / "README.md"]


def squeezed(text):
    return " ".join(text.split())


class Docs(InFolder):
    def setUp(self):
        super().setUp()
        (self.folder / "samples").symlink_to(SAMPLES)
        (self.folder / "tests").symlink_to(ROOT / "tests")

    def check_page(self, page, fewest_commands):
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

    def test_the_tutorial(self):
        self.check_page("docs/tutorial.md", 12)
        self.assertIn("<html", (self.folder / "report.html").read_text())

    def test_the_other_pages(self):
        pages = [page for page in ROOT.glob("docs/*.md")
                 if "```console" in page.read_text() and page.name != "tutorial.md"]
        self.assertGreaterEqual(len(pages), 8)
        for page in pages:
            with self.subTest(page.name):
                self.check_page(page, 1)


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text())


def anchors(page):
    """As GitHub makes them of the headings."""
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-")
            for title in re.findall(r"(?m)^#+ (.*)", prose(page))}


def links(page):
    found = re.findall(r"\]\(([^):]*)\)", re.sub(r"`[^`\n]*`", "", prose(page)))
    return [((page.parent / path).resolve() if path else page, anchor)
            for path, _, anchor in (link.partition("#") for link in found)]


class Links(unittest.TestCase):
    def test_each_link_leads_to_a_file_and_a_heading(self):
        broken = [(page.name, path.name, anchor) for page in PAGES for path, anchor in links(page)
                  if not path.exists() or (anchor and anchor not in anchors(path))]
        self.assertEqual(broken, [])

    def test_the_readme_leads_to_every_page(self):
        linked = {path for path, _ in links(ROOT / "README.md")}
        self.assertEqual(set(ROOT.glob("docs/*.md")) - linked, set())

    def test_the_code_names_only_pages_that_exist(self):
        files = [path for pattern in ("analyze/*/*.[ch]", "report/*/*.[ch]", "support/*.h",
                                      "tools/*.*", "python/*.py", "packaging/*.*", "Makefile")
                 for path in ROOT.glob(pattern) if path.is_file()]
        named = {name for path in files
                 for name in re.findall(r"docs/[\w-]+\.md", path.read_text())}
        self.assertTrue(named)
        self.assertEqual({name for name in named if not (ROOT / name).exists()}, set())
