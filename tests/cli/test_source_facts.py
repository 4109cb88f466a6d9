"""What is learnt from compiled sources: names, layouts, launches, edited lines and intent."""
from checkout import InCheckout

STORE = "st.global.u32 [%rd1], %r1;\n"
COLUMN = "mov.u32 %r1, %tid.y;\nmul.wide.u32 %rd2, %r1, 4096;\nadd.s64 %rd1, %rd1, %rd2;\n" + STORE


def entry(parameters, body, name="k"):
    """The first parameter is a pointer, which the body finds in %rd1."""
    declared = ", ".join(f".param {each}" for each in [".u64 p0", *parameters])
    return (
        f".visible .entry {name}({declared})\n{{\n.reg .b32 %r<9>;\n.reg .b64 %rd<9>;\n"
        ".reg .f64 %fd<9>;\n.reg .pred %p<9>;\n.loc 1 1 0\n"
        f"ld.param.u64 %rd1, [p0];\n{body}ret;\n}}\n"
    )


def ints(count):
    return [f".u32 p{i}" for i in range(1, count + 1)]


def stores(address):
    return f"ld.param.u32 %r1, [{address}];\n{STORE}"


class WithSources(InCheckout):
    def lay_out(self, side, source, ptx):
        self.write(f"{side}.ptx", ptx)
        return self.write(f"{side}/k.cu", f"{source}\nPTX {side}.ptx\n")

    def compare(self, a, b, *options, **keys):
        self.sides = self.lay_out("a", *a), self.lay_out("b", *b)
        return self.report(*options, *self.sides, **keys)

    def texts(self, a, b):
        return [
            row["text"].split(": ")[-1]
            for row in self.compare(a, b)["changes"]
            if row["kind"] != "reordered"
        ]

    def page(self, *options):
        return " ".join(self.ptxdiff("--format=text", *options, *self.sides).stdout.split())


class Names(WithSources):
    OLD = "__global__ void k(int *out, int n, int count) {}", entry(ints(2), stores("p2"))

    def test_the_new_one_is_known_by_its_name(self):
        new = "__global__ void k(int *out, int n, int first, int count) {}", entry(
            ints(3), stores("p3")
        )
        self.assertEqual(
            self.texts(self.OLD, new), ["first is new. Launchers must pass 4 arguments to match."]
        )

    def test_rows_and_the_patch_have_them(self):
        self.assertEqual(
            self.texts(self.OLD, (self.OLD[0], entry(ints(2), stores("p1"))))[-1], "count became n."
        )
        self.assertRegex(
            self.page("--patch"), r"-ld.param.u32 \S+ \[count\].*\+ld.param.u32 \S+ \[n\]"
        )

    def test_another_order_is_no_other_value(self):
        new = "__global__ void k(int *out, int count, int n) {}", entry(ints(2), stores("p1"))
        self.assertEqual(
            self.texts(self.OLD, new), ["The parameters have another order. Launchers must match."]
        )

    def test_a_renamed_one_keeps_its_partner(self):
        new = "__global__ void k(int *out, int n, int total) {}", entry(
            ints(2), stores("p2") + "bar.sync 0;\n"
        )
        self.assertEqual(self.texts(self.OLD, new)[1:], ["total takes the place of count."])

    def test_each_side_of_a_row_has_its_own_names(self):
        def side(name, factor):
            body = f"ld.param.u32 %r1, [p1];\nmul.lo.s32 %r1, %r1, {factor};\n"
            body += "xor.b32 %r1, %r1, 9;\n"
            return f"__global__ void k(int *out, int {name}) {{}}", entry(ints(1), body + STORE)

        self.assertRegex(self.texts(side("last", 1), side("count", "%r1"))[-1], "^last.*count")

    def test_a_declaration_that_does_not_fit_gives_none(self):
        for head in "int *out, int n", "int *out, int n, long long count":
            with self.subTest(head):
                source = f"__global__ void k({head}) {{}}"
                self.assertEqual(
                    self.texts((source, self.OLD[1]), (source, entry(ints(2), stores("p1"))))[-1],
                    "param_2 became param_1.",
                )

    def test_ptx_alone_opens_no_source(self):
        source = self.write("k.cu", self.OLD[0])
        sides = [
            self.write(
                f"{i}.ptx",
                ".version 8.0\n.target sm_80\n.address_size 64\n"
                + entry(ints(2), stores(f"p{i}"))
                + f'.file 1 "{source}"\n',
            )
            for i in (1, 2)
        ]
        self.assertEqual(
            self.report(*sides)["changes"][-1]["text"],
            "A value that is written to param_0: param_1 became param_2.",
        )

    def test_a_member_is_followed_through_its_struct(self):
        source = "struct O { char on; %s int gain; };\n__global__ void k(int *out, O o) {}"
        self.assertEqual(
            self.texts(
                (source % "", entry([".align 4 .b8 p1[8]"], stores("p1+4"))),
                (source % "int bias[2];", entry([".align 4 .b8 p1[16]"], stores("p1+12"))),
            ),
            ["o went from 8 bytes to 16 bytes; o.bias is new. Launchers must match."],
        )


