/* How to get PTX from the producers in Python. */
#include "report/words/topics.h"

// clang-format off
static const struct {
    LessonText text;
    const char *recipe;
} RECIPES[] = {
    {{.names = "triton",
      .title = "Getting PTX from Triton",
      .what = "Triton keeps each compiled kernel in its cache, as NAME.ptx beside NAME.json and "
              "NAME.ttir. Run each version with an empty cache of its own, and compare the two "
              "folders: kernels pair by name and configuration, and the report names the setting "
              "that changed. For one kernel, a launch returns what was compiled."},
     "# TRITON_CACHE_DIR=a python old.py\n"
     "# TRITON_CACHE_DIR=b python new.py\n"
     "# ptxdiff a b\n"
     "\n"
     "compiled = kernel[grid](x, y, n, BLOCK=1024)\n"
     "open(\"a.ptx\", \"w\").write(compiled.asm[\"ptx\"])\n"
     "open(\"a.ttir\", \"w\").write(compiled.asm[\"ttir\"])\n"
     "keys = \"name\", \"num_warps\", \"num_stages\", \"shared\"\n"
     "with open(\"a.json\", \"w\") as file:\n"
     "    json.dump({key: getattr(compiled.metadata, key) for key in keys}, file)\n"},
    {{.names = "inductor torch pytorch torch-compile",
      .title = "Getting PTX from torch.compile",
      .what = "Inductor writes Triton kernels, and Triton's cache holds their PTX. Give each "
              "version empty caches of its own, or nothing may be compiled anew. Kernels pair by "
              "the operations in their names, whatever their numbers. Autotuning leaves every "
              "configuration that it tried, and calls to cuBLAS or cuDNN leave no PTX."},
     "# Before torch is imported; \"b\" for the other version. Then: ptxdiff a b\n"
     "os.environ[\"TORCHINDUCTOR_CACHE_DIR\"] = os.path.abspath(\"a\")\n"
     "os.environ[\"TRITON_CACHE_DIR\"] = os.path.abspath(\"a/triton\")\n"
     "\n"
     "import torch\n"
     "torch.compile(model)(x)\n"},
    {{.names = "numba",
      .title = "Getting PTX from Numba",
      .what = "A Numba kernel is compiled at its first launch, once for each combination of "
              "types, and inspect_asm then has the PTX of each. With lineinfo=True in @cuda.jit, "
              "reports cite your source lines."},
     "kernel[blocks, threads](x, y)\n"
     "ptx = next(iter(kernel.inspect_asm().values()))\n"
     "open(\"a.ptx\", \"w\").write(ptx)\n"},
    {{.names = "cupy",
      .title = "Getting PTX from CuPy",
      .what = "CuPy has NVRTC compile straight to machine code. To get PTX, note the code and "
              "options that CuPy hands over, and give them to NVRTC again. This reaches into "
              "CuPy's internals, and needs an empty cache and a kernel that the process has not "
              "run yet. A RawKernel that uses none of CuPy's headers shows no sign of CuPy, and "
              "is reported as CUDA C++."},
     "os.environ[\"CUPY_CACHE_DIR\"] = tempfile.mkdtemp()\n"
     "from cuda.bindings import nvrtc\n"
     "from cupy.cuda import compiler\n"
     "\n"
     "seen, real = [], compiler._NVRTCProgram.compile\n"
     "def spy(self, options=(), *args, **kwargs):\n"
     "    seen.append((self.src, list(options)))\n"
     "    return real(self, options, *args, **kwargs)\n"
     "compiler._NVRTCProgram.compile = spy\n"
     "kernel(x, y)\n"
     "\n"
     "code, options = seen[-1]\n"
     "options = [o.encode() for o in options if not o.startswith(\"-arch\")]\n"
     "options.append(b\"-arch=compute_90\")  # your GPU\n"
     "_, program = nvrtc.nvrtcCreateProgram(code.encode(), b\"k.cu\", 0, [], [])\n"
     "nvrtc.nvrtcCompileProgram(program, len(options), options)\n"
     "ptx = b\" \" * nvrtc.nvrtcGetPTXSize(program)[1]\n"
     "nvrtc.nvrtcGetPTX(program, ptx)\n"
     "open(\"a.ptx\", \"wb\").write(ptx.rstrip(b\"\\0\"))\n"},
    {{.names = "jax xla",
      .title = "Getting PTX from JAX",
      .what = "XLA dumps the PTX of what it compiles into a folder. JAX 0.11 dumps none without "
              "the flag below. The files are numbered in the order of compilation, so join them "
              "into one for each version. Calls to cuBLAS or cuDNN leave no PTX."},
     "os.environ[\"XLA_FLAGS\"] = \"--xla_dump_emitter_re=.*\"  # before jax is imported\n"
     "import jax\n"
     "\n"
     "jax.jit(f).lower(x).compile(compiler_options={\"xla_dump_to\": \"a\"})\n"
     "paths = sorted(glob.glob(\"a/**/*.ptx\", recursive=True))\n"
     "open(\"a.ptx\", \"w\").write(\"\".join(open(path).read() for path in paths))\n"},
};
// clang-format on

void add_producer_lessons(Arena *arena, Lessons *lessons)
{
    for (size_t i = 0; i < COUNT_OF(RECIPES); i++)
        add_lesson(arena, lessons, TOPIC_PRODUCER, &RECIPES[i].text)->recipe = RECIPES[i].recipe;
}
