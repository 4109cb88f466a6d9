"""Edits of a random kernel. Each returns whether it found a place to make itself."""
import copy
import random
import re
from collections.abc import Callable
from functools import partial

from kernels import (ARITHMETIC, BRANCH, C_TYPES, COLLECTIVES, CONSTANT_NAMES, COUNTED, DOWNWARD,
                     FORMS, FOUR_BYTES, FOUR_LOADS, FOUR_STORES, LADDER, LEAVES, LOGIC, NUMBERS,
                     READ_IN, READ_X, SELECTION, STRIDED, VARIABLES, Author, Kernel, Piece,
                     Scope)
from launch import BLOCK_SIZE

Edit = Callable[[Kernel, random.Random], bool]
SUM, DIFFERENCE, PRODUCT = ARITHMETIC
LOOPS = [COUNTED, STRIDED, DOWNWARD]
# For all that PTX says, any two of the pointers overlap.
OVERLAPPING = dict.fromkeys(["a", "b", "f", "g", "sums", "in", "x"], "global memory")
OTHER_LADDER = "{{ unsigned v = {0} & 3; if (v == 0) {3} else if (v > 1) {2} else {1} }}"

# What may stand for a form.
SWAPPED_ARMS = {BRANCH: ["if (!{0}) {2} else {1}"], SELECTION: ["(!{0} ? {2} : {1})"],
                LADDER: [OTHER_LADDER]}
VECTORS = {
    FOUR_STORES: ["{{ unsigned v = {0}, y = {1}; "
                  "((uint4 *)b)[1] = uint4{{v, y, v ^ y, v + 1}}; }}"],
    FOUR_LOADS: ["{{ float v = {0}; float4 q = *(float4 *)f; f0 = q.x * v + q.y; "
                 "f1 = q.z - q.w * v; }}"],
    FOUR_BYTES: ["{{ unsigned v = {0}; uchar4 q = ((const uchar4 *)in)[t]; "
                 "u1 = q.x + q.y * v + (q.z ^ q.w); }}"]}
CACHE_HINTS = {read: [f"{hint}(&{read})" for hint in ("__ldg", "__ldcg", "__ldcs")]
               for read in (READ_IN, READ_X)}
UNROLLINGS = {loop: [f"\n#pragma unroll {times}\n{loop}" for times in (1, 1, 2, 4)]
              for loop in LOOPS}
APPROXIMATIONS = {"({0} / {1})": ["__fdividef({0}, {1})", "({0} * (1.f / {1}))"],
                  "expf(fminf({0}, 3.f))": ["__expf(fminf({0}, 3.f))"],
                  "logf(fabsf({0}) + 1.f)": ["__logf(fabsf({0}) + 1.f)"],
                  "sqrtf(fabsf({0}))": ["(float)sqrt((double)fabsf({0}) * 1.5 / 1.5)"],
                  "({0} * {1} - {2})": ["(__fmul_rn({0}, {1}) - {2})",
                                        "(float)((double){0} * {1} - {2})"]}


def pick(kernel: Kernel, rng: random.Random, fits: Callable[[Piece], object]) -> Piece | None:
    fitting = [piece for piece in kernel.body.walk() if fits(piece)]
    return rng.choice(fitting) if fitting else None


def respell(spellings: dict[str, list[str]], kernel: Kernel, rng: random.Random) -> bool:
    piece = pick(kernel, rng, lambda piece: piece.form in spellings)
    if piece:
        piece.form = rng.choice(spellings[piece.form])
    return bool(piece)


def touched(piece: Piece) -> set[str]:
    return {OVERLAPPING.get(name, name) for name in piece.names()}


def written(statement: Piece) -> set[str]:
    """It may name too many."""
    names: set[str] = set()
    for piece in statement.walk():
        if piece.sort == "s" or piece.sort.isupper():
            names |= set(re.findall(r"\b(?:[uhcwfd]\d|[abfg]|own|tile|sums)\b", piece.form))
        if "@" in piece.form:
            names.add(piece.counter)
    return {OVERLAPPING.get(name, name) for name in names}


def jumps(piece: Piece) -> bool:
    return bool(piece.names() & {"break", "continue", "return"})


def commute(first: Piece, second: Piece) -> bool:
    return not (jumps(first) or jumps(second) or written(first) & touched(second)
                or written(second) & touched(first))


def swap_neighbours(are_independent: bool, kernel: Kernel, rng: random.Random) -> bool:
    places = [(block.parts, i) for block in kernel.body.walk() if block.sort == "b"
              for i in range(len(block.parts) - 1)
              if commute(block.parts[i], block.parts[i + 1]) == are_independent]
    if places:
        parts, i = rng.choice(places)
        parts[i], parts[i + 1] = parts[i + 1], parts[i]
    return bool(places)


def free_names(piece: Piece) -> list[str]:
    bound = {inner.counter for inner in piece.walk() if "@" in inner.form}
    return sorted((piece.names() - bound) & {*VARIABLES, *CONSTANT_NAMES})


def extract_helper(attribute: str, kernel: Kernel, rng: random.Random) -> bool:
    piece = pick(kernel, rng, lambda piece: piece.sort in "sufp" and piece.parts
                 and not jumps(piece) and "invariant" not in piece.names())
    if not piece:
        return False
    names, changed = free_names(piece), written(piece)
    parameters = [f"{VARIABLES[name]} {'&' * (name in changed)}{name}" if name in VARIABLES
                  else f"{CONSTANT_NAMES[name]} {name}" for name in names]
    helper = f"KERNEL_helper{len(kernel.helpers)}"
    head = f"{attribute} {C_TYPES.get(piece.sort, 'void')} {helper}({', '.join(parameters)})"
    is_statement = piece.sort == "s"
    body = Piece("s", "{{ {0} }}" if is_statement else "{{ return {0}; }}", [copy.copy(piece)])
    kernel.helpers.append((head, body))
    piece.become(Piece(piece.sort, f"{helper}({', '.join(names)}){';' * is_statement}"))
    return True


