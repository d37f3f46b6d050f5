// A call that comes through MPICH's Fortran or C++ library has the program's line further up the stack.

#include "layer.h"

#include <execinfo.h>
#include <link.h>

static bool in_binding(void *address) {
	for (int i = 0; i < BINDINGS; i++)
		if (W(address) - tutti_guest.bindings[i].start < tutti_guest.bindings[i].size)
			return true;
	return false;
}

// The core calls it on the thread's own stack, when it wants the line of a call that returns into a binding.
static void *find_program(void *returns_to) {
	void *frames[16];
	int n = backtrace(frames, sizeof frames / sizeof *frames), i = 0;
	while (i < n && frames[i] != returns_to)
		i++;
	while (i < n && in_binding(frames[i]))
		i++;
	return i < n ? frames[i] : returns_to;
}

static bool is_binding(const char *path) {
	static const char *const names[] = {"libmpifort", "libmpichfort", "libmpicxx", "libmpichcxx"};
	const char *base = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
	for (size_t i = 0; i < sizeof names / sizeof *names; i++)
		if (!strncmp(base, names[i], strlen(names[i])))
			return true;
	return false;
}

static int note_binding(struct dl_phdr_info *library, size_t size, void *count) {
	int *n = count;
	for (int i = 0; i < library->dlpi_phnum && *n < BINDINGS && is_binding(library->dlpi_name); i++) {
		const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
		if (segment->p_type == PT_LOAD && segment->p_flags & PF_X)
			tutti_guest.bindings[(*n)++] = (struct code){library->dlpi_addr + segment->p_vaddr, segment->p_memsz};
	}
	return 0;
}

void find_bindings(void) {
	int n = 0;
	dl_iterate_phdr(note_binding, &n);
	tutti_guest.find_program = find_program;
	if (n > 0)
		find_program(NULL); // the first backtrace loads a library, which must not happen under the core's lock
}
