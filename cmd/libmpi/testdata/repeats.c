// What C answers without a crossing must end as soon as the core would answer otherwise.
#include <assert.h>
#include <mpi.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static int rank;

static int class_of(int code) {
	MPI_Error_class(code, &code);
	return code;
}

static void queries(void) {
	for (int i = 0; i < 40; i++) { // so that each handle comes again
		MPI_Comm comm, stale;
		MPI_Datatype type, freed;
		int got;
		MPI_Comm_split(MPI_COMM_WORLD, i % 3 ? 0 : rank, i % 3 == 1 ? -rank : rank, &comm);
		MPI_Type_contiguous(i, MPI_INT, &type);
		for (int again = 0; again < 2; again++) {
			assert(MPI_Comm_rank(comm, &got) == MPI_SUCCESS && got == (i % 3 == 0 ? 0 : i % 3 == 1 ? 1 - rank : rank));
			assert(MPI_Comm_size(comm, &got) == MPI_SUCCESS && got == (i % 3 ? 2 : 1));
			assert(MPI_Type_size(type, &got) == MPI_SUCCESS && got == 4 * i);
		}
		assert(class_of(MPI_Comm_rank(comm, NULL)) == MPI_ERR_ARG);
		stale = comm, freed = type;
		MPI_Comm_free(&comm);
		MPI_Type_free(&type);
		assert(class_of(MPI_Comm_rank(stale, &got)) == MPI_ERR_COMM && class_of(MPI_Type_size(freed, &got)) == MPI_ERR_TYPE);
	}
}

static void *send_to_self(void *unused) {
	MPI_Send(NULL, 0, MPI_INT, rank, 3, MPI_COMM_WORLD);
	return unused;
}

static int poll_once(int way, MPI_Request *request) {
	int found = -1, index = 0;
	switch (way) {
	case 0: MPI_Iprobe(MPI_ANY_SOURCE, 3, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE); break;
	case 1: MPI_Test(request, &found, MPI_STATUS_IGNORE); break;
	case 2: MPI_Testall(1, request, &found, MPI_STATUSES_IGNORE); break;
	case 3: MPI_Testsome(1, request, &found, &index, MPI_STATUSES_IGNORE); break;
	default:
		MPI_Testany(1, request, &index, &found, MPI_STATUS_IGNORE);
		assert(index == (found ? 0 : MPI_UNDEFINED));
	}
	return found;
}

