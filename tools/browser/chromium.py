"""Chromium, over the pipe of its DevTools protocol."""
import base64
import json
import os
import select
import subprocess
from typing import Any

from .base import PATIENCE_SECONDS, Browser

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--disable-lcd-text",
         "--hide-scrollbars", "--remote-debugging-pipe"]
KEY_CODES = {"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27}
CONTROL = 2


class Chromium(Browser):
    PROGRAM = os.environ.get("CHROMIUM", "chromium")

    def __init__(self) -> None:
        super().__init__()
        # Chromium does not start as root with its sandbox on.
        sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []
        # It reads commands from descriptor 3, and answers on 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", self.PROGRAM,
             *FLAGS, *sandbox, f"--user-data-dir={self.folder.name}/profile"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.unread, self.loads, self.download_name = b"", 0, ""
        self.session: dict[str, str] = {}
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)
        for domain in "Page", "Runtime", "Network", "Log":
            self.call(f"{domain}.enable")
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)
        self.call("Page.setInterceptFileChooserDialog", enabled=True)
        self.call("Browser.setDownloadBehavior", behavior="allowAndName",
                  downloadPath=str(self.download_folder), eventsEnabled=True)
        self.call("Browser.grantPermissions", permissions=["clipboardSanitizedWrite"])

    def send(self, method: str, **parameters: Any) -> int:
        assert self.process.stdin
        self.calls += 1
        command = {"id": self.calls, "method": method, "params": parameters, **self.session}
        self.process.stdin.write(json.dumps(command).encode() + b"\0")
        self.process.stdin.flush()
        return self.calls

    def receive(self) -> Any:
        assert self.process.stdout
        while b"\0" not in self.unread:
            is_ready = select.select([self.process.stdout], [], [], PATIENCE_SECONDS)[0]
            more = os.read(self.process.stdout.fileno(), 1 << 20) if is_ready else b""
            if not more:
                raise RuntimeError("the browser does not answer")
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        self.note(message.get("method"), message.get("params"))
        return message

    def note(self, method: str, event: Any) -> None:
        match method:
            case "Page.loadEventFired":
                self.loads += 1
            case "Runtime.exceptionThrown":
                self.errors.append(json.dumps(event))
            case "Log.entryAdded" if event["entry"]["level"] == "error":
                self.errors.append(event["entry"]["text"])
            case "Network.requestWillBeSent":
                self.requests.append(event["request"]["url"])
            case "Page.javascriptDialogOpening":
                self.questions.append(event["type"])
                self.send("Page.handleJavaScriptDialog", accept=True)
            case "Browser.downloadWillBegin":
                self.download_name = event["suggestedFilename"]
            case "Browser.downloadProgress" if event["state"] == "completed":
                self.downloads.append((self.download_name, self.download_folder / event["guid"]))
            case "Page.fileChooserOpened":
                self.choosers.append(event["backendNodeId"])

    def run(self, script: str) -> Any:
        answer = self.call("Runtime.evaluate", expression="{" + script + "}", returnByValue=True,
                           awaitPromise=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(answer["result"].get("description"))
        return answer["result"].get("value")

    def load(self, method: str, **parameters: Any) -> None:
        earlier = self.loads
        self.call(method, **parameters)
        while self.loads == earlier:
            self.receive()
        self.settle()

    def visit(self, url: str) -> None:
        self.load("Page.navigate", url=url)

    def reload(self) -> None:
        self.load("Page.reload")

    def resize(self, width: int, height: int, scale: float = 1) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=scale, mobile=False)

    def press(self, key: str, control: bool = False) -> None:
        text = "" if control else {"Enter": "\r"}.get(key, key if len(key) == 1 else "")
        code = KEY_CODES.get(key, ord(key.upper()) if control and len(key) == 1 else 0)
        for kind in "keyDown", "keyUp":
            self.call("Input.dispatchKeyEvent", type=kind, key=key, text=text,
                      windowsVirtualKeyCode=code, modifiers=CONTROL * control)
        self.settle()

    def click_at(self, x: float, y: float) -> None:
        for kind in "mousePressed", "mouseReleased":
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)
        self.settle()

    def turn_wheel(self, x: float, y: float, pixels: int) -> None:
        self.call("Input.dispatchMouseEvent", type="mouseWheel", x=x, y=y, deltaX=0, deltaY=pixels)
        self.settle()

    def drop(self, paths: list[str], x: float, y: float) -> None:
        data = {"items": [], "files": paths, "dragOperationsMask": 1}
        for kind in "dragEnter", "dragOver", "dragOver", "drop":
            self.call("Input.dispatchDragEvent", type=kind, x=x, y=y, data=data)
            self.settle()

    def choose(self, path: str) -> None:
        self.call("DOM.setFileInputFiles", files=[path], backendNodeId=self.next_of(self.choosers))

    def picture(self) -> bytes:
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])

    def printed(self) -> bytes:
        return base64.b64decode(self.call("Page.printToPDF")["data"])
