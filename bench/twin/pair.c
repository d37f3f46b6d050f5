// Point-to-point kernels, for two ranks.
#include "twin.h"

static MPI_Datatype every_other;

static void make_stride(void) {
    MPI_Type_vector(n, 1, 2, D, &every_other);
    MPI_Type_commit(&every_other);
}

static void free_stride(void) { MPI_Type_free(&every_other); }

static void round_trip(void *out, int count, MPI_Datatype type) {
    if (rank == 0) MPI_Send(out, count, type, peer, 0, WORLD);
    MPI_Recv(recvbuf, count, type, peer, 0, WORLD, MPI_STATUS_IGNORE);
    if (rank == 1) MPI_Send(out, count, type, peer, 0, WORLD);
}

static void notify(int from) {
    if (rank == from) MPI_Send(NULL, 0, MPI_BYTE, peer, REVERSED, WORLD);
    else MPI_Recv(NULL, 0, MPI_BYTE, peer, REVERSED, WORLD, MPI_STATUS_IGNORE);
}

static void pingpong(long i) { round_trip(sendbuf, n, MPI_BYTE); }
static void relay(long i) { round_trip(rank == 0 && i == 0 ? sendbuf : recvbuf, n, MPI_BYTE); }
static void strided(long i) { round_trip(sendbuf, 1, every_other); }

static void window(long i) {
    for (long k = 0; k < WINDOW; k++) {
        if (rank == 0) MPI_Isend(sendbuf, n, MPI_BYTE, peer, 0, WORLD, &requests[k]);
        else MPI_Irecv((char *)recvbuf + k * n, n, MPI_BYTE, peer, 0, WORLD, &requests[k]);
    }
    MPI_Waitall(WINDOW, requests, no_statuses);
    notify(1);
}

static void reverse(long i) {
    if (rank == 0) {
        notify(1);
        for (long k = REVERSED - 1; k >= 0; k--) MPI_Send((char *)sendbuf + k * n, n, MPI_BYTE, peer, k, WORLD);
        return;
    }
    for (long k = 0; k < REVERSED; k++) MPI_Irecv((char *)recvbuf + k * n, n, MPI_BYTE, peer, k, WORLD, &requests[k]);
    notify(1);
    MPI_Waitall(REVERSED, requests, no_statuses);
}

static double from_first(long i) { return value(0, i); }
static double even_from_peer(long i) { return i % 2 ? 0 : value(peer, i); }
static double repeated_to_second(long i) { return rank == 1 ? value(0, i % n) : 0; }
static double to_second(long i) { return rank == 1 ? value(0, i) : 0; }

const struct kernel pair_kernels[] = {
    {"pingpong", BYTES, 1, 1, pingpong, from_peer},
    {"relay", BYTES, 1, 1, relay, from_first},
    {"strided", DOUBLES, 2, 2, strided, even_from_peer, .open = make_stride, .close = free_stride},
    {"window", BYTES, 1, WINDOW, window, repeated_to_second},
    {"reverse", BYTES, REVERSED, REVERSED, reverse, to_second},
    {NULL},
};
