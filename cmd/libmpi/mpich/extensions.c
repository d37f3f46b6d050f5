// The functions that MPICH has beyond the standard ABI, or answers otherwise.

#include "layer.h"

static int null_argument(void *caller, const char *function) {
	return outcome(refuse(caller, function, MPI_COMM_NULL, MPI_ERR_ARG, "a pointer argument is NULL, or one that stands for no status"));
}

// This is not the standard ABI. mpi4py picks its module by the answer.
EXPORT(int, MPI_Abi_get_version, (int *major, int *minor)) {
	return tell(major, -1) && tell(minor, -1) ? MPI_SUCCESS : null_argument(CALLER, "MPI_Abi_get_version");
}

// A status has the same words in all three languages.
#define COPY_STATUS(name)                                          \
	EXPORT(int, name, (const struct status *from, struct status *to)) { \
		if (!is_memory(from) || !is_memory(to))            \
			return null_argument(CALLER, #name);       \
		*to = *from;                                       \
		return MPI_SUCCESS;                                \
	}

COPY_STATUS(MPI_Status_c2f)
COPY_STATUS(MPI_Status_c2f08)
COPY_STATUS(MPI_Status_f2c)
COPY_STATUS(MPI_Status_f2f08)
COPY_STATUS(MPI_Status_f082c)
COPY_STATUS(MPI_Status_f082f)

EXPORT(int, MPIX_Query_cuda_support, (void)) { return 0; }
EXPORT(int, MPIX_Query_hip_support, (void)) { return 0; }
EXPORT(int, MPIX_Query_ze_support, (void)) { return 0; }

EXPORT(int, MPIX_GPU_query_support, (int kind, int *supported)) {
	if (kind < MPICH_MPIX_GPU_SUPPORT_CUDA || kind > MPICH_MPIX_GPU_SUPPORT_HIP)
		return outcome(refuse(CALLER, "MPIX_GPU_query_support", MPI_COMM_NULL, MPI_ERR_ARG, "that is no kind of GPU"));
	return tell(supported, 0) ? MPI_SUCCESS : null_argument(CALLER, "MPIX_GPU_query_support");
}

// No communicator is one. The query checks the arguments.
EXPORT(int, MPIX_Comm_test_threadcomm, (int comm, int *flag)) {
	int result = standard_Comm_test_inter(CALLER, comm_in(comm), flag);
	if (result == MPI_SUCCESS)
		*flag = 0;
	return outcome(result);
}

EXPORT(int, MPIX_Request_is_complete, (int request)) {
	int complete = 0;
	outcome(standard_Request_get_status(CALLER, request_in(request), &complete, MPI_STATUS_IGNORE));
	return complete;
}

// It has no code to return, and no task exists that it could be asked about.
EXPORT(void *, MPIX_Async_get_state, (void *task)) {
	lacking(CALLER, "MPIX_Async_get_state", MPICH_MPI_COMM_NULL);
	return NULL;
}

// MPICH 4.0 had these before the standard did.
EXPORT(int, MPIX_Delete_error_class, (int class)) { return outcome(standard_Remove_error_class(CALLER, code_in(class))); }
EXPORT(int, MPIX_Delete_error_code, (int code)) { return outcome(standard_Remove_error_code(CALLER, code_in(code))); }
EXPORT(int, MPIX_Delete_error_string, (int code)) { return outcome(standard_Remove_error_string(CALLER, code_in(code))); }
