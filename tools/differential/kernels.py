"""Random CUDA kernels that end, stay in bounds and have no races, whatever their expressions are.

A kernel is a tree of pieces of source. Two pieces of one signature can stand for each other.
"""
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from launch import BLOCK_SIZE, INPUT_WORDS, PARAMETERS, ROW

# Sorts: u unsigned, w 64 bits, f float, d double, p bool; the capitals are places of those;
# s a statement, b a block, k a number that all threads share.
C_TYPES = {"u": "unsigned", "w": "unsigned long long", "f": "float", "d": "double", "p": "bool"}
VARIABLES = {
    "u0": "unsigned", "u1": "unsigned", "u2": "unsigned", "h0": "unsigned short",
    "c0": "signed char", "w0": C_TYPES["w"], "f0": "float", "f1": "float", "d0": "double"}
CONSTANT_NAMES = {
    "t": "int", "n": "int", "m": "int", "s": "float", "i0": "int", "i1": "int", "i2": "int",
    "a": "unsigned *", "b": "unsigned *", "f": "float *", "g": "float *", "sums": "unsigned *",
    "in": "const unsigned *", "x": "const float *", "own": "unsigned *", "tile": "unsigned *"}
LEAVES = {
    "u": "u0 u1 u2 u0 u1 u2 (unsigned)h0 (unsigned)c0 (unsigned)t (unsigned)n (unsigned)m "
         "threadIdx.x blockIdx.x a[1] b[1] a[5]".split(),
    "w": ["w0"], "f": "f0 f1 f0 f1 s f[1] g[1] f[5] x[t]".split(), "d": ["d0"],
    "U": "u0 u1 u2 h0 c0 a[1] b[1] a[2] b[5]".split(), "W": ["w0"],
    "F": "f0 f1 f0 f1 f[1] g[1] f[2]".split(), "D": ["d0"],
    "k": "2 3 4 8 9 32 (n&7) (m&15) (m&31) (n&15)+1".split()}
NUMBERS = {
    "u": [f"{n}u" for n in (0, 1, 2, 3, 4, 5, 7, 8, 16, 31, 32, 100, 255, 256, 65535, 2**31 - 1,
                            2**31, 2**32 - 1, 2**32 - 4, 2654435761)],
    "w": [f"{n}ull" for n in (1, 3, 8, 2**32 - 1, 2**32, 2**63, 2**64 - 1)],
    "f": "0.f 1.f -1.f 2.f 0.5f 0.1f 3.f 1.7f -2.5f".split(), "d": "1.0 2.0 0.1 -0.75".split()}

READ_IN, READ_X = (f"{name}[{{0}} % {INPUT_WORDS}]" for name in ("in", "x"))
COUNTED = "for (int @ = 0; @ < {0}; @++) {1}"
STRIDED = "for (int @ = {0} & 3; @ < (int)({1} & 15); @ += 2) {2}"
DOWNWARD = "for (int @ = {0} & 7; @ > 0; @--) {1}"
BRANCH, SELECTION = "if ({0}) {1} else {2}", "({0} ? {1} : {2})"
LADDER = "if (unsigned v = {0} & 3) {{ if (v == 1) {1} else {2} }} else {3}"
FOUR_STORES = "{{ unsigned v = {0}, y = {1}; b[4] = v; b[5] = y; b[6] = v ^ y; b[7] = v + 1; }}"
FOUR_LOADS = "{{ float v = {0}; f0 = f[0] * v + f[1]; f1 = f[2] - f[3] * v; }}"
FOUR_BYTES = ("{{ unsigned v = {0}; const unsigned char *q = (const unsigned char *)(in + t); "
              "u1 = q[0] + q[1] * v + (q[2] ^ q[3]); }}")
ARITHMETIC = ["({0} + {1})", "({0} - {1})", "({0} * {1})"]
LOGIC = ["({0} & {1})", "({0} | {1})", "({0} ^ {1})"]
ORDERS = [f"({{0}} {order} {{1}})" for order in "< <= > >= == !=".split()]

