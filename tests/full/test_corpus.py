"""All public and generated PTX parses, ptxas agrees that nothing is dropped, and --ptxas works."""
import os
import re
import shutil
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from reports import CUSTOM, PTXDIFF, ROOT, InFolder, causes, pair, report, run, sites

CORPUS, CASES = ROOT.parent / "shared/corpus", ROOT / "evaluation/pairs/cases"
REPRINT = Path(PTXDIFF).parent / "tools/reprint"
LARGEST_ASSEMBLED = 400000  # bytes; ptxas takes minutes over the few larger files


def machine_code(text, folder):
    """What ptxas makes of PTX, less the debug sections, which hold the text itself. Or None."""
    folder.mkdir(exist_ok=True)
    text = re.sub(rb"[^\0-\x7f]", b"?", text)  # ptxas takes only ASCII, even in comments
    text = re.sub(rb"(?m)^\.version 9\.[1-9]", b".version 9.0", text)
    # [a+0] is printed as [a]. Only a debug build spends an instruction on adding the zero.
    text = re.sub(rb"\+0\]", b"]", text)
    (folder / "in.ptx").write_bytes(text)
    number, suffix = re.search(rb"\.target\s+[a-z]+_(\d+)([af]?)", text).groups()
    arch = f"-arch=sm_{max(int(number), 75)}{suffix.decode()}"
    if subprocess.run(
        ["ptxas", arch, "-o", "out.cubin", "in.ptx"], cwd=folder, capture_output=True
    ).returncode:
        return None
    sections = subprocess.run(
        ["readelf", "-SW", "out.cubin"], cwd=folder, capture_output=True, text=True
    ).stdout
    cubin = (folder / "out.cubin").read_bytes()
    rows = re.findall(
        r"\] (\.(?:text|nv\.constant|nv\.global\.init)\S*) +PROGBITS +\w+ (\w+) (\w+)", sections
    )
    return {name: cubin[int(start, 16) :][: int(size, 16)] for name, start, size in rows}


@unittest.skipUnless(shutil.which("ptxas"), "needs ptxas")
class Assembler(InFolder):
    def round_trip(self, numbered):
        folder, path = self.folder / str(numbered[0]), numbered[1]
        original = machine_code(path.read_bytes(), folder)
        if not original:
            return None
        copy = subprocess.run([REPRINT, path], check=True, stdout=subprocess.PIPE).stdout
        return machine_code(copy, folder) == original

    def test_a_printed_module_gives_the_same_machine_code(self):
        own = [ROOT / "tests/fixtures/syntax/rare.ptx", *ROOT.glob("samples/causes/*/b.ptx")]
        # ptxas takes one module at a time, and the sample of duplicate functions has several.
        own = [path for path in own if path.read_bytes().count(b"\n.version ") <= 1]
        public = [
            path
            for path in [*CORPUS.glob("*/*.ptx"), *CASES.glob("*/nvcc/*.ptx")]
            if path.stat().st_size < LARGEST_ASSEMBLED
        ]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            results = dict(zip(own + public, pool.map(self.round_trip, enumerate(own + public))))
        self.assertEqual([path for path, is_same in results.items() if is_same is False], [])
        self.assertTrue(all(results[path] for path in own))
        assembled = sum(filter(None, results.values()))
        print(f"\nptxas made the same code of {assembled} printed modules")
        self.assertGreater(assembled, len(results) / 2)

    def test_figures_for_each_kernel(self):
        plain, indexed = pair("causes/local-memory")
        # ptxas moves the sample's eight floats back to registers. It cannot move a thousand.
        text = Path(indexed).read_text().replace("__local_depot0[32]", "__local_depot0[4096]")
        data = report("--ptxas", plain, self.write("large.ptx", text))
        (a,), (b,) = (data[side]["ptxas"]["kernels"] for side in "ab")
        self.assertEqual(a["stack_bytes"], 0)
        self.assertEqual(b["stack_bytes"], 4096)
        self.assertTrue(a["registers"] > 4 and a["code_bytes"] > 0 and a["code_bytes"] % 16 == 0)

    def test_an_optix_module_is_refused_with_the_reason(self):
        self.assertIn("Only OptiX", report("profile", "--ptxas", CUSTOM)["ptxas"]["problems"][0])


class GeneratedAndPublic(unittest.TestCase):
    def test_every_byte_of_every_file_has_one_owner(self):
        for path in [*CORPUS.glob("*/*.ptx"), *CASES.rglob("*.ptx")]:
            profile = report("profile", path)
            self.assertEqual(profile["bytes"], path.stat().st_size, path)
            self.assertNotIn("unknown_opcodes", profile, path)

    def test_the_path_tracer(self):
        fast, precise, doubles = (
            CASES / f"pathtracer/10.1/{name}.ptx"
            for name in ("fast", "precise", "fast+doublecalls")
        )
        data = report(fast, precise)
        self.assertGreater(causes(data)["precise-math"], 0.9 * 20303)
        self.assertEqual(sites(data["b"]), {"sinf": 1, "cosf": 1, "powf": 3})
        self.assertEqual(data["b"]["madc_hi"], {"count": 2, "from": {"sinf": 1, "cosf": 1}})
        self.assertEqual(report(fast, doubles)["causes"][0]["id"], "double-precision")


@unittest.skipUnless(CORPUS.is_dir(), "needs the corpus")
class Corpus(InFolder):
    def test_swapping_negates_for_neighbouring_files(self):
        files = sorted(CORPUS.glob("*/*.ptx"))
        for a, b in zip(files, files[1:]):
            self.assertEqual(
                causes(report(a, b)),
                {id: -size for id, size in causes(report(b, a)).items()},
                (a, b),
            )

    def test_fast_math_is_the_cause_where_no_routine_is_used(self):
        paths = [CORPUS / f"optix-7plus/rtxpy_kernel{end}.ptx" for end in ("_75b5295", "")]
        text = " ".join(run("--format", "text", *paths, text=True).stdout.split())
        self.assertIn("use_fast_math", text)
        self.assertNotIn("Unexplained code is all", text)

    def test_one_more_move_is_a_short_patch(self):
        path = CORPUS / "triton/pyptx_matmul_tma_v33_sm90a.ptx"
        lines = path.read_text().splitlines(keepends=True)
        lines.insert(899, "\tmov.u32 \t%r611, %r606;\n")
        patch = report("--patch", path, self.write("b.ptx", "".join(lines)))["patch"]
        changed = [line for function in patch["functions"] for hunk in function["hunks"]
                   for line in hunk["lines"] if line[0] in "+-"]
        self.assertIn(len(changed), (1, 2, 3))

    def test_routines_of_releases_without_probes(self):
        self.assertEqual(
            sites(report("profile", CORPUS / "windows-crlf/smlocalizer_gFit.ptx")),
            {"sin": 18, "cos": 12, "exp": 5},
        )
        self.assertEqual(
            sites(report("profile", CORPUS / "triton/ptxir_fused_bias_gelu_fwd.ptx")), {"tanhf": 8}
        )

    def test_legacy_optix_printf_counts_once(self):
        data = report(
            *(
                CORPUS / f"optix-legacy/gvdb_optix_trace_primary_cuda{release}.ptx"
                for release in ("8.0", "10.1")
            )
        )
        self.assertIn("printf calls: 1 in A, 20 in B", data["causes"][0]["evidence"][0])
