"""ptxdiff review, with a mock compiler."""
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

from checkout import InCheckout
from reports import PTXDIFF, SAMPLES, not_on_windows

PROJECT = {"src/a.cu": '#include "a.h"\nKERNEL a 1 A', "src/a.h": '#include <lib/deep.h>',
           "include/lib/deep.h": "#define A 5", "src/b.cu": "KERNEL b 2", "README": "Text"}
LINKS_UNDER_WINE = "Wine cannot remove the links that Linux's git writes"


class InProject(InCheckout):
    def setUp(self):
        super().setUp()
        self.first = self.commit(PROJECT)


class WhatIsCompared(InProject):
    def test_the_working_tree_against_the_merge_base(self):
        self.commit({"src/a.cu": "KERNEL a 7"})
        self.git("checkout", "-qb", "topic", self.first)
        self.commit({"c.cu": "KERNEL c 3"})
        self.edit({"src/b.cu": "KERNEL b 2 2", "d.cu": "KERNEL d 4"})
        data = self.report("review", cwd="include")
        self.assertEqual(data["review"],
                         {"base": self.first, "head": None, "database": None, "compiled": 3,
                          "configured": False, "unreviewed": []})
        self.assertEqual({row["path"]: row["status"] for row in data["files"]},
                         {"c.cu": "added", "d.cu": "added", "src/b.cu": "changed"})
        self.assertEqual(self.changed_files("HEAD"), {"d.cu": "added", "src/b.cu": "changed"})
        self.assertEqual(self.changed_files("main...topic"), {"c.cu": "added"})
        self.assertEqual(self.changed_files("main..topic"),
                         {"c.cu": "added", "src/a.cu": "changed"})
        self.assertIn("main...HEAD", " ".join(self.report("review", "main..")["notes"]))

    def test_the_default_branch_is_the_remotes(self):
        self.git("branch", "-m", "release")
        self.assertIn("no default branch", self.refusal("review"))
        self.git("update-ref", "refs/remotes/origin/release", "HEAD")
        self.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/release")
        self.commit({"src/b.cu": "KERNEL b 3"})
        self.assertEqual(self.report("review")["a"]["path"], "origin/release")

    def test_a_header_brings_in_the_units_that_reach_it_and_no_others(self):
        self.edit({"include/lib/deep.h": "#define A 6"})
        self.assertEqual(self.changed_files(), {"src/a.cu": "changed"})
        self.assertEqual(self.compiled_files(), ["src/a.cu"] * 2)

    def test_headers_named_by_a_macro_or_a_flag(self):
        self.commit({"m.cu": '#define H "m.h"\n#include H\nKERNEL m M', "m.h": "#define M 1",
                     "forced.h": "#define F 1", "f.cu": "KERNEL f F"})
        for header, macro, unit in (("m.h", "M", "m.cu"), ("forced.h", "F", "f.cu")):
            self.edit({header: f"#define {macro} 2"})
            self.assertEqual(self.changed_files("--flags=-include forced.h"), {unit: "changed"})
            self.git("checkout", ".")

    @not_on_windows(LINKS_UNDER_WINE)
    def test_a_header_behind_a_link(self):
        os.symlink("../target.h", self.folder / "src/link.h")
        self.commit({"src/l.cu": '#include "link.h"\nKERNEL l L', "target.h": "#define L 1"})
        self.edit({"target.h": "#define L 2"})
        self.assertEqual(self.changed_files(), {"src/l.cu": "changed"})

    def test_a_header_whose_name_a_macro_puts_together(self):
        self.commit({"m.cu": '#define H "m##.h"\n#include H\nKERNEL m M', "m.h": "#define M 1"})
        self.edit({"include/lib/deep.h": "#define A 6"})
        self.assertEqual(self.report("review")["review"]["compiled"], 1)
        self.edit({"m.h": "#define M 2"})
        self.assertEqual(self.changed_files("m.h"), {"m.cu": "changed"})
        self.assertEqual(set(self.changed_files()), {"m.cu", "src/a.cu"})

    def test_a_header_that_is_only_asked_for(self):
        for name, path in (("new.h", "src/new.h"), ("../up.h", "up.h"), ("x/y.h", "src/x/y.h")):
            self.commit({"src/q.cu": f'#if __has_include("{name}")\nKERNEL q 1'})
            self.edit({path: ""})
            self.assertEqual(self.changed_files(), {"src/q.cu": "changed"})
            self.commit({})
            self.git("rm", "-q", path)
            self.assertEqual(self.changed_files(), {"src/q.cu": "changed"})

    @not_on_windows(LINKS_UNDER_WINE)
    def test_a_link_to_a_folder_that_leads_elsewhere(self):
        os.symlink("v1", self.folder / "current")
        self.commit({"v1/c.h": "#define C 1", "v2/c.h": "#define C 2", ".gitignore": "build",
                     "v1/s.cu": "KERNEL s 1", "v2/s.cu": "KERNEL s 2",
                     "c.cu": "#include <c.h>\nKERNEL c C"})
        (self.folder / "current").unlink()
        os.symlink("v2", self.folder / "current")
        for flag in ("-I../current", "-Xcompiler -Wall,-I../current"):
            self.database([("c.cu", f"nvcc {flag} -c ../c.cu"),
                           ("current/s.cu", "nvcc -c ../current/s.cu")])
            self.assertEqual(set(self.changed_files()), {"c.cu", "current/s.cu"})

    def test_the_base_borrows_a_header_that_git_never_knew(self):
        self.commit({"src/b.cu": '#include "local.h"\nKERNEL b L'})
        self.edit({"src/local.h": "#define L 1", "src/b.cu": '#include "local.h"\nKERNEL b L 2'})
        data = self.report("review")
        self.assertEqual((data["verdict"], data["review"]["unreviewed"]), ("different", []))
        self.assertIn("Both sides use src/local.h", " ".join(data["notes"]))

    def test_the_base_goes_through_checkout_filters(self):
        self.git("config", "filter.hide.clean", "rev")
        self.git("config", "filter.hide.smudge", "rev")
        self.commit({".gitattributes": "*.tab filter=hide", "t.tab": "#define T 17",
                     "t.cu": '#include "t.tab"\nKERNEL t T'})
        self.edit({"t.tab": "#define T 18"})
        self.assertRegex(self.report("review")["changes"][0]["text"], "17.*18")
        self.git("config", "filter.hide.smudge", "false")
        self.git("config", "filter.hide.required", "true")
        self.edit({"z.cu": "KERNEL z 1", "src/b.cu": "KERNEL b 3"})
        self.assertIn("git cannot check out", self.unreviewed()["t.tab"])
        self.assertEqual(set(self.changed_files()), {"z.cu", "src/b.cu"})

    def test_a_partial_clone_fetches_its_blobs_in_one_request(self):
        names = [f"k{number}.cu" for number in range(4)]
        for value in "12":
            self.commit({name: f"KERNEL k {value} {name}" for name in names})
        self.git("config", "uploadpack.allowFilter", "true")
        self.git("clone", "-q", "--filter=blob:none", self.folder.as_uri(), "../clone")
        packs = self.outside / "clone/.git/objects/pack"
        before = len(list(packs.glob("*.pack")))
        self.assertEqual(list(self.changed_files("HEAD~", cwd="../clone")), names)
        self.assertEqual(len(list(packs.glob("*.pack"))), before + 1)

    def test_an_included_source_is_compiled_alone_too_if_it_can_be(self):
        guard = "#ifdef P\n#else\n#error alone\n#endif\n"
        self.commit({"all.cu": '#define P 1\n#include "part.cu"\n#include "both.cu"\n'
                               '#ifdef NO\n#include "dead.cu"',
                     "part.cu": guard + "KERNEL part P", "both.cu": "KERNEL both 1",
                     "dead.cu": "KERNEL dead 1"})
        self.edit({"part.cu": guard + "KERNEL part P P", "both.cu": "KERNEL both 2",
                   "dead.cu": "KERNEL dead 2"})
        self.assertEqual(set(self.changed_files()), {"all.cu", "both.cu", "dead.cu"})
        self.assertEqual(self.unreviewed(), {})
        self.assertEqual(set(self.changed_files("part.cu")), {"all.cu"})

    def test_a_part_that_is_split_off_is_no_new_code(self):
        self.edit({"src/b.cu": '#include "part.cu"', "src/part.cu": "KERNEL b 2"})
        self.assertIn("No change", self.ptxdiff("review", "--exit-code").stdout)

    def test_a_program_that_a_test_includes_is_a_unit_too(self):
        self.commit({"test.cu": '#include "app.cu"', "app.cu": "KERNEL app 1\nint main() {}"})
        self.edit({"app.cu": "KERNEL app 2\nint main() {}"})
        self.assertEqual(set(self.changed_files()), {"app.cu", "test.cu"})
        self.assertEqual(set(self.changed_files("app.cu")), {"app.cu"})

    def test_removed_and_renamed_files(self):
        body = "KERNEL r 1\nKERNEL s 2\nKERNEL t 3\n"
        self.commit({"old.cu": body})
        for name in ("old.cu", "src/b.cu"):
            (self.folder / name).unlink()
        self.edit({"new/name.cu": body + "KERNEL u 4"})
        rows = {row["path"]: (row["status"],
                              row.get("was")) for row in self.report("review")["files"]}
        self.assertEqual(rows,
                         {"new/name.cu": ("renamed", "old.cu"), "src/b.cu": ("removed", None)})

    def test_a_moved_header_does_not_hide_the_old_one(self):
        (self.folder / "include/lib/deep.h").unlink()
        self.edit({"new/lib/deep.h": "#define A 6"})
        self.assertEqual(self.changed_files("--flags=-Inew -Iinclude"), {"src/a.cu": "changed"})

    def test_paths_choose_units_or_changes(self):
        self.edit({"include/lib/deep.h": "#define A 6", "src/b.cu": "KERNEL b 3"})
        self.assertEqual(self.changed_files("include"), {"src/a.cu": "changed"})
        self.edit({"include/own.cu": "KERNEL own 1"})
        self.assertEqual(set(self.changed_files("include")), {"src/a.cu", "include/own.cu"})
        self.assertEqual(self.changed_files("main", "a.cu", cwd="src"), {"src/a.cu": "changed"})
        self.assertEqual(self.changed_files("../src/b.cu", cwd="include"), {"src/b.cu": "changed"})
        self.assertIn("'scr' is no commit, and no path", self.refusal("review", "scr"))
        self.assertIn("'mian' names no commit", self.refusal("review", "mian..HEAD"))

    def test_a_submodule_that_moves(self):
        self.git("init", "-q", "../library")
        self.commit({"../library/v.h": "#define V 1"}, cwd="../library")
        self.git("submodule", "add", str(self.outside / "library"), "vendor")
        self.commit({"v.cu": '#include "vendor/v.h"\nKERNEL v V'})
        self.edit({"v.cu": '#include "vendor/v.h"\nKERNEL v V V'})
        self.assertEqual(self.changed_files(), {"v.cu": "changed"})
        self.git("checkout", "v.cu")
        self.edit({"vendor/v.h": "#define V 2"})
        self.assertEqual(self.changed_files(), {"v.cu": "changed"})
        self.commit({}, cwd="vendor")
        self.assertEqual(self.changed_files(), {"v.cu": "changed"})
        self.commit({})
        self.assertEqual(self.changed_files("HEAD~..HEAD"), {"v.cu": "changed"})
        old = self.git("rev-parse", "HEAD~:vendor")
        self.git("checkout", "-q", old, cwd="vendor")
        self.assertIn("git submodule update", self.unreviewed("HEAD~")["vendor"])
        self.git("checkout", "-q", "-", cwd="vendor")
        (self.folder / ".git/modules/vendor/objects" / old[:2] / old[2:]).unlink()
        self.assertIn("has not been fetched", self.unreviewed("HEAD~")["vendor"])
        self.git("submodule", "deinit", "-f", "vendor")
        self.assertIn("not checked out", self.unreviewed("HEAD~..HEAD")["vendor"])

    def test_data_that_a_partial_clone_lacks(self):
        self.commit({"a.dat": "1"})
        blob = self.git("rev-parse", "HEAD:a.dat")
        self.commit({"a.dat": "2", "src/b.cu": "KERNEL b 3"})
        (self.folder / ".git/objects" / blob[:2] / blob[2:]).unlink()
        self.assertEqual(self.changed_files("HEAD~"), {"src/b.cu": "changed"})

    def test_an_edit_that_git_was_told_to_overlook(self):
        self.git("update-index", "--assume-unchanged", "src/b.cu")
        self.edit({"src/b.cu": "KERNEL b 3"})
        self.assertEqual(self.changed_files(), {"src/b.cu": "changed"})


