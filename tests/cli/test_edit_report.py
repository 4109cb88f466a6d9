"""The report of an edit: its table of kernels, instances, outlook and summary."""
import os
import re

from assembled import MOCK, PTXAS, WORK, charged, kernel, module
from reports import SAMPLES, InFolder, function, pair, report, run

STRIDED = (
    "mov.u32 %r1, %tid.x;\nmul.wide.u32 %rd2, %r1, 4096;\nld.param.u64 %rd3, [p];\n"
    "add.s64 %rd1, %rd3, %rd2;\n" + WORK
)
LOCAL = (
    ".local .b8 depot[16];\nmov.u64 %rd2, depot;\nadd.s64 %rd2, %rd2, %rd1;\n"
    "st.local.f32 [%rd2], %f1;\nld.local.f32 %f1, [%rd2+4];\n" + WORK
)
DIVIDE = "div.s32 %r1, %r1, %r2;\n" * 4 + "st.global.u32 [%rd1], %r1;\n"


def rows(width, made="aa 32 0", body=WORK):
    return kernel(f"_Z4rowsILi{width}EEvv", made, body).replace("()", "(.param .u64 p)", 1)


class Edit(InFolder):
    def page(self, *options):
        text = run("--format=text", *options, self.folder / "a.ptx", self.folder / "b.ptx").stdout
        return re.sub(" +", " ", text.decode())


class TheTable(Edit):
    def test_it_leads_and_bytes_of_ptx_are_left_out(self):
        self.compare_texts(
            module(kernel(), kernel("other", body="exit;")),
            module(
                kernel(made="abc 40 0", body=WORK + "bar.sync 0;"), kernel("other", body="exit;")
            ),
        )
        self.assertRegex(
            self.page(PTXAS),
            r"\n k unknown 32 -> 40 0 100%\* -> 75%\* registers 32 -> 48 sm_80\n\n1 other kernel is"
        )
        for form in "text", "markdown", "html":
            page = self.page(PTXAS, f"--format={form}")
            self.assertLess(
                page.index("occupancy<" if form == "html" else "occupancy"),
                page.index("What changed" if form == "html" else "Changes in"),
            )
            self.assertNotRegex(page, "% larger|confidence|id=cause-unexplained")

    def test_the_summary_counts_only_kernels_of_which_it_is_true(self):
        before, more = module(kernel("a"), kernel("b"), kernel("c", threads=128)), WORK * 2
        for a, b, said in (
            (kernel("a", "bb 32 0", more), kernel("b", "cc 32 0", more), "code of 2 kernels"),
            (kernel("a", "aa 32 0 16"), kernel("b"), "instructions of a stay the same"),
        ):
            data = self.compare_texts(before, module(a, b, kernel("c", threads=256)), PTXAS)
            self.assertIn("c", [row["name"] for row in data["ptxas"]["changed"]])
            self.assertIn(said, data["summary"])

    def test_instances_that_fared_alike_share_a_row(self):
        self.compare_texts(
            module(*(rows(n, f"aa {20 + n} 0") for n in range(1, 5))),
            module(*(rows(n, f"abb {22 + n} {64 * (n == 4)}", WORK * 2) for n in range(1, 5))),
        )
        page = self.page(PTXAS)
        self.assertIn(" rows<4> unknown 24 -> 26 0 -> 64 ", page)
        self.assertIn(" rows (3 instances) unknown 21..23 -> 23..25 0 100%* +50% ", page)

    def test_a_new_instance_stands_beside_its_nearest_sibling(self):
        old = rows(1, body="exit;") + rows(2)
        self.compare_texts(module(old), module(old, rows(3, body=WORK * 2)))
        self.assertIn(" rows<3>, new, like rows<2> 32 ", self.page(PTXAS))
        self.compare_texts(module(old), module(old, rows(3, "aa 128 0", WORK * 2)))
        self.assertRegex(self.page(PTXAS), r" rows<3>, new 128 .*\n beside rows<2> 32 ")

    def test_a_kernel_that_only_lies_elsewhere_is_unchanged(self):
        data = self.compare_texts(
            module(kernel()), module(kernel(made="bb 32 0"), kernel("n", body="trap;")), PTXAS
        )
        self.assertEqual([row["name"] for row in data["ptxas"]["changed"]], ["n", "k"])
        self.assertIn("1 other kernel is unchanged", self.page(PTXAS))


