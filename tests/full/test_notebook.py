"""The sample notebook in Jupyter's kernel, and a report in Chromium as a notebook shows it."""
import importlib.util
import os
import shutil
import time
import unittest
from unittest import mock

from browser import CHOSEN
from package import ptxdiff
from reports import CUSTOM, ROOT, SAMPLES, SDK, InFolder

HAS_JUPYTER = all(map(importlib.util.find_spec, ["nbclient", "ipykernel"]))

# The frame is closed to the page round it, so this goes inside and tells what it sees.
PROBE = """<script>
onload = () => setTimeout(() => {
    document.querySelector("nav a[href='#functions']").click();
    setTimeout(() => parent.postMessage(location.href, "*"));
});
</script>"""
LISTENER = "<script>heard = []; onmessage = event => heard.push(event.data)</script>"
STYLES = """[document.body, document.querySelector("p")].map(getComputedStyle)
    .map(style => [style.font, style.color, style.backgroundColor, style.margin])"""


@unittest.skipUnless(HAS_JUPYTER, "needs python3-nbclient and python3-ipykernel")
class Notebook(InFolder):
    def outputs(self):
        import nbclient
        import nbformat
        notebook = nbformat.read(SAMPLES / "lessons.ipynb", as_version=4)
        nbformat.validate(notebook)
        # With this PATH there is no CUDA.
        with mock.patch.dict(os.environ, PYTHONPATH=str(ROOT / "python"), PATH=str(self.folder),
                             HOME=str(self.folder), PYTHONDONTWRITEBYTECODE="1",
                             PYDEVD_DISABLE_FILE_VALIDATION="1"):
            nbclient.execute(notebook, cwd=self.folder)
        return [output for cell in notebook.cells for output in cell.get("outputs", [])]

    def test_each_lesson_shows_what_its_text_says(self):
        strides, banks, keys, race = self.outputs()
        self.assertIn("<iframe", strides.data["text/html"])
        self.assertRegex(" ".join(strides.data["text/plain"].split()),
                         "column.ptx is likely to be slower.* 32 sectors a warp, against 4")
        self.assertIn("plain.ptx is likely to be slower (bank-conflict)", banks.text)
        self.assertEqual(keys.data["text/plain"], "[('bank-conflict', 'b', 'heavy')]")
        self.assertIn("racy.ptx gains the problem data-race", race.text)


@unittest.skipUnless(shutil.which(CHOSEN.PROGRAM), "needs a browser")
class Frame(unittest.TestCase):
    def setUp(self):
        self.browser = CHOSEN()
        self.addCleanup(self.browser.close)
        self.report = ptxdiff.compare(SDK, CUSTOM)

    def show(self, output):
        self.browser.open(f"<!DOCTYPE html><meta charset=utf-8>{LISTENER}<p>A cell</p>{output}"
                          .encode())

    def styles_beside(self, output):
        self.show(output)
        return self.browser.run(STYLES)

    def test_the_notebook_keeps_its_styles(self):
        plain = self.styles_beside("")
        self.assertNotEqual(self.styles_beside(self.report.html), plain)
        self.assertEqual(self.styles_beside(self.report._repr_html_()), plain)

    def test_a_link_stays_in_the_frame(self):
        page = self.report.html.replace("</body>", f"{PROBE}</body>")
        self.show(ptxdiff.Report({}, "", page, passed=True)._repr_html_())
        deadline = time.monotonic() + 30
        while not self.browser.run("heard") and time.monotonic() < deadline:
            time.sleep(0.1)
        self.assertEqual(self.browser.run("heard"), ["about:srcdoc#functions"])
