// The method: a warm-up, a timed loop over buffers already touched, and a check.
#include "twin.h"

int n;
long last_steps;
void *sendbuf, *recvbuf;
MPI_Request requests[REVERSED];

static size_t element_size(const struct kernel *k) { return k->element == BYTES ? 1 : 8; }
static long length(int blocks) { return (long)n * (blocks == PER_RANK ? size : blocks); }

// prepare makes the buffers, fills the one to send, and opens the kernel.
void prepare(const struct kernel *k, int bytes) {
    n = k->fixed ? k->fixed : bytes / (int)element_size(k);
    sendbuf = allocate(length(k->send_blocks) * element_size(k));
    recvbuf = allocate(length(k->recv_blocks) * element_size(k));
    for (long i = 0; i < length(k->send_blocks); i++) {
        if (k->element == BYTES) ((unsigned char *)sendbuf)[i] = value(rank, i);
        else if (k->element == LONGS) ((long *)sendbuf)[i] = value(rank, i);
        else ((double *)sendbuf)[i] = value(rank, i);
    }
    if (k->open) k->open();
}

void release(const struct kernel *k) {
    if (k->close) k->close();
    free(sendbuf);
    free(recvbuf);
}

// loop returns the slowest rank's time for so many steps, back to back.
double loop(const struct kernel *k, long steps) {
    MPI_Barrier(WORLD);
    double start = MPI_Wtime();
    for (long i = 0; i < steps; i++) k->step(i);
    double mine = MPI_Wtime() - start, slowest;
    MPI_Allreduce(&mine, &slowest, 1, MPI_DOUBLE, MPI_MAX, WORLD);
    return slowest;
}

// calibrate warms up, and returns the number of steps that fills the budget:
// the same on all ranks, and a whole number of turns of the root.
long calibrate(const struct kernel *k) {
    loop(k, size); // pays for connections and first use
    for (long turns = 1;; turns *= 2) {
        double seconds = loop(k, turns * size);
        if (seconds >= BUDGET / 4) return (1 + (long)(turns * BUDGET / seconds)) * size;
    }
}

static double received(const struct kernel *k, long i) {
    if (k->element == BYTES) return ((unsigned char *)recvbuf)[i];
    return k->element == LONGS ? ((long *)recvbuf)[i] : ((double *)recvbuf)[i];
}

// checked_loop returns the time of one among so many steps, if they delivered the right data.
double checked_loop(const struct kernel *k, long steps) {
    memset(recvbuf, 0, length(k->recv_blocks) * element_size(k)); // so that only this loop can pass the check
    if (k->before) k->before();
    double seconds = loop(k, steps);
    if (k->after) k->after();
    last_steps = steps;
    for (long i = 0; i < length(k->recv_blocks); i++)
        if (k->want(i) != UNDEFINED && received(k, i) != k->want(i)) fail("received wrong data");
    return seconds / steps;
}

double measure(const struct kernel *k, int bytes) {
    prepare(k, bytes);
    double seconds = checked_loop(k, calibrate(k));
    release(k);
    return seconds;
}
