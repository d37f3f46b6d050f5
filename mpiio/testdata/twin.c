// The C twin of ../twin_test.go: the same data through the same views, for
// another MPI library to write. Change the two together.
//
// Each argument is VIEW.ACCESS.DATAREP, and is the name of the file to write.
#include <mpi.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { DISP = 24, FIRST = 7, SECOND = 33 };

struct record {
    int32_t id;
    double mass;
    int16_t spin;
};

static int rank, size;

// A layout is a view, and the type of the elements in memory.
struct layout {
    MPI_Datatype etype, filetype, element;
};

static MPI_Datatype resized(MPI_Datatype t, MPI_Aint extent) {
    MPI_Type_create_resized(t, 0, extent, &t);
    return t;
}

static MPI_Datatype fields(MPI_Aint id, MPI_Aint mass, MPI_Aint spin) {
    MPI_Datatype t;
    MPI_Type_create_struct(3, (int[]){1, 1, 1}, (MPI_Aint[]){id, mass, spin},
                           (MPI_Datatype[]){MPI_INT32_T, MPI_DOUBLE, MPI_INT16_T}, &t);
    return t;
}

// layout_of returns the named view of rank r. No two ranks' views overlap.
static struct layout layout_of(const char *view, int r) {
    MPI_Datatype e = MPI_DATATYPE_NULL, t;
    if (!strcmp(view, "vector")) {
        MPI_Type_vector(3, 2, 2 * size + 1, e = MPI_INT32_T, &t);
        MPI_Type_create_hindexed(1, (int[]){1}, (MPI_Aint[]){8 * r}, t, &t);
        t = resized(t, 12 * (2 * size + 1));
    } else if (!strcmp(view, "subarray")) {
        MPI_Type_create_subarray(3, (int[]){3, 2 * size, 5}, (int[]){2, 2, 3}, (int[]){1, 2 * r, 1}, MPI_ORDER_C, e = MPI_DOUBLE, &t);
    } else if (!strcmp(view, "fortran")) {
        MPI_Type_create_subarray(2, (int[]){3 * size, 4}, (int[]){3, 3}, (int[]){3 * r, 1}, MPI_ORDER_FORTRAN, e = MPI_FLOAT, &t);
    } else if (!strcmp(view, "darray")) {
        MPI_Type_create_darray(size, r, 2, (int[]){5, 11}, (int[]){MPI_DISTRIBUTE_BLOCK, MPI_DISTRIBUTE_CYCLIC},
                               (int[]){MPI_DISTRIBUTE_DFLT_DARG, 2}, (int[]){size / 2, 2}, MPI_ORDER_C, e = MPI_INT64_T, &t);
    } else if (!strcmp(view, "indexed")) {
        MPI_Type_indexed(3, (int[]){1, 3, 2}, (int[]){r, size + 3 * r, 5 * size + 2 * r}, e = MPI_INT16_T, &t);
        t = resized(t, 16 * size);
    } else if (!strcmp(view, "resized")) {
        MPI_Type_create_hindexed(1, (int[]){1}, (MPI_Aint[]){8 * r}, e = MPI_DOUBLE, &t);
        t = resized(t, 8 * size + 8);
    } else if (!strcmp(view, "struct")) {
        t = resized(fields(16 * r, 16 * r + 4, 16 * r + 14), 16 * size);
        return (struct layout){resized(fields(0, 4, 14), 16), t, fields(0, 8, 16)};
    } else {
        MPI_Abort(MPI_COMM_WORLD, 2);
    }
    return (struct layout){e, t, e};
}

// put stores element i of this rank's data.
static void put(void *buf, MPI_Datatype element, int i) {
    int v = 1000 * (rank + 1) + i;
    if (element == MPI_INT16_T) ((int16_t *)buf)[i] = -v;
    else if (element == MPI_INT32_T) ((int32_t *)buf)[i] = -v;
    else if (element == MPI_INT64_T) ((int64_t *)buf)[i] = -v;
    else if (element == MPI_FLOAT) ((float *)buf)[i] = -v;
    else if (element == MPI_DOUBLE) ((double *)buf)[i] = -v;
    else ((struct record *)buf)[i] = (struct record){v, v / 7.0, -v};
}

// convert turns n records into external32 in place, field by field, and returns
// their new type. MPICH 5.0.2 crashes if it is given a struct of mixed types to convert.
static MPI_Datatype convert(struct record *buf, int n) {
    MPI_Aint at = 0, room = n * sizeof *buf;
    for (int i = 0; i < n; i++) {
        struct record r = buf[i];
        MPI_Pack_external("external32", &r.id, 1, MPI_INT32_T, buf, room, &at);
        MPI_Pack_external("external32", &r.mass, 1, MPI_DOUBLE, buf, room, &at);
        MPI_Pack_external("external32", &r.spin, 1, MPI_INT16_T, buf, room, &at);
    }
    MPI_Datatype t;
    MPI_Type_contiguous(at / n, MPI_BYTE, &t);
    MPI_Type_commit(&t);
    return t;
}

static void write_file(const char *name) {
    char view[16], access[16], datarep[16];
    if (sscanf(name, "%15[^.].%15[^.].%15s", view, access, datarep) != 3) MPI_Abort(MPI_COMM_WORLD, 2);
    int ordered = !strcmp(access, "ordered"); // the shared pointer needs one view on all ranks
    struct layout l = layout_of(view, ordered ? size - 1 : rank);
    MPI_Type_commit(&l.etype);
    MPI_Type_commit(&l.filetype);
    MPI_Type_commit(&l.element);

    struct record buf[FIRST + SECOND + size]; // the largest element
    for (int i = 0; i < FIRST + SECOND + rank; i++) put(buf, l.element, i);
    if (!strcmp(view, "struct") && !strcmp(datarep, "external32")) l.element = convert(buf, FIRST + SECOND + rank);
    MPI_Aint lb, extent;
    MPI_Type_get_extent(l.element, &lb, &extent);

    int (*write)(MPI_File, const void *, int, MPI_Datatype, MPI_Status *) =
        ordered ? MPI_File_write_ordered : !strcmp(access, "collective") ? MPI_File_write_all : MPI_File_write;
    MPI_File f;
    MPI_File_open(MPI_COMM_WORLD, name, MPI_MODE_RDWR, MPI_INFO_NULL, &f);
    MPI_File_set_view(f, DISP, l.etype, l.filetype, datarep, MPI_INFO_NULL);
    write(f, buf, FIRST, l.element, MPI_STATUS_IGNORE);
    write(f, (char *)buf + FIRST * extent, SECOND + rank, l.element, MPI_STATUS_IGNORE);
    MPI_File_close(&f);
}

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);
    for (int a = 1; a < argc; a++) write_file(argv[a]);
    MPI_Finalize();
    return 0;
}