# By signature: the sort of the piece, then those of its parts.
FORMS = {
    "u:uu": 3 * ARITHMETIC + LOGIC + [
        "({0} << ({1} & 31))", "({0} >> ({1} & 31))", "(unsigned)((int){0} >> ({1} & 31))",
        "min({0}, {1})", "max({0}, {1})", "(unsigned)min((int){0}, (int){1})",
        "({0} / ({1} | 1))", "({0} % ({1} | 1))", "__umulhi({0}, {1})"],
    "u:u": [READ_IN, READ_IN, "a[{0} & 15]", "b[{0} & 15]", "own[{0} & 3]", "TABLE[{0} & 7]",
            "OTHER_TABLE[{0} & 7]", "(~{0})", "(0u - {0})", "({0} / 7)", "({0} % 12)",
            "(unsigned)((int){0} / 4)", "(unsigned)((int){0} % 5)", "(unsigned)__popc({0})",
            "(unsigned)(short){0}", "(unsigned)(unsigned short){0}", "(unsigned)(signed char){0}",
            "(unsigned)(unsigned char){0}", "(unsigned)((short *)a)[{0} & 7]",
            "(unsigned)((unsigned char *)b)[{0} & 7]"],
    "u:puu": [SELECTION], "u:p": ["(unsigned){0}"],
    "u:w": ["(unsigned){0}", "(unsigned)({0} >> 32)", "(unsigned)({0} >> 13)"],
    "u:f": ["(unsigned)__float2int_rz(fminf(fabsf({0}) + 0.123f, 9.5f))"],
    "w:ww": ARITHMETIC + LOGIC + ["({0} >> ({1} & 63))", "({0} << ({1} & 63))"],
    "w:u": ["(unsigned long long){0}", "(unsigned long long)(int){0}"],
    "f:ff": 4 * ARITHMETIC + ["({0} / {1})", "fminf({0}, {1})", "fmaxf({0}, {1})",
                              "__fmul_rn({0}, {1})", "__fadd_rn({0}, {1})", "__fadd_rz({0}, {1})"],
    "f:f": ["(-({0}))", "(-({0}))", "fabsf({0})", "sqrtf(fabsf({0}))", "expf(fminf({0}, 3.f))",
            "logf(fabsf({0}) + 1.f)", "tanhf({0})", "__saturatef({0})"],
    "f:fff": ["fmaf({0}, {1}, {2})", "({0} * {1} - {2})"], "f:pff": [SELECTION],
    "f:u": [READ_X, READ_X, "f[{0} & 15]", "g[{0} & 15]", "(float)({0} & 15)"],
    "f:d": ["(float){0}"], "d:dd": ARITHMETIC, "d:f": ["(double){0}"],
    "p:uu": ORDERS + ["((int){0} < (int){1})", "((int){0} >= (int){1})", "(({0} & {1}) != 0)"],
    "p:ff": ORDERS[:4] + ["(!({0} < {1}))"], "p:ww": ORDERS[:2],
    "p:pp": ["({0} && {1})", "({0} || {1})", "({0} != {1})"],
    "U:u": ["a[{0} & 15]", "b[{0} & 15]", "own[{0} & 3]", "((short *)a)[{0} & 7]",
            "((unsigned char *)b)[{0} & 7]"],
    "F:u": ["f[{0} & 15]", "g[{0} & 15]"],
    "s:Uu": ["{0} = {1};", "{0} += {1};", "{0} ^= {1};"], "s:Ww": ["{0} = {1};", "{0} += {1};"],
    "s:Ff": ["{0} = {1};", "{0} += {1};", "{0} -= {1};"], "s:Dd": ["{0} = {1};", "{0} += {1};"],
    "s:uu": [FOUR_STORES, FOUR_STORES, "atomicAdd(sums + ({0} & 3), {1});",
             "atomicMax(sums + 4 + ({0} & 3), {1});", "atomicXor(sums + 8 + ({0} & 3), {1});",
             "{{ unsigned v = {0}, y = {1}; u2 = atomicAdd(a + (v & 15), y); }}"],
    "s:f": [FOUR_LOADS], "s:u": [FOUR_BYTES], "s:pb": ["if ({0}) {1}"], "s:pbb": [BRANCH],
    "s:ubbb": [LADDER],
    "s:kb": [COUNTED], "s:uub": [STRIDED], "s:ub": [DOWNWARD]}
# All threads of a block must reach these.
COLLECTIVES = [
    "{{ tile[threadIdx.x] = {0}; unsigned v = {1}; __syncthreads(); "
    f"u0 += tile[v % {BLOCK_SIZE}]; __syncthreads(); }}}}",
    "{{ unsigned v = {0}, y = {1}; u1 = __shfl_sync(~0u, v, y & 31); }}",
    "{{ unsigned v = {0}, y = {1}; u1 += y + __shfl_xor_sync(~0u, v, 4); }}",
    "{{ unsigned v = {0}, y = {1}; u2 ^= __ballot_sync(~0u, v < y); }}"]
WEIGHTS = {"u:uu": 8, "u:u": 4, "f:ff": 8, "f:f": 2, "f:u": 2, "p:uu": 4, "p:ff": 2, "s:Uu": 7,
           "s:Ff": 6, "s:uu": 2, "s:pb": 2, "s:pbb": 2, "s:kb": 3}
# Some kernels lean to the sums and products that ptxas may fuse, and some to loops.
LEANINGS: list[dict[str, int]] = [
    {}, {}, {"s:Ff": 40, "s:Dd": 6, "f:ff": 20, "f:fff": 8, "s:pb": 6, "s:pbb": 6},
    {"s:kb": 12, "s:ub": 4, "s:uub": 3}]
DEEPEST_BLOCK = 2

