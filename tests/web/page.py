"""Opens build/web/ptxdiff.html from disk in a browser, and uses it with real clicks and keys."""
import json
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from reports import PTXDIFF, ROOT

from browser import CHOSEN

PAGE = Path(os.environ.get("PTXDIFF_PAGE", ROOT / "build/web/ptxdiff.html"))
FIXTURES = ROOT / "tests/fixtures"
PHONE, SIDEWAYS, DESK = (390, 800), (800, 360), (1280, 800)
# Chromium silently drops a page's eleventh download within one second.
SECONDS_BETWEEN_SAVES = 0.125

HELPERS = """const one = selector => document.querySelector(selector);
const all = selector => [...document.querySelectorAll(selector)];
const isShown = e => e.checkVisibility({visibilityProperty: true});
const named = text => all("button, a, summary").find(e => isShown(e) && e.textContent == text);
const frame = one("iframe:not([inert])"), report = frame && frame.contentDocument;
const boxes = all("textarea");"""
TABS = "all('#tabs a').filter(isShown).map(tab => tab.textContent)"
TEXTS = "boxes.map(box => box.value)"
HAS_REPORT = "report?.documentElement?.className == 'scripted'"
HAS_PROBLEM = "isShown(one('#problem'))"


def program(*arguments, folder):
    """Like the page, it finds no other program."""
    return subprocess.run([PTXDIFF, *arguments], cwd=folder, capture_output=True,
                          env={**os.environ, "PATH": str(folder)})


class OnPage(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = CHOSEN()
        cls.addClassCleanup(cls.browser.close)

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.browser.resize(*DESK)
        self.open()
        for events in self.browser.errors, self.browser.requests, self.browser.questions:
            events.clear()

    def tearDown(self):
        """The browser has complained of nothing, and made no request that could leave."""
        harmless = PAGE.as_uri(), "blob:", "data:"
        requests = [url for url in self.browser.requests if not url.startswith(harmless)]
        self.assertEqual(self.browser.errors + requests + self.browser.questions, [])

    def open(self, address=""):
        """As in a new tab."""
        if self.browser.run("location.protocol") == "file:":
            self.browser.run("sessionStorage.clear(); Storage.prototype.setItem = () => {}; 0")
        self.browser.visit("about:blank")
        self.browser.visit(PAGE.as_uri() + address)

    def reload(self):
        self.browser.reload()
        self.wait("one('#listings').onsubmit")

    def write(self, name, content):
        """Each file is newer than the one before."""
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        self.clock = getattr(self, "clock", 1e9) + 1
        os.utime(path, (self.clock, self.clock))
        return path

    def copies(self, *paths):
        return [self.write(path.name, path.read_bytes()) for path in paths]

    def ask(self, script):
        return self.browser.run(HELPERS + script)

    def wait(self, condition):
        self.browser.wait(f"{HELPERS} Boolean({condition})")

    def outcome(self):
        """Waits for the work to end. Returns the problem that is shown, or None."""
        self.wait(f"{HAS_REPORT} || {HAS_PROBLEM}")
        return self.ask(f"{HAS_PROBLEM} ? one('#problem-message').textContent : null")

    def heading(self):
        self.assertIsNone(self.outcome())
        return self.ask("report.querySelector('header').textContent")

    def centre(self, element):
        return self.ask(f"""const element = {element};
            element.scrollIntoView({{block: "center"}});
            const box = element.getClientRects()[0];
            const top = element.ownerDocument == report ? frame.getBoundingClientRect().top : 0;
            [box.x + box.width / 2, top + box.y + box.height / 2]""")

    def click(self, element):
        self.browser.click_at(*self.centre(element))

    def press_button(self, label):
        self.click(f"named({json.dumps(label)})")

    def drop(self, *paths, on="one('h1')"):
        self.browser.drop(list(map(str, paths)), *self.centre(on))

    def give(self, *paths):
        """Clears the boxes, drops the files and starts the work."""
        self.ask("all('.clear').forEach(button => button.click())")
        self.drop(*paths)
        if len(paths) == 1:
            self.wait("named('Profile and check')")
            self.press_button("Profile and check")

    def paste(self, side, text):
        self.click(f"boxes[{side}]")
        self.ask(f"navigator.clipboard.writeText({json.dumps(text)})")
        self.browser.press("v", control=True)

    def set_option(self, name, value):
        if not self.ask("one('#options').open"):
            self.click("one('#options summary')")
        self.click(f"one('[name={name}]')")
        self.ask(f"one('[name={name}]').select()")
        self.browser.type(value)

    def save(self, kind):
        """The name and the content of the file that the button saves."""
        time.sleep(SECONDS_BETWEEN_SAVES)
        self.press_button(f"Save {kind}")
        name, path = self.browser.next_of(self.browser.downloads)
        return name, path.read_bytes()

    def assert_saves(self, *arguments, folder=None, kinds=("HTML", "YAML")):
        """The report in view is, byte for byte, the program's for these arguments."""
        self.assertIsNone(self.outcome())
        for kind in kinds:
            native = program("--format", kind.lower(), *arguments, folder=folder or self.folder)
            self.assertIn(native.returncode, (0, 1), native.stderr)
            self.assertEqual(self.save(kind)[1].splitlines(True), native.stdout.splitlines(True))

    def assert_refuses(self, *arguments):
        native = program(*arguments, folder=self.folder)
        self.assertEqual(native.returncode, 2)
        self.assertEqual(self.outcome(), native.stderr.decode().removesuffix("\n"))
