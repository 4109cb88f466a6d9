"""The wheel is whole, and promises no more than its program can keep. .ci/install installs one."""
import base64
import csv
import hashlib
import unittest
import zipfile

from package import build_backend
from reports import InFolder, run

ARM_HEADER = b"\x7fELF".ljust(18, b"\0") + (183).to_bytes(2, "little")
INFO = build_backend.INFO


class Wheel(InFolder):
    def wheel(self, is_static):
        path = build_backend.write_wheel(self.write("program", ARM_HEADER), self.folder, is_static)
        archive = zipfile.ZipFile(path)
        self.addCleanup(archive.close)
        return archive

    def test_the_record_has_the_hash_of_each_file(self):
        wheel = self.wheel(is_static=False)
        *rows, last = csv.reader(wheel.read(f"{INFO}/RECORD").decode().splitlines())
        self.assertEqual([row[0] for row in [*rows, last]], wheel.namelist())
        for name, digest, size in rows:
            self.assertEqual(base64.urlsafe_b64decode(digest.removeprefix("sha256=") + "="),
                             hashlib.sha256(wheel.read(name)).digest())
            self.assertEqual(int(size), len(wheel.read(name)))

    def test_it_is_typed_has_the_programs_version_and_needs_nothing(self):
        wheel = self.wheel(is_static=False)
        metadata = wheel.read(f"{INFO}/METADATA").decode()
        self.assertIn(f"\nVersion: {run('--version').stdout.decode().split()[1]}\n", metadata)
        self.assertNotIn("Requires-Dist", metadata)
        self.assertIn("ptxdiff/py.typed", wheel.namelist())
        self.assertEqual(wheel.getinfo("ptxdiff/bin/ptxdiff").external_attr >> 16, 0o100755)

    def test_a_program_with_shared_libraries_is_for_this_machine(self):
        self.assertRegex(self.wheel(is_static=False).filename, r"-py3-none-linux_\w+\.whl$")

    @unittest.skipIf(build_backend.missing_notices(), "needs Debian's packages")
    def test_a_static_program_is_tagged_by_its_processor_and_brings_its_licences(self):
        wheel = self.wheel(is_static=True)
        self.assertRegex(wheel.filename, "-manylinux_2_17_aarch64.musllinux_1_1_aarch64.whl$")
        for name in "libyaml-dev", "libc6-dev", "LGPL-2.1":
            self.assertIn(b"Copyright", wheel.read(f"{INFO}/licenses/{name}.txt"))
