"""The Python package: inputs, options, reports and the gate."""
import contextlib
import html
import io
import json
import os
import re
import subprocess
import sys
from collections import namedtuple
from dataclasses import dataclass
from types import SimpleNamespace
from unittest import mock

from package import ptxdiff
from reports import (HEAD, ROOT, SAMPLES, InFolder, function, install_program, not_on_windows, pair,
                     report, run)

FAST_PATH, SLOW_PATH = pair("hazards/strided-access")
FAST, SLOW = FAST_PATH.read_text(), SLOW_PATH.read_text()
OTHER = function("other", "bar.sync 0;")
on_linux = not_on_windows("the package is for Linux")


@dataclass
class Target:
    backend: str = "cuda"
    arch: int = 75


def triton_kernel(ptx, name="brighten", **asm):
    metadata = namedtuple("Metadata", "name num_warps num_stages shared target")
    return SimpleNamespace(asm={"ptx": ptx, **asm}, metadata=metadata(name, 4, 3, 512, Target()))


def numba_function(*modules, **options):
    return SimpleNamespace(__name__="brighten", targetoptions=options,
                           inspect_asm=lambda: dict(enumerate(modules)))


class Nvrtc:
    """Its source is PTX already."""

    def __init__(self, source):
        self.src, self.method = source, "cubin"

    def compile(self, options=(), log_stream=None):
        if self.src == "nonsense":
            raise RuntimeError("expected a declaration")
        return self.src.encode() if self.method == "ptx" else b"machine code", None


def nvcc(source, options=(), arch=None, code_type="cubin", separate_compilation=False):
    return source.encode() if code_type == "ptx" else b"machine code"


COMPILER = SimpleNamespace(_NVRTCProgram=Nvrtc, compile_using_nvcc=nvcc)


class RawKernel:
    def __init__(self, code, name=None, options=(), backend="nvrtc", file_path=None):
        self.code, self.options, self.backend, self.file_path = code, options, backend, file_path
        self.name = name

    def __setstate__(self, state):
        vars(self).update(state)

    def compile(self):
        for source in "", self.code:
            if self.backend == "nvrtc":
                Nvrtc(source).compile(self.options)
            else:
                COMPILER.compile_using_nvcc(source, self.options, "75", code_type="cubin")


class RawModule(RawKernel):
    def __getstate__(self):
        return self.backend, self.code, self.file_path, self.options

    def __setstate__(self, state):
        self.backend, self.code, self.file_path, self.options = state


class PackageTest(InFolder):
    def setUp(self):
        super().setUp()
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)
        self.patch(mock.patch.dict(sys.modules, {"cupy.cuda.compiler": COMPILER}))

    def patch(self, patcher):
        patcher.start()
        self.addCleanup(patcher.stop)

    def assert_error(self, message, call, *arguments, **options):
        with self.assertRaises(ptxdiff.Error) as caught:
            call(*arguments, **options)
        self.assertIn(message, str(caught.exception))
        return str(caught.exception)


