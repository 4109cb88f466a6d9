#!/usr/bin/env python3
"""Print docs/causes.md, from the words that the reports use.

usage: tools/make_causes_doc.py build/ptxdiff > docs/causes.md
"""
import json
import re
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
HEAD = """\
<!-- Written by `tools/make_causes_doc.py build/ptxdiff > docs/causes.md`. Do not edit. -->
# Causes and hazards

A cause accounts for bytes of the difference between two files. A hazard is slow, whatever its size.
`ptxdiff explain ID` adds the CUDA and the PTX of each sample."""
SECTIONS = {"cause": "Causes", "hazard": "Hazards"}


def as_markdown(text: str) -> str:
    """Escapes what Markdown would read as markup, outside code spans."""
    return re.sub(r"`[^`]*`|([_*<\\])", lambda hit: "\\" + hit[1] if hit[1] else hit[0], text)


def wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(text, 100, subsequent_indent=indent, break_long_words=False,
                         break_on_hyphens=False)


def entry(lesson: dict[str, Any]) -> str:
    topic = lesson["topic"]
    [sample] = ROOT.glob(f"samples/*/{topic}")
    points = [("Fix", lesson["fix"]), *(("Fix for " + fix).split(": ", 1)
                                        for fix in lesson["other_fixes"]),
              ("Cost", lesson["tradeoff"])]
    lines = [wrapped(f"- **{label}:** {as_markdown(text)}", "  ") for label, text in points if text]
    lines.append(f"- **Sample:** [{sample.relative_to(ROOT)}](../{sample.relative_to(ROOT)})")
    return "\n\n".join([f"### `{topic}`", wrapped(as_markdown(lesson["what"])), "\n".join(lines)])


def main() -> None:
    listing = subprocess.check_output([sys.argv[1], "explain", "--format", "json"])
    lessons = json.loads(listing)["topics"]
    print(HEAD)
    for kind, heading in SECTIONS.items():
        print(f"\n## {heading}")
        for lesson in lessons:
            if lesson["kind"] == kind:
                print(f"\n{entry(lesson)}")


if __name__ == "__main__":
    main()
