"""The page's reports and messages are the program's, byte for byte."""
import os

import yaml
from page import FIXTURES, HAS_REPORT, OnPage, program
from reports import CUSTOM, SAMPLES, SDK

import bench_inputs
import hostile


class Menu(OnPage):
    def entries(self, prefix):
        folders = self.ask("all('#samples a').map(link => link.hash.slice(1))")
        return [folder for folder in folders if folder.startswith(prefix)]

    def open_sample(self, folder):
        self.press_button("Samples")
        self.click(f"one('#samples [href=\"#{folder}\"]')")
        self.wait(f"document.title.startsWith('{folder.split('/')[-1]} ') && {HAS_REPORT}")


class PairSamples(Menu):
    def test_the_menu_has_every_sample(self):
        folders = {str(path.parent.relative_to(SAMPLES)) for path in SAMPLES.rglob("*.ptx")}
        self.assertCountEqual(self.entries(""), folders)

    def test_each_pair(self):
        for folder in set(self.entries("")) - set(self.entries("checks/")):
            with self.subTest(folder):
                names = [SDK.name, CUSTOM.name] if folder == SDK.parent.name else ["a.ptx", "b.ptx"]
                self.open_sample(folder)
                self.press_button("Comparison")
                self.assert_saves(*names, folder=SAMPLES / folder)


class CheckSamples(Menu):
    def test_each_opens_on_its_problem_and_has_a_profile(self):
        for folder in set(self.entries("checks/")) - {"checks/assembler"}:
            with self.subTest(folder):
                self.open_sample(folder)
                options = self.ask("one('#options-in-use').textContent").split()
                problems = yaml.safe_load(self.save("YAML")[1])["problems"]
                self.assertEqual([f"checks/{row['id']}" for row in problems], [folder])
                self.assert_saves("check", "--no-ptxas", *options, "kernel.ptx",
                                  folder=SAMPLES / folder)
                self.press_button("Profile")
                self.assert_saves("profile", "kernel.ptx", folder=SAMPLES / folder)


class Dropped(OnPage):
    def assert_same(self, *paths):
        arguments = ["profile"] * (len(paths) == 1) + [path.name for path in paths]
        self.give(*paths)
        if program(*arguments, folder=self.folder).returncode == 2:
            return self.assert_refuses(*arguments)
        self.assertIsNone(self.outcome())
        if len(paths) == 1:
            self.press_button("Profile")
        return self.assert_saves(*arguments, kinds=["YAML"])


class Forms(Dropped):
    CUBINS = "scale.cubin", "machine_code.fatbin"

    def test_listings_of_machine_code(self):
        a, b = self.copies(FIXTURES / "sass/a.cuobjdump", FIXTURES / "sass/b.nvdisasm")
        self.assert_same(a, b)
        self.assert_same(b)

    def test_a_cubin_asks_for_its_listing(self):
        for path in self.copies(*(FIXTURES / "input" / name for name in self.CUBINS)):
            self.give(path)
            self.assertIn("a browser cannot run. Give what `cuobjdump -sass`", self.outcome())

    def test_binaries_dumps_and_arrays(self):
        paths = [path for path in sorted((FIXTURES / "input").iterdir())
                 if path.suffix != ".cu" and path.name not in self.CUBINS]
        self.assertGreater(len(paths), 15)
        for path in self.copies(*paths):
            with self.subTest(path.name):
                self.assert_same(path)

    def test_encodings_and_line_ends(self):
        text = SDK.read_text().replace("//", "// é 𝛑", 1)
        for name, content in {
            "crlf": text.replace("\n", "\r\n").encode(), "mark": text.encode("utf-8-sig") + b"\0",
            "little": text.encode("utf-16"), "big": ("\ufeff" + text).encode("utf-16-be"),
            "broken": text.encode("utf-16")[:999],
            "latin": SDK.read_bytes() + b"\xe9 \xff \xf4\x90\x80\x80 \xed\xa0\x80 \xc0\x80",
        }.items():
            with self.subTest(name):
                self.assert_same(self.write(f"{name}.ptx", content), *self.copies(CUSTOM))

    def test_numbers_beyond_32_bits(self):
        def module(size, literal):
            return hostile.kernel(
                f".local .b8 big[{size}]; mov.u64 %rd1, {literal}; ld.local.u32 %r1, [big];\n"
                f"st.global.u64 [%rd2+{size}], %rd1; st.global.f32 [%rd3], {literal}e-30;")
        self.assert_same(self.write("a.ptx", module(5 << 32, 1 << 40)),
                         self.write("b.ptx", module(9 << 32, (1 << 40) + 1)))

    def test_a_module_over_its_limit(self):
        self.assert_same(self.write("huge.ptx", SDK.read_bytes() + b"\n" * (512 << 20)))
        self.assertIn("limit of 512 MiB", self.outcome())

    def test_a_file_over_its_limit(self):
        path = self.write("huge.ptx", SDK.read_bytes())
        os.truncate(path, (4096 << 20) + 1)
        self.assert_same(path)
        self.assertIn("limit of 4096 MiB", self.outcome())

    def test_a_file_that_memory_cannot_hold(self):
        path = self.write("huge.ptx", SDK.read_bytes())
        for size in 3000 << 20, 4096 << 20:
            os.truncate(path, size)
            self.give(path)
            self.assertEqual(self.outcome(), "ptxdiff: out of memory")


class Shapes(Dropped):
    """Ties, and depth, for a browser has a small stack."""

    def test_generated_pairs(self):
        for name, (_, make, count) in bench_inputs.PAIRS.items():
            with self.subTest(name):
                a, b = make(count // 20)
                self.assert_same(self.write("a.ptx", a), self.write("b.ptx", b))

    def test_hostile_input(self):
        for name in ("nested braces", "nested parentheses", "unary operators",
                     "two billion registers", "a deeply mangled name", "a long chain of calls"):
            with self.subTest(name):
                self.assert_same(self.write("a.ptx", hostile.CASES[name][0]()))
