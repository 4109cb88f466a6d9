"""Random pairs of kernels in PTX, for what compilers seldom write.

Both sides are written from one series of random draws, of which side B makes a few anew.
"""
import random
from collections.abc import Callable, Sequence
from typing import TypeVar

from launch import ROW

Option = TypeVar("Option")

HEADER = ".version 8.0\n.target sm_80\n.address_size 64\n"
FRAME = """.visible .entry NAME(.param .u64 a, .param .u64 b, .param .u64 f, .param .u64 g,
  .param .u64 sums, .param .u64 in, .param .u64 x, .param .u32 n, .param .u32 m, .param .f32 s)
{
.reg .b16 %h<99>; .reg .b32 %r<99>, %t, %n, %i; .reg .b64 %w<99>, %a, %f, %in, %x;
.reg .f32 %v<99>, %c<99>, %dead; .reg .pred %p<99>, %go;
.local .align 4 .b8 spill[4];
mov.u32 %t, %ctaid.x; mov.u32 %n, %ntid.x; mov.u32 %i, %tid.x; mad.lo.u32 %t, %t, %n, %i;
ld.param.u64 %a, [a]; ld.param.u64 %f, [f]; ld.param.u64 %in, [in]; ld.param.u64 %x, [x];
mad.wide.u32 %a, %t, ROW, %a; mad.wide.u32 %f, %t, ROW, %f;
mad.wide.u32 %in, %t, 16, %in; mad.wide.u32 %x, %t, 16, %x;
ld.global.v2.u32 {%r0, %r1}, [%in]; ld.global.u64 %w0, [%in+8]; ld.global.u16 %h0, [%in+6];
ld.global.v4.f32 {%v0, %v1, %v2, %v3}, [%x];
ld.param.u32 %n, [n]; setp.lt.s32 %p0, %r0, %r1;
BODY
ret;
}
""".replace("ROW", str(4 * ROW)).replace("; ", ";\n")


class Draws:
    def __init__(self, seed: int, redrawn: set[int]):
        self.rng, self.redrawn, self.count = random.Random(seed), redrawn, 0

    def common(self, options: Sequence[Option]) -> Option:
        return options[int(self.rng.random() * len(options))]

    def one_in(self, count: int) -> bool:
        return self.common(range(count)) == 0

    def variable(self, options: Sequence[Option]) -> Option:
        first, second = self.common(options), self.common(options)
        self.count += 1
        return second if self.count - 1 in self.redrawn else first


# ---- Products and sums, which ptxas may fuse ----

# Each but the empty one takes {0} to {1} unchanged. {2} makes labels unique.
DETOURS = 8 * [""] + [
    "mov.f32 {1}, {0};",
    "neg.f32 {1}, {0};\nneg.f32 {1}, {1};",
    "mov.f32 {1}, {0};\nmov.f32 %dead, {0};",
    "mul.f32 {1}, {0}, 0f3F800000;",
    "st.local.f32 [spill], {0};\nld.local.f32 {1}, [spill];",
    "mov.b64 %w1, {{{0}, %v0}};\nmov.b64 {{{1}, _}}, %w1;",
    "setp.eq.u32 %go, %n, %n;\nselp.f32 {1}, {0}, %v0, %go;",
    "mov.f32 {1}, {0};\nadd.f32 %dead, {0}, %v0;",
    "mov.f32 {1}, {0};\n@%p0 bra NEXT{2};\nmov.f32 {1}, {0};\nNEXT{2}:",
    "mov.f32 {1}, %v0;\nmov.u32 %i, 0;\nNEXT{2}:\nmov.f32 %dead, {1};\nmov.f32 {1}, {0};\n"
    "add.u32 %i, %i, 1;\nsetp.lt.u32 %go, %i, 2;\n@%go bra NEXT{2};\nmov.f32 {1}, %dead;",
    "bra.uni NEXT{2};\nNEXT{2}:\nmov.f32 {1}, {0};",
    "mov.f32 {1}, %v0;\n@%p0 mov.f32 {1}, {0};\n@!%p0 mov.f32 {1}, {0};"]
