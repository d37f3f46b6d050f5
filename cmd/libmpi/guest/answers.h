// The calls that need no crossing while the core's answer stands. Each returns false to leave the call to Go.

#include "guest.h"

static inline bool recall(enum question question, void *handle, int *result) {
	uint64_t answer = atomic_load_explicit(&tutti_guest.answers[question][W(handle) % ANSWERS], memory_order_relaxed);
	if (answer >> 32 != W(handle) || !handle || !result)
		return false;
	*result = (int)answer;
	return true;
}

static inline bool answer_Comm_rank(MPI_Comm comm, int *rank) { return recall(COMM_RANK, comm, rank); }
static inline bool answer_Comm_size(MPI_Comm comm, int *size) { return recall(COMM_SIZE, comm, size); }
static inline bool answer_Type_size(MPI_Datatype type, int *size) { return recall(TYPE_SIZE, type, size); }

static inline bool tell(int *result, int value) {
	if (result)
		*result = value;
	return result;
}

// Programs ask these before they fork, so they must not start the core.

static inline bool answer_Initialized(int *flag) { return tell(flag, tutti_guest.phase >= INITIALIZED); }
static inline bool answer_Finalized(int *flag) { return tell(flag, tutti_guest.phase >= FINALIZED); }
static inline bool answer_Get_version(int *major, int *minor) { return tell(major, MPI_VERSION) && tell(minor, MPI_SUBVERSION); }

static inline bool answer_Abi_get_version(int *major, int *minor) {
	return tell(major, MPI_ABI_VERSION) && tell(minor, MPI_ABI_SUBVERSION);
}
