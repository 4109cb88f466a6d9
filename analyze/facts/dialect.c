#include "analyze/facts/dialect.h"

#include "support/text.h"

#include <ctype.h>

#define FOR_TILES (1U << PRODUCER_TRITON | 1U << PRODUCER_INDUCTOR)
#define FOR_XLA (1U << PRODUCER_XLA)
#define FOR_NUMBA (1U << PRODUCER_NUMBA)

static const struct {
    unsigned producers;
    const char *word, *own;
} GLOSSARY[] = {
    {FOR_TILES, "blockIdx.x", "program_id(0)"},
    {FOR_TILES, "blockIdx.y", "program_id(1)"},
    {FOR_TILES, "blockIdx.z", "program_id(2)"},
    {FOR_TILES, "gridDim.x", "num_programs(0)"},
    {FOR_TILES, "gridDim.y", "num_programs(1)"},
    {FOR_TILES, "gridDim.z", "num_programs(2)"},
    {FOR_TILES | FOR_XLA, "threadIdx.x", "thread_id"},
    {FOR_TILES | FOR_XLA, "global_smem", "shared_memory"},
    {FOR_TILES | FOR_XLA, "__syncwarp", "bar.warp.sync"},
    {FOR_TILES | FOR_XLA, "threadIdx", "thread_id"},
    {FOR_XLA, "blockIdx", "block_id"},
    {FOR_XLA, "blockDim", "block_size"},
    {FOR_XLA, "gridDim", "grid_size"},
    {FOR_NUMBA, "globalIdx.x", "cuda.grid(1)"},
    {FOR_NUMBA, "globalIdx.y", "cuda.grid(2)[1]"},
    {FOR_NUMBA, "globalIdx.z", "cuda.grid(3)[2]"},
    {FOR_NUMBA, "__syncthreads", "cuda.syncthreads"},
    {FOR_NUMBA, "__syncwarp", "cuda.syncwarp"},
    {FOR_NUMBA, "__shfl_down_sync", "cuda.shfl_down_sync"},
};

static bool is_in_name(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

/* Whole words only: a kernel's name may hold one. */
static const char *replace_word(Arena *arena, const char *text, const char *word, const char *own)
{
    Text result = {.arena = arena};
    const char *rest = text;
    for (const char *at = text; (at = strstr(at, word)); at += strlen(word)) {
        if ((at > text && is_in_name(at[-1])) || is_in_name(at[strlen(word)]))
            continue;
        text_add_bytes(&result, rest, (size_t)(at - rest));
        text_add(&result, own);
        rest = at + strlen(word);
    }
    if (rest == text)
        return text;
    text_add(&result, rest);
    return text_string(&result);
}

const char *in_dialect(Arena *arena, Producer producer, const char *text)
{
    for (size_t i = 0; text && i < COUNT_OF(GLOSSARY); i++)
        if (GLOSSARY[i].producers >> producer & 1)
            text = replace_word(arena, text, GLOSSARY[i].word, GLOSSARY[i].own);
    return text;
}