class Headers(WithSources):
    def test_a_static_kernel_that_nothing_launches_has_no_row(self):
        self.write("b/tools.cuh", "static __global__ void spare(int *out) {}\n")
        own = "__global__ void k(int *out) {}\n", entry([], STORE)
        ptx = own[1] + entry([], "trap;\n", "spare").replace(".visible ", "")
        for use, count in ("", 0), ("void f() { spare<<<1, 1>>>(0); }", 1):
            data = self.compare(own, (f'#include "tools.cuh"\n{own[0]}{use}', ptx))
            self.assertEqual(len(data["changes"]), count)


class Helpers(WithSources):
    def test_pointers_that_are_only_passed_on_pair_by_name(self):
        def side(parameters, declared):
            helper = f".func f({declared})\n{{\nret;\n}}\n"
            return f"void f({parameters}) {{}}", helper + entry([], "call.uni f, ();\n")

        self.assertEqual(
            self.texts(
                side("int *out", ".param .b64 a"),
                side("int n, int *out", ".param .b32 a, .param .b64 b"),
            ),
            ["n is new. Callers must pass 2 arguments to match."],
        )

    def test_two_that_both_sources_have_are_not_one_renamed(self):
        def side(source, name):
            helper = f".func {name}()\n{{\n.reg .b32 %r<3>;\ndiv.s32 %r1, %r1, %r2;\nret;\n}}\n"
            return source, helper + entry([], f"call.uni {name}, ();\n")

        for sources, is_renamed in (("f g", "f g"), False), (("f", "g"), True):
            texts = self.texts(side(sources[0], "f"), side(sources[1], "g"))
            self.assertEqual("renamed" in " ".join(texts), is_renamed)


class Structs(WithSources):
    def texts_of(self, source):
        a, b = (entry([".align 4 .b8 p1[8]"], stores(place)) for place in ("p1", "p1+4"))
        return self.texts((source, a), (source, b))

    def test_a_template_parameter_hides_a_struct_of_its_name(self):
        source = "struct P { int w, h; };\n%s __global__ void k(int *out, P s) {}"
        self.assertEqual(self.texts_of(source % ""), ["s.w became s.h."])
        self.assertEqual(self.texts_of(source % "template <class P>"), ["s@0 became s@4."])


