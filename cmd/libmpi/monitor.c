//go:build cgo && linux

// The Makefile has the linker send the core's calls of pthread_create here.

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/prctl.h>

__attribute__((weak)) int __real_pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);

static atomic_int running;

// tuttiCountThreads leaves out those of Go's threads that are just starting or ending.
int tuttiCountThreads(void) { return running; }

// The second thread that Go's runtime starts is its monitor. Whenever that has taken a processor from a thread that
// is in C, it wakes fifty times within a few milliseconds, on the rank's core. Slack in its timers makes that once or twice.
enum { MONITOR = 2, SLACK_NANOSECONDS = 5000000 };

struct start {
	void *(*run)(void *), *argument;
	long slack;
};

static void *begin(void *record) {
	struct start start = *(struct start *)record;
	free(record);
	prctl(PR_SET_TIMERSLACK, start.slack); // or a thread that the monitor starts would inherit that one's
	running++;
	void *result = start.run(start.argument);
	running--;
	return result;
}

__attribute__((visibility("hidden"))) int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *), void *argument) {
	static atomic_int started, programs_slack;
	struct start *start = malloc(sizeof *start);
	if (!start)
		return EAGAIN;
	int number = ++started;
	if (number == 1)
		programs_slack = prctl(PR_GET_TIMERSLACK);
	*start = (struct start){run, argument, number == MONITOR ? SLACK_NANOSECONDS : programs_slack};
	int error = __real_pthread_create(thread, attributes, begin, start);
	if (error)
		free(start);
	return error;
}
