"""PTX as people paste it. tests/fixtures/pasted holds one kernel in each wrapping."""
import re

from reports import HEAD, ROOT, InFolder, causes, function, report, run

PASTED = ROOT / "tests/fixtures/pasted"
KERNEL = PASTED / "kernel.ptx"
MODULE = KERNEL.read_text()
FUNCTION, INSTRUCTIONS, EXPLORER = (
    (PASTED / f"{name}.txt").read_text() for name in ("function", "instructions", "explorer"))
LITERALS = ("joined_c.txt", "continued_c.txt", "raw_cpp.txt", "raw_go.txt", "raw_rust.txt",
            "plain_rust.txt", "concat_rust.txt", "triple_python.txt", "printed_python.txt",
            "printed.json", "unquoted.log")
# Each file, and a part of the note that it gets.
WRAPPINGS = {
    "thread.md": "Markdown", "quoted.md": "`>`", "session.txt": "5 lines round the PTX",
    "colours.txt": "colour", "web_page.txt": "no-break", "timed.log": "dump.cc:41]`",
    "numbered.txt": "prefix", **dict.fromkeys(LITERALS, "string literals")}


class Pasting(InFolder):
    def profile(self, text):
        return report("profile", self.write("in", text))

    def notes(self, data):
        return " ".join(data.get("notes", []))

    def error(self, text):
        done = run("profile", "in", cwd=self.write("in", text).parent)
        self.assertEqual((done.returncode, done.stdout), (2, b""))
        return done.stderr.decode()


class Wrappings(Pasting):
    def test_each_gives_the_module_back_byte_for_byte_and_says_so(self):
        for name, note in WRAPPINGS.items():
            with self.subTest(name):
                data = report(KERNEL, PASTED / name)
                self.assertEqual(data["verdict"], "identical")
                self.assertIn(note, self.notes(data))

    def test_each_may_have_windows_line_ends(self):
        for name in WRAPPINGS:
            with self.subTest(name):
                copy = self.write(name, (PASTED / name).read_bytes().replace(b"\n", b"\r\n"))
                self.assertNotEqual(report(KERNEL, copy)["verdict"], "different")

    def test_an_error_has_the_line_of_the_file(self):
        for name in WRAPPINGS:
            with self.subTest(name):
                text = (PASTED / name).read_text().replace("0f40400000", "0f40400000 stray")
                line = text[:text.index("stray")].count("\n") + 1
                self.assertRegex(self.error(text), f"^in:{line}:\\d+: .*found 'stray'")

    def test_the_column_counts_the_prefix(self):
        text = (PASTED / "timed.log").read_text().replace("ret;", "ret ret ret;")
        column = next(line for line in text.splitlines() if "ret ret" in line).index("ret;") + 1
        self.assertIn(f"in:29:{column}: ", self.error(text))

    def test_a_finding_has_the_line_of_the_file(self):
        text = (PASTED / "joined_c.txt").read_text().replace("sm_80", "sm_70")
        text = text.replace("mul.f32", "tanh.approx.f32").replace(", 0f40400000", "")
        (problem,) = report("check", self.write("in", text), status=1)["problems"]
        self.assertEqual(problem["line"], text[:text.index("tanh")].count("\n") + 1)

    def test_a_module_that_is_cut_short_is_an_error_in_each(self):
        for name in WRAPPINGS:
            with self.subTest(name):
                text = (PASTED / name).read_text()
                self.error(text[:text.index("mul.f32")])

    def test_no_line_inside_a_module_is_skipped(self):
        two = MODULE + function("second", "")
        for stray in ("warning: out of memory", "...", "```"):
            for before in ("\tmul.f32", ".entry second", ".target"):
                text = "Output:\n" + two.replace(before, f"{stray}\n{before}") + "Done.\n"
                with self.subTest(stray=stray, before=before):
                    self.error(text)

    def test_a_line_of_another_writer_in_a_log_is_an_error(self):
        lines = (PASTED / "timed.log").read_text().splitlines(True)
        self.assertIn("in:21:1: ",
                      self.error("".join(lines[:20] + ["[other] ret;\n"] + lines[20:])))

    def test_a_damaged_header_does_not_make_a_fragment(self):
        for old, new in ((".version", "version"), (".version 8.0", ""), (".target sm_80", "")):
            self.error(MODULE.replace(old, new))

    def test_a_damaged_last_statement_is_not_prose(self):
        self.assertIn("found 'global'", self.error(MODULE + "global .u32 count = 1;\n"))
        self.assertIn("line 30 is not PTX", self.notes(self.profile(MODULE + "julia> x = 1;\n")))

    def test_a_prefix_cannot_drive_the_terminal(self):
        log = self.write("in", b"".join(b"\x07\xff| " + line
                                        for line in KERNEL.read_bytes().splitlines(True)))
        self.assertIn("prefix", self.notes(report("profile", log)))
        for command in ("profile", "show"):
            self.assertNotIn(b"\x07", run(command, "--format", "text", log).stdout)

    def test_a_macro_before_the_module_is_not_prose(self):
        self.assertIn("preprocessor", self.error("#define N 4\n" + MODULE))

    def test_a_string_that_never_ends_is_an_error(self):
        self.assertIn("in:1:7: this string never ends", self.error("ptx = `" + MODULE))

    def test_prose_may_stand_between_modules(self):
        data = self.profile(f"First:\n{MODULE}and now\nthe second:\n{MODULE}")
        self.assertEqual((len(data["modules"]), data["bytes"]), (2, 2 * len(MODULE)))

    def test_a_quotation_does_not_stand_in_for_the_module(self):
        text = "$ echo '.entry k()\\n{\\nret;\\n}' >other.ptx\n" + MODULE
        self.assertEqual(report(KERNEL, self.write("in", text))["verdict"], "identical")

    def test_a_plain_module_has_no_notes_whatever_its_comments_hold(self):
        comments = "/*\n\033[1m f(int)(\nadd.s32 %r1, %r1, 1;\nsee above */\n// \u00a0\n"
        data = self.profile(MODULE + comments)
        self.assertEqual(self.notes(data), "")

    def test_a_nul_before_the_last_line_end_is_formatting(self):
        data = report(KERNEL, self.write("in", MODULE + "\0\r\n"))
        self.assertEqual(causes(data), {"formatting": 3})

    def test_the_output_of_fatbinary(self):
        folder = ROOT / "tests/fixtures/input"
        data = report(folder / "scale.ptx", folder / "embedded_fatbin.inc")
        self.assertEqual(data["verdict"], "equivalent")
        text = (folder / "embedded_fatbin.inc").read_text()
        self.assertIn("in:11:8: expected a number",
                      self.error(re.sub(r"(ed50,.*\n\"\.quad )0x", r"\1x", text)))
        self.assertIn("damaged fat binary", self.error(re.sub(r"(ed50,.*\n).*\n", r"\1", text)))

    def test_source_code_is_not_taken_for_a_fragment(self):
        inline = '__device__ void f()\n{\nasm(R"(\nadd.s32 %0, %1, 1;\n)");\n}\n'
        self.assertIn("CUDA source", self.error(inline))
        self.error("class A {\n  java.util.List items;\n}\n")


