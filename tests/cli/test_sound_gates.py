"""A gate never passes what it did not look at: limits, folders, and the files read and written."""
from reports import (COMPILED, CUSTOM, HEAD, ROOT, SDK, InFolder, function, not_on_windows, report,
                     run)

BINARIES = ROOT / "tests/fixtures/input"
MODULE = HEAD + function("k", "")


class GrowthLimits(InFolder):
    def test_each_limit_applies_in_either_order(self):
        for limits, failures in (("100 900%", 1), ("900% 100", 1), ("100 10%", 2),
                                 ("900% 999999", 0)):
            options = [f"--max-growth={limit}" for limit in limits.split()]
            data = report(*options, SDK, CUSTOM, status=min(failures, 1))
            self.assertEqual(len(data.get("failed_gates", [])), failures, limits)

    def test_a_later_limit_does_not_hide_a_malformed_one(self):
        self.assertEqual(run("--max-growth=ten", "--max-growth=10", SDK, SDK).returncode, 2)


class Edits(InFolder):
    """An edit that brings a cause into a function fails the gate, though the cause has no bytes."""

    def status(self, cause, a, b):
        return run("--deny", cause, self.write("a.ptx", a), self.write("b.ptx", b)).returncode

    def test_a_new_routine(self):
        plain, one, two = ((COMPILED / f"routines_{n}.ptx").read_text() for n in range(3))
        for fewer, more in ((plain, one), (one, two)):
            self.assertEqual(self.status("precise-math", fewer, more), 1)
            self.assertEqual(self.status("precise-math", more, fewer), 0)

    def test_new_doubles_but_not_those_of_an_inlined_callee(self):
        work = ".reg .f64 %fd1;\nld.global.f64 %fd1, [%rd1];\nmul.f64 %fd1, %fd1, %fd1;\n" \
               "st.global.f64 [%rd1], %fd1;"
        with_doubles = HEAD + function("k", work)
        self.assertEqual(self.status("double-precision", MODULE, with_doubles), 1)
        calling = HEAD + function("f", work, ".func") + function("k", "call f, ();")
        self.assertEqual(self.status("double-precision", calling, with_doubles), 0)


class Folders(InFolder):
    def setUp(self):
        super().setUp()
        self.sides = [self.write(f"{side}/k.ptx", MODULE).parent for side in ("old", "new")]

    def test_damage_is_an_error_whatever_the_case_of_the_extension(self):
        for name in ("W.PTX", "w.Ptx"):
            for content in ("", "not a module\n"):
                path = self.write("new/" + name, content)
                done = run("--exit-code", *self.sides)
                self.assertEqual(done.returncode, 2)
                self.assertIn(name.encode(), done.stderr)
                path.unlink()

    def test_macos_attributes_are_skipped(self):
        self.write("new/._k.ptx", b"\0\5\x16\7\0\2\0\0Mac OS X")
        self.assertEqual(report(*self.sides)["verdict"], "identical")

    def test_gpu_code_without_ptx_is_named_in_the_summary(self):
        self.write("new/m.o", b"\x7fELF\0\0\0\0" + (BINARIES / "machine_code.fatbin").read_bytes())
        self.write("new/host.o", b"\x7fELF" + bytes(60))
        for name in ("scale.cubin", "scale.optixir"):
            self.write("old/" + name, (BINARIES / name).read_bytes())
        summary = report(*self.sides)["summary"]
        for name in ("new/m.o", "old/scale.cubin", "old/scale.optixir"):
            self.assertIn(name, summary)
        self.assertNotIn("host.o", summary)


class Destinations(InFolder):
    @not_on_windows("it has no /dev/stdout")
    def test_a_report_is_appended_to_a_log_that_the_caller_opened(self):
        expected = b"earlier\n" + run("profile", SDK).stdout
        for stream in ("stdout", "stderr", None):
            log = self.write("log", "earlier\n")
            with log.open("ab") as opened:
                path = f"/dev/{stream}" if stream else f"/dev/fd/{opened.fileno()}"
                passed = {stream: opened} if stream else {"pass_fds": [opened.fileno()]}
                self.assertEqual(run("profile", SDK, "-o", path, **passed).returncode, 0)
                opened.write(b"later\n")
            self.assertEqual(log.read_bytes(), expected + b"later\n", path)


class Verdicts(InFolder):
    def test_exported_names_that_only_look_like_a_compilers_tag_differ(self):
        a, b = (HEAD + function(f"_Z14_INTERNAL_{name}v", "", ".visible .entry")
                for name in ("fast", "slow"))
        self.assertEqual(self.compare_texts(a, b)["verdict"], "different")

    def test_a_kernel_changes_with_the_alias_that_it_calls(self):
        def module(aliasee, value=1):
            bodies = (function(name, f"st.global.u32 [%rd1], {n};", ".visible .func")
                      for name, n in (("f", value), ("g", 2)))
            return (HEAD + "".join(bodies) + f".visible .func h();\n.alias h, {aliasee};\n" +
                    function("k", "call h, ();") + function("other", ""))

        for edited in (module("g"), module("f", 3)):
            self.assertEqual(self.compare_texts(module("f"), edited)["unchanged_kernels"], 1)
            for name, verdict in (("k", "different"), ("other", "equivalent")):
                data = self.compare_texts(module("f"), edited, "--function", name)
                self.assertEqual(data["verdict"], verdict)
