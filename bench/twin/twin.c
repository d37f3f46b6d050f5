// The C twin of the Go package internal/bench, for measuring other MPI
// libraries: the same kernels under the same names, timed by the same method.
// Change the two together.
//
// Each argument is KERNEL:BYTES. For each, rank 0 prints the argument and the
// seconds that one operation took.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define BUDGET 0.04 // seconds of timed loop for one measurement

enum { WINDOW = 64, REVERSED = 10000, PENDING = 16 };

#define WORLD MPI_COMM_WORLD

static int rank, size, peer;
static const char *spec; // the measurement under way

// The state of the kernel under way. A block is n elements: bytes in
// point-to-point kernels, and doubles in the rest.
static int n;
static void *sendbuf, *recvbuf;
static int *counts, *displs, *byte_displs;
static MPI_Datatype *types, every_other;
static MPI_File file;
static MPI_Win win;
static MPI_Request requests[REVERSED];
static MPI_Status *volatile no_statuses = MPI_STATUSES_IGNORE; // volatile: gcc takes the constant for an empty array

static void fail(const char *why) {
    fprintf(stderr, "twin: rank %d: %s: %s\n", rank, spec, why);
    MPI_Abort(WORLD, 1);
    exit(1);
}

// value is element i of rank r's send buffer. It is never zero, it fits a
// byte, and sums of it are exact.
static double value(int r, long i) { return 1 + (i + i / 251 + 17 * r) % 251; }

// sum adds element i of the first `ranks` ranks.
static double sum(int ranks, long i) {
    double total = 0;
    for (int r = 0; r < ranks; r++) total += value(r, i);
    return total;
}

// Point-to-point kernels, for two ranks.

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

// Collective kernels. The root moves on with each call, so that one call
// cannot overlap the next.

#define D MPI_DOUBLE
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
static void reduce_scatter(long i) { MPI_Reduce_scatter(sendbuf, recvbuf, counts, D, MPI_SUM, WORLD); }
static void reduce_scatter_block(long i) { MPI_Reduce_scatter_block(sendbuf, recvbuf, n, D, MPI_SUM, WORLD); }
static void scan(long i) { MPI_Scan(sendbuf, recvbuf, n, D, MPI_SUM, WORLD); }
static void exscan(long i) { MPI_Exscan(sendbuf, recvbuf, n, D, MPI_SUM, WORLD); }

static void iallreduce(long i) {
    for (long k = 0; k < PENDING; k++)
        MPI_Iallreduce((double *)sendbuf + k * n, (double *)recvbuf + k * n, n, D, MPI_SUM, WORLD, &requests[k]);
    MPI_Waitall(PENDING, requests, no_statuses);
}

// File kernels. Every step adds to the end of the file.

static void write_shared(long i) { MPI_File_write_shared(file, sendbuf, n, D, MPI_STATUS_IGNORE); }
static void write_ordered(long i) { MPI_File_write_ordered(file, sendbuf, n, D, MPI_STATUS_IGNORE); }
static void write_all(long i) { MPI_File_write_all(file, sendbuf, n, D, MPI_STATUS_IGNORE); }

// Window kernels, for two ranks. Step i leaves i+1 in the peer's word.

static void put_and_flush(long i) {
    long word = i + 1;
    MPI_Put(&word, 1, MPI_LONG, peer, 0, 1, MPI_LONG, win);
    MPI_Win_flush(peer, win);
}

static long fetch(long operand, MPI_Op op) {
    long old;
    MPI_Fetch_and_op(&operand, &old, MPI_LONG, peer, 0, op, win);
    MPI_Win_flush(peer, win);
    return old;
}

static void fetch_and_add(long i) { fetch(1, MPI_SUM); }

// What element i of the receive buffer holds after a loop, whose last root is
// always the last rank.

#define UNDEFINED -1.0

static double from_peer(long i) { return value(peer, i); }
static double from_first(long i) { return value(0, i); }
static double even_from_peer(long i) { return i % 2 ? 0 : value(peer, i); }
static double repeated_to_second(long i) { return rank == 1 ? value(0, i % n) : 0; }
static double to_second(long i) { return rank == 1 ? value(0, i) : 0; }
static double from_last_other(long i) { return value(rank == size - 1 ? size - 2 : size - 1, i); }
static double gathered(long i) { return value(i / n, i % n); }
static double scattered(long i) { return value(size - 1, (long)rank * n + i); }
static double transposed(long i) { return value(i / n, (long)rank * n + i % n); }
static double summed(long i) { return sum(size, i); }
static double summed_block(long i) { return sum(size, (long)rank * n + i); }
static double summed_through(long i) { return sum(rank + 1, i); }
static double summed_before(long i) { return rank == 0 ? UNDEFINED : sum(rank, i); }

enum { PER_RANK = -1 }; // a buffer of one block for each rank

