"""`ptxdiff A B`: causes, hazards, functions and source lines."""
import re

from reports import (
    COMPILED,
    CUSTOM,
    HEAD,
    SAMPLES,
    SDK,
    InFolder,
    causes,
    function,
    hazards,
    pair,
    report,
)

WORK = "\n".join(f"fma.rn.f32 %f{i + 1}, %f{i}, 0f4{i:07X}, %f{i};" for i in range(30))
BODY = "ld.global.f32 %f1, [%rd1];\nmul.f32 %f2, %f1, %f1;\nst.global.f32 [%rd1], %f2;"
LOOP = "L{0}:\n{1}\nadd.s32 %r1, %r1, {2};\nsetp.lt.s32 %p1, %r1, %r2;\n@%p1 bra L{0};\n"


def compiled(a, b, *options):
    return report(*options, COMPILED / f"{a}.ptx", COMPILED / f"{b}.ptx")


class Causes(InFolder):
    def test_the_main_job(self):
        data = report(SDK, CUSTOM)
        first = data["causes"][0]
        self.assertEqual(data["delta"]["bytes"], CUSTOM.stat().st_size - SDK.stat().st_size)
        self.assertEqual(
            (first["id"], first["side"], first["confidence"]), ("precise-math", "b", "high")
        )
        self.assertGreater(first["bytes"], 0.9 * data["delta"]["bytes"])
        self.assertRegex(first["fix"], "custom.ptx.*--use_fast_math")
        self.assertRegex(first["evidence"][0], r"powf x3: \d{3} instructions against 9")
        self.assertIn(
            "sdk.ptx was built with --use_fast_math and custom.ptx was not", data["summary"]
        )
        self.assertIn({"name": "fast_math", "a": True, "b": False}, data["settings"])
        self.assertEqual(report(CUSTOM, SDK)["causes"][0]["fix"], first["fix"])

    def test_each_sample_has_its_cause_both_ways(self):
        folders = [f for f in (SAMPLES / "causes").iterdir() if f.name != "unexplained"]
        self.assertEqual(len(folders), 21)
        for folder in folders:
            with self.subTest(folder.name):
                a, b = pair(folder)
                data, found = report(a, b), causes(report(a, b))
                self.assertEqual(data["causes"][0]["id"], folder.name)
                self.assertTrue(data["causes"][0]["evidence"])
                self.assertAlmostEqual(found[folder.name] / data["delta"]["bytes"], 1, delta=0.2)
                self.assertEqual(causes(report(b, a)), {id: -size for id, size in found.items()})

    def test_an_edit_stays_unexplained_with_its_mix(self):
        body = BODY + "\nmov.u32 %r1, %tid.x;\n{}st.global.u32 [%rd2], %r1;"
        data = self.compare_texts(HEAD + function("k", body.format("")),
                                  HEAD + function("k", body.format("popc.b32 %r1, %r1;\n" * 2)))
        self.assertEqual(data["causes"], [])
        self.assertEqual(data["functions"][0]["mix"], {"popc": 2})
        self.assertRegex(data["summary"], r"^k: threadIdx.x became popc\(popc\(threadIdx.x\)\)")

    def test_fast_math_does_not_help_doubles(self):
        data = report(*pair("causes/double-precision"))
        self.assertIn("fast math will not help", data["summary"])
        self.assertIn("sinf for sin", data["causes"][0]["fix"])

    def test_a_routine_in_an_unrolled_loop_is_unrolling(self):
        data = compiled("precise", "unrolled")
        self.assertEqual(list(causes(data)), ["unrolling"])
        self.assertIn("not slower", data["causes"][0]["tradeoff"])

    def test_longer_steps_tell_unrolling_from_more_work(self):
        rolled = HEAD + function("k", LOOP.format(0, BODY, 1))
        for other, expected in (
            (LOOP.format(0, BODY * 4, 4), ["unrolling"]),
            (LOOP.format(0, BODY * 4, 1), []),
            (LOOP.format(0, BODY, 1) + LOOP.format(1, BODY, 1), []),
        ):
            self.assertEqual(
                list(causes(self.compare_texts(rolled, HEAD + function("k", other)))), expected
            )

    def test_the_evidence_counts_the_copies(self):
        data = self.compare_texts(
            *(HEAD + function("k", body) for body in (LOOP.format(0, BODY, 1), BODY * 6))
        )
        self.assertEqual(
            data["causes"][0]["evidence"],
            ["B has about 6 copies of a loop that A has once, in k (A line 11)"],
        )

    def test_an_added_call_is_not_blamed_on_a_flag(self):
        data = report(
            COMPILED / "precise.ptx",
            self.write(
                "b.ptx", (COMPILED / "precise.ptx").read_text().replace("ret;", "call sinf;\nret;")
            ),
        )
        self.assertEqual(data["causes"], [])
        self.assertEqual(data["functions"][0]["mix"], {"sinf()": 1})
        self.assertIn("render: 1 more call (sinf)", data["summary"])

    def test_two_causes_each_get_their_share(self):
        math, printf = (
            compiled(*two)["delta"]["bytes"]
            for two in (("fast", "precise"), ("precise", "tracing"))
        )
        found = causes(compiled("fast", "tracing"))
        self.assertAlmostEqual(found["precise-math"], math, delta=math / 20)
        self.assertAlmostEqual(found["printf"], printf, delta=printf / 5)

    def test_a_debug_build_is_one_cause(self):
        data = report(*pair("causes/debug-build"))
        self.assertEqual((list(causes(data)), data["hazards"]), (["debug-build"], []))
        self.assertIn("debug sections", " ".join(data["causes"][0]["evidence"]))

    def test_another_toolchain_is_stated_at_low_confidence(self):
        data = report(*pair("causes/toolchain"))
        self.assertEqual(data["causes"][0]["confidence"], "low")
        self.assertIn("toolchain differs", data["summary"])

    def test_line_ends_are_formatting_beside_another_cause(self):
        found = causes(
            report(SDK, self.write("b.ptx", CUSTOM.read_bytes().replace(b"\n", b"\r\n")))
        )
        lines = CUSTOM.read_bytes().count(b"\n")
        self.assertAlmostEqual(found["formatting"], lines, delta=lines / 2)
        self.assertEqual(next(iter(found)), "precise-math")

    def test_the_fix_fits_the_producer(self):
        def as_triton(path):
            return (
                re.sub("NVIDIA NVVM Compiler", "LLVM NVPTX Back-End", path.read_text())
                + ".extern .shared .b8 global_smem[];\n"
            )

        data = self.compare_texts(*map(as_triton, pair("causes/precise-math")))
        self.assertEqual(data["b"]["build"]["producer"], "triton")
        self.assertNotIn("--use_fast_math", data["summary"] + data["causes"][0]["fix"])


