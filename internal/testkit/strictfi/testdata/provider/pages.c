// Notices when the pages under a region go away, even if others are mapped in their place.
//
// One page of each region, its witness, is locked. A lock ends with its mapping, and msync tells whether
// it is still there. The lock also makes MADV_DONTNEED fail, upon which Go's collector maps the range afresh.
#include "strict.h"

#include <errno.h>
#include <linux/futex.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/syscall.h>

// Locks do not nest, so regions of all domains share the record of a page.
struct witness {
	struct witness *next;
	char *page;
	int users;
	bool locked; // false if the system refused, which leaves only holes to be noticed
};

static struct witness *witnesses;
static pthread_mutex_t witnesses_mutex = PTHREAD_MUTEX_INITIALIZER;

static char *page_of(const char *p)
{
	return (char *)((uintptr_t)p & -(uintptr_t)getpagesize());
}

size_t pinned_size(const char *start, size_t length)
{
	return page_of(start + length - 1) + getpagesize() - page_of(start);
}

static bool mapped(const struct region *r)
{
	return msync(page_of(r->start), pinned_size(r->start, r->length), MS_ASYNC) == 0;
}

static bool locked(char *page)
{
	return msync(page, 1, MS_ASYNC | MS_INVALIDATE) != 0 && errno == EBUSY;
}

// writable has the kernel add zero to a word atomically, which disturbs no other thread.
static bool writable(char *page)
{
	int unused = 0;
	return syscall(SYS_futex, &unused, FUTEX_WAKE_OP_PRIVATE, 0, 0, page, FUTEX_OP(FUTEX_OP_ADD, 0, FUTEX_OP_CMP_EQ, 0)) >= 0 ||
	       errno != EFAULT;
}

// pin reports whether the pages allow the region's access.
bool pin(struct region *r)
{
	char *page = page_of(r->start + r->length / 2);
	if (!mapped(r) || (r->access & (FI_RECV | FI_READ | FI_REMOTE_WRITE) && !writable(page)))
		return false;

	pthread_mutex_lock(&witnesses_mutex);
	struct witness *w = witnesses;
	while (w && w->page != page)
		w = w->next;
	if (!w) {
		w = allocate(sizeof *w);
		*w = (struct witness){.next = witnesses, .page = page};
		w->locked = syscall(SYS_mlock, page, 1) == 0 && locked(page); // sanitizers make libc's mlock do nothing
		witnesses = w;
	}
	w->users++;
	pthread_mutex_unlock(&witnesses_mutex);
	r->witness = w;
	check_pinned(r); // an older region may have outlived this page
	return true;
}

void check_pinned(const struct region *r)
{
	REQUIRE(mapped(r) && (!r->witness->locked || locked(r->witness->page)),
		"a registration outlived its memory: pages of the %zu bytes at %p were unmapped", r->length, r->start);
}

void unpin(struct region *r)
{
	check_pinned(r);
	struct witness *w = r->witness;
	pthread_mutex_lock(&witnesses_mutex);
	if (--w->users == 0) {
		syscall(SYS_munlock, w->page, 1);
		REMOVE(witnesses, w);
		free(w);
	}
	pthread_mutex_unlock(&witnesses_mutex);
}
