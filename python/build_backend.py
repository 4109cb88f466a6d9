"""Packs the Python package and the program as a wheel, for `make wheel` and for pip (PEP 517).

usage: build_backend.py STATIC_PROGRAM FOLDER
"""
from __future__ import annotations

import base64
import hashlib
import io
import os
import re
import stat
import subprocess
import sys
import sysconfig
import tarfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / os.environ.get("BUILD", "build")
VERSION = re.findall(r"^VERSION = (\S+)", (ROOT / "Makefile").read_text("utf-8"), re.M)[0]
RELEASE = f"ptxdiff-{VERSION}"
INFO = f"{RELEASE}.dist-info"
PROGRAM = "ptxdiff/bin/ptxdiff"

METADATA = f"""\
Metadata-Version: 2.1
Name: ptxdiff
Version: {VERSION}
Summary: Explains why two builds of the same GPU code differ, and gives the fix
License: MIT; the libraries in the program have their own licences, which are included
Classifier: Operating System :: POSIX :: Linux
Classifier: Typing :: Typed
Requires-Python: >=3.9
Description-Content-Type: text/markdown

"""

# The Debian packages whose code is in the static program.
LINKED = ["libyaml-dev", "libyajl-dev", "libiberty-dev", "libzstd-dev", "liblz4-dev", "libc6-dev"]
NOTICES = {name: Path("/usr/share/doc", name, "copyright") for name in LINKED}
COMMON_LICENCES = Path("/usr/share/common-licenses")

# By e_machine in the ELF header.
PROCESSORS = {21: "ppc64le", 62: "x86_64", 183: "aarch64"}


def metadata() -> bytes:
    return METADATA.encode() + (ROOT / "docs/python.md").read_bytes()


def local_platform() -> str:
    """The tag that promises nothing beyond this machine."""
    return re.sub(r"[-.]", "_", sysconfig.get_platform())


def static_platforms(program: bytes) -> list[str]:
    """A static program needs no C library, so it suits systems with glibc and with musl."""
    processor = PROCESSORS.get(int.from_bytes(program[18:20], "little"))
    if not processor:
        return [local_platform()]
    return [f"{system}_{processor}" for system in ("manylinux_2_17", "musllinux_1_1")]


def library_licences() -> dict[str, bytes]:
    """The notice of each linked library, and the full texts that the notices refer to."""
    notices = {f"{name}.txt": path.read_bytes() for name, path in NOTICES.items()}
    text = b"".join(notices.values()).decode(errors="replace")
    cited = re.findall(r"common-licenses/([\w.-]*\w)", text)
    return {**notices, **{f"{name}.txt": (COMMON_LICENCES / name).read_bytes() for name in cited}}


def package_files() -> dict[str, bytes]:
    package = ROOT / "python/ptxdiff"
    paths = [*package.glob("*.py"), package / "py.typed"]
    return {f"ptxdiff/{path.name}": path.read_bytes() for path in sorted(paths)}


def info_files(platforms: list[str], licences: dict[str, bytes]) -> dict[str, bytes]:
    tags = "".join(f"Tag: py3-none-{platform}\n" for platform in platforms)
    files = {
        "METADATA": metadata(),
        "WHEEL": f"Wheel-Version: 1.0\nGenerator: ptxdiff\nRoot-Is-Purelib: false\n{tags}".encode(),
        "entry_points.txt": b"[console_scripts]\nptxdiff = ptxdiff.__main__:main\n",
        "licenses/LICENSE": (ROOT / "LICENSE").read_bytes(),
        **{f"licenses/{name}": text for name, text in licences.items()},
    }
    return {f"{INFO}/{name}": content for name, content in files.items()}


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
    return f"{name},sha256={digest.decode()},{len(content)}\n"


def write_archive(path: Path, files: dict[str, bytes]) -> None:
    """Entries keep the default date, so the same files give the same wheel."""
    record = "".join(record_line(*file) for file in files.items()) + f"{INFO}/RECORD,,\n"
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in {**files, f"{INFO}/RECORD": record.encode()}.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (stat.S_IFREG | (0o755 if name == PROGRAM else 0o644)) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)


def write_wheel(program: Path, folder: Path, is_static: bool) -> Path:
    code = program.read_bytes()
    platforms = static_platforms(code) if is_static else [local_platform()]
    info = info_files(platforms, library_licences() if is_static else {})
    wheel = folder / f"{RELEASE}-py3-none-{'.'.join(platforms)}.whl"
    write_archive(wheel, {**package_files(), PROGRAM: code, **info})
    return wheel


def missing_notices() -> list[str]:
    return [str(path) for path in NOTICES.values() if not path.exists()]


def make(goal: str) -> None:
    subprocess.run(["make", "-s", f"-j{os.cpu_count() or 1}", goal], cwd=ROOT, check=True)


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: str | None = None) -> str:
    """Without Debian's static libraries and their notices, the wheel is for this machine alone."""
    is_static = not missing_notices()
    make("static-program" if is_static else "all")
    program = BUILD / ("static/ptxdiff" if is_static else "ptxdiff")
    return write_wheel(program, Path(wheel_directory), is_static).name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    """The release tarball, with the metadata that Python's tools look for."""
    make("dist")
    name, content = f"{RELEASE}.tar.gz", metadata()
    entry = tarfile.TarInfo(f"{RELEASE}/PKG-INFO")
    entry.size = len(content)
    with tarfile.open(fileobj=io.BytesIO((BUILD / name).read_bytes())) as release, \
            tarfile.open(Path(sdist_directory, name), "w:gz") as sdist:
        for member in release:
            sdist.addfile(member, release.extractfile(member) if member.isfile() else None)
        sdist.addfile(entry, io.BytesIO(content))
    return name


if __name__ == "__main__":
    if missing_notices():
        sys.exit(f"The wheel must hold these licences, which are missing: {missing_notices()}")
    print(write_wheel(Path(sys.argv[1]), Path(sys.argv[2]), is_static=True))
