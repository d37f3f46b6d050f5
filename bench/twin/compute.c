// Kernels that compute between the start of an exchange and its wait.
#include "twin.h"

// One step's arithmetic takes about 2 ms, in pieces that most interruptions miss.
enum { PIECES = 100, PIECE_LENGTH = 10000 };

static volatile uint64_t seed; // volatile: keeps the arithmetic between the calls around it

// piece is a chain in which each result needs the last, which leaves a compiler little to choose.
static void piece(void) {
    uint64_t x = seed;
    for (int i = 0; i < PIECE_LENGTH; i++) x = (x ^ x >> 29) * 0x2545f4914f6cdd1d;
    seed = x + 1;
}

static void compute_between(long i) {
    start_ring();
    for (int k = 0; k < PIECES; k++) piece();
    MPI_Waitall(2, requests, no_statuses);
}

static int ascending(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static double median(double *values, int count) {
    qsort(values, count, sizeof *values, ascending);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

// arithmetic_alone goes by the median piece, so that it leaves out a library's threads even if they never rest.
static double arithmetic_alone(void) {
    double seconds[PIECES];
    for (int k = 0; k < PIECES; k++) {
        double start = now();
        piece();
        seconds[k] = now() - start;
    }
    return median(seconds, PIECES) * PIECES;
}

// measure_relative gives, in place of seconds, a step's time over that of its arithmetic alone.
static double measure_relative(const struct kernel *k, int bytes) {
    enum { SLICES = 11, STEPS = 4 };
    double ratios[SLICES];
    prepare(k, bytes);
    for (int i = 0; i < SLICES; i++) {
        double alone = arithmetic_alone();
        MPI_Allreduce(MPI_IN_PLACE, &alone, 1, D, MPI_MAX, WORLD);
        ratios[i] = checked_loop(k, STEPS) / alone;
    }
    release(k);
    return median(ratios, SLICES);
}

const struct kernel compute_kernels[] = {
    {"compute", BYTES, 1, 1, compute_between, from_left},
    {"compute-relative", BYTES, 1, 1, compute_between, from_left, .measure = measure_relative},
    {NULL},
};
