// What the layer keeps beside the core's objects.

#include "layer.h"

#include <pthread.h>
#include <search.h>

static void *needed(void *memory) {
	if (!memory)
		tutti_fail("out of memory");
	return memory;
}

void *allocate(size_t bytes) { return needed(calloc(1, bytes)); }

struct item {
	uint64_t key;
	void *record;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *entries; // a tree, under the lock

static int compare(const void *a, const void *b) {
	uint64_t x = ((const struct item *)a)->key, y = ((const struct item *)b)->key;
	return (x > y) - (x < y);
}

static struct item *find_locked(uint64_t key) {
	struct item **found = tfind(&(struct item){key}, &entries, compare);
	return found ? *found : NULL;
}

static struct item *add_locked(uint64_t key) {
	struct item *e = find_locked(key);
	if (!e) {
		e = allocate(sizeof *e);
		e->key = key;
		needed(tsearch(e, &entries, compare));
	}
	return e;
}

void *find_record(uint64_t key) {
	pthread_mutex_lock(&lock);
	struct item *e = find_locked(key);
	void *record = e ? e->record : NULL;
	pthread_mutex_unlock(&lock);
	return record;
}

void *swap_record(uint64_t key, void *record) {
	pthread_mutex_lock(&lock);
	struct item *e = add_locked(key);
	void *old = e->record;
	e->record = record;
	if (!record) {
		tdelete(e, &entries, compare);
		free(e);
	}
	pthread_mutex_unlock(&lock);
	return old;
}

struct callback *plain_callback(enum use use, void *function) {
	if (!function)
		return NULL;
	pthread_mutex_lock(&lock);
	struct item *e = add_locked((uint64_t)use << 56 | W(function));
	if (!e->record) {
		struct callback *made = e->record = allocate(sizeof *made);
		made->use = use;
		made->function = function;
	}
	struct callback *c = e->record;
	pthread_mutex_unlock(&lock);
	return c;
}

struct callback *extended_callback(enum use use, void *function, void (*destructor)(void *), void *state) {
	if (!function)
		return NULL;
	struct callback *c = allocate(sizeof *c);
	*c = (struct callback){use, function, .extended = true, state, destructor};
	return c;
}