static const struct kernel {
    const char *name;
    int element; // bytes in an element
    int send_blocks, recv_blocks;
    void (*step)(long i);
    double (*want)(long i);
    enum { NO_FILE, ANY_ORDER, RANK_ORDER, COLUMNS, IN_WINDOW } layout; // of the ranks' blocks in the file
} kernels[] = {
    {"pingpong", 1, 1, 1, pingpong, from_peer},
    {"relay", 1, 1, 1, relay, from_first},
    {"strided", 8, 2, 2, strided, even_from_peer},
    {"window", 1, 1, WINDOW, window, repeated_to_second},
    {"reverse", 1, REVERSED, REVERSED, reverse, to_second},
    {"barrier", 8, 0, 0, barrier, NULL},
    {"bcast", 8, 1, 1, bcast, from_last_other},
    {"gather", 8, 1, PER_RANK, gather, gathered},
    {"gatherv", 8, 1, PER_RANK, gatherv, gathered},
    {"scatter", 8, PER_RANK, 1, scatter, scattered},
    {"scatterv", 8, PER_RANK, 1, scatterv, scattered},
    {"allgather", 8, 1, PER_RANK, allgather, gathered},
    {"allgatherv", 8, 1, PER_RANK, allgatherv, gathered},
    {"alltoall", 8, PER_RANK, PER_RANK, alltoall, transposed},
    {"alltoallv", 8, PER_RANK, PER_RANK, alltoallv, transposed},
    {"alltoallw", 8, PER_RANK, PER_RANK, alltoallw, transposed},
    {"reduce", 8, 1, 1, reduce, summed},
    {"allreduce", 8, 1, 1, allreduce, summed},
    {"reducescatter", 8, PER_RANK, 1, reduce_scatter, summed_block},
    {"reducescatterblock", 8, PER_RANK, 1, reduce_scatter_block, summed_block},
    {"scan", 8, 1, 1, scan, summed_through},
    {"exscan", 8, 1, 1, exscan, summed_before},
    {"iallreduce", 8, PENDING, PENDING, iallreduce, summed},
    {"writeshared", 8, 1, 0, write_shared, NULL, ANY_ORDER},
    {"writeordered", 8, 1, 0, write_ordered, NULL, RANK_ORDER},
    {"writecolumns", 8, 1, 0, write_all, NULL, COLUMNS},
    {"put", 8, 0, 0, put_and_flush, NULL, IN_WINDOW},
    {"fetchandop", 8, 0, 0, fetch_and_add, NULL, IN_WINDOW},
    {NULL},
};

// allocate returns zeroed, page-aligned memory with every page touched.
static void *allocate(size_t bytes) {
    void *p;
    if (posix_memalign(&p, 4096, bytes + 1)) fail("out of memory");
    return memset(p, 0, bytes);
}

// loop returns the slowest rank's time for so many steps, back to back.
static double loop(const struct kernel *k, long steps) {
    MPI_Barrier(WORLD);
    double start = MPI_Wtime();
    for (long i = 0; i < steps; i++) k->step(i);
    double mine = MPI_Wtime() - start, slowest;
    MPI_Allreduce(&mine, &slowest, 1, MPI_DOUBLE, MPI_MAX, WORLD);
    return slowest;
}

// calibrate warms up, and returns the number of steps that fills the budget:
// the same on all ranks, and a whole number of turns of the root.
static long calibrate(const struct kernel *k) {
    loop(k, size); // pays for connections and first use
    for (long turns = 1;; turns *= 2) {
        double seconds = loop(k, turns * size);
        if (seconds >= BUDGET / 4) return (1 + (long)(turns * BUDGET / seconds)) * size;
    }
}

static double measure(const struct kernel *k, int bytes) {
    n = bytes / k->element;
    long send_len = (long)n * (k->send_blocks == PER_RANK ? size : k->send_blocks);
    long recv_len = (long)n * (k->recv_blocks == PER_RANK ? size : k->recv_blocks);
    sendbuf = allocate(send_len * k->element);
    recvbuf = allocate(recv_len * k->element);
    for (long i = 0; i < send_len; i++) {
        if (k->element == 1) ((unsigned char *)sendbuf)[i] = value(rank, i);
        else ((double *)sendbuf)[i] = value(rank, i);
    }
    for (int r = 0; r < size; r++) {
        counts[r] = n;
        displs[r] = r * n;
        byte_displs[r] = r * bytes;
        types[r] = MPI_DOUBLE;
    }
    MPI_Type_vector(n, 1, 2, MPI_DOUBLE, &every_other);
    MPI_Type_commit(&every_other);

    long steps = calibrate(k);
    memset(recvbuf, 0, recv_len * k->element); // so that only the timed loop can pass the check
    double seconds = loop(k, steps);
    for (long i = 0; i < recv_len; i++) {
        double got = k->element == 1 ? ((unsigned char *)recvbuf)[i] : ((double *)recvbuf)[i];
        if (k->want(i) != UNDEFINED && got != k->want(i)) fail("received wrong data");
    }

    MPI_Type_free(&every_other);
    free(sendbuf);
    free(recvbuf);
    return seconds / steps;
}