def regroup(sorts: str, kernel: Kernel, rng: random.Random) -> bool:
    """(x + y) + z becomes x + (z + y), and (x + y) * z becomes x * z + y * z."""
    associative = [SUM, PRODUCT, *LOGIC]
    piece = pick(kernel, rng, lambda piece: piece.sort in sorts and piece.parts and (
        (piece.form in associative and piece.parts[0].form == piece.form)
        or (piece.form in ARITHMETIC and piece.parts[0].form in (SUM, DIFFERENCE))))
    if not piece:
        return False
    inner, z = piece.parts
    x, y = inner.parts
    make = partial(Piece, piece.sort)
    if piece.form == inner.form != DIFFERENCE:
        piece.parts = [x, make(piece.form, [z, y])]
    elif piece.form == PRODUCT:
        products = [make(PRODUCT, [x, z]), make(PRODUCT, [y, copy.deepcopy(z)])]
        piece.become(make(inner.form, products))
    else:
        piece.become(make(inner.form, [make(piece.form, [x, z]), y]))
    return True


def hoist_invariant(kernel: Kernel, rng: random.Random) -> bool:
    places = [(loop, piece) for loop in kernel.body.walk()
              if loop.form in LOOPS and "KERNEL" not in str(loop)
              for piece in loop.parts[-1].walk()
              if piece.sort in C_TYPES and piece.parts and not touched(piece) & written(loop)]
    if not places:
        return False
    loop, piece = rng.choice(places)
    value = copy.copy(piece)
    piece.become(Piece(piece.sort, "invariant"))
    loop.become(Piece("s", f"{{{{ {C_TYPES[value.sort]} invariant = {{0}}; {{1}} }}}}",
                      [value, copy.copy(loop)]))
    return True


def bound_launch(kernel: Kernel, rng: random.Random) -> bool:
    kernel.attributes = f"__launch_bounds__({rng.choice([BLOCK_SIZE, 256, 512])})"
    return True


def alternatives(piece: Piece) -> list[str]:
    if not piece.parts:
        return LEAVES.get(piece.sort, []) + NUMBERS.get(piece.sort, [])
    known = COLLECTIVES if piece.form in COLLECTIVES else FORMS.get(piece.signature(), [])
    return [form for form in known if form != piece.form and piece.form in known]


def change_form(kernel: Kernel, rng: random.Random) -> bool:
    piece = pick(kernel, rng, alternatives)
    if piece:
        piece.form = rng.choice(alternatives(piece))
    return bool(piece)


def swap_operands(kernel: Kernel, rng: random.Random) -> bool:
    piece = pick(kernel, rng, lambda piece: piece.sort != "b" and len(piece.parts) > 1
                 and piece.parts[-1].sort == piece.parts[-2].sort)
    if piece:
        piece.parts[-2:] = piece.parts[-1], piece.parts[-2]
    return bool(piece)


def drop_operation(kernel: Kernel, rng: random.Random) -> bool:
    piece = pick(kernel, rng, lambda piece: piece.sort in C_TYPES and piece.parts
                 and piece.parts[-1].sort == piece.sort)
    if piece:
        piece.become(piece.parts[-1])
    return bool(piece)


def add_exception(kernel: Kernel, rng: random.Random) -> bool:
    piece = pick(kernel, rng, lambda piece: piece.sort in "uf" and piece.parts)
    if piece:
        test = Author(rng).expression("p", Scope(), 2)
        number = Piece(piece.sort, rng.choice(NUMBERS[piece.sort]))
        piece.become(Piece(piece.sort, SELECTION, [test, number, copy.copy(piece)]))
    return bool(piece)


def drop_statement(kernel: Kernel, rng: random.Random) -> bool:
    block = pick(kernel, rng, lambda piece: piece.sort == "b" and piece.parts)
    if block:
        block.parts.pop(rng.randrange(len(block.parts)))
    return bool(block)


SLIPS = {
    COUNTED: [COUNTED.replace("<", "<="), COUNTED.replace("= 0", "= 1")],
    STRIDED: [STRIDED.replace("+= 2", "+= 3"), STRIDED.replace("<", "<=")],
    DOWNWARD: [DOWNWARD.replace(">", ">=")],
    "if ({0}) break;": ["if ({0}) continue;", "if ({0}) return;"],
    "if ({0}) continue;": ["if ({0}) break;"], "if ({0}) return;": ["if (!{0}) return;"]}
REFACTORINGS: dict[str, Edit] = {
    "reordering": partial(swap_neighbours, True),
    "helper": partial(extract_helper, ""),
    "noinline helper": partial(extract_helper, "__noinline__"),
    "swapped arms": partial(respell, SWAPPED_ARMS),
    "regrouped integers": partial(regroup, "uw"),
    "hoisted invariant": hoist_invariant,
    "vector access": partial(respell, VECTORS),
    "cache hint": partial(respell, CACHE_HINTS),
    "launch bounds": bound_launch,
    "unrolling": partial(respell, UNROLLINGS)}
ROUNDINGS: dict[str, Edit] = {
    "regrouped floats": partial(regroup, "fd"), "other precision": partial(respell, APPROXIMATIONS)}
MUTATIONS: list[Edit] = [change_form, change_form, change_form, swap_operands, drop_operation,
                         add_exception, drop_statement, partial(swap_neighbours, False),
                         partial(respell, SLIPS)]
