// The buffers, window and file of one step of a generated program.
#include "program.h"

static int uses(const struct step *s, const char *resource) { return !strcmp(s->resource, resource); }
static long length(const struct step *s) { return (long)s->blocks * s->span; }

static void open_file(struct step *s, const char *name) {
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);
    MPI_File_open(s->comm, name, MPI_MODE_RDWR | MPI_MODE_CREATE | MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL, &s->file);
    if (uses(s, "contiguous")) {
        MPI_File_set_view(s->file, 0, D, D, "native", MPI_INFO_NULL);
        return;
    }
    MPI_Datatype mine;
    MPI_Type_vector(s->n, 1, size, D, &mine);
    MPI_Type_commit(&mine);
    MPI_File_set_view(s->file, s->rank * sizeof(double), D, mine, "native", MPI_INFO_NULL);
    MPI_Type_free(&mine);
}

static void open_window(struct step *s) {
    MPI_Aint half = length(s) * sizeof(double), base = 0;
    s->unit = 1;
    if (uses(s, "allocate")) {
        MPI_Win_allocate(2 * half, sizeof(double), MPI_INFO_NULL, s->comm, &s->exposed, &s->win);
    } else if (uses(s, "shared")) {
        MPI_Win_allocate_shared(2 * half, sizeof(double), MPI_INFO_NULL, s->comm, &s->exposed, &s->win);
    } else if (uses(s, "create")) {
        s->exposed = allocate(2 * half);
        MPI_Win_create(s->exposed, 2 * half, sizeof(double), MPI_INFO_NULL, s->comm, &s->win);
    } else if (uses(s, "dynamic")) {
        s->exposed = allocate(2 * half);
        MPI_Win_create_dynamic(MPI_INFO_NULL, s->comm, &s->win);
        MPI_Win_attach(s->win, s->exposed, 2 * half);
        MPI_Get_address(s->exposed, &base);
        s->unit = sizeof(double);
    } else {
        fail("unknown resource");
    }
    memcpy(s->exposed, s->send, half);
    memset(s->exposed + length(s), 0, half);
    s->bases = allocate(size * sizeof *s->bases);
    MPI_Allgather(&base, 1, MPI_AINT, s->bases, 1, MPI_AINT, s->comm);

    MPI_Group all;
    MPI_Comm_group(s->comm, &all);
    MPI_Group_incl(all, 1, (int[]){(s->rank + size - 1) % size}, &s->origins);
    MPI_Group_incl(all, 1, (int[]){(s->rank + 1) % size}, &s->targets);
    MPI_Group_free(&all);
}

// doubles does not align to pages, which would crowd all steps' short buffers into one set of the cache.
static double *doubles(long count) {
    double *p = calloc(count, sizeof *p);
    if (!p) fail("out of memory");
    return p;
}

// open_step makes what a step needs, and its setup calls.
void open_step(struct step *s, const char *file_name) {
    s->send = doubles(length(s));
    s->recv = doubles(length(s));
    s->spare = doubles(s->n);
    for (long i = 0; i < length(s); i++) s->send[i] = value(s->rank, i);
    s->counts = allocate(2 * size * sizeof *s->counts);
    s->displs = s->counts + size;
    for (int r = 0; r < size; r++) {
        s->counts[r] = s->n;
        s->displs[r] = r * s->n;
    }
    s->type = D;
    s->count = s->n;
    if (s->span > s->n) {
        MPI_Type_vector(s->n, 1, s->span / s->n, D, &s->type);
        MPI_Type_commit(&s->type);
        s->count = 1;
    }
    s->file = MPI_FILE_NULL;
    if (uses(s, "contiguous") || uses(s, "interleaved")) open_file(s, file_name);
    else if (!uses(s, "none")) open_window(s);
    for (int i = 0; i < s->setup_calls; i++) make_call(s, &s->calls[i]);
}

int step_is_correct(const struct step *s) {
    long long sum = 0;
    for (long i = 0; i < length(s); i++) sum += (i + 1) * (long long)s->recv[i];
    for (long i = length(s); s->exposed && i < 2 * length(s); i++) sum += (i + 1) * (long long)s->exposed[i];
    return sum == s->checksum;
}

void close_step(struct step *s) {
    for (int i = 0; i < s->persistents; i++) MPI_Request_free(&s->persistent[i]);
    if (s->type != D) MPI_Type_free(&s->type);
    if (s->file != MPI_FILE_NULL) MPI_File_close(&s->file);
    if (s->exposed) {
        MPI_Win_free(&s->win);
        MPI_Group_free(&s->origins);
        MPI_Group_free(&s->targets);
    }
    if (uses(s, "create") || uses(s, "dynamic")) free(s->exposed);
    free(s->bases);
    free(s->counts);
    free(s->spare);
    free(s->recv);
    free(s->send);
    free(s->calls);
}
