"""Hazards: what raises one, what must not, and how they are weighed and ranked."""
from reports import SAMPLES, InFolder, pair, report, run

HEAD = ".version 8.0\n.target sm_80\n.address_size 64\n.shared .align 16 .b8 tile[4096];\n"
REGISTERS = (".reg .pred p, q; .reg .b32 t, y, b, w, i, j, k, n, x, s, v; .reg .b64 a, g, d, e;\n"
             ".reg .f32 f, h, m; .reg .f64 u; .reg .b16 c;\n")
START = ("ld.param.u64 g, [base]; ld.param.u32 n, [size]; mov.u32 t, %tid.x; mov.u32 b, %ctaid.x;\n"
         "mov.u32 w, %ntid.x; mad.lo.s32 i, b, w, t; mad.wide.s32 a, i, 4, g;\n")
WORK = "ld.global.f32 f, [a]; mul.f32 f, f, f; st.global.f32 [a], f; add.s64 a, a, 4096;\n"
DIVIDE = "div.rn.f32 f, f, m;\n"
ATOMIC = "red.global.add.f32 [g], f;\n"
LONG = "fma.rn.f32 f, f, f, h;\n" * 40


def kernel(body, name="k"):
    return (f".visible .entry {name}(.param .u64 base, .param .u32 size)\n{{\n"
            f"{REGISTERS}{START}{body}\nret;\n}}\n")


def helper(name, body):
    return f".func {name}()\n{{\n{REGISTERS}{body}\nret;\n}}\n"


def loop(body, bound="n", counter="j", step=1):
    label = f"L{counter}"
    return (f"mov.u32 {counter}, 0;\n{label}:\n{body}add.s32 {counter}, {counter}, {step};\n"
            f"setp.lt.s32 p, {counter}, {bound};\n@p bra {label};\n")


def load(stride):
    return f"mad.wide.s32 d, i, {stride}, g; ld.global.f32 f, [d];\n"


def branch(test):
    return f"{test}\n@q bra ELSE;\n{LONG}bra END;\nELSE:\n{LONG}END:\n"


class Case(InFolder):
    def rows(self, a, b, *options):
        return self.compare_texts(HEAD + a, HEAD + b, *options)["hazards"]

    def charged(self, a, b):
        """Also checks that the two files swapped give the mirror image."""
        told = [(row["id"], row["side"]) for row in self.rows(a, b)]
        mirrored = [(row["id"], "ab"[row["side"] == "a"]) for row in self.rows(b, a)]
        self.assertEqual(sorted(told), sorted(mirrored))
        return told

    def gains(self, a, b):
        told = self.charged(kernel(a), kernel(b))
        self.assertEqual([id for id, side in told if side == "a"], [])
        return [id for id, _ in told]

    def profile(self, text, *options):
        return report("profile", *options, self.write("k.ptx", HEAD + text))


