"""A report on what Triton, Inductor, Numba, CuPy or XLA wrote has no word of another's language."""
import itertools
import json
import re

from reports import ROOT, SAMPLES, InFolder, report, run

BUILT, TRITON = ROOT / "tests/fixtures/producers", ROOT / "tests/fixtures/triton"
NVCC = (r"nvcc|clang|cmake|Visual Studio|-Xptxas|-maxrreg|-arch\b|-gencode|-rdc|-lineinfo|--fmad"
        r"|(?<![\w-])-(G|Ofc)\b|[.(]reqntid|\.maxntid|Launchers|OptiX|operand of cp")
CPP = (r"--use_fast_math|-DNDEBUG|__(syncthreads|syncwarp|restrict|launch_bounds|align|ldg|shared"
       r"|noinline|forceinline|fdividef|sinf for|expf or|half2|shfl|CUDA_ARCH|grid_constant|maxnreg"
       r"|pipeline|fmul)|#pragma|\btemplates?\b|float4|0\.1f|extern \"C\"|\bmacro|\bstruct\b")
THREADS = r"threadIdx|blockIdx|blockDim|gridDim"
OWN = {"triton": r"\btl\.|@triton|do_not_specialize", "inductor": r"torch\.",
       "numba": r"cuda\.jit|fastmath=", "cupy": r"cupy\.|CuPy", "xla": r"\bjax[._]"}
FOREIGN = {producer: "|".join([NVCC, *(words for other, words in OWN.items() if other != producer),
                               *([CPP] if producer != "cupy" else []),
                               *([THREADS] if producer not in ("cupy", "numba") else [])])
           for producer in OWN}
REAL = {
    "triton": [TRITON / "gemm-4/gemm.ptx", TRITON / "gemm-2-edited/gemm.ptx",
               TRITON / "norm/norm.ptx", TRITON / "norm-unaligned/norm.ptx",
               BUILT / "triton-rolled.ptx", BUILT / "triton-static.ptx"],
    "inductor": [BUILT / "inductor-static.ptx", BUILT / "inductor-dynamic.ptx"],
    "numba": [BUILT / f"numba-{name}.ptx" for name in
              ("float", "double", "fast", "plain", "no-opt", "trusting", "raising")],
    "cupy": [BUILT / "cupy-contiguous.ptx", BUILT / "cupy-transposed.ptx"],
    "xla": [BUILT / "xla-float.ptx", BUILT / "xla-double.ptx"],
}
KERNEL = ".visible .entry {}()\n.reqntid 32\n{{\nret;\n}}\n"
BUFFER = ".extern .shared .b8 global_smem[];\n"
MARKS = {"triton": BUFFER, "inductor": BUFFER + KERNEL.format("triton_poi_fused_0"),
         "xla": KERNEL.format("loop_fusion"), "numba": ".global .u64 _ZN08NumbaEnv1fE;\n",
         "cupy": ".global .u8 _ZN4cupy5valueE;\n"}
SENTENCES = {"summary", "notes", "text", "why", "fix", "tradeoff", "evidence", "message", "assumes",
             "fix_by_tool", "fix_flags", "leaves"}


def sentences(node, is_prose=False):
    if isinstance(node, dict):
        return [text for key, child in node.items()
                for text in sentences(child, is_prose or key in SENTENCES)]
    if isinstance(node, list):
        return [text for child in node for text in sentences(child, is_prose)]
    return [node] if is_prose and isinstance(node, str) else []


