#include "twin.h"

static int query(void *state, MPI_Status *status) {
	MPI_Status_set_elements(status, MPI_INT, 3);
	MPI_Status_set_cancelled(status, 0);
	status->MPI_SOURCE = status->MPI_TAG = *(int *)state;
	return MPI_SUCCESS;
}
static int release(void *state) { return ++*(int *)state, MPI_SUCCESS; }
static int cancel(void *state, int complete) { return MPI_SUCCESS; }

static void layouts(void) {
	int a = 10 + rank, b[3] = {20, 21, 22}, got[8] = {0}, count, elements;
	MPI_Aint places[2];
	MPI_Datatype absolute, pair;
	MPI_Status status;
	MPI_Get_address(&a, &places[0]);
	MPI_Get_address(&b[1], &places[1]);
	MPI_Type_create_hindexed(2, (int[]){1, 2}, places, MPI_INT, &absolute);
	MPI_Type_vector_c(2, 1, 2, MPI_INT, &pair);
	MPI_Type_commit(&absolute);
	MPI_Type_commit(&pair);
	MPI_Sendrecv(MPI_BOTTOM, 1, absolute, peer, 1, got, 2, pair, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &status);
	MPI_Get_count(&status, pair, &count);
	MPI_Get_elements(&status, pair, &elements);
	show("from MPI_BOTTOM", 8, got);
	SHOW("its status", status.MPI_SOURCE, status.MPI_TAG, count, elements);
	MPI_Type_free(&absolute);
	MPI_Type_free(&pair);
}

static void requests(void) {
	int out[4] = {rank, 1, 2, 3}, in[4] = {0}, index, flag, state = 5, size;
	MPI_Request r[2];
	MPI_Status s[2];
	MPI_Recv_init(in, 4, MPI_INT, peer, 2, WORLD, &r[0]);
	MPI_Ssend_init(out, 4, MPI_INT, peer, 2, WORLD, &r[1]);
	for (; out[3] < 5; out[3]++) {
		MPI_Startall(2, r);
		MPI_Waitall(2, r, s);
		show("persistent", 4, in);
	}
	MPI_Waitany(2, r, &index, s);
	SHOW("inactive", index, s[0].MPI_SOURCE, s[0].MPI_TAG);
	MPI_Request_free(&r[0]);
	MPI_Request_free(&r[1]);

	MPI_Irecv(in, 1, MPI_INT, peer, 99, WORLD, r);
	MPI_Cancel(r);
	MPI_Wait(r, s);
	MPI_Test_cancelled(s, &flag);
	SHOW("cancelled", flag, r[0] == MPI_REQUEST_NULL);

	MPI_Grequest_start(query, release, cancel, &state, r);
	MPI_Grequest_complete(r[0]);
	MPI_Wait(r, s);
	MPI_Get_count(s, MPI_INT, &size);
	SHOW("generalized", s[0].MPI_TAG, size, state);

	MPI_Psend_init(out, 2, 2, MPI_INT, peer, 3, WORLD, MPI_INFO_NULL, &r[0]);
	MPI_Precv_init(in, 4, 1, MPI_INT, peer, 3, WORLD, MPI_INFO_NULL, &r[1]);
	MPI_Startall(2, r);
	MPI_Pready_range(0, 1, r[0]);
	MPI_Waitall(2, r, MPI_STATUSES_IGNORE);
	show("partitioned", 4, in);
	MPI_Request_free(&r[0]);
	MPI_Request_free(&r[1]);
}

static void errors(void) {
	char room[1024], *detached;
	int out[2] = {rank, 9}, in = 0, size;
	MPI_Message message;
	MPI_Request request;
	MPI_Status status;
	MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
	MPI_Buffer_attach(room, sizeof room);
	MPI_Bsend(out, 2, MPI_INT, peer, 4, WORLD);
	MPI_Mprobe(peer, 4, WORLD, &message, &status);
	MPI_Imrecv(out, 2, MPI_INT, &message, &request);
	MPI_Wait(&request, &status);
	MPI_Buffer_detach(&detached, &size);
	SHOW("buffered", out[0], detached == room, size, message == MPI_MESSAGE_NULL);
	SHOW("refusals", class_of(MPI_Send(out, 1, MPI_INT, 5, 0, WORLD)), class_of(MPI_Isend(out, 1, MPI_INT, peer, -7, WORLD, &request)),
	     class_of(MPI_Recv(&in, -1, MPI_INT, peer, 0, WORLD, &status)), class_of(MPI_Send(NULL, 1, MPI_INT, peer, 0, WORLD)));
	MPI_Recv(&in, 1, MPI_INT, MPI_PROC_NULL, 0, WORLD, &status);
	SHOW("from nobody", status.MPI_SOURCE, status.MPI_TAG);
}

static void body(void) {
	layouts();
	requests();
	errors();
}