class Lanes(Case):
    def test_evidence_is_concrete(self):
        for id, words in {
            "strided-access": "neighbouring threads load param_1 * 4 bytes apart: 32 sectors a "
                              "warp, against 4 in A (B line ",
            "bank-conflict": "128 bytes apart in shared memory: a bank conflict of 32 ways, "
                             "against none in A",
            "contended-atomic": "32 threads of a warp update one address with "
                                "atom.global.add.f32, against 1 in A",
            "repeated-access": "in a loop of column_sums, st.global.f32 writes the same address",
            "divergent-branch": "sends 16 threads of a warp one way and 16 another",
        }.items():
            with self.subTest(id):
                data = report(*pair(f"hazards/{id}"))
                self.assertIn(words, data["hazards"][0]["evidence"][0])
                self.assertTrue(data["summary"].startswith(f"b.ptx is likely to be slower ({id})"))

    def test_a_profile_shows_them_in_one_file(self):
        for id in ("strided-access", "bank-conflict", "contended-atomic", "repeated-access",
                   "divergent-branch", "generic-addressing", "integer-division"):
            with self.subTest(id):
                a, b = (report("profile", path)["hazards"] for path in pair(f"hazards/{id}"))
                self.assertEqual((a, [row["id"] for row in b]), ([], [id]))

    def test_each_lesson_quotes_a_measurement(self):
        for source in SAMPLES.glob("hazards/*/kernel.cu"):
            if "// timed with:" in source.read_text():
                self.assertRegex(run("explain", source.parent.name).stdout, rb"\d\.\d\s+times\s+as")

    def test_block_gives_the_shape_and_without_it_the_report_says_what_it_assumes(self):
        text = kernel("mov.u32 y, %tid.y; mad.lo.s32 x, t, 8, y; mad.wide.s32 d, x, 4, g;"
                      "ld.global.f32 f, [d];")
        [row] = self.profile(text)["hazards"]
        self.assertIn("multiple of 32", row["assumes"])
        self.assertEqual(self.profile(text, "--block", "4x8")["hazards"], [])
        [row] = self.profile(text, "--block", "32x8")["hazards"]
        self.assertNotIn("assumes", row)
        self.assertEqual(run("profile", "--block", "32x", self.folder / "k.ptx").returncode, 2)

    def test_a_stride_that_may_be_one_is_told_only_as_a_change(self):
        stepped = kernel("mul.lo.s32 i, i, n;" + load(4))
        self.assertEqual(self.profile(stepped)["hazards"], [])
        [row] = self.rows(kernel(load(4)), stepped)
        self.assertIn("unless that is small", row["evidence"][0])

    def test_what_both_sides_have_alike_is_quiet(self):
        self.assertEqual(self.gains(load(32), load(64) + WORK), [])
        self.assertEqual(self.gains(loop(load(32) + WORK), loop((load(32) + WORK) * 4, step=4)), [])
        self.assertEqual(self.gains(load(8), load(32)), ["strided-access"])

    def test_an_unknown_address_may_have_been_as_bad(self):
        gather = "ld.global.u32 i, [a];" + load(4)
        self.assertEqual(self.gains(gather, load(32)), [])
        self.assertEqual(self.gains(load(4), gather), [])
        self.assertEqual(self.gains(load(4) + gather, load(32) + gather), ["strided-access"])

    def test_atomics_of_few_lanes_are_quiet(self):
        for test in ("setp.eq.s32 q, t, 0;", "setp.eq.s32 q, i, n;", "setp.ge.s32 q, i, n;",
                     "setp.lt.s32 q, i, 2;", "ld.global.u32 v, [a]; setp.lt.s32 q, v, 0;"):
            with self.subTest(test):
                self.assertEqual(self.gains(WORK, f"{WORK}{test} @q {ATOMIC}"), [])
        self.assertEqual(self.gains(WORK, f"{WORK}setp.lt.s32 q, i, n; @q {ATOMIC}"),
                         ["contended-atomic"])

    def test_the_assembler_merges_integer_atomics_as_well_as_a_programmer(self):
        count = "red.global.add.u32 [g], 1;"
        once = f"setp.eq.s32 q, t, 0; @q {count}"
        self.assertEqual(self.gains(f"and.b32 t, t, 31; {once}", count), [])
        self.assertEqual(self.gains(once, count), ["contended-atomic"])

    def test_only_a_sure_split_of_every_warp_diverges(self):
        by_block = branch("setp.eq.s32 q, b, 0;")
        for test in ("and.b32 x, t, 32; setp.eq.s32 q, x, 0;", "setp.lt.s32 q, i, n;",
                     "and.b32 x, t, 31; setp.eq.s32 q, x, 0;", "setp.lt.s32 q, t, 16;",
                     "ld.global.u32 v, [a]; setp.eq.s32 q, v, 0;"):
            with self.subTest(test):
                self.assertEqual(self.gains(by_block, branch(test)), [])
        parity = "and.b32 x, i, 1; setp.eq.s32 q, x, 0;"
        self.assertEqual(self.gains(by_block, branch(parity)), ["divergent-branch"])
        self.assertEqual(self.gains(LONG, f"{parity} @q bra END; {LONG} END:"), [])

    def test_a_loop_that_waits_or_synchronises_may_repeat_an_access(self):
        store = "st.global.f32 [g], f;\n"
        self.assertEqual(self.gains(loop(WORK), loop(WORK + store)), ["repeated-access"])
        self.assertEqual(self.gains(loop(WORK), loop(WORK + store + "bar.sync 0;\n")), [])
        self.assertEqual(self.gains(loop(WORK), loop(WORK + "ld.volatile.global.f32 h, [g];")), [])
        total = "ld.volatile.global.f32 h, [g]; add.f32 h, h, f; st.volatile.global.f32 [g], h;"
        self.assertEqual(self.gains(loop(WORK), loop(WORK + total)), ["repeated-access"])

    def test_a_load_repeats_only_beside_a_store_that_may_overlap_it(self):
        store = "st.shared.f32 [s], f; add.s32 s, s, 128;\n"
        for array, expected in ("tile", ["repeated-access"]), ("other", []):
            start = f".shared .b8 other[4096]; mov.u32 s, {array}; mad.lo.s32 s, t, 4, s;\n"
            self.assertEqual(self.gains(start + loop(store),
                                        start + loop("ld.shared.f32 f, [tile];\n" + store)),
                             expected)


