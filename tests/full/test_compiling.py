"""ptxdiff review, .cu files and --confirm, with the real nvcc, clang and CMake."""
import shutil
import subprocess
import unittest

from checkout import InCheckout
from reports import causes

CMAKE = """cmake_minimum_required(VERSION 3.18)
project(scratch CUDA)
configure_file(config.h.in made/config.h)
add_library(kernels src/scale.cu src/other.cu)
target_include_directories(kernels PRIVATE include ${CMAKE_BINARY_DIR}/made)
target_compile_definitions(kernels PRIVATE "GREETING=\\"a b\\"")"""
SCALE = """#include <assert.h>
#include <config.h>
#include <factor.cuh>
static_assert(sizeof GREETING == 4, "");
namespace { __global__ void scale(float *x) { assert(x); x[threadIdx.x] = times(x[OFFSET]); } }
void launch(float *x) { scale<<<1, 1>>>(x); }"""
FACTOR = "static __device__ float times(float x) { return x * %s; }"
WAVE = """#include <assert.h>
extern "C" __global__ void wave(float *x) { assert(x); x[threadIdx.x] = sinf(x[0]) / x[1]%s; }"""


class WithCompilers(InCheckout):
    has_mock_compiler = False

    def run_tool(self, *command):
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)


@unittest.skipUnless(shutil.which("nvcc"), "needs nvcc")
class Nvcc(WithCompilers):
    def test_lost_unrolling_is_told_by_its_factors(self):
        loop = ("__global__ void k(float *o, const float *x, int n) {\nfloat s = 0;\n"
                "#pragma unroll %d\nfor (int i = 0; i < n; i++) s += x[i];\n*o = s; }")
        self.commit({"k.cu": loop % 8})
        self.edit({"k.cu": loop % 2})
        self.assertEqual([row["text"] for row in self.report("review")["changes"]],
                         ["A loop is unrolled less: 2 copies of its body, was 8."])

    @unittest.skipUnless(shutil.which("cmake"), "needs CMake")
    def test_a_cmake_project(self):
        self.commit({"CMakeLists.txt": CMAKE, "config.h.in": "#define OFFSET 3",
                     "src/scale.cu": SCALE, "src/other.cu": "#error not touched",
                     "include/factor.cuh": FACTOR % "0.1f"})
        self.run_tool("cmake", "-B", "build", "-DCMAKE_CUDA_ARCHITECTURES=80;86-virtual",
                      "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
        self.edit({"include/factor.cuh": FACTOR % "0.1"})
        data = self.report("review", "--deny=double-precision", "--ptxas", status=1)
        self.assertEqual([row["path"] for row in data["files"]], ["src/scale.cu"])
        self.assertEqual([module["target"] for module in data["b"]["modules"]], ["sm_80", "sm_86"])
        self.assertEqual({row["status"] for row in data["functions"]}, {"changed"})
        self.edit({"include/factor.cuh": FACTOR % "0.1f" + " // a comment"})
        self.assertEqual(self.report("review", "--arch=sm_80")["verdict"], "identical")
        self.edit({"src/scale.cu": "\n" * 20 + SCALE})
        self.assertEqual(self.report("review", "--arch=sm_80")["verdict"], "equivalent")

    def confirmed(self, sdk_flags, *options, edit=""):
        self.edit({"mine.cu": WAVE % ""})
        self.run_tool("nvcc", "-ptx", "-arch=sm_80", *sdk_flags, "mine.cu", "-o", "sdk.ptx")
        self.edit({"mine.cu": WAVE % edit})
        return self.report("sdk.ptx", "mine.cu", "--confirm", *options)["confirmed"]

    def test_the_advice_is_confirmed(self):
        self.assertEqual(self.confirmed(["--use_fast_math"])["text"],
                         "With --use_fast_math, mine.cu is equivalent to sdk.ptx.")

    def test_causes_behind_a_debug_build(self):
        result = self.confirmed(["--use_fast_math", "-DNDEBUG"], "--flags=-G")
        self.assertEqual((set(result["flags"]), result["dropped"], result["bytes"]),
                         ({"--use_fast_math", "-DNDEBUG"}, ["-G"], 0))

    def test_one_part_of_fast_math(self):
        result = self.confirmed(["--prec-div=false"])
        self.assertEqual((result["flags"], result["bytes"]), (["--prec-div=false"], 0))
        result = self.confirmed([], "--flags=-ftz=true")
        self.assertEqual((result["dropped"], result["bytes"]), (["-ftz=true"], 0))

    def test_advice_that_leaves_a_gap(self):
        result = self.confirmed(["--use_fast_math"], edit=" + 1")
        self.assertEqual((result["flags"], result["verdict"]), (["--use_fast_math"], "different"))

    def test_two_sets_of_flags(self):
        self.edit({"k.cu": WAVE % ""})
        data = self.report("k.cu", "k.cu", "--confirm", "--flags-a=-std=c++17",
                           "--flags-b=-O3 --use_fast_math")
        self.assertEqual(next(iter(causes(data))), "precise-math")
        self.assertEqual((data["confirmed"]["flags"], data["confirmed"].get("dropped")),
                         (["--use_fast_math"], None))


@unittest.skipUnless(shutil.which("clang++"), "needs clang")
class Clang(WithCompilers):
    """Without CUDA's headers, since a clang knows only those of older toolkits."""

    def test_a_review(self):
        self.commit({"k.cu": '#include <f.h>\n__attribute__((global)) void k(float*x) { *x *= F; }',
                     "inc/f.h": "#define F 0.1f"})
        self.database([("k.cu", "clang++ -x cuda -nocudainc -nocudalib --cuda-gpu-arch=sm_70 -O2 "
                        "-I../inc -save-temps -MD -MF k.d -o k.o -c ../k.cu")])
        self.edit({"inc/f.h": "#define F 0.1f // a comment"})
        self.assertEqual(self.report("review")["verdict"], "identical")
        self.edit({"inc/f.h": "#define F 0.1"})
        self.assertIn("double-precision", causes(self.report("review")))
        self.assertEqual(self.git("status", "--porcelain", "-uall").split(),
                         ["M", "inc/f.h", "??", "build/compile_commands.json"])

    def test_added_line_info_makes_no_debug_build(self):
        self.edit({"k.cu": "__attribute__((global)) void k(float *x) { *x *= 3; }"})
        data = self.report("k.cu", "k.cu", "--compiler=clang++", "--flags-a=-O2", "--flags-b=-O0",
                           "--flags=-nocudainc -nocudalib --cuda-gpu-arch=sm_70")
        self.assertEqual((data["b"]["build"]["line_info"], data["b"]["build"]["debug"]),
                         (True, False))
