#include "support/arena.h"

#include "support/array.h"

#include <stdalign.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Small allocations share a chunk. A large one gets a block to itself, so realloc can grow it. */
enum {
    FIRST_CHUNK = 192,
    SMALL_CHUNK = 512,
    LARGEST_CHUNK = 32 * 1024,
    LARGE_SIZE = 8 * 1024,
    ALIGNMENT = 8
};

struct ArenaBlock {
    ArenaBlock *newer, *older;
    alignas(max_align_t) char bytes[];
};

_Noreturn void out_of_memory(void)
{
    fputs("ptxdiff: out of memory\n", stderr);
    _Exit(2);
}

static bool is_large(size_t size)
{
#ifdef ARENA_SEPARATE_BLOCKS /* lets AddressSanitizer see an overrun of any allocation */
    return size > 0;
#else
    return size >= LARGE_SIZE;
#endif
}

static void *link_block(Arena *arena, ArenaBlock *block)
{
    if (!block)
        out_of_memory();
    block->newer = NULL;
    block->older = arena->blocks;
    if (block->older)
        block->older->newer = block;
    arena->blocks = block;
    return block->bytes;
}

static void unlink_block(Arena *arena, ArenaBlock *block)
{
    if (block->older)
        block->older->newer = block->newer;
    if (block->newer)
        block->newer->older = block->older;
    else
        arena->blocks = block->older;
}

void *arena_alloc(Arena *arena, size_t size)
{
    if (is_large(size))
        return link_block(arena, calloc(1, sizeof(ArenaBlock) + size));
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!arena->next || size > arena->room) {
        /* Each function has several arenas, and most stay small. */
        size_t more = arena->chunk < SMALL_CHUNK ? arena->chunk / 4 : 3 * arena->chunk;
        arena->chunk = MIN(MAX(arena->chunk + more, FIRST_CHUNK), LARGEST_CHUNK);
        arena->room = MAX(arena->chunk, size);
        arena->next = link_block(arena, calloc(1, sizeof(ArenaBlock) + arena->room));
    }
    void *memory = arena->next;
    arena->next += size;
    arena->room -= size;
    return memory;
}

static ArenaBlock *take_block(Arena *arena, void *memory)
{
    ArenaBlock *block = (ArenaBlock *)((char *)memory - offsetof(ArenaBlock, bytes));
    unlink_block(arena, block);
    return block;
}

void arena_release(Arena *arena, void *memory, size_t size)
{
    if (is_large(size))
        free(take_block(arena, memory));
}

void *arena_grow(Arena *arena, void *memory, size_t old_size, size_t new_size)
{
    if (is_large(old_size))
        return link_block(arena, realloc(take_block(arena, memory), sizeof(ArenaBlock) + new_size));
    void *grown = is_large(new_size) ? link_block(arena, malloc(sizeof(ArenaBlock) + new_size))
                                     : arena_alloc(arena, new_size);
    return old_size ? memcpy(grown, memory, old_size) : grown;
}

char *arena_copy(Arena *arena, const char *bytes, size_t length)
{
    char *copy = arena_alloc(arena, length + 1);
    return length ? memcpy(copy, bytes, length) : copy;
}

char *arena_string(Arena *arena, const char *string)
{
    return arena_copy(arena, string, strlen(string));
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *string = arena_alloc(arena, size);
    vsnprintf(string, size, format, arguments);
    return string;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *string = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return string;
}

void arena_adopt(Arena *arena, Arena *donor)
{
    for (ArenaBlock *block = donor->blocks, *older; block; block = older) {
        older = block->older;
        link_block(arena, block);
    }
    *donor = (Arena){0};
}

void arena_free(Arena *arena)
{
    for (ArenaBlock *block = arena->blocks, *older; block; block = older) {
        older = block->older;
        free(block);
    }
    *arena = (Arena){0};
}
