"""As much of a WebSocket client (RFC 6455) as a browser on this machine needs."""
import socket

FINAL, TEXT, MASKED = 0x80, 1, 0x80
MIDDLE_LENGTH, LONG_LENGTH = 126, 127  # the true length follows, in 2 or 8 bytes
# A client must mask what it sends. One byte four times over makes that a translation.
MASK, MASKING = b"\x01" * 4, bytes(byte ^ 1 for byte in range(256))


class WebSocket:
    def __init__(self, host: str, port: int, path: str, timeout: float) -> None:
        self.socket = socket.create_connection((host, port), timeout)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self.reader = self.socket.makefile("rb")
        self.socket.sendall(f"GET {path} HTTP/1.1\r\nHost: {host}:{port}\r\nUpgrade: websocket\r\n"
                            "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                            f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode())
        if b" 101 " not in (status := self.reader.readline()):
            raise RuntimeError(f"the browser refuses a WebSocket: {status!r}")
        while self.reader.readline().strip():
            pass

    def close(self) -> None:
        self.reader.close()
        self.socket.close()

    def send(self, text: bytes) -> None:
        code, width = ((len(text), 0) if len(text) < MIDDLE_LENGTH
                       else (MIDDLE_LENGTH, 2) if len(text) < 1 << 16 else (LONG_LENGTH, 8))
        length = len(text).to_bytes(width, "big") if width else b""
        self.socket.sendall(bytes([FINAL | TEXT, MASKED | code]) + length + MASK
                            + text.translate(MASKING))

    def receive(self) -> bytes:
        text, flags = b"", 0
        while not flags & FINAL:
            if len(head := self.reader.read(2)) < 2:
                raise RuntimeError("the browser does not answer")
            flags, length = head
            if length >= MIDDLE_LENGTH:
                length = int.from_bytes(self.reader.read(8 if length == LONG_LENGTH else 2), "big")
            text += self.reader.read(length)
        return text