class Fragments(Pasting):
    def test_sizes_are_those_of_the_text_and_the_report_says_what_was_assumed(self):
        for text, instructions in ((FUNCTION, 8), (EXPLORER, 8), (INSTRUCTIONS, 5)):
            data = self.profile(text)
            self.assertEqual((data["bytes"], data["instructions"]), (len(text), instructions))
            self.assertRegex(self.notes(data), "is a fragment, or .* truncated file")
            self.assertIn(b"is a fragment", run("show", self.folder / "in").stdout)

    def test_the_assembler_is_not_run_on_one(self):
        self.assertIn("needs a whole module",
                      str(report("profile", "--ptxas", self.write("in", FUNCTION))))

    def test_inputs_with_the_same_names_are_matched_by_name(self):
        text = "sub.f32 %f1, {};\nst.global.f32 [%rd1], %f1;\n".format
        for other, verdict in (("%f3, %f2", "different"), ("%f5, %f4", "equivalent")):
            data = self.compare_texts(text("%f2, %f3"), text(other))
            self.assertEqual(data["verdict"], verdict)
        patch = run("--patch", "--format", "text", self.write("a", text("%f2, %f3")),
                    self.write("b", text("%f3, %f2"))).stdout.decode()
        self.assertIn("-sub.f32 %f1, %f2, %f3;\n+sub.f32 %f1, %f3, %f2;", patch)

    def test_the_numbers_of_undeclared_registers_are_noise(self):
        for text in (EXPLORER, INSTRUCTIONS, "ld.f32 x, [a];\nst.f32 [a+4], x;\n"):
            renumbered = text.replace("%f1", "%f17").replace("%p1", "%p5").replace(" x", " y")
            self.assertEqual(self.compare_texts(text, renumbered)["verdict"], "equivalent")
            self.assertEqual(self.compare_texts(text, text.replace(".f32", ".b32"))["verdict"],
                             "different")

    def test_special_registers_are_not_renumbered(self):
        data = self.compare_texts("mov.u32 %r1, %envreg3;\n", "mov.u32 %r1, %envreg4;\n")
        self.assertEqual(data["verdict"], "different")

    def test_a_cause_is_found_in_bare_instructions(self):
        widened = "cvt.f64.f32 %fd1, %f1;\nmul.f64 %fd2, %fd1, 0d3FB999999999999A;\n" \
                  "cvt.rn.f32.f64 %f2, %fd2;"
        data = self.compare_texts(INSTRUCTIONS, re.sub("mul.f32.*", widened, INSTRUCTIONS))
        self.assertEqual(data["causes"][0]["id"], "double-precision")

    def test_labels_at_either_end_belong_to_the_code_and_headings_do_not(self):
        code = "LOOP:\n@p bra DONE;\nbra LOOP;\nDONE:\n"
        self.assertEqual(self.profile(f"Output:\n{code}That is all.\n")["bytes"], len(code))

    def test_instructions_may_end_with_the_brace_of_their_function(self):
        self.assertEqual(self.profile(INSTRUCTIONS + "ret;\n}\n")["instructions"], 6)

    def test_a_fragment_that_is_cut_off_is_an_error(self):
        for text in (FUNCTION[:-2], INSTRUCTIONS + "add.s32 %r1, %r", "1, %r2;\n" + INSTRUCTIONS):
            self.error(text)

    def test_a_function_without_its_callers_is_not_unused(self):
        data = self.compare_texts(FUNCTION, FUNCTION + function("helper", "", ".func"))
        self.assertNotIn("unused-functions", causes(data))

    def test_demangled_names_are_kept_as_they_stand(self):
        for name in ("k()", "void ns::k<float, 4>(float const*, int)",
                     "(anonymous namespace)::k(int)",
                     "V::operator()(int) const", "V operator<<(V, int)", "log(char const*, ...)",
                     "void run<f()::{lambda(int)#1}>(float (*) [4])", "k[abi:v1](int)"):
            callee = (f".func  (.param .b32 func_retval0) {name}(\n.param .b32 {name}_param_0\n)\n"
                      f"{{\n.shared .b8 {name}::tile[64];\n"
                      f"ld.param.u32 %r1, [{name}_param_0+4];\nret;\n}}\n")
            caller = f".entry caller()()\n{{\ncall.uni (retval0), \n{name}, \n(\nparam0\n);\n}}\n"
            for head in ("", HEAD):
                with self.subTest(name=name, head=head):
                    data = self.profile(head + callee + caller)
                    self.assertEqual({row["name"] for row in data["functions"]}, {name, "caller()"})
                    self.assertIn("demangled", self.notes(data))

    def test_a_module_may_have_only_its_variables_demangled(self):
        demangled = ".global .u32 ns::count;\n" + function("k", "ld.global.u32 %r1, [ns::count];")
        self.assertIn("demangled", self.notes(self.profile(HEAD + demangled)))
        plain = function("k", "ld.shared::cta.u32 %r1, [%rd1];")
        self.assertEqual(self.notes(self.profile(HEAD + plain)), "")


class Folders(Pasting):
    def test_whole_modules_are_read_and_fragments_and_templates_are_not(self):
        source = (PASTED / "raw_go.txt").read_text()
        for side, factor in (("old", "0f40400000"), ("new", "0f40800000")):
            self.write(f"{side}/k.go", source.replace("0f40400000", factor))
            self.write(f"{side}/template.go", source.replace("0f40400000", "{{.Factor}}"))
            self.write(f"{side}/notes.md", f"```\n{FUNCTION}```\n")
            self.write(f"{side}/inline.h", f"ptx = `{FUNCTION}`\n")
            self.write(f"{side}/snippet.txt", INSTRUCTIONS)
            self.write(f"{side}/snippet.ptx", INSTRUCTIONS.replace("0f40400000", factor))
        files = report(self.folder / "old", self.folder / "new")["files"]
        self.assertEqual(sorted(row["path"] for row in files), ["k.go", "snippet.ptx"])
