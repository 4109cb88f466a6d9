/* Windows lets nobody shorten a mapped file, but it can be overwritten, and its drive can go. */
#include "support/os/mapping.h"

#include "support/os/windows/native.h"

struct Mapping {
    char *bytes;
    size_t size;
    HANDLE file;
    int64_t modified;
};

/* The C library's longjmp would try to unwind the system's frames. The compiler's just jumps. */
typedef struct {
    const Mapping *mapping;
    void *page_is_gone[5];
} GuardedRead;

static _Thread_local GuardedRead *volatile reading;

static LONG WINAPI on_fault(EXCEPTION_POINTERS *fault)
{
    const EXCEPTION_RECORD *record = fault->ExceptionRecord;
    bool is_of_memory = record->ExceptionCode == EXCEPTION_IN_PAGE_ERROR ||
                        record->ExceptionCode == EXCEPTION_ACCESS_VIOLATION;
    if (is_of_memory && reading &&
        record->ExceptionInformation[1] - (uintptr_t)reading->mapping->bytes <
            reading->mapping->size)
        __builtin_longjmp(reading->page_is_gone, 1);
    return EXCEPTION_CONTINUE_SEARCH;
}

static char *map_view(HANDLE file, size_t size)
{
    HANDLE section = CreateFileMappingW(file, NULL, PAGE_READONLY, 0, 0, NULL);
    if (!succeeded(section != NULL))
        return NULL;
    char *bytes = MapViewOfFile(section, FILE_MAP_READ, 0, 0, size);
    succeeded(bytes != NULL);
    CloseHandle(section);
    return bytes;
}

Mapping *mapping_open(Arena *arena, int descriptor, size_t size)
{
    static LONG is_catching;
    if (!InterlockedExchange(&is_catching, 1))
        AddVectoredExceptionHandler(TRUE, on_fault);
    HANDLE self = GetCurrentProcess(), own;
    if (!succeeded(DuplicateHandle(self, handle_of(descriptor), self, &own, 0, FALSE,
                                   DUPLICATE_SAME_ACCESS)))
        return NULL;
    int64_t modified = handle_facts(own).modified;
    char *bytes = map_view(own, size);
    if (!bytes) {
        CloseHandle(own);
        return NULL;
    }
    Mapping *mapping = ARENA_NEW(arena, Mapping, 1);
    *mapping = (Mapping){bytes, size, own, modified};
    return mapping;
}

void mapping_close(Mapping *mapping)
{
    UnmapViewOfFile(mapping->bytes);
    CloseHandle(mapping->file);
}

const char *mapping_bytes(const Mapping *mapping)
{
    return mapping->bytes;
}

bool mapping_holds(const Mapping *mapping, const void *place)
{
    return (uintptr_t)place - (uintptr_t)mapping->bytes < mapping->size;
}

bool mapping_read(const Mapping *mapping, void (*read)(void *context), void *context)
{
    GuardedRead here = {.mapping = mapping};
    if (__builtin_setjmp(here.page_is_gone)) {
        reading = NULL;
        return false;
    }
    reading = &here;
    read(context);
    reading = NULL;
    FileFacts now = handle_facts(mapping->file);
    return (size_t)now.size == mapping->size && now.modified == mapping->modified;
}

/* To unlock pages that are not locked takes them out of the working set. */
void mapping_release(const char *start, size_t size)
{
    VirtualUnlock((void *)start, size);
}
