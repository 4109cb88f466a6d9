/* Names the files that people mistake for PTX, and says how to get PTX in their place. */
#include "input/forms.h"
#include "support/limits.h"

#define EMBED_PTX "; build it with `-gencode arch=compute_NN,code=compute_NN` to embed PTX"
#define NVVM_IR_MAGIC "\xED\x43\x4E\x7F"
#define COMPILE_IR ", not PTX; compile it with `llc -march=nvptx64`"

static const char BITCODE[] = "LLVM bitcode" COMPILE_IR;
static const char LLVM_IR[] = "LLVM IR" COMPILE_IR;
static const char COMPRESSED[] = "a compressed file; unpack it first";
static const char CUDA_SOURCE[] = "CUDA source, not PTX; compile it with `nvcc -ptx`";
static const char CUBIN[] =
    "a cubin, which holds machine code and no PTX; compile with `nvcc -ptx` in place of `-cubin`";

typedef struct {
    const char *mark, *description;
} FileMark;

/* Each mark starts the file. */
static const FileMark BINARY_KINDS[] = {
    {NVVM_IR_MAGIC,
     "OptiX-IR or LTO-IR, not PTX; compile with `nvcc -ptx` in place of `-optix-ir` or `-ltoir`"},
    {"BC\xC0\xDE", BITCODE},
    {"\xDE\xC0\x17\x0B", BITCODE},
    {FAT_BINARY_MAGIC, "a fat binary without PTX" EMBED_PTX},
    {"\177ELF", "an object, library or executable without PTX" EMBED_PTX},
    {"MZ", "a Windows executable or library without PTX" EMBED_PTX},
    {"!<arch>\n", "an archive without PTX" EMBED_PTX},
    {"!<thin>\n", "a thin archive, which only names its members; give the object files"},
    {"\x1F\x8B", COMPRESSED},
    {"\x28\xB5\x2F\xFD", COMPRESSED},
    {"\3757zXZ", COMPRESSED},
    {"PK\3\4", COMPRESSED},
};

/* Each mark may stand anywhere near the top, and the first row that fits wins. The rows without a
 * description are for damaged PTX, which the parser explains better, with a line and a column. */
static const FileMark TEXT_KINDS[] = {
    {"target triple = \"", LLVM_IR},
    {"; ModuleID = ", LLVM_IR},
    {"\n.version ", NULL},
    {"\n.target ", NULL},
    {"\tld.param.", NULL},
    {"__global__ ", CUDA_SOURCE},
    {"__device__ ", CUDA_SOURCE},
    {"RT_PROGRAM ", CUDA_SOURCE},
    {"\ndefine ", LLVM_IR},
    {"#include", "C or C++ source without an array of PTX; compile CUDA source with `nvcc -ptx`"},
};

bool is_cubin(Bytes binary)
{
    enum { MACHINE_OFFSET = 18, MACHINE_CUDA = 190 };
    return bytes_start_with(binary, "\177ELF") &&
           bytes_number(binary, MACHINE_OFFSET, 2) == MACHINE_CUDA;
}

bool is_other_gpu_code(Bytes binary)
{
    return is_cubin(binary) || bytes_start_with(binary, NVVM_IR_MAGIC);
}

const char *describe_binary(Bytes binary)
{
    if (is_cubin(binary))
        return CUBIN;
    for (size_t i = 0; i < COUNT_OF(BINARY_KINDS); i++)
        if (bytes_start_with(binary, BINARY_KINDS[i].mark))
            return BINARY_KINDS[i].description;
    return NULL;
}

const char *describe_text(Bytes text)
{
    if (bytes_start_with(text, "define "))
        return LLVM_IR;
    for (size_t i = 0; i < COUNT_OF(TEXT_KINDS); i++)
        if (bytes_contain(bytes_head(text, MEBIBYTE), TEXT_KINDS[i].mark))
            return TEXT_KINDS[i].description;
    return NULL;
}
