//go:build cgo && linux

#include "bridge.h"

#include <pthread.h>
#include <stdio.h>

#include "_cgo_export.h"

// The start of abi.Call, and room for the rest of it.
struct call {
	uintptr_t function, caller, *arguments;
	void (*handler)(uintptr_t *object, int *code, ...);
	uintptr_t object, code;
	uintptr_t rest[3], scratch[4];
};

static __thread struct call *current __attribute__((tls_model("initial-exec")));

int tutti_enter(uintptr_t function, void *caller, uintptr_t *arguments) {
	struct call call, *outer = current;
	call.function = function;
	call.caller = (uintptr_t)caller;
	call.arguments = arguments;
	call.handler = NULL;
	current = &call;
	int result = tuttiServe((uintptr_t)&call);
	current = outer;
	// With no Go frame on the stack, a handler may throw or jump.
	if (call.handler) {
		int code = (int)call.code;
		call.handler(&call.object, &code);
		result = result ? code : 0; // a handler may change the code, as in MPICH
	}
	return result;
}

double tutti_seconds(int (*read)(clockid_t, struct timespec *)) {
	struct timespec t;
	read(CLOCK_MONOTONIC, &t);
	return (double)t.tv_sec + 1e-9 * (double)t.tv_nsec;
}

uintptr_t tutti_current_call(void) { return (uintptr_t)current; }

uintptr_t tutti_thread(void) { return (uintptr_t)pthread_self(); }

// Every callback takes at most six integers or pointers, which amd64 and arm64 pass in the same registers.
int tutti_invoke(uintptr_t function, uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d, uintptr_t e, uintptr_t f) {
	return ((int (*)(uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t))function)(a, b, c, d, e, f);
}

// An op that takes an int reads the low half of count.
void tutti_combine(uintptr_t function, uintptr_t in, uintptr_t inout, int64_t count, uintptr_t datatype) {
	((void (*)(uintptr_t, uintptr_t, int64_t *, uintptr_t *))function)(in, inout, &count, &datatype);
}

void tutti_write_lines(void) {
	fflush(stdout);
	setvbuf(stdout, NULL, _IOLBF, 0);
}

void tutti_flush(void) { fflush(NULL); }
