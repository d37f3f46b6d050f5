// Calls from other threads. The twins have the level MPI_THREAD_SERIALIZED, and keep to it.
#define OWN_INIT
#include "corpus.h"

#include <pthread.h>

static void init(void) {
	int level = wrong && !strcmp(wrong_case, "funneled") ? MPI_THREAD_FUNNELED : MPI_THREAD_SERIALIZED;
	if (wrong && !strcmp(wrong_case, "single"))
		MPI_Init(NULL, NULL); // single: sets the level to MPI_THREAD_SINGLE
	else
		MPI_Init_thread(NULL, NULL, level, &level); // funneled: sets the level to MPI_THREAD_FUNNELED
}

static void on_another_thread(void *(*run)(void *)) {
	pthread_t other;
	pthread_create(&other, NULL, run, NULL);
	pthread_join(other, NULL);
}

static void *meet(void *unused) {
	int flag;
	MPI_Is_thread_main(&flag);
	MPI_Query_thread(&flag);
	MPI_Barrier(MPI_COMM_SELF); // single, funneled: is called on another thread
	return unused;
}

CASE(single) { on_another_thread(meet); }
CASE(funneled) { on_another_thread(meet); }

static void *probe(void *unused) {
	int flag;
	MPI_Iprobe(0, 0, MPI_COMM_SELF, &flag, MPI_STATUS_IGNORE); // serialized: starts on another thread
	return unused;
}

// The op runs inside a call, where its own thread may make another.
static void probing_op(void *in, void *inout, int *count, MPI_Datatype *type) {
	if (wrong)
		on_another_thread(probe);
	else
		probe(NULL);
}

CASE(serialized) {
	int a = 0, b = 0;
	MPI_Op op;
	MPI_Op_create(probing_op, 1, &op);
	MPI_Reduce_local(&a, &b, 1, MPI_INT, op); // serialized: has not returned
	MPI_Op_free(&op);
}

static void *finalize(void *unused) {
	MPI_Finalize(); // finalized_elsewhere: is not on the thread that has called MPI_Init_thread
	return unused;
}

CASE(finalized_elsewhere) {
	if (wrong)
		on_another_thread(finalize);
}
