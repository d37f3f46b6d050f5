// Each thread starts the next, as Go's first starts its monitor, and that starts workers. It is linked with monitor.c.
#include <assert.h>
#include <pthread.h>
#include <sys/prctl.h>

enum { THREADS = 4, MONITOR = 2 };

int tuttiCountThreads(void);

static int slack[THREADS], started;

static void *descend(void *unused) {
	pthread_t next;
	assert(tuttiCountThreads() == started);
	slack[started++] = prctl(PR_GET_TIMERSLACK);
	if (started < THREADS)
		assert(pthread_create(&next, NULL, descend, NULL) == 0 && pthread_join(next, NULL) == 0);
	return unused;
}

int main(void) {
	descend(NULL);
	for (int i = 1; i < THREADS; i++)
		assert(i == MONITOR || slack[i] == slack[0]);
	assert(tuttiCountThreads() == 0);
	return 0;
}
