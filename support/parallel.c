#include "support/parallel.h"

#include <pthread.h>
#include <stdatomic.h>

enum { MAX_THREADS = 256 };

typedef struct {
    Job *job;
    void *context;
    uint32_t count;
    atomic_uint next;
} Queue;

static void *work(void *shared)
{
    Queue *queue = shared;
    for (uint32_t index; (index = atomic_fetch_add(&queue->next, 1)) < queue->count;)
        queue->job(queue->context, index);
    return NULL;
}

void parallel_for(uint32_t count, unsigned threads, Job *job, void *context)
{
    Queue queue = {job, context, count, 0};
    pthread_t workers[MAX_THREADS];
    unsigned started = 0;
    /* A thread that cannot start costs only speed: the others take its share. */
    while (started + 1 < threads && started + 1 < count && started < MAX_THREADS &&
           pthread_create(&workers[started], NULL, work, &queue) == 0)
        started++;
    work(&queue);
    while (started > 0)
        pthread_join(workers[--started], NULL);
}
