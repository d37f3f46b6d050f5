// A thread that repeats a poll, with no other crossing between, gets the last answer while the core's signs stand.

#include "answers.h"

// The signs are fetched for a poll that has come so often. Every so many cross anyway, so that the core sees the program poll.
enum { REPEATS_FOR_SIGNS = 4, REPEATS_PER_CROSSING = 64 };

enum { PROBE, TEST_ALL, TEST_ANY };

static inline bool signs_stand(struct thread *t) {
	for (size_t i = 0; i < t->sign_count; i++)
		if (atomic_load_explicit(t->signs[i].word, memory_order_acquire) != t->signs[i].value)
			return false;
	return true;
}

// misses_again reports whether a poll about the words is sure to find nothing, and has then stored that.
static inline bool misses_again(uintptr_t kind, const void *about, int count, int *found) {
	struct thread *t = tutti_self;
	if (!t || t->in_go)
		return false;
	struct poll *p = &t->poll;
	const uintptr_t *words = about;
	if ((size_t)count > sizeof p->words / sizeof *words || W(about) < FIRST_PAGE || W(found) < FIRST_PAGE) {
		p->count = SIZE_MAX;
		return false;
	}
	uintptr_t differs = (p->missed_at ^ t->crossings) | (p->kind ^ kind) | (p->count ^ count);
	for (int i = 0; i < count; i++) {
		differs |= p->words[i] ^ words[i];
		p->words[i] = words[i];
	}
	if (differs || !signs_stand(t)) {
		p->kind = kind;
		p->count = count;
		p->repeats = t->sign_count = 0;
		return false;
	}
	if (++p->repeats % REPEATS_PER_CROSSING != REPEATS_FOR_SIGNS)
		return t->sign_count && tell(found, 0);
	if (!t->sign_count)
		ENTER(tutti_signs_number, 0);
	return false;
}

static inline int polled(int code, int *found) {
	if (code == MPI_SUCCESS && found && !*found && tutti_self)
		tutti_self->poll.missed_at = tutti_self->crossings;
	return code;
}

static inline bool answer_Iprobe(int source, int tag, MPI_Comm comm, int *flag, MPI_Status *status) {
	(void)status;
	return misses_again(PROBE, (uintptr_t[]){source, tag, W(comm)}, 3, flag);
}

static inline bool answer_Improbe(int source, int tag, MPI_Comm comm, int *flag, MPI_Message *message, MPI_Status *status) {
	if (!message || !answer_Iprobe(source, tag, comm, flag, status))
		return false;
	*message = MPI_MESSAGE_NULL;
	return true;
}

static inline bool answer_Testall(int count, MPI_Request *requests, int *flag, MPI_Status *statuses) {
	(void)statuses;
	return misses_again(TEST_ALL, requests, count, flag);
}

static inline bool answer_Test(MPI_Request *request, int *flag, MPI_Status *status) {
	return flag && answer_Wait(request, status) ? tell(flag, 1) : answer_Testall(1, request, flag, status);
}

static inline bool answer_Testany(int count, MPI_Request *requests, int *index, int *flag, MPI_Status *status) {
	(void)status;
	return misses_again(TEST_ANY, requests, count, index ? flag : NULL) && tell(index, MPI_UNDEFINED);
}

static inline bool answer_Testsome(int count, MPI_Request *requests, int *outcount, int *indices, MPI_Status *statuses) {
	(void)indices, (void)statuses;
	return misses_again(TEST_ANY, requests, count, outcount);
}
