// Three ranks under --survive, of which the first kills itself.
#include <assert.h>
#include <mpi.h>
#include <mpi-ext.h>
#include <signal.h>
#include <stdio.h>

#define WORLD MPI_COMM_WORLD
#define OK(call) assert((call) == MPI_SUCCESS)

static void expect_only_rank_0(int (*list)(MPI_Comm, MPI_Group *)) {
	MPI_Group world, failed;
	int size, rank;
	OK(list(WORLD, &failed));
	MPI_Comm_group(WORLD, &world);
	MPI_Group_size(failed, &size);
	MPI_Group_translate_ranks(failed, 1, (int[]){0}, world, &rank);
	assert(size == 1 && rank == 0);
	MPI_Group_free(&failed);
	MPI_Group_free(&world);
}

// Every way of asking reports the death, and leaves the requests as they are.
static void expect_pending(MPI_Request requests[2]) {
	MPI_Request first = requests[0], second = requests[1];
	MPI_Status statuses[2];
	int flag = 1, index = -1, count = 0, indices[2];
	assert(MPI_Wait(&requests[0], statuses) == MPIX_ERR_PROC_FAILED_PENDING);
	assert(MPI_Test(&requests[1], &flag, statuses) == MPIX_ERR_PROC_FAILED_PENDING && !flag);
	assert(MPI_Request_get_status(first, &flag, statuses) == MPIX_ERR_PROC_FAILED_PENDING && !flag);
	assert(MPI_Waitany(2, requests, &index, statuses) == MPIX_ERR_PROC_FAILED_PENDING && index == 0);
	assert(MPI_Testany(2, requests, &index, &flag, statuses) == MPIX_ERR_PROC_FAILED_PENDING && !flag);
	assert(MPI_Testall(2, requests, &flag, MPI_STATUSES_IGNORE) == MPI_ERR_IN_STATUS && !flag);
	assert(MPI_Waitsome(2, requests, &count, indices, MPI_STATUSES_IGNORE) == MPI_ERR_IN_STATUS && count == 2);
	assert(MPI_Waitall(2, requests, statuses) == MPI_ERR_IN_STATUS);
	assert(statuses[0].MPI_ERROR == MPIX_ERR_PROC_FAILED_PENDING && statuses[1].MPI_ERROR == MPIX_ERR_PROC_FAILED_PENDING);
	assert(requests[0] == first && requests[1] == second);
}

int main(void) {
	int rank, size, flag, *survives, got[2] = {0};
	MPI_Request requests[2];
	MPI_Group acked;
	MPI_Comm left[2];
	MPI_Init(NULL, NULL);
	MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
	MPI_Comm_rank(WORLD, &rank);
	OK(MPI_Comm_get_attr(WORLD, MPIX_FT, &survives, &flag));
	assert(flag);
	if (!*survives) {
		printf("rank %d would not survive\n", rank);
		return MPI_Finalize();
	}
	if (rank > 0) {
		OK(MPI_Irecv(&got[0], 1, MPI_INT, MPI_ANY_SOURCE, 0, WORLD, &requests[0]));
		OK(MPI_Recv_init(&got[1], 1, MPI_INT, MPI_ANY_SOURCE, 0, WORLD, &requests[1]));
		OK(MPI_Start(&requests[1]));
	}
	MPIX_Comm_agree(WORLD, &flag); // which may report the death already
	if (rank == 0) {
		raise(SIGKILL);
	}
	expect_pending(requests);
	assert(MPI_Recv(NULL, 0, MPI_INT, MPI_ANY_SOURCE, 1, WORLD, MPI_STATUS_IGNORE) == MPIX_ERR_PROC_FAILED);
	expect_only_rank_0(MPIX_Comm_get_failed);
	OK(MPIX_Comm_failure_get_acked(WORLD, &acked));
	assert(acked == MPI_GROUP_EMPTY);
	flag = ~rank;
	assert(MPIX_Comm_agree(WORLD, &flag) == MPIX_ERR_PROC_FAILED && flag == ~3);

	if (rank == 1) {
		OK(MPIX_Comm_failure_ack(WORLD));
	}
	OK(MPIX_Comm_ack_failed(WORLD, rank - 1, &size));
	assert(size == 1);
	expect_only_rank_0(MPIX_Comm_failure_get_acked);
	OK(MPI_Send((int[]){10}, 1, MPI_INT, 3 - rank, 0, WORLD));
	OK(MPI_Send((int[]){20}, 1, MPI_INT, 3 - rank, 0, WORLD));
	OK(MPI_Waitall(2, requests, MPI_STATUSES_IGNORE));
	assert(got[0] == 10 && got[1] == 20 && requests[0] == MPI_REQUEST_NULL);
	OK(MPI_Request_free(&requests[1]));

	OK(MPIX_Comm_is_revoked(WORLD, &flag));
	assert(!flag);
	flag = 4 | rank;
	OK(MPIX_Comm_iagree(WORLD, &flag, &requests[0]));
	OK(MPI_Wait(&requests[0], MPI_STATUS_IGNORE));
	assert(flag == 4);
	if (rank == 1) {
		OK(MPIX_Comm_revoke(WORLD));
	}
	assert(MPI_Recv(NULL, 0, MPI_INT, 1, 1, WORLD, MPI_STATUS_IGNORE) == MPIX_ERR_REVOKED);
	OK(MPIX_Comm_is_revoked(WORLD, &flag));
	assert(flag);

	OK(MPIX_Comm_ishrink(WORLD, &left[0], &requests[0]));
	OK(MPIX_Comm_shrink(WORLD, &left[1]));
	OK(MPI_Wait(&requests[0], MPI_STATUS_IGNORE));
	for (int i = 0; i < 2; i++) {
		OK(MPI_Allreduce(&rank, &size, 1, MPI_INT, MPI_SUM, left[i]));
		assert(size == 3 && MPI_Send(NULL, 0, MPI_INT, 2, 0, left[i]) == MPI_ERR_RANK);
		OK(MPI_Comm_free(&left[i]));
	}
	printf("rank %d passed\n", rank);
	return MPI_Finalize();
}
