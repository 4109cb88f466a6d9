"""What a browser does for a test, whatever its protocol."""
import subprocess
import tempfile
import time
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

PATIENCE_SECONDS = 120
SETTLE = "new Promise(done => setTimeout(() => requestAnimationFrame(() => setTimeout(done))))"


class Browser(ABC):
    """One tab in a new profile. What the page does gathers in lists."""

    process: subprocess.Popen[bytes]

    def __init__(self) -> None:
        self.folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.download_folder = Path(self.folder.name, "downloads")
        self.calls, self.pages = 0, 0
        self.errors: list[str] = []
        self.requests: list[str] = []
        self.questions: list[str] = []  # such as "beforeunload"; each is answered with yes
        self.downloads: list[tuple[str, Path]] = []  # by the name that the page gave
        self.choosers: list[Any] = []

    def close(self) -> None:
        self.process.terminate()
        self.process.communicate(timeout=PATIENCE_SECONDS)
        self.folder.cleanup()

    def call(self, method: str, **parameters: Any) -> Any:
        number = self.send(method, **parameters)
        while (message := self.receive()).get("id") != number:
            pass
        if "error" in message:
            raise RuntimeError(f"{method}: {message}")
        return message["result"]

    def next_of(self, events: list[Any]) -> Any:
        while not events:
            self.receive()
        return events.pop()

    def settle(self) -> None:
        self.run(SETTLE)

    def wait(self, script: str) -> None:
        """Until its last expression is true."""
        end = time.monotonic() + PATIENCE_SECONDS
        while not self.run(script):
            if time.monotonic() > end:
                raise TimeoutError(script)
            time.sleep(0.02)

    def open(self, html: bytes, address: str = "") -> None:
        self.pages += 1
        page = Path(self.folder.name, f"{self.pages}.html")
        page.write_bytes(html)
        self.visit(page.as_uri() + address)

    def go_back(self, steps: int = 1) -> None:
        """Within one page. A negative count goes forward."""
        self.run(f"""new Promise(done => {{
            addEventListener("popstate", () => done(), {{once: true}});
            history.go({-steps}); }})""")
        self.settle()

    @abstractmethod
    def send(self, method: str, **parameters: Any) -> int:
        """Returns the number that the answer will have."""

    @abstractmethod
    def receive(self) -> Any:
        """The next answer or event, after noting what it tells."""

    @abstractmethod
    def run(self, script: str) -> Any:
        """The value of a script's last expression, or of that promise."""

    @abstractmethod
    def visit(self, url: str) -> None:
        """Loads another page."""

    @abstractmethod
    def reload(self) -> None:
        """As the button does."""

    @abstractmethod
    def resize(self, width: int, height: int, scale: float = 1) -> None:
        """Sets the size of the page's part of the window."""

    @abstractmethod
    def press(self, key: str, control: bool = False) -> None:
        """A character, or a name such as Enter."""

    def type(self, text: str) -> None:
        for key in text:
            self.press(key)

    @abstractmethod
    def click_at(self, x: float, y: float) -> None:
        """With the left button."""

    @abstractmethod
    def turn_wheel(self, x: float, y: float, pixels: int) -> None:
        """Downwards. The page may scroll only later."""

    @abstractmethod
    def drop(self, paths: list[str], x: float, y: float) -> None:
        """Drags files onto the page."""

    @abstractmethod
    def choose(self, path: str) -> None:
        """Answers the dialog that a click has opened."""

    @abstractmethod
    def picture(self) -> bytes:
        """What the window shows, as a PNG."""

    @abstractmethod
    def printed(self) -> bytes:
        """The page as a PDF."""