class Languages(InFolder):
    def assert_spoken(self, producer, *arguments, formats=()):
        data = json.loads(run("--format", "json", *arguments).stdout)
        texts = sentences(data) + [" ".join(run("--format", form, *arguments, text=True)
                                            .stdout.split()) for form in formats]
        self.assertEqual([found.group() for text in texts for found in
                          re.finditer(f".{{0,60}}({FOREIGN[producer]}).{{0,30}}", text)], [])
        return data

    def disguised(self, path, producer):
        text = path.read_text()
        if producer in ("triton", "inductor", "xla"):
            text = text.replace("NVIDIA NVVM Compiler", "LLVM NVPTX Back-End")
        marked = re.sub(r"\.address_size.*\n", r"\g<0>" + MARKS[producer], text)
        return self.write(path.name, marked)

    def test_real_kernels(self):
        for producer, paths in REAL.items():
            for a, b in itertools.pairwise(paths + paths[:1]):
                with self.subTest(a=a, b=b):
                    data = self.assert_spoken(producer, a, b, formats=("text", "markdown"))
                    self.assertEqual(data["b"]["build"]["producer"], producer)
                    self.assert_spoken(producer, "profile", b, formats=("text",))

    def test_every_cause_and_hazard(self):
        for folder, producer in itertools.product(
                [*SAMPLES.glob("causes/*"), *SAMPLES.glob("hazards/*")], OWN):
            with self.subTest(sample=folder.name, producer=producer):
                sides = [self.disguised(folder / name, producer) for name in ("a.ptx", "b.ptx")]
                data = self.assert_spoken(producer, *sides)
                self.assertEqual(data["b"]["build"]["producer"], producer)

    def test_every_problem(self):
        for folder, producer in itertools.product(SAMPLES.glob("checks/*"), OWN):
            if not folder.name.startswith("optix"):
                with self.subTest(sample=folder.name, producer=producer):
                    self.assert_spoken(producer, "check", "--no-ptxas", *(
                        self.disguised(path, producer) for path in folder.glob("*.ptx")))


class Noise(InFolder):
    def test_inductor_s_user_marks_a_size_as_static(self):
        data = report(*REAL["inductor"])
        fixes = {row["id"]: row["fix"] for row in data["hazards"]}
        self.assertIn("mark_static", fixes["scalar-access"])
        self.assertIn("mark_static", fixes["integer-division"])
        self.assertNotRegex(json.dumps(data), r"c[a-z2-7]{51}\.py")

    def test_numba_s_symbols_and_environment(self):
        data = report(*REAL["numba"][:2])
        self.assertEqual([(row["function"], row["kind"]) for row in data["changes"]],
                         [("heat::jacobi", "type")])

    def test_numba_s_count_of_compilations(self):
        text = REAL["numba"][0].read_text()
        data = self.compare_texts(text, text.replace("B2v1B104cw51", "B3v17B104cw52"))
        self.assertEqual(data["verdict"], "equivalent")

    def test_numba_s_types(self):
        text = REAL["numba"][0].read_text()
        data = self.compare_texts(text, text.replace("dE5ArrayIfLi2E1C", "dE5ArrayIfLi2E1A")
                                  .replace("alignedE5ArrayIfLi2E1A", "alignedE5ArrayIfLi2E1C"))
        self.assertEqual([row["text"] for row in data["changes"]],
                         ["arg0 went from Array<float, 2, C> to Array<float, 2, A>."])

    def test_numba_s_error_reporting_has_no_mangled_names(self):
        data = report(BUILT / "numba-trusting.ptx", BUILT / "numba-raising.ptx")
        self.assertNotIn("_ZN", " ".join(sentences(data)))

    def test_numba_s_parameters_are_its_arguments(self):
        text = REAL["numba"][0].read_text()
        data = self.compare_texts(text, text.replace("_param_5]", "_param_14]"))
        self.assertIn("arg1.shape[0] is now read", " ".join(row["text"] for row in data["changes"]))

    def test_cupy_s_unused_constants(self):
        self.assertEqual({row["function"] for row in report(*REAL["cupy"])["changes"]}, {"gated"})

    def test_each_has_a_recipe_in_python(self):
        for topic in "triton", "inductor", "numba", "cupy", "jax":
            lesson = report("explain", topic)
            self.assertEqual(lesson["kind"], "producer")
            compile("\n".join(lesson["recipe"]), topic, "exec")
            self.assertIn(lesson["recipe"][-1], run("explain", topic, text=True).stdout)
