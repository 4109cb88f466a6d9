"""What an edit did: the cases in tests/changes, and what is made of the rows of `changes`."""
import unittest

from renew_changes import all_cases, rows_as_text
from reports import HEAD, ROOT, InFolder, function, report, run

COMMIT = [ROOT / "samples/commit" / name for name in ("a.ptx", "b.ptx")]
LOADS = "ld.global.f32 %f1, [%rd1];\nld.global.f32 %f2, [%rd1+4];\n"
STORE = "st.global.f32 [%rd2], %f3;\n"
BARRIER = "bar.sync 0;\n"


def kernel(name, parameters, body):
    return (f".visible .entry {name}({parameters})\n{{\n.reg .b32 %r<9>;\n"
            f".reg .f32 %f<9>;\n.reg .b64 %rd<9>;\n{body}ret;\n}}\n")


def rows(data):
    return [(row["kind"], row["text"]) for row in data["changes"]]


class Cases(unittest.TestCase):
    """`make renew-changes` rewrites what is expected. Read its diff against the sources."""
    maxDiff = None

    def test_each_has_the_expected_rows(self):
        self.assertTrue(all_cases())
        for case in all_cases():
            with self.subTest(case.name):
                self.assertEqual((case / "expected.txt").read_text(),
                                 rows_as_text(report(case / "a.ptx", case / "b.ptx")))

    def test_no_ptx_names_a_folder(self):
        for case in all_cases():
            for path in case.glob("*.ptx"):
                self.assertNotRegex(path.read_text(), r'\.file.*/|\.section\s+\.debug_info', path)


class Reports(InFolder):
    def test_instances_share_a_row_and_come_before_new_kernels(self):
        def module(body):
            return HEAD + "".join(kernel(f"_Z4scanI{t}Evv", "", body) for t in "fdi")
        data = self.compare_texts(module(STORE),
                                  module(BARRIER + STORE) + kernel("added", "", STORE * 40))
        self.assertEqual([(r["function"], r["instances"], r["kind"]) for r in data["changes"]],
                         [("scan", 3, "barrier"), ("added", 1, "function")])

    def test_a_kernel_changes_with_the_string_that_it_names(self):
        old = (HEAD + ".global .b8 $str[3] = {104, 10};\n" + kernel("other", "", STORE)
               + kernel("k", "", "mov.u64 %rd2, $str;\n" + STORE))
        data = self.compare_texts(old, old.replace("104", "105"))
        self.assertEqual(data["unchanged_kernels"], 1)
        self.assertIn(("constant", 'The string "i\\n" is new.'), rows(data))

    def test_a_kernel_counts_once_for_all_its_targets(self):
        def build(*edited_targets):
            return "".join(
                HEAD.replace("sm_70", target) + kernel("same", "", STORE)
                + kernel("k", "", "bar.sync 0;\n" * (target in edited_targets) + STORE)
                for target in ("sm_70", "sm_80", "sm_90"))
        for edited, unchanged in ([], 2), (["sm_80"], 1), (["sm_70", "sm_80", "sm_90"], 1):
            data = self.compare_texts(build(), build(*edited))
            self.assertEqual(data["unchanged_kernels"], unchanged, edited)
        self.assertIn("1 other kernel is unchanged", data["summary"])

    def test_kernels_of_one_name_in_two_files_are_two(self):
        for name in "old/x.ptx", "old/y.ptx", "new/x.ptx", "new/y.ptx":
            self.write(name, HEAD + kernel("k", "", STORE))
        self.assertEqual(report(self.folder / "old", self.folder / "new")["unchanged_kernels"], 2)

    def test_the_gravest_change_leads_with_its_source_line(self):
        data = report(*COMMIT)
        self.assertEqual([(r["kind"], r["source"], r["source_side"]) for r in data["changes"]],
                         [("barrier", ["smooth.cu:18"], "a"), ("constant", ["smooth.cu:15"], "b")])
        self.assertRegex(data["summary"],
                         r"^Data race in smooth: .* is gone \(smooth.cu:18 in A\)\. "
                         r"smooth: 1 fewer barrier \(__syncthreads\), in a loop\. "
                         r"1 other kernel is unchanged\.$")

    def test_many_fast_divisions_are_no_flag(self):
        old = LOADS + "div.rn.f32 %f3, %f1, %f2;\n" + STORE
        new = old + ("div.approx.f32 %f3, %f3, %f2;\n" + STORE) * 30
        data = self.compare_texts(HEAD + function("k", old), HEAD + function("k", new))
        self.assertEqual(data["settings"], [])

    def test_every_format_has_them(self):
        for name in "text", "markdown", "html":
            self.assertIn(b"1 fewer barrier", run("--format", name, *COMMIT).stdout)

    def test_a_build_option_is_no_edit(self):
        for cause in "precise-math", "debug-build", "line-info", "no-fma", "unoptimised":
            folder = ROOT / "samples/causes" / cause
            kinds = {kind for kind, _ in rows(report(folder / "a.ptx", folder / "b.ptx"))}
            is_optimised = cause not in ("debug-build", "unoptimised")
            self.assertLessEqual(kinds, set() if is_optimised else {"unknown"}, cause)

    def test_an_improvement_is_told_as_one(self):
        folder = ROOT / "samples/causes/double-precision"
        summary = report(folder / "b.ptx", folder / "a.ptx")["summary"]
        self.assertRegex(summary, "likely to be faster.*No longer computes in double")
        self.assertNotIn("not intended", summary)

    def test_every_format_names_a_filter(self):
        for name in "yaml", "json", "text", "markdown", "html":
            for command in COMMIT, ["profile", COMMIT[0]]:
                self.assertIn(b"sm*th", run("--format", name, "--function", "sm*th", *command)
                              .stdout.replace(b"\\", b""), name)

    def test_deny_takes_a_kind(self):
        denied = run("--deny", "barrier", *COMMIT)
        self.assertEqual(denied.returncode, 1)
        self.assertIn(b"kind barrier", denied.stdout)
        self.assertEqual(run("--deny", "signature", *COMMIT).returncode, 0)

    def test_a_kind_shares_the_lesson_of_its_namesake(self):
        self.assertIn(b"As a kind of change", run("explain", "--format", "json", "call").stdout)
        self.assertIn(b"param_0", run("explain", "--format", "json", "signature").stdout)


class Callers(InFolder):
    """Five kernels with one constant each, as if from an inlined helper."""

    def text(self, location):
        a = HEAD + '.file 1 "k.cu"\n' + "".join(
            function(f"k{i}", LOADS + location(i) + "mul.f32 %f3, %f1, 0.5;\n" + STORE)
            for i in range(5))
        self.files = self.write("a.ptx", a), self.write("b.ptx", a.replace("0.5", "0.25"))
        return run("--format", "text", *self.files).stdout.decode()

    def test_an_edit_to_one_line_is_told_once(self):
        text = self.text(lambda i: ".loc 1 7 1\n")
        self.assertIn("k0, k1, k2, and 2 more: 0.5 -> 0.25.\n", text)
        self.assertEqual(text.count("Changes in:"), 1)
        self.assertNotIn("more function", text)
        self.assertEqual(len(report(*self.files)["changes"]), 5)

    def test_edits_to_other_lines_or_to_unknown_ones_stay_apart(self):
        for location in (lambda i: f".loc 1 {7 + i} 1\n", lambda i: ""):
            self.assertEqual(self.text(location).count("Changes in:"), 5)
