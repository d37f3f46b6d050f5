// The C side of features.F90 and sections.F90.

#include <assert.h>
#include <mpi.h>

static const MPI_Aint big = (MPI_Aint)1 << 40;
static int three = 3;

void check_ignored_statuses_(void *one, void *many, int *of_f08) {
	if (*of_f08)
		assert(one == MPI_F08_STATUS_IGNORE && many == MPI_F08_STATUSES_IGNORE);
	else
		assert(one == MPI_F_STATUS_IGNORE && many == MPI_F_STATUSES_IGNORE);
}

static int copy_integer(MPI_Comm comm, int keyval, void *state, void *value, void *copy, int *keep) {
	assert(*(MPI_Aint *)value == big + 1);
	*(void **)copy = value;
	*keep = 1;
	return MPI_SUCCESS;
}

void set_in_c_(int *plain, int *own, MPI_Aint *address) {
	MPI_Comm_set_attr(MPI_COMM_SELF, *plain, &three);
	MPI_Get_address(&three, address);
	MPI_Comm_create_keyval(copy_integer, MPI_COMM_NULL_DELETE_FN, own, 0);
}

static void *attribute(MPI_Comm comm, int keyval) {
	void *value;
	int found;
	MPI_Comm_get_attr(comm, keyval, &value, &found);
	assert(found);
	return value;
}

void check_in_c_(MPI_Fint *number, int *adding, int *small, int *plain, MPI_Aint *tag_ub) {
	MPI_Comm comm = MPI_Comm_f2c(*number);
	assert(*(MPI_Aint *)attribute(comm, *adding) == 2 * big + 42);
	assert(*(int *)attribute(comm, *small) == -3);
	assert(attribute(comm, *plain) == &three);
	assert(*(int *)attribute(MPI_COMM_WORLD, MPI_TAG_UB) == *tag_ub);
}

void start_and_wait_in_c_(MPI_Fint *number, MPI_F08_status *result) {
	MPI_Request request = MPI_Request_f2c(*number);
	MPI_Status status;
	MPI_Start(&request);
	MPI_Wait(&request, &status);
	MPI_Status_c2f08(&status, result);
}
