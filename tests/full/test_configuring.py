"""review --configure with the real nvcc, CMake, Meson and Bear, and against clean builds."""
import os
import shutil
import subprocess
import unittest
from unittest import mock

import clean_builds
from checkout import InCheckout
from reports import PTXDIFF, causes

HEAD = "cmake_minimum_required(VERSION 3.18)\nproject(p CUDA)\n"
KERNEL = '%s\nextern "C" __global__ void %s(float *x) { x[threadIdx.x] = %s; }'
THREE_TO_FIVE = r"k: .*\b3\b.*\b5\b"


def needs(*programs):
    return unittest.skipUnless(all(map(shutil.which, programs)), f"needs {programs}")


class InProject(InCheckout):
    has_mock_compiler = False

    def run_tool(self, *command):
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)

    def summary(self, option="--configure"):
        data = self.report("review", "HEAD", option)
        self.assertEqual(data["review"]["unreviewed"], [])
        return data["summary"]

    def hide_ninja(self):
        for folder in self.environment["PATH"].split(os.pathsep)[1:]:
            for name in os.listdir(folder) if os.path.isdir(folder) else []:
                if not name.startswith(("ninja", "nvcc")) and not (self.bin / name).is_symlink():
                    (self.bin / name).symlink_to(os.path.join(folder, name))
        self.environment["PATH"] = f"{self.bin}:{os.path.dirname(shutil.which('nvcc'))}"


@needs("nvcc", "cmake")
class CMake(InProject):
    def test_the_users_options_count_and_so_does_a_changed_default(self):
        script = HEAD + """option(TUNED "" OFF)
            add_library(k OBJECT k.cu)
            if(TUNED)
              set(SCALE %d CACHE STRING "")
              set(SHIFT %d CACHE STRING "")
              target_compile_definitions(k PRIVATE SCALE=${SCALE} SHIFT=${SHIFT})
            endif()"""
        self.commit({"CMakeLists.txt": script % (3, 1),
                     "k.cu": KERNEL % ("", "k", "x[SHIFT] * SCALE")})
        self.run_tool("cmake", "-B", "out", "-DTUNED=ON", "-DSHIFT=9")
        self.edit({"CMakeLists.txt": script % (5, 2)})
        data = self.report("review", "--configure")
        self.assertEqual([(row["dropped"], row["added"]) for row in data["review"]["flags"]],
                         [(["-DSCALE=3"], ["-DSCALE=5"])])
        self.assertRegex(" ".join(data["notes"]), "SHIFT .* the build folder sets it")

    def generated_at_build_time(self):
        self.commit({"CMakeLists.txt": HEAD + """
            add_custom_command(OUTPUT made.h COMMAND sh ${CMAKE_SOURCE_DIR}/make.sh >made.h)
            add_custom_target(headers DEPENDS made.h)
            add_library(k OBJECT k.cu)
            add_dependencies(k headers)
            target_include_directories(k PRIVATE ${CMAKE_BINARY_DIR})""",
                     "make.sh": "echo '#define S 3'",
                     "k.cu": KERNEL % ("#include <made.h>", "k", "x[0] * S")})
        self.edit({"make.sh": "echo '#define S 5'"})
        self.assertRegex(self.summary(), THREE_TO_FIVE)

    @needs("ninja")
    def test_a_header_that_ninja_generates(self):
        self.generated_at_build_time()

    def test_a_header_that_make_generates(self):
        self.hide_ninja()
        self.generated_at_build_time()

    def find_cuda_and_custom_commands(self):
        script = """cmake_minimum_required(VERSION 3.10)
            project(p CXX)
            find_package(CUDA REQUIRED)
            list(APPEND CUDA_NVCC_FLAGS -DS=%d)
            cuda_add_library(k k.cu)
            add_custom_command(OUTPUT j.ptx COMMAND nvcc -DS=%d -ptx ${CMAKE_SOURCE_DIR}/j.cu)
            add_custom_target(j ALL DEPENDS j.ptx)"""
        self.commit({"CMakeLists.txt": script % (3, 6),
                     **{f"{name}.cu": KERNEL % ("", name, "x[0] * S") for name in "jk"}})
        self.edit({"CMakeLists.txt": script % (5, 7)})
        self.assertEqual(self.changed_files("--configure"), {"j.cu": "changed", "k.cu": "changed"})

    def test_commands_that_the_database_leaves_out(self):
        self.find_cuda_and_custom_commands()

    def test_the_same_with_make(self):
        self.hide_ninja()
        self.find_cuda_and_custom_commands()

    def test_the_folder_of_a_copy_does_not_show_in_strings(self):
        self.commit({"CMakeLists.txt": HEAD + """add_library(k OBJECT k.cu)
            target_compile_definitions(k PRIVATE HOME="${CMAKE_SOURCE_DIR}")""",
                     "k.cu": KERNEL % ("#include <stdio.h>", "k", "printf(HOME)")})
        self.edit({"k.cu": KERNEL % ("#include <stdio.h> // for printf", "k", "printf(HOME)")})
        self.assertIn("No change", self.summary())
        self.edit({"Makefile": "all: ; nvcc -G k.cu"})
        self.assertIn("another build", self.unreviewed("--configure")["Makefile"])

    def test_the_target_that_cmake_assumes_is_no_choice(self):
        text = "#if __CUDA_ARCH__ >= 900\n#define S %d\n#else\n#define S 2\n#endif"
        self.commit({"CMakeLists.txt": HEAD + "add_library(k OBJECT k.cu)",
                     "k.cu": KERNEL % (text % 3, "k", "x[0] * S")})
        self.edit({"k.cu": KERNEL % (text % 5, "k", "x[0] * S")})
        self.assertEqual(self.changed_files("--configure"), {"k.cu": "changed"})
        self.run_tool("cmake", "-B", "out", "-DCMAKE_CUDA_ARCHITECTURES=75")
        self.assertEqual(self.changed_files("--configure"), {})

    def test_each_commit_against_clean_builds(self):
        def script(flags="--use_fast_math", sources="wave.cu scale.cu", more=""):
            return {"CMakeLists.txt": HEAD + f"""configure_file(size.h.in size.h)
                add_library(k OBJECT {sources})
                target_include_directories(k PRIVATE ${{CMAKE_BINARY_DIR}} first second)
                target_compile_options(k PRIVATE {flags})
                {more}"""}
        self.commit({**script(), "size.h.in": "#define SIZE 3", "second/bias.h": "#define BIAS 1",
                     "wave.cu": KERNEL % ("#include <bias.h>", "wave", "sinf(x[0]) + BIAS"),
                     "scale.cu": KERNEL % ("#include <size.h>", "scale", "x[0] * SIZE"),
                     "spare.cu": KERNEL % ("", "spare", "4")})
        history = [({"README": "Words", **script(more="# A comment")}, set()),
                   ({"size.h.in": "#define SIZE 5"}, {"scale"}),
                   ({"first/bias.h": "#define BIAS 2"}, {"wave"}),
                   (script(flags=""), {"wave", "scale"}),
                   (script(flags="", sources="wave.cu spare.cu"), {"scale", "spare"})]
        for files, _ in history:
            self.commit(files)
        with mock.patch.dict(os.environ, self.environment):
            outcomes = list(clean_builds.check(PTXDIFF, self.folder, len(history),
                                               ["-DCMAKE_CUDA_ARCHITECTURES=80"]))
        self.assertEqual([(outcome.expected, outcome.agrees()) for outcome in outcomes],
                         [(kernels, True) for _, kernels in history])


