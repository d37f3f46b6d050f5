// What programs do with signals, fork, the environment and limits. The argument names a scenario.
#define _GNU_SOURCE
#include <assert.h>
#include <fenv.h>
#include <mpi.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static int rank;
static char *program;
static volatile sig_atomic_t calls;

static void start(void) {
	MPI_Init(NULL, NULL);
	MPI_Comm_rank(MPI_COMM_WORLD, &rank);
}

static void count(int signal) { calls += signal > 0; }

// churn keeps Go's collector and scheduler busy.
static void churn(int rounds) {
	for (int i = 0; i < rounds; i++) {
		MPI_Comm copy;
		MPI_Comm_dup(MPI_COMM_WORLD, &copy);
		MPI_Barrier(copy);
		MPI_Comm_free(&copy);
	}
}

static void urgent(void) {
	start();
	signal(SIGURG, count);
	churn(50000);
	assert(calls == 0);
}

static void actions_stay(void) {
	struct sigaction before[NSIG], after;
	signal(SIGUSR1, count);
	signal(SIGSEGV, count);
	signal(SIGPIPE, SIG_IGN);
	for (int s = 1; s < 32; s++)
		sigaction(s, NULL, &before[s]);
	start();
	for (int s = 1; s < 32; s++) {
		sigaction(s, NULL, &after);
		assert(s == SIGBUS || after.sa_handler == before[s].sa_handler);
		assert(s == SIGBUS || (after.sa_flags & SA_ONSTACK) == 0);
	}
}

static void masks(void) {
	int signals[] = {SIGUSR1, SIGCHLD, SIGPROF, SIGURG, SIGTERM, SIGALRM, SIGRTMIN, SIGRTMIN + 1};
	sigset_t blocked, now;
	sigemptyset(&blocked);
	for (int i = 0; i < 4; i++)
		sigaddset(&blocked, signals[i]);
	sigprocmask(SIG_BLOCK, &blocked, NULL);
	kill(getpid(), SIGCHLD);
	start();
	sigprocmask(SIG_BLOCK, NULL, &now);
	for (int s = 1; s < NSIG; s++)
		assert(sigismember(&now, s) == sigismember(&blocked, s));
	assert(sigtimedwait(&blocked, NULL, &(struct timespec){0}) == SIGCHLD);
	for (int i = 4; i < 8; i++)
		sigaddset(&blocked, signals[i]);
	sigprocmask(SIG_BLOCK, &blocked, NULL);
	for (int i = 0; i < 8; i++) {
		kill(getpid(), signals[i]);
		churn(2000);
		assert(sigtimedwait(&blocked, NULL, &(struct timespec){0}) == signals[i]);
	}
}

static int status_of(pid_t child) {
	int status;
	assert(waitpid(child, &status, 0) == child);
	return status;
}

static void fork_first(void) {
	int flag, major, minor;
	MPI_Initialized(&flag);
	MPI_Get_version(&major, &minor);
	assert(!flag && major == MPI_VERSION);
	pid_t child = fork();
	if (child)
		_exit(status_of(child) != 0);
	start();
	churn(100);
}

static void finalize(void) { MPI_Finalize(); }

static void fork_later(void) {
	start();
	pid_t child = fork();
	if (!child) {
		MPI_Comm_rank(MPI_COMM_WORLD, &rank);
		atexit(finalize);
		exit(7 + rank);
	}
	assert(WEXITSTATUS(status_of(child)) == 7 + rank);
	if (!(child = fork()))
		_exit(MPI_Barrier(MPI_COMM_WORLD));
	assert(WEXITSTATUS(status_of(child)) == 1);
	assert(system("exit 3") == 3 << 8);
	churn(100);
}

static void environment(void) {
	char text[32];
	int index, length, provided, value = 0;
	MPI_T_cvar_handle variable;
	MPI_Get_library_version((char[MPI_MAX_LIBRARY_VERSION_STRING]){0}, &length); // which starts the core
	setenv("TUTTI_EAGER_LIMIT", "1234", 1);
	start();
	MPI_T_init_thread(MPI_THREAD_SINGLE, &provided);
	assert(MPI_T_cvar_get_index("TUTTI_EAGER_LIMIT", &index) == MPI_SUCCESS);
	MPI_T_cvar_handle_alloc(index, NULL, &variable, &length);
	MPI_T_cvar_read(variable, text);
	assert(strcmp(text, "1234") == 0);
	setenv("FROM_THE_PARENT", "42", 1);
	MPI_Comm children;
	MPI_Comm_spawn(program, (char *[]){"spawned", NULL}, 1, MPI_INFO_NULL, 0, MPI_COMM_SELF, &children, MPI_ERRCODES_IGNORE);
	MPI_Recv(&value, 1, MPI_INT, 0, 0, children, MPI_STATUS_IGNORE);
	assert(value == 42);
	MPI_Comm_disconnect(&children);
}

