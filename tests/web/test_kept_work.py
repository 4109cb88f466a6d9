"""Nothing that a user typed or pasted is lost, and each place has an address."""
import json
import os
import unittest

from page import HAS_REPORT, PAGE, TABS, TEXTS, OnPage
from reports import CUSTOM, SAMPLES, SDK

import bench_inputs
from browser import CHOSEN, Chromium

BANKS = "#hazards/bank-conflict"
BANK_TEXTS = [(SAMPLES / BANKS[1:] / name).read_text() for name in ("a.ptx", "b.ptx")]


class Editing(OnPage):
    def type_at(self, side, offset, text):
        self.click(f"boxes[{side}]")
        self.ask(f"boxes[{side}].setSelectionRange({offset}, {offset})")
        self.browser.type(text)

    def paste_over(self, side, text):
        self.click(f"boxes[{side}]")
        self.ask(f"navigator.clipboard.writeText({json.dumps(text)})")
        for key in "av":
            self.browser.press(key, control=True)

    def open_listings(self, sample):
        self.open(sample)
        self.heading()
        self.press_button("Listings")


class Samples(Editing):
    def test_an_edited_sample_keeps_its_source_its_address_and_the_edit(self):
        edited = [BANK_TEXTS[0], "//x" + BANK_TEXTS[1][2:]]
        self.open_listings(BANKS)
        self.type_at(1, 2, "x")
        self.assertEqual(self.ask(f"[{TABS}, location.hash]"),
                         [["Listings", "CUDA source"], f"{BANKS}/listings"])
        self.reload()
        self.assertEqual(self.ask(TEXTS), edited)
        self.browser.go_back()
        self.heading()
        self.assertEqual(self.ask(f"[location.hash, {TEXTS}]"), [BANKS, edited])
        self.press_button("Restore the sample")
        self.heading()
        self.assertEqual(self.ask(f"[{TEXTS}, isShown(one('#sample-changed'))]"),
                         [BANK_TEXTS, False])
        self.press_button("Listings")
        self.click("all('.undo')[1]")
        self.assertEqual(self.ask(TEXTS), edited)

    def test_own_listings_outlive_an_edited_sample_and_a_reload(self):
        self.paste(0, "mine\n")
        self.set_option("--top", "3")
        self.press_button("commit")
        self.heading()
        self.press_button("Listings")
        self.type_at(0, 2, "x")
        self.reload()
        self.press_button("Back to your listings")
        self.assertEqual(self.ask(f"[{TEXTS}, one('[name=--top]').value]"), [["mine\n", ""], "3"])

    def test_the_option_of_a_sample_is_not_for_the_users_own_listing(self):
        target = "one('[name=--target]').value"
        for give in (lambda: self.paste_over(0, SDK.read_text()),
                     lambda: self.drop(SDK, on="boxes[0]"), lambda: self.drop(SDK)):
            self.open_listings("#checks/target-too-new")
            self.type_at(0, 2, "x")
            self.assertTrue(self.ask(target))
            give()
            self.wait("boxes[0].value.includes('__raygen__')")
            self.assertEqual(self.ask(target), "")
        self.browser.go_back()
        self.paste_over(0, "mine")
        self.browser.press("z", control=True)
        self.assertTrue(self.ask(target))

    def test_the_source_has_the_lines_that_the_report_cites(self):
        self.open("#commit")
        self.heading()
        self.assertIn("smooth.cu:", self.ask("report.querySelector('#changes').textContent"))
        self.press_button("CUDA source")
        lines = (SAMPLES / "commit/smooth.cu").read_text().splitlines(True)
        shown = self.ask("all('.source span').map(line => [+line.dataset.line, line.textContent])")
        self.assertEqual(shown[3:], [list(line) for line in enumerate(lines, 1)][3:])

    def test_a_sample_that_needs_the_assembler_shows_its_lesson(self):
        self.open("#hazards/spills")
        self.heading()
        self.assertEqual(self.ask(TABS), ["Listings", "Comparison", "Lesson", "CUDA source"])
        self.assertIn("Spilled registers", self.ask("report.body.innerText"))
        self.assertIn("ptxdiff --ptxas a.ptx b.ptx", self.ask("one('#sample-note').innerText"))
        self.assert_saves("explain", "spills")