class TheReport(InProject):
    def test_no_change_is_one_line_and_passes_every_gate(self):
        gates = "--exit-code", "--max-growth", "0"
        for files, compiled in (({"README": "More"}, "no file"),
                                ({"src/b.cu": "\n" * 100 + "KERNEL b 2"}, "1 file"),
                                ({"host.cu": "int main() {}"}, "2 files")):
            self.edit(files)
            self.assertEqual(self.ptxdiff("review", *gates).stdout, "No change to device code "
                             f"between main and worktree ({compiled} compiled).\n")
            self.assertIn("No change", self.report("review", *gates)["summary"])
        for form in ("yaml", "markdown", "html"):
            self.assertIn("No change", self.ptxdiff("review", "README", "--format", form).stdout)

    def test_an_assert_that_only_moves_is_no_change(self):
        ptx, line = (SAMPLES / "causes/asserts/b.ptx").read_text(), "[param2+0], 9;"
        by_register = ptx.replace(line, "[param2+0], %r0;").replace(
            "{ // callseq 0", "mov.u32 \t%r0, 9;\n{ // callseq 0")
        shared = by_register.replace("ret;", "st.global.u32 [%rd2], %r0;\nret;")
        for text, before, is_change in ((ptx, line, False), (by_register, "%r0, 9;", False),
                                        (shared, "%r0, 9;", True)):
            self.commit({"p.cu": '#include "p.h"\nPTX p.h', "p.h": text})
            self.edit({"p.h": text.replace(before, before.replace("9", "10"))})
            self.assertEqual(self.changed_files(), {"p.cu": "changed"} if is_change else {})
            self.assertEqual(len(self.compiles()), 2)

    def test_long_work_is_announced_and_starts_with_what_was_edited(self):
        self.edit({"include/lib/deep.h": "#define A 6", "src/b.cu": "KERNEL b 3"})
        self.assertEqual(self.ptxdiff("review", "-j1").stderr.splitlines(), [
            "ptxdiff: 1 preprocessor run is due: to learn which files read a changed one.",
            "ptxdiff: 4 compilations are due: src/b.cu changed; src/a.cu reads a changed file."])
        self.assertEqual([call[-1] for call in self.compiles()],
                         ["src/b.cu"] * 2 + ["src/a.cu"] * 2)
        self.assertEqual(self.ptxdiff("review").stderr, "")

    def test_what_was_compiled_can_be_kept(self):
        self.edit({"src/b.cu": "KERNEL b 3", "new.cu": "KERNEL n 1"})
        reviewed = self.report("review", "--keep", "../kept/ptx")
        again = self.report("../kept/ptx/a", "../kept/ptx/b")
        self.assertEqual({row["path"] for row in again["files"]}, {"src/b.cu.ptx", "new.cu.ptx"})
        self.assertEqual(again["delta"], reviewed["delta"])
        self.assertIn("cannot keep", self.refusal("review", "--keep", "README"))
        self.report("src/b.cu", "new.cu", "--keep=../two")
        self.assertIn(".entry n(", (self.outside / "two/b/new.cu.ptx").read_text())

    def test_growth_leaves_out_added_line_info_and_holds_for_each_file(self):
        large = "KERNEL large " + "1 " * 200
        self.commit({"large.cu": large})
        self.edit({"src/b.cu": "\n" * 1000 + "KERNEL b 3"})
        self.ptxdiff("review", "--max-growth=0")
        self.ptxdiff("review", "--max-growth=0", "--flags=-lineinfo", status=1)
        self.edit({"src/b.cu": "KERNEL b 2 2", "large.cu": large + "\n"})
        self.assertIn("src/b.cu grew", self.ptxdiff("review", "--max-growth=10%", status=1).stderr)
        self.edit({"src/b.cu": "KERNEL b 2", "new.cu": "KERNEL n 1"})
        self.assertIn("new.cu", self.ptxdiff("review", "--max-growth=10%", status=1).stderr)
        self.edit({"large.cu": "KERNEL large 1"})
        self.ptxdiff("review", "--max-growth=10%")

    def test_a_change_shows_the_line_of_its_own_side(self):
        self.commit({"src/b.cu": "\n  KERNEL b\t3 <b>```\r"})
        self.edit({"src/b.cu": "KERNEL b 4"})
        for operand, text in (("HEAD~..HEAD", "KERNEL b 3 <b>```"), ("HEAD", "KERNEL b 4")):
            rows = self.report("review", operand)["changes"]
            self.assertEqual({row["source_text"][0] for row in rows if row["source_side"] == "b"},
                             {text})
        self.assertIn("b.cu:1: KERNEL b 4\n", self.ptxdiff("review").stdout)
        page = self.ptxdiff("review", "HEAD~..HEAD", "--format=html").stdout
        self.assertNotIn("<b>```", page)

    def test_a_change_is_told_once_for_all_targets(self):
        self.edit({"src/b.cu": "KERNEL b 4"})
        one, two = (self.report("review", flags)["changes"]
                    for flags in ("--arch=sm_80", "--flags=-arch=all-major"))
        self.assertEqual([(row["text"], row["instances"]) for row in two], [(one[0]["text"], 1)])

    def test_a_file_outside_the_checkout_is_not_quoted(self):
        self.commit({"s.cu": '#include "../outside.h"', "../outside.h": "KERNEL secret N"})
        self.edit({"s.cu": f'#define N 5\n#include "{self.outside}/outside.h"'})
        rows = self.report("review", f"--flags=-I{self.outside}/tmp")["changes"]
        self.assertEqual([(row["source"], row.get("source_text")) for row in rows],
                         [(["outside.h:1"], None)])

    def test_gates_formats_and_the_patch(self):
        self.edit({"src/b.cu": "KERNEL b 2 77"})
        self.assertIn("--max-growth", self.ptxdiff("review", "--max-growth=1", status=1).stderr)
        for form in ("yaml", "json", "text", "markdown", "html"):
            done = self.ptxdiff("review", "--patch", "--exit-code", "--format", form, status=1)
            self.assertIn("+4], 77", done.stdout)
            self.assertIn("b.cu:1", done.stdout)
            self.assertNotIn(str(self.outside), done.stdout)


