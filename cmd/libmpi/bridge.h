// What the wrappers and the Go side share.

#include <stdint.h>
#include <time.h>

#pragma GCC visibility push(hidden)

// tutti_enter makes the one crossing into Go that a call takes.
int tutti_enter(uintptr_t function, void *caller, uintptr_t *arguments);

// Handles and MPI_IN_PLACE are small integers, which must never be in a Go pointer.
#define W(argument) (uintptr_t)(argument)
#define ENTER(function, ...) tutti_enter(function, __builtin_return_address(0), (uintptr_t[]){__VA_ARGS__})

double tutti_seconds(int (*read)(clockid_t, struct timespec *));

uintptr_t tutti_current_call(void);
uintptr_t tutti_thread(void);
int tutti_invoke(uintptr_t function, uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d, uintptr_t e, uintptr_t f);
void tutti_combine(uintptr_t function, uintptr_t in, uintptr_t inout, int64_t count, uintptr_t datatype);
void tutti_write_lines(void);
void tutti_flush(void);

#pragma GCC visibility pop
