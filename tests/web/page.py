"""Opens build/web/ptxdiff.html from disk in Chromium, and uses it with real clicks and keys."""
import json
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from reports import PTXDIFF, ROOT

from browser import PATIENCE_SECONDS, Browser

PAGE = Path(os.environ.get("PTXDIFF_PAGE", ROOT / "build/web/ptxdiff.html"))
FIXTURES = ROOT / "tests/fixtures"
PHONE, DESK = (390, 800), (1280, 800)
CONTROL = 2
# Chromium silently drops a page's eleventh download within one second.
SECONDS_BETWEEN_SAVES = 0.125

HELPERS = """const one = selector => document.querySelector(selector);
const all = selector => [...document.querySelectorAll(selector)];
const isShown = e => e.checkVisibility({visibilityProperty: true});
const named = text => all("button, a, summary").find(e => isShown(e) && e.textContent == text);
const frame = one("iframe:not([inert])"), report = frame && frame.contentDocument;
const boxes = all("textarea");"""
HAS_REPORT = "report?.documentElement?.className == 'scripted'"
HAS_PROBLEM = "isShown(one('#problem'))"


def program(*arguments, folder):
    """Like the page, it finds no other program."""
    return subprocess.run([PTXDIFF, *arguments], cwd=folder, capture_output=True,
                          env={**os.environ, "PATH": str(folder)})


class WatchedBrowser(Browser):
    """Counts as errors all that the browser complains of, and every request that could leave."""

    def __init__(self):
        self.downloads, self.choosers = [], []
        super().__init__()
        self.call("Network.enable")
        self.call("Log.enable")
        self.call("Page.setInterceptFileChooserDialog", enabled=True)

    def receive(self):
        message = super().receive()
        method, event = message.get("method"), message.get("params")
        if method == "Log.entryAdded" and event["entry"]["level"] == "error":
            self.errors.append(event["entry"]["text"])
        if method == "Network.requestWillBeSent":
            address = event["request"]["url"]
            if address != PAGE.as_uri() and not address.startswith(("blob:", "data:")):
                self.errors.append(f"a request for {address}")
        if method == "Browser.downloadWillBegin":
            self.downloads.append(event)
        if method == "Browser.downloadProgress" and event["state"] == "completed":
            self.downloads[-1]["is_complete"] = True
        if method == "Page.fileChooserOpened":
            self.choosers.append(event["backendNodeId"])
        return message


class OnPage(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = WatchedBrowser()
        cls.addClassCleanup(cls.browser.close)
        cls.downloads = Path(cls.browser.folder.name, "downloads")
        cls.browser.call("Browser.setDownloadBehavior", behavior="allowAndName",
                         downloadPath=str(cls.downloads), eventsEnabled=True)
        cls.browser.call("Browser.grantPermissions", permissions=["clipboardSanitizedWrite"])

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.browser.resize(*DESK)
        self.browser.errors.clear()
        self.open()

    def tearDown(self):
        self.assertEqual(self.browser.errors, [])

    def open(self, address=""):
        self.browser.load("Page.navigate", url="about:blank")
        self.browser.load("Page.navigate", url=PAGE.as_uri() + address)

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
        end = time.monotonic() + PATIENCE_SECONDS
        while not self.ask(f"Boolean({condition})"):
            self.assertLess(time.monotonic(), end, condition)
            time.sleep(0.02)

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
        x, y = self.centre(on)
        data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
        for kind in "dragEnter", "dragOver", "dragOver", "drop":
            self.browser.call("Input.dispatchDragEvent", type=kind, x=x, y=y, data=data)
            self.browser.settle()

    def give(self, *paths):
        """Clears the boxes, drops the files and starts the work."""
        self.ask("all('.clear').forEach(button => button.click())")
        self.drop(*paths)
        if len(paths) == 1:
            self.wait("named('Profile and check')")
            self.press_button("Profile and check")

    def with_control(self, key, **more):
        for kind in "rawKeyDown", "keyUp":
            self.browser.call("Input.dispatchKeyEvent", type=kind, key=key, modifiers=CONTROL,
                              **more if kind != "keyUp" else {})
        self.browser.settle()

    def paste(self, side, text):
        self.click(f"boxes[{side}]")
        self.ask(f"navigator.clipboard.writeText({json.dumps(text)})")
        self.with_control("v", commands=["paste"])

    def set_option(self, name, value):
        if not self.ask("one('#options').open"):
            self.click("one('#options summary')")
        self.click(f"one('[name={name}]')")
        self.ask(f"one('[name={name}]').select()")
        self.browser.call("Input.insertText", text=value)

    def save(self, kind):
        """The name and the content of the file that the button saves."""
        downloads = self.browser.downloads
        downloads.clear()
        time.sleep(SECONDS_BETWEEN_SAVES)
        self.press_button(f"Save {kind}")
        while not (downloads and downloads[-1].get("is_complete")):
            self.browser.receive()
        [saved] = downloads
        return saved["suggestedFilename"], (self.downloads / saved["guid"]).read_bytes()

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
