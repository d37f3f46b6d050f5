// Handlers of several kinds take 100,000 signals in all while the ranks make calls of every kind, and check their results.
// It also runs as a module that has come by dlopen, as Python's do.
#define _GNU_SOURCE
#include <assert.h>
#include <execinfo.h>
#include <mpi.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

enum { SIGNALS = 100000, LONG = 40000 };

static atomic_int taken, over;
static int rank, size;
static FILE *sink;
static pthread_t main_thread;

static void counting(int signal) {
	assert(signal > 0 && pthread_equal(pthread_self(), main_thread));
	taken++;
}

static void printing(int signal) {
	fprintf(sink, "signal %d at %f\n", signal, MPI_Wtime());
	counting(signal);
}

static void deep(int signal) {
	volatile char frame[512 << 10];
	for (size_t i = 0; i < sizeof frame; i += 4096)
		frame[i] = (char)signal;
	counting(signal);
}

static void tracing(int signal, siginfo_t *info, void *context) {
	void *frames[16];
	assert(info->si_signo == signal && context && backtrace(frames, 16) > 0);
	counting(signal);
}

static void asking(int signal) {
	int own = -1, finalized = 1;
	MPI_Comm_rank(MPI_COMM_WORLD, &own);
	MPI_Finalized(&finalized);
	assert(own == rank && !finalized);
	counting(signal);
}

// The sender waits for a handler to run, so that signals do not merge, and calls do not starve.
static void *send_signals(void *unused) {
	int signals[] = {SIGUSR1, SIGUSR2, SIGURG, SIGCHLD, SIGRTMIN, SIGWINCH, SIGHUP};
	for (int i = 0; !over; i++) {
		int before = taken;
		if (i % 2)
			kill(getpid(), signals[i % 7]);
		else
			pthread_kill(main_thread, signals[i % 7]);
		while (taken == before && !over)
			sched_yield();
	}
	return unused;
}

static void add(void *in, void *inout, int *count, MPI_Datatype *type) {
	int bytes;
	MPI_Type_size_x(*type, &(MPI_Count){0});
	MPI_Type_size(*type, &bytes);
	for (int i = 0; i < *count * bytes / (int)sizeof(int); i++)
		((int *)inout)[i] += ((int *)in)[i];
}

static void call_everything(int round, MPI_Win window, int *exposed, MPI_File file, MPI_Op op) {
	static int out[LONG], in[LONG];
	int right = (rank + 1) % size, left = (rank + size - 1) % size, n = round % 3 ? round % 100 + 1 : LONG;
	MPI_Request requests[2];
	MPI_Comm copy;
	for (int i = 0; i < n; i++)
		out[i] = round + rank + i;
	MPI_Comm_dup(MPI_COMM_WORLD, &copy);
	MPI_Irecv(in, n, MPI_INT, MPI_ANY_SOURCE, 0, copy, &requests[0]);
	MPI_Isend(out, n, MPI_INT, right, 0, copy, &requests[1]);
	for (int done = round % 2; !done;)
		MPI_Testall(2, requests, &done, MPI_STATUSES_IGNORE);
	MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
	assert(in[0] == round + left && in[n - 1] == round + left + n - 1);
	MPI_Allreduce(out, in, n, MPI_INT, round % 2 ? op : MPI_SUM, copy);
	assert(in[n - 1] == size * (round + n - 1) + size * (size - 1) / 2);
	MPI_Comm_free(&copy);
	MPI_Put(out, n, MPI_INT, right, 0, n, MPI_INT, window);
	MPI_Win_fence(0, window);
	assert(exposed[n - 1] == round + left + n - 1);
	MPI_Win_fence(0, window);
	MPI_File_write_at_all(file, rank * sizeof out, out, n, MPI_INT, MPI_STATUS_IGNORE);
	MPI_File_read_at(file, rank * sizeof out, in, n, MPI_INT, MPI_STATUS_IGNORE);
	assert(memcmp(in, out, n * sizeof *in) == 0);
}

int main(void) {
	static int exposed[LONG];
	main_thread = pthread_self();
	sink = fopen("/dev/null", "w");
	fprintf(sink, "%d", backtrace((void *[1]){0}, 1)); // both allocate at their first use
	signal(SIGUSR1, printing);
	signal(SIGALRM, counting);
	sigaction(SIGCHLD, &(struct sigaction){.sa_handler = deep, .sa_flags = SA_ONSTACK}, NULL);
	sigaction(SIGPROF, &(struct sigaction){.sa_handler = counting}, NULL);
	setitimer(ITIMER_REAL, &(struct itimerval){{0, 300}, {0, 300}}, NULL);
	setitimer(ITIMER_PROF, &(struct itimerval){{0, 1000}, {0, 1000}}, NULL);
	MPI_Init(NULL, NULL);
	MPI_Comm_rank(MPI_COMM_WORLD, &rank);
	MPI_Comm_size(MPI_COMM_WORLD, &size);
	signal(SIGUSR2, deep);
	signal(SIGURG, asking);
	sigaction(SIGRTMIN, &(struct sigaction){.sa_sigaction = tracing, .sa_flags = SA_SIGINFO}, NULL);
	sigaction(SIGWINCH, &(struct sigaction){.sa_handler = counting, .sa_flags = SA_NODEFER}, NULL);
	sigaction(SIGHUP, &(struct sigaction){.sa_handler = asking, .sa_flags = SA_ONSTACK | SA_RESTART}, NULL);

	sigset_t all, mask;
	pthread_t sender;
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &mask);
	pthread_create(&sender, NULL, send_signals, NULL);
	pthread_sigmask(SIG_SETMASK, &mask, NULL);

	MPI_Win window;
	MPI_File file;
	MPI_Op op;
	MPI_Op_create(add, 1, &op);
	MPI_Win_create(exposed, sizeof exposed, sizeof *exposed, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
	MPI_Win_fence(0, window);
	MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);
	MPI_File_open(MPI_COMM_WORLD, "data", MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL, &file);
	for (int round = 0, total = 0; total < SIGNALS; round++) {
		call_everything(round, window, exposed, file, op);
		MPI_Allreduce(&(int){taken}, &total, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
	}
	MPI_File_close(&file);
	MPI_Win_free(&window);
	MPI_Op_free(&op);
	over = 1;
	pthread_join(sender, NULL);
	MPI_Finalize();
	printf("rank %d passed\n", rank);
	return 0;
}
