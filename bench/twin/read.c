// Kernels that read through a view of a file in which the ranks' runs take turns.
#include "twin.h"

enum { RUN = 4 }; // doubles of one rank that lie side by side

static MPI_File file;
static char dir[PATH_SIZE], name[PATH_SIZE + 16];

// write_interleaved writes without the library under test.
static void write_interleaved(void) {
    FILE *out = fopen(name, "wb");
    if (!out) fail("cannot make the file");
    for (long i = 0; i < (long)n * size; i++) {
        long run = i / RUN;
        double element = value(run % size, run / size * RUN + i % RUN);
        fwrite(&element, sizeof element, 1, out);
    }
    if (fclose(out)) fail("cannot write the file");
}

static void open_interleaved(void) {
    if (n % RUN) fail("needs whole runs");
    make_scratch(dir);
    snprintf(name, sizeof name, "%s/interleaved", dir);
    if (rank == 0) write_interleaved();
    MPI_Barrier(WORLD);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);
    MPI_File_open(WORLD, name, MPI_MODE_RDONLY, MPI_INFO_NULL, &file);
    MPI_Datatype mine;
    MPI_Type_vector(n / RUN, RUN, RUN * size, D, &mine);
    MPI_Type_commit(&mine);
    MPI_File_set_view(file, rank * RUN * sizeof(double), D, mine, "native", MPI_INFO_NULL);
    MPI_Type_free(&mine);
}

static void close_interleaved(void) {
    MPI_File_close(&file);
    remove_file(name);
    if (rank == 0) rmdir(dir);
}

static void read_at(long i) { MPI_File_read_at(file, 0, recvbuf, n, D, MPI_STATUS_IGNORE); }
static void read_at_all(long i) { MPI_File_read_at_all(file, 0, recvbuf, n, D, MPI_STATUS_IGNORE); }

static double own(long i) { return value(rank, i); }

const struct kernel read_kernels[] = {
    {"readview", DOUBLES, 0, 1, read_at, own, .open = open_interleaved, .close = close_interleaved},
    {"readviewall", DOUBLES, 0, 1, read_at_all, own, .open = open_interleaved, .close = close_interleaved},
    {NULL},
};
