// The ops for integers on MPI_BYTE, which the standard leaves out and only accumulates take.
// With an argument, it expects them to be refused.
#include <assert.h>
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
	const struct {
		MPI_Op op;
		unsigned char of_200_and_3;
	} cases[] = {{MPI_SUM, 203}, {MPI_PROD, 88}, {MPI_MIN, 3}, {MPI_MAX, 200}, {MPI_LAND, 1}, {MPI_LOR, 1}, {MPI_LXOR, 0}};
	int rank, want = argc > 1 ? MPI_ERR_OP : MPI_SUCCESS;
	unsigned char *memory;
	MPI_Win win;
	MPI_Init(&argc, &argv);
	MPI_Comm_rank(MPI_COMM_WORLD, &rank);
	MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
	MPI_Win_allocate(3, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &memory, &win);
	MPI_Win_set_errhandler(win, MPI_ERRORS_RETURN);
	for (int i = 0; i < sizeof cases / sizeof *cases; i++) {
		MPI_Op op = cases[i].op;
		unsigned char three = 3, own = rank ? 3 : 200, old[2], reduced, result = cases[i].of_200_and_3;
		memory[0] = memory[1] = memory[2] = 200;
		MPI_Win_fence(0, win);
		assert(MPI_Accumulate(&three, 1, MPI_BYTE, 1 - rank, 0, 1, MPI_BYTE, op, win) == want);
		assert(MPI_Get_accumulate(&three, 1, MPI_BYTE, &old[0], 1, MPI_BYTE, 1 - rank, 1, 1, MPI_BYTE, op, win) == want);
		assert(MPI_Fetch_and_op(&three, &old[1], MPI_BYTE, 1 - rank, 2, op, win) == want);
		MPI_Win_fence(0, win);
		assert(MPI_Allreduce(&own, &reduced, 1, MPI_BYTE, op, MPI_COMM_WORLD) == MPI_ERR_OP);
		if (want == MPI_SUCCESS) {
			assert(memory[0] == result && memory[1] == result && memory[2] == result);
			assert(old[0] == 200 && old[1] == 200);
		}
	}
	assert(MPI_Allreduce(MPI_IN_PLACE, &rank, 1, MPI_BYTE, MPI_MAXLOC, MPI_COMM_WORLD) == MPI_ERR_OP);
	assert(MPI_Allreduce(MPI_IN_PLACE, &rank, 1, MPI_PACKED, MPI_SUM, MPI_COMM_WORLD) == MPI_ERR_OP);
	MPI_Win_free(&win);
	printf("rank %d passed\n", rank);
	return MPI_Finalize();
}
