// A process whose first thread has called pthread_exit ends with its last one. Go's threads never end, and must not count.

#include "guest.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { LOOK_MICROSECONDS = 20000 };

static sigset_t first_mask;

// alone reports whether the only threads are Go's, the caller, and the first one, which stays as a zombie.
static bool alone(void) {
	char text[1024] = "", state;
	int before = tutti_core.count_threads(), all, file = open("/proc/self/stat", O_RDONLY | O_CLOEXEC);
	if (file < 0)
		return false;
	char *name_end = read(file, text, sizeof text - 1) > 0 ? strrchr(text, ')') : NULL;
	close(file);
	if (!name_end || sscanf(name_end, ") %c %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %d", &state, &all) != 2)
		return false;
	return state == 'Z' && all == before + 2 && before == tutti_core.count_threads();
}

static void *outlast(void *unused) {
	if (access("/proc/self/stat", R_OK))
		return unused;
	while (!alone())
		usleep(LOOK_MICROSECONDS);
	pthread_sigmask(SIG_SETMASK, &first_mask, NULL);
	exit(0);
}

// The core's start and the first thread's end each call it, with all signals blocked. A process that has only one needs no help.
void tutti_outlast_first(void) {
	static atomic_int events;
	pthread_t last;
	if (++events == 2 && pthread_create(&last, NULL, outlast, NULL) == 0)
		pthread_detach(last);
}

static void first_ends(void *unused) {
	(void)unused;
	if (tutti_forked)
		return;
	sigset_t all;
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &first_mask);
	tutti_outlast_first();
	pthread_sigmask(SIG_SETMASK, &first_mask, NULL);
}

// The first thread may leave MPI to the others.
__attribute__((constructor)) static void follow_first(void) {
	static pthread_key_t key;
	if (syscall(SYS_gettid) == getpid() && pthread_key_create(&key, first_ends) == 0)
		pthread_setspecific(key, &key);
}