// open_file makes a file in which each rank's block is so many rows of an array.
static void open_file(const struct kernel *k, const char *name, int rows) {
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);
    MPI_File_open(WORLD, name, MPI_MODE_WRONLY | MPI_MODE_CREATE, MPI_INFO_NULL, &file);
    if (k->layout != COLUMNS) return;
    int width = n / rows;
    MPI_Datatype mine;
    MPI_Type_create_subarray(2, (int[]){rows, width * size}, (int[]){rows, width}, (int[]){0, width * rank}, MPI_ORDER_C, D, &mine);
    MPI_Type_commit(&mine);
    MPI_File_set_view(file, 0, D, mine, "native", MPI_INFO_NULL);
    MPI_Type_free(&mine);
}

// check_file looks for each row of this rank's block, once for each step.
static void check_file(const struct kernel *k, const char *name, int rows, long steps) {
    size_t width = n / rows * sizeof(double);
    char *piece = allocate(width);
    FILE *in = fopen(name, "rb");
    if (!in) fail("cannot read the file");
    long found = 0;
    for (long i = 0; fread(piece, width, 1, in) == 1; i++)
        if (k->layout == ANY_ORDER || i % size == rank) found += !memcmp(piece, (char *)sendbuf + i / size % rows * width, width);
    if (found != steps * rows || ftell(in) != (long)(steps * size * rows * width)) fail("wrote wrong data");
    fclose(in);
    free(piece);
}

// remove_file waits until no rank uses the file.
static void remove_file(const char *name) {
    MPI_Barrier(WORLD);
    if (rank == 0 && remove(name)) fail("cannot remove the file");
}

// measure_file opens, closes and checks outside the timed loop: closing may wait for the storage.
static double measure_file(const struct kernel *k, int bytes) {
    n = bytes / k->element / (k->layout == COLUMNS ? size : 1);
    if (n < 1) fail("less than a double for each rank");
    int rows = 1;
    while (k->layout == COLUMNS && n % (2 * rows) == 0 && 4L * rows * rows <= n) rows *= 2;
    sendbuf = allocate(n * sizeof(double));
    for (long i = 0; i < n; i++) ((double *)sendbuf)[i] = value(rank, i);

    char dir[4096], name[sizeof dir + 16];
    snprintf(dir, sizeof dir, "%s/twin-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    if (rank == 0 && !mkdtemp(dir)) fail("cannot make a temporary folder");
    MPI_Bcast(dir, sizeof dir, MPI_CHAR, 0, WORLD);

    snprintf(name, sizeof name, "%s/warm-up", dir);
    open_file(k, name, rows);
    long steps = calibrate(k);
    MPI_File_set_size(file, 0); // leaves nothing for the storage to do during the timed loop
    MPI_File_close(&file);
    remove_file(name);

    snprintf(name, sizeof name, "%s/timed", dir);
    open_file(k, name, rows);
    double seconds = loop(k, steps);
    MPI_File_close(&file);
    MPI_Barrier(WORLD);
    check_file(k, name, rows, steps);
    remove_file(name);
    if (rank == 0) rmdir(dir);
    free(sendbuf);
    return seconds / steps;
}

static double measure_window(const struct kernel *k) {
    long *mine;
    MPI_Win_allocate(4096, sizeof *mine, MPI_INFO_NULL, WORLD, &mine, &win); // keeps the words in different cache lines
    MPI_Win_lock_all(0, win);
    long steps = calibrate(k);
    fetch(0, MPI_REPLACE);
    double seconds = loop(k, steps);
    if (fetch(0, MPI_NO_OP) != steps) fail("left wrong data");
    MPI_Win_unlock_all(win);
    MPI_Win_free(&win);
    return seconds / steps;
}

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(WORLD, &rank);
    MPI_Comm_size(WORLD, &size);
    peer = rank ^ 1;
    counts = allocate(size * sizeof *counts);
    displs = allocate(size * sizeof *displs);
    byte_displs = allocate(size * sizeof *byte_displs);
    types = allocate(size * sizeof *types);

    for (int a = 1; a < argc; a++) {
        spec = argv[a];
        char name[32];
        int bytes;
        if (sscanf(spec, "%31[^:]:%d", name, &bytes) != 2 || bytes < 0) fail("want KERNEL:BYTES");
        const struct kernel *k = kernels;
        while (k->name && strcmp(k->name, name)) k++;
        if (!k->name) fail("no such kernel");
        double seconds = k->layout == NO_FILE ? measure(k, bytes) : k->layout == IN_WINDOW ? measure_window(k) : measure_file(k, bytes);
        if (rank == 0) printf("%s %.6g\n", spec, seconds);
    }
    MPI_Finalize();
    return 0;
}
