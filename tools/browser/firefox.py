"""Firefox, over WebDriver BiDi, which it speaks without a driver."""
import base64
import json
import os
import re
import shutil
import subprocess
import time
from pathlib import Path
from typing import Any

from .base import PATIENCE_SECONDS, Browser
from .websocket import WebSocket

PREFERENCES: dict[str, object] = {
    "network.dns.disabled": True,  # it calls no one
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": False,
    "dom.events.testing.asyncClipboard": True,
    "dom.disable_beforeunload": False,
    "dom.require_user_interaction_for_beforeunload": True,
    "general.smoothScroll": False,
}
EVENTS = ["log.entryAdded", "network.beforeRequestSent", "browsingContext.downloadEnd",
          "browsingContext.downloadWillBegin", "browsingContext.userPromptOpened",
          "input.fileDialogOpened"]
KEYS = {"Backspace": "\ue003", "Tab": "\ue004", "Enter": "\ue006", "Escape": "\ue00c"}
CONTROL = "\ue009"
# The protocol drags no files, so the page gets the events from a script.
DRAG = """async (picker, x, y) => {
    const dataTransfer = new DataTransfer();
    for (const file of picker.files)
        dataTransfer.items.add(file);
    for (const type of ["dragenter", "dragover", "dragover", "drop"]) {
        const element = document.elementFromPoint(x, y), target = element.contentDocument?.body;
        (target ?? element).dispatchEvent(
            new DragEvent(type, {dataTransfer, bubbles: true, cancelable: true}));
    }
}"""


def plain(value: Any) -> Any:
    """A value of the protocol as JSON would give it."""
    if value["type"] == "array":
        return [plain(item) for item in value["value"]]
    if value["type"] == "object":
        return {key: plain(item) for key, item in value.get("value", [])}
    return 0 if value == {"type": "number", "value": "-0"} else value.get("value")


class Firefox(Browser):
    PROGRAM = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or "firefox"

    def __init__(self) -> None:
        super().__init__()
        profile, log = Path(self.folder.name, "profile"), Path(self.folder.name, "log")
        profile.mkdir()
        preferences = PREFERENCES | {"browser.download.dir": str(self.download_folder)}
        (profile / "user.js").write_text("".join(
            f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items()))
        with log.open("wb") as output:
            self.process = subprocess.Popen(
                [self.PROGRAM, "--headless", "--no-remote", "--profile", str(profile),
                 "--remote-debugging-port=0"], stdout=output, stderr=output,
                env={**os.environ, "HOME": self.folder.name})
        self.download_name = ""
        try:
            self.socket = self.connect(log)
            self.call("session.new", capabilities={"alwaysMatch": {
                "unhandledPromptBehavior": {"default": "accept", "file": "dismiss"}}})
            self.call("session.subscribe", events=EVENTS)
            self.tab = self.call("browsingContext.create", type="tab")
        except BaseException:  # unlike one on a pipe, it would outlive this program
            super().close()
            raise

    def connect(self, log: Path) -> WebSocket:
        end = time.monotonic() + PATIENCE_SECONDS
        while not (found := re.search(r"ws://([\d.]+):(\d+)\s", log.read_text(errors="replace"))):
            if self.process.poll() is not None or time.monotonic() > end:
                raise RuntimeError(f"the browser does not start: {log.read_bytes()!r}")
            time.sleep(0.05)
        return WebSocket(found[1], int(found[2]), "/session", PATIENCE_SECONDS)

    def close(self) -> None:
        self.socket.close()
        super().close()

    def send(self, method: str, **parameters: Any) -> int:
        self.calls += 1
        command = {"id": self.calls, "method": method, "params": parameters}
        self.socket.send(json.dumps(command).encode())
        return self.calls

    def receive(self) -> Any:
        message = json.loads(self.socket.receive())
        self.note(message.get("method"), message.get("params"))
        return message

    def note(self, method: str, event: Any) -> None:
        match method:
            case "log.entryAdded" if event["level"] == "error":
                self.errors.append(event["text"])
            case "network.beforeRequestSent":
                self.requests.append(event["request"]["url"])
            case "browsingContext.userPromptOpened":
                self.questions.append(event["type"])
            case "browsingContext.downloadWillBegin":
                # It numbers a name that the folder has already.
                self.download_name = re.sub(r"\(\d+\)(?=\.\w+$)", "", event["suggestedFilename"])
            case "browsingContext.downloadEnd":
                self.downloads.append((self.download_name, Path(event["filepath"])))
            case "input.fileDialogOpened":
                self.choosers.append(event["element"])

    def evaluate(self, method: str, **parameters: Any) -> Any:
        answer = self.call(method, target={"context": self.tab["context"]}, awaitPromise=True,
                           **parameters)
        if "exceptionDetails" in answer:
            raise RuntimeError(answer["exceptionDetails"]["text"])
        return answer["result"]

    def call_on_tab(self, method: str, **parameters: Any) -> Any:
        return self.call(method, context=self.tab["context"], **parameters)

    def run(self, script: str) -> Any:
        return plain(self.evaluate("script.evaluate", expression="{" + script + "}"))

    def visit(self, url: str) -> None:
        self.call_on_tab("browsingContext.navigate", url=url, wait="complete")
        self.settle()

    def reload(self) -> None:
        self.call_on_tab("browsingContext.reload", wait="complete")
        self.settle()

    def resize(self, width: int, height: int, scale: float = 1) -> None:
        self.call_on_tab("browsingContext.setViewport", devicePixelRatio=scale,
                         viewport={"width": width, "height": height})

    def act(self, source: str, *actions: dict[str, Any]) -> None:
        self.call_on_tab("input.performActions",
                         actions=[{"type": source, "id": source, "actions": actions}])
        self.settle()

    def press(self, key: str, control: bool = False) -> None:
        keys = [CONTROL] * control + [KEYS.get(key, key)]
        self.act("key", *({"type": "keyDown", "value": value} for value in keys),
                 *({"type": "keyUp", "value": value} for value in reversed(keys)))

    def click_at(self, x: float, y: float) -> None:
        self.act("pointer", {"type": "pointerMove", "x": int(x), "y": int(y)},
                 {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0})

    def turn_wheel(self, x: float, y: float, pixels: int) -> None:
        self.act("wheel",
                 {"type": "scroll", "x": int(x), "y": int(y), "deltaX": 0, "deltaY": pixels})

    def drop(self, paths: list[str], x: float, y: float) -> None:
        picker = self.evaluate("script.evaluate", expression="""window.dragged = Object.assign(
            document.createElement("input"), {type: "file", multiple: true})""")
        self.call_on_tab("input.setFiles", element=picker, files=paths)
        self.evaluate("script.callFunction", functionDeclaration=DRAG, arguments=[
            {"sharedId": picker["sharedId"]}, *({"type": "number", "value": n} for n in (x, y))])
        self.settle()

    def choose(self, path: str) -> None:
        self.call_on_tab("input.setFiles", element=self.next_of(self.choosers), files=[path])

    def picture(self) -> bytes:
        return base64.b64decode(self.call_on_tab("browsingContext.captureScreenshot")["data"])

    def printed(self) -> bytes:
        return base64.b64decode(self.call_on_tab("browsingContext.print")["data"])