class Boxes(Editing):
    def test_undo_brings_back_whatever_a_box_held(self):
        self.paste(0, "first\n")
        self.type_at(0, 5, " one")
        self.press_button("Clear")
        self.paste(0, "second\n")
        self.drop(SDK, on="boxes[0]")
        self.wait("boxes[0].value.includes('__raygen__')")
        seen = []
        for _ in range(4):
            self.browser.press("z", control=True)
            seen.append(self.ask("boxes[0].value"))
        self.assertEqual(seen, ["second\n", "", "first one\n", "first\n"])
        self.press_button("Redo")
        self.type_at(0, 0, "a")
        self.reload()
        seen = []
        while not self.ask("named('Undo').disabled"):
            self.press_button("Undo")
            seen.append(self.ask("boxes[0].value"))
        self.assertLessEqual({"second\n", "first one\n", SDK.read_text()}, set(seen))

    def test_an_edit_leaves_all_other_bytes_as_they_were(self):
        head, rest = SDK.read_text().split("\n", 1)
        for side, (start, line_end, end) in enumerate([("\ufeff", "\r\n", "\0"), ("", "\n", "")]):
            def content(first):
                return f"{start}{first}{line_end}// mixed\n{rest.replace(chr(10), line_end)}{end}"
            self.drop(self.write("k.ptx", content(head)), on=f"boxes[{side}]")
            self.wait(HAS_REPORT if side else "boxes[0].value")
            if side:
                self.press_button("Listings")
            self.type_at(side, len(start + head), "xy")
            for key in "Backspace", "Enter", "/", "/":
                self.browser.press(key)
            self.write("ab"[side] + ".ptx", content(f"{head}x{line_end}//"))
        self.assertIn("CRLF", self.ask("one('.caption').textContent"))
        self.reload()
        self.press_button("Compare")
        self.assert_saves("a.ptx", "b.ptx")

    @unittest.skipUnless(CHOSEN is Chromium, "headless Firefox has no pictures on its clipboard")
    def test_text_with_a_picture_is_text(self):
        def paste_with_picture(**texts):
            self.click("boxes[0]")
            self.ask(f"""new Promise(done => document.createElement("canvas").toBlob(done)).then(
                png => navigator.clipboard.write([new ClipboardItem(
                    {{"image/png": png, ...{json.dumps(texts)}}})]))""")
            self.browser.press("v", control=True)
        paste_with_picture()
        self.assertIn("is a picture", self.outcome())
        paste_with_picture(**{"text/plain": "ret;"})
        self.assertEqual(self.ask(TEXTS), ["ret;", ""])

    def test_large_listings_outlive_a_reload(self):
        text = bench_inputs.repeat_kernels(CUSTOM.read_text(), 200)
        self.assertGreater(len(text), 6e6)
        self.write("a.ptx", text)
        self.paste(0, text)
        self.press_button("Profile and check")
        self.heading()
        self.wait("sides[0].listing.packed")
        self.reload()
        self.assert_saves("profile", "a.ptx", kinds=["YAML"])

    def test_a_paste_that_cannot_be_kept_is_not_lost_without_a_question(self):
        self.paste(1, "small")
        self.paste(0, os.urandom(6_000_000).hex())
        self.wait("sides[0].listing.packed")
        self.reload()
        self.assertEqual(self.browser.questions.pop(), "beforeunload")
        self.assertIn("What you pasted: too large to keep", self.outcome())
        self.assertEqual(self.ask(TEXTS), ["", "small"])

    def test_nothing_is_kept_beyond_the_tab(self):
        self.paste(0, "secret")
        self.reload()
        self.assertEqual(self.ask(f"""indexedDB.databases().then(bases =>
            [bases.length, localStorage.length, document.cookie, {TEXTS}])"""),
                         [0, 0, "", ["secret", ""]])

    def test_lines_have_their_numbers(self):
        self.paste(0, SDK.read_text())
        self.ask("boxes[0].scrollTop = 2000")
        self.browser.settle()
        numbers, offset, is_as_high = self.ask("""const numbers = one(".numbers pre");
            [numbers.textContent.split("\\n"),
             boxes[0].getBoundingClientRect().top - numbers.getBoundingClientRect().top,
             getComputedStyle(numbers).font == getComputedStyle(boxes[0]).font]""")
        self.assertEqual(numbers, [str(n + 1) for n in range(SDK.read_text().count("\n") + 1)])
        self.assertAlmostEqual(offset, 2000 - 9.6, delta=1)
        self.assertTrue(is_as_high)


class Addresses(Editing):
    def test_back_and_reload_lead_between_the_users_own_views(self):
        self.paste(0, SDK.read_text())
        self.paste(1, CUSTOM.read_text())
        self.press_button("Compare")
        self.heading()
        self.click("report.querySelector('a.evidence')")
        address = self.ask("location.hash")
        self.reload()
        self.wait(f"{HAS_REPORT} && report.querySelector('.here')")
        self.assertEqual(address, "#comparison/" + self.ask("report.querySelector('.here').id"))
        self.browser.go_back(2)
        self.assertEqual(self.ask(f"[isShown(boxes[0]), {TEXTS}]"),
                         [True, [SDK.read_text(), CUSTOM.read_text()]])
        self.open(address)
        self.assertIn("this tab has no listings", self.outcome())

    def test_a_line_and_a_lesson_can_be_handed_out(self):
        for link, shown in (".lines a", ".listing .here"), ("#changes strong a", "dialog[open]"):
            self.open(BANKS)
            self.heading()
            self.click(f"report.querySelector('{link}')")
            address = self.ask("location.href")
            self.assertEqual(address, self.ask(f"report.querySelector('{link}').href"))
            self.open(address.removeprefix(PAGE.as_uri()))
            self.wait(f"report?.querySelector('{shown}')")
            self.assertTrue(self.ask(f"""const {{top}} = report.querySelector('{shown}')
                .getBoundingClientRect(); top >= 0 && top < frame.offsetHeight"""))
        self.browser.go_back()
        self.assertEqual(self.ask("[location.hash, report.querySelector('dialog[open]')]"),
                         [f"{BANKS}/comparison", None])

    def test_a_wrong_address_says_so(self):
        self.open("#hazards/bank-conflicts")
        self.assertEqual(self.outcome(), "There is no sample at #hazards/bank-conflicts.")
        self.press_button("hazards/bank-conflict")
        self.wait(HAS_REPORT)
        self.assertIsNone(self.outcome())
        self.open(f"{BANKS}/comparison/f1-b9999")
        self.wait("one('#problem').innerText.includes('no line or lesson at f1-b9999')")
