// The calls that a description can name: the twin of bench/program/ops.go.
#include "program.h"

MPI_Op program_op; // a sum that the library cannot recognize

// Each of these finds a message, and receives it into the block of its source.

static double *room_for(struct step *s, const MPI_Status *status) {
    s->probed = status->MPI_SOURCE;
    return s->recv + s->probed * s->span;
}

static void probe(struct step *s, const struct call *c) {
    MPI_Status status;
    MPI_Probe(c->source, c->tag, s->comm, &status);
    MPI_Recv(room_for(s, &status), s->n, D, status.MPI_SOURCE, status.MPI_TAG, s->comm, MPI_STATUS_IGNORE);
}

static void iprobe(struct step *s, const struct call *c) {
    MPI_Status status;
    for (int found = 0; !found;) MPI_Iprobe(c->source, c->tag, s->comm, &found, &status);
    MPI_Recv(room_for(s, &status), s->n, D, status.MPI_SOURCE, status.MPI_TAG, s->comm, MPI_STATUS_IGNORE);
}

static void mprobe(struct step *s, const struct call *c) {
    MPI_Status status;
    MPI_Message message;
    MPI_Mprobe(c->source, c->tag, s->comm, &message, &status);
    MPI_Mrecv(room_for(s, &status), s->n, D, &message, MPI_STATUS_IGNORE);
}

static void improbe(struct step *s, const struct call *c) {
    MPI_Status status;
    MPI_Message message;
    for (int found = 0; !found;) MPI_Improbe(c->source, c->tag, s->comm, &found, &message, &status);
    MPI_Mrecv(room_for(s, &status), s->n, D, &message, MPI_STATUS_IGNORE);
}

static void startall(struct step *s) {
    MPI_Startall(s->persistents, s->persistent);
    for (int i = 0; i < s->persistents; i++) s->pending[s->pendings++] = s->persistent[i];
}

// Each of these completes all pending requests.

static void wait_each(struct step *s) {
    for (int i = 0; i < s->pendings; i++) MPI_Wait(&s->pending[i], MPI_STATUS_IGNORE);
    s->pendings = 0;
}

static void waitall(struct step *s) {
    MPI_Waitall(s->pendings, s->pending, no_statuses);
    s->pendings = 0;
}

static void waitany(struct step *s) {
    for (int i = 0, which; i < s->pendings; i++) MPI_Waitany(s->pendings, s->pending, &which, MPI_STATUS_IGNORE);
    s->pendings = 0;
}

static void waitsome(struct step *s) {
    int done, which[MOST_REQUESTS];
    for (int i = 0; i < s->pendings; i += done) MPI_Waitsome(s->pendings, s->pending, &done, which, no_statuses);
    s->pendings = 0;
}

static void testall(struct step *s) {
    for (int done = 0; !done;) MPI_Testall(s->pendings, s->pending, &done, no_statuses);
    s->pendings = 0;
}

static void testany(struct step *s) {
    int done, which;
    for (int i = 0; i < s->pendings; i += !!done) MPI_Testany(s->pendings, s->pending, &which, &done, MPI_STATUS_IGNORE);
    s->pendings = 0;
}

static void reduce_once(struct step *s, MPI_Comm made) {
    MPI_Allreduce(s->send, s->recv, s->n, D, MPI_SUM, made);
    MPI_Comm_free(&made);
}

static void comm_dup(struct step *s) {
    MPI_Comm made;
    MPI_Comm_dup(s->comm, &made);
    reduce_once(s, made);
}

static void comm_split(struct step *s) {
    MPI_Comm made;
    MPI_Comm_split(s->comm, 0, s->rank, &made);
    reduce_once(s, made);
}

// filled and sink are a call's block in the first and the second half of the target's window.
static MPI_Aint filled(struct step *s, const struct call *c) { return s->bases[c->peer] + (MPI_Aint)c->block * s->span * s->unit; }
static MPI_Aint sink(struct step *s, const struct call *c) { return filled(s, c) + (MPI_Aint)s->blocks * s->span * s->unit; }

static const int64_t zero; // C swaps only integers, so a double goes as its bits

#define TRACK &s->pending[s->pendings++]
#define KEEP &s->persistent[s->persistents++]

