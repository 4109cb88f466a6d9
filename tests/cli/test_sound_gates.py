"""A gate never passes what it did not look at: limits, folders, and the files read and written."""
from reports import (COMPILED, CUSTOM, HEAD, ROOT, SDK, InFolder, function, not_on_windows, pair,
                     report, run)
from test_problems import MIRROR, OTHER_WARP, SYNC, WRITE, kernel, module as of_kernels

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

    @not_on_windows("links need a privilege there")
    def test_a_linked_folder_is_read_once(self):
        for side, body in zip(self.sides, ("", "st.global.u32 [%rd1], 1;")):
            tree = self.write(f"{side.name}-tree/far.ptx", HEAD + function("far", body)).parent
            for name, target in ("sub", tree), ("twice", tree), ("up", side.parent), ("self", side):
                (side / name).symlink_to(target)
            (tree / "back").symlink_to(side)
        data = report("--exit-code", *self.sides, status=1)
        self.assertEqual(len([row for row in data["files"] if row["status"] == "changed"]), 1)

    def test_check_says_when_it_left_a_source_out(self):
        self.assertTrue(report("check", "--no-ptxas", self.sides[0])["summary"].endswith("found."))
        self.write("old/other.cu", "__global__ void k() {}")
        self.assertIn("not all could be checked",
                      report("check", "--no-ptxas", self.sides[0])["summary"])


class Unseen(InFolder):
    """What no hazard, row or witness shows by itself."""

    def failures(self, *arguments):
        return " ".join(row["reason"] for row in report(*arguments, status=1)["failed_gates"])

    def test_check_names_an_instruction_that_nothing_has_judged(self):
        path = self.write("k.ptx", "frobnicate.s32 %r1, %r2;\nadd.s32 %r1, %r1, 1;")
        data = report("check", path)
        self.assertIn("not all could be checked", data["summary"])
        self.assertIn("the instruction frobnicate,", " ".join(data["notes"]))

    def test_a_debug_build_is_slower(self):
        a, b = pair("causes/debug-build")
        self.assertIn("without the optimiser", self.failures("--no-ptxas", "--deny=slower", a, b))
        self.assertEqual(report("--no-ptxas", "--deny=slower", b, a)["outlook"], "faster")

    def test_a_printf_is_slower_if_every_thread_comes_to_it(self):
        def printing(guard):
            return (HEAD + ".extern .func (.param .b32 r) vprintf(.param .b64 f, .param .b64 a);\n"
                    + function("k", ".reg .pred p; .reg .b32 v; ld.global.u32 v, [%rd1];\n"
                               f"setp.ne.u32 p, v, 0; {guard}\n"
                               "{ .param .b64 f; .param .b64 a; .param .b32 r;\n"
                               "call.uni (r), vprintf, (f, a); }\nEND: st.global.u32 [%rd1], v;"))

        quiet = HEAD + function("k", ".reg .b32 v; ld.global.u32 v, [%rd1];\n"
                                     "st.global.u32 [%rd1], v;")
        for guard, outlook in ("", "slower"), ("@p bra END;", "unknown"):
            self.assertEqual(self.compare_texts(quiet, printing(guard))["outlook"], outlook)

    def test_other_cubins_beside_the_same_ptx(self):
        content = (BINARIES / "plain.fatbin").read_bytes()
        at = content.index(b".nv.info")
        a = self.write("a.fatbin", content)
        b = self.write("b.fatbin", content[:at] + b"!" + content[at + 1:])
        self.assertIn("was not compared", self.failures("--exit-code", a, b))
        report("--exit-code", a, self.write("c.fatbin", content))

    def test_listings_without_constants_prove_nothing(self):
        listing = ROOT / "tests/fixtures/sass/a.cuobjdump"
        self.assertIn("constants", self.failures("--require=same", listing, listing))

    def test_an_old_race_may_hide_a_new_one(self):
        def side(name, barrier, more=""):
            body = f"{WRITE} {MIRROR} {SYNC} {WRITE} {barrier} {OTHER_WARP} {more}"
            return self.write(name, of_kernels(kernel(body)))

        gate = "--block=256", "--deny=data-race", side("a.ptx", SYNC)
        self.assertIn("would hide a new one", self.failures(*gate, side("b.ptx", "")))
        report(*gate, side("c.ptx", SYNC, "st.global.f32 [x], v;"))

    def test_a_barrier_behind_a_pointer(self):
        def side(name, guard):
            body = (".reg .pred p; .reg .b32 t; mov.u32 t, %tid.x; setp.lt.u32 p, t, 16;\n"
                    f"{guard}\nkind: .callprototype _ ();\ncall %rd1, (), kind;\n"
                    "END: st.global.u32 [%rd1], t;")
            return self.write(name, HEAD + function("f", "bar.sync 0;", ".visible .func")
                              + function("k", body))

        self.assertIn("barrier", self.failures("--deny=barrier", side("a.ptx", ""),
                                               side("b.ptx", "@p bra END;")))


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
