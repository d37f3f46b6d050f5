// One-sided kernels, for two ranks.
#include "twin.h"

enum { LEAST_PART = 512 }; // elements; keeps two ranks' words in different cache lines

static MPI_Win win;

// allocate_window moves the receive buffer into an allocated window, and opens an epoch to all.
static void allocate_window(void) {
    size_t bytes = 8L * (n > LEAST_PART ? n : LEAST_PART);
    free(recvbuf);
    MPI_Win_allocate(bytes, 8, MPI_INFO_NULL, WORLD, &recvbuf, &win);
    memset(recvbuf, 0, bytes);
    MPI_Win_lock_all(0, win);
}

static void expose_send(void) {
    MPI_Win_create(sendbuf, 8L * n, 8, MPI_INFO_NULL, WORLD, &win);
    MPI_Win_lock_all(0, win);
}

static void fence(void) { MPI_Win_fence(0, win); }
static void sync_window(void) { MPI_Win_sync(win); }
static void free_window(void) { MPI_Win_free(&win); }

static void expose_recv(void) {
    MPI_Win_create(recvbuf, 8L * n * WINDOW, 8, MPI_INFO_NULL, WORLD, &win);
    fence();
}

static void unlock_and_free(void) {
    MPI_Win_unlock_all(win);
    free_window();
}

static void free_allocated(void) {
    unlock_and_free();
    recvbuf = NULL;
}

static void put_and_flush(long i) {
    long word = i + 1;
    MPI_Put(&word, 1, MPI_LONG, peer, 0, 1, MPI_LONG, win);
    MPI_Win_flush(peer, win);
}

static void fetch_and_add(long i) {
    long one = 1, old;
    MPI_Fetch_and_op(&one, &old, MPI_LONG, peer, 0, MPI_SUM, win);
    MPI_Win_flush(peer, win);
}

static void accumulate(long i) {
    MPI_Accumulate(sendbuf, n, D, peer, 0, n, D, MPI_SUM, win);
    MPI_Win_flush(peer, win);
}

static void puts_and_fence(long i) {
    for (long k = 0; k < WINDOW; k++) MPI_Put((double *)sendbuf + k * n, n, D, peer, k * n, n, D, win);
    fence();
}

static void get_and_flush(long i) {
    MPI_Get(recvbuf, n, D, peer, 0, n, D, win);
    MPI_Win_flush(peer, win);
}

static double counted(long i) { return last_steps; }
static double accumulated(long i) { return last_steps * from_peer(i); }

#define ALLOCATED .open = allocate_window, .close = free_allocated, .before = sync_window, .after = sync_window

const struct kernel window_kernels[] = {
    {"put", LONGS, 1, 1, put_and_flush, counted, .fixed = 1, ALLOCATED},
    {"fetchandop", LONGS, 0, 1, fetch_and_add, counted, .fixed = 1, ALLOCATED},
    {"accumulate", DOUBLES, 1, 1, accumulate, accumulated, ALLOCATED},
    {"putfence", DOUBLES, WINDOW, WINDOW, puts_and_fence, from_peer, .open = expose_recv, .close = free_window, .before = fence},
    {"getflush", DOUBLES, 1, 1, get_and_flush, from_peer, .open = expose_send, .close = unlock_and_free},
    {NULL},
};