class Lookalikes(InFolder):
    """Ordinary edits that share symptoms with a cause."""

    def causes_between(self, a, b):
        return list(causes(self.compare_texts(HEAD + function("k", a), HEAD + function("k", b))))

    def test_a_loop_replaced_by_other_code_is_not_unrolling(self):
        other = BODY * 3 + "\nsqrt.approx.f32 %f3, %f2;\nadd.f32 %f3, %f3, %f1;" * 5
        self.assertEqual(self.causes_between(LOOP.format(0, BODY, 1), other), [])

    def test_a_small_loop_proves_nothing_between_two_compilers(self):
        step = "\nld.global.f32 %f1, [%rd1];\nadd.f32 %f2, %f2, %f1;"
        banner = "// Cuda compilation tools, release {0}, V{0}.1\n"
        for release, is_named in ("11.8", True), ("12.9", False):
            data = self.compare_texts(
                banner.format("11.8") + HEAD + function("k", LOOP.format(0, step, 1)),
                banner.format(release) + HEAD + function("k", step * 12),
            )
            self.assertEqual("unrolling" in causes(data), is_named)

    def test_more_pointers_in_a_loop_are_not_longer_steps(self):
        more = BODY * 3 + "\nadd.s64 %rd2, %rd2, 4;\nadd.s64 %rd3, %rd3, 4;"
        self.assertEqual(self.causes_between(LOOP.format(0, BODY, 1), LOOP.format(0, more, 1)), [])

    def test_64_bit_arithmetic_is_indexing_only_if_an_address_needs_it(self):
        narrow, wide = "mul.lo.s32 %r1, %r1, %r2;\n" * 3, "mul.lo.s64 %rd2, %rd2, %rd3;\n" * 4
        narrow += "st.global.b64 [%rd1], %f1;"
        for use, expected in ("[%rd2], %f1", ["wide-index"]), ("[%rd1], %rd2", []):
            self.assertEqual(self.causes_between(narrow, f"{wide}st.global.b64 {use};"), expected)

    def test_more_64_bit_arithmetic_is_not_called_a_widening(self):
        wide, store = "mul.lo.s64 %rd2, %rd2, %rd3;\n", "st.global.b64 [%rd2], %f1;"
        narrow = "mul.lo.s32 %r1, %r1, %r2;\n"
        data = self.compare_texts(
            HEAD + function("k", narrow * 4 + wide + store), HEAD + function("k", wide * 6 + store)
        )
        self.assertEqual(
            [row["text"] for row in data["changes"] if row["kind"] == "type"],
            ["6 of the multiplications, divisions and comparisons are in 64 bits, was 1."],
        )

    def test_a_gather_is_not_a_split_vector(self):
        vector = "ld.global.v4.f32 {%f1, %f2, %f3, %f4}, [%rd1];"
        for address, expected in ("%rd1+{}0", ["scalar-access"]), ("%rd{}", []):
            scalars = "\n".join(f"ld.global.f32 %f{i}, [{address.format(i)}];" for i in range(4))
            self.assertEqual(self.causes_between(vector, scalars), expected)

    def test_a_kernel_that_was_renamed_and_grew_is_not_an_extra_one(self):
        data = self.compare_texts(
            HEAD + function("old", WORK), HEAD + function("new", WORK + BODY * 6)
        )
        self.assertNotIn("extra-functions", causes(data))

    def test_flags_are_named_even_where_they_cost_no_bytes(self):
        def dividing(mnemonic):
            return HEAD + function("k", f"{mnemonic}.f32 %f1, %f2, %f3;")

        for other, sentence in (
            ("div.approx.ftz", "b.ptx was built with --use_fast_math and a.ptx was not"),
            ("div.rn.ftz", "Only b.ptx flushes subnormal floats to zero"),
            ("div.full", "Only a.ptx divides at full precision"),
        ):
            self.assertIn(
                sentence, self.compare_texts(dividing("div.rn"), dividing(other))["summary"]
            )


