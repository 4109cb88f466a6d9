"""Whether the results are the same: the cases in tests/results, and what is made of a proof."""
import re
import unittest

from renew_changes import PROOF_CASES, all_cases
from reports import CUSTOM, HEAD, SDK, InFolder, report, run

STATED = re.compile(r"// results: (\w+)(?:; same when (.*)|.*)\n"
                    r"(?:OF_X\(|KERNEL (?:\S*_bounds__\S* )?)(\w+)")
LOAD = "ld.global.f32 %f1, [%rd1];\nld.global.f32 %f2, [%rd1+4];\nld.global.f32 %f3, [%rd1+8];\n"
STORE = "st.global.f32 [%rd1], %f5;\n"


def kernel(body, name="k", head=".visible .entry", attributes=""):
    return (f"{head} {name}(.param .u64 p) {attributes}\n{{\n.reg .b32 %r<9>;\n.reg .f32 %f<9>;\n"
            f".reg .b64 %rd<9>;\n.reg .pred %p<9>;\nld.param.u64 %rd1, [p];\n{body}\nret;\n}}\n")


def arithmetic(body, **options):
    return kernel(LOAD + body + "\n" + STORE, **options)


def sides(case):
    return PROOF_CASES / case / "a.ptx", PROOF_CASES / case / "b.ptx"


def proofs(data):
    return {row["function"]: row for row in data["proofs"]}


SUM = arithmetic("add.f32 %f4, %f1, %f2;\nadd.f32 %f5, %f4, %f3;")
COMMUTED = arithmetic("add.f32 %f4, %f2, %f1;\nadd.f32 %f5, %f3, %f4;")
REGROUPED = arithmetic("add.f32 %f4, %f3, %f2;\nadd.f32 %f5, %f4, %f1;")
OTHER = arithmetic("mul.f32 %f4, %f1, %f1;\nmax.f32 %f5, %f4, %f4;\nbar.sync 0;")


class Cases(unittest.TestCase):
    def test_each_kernel_has_the_results_that_its_source_states(self):
        self.assertTrue(all_cases(PROOF_CASES))
        for case in all_cases(PROOF_CASES):
            source = (case / "source.cu").read_text()
            stated = {name: (results, when or None)
                      for results, when, name in STATED.findall(source)}
            self.assertEqual(len(stated), source.count("// results:"))
            with self.subTest(case.name):
                found = proofs(report(*sides(case.name)))
                self.assertEqual({name: (row["results"], row.get("same_when"))
                                  for name, row in found.items()}, stated)
            with self.subTest(case.name, swapped=True):
                found = proofs(report(*reversed(sides(case.name))))
                self.assertEqual({name: row["results"] for name, row in found.items()},
                                 {name: results for name, (results, _) in stated.items()})

    def test_the_one_value_that_differs_has_its_line(self):
        lines = (PROOF_CASES / "edits/source.cu").read_text().splitlines()
        line = next(n for n, text in enumerate(lines, 1) if "float w =" in text)
        row = proofs(report(*sides("edits")))["one_slip"]
        self.assertEqual(row["differs_at"]["b"], f"source.cu:{line}")

    def test_rounding_names_the_operations_and_their_error(self):
        row = proofs(report(*sides("fast-math")))["sigmoid"]
        self.assertEqual(row["less_exact"], "b")
        errors = {each["operation"]: each["error"] for each in row["operations"]}
        self.assertIn("2 ulp", errors["ex2.approx"])
        self.assertIn(".ftz", errors)
        found = proofs(report(*sides("precision")))
        self.assertEqual(found["wider_sum"]["less_exact"], "a")
        self.assertEqual(found["double_literal"]["less_exact"], "b")
        self.assertNotIn("less_exact", found["regrouped"])

    def test_the_less_exact_side_is_named_before_the_fix(self):
        text = " ".join(run("--format", "text", SDK, CUSTOM).stdout.decode().split())
        self.assertRegex(text, r"(A|sdk\.ptx) is less exact.*Fix:")


