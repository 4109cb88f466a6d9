"""--ptxas with the real assembler, and the table of architectures against the toolkit."""
import os
import shutil
import subprocess
import unittest

from reports import ROOT, InFolder, pair, report
from toolkit import toolkit_folder

PTXAS = shutil.which("ptxas")
CALLS = """
extern __device__ float elsewhere(float);
__device__ __noinline__ float pick(float *p, int i) {
    float copy[64];
    for (int j = 0; j < 64; j++) copy[j] = p[j];
    return copy[i];
}
extern "C" __global__ void k(float *p, int i) { p[0] = CALL; }
extern "C" __global__ void scale(double *p) { p[0] *= FACTOR; }
"""


@unittest.skipUnless(PTXAS and shutil.which("nvcc"), "needs the CUDA toolkit")
class RealAssembler(InFolder):
    def build(self, name, *options, call="pick(p, i)", factor="0.1"):
        source = self.write("k.cu", CALLS.replace("CALL", call).replace("FACTOR", factor))
        subprocess.run(["nvcc", "-ptx", *options, source, "-o", self.folder / name], check=True)
        return self.folder / name

    def test_the_stack_of_a_called_function_counts(self):
        for options, call in [([], "pick(p, i)"), (["-G"], "pick(p, i)"),
                              (["-rdc=true"], "elsewhere(pick(p, i))")]:
            ptx = self.build("k.ptx", *options, call=call)
            figures = report("profile", "--ptxas", ptx)["ptxas"]
            (row,) = (row for row in figures["kernels"] if row["name"] == "k")
            stack = row.get("cumulative_stack_bytes", row["stack_bytes"])
            self.assertIn(stack, range(256, 300), options)  # a call may save a few registers

    def test_a_constant_is_part_of_the_machine_code(self):
        diff = report("--ptxas", self.build("a.ptx"), self.build("b.ptx", factor="0.3"))["ptxas"]
        self.assertEqual([[row["name"] for row in rows] for rows in diff.values()],
                         [["scale"], ["k"]])

    def test_tight_launch_bounds_spill(self):
        data = report("--ptxas", *pair("hazards/spills"))
        self.assertEqual([(row["id"], row["side"]) for row in data["hazards"]], [("spills", "b")])

    def test_an_ignored_directive_is_a_hazard(self):
        data = report("--deny=slower", *pair("hazards/assembler-warning"), status=1)
        self.assertEqual([row["id"] for row in data["hazards"] if row["side"] == "b"],
                         ["assembler-warning"])

    def test_the_figures_are_those_of_the_build_and_of_its_binary(self):
        text = (ROOT / "samples/hazards/spills/kernel.cu").read_text()
        source = self.write("k.cu", text.replace("__launch_bounds__(256, BLOCKS)", ""))
        binary, uncached = self.folder / "k.o", {**os.environ, "PTXDIFF_CACHE_MB": "0"}
        for flags in ("-arch=sm_80 -maxrregcount=32", "-arch=sm_90 -rdc=true",
                      "-arch=sm_86 -Xptxas=-O1", "-gencode=arch=compute_75,code=sm_90"):
            with self.subTest(flags):
                build = ["nvcc", *flags.split(), "-Xptxas=-v", "-c", source, "-o", binary]
                log = subprocess.run(build, check=True, capture_output=True, text=True).stderr
                runs = [(source, f"--flags={flags}")]
                runs += [("--ptxas", binary)] if flags.startswith("-arch") else []
                for arguments in runs:
                    (row,) = report("profile", *arguments, env=uncached)["ptxas"]["kernels"]
                    self.assertIn(f"for '{row['arch']}'", log)
                    self.assertIn(f"Used {row['registers']} registers", log)
                    self.assertIn(f" {row['spill_store_bytes']} bytes spill stores", log)

    def test_sm_101_has_figures(self):
        ptx = self.write("k.ptx", ".version 8.6\n.target sm_101a\n.entry k(){ret;}")
        (row,) = report("profile", "--ptxas", ptx)["ptxas"]["kernels"]
        self.assertIn(row["arch"], ("sm_101a", "sm_110a"))

    def complaint(self, number, warps):
        """What ptxas says to launch bounds that ask for so many warps."""
        ptx = self.write("k.ptx", ".version 7.0\n.target sm_75\n.address_size 64\n"
                                  f".entry k() .maxntid 128 .minnctapersm {warps // 4} {{ret;}}")
        return subprocess.run([PTXAS, f"-arch=sm_{number}", ptx, "-o", self.folder / "k.cubin"],
                              capture_output=True, text=True).stderr

    def test_occupancy_agrees_with_the_toolkit(self):
        program = self.folder / "check"
        subprocess.run(["cc", "-O2", f"-I{ROOT}", f"-I{toolkit_folder()}/include",
                        ROOT / "tests/fixtures/assembler/occupancy_check.c",
                        ROOT / "analyze/lanes/occupancy.c", "-o", program], check=True)
        done = subprocess.run([program], capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout)
        warps = dict(map(int, line.split()) for line in done.stdout.splitlines())
        known = [n for n in warps if n >= 75 and "gpu-name" not in self.complaint(n, 4)]
        self.assertGreater(len(known), 5)
        for number in known:
            self.assertEqual(self.complaint(number, warps[number]), "", number)
            self.assertIn("out of range", self.complaint(number, warps[number] + 4), number)