HEADER = """__constant__ unsigned TABLE[8] = {3, 1, 4, 1, 5, 9, 2, 6};
__device__ const unsigned OTHER_TABLE[8] = {3, 1, 4, 1, 5, 9, 2, 7};
"""
OPENING = f"""__shared__ unsigned tile[{BLOCK_SIZE}];
int t = blockIdx.x * blockDim.x + threadIdx.x;
a += t * {ROW}; b += t * {ROW}; f += t * {ROW}; g += t * {ROW};
unsigned u0 = in[t], u1 = in[t + 512], u2 = n, own[4] = {{u0, 1, u1, 2}};
unsigned short h0 = u1 >> 3; signed char c0 = u0; unsigned long long w0 = u0 * 0x100000003ull;
float f0 = x[t + 512], f1 = x[t + 1024]; double d0 = x[t + 1536];"""
CLOSINGS = {"u0": "a[20] = u0;", "u1": "a[21] = u1;", "u2": "a[22] = u2;", "h0": "a[23] = h0;",
            "c0": "a[24] = c0;", "w0": "a[25] = w0; a[26] = w0 >> 32;", "f0": "f[20] = f0;",
            "f1": "f[21] = f1;", "d0": "f[22] = d0;", "own": "a[27] = own[u0 & 3];"}


@dataclass
class Piece:
    sort: str
    form: str  # in which @ stands for `counter`
    parts: list["Piece"] = field(default_factory=list)
    counter: str = ""

    def __str__(self) -> str:
        if self.sort == "b":
            return "{\n" + "".join(f"{part}\n" for part in self.parts) + "}"
        return self.form.replace("@", self.counter).format(*self.parts)

    def walk(self) -> Iterator["Piece"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def signature(self) -> str:
        return f"{self.sort}:{''.join(part.sort for part in self.parts)}"

    def names(self) -> set[str]:
        return set(re.findall(r"(?<![.\w])[a-z]\w*", str(self)))

    def become(self, other: "Piece") -> None:
        self.form, self.parts, self.counter = other.form, other.parts, other.counter


@dataclass
class Kernel:
    body: Piece
    closing: str
    attributes: str = ""
    helpers: list[tuple[str, Piece]] = field(default_factory=list)  # each head and body

    def source(self, name: str) -> str:
        helpers = "".join(f"static __device__ {head} {body}\n" for head, body in self.helpers)
        return (f'{helpers}extern "C" __global__ void {self.attributes} KERNEL({PARAMETERS}) {{\n'
                f"{OPENING}\n{self.body}\n{self.closing}\n}}\n").replace("KERNEL", name)


@dataclass(frozen=True)
class Scope:
    depth: int = 0
    loops: int = 0
    is_converged: bool = True


class Author:
    def __init__(self, rng: random.Random):
        self.rng = rng
        self.has_collectives = rng.random() < 0.3
        self.weights = WEIGHTS | rng.choice(LEANINGS)

    def pick_signature(self, sort: str, may_nest: bool = True) -> str:
        fitting = [key for key in FORMS if key[0] == sort and (may_nest or "b" not in key)]
        return self.rng.choices(fitting, [self.weights.get(key, 1) for key in fitting])[0]

    def leaf(self, sort: str, scope: Scope) -> Piece:
        counters = [f"(unsigned)i{i}" for i in range(scope.loops)] * 4 if sort == "u" else []
        is_number = sort in NUMBERS and self.rng.random() < 0.25
        return Piece(sort, self.rng.choice(NUMBERS[sort] if is_number else LEAVES[sort] + counters))

    def expression(self, sort: str, scope: Scope, depth: int) -> Piece:
        stops = depth <= 0 or self.rng.random() < (0.7 if sort.isupper() else 0.15)
        if sort in "kWD" or (stops and sort != "p"):
            return self.leaf(sort, scope)
        signature = self.pick_signature(sort) if depth > 0 else "p:uu"
        return Piece(sort, self.rng.choice(FORMS[signature]),
                     [self.expression(part, scope, depth - 1) for part in signature[2:]])

    def jump(self, scope: Scope) -> Piece:
        word = self.rng.choice(["break", "break", "continue", "return"] if scope.loops
                               else ["return"])
        return Piece("s", f"if ({{0}}) {word};", [self.expression("p", scope, 1)])

    def statement(self, scope: Scope) -> Piece:
        if self.has_collectives and scope.is_converged and self.rng.random() < 0.3:
            return Piece("s", self.rng.choice(COLLECTIVES),
                         [self.expression("u", scope, 1) for _ in range(2)])
        if not self.has_collectives and self.rng.random() < (0.15 if scope.loops else 0.04):
            return self.jump(scope)
        signature = self.pick_signature("s", scope.depth < DEEPEST_BLOCK)
        form = self.rng.choice(FORMS[signature])
        inner = Scope(scope.depth + 1, scope.loops + ("@" in form),
                      scope.is_converged and form == COUNTED)
        depth = 1 if "b" in signature else self.rng.randint(1, 3)
        return Piece("s", form, [self.block(inner, 1, 2) if part == "b"
                                 else self.expression(part, scope, depth)
                                 for part in signature[2:]], f"i{scope.loops}")

    def block(self, scope: Scope, fewest: int, most: int) -> Piece:
        count = self.rng.randint(fewest, most)
        return Piece("b", "", [self.statement(scope) for _ in range(count)])


def random_kernel(rng: random.Random) -> Kernel:
    body = Author(rng).block(Scope(), 2, 5)
    names = body.names()
    return Kernel(body, " ".join(store for name, store in CLOSINGS.items() if name in names))
