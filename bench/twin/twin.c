// The C twin of the Go package internal/bench, for measuring other MPI
// libraries: the same kernels under the same names, timed by the same method.
// Change the two together.
//
// Each argument is KERNEL:BYTES. For each, rank 0 prints the argument and the
// seconds that one operation took. For program:SEED it runs the description
// $TMPDIR/SEED.program, and prints the seconds of a round and of each step.
#include "twin.h"

int rank, size, peer, left, right;
MPI_Status *volatile no_statuses = MPI_STATUSES_IGNORE;

static const char *spec; // the measurement under way

void fail(const char *why) {
    fprintf(stderr, "twin: rank %d: %s: %s\n", rank, spec, why);
    MPI_Abort(WORLD, 1);
    exit(1);
}

// now reads the clock without the library under test.
double now(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec + t.tv_nsec * 1e-9;
}

// allocate returns zeroed, page-aligned memory with every page touched.
void *allocate(size_t bytes) {
    void *p;
    if (posix_memalign(&p, 4096, bytes + 1)) fail("out of memory");
    return memset(p, 0, bytes);
}

const char *temporary_folder(void) { return getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp"; }

// make_scratch makes a folder that all ranks share.
void make_scratch(char dir[PATH_SIZE]) {
    snprintf(dir, PATH_SIZE, "%s/twin-XXXXXX", temporary_folder());
    if (rank == 0 && !mkdtemp(dir)) fail("cannot make a temporary folder");
    MPI_Bcast(dir, PATH_SIZE, MPI_CHAR, 0, WORLD);
}

// remove_file waits until no rank uses the file.
void remove_file(const char *name) {
    MPI_Barrier(WORLD);
    if (rank == 0 && remove(name)) fail("cannot remove the file");
}

static const struct kernel *find_kernel(const char *name) {
    const struct kernel *lists[] = {pair_kernels,       poll_kernels,   halo_kernels,  compute_kernels,
                                    collective_kernels, window_kernels, write_kernels, read_kernels};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        for (const struct kernel *k = lists[i]; k->name; k++)
            if (!strcmp(k->name, name)) return k;
    fail("no such kernel");
}

static void run_kernel(void) {
    char name[32];
    int bytes;
    if (sscanf(spec, "%31[^:]:%d", name, &bytes) != 2 || bytes < 0) fail("want KERNEL:BYTES");
    const struct kernel *k = find_kernel(name);
    double seconds = k->measure ? k->measure(k, bytes) : measure(k, bytes);
    if (rank == 0) printf("%s %.6g\n", spec, seconds);
}

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(WORLD, &rank);
    MPI_Comm_size(WORLD, &size);
    peer = rank ^ 1;
    left = (rank + size - 1) % size;
    right = (rank + 1) % size;
    for (int a = 1; a < argc; a++) {
        spec = argv[a];
        int seed;
        if (sscanf(spec, "program:%d", &seed) == 1) run_program(seed);
        else run_kernel();
    }
    MPI_Finalize();
    return 0;
}