# Each may end one of the assembler's blocks. Those of one list do the same.
INTERRUPTIONS = [
    ["@%p0 st.global.u32 [%a+{0}], %r0;",
     "@!%p0 bra SKIP{0};\nst.global.u32 [%a+{0}], %r0;\nSKIP{0}:"],
    ["sqrt.rn.f32 %c0, %v0;\nst.global.f32 [%f+64+{0}], %c0;"],
    ["rem.s32 %r2, %r0, 7;\nst.global.u32 [%a+{0}], %r2;"], ["membar.gl;"], ["bar.sync 0;"]]
OPERATIONS = {
    "mul": ["mul.f32 {0}, {1}, {2};", "mul.f32 {0}, {2}, {1};", "mul.rn.f32 {0}, {1}, {2};",
            "neg.f32 {0}, {1};\nmul.f32 {0}, {0}, {2};\nneg.f32 {0}, {0};"],
    "add": ["add.f32 {0}, {1}, {2};", "add.f32 {0}, {2}, {1};", "add.rn.f32 {0}, {1}, {2};",
            "fma.rn.f32 {0}, {1}, 0f3F800000, {2};"],
    "sub": ["sub.f32 {0}, {1}, {2};", "neg.f32 {0}, {2};\nadd.f32 {0}, {1}, {0};",
            "neg.f32 {0}, {2};\nadd.f32 {0}, {0}, {1};", "sub.rn.f32 {0}, {1}, {2};"],
    "abs": ["abs.f32 {0}, {1};"], "div": ["div.approx.f32 {0}, {1}, {2};"],
    "double": ["add.f32 {0}, {1}, {1};", "mul.f32 {0}, {1}, 0f40000000;",
               "mul.rn.f32 {0}, {1}, 0f40000000;"],
    "keep": ["cvt.f32.f32 {0}, {1};"], "add nothing": ["add.rn.f32 {0}, {1}, 0f80000000;"],
    "max": ["max.f32 {0}, {1}, {2};"], "root": ["sqrt.approx.f32 {0}, {1};"],
    "square": ["mul.f32 {0}, {1}, {1};\nabs.f32 {0}, {0};"],
    "select": ["selp.f32 {0}, {1}, {2}, %p0;", "mov.f32 {0}, {2};\n@%p0 mov.f32 {0}, {1};"]}
OPERATION_MIX = 4 * ["mul"] + 2 * ["add", "sub"] + list(OPERATIONS)


def float_step(draws: Draws, target: int, operation: str) -> list[str]:
    reach = range(4) if operation == "mul" and draws.one_in(2) else range(target)[-3:]
    sources = [f"%v{draws.common(reach)}" for _ in range(2)]
    copies = [f"%c{2 * target + i}" for i in range(2)]
    lines = [draws.variable(DETOURS).format(source, copy, copy[1:])
             for source, copy in zip(sources, copies)]
    operands = [copy if line else source for source, copy, line in zip(sources, copies, lines)]
    return [*lines, draws.variable(OPERATIONS[operation]).format(f"%v{target}", *operands)]


def fusable_floats(draws: Draws) -> list[str]:
    operations = ["mul", *(draws.common(OPERATION_MIX) for _ in range(draws.common(range(4)))),
                  draws.common(["add", "sub"])]
    lines = []
    for target, operation in enumerate(operations, 4):
        step = float_step(draws, target, operation)
        interruption = draws.variable(draws.common(INTERRUPTIONS)) if draws.one_in(2) else ""
        lines += draws.variable([[*step, interruption.format(4 * target)],
                                 [interruption.format(4 * target), *step]])
        if draws.one_in(3) or target == len(operations) + 3:
            lines.append(f"st.global.f32 [%f+{4 * target}], %v{target};")
    return lines


# ---- Integers, whose terms are simplified by their ranges ----