class Launches(WithSources):
    def block(self, host):
        source = self.lay_out("a", "__global__ void k(int *out) {}\n" + host, entry([], COLUMN))
        data = self.report("profile", source)
        return [row["id"] for row in data["hazards"]], "occupancy_percent" in data["ptxas"][
            "kernels"
        ][0]

    def test_one_constant_shape_is_the_block(self):
        for host in (
            "void f() { k<<<1, dim3(2, 32)>>>(0); }",
            "void f() { int w, h; w = 2; h = 32; dim3 b(w, h); k<<<1, b>>>(0); }",
            "const int W = 2;\n"
            "void f() { dim3 b(W, 64 / W); k<<<g, b>>>(0); k<<<2, b, 0, s>>>(0); }",
        ):
            with self.subTest(host):
                self.assertEqual(self.block(host), (["strided-access"], True))

    def test_one_side_does_not_lend_its_launch_to_the_other(self):
        def side(block, body):
            host = f"void f(int n) {{ k<<<1, {block}>>>(0); }}"
            return "__global__ void k(int *out) {}\n" + host, entry([], body)

        for block, is_best_case in ("32", False), ("dim3(32, n)", True):
            self.compare(side("32", STORE), side(block, STORE * 2))
            self.assertEqual("* At best" in self.page(), is_best_case, block)

    def test_the_same_code_in_larger_blocks_is_searched(self):
        body = (".shared .align 4 .b8 s[1024];\nmov.u32 %r1, %tid.x;\nmov.u32 %r2, s;\n"
                "mad.lo.u32 %r2, %r1, 4, %r2;\nst.shared.u32 [%r2], %r1;\n")
        source = "__global__ void k(int *out) {}\nvoid f() { k<<<1, %d>>>(0); }\nPTX code.ptx"
        self.commit({"code.ptx": entry([], body), "k.cu": source % 256})
        for threads, problems in (128, []), (512, ["out-of-bounds"]):
            self.edit({"k.cu": source % threads})
            data = self.report("review", "HEAD", "--deny=out-of-bounds", status=len(problems))
            self.assertEqual([row["id"] for row in data["problems"]], problems)
            self.assertIn(f"k is launched with blocks of {threads} threads, was 256.",
                          data["notes"])

    def test_any_doubt_leaves_it_unknown(self):
        for host in (
            "",
            "void f(int n) { k<<<1, dim3(2, n)>>>(0); }",
            "void f() { k<<<1, dim3(2, 32)>>>(0); k<<<1, 64>>>(0); }",
            "void f() { dim3 b(2, 32); b.x = 32; k<<<1, b>>>(0); }",
            "void f() { dim3 b(2, 32); pick(b); k<<<1, b>>>(0); }",
            "void f() { dim3 b(2, 32); dim3 &r = b; r = 64; k<<<1, b>>>(0); }",
            "void f() { int w; if (x) w = 2; k<<<1, dim3(w, 32)>>>(0); }",
            "namespace a { const int W = 32; } namespace b { const int W = 2; }\n"
            "namespace a { void f() { k<<<1, dim3(W, 32)>>>(0); } }",
            "void f() { k<<<1, dim3(2, 32)>>>(0); start((void *)k); }",
        ):
            with self.subTest(host):
                self.assertEqual(self.block(host), ([], False))


