// What the checker needs done in C. None of it runs without the checker.

#include "guest.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <unwind.h>

// introspect.Frame.
struct frame {
	uintptr_t returns_to, sp, bp;
};

struct walk {
	struct frame *frames;
	size_t count, room;
	uintptr_t until;
};

// The unwinder is looked up, so that no other program has to load it.
static __typeof__(_Unwind_Backtrace) *each_frame;
static __typeof__(_Unwind_GetIP) *get_ip;
static __typeof__(_Unwind_GetCFA) *get_sp;
static __typeof__(_Unwind_GetGR) *get_register;

uintptr_t tutti_start_checker(void) {
	void *library = dlopen("libgcc_s.so.1", RTLD_NOW | RTLD_LOCAL);
	if (library && (get_ip = dlsym(library, "_Unwind_GetIP")) && (get_sp = dlsym(library, "_Unwind_GetCFA")) &&
	    (get_register = dlsym(library, "_Unwind_GetGR")))
		each_frame = dlsym(library, "_Unwind_Backtrace");
	dlerror();

	volatile uintptr_t *block = malloc(2 * sizeof *block);
	volatile uintptr_t address = W(block);
	if (block)
		block[1] = 0;
	free((void *)block);
	return address;
}

static _Unwind_Reason_Code note_frame(struct _Unwind_Context *context, void *argument) {
	enum { BP = 6 }; // only amd64 has threads whose stack can be unwound from here
	struct walk *w = argument;
	uintptr_t sp = get_sp(context);
	w->frames[w->count++] = (struct frame){get_ip(context), sp, get_register(context, BP)};
	return w->count < w->room && sp <= w->until ? _URC_NO_REASON : _URC_END_OF_STACK;
}

size_t tutti_unwind(void *frames, size_t room, uintptr_t until) {
	struct walk w = {frames, 0, room, until};
	if (each_frame)
		each_frame(note_frame, &w);
	return w.count;
}
