"""Text, Markdown and HTML tell the same findings, and describe a side by all of its files."""
import html
import re

from reports import CUSTOM, HEAD, SAMPLES, SDK, InFolder, function, report, run

PAIRS = [(SDK, CUSTOM), *((a, a.with_name("b.ptx")) for a in sorted(SAMPLES.rglob("a.ptx")))]


def page(form, *arguments):
    return run("--format", form, *arguments, text=True).stdout


def markdown_findings(markdown):
    label = r"^\*\*(?:Hazard )?([a-z][-a-z0-9]+)(?: in [AB])?:\*\*"
    return sorted(re.findall(label, markdown, re.M))


def cards(web, state):
    return sorted(re.findall(rf'<details class="card (?:cause|hazard)[^>]*?{state}><summary>'
                             r"[^<]*<code>(.*?)</code>", web))


class OneChoice(InFolder):
    def test_what_one_format_gives_in_full_all_do(self):
        told = 0
        for arguments in [*PAIRS, *(("profile", b) for _, b in PAIRS)]:
            with self.subTest(arguments[1]):
                text, markdown, web = (page(f, *arguments) for f in ("text", "markdown", "html"))
                in_full = cards(web, " open")
                self.assertEqual(markdown_findings(markdown.split("<details>")[0]), in_full)
                self.assertEqual(markdown_findings(markdown), cards(web, ""))
                for name in in_full:
                    self.assertRegex(text, rf"\n(Hazard )?{name}( in [AB])?: ")
                told += len(in_full)
        self.assertGreater(told, len(PAIRS))

    def test_the_same_changes_are_told(self):
        told = 0
        for pair in PAIRS:
            blocks = re.findall(r"^Changes in: .*?\n\n", page("text", *pair) + "\n", re.M | re.S)
            kinds = re.findall(r"^  - ([-a-z]+)[:,] ", "".join(blocks), re.M)
            unfolded = re.sub(r"(?s)<details><summary>.*?</details>", "", page("html", *pair))
            self.assertEqual(re.findall(r'<li><strong><a href="#lesson[^>]*>(.*?)<', unfolded),
                             kinds, pair)
            told += len(kinds)
        self.assertGreater(told, 10)

    def test_a_cut_table_of_source_lines_counts_the_rest(self):
        folder = SAMPLES / "causes/precise-math"
        for side in "ab":
            lines = (folder / f"{side}.ptx").read_text().splitlines(True)
            self.write(f"{side}.ptx", "".join(
                f".loc 1 {n} 0\n{line}" if re.match(r"\t[a-z@]", line) else line
                for n, line in enumerate(lines, 1)) + '.file 1 "k.cu"\n')
        for form in "text", "markdown", "html":
            self.assertRegex(page(form, "--top=1", self.folder / "a.ptx", self.folder / "b.ptx"),
                             r"\(\d+ more lines?\)")


class Folders(InFolder):
    def describe_b(self, *texts):
        for number, text in enumerate(texts):
            self.write(f"a/{number}.ptx", SDK.read_text())
            self.write(f"b/{number}.ptx", text)
        folders = self.folder / "a", self.folder / "b"
        [words] = re.findall(r"<strong>B</strong>: .*\((.*)\)", page("html", *folders))
        return html.unescape(words), report(*folders)["b"]["build"]["fast_math"]

    def test_a_setting_is_told_with_the_number_of_modules_that_show_it(self):
        flushing = HEAD + function("k", "ld.global.f32 %f1, [%rd1];\nadd.ftz.f32 %f2, %f1, %f1;\n"
                                        "st.global.f32 [%rd1], %f2;")
        for other, words, answer in (
                (CUSTOM.read_text(), "fast_math off", False),
                (SDK.read_text(), "fast_math on in 1 and off in 1 of 2 modules", None),
                (flushing, "fast_math off in 1 of 2 modules", None)):
            description, fast_math = self.describe_b(CUSTOM.read_text(), other)
            self.assertEqual((description.split(", ")[-1], fast_math), (words, answer))
