"""The page as a student uses it."""
import http.server
import json
import threading
import unittest

from page import DESK, HAS_REPORT, PAGE, PHONE, SIDEWAYS, TABS, TEXTS, OnPage
from reports import CUSTOM, SDK

import bench_inputs
from browser import CHOSEN, Chromium

BROKEN = SDK.read_text().replace("ret;", "ret ret ret", 1)


class Listings(OnPage):
    def test_the_page_is_under_4_mb(self):
        self.assertLess(PAGE.stat().st_size, 4_000_000)

    def test_two_pasted_listings_and_a_swap(self):
        for side, path in enumerate([SDK, CUSTOM]):
            self.paste(side, path.read_text())
            self.write("ab"[side] + ".ptx", path.read_text())
        self.browser.press("Enter", control=True)
        self.assert_saves("a.ptx", "b.ptx")
        self.write("a.ptx", CUSTOM.read_text())
        self.write("b.ptx", SDK.read_text())
        self.press_button("Swap A and B")
        self.assert_saves("a.ptx", "b.ptx")
        self.assertEqual(self.ask(TEXTS), [CUSTOM.read_text(), SDK.read_text()])

    def test_of_two_dropped_files_the_older_is_a(self):
        self.drop(*reversed(self.copies(SDK, CUSTOM)))
        self.assertEqual(self.heading(), "ptxdiff sdk.ptx custom.ptx")
        self.assertEqual(self.save("HTML")[0], "sdk-vs-custom.html")
        self.assertEqual(self.save("YAML")[0], "sdk-vs-custom.yaml")

    def test_a_file_goes_to_the_box_under_it(self):
        self.drop(SDK, on="boxes[1]")
        self.wait("boxes[1].value")
        self.drop(CUSTOM, on="boxes[0]")
        self.assertEqual(self.heading(), "ptxdiff custom.ptx sdk.ptx")

    def test_files_dropped_on_a_report(self):
        self.open("#commit")
        self.heading()
        self.drop(*self.copies(SDK, CUSTOM), on="frame")
        self.wait("document.title == 'ptxdiff'")
        self.assertEqual(self.heading(), "ptxdiff sdk.ptx custom.ptx")

    def test_chosen_files_of_one_name(self):
        for side, path in enumerate([SDK, CUSTOM]):
            chosen = self.write("ab"[side] + "/k.ptx", path.read_text())
            self.click(f"all('.choose')[{side}]")
            self.browser.choose(str(chosen))
            self.wait(f"boxes[{side}].value")
        self.assert_saves("a/k.ptx", "b/k.ptx")

    def test_a_name_is_never_a_command_an_option_or_markup(self):
        for name, operand in [("check", "./check"), ("-j.ptx", "./-j.ptx"),
                              ("<b id=injected>é 核 $&.ptx",) * 2]:
            self.give(self.write(name, SDK.read_text()), *self.copies(CUSTOM))
            self.assert_saves(operand, "custom.ptx")
            self.assertFalse(self.ask("one('#injected') || report.getElementById('injected')"))

    def test_one_listing_gives_its_profile_and_check(self):
        self.paste(0, " \n")
        self.paste(1, SDK.read_text())
        self.press_button("Profile and check")
        self.assertEqual(self.heading(), "ptxdiff profile b.ptx")
        self.assertEqual(self.ask(TABS), ["Listings", "Profile", "Check"])
        self.assertFalse(self.ask("Boolean(named('Swap A and B'))"))
        self.press_button("Check")
        self.assertEqual(self.heading(), "ptxdiff check b.ptx")

    def test_a_failed_check_comes_first(self):
        self.paste(0, SDK.read_text().replace("ret;", "bra nowhere;", 1))
        self.set_option("--target", "sm_20")
        self.press_button("Profile and check")
        self.assertEqual(self.heading(), "ptxdiff check a.ptx")

    def test_a_paste_too_long_to_edit_is_read_whole(self):
        text = bench_inputs.repeat_kernels(CUSTOM.read_text(), 100)
        self.write("a.ptx", text)
        self.paste(0, text)
        self.assertTrue(self.ask(f"boxes[0].readOnly && boxes[0].value.length < {len(text)}"))
        self.press_button("Profile and check")
        self.assert_saves("profile", "a.ptx", kinds=["YAML"])

    def test_the_first_screen_says_what_to_give(self):
        for words in "PTX is the assembly language", "nvcc -ptx", "the older is A":
            self.assertIn(words, self.ask("one('#listings').innerText"))

    def test_options_stay_where_they_are(self):
        places = "all('#options input').map(field => isShown(field) && field.offsetLeft)"
        self.set_option("--target", "sm_75")
        before = self.ask(places)
        self.assertNotIn(False, before)
        for side, remark in enumerate(["", " (not used)"]):
            self.paste(side, SDK.read_text())
            self.assertEqual(self.ask(f"[{places}, one('#options-in-use').textContent]"),
                             [before, f"--target=sm_75{remark}"])

    def test_options_reach_the_program(self):
        self.give(*self.copies(SDK, CUSTOM))
        self.heading()
        self.press_button("Listings")
        self.set_option("--pair", "miss=nowhere")
        self.assertEqual(self.ask(TABS), [])
        self.press_button("Compare")
        self.assert_refuses("--pair", "miss=nowhere", "sdk.ptx", "custom.ptx")
        self.set_option("--pair", "__closesthit__mirror=__closesthit__diffuse")
        self.set_option("--top", "1")
        self.browser.press("Enter")
        self.heading()
        self.press_button("Swap A and B")
        self.assert_saves("--pair", "__closesthit__diffuse=__closesthit__mirror", "--top", "1",
                          "custom.ptx", "sdk.ptx")


