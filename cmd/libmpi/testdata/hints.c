// Asserts that hints are honoured, or absent from what get_info returns. It runs on two ranks, and spawns one.
#include <assert.h>
#include <mpi.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD

static int rank;

static const char *value_of(MPI_Info info, const char *key) {
	static char value[MPI_MAX_INFO_VAL];
	int room = sizeof value, found;
	MPI_Info_get_string(info, key, &room, value, &found);
	return found ? value : "absent";
}

#define HAS(info, key, value) assert(!strcmp(value_of(info, key), value))

static MPI_Info hint(const char *key, const char *value) {
	MPI_Info info;
	MPI_Info_create(&info);
	MPI_Info_set(info, key, value);
	MPI_Info_set(info, "colour", "green");
	return info;
}

static void memory(void) {
	void *base;
	MPI_Win win;
	MPI_Info aligned = hint("mpi_minimum_memory_alignment", "4194304"), used;
	MPI_Alloc_mem(24, aligned, &base);
	assert((uintptr_t)base % 4194304 == 0);
	MPI_Free_mem(base);
	MPI_Win_allocate(24, 1, aligned, WORLD, &base, &win);
	assert((uintptr_t)base % 4194304 == 0);
	MPI_Win_get_info(win, &used);
	HAS(used, "colour", "absent");
	HAS(used, "accumulate_ordering", "rar,raw,war,waw");
	HAS(used, "accumulate_ops", "same_op_no_op");
	HAS(used, "mpi_memory_alloc_kinds", "mpi,system");
	MPI_Win_free(&win);
}

static void session(void) {
	MPI_Session s;
	MPI_Group all;
	MPI_Comm comm;
	MPI_Info used;
	MPI_Session_init(hint("mpi_memory_alloc_kinds", "mpi:alloc_mem,cuda"), MPI_ERRORS_ARE_FATAL, &s);
	MPI_Session_get_info(s, &used);
	HAS(used, "colour", "absent");
	HAS(used, "mpi_memory_alloc_kinds", "mpi,system,mpi:alloc_mem");
	MPI_Group_from_session_pset(s, "mpi://WORLD", &all);
	MPI_Comm_create_from_group(all, "hints", hint("mpi_assert_memory_alloc_kinds", "system"), MPI_ERRORS_ARE_FATAL, &comm);
	MPI_Comm_get_info(comm, &used);
	HAS(used, "colour", "absent");
	HAS(used, "mpi_memory_alloc_kinds", "mpi,system,mpi:alloc_mem");
	HAS(used, "mpi_assert_memory_alloc_kinds", "system");
	MPI_Comm_free(&comm);
	MPI_Session_finalize(&s);
}

static void split(void) {
	MPI_Comm level;
	MPI_Info info = hint("colour", "green");
	MPI_Comm_split_type(WORLD, MPI_COMM_TYPE_HW_UNGUIDED, 0, MPI_INFO_NULL, &level);
	MPI_Comm_split_type(WORLD, MPI_COMM_TYPE_HW_UNGUIDED, 0, info, &level);
	const char *resource = value_of(info, "mpi_hw_resource_type");
	assert((level == MPI_COMM_NULL) == !strcmp(resource, "absent"));
	printf("rank %d split by %s\n", rank, resource);
}

static void spawn(char *program) {
	int codes[2] = {-1, -1};
	MPI_Comm children;
	MPI_Info info = hint("soft", "1,3");
	MPI_Info_set(info, "mpi_initial_errhandler", "MPI_ERRORS_RETURN");
	MPI_Comm_spawn(program, MPI_ARGV_NULL, 2, info, 0, WORLD, &children, codes);
	assert(codes[0] == MPI_SUCCESS && (rank > 0 || codes[1] == MPI_ERR_SPAWN));
	MPI_Comm_disconnect(&children);
}

static void spawned(MPI_Comm parent) {
	HAS(MPI_INFO_ENV, "maxprocs", "2");
	HAS(MPI_INFO_ENV, "soft", "1,3");
	assert(MPI_Send(NULL, 0, MPI_INT, 5, 0, WORLD) == MPI_ERR_RANK);
	assert(MPI_Send(NULL, 0, MPI_INT, 5, 0, parent) == MPI_ERR_RANK);
	assert(MPI_Type_size(MPI_DATATYPE_NULL, &rank) == MPI_ERR_TYPE);
	MPI_Comm_disconnect(&parent);
}

// A join that fails leaves the program's socket open, and nothing else.
static void join(void) {
	int ends[2];
	MPI_Comm none;
	MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
	assert(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 && shutdown(ends[1], SHUT_WR) == 0);
	assert(MPI_Comm_join(ends[0], &none) != MPI_SUCCESS);
	assert(close(ends[0]) == 0);
	while (read(ends[1], (char[512]){0}, 512) > 0) { // which ends only if no copy is open
	}
}

int main(int argc, char **argv) {
	MPI_Comm parent;
	MPI_Init(NULL, NULL);
	MPI_Comm_rank(WORLD, &rank);
	MPI_Comm_get_parent(&parent);
	if (parent != MPI_COMM_NULL) {
		spawned(parent);
		return MPI_Finalize();
	}
	HAS(MPI_INFO_ENV, "thread_level", "absent");
	memory();
	session();
	split();
	spawn(argv[0]);
	join();
	printf("rank %d passed\n", rank);
	return MPI_Finalize();
}
