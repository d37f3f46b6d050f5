// Asserts the performance variables. It runs on two ranks, of which only rank 0 counts, from "early" before MPI_Init or else from after it.
#include <assert.h>
#include <mpi.h>
#include <stdio.h>
#include <string.h>

enum { room = 64 };
static int rank, variables;
static MPI_T_pvar_session session;
static MPI_T_pvar_handle handles[room];

static void take_all(void) {
	int provided, in_category, indices[room];
	MPI_T_init_thread(MPI_THREAD_SINGLE, &provided);
	assert(MPI_T_pvar_get_num(&variables) == MPI_SUCCESS && variables == 20);
	MPI_T_category_get_info(0, NULL, NULL, NULL, NULL, NULL, &in_category, NULL);
	MPI_T_category_get_pvars(0, room, indices);
	assert(in_category == variables && indices[variables - 1] == variables - 1);
	MPI_T_pvar_session_create(&session);
	for (int i = 0; i < variables; i++) {
		char name[room];
		int length = room, verbosity, class, bind, read_only, continuous, atomic, found, count;
		MPI_Datatype type;
		MPI_T_enum enumeration;
		assert(!MPI_T_pvar_get_info(i, name, &length, &verbosity, &class, &type, &enumeration, NULL, NULL, &bind, &read_only, &continuous, &atomic));
		assert(verbosity == MPI_T_VERBOSITY_USER_BASIC && bind == MPI_T_BIND_NO_OBJECT && enumeration == MPI_T_ENUM_NULL);
		assert(type == (class == MPI_T_PVAR_CLASS_TIMER ? MPI_DOUBLE : MPI_UNSIGNED_LONG_LONG) && !read_only && !continuous && atomic);
		assert(MPI_T_pvar_get_index(name, class, &found) == MPI_SUCCESS && found == i);
		assert(MPI_T_pvar_get_index(name, MPI_T_PVAR_CLASS_STATE, &found) == MPI_T_ERR_INVALID_NAME);
		assert(MPI_T_pvar_handle_alloc(session, i, NULL, &handles[i], &count) == MPI_SUCCESS && count == 1);
	}
}

static MPI_T_pvar_handle named(const char *name) {
	int i, class = strstr(name, "_time") ? MPI_T_PVAR_CLASS_TIMER : strstr(name, "_bytes") ? MPI_T_PVAR_CLASS_AGGREGATE : MPI_T_PVAR_CLASS_COUNTER;
	assert(MPI_T_pvar_get_index(name, class, &i) == MPI_SUCCESS);
	return handles[i];
}

static unsigned long long value(const char *name) {
	unsigned long long n;
	assert(MPI_T_pvar_read(session, named(name), &n) == MPI_SUCCESS);
	return n;
}

// All of these are made before a late tool asks.
static MPI_Comm copy;
static MPI_Win window;
static MPI_File file;
static MPI_Request repeated;
static char data[100], shared[3];

