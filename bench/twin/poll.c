// Kernels that probe and test.
#include "twin.h"

static void iprobe(long i) {
    int found;
    MPI_Status status;
    MPI_Iprobe(MPI_ANY_SOURCE, 0, WORLD, &found, &status);
    if (found) fail("found a message that no rank sent");
}

// start_ring starts a message to the right, and one from the left.
void start_ring(void) {
    MPI_Irecv(recvbuf, n, MPI_BYTE, left, 0, WORLD, &requests[0]);
    MPI_Isend(sendbuf, n, MPI_BYTE, right, 0, WORLD, &requests[1]);
}

static void testall(long i) {
    start_ring();
    for (int done = 0; !done;) MPI_Testall(2, requests, &done, no_statuses);
}

// server has rank 0 echo as many requests as there are other ranks, in whatever order they come.
static void server(long i) {
    if (rank != 0) {
        MPI_Send(sendbuf, n, MPI_BYTE, 0, rank, WORLD);
        MPI_Recv((char *)recvbuf + rank * n, n, MPI_BYTE, 0, rank, WORLD, MPI_STATUS_IGNORE);
        return;
    }
    for (int k = 1; k < size; k++) {
        MPI_Status status;
        MPI_Probe(MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &status);
        char *request = (char *)recvbuf + status.MPI_SOURCE * n;
        MPI_Recv(request, n, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG, WORLD, MPI_STATUS_IGNORE);
        MPI_Send(request, n, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG, WORLD);
    }
}

static double served(long i) {
    int client = i / n;
    return client == 0 || (rank != 0 && rank != client) ? 0 : gathered(i);
}

const struct kernel poll_kernels[] = {
    {"iprobe", BYTES, 0, 0, iprobe},
    {"testall", BYTES, 1, 1, testall, from_left},
    {"server", BYTES, 1, PER_RANK, server, served},
    {NULL},
};
