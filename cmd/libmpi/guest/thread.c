// What a thread of the program needs to run Go: a goroutine, and stacks on which any signal handler has room.

#include "guest.h"

#include <errno.h>
#include <fenv.h>
#include <limits.h>
#include <pthread.h>
#include <stddef.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

__thread struct thread *tutti_self __attribute__((tls_model("initial-exec")));

// A thread's mapping is two stacks, each above a guard, and then its record. They are as long as its goroutine's.
enum { GUARD = 64 << 10, STACK = 2 << 20, SIGNAL_STACK = GUARD, SYSTEM_STACK = 2 * GUARD + STACK, RECORD = SYSTEM_STACK + STACK };
enum { MAPPING = RECORD + GUARD };

static pthread_key_t exit_key;

#if defined(__x86_64__) && !defined(TUTTI_CALLBACKS)
// The other half is in internal/resident.
_Static_assert(offsetof(struct thread, own_sp) == 392, "the assembly knows this");
__asm__(".text\n"
	".globl tutti_switch\n.hidden tutti_switch\n.type tutti_switch, @function\n"
	"tutti_switch:\n"
	"	push %rbx; push %rbp; push %r12; push %r13; push %r14; push %r15\n"
	"	mov %rsp, 392(%rdi)\n"
	"	mov 0(%rdi), %rsp; mov 8(%rdi), %rbp; mov 16(%rdi), %r14\n"
	"	xor %eax, %eax\n"
	"	jmp *24(%rdi)\n"
	".globl tutti_leave\n.hidden tutti_leave\n"
	"tutti_leave:\n"
	"	mov 392(%rdi), %rsp\n"
	"	pop %r15; pop %r14; pop %r13; pop %r12; pop %rbp; pop %rbx\n"
	"	ret\n"
	".size tutti_switch, . - tutti_switch\n");
__attribute__((visibility("hidden"))) _Noreturn void tutti_leave(struct thread *t);

// reside is the bottom of the stack that Go takes for the thread's own. Its callback lasts until the thread exits.
static _Noreturn void reside(struct thread *t) {
	tutti_core.attach(t);
	tutti_leave(t);
}

static void start_goroutine(struct thread *t) {
	t->resident = true;
	t->sp = W(t->stacks + RECORD) - sizeof(void *); // as after a call
	t->resume = W(reside);
	t->leave = W(tutti_leave);
	tutti_switch(t);
}
#else
void tutti_switch(struct thread *t) { (void)t; }
static void start_goroutine(struct thread *t) { tutti_core.attach(t); }
#endif

// The key is older than that of Go's runtime, so this comes before Go lets go of the thread.
static void detach(void *record) {
	struct thread *t = record;
	if (t->in_go)
		return;
	sigset_t all, mask;
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &mask);
	t->call = 0;
	if (t->resident)
		tutti_switch(t);
	tutti_self = NULL;
	stack_t signal_stack;
	if (sigaltstack(NULL, &signal_stack) == 0 && signal_stack.ss_sp == t->stacks + SIGNAL_STACK)
		sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
	munmap(t->stacks, MAPPING);
	pthread_sigmask(SIG_SETMASK, &mask, NULL);
}

static void make_exit_key(void) {
	if ((errno = pthread_key_create(&exit_key, detach)))
		tutti_fail("cannot follow the program's threads: %s", strerror(errno));
}

// A handler that makes an MPI call leaves the signal stack, and the kernel would put the next handler on top of it.
// So that stack is off while one runs. Elsewhere than on amd64 no handler may run on a goroutine's stack instead.
static void set_signal_stack(char *base) {
	stack_t stack = {.ss_sp = base, .ss_size = STACK};
#ifdef __x86_64__
	enum { AUTODISARM = INT_MIN }; // SS_AUTODISARM, which only the kernel's headers have
	if (sigaltstack(&(stack_t){.ss_sp = base, .ss_size = STACK, .ss_flags = AUTODISARM}, NULL) == 0)
		return;
#endif
	sigaltstack(&stack, NULL);
}