@on_linux
class Inputs(PackageTest):
    def test_each_form_of_input_is_read_and_named(self):
        forms = {"b.ptx": [str, str.encode, RawModule],
                 "b/brighten.ptx": [triton_kernel, numba_function,
                                    lambda ptx: RawKernel(ptx, "brighten"),
                                    lambda ptx: RawKernel(ptx, "brighten", backend="nvcc")]}
        for name, makers in forms.items():
            for make in makers:
                found = ptxdiff.compare(make(FAST), make(SLOW))
                self.assertEqual((found.data["outlook"], found.data["b"]["path"]), ("slower", name))
                self.assertNotIn("/ptxdiff-", found.text + found.html + json.dumps(found.data))

    def test_names_label_the_sides_and_stay_in_their_folder(self):
        found = ptxdiff.compare(FAST, triton_kernel(SLOW, "../up"), names=("row", "../by column"))
        self.assertEqual([found.data[side]["path"] for side in "ab"],
                         ["row.ptx", "_by_column/_up.ptx"])
        for names in ("x", "x"), ("x",), "ab":
            self.assert_error("2 different names", ptxdiff.compare, FAST, SLOW, names=names)

    def test_one_instruction_is_text(self):
        self.assertEqual(ptxdiff.profile("add.f32 %f1, %f2, %f3;").data["instructions"], 1)

    def test_a_path_is_never_an_option_a_command_or_text(self):
        for name in "check", "-", "--patch", "a;b.ptx":
            self.write(name, FAST)
            self.assertEqual(ptxdiff.compare(name, SLOW).data["outlook"], "slower")

    def test_bad_input_has_the_programs_message(self):
        self.assertEqual(self.assert_error("none.ptx", ptxdiff.profile, "none.ptx"),
                         run("profile", "none.ptx").stderr.decode().strip())
        self.assertRegex(self.assert_error("", ptxdiff.compare, FAST, FAST[:-9]), r"^b\.ptx:\d+")

    def test_what_has_no_ptx_is_refused_with_advice(self):
        cases = [(42, "cannot read int"), (SimpleNamespace(warmup=None), "kernel.warmup"),
                 (SimpleNamespace(asm={"amdgcn": ""}, metadata={}), "NVIDIA"),
                 (numba_function(), "launch it once"), (numba_function(".text"), "for the CPU"),
                 (RawKernel("nonsense"), "expected a declaration"),
                 (RawKernel(FAST, "darken"), "no kernel darken, but: brighten"), ("a\0b", "null")]
        for source, message in cases:
            self.assert_error(message, ptxdiff.profile, source)

    def test_triton_is_laid_out_as_its_cache_and_brings_its_assembler(self):
        ptxas = install_program(self.folder / "own", "#!/bin/sh\necho own\n")
        tools = SimpleNamespace(nvidia=SimpleNamespace(ptxas=SimpleNamespace(path=ptxas)))
        self.patch(mock.patch.dict(sys.modules, triton=SimpleNamespace(knobs=tools)))
        spy = install_program(self.folder / "spy", '#!/bin/sh\nfor last; do :; done\n'
                              'cp "${last%/*}"/* . && ptxas >assembler && echo {}\n')
        self.patch(mock.patch.dict(os.environ, PTXDIFF_PROGRAM=str(spy)))
        ptxdiff.profile(triton_kernel(FAST, ttir="module {}", cubin=b"\0"))
        self.assertEqual([(self.folder / name).read_text()
                          for name in ("brighten.ptx", "brighten.ttir", "assembler")],
                         [FAST, "module {}", "own\n"])
        self.assertEqual(json.loads((self.folder / "brighten.json").read_text()),
                         {"name": "brighten", "num_warps": 4, "num_stages": 3, "shared": 512,
                          "target": {"backend": "cuda", "arch": 75}})

    def test_two_kernels_of_one_cupy_module_are_set_against_each_other(self):
        both = FAST + SLOW[SLOW.index(".visible"):].replace("brighten", "columns")
        path = str(self.write("both.ptx", both))
        for source in {"code": both}, {"code": None, "file_path": path}:
            a, b = (RawKernel(name=name, **source) for name in ("brighten", "columns"))
            self.assertEqual(ptxdiff.compare(a, b).data["outlook"], "slower")
            self.assertEqual([row["name"] for row in ptxdiff.profile(b).data["functions"]],
                             ["columns"])

    def test_cupy_is_left_as_it_was(self):
        before, kernel = Nvrtc.compile, RawKernel(FAST, "brighten")
        ptxdiff.profile(kernel)
        self.assertEqual((Nvrtc.compile, COMPILER.compile_using_nvcc, kernel.options),
                         (before, nvcc, ()))


@on_linux
class Options(PackageTest):
    def test_options_mean_what_they_do_on_the_command_line(self):
        found = ptxdiff.compare(FAST_PATH, SLOW_PATH, patch=True, unfold=False, arch=None, top=1,
                                block=(16, 16), ptxas=False, deny=["printf", "slower"])
        self.assertFalse(found.passed)
        self.assertEqual(found.data, report(FAST_PATH, SLOW_PATH, "--patch", "--top=1", "--block",
                                            "16x16", "--no-ptxas", "--deny=printf,slower",
                                            status=1))

    def test_a_value_stays_text(self):
        for value in "--output=made", "x --output made", "$(touch made)", "; touch made":
            self.assert_error(f"no function matches '{value}'", ptxdiff.compare, FAST, SLOW,
                              function=value)
        self.assertEqual(os.listdir(), [])

    def test_bad_options_are_refused(self):
        cases = [("out", "made", "unknown option --out"), ("output", "made", "command line"),
                 ("top=1 --patch", True, "unknown option"), ("function", True, "takes text"),
                 ("function", ["a", "b"], "takes text"), ("top", 0, "whole number"),
                 ("fold", True, "does not go with"), ("deny", "slow", "'slow' is no cause")]
        for name, value, message in cases:
            self.assert_error(message, ptxdiff.compare, FAST, SLOW, **{name: value})

    def test_the_package_knows_each_option_of_the_manual(self):
        page = (ROOT / "packaging/ptxdiff.1").read_text().replace("\\-", "-")
        names = re.findall(r"--([a-z-]+)", " ".join(re.findall(r"^\.TP\n(.*)", page, re.M)))
        self.assertEqual(set(names), set(ptxdiff._options.needs_value()))