class TheDatabase(InProject):
    def setUp(self):
        super().setUp()
        self.commit({".gitignore": "build*"})
        self.edit({"include/lib/deep.h": "#define A 6"})

    def test_a_command_with_a_launcher_response_files_and_several_targets(self):
        self.edit({"build/all.rsp": '-I"../include" @more.rsp', "build/more.rsp": '-DX="a b"'})
        self.database([("src/a.cu", "cd . && ccache nvcc --options-file all.rsp -dc -keep "
                        "-gencode arch=compute_80,code=sm_80 -gencode arch=compute_80,code=sm_86 "
                        "--generate-code=arch=compute_90a,code=[sm_90a,lto_90a] -Xcompiler -fPIC "
                        "-MD -MF a.d -x cu -c ../src/a.cu -o a.o && touch done"),
                       ("host.cpp", "c++ -c ../host.cpp")])
        self.assertEqual(self.report("review")["review"]["database"], "build/compile_commands.json")
        calls = sorted(self.compiles())
        self.assertEqual(calls, [["-Iinclude", "-DX=a b", "-rdc=true", "-Xcompiler", "-fPIC",
                                  "-lineinfo", f"-arch=compute_{target}", "-w", "-ptx", "-x", "cu",
                                  "src/a.cu"] for target in ("80", "80", "90a", "90a")])
        self.assertEqual(self.report("review", "--arch=sm_90")["b"]["build"]["target"], "sm_90a")

    def test_code_for_one_target_of_all(self):
        self.database([("src/b.cu", "nvcc -arch=all-major -c ../src/b.cu")])
        self.edit({"src/b.cu": "KERNEL b 2\n#ifdef ARCH_80\nKERNEL ampere 1"})
        self.assertEqual(self.changed_files(), {"src/b.cu": "changed"})
        self.assertEqual(len(self.compiles()), 4)

    def test_arguments_for_clang_and_a_generated_header(self):
        self.git("checkout", ".")
        self.commit({"k.cpp": "#include <config.h>\nKERNEL k A G"})
        self.edit({"../out/config.h": "#include <lib/deep.h>\n#define G 1",
                   "include/lib/deep.h": "#define A 6"})
        command = "clang++ -x cuda --cuda-gpu-arch=sm_80 -I. -isystem ROOT/include -c ROOT/k.cpp"
        self.database([("k.cpp", command.split())], folder="../out")
        self.assertEqual(self.changed_files("-p", "../out"), {"k.cpp": "changed"})
        self.assertLessEqual({"--cuda-device-only", "-gline-directives-only",
                              "--cuda-gpu-arch=sm_80"}, set(self.compiles()[0]))

    def test_generated_files_in_the_checkout_serve_both_sides(self):
        self.commit({".gitignore": "version.h",
                     "g.cu": '#include "version.h"\n#include <made.h>\nKERNEL g 1'})
        self.edit({"version.h": "", "cmake-build-x/gen/made.h": "",
                   "cmake-build-x/junk.cu": "#error",
                   "g.cu": '#include "version.h"\n#include <made.h>\nKERNEL g 2'})
        self.database([("g.cu", "nvcc -Igen -c ../g.cu")], folder="cmake-build-x")
        self.assertEqual(self.changed_files(), {"g.cu": "changed"})

    def test_a_new_file_borrows_flags_and_one_outside_the_build_may_fail(self):
        self.commit({"tools/odd.cu": "#error needs MPI"})
        self.database([("src/a.cu", "nvcc -DNEAR -I../include -c ../src/a.cu"),
                       ("far/z.cu", "nvcc -DFAR -c ../far/z.cu")])
        self.edit({"src/new.cu": "KERNEL n 1", "tools/odd.cu": "#error still needs MPI"})
        self.assertRegex(self.unreviewed()["tools/odd.cu"], "still needs MPI. The build leaves it")
        self.assertIn("-DNEAR", next(call for call in self.compiles() if "src/new.cu" in call))
        self.assertIn("needs MPI", self.refusal("review", "tools/odd.cu"))

    def flags_given(self, command, file="src/b.cu"):
        self.database([(file, f"{command} -c ../{file}")])
        self.edit({file: "KERNEL b 3"})
        self.assertIn(file, self.changed_files(file))
        return self.compiles()[0][:-5]

    def test_flags_that_need_translating(self):
        for command, expected in (
                ("nvcc -dlto", ["-rdc=true"]),
                ("nvcc -dc -gencode arch=compute_75,code=lto_75", ["-rdc=true"]),
                ("nvcc -Xcompiler=-fPIC,-I,../include,-MD,-DX",
                 ['-Xcompiler=-I,"include"', "-Xcompiler=-fPIC,-DX"])):
            self.assertEqual(self.flags_given(command)[:len(expected) + 1],
                             expected + ["-lineinfo"])

    @not_on_windows("it has other quoting")
    def test_backslashes_as_a_shell_reads_them(self):
        self.assertEqual(self.flags_given(r"""nvcc '-DA=\n' "-DB=\n\"\\" -DC=\ \n""")[:3],
                         [r"-DA=\n", '-DB=\\n"\\', "-DC= n"])

    def test_flags_from_the_environment(self):
        self.environment.update(NVCC_PREPEND_FLAGS="-DFIRST", NVCC_APPEND_FLAGS="-arch=sm_86 -keep")
        self.assertEqual(self.flags_given("nvcc -DOWN"),
                         ["-DFIRST", "-DOWN", "-lineinfo", "-arch=compute_86"])

    @not_on_windows("it runs no scripts")
    def test_a_wrapper_is_asked_what_it_gives_to_nvcc(self):
        self.commit({"k.cpp": "KERNEL b 2"})
        for name in ("nvcc_wrapper", "mpicxx"):
            self.install(name, f'#!/bin/sh\nshift\nexec nvcc -x cu -DBY={name} "$@"\n')
            self.assertEqual(self.flags_given(f"{name} --own-flag -arch=sm_80", "k.cpp"),
                             [f"-DBY={name}", "-lineinfo", "-arch=compute_80"])

    def test_cuda_in_a_cpp_file(self):
        self.commit({"k.cpp": "KERNEL b 2", "gone.cpp": "KERNEL gone 1"})
        self.edit({"build/x.rsp": "-x cu"})
        self.assertEqual(self.flags_given("nvcc -optf x.rsp", "k.cpp"), ["-lineinfo"])
        self.assertIn("--compiler-bindir=g++",
                      self.flags_given("g++ -extended-lambda -arch=sm_80", "k.cpp"))
        self.git("rm", "-q", "gone.cpp")
        self.assertEqual(self.changed_files()["gone.cpp"], "removed")

    def test_two_builds_of_a_source_are_each_compared_with_themselves(self):
        text = "#ifdef %s\nKERNEL b 1\n#else\nKERNEL b 2 2"
        self.commit({"src/b.cu": text % "ONE"})
        self.edit({"src/b.cu": text % "TWO"})
        self.database([("src/b.cu", f"nvcc -D{name} -c ../src/b.cu")
                       for name in ("ONE", "TWO") * 2])
        self.assertEqual([(row["path"], row["verdict"]) for row in self.report("review")["files"]],
                         [("src/b.cu", "different")])
        self.assertEqual(len(self.compiles()), 4)

    def test_one_configuration_of_several(self):
        self.database([("src/a.cu", ["nvcc", f'-DCMAKE_INTDIR="{name}"', "-I../include", "-c",
                                     "../src/a.cu"]) for name in ("Debug", "Release", "Other")])
        self.assertIn("Release was compiled", " ".join(self.report("review")["notes"]))
        self.assertEqual([call[0] for call in self.compiles()], ['-DCMAKE_INTDIR="Release"'] * 2)

    def test_a_unity_build_is_taken_apart(self):
        self.edit({"build/Unity/unity_0_cu.cu": f'#include "{self.folder}/src/a.cu"'})
        self.database([("build/Unity/unity_0_cu.cu", "nvcc -I../include -c Unity/unity_0_cu.cu")])
        self.assertEqual(self.changed_files(), {"src/a.cu": "changed"})

    @not_on_windows("no link leads back from the base there")
    def test_the_base_is_never_taken_from_the_working_tree(self):
        self.edit({"build/wrap.h": '#include "../include/lib/deep.h"'})
        self.database([("src/a.cu", "nvcc -I../include -include wrap.h -c ../src/a.cu")])
        self.assertIn("deep.h from the working tree", self.unreviewed()["src/a.cu"])

    def test_bad_databases(self):
        for text, words in (('[{"file": "a.cu",\n  oops', "json:2:3: invalid JSON"),
                            ("[" * 100000, "json:1:2: expected a list of objects"),
                            ('[{"file": "a.cu"}]', 'needs "directory"'), ("", "invalid JSON"),
                            ("[]", "no command that compiles CUDA")):
            self.write("build/compile_commands.json", text)
            self.assertIn(words, self.refusal("review", "-p", "build"))
        self.assertIn("CMAKE_EXPORT_COMPILE_COMMANDS", self.refusal("review", "-p", "src"))
        self.database([("src/a.cu", "nvcc @loop -c ../src/a.cu")])
        self.assertIn("loop: this file of compiler flags is missing", self.refusal("review"))
        self.write("build/loop", "@loop")
        self.assertIn("without end", self.refusal("review"))
        self.database([("src/a.cu", "nvcc -c ../src/a.cu")])
        self.assertIn("gives to nvcc", self.refusal("review", "--compiler=clang++"))
        self.database([("../other/a.cu", "nvcc -c a.cu")])
        self.assertIn("another checkout", self.refusal("review", "-p", "build"))


