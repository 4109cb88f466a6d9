#!/usr/bin/env python3
"""Print the browser's ptxdiff as one page: the program, its scripts, the samples and the licences.

usage: bundle.py VERSION LOADER.js PROGRAM.wasm [NAME=LICENCE_FILE...]
"""
import base64
import gzip
import hashlib
import html
import json
import re
import sys
from pathlib import Path
from string import Template

WEB = Path(__file__).resolve().parent
SAMPLES, REPORT = WEB.parent / "samples", WEB.parent / "report/format"
# As it loads, each may use those before it.
SCRIPTS = ["elements", "listing", "versions", "desks", "address", "program", "side", "options",
           "problems", "views", "jobs", "samples", "drops", "main"]
GROUPS = {
    "*/*.cu": "Start here",
    "causes/*/*.cu": "Causes: why is B larger?",
    "hazards/*/*.cu": "Hazards: why is B slower?",
    "checks/*/*.cu": "Checks: what is wrong with this listing?",
}


def read(path: Path) -> str:
    """Line ends stay as they are: one sample differs in nothing else."""
    return path.read_bytes().decode()


def numbered_source(text: str) -> list[tuple[int, str]]:
    """Without the comments that only the project's tools read, and with the file's own numbers."""
    lines = enumerate(text.splitlines(), 1)
    return [(number, re.sub(r"^(// \w+\.ptx: )", r"\1CUDA ", line)) for number, line in lines
            if not re.match(r"// (lesson shows|timed with|modules):", line)]


def sample_of(source: Path, group: str) -> dict[str, object]:
    """The comment that opens a source describes it, names its listings and may ask for an option.

    If the page lacks that option, the sample has the `command` for a terminal."""
    head = read(source).split("\n\n", 1)[0]
    built = re.findall(r"^// (\w+\.ptx): ", head, re.M)
    about = " ".join(re.findall(r"^// (.*)", head[:head.index(f"// {built[0]}")], re.M))
    options = dict(re.findall(r" with (--\w+) ?(\S*)\.$", about))
    lacking = [option for option in options if f'name="{option}"' not in read(WEB / "page.html")]
    names = list(dict.fromkeys(built + sorted(path.name for path in source.parent.glob("*.ptx"))))
    command = ["ptxdiff", *["check"] * (len(names) == 1), *lacking, *names]
    return {
        "folder": source.parent.relative_to(SAMPLES).as_posix(), "name": source.parent.name,
        "group": group, "about": about, "options": {} if lacking else options,
        "command": " ".join(command) if lacking else None, "source": numbered_source(read(source)),
        "files": [{"name": name, "text": read(source.with_name(name))} for name in names],
    }


def samples() -> list[dict[str, object]]:
    return [sample_of(source, group) for pattern, group in GROUPS.items()
            for source in sorted(SAMPLES.glob(pattern))]


def report_script() -> str:
    names = re.findall(r'format/(\w+\.js)\.inc"', read(REPORT / "html_frame.c"))
    return "\n" + "".join(read(REPORT / name) for name in names)


def policy(*scripts: str) -> str:
    """Nothing may be loaded or sent, and only these scripts run. A report's frame inherits it."""
    hashes = " ".join(f"'sha256-{base64.b64encode(hashlib.sha256(s.encode()).digest()).decode()}'"
                      for s in scripts)
    return (f"default-src 'none'; script-src {hashes} 'wasm-unsafe-eval'; worker-src blob:; "
            "style-src 'unsafe-inline'; img-src data:; form-action 'none'; base-uri 'none'")


def licence(argument: str) -> str:
    name, path = argument.split("=", 1)
    return f"<details><summary>{name}</summary><pre>{html.escape(read(Path(path)))}</pre></details>"


def page(version: str, loader: str, wasm: str, *licences: str) -> str:
    script = "".join(read(WEB / f"{name}.js") for name in SCRIPTS)
    [colours] = re.findall(r"^:root \{.*?\}\n", read(REPORT / "page.css"), re.M | re.S)
    packed = {"wasm": base64.b64encode(gzip.compress(Path(wasm).read_bytes(), mtime=0)).decode(),
              "worker": read(Path(loader)) + read(WEB / "worker.js"), "samples": samples()}
    return Template(read(WEB / "page.html")).substitute(
        policy=policy(script, report_script()), script=script, version=version,
        style=colours + read(WEB / "page.css"), licences="\n".join(map(licence, licences)),
        packed=json.dumps(packed).replace("<", "\\u003c"))


if __name__ == "__main__":
    sys.stdout.buffer.write(page(*sys.argv[1:]).encode())