// OPS gives X each op's name and its statement, in the scope of make_call.
#define OPS(X) \
    X(send, MPI_Send(out, count, type, c->peer, c->tag, comm)) \
    X(ssend, MPI_Ssend(out, count, type, c->peer, c->tag, comm)) \
    X(bsend, MPI_Bsend(out, count, type, c->peer, c->tag, comm)) \
    X(rsend, MPI_Rsend(out, count, type, c->peer, c->tag, comm)) \
    X(isend, MPI_Isend(out, count, type, c->peer, c->tag, comm, TRACK)) \
    X(issend, MPI_Issend(out, count, type, c->peer, c->tag, comm, TRACK)) \
    X(send_init, MPI_Send_init(out, count, type, c->peer, c->tag, comm, KEEP)) \
    X(recv, MPI_Recv(in, count, type, c->source, c->tag, comm, &status)) \
    X(irecv, MPI_Irecv(in, count, type, c->source, c->tag, comm, TRACK)) \
    X(recv_init, MPI_Recv_init(in, count, type, c->source, c->tag, comm, KEEP)) \
    X(sendrecv, MPI_Sendrecv(out, count, type, c->peer, c->tag, in, count, type, c->source, c->tag, comm, &status)) \
    X(probe, probe(s, c)) \
    X(iprobe, iprobe(s, c)) \
    X(mprobe, mprobe(s, c)) \
    X(improbe, improbe(s, c)) \
    X(reply, MPI_Send(s->recv + s->probed * n, n, D, s->probed, c->tag, comm)) \
    X(startall, startall(s)) \
    X(wait, wait_each(s)) \
    X(waitall, waitall(s)) \
    X(waitany, waitany(s)) \
    X(waitsome, waitsome(s)) \
    X(testall, testall(s)) \
    X(testany, testany(s)) \
    X(barrier, MPI_Barrier(comm)) \
    X(ibarrier, MPI_Ibarrier(comm, TRACK)) \
    X(bcast, MPI_Bcast(s->rank == c->peer ? out : in, n, D, c->peer, comm)) \
    X(ibcast, MPI_Ibcast(s->rank == c->peer ? out : in, n, D, c->peer, comm, TRACK)) \
    X(reduce, MPI_Reduce(out, in, n, D, MPI_SUM, c->peer, comm)) \
    X(reduce_own, MPI_Reduce(out, in, n, D, program_op, c->peer, comm)) \
    X(ireduce, MPI_Ireduce(out, in, n, D, MPI_SUM, c->peer, comm, TRACK)) \
    X(allreduce, MPI_Allreduce(out, in, n, D, MPI_SUM, comm)) \
    X(allreduce_own, MPI_Allreduce(out, in, n, D, program_op, comm)) \
    X(iallreduce, MPI_Iallreduce(out, in, n, D, MPI_SUM, comm, TRACK)) \
    X(allreduce_init, MPI_Allreduce_init(out, in, n, D, MPI_SUM, comm, MPI_INFO_NULL, KEEP)) \
    X(scan, MPI_Scan(out, in, n, D, MPI_SUM, comm)) \
    X(exscan, MPI_Exscan(out, s->rank == 0 ? s->spare : in, n, D, MPI_SUM, comm)) \
    X(reduce_scatter, MPI_Reduce_scatter(out, in, s->counts, D, MPI_SUM, comm)) \
    X(reduce_scatter_block, MPI_Reduce_scatter_block(out, in, n, D, MPI_SUM, comm)) \
    X(gather, MPI_Gather(out, n, D, in, n, D, c->peer, comm)) \
    X(gatherv, MPI_Gatherv(out, n, D, in, s->counts, s->displs, D, c->peer, comm)) \
    X(scatter, MPI_Scatter(out, n, D, in, n, D, c->peer, comm)) \
    X(scatterv, MPI_Scatterv(out, s->counts, s->displs, D, in, n, D, c->peer, comm)) \
    X(allgather, MPI_Allgather(out, n, D, in, n, D, comm)) \
    X(iallgather, MPI_Iallgather(out, n, D, in, n, D, comm, TRACK)) \
    X(allgatherv, MPI_Allgatherv(out, n, D, in, s->counts, s->displs, D, comm)) \
    X(alltoall, MPI_Alltoall(out, n, D, in, n, D, comm)) \
    X(ialltoall, MPI_Ialltoall(out, n, D, in, n, D, comm, TRACK)) \
    X(alltoallv, MPI_Alltoallv(out, s->counts, s->displs, D, in, s->counts, s->displs, D, comm)) \
    X(neighbor_allgather, MPI_Neighbor_allgather(out, n, D, in, n, D, comm)) \
    X(comm_dup, comm_dup(s)) \
    X(comm_split, comm_split(s)) \
    X(put, MPI_Put(out, count, type, c->peer, sink(s, c), count, type, s->win)) \
    X(rput, MPI_Rput(out, n, D, c->peer, sink(s, c), n, D, s->win, TRACK)) \
    X(get, MPI_Get(in, count, type, c->peer, filled(s, c), count, type, s->win)) \
    X(rget, MPI_Rget(in, n, D, c->peer, filled(s, c), n, D, s->win, TRACK)) \
    X(accumulate, MPI_Accumulate(out, n, D, c->peer, sink(s, c), n, D, MPI_SUM, s->win)) \
    X(get_accumulate, MPI_Get_accumulate(out, n, D, in, n, D, c->peer, sink(s, c), n, D, MPI_SUM, s->win)) \
    X(fetch_and_op, MPI_Fetch_and_op(out, in, D, c->peer, sink(s, c), MPI_SUM, s->win)) \
    X(compare_and_swap, MPI_Compare_and_swap(out, &zero, in, MPI_INT64_T, c->peer, sink(s, c), s->win)) \
    X(fence, MPI_Win_fence(0, s->win)) \
    X(post, MPI_Win_post(s->origins, 0, s->win)) \
    X(start, MPI_Win_start(s->targets, 0, s->win)) \
    X(complete, MPI_Win_complete(s->win)) \
    X(win_wait, MPI_Win_wait(s->win)) \
    X(lock, MPI_Win_lock(MPI_LOCK_EXCLUSIVE, c->peer, 0, s->win)) \
    X(unlock, MPI_Win_unlock(c->peer, s->win)) \
    X(lock_all, MPI_Win_lock_all(0, s->win)) \
    X(unlock_all, MPI_Win_unlock_all(s->win)) \
    X(flush, MPI_Win_flush(c->peer, s->win)) \
    X(write_at, MPI_File_write_at(s->file, (MPI_Offset)c->peer * n, out, n, D, MPI_STATUS_IGNORE)) \
    X(read_at, MPI_File_read_at(s->file, (MPI_Offset)c->peer * n, in, n, D, MPI_STATUS_IGNORE)) \
    X(iwrite_at, MPI_File_iwrite_at(s->file, (MPI_Offset)c->peer * n, out, n, D, TRACK)) \
    X(iread_at, MPI_File_iread_at(s->file, (MPI_Offset)c->peer * n, in, n, D, TRACK)) \
    X(write_at_all, MPI_File_write_at_all(s->file, (MPI_Offset)c->peer * n, out, n, D, MPI_STATUS_IGNORE)) \
    X(read_at_all, MPI_File_read_at_all(s->file, (MPI_Offset)c->peer * n, in, n, D, MPI_STATUS_IGNORE)) \
    X(write_shared, MPI_File_write_shared(s->file, out, n, D, MPI_STATUS_IGNORE)) \
    X(write_ordered, MPI_File_write_ordered(s->file, out, n, D, MPI_STATUS_IGNORE)) \
    X(read_ordered, MPI_File_read_ordered(s->file, in, n, D, MPI_STATUS_IGNORE)) \
    X(seek_shared, MPI_File_seek_shared(s->file, 0, MPI_SEEK_SET))

#define NUMBER(name, statement) OP_##name,
#define NAME(name, statement) #name,
#define CASE(name, statement) case OP_##name: statement; break;

enum { OPS(NUMBER) OP_COUNT };

int find_op(const char *name) {
    static const char *const names[] = {OPS(NAME)};
    for (int op = 0; op < OP_COUNT; op++)
        if (!strcmp(names[op], name)) return op;
    fail("unknown call");
}

void make_call(struct step *s, const struct call *c) {
    double *out = s->send + c->block * s->span, *in = s->recv + c->block * s->span;
    int n = s->n, count = s->count;
    MPI_Datatype type = s->type;
    MPI_Comm comm = s->comm;
    MPI_Status status;
    switch (c->op) { OPS(CASE) }
}