static void communicate(void) {
	if (rank == 0) {
		MPI_Send(data, 10, MPI_CHAR, 1, 0, copy);
		MPI_Recv(data, 100, MPI_CHAR, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
		MPI_Put(data, 8, MPI_CHAR, 1, 0, 8, MPI_CHAR, window);
		MPI_Get(data + 8, 5, MPI_CHAR, 1, 8, 5, MPI_CHAR, window);
		MPI_Win_flush(1, window);
		MPI_File_write_at(file, 0, data, 40, MPI_CHAR, MPI_STATUS_IGNORE);
		MPI_File_read_at(file, 0, data, 6, MPI_CHAR, MPI_STATUS_IGNORE);
	} else {
		MPI_Recv(data, 10, MPI_CHAR, 0, 0, copy, MPI_STATUS_IGNORE);
		MPI_Send(data, 20, MPI_CHAR, 0, 0, MPI_COMM_WORLD);
	}
	MPI_Bcast(data, 30, MPI_CHAR, 1, copy);
	MPI_Start(&repeated);
	MPI_Wait(&repeated, MPI_STATUS_IGNORE);
}

static void assert_rounds(unsigned n) {
	assert(value("p2p_messages_sent") == n && value("p2p_bytes_sent") == 10 * n);
	assert(value("p2p_messages_received") == n && value("p2p_bytes_received") == 20 * n);
	assert(value("collective_messages_sent") == n && value("collective_bytes_sent") == 3 * n);
	assert(value("collective_messages_received") == n && value("collective_bytes_received") == 30 * n);
	assert(value("window_accesses_written") == n && value("window_bytes_written") == 8 * n);
	assert(value("window_accesses_read") == n && value("window_bytes_read") == 5 * n);
	assert(value("file_accesses_written") == n && value("file_bytes_written") == 40 * n);
	assert(value("file_accesses_read") == n && value("file_bytes_read") == 6 * n);
}

static void count(void) {
	communicate();
	assert_rounds(0);
	MPI_T_pvar_start(session, MPI_T_PVAR_ALL_HANDLES);
	communicate();
	assert_rounds(1);
	MPI_T_pvar_stop(session, MPI_T_PVAR_ALL_HANDLES);
	communicate();
	assert_rounds(1);
	MPI_T_pvar_start(session, MPI_T_PVAR_ALL_HANDLES);
	communicate();
	assert_rounds(2);

	double seconds;
	assert(MPI_T_pvar_readreset(session, named("p2p_wait_time"), &seconds) == MPI_SUCCESS && seconds > 0 && seconds < 3600);
	assert(MPI_T_pvar_read(session, named("p2p_wait_time"), &seconds) == MPI_SUCCESS && seconds == 0);
	MPI_T_pvar_reset(session, MPI_T_PVAR_ALL_HANDLES);
	assert_rounds(0);
	unsigned long long n = 1000;
	MPI_T_pvar_write(session, named("p2p_bytes_sent"), &n);
	communicate();
	assert(value("p2p_bytes_sent") == 1010);
}

static void misuse(void) {
	MPI_T_pvar_session other;
	MPI_T_pvar_handle handle = handles[0];
	unsigned long long n;
	int count;
	MPI_T_pvar_session_create(&other);
	assert(MPI_T_pvar_read(other, handle, &n) == MPI_T_ERR_INVALID_HANDLE);
	assert(MPI_T_pvar_read(session, MPI_T_PVAR_ALL_HANDLES, &n) == MPI_T_ERR_INVALID_HANDLE);
	assert(MPI_T_pvar_handle_alloc(other, variables, NULL, &handle, &count) == MPI_T_ERR_INVALID_INDEX);
	assert(MPI_T_pvar_session_free(&other) == MPI_SUCCESS && other == MPI_T_PVAR_SESSION_NULL);
	assert(MPI_T_pvar_start(other, MPI_T_PVAR_ALL_HANDLES) == MPI_T_ERR_INVALID_SESSION);
	assert(MPI_T_pvar_handle_free(session, &handle) == MPI_SUCCESS && handle == MPI_T_PVAR_HANDLE_NULL);
	assert(MPI_T_pvar_stop(session, handles[0]) == MPI_T_ERR_INVALID_HANDLE);
}

int main(int argc, char **argv) {
	int early = argc > 1 && !strcmp(argv[1], "early");
	if (early) take_all();
	MPI_Init(&argc, &argv);
	MPI_Comm_rank(MPI_COMM_WORLD, &rank);
	char path[4096];
	snprintf(path, sizeof path, "%s.data", argv[0]);
	void *base;
	MPI_Comm_dup(MPI_COMM_WORLD, &copy);
	MPI_Win_allocate(100, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &base, &window);
	MPI_File_open(MPI_COMM_WORLD, path, MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL, &file);
	MPI_Bcast_init(shared, 3, MPI_CHAR, 0, copy, MPI_INFO_NULL, &repeated);
	MPI_Win_lock_all(0, window);
	communicate();
	if (rank == 0) {
		if (!early) take_all();
		count();
		misuse();
	}
	for (int i = 0; i < 5 && rank == 1; i++) communicate();
	MPI_Win_unlock_all(window);
	MPI_Request_free(&repeated);
	MPI_File_close(&file);
	MPI_Win_free(&window);
	MPI_Comm_free(&copy);
	MPI_Finalize();
	if (rank == 0) assert(value("p2p_bytes_sent") == 1010 && !MPI_T_pvar_session_free(&session) && !MPI_T_finalize());
	printf("rank %d passed\n", rank);
}
