"""The HTML page in headless Chromium. A script added to the page uses it and reports back."""
import html
import json
import re
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

sys.path[:0] = [str(Path(__file__).resolve().parents[2] / name) for name in ("tests/cli", "tools")]
from review_properties import ROOT, ptxdiff  # noqa: E402
from screenshot import BROWSER, run_browser  # noqa: E402

SDK, CUSTOM = (ROOT / "samples/sdk-vs-custom" / name for name in ("sdk.ptx", "custom.ptx"))
MARKUP = "<b id=injected>&amp;'"
PROBE = """<script>
const all = selector => [...document.querySelectorAll(selector)];
const named = (selector, start) => all(selector).find(e => e.textContent.includes(start));
const result = (() => { %s })();
document.documentElement.replaceChildren("RESULT" + JSON.stringify(result) + "RESULT");
</script>"""


def probe(arguments, script):
    page = ptxdiff(*arguments, "--format", "html").encode("latin-1").decode()
    dom = run_browser(page + PROBE % script, "--dump-dom")
    found = re.search(r"<html[^>]*>RESULT(.*)RESULT", dom)
    assert found, "the script failed"
    return json.loads(html.unescape(found[1]))


@unittest.skipUnless(shutil.which(BROWSER), "needs Chromium")
class Page(unittest.TestCase):
    def scratch(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        return Path(folder.name)

    def test_the_bars_walk_from_a_to_b(self):
        first, *steps, last = probe([SDK, CUSTOM], """return all(".track span").map(bar => {
            const box = bar.getBoundingClientRect();
            return bar.className == "loss" ? [box.right, box.left] : [box.left, box.right]; });""")
        position = first[1]
        for start, end in steps:
            self.assertAlmostEqual(start, position, delta=5)
            position = end
        self.assertAlmostEqual(position, last[1], delta=5)
        self.assertAlmostEqual((last[1] - last[0]) / (first[1] - first[0]),
                               CUSTOM.stat().st_size / SDK.stat().st_size, delta=0.02)

    def test_a_lesson_is_a_click_away(self):
        before, lesson, after = probe([SDK, CUSTOM], """
            const before = all("dialog[open]").length;
            named(".label button", "precise-math").click();
            const lesson = all("dialog[open]")[0].innerText;
            all("dialog[open] .close")[0].click();
            return [before, lesson, all("dialog[open]").length];""")
        self.assertEqual((before, after), (0, 0))
        self.assertIn("--use_fast_math", lesson)

    def test_a_function_opens_and_its_routine_unfolds(self):
        for arguments in ([SDK, CUSTOM], ["profile", CUSTOM]):
            self.assertEqual(probe(arguments, """
                const routine = named(".listing summary", "sinf(");
                const inside = routine.parentNode.querySelector("pre");
                const seen = [routine.checkVisibility()];
                named(".data button", "__closesthit__diffuse").click();
                seen.push(routine.checkVisibility(), inside.checkVisibility());
                routine.click();
                return [...seen, inside.checkVisibility(), inside.textContent.includes("madc.hi")];
                """), [False, True, False, True, True])

    def test_unchanged_lines_come_back(self):
        before, after = probe([SDK, CUSTOM], """const before = all("tr[hidden]").length;
            all("button.gap").forEach(button => button.click());
            return [before, all("tr[hidden]").length];""")
        self.assertTrue(before > 0 and after == 0)

    def test_every_owner_of_code_has_a_colour_of_its_own(self):
        colours = probe(["profile", CUSTOM], """return all(".legend span").map(
            span => getComputedStyle(span).boxShadow);""")
        self.assertGreater(len(colours), 5)
        self.assertEqual(len(set(colours)), len(colours))

    def test_text_from_files_stays_text(self):
        a, b = (self.scratch() / f'"{MARKUP}.ptx' for _ in range(2))
        for path, value in ((a, 1), (b, 22)):
            path.write_text(f'.version 7.0\n.target sm_70\n.file 1 "{MARKUP}"\n'
                            '.entry _Z1kI1bEvv()\n{\n.loc 1 1 1\n'
                            f'.pragma "</pre></script>{MARKUP}{value}";\n}}\n')
        for arguments in (["--patch", a, b], ["profile", a], ["show", a], ["check", a]):
            with self.subTest(arguments[0]):
                injected, scripts, text = probe(arguments, """return [all("b").length,
                    all("script").length, document.body.innerText];""")
                self.assertEqual((injected, scripts), (0, 2))
                self.assertIn(MARKUP, text)

    def test_large_input_gives_a_bounded_page(self):
        a, b = (self.scratch() / "large.ptx" for _ in range(2))
        for path, opcode in ((a, "add"), (b, "sub")):
            body = "".join(f"{opcode}.s32 %r{i + 1}, %r{i}, {i};\n" for i in range(5000))
            path.write_text(".version 7.0\n.target sm_70\n" + "".join(
                f".entry k{i}() {{ .reg .b32 %r<5001>;\n{body}}}\n" for i in range(40)))
        rows, text = probe([a, b], 'return [all(".listing tr").length, document.body.innerText];')
        self.assertTrue(10000 < rows < 21000, rows)
        self.assertIn("Left out: 20 functions", text)
