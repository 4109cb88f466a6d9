"""The HTML pages in a headless browser, used with real clicks and keys."""
import re
import shutil
import tempfile
import unittest
import zlib
from pathlib import Path

from browser import CHOSEN
from reports import CUSTOM, HEAD, SAMPLES, SDK, run

PAIRS = [(path, path.with_name("b.ptx")) for path in sorted(SAMPLES.glob("*/*/a.ptx"))]
FAULTS = Path(__file__).with_name("page_faults.js").read_text()
HELPERS = """const all = selector => [...document.querySelectorAll(selector)];
const named = (selector, part) => all(selector).find(e => e.textContent.includes(part));
const texts = selector => all(selector).map(e => e.textContent);
const target = document.querySelector(".here");"""
MARKUP = "<b id=injected>&amp;'"
PHONE, DESK, ZOOMED = (390, 800), (1280, 800), (640, 400, 2)


def sample(name):
    return next(pair for pair in PAIRS if pair[0].parent.name == name)


def page_of(*arguments):
    result = run(*arguments, "--format", "html")
    assert result.returncode in (0, 1), result.stderr
    return result.stdout


def kernel(name, steps):
    """A chain of float operations, each on the result of the one before."""
    body = "".join(f"{step.format(f'%f{i + 1}, %f{i}')};\n" for i, step in enumerate(steps))
    return (f".entry {name}(.param .u64 p)\n{{\n.reg .f32 %f<{len(steps) + 1}>;\n.reg .b64 %rd<2>;"
            f"\nld.param.u64 %rd1, [p];\nld.global.f32 %f0, [%rd1];\n{body}"
            f"st.global.f32 [%rd1], %f{len(steps)};\nret;\n}}\n")


def sums(count, opcode="add"):
    return [f"{opcode}.f32 {{}}, 0f4{i:07X}" for i in range(count)]


def instance(number):
    return f"_Z6kernelI{len('settings_' * 9)}{'settings_' * 9}ILi7ELi{number}EfEEvPf"


