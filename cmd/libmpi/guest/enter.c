// The crossing into Go.

#include "guest.h"

#include <unistd.h>

__thread void *tutti_caller __attribute__((tls_model("initial-exec")));

void tutti_run_function(struct thread *t) {
	uintptr_t (*function)(uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t) = (void *)t->function;
	volatile uintptr_t *arguments = t->arguments;
	uintptr_t a = arguments[0], b = arguments[1], c = arguments[2], d = arguments[3], e = arguments[4], f = arguments[5];
	t->function = 0;
	atomic_signal_fence(memory_order_seq_cst);
	t->in_go = (void *)function == tutti_guest.find_program || (void *)function == tutti_unwind; // for which the core keeps its locks
	uintptr_t result = function(a, b, c, d, e, f);
	t->in_go = true;
	atomic_signal_fence(memory_order_seq_cst);
	t->result = result;
}

static inline int cross(struct thread *t, struct call *call) {
	t->in_go = true;
	atomic_signal_fence(memory_order_seq_cst);
	struct call *outer = t->current;
	t->current = call;
	t->crossings++;
	int result;
	if (t->resident) {
		t->call = W(call);
		for (tutti_switch(t); t->function; tutti_switch(t)) {
			tutti_run_function(t);
			t->call = 0;
		}
		result = (int)t->result;
	} else {
		result = tutti_core.serve(call);
	}
	t->current = outer;
	atomic_signal_fence(memory_order_seq_cst);
	t->in_go = false;
	return result;
}

// A child that exits runs the program's exit handlers, and those may finalize. The job is its parent's.
static int serve_forked(struct call *call) {
	if (call->function == tutti_abort_number)
		_exit((int)call->arguments[1]);
	if (call->function != tutti_finalize_number)
		tutti_fail("a child of fork cannot make MPI calls, since its parent has started MPI");
	return MPI_SUCCESS;
}

static int serve_otherwise(struct call *call) {
	if (tutti_forked)
		return serve_forked(call);
	return tutti_self ? tutti_serve_interrupting(call) : cross(tutti_attach(), call);
}

int tutti_enter(uintptr_t function, void *caller, uintptr_t *arguments) {
	struct call call;
	call.function = function;
	if (__builtin_expect(tutti_caller != 0, 0))
		caller = tutti_caller, tutti_caller = 0;
	call.caller = W(caller);
	call.arguments = arguments;
	call.handler = 0;
	struct thread *t = tutti_self;
	int result = t && !t->in_go ? cross(t, &call) : serve_otherwise(&call);
	// With no Go frame on the stack, a handler may throw or jump.
	return call.handler ? tutti_handle_error(&call, result) : result;
}

double tutti_seconds(int (*read)(clockid_t, struct timespec *)) {
	struct timespec t;
	read(CLOCK_MONOTONIC, &t);
	return (double)t.tv_sec + 1e-9 * (double)t.tv_nsec;
}
