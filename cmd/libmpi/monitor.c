//go:build cgo && linux

// The second thread that Go's runtime starts is its monitor. Whenever that has taken a processor from a thread that
// is in C, it wakes fifty times within a few milliseconds, on the rank's core. Slack in its timers makes that once or twice.

#include <pthread.h>
#include <stdatomic.h>
#include <sys/prctl.h>

enum { MONITOR = 2, SLACK_NANOSECONDS = 5000000 };

// The Makefile has the linker send the core's calls of pthread_create here.
__attribute__((weak)) int __real_pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);

__attribute__((visibility("hidden"))) int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *), void *argument) {
	static atomic_int started;
	if (++started != MONITOR)
		return __real_pthread_create(thread, attributes, run, argument);
	int own = prctl(PR_GET_TIMERSLACK);
	prctl(PR_SET_TIMERSLACK, SLACK_NANOSECONDS); // a new thread inherits it
	int error = __real_pthread_create(thread, attributes, run, argument);
	prctl(PR_SET_TIMERSLACK, own);
	return error;
}
