// Starting the Go core, and undoing what its runtime does to the process.

#include "guest.h"

#include <dlfcn.h>
#include <limits.h>
#include <malloc.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

struct core tutti_core;
bool tutti_forked;

void tutti_fail(const char *format, ...) {
	char text[PATH_MAX + 256];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(text, sizeof text, format, arguments);
	va_end(arguments);
	dprintf(STDERR_FILENO, "tutti: %s\n", text);
	_exit(1);
}

static char core_path[PATH_MAX + 32];

// The path is resolved when the library is loaded, as the program may change its directory. It may be a link.
__attribute__((constructor)) static void find_core(void) {
	Dl_info self;
	if (!core_path[0] && dladdr(&tutti_core, &self) && realpath(self.dli_fname, core_path))
		strcpy(strrchr(core_path, '/'), tutti_core_name);
}

// Go's runtime reserves about 1.2 GiB of addresses that it hardly uses, and crashes without them.
static const size_t core_addresses = (size_t)1400 << 20, roomy_addresses = (size_t)8 << 30;

static void fit_address_limit(void) {
	struct rlimit limit;
	if (getrlimit(RLIMIT_AS, &limit) || limit.rlim_cur >= roomy_addresses)
		return;
	void *trial = mmap(NULL, core_addresses, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
	if (trial == MAP_FAILED)
		tutti_fail("the limit on virtual memory (ulimit -v) is %ju KiB, and a rank needs %zu KiB beside the program's own",
			   (uintmax_t)limit.rlim_cur >> 10, core_addresses >> 10);
	munmap(trial, core_addresses);
#ifdef M_ARENA_MAX
	if (!getenv("MALLOC_ARENA_MAX"))
		mallopt(M_ARENA_MAX, 1); // each thread of Go's would reserve 64 MiB for malloc
#endif
}

// Once a process has threads, each return of memory to the kernel interrupts the cores on which they have run. glibc
// keeps twice the largest block that it has seen freed, unless it has been tuned, so this spares loops over temporary arrays that.
static void calm_heap(void) {
	void *volatile block = malloc(4 << 20);
	free(block);
}

static void *entry_point(void *core, const char *name) {
	void *address = core ? dlsym(core, name) : NULL;
	if (!address)
		tutti_fail("cannot load its core: %s", dlerror());
	return address;
}

// Go keeps its handler only for a fault or a broken pipe, and only where the program has none.
// It then acts as the default does, unless the signal comes from Go's own code.
static bool left_to_go(int signal, const struct sigaction *before) {
	return before->sa_handler == SIG_DFL && (signal == SIGSEGV || signal == SIGBUS || signal == SIGPIPE);
}

static void restore_actions(const struct sigaction *before) {
	for (int signal = 1; signal < NSIG; signal++) {
		struct sigaction now;
		if (sigaction(signal, NULL, &now) == 0 && !left_to_go(signal, &before[signal]) &&
		    (now.sa_handler != before[signal].sa_handler || now.sa_flags != before[signal].sa_flags))
			sigaction(signal, &before[signal], NULL);
	}
}

static void mark_child(void) {
	tutti_forked = true;
	if (tutti_self)
		tutti_self->in_go = true;
}

static void load(const sigset_t *mask) {
	static struct sigaction actions[NSIG];
	struct rlimit files;
	for (int signal = 1; signal < NSIG; signal++)
		sigaction(signal, NULL, &actions[signal]);
	getrlimit(RLIMIT_NOFILE, &files);
	tutti_prepare();
	fit_address_limit();
	find_core(); // a constructor of the program's may run before ours

	void *core = dlopen(core_path, RTLD_NOW | RTLD_LOCAL);
	void (*introduce)(struct guest *) = entry_point(core, "tuttiLoad");
	tutti_core = (struct core){entry_point(core, "tuttiAttach"), entry_point(core, "tuttiServe"), entry_point(core, "tuttiServeInterrupting"),
				   entry_point(core, "tuttiPing"), entry_point(core, "tuttiCountThreads")};
	tutti_describe_guest(mask);
	introduce(&tutti_guest); // which waits for the runtime

	calm_heap();
	restore_actions(actions);
	setrlimit(RLIMIT_NOFILE, &files);
	pthread_atfork(NULL, NULL, mark_child);
	tutti_outlast_first();
}

void tutti_load(const sigset_t *mask) {
	static pthread_mutex_t loading = PTHREAD_MUTEX_INITIALIZER;
	pthread_mutex_lock(&loading);
	if (!tutti_core.attach)
		load(mask);
	pthread_mutex_unlock(&loading);
}
