"""A report in its three forms."""
from __future__ import annotations

from dataclasses import dataclass
from html import escape
from typing import Any

# The frame keeps the page's styles and keys from the notebook, and the notebook's from the page.
FRAME = ('<div style="height: 36em; resize: vertical; overflow: hidden; padding-bottom: 1em">'
         '<iframe title="ptxdiff report" sandbox="allow-scripts" srcdoc="{}" '
         'style="width: 100%; height: 100%; border: 0"></iframe></div>')

# Without this, a link within the page would load the notebook's own address in the frame.
BASE = '<base href="about:srcdoc">'


@dataclass(frozen=True, repr=False)
class Report:
    """What the program found. It prints as text, and shows as the web page in Jupyter."""

    data: dict[str, Any]
    """The keys of the JSON report."""
    text: str
    html: str
    """The whole web page."""
    passed: bool
    """False if a gate failed, or if `check` found an error."""

    def __str__(self) -> str:
        return self.text.rstrip("\n")

    def __repr__(self) -> str:
        return f"<ptxdiff.Report: {self.data.get('summary') or self.text.splitlines()[0]}>"

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        return FRAME.format(escape(self.html.replace("<head>", f"<head>{BASE}", 1)))