static void spawned(void) {
	sigset_t mask;
	sigprocmask(SIG_BLOCK, NULL, &mask);
	assert(!sigismember(&mask, SIGTERM) && getenv("FROM_THE_PARENT"));
	start();
	MPI_Comm parent;
	MPI_Comm_get_parent(&parent);
	MPI_Send(&(int){atoi(getenv("FROM_THE_PARENT"))}, 1, MPI_INT, 0, 0, parent);
	MPI_Comm_disconnect(&parent);
}

static void addresses(void) {
	start();
	churn(5000);
	char *volatile memory = malloc(500 << 20);
	assert(memory);
	churn(5000);
}

static void files(void) {
	struct rlimit before, after;
	getrlimit(RLIMIT_NOFILE, &before);
	before.rlim_cur = 256;
	setrlimit(RLIMIT_NOFILE, &before);
	start();
	getrlimit(RLIMIT_NOFILE, &after);
	assert(after.rlim_cur == 256);
}

static void traps(void) {
	feenableexcept(FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW | FE_UNDERFLOW);
	int enabled = fegetexcept();
	start();
	churn(30000);
	assert(fegetexcept() == enabled);
}

static void *visit(void *unused) {
	int inter;
	MPI_Comm_test_inter(MPI_COMM_WORLD, &inter);
	return unused;
}

static long mapped_pages(void) {
	long pages;
	FILE *statm = fopen("/proc/self/statm", "r");
	assert(fscanf(statm, "%ld", &pages) == 1);
	fclose(statm);
	return pages;
}

static void threads(void) {
	int provided;
	MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &provided);
	MPI_Comm_rank(MPI_COMM_WORLD, &rank);
	long before = mapped_pages();
	for (int i = 0; i < 2000; i++) { // which would keep 12 GiB
		pthread_t thread;
		assert(pthread_create(&thread, NULL, visit, NULL) == 0);
		pthread_join(thread, NULL);
	}
	assert((mapped_pages() - before) * getpagesize() < 2L << 30);
}

