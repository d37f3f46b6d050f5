// What the files of the twin share.
#ifndef TWIN_H
#define TWIN_H

#include <mpi.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define BUDGET 0.04 // seconds of timed loop for one measurement
#define UNDEFINED -1.0 // an element to which MPI gives no value
#define WORLD MPI_COMM_WORLD
#define D MPI_DOUBLE

enum { WINDOW = 64, REVERSED = 10000, PENDING = 16, PATH_SIZE = 4096 };
enum { PER_RANK = -1 }; // a buffer of one block for each rank

// A kernel is an operation to time, with the buffers that it needs.
struct kernel {
    const char *name;
    enum { BYTES, LONGS, DOUBLES } element;
    int send_blocks, recv_blocks;
    void (*step)(long i);
    double (*want)(long i); // element i of the receive buffer after a loop
    int fixed;              // elements in a block, where the size is not the caller's to choose

    // Each of these may be null. None is timed.
    void (*open)(void), (*close)(void);   // for what the steps use, beside the buffers
    void (*before)(void), (*after)(void); // around a loop that is checked

    double (*measure)(const struct kernel *k, int bytes); // in place of the usual method
    enum { ANY_ORDER, RANK_ORDER, COLUMNS } layout;       // of the ranks' blocks in a written file
};

// Each list ends with a kernel that has no name.
extern const struct kernel pair_kernels[], poll_kernels[], halo_kernels[], compute_kernels[];
extern const struct kernel collective_kernels[], window_kernels[], write_kernels[], read_kernels[];

// twin.c
extern int rank, size, peer, left, right;
extern MPI_Status *volatile no_statuses; // volatile: gcc takes the constant for an empty array
_Noreturn void fail(const char *why);
double now(void);
void *allocate(size_t bytes);
const char *temporary_folder(void);
void make_scratch(char dir[PATH_SIZE]);
void remove_file(const char *name);

// measure.c: the state of the kernel under way, in which a block is n elements.
extern int n;
extern long last_steps;
extern void *sendbuf, *recvbuf;
extern MPI_Request requests[REVERSED];
void prepare(const struct kernel *k, int bytes);
void release(const struct kernel *k);
double loop(const struct kernel *k, long steps);
double checked_loop(const struct kernel *k, long steps);
long calibrate(const struct kernel *k);
double measure(const struct kernel *k, int bytes);

// collective.c
void add_doubles(void *in, void *inout, int *count, MPI_Datatype *type);

// program.c
void run_program(int seed);

// poll.c
void start_ring(void);

// value is element i of rank r's send buffer. It is never zero, it fits a
// byte, and sums of it are exact.
static inline double value(int r, long i) { return 1 + (i + i / 251 + 17 * r) % 251; }

static inline double from_peer(long i) { return value(peer, i); }
static inline double from_left(long i) { return value(left, i); }
static inline double gathered(long i) { return value(i / n, i % n); }

#endif
