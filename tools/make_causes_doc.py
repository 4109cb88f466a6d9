#!/usr/bin/env python3
"""Write the lists that end docs/causes.md and docs/hazards.md, from the words of the reports.

usage: tools/make_causes_doc.py build/ptxdiff [--check]
With --check nothing is written, and the status is 1 if a page is out of date.
"""
import json
import re
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
MARK = ("<!-- tools/make_causes_doc.py writes the rest of this page, "
        "from the words of the reports. -->\n")
PAGES = {"cause": ROOT / "docs/causes.md", "hazard": ROOT / "docs/hazards.md"}


def as_markdown(text: str) -> str:
    """Escapes what Markdown would read as markup, outside code spans."""
    return re.sub(r"`[^`]*`|([_*<\\])", lambda hit: "\\" + hit[1] if hit[1] else hit[0], text)


def wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(text, 100, subsequent_indent=indent, break_long_words=False,
                         break_on_hyphens=False)


def entry(lesson: dict[str, Any]) -> str:
    topic = lesson["topic"]
    [sample] = (path.relative_to(ROOT) for path in ROOT.glob(f"samples/*/{topic}"))
    heading, about = f"### `{topic}`", as_markdown(lesson["about"]) + "."
    if sample.parent.name != lesson["kind"] + "s":
        link = f"This is also [a cause](causes.md#{topic}), and has the same fix."
        return f"{heading}\n\n{wrapped(about)}\n{link}"
    points = [("Fix", lesson["fix"]), ("Cost of the fix", lesson["tradeoff"])]
    lines = [wrapped(f"- **{label}:** {as_markdown(text)}", "  ") for label, text in points if text]
    lines.append(f"- **Sample:** [{sample}](../{sample})")
    return "\n\n".join([heading, wrapped(f"*{about}*"), wrapped(as_markdown(lesson["what"])),
                        "\n".join(lines)])


def main() -> int:
    listing = subprocess.check_output([sys.argv[1], "explain", "--format", "json"])
    lessons = json.loads(listing)["topics"]
    for kind, path in PAGES.items():
        old = path.read_text()
        entries = "".join(f"\n{entry(lesson)}\n" for lesson in lessons if lesson["kind"] == kind)
        new = old[:old.index(MARK)] + MARK + entries
        if "--check" not in sys.argv:
            path.write_text(new)
        elif new != old:
            print(f"{path.name} is out of date: run tools/make_causes_doc.py build/ptxdiff")
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