@needs("nvcc")
class OtherBuilds(InProject):
    @needs("meson", "ninja")
    def test_meson(self):
        script = ("project('p', 'cpp', 'cuda')\nstatic_library('k', 'k.cu', "
                  "cuda_args: get_option('tuned') ? ['-DS=%d'] : ['-DS=2'])")
        option = "option('%s', type: 'boolean', value: false)\n"
        self.commit({"meson.build": script % 3, "meson_options.txt": option % "tuned",
                     "k.cu": KERNEL % ("", "k", "x[0] * S")})
        self.edit({"meson.build": script % 5, "meson_options.txt": option * 2 % ("tuned", "new")})
        self.run_tool("meson", "setup", "out", "-Dtuned=true", "-Dnew=true", "--buildtype=release")
        self.assertRegex(self.summary(), "meson.build, the build drops -DS=3 and adds -DS=5")

    @needs("bear", "make")
    def test_bear(self):
        self.commit({"Makefile": "k.o: k.cu ; nvcc --use_fast_math -c k.cu", ".gitignore": "*.o",
                     "k.cu": KERNEL % ("", "k", "sinf(x[0])")})
        self.edit({"Makefile": "k.o: k.cu ; nvcc -c k.cu", "k.o": "newer than its source"})
        self.assertIn("precise-math", causes(self.report("review", "--configure=bear -- make")))

    @needs("git-lfs")
    def test_a_header_in_git_lfs(self):
        self.git("lfs", "install", "--local")
        self.commit({".gitattributes": "*.inc filter=lfs -text", "my größe/s.inc": "#define S 3",
                     "k.cu": KERNEL % ('#include "s.inc"', "k", "x[0] * S")})
        self.assertIn("oid sha256", self.git("show", "HEAD:my größe/s.inc"))
        self.edit({"my größe/s.inc": "#define S 5"})
        self.assertRegex(self.summary("--patch"), THREE_TO_FIVE)

    def test_a_wrapper_that_finds_nvcc_by_its_path(self):
        self.install("cuda-c++-wrapper", f'#!/bin/sh\nexec {shutil.which("nvcc")} -DS=3 "$@"\n')
        self.commit({"k.cpp": KERNEL % ("", "k", "x[0] * S")})
        self.database([("k.cpp", "cuda-c++-wrapper -c ../k.cpp")])
        self.edit({"k.cpp": KERNEL % ("", "k", "x[0] * (S + 2)")})
        self.assertRegex(self.summary("--patch"), THREE_TO_FIVE)

    def test_a_feature_of_one_target(self):
        text = "#ifdef __CUDA_ARCH_FEAT_SM90_ALL\n#define S %d\n#else\n#define S 2\n#endif"
        self.commit({"k.cu": KERNEL % (text % 3, "k", "x[0] * S")})
        self.edit({"k.cu": KERNEL % (text % 5, "k", "x[0] * S")})
        self.assertRegex(self.summary("--patch"), THREE_TO_FIVE)
