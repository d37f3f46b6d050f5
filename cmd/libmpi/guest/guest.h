// libmpi_abi.so is plain C. It loads the Go core at the first call that needs it, and shields the program from its runtime.

#pragma once
#define _GNU_SOURCE
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <time.h>

#include "../include/mpi.h"

// A binding that calls on the program's behalf puts the program's return address here, and clears it afterwards.
extern __thread void *tutti_caller __attribute__((tls_model("initial-exec")));

#pragma GCC visibility push(hidden)

// The start of abi.Call, and room for the rest of it.
struct call {
	uintptr_t function, caller, *arguments;
	void (*handler)(uintptr_t *object, int *code, ...);
	uintptr_t object, code;
	uintptr_t rest[3], scratch[4];
};

// The latest call that polls.
struct poll {
	uintptr_t kind, words[8]; // what it asks about
	size_t count;
	uint64_t missed_at; // the thread's crossings when it last found nothing
	unsigned repeats;   // of it, since it was new or a sign changed
};

// A thread of the program that has made a call. Its start is abi.thread, and the start of that is resident.Thread.
struct thread {
	uintptr_t sp, bp, g, resume, leave;
	uintptr_t call, result, function, arguments[6];

	struct call *current; // the innermost
	uintptr_t resident;   // it switches to its goroutine, and makes no cgo callbacks
	size_t sign_count;
	struct sign {
		_Atomic uint32_t *word;
		uint32_t value;
	} signs[16];

	uintptr_t own_sp;
	uint64_t crossings;
	struct poll poll;
	volatile bool in_go; // so a call can only come from a signal handler
	char *stacks;
};

extern __thread struct thread *tutti_self __attribute__((tls_model("initial-exec")));

enum question { COMM_RANK, COMM_SIZE, TYPE_SIZE, BLOCK_SIZE, QUESTIONS };
enum phase { INITIALIZED = 1, FINALIZED };
enum { ANSWERS = 256, WINDOWS = 64, BINDINGS = 4 };

// abi.mappedPart and abi.mappedWindow.
struct part {
	char *_Atomic base;
	uint64_t size, unit;
};

struct window {
	_Atomic uintptr_t handle;
	struct part *parts;
	uint64_t ranks;
};

// What the core gets: abi.guestRecord.
struct guest {
	intptr_t self_offset; // of tutti_self from the thread pointer
	char ***environment;
	void *self, *run_function, *combine, *write_lines, *flush, *open_signals, *block_signals;

	uintptr_t mpich; // the program has MPICH's ABI
	struct code {
		uintptr_t start, size;
	} bindings[BINDINGS]; // which make calls for the program
	void *find_program;   // takes a return address in one of them, and gives the program's
	void *start_checker, *unwind;

	// The core writes these.
	_Atomic uint64_t phase;
	_Atomic uint64_t answers[QUESTIONS][ANSWERS]; // a handle in the high half, and its answer in the low one
	struct window windows[WINDOWS];
};

extern struct guest tutti_guest;

// The core's entry points, once tutti_load has returned.
extern struct core {
	void (*attach)(struct thread *);
	int (*serve)(struct call *), (*serve_interrupting)(struct call *);
	void (*ping)(void);
	int (*count_threads)(void);
} tutti_core;

// Set in a child of fork, which has none of the core's threads.
extern bool tutti_forked;

// tutti_load returns once the core is running, or ends the process. The caller has blocked all signals, and had that mask.
void tutti_load(const sigset_t *mask);
_Noreturn void tutti_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
// tutti_outlast_first is called once the core runs.
void tutti_outlast_first(void);
void tutti_describe_guest(const sigset_t *mask);

// tutti_attach readies the calling thread for Go, and sets tutti_self.
struct thread *tutti_attach(void);
// tutti_switch runs the thread's goroutine until that has a result, or a function to call.
void tutti_switch(struct thread *t);
void tutti_run_function(struct thread *t);
int tutti_serve_interrupting(struct call *call);
extern const uintptr_t tutti_abort_number, tutti_finalize_number, tutti_signs_number, tutti_refusal_number;

// tutti_enter makes the one crossing into Go that a call takes.
int tutti_enter(uintptr_t function, void *caller, uintptr_t *arguments);

// Handles and MPI_IN_PLACE are small integers, which must never be in a Go pointer.
#define W(argument) (uintptr_t)(argument)
#define ENTER_FOR(caller, function, ...) tutti_enter(function, caller, (uintptr_t[]){__VA_ARGS__})
#define ENTER(...) ENTER_FOR(__builtin_return_address(0), __VA_ARGS__)

// Each face of the library defines these: face.c for the standard ABI, and ../mpich for MPICH's.

// The core's file, from the library's folder.
extern const char tutti_core_name[];
// tutti_prepare comes before the core is loaded.
void tutti_prepare(void);
void tutti_apply_op(void *op, void *in, void *inout, int64_t count, uintptr_t datatype);
// tutti_handle_error returns the code of a call that has a handler to run.
int tutti_handle_error(struct call *call, int result);

// tutti_start_checker loads the unwinder. It returns the address of a block that it has zeroed and freed.
uintptr_t tutti_start_checker(void);
// tutti_unwind stores the thread's frames, up to the first that lies above an address, and returns their number.
size_t tutti_unwind(void *frames, size_t room, uintptr_t until);

double tutti_seconds(int (*read)(clockid_t, struct timespec *));

#pragma GCC visibility pop
