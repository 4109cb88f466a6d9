#include "support/os/mapping.h"
#include "support/os/descriptor.h"

#include <fcntl.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

struct Mapping {
    char *bytes;
    size_t size;
    int descriptor;
    int64_t modified;
};

typedef struct {
    const Mapping *mapping;
    sigjmp_buf page_is_gone;
} GuardedRead;

static _Thread_local GuardedRead *volatile reading;

/* Any other fault happens again on return, and then ends the program as usual. */
static void on_bus_error(int number, siginfo_t *fault, void *unused)
{
    (void)unused;
    if (reading && mapping_holds(reading->mapping, fault->si_addr))
        siglongjmp(reading->page_is_gone, 1);
    signal(number, SIG_DFL);
}

static void catch_bus_errors(void)
{
    struct sigaction action = {.sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO};
    sigaction(SIGBUS, &action, NULL);
}

Mapping *mapping_open(Arena *arena, int descriptor, size_t size)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, catch_bus_errors);
    int64_t modified = descriptor_facts(descriptor).modified;
    int own = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    if (own < 0)
        return NULL;
    char *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, own, 0);
    if (bytes == MAP_FAILED) {
        close(own);
        return NULL;
    }
    Mapping *mapping = ARENA_NEW(arena, Mapping, 1);
    *mapping = (Mapping){bytes, size, own, modified};
    return mapping;
}

void mapping_close(Mapping *mapping)
{
    munmap(mapping->bytes, mapping->size);
    close(mapping->descriptor);
}

const char *mapping_bytes(const Mapping *mapping)
{
    return mapping->bytes;
}

bool mapping_holds(const Mapping *mapping, const void *place)
{
    return (uintptr_t)place - (uintptr_t)mapping->bytes < mapping->size;
}

/* A cut within the last page raises no signal, and neither does a file that is written anew. */
static bool is_unchanged(const Mapping *mapping)
{
    FileFacts now = descriptor_facts(mapping->descriptor);
    return (size_t)now.size == mapping->size && now.modified == mapping->modified;
}

bool mapping_read(const Mapping *mapping, void (*read)(void *context), void *context)
{
    GuardedRead here = {.mapping = mapping};
    if (sigsetjmp(here.page_is_gone, 1)) {
        reading = NULL;
        return false;
    }
    reading = &here;
    read(context);
    reading = NULL;
    return is_unchanged(mapping);
}

void mapping_release(const char *start, size_t size)
{
    size_t into_page = (uintptr_t)start % (uintptr_t)sysconf(_SC_PAGESIZE);
    madvise((void *)(start - into_page), size + into_page, MADV_DONTNEED);
}