class Hazards(InFolder):
    def test_none_where_nothing_could_be_better(self):
        double, load = "mul.f64 %rd1, %rd1, %rd2;\n", "ld.global{}.f32 %f1, [%rd1];"
        data = self.compare_texts(HEAD + function("k", double), HEAD + function("k", double * 5))
        self.assertEqual(data["hazards"], [])
        data = self.compare_texts(
            HEAD + function("k", load.format(".nc")),
            HEAD.replace("sm_70", "sm_30") + function("k", load.format("")),
        )
        self.assertEqual(data["hazards"], [])

    def test_each_sample_has_its_hazard(self):
        both = ["double-precision", "local-memory", "scalar-access", "no-fma"]
        for folder in [*(SAMPLES / "hazards").iterdir(), *(SAMPLES / "causes" / id for id in both)]:
            if folder.name in ("spills", "assembler-warning"):
                continue  # it needs ptxas; tests/full has it
            with self.subTest(folder.name):
                ((id, (a, b)),) = hazards(report(*pair(folder))).items()
                self.assertEqual((id, a), (folder.name, 0))
                self.assertEqual(hazards(report(*reversed(pair(folder)))), {id: (b, 0)})

    def test_routines_raise_none(self):
        self.assertEqual(compiled("fast", "precise")["hazards"], [])

    def test_equal_sizes_still_get_an_answer(self):
        data = self.compare_texts(
            *(HEAD + function("k", f"{op}.s32 %r1, %r2, %r3;") for op in ("add", "div"))
        )
        self.assertEqual((data["delta"]["bytes"], hazards(data)), (0, {"integer-division": (0, 1)}))
        self.assertEqual([row["name"] for row in data["functions"]], ["k"])

    def test_a_wide_division_counts_once(self):
        a, b = pair("causes/wide-index")
        self.assertIn("div.u32", b.read_text())
        self.assertEqual(*hazards(report(a, b))["integer-division"])