@unittest.skipUnless(shutil.which(CHOSEN.PROGRAM), "needs a browser")
class InBrowser(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = CHOSEN()
        cls.addClassCleanup(cls.browser.close)

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.browser.resize(*DESK)
        self.browser.errors.clear()

    def tearDown(self):
        self.assertEqual(self.browser.errors, [])

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(HEAD + text)
        return path

    def open(self, *arguments):
        page = page_of(*arguments)
        self.browser.open(page)
        return page

    def ask(self, script):
        return self.browser.run(HELPERS + script)

    def wait(self, condition):
        self.browser.wait(f"{HELPERS} {condition}")

    def click(self, element):
        self.browser.click_at(*self.ask(f"""const element = {element};
            element.scrollIntoView({{block: "center"}});
            const box = element.getClientRects()[0];
            [box.x + box.width / 2, box.y + box.height / 2]"""))

    def faults(self, most_clicks=40):
        return self.browser.run(f"{FAULTS}; window.pageFaults({most_clicks})")

    def assert_sound(self, *arguments, window=PHONE, most_clicks=40):
        self.browser.resize(*window)
        page = self.open(*arguments)
        self.assertEqual(self.faults(most_clicks), [], arguments)
        return page


class EveryPage(InBrowser):
    def test_every_sample_pair(self):
        self.assertGreater(len(PAIRS), 25)
        for pair in [(SDK, CUSTOM), sorted(SAMPLES.glob("commit/*.ptx")), *PAIRS]:
            with self.subTest(pair[0].parent.name):
                self.assert_sound(*pair)

    def test_every_check_shows_its_line_and_lesson(self):
        files = sorted(SAMPLES.glob("checks/*/*.ptx"))
        self.browser.resize(*PHONE)
        quoted = 0
        for path in files:
            self.open("check", path)
            self.assertEqual(self.faults(), [], path)
            lines = path.read_text().splitlines()
            for quote in self.ask("texts('.quote')"):
                place, code = quote.split("  ", 1)
                self.assertIn(code.split()[0].rstrip(";"), lines[int(place.split(":")[-1]) - 1])
                quoted += 1
            self.assertEqual(*self.ask("[all('.severity').length, all('.card .more a').length]"))
        self.assertGreater(quoted, len(files) // 2)

    def test_other_pages_and_windows(self):
        for arguments in (["profile", CUSTOM], ["profile", sample("bank-conflict")[1]],
                          ["show", CUSTOM], ["explain"], ["explain", "sinf"], [SDK, SDK],
                          ["--patch", CUSTOM, SDK], ["--function", "raygen", SDK, CUSTOM]):
            self.assert_sound(*arguments, most_clicks=15)
        for window in DESK, ZOOMED:
            self.assert_sound(SDK, CUSTOM, window=window)

    def test_the_checks_can_fail(self):
        self.browser.resize(*PHONE)
        self.open(SDK, CUSTOM)
        self.ask("""named("a.evidence", "powf").hash = "#f1";
            all(".functions a")[1].hash = "#nowhere";
            all("#f2 .changed").forEach(row => row.className = "");
            all("h1")[0].style.width = "400px";""")
        self.assertRegex("\n".join(self.faults()),
                         r"(?s)powf.*#f1.*#nowhere.*f2 has no changed line.*overflows")

    def test_a_folder_groups_by_file_with_the_responsible_one_first(self):
        for side, pair in enumerate(zip(sample("unrolling"), (SDK, CUSTOM))):
            self.write(f"{side}/same.ptx", kernel("k", sums(5)))
            shutil.copy(pair[0], self.folder / f"{side}/filter.ptx")
            shutil.copy(pair[1], self.folder / f"{side}/tracer.ptx")
        self.write("1/new.ptx", kernel("fresh", sums(5)))
        self.assert_sound(self.folder / "0", self.folder / "1")
        files = ["tracer.ptx", "filter.ptx", "new.ptx"]
        self.assertEqual(self.ask("texts('.file')"), files)
        self.assertEqual(self.ask("""all("a[href^='#file-']").map(
            a => [a.text, document.querySelector(a.hash).textContent])"""), [[f, f] for f in files])

    def test_a_large_pair_is_bounded_and_shows_every_function(self):
        a, b = (self.write(f"{op}.ptx", "".join(
            kernel(instance(i), sums(6000, op)) for i in range(40))) for op in ("add", "mul"))
        self.assertGreater(a.stat().st_size + b.stat().st_size, 16e6)
        self.assertLess(len(self.assert_sound(a, b, most_clicks=8)), 5e6)
        self.assertEqual(self.ask("all('.function').length"), 40)
        self.assertIn(f"--top all --function '{instance(0)}'", self.ask("texts('.aside code')"))
        shown, plain, rest = self.ask("""[all("#f40 .changed").length, all("#f40 .plain").length,
            texts("#f40-rest")[0]]""")
        lacking = f"{6000 - shown:,}"
        self.assertEqual(plain, 0)
        self.assertIn(f"no room for {lacking} of these 6,000 changed lines. In A: {lacking} "
                      f"float-arithmetic. In B: {lacking} float-arithmetic.", rest)
        self.click("all('#f40 .gap summary')[0]")
        self.click("all('#f40 .gap a')[0]")
        self.assertEqual(self.ask("target.id"), "f40-rest")

    def test_functions_without_room_say_how_to_get_them(self):
        a, b = (self.write(f"{opcode}.ptx", "".join(
            kernel(f"k{i}", sums(9, opcode)) for i in range(1200))) for opcode in ("add", "mul"))
        self.open(a, b)
        rows, listed, note = self.ask("""[all(".functions tbody a").length,
            all(".function").length, texts("#left-out")[0]]""")
        self.assertEqual(rows, 1200)
        self.assertIn(f"{9 * (1200 - listed):,} changed lines of {1200 - listed} more functions.",
                      note)
        self.assertEqual(self.ask("texts('.search output')"), ["1,200 functions"])

    def test_text_from_files_stays_text(self):
        a, b = (self.write(f'{value}/"{MARKUP}.ptx',
                           f'.file 1 "{MARKUP}"\n.entry _Z1kI1bEvv()\n{{\n.loc 1 1 1\n'
                           f'.pragma "</pre></script>{MARKUP}{value}";\n}}\n') for value in (1, 22))
        for arguments in (["--patch", a, b], [a.parent, b.parent], ["profile", a], ["show", a],
                          ["check", a]):
            self.open(*arguments)
            self.assertEqual(self.ask("[all('b').length, all('script').length]"), [0, 1])
            self.assertIn(MARKUP, self.ask("document.body.innerText"))


class Content(InBrowser):
    def test_the_bars_walk_from_a_to_b(self):
        self.open(SDK, CUSTOM)
        first, *steps, last = self.ask("""all(".track span").map(bar => {
            const box = bar.getBoundingClientRect();
            return bar.className == "loss" ? [box.right, box.left] : [box.left, box.right]; })""")
        position = first[1]
        for start, end in steps:
            self.assertAlmostEqual(start, position, delta=5)
            position = end
        self.assertAlmostEqual(position, last[1], delta=5)
        self.assertAlmostEqual((last[1] - last[0]) / (first[1] - first[0]),
                               CUSTOM.stat().st_size / SDK.stat().st_size, delta=0.02)

    def test_a_late_change_is_shown_and_unchanged_functions_are_not(self):
        others = "".join(kernel(f"same{i}", sums(900)) for i in range(20))
        steps = sums(30000)
        self.open(self.write("a.ptx", others + kernel("k", steps)), self.write(
            "b.ptx", others + kernel("k", [*steps[:29000], "sqrt.rn.f32 {}", *steps[29000:]])))
        self.assertEqual(self.ask("texts('.function > summary code')"), ["k"])
        self.assertTrue(self.ask("named('.changed', 'sqrt.rn').checkVisibility()"))

    def open_with_every_fourth_changed(self, count):
        steps = sums(4 * count)
        other = [step.replace("add", "mul") if i % 4 == 0 else step for i, step in enumerate(steps)]
        self.open(self.write("a.ptx", kernel("k", steps)), self.write("b.ptx", kernel("k", other)))

    def test_changed_lines_get_room_before_their_context(self):
        self.open_with_every_fourth_changed(4000)
        self.assertEqual(self.ask("[all('.changed').length, all('.gap summary').length]"),
                         [4000, 0])

    def test_a_gap_opens_to_the_changes_that_have_no_room(self):
        self.open_with_every_fourth_changed(11000)
        self.click("all('.function > summary')[0]")
        self.click("all('.gap summary').pop()")
        shown, (a, b), is_visible = self.ask("""[all(".changed").length,
            [1, 2].map(n => texts(`.plain pre:nth-child(${n})`).join("").trim().split("\\n")),
            all(".plain").pop().checkVisibility()]""")
        self.assertEqual([shown + len(a), len(b), is_visible], [11000, len(a), True])
        for name, line, words in ("a.ptx", a[-1], "- add.f32"), ("b.ptx", b[-1], "+ mul.f32"):
            number, text = line.split(" ", 1)
            self.assertTrue(text.startswith(words), text)
            in_file = (self.folder / name).read_text().splitlines()[int(number) - 1]
            self.assertEqual(text.split()[-1], in_file.split()[-1])

    def test_a_changed_line_that_reads_the_same_says_why(self):
        riddles = """all(".changed:not(.minor)").map(row => [...row.querySelectorAll("td")])
            .filter(cells => cells.every(cell => cell.querySelector("code")))
            .filter(([a, b]) => a.querySelector("code").textContent
                == b.querySelector("code").textContent)
            .map(cells => cells.map(cell => cell.querySelector("small")?.textContent ?? ""))"""
        notes = []
        for name in "unrolling", "asserts", "scalar-half":
            self.open(*sample(name))
            notes += self.ask(riddles)
        self.assertIn(["an input is set in several places", "an input comes from line 44"], notes)
        self.assertNotIn("", sum(notes, []))
        self.open(*(self.write(f"{c}.ptx", f".global .u64 {'x' * 40}{c}{'x' * 40} = 1;\n" + kernel(
            "k", ["mov.f32 {}"]).replace("[p]", f"[p];\nmov.u64 %rd1, {'y' * 40}{c}{'y' * 40}"))
            for c in "ab"))
        self.assertEqual(self.ask(riddles), [["it differs in the part left out"] * 2])

    def test_a_copy_names_only_the_line_that_it_repeats(self):
        """The loop multiplies by two gains, and adds twice in ways that cannot be told apart."""
        def loop(copies):
            body = "".join(
                f"ld.global.f32 %f{n}1, [%rd1+{4 * n - 4}];\nmul.f32 %f{n}2, %f{n}1, %f1;\n"
                f"mul.f32 %f{n}3, %f{n}1, %f2;\nadd.f32 %f{n}4, %f{n}2, %f{n}3;\n"
                f"add.f32 %f3, %f3, %f{n}4;\n" for n in range(1, copies + 1))
            return (".entry k(.param .u64 p, .param .f32 g, .param .f32 h)\n{\n.reg .f32 %f<99>;\n"
                    ".reg .b64 %rd<2>;\n.reg .b32 %r<2>;\n.reg .pred %p<2>;\n"
                    "ld.param.u64 %rd1, [p];\nld.param.f32 %f1, [g];\nld.param.f32 %f2, [h];\n"
                    f"mov.f32 %f3, 0f00000000;\nmov.u32 %r1, 0;\nL:\n{body}"
                    f"add.s64 %rd1, %rd1, {4 * copies};\nadd.s32 %r1, %r1, {copies};\n"
                    "setp.ne.s32 %p1, %r1, 64;\n@%p1 bra L;\nst.global.f32 [%rd1], %f3;\nret;\n}\n")
        self.open(self.write("a.ptx", loop(1)), self.write("b.ptx", loop(4)))
        copies = self.ask("""all(".copy").map(cell =>
            [cell, document.querySelector(cell.querySelector("a").hash + "+td")]
                .map(own => own.querySelector("code").textContent))""")
        self.assertEqual(sorted(copy[:3] for copy, _ in copies), ["ld."] * 3 + ["mul"] * 6)
        for copy, original in copies:
            if copy.startswith("mul"):
                self.assertEqual(copy.split()[-1], original.split()[-1])

    def test_search_finds_symbols_routines_and_code(self):
        def found(query):
            self.browser.press("/")
            self.browser.type(query)
            self.ask("document.activeElement.blur()")
            return self.ask("texts('.functions tbody tr:not([hidden]) a, .search output')")
        self.open(SDK, CUSTOM)
        self.assertEqual(found("powf"), ["1 of 6 functions", "__raygen__camera"])
        self.assertEqual(found("madc.hi"),
                         ["1 of 6 functions, by their code", "__closesthit__diffuse"])
        self.assertIn("Unchanged functions are not listed", found("zz")[0])
        self.open(*(self.write(f"{extra}.ptx", "".join(
            kernel(instance(n), sums(3 + extra)) for n in (2, 16))) for extra in (0, 1)))
        self.assertEqual(found(instance(16)), ["1 of 2 functions", "kernel<..., 16, ...>"])

    def test_the_lesson_on_banks_gives_the_rule(self):
        self.open(*sample("bank-conflict"))
        self.ask("all('.card').forEach(card => card.open = true)")
        self.click("named('a', 'Lesson on bank-conflict')")
        self.assertIn("bank (address / 4) % 32", self.ask("all('dialog[open]')[0].innerText"))

    def test_a_changed_operand_is_marked_under_either_names(self):
        steps = ["add.f32 {}, 0f3F800000", "mul.f32 {}, 0f40400000"]
        self.open(self.write("a.ptx", kernel("k", steps)), self.write(
            "b.ptx", kernel("k", [steps[0], "mul.f32 {}, 0f40A00000"]).replace("%f", "%own")))
        self.assertNotIn("%own", self.ask("texts('.changed')[0]"))
        for _ in range(2):
            self.assertEqual(self.ask("texts('.listing mark')"), ["0f40400000", "0f40A00000"])
            self.click("all('nav input')[0]")
        self.click("all('nav input')[0]")
        self.assertEqual(self.ask("texts('.changed code')[1]"), "mul.f32 %own2, %own1, 0f40A00000;")

    def test_a_change_leads_from_the_first_screen_to_both_its_lines(self):
        self.open(*(self.write(f"{bits}.ptx", kernel("k", [*sums(50), f"mul.f32 {{}}, 0f{bits}"]))
                    for bits in ("40400000", "40A00000")))
        self.assertEqual(self.ask("texts('#changes li strong a')"), ["constant"])
        self.assertLess(self.ask("all('#changes')[0].getBoundingClientRect().bottom"), DESK[1])
        for side, bits in ("A", "40400000"), ("B", "40A00000"):
            self.click(f"named('#changes .lines a', '{side} line')")
            self.assertIn(bits, self.ask("target.nextElementSibling.textContent"))

    def test_routines_face_their_fast_forms_and_ftz_is_a_change(self):
        self.open(SDK, CUSTOM)
        cells = self.ask("[...named('.opposed', '= sinf(').querySelectorAll('td')]"
                         ".map(cell => cell.textContent)")
        self.assertEqual(["sin.approx" in cells[0], "madc.hi" in cells[1]], [True, True])
        self.assertEqual(self.ask("all('.listing tr').filter(row => /= powf/.test(row.textContent))"
                                  ".map(row => row.cells[1].textContent.slice(0, 3))"), ["lg2"] * 3)
        self.assertIn("mul.ftz.f32", self.ask("texts('.minor mark')"))
        self.assertFalse(self.ask("all('.listing tr:not(.changed)').some(row => "
                                  "row.textContent.split('.ftz').length == 2)"))

    def test_loops_and_copies(self):
        self.open(*sample("unrolling"))
        self.assertIn("loop, depth 1, 64 iterations", self.ask("texts('.listing small')"))
        copies = self.ask("""all(".copy").filter(cell => /fma/.test(cell.textContent)).map(cell => {
            const link = cell.querySelector("a");
            return [link.text.split(" ")[1], document.querySelector(link.hash + "+td").textContent];
            })""")
        self.assertEqual([int(number) for number, _ in copies], list(range(1, 16)))
        self.assertTrue(all(original.startswith("fma") for _, original in copies))
        self.open(*sample("inlining"))
        self.assertEqual(self.ask("texts('.copy small:first-of-type')")[:4],
                         [f"inlined copy {n} of scramble" for n in range(1, 5)])

    def test_template_instances_show_what_tells_them_apart(self):
        self.open(*(self.write(f"{extra}.ptx", "".join(
            kernel(instance(n), sums(3 + extra * n)) for n in (2, 16, 4))) for extra in (0, 1)))
        shown = "all('.functions tbody tr:not([hidden]) a').map(a => a.text.match(/\\d+/)[0])"
        self.assertEqual(self.ask("texts('.functions a')[0]"), "kernel<..., 16, ...>")
        self.click("named('.functions button', 'function')")
        self.assertEqual(self.ask(shown), ["2", "4", "16"])
        self.click("named('.functions button', 'bytes in B')")
        self.assertEqual(self.ask(shown), ["16", "4", "2"])
        self.browser.press("/")
        self.browser.type("settings_<7, 16,")
        self.assertEqual(self.ask(shown), ["16"])
        self.assertEqual(self.ask("all('.function:not([hidden])').length"), 1)

    def test_a_warp_is_drawn_on_the_first_screen(self):
        figures = """all(".heavy figure").map(figure => [figure.querySelectorAll(".lane").length,
            new Set([...figure.querySelectorAll(".used")].map(box => box.getAttribute("x"))).size,
            figure.getBoundingClientRect().bottom < innerHeight])"""
        self.open("--deny", "strided-access", *sample("strided-access"))
        self.assertEqual(self.ask(figures), [[32, 4, True], [32, 32, True]])
        self.assertIn("Failed --deny", self.ask("texts('h1 + [role=alert]')[0]"))
        self.open(*sample("bank-conflict"))
        self.assertEqual(self.ask(figures), [[32, 32, True], [32, 1, True]])

    def test_a_fix_has_a_line_for_each_tool(self):
        self.open(SDK, CUSTOM)
        self.assertIn("CMake", self.ask("texts('#cause-precise-math dt')"))
        self.assertEqual(self.ask("texts('#cause-precise-math dd code')[0]"), "--use_fast_math")

    def test_a_profile_leads_with_its_advice(self):
        self.open("profile", CUSTOM)
        self.assertEqual(self.ask("all('h1 + *')[0].id"), "cause-precise-math")
        colours = self.ask("all('.legend span').map(span => getComputedStyle(span).boxShadow)")
        self.assertTrue(len(set(colours)) == len(colours) > 5)
        self.open("profile", self.write("plain.ptx", kernel("k", sums(3))))
        self.assertIn("No advice", self.ask("texts('h1 + *')[0]"))


class Navigation(InBrowser):
    def assert_at(self, line):
        self.assertEqual(self.ask("""const top = target.getBoundingClientRect().top;
            [target.textContent, target.checkVisibility() && top > 30 && top < innerHeight,
             target.parentNode == document.activeElement]"""), [line, True, True])

    def test_back_reload_and_a_sent_link_keep_the_place(self):
        page = self.open(SDK, CUSTOM)
        self.ask("all('.function').forEach(listing => listing.open = false)")
        line = self.ask(r"named('a.evidence', 'sinf').text.match(/line (\d+)/)[1]")
        self.click("named('a.evidence', 'sinf')")
        self.assert_at(line)
        address = self.ask("location.hash")
        self.click("named('nav a', 'Functions')")
        self.browser.go_back()
        self.assertEqual(self.ask("location.hash"), address)
        self.assertTrue(self.ask("Math.abs(target.getBoundingClientRect().top - 400) < 400"))
        self.browser.reload()
        self.assert_at(line)
        folded, line = self.ask("const e = all('.far[hidden] th[id]').pop(); [e.id, e.innerHTML]")
        self.browser.open(page, f"#{folded}")
        self.assert_at(line)

    def test_keys_lead_from_change_to_change(self):
        self.open(SDK, CUSTOM)
        visited = []
        for key in "nnnpp":
            self.browser.press(key)
            self.assertTrue(self.ask("document.activeElement.matches('.changed')"))
            visited.append(self.ask("target.id"))
        self.assertEqual((len(set(visited)), visited), (3, visited[::-1]))

    def test_keys_go_on_from_where_the_reader_has_scrolled(self):
        self.open(SDK, CUSTOM)
        self.browser.press("n")
        for key, sign in ("n", 1), ("p", -1):
            self.ask(f"""window.middle = all(".function")[{1 + (sign < 0)}].querySelector("thead");
                middle.scrollIntoView(); scrollBy(0, -40)""")
            self.browser.press(key)
            distance = self.ask("""const rows = all(".listing tr");
                rows.indexOf(target.parentNode) - rows.indexOf(middle.rows[0])""")
            self.assertGreater(sign * distance, 0)
            self.assertEqual(self.ask("target.closest('.function').id"), "f2")
            self.ask("scrollTo(0, 0)")

    def test_the_toolbar_does_not_move_the_page(self):
        top = "Math.round(target.getBoundingClientRect().top)"
        for window in DESK, PHONE:
            self.browser.resize(*window)
            self.open(SDK, CUSTOM)
            self.click("named('a.evidence', 'sinf')")
            before = self.ask(top)
            self.browser.click_at(*self.ask("""const {right, top, height} =
                all("nav label")[0].getBoundingClientRect(); [right - 10, top + height / 2]"""))
            self.assertTrue(self.ask("all('nav input')[0].checked"))
            self.assertAlmostEqual(self.ask(top), before, delta=40)

    def test_back_returns_to_the_link_and_tab_goes_on_from_it(self):
        self.open(SDK, CUSTOM)
        self.click("named('a.evidence', 'cosf')")
        self.browser.go_back()
        self.assertAlmostEqual(self.ask("named('a.evidence', 'cosf').getBoundingClientRect().top"),
                               DESK[1] / 2, delta=60)
        self.browser.press("Tab")
        self.assertIn("sinf", self.ask("document.activeElement.textContent"))
        self.browser.go_back(-1)
        self.assertIn("cosf", self.ask("document.activeElement.textContent"))

    def test_a_lesson_has_an_address_and_back_closes_it(self):
        lessons = "all('dialog[open]').map(dialog => dialog.id)"
        page = self.open(SDK, CUSTOM)
        self.click("named('a', 'Lesson on precise-math')")
        address, place = self.ask("[location.hash, scrollY]")
        self.assertEqual(address, "#lesson-cause-precise-math")
        self.browser.go_back()
        self.assertEqual(self.ask(f"[{lessons}, location.hash]"), [[], ""])
        self.assertAlmostEqual(self.ask("scrollY"), place, delta=1)
        self.assertEqual(self.ask("document.activeElement.text"), "Lesson on precise-math")
        self.browser.go_back(-1)
        self.browser.reload()
        self.assertEqual(self.ask(lessons), [address[1:]])
        self.browser.press("Escape")
        self.wait("!location.hash")
        self.browser.open(page, address)
        self.assertEqual(self.ask(lessons), [address[1:]])
        self.browser.go_back()
        self.assertEqual(self.ask(f"[{lessons}, location.hash]"), [[], ""])

    def test_a_link_is_followed_by_keyboard(self):
        self.open(SDK, CUSTOM)
        for _ in range(20):
            if not self.ask("document.activeElement.matches('.evidence')"):
                self.browser.press("Tab")
        line = self.ask(r"document.activeElement.text.match(/line (\d+)/)[1]")
        self.browser.press("Enter")
        self.assert_at(line)

    def test_lessons_lead_to_lessons_and_the_page_keeps_its_place(self):
        self.open(SDK, CUSTOM)
        self.click("named('a.evidence', 'sinf')")
        address = self.ask("location.hash")
        self.click("target.nextElementSibling.querySelector('a')")
        place = [self.ask("scrollY"), address]
        self.assertRegex(self.ask("texts('dialog[open]')[0]"), r"(?s)sinf.*\d{3} instructions")
        self.click("named('dialog[open] a', 'libdevice')")
        self.click("named('#lesson-routine-libdevice a', 'madc.hi')")
        self.assertTrue(self.ask("all('#lesson-opcode-madc')[0].open"))
        self.browser.turn_wheel(5, 400, 900)
        self.browser.click_at(5, 400)
        self.wait(f"location.hash == '{place[1]}'")
        self.assertEqual(self.ask("[all('dialog[open]').length, scrollY, location.hash]"),
                         [0, *place])

    def test_unchanged_lines_come_back(self):
        self.open(*sample("unrolling"))
        before = self.ask("all('.far[hidden]').length")
        self.click("all('.gap button')[0]")
        self.assertEqual(self.ask("all('.far[hidden]').length"), before - 1)

    def test_print_opens_the_findings_and_leaves_the_page_as_it_was(self):
        self.open(SDK, CUSTOM)
        closed = "all('.card:not([open]), .function:not([open])').length"
        self.ask(f"""all("details").forEach(details => details.open = false);
            addEventListener("beforeprint", () => window.closedOnPaper = {closed})""")
        before = self.ask(closed)
        pdf = self.browser.printed()
        packed = re.findall(rb"/Type /ObjStm.*?stream\r?\n(.*?)endstream", pdf, re.S)
        objects = b"".join([pdf, *(zlib.decompressobj().decompress(each) for each in packed)])
        self.assertGreater(len(re.findall(rb"/Type ?/Page\b", objects)), 2)
        self.assertEqual(self.ask(f"[closedOnPaper, {closed}]"), [0, before])
