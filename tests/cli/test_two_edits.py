"""A seeded property: of two random edits to one function, neither hides the other."""
import random
import re
from collections import Counter, namedtuple

from reports import HEAD, InFolder

PAIRS = 150

# A statement with a {} for each side's spelling, the kinds of row that may tell the edit, and what
# such a row says. Each has constants of its own, and AT is the offset of its data.
Edit = namedtuple("Edit", "code old new kinds words")
FLOAT = "ld.global.f32 %f1, [%rd1+AT];\nCODE\nst.global.f32 [%rd2+AT], %f2;"
INTEGER = "ld.global.u32 %r3, [%rd1+AT];\nCODE\nst.global.u32 [%rd2+AT], %r4;"
EDITS = [Edit(frame.replace("CODE", code), *rest) for frame, code, *rest in [
    (FLOAT, "mul.f32 %f2, %f1, {};", "0f3F000000", "0f3E800000", {"constant"}, r"0\.25"),
    (FLOAT, "max.f32 %f2, %f1, {};", "0f42280000", "0f422C0000", {"constant"}, r"\b43\b"),
    (FLOAT, "{}.f32 %f2, %f1, %f0;", "add", "sub", {"arithmetic"}, " - "),
    (FLOAT, "cvt.{}.f32.f32 %f2, %f1;", "rmi", "rzi", {"arithmetic"}, "trunc"),
    (INTEGER, "xor.b32 %r4, %r3, {};", "77", "91", {"constant"}, r"\b91\b|0x5b"),
    (INTEGER, "{}.s32 %r4, %r3, %r2;", "min", "max", {"arithmetic"}, r"min.*max"),
    (INTEGER, "shfl.sync.{}.b32 %r4, %r3, 1, 31, -1;", "down", "bfly", {"warp"}, "bfly"),
    (INTEGER, "atom.global.{}.add.u32 %r4, [%rd2], %r3;", "gpu", "cta", {"atomic"}, "cta"),
    ("CODE", "st.shared.u32 [tile], %r1;\n{}", "bar.sync 0;", "", {"barrier"}, "barrier"),
    ("CODE", "st.global.u32 [%rd2+AT], %r2;\n{}", "", "membar.gl;", {"barrier"}, "fence"),
    ("CODE", "setp.gt.u32 %p1, %r1, {};\n@%p1 bra SKIP;\nst.global.u32 [%rd2+AT], %r1;\nSKIP:",
     "15", "63", {"condition"}, r"< 64"),
    ("CODE", "mov.u32 %r3, %ctaid.{};\nmul.wide.u32 %rd3, %r3, 4;\nadd.s64 %rd4, %rd2, %rd3;\n"
     "st.global.f32 [%rd4+AT], %f0;", "y", "z", {"address"}, r"blockIdx\.z"),
    ("CODE", "mov.u32 %r3, 0;\nLOOP:\nst.volatile.global.u32 [%rd2+AT], %r3;\n"
     "add.s32 %r3, %r3, {};\nsetp.lt.s32 %p1, %r3, %r2;\n@%p1 bra LOOP;",
     "3", "11", {"loop"}, r"\b11\b"),
]]
KERNEL = HEAD + """.visible .entry k(.param .u64 in, .param .u64 out, .param .u32 n, .param .f32 x)
{
.reg .pred %p<999>; .reg .b32 %r<999>; .reg .f32 %f<999>; .reg .b64 %rd<999>;
.shared .align 4 .b8 tile[4];
ld.param.u64 %rd1, [in]; ld.param.u64 %rd2, [out];
ld.param.u32 %r2, [n]; ld.param.f32 %f0, [x]; mov.u32 %r1, %tid.x;
CODE
ret;
}
"""


def kernel(statements, edited=()):
    """Each statement gets registers of its own, as a compiler would give it."""
    code = []
    for place, edit in enumerate(statements, 1):
        text = edit.code.format(edit.new if edit in edited else edit.old)
        text = re.sub(r"(%f[12]|%rd?[34]|%p1)\b", rf"\g<1>{place:02}", text)
        code.append(text.replace("AT", str(256 * place)))
    return KERNEL.replace("CODE", "\n".join(code))


def fate(edit, rows):
    def may_be(row):
        return edit.kinds & {row["kind"], *row.get("may_be", [])}
    if any(may_be(row) and re.search(edit.words, row["text"]) for row in rows
           if row["kind"] != "unknown"):
        return "named"
    return "unknown" if any(may_be(row) for row in rows if row["kind"] == "unknown") else "lost"


class TwoEdits(InFolder):
    def test_both_are_told_and_most_are_named(self):
        fates = Counter()
        for seed in range(PAIRS):
            rng = random.Random(seed)
            statements = rng.sample(EDITS, rng.randint(2, len(EDITS)))
            edited = rng.sample(statements, 2)
            rows = self.compare_texts(kernel(statements), kernel(statements, edited))["changes"]
            for edit in edited:
                fates[fate(edit, rows)] += 1
                with self.subTest(seed=seed, old=edit.old, new=edit.new):
                    self.assertNotEqual(fate(edit, rows), "lost", rows)
        self.assertGreaterEqual(fates["named"], 0.9 * 2 * PAIRS, fates)