class Weight(Case):
    def test_moving_into_a_loop_is_a_gain(self):
        self.assertEqual(self.gains(DIVIDE + loop(WORK), loop(WORK + DIVIDE)), ["precise-division"])

    def test_more_copies_of_the_same_code_are_not(self):
        iteration = WORK + DIVIDE
        other = loop(LONG, counter="k")
        for copied in (loop(iteration * 4, step=4), iteration * 8, loop(iteration, bound=1000)):
            self.assertEqual(self.gains(loop(iteration, bound=8) + other, copied + other), [])
        self.assertEqual(self.gains(iteration, loop(iteration)), [])
        self.assertEqual(self.gains(other + DIVIDE * 4, other + loop(DIVIDE)), [])
        self.assertEqual(self.gains(iteration, iteration + DIVIDE), ["precise-division"])

    def test_kinds_of_division(self):
        narrow, wide = "div.s32 x, x, n;\n", "div.s64 d, d, e;\n"
        self.assertEqual(self.gains(narrow * 8, wide * 5), ["integer-division"])
        self.assertEqual(self.gains("div.s32 x, i, n;", "div.s32 x, i, n; rem.s32 y, i, n;"), [])
        self.assertEqual(self.gains("", "div.s32 x, i, 7;"), [])
        self.assertEqual(self.gains("div.approx.f32 f, f, m;", "div.full.f32 f, f, m;"), [])
        self.assertEqual(self.charged(kernel("div.rn.f64 u, u, u;"), kernel(DIVIDE)),
                         [("double-precision", "a")])

    def test_the_heaviest_comes_first(self):
        modulo = "rem.s32 x, x, n;\n"
        self.assertEqual(self.gains(loop(WORK), DIVIDE + loop(WORK + modulo)),
                         ["integer-division", "precise-division"])
        self.assertEqual(self.gains(loop(WORK), modulo + loop(WORK + DIVIDE)),
                         ["precise-division", "integer-division"])

    def test_a_light_one_does_not_lead_the_summary(self):
        data = self.compare_texts(HEAD + kernel(loop(WORK)), HEAD + kernel(DIVIDE + loop(WORK)))
        self.assertNotIn("likely to be slower", data["summary"])
        self.assertIn("precise-division", data["summary"])

    def test_asynchronous_copies_that_became_narrow_loads(self):
        copy = "mov.u32 s, tile; mad.lo.s32 s, t, 16, s; mad.wide.s32 d, i, 16, g;" \
               "cp.async.cg.shared.global [s], [d], 16;"
        narrow = "mad.wide.s32 d, i, 2, g;" + "ld.global.b16 c, [d]; add.s64 d, d, 256;" * 8
        [row] = self.rows(kernel(copy), kernel(narrow))
        self.assertEqual((row["id"], row["side"]), ("scalar-access", "b"))
        self.assertIn("1 cp.async", row["evidence"][0])

    def test_a_copy_of_a_parameter_has_its_own_fix(self):
        text = (f".entry k(.param .align 4 .b8 table[8])\n{{\n.local .align 4 .b8 frame[8];\n"
                f"{REGISTERS}ld.param.u32 x, [table]; st.local.u32 [frame], x;\n"
                "ld.param.u32 x, [table+4]; st.local.u32 [frame+4], x;\n"
                "mov.u32 s, frame; add.s32 s, s, x; ld.local.u32 v, [s]; ret;\n}\n")
        [row] = self.profile(text)["hazards"]
        self.assertIn("by-value parameter of 8 bytes", row["evidence"][0])
        self.assertIn("const reference", row["fix"])
        plain = f".entry k(.param .align 4 .b8 table[8])\n{{\n{REGISTERS}" \
                "ld.param.u32 x, [table]; ret;\n}\n"
        fixes = {row["id"]: row["fix"]
                 for row in self.compare_texts(HEAD + plain, HEAD + text)["causes"]}
        self.assertIn("const reference", fixes["local-memory"])


