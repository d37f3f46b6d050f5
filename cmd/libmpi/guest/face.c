// How the library meets a program that has the standard ABI.

#include "guest.h"

const char tutti_core_name[] = "/libtutti_core.so";

void tutti_prepare(void) {}

// An op that takes an int reads the low half of count.
void tutti_apply_op(void *op, void *in, void *inout, int64_t count, uintptr_t datatype) {
	((void (*)(void *, void *, int64_t *, uintptr_t *))op)(in, inout, &count, &datatype);
}

int tutti_handle_error(struct call *call, int result) {
	int code = (int)call->code;
	call->handler(&call->object, &code);
	return result ? code : 0; // a handler may change the code, as in MPICH
}
