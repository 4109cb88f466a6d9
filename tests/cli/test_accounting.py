"""Every changed file of a review is accounted for, and no gate passes what was not looked at."""
import re
import shutil

from checkout import InCheckout
from reports import CUSTOM, SDK, InFolder, report, run

GATES = "--exit-code", "--deny=barrier", "--max-growth=1000%"
PROJECT = {"k.cu": '#include "k.h"\nKERNEL k K', "k.h": "#define K 1", ".gitignore": "build"}


class InProject(InCheckout):
    def setUp(self):
        super().setUp()
        self.commit(PROJECT)

    def why_for(self, files, *arguments):
        """Edits the files, asks for the reasons, and takes the edit back."""
        self.edit(files)
        reasons = self.unreviewed(*arguments)
        self.git("reset", "-q", "--hard")
        self.git("clean", "-qfd")
        return reasons


class WhatIsLeft(InProject):
    def test_it_leads_the_report_and_fails_each_gate(self):
        self.edit({"CMakeLists.txt": "add_compile_options(--use_fast_math)", "k.h": "#define K 1 "})
        for form in ("text", "markdown", "html", "yaml", "json"):
            page = re.sub(r"\\|</?code>|`", "", self.ptxdiff("review", "--format", form).stdout)
            self.assertRegex(page, r"(?s)Not reviewed: CMakeLists.txt.*Give\s+--configure")
            self.assertNotIn("No change", page)
        for gate in GATES:
            (failure,) = self.report("review", gate, status=1)["failed_gates"]
            self.assertIn("CMakeLists.txt was not reviewed", failure["reason"])

    def test_the_rest_is_still_reviewed(self):
        self.commit({"j.cu": "BROKEN before", "m.cu": "KERNEL m 1"})
        self.edit({"j.cu": "KERNEL j 1", "m.cu": "BROKEN after", "k.h": "#define K 2"})
        reasons = self.unreviewed()
        self.assertRegex(reasons["j.cu"], r"side A \(main\): j.cu\(1\): error: before")
        self.assertRegex(reasons["m.cu"], r"side B \(worktree\): m.cu\(1\): error: after")
        for form in ("text", "markdown", "html"):
            self.assertRegex(self.ptxdiff("review", "--format", form).stdout,
                             r"(?s)Not reviewed: j.cu and m.cu.*error: after")
        self.assertEqual(self.changed_files(), {"k.cu": "changed"})

    def test_ignore_excuses_a_file_but_not_a_change(self):
        self.edit({"lib/deep/t.cuh": "KERNEL t 1"})
        for pattern in ("*.cuh", "lib", "lib/", "./lib/deep", "deep", "lib/**/t.cuh", "/lib/*"):
            data = self.report("review", *GATES, "--ignore", pattern)
            self.assertEqual(data["review"]["ignored"], ["lib/deep/t.cuh"])
            self.assertIn("1 ignored", data["summary"])
        for pattern in ("*.cu", "li", "deep/t.cuh", "/t.cuh"):
            self.ptxdiff("review", "--exit-code", "--ignore", pattern, status=1)
        self.edit({"k.h": "#define K 2"})
        self.ptxdiff("review", "--exit-code", "--ignore=*", status=1)
        self.assertIn("takes a pattern", self.refusal("review", "--ignore="))

    def test_documents_and_host_code_stay_one_line(self):
        self.commit({"CMakeLists.txt": "add_test(NAME t COMMAND plot.py)\ninstall(README.md)"})
        self.edit({"README.md": "On __global__", "docs/Makefile": "html:", "LICENSE": "MIT",
                   "plot.py": "# __global__\nprint(1)", "data.csv": "1,2", "host.h": "int f();",
                   "host.cpp": '#include "host.h" // no __global__ here', "logo.png": "",
                   ".github/workflows/ci.yml": "run: nvcc", "pyproject.toml": "version = 2"})
        self.assertEqual(self.ptxdiff("review", *GATES).stdout,
                         "No change to device code between main and worktree (no file compiled).\n")

    def test_documents_need_no_compiler(self):
        self.edit({"README.md": "Words", "plot.py": "print(1)"})
        self.assertIn("No change", self.ptxdiff("review", "--compiler=none").stdout)

    def test_files_of_a_build(self):
        for name, text in (("Makefile", "X = 1"), ("rules/a.mk", "X = 1"), ("meson.build", ""),
                           ("host/CMakeLists.txt", ""), ("x.cmake.in", ""), ("setup.py", ""),
                           ("tools/make.sh", "nvcc -G k.cu"), ("far/Makefile", "nvcc ../k.cu")):
            self.assertIn("--configure", self.why_for({name: text})[name])
        self.assertIn("CMakeLists.txt", self.why_for({"CMakeLists.txt": ""}, "k.cu"))

    def test_a_build_file_that_was_edited_back(self):
        self.commit({"Makefile": "X = 1"})
        self.commit({"Makefile": "X = 2"})
        self.assertEqual(self.why_for({"Makefile": "X = 1"}, "HEAD~"), {})

    def test_a_committed_response_file(self):
        self.commit({"options": "-DX"})
        self.database([("k.cu", "nvcc -optf ../options -c ../k.cu")])
        self.assertEqual(list(self.why_for({"options": ""})), ["options"])

    def test_what_the_build_makes_headers_from(self):
        self.commit({"k.cu": "#include <c.h>\n#include <made.h>\nKERNEL k 1", "c.h.in": "1",
                     "src/plain.h": "#define P 1", "gen.py": "", "plot.py": "", "flags.txt": "",
                     "CMakeLists.txt": "add_custom_command(gen.py)\nfile(READ flags.txt X)"})
        self.edit({"build/c.h": "", "build/made.h": "#define P 1"})
        self.database([("k.cu", "nvcc -I. -c ../k.cu")])
        reasons = self.why_for({"c.h.in": "2", "src/plain.h": "#define P 2", "gen.py": "2",
                                "plot.py": "2", "flags.txt": "-G"})
        self.assertEqual(list(reasons), ["c.h.in", "flags.txt", "gen.py", "src/plain.h"])
        self.assertIn("build/made.h", reasons["src/plain.h"])

    def test_a_template_of_a_header_that_was_never_made(self):
        self.commit({"k.cu": "#include <c.h>\nKERNEL k 1", "c.h.in": "1", "gen.py": "1",
                     "CMakeLists.txt": "configure_file(c.h.in c.h)\nadd_custom_command(gen.py)"})
        for name in "c.h.in", "gen.py":
            self.assertIn("--configure", self.why_for({name: "2"})[name])

    def test_what_only_the_flags_of_a_build_would_show(self):
        tuned = '#ifdef TUNED\n#include "tuned.h"\n#endif\n'
        self.commit({"k.cu": tuned + "KERNEL k 1", "op.cpp": "1",
                     "forced.h": "1", "tuned.h": "1", "arch/gpu.conf": "1", "sizes.py": "1",
                     "setup.py": "from sizes import N", "build.sh": "cmake -DN=1 .",
                     "Makefile": "include arch/$(A).conf\nnvcc -x cu -DTUNED -include forced.h"})
        for name, text, words in (
                ("op.cpp", "2", "as CUDA"), ("forced.h", "2", "forces a header"),
                ("arch/gpu.conf", "2", "names it"), ("sizes.py", "2", "imports it"),
                ("build.sh", "cmake -DN=2 .", "flags"),
                ("k.cu", tuned + "KERNEL k 2", "may define TUNED")):
            self.assertIn(words, self.why_for({name: text})[name])

    def test_device_code_that_nothing_compiles(self):
        for name, text, words in (
                ("t.hpp", "template <class T> __global__ void t(T *a) {}", "no compiled file"),
                ("t.py", "@triton.jit\ndef t(): pass", "Triton"),
                ("n.py", "@cuda.jit\ndef t(): pass", "Numba"),
                ("rtc.cpp", 'const char *s = "__global__ void t() {}";', "Save the PTX"),
                ("kokkos.cpp", "auto f = KOKKOS_LAMBDA(int i) {};", "does not compile it as CUDA"),
                ("kept.ptx", ".version 8.0", "ptxdiff A B")):
            self.assertIn(words, self.why_for({name: text})[name])

    def test_a_header_of_such_code(self):
        self.commit({"t.hpp": '#include "mid.h"\n__global__ void t() {}',
                     "mid.h": '#include "size.h"', "size.h": "#define N 1"})
        self.assertIn("t.hpp includes it", self.why_for({"size.h": "#define N 2"})["size.h"])
        self.assertEqual(self.why_for({"size.h": "#define N 2"}, "--ignore=t.hpp"), {})
        self.assertEqual(self.why_for({"size.h": "#define N 1 /* of all */"}), {})

    def test_a_template_without_an_instance_in_a_file_that_is_compiled(self):
        text = ("#define K 1\ntemplate <int N>\n__global__ void __launch_bounds__(1) used() {\n"
                "KERNEL instance %d\n}\ntemplate <int N> __global__ void idle() { f('}', %d); }\n"
                "template <int N> __device__ int helper() { return %d; }\n"
                "template <int N> __host__ __device__ int both() { return %d; }")
        self.commit({"k.h": text % (1, 1, 1, 1)})
        self.assertEqual(self.why_for({"k.h": "// A comment\n" + text % (2, 1, 1, 2)}), {})
        self.assertIn("from idle,", self.why_for({"k.h": text % (2, 2, 1, 1)})["k.h"])
        self.assertIn("from helper,", self.why_for({"k.h": text % (1, 1, 2, 1)})["k.h"])

    def test_a_template_whose_head_is_a_macro(self):
        text = ("#define K 1\n#define HEAD(name) template <class T> __global__ void name(T *x)\n"
                "HEAD(bump) { f(%d); }")
        self.commit({"k.h": text % 1})
        self.assertIn("from bump,", self.why_for({"k.h": text % 2})["k.h"])

    def test_a_member_of_a_template_and_a_function_for_other_files(self):
        text = ("#define K 1\ntemplate <class T> struct S { __device__ T get() { a; b = %d; } };\n"
                "namespace n { __device__ int far() { return %d; } }\n"
                "struct P { __device__ int plain() { return %d; } };")
        self.commit({"k.h": text % (1, 1, 1)})
        self.assertIn("from get,", self.why_for({"k.h": text % (2, 1, 2)})["k.h"])
        self.assertIn("from far,", self.why_for({"k.h": text % (1, 2, 2)})["k.h"])
        self.database([("k.cu", "nvcc -c ../k.cu")])
        self.assertEqual(self.why_for({"k.h": text % (1, 2, 2)}), {})

    def test_a_library_that_is_committed(self):
        for name, content in (("host.a", b"\0"), ("gpu.a", b"\0\x50\xed\x55\xba")):
            self.write(name, content)
        self.assertEqual(self.unreviewed(), {})
        self.commit({})
        self.assertEqual(list(self.unreviewed("HEAD~")), ["gpu.a"])

    def test_a_source_whose_reading_is_unknown(self):
        self.commit({"j.cu": "#include <generated.h>", "host.h": "1", "host.cpp": "1"})
        self.assertIn("fails on j.cu", self.why_for({"host.h": "2"})["host.h"])
        self.database([(name, f"nvcc -c ../{name}") for name in ("j.cu", "k.cu")])
        self.assertEqual(self.why_for({"host.cpp": "2"}), {})
        self.assertIn("build once", self.why_for({"host.h": "2"})["j.cu"])

    def test_a_header_that_is_gone(self):
        (self.folder / "k.h").unlink()
        self.assertIn("k.h: No such file", self.unreviewed()["k.cu"])


