#!/usr/bin/env python3
"""Write the inputs that bench.py makes for itself, to profile or debug one of its rows.

usage: bench_inputs.py FOLDER [NAME...]      without names, all of them
A pair is NAME.a.ptx and NAME.b.ptx, with NAME-tenth.a.ptx and NAME-tenth.b.ptx beside it.
"""
import re
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

SAMPLES = Path(__file__).resolve().parents[1] / "samples/sdk-vs-custom"
SMALL_PAIR = [SAMPLES / "sdk.ptx", SAMPLES / "custom.ptx"]
KERNEL = re.compile(r"^\.visible \.entry (\w+)[^{]*\{\n(.*?)^\}\n", re.M | re.S)
HEADER = ".version 8.0\n.target sm_80\n.address_size 64\n"
FILES, MODULES, JUNK_BYTES = 5_000, 50_000, 30_000_000

Pair = list[str]


def sample() -> Pair:
    return [file.read_text() for file in SMALL_PAIR]


def edited(ptx: str, old: str, new: str) -> Pair:
    """The text, and a copy with one edit."""
    return [ptx, ptx.replace(old, new, 1)]


def repeat_kernels(ptx: str, count: int) -> str:
    """Repeats each kernel under new names."""
    return KERNEL.sub(lambda kernel: "".join(kernel[0].replace(kernel[1], f"{kernel[1]}_{copy}")
                                             for copy in range(count)), ptx)


def repeat_bodies(ptx: str, count: int) -> str:
    """Repeats each kernel's body, in scopes that give each copy its own registers and labels."""
    def lengthen(kernel: re.Match[str]) -> str:
        body = re.sub(r"^\s*ret;\n", "", kernel[2], flags=re.M)
        return kernel[0].replace(kernel[2], f"{{\n{body}}}\n" * count + "\tret;\n")
    return KERNEL.sub(lengthen, ptx)


def kernel_round(body: str, count: int) -> str:
    """A module whose kernel lets `body` work on %f0, with a pointer in %rd0 and a bound in %r0."""
    return (f"{HEADER}.visible .entry k(.param .u64 data, .param .u32 n)\n{{\n"
            f"\t.reg .pred %p<{count + 1}>;\n\t.reg .b32 %r<{count + 1}>;\n"
            f"\t.reg .f32 %f<{count + 1}>;\n\t.reg .b64 %rd<1>;\n"
            "\tld.param.u64 %rd0, [data];\n\tld.param.u32 %r0, [n];\n"
            f"\tld.global.f32 %f0, [%rd0];\n{body}\tst.global.f32 [%rd0], %f0;\n\tret;\n}}\n")


def many_functions(count: int) -> Pair:
    return [repeat_kernels(ptx, count) for ptx in sample()]


def long_functions(count: int) -> Pair:
    return [repeat_bodies(ptx, count)
            for ptx in edited(sample()[0], "\tmul.ftz.f32", "\tadd.ftz.f32")]


def many_routine_sites(count: int) -> Pair:
    return [repeat_bodies(ptx, count) for ptx in sample()]


def loop_nest(depth: int) -> Pair:
    levels = range(1, depth + 1)
    heads = "".join(f"\tmov.u32 %r{i}, 0;\n$L{i}:\n" for i in levels)
    tails = "".join(f"\tadd.s32 %r{i}, %r{i}, 1;\n\tsetp.lt.s32 %p{i}, %r{i}, %r0;\n"
                    f"\t@%p{i} bra $L{i};\n" for i in reversed(levels))
    return edited(kernel_round(f"{heads}\tmul.f32 %f0, %f0, %f0;\n{tails}", depth),
                  "mul.f32", "add.f32")


def many_blocks(count: int) -> Pair:
    """A row of `if` statements, each with its own bound and address."""
    body = "".join(f"\tsetp.lt.s32 %p{i}, %r0, {i};\n\t@%p{i} bra $L{i};\n"
                   f"\tld.global.f32 %f{i}, [%rd0+{4 * i}];\n\tmul.f32 %f0, %f0, %f{i};\n$L{i}:\n"
                   for i in range(1, count + 1))
    middle = f".f32 %f0, %f0, %f{count // 2};"
    return edited(kernel_round(body, count), f"mul{middle}", f"add{middle}")


