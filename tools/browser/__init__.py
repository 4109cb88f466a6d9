"""Drives a headless browser, for tests and screenshots.

It is Chromium, unless PTXDIFF_BROWSER is `firefox`. CHROMIUM and FIREFOX name other programs."""
import os

from .base import Browser
from .chromium import Chromium
from .firefox import Firefox

__all__ = ["CHOSEN", "Browser", "Chromium", "Firefox"]

KINDS: dict[str, type[Chromium] | type[Firefox]] = {"chromium": Chromium, "firefox": Firefox}
CHOSEN = KINDS[os.environ.get("PTXDIFF_BROWSER", "chromium")]