WIDTHS = {"h": 16, "r": 32, "w": 64}
NUMBERS = [0, 1, 2, 3, 4, 7, 8, 15, 16, 24, 31, 32, 127, 128, 255, 256, 1023, 32767, -1, -2, -256]
PLACES = [0, 1, 2, 7, 8, 15, 16, 24, 31, 32, 33, 63]
SPECIALS = ["%tid.x", "%tid.x", "%laneid", "%ntid.x", "%ctaid.x", "%lanemask_ge"]
# S stands for a sign, and W for the width. {1} and {2} are values, {3} a number of places.
INTEGER_GROUPS = [
    ["add.SW {0}, {1}, {2};", "sub.SW {0}, {1}, {2};", "or.bW {0}, {1}, {2};",
     "xor.bW {0}, {1}, {2};"],
    ["and.bW {0}, {1}, {2};"],
    ["mul.lo.SW {0}, {1}, {2};", "mul.hi.SW {0}, {1}, {2};", "mad.lo.SW {0}, {1}, {2}, {1};"],
    ["shl.bW {0}, {1}, {3};"], ["shr.SW {0}, {1}, {3};"],
    ["div.SW {0}, {1}, 1+{3};", "rem.SW {0}, {1}, 1+{3};"],
    ["not.bW {0}, {1};", "neg.sW {0}, {1};", "abs.sW {0}, {1};", "mov.bW {0}, {1};"],
    ["cvt.SW.S8 {0}, {1};", "cvt.SW.S16 {0}, {1};", "mov.bW {0}, {1};"],
    [f"setp.{order}.SW %go, {{1}}, {{2}};\nselp.bW {{0}}, {{1}}, {{3}}, %go;"
     for order in ("lt", "le", "gt", "eq", "ne")]]
# ptxas 13.0 miscompiles a test of the maximum of 16 bits for sm_90.
WORD_GROUPS = [["and.bW {0}, {1}, {2};", "min.SW {0}, {1}, {2};", "max.SW {0}, {1}, {2};"],
               ["bfe.S32 {0}, {1}, {3}, 8;", "bfe.S32 {0}, {1}, 8, {3};"],
               [f"prmt.b32 {{0}}, {{1}}, {{2}}, {bytes};" for bytes in (0x3210, 0x4410, 0x5410)]]


def signed(draws: Draws, text: str) -> str:
    """Always makes two draws, so that those after it stay in step."""
    for _ in range(2):
        text = text.replace("S", draws.variable("su"), 1)
    return text


def conversion(draws: Draws, target: str, source: str) -> str:
    """Both types have one sign, as ptxas 13.0 can take cvt.s64.u32 for an extension of the sign."""
    sign = draws.variable("su")
    return f"cvt.{sign}{WIDTHS[target[1]]}.{sign}{WIDTHS[source[1]]} {target}, {source};"


def integer_step(draws: Draws, made: dict[str, list[str]], bank: str, target: str) -> str:
    group = draws.common(INTEGER_GROUPS + WORD_GROUPS * (bank == "r"))
    number = str(draws.variable(NUMBERS))
    second = draws.common([number, number, draws.common(made[bank])])
    form = signed(draws, draws.variable(group)).replace("W", str(WIDTHS[bank]))
    return form.format(target, made[bank][-1], second, draws.variable(PLACES))


def simplifiable_integers(draws: Draws) -> list[str]:
    made = {"h": ["%h0"], "r": ["%r0", "%r1"], "w": ["%w0"]}
    lines, bank = [], "r"
    if draws.one_in(2):
        lines.append(f"mov.u32 %r2, {draws.common(SPECIALS)};")
        made["r"].append("%r2")
    for number in range(3, draws.common(range(5, 11))):
        old, bank = bank, draws.common([bank] * 6 + list(WIDTHS))
        target = f"%{bank}{number}"
        lines.append(integer_step(draws, made, bank, target) if bank == old else
                     conversion(draws, target, made[old][-1]))
        made[bank].append(target)
    return [*lines, f"st.global.b{WIDTHS[bank]} [%a], {made[bank][-1]};"]


Writer = Callable[[Draws], list[str]]
WRITERS: dict[str, Writer] = {"PTX floats": fusable_floats, "PTX integers": simplifiable_integers}


def random_pair(writer: Writer, name: str, rng: random.Random) -> tuple[str, str]:
    while True:
        seed = rng.getrandbits(64)
        draws = Draws(seed, set())
        a = writer(draws)
        b = writer(Draws(seed, set(rng.choices(range(draws.count), k=3))))
        if a != b:
            frame = FRAME.replace("NAME", name)
            return frame.replace("BODY", "\n".join(a)), frame.replace("BODY", "\n".join(b))