def look_alikes(count: int) -> Pair:
    """Instructions that nothing but their order tells apart. B has one more, in the middle."""
    steps = [f"\tld.volatile.global.f32 %f{i}, [%rd0];\n\tmul.f32 %f{i}, %f{i}, %f0;\n"
             f"\tst.volatile.global.f32 [%rd0], %f{i};\n" for i in range(1, count + 1)]
    middle = steps[count // 2]
    return edited(kernel_round("".join(steps), count), middle, middle + "\tbar.sync 0;\n")


def long_switch(count: int) -> Pair:
    """One `brx.idx` whose arms each add a constant of their own."""
    labels = ", ".join(f"$L{i}" for i in range(count))
    arms = "".join(f"$L{i}:\n\tadd.f32 %f0, %f0, {i}.5;\n\tbra.uni $END;\n" for i in range(count))
    body = f"$T: .branchtargets {labels};\n\tbrx.idx %r0, $T;\n{arms}$END:\n"
    return edited(kernel_round(body, 1), f" {count // 2}.5;", f" {count // 2}.25;")


def compared_switch(count: int) -> Pair:
    """The same as a chain of tests, which is what nvcc makes of sparse cases."""
    tests = "".join(f"\tsetp.eq.s32 %p1, %r0, {3 * i};\n\t@%p1 bra $L{i};\n" for i in range(count))
    arms = "".join(f"\tbra.uni $END;\n$L{i}:\n\tadd.f32 %f0, %f0, {i}.5;\n" for i in range(count))
    return edited(kernel_round(f"{tests}{arms}$END:\n", 1), f" {count // 2}.5;",
                  f" {count // 2}.25;")


def edited_instances(count: int) -> Pair:
    """Instances of one template, all with the same edit."""
    def instances(factor: str) -> str:
        return HEADER + "".join(
            f".entry _Z1kILi{i}EEvPf(.param .u64 p){{.reg .b64 a;.reg .f32 f;\nld.param.u64 a,[p];"
            f"ld.global.f32 f,[a];mul.f32 f,f,{factor};st.global.f32 [a+{4 * i}],f;ret;}}\n"
            for i in range(count))
    return [instances("2.0"), instances("3.0")]


# name: what grows, how to make it, and how many of it the full size has
PAIRS: dict[str, tuple[str, Callable[[int], Pair], int]] = {
    "functions": ("functions", many_functions, 300),
    "instructions": ("instructions per function", long_functions, 300),
    "sites": ("routine sites in a function", many_routine_sites, 300),
    "nest": ("depth of a loop nest", loop_nest, 20_000),
    "blocks": ("blocks in a function", many_blocks, 20_000),
    "look-alikes": ("look-alike instructions", look_alikes, 20_000),
    "switch": ("cases of a switch", long_switch, 100_000),
    "chain": ("cases of a chain of tests", compared_switch, 100_000),
    "instances": ("edited instances", edited_instances, 100_000),
}


def write_pair(name: str, folder: Path) -> list[Path]:
    """Returns A and B at a tenth of the size, then at the full size."""
    _, make, count = PAIRS[name]
    files = [folder / f"{name}{size}.{side}.ptx" for size in ("-tenth", "") for side in "ab"]
    for file, ptx in zip(files, make(count // 10) + make(count)):
        file.write_text(ptx)
    return files


def tiny_module(name: str, value: int, register: str = "%r") -> str:
    return (f"// One small kernel\n{HEADER}\n.visible .entry {name}(.param .u64 p)\n{{\n"
            f"\t.reg .b32 {register}1;\n\t.reg .b64 %rd1;\n\tld.param.u64 %rd1, [p];\n"
            f"\tmov.b32 {register}1, {value};\n\tst.global.b32 [%rd1], {register}1;\n\tret;\n}}\n")


def write_folders(folder: Path) -> list[Path]:
    """Returns a folder, then one that is identical, one equivalent and one all different."""
    kinds = {"a": (0, "%r"), "identical": (0, "%r"), "equivalent": (0, "%t"),
             "different": (FILES, "%r")}
    for kind, (offset, register) in kinds.items():
        (folder / f"folder-{kind}").mkdir(exist_ok=True)
        for i in range(FILES):
            ptx = tiny_module(f"k{i}", i + offset, register)
            (folder / f"folder-{kind}/{i}.ptx").write_text(ptx)
    return [folder / f"folder-{kind}" for kind in kinds]


def write_modules(folder: Path) -> list[Path]:
    """Returns a file of modules, and one in which each has another constant."""
    files = [folder / f"modules.{side}.ptx" for side in "ab"]
    for file, offset in zip(files, (0, MODULES)):
        file.write_text("".join(tiny_module(f"k{i}", i + offset) for i in range(MODULES)))
    return files


def write_braces(folder: Path) -> list[Path]:
    """Returns the braces alone, then inside a kernel."""
    files = [folder / "braces.ptx", folder / "braces-in-kernel.ptx"]
    for file, start in zip(files, ("", f"{HEADER}.entry k()\n")):
        file.write_text(start + "{" * JUNK_BYTES)
    return files


WRITERS: dict[str, Callable[[Path], list[Path]]] = {
    **{name: partial(write_pair, name) for name in PAIRS},
    "folders": write_folders, "modules": write_modules, "braces": write_braces,
}


def main() -> None:
    names = sys.argv[2:] or list(WRITERS)
    if len(sys.argv) < 2 or sys.argv[1].startswith("-") or not set(names) <= set(WRITERS):
        sys.exit(f"{__doc__}Names: {', '.join(WRITERS)}")
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        print(*WRITERS[name](folder))


if __name__ == "__main__":
    main()
