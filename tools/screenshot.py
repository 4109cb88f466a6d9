#!/usr/bin/env python3
"""Retakes docs/screenshot.png with headless Chromium. Usage: screenshot.py build/ptxdiff"""
import os
import subprocess
import sys
import tempfile
from html import escape
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BROWSER = os.environ.get("CHROMIUM", "chromium")
QUIET_FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
               "--disable-background-networking", "--disable-component-update"]
# The picture has two views of the page: its top, and the place where sinf stands in the listings.
VIEWS = """<body style="margin:0">
<iframe style="display:block;width:100%;height:330px;border:0" srcdoc="{top}"></iframe>
<iframe style="width:100%;height:490px;border:0;border-top:3px dashed #888" srcdoc="{sine}">"""
GO_TO_SINE = """<script>
const sine = [...document.querySelectorAll(".listing summary")].find(s => /sinf/.test(s.innerHTML));
sine.closest(".function").open = true;
scrollTo(0, sine.getBoundingClientRect().top - 404);
</script>"""


def run_browser(html: str, *flags: str) -> str:
    """Opens a page in a new profile, and returns what the browser prints."""
    # Chromium does not start as root with its sandbox on.
    sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "page.html")
        page.write_text(html, encoding="utf-8")
        command = [BROWSER, *QUIET_FLAGS, *sandbox, f"--user-data-dir={folder}/profile", *flags,
                   page.as_uri()]
        return subprocess.run(command, check=True, capture_output=True, encoding="utf-8",
                              timeout=120).stdout


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    command = [os.path.abspath(sys.argv[1]), "--format", "html", "sdk.ptx", "custom.ptx"]
    html = subprocess.check_output(command, cwd=ROOT / "samples/sdk-vs-custom", encoding="utf-8")
    run_browser(VIEWS.format(top=escape(html), sine=escape(html + GO_TO_SINE)) + "</iframe>",
                f"--screenshot={ROOT / 'docs/screenshot.png'}", "--window-size=1200,823",
                "--hide-scrollbars", "--disable-lcd-text")


if __name__ == "__main__":
    main()