class Targets(InProject):
    TEXT = "#if __CUDA_ARCH__ >= %d\n#define K %d\n#else\n#define K 1\n#endif"

    def test_a_target_that_reaches_the_edit_is_compiled(self):
        self.commit({"k.h": self.TEXT % (800, 3)})
        self.edit({"k.h": self.TEXT % (800, 5)})
        data = self.report("review")
        self.assertEqual([module["target"] for module in data["b"]["modules"]], ["sm_75", "sm_80"])
        self.assertRegex(data["changes"][0]["text"], r"\b3\b.*\b5\b")
        self.assertIn("No change", self.ptxdiff("review", "--arch=sm_75").stdout)

    def test_an_edit_that_none_reaches_is_not_passed(self):
        for text in (self.TEXT.replace("%d", "9990", 1), "#ifdef TUNED\n#define K %d\n#endif"):
            self.commit({"k.h": text % 3})
            self.assertIn("under an #if", self.why_for({"k.h": text % 5})["k.h"])
        self.assertEqual(self.why_for({"k.h": text % 5}, "--flags=-DTUNED"), {})
        self.database([("k.cu", "nvcc -c ../k.cu")])
        self.assertEqual(self.why_for({"k.h": text % 5}), {})


class Folders(InFolder):
    def setUp(self):
        super().setUp()
        for side in "ab":
            self.write(f"{side}/k.ptx", SDK.read_bytes())
        self.sides = self.folder / "a", self.folder / "b"

    def test_no_gate_passes_a_differing_file_that_was_not_read(self):
        optix_ir = b"\xed\x43\x4e\x7f" + bytes(64)
        for name, content in (("m.bin", optix_ir), ("m.ptx.gz", b"\x1f\x8b"), ("m.cu", b"int")):
            for side in "ab":
                self.write(f"{side}/{name}", content)
            self.assertEqual(run(*GATES, *self.sides).returncode, 0)
            self.write(f"b/{name}", content + b"1")
            failures = report(*GATES, *self.sides, status=1)["failed_gates"]
            self.assertEqual([name in failure["reason"] for failure in failures], [True] * 3)
            self.assertEqual(run(*GATES, "--ignore", name, *self.sides).returncode, 0)
            shutil.copy(self.sides[0] / name, self.sides[1])

    def test_a_source_beside_its_ptx_is_told_by_that(self):
        self.write("b/src/k.cu", "int")
        self.assertEqual(run(*GATES, *self.sides).returncode, 0)

    def test_a_percentage_holds_for_each_file(self):
        for side in "ab":
            for number in range(8):
                self.write(f"{side}/large{number}.ptx", CUSTOM.read_bytes())
        self.write("b/k.ptx", CUSTOM.read_bytes())
        (failure,) = report("--max-growth=10%", *self.sides, status=1)["failed_gates"]
        self.assertIn("k.ptx grew", failure["reason"])