class Soundness(InFolder):
    def results(self, a, b):
        return self.compare_texts(HEAD + a, HEAD + b)["results"]

    def test_floats_commute_and_do_not_regroup(self):
        self.assertEqual(self.results(SUM, COMMUTED), "same")
        self.assertEqual(self.results(SUM, REGROUPED), "rounding")

    def test_what_only_rounds_differently_is_never_the_same(self):
        product, added = "mul.f32 %f4, %f1, %f2;\n", "add.f32 %f5, %f4, %f3;"
        quotient = "div.rn.f32 %f3, %f3, %f1;\n"  # ptxas makes branches of it
        compared = "setp.lt{}.f32 %p1, %f1, %f2;\nselp.f32 %f5, %f1, %f3, %p1;"
        pairs = [
            (product + added, "fma.rn.f32 %f5, %f1, %f2, %f3;"),
            (product + added, product.replace("mul", "mul.rn") + added),
            (product + added, product + "bra L;\nL:\n" + added),
            (product + added, product + "@%p1 mov.u32 %r1, 1;\n" + added),
            (quotient + product + added, product + quotient + added),
            ("rcp.approx.f32 %f5, %f1;", "div.approx.f32 %f5, 0f3F800000, %f1;"),
            (compared.format(""), compared.format(".ftz")),
        ]
        for a, b in pairs:
            with self.subTest(b):
                self.assertEqual(self.results(arithmetic(a), arithmetic(b)), "rounding")

    def test_a_product_that_ptxas_may_merge_with_its_scaling_must_stand_alike(self):
        def scaled(product, factor):
            return arithmetic(f"{product}\nmul.rn.f32 %f5, %f4, {factor};")
        plain, commuted = "mul.f32 %f4, %f1, %f2;", "mul.f32 %f4, %f2, %f1;"
        negated = "neg.f32 %f6, %f1;\nmul.f32 %f7, %f6, %f2;\nneg.f32 %f4, %f7;"
        two, three = "0f40000000", "0f40400000"
        self.assertEqual(self.results(scaled(plain, two), scaled(negated, two)), "rounding")
        self.assertEqual(self.results(scaled(plain, two), scaled(commuted, two)), "same")
        self.assertEqual(self.results(scaled(plain, three), scaled(negated, three)), "same")

    def test_a_rounding_towards_one_side_is_meant(self):
        a, b = (arithmetic(f"add.{mode}.f32 %f5, %f1, %f2;") for mode in ("rm", "rp"))
        self.assertEqual(self.results(a, b), "unknown")

    def test_a_register_that_nothing_wrote_is_no_other_value(self):
        guarded = "setp.lt.f32 %p1, %f1, %f2;\n@%p1 mov.f32 %f5, %f3;"
        self.assertEqual(self.results(arithmetic(guarded), arithmetic("mov.f32 %f5, %f3;")),
                         "unknown")

    def test_a_loop_that_never_ends_is_no_idle_one(self):
        self.assertEqual(self.results(kernel("L: bra L;"), kernel("")), "unknown")

    def test_other_required_blocks_are_other_launches(self):
        a, b = (kernel(LOAD + STORE, attributes=f".reqntid {n}") for n in (128, 256))
        self.assertEqual(self.results(a, b), "unknown")
        self.assertEqual(self.results(a.replace("reqntid", "maxntid"),
                                      b.replace("reqntid", "maxntid")), "same")

    def test_the_host_knows_a_variable_by_its_name(self):
        a, b = (f".const .f32 {name};\n" + arithmetic(f"ld.const.f32 %f5, [{name}];")
                for name in ("gain", "bias"))
        self.assertEqual(self.results(a, b), "unknown")

    def test_an_exported_function_is_judged_by_what_it_returns(self):
        def function(body):
            return (".visible .func (.param .b32 r) f(.param .b32 x)\n{\n.reg .b32 %r<3>;\n"
                    f"ld.param.b32 %r1, [x];\n{body}\nst.param.b32 [r], %r2;\nret;\n}}\n")
        twice = function("add.s32 %r2, %r1, %r1;")
        self.assertEqual(self.results(twice, function("shl.b32 %r2, %r1, 1;")), "same")
        self.assertEqual(self.results(twice, function("shl.b32 %r2, %r1, 2;")), "unknown")

    def test_a_kernel_changes_with_what_it_calls(self):
        def module(number):
            return (".global .u32 g;\n.func f()\n{\n" f"st.global.u32 [g], {number};\nret;\n}}\n"
                    + kernel("call f, ();") + kernel(LOAD + STORE, name="other"))
        data = self.compare_texts(HEAD + module(1), HEAD + module(2))
        self.assertEqual([(row["function"], row["results"]) for row in data["proofs"]],
                         [("k", "unknown")])

    def test_operands_that_ptxas_would_refuse_are_no_harm(self):
        for body in ("setp.lt.u32 %p1, %r1, {%f1, %rd1};\nselp.f32 %f5, %f1, %f2, %p1;",
                     "neg.f32 %f4;\nsub.f32 %f5, %f1, %f4;"):
            self.assertEqual(self.results(SUM, arithmetic(body)), "unknown")

    def test_what_stops_a_proof_is_told(self):
        stops = {"mov.u32 %r1, %clock;\nst.global.u32 [%rd1], %r1;": "clock",
                 "q: .callprototype _ ();\ncall %rd1, (), q;": "through a pointer"}
        for body, words in stops.items():
            with self.subTest(words):
                data = self.compare_texts(HEAD + kernel(body), HEAD + kernel(LOAD + body))
                self.assertEqual(data["results"], "unknown")
                self.assertIn(words, data["proofs"][0]["text"])