class Instances(Edit):
    def test_only_a_hazard_that_its_siblings_lack_is_charged(self):
        for body, expected in (STRIDED, []), (WORK, [("strided-access", "b")]):
            old = rows(1, body=body)
            self.assertEqual(
                charged(self.compare_texts(module(old), module(old, rows(2, body=STRIDED + WORK)))),
                expected,
            )

    def test_a_function_pairs_with_the_instance_that_has_its_code(self):
        def copy(name, kind):
            return function(
                name, f"ld.global.{kind} %r1, [%rd1];\nst.global.{kind} [%rd1+64], %r1;\n"
            )

        data = self.compare_texts(
            module(copy("_Z8copy_f32v", "f32")),
            module(copy("_Z4copyItEvv", "u16"), copy("_Z4copyIjEvv", "u32")),
        )
        self.assertEqual(
            [row["name"] for row in data["functions"] if "was" in row],
            ["void copy<unsigned int>()"],
        )

    def test_all_instances_follow_a_renamed_template(self):
        old = [function("_Z3oldILi1EEvv", WORK), function("_Z3oldILi2EEvv", DIVIDE)]
        new = [function("_Z3newILi1EEvv", WORK), function("_Z3newILi2EEvv", LOCAL)]
        data = self.compare_texts(module(*old), module(*new))
        self.assertEqual([row["status"] for row in data["functions"]], ["renamed"] * 2)

    def test_long_names_keep_what_tells_them_apart(self):
        names = [f"_Z4gemmI60{'L' * 60}Li{tile}EEvv" for tile in (64, 128)]
        self.compare_texts(
            module(*map(kernel, names)),
            module(*(kernel(name, "bb 40 0", WORK * 2) for name in names)),
        )
        self.assertRegex(self.page(PTXAS), r"(?s)gemm<\.\.\., 128>.*gemm<\.\.\., 64>")

    def test_the_debris_of_a_library_has_no_row(self):
        debris = (
            ".global .align 1 .b8 _ZN3lib3tagE[1];\n"
            "// kernel _ZN3lib5EmptyIvEEvv a 4 0\n.entry _ZN3lib5EmptyIvEEvv()\n{\nret;\n}\n"
        )
        data = self.compare_texts(module(kernel()), module(debris, kernel()), PTXAS)
        self.assertEqual((data["changes"], data["ptxas"]["changed"]), ([], []))


class Outlook(Edit):
    def test_it_follows_the_heavy_hazards(self):
        a, b = pair("hazards/strided-access")
        self.assertEqual(
            [report(*sides)["outlook"] for sides in ((a, b), (b, a), (a, a))],
            ["slower", "faster", "unknown"],
        )
        report("--deny=slower", "--no-ptxas", a, b, status=1)
        report("--deny=slower", "--no-ptxas", b, a)

    def test_one_hazard_on_each_side_is_mixed(self):
        data = self.compare_texts(
            module(function("p", DIVIDE), function("q", WORK)),
            module(function("p", WORK), function("q", DIVIDE)),
        )
        self.assertEqual(data["outlook"], "mixed")
        self.assertNotRegex(data["summary"], "likely|fewer slow|more slow")

    def test_a_cost_that_a_new_parameter_decides_is_light(self):
        guarded = (
            f"ld.param.u32 %r3, [p];\nsetp.eq.s32 %p1, %r3, 0;\n@%p1 bra SKIP;\n"
            f"{DIVIDE}SKIP:\n{WORK}"
        )
        new = function("k", guarded).replace("()", "(.param .u32 p)", 1)
        (hazard,) = self.compare_texts(module(function("k", WORK)), module(new))["hazards"]
        self.assertEqual(hazard["weight"], "light")
        self.assertIn("depends on the new parameter param_0", hazard["evidence"][0])

    def test_no_summary_has_more_than_three_sentences(self):
        for folder in SAMPLES.glob("*/*/b.ptx"):
            for sides in pair(folder.parent), pair(folder.parent)[::-1]:
                summary = report(*sides)["summary"]
                self.assertLessEqual(len(re.findall(r"\.( |$)", summary)), 3, summary)