class Problems(OnPage):
    def test_bad_input_is_located_and_stays(self):
        self.write("a.ptx", SDK.read_text())
        self.write("b.ptx", BROKEN)
        self.paste(0, SDK.read_text())
        self.paste(1, BROKEN)
        self.press_button("Compare")
        self.assert_refuses("a.ptx", "b.ptx")
        self.assertEqual(self.ask(TEXTS), [SDK.read_text(), BROKEN])
        self.click("one('#remedies button')")
        self.assertEqual(self.ask("""const {value, selectionStart, selectionEnd} = boxes[1];
            value.slice(selectionStart, selectionEnd).trim()"""), "ret ret ret")
        self.assertGreater(self.ask("boxes[1].scrollTop"), 0)
        self.browser.type("ret;")
        self.press_button("Compare")
        self.assertEqual(self.heading(), "ptxdiff a.ptx b.ptx")

    def test_no_message_speaks_of_a_terminal(self):
        self.paste(0, SDK.read_text())
        self.set_option("--top", "x")
        self.click("one('#options summary')")
        self.press_button("Profile and check")
        self.assertEqual(self.outcome(), "ptxdiff: --top takes a whole number from 1 up, not 'x'")
        self.press_button("Go to --top")
        self.browser.type("5")
        self.browser.press("Enter")
        self.heading()
        self.press_button("Check")
        self.assertNotIn("PATH", self.ask("report.body.innerText"))

    def test_a_low_window_shows_the_problem(self):
        self.browser.resize(*SIDEWAYS)
        self.paste(0, BROKEN)
        self.press_button("Profile and check")
        self.outcome()
        self.assertTrue(self.ask("""const {top, bottom} = one("#problem").getBoundingClientRect();
            top > -1 && bottom < innerHeight + 1"""))

    def test_what_is_no_listing(self):
        self.press_button("Compare")
        self.assertIn("nothing to read", self.outcome())
        self.give(self.write("empty.ptx", ""))
        self.assert_refuses("profile", "empty.ptx")
        self.give(self.write("k.cu", "__global__ void k() {}\n"))
        self.assertEqual(self.outcome(), "k.cu: a browser cannot compile CUDA. Run nvcc -ptx on "
                                         "the source, and give the page the result.")
        self.drop(SDK, CUSTOM, self.folder / "k.cu")
        self.assertIn("these are 3", self.outcome())

    @unittest.skipUnless(CHOSEN is Chromium, "only there can a test drag a folder")
    def test_a_folder(self):
        self.drop(SDK.parent)
        self.wait("one('#problem').innerText.includes('folder')")

    def test_a_file_outlives_its_change_unless_it_is_huge(self):
        for size in 4 << 20, 60 << 20:
            self.open()
            self.drop(self.write("k.ptx", CUSTOM.read_text() + "\n" * size))
            self.wait("named('Profile and check')")
            self.write("k.ptx", SDK.read_text())
            self.press_button("Profile and check")
            if size < 48 << 20:
                self.heading()
                self.assertIn("sinf", self.ask("report.querySelector('.cause').textContent"))
        self.assertRegex(self.outcome(), "^k.ptx: .*choose it again")


class LongWork(OnPage):
    def start_long_work(self):
        """Holds back the worker's result, so that no test depends on how long the work takes."""
        self.ask("""window.ended = 0;
            window.Worker = class extends Worker {
                constructor(address) {
                    super(address);
                    const isHeld = window.holds; // its result may come after the flag is cleared
                    this.addEventListener("message", event => {
                        if (event.data.result && isHeld)
                            event.stopImmediatePropagation();
                    });
                }
                terminate() { window.ended++; super.terminate(); }
            };
            window.holds = true""")
        self.give(*(self.write(name, SDK.read_text() * 3) for name in ("a.ptx", "b.ptx")))
        self.wait("isShown(one('#work')) && one('#work').innerText.includes('3 of 3 done')")
        self.assertEqual(self.ask("one('[role=status]').textContent"), "Comparing a.ptx and b.ptx")
        self.ask("window.holds = false")

    def test_work_can_be_cancelled_and_started_again(self):
        for cancel in lambda: self.press_button("Cancel"), lambda: self.browser.press("Escape"):
            self.open()
            self.start_long_work()
            cancel()
            self.assertEqual(self.ask("[ended, isShown(one('#work')), frame]"), [1, False, None])
            self.press_button("Compare")
            self.assertEqual(self.heading(), "ptxdiff a.ptx b.ptx")

    def test_new_work_supersedes_it(self):
        self.start_long_work()
        self.press_button("sdk-vs-custom")
        self.assertEqual(self.heading(), "ptxdiff sdk.ptx custom.ptx")
        self.assertEqual(self.ask("[ended, all('iframe').length]"), [2, 1])

    def test_an_edit_cancels_it(self):
        self.start_long_work()
        self.paste(0, "// more\n")
        self.assertEqual(self.ask("[ended, isShown(one('#work'))]"), [1, False])


