"""What is particular to ptxdiff.exe. Under with_wine.sh, the drive Z: is Linux's root."""
import json
import os
import re
import shutil
import subprocess
import unittest
import zipfile

from checkout import InCheckout
from reports import (COMPILED, CUSTOM, ROOT, SAMPLES, SDK, InFolder, install_script, pair, report,
                     run)

import bench_inputs

FIXTURES = ROOT / "tests/fixtures"
FORMATS = ["yaml", "json", "text", "markdown", "html"]


def with_drive(path):
    return f"Z:{path}".replace("/", "\\")


class SameAsLinux(InFolder):
    def assert_same(self, *arguments, cwd=ROOT, **options):
        results = [subprocess.run([os.environ[program], *arguments], cwd=cwd, capture_output=True,
                                  **options) for program in ("PTXDIFF", "PTXDIFF_ON_LINUX")]
        windows, linux = ((done.returncode, done.stdout.splitlines(True), done.stderr)
                          for done in results)
        self.assertEqual(windows, linux, arguments)
        return linux[0]

    def test_each_pair_of_samples_in_each_format(self):
        pairs = [(a, a.with_name("b.ptx")) for a in SAMPLES.rglob("a.ptx")]
        self.assertGreater(len(pairs), 20)
        for a, b in [(SDK, CUSTOM), *pairs]:
            for format in FORMATS:
                self.assertEqual(self.assert_same("--patch", "--format", format, a, b), 0)

    def test_each_command_on_each_form_of_input(self):
        for path in [CUSTOM, *(FIXTURES / "input").iterdir(), *SAMPLES.glob("checks/*/*.ptx")]:
            for command in ("profile", "check --no-ptxas", "show") * (path.suffix != ".cu"):
                self.assert_same(*command.split(), path)

    def test_each_lesson(self):
        statuses = {self.assert_same("explain", row["topic"])
                    for row in report("explain")["topics"]}
        self.assertEqual(statuses, {0})

    def test_folders_on_threads(self):
        self.assertEqual(self.assert_same("-j4", "--patch", SAMPLES / "causes", COMPILED), 0)

    def test_ties_in_generated_code(self):
        for _, make, count in bench_inputs.PAIRS.values():
            a, b = make(count // 20)
            self.assert_same("-j4", "--patch", self.write("a.ptx", a), self.write("b.ptx", b))

    def test_standard_input_is_binary(self):
        text = CUSTOM.read_text()
        for given in ((FIXTURES / "input/zstd.fatbin").read_bytes(), text.encode("utf-16"),
                      ("// \x1a is no end\n" + text).replace("\n", "\r\n").encode()):
            self.assertEqual(self.assert_same("profile", "-", input=given), 0)

    def test_unicode_beyond_any_code_page(self):
        self.write("核 é/𝛑 ж.ptx", CUSTOM.read_bytes())
        self.assertEqual(self.assert_same(SDK, "核 é/𝛑 ж.ptx", cwd=self.folder), 0)
        self.assertEqual(self.assert_same("核 é", "核 é", cwd=self.folder), 0)
        self.assertEqual(self.assert_same("--function", "𝛑", SDK, CUSTOM), 2)


class Paths(InFolder):
    def test_backslashes_give_the_report_of_slashes(self):
        a, b = (str(path.relative_to(ROOT)) for path in pair("causes/printf"))
        self.assertEqual(run(a.replace("/", "\\"), b.replace("/", "\\"), cwd=ROOT).stdout,
                         run(a, b, cwd=ROOT).stdout)

    def test_drive_letters(self):
        self.write("old/x/k.ptx", SDK.read_bytes())
        self.write("new/x/k.ptx", CUSTOM.read_bytes())
        done = run("--format=json", "-o", with_drive(self.folder / "отчёт.json"),
                   with_drive(self.folder / "old") + "\\", with_drive(self.folder / "new").lower())
        self.assertEqual(done.returncode, 0, done.stderr)
        data = json.loads((self.folder / "отчёт.json").read_bytes())
        self.assertEqual([row["path"] for row in data["files"]], ["x/k.ptx"])

    def test_a_path_of_over_260_characters(self):
        path = self.write("/".join(["folder" * 10] * 6) + "/k.ptx", SDK.read_bytes())
        self.assertEqual(report(with_drive(path), SDK)["verdict"], "identical")

    def test_another_spelling_of_an_input_is_not_overwritten(self):
        path = self.write("k.ptx", SDK.read_bytes())
        self.assert_refused(run("-o", ".\\K.PTX", with_drive(path), CUSTOM, cwd=self.folder),
                            "overwrite an input")


class Toolkit(InCheckout):
    """nvcc and ptxas are in no folder of PATH."""
    has_mock_compiler = False

    def setUp(self):
        super().setUp()
        toolkit = self.outside / "NVIDIA GPU Computing Toolkit é/v13.0"
        (toolkit / "bin").mkdir(parents=True)
        install_script(ROOT / "tests/cli/mock_compiler.py", toolkit / "bin/nvcc")
        install_script(FIXTURES / "assembler/mock_ptxas.py", toolkit / "bin/ptxas")
        self.environment["CUDA_PATH"] = with_drive(toolkit)
        self.edit({"k 核.cu": "KERNEL k 1"})

    def test_cuda_path_leads_to_both(self):
        self.write("k.ptx", "// kernel k aa 40 0\n.version 8.0\n.target sm_80\n.entry k() { ret; }")
        [kernel] = self.report("profile", "--ptxas", "k.ptx")["ptxas"]["kernels"]
        self.assertEqual(kernel["registers"], 40)
        self.assertEqual(self.report("profile", "k 核.cu")["functions"][0]["name"], "k")
        del self.environment["CUDA_PATH"]
        self.assertIn("set CUDA_PATH", self.refusal("profile", "k 核.cu"))

    def test_a_program_in_the_current_folder_is_not_run(self):
        shutil.copy(os.environ["STAND_IN"], self.folder / "nvcc.exe")
        del self.environment["CUDA_PATH"]
        self.assertIn("set CUDA_PATH", self.refusal("profile", "k 核.cu"))

    def test_each_argument_arrives_as_it_was_given(self):
        words = ["-DA=two words", '-DB="quoted"', "-DC=ends with\\", '-DD=\\\\"', "-DE=\\n\\",
                 "-DF=é𝛑", "-DG=%PATH%&|^<>", "-DH=*", "-DI=\t"]
        self.report("profile", "k 核.cu", "--flags", subprocess.list2cmdline(words))
        [call] = self.compiles()
        self.assertEqual([word for word in call if word.startswith("-D")], words)
        self.assertEqual(call[-1], "k 核.cu")

    def test_a_database_as_cmake_writes_it_there(self):
        self.commit({"src/k.cu": "#include <my.h>\nKERNEL k N", "my include/my.h": "#define N 1"})
        self.edit({"my include/my.h": "#define N 2"})
        root, nvcc = with_drive(self.folder), self.environment["CUDA_PATH"] + "\\bin\\nvcc.exe"
        self.write("build/compile_commands.json", json.dumps([{
            "directory": f"Z:{self.folder}/build", "file": f"{root}\\src\\k.cu",
            "command": f'"{nvcc}" -I"{root}\\my include" -c "{root}\\src\\k.cu" -o k.obj'}]))
        self.assertEqual(self.changed_files(), {"src/k.cu": "changed"})


class Release(unittest.TestCase):
    def test_the_zip_has_the_program_the_samples_and_the_licences(self):
        with zipfile.ZipFile(os.environ["PTXDIFF_ZIP"]) as release:
            names = {name.split("/", 1)[1] for name in release.namelist()}
        licences = "ptxdiff libyaml libyajl libiberty libzstd liblz4 mingw-w64 libgcc".split()
        self.assertLessEqual({"ptxdiff.exe", str(SDK.relative_to(ROOT)),
                              *(f"licences/{name}.txt" for name in licences)}, names)

    def test_the_program_needs_only_what_windows_has(self):
        headers = subprocess.check_output(
            ["x86_64-w64-mingw32-objdump", "-p", os.environ["WINDOWS_PROGRAM"]], text=True)
        self.assertEqual(set(re.findall(r"dll name: (\S+)", headers.lower())),
                         {"kernel32.dll", "msvcrt.dll"})
