"""An edit stays unexplained beside a cause that changes the code all round it."""
from reports import COMPILED, HEAD, InFolder, causes, function, report

DEBUG = HEAD.replace("sm_70", "sm_70, debug")
LOAD, STORE = "ld.global.u32 %r1, [%rd1];\n", "st.global.u32 [%rd1], %r1;\n"
NARROW = """mov.u32 %r1, %tid.x;
mov.u32 %r2, %ntid.x;
mul.lo.s32 %r3, %r1, %r2;
mul.wide.s32 %rd2, %r3, 4;
add.s64 %rd3, %rd1, %rd2;
st.global.u32 [%rd3], %r2;
"""
WIDE = """mov.u32 %r1, %tid.x;
mov.u32 %r2, %ntid.x;
{}cvt.u64.u32 %rd4, %r1;
cvt.u64.u32 %rd5, %r2;
mul.lo.s64 %rd6, %rd4, %rd5;
shl.b64 %rd2, %rd6, 2;
add.s64 %rd3, %rd1, %rd2;
st.global.u32 [%rd3], %r2;
"""


def mixing(*factors):
    return "".join(f"mul.lo.s32 %r1, %r1, {factor};\nbrev.b32 %r1, %r1;\n" for factor in factors)


class Unoptimised(InFolder):
    def unexplained(self, optimised, debug, more=""):
        data = self.compare_texts(HEAD + function("k", LOAD + optimised + STORE),
                                  DEBUG + more + function("k", LOAD + debug + STORE))
        self.assertIn("debug-build", causes(data))
        return data["unexplained"]["instructions"]

    def test_a_stretch_whose_literals_the_other_side_lacks(self):
        self.assertEqual(self.unexplained("", mixing(70001, 90017, 50021)), 5)

    def test_but_not_one_or_two_which_folding_explains(self):
        self.assertEqual(self.unexplained("", mixing(70001, 90017)), 0)
        self.assertEqual(self.unexplained(mixing(30011), mixing(70001, 90017, 30011, 50021)), 0)

    def test_nor_offsets(self):
        offsets = "".join(f"add.s64 %rd1, %rd1, {n};\n" for n in (70004, 90020, 50028))
        self.assertEqual(self.unexplained("", offsets), 0)

    def test_an_atomic_in_a_function_that_is_no_longer_inlined(self):
        callee = function("add", "atom.global.add.u32 %r1, [%rd1], 1;", ".func")
        self.assertEqual(self.unexplained("", "call add, ();\n", callee), 1)


class WideIndex(InFolder):
    def wide_bytes(self, body):
        data = self.compare_texts(HEAD + function("k", NARROW), HEAD + function("k", body))
        return causes(data)["wide-index"]

    def test_new_32_bit_arithmetic_on_the_index(self):
        edit = "add.s32 %r1, %r1, 77;\nshr.u32 %r1, %r1, 3;\n"
        self.assertEqual(self.wide_bytes(WIDE.format(edit)), self.wide_bytes(WIDE.format("")))

    def test_the_address_of_a_new_access(self):
        edit = "add.s64 %rd7, %rd1, 64;\nadd.s64 %rd8, %rd7, %rd1;\nred.global.add.u32 [%rd8], 1;\n"
        self.assertEqual(self.wide_bytes(WIDE.format("") + edit), self.wide_bytes(WIDE.format("")))

    def test_longer_names_and_line_info_of_the_narrow_side(self):
        found = {}
        for lines in ("", "_lines"):
            files = [COMPILED / f"index_{kind}{lines}.ptx" for kind in ("wide", "narrow")]
            found[lines] = causes(report("--deny", "line-info,wide-index", *files))
            self.assertLess(found[lines]["wide-index"], 0)
            self.assertGreater(found[lines]["symbol-names"], 500)
            self.assertEqual(causes(report(*reversed(files))),
                             {cause: -size for cause, size in found[lines].items()})
        self.assertGreater(found["_lines"]["line-info"], 0)

    def test_longer_register_numbers_of_the_narrow_side(self):
        same = "brev.b32 {0}, {0};\n" * 40
        data = self.compare_texts(HEAD + function("k", same.format("%r9") + WIDE.format("")),
                                  HEAD + function("k", same.format("%r900") + NARROW))
        self.assertGreater(data["delta"]["bytes"], 0)
        self.assertLessEqual(causes(data).get("wide-index", 0), 0)
