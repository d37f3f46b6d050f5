// Collective kernels. The root moves on with each call, so that one call
// cannot overlap the next.
#include "twin.h"

// One block for each rank, for the collectives that take lists.
static int *counts, *displs, *byte_displs;
static MPI_Datatype *types;

static void make_lists(void) {
    counts = allocate(size * sizeof *counts);
    displs = allocate(size * sizeof *displs);
    byte_displs = allocate(size * sizeof *byte_displs);
    types = allocate(size * sizeof *types);
    for (int r = 0; r < size; r++) {
        counts[r] = n;
        displs[r] = r * n;
        byte_displs[r] = r * n * sizeof(double);
        types[r] = MPI_DOUBLE;
    }
}

static void free_lists(void) {
    free(counts);
    free(displs);
    free(byte_displs);
    free(types);
}

// own_sum is a sum that the library cannot recognize.
static MPI_Op own_sum;

void add_doubles(void *in, void *inout, int *count, MPI_Datatype *type) {
    for (int i = 0; i < *count; i++) ((double *)inout)[i] += ((double *)in)[i];
}

static void make_op(void) { MPI_Op_create(add_doubles, 1, &own_sum); }
static void free_op(void) { MPI_Op_free(&own_sum); }

#define ROOT (int)(i % size)

static void barrier(long i) { MPI_Barrier(WORLD); }
static void bcast(long i) { MPI_Bcast(rank == ROOT ? sendbuf : recvbuf, n, D, ROOT, WORLD); }
static void gather(long i) { MPI_Gather(sendbuf, n, D, recvbuf, n, D, ROOT, WORLD); }
static void gatherv(long i) { MPI_Gatherv(sendbuf, n, D, recvbuf, counts, displs, D, ROOT, WORLD); }
static void scatter(long i) { MPI_Scatter(sendbuf, n, D, recvbuf, n, D, ROOT, WORLD); }
static void scatterv(long i) { MPI_Scatterv(sendbuf, counts, displs, D, recvbuf, n, D, ROOT, WORLD); }
static void allgather(long i) { MPI_Allgather(sendbuf, n, D, recvbuf, n, D, WORLD); }
static void allgatherv(long i) { MPI_Allgatherv(sendbuf, n, D, recvbuf, counts, displs, D, WORLD); }
static void alltoall(long i) { MPI_Alltoall(sendbuf, n, D, recvbuf, n, D, WORLD); }
static void alltoallv(long i) { MPI_Alltoallv(sendbuf, counts, displs, D, recvbuf, counts, displs, D, WORLD); }
static void alltoallw(long i) { MPI_Alltoallw(sendbuf, counts, byte_displs, types, recvbuf, counts, byte_displs, types, WORLD); }
static void reduce(long i) { MPI_Reduce(sendbuf, recvbuf, n, D, MPI_SUM, ROOT, WORLD); }
static void allreduce(long i) { MPI_Allreduce(sendbuf, recvbuf, n, D, MPI_SUM, WORLD); }
static void allreduce_own(long i) { MPI_Allreduce(sendbuf, recvbuf, n, D, own_sum, WORLD); }
static void reduce_scatter(long i) { MPI_Reduce_scatter(sendbuf, recvbuf, counts, D, MPI_SUM, WORLD); }
static void reduce_scatter_block(long i) { MPI_Reduce_scatter_block(sendbuf, recvbuf, n, D, MPI_SUM, WORLD); }
static void scan(long i) { MPI_Scan(sendbuf, recvbuf, n, D, MPI_SUM, WORLD); }
static void exscan(long i) { MPI_Exscan(sendbuf, recvbuf, n, D, MPI_SUM, WORLD); }

static void iallreduce(long i) {
    for (long k = 0; k < PENDING; k++)
        MPI_Iallreduce((double *)sendbuf + k * n, (double *)recvbuf + k * n, n, D, MPI_SUM, WORLD, &requests[k]);
    MPI_Waitall(PENDING, requests, no_statuses);
}

// sum adds element i of the first `ranks` ranks.
static double sum(int ranks, long i) {
    double total = 0;
    for (int r = 0; r < ranks; r++) total += value(r, i);
    return total;
}

// The last root of a loop is always the last rank.
static double from_last_other(long i) { return value(rank == size - 1 ? size - 2 : size - 1, i); }
static double scattered(long i) { return value(size - 1, (long)rank * n + i); }
static double transposed(long i) { return value(i / n, (long)rank * n + i % n); }
static double summed(long i) { return sum(size, i); }
static double summed_block(long i) { return sum(size, (long)rank * n + i); }
static double summed_through(long i) { return sum(rank + 1, i); }
static double summed_before(long i) { return rank == 0 ? UNDEFINED : sum(rank, i); }

#define WITH_LISTS .open = make_lists, .close = free_lists

const struct kernel collective_kernels[] = {
    {"barrier", DOUBLES, 0, 0, barrier, NULL},
    {"bcast", DOUBLES, 1, 1, bcast, from_last_other},
    {"gather", DOUBLES, 1, PER_RANK, gather, gathered},
    {"gatherv", DOUBLES, 1, PER_RANK, gatherv, gathered, WITH_LISTS},
    {"scatter", DOUBLES, PER_RANK, 1, scatter, scattered},
    {"scatterv", DOUBLES, PER_RANK, 1, scatterv, scattered, WITH_LISTS},
    {"allgather", DOUBLES, 1, PER_RANK, allgather, gathered},
    {"allgatherv", DOUBLES, 1, PER_RANK, allgatherv, gathered, WITH_LISTS},
    {"alltoall", DOUBLES, PER_RANK, PER_RANK, alltoall, transposed},
    {"alltoallv", DOUBLES, PER_RANK, PER_RANK, alltoallv, transposed, WITH_LISTS},
    {"alltoallw", DOUBLES, PER_RANK, PER_RANK, alltoallw, transposed, WITH_LISTS},
    {"reduce", DOUBLES, 1, 1, reduce, summed},
    {"allreduce", DOUBLES, 1, 1, allreduce, summed},
    {"reducescatter", DOUBLES, PER_RANK, 1, reduce_scatter, summed_block, WITH_LISTS},
    {"reducescatterblock", DOUBLES, PER_RANK, 1, reduce_scatter_block, summed_block},
    {"scan", DOUBLES, 1, 1, scan, summed_through},
    {"exscan", DOUBLES, 1, 1, exscan, summed_before},
    {"iallreduce", DOUBLES, PENDING, PENDING, iallreduce, summed},
    {"userop", DOUBLES, 1, 1, allreduce_own, summed, .open = make_op, .close = free_op},
    {NULL},
};
