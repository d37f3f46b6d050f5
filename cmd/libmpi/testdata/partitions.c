// Asserts that a partitioned receive may have more room than the send fills. It runs on two ranks.
#include <assert.h>
#include <mpi.h>
#include <stdio.h>

#define WORLD MPI_COMM_WORLD

enum { PIECES = 4, PIECE = 3, SENT = PIECES * PIECE, PARTITIONS = 3, ROOM = 64 };

// The last piece leaves only when the receiver has seen the others.
static void send(void) {
	int data[SENT];
	MPI_Request request;
	for (int i = 0; i < SENT; i++) data[i] = i + 1;
	MPI_Psend_init(data, PIECES, PIECE, MPI_INT, 1, 0, WORLD, MPI_INFO_NULL, &request);
	MPI_Start(&request);
	MPI_Pready_range(0, PIECES - 2, request);
	MPI_Barrier(WORLD);
	MPI_Pready(PIECES - 1, request);
	MPI_Wait(&request, MPI_STATUS_IGNORE);
	MPI_Request_free(&request);
}

// A partition holds 8 ints, step apart, in items of so many each.
static void receive(int each, int step) {
	int room[ROOM] = {0}, arrived = 0, count;
	MPI_Datatype spaced, item;
	MPI_Request request;
	MPI_Status status;
	MPI_Type_create_resized(MPI_INT, 0, step * sizeof(int), &spaced);
	MPI_Type_contiguous(each, spaced, &item);
	MPI_Type_commit(&item);
	MPI_Precv_init(room, PARTITIONS, 8 / each, item, 0, 0, WORLD, MPI_INFO_NULL, &request);
	MPI_Start(&request);
	while (!arrived) MPI_Parrived(request, 0, &arrived);
	for (int i = 0; i < 8; i++) assert(room[i * step] == i + 1);
	MPI_Parrived(request, 1, &arrived);
	assert(!arrived);
	MPI_Parrived(request, 2, &arrived); // nothing is to come there
	assert(arrived);
	MPI_Barrier(WORLD);
	MPI_Wait(&request, &status);
	MPI_Get_elements(&status, item, &count);
	assert(count == SENT);
	for (int i = 0; i < ROOM; i++) assert(room[i] == (i % step == 0 && i < SENT * step ? i / step + 1 : 0));
	MPI_Request_free(&request);
	MPI_Type_free(&item);
	MPI_Type_free(&spaced);
}

static void receive_too_few(void) {
	int room[SENT - 1];
	MPI_Request request;
	MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
	MPI_Precv_init(room, 1, SENT - 1, MPI_INT, 0, 0, WORLD, MPI_INFO_NULL, &request);
	MPI_Start(&request);
	MPI_Barrier(WORLD);
	assert(MPI_Wait(&request, MPI_STATUS_IGNORE) == MPI_ERR_TRUNCATE);
	MPI_Request_free(&request);
}

int main(void) {
	int rank;
	MPI_Init(NULL, NULL);
	MPI_Comm_rank(WORLD, &rank);
	for (int each = 1; each <= 8; each *= 2)
		for (int step = 1; step <= 2; step++) rank == 0 ? send() : receive(each, step);
	rank == 0 ? send() : receive_too_few();
	MPI_Finalize();
	printf("rank %d passed\n", rank);
}
