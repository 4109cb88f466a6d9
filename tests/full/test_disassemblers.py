"""Machine code from the real assembler and disassemblers."""
import re
import shutil
import subprocess
import unittest

from reports import ROOT, InFolder, report, run

SOURCE = ROOT / "tests/fixtures/sass/source.cu"


def output(*words):
    return subprocess.run(words, check=True, capture_output=True, text=True).stdout


@unittest.skipUnless(all(map(shutil.which, ["nvcc", "nvdisasm", "cuobjdump"])),
                     "needs nvcc, nvdisasm and cuobjdump")
class RealTools(InFolder):
    def test_each_target_reads_as_the_tools_show_it(self):
        cubin = self.folder / "k.cubin"
        for target in "sm_75", "sm_86", "sm_90a", "sm_100", "sm_120":
            with self.subTest(target):
                output("nvcc", f"-arch={target}", "-cubin", "-DB", SOURCE, "-o", cubin)
                sass = report("profile", cubin)["sass"]
                listed = re.findall(r"(?m)^\s+/\*[0-9a-f]{4,}\*/", output("nvdisasm", "-c", cubin))
                self.assertEqual(sass["instructions"], len(listed))
                usage = re.findall(r"Function (\w+):\s+REG:(\d+) STACK:(\d+) SHARED:(\d+)",
                                   output("cuobjdump", "-res-usage", cubin))
                self.assertEqual({row["name"]: (row["registers"], row["stack"], row["shared"])
                                  for row in sass["functions"]},
                                 {name: tuple(map(int, figures)) for name, *figures in usage})
                listing = self.write("k.sass", output("cuobjdump", "-sass", cubin))
                self.assertEqual(report(cubin, listing)["verdict"], "equivalent")

    def test_objects_without_ptx_compare_however_they_are_packed(self):
        objects = [self.folder / "a.o", self.folder / "b.o"]
        for path, packing in zip(objects, ["--no-compress", "-Xfatbin=-compress-all"]):
            output("nvcc", "-gencode=arch=compute_90,code=sm_90", packing, "-c", SOURCE, "-o", path)
        data = report(*objects)
        self.assertEqual((data["verdict"], data["sass"]["equivalent_functions"]), ("equivalent", 5))

    def test_the_patch_of_a_source_has_its_lines_and_stands_beside_its_ptx(self):
        words = "--sass", "--function=sum", "--flags=-arch=sm_90", "--flags-b=-DB", SOURCE, SOURCE
        hunk = report(*words)["sass"]["patch"]["functions"][0]["hunks"][0]
        self.assertRegex(hunk["source"], r"source\.cu:\d+$")
        page = run("--format", "html", *words).stdout.decode()
        self.assertRegex(page, r'(?s)<table class="listing pair".*\+DADD')
