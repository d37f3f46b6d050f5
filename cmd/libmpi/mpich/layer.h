// libmpi.so.12 is the guest with MPICH's ABI for its face. Each function converts its arguments, makes the standard's call, and converts the results.
//
// MPI_NAME is the standard's, and MPICH_MPI_NAME is MPICH's. A handle of MPICH's is an int, but for a file.

#pragma once

#include "../guest/polls.h"

#include <limits.h>
#include <stdlib.h>

#include "standard.h"
#include "values.h"

#define VISIBLE __attribute__((visibility("default")))
#define CALLER __builtin_return_address(0)

// EXPORT starts the definition of a weak function over a strong profiling one. In C their names are the standard's already.
#define EXPORT(result, name, parameters)                                                         \
	VISIBLE result strong_##name parameters __asm__("P" #name);                              \
	VISIBLE result weak_##name parameters __asm__(#name) __attribute__((weak, alias("P" #name))); \
	result strong_##name parameters

#include "convert.h"

// AS_INTEGER defines the conversions between a kind of handle and Fortran's.
#define AS_INTEGER(object, type)                                        \
	EXPORT(int, object##_toint, (type h)) { return (int)(intptr_t)h; } \
	EXPORT(int, object##_c2f, (type h)) { return (int)(intptr_t)h; }   \
	EXPORT(type, object##_fromint, (int n)) { return (type)(intptr_t)n; } \
	EXPORT(type, object##_f2c, (int n)) { return (type)(intptr_t)n; }

// face.c
extern VISIBLE int *f_status_ignore __asm__("MPI_F_STATUS_IGNORE");
extern VISIBLE int *f_statuses_ignore __asm__("MPI_F_STATUSES_IGNORE");

// errors.c

// failure runs the handler that a call has left pending, and returns the code for the program.
int failure(int code);
// outcome ends a call, once its results are with the program and its memory is free: a handler may throw or jump.
static inline int outcome(int code) { return __builtin_expect(code == MPI_SUCCESS, 1) ? MPI_SUCCESS : failure(code); }
// pending_code runs the handler of a call that succeeds all the same.
int pending_code(int result);
// refuse raises an error of the layer's own, and returns its class.
int refuse(void *caller, const char *function, MPI_Comm comm, int class, const char *why);
int lacking(void *caller, const char *function, int comm);

// records.c

// allocate returns zeroed memory, or ends the process.
void *allocate(size_t bytes);
// A record is found by a handle's slot in the core, by an address, or by a function of the program's with its use.
static inline uint64_t slot_key(uintptr_t handle) { return handle & ~GENERATION; }
void *find_record(uint64_t key);
// swap_record returns the one that had the key. A NULL record removes it.
void *swap_record(uint64_t key, void *record);

// What the core has in place of the function of an op or an error handler.
struct callback {
	enum use { FOR_OP = 1, FOR_COMM, FOR_WIN, FOR_FILE, FOR_SESSION } use;
	void *function;
	void *_Atomic cxx_caller; // of the C++ library of MPICH 4 and older
	bool extended;            // the function takes a state, and its other arguments by value
	void *state;
	void (*destructor)(void *);
	atomic_bool lent; // to an operation that may outlast the handle
};

// plain_callback returns the same one for the same arguments, since the core does not say when it needs it no longer.
struct callback *plain_callback(enum use use, void *function);
struct callback *extended_callback(enum use use, void *function, void (*destructor)(void *), void *state);

// bindings.c
void find_bindings(void);

// ops.c
MPI_Op lent_op_in(int op);

// arguments.c has what the rules of mpich.txt call.
int peers(void *caller, int comm, const void *buffer);
int neighbors(void *caller, int comm, bool outgoing);
bool is_root(void *caller, int comm, int root);
int cut_length(int result, int *length, int limit);
int restore_buffer(int result, void *buffer);
int restore_contents(int result, void *caller, int type, int *integers);
int restore_spawn_codes(int result, void *caller, int programs, const int *procs, int root, int comm, const int *made, int *codes);