class Functions(InFolder):
    def statuses(self, a, b, *options):
        data = self.compare_texts(HEAD + a, HEAD + b, *options)
        return {row["name"]: (row["status"], row.get("was")) for row in data["functions"]}

    def test_matching_by_name_without_noise(self):
        a, b = (
            function(f"_ZN29_GLOBAL__N__{digest}_4_s_cu_k2akEv", body)
            for digest, body in (("38cebf3f", BODY), ("0123abcd", WORK))
        )
        self.assertEqual([status for status, _ in self.statuses(a, b).values()], ["changed"])

    def test_matching_by_likeness(self):
        found = self.statuses(
            function("old", WORK) + function("gone", BODY * 5),
            function("new", WORK + "\nnot.b32 %r1, %r1;") + function("fresh", "exit;"),
        )
        self.assertEqual(
            found, {"new": ("renamed", "old"), "gone": ("removed", None), "fresh": ("added", None)}
        )

    def test_template_instances_share_a_row(self):
        (row,) = compiled("precise", "instances")["functions"]
        self.assertEqual(
            (row["name"], row["instances"], row["cause"]), ("scale<*>", 3, "extra-functions")
        )

    def test_long_lists_end_in_a_row_for_the_rest(self):
        many = "".join(function(f"k{i}x", BODY * i) for i in range(9))
        self.assertEqual(
            list(self.statuses("", many, "--top", "2")), ["k8x", "k7x", "(7 more functions)"]
        )

    def test_function_narrows_the_comparison(self):
        data = self.compare_texts(
            HEAD + function("same", BODY) + function("other", BODY),
            HEAD + function("same", BODY) + function("other", WORK),
            "--function",
            "same",
        )
        self.assertEqual((data["verdict"], data["delta"]["bytes"]), ("equivalent", 0))

    def test_source_lines_with_line_info_on_either_side(self):
        for a, b in (
            ("fast_lines", "precise_lines"),
            ("fast", "precise_lines"),
            ("fast_lines", "precise"),
        ):
            data = compiled(a, b)
            lines = {row["source"]: row for row in data["source_lines"][:2]}
            self.assertEqual(set(lines), {"changes.cu:3", "changes.cu:16"}, (a, b))
            self.assertEqual(lines["changes.cu:3"]["inlined_at"], "changes.cu:21")
            self.assertGreater(lines["changes.cu:16"]["bytes"], 2500)
            self.assertIn("changes.cu:", " ".join(data["causes"][0]["evidence"]))

    def test_lines_that_only_moved_are_not_listed(self):
        def located(*bodies, first):
            return (
                HEAD
                + '.file 1 "k.cu"\n'
                + function(
                    "k", "\n".join(f".loc 1 {first + i} 1\n{body}" for i, body in enumerate(bodies))
                )
            )

        data = self.compare_texts(
            located(BODY, WORK, first=10), located(BODY, WORK + BODY, first=14)
        )
        self.assertEqual(
            [(row["source"], row["instructions"]) for row in data["source_lines"]], [("k.cu:15", 3)]
        )
