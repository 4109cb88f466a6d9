/* Memory that is allocated piece by piece and freed all at once. One thread per arena. */
#ifndef SUPPORT_ARENA_H
#define SUPPORT_ARENA_H

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#if defined __MINGW32__ && !defined __clang__ /* where "printf" stands for Microsoft's formats */
#define PRINTF_LIKE(format_index)                                                                  \
    __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#endif

typedef struct ArenaBlock ArenaBlock;

/* A zeroed Arena is empty and ready. Running out of memory ends the program with status 2. */
typedef struct {
    ArenaBlock *blocks;
    char *next;
    size_t room, chunk; /* what is left of the newest chunk, and its usual size */
} Arena;

/* Returns zeroed memory, never NULL. */
void *arena_alloc(Arena *arena, size_t size) __attribute__((returns_nonnull));
#define ARENA_NEW(arena, Type, count)                                                              \
    ((Type *)arena_alloc(arena, size_of_many(count, sizeof(Type))))

_Noreturn void out_of_memory(void);

/* Where size_t has 32 bits, the product may not fit. */
static inline size_t size_of_many(size_t count, size_t each)
{
    if (count > PTRDIFF_MAX / each)
        out_of_memory();
    return count * each;
}

/* Enlarges an allocation, which may move. The added bytes are not zeroed. */
void *arena_grow(Arena *arena, void *memory, size_t old_size, size_t new_size)
    __attribute__((returns_nonnull));

/* Gives a large allocation back early. A small one stays until the arena is freed. */
void arena_release(Arena *arena, void *memory, size_t size);

/* Copies `length` bytes and adds a NUL. */
char *arena_copy(Arena *arena, const char *bytes, size_t length);
char *arena_string(Arena *arena, const char *string);
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
char *arena_vformat(Arena *arena, const char *format, va_list arguments);

/* Makes `arena` the owner of all that `donor` holds, and leaves `donor` empty. */
void arena_adopt(Arena *arena, Arena *donor);
void arena_free(Arena *arena);

#endif
