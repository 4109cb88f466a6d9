#include "driver/branch/file_kinds.h"

#include "analyze/facts/place.h"
#include "driver/branch/source_code.h"
#include "driver/git/tree.h"
#include "input/bytes.h"
#include "support/paths.h"

static const char DOCUMENTS[] = "md markdown rst adoc tex bib html htm css dox cff";
static const char DOCUMENT_NAMES[] =
    "README LICENSE LICENCE COPYING NOTICE AUTHORS CONTRIBUTORS CHANGELOG CHANGES NEWS INSTALL "
    "TODO "
    "CODEOWNERS Doxyfile .gitignore .gitmodules .mailmap .editorconfig .clang-format .clang-tidy";
static const char SCRIPTS[] = "py pyi sh bash bat cmd ps1 pl rb lua awk";
static const char NEVER_INCLUDED[] =
    "js ts ipynb java go rs jl yml yaml toml xml sln vcxproj filters lock";

static const char FAT_BINARY_MARK[] = "\x50\xED\x55\xBA";

static const char GLOBAL_BUILD_FILES[] =
    "CMakeLists.txt CMakePresets.json meson.build meson_options.txt meson.options "
    "compile_commands.json .bazelrc";
static const char GLOBAL_BUILD_EXTENSIONS[] = "cmake mk mak bzl rsp wrap";
static const char LOCAL_BUILD_FILES[] =
    "Makefile makefile GNUmakefile configure BUILD SConstruct SConscript xmake premake5 Jamfile";

static const char *const COMPILER_WORDS[] = {
    "nvcc",    "NVCC",    "CUDAExtension", "CudaCompile",  "CMAKE_CUDA", "CUDAFLAGS",
    "cmake -", "cmake .", "CMAKE_ARGS",    "scikit-build", "meson setup"};

static const struct {
    const char *word, *language;
} DEVICE_MARKS[] = {
    {"__global__", "CUDA"},
    {"__device__", "CUDA"},
    {"__constant__", "CUDA"},
    {"KOKKOS_LAMBDA", "Kokkos"},
    {"KOKKOS_FUNCTION", "Kokkos"},
    {"KOKKOS_INLINE_FUNCTION", "Kokkos"},
    {"RAJA_DEVICE", "RAJA"},
    {"RAJA_HOST_DEVICE", "RAJA"},
    {"omp target", "OpenMP"},
    {"acc parallel", "OpenACC"},
    {"acc kernels", "OpenACC"},
    {"attributes(global)", "CUDA Fortran"},
    {"triton.jit", "Triton"},
    {"triton.language", "Triton"},
    {"from triton import", "Triton"},
    {"gluon.jit", "Triton"},
    {"cuda.jit", "Numba"},
    {"ElementwiseKernel", "CuPy"},
    {"ReductionKernel", "CuPy"},
    {"rawkernel", "CuPy"},
    {"wp.kernel", "Warp"},
    {"wp.func", "Warp"},
    {"cute.kernel", "CuTe DSL"},
    {"cute.jit", "CuTe DSL"},
    {"ti.kernel", "Taichi"},
    {"T.prim_func", "TVM"},
    {"pallas_call", "Pallas"},
    {"@cuda ", "CUDA.jl"},
    {"#[kernel]", "Rust"},
    {".visible .entry", "PTX"},
};

/* "Makefile" for Makefile.config, and ".bazelrc" for itself. */
static bool has_stem(const char *path, const char *stems)
{
    Arena scratch = {0};
    const char *name = without_folders(path);
    bool has_it = *name && is_one_of(arena_copy(&scratch, name, 1 + strcspn(name + 1, ".")), stems);
    arena_free(&scratch);
    return has_it;
}

bool is_document(const char *path)
{
    bool is_plain = !strchr(without_folders(path) + 1, '.') || has_extension(path, "txt in");
    return has_extension(path, DOCUMENTS) || is_binary_format(path) ||
           strstr(path, "CMakeFiles/") || (is_plain && has_stem(path, DOCUMENT_NAMES)) ||
           (starts_with(path, ".github/") && has_extension(path, "yml yaml")) ||
           ((starts_with(path, "doc/") || starts_with(path, "docs/")) &&
            has_extension(path, "txt") && !build_file_by_name(path));
}

bool is_c_source(const char *path)
{
    return has_extension(path, "cu c cc cpp cxx C c++");
}

bool is_c_header(const char *path)
{
    return has_extension(path, "h hh hpp hxx H cuh inc inl ipp tpp tcc txx def");
}

bool is_c_family(const char *path)
{
    return is_c_source(path) || is_c_header(path);
}

bool is_script(const char *path)
{
    return has_extension(path, SCRIPTS);
}

bool is_compiled_code(const char *path, const Text *content)
{
    Bytes bytes = {text_string(content), text_string(content) + content->length};
    return has_extension(path, "ptx cubin fatbin optixir ltoir") ||
           (is_object_format(path) && bytes_contain(bytes, FAT_BINARY_MARK));
}

bool may_be_included(const char *path)
{
    return !is_script(path) && !is_object_format(path) && !has_extension(path, NEVER_INCLUDED) &&
           !build_file_by_name(path);
}

BuildFileKind build_file_by_name(const char *path)
{
    const char *name = without_folders(path);
    if (is_one_of(name, GLOBAL_BUILD_FILES) || has_extension(name, GLOBAL_BUILD_EXTENSIONS) ||
        starts_with(name, "Make."))
        return BUILD_FILE_GLOBAL;
    return (has_stem(name, LOCAL_BUILD_FILES) && !is_c_family(name) &&
            !has_extension(name, "py")) ||
                   is_one_of(name, "setup.py build.rs")
               ? BUILD_FILE_LOCAL
               : BUILD_FILE_NONE;
}

bool drives_cuda_compiler(const char *path, const char *text)
{
    bool may_drive = is_script(path) || has_extension(path, "toml vcxproj props targets nix") ||
                     starts_with(text + (*text == '\n'), "#!");
    for (size_t i = 0; may_drive && i < COUNT_OF(COMPILER_WORDS); i++)
        if (strstr(text, COMPILER_WORDS[i]))
            return true;
    return false;
}

bool mentions_cuda(const char *text)
{
    return holds_ignoring_case(text, "cuda") || holds_ignoring_case(text, "nvcc") ||
           strstr(text, ".cu");
}

static const char *without_hash_comments(Arena *arena, const char *text)
{
    Strings lines = split_at(arena, text, '\n');
    FOR_EACH (const char *, line, &lines)
        if (starts_with(*line + strspn(*line, " \t"), "# "))
            *line = "";
    return join_with(arena, &lines, "\n");
}

/* Strings count, since NVRTC compiles them. */
const char *device_language(Arena *arena, const char *path, const char *text)
{
    if (has_extension(path, "cu cuh"))
        return "CUDA";
    const char *code =
        is_c_family(path) ? without_comments(arena, text) : without_hash_comments(arena, text);
    for (size_t i = 0; i < COUNT_OF(DEVICE_MARKS); i++)
        if (strstr(code, DEVICE_MARKS[i].word))
            return DEVICE_MARKS[i].language;
    return NULL;
}
