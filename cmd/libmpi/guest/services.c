// What the core needs done in C.

#include "guest.h"

#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

struct guest tutti_guest;

static sigset_t program_mask;

static struct thread *self(void) { return tutti_self; }

static void combine(void *op, void *in, void *inout, int64_t count, uintptr_t datatype) {
	if (tutti_self) {
		tutti_apply_op(op, in, inout, count, datatype);
		return;
	}
	// A thread of Go's own has its goroutine already, so the op's calls must be plain callbacks.
	tutti_self = &(struct thread){0};
	tutti_apply_op(op, in, inout, count, datatype);
	tutti_self = NULL;
}

static void write_lines(void) {
	fflush(stdout);
	setvbuf(stdout, NULL, _IOLBF, 0);
}

static void flush(void) { fflush(NULL); }

static void open_signals(void) { pthread_sigmask(SIG_SETMASK, &program_mask, NULL); }

static void block_signals(void) {
	sigset_t all;
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, NULL);
}

void tutti_describe_guest(const sigset_t *mask) {
	struct guest *g = &tutti_guest;
	program_mask = *mask;
#ifdef __x86_64__
	char *thread_pointer;
	__asm__("mov %%fs:0, %0" : "=r"(thread_pointer));
	g->self_offset = (char *)&tutti_self - thread_pointer;
#endif
	g->environment = &environ;
	g->self = self;
	g->run_function = tutti_run_function;
	g->combine = combine;
	g->write_lines = write_lines;
	g->flush = flush;
	g->start_checker = tutti_start_checker;
	g->unwind = tutti_unwind;
	g->open_signals = open_signals;
	g->block_signals = block_signals;
}