@on_linux
class Reports(PackageTest):
    def test_the_three_forms_are_the_programs_and_outlive_the_file(self):
        path = self.write("k.ptx", SLOW)
        forms = [run("profile", path, "--format", form).stdout.decode()
                 for form in ("json", "text", "html")]
        found = ptxdiff.profile(path)
        path.unlink()
        self.assertEqual([found.data, f"{found}\n", found.html], [json.loads(forms[0]), *forms[1:]])
        self.assertIn("k.ptx", repr(found))

    def test_the_notebook_gets_the_page_only_inside_a_frame(self):
        shown = ptxdiff.compare(FAST, SLOW)._repr_html_()
        self.assertEqual(re.findall(r"<(\w+)", shown), ["div", "iframe"])
        self.assertIn("</html>", html.unescape(re.search('srcdoc="([^"]*)"', shown)[1]))

    def test_an_error_that_check_finds_is_a_report(self):
        found = ptxdiff.check(FAST, SAMPLES / "checks/undeclared/kernel.ptx", ptxas=False)
        self.assertEqual((found.passed, found.data["problems"][0]["id"]), (False, "undeclared"))
        self.assertTrue(ptxdiff.check(FAST, ptxas=False).passed)

    def test_the_module_is_the_command(self):
        done = subprocess.run([sys.executable, "-B", "-m", "ptxdiff", "--exit-code", FAST_PATH,
                               SLOW_PATH], capture_output=True, cwd=ROOT / "python")
        self.assertEqual((done.returncode, done.stdout),
                         (1, run("--exit-code", FAST_PATH, SLOW_PATH).stdout))

    def test_the_first_example_of_the_docs_runs(self):
        example = re.search(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S)[1]
        os.chdir(ROOT)
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(example, {})
        self.assertIn("Data race in smooth", printed.getvalue())


@on_linux
class Gate(PackageTest):
    def passes(self, a, b, **options):
        self.assertTrue(ptxdiff.assert_no_regression(a, b, ptxas=False, **options).passed)

    def fails(self, reason, a, b, **options):
        with self.assertRaisesRegex(AssertionError, reason):
            ptxdiff.assert_no_regression(a, b, **{"ptxas": False, **options})

    def test_by_default_a_slowdown_or_a_race_fails_and_its_cure_passes(self):
        safe, racy = pair("commit")
        self.fails("(?s)heavy hazard strided-access.*32 sectors", FAST, SLOW)
        self.fails("gains the problem data-race", safe, racy)
        self.passes(SLOW, FAST)
        self.passes(racy, safe)

    def test_deny_replaces_the_default_and_require_adds_to_it(self):
        self.passes(FAST, SLOW, deny="printf")
        self.fails("not proved the same", SLOW, FAST, require="same")
        self.passes(FAST, FAST.replace("%f2", "%f0"), require="same")

    def test_no_gate_is_an_error(self):
        self.assert_error("nothing could fail", ptxdiff.assert_no_regression, FAST, SLOW, deny=[])

    def test_a_missing_assembler_fails(self):
        self.patch(mock.patch.dict(os.environ, PATH=str(self.folder)))
        self.fails("ptxas=False", SLOW, FAST, ptxas=None)

    def test_a_kernel_without_a_partner_fails(self):
        self.fails("only B has other", FAST, FAST + OTHER)
        self.fails("only A has other", FAST + OTHER, FAST)
        self.fails("only B has other", SLOW, FAST + OTHER, top=1)
        self.fails("only B has other", numba_function(FAST), numba_function(FAST, HEAD + OTHER))
        self.passes(FAST, FAST + OTHER, allow_unpaired=True)
        self.passes(FAST, FAST + OTHER, function="brighten")

    def test_a_new_instance_of_a_changed_template_fails(self):
        one, two = (FAST.replace("brighten", f"_Z1kILi{n}EEvPfi") for n in (1, 2))
        before = SLOW.replace("brighten", "_Z1kILi1EEvPfi")
        self.fails("only B has", before, one + two[two.index(".visible"):])

    def test_a_new_helper_passes(self):
        self.passes(FAST, FAST + function("helper", "", kind=".func"))

    def test_no_code_fails(self):
        self.fails("holds no code", HEAD, HEAD)

    def test_a_setting_that_only_the_assembler_sees_fails(self):
        self.fails("none against max_registers=16", numba_function(FAST),
                   numba_function(FAST, max_registers=16))
        capped = RawModule(FAST, options=("--use_fast_math", "--maxrregcount=16"))
        self.fails(r"\(none against --maxrregcount=16\)", RawModule(FAST), capped)
        self.passes(capped, capped)