class Lessons(OnPage):
    def test_an_address_opens_a_sample_with_its_source(self):
        self.open("#hazards/bank-conflict")
        self.heading()
        self.assertIn("bank-conflict", self.ask("report.querySelector('.hazard').textContent"))
        self.press_button("CUDA source")
        self.assertIn("__global__ void transpose", self.ask("one('.source').innerText"))

    def test_a_sample_does_not_lose_what_was_pasted(self):
        self.paste(1, BROKEN)
        for sample in "commit", "sdk-vs-custom":
            self.press_button(sample)
            self.wait(f"document.title.startsWith('{sample}') && {HAS_REPORT}")
            self.press_button("Listings")
        self.press_button("Back to your listings")
        self.assertEqual(self.ask(TEXTS), ["", BROKEN])

    def test_the_links_keys_and_lessons_of_a_report_work(self):
        self.open("#sdk-vs-custom")
        self.heading()
        self.click("report.querySelector('a.evidence')")
        self.assertTrue(self.ask("report.querySelector('.listing .here').checkVisibility()"))
        first = self.ask("location.hash")
        self.ask("one('#save-html').focus()")
        self.browser.press("n")
        self.assertNotEqual(self.ask("location.hash"), first)
        self.browser.press("/")
        self.browser.press("z")
        self.assertEqual(self.ask("report.querySelector('[type=search]').value"), "z")
        self.click("report.querySelector('.cause a[href*=lesson-]')")
        self.assertIn("precise-math", self.ask("report.querySelector('dialog[open]').id"))
        self.browser.press("Escape")
        self.assertIsNone(self.ask("report.querySelector('dialog[open]')"))
        self.wait("!location.hash.includes('lesson')")
        self.browser.go_back()
        self.assertEqual(self.ask("location.hash"), "#sdk-vs-custom")

    def test_by_keyboard_alone(self):
        def tab_to(label):
            for _ in range(30):
                self.browser.press("Tab")
                if self.ask("document.activeElement.textContent").startswith(label):
                    return self.browser.press("Enter")
            self.fail(f"Tab does not reach {label}")
        tab_to("Samples")
        tab_to("asserts")
        self.heading()
        self.wait("document.activeElement == frame")
        self.ask("one('#open-samples').focus()")
        tab_to("Listings")
        tab_to("Compare")
        self.heading()
        self.wait("document.activeElement == frame")

    def test_nothing_overflows(self):
        overflowing = """all("html, header, #listings, #sides section, #problem, dialog[open]")
            .filter(e => e.scrollWidth > e.clientWidth).map(e => e.outerHTML.slice(0, 40))"""
        for window in PHONE, DESK:
            self.browser.resize(*window)
            self.open("#checks/target-too-new")
            self.heading()
            self.assertGreater(self.ask("frame.offsetHeight"), 0.75 * window[1])
            for label in "CUDA source", "Listings", "Licences", "Close", "Samples", "Close":
                self.press_button(label)
                self.assertEqual(self.ask(overflowing), [], label)
            self.give(self.write("long" * 30 + ".ptx", BROKEN))
            self.outcome()
            self.set_option("--function", "long" * 30)
            self.assertEqual(self.ask(overflowing), [])


class Privacy(OnPage):
    """Every test fails on any request. This one shows that none could be made."""

    def test_the_page_its_reports_and_its_workers_cannot_reach_a_server(self):
        reached = []

        class Listener(http.server.BaseHTTPRequestHandler):
            def handle(self):
                if line := self.rfile.readline():
                    reached.append(line)

        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Listener)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        address = f"http://127.0.0.1:{server.server_port}/"
        fetch = f"fetch('{address}', {{mode: 'no-cors'}}).catch(() => 0)"
        in_worker = json.dumps(f"{fetch}.then(postMessage)")
        attempts = [
            fetch,
            f"new Promise(onerror => Object.assign(new Image(), {{onerror, src: '{address}'}}))",
            f"""new Promise(done => new Worker(URL.createObjectURL(new Blob([{in_worker}])))
                .onmessage = () => done())"""]
        self.open("#commit")
        self.heading()
        for attempt in [*attempts, f"frame.contentWindow.{fetch}"]:
            self.ask(f"{attempt}.then(() => 0)")
        self.assertEqual(reached, [])
        # The same attempts do arrive from a page without the policy.
        self.browser.open(b"")
        for attempt in attempts:
            self.ask(f"{attempt}.then(() => 0)")
            self.assertTrue(reached, attempt)
            reached.clear()
        self.browser.errors.clear()
        self.browser.requests.clear()
