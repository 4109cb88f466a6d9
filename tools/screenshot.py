#!/usr/bin/env python3
"""Retakes docs/screenshot.png with headless Chromium. Usage: screenshot.py build/ptxdiff"""
import base64
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from browser import Chromium

ROOT = Path(__file__).resolve().parents[1]
WIDTH, TOP_HEIGHT, CODE_HEIGHT, RULE = 1200, 540, 400, 3
FOLLOW_SINE = """
[...document.querySelectorAll("a.evidence")].find(a => /sinf/.test(a.text)).click();
document.querySelector("nav").hidden = true;
scrollBy(0, document.querySelector(".here").getBoundingClientRect().top - 200)"""


def image(png: bytes) -> str:
    data = base64.b64encode(png).decode()
    return f'<img style="display:block" src="data:image/png;base64,{data}">'


def main() -> None:
    """The picture has two views of the page: its top, and where the evidence on sinf leads."""
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    command = [os.path.abspath(sys.argv[1]), "--format", "html", "sdk.ptx", "custom.ptx"]
    with closing(Chromium()) as browser:
        browser.resize(WIDTH, TOP_HEIGHT)
        browser.open(subprocess.check_output(command, cwd=ROOT / "samples/sdk-vs-custom"))
        top = image(browser.picture())
        browser.resize(WIDTH, CODE_HEIGHT)
        browser.run(FOLLOW_SINE)
        browser.settle()
        code = image(browser.picture())
        browser.resize(WIDTH, TOP_HEIGHT + RULE + CODE_HEIGHT)
        rule = f'<div style="border-top:{RULE}px dashed #888"></div>'
        browser.open(f'<body style="margin:0">{top}{rule}{code}'.encode())
        (ROOT / "docs/screenshot.png").write_bytes(browser.picture())


if __name__ == "__main__":
    main()
