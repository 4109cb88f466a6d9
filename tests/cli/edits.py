"""Seeded edits of PTX text, made with regular expressions so that they share no code with ptxdiff.

`renumbered` adds only noise. Each of MUTATIONS changes what the code does, or returns None if the
text has no place for it.
"""
import re

REGISTER = r"%(rd|rs|fd|r|f|p)(\d+)\b"
HEAD = re.compile(r"^(?:\.\w+ +)?\.(?:entry|func)\b[^;{]*\n(?=\{\n)", re.M)
BRACE = re.compile(r"//.*|[{}]")
INSTRUCTION = re.compile(r"^[ \t]+(?:@!?%p\d+ +)?[a-z][\w.:]*[ \t]+[^;\n{}]*;$", re.M)
PRIME = 1000003


def function_spans(text):
    for head in HEAD.finditer(text):
        depth = 0
        for brace in BRACE.finditer(text, head.end()):
            depth += {"{": 1, "}": -1}.get(brace[0], 0)
            if depth == 0:
                yield head.start(), brace.end()
                break


def renumber_registers(text, rng):
    factor, shift = rng.randrange(1, PRIME), rng.randrange(PRIME)
    text = re.sub(r"(%(?:rd|rs|fd|r|f|p))<\d+>", rf"\1<{PRIME}>", text)
    return re.sub(REGISTER, lambda m: f"%{m[1]}{(int(m[2]) * factor + shift) % PRIME}", text)


def rename_labels(text, rng):
    labels = sorted(set(re.findall(r"^\s*([$\w]+) ?:(?!:)", text, re.M)))
    names = dict(zip(labels, rng.sample(range(10 * len(labels)), len(labels))))
    return re.sub(r"(?<![%.\w$])[$\w]+", lambda m: f"$N{names[m[0]]}" if m[0] in names else m[0],
                  text)


def renumber_names(text, rng):
    shift = rng.randrange(1, 50)
    return re.sub(r"(_param_|\$str\$|__local_depot|\bparam|\bretval|callseq )(\d+)\b",
                  lambda m: f"{m[1]}{int(m[2]) + shift}", text)


def shuffle_functions(text, rng):
    spans = list(function_spans(text))
    functions = [text[start:end] for start, end in rng.sample(spans, len(spans))]
    for start, end in reversed(spans):
        text = text[:start] + functions.pop() + text[end:]
    return text


def litter(text, rng):
    endings = ["", "", "", " // note", "\n", "\n\t.loc 1 7 0", " /* ret; */"]
    text = INSTRUCTION.sub(lambda m: m[0].replace(", ", ",  ") + rng.choice(endings), text)
    return text.replace("\n", "\r\n")


def renumbered(text, rng):
    for edit in (shuffle_functions, renumber_registers, rename_labels, renumber_names, litter):
        text = edit(text, rng)
    return text


def find_places(text, pattern):
    """Each match of the pattern in an instruction, with the start of its function."""
    pattern = re.compile(pattern)
    return [(found, start)
            for start, end in function_spans(text)
            for line in INSTRUCTION.finditer(text, start, end)
            for found in pattern.finditer(text, *line.span())]


def mutation(pattern, replace):
    def mutate(text, rng):
        places = find_places(text, pattern)
        for found, start in rng.sample(places, min(len(places), 50)):
            new = replace(found, text[start:found.start()], rng)
            if new:
                return text[:found.start()] + new + text[found.end():]
        return None
    return mutate


def another(pattern, unlike, before, rng):
    """A name that has appeared before: one that has not would only be a renaming."""
    names = sorted(set(re.findall(pattern, before)) - {unlike})
    return rng.choice(names) if names else None


def swapped(found, before, rng):
    are_known = all(re.search(re.escape(name) + r"\b", before) for name in found.groups())
    return f", {found[2]}, {found[1]};" if are_known and found[1] != found[2] else None


def change_initialiser(text, rng):
    found = re.search(r"^\.(?:global|const).*= \{(\d+)[,}]", text, re.M)
    return found and text[:found.start(1)] + str(int(found[1]) ^ 1) + text[found.end(1):]


MUTATIONS = {
    "integer": mutation(r"(?<=, )\d+(?=[,;])", lambda m, *_: str(int(m[0]) + 1)),
    "float": mutation(r"\b0f([0-9A-F]{8})", lambda m, *_: f"0f{int(m[1], 16) ^ 1:08X}"),
    "modifier": mutation(r"\.s32\b", lambda *_: ".u32"),
    "guard": mutation(r"@(?=%p)", lambda *_: "@!"),
    "offset": mutation(r"\+(\d+)\]", lambda m, *_: f"+{int(m[1]) + 4}]"),
    "branch target": mutation(
        r"(?<=bra \t)[$\w]+", lambda m, before, rng: another(r"bra \t([$\w]+)", m[0], before, rng)),
    "swapped operands": mutation(r", (%[rf]d?\d+), (%[rf]d?\d+);", swapped),
    "another register": mutation(
        r"(?<=, )(%[rf]d?)\d+(?=;)",
        lambda m, before, rng: another(m[1] + r"\d+", m[0], before, rng)),
    "initialiser": change_initialiser,
}


def with_insertion(text, rng):
    """Squares one operand on its way into an instruction, as a small edit of the source would."""
    places = find_places(text, r"(?<=, )%([rf])\d+(?=;)")
    if not places:
        return None
    found, _ = rng.choice(places)
    start = text.rindex("\n", 0, found.start()) + 1
    opcode = {"r": "mul.lo.s32", "f": "mul.f32"}[found[1]]
    new = f"%{found[1]}{PRIME - 1}"
    text = (f"{text[:start]}\t{opcode} \t{new}, {found[0]}, {found[0]};\n"
            f"{text[start:found.start()]}{new}{text[found.end():]}")
    return re.sub(r"(%[rf])<\d+>", rf"\1<{PRIME}>", text)
