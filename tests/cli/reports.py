"""Runs ptxdiff as a user would. Each report is held to the schema, and `report` checks its sums."""
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import schema

ROOT = Path(__file__).resolve().parents[2]
PTXDIFF = os.environ.get("PTXDIFF", ROOT / "build/ptxdiff")
SAMPLES, COMPILED = ROOT / "samples", ROOT / "tests/fixtures/compiled"
SDK, CUSTOM = (SAMPLES / "sdk-vs-custom" / name for name in ("sdk.ptx", "custom.ptx"))
# Set when the program is ptxdiff.exe under Wine: see tests/windows.
STAND_IN = os.environ.get("STAND_IN")
HEAD = ".version 7.0\n.target sm_70\n.address_size 64\n"


def run(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    done = subprocess.run([PTXDIFF, *arguments], **options)
    if done.stdout:
        schema.check_output(done.stdout)
    return done


def assert_accounted(data):
    """Each changed instruction has one fate, and what is in a row or unknown has its row."""
    fates = dict(data["changed_instructions"])
    assert fates.pop("total") == sum(fates.values())
    kinds = {row["kind"] for row in data["changes"]}
    assert not fates["in_rows"] or kinds - {"unknown"}
    assert not fates["unknown"] or "unknown" in kinds
    assert not fates["same_values"] or kinds or data["causes"]
    assert all(row.get("may_be") for row in data["changes"] if row["kind"] == "unknown")


def report(*arguments, status=0, **options):
    done = run("--format", "json", *arguments, **options)
    assert done.returncode == status, done.stderr
    data = json.loads(done.stdout)
    if "delta" in data:
        explained = sum(cause["bytes"] for cause in data["causes"])
        assert explained + data["unexplained"]["bytes"] == data["delta"]["bytes"]
        assert sum(row["bytes"] for row in data["functions"]) == data["delta"]["bytes"]
        assert data["b"]["bytes"] - data["a"]["bytes"] == data["delta"]["bytes"]
        assert all("side" in hazard for hazard in data["hazards"])
        assert_accounted(data)
    if "bytes_by_owner" in data:
        assert sum(data["bytes_by_owner"].values()) == data["bytes"]
    return data


def not_on_windows(why):
    return unittest.skipIf(STAND_IN, why)


def install_program(program, script):
    program.write_text(script)
    program.chmod(0o755)
    if STAND_IN:
        shutil.copy(STAND_IN, f"{program}.exe")
    return program


def install_script(source, program):
    """Makes a program of a Python script. -S and the Python of the tests make it start fast."""
    return install_program(program, f"#!{sys.executable} -S\n{source.read_text()}")


def causes(data):
    return {cause["id"]: cause["bytes"] for cause in data["causes"]}


def hazards(data):
    return {hazard["id"]: (hazard["a"], hazard["b"]) for hazard in data["hazards"]}


def sites(profile):
    return {name: row["sites"] for name, row in profile["libdevice"].items()}


def pair(folder):
    return SAMPLES / folder / "a.ptx", SAMPLES / folder / "b.ptx"


def function(name, body, kind=".entry"):
    return (f"{kind} {name}()\n{{\n.reg .f32 %f<999>;\n.reg .b32 %r<999>;\n.reg .b64 %rd<9>;\n"
            f".reg .pred %p<9>;\n{body}\nret;\n}}\n")


class InFolder(unittest.TestCase):
    """Gives each test a folder of its own."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def compare_texts(self, a, b, *options, **keys):
        return report(*options, self.write("a.ptx", a), self.write("b.ptx", b), **keys)

    def assert_refused(self, done, message):
        self.assertEqual((done.returncode, done.stdout), (2, b""))
        self.assertIn(message, done.stderr.decode())
