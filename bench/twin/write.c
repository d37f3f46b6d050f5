// Kernels that write. Every step adds to the end of the file.
#include "twin.h"

static MPI_File file;

static void write_shared(long i) { MPI_File_write_shared(file, sendbuf, n, D, MPI_STATUS_IGNORE); }
static void write_ordered(long i) { MPI_File_write_ordered(file, sendbuf, n, D, MPI_STATUS_IGNORE); }
static void write_all(long i) { MPI_File_write_all(file, sendbuf, n, D, MPI_STATUS_IGNORE); }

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

// measure_file opens, closes and checks outside the timed loop: closing may wait for the storage.
static double measure_file(const struct kernel *k, int bytes) {
    n = bytes / sizeof(double) / (k->layout == COLUMNS ? size : 1);
    if (n < 1) fail("less than a double for each rank");
    int rows = 1;
    while (k->layout == COLUMNS && n % (2 * rows) == 0 && 4L * rows * rows <= n) rows *= 2;
    sendbuf = allocate(n * sizeof(double));
    for (long i = 0; i < n; i++) ((double *)sendbuf)[i] = value(rank, i);

    char dir[PATH_SIZE], name[PATH_SIZE + 16];
    make_scratch(dir);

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

const struct kernel write_kernels[] = {
    {"writeshared", DOUBLES, 1, 0, write_shared, .measure = measure_file, .layout = ANY_ORDER},
    {"writeordered", DOUBLES, 1, 0, write_ordered, .measure = measure_file, .layout = RANK_ORDER},
    {"writecolumns", DOUBLES, 1, 0, write_all, .measure = measure_file, .layout = COLUMNS},
    {NULL},
};
