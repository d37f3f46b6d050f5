// Buffers and windows on the heap, in mappings, and on stacks that are left.
#include "corpus.h"

#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

static APART void *kept(void *block) {
	void *volatile hidden = block;
	return hidden;
}

CASE(heap_size) {
	void *block = calloc(30, sizeof(int));
	MPI_Bcast(block, wrong ? 120 : 30, MPI_INT, 0, WORLD); // heap_size: has 120 MPI_INT in 480 bytes, but that block of the heap has room for at most 1
	free(block);
}

CASE(long_block) {
	enum { N = 40 << 20 };
	void *block = malloc(N);
	MPI_Request request;
	MPI_Irecv(block, wrong ? 2 * N : N, MPI_BYTE, 0, 0, MPI_COMM_SELF, &request); // long_block: has 83886080 bytes, but that block of the heap has room
	MPI_Cancel(&request);
	MPI_Wait(&request, MPI_STATUS_IGNORE);
	free(block);
}

CASE(freed_buffer) {
	void *block = calloc(75, sizeof(double)), *same = kept(block);
	if (wrong)
		free(block);
	MPI_Bcast(same, 75, MPI_DOUBLE, 0, WORLD); // freed_buffer: has 75 MPI_DOUBLE in 600 bytes, but that block of the heap has been freed
	free(same);
}

CASE(alloc_mem) {
	char *block;
	MPI_Alloc_mem(100, MPI_INFO_NULL, &block);
	MPI_Bcast(block + 20, 80 + wrong, MPI_BYTE, 0, WORLD); // alloc_mem: has 81 bytes, but the memory that MPI has allocated there ends after 80
	MPI_Free_mem(block);
}

// last_bytes returns so many, before a page that cannot be touched.
static char *last_bytes(int n) {
	long page = sysconf(_SC_PAGESIZE);
	char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	mprotect(pages + page, page, PROT_NONE);
	return pages + page - n;
}

CASE(past_mapping) {
	char *data = last_bytes(400);
	if (rank == 0)
		MPI_Send(data, wrong ? 400 : 100, MPI_INT, 1, 0, WORLD); // past_mapping: has 400 MPI_INT in 1600 bytes, but the mapped memory ends after 400
	else
		MPI_Recv(data, 100, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE);
}

CASE(wild_pointer) {
	void *data = wrong ? (void *)0xdead0000beef0000 : last_bytes(4);
	MPI_Bcast(data, 1, MPI_INT, 0, WORLD); // wild_pointer: has 1 MPI_INT in 4 bytes, but nothing is mapped at 0xdead0000beef0000
}

CASE(read_only) {
	char *text = wrong ? "constant" : last_bytes(8);
	MPI_Bcast(text, 8, MPI_CHAR, 0, WORLD); // read_only: has 8 MPI_CHAR in 8 bytes, but the memory at byte 0 is read-only
}

CASE(unmapped_while_pending) {
	char *data = last_bytes(8), room[8];
	MPI_Request request;
	MPI_Isend(data, 8, MPI_BYTE, 0, 0, MPI_COMM_SELF, &request);
	MPI_Recv(room, 8, MPI_BYTE, 0, 0, MPI_COMM_SELF, MPI_STATUS_IGNORE);
	if (wrong)
		mprotect(data + 8 - sysconf(_SC_PAGESIZE), 1, PROT_NONE);
	MPI_Wait(&request, MPI_STATUS_IGNORE); // unmapped_while_pending: is not mapped, or is read-only
}

// The message comes when rank 1 makes no more calls: it waits for a signal, and none comes.
CASE(unmapped_in_the_background) {
	char *data = last_bytes(8);
	MPI_Request request;
	if (rank == 0) {
		MPI_Recv(NULL, 0, MPI_BYTE, 1, 0, WORLD, MPI_STATUS_IGNORE);
		MPI_Ssend(data, 8, MPI_BYTE, 1, 0, WORLD);
		return;
	}
	MPI_Irecv(data, 8, MPI_BYTE, 0, 0, WORLD, &request);
	if (wrong)
		mprotect(data + 8 - sysconf(_SC_PAGESIZE), 1, PROT_READ);
	MPI_Request ready;
	MPI_Isend(NULL, 0, MPI_BYTE, 0, 0, WORLD, &ready);
	while (wrong)
		pause(); // unmapped_in_the_background~: is not mapped, or is read-only
	MPI_Wait(&ready, MPI_STATUS_IGNORE);
	MPI_Wait(&request, MPI_STATUS_IGNORE);
}

CASE(window_size) {
	static int cells[10];
	MPI_Win win;
	MPI_Win_create(cells, sizeof cells + wrong, 1, MPI_INFO_NULL, WORLD, &win); // window_size: has 41 bytes, but `cells` is `int[10]`
	MPI_Win_free(&win);
}