class Functions(Case):
    def test_one_function_does_not_pay_for_another(self):
        a = kernel(DIVIDE, "one") + kernel("", "two")
        b = kernel("", "one") + kernel(DIVIDE, "two")
        self.assertEqual(self.charged(a, b), [("precise-division", "b"), ("precise-division", "a")])
        caller = kernel("call one; call two;")
        a = helper("one", DIVIDE) + helper("two", WORK) + caller
        b = helper("one", "") + helper("two", WORK + DIVIDE) + caller
        self.assertIn(("precise-division", "b"), self.charged(a, b))

    def test_new_functions_and_files_count(self):
        self.assertEqual(self.charged(kernel(WORK), kernel(WORK) + kernel(load(32), "new")),
                         [("strided-access", "b")])
        self.write("old/k.ptx", HEAD + kernel(WORK))
        self.write("new/k.ptx", HEAD + kernel(WORK))
        self.write("new/more.ptx", HEAD + kernel(DIVIDE))
        folders = self.folder / "old", self.folder / "new"
        [gate] = report("--deny", "precise-division", *folders, status=1)["failed_gates"]
        self.assertIn("more.ptx: in k, 1 full-precision division", gate["reason"])
        report("--deny", "precise-division", *reversed(folders))

    def test_code_that_moves_along_a_call_is_no_gain(self):
        called = helper("inner", WORK + DIVIDE) + helper("outer", "call inner;")
        inlined = kernel((WORK + DIVIDE) * 3)
        self.assertEqual(self.charged(inlined, called + kernel("call outer;" * 3)), [])
        self.assertEqual(self.charged(kernel(WORK), called + kernel("call outer;")),
                         [("precise-division", "b")])

    def test_recursion_ends(self):
        self.assertEqual(self.charged(helper("f", "call f;") + kernel("call f;"),
                                      helper("f", DIVIDE + "call f;") + kernel("call f;")),
                         [("precise-division", "b")])


class Loops(Case):
    def test_a_profile_gives_the_work_of_one_iteration(self):
        inner = loop(WORK * 2, bound=16, counter="k", step=2)
        text = kernel(loop(f"bar.sync 0;\n{inner}red.global.add.f32 [a], f;\nbar.sync 0;\n"))
        outer, inner = self.profile(text)["functions"][0]["loops"]
        self.assertLess(outer.pop("line"), inner.pop("line"))
        self.assertEqual(outer, {"depth": 1, "step": 1, "instructions": 7, "loads": 0, "stores": 0,
                                 "atomics": 1, "arithmetic": 1, "barriers": 2})
        self.assertEqual(inner, {"depth": 2, "trips": 8, "step": 2, "instructions": 11, "loads": 2,
                                 "stores": 2, "atomics": 0, "arithmetic": 5, "barriers": 0})
        shown = run("profile", "--format", "text", self.folder / "k.ptx").stdout.decode()
        self.assertRegex(shown, r"2 +8 +2 +2 +5 +0 +k, line \d+")