class Gate(InFolder):
    def status(self, b, level):
        return run("--require", level, self.write("a.ptx", HEAD + SUM),
                   self.write("b.ptx", HEAD + b)).returncode

    def test_each_level_passes_itself_and_better(self):
        edits = SUM, COMMUTED, REGROUPED, OTHER
        self.assertEqual([self.status(b, "same") for b in edits], [0, 0, 1, 1])
        self.assertEqual([self.status(b, "rounding") for b in edits], [0, 0, 0, 1])

    def test_a_kernel_that_came_is_not_proved(self):
        data = self.compare_texts(HEAD + SUM, HEAD + COMMUTED + kernel(STORE, name="added"),
                                  "--require", "same", status=1)
        self.assertEqual(data["failed_gates"], [
            {"gate": "require", "reason": "the results of added are not proved the same"}])

    def test_a_file_that_was_not_read_is_not_proved(self):
        for side, ptx in ("a", SUM), ("b", COMMUTED):
            self.write(f"{side}/k.ptx", HEAD + ptx)
            self.write(f"{side}/other.cu", f"__global__ void {side}() {{}}")
        data = report("--require", "same", self.folder / "a", self.folder / "b", status=1)
        self.assertEqual((data["results"], data["proofs"][0]["results"]), ("unknown", "same"))

    def test_another_level_is_refused(self):
        self.assert_refused(run("--require", "unknown", SDK, CUSTOM), "'same' or 'rounding'")


class Words(InFolder):
    def test_the_summary_leads_with_the_proof(self):
        data = self.compare_texts(HEAD + SUM, HEAD + REGROUPED)
        self.assertIn("The results of k are the same but for rounding", data["summary"])
        self.assertEqual(data["functions"][0]["results"], "rounding")

    def test_instances_share_a_row_only_with_their_like(self):
        def module(*bodies):
            return HEAD + "".join(body.replace(" k(", f" _Z1kILi{n}EEvPf(")
                                  for n, body in enumerate(bodies))
        data = self.compare_texts(module(SUM, SUM, SUM), module(REGROUPED, OTHER, REGROUPED))
        self.assertEqual(sorted((row["results"], row.get("instances", 1))
                                for row in data["functions"] if "results" in row),
                         [("rounding", 2), ("unknown", 1)])