CASE(window_freed) {
	void *block = malloc(700);
	MPI_Win win;
	MPI_Win_create(block, 700, 1, MPI_INFO_NULL, WORLD, &win); // window_freed: exposes 700 bytes
	if (wrong)
		free(block);
	MPI_Win_fence(MPI_MODE_NOSUCCEED, win); // window_freed: finds that they have been freed
	MPI_Win_free(&win);
	free(kept(block));
}

CASE(window_free_mem) {
	void *block;
	MPI_Win win;
	MPI_Alloc_mem(64, MPI_INFO_NULL, &block);
	MPI_Win_create(block, 64, 1, MPI_INFO_NULL, WORLD, &win);
	if (wrong)
		MPI_Free_mem(block);
	MPI_Win_free(&win); // window_free_mem: finds that they have been freed
	if (!wrong)
		MPI_Free_mem(block);
}

CASE(attached_freed) {
	char *block = malloc(900), *part = kept(block + 100);
	MPI_Win win;
	MPI_Win_create_dynamic(MPI_INFO_NULL, WORLD, &win);
	MPI_Win_attach(win, part, 50); // attached_freed: exposes 50 bytes
	if (wrong)
		free(block);
	MPI_Win_detach(win, part); // attached_freed: finds that they have been freed
	free(kept(part - 100));
	MPI_Win_free(&win);
}

static APART void expose(MPI_Win *win) {
	int own[10] = {0};
	static int lasting[10];
	if (MPI_Win_create(wrong ? own : lasting, sizeof own, 1, MPI_INFO_NULL, WORLD, win)) // window_returned: exposes 40 bytes of `own`
		abort();
}

CASE(window_returned) {
	MPI_Win win;
	expose(&win);
	MPI_Win_free(&win); // window_returned: finds that the function that had them on its stack has returned
}

CASE(window_out_of_block) {
	MPI_Win win;
	{
		int inner[10] = {0};
		MPI_Win_create(inner, sizeof inner, 1, MPI_INFO_NULL, WORLD, &win);
		if (!wrong)
			MPI_Win_free(&win);
	}
	if (wrong)
		MPI_Win_free(&win); // window_out_of_block -O0: finds that the block that declares it has ended
}

// The rest are correct, and only look wrong.

// Its data reads as the header of a short block, then as that of a freed one, and then as that of one that is mapped alone.
CASE(interior_pointer) {
	size_t *words = calloc(64, sizeof *words);
	words[1] = words[5] = 0x21;
	MPI_Bcast(words + 2, 60, MPI_UNSIGNED_LONG, 0, WORLD);
	words[5] = 0x20;
	MPI_Bcast(words + 2, 1, MPI_UNSIGNED_LONG, 0, WORLD);
	free(words);

	size_t page = sysconf(_SC_PAGESIZE), *block = calloc(1, 40 << 20), *aligned = (size_t *)(((size_t)block + 2 * page) & -page);
	aligned[1] = 128 << 10 | 2;
	MPI_Bcast(aligned + 2, 256 << 10, MPI_BYTE, 0, WORLD);
	free(block);
}

static void *free_and_end(void *block) {
	free(block);
	return NULL;
}

// glibc leaves its mark for "freed" in a block that a thread has held at its end.
CASE(reused_after_a_thread) {
	pthread_t other;
	void *blocks[32];
	pthread_create(&other, NULL, free_and_end, malloc(100));
	pthread_join(other, NULL);
	for (int i = 0; i < 32; i++) {
		blocks[i] = malloc(100);
		MPI_Sendrecv((char[100]){0}, 100, MPI_BYTE, 0, 0, blocks[i], 100, MPI_BYTE, 0, 0, MPI_COMM_SELF, MPI_STATUS_IGNORE);
	}
	for (int i = 0; i < 32; i++)
		free(blocks[i]);
}

// The fence has ended all accesses.
CASE(freed_after_its_fence) {
	void *block = malloc(700);
	MPI_Win win;
	MPI_Win_create(block, 700, 1, MPI_INFO_NULL, WORLD, &win);
	MPI_Win_fence(0, win);
	free(block);
	MPI_Win_free(&win);
}

CASE(holes) {
	long page = sysconf(_SC_PAGESIZE);
	char *pages = mmap(NULL, 3 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	MPI_Datatype ends;
	mprotect(pages + page, page, PROT_NONE);
	MPI_Type_vector(2, 8, 2 * page, MPI_BYTE, &ends);
	MPI_Type_commit(&ends);
	MPI_Bcast(pages, 1, ends, 0, WORLD);
	MPI_Type_free(&ends);
}

static APART void synchronize(MPI_Win *win) {
	MPI_Win_fence(MPI_MODE_NOSUCCEED, *win);
	if (MPI_Win_free(win))
		abort();
}

CASE(window_of_a_caller) {
	int cells[10] = {0};
	MPI_Win win;
	MPI_Win_create(cells, sizeof cells, 1, MPI_INFO_NULL, WORLD, &win);
	synchronize(&win);
}
