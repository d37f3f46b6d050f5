// The calls that need no crossing while the core's answer stands. Each returns false to leave the call to Go.

#include "guest.h"

#include <string.h>

enum { FIRST_PAGE = 4096 }; // an address below it is NULL or one of MPI's constants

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

// A send that was complete when it started has this handle, as has abi.sentHandle.
#define SENT ((MPI_Request)(W(MPI_REQUEST_NULL) + 1))

static inline bool answer_Wait(MPI_Request *request, MPI_Status *status) {
	if (W(request) < FIRST_PAGE || *request != SENT)
		return false;
	*request = MPI_REQUEST_NULL;
	if (status)
		*status = (MPI_Status){MPI_ANY_SOURCE, MPI_ANY_TAG, status->MPI_ERROR};
	return true;
}

// open_part returns a rank's part of a window while loads and stores may reach it.
static inline struct part *open_part(MPI_Win win, int rank) {
	struct window *w = &tutti_guest.windows[W(win) % WINDOWS];
	if (W(win) < FIRST_PAGE || w->handle != W(win) || (unsigned)rank >= w->ranks || !w->parts[rank].base)
		return NULL;
	return &w->parts[rank];
}

// locate returns where an access goes and its bytes, if both sides are the same plain bytes and they lie in an open part.
static inline char *locate(const void *own, int count, MPI_Datatype type, int rank, MPI_Aint disp, int target_count,
			   MPI_Datatype target_type, MPI_Win win, uint64_t *bytes) {
	struct part *part = open_part(win, rank);
	uint64_t at;
	int size;
	if (!part || W(own) < FIRST_PAGE || count <= 0 || count != target_count || type != target_type ||
	    !recall(BLOCK_SIZE, type, &size) || __builtin_mul_overflow(disp, part->unit, &at))
		return NULL;
	*bytes = (uint64_t)count * size;
	char *base = part->base;
	return base && at <= part->size && *bytes <= part->size - at ? base + at : NULL;
}

static inline bool answer_Put(const void *own, int count, MPI_Datatype type, int rank, MPI_Aint disp, int target_count,
			      MPI_Datatype target_type, MPI_Win win) {
	uint64_t bytes;
	char *there = locate(own, count, type, rank, disp, target_count, target_type, win, &bytes);
	return there && memmove(there, own, bytes);
}

static inline bool answer_Get(void *own, int count, MPI_Datatype type, int rank, MPI_Aint disp, int target_count,
			      MPI_Datatype target_type, MPI_Win win) {
	uint64_t bytes;
	char *there = locate(own, count, type, rank, disp, target_count, target_type, win, &bytes);
	return there && memmove(own, there, bytes);
}

static inline bool answer_Win_flush(int rank, MPI_Win win) {
	if (!open_part(win, rank))
		return false;
	atomic_thread_fence(memory_order_seq_cst);
	return true;
}

static inline bool answer_Win_flush_local(int rank, MPI_Win win) { return answer_Win_flush(rank, win); }