// Rank 0 takes the alarm in a call that never ends: asleep, or at work.
static void interrupt(void (*handler)(int), int busy) {
	start();
	if (rank == 0) {
		signal(SIGALRM, handler);
		setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 200000}, NULL);
	}
	for (int turn = 0; busy; turn++)
		MPI_Allreduce(MPI_IN_PLACE, &turn, 1, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
	MPI_Recv(NULL, 0, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void aborting(int signal) { MPI_Abort(MPI_COMM_WORLD, signal + 30); }
static void exiting(int signal) { exit(signal + 30); }

static void finalizing(int signal) {
	(void)signal;
	MPI_Send(NULL, 0, MPI_INT, 1, 0, MPI_COMM_WORLD);
	MPI_Finalize();
	printf("rank 0 passed\n");
	exit(0);
}

static void abort_asleep(void) { interrupt(aborting, 0); }
static void abort_busy(void) { interrupt(aborting, 1); }
static void exit_busy(void) { interrupt(exiting, 1); }

// Rank 0 has the time to fall asleep however slow the machine is, as rank 1 sends the signal only once it has.
static void interrupt_sleep(void (*handler)(int)) {
	start();
	int pid = getpid();
	signal(SIGUSR1, handler);
	MPI_Bcast(&pid, 1, MPI_INT, 0, MPI_COMM_WORLD);
	char path[64], state = 0;
	snprintf(path, sizeof path, "/proc/%d/stat", pid);
	for (int asleep = 0; rank == 1 && asleep < 20; usleep(5000)) {
		FILE *stat = fopen(path, "r");
		assert(fscanf(stat, "%*d %*s %c", &state) == 1);
		fclose(stat);
		asleep = state == 'S' ? asleep + 1 : 0;
	}
	if (rank == 1)
		kill(pid, SIGUSR1);
	MPI_Recv(NULL, 0, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void finalize_asleep(void) { interrupt_sleep(finalizing); }

// The interrupted receive completes, and so its thread is given one of Go's processors. Then the collector wants them all.
static void allocating(int signal) {
	static int places[1 << 18];
	MPI_Send(NULL, 0, MPI_INT, 1, 0, MPI_COMM_WORLD);
	MPI_Recv(NULL, 0, MPI_INT, 1, signal, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
	for (int i = 0; i < 30; i++) {
		MPI_Datatype type;
		MPI_Type_create_indexed_block(1 << 18, 1, places, MPI_INT, &type);
		MPI_Type_free(&type);
	}
}

static void collect_asleep(void) {
	interrupt_sleep(allocating);
	if (rank == 1) {
		MPI_Send(NULL, 0, MPI_INT, 0, 0, MPI_COMM_WORLD);
		MPI_Send(NULL, 0, MPI_INT, 0, SIGUSR1, MPI_COMM_WORLD);
	}
}

static void scribbling(int signal) {
	volatile char frame[16 << 10];
	for (size_t i = 0; i < sizeof frame; i++)
		frame[i] = (char)signal;
	calls++;
}

static int raising(MPI_Comm comm, int key, void *value, void *state) {
	(void)comm, (void)key, (void)value, (void)state;
	return raise(SIGUSR2);
}

// The second signal comes in a callback, and then from a timer while the first handler is in Go.
static void calling(int signal) {
	volatile int mark = signal;
	int key;
	MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, raising, &key, NULL);
	MPI_Comm_set_attr(MPI_COMM_SELF, key, NULL);
	MPI_Comm_delete_attr(MPI_COMM_SELF, key);
	setitimer(ITIMER_REAL, &(struct itimerval){{0, 1000}, {0, 1000}}, NULL);
	while (calls < 50)
		visit(NULL);
	setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
	assert(mark == signal);
}

static void nested_handlers(void) {
	start();
	sigaction(SIGUSR1, &(struct sigaction){.sa_handler = calling, .sa_flags = SA_ONSTACK}, NULL);
	sigaction(SIGUSR2, &(struct sigaction){.sa_handler = scribbling, .sa_flags = SA_ONSTACK}, NULL);
	sigaction(SIGALRM, &(struct sigaction){.sa_handler = scribbling, .sa_flags = SA_ONSTACK}, NULL);
	raise(SIGUSR1);
	assert(calls >= 50);
}

static void pass(void) { printf("rank %d passed\n", rank); }

static void first_exits(void) {
	start();
	MPI_Finalize();
	atexit(pass);
	pthread_exit(NULL);
}

static void *outlive(void *first) {
	pthread_join(*(pthread_t *)first, NULL);
	start();
	churn(1000);
	MPI_Finalize();
	usleep(100000);
	atexit(pass);
	return NULL;
}

static void first_leaves_it(void) {
	static pthread_t first, second;
	first = pthread_self();
	assert(pthread_create(&second, NULL, outlive, &first) == 0);
	pthread_exit(NULL);
}

static sigjmp_buf escape;
static void jumping(int signal) { siglongjmp(escape, signal); }

static void own_fault(void) {
	start();
	signal(SIGSEGV, jumping);
	if (sigsetjmp(escape, 1) == 0)
		*(volatile int *)(long)rank = 0;
	churn(100);
}

static void crash(void) {
	start();
	*(volatile int *)(long)rank = 0;
}

int main(int argc, char **argv) {
	static const struct {
		const char *name;
		void (*run)(void);
	} scenarios[] = {
#define S(name) {#name, name}
	    S(urgent), S(actions_stay), S(masks), S(fork_first), S(fork_later), S(environment), S(spawned), S(addresses), S(files),
	    S(traps), S(threads), S(abort_asleep), S(abort_busy), S(exit_busy), S(finalize_asleep), S(own_fault), S(crash),
	    S(collect_asleep), S(nested_handlers), S(first_exits), S(first_leaves_it),
	};
	program = argv[0];
	for (size_t i = 0; argc == 2 && i < sizeof scenarios / sizeof *scenarios; i++) {
		if (strcmp(argv[1], scenarios[i].name) == 0) {
			scenarios[i].run();
			MPI_Finalize();
			printf("rank %d passed\n", rank);
			return 0;
		}
	}
	return 2;
}
