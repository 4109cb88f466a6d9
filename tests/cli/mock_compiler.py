"""Stands in for nvcc and clang++, under whichever of the two names it is called.

It knows #include, #define, #ifdef, #error, `#if __has_include("x")` and `#if __CUDA_ARCH__ >= N`.
A line `KERNEL name word...` is a kernel that stores each word's value: a number, a macro, or a hash
of the word. `PTX file` gives that file as it is, `BROKEN` is an error that only a compilation
meets, and `HANG` never ends. Its plan names the mock ptxas beside it. Each other run is logged
to $MOCK_LOG. $MOCK_RELEASE makes it another compiler in the same file, as a script is that picks
one of several toolkits.
"""
import json
import os
import re
import subprocess
import sys
import zlib

ARGUMENTS = sys.argv[1:]
LINE = " ".join(ARGUMENTS)


def values_of(flag):
    attached = [word[len(flag):] for word in ARGUMENTS if word.startswith(flag) and word != flag]
    return attached + [b for a, b in zip(ARGUMENTS, ARGUMENTS[1:]) if a == flag]


MACROS = dict((definition + "=1").split("=")[:2] for definition in values_of("-D"))
FOR_HOST = [value.strip('"') for flag in ("-I", "-idirafter", "-external:W0,-external:I")
            for value in values_of(f"-Xcompiler={flag},")]
FOLDERS = values_of("-I") + values_of("-isystem") + values_of("-idirafter") + FOR_HOST
MODE = next((flag for flag in ("-M", "-E") if flag in ARGUMENTS), "-ptx")
TARGETS = re.findall(r"-arch=(?:compute|sm)_(\w+)", LINE) or ["75"]
MACROS["ARCH_" + TARGETS[0]] = "1"
files, preprocessed = [], []


def find(name, folders):
    for folder in folders:
        if os.path.isfile(os.path.join(folder, name)):
            return os.path.join(folder, name)
    sys.exit(f"fatal error: {name}: No such file or directory")


def as_directive_spells(path):
    whole = os.path.abspath(path)
    return f"Z:{whole}".replace("/", "\\\\") if "STAND_IN" in os.environ else whole


def kernel(name, words, file, line):
    values = [MACROS.get(word, word) for word in words]
    has_lines = "-lineinfo" in ARGUMENTS or "-gline-directives-only" in ARGUMENTS
    stores = "".join(f"st.global.u32 [%rd1+{4 * i}], "
                     f"{value if value.isdigit() else zlib.crc32(value.encode())};\n"
                     for i, value in enumerate(values))
    return (f".visible .entry {name}(.param .u64 p)\n{{\n.reg .b64 %rd<2>;\n"
            + f".loc {file} {line} 0\n" * has_lines
            + f"ld.param.u64 %rd1, [p];\n{stores}ret;\n}}\n")


def is_met(condition, path):
    if condition[0] == "__CUDA_ARCH__":
        return int(TARGETS[0].rstrip("af")) * 10 >= int(condition[2])
    name = condition[0].split('"')[1]
    return any(os.path.isfile(os.path.join(folder, name))
               for folder in [os.path.dirname(path)] + FOLDERS)


def compile_file(path):
    if not os.path.isfile(path):
        sys.exit(f"fatal error: {path}: No such file or directory")
    files.append(path)
    number, code, is_on = len(files), "", True
    for at, line in enumerate(open(path), 1):
        first, *rest = line.split() or [""]
        if is_on and not first.startswith("#"):
            preprocessed.append(f'# {at} "{path}"\n' + " ".join(
                MACROS.get(word, word) for word in line.split()))
        if first in ("#ifdef", "#endif"):
            is_on = first == "#endif" or rest[0] in MACROS
        elif first == "#if":
            is_on = is_met(rest, path)
        elif first == "#else":
            is_on = not is_on
        elif not is_on:
            continue
        elif first == "#include":
            name = MACROS.get(rest[0], rest[0]).replace("##", "")
            code += compile_file(find(name[1:-1], [os.path.dirname(path)] + FOLDERS))
        elif first == "#define":
            MACROS[rest[0]] = rest[1]
        elif first == "#error" or (first, MODE) == ("BROKEN", "-ptx"):
            sys.exit(f"{path}({at}): error: {' '.join(rest)}")
        elif first == "KERNEL":
            code += kernel(rest[0], rest[1:], number, at)
        elif first == "PTX":
            code += open(rest[0]).read()
        elif first == "HANG":
            open(os.environ["TMPDIR"] + "/scratch", "w").close()
            subprocess.run(["sh", "-c", 'echo $$ >"$MOCK_LOG.tmp"; mv "$MOCK_LOG.tmp" '
                            '"$MOCK_LOG.pid"; exec sleep 1000'])
    return code


def print_plan():
    options = [word for word in ARGUMENTS if word.startswith("-maxrregcount=")]
    options += [word for value in values_of("-Xptxas") for word in value.lstrip("=").split(",")]
    here = os.path.dirname(sys.argv[0])
    print(f'#$ _HERE_={here}\n#$ "{here}/ptxas" -arch=sm_{TARGETS[0]} -m64', *options,
          '"k.ptx" -o "k.cubin"', file=sys.stderr)


def main():
    if "--dryrun" in ARGUMENTS or "-###" in ARGUMENTS:
        return print_plan()
    if ARGUMENTS == ["--version"]:
        return print("release", os.environ.get("MOCK_RELEASE", "13.0"))
    if ARGUMENTS == ["--list-gpu-arch"]:
        return print("compute_75\ncompute_80\ncompute_86")
    with open(os.environ["MOCK_LOG"], "a") as log:
        log.write(json.dumps(ARGUMENTS) + "\n")
    if len(TARGETS) > 1 or "-gencode" in LINE or "-c" in ARGUMENTS or int(TARGETS[0][:2]) < 50:
        sys.exit("fatal: these flags do not go with -ptx")
    source = ARGUMENTS[ARGUMENTS.index("-MD" if MODE == "-ptx" else "-o") - 1]
    code = "".join(map(compile_file, [find(name, ["."] + FOLDERS) for name in values_of("-include")]
                       + [source]))
    if not code.startswith("//"):
        code = f".version 8.0\n.target sm_{TARGETS[0]}\n.address_size 64\n{code}"
    if ".loc " in code:
        code += "".join(f'.file {i} "{as_directive_spells(path)}"\n'
                        for i, path in enumerate(files, 1))
    rule = "out.ptx : " + " \\\n ".join(path.replace(" ", "\\ ") for path in files) + "\n"
    markers = [f'# 1 "{path}"' for path in files]
    with open(values_of("-o")[0], "w") as output:
        output.write({"-ptx": code, "-M": rule, "-E": "\n".join(markers + preprocessed)}[MODE])
    for path in values_of("-MF"):
        with open(path, "w") as output:
            output.write(rule)


main()