// Rank 0 learns through shared memory that a message has been sent. Its very next poll must find that, even
// if the background goroutine has taken it in meanwhile.
static void polls(void) {
	MPI_Win window;
	MPI_Aint size;
	int unit;
	_Atomic int *turn;
	MPI_Win_allocate_shared(rank ? 0 : sizeof *turn, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &turn, &window);
	MPI_Win_shared_query(window, 0, &size, &unit, &turn);
	*turn = 0;
	MPI_Barrier(MPI_COMM_WORLD);
	for (int round = 0; round < 45; round++) {
		int way = round % 5, from_self = round % 3 == 2;
		MPI_Request request = MPI_REQUEST_NULL;
		if (rank == 1) {
			while (*turn <= 2 * round)
				usleep(50);
			if (!from_self)
				MPI_Send(NULL, 0, MPI_INT, 0, 3, MPI_COMM_WORLD);
			*turn = 2 * round + 2;
			continue;
		}
		if (way)
			MPI_Irecv(NULL, 0, MPI_INT, MPI_ANY_SOURCE, 3, MPI_COMM_WORLD, &request);
		for (int i = 0; i < 10 + 7 * round; i++)
			assert(poll_once(way, &request) == 0);
		*turn = 2 * round + 1;
		if (from_self) {
			pthread_t thread;
			pthread_create(&thread, NULL, send_to_self, NULL);
			pthread_join(thread, NULL);
		}
		while (*turn != 2 * round + 2)
			usleep(50);
		if (round % 3 == 1)
			usleep(5000);
		assert(poll_once(way, &request) == 1);
		if (!way)
			MPI_Recv(NULL, 0, MPI_INT, MPI_ANY_SOURCE, 3, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
	}
	MPI_Win_free(&window);
}

static void windows(void) {
	int other = 1 - rank, *own, out[4] = {1, 2, 3, 4}, in[4];
	MPI_Datatype spaced;
	MPI_Type_vector(2, 1, 2, MPI_INT, &spaced);
	MPI_Type_commit(&spaced);
	for (int i = 0; i < 20; i++) {
		MPI_Win window;
		MPI_Win_allocate((8 + i) * sizeof *own, sizeof *own, MPI_INFO_NULL, MPI_COMM_WORLD, &own, &window);
		MPI_Win_set_errhandler(window, MPI_ERRORS_RETURN);
		memset(own, 0, (8 + i) * sizeof *own);
		MPI_Barrier(MPI_COMM_WORLD);
		MPI_Win_lock(MPI_LOCK_SHARED, other, 0, window);
		for (int again = 0; again < 2; again++) {
			assert(MPI_Put(out, 1, spaced, other, 0, 1, spaced, window) == MPI_SUCCESS);
			assert(MPI_Put(out, 2, MPI_INT, other, 6 + i, 2, MPI_INT, window) == MPI_SUCCESS);
			assert(MPI_Win_flush(other, window) == MPI_SUCCESS);
			assert(class_of(MPI_Put(out, 2, MPI_INT, other, 7 + i, 2, MPI_INT, window)) == MPI_ERR_RMA_RANGE);
			assert(MPI_Put(out, 1, MPI_INT, other, -1, 1, MPI_INT, window) != MPI_SUCCESS);
			assert(class_of(MPI_Put(out, 1, MPI_INT, rank, 0, 1, MPI_INT, window)) == MPI_ERR_RMA_SYNC);
			assert(class_of(MPI_Put(out, 1, MPI_INT, 2, 0, 1, MPI_INT, window)) == MPI_ERR_RANK);
			assert(MPI_Put(out, 0, MPI_DATATYPE_NULL, other, 0, 0, MPI_DATATYPE_NULL, window) == MPI_SUCCESS);
			assert(class_of(MPI_Put(out, 1, MPI_DATATYPE_NULL, other, 0, 1, MPI_DATATYPE_NULL, window)) == MPI_ERR_TYPE);
			assert(MPI_Get(in, 4, MPI_INT, other, 0, 4, MPI_INT, window) == MPI_SUCCESS);
			MPI_Win_flush_local(other, window);
			assert(in[0] == 1 && in[1] == 0 && in[2] == 3 && in[3] == 0);
		}
		MPI_Win_unlock(other, window);
		assert(class_of(MPI_Put(out, 1, MPI_INT, other, 0, 1, MPI_INT, window)) == MPI_ERR_RMA_SYNC);
		assert(class_of(MPI_Win_flush(other, window)) == MPI_ERR_RMA_SYNC);
		MPI_Win_fence(0, window);
		assert(own[5 + i] == 0 && own[6 + i] == 1 && own[7 + i] == 2);
		MPI_Get(in, 1, MPI_INT, other, 0, 1, MPI_INT, window);
		MPI_Win_fence(MPI_MODE_NOSUCCEED, window);
		assert(class_of(MPI_Get(in, 1, MPI_INT, other, 0, 1, MPI_INT, window)) == MPI_ERR_RMA_SYNC);
		MPI_Win stale = window;
		MPI_Win_free(&window);
		assert(class_of(MPI_Win_flush(other, stale)) == MPI_ERR_WIN);
	}
	MPI_Type_free(&spaced);
}

static void sends(void) {
	MPI_Request request;
	MPI_Status status;
	int cancelled = 1, count = 1;
	memset(&status, 1, sizeof status);
	MPI_Isend(&rank, 1, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD, &request);
	MPI_Wait(&request, &status);
	MPI_Test_cancelled(&status, &cancelled);
	MPI_Get_count(&status, MPI_INT, &count);
	assert(request == MPI_REQUEST_NULL && !cancelled && count == 0 && status.MPI_ERROR == 0x01010101);
	MPI_Recv(&count, 1, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

int main(void) {
	int provided;
	MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &provided);
	MPI_Comm_rank(MPI_COMM_WORLD, &rank);
	MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
	MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
	queries();
	polls();
	windows();
	sends();
	MPI_Finalize();
	printf("rank %d passed\n", rank);
	return 0;
}