static struct thread *map_thread(void) {
	char *stacks = mmap(NULL, MAPPING, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK | MAP_NORESERVE, -1, 0);
	if (stacks == MAP_FAILED || mprotect(stacks + SIGNAL_STACK, STACK, PROT_READ | PROT_WRITE) ||
	    mprotect(stacks + SYSTEM_STACK, MAPPING - SYSTEM_STACK, PROT_READ | PROT_WRITE))
		tutti_fail("cannot map a thread's stacks: %s; see ulimit -v", strerror(errno));
	struct thread *t = (struct thread *)(stacks + RECORD);
	t->stacks = stacks;
	// Go would give the thread a signal stack of 32 KiB, and the program's handlers would run there too.
	stack_t signal_stack;
	if (sigaltstack(NULL, &signal_stack) == 0 && signal_stack.ss_flags & SS_DISABLE)
		set_signal_stack(stacks + SIGNAL_STACK);
	return t;
}

// Signals are blocked until the goroutine's stack has grown. Go's threads keep that mask for good, and start without the program's float traps.
struct thread *tutti_attach(void) {
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	sigset_t all, mask;
	fenv_t floats;
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &mask);
	struct thread *t = tutti_self; // a handler may just have made a call
	if (!t) {
		fegetenv(&floats);
		fesetenv(FE_DFL_ENV);
		pthread_once(&once, make_exit_key);
		t = tutti_self = map_thread();
		tutti_load(&mask);
		start_goroutine(t);
		pthread_setspecific(exit_key, t);
		fesetenv(&floats);
	}
	pthread_sigmask(SIG_SETMASK, &mask, NULL);
	return t;
}

struct errand {
	struct call *call;
	int result;
};

static void *stand_in(void *argument) {
	struct errand *errand = argument;
	struct thread t = {.current = errand->call, .in_go = true};
	tutti_self = &t;
	errand->result = tutti_core.serve_interrupting(errand->call);
	tutti_self = NULL;
	return NULL;
}

// The interrupted goroutine can hold up Go's collector, which then stops all of Go until the handler returns.
enum { ABORT_SECONDS = 5, STOPPED_SECONDS = 10 };

static int start_helper(pthread_t *helper, void *(*run)(void *), void *argument) {
	sigset_t all, mask;
	fenv_t floats;
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &mask);
	feholdexcept(&floats);
	int error = pthread_create(helper, NULL, run, argument);
	fesetenv(&floats);
	pthread_sigmask(SIG_SETMASK, &mask, NULL);
	return error;
}

// ends_within counts its seconds one by one, so that a job that was suspended is not taken for stuck.
static bool ends_within(pthread_t helper, int seconds) {
	for (struct timespec until; seconds > 0; seconds--) {
		clock_gettime(CLOCK_REALTIME, &until);
		until.tv_sec++;
		if (pthread_timedjoin_np(helper, NULL, &until) != ETIMEDOUT)
			return true;
	}
	return false;
}

// ping returns unless all of Go is stopped, and so tells that from a long wait.
static void *ping(void *unused) {
	tutti_core.ping();
	return unused;
}

// A handler that has interrupted Go cannot enter it again, so another thread makes its call.
int tutti_serve_interrupting(struct call *call) {
	struct errand errand = {call, MPI_ERR_OTHER};
	pthread_t other, pinger;
	int error = start_helper(&other, stand_in, &errand);
	if (call->function == tutti_abort_number) {
		for (struct timespec left = {error ? 0 : ABORT_SECONDS, 0}; nanosleep(&left, &left);) {
		}
		_exit((int)call->arguments[1]);
	}
	if (error)
		tutti_fail("cannot start a thread for a signal handler's MPI call: %s", strerror(error));
	while (!ends_within(other, 1))
		if (start_helper(&pinger, ping, NULL) == 0 && !ends_within(pinger, STOPPED_SECONDS))
			tutti_fail("a signal handler's MPI call cannot go on before the call that it has interrupted; set a flag there instead");
	return errand.result;
}
