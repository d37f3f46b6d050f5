// Reads, times and checks a generated program: the twin of bench/program/run.go.
#include "program.h"

enum { COMMS = 4, WILDCARD = -1, BSEND_ROOM = 4 << 20 };

static MPI_Comm comms[COMMS];

static void make_comms(void) {
    comms[0] = WORLD;
    MPI_Comm_dup(WORLD, &comms[1]);
    MPI_Comm_split(WORLD, 0, size - rank, &comms[2]);
    MPI_Cart_create(WORLD, 1, &size, (int[]){1}, 0, &comms[3]);
}

static struct call read_call(FILE *in) {
    struct call c;
    char name[32];
    if (fscanf(in, "%31s %d %d %d %d", name, &c.peer, &c.source, &c.tag, &c.block) != 5) fail("cannot read a call");
    c.op = find_op(name);
    if (c.source == WILDCARD) c.source = MPI_ANY_SOURCE;
    if (c.tag == WILDCARD) c.tag = MPI_ANY_TAG;
    return c;
}

// read_step keeps only this rank's part.
static void read_step(FILE *in, struct step *s) {
    int comm, stride;
    int fields = fscanf(in, " step %63s %d %15s %d %d %d %d", s->kind, &comm, s->resource, &s->repeat, &s->n, &stride, &s->blocks);
    if (fields != 7 || comm < 0 || comm >= COMMS) fail("cannot read a step");
    s->span = s->n * stride;
    s->comm = comms[comm];
    MPI_Comm_rank(s->comm, &s->rank);
    for (int r = 0; r < size; r++) {
        long long checksum;
        int setup, timed;
        if (fscanf(in, " part %lld %d %d", &checksum, &setup, &timed) != 3) fail("cannot read a part");
        if (r != s->rank) {
            for (int i = 0; i < setup + timed; i++) read_call(in);
            continue;
        }
        s->checksum = checksum;
        s->setup_calls = setup;
        s->all_calls = setup + timed;
        s->calls = malloc((s->all_calls + 1) * sizeof *s->calls);
        if (!s->calls) fail("out of memory");
        for (int i = 0; i < s->all_calls; i++) s->calls[i] = read_call(in);
    }
}

static struct step *read_program(int seed, int *rounds, int *count) {
    char name[PATH_SIZE];
    snprintf(name, sizeof name, "%s/%d.program", temporary_folder(), seed);
    FILE *in = fopen(name, "r");
    if (!in) fail("cannot open the description");
    int version, ranks;
    if (fscanf(in, "tutti-program %d %d %d %d", &version, &ranks, rounds, count) != 4 || version != 1) fail("not a description of version 1");
    if (ranks != size) fail("the program is for another number of ranks");
    struct step *steps = allocate(*count * sizeof *steps);
    for (int i = 0; i < *count; i++) read_step(in, &steps[i]);
    fclose(in);
    return steps;
}

static void run_step(struct step *s) {
    for (int again = 0; again < s->repeat; again++)
        for (int i = s->setup_calls; i < s->all_calls; i++) make_call(s, &s->calls[i]);
}

// time_rounds gives the seconds of one round on the slowest rank, then of each step as a mean over ranks.
// A barrier ends each round, so that a wildcard cannot take a message of the next.
static void time_rounds(struct step *steps, int count, int rounds, double *seconds) {
    memset(seconds, 0, (1 + count) * sizeof *seconds);
    MPI_Barrier(WORLD);
    double start = now();
    for (int round = 0; round < rounds; round++) {
        double last = now();
        for (int i = 0; i < count; i++) {
            run_step(&steps[i]);
            double end = now();
            seconds[1 + i] += (end - last) / (rounds * size);
            last = end;
        }
        MPI_Barrier(WORLD);
    }
    seconds[0] = (now() - start) / rounds;
    MPI_Allreduce(MPI_IN_PLACE, seconds, 1, D, MPI_MAX, WORLD);
    MPI_Allreduce(MPI_IN_PLACE, seconds + 1, count, D, MPI_SUM, WORLD);
}

static void check_step(const struct step *s, int i) {
    char why[128];
    snprintf(why, sizeof why, "step %d, %s, left wrong data", i, s->kind);
    if (!step_is_correct(s)) fail(why);
}

void run_program(int seed) {
    char dir[PATH_SIZE], name[PATH_SIZE + 16];
    make_scratch(dir);
    make_comms();
    MPI_Op_create(add_doubles, 1, &program_op);
    void *room = allocate(BSEND_ROOM);
    MPI_Buffer_attach(room, BSEND_ROOM);
    int rounds, count;
    struct step *steps = read_program(seed, &rounds, &count);
    for (int i = 0; i < count; i++) {
        snprintf(name, sizeof name, "%s/%d", dir, i);
        open_step(&steps[i], name);
    }

    double *seconds = allocate((1 + count) * sizeof *seconds);
    time_rounds(steps, count, 1, seconds);
    // So that only the timed rounds can pass the check.
    for (int i = 0; i < count; i++) memset(steps[i].recv, 0, steps[i].blocks * steps[i].span * sizeof(double));
    time_rounds(steps, count, rounds, seconds);
    for (int i = 0; i < count; i++) {
        check_step(&steps[i], i);
        close_step(&steps[i]);
    }
    if (rank == 0) {
        printf("program:%d", seed);
        for (int i = 0; i <= count; i++) printf(" %.6g", seconds[i]);
        printf("\n");
    }

    int bytes;
    MPI_Buffer_detach(&room, &bytes);
    MPI_Op_free(&program_op);
    for (int i = 1; i < COMMS; i++) MPI_Comm_free(&comms[i]);
    MPI_Barrier(WORLD);
    if (rank == 0) rmdir(dir);
    free(room);
    free(seconds);
    free(steps);
}