class EditedLines(WithSources):
    SOURCE = "__global__ void k(int *out, int n) {\nint helper;\n%s;\n}"

    def test_the_edited_line_is_cited_and_not_its_helper(self):
        def side(call, factor):
            return self.SOURCE % call, entry(
                ints(1),
                (
                    "ld.param.u32 %r1, [p1];\n.loc 1 3 0\n"
                    ".loc 1 2 0, function_name f, inlined_at 1 3 0\n"
                    f"mul.lo.s32 %r1, %r1, {factor};\n{STORE}"
                ),
            )

        (row,) = self.compare(side("f(3)", 3), side("f(5)", 5))["changes"]
        self.assertEqual((row["source"], row["source_text"]), (["k.cu:3"], ["f(5);"]))

    def test_a_value_on_an_unedited_line_is_unknown_but_fails_its_gate(self):
        def side(text, operation, offset):
            return self.SOURCE % text, entry(
                ints(1),
                (
                    "ld.param.u32 %r1, [p1];\n.loc 1 2 0\nmov.u32 %r2, %tid.x;\n"
                    f"{operation} %r1, %r1, %r2;\n{STORE}"
                    f".loc 1 3 0\nst.global.u32 [%rd1+8], {offset};\n"
                ),
            )

        data = self.compare(
            side("a", "and.b32", 1), side("b", "xor.b32", 2), "--deny=arithmetic", status=1
        )
        self.assertEqual([row["kind"] for row in data["changes"]], ["constant", "unknown"])

    def test_a_factor_keeps_its_sign(self):
        def side(factor):
            body = f"ld.global.f64 %fd1, [%rd1];\n.loc 1 3 0\ndiv.rn.f64 %fd1, {factor}, %fd1;\n"
            return self.SOURCE % factor, entry(ints(1), body + "st.global.f64 [%rd1], %fd1;\n")

        self.assertRegex(self.texts(side("-2.5"), side("-3.5"))[0], r"-\(?2\.5.*-\(?3\.5")

    def test_costly_instructions_are_counted_with_those_of_callees(self):
        divide = "ld.param.u32 %r1, [p1];\n.loc 1 3 0\ndiv.s32 %r1, %r1, %r2;\n"
        helper = ".func f()\n{\n.reg .b32 %r<3>;\ndiv.s32 %r1, %r1, %r2;\nret;\n}\n"
        self.compare(
            (self.SOURCE % "a", entry(ints(1), divide + STORE)),
            (self.SOURCE % "b", helper + entry(ints(1), divide + STORE + "call.uni f, ();\n")),
        )
        self.assertIn("k and what it calls: integer divisions and remainders 1 -> 2", self.page())

    def test_only_what_was_not_asked_for_has_a_fix(self):
        plain = self.SOURCE % "x", entry(ints(1), stores("p1"))
        slow = entry(
            ints(1),
            "ld.param.u32 %r1, [p1];\n.loc 1 3 0\ncvt.rn.f64.s32 %fd1, %r1;\n"
            + "div.rn.f64 %fd1, %fd1, 0d4008000000000000;\n" * 8
            + f"cvt.rzi.s32.f64 %r1, %fd1;\n{STORE}",
        )
        for text, has_fix in ("x / 3.0", True), ("(double)x / 3", False):
            with self.subTest(text):
                data = self.compare(plain, (self.SOURCE % text, slow))
                self.assertEqual(data["hazards"][0]["fix"].startswith("For "), has_fix)
                self.assertIn("Hazard double-precision", self.page())
                self.assertEqual("Fix:" in self.page(), has_fix)


class TheAssembler(WithSources):
    def runs(self):
        log = self.log.with_suffix(".ptxas")
        lines = log.read_text().splitlines() if log.exists() else []
        log.unlink(missing_ok=True)
        return sorted(lines)

    def test_it_gets_the_options_of_the_build_and_is_cached(self):
        source = self.write("k.cu", "KERNEL k 1\n")
        arguments = source, source, "--flags=-arch=sm_80", "--flags-b=-maxrregcount=32"
        data = self.report(*arguments)
        self.assertEqual(self.runs(), ["-arch=sm_80", "-arch=sm_80 -maxrregcount=32"])
        self.assertEqual((data["verdict"], data["outlook"]), ("different", "slower"))
        self.assertEqual(self.report(*arguments), data)
        self.assertEqual(self.report(*arguments, "--no-ptxas")["verdict"], "identical")
        self.assertEqual(self.runs(), [])

    def test_a_kernel_in_another_file_is_told_with_both(self):
        self.commit({"a.cu": "KERNEL k 1\nKERNEL m 1\n", "b.cu": "KERNEL n 1\n"})
        self.edit({"a.cu": "KERNEL m 1\n", "b.cu": "KERNEL n 1\nKERNEL k 1\n"})
        self.assertIn(
            "The kernel k is gone from a.cu and new in b.cu.", self.report("review")["summary"]
        )

    def test_the_same_machine_code_is_no_growth_and_no_change(self):
        made = "// kernel k aa 32 0\n"
        old = "__global__ void k(int *out, int n) {}", "\n" + made + entry(ints(1), stores("p1"))
        new = old[0] + ";", "\n" + made + entry(ints(1), stores("p1") + STORE * 20)
        gates = "--max-growth=1%", "--deny=global-memory"
        self.compare(old, new, *gates)
        self.assertRegex(
            self.page(), "different The assembler makes the same machine code of k[^.]*.$"
        )
        self.assertEqual(
            len(self.report(*gates, "--no-ptxas", *self.sides, status=1)["failed_gates"]), 2
        )