class Barriers(Edit):
    def test_copies_from_an_unrolled_loop_have_not_moved(self):
        start, work = "mov.u32 %r1, %ntid.x;\n", WORK + "bar.sync 0;\n"
        step = "shr.u32 %r1, %r1, 1;\nsetp.eq.s32 %p1, %r1, 0;\n"
        loop = f"{start}again:\n{work}{step}@!%p1 bra again;\n"
        copies = start + f"{step}@%p1 bra done;\n{work}" * 8 + "done:\n"
        data = self.compare_texts(
            module(kernel(body=loop)), module(kernel(body=copies)), "--deny=barrier", status=1
        )
        self.assertNotRegex(" ".join(row["text"] for row in data["changes"]), "barrier.* moved")


class TheAssemblerDecides(Edit):
    def test_an_array_in_registers_is_no_local_memory(self):
        for stack, status in (0, 0), (16, 1):
            self.compare_texts(
                module(kernel()),
                module(kernel(made=f"bb 32 0 {stack}", body=LOCAL)),
                PTXAS,
                "--deny=local-memory",
                status=status,
            )

    def test_a_frame_that_did_not_grow_is_news_only_if_used_far_more(self):
        body, more = LOCAL + WORK * 40, "st.local.f32 [%rd2+8], %f1;\n"
        for accesses, stack, is_news in (5, 16, False), (5, 32, True), (12, 16, True):
            data = self.compare_texts(
                module(kernel(made="aa 32 0 16", body=body)),
                module(kernel(made=f"bb 32 0 {stack}", body=body + more * accesses)),
                PTXAS,
            )
            self.assertEqual(("local-memory", "b") in charged(data), is_news, (accesses, stack))

    def test_growth_is_its_doing_only_if_the_ptx_cannot_account_for_it(self):
        step = "add.f32 %f1, %f1, %f2;\n"
        for more, is_its_doing in (2, True), (50, False):
            self.compare_texts(
                module(kernel(made=f"{'a' * 100} 32 0", body=step * 600 + WORK)),
                module(kernel(made=f"{'b' * 160} 32 0", body=step * (600 + more) + WORK)),
            )
            self.assertEqual("doing" in self.page(PTXAS), is_its_doing)

    def test_every_warning_is_passed_on_and_a_loss_is_a_hazard(self):
        both = "// warns Stack size for 'k' cannot be determined\n"
        data = self.compare_texts(
            module(both, kernel()),
            module(both, "// warns 'setmaxnreg' ignored\n", kernel(body=WORK * 2, made="bb 32 0")),
            PTXAS,
        )
        self.assertEqual(
            data["notes"],
            [
                "ptxas warns of B: 'setmaxnreg' ignored",
                "ptxas warns of both sides: Stack size for 'k' cannot be determined",
            ],
        )
        self.assertEqual(
            (charged(data), len(data["b"]["ptxas"]["warnings"])), ([("assembler-warning", "b")], 2)
        )

    def test_a_gate_runs_it_or_fails(self):
        sides = self.write("a.ptx", module(kernel())), self.write(
            "b.ptx", module(kernel(made="bb 32 400", body=WORK * 2))
        )
        found = {**os.environ, "PATH": f"{MOCK.parent}{os.pathsep}{os.environ['PATH']}"}
        for gate in "spills", "slower":
            self.assertIn(
                "spills",
                report(f"--deny={gate}", *sides, env=found, status=1)["failed_gates"][0]["reason"],
            )
            report(f"--deny={gate}", *reversed(sides), env=found)
            data = report(f"--deny={gate}", "--ptxas=/no/ptxas", *reversed(sides), status=1)
            self.assertIn("needs the assembler", data["failed_gates"][0]["reason"])
        self.assertEqual(run("--deny=spills", "--no-ptxas", *sides).returncode, 2)

    def test_a_listing_gives_only_options_that_are_known_to_be_harmless(self):
        def listing(options):
            return (
                f"\nFatbin ptx code:\n================\narch = sm_80\nptxasOptions = {options}\n\n"
                + module(function("k", WORK))
            )

        data = self.compare_texts(listing(""), listing("-maxrregcount=32 --odd=file"), PTXAS)
        self.assertEqual(data["ptxas"]["changed"][0]["b"]["registers"], 32)
        self.assertIn("without --odd=file", " ".join(data["notes"]))