class TheCache(InProject):
    def setUp(self):
        super().setUp()
        self.edit({"src/b.cu": '#include <system.h>\nKERNEL b S',
                   "../system/system.h": "#define S 3"})
        self.flags = "--flags=-I../system"
        self.data = self.report("review", self.flags)
        self.compiles()

    def entries(self):
        return list((self.outside / "cache/ptxdiff").iterdir())

    def test_a_second_run_compiles_nothing(self):
        self.assertEqual(self.report("review", self.flags), self.data)
        self.assertEqual(self.compiles(), [])

    def test_all_that_affects_the_code_counts(self):
        self.edit({"../system/system.h": "#define S 2"})
        self.assertEqual(self.changed_files(self.flags), {})
        self.assertEqual(len(self.compiles()), 1)
        self.edit({"src/system.h": "#define S 4"})
        self.assertEqual(self.changed_files(self.flags), {"src/b.cu": "changed"})
        self.compiles()
        for change in (lambda: self.install("nvcc", (self.bin / "nvcc").read_text()),
                       lambda: self.environment.update(MOCK_RELEASE="12.9"),
                       lambda: self.environment.update(NVCC_APPEND_FLAGS="-G"),
                       lambda: setattr(self, "flags", self.flags + " -DX")):
            change()
            self.report("review", self.flags)
            self.assertEqual(len(self.compiles()), 2)

    def test_a_header_that_now_shadows_another(self):
        self.commit({"src/b.cu": "#include <deep/s.h>\nKERNEL b S",
                     "../late/deep/s.h": "#define S 1"})
        self.edit({"src/b.cu": "#include <deep/s.h>\nKERNEL b S 5", "../early/other.h": ""})
        for command in (["review", "HEAD", "--patch"], ["show", "src/b.cu"]):
            (self.outside / "early/deep/s.h").unlink(missing_ok=True)
            self.assertNotIn("4242", self.ptxdiff(*command, "--flags=-I../early -I../late").stdout)
            self.edit({"../early/deep/s.h": "#define S 4242"})
            self.assertIn("4242", self.ptxdiff(*command, "--flags=-I../early -I../late").stdout)

    def test_damage_costs_a_compile(self):
        for entry in self.entries():
            content = bytearray(entry.read_bytes())
            content[len(content) // 2] ^= 1
            entry.write_bytes(content)
        self.assertEqual(self.report("review", self.flags), self.data)
        self.assertEqual(len(self.compiles()), 2)

    def test_the_limit_drops_the_oldest_and_zero_turns_it_off(self):
        old = self.write("../cache/ptxdiff/old.ptx.zst", bytes(1 << 20))
        os.utime(old, (0, 0))
        self.environment["PTXDIFF_CACHE_MB"] = "1"
        self.report("review", self.flags + " -DX")
        self.assertEqual((old.exists(), len(self.entries())), (False, 12))
        self.compiles()
        self.environment["PTXDIFF_CACHE_MB"] = "0"
        self.report("review", self.flags)
        self.assertEqual(len(self.compiles()), 2)
        self.environment["PTXDIFF_CACHE_MB"] = "1G"
        self.assertIn("PTXDIFF_CACHE_MB", self.refusal("review"))


class OtherPrograms(InProject):
    def test_nothing_in_the_checkout_is_written(self):
        self.commit({".gitignore": "build"})
        self.edit({"src/b.cu": "KERNEL b 3", "new.cu": "KERNEL n 1", "build/deep/x.h": ""})
        self.database([("src/b.cu", "nvcc -c ../src/b.cu -o b.o")])
        os.utime(self.folder / "src/a.cu", (1, 1))  # git would like to refresh its index

        def state():
            return {path: path.stat().st_ctime_ns for path in (self.folder,
                                                               *self.folder.rglob("*"))}
        before = state()
        self.assertEqual(len(self.changed_files()), 2)
        self.assertEqual(state(), before)

    def test_it_is_an_error_if_nothing_compiles(self):
        self.edit({"new.cu": "#error no good"})
        self.assertRegex(self.refusal("review"),
                         r"new.cu: .* side B \(worktree\).*\nnew.cu\(1\): error: no good\n")

    @not_on_windows("it allows no such names")
    def test_odd_names_reach_no_shell(self):
        names = ["a b;touch x.cu", "-o.cu", "it's\u00e9*.cu"]
        self.commit(dict.fromkeys(names, "KERNEL k 1"))
        self.edit(dict.fromkeys(names, "KERNEL k 2"))
        self.assertEqual(self.changed_files(), dict.fromkeys(names, "changed"))
        self.edit({"$(touch x).cu": "KERNEL k 1"})
        self.assertIn("nvcc would let a shell interpret", self.unreviewed()["$(touch x).cu"])
        self.assertIn("$(touch x).cu", self.changed_files("--compiler=clang++"))

    @not_on_windows("tests/windows has the search for programs")
    def test_what_is_missing_is_named(self):
        self.edit({"src/b.cu": "KERNEL b 3"})
        self.assertIn("not a git repository", self.refusal("review", cwd="../bin"))
        self.environment["PATH"] = str(self.outside / "tmp")
        self.assertIn("install the package git", self.refusal("review"))
        self.environment["PATH"] = str(self.bin)
        os.symlink(shutil.which("git"), self.bin / "git")
        (self.bin / "nvcc").unlink()
        self.assertEqual(self.changed_files(), {"src/b.cu": "changed"})
        (self.bin / "clang++").unlink()
        self.assertIn("Install the CUDA toolkit", self.refusal("review"))

    def wait_until(self, condition):
        for _ in range(3000):
            if condition():
                return
            time.sleep(0.02)
        self.fail("it did not happen")

    def wait_for_end_of_grandchild(self):
        status = Path("/proc", (self.outside / "log.pid").read_text().strip(), "stat")

        def has_ended():
            try:
                return ") Z " in status.read_text()
            except OSError:
                return True
        self.wait_until(has_ended)

    @not_on_windows("it has no signals")
    def test_a_signal_leaves_no_process_and_no_folder(self):
        self.edit({"src/b.cu": "HANG"})
        for number in (signal.SIGINT, signal.SIGTERM):
            (self.outside / "log.pid").unlink(missing_ok=True)
            with subprocess.Popen([PTXDIFF, "review"], cwd=self.folder, env=self.environment,
                                  preexec_fn=lambda: signal.signal(number,
                                                                   signal.SIG_DFL)) as review:
                self.wait_until((self.outside / "log.pid").exists)
                review.send_signal(number)
            self.assertEqual(review.returncode, -number)
            self.wait_for_end_of_grandchild()
            self.tearDown()

    def test_the_time_limit(self):
        self.edit({"src/b.cu": "HANG"})
        self.assertIn("stopped after 1 second; --time-limit",
                      self.refusal("review", "--time-limit=1"))
