// Handles and statuses go to Fortran's forms and back. This is C89 but for its comments, and also C++.
#include <assert.h>
#include <mpi.h>
#include <stdio.h>

#define ROUND_TRIP(kind, handle) assert(MPI_##kind##_f2c(MPI_##kind##_c2f(handle)) == handle && PMPI_##kind##_f2c(PMPI_##kind##_c2f(handle)) == handle)

int main(void) {
	MPI_Comm comm;
	MPI_Request request;
	MPI_Status status, back;
	MPI_F08_status modern, other;
	MPI_Fint words[MPI_F_STATUS_SIZE], more[MPI_F_STATUS_SIZE];
	int data[5] = {0}, count;
	MPI_Init(NULL, NULL);
	MPI_Comm_dup(MPI_COMM_SELF, &comm);
	MPI_Irecv(data, 5, MPI_INT, 0, 7, comm, &request);
	ROUND_TRIP(Comm, comm);
	ROUND_TRIP(Request, request);
	ROUND_TRIP(Errhandler, MPI_ERRORS_RETURN);
	ROUND_TRIP(File, MPI_FILE_NULL);
	ROUND_TRIP(Group, MPI_GROUP_EMPTY);
	ROUND_TRIP(Info, MPI_INFO_ENV);
	ROUND_TRIP(Message, MPI_MESSAGE_NO_PROC);
	ROUND_TRIP(Op, MPI_SUM);
	ROUND_TRIP(Session, MPI_SESSION_NULL);
	ROUND_TRIP(Type, MPI_INT);
	ROUND_TRIP(Win, MPI_WIN_NULL);

	MPI_Send("abcdefghijkl", 3, MPI_INT, 0, 7, comm);
	MPI_Wait(&request, &status);
	assert(MPI_Status_c2f(&status, words) == MPI_SUCCESS && words[MPI_F_SOURCE] == 0 && words[MPI_F_TAG] == 7);
	assert(MPI_Status_f2f08(words, &modern) == MPI_SUCCESS && modern.MPI_TAG == 7);
	assert(MPI_Status_f082c(&modern, &back) == MPI_SUCCESS && MPI_Status_c2f08(&back, &other) == MPI_SUCCESS);
	assert(MPI_Status_f082f(&other, more) == MPI_SUCCESS && PMPI_Status_f2c(more, &back) == MPI_SUCCESS);
	MPI_Get_count(&back, MPI_INT, &count);
	assert(count == 3 && back.MPI_TAG == 7);
	assert(MPI_Status_c2f(&status, MPI_F_STATUS_IGNORE) == MPI_ERR_ARG && MPI_Status_f082c(MPI_F08_STATUS_IGNORE, &back) == MPI_ERR_ARG);
	MPI_Comm_free(&comm);
	puts("passed");
	return MPI_Finalize();
}
