// Asserts what is Tutti's own choice, or what MPICH lacks. It runs on two ranks.
#include <assert.h>
#include <mpi.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static int rank, combined;
static pthread_t main_thread;

static void add(void *in, void *inout, int *n, MPI_Datatype *type) {
	int size;
	assert(pthread_equal(pthread_self(), main_thread));
	assert(MPI_Type_size(*type, &size) == MPI_SUCCESS && size == sizeof(int));
	*(int *)inout += *(int *)in;
	combined++;
}

// The op waits for a call, any call, and its datatype outlives the program's handle.
static void callbacks_stay_inside_calls(void) {
	int mine = rank + 1, sum = 0;
	MPI_Op op;
	MPI_Datatype type;
	MPI_Request request;
	MPI_Op_create(add, 1, &op);
	MPI_Type_dup(MPI_INT, &type);
	if (rank == 1) {
		MPI_Recv(NULL, 0, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
	}
	MPI_Iallreduce(&mine, &sum, 1, type, op, MPI_COMM_WORLD, &request);
	MPI_Type_free(&type);
	MPI_Op_free(&op);
	if (rank == 0) {
		MPI_Send(NULL, 0, MPI_INT, 1, 0, MPI_COMM_WORLD);
		int before = combined;
		usleep(100000);
		assert(combined == before);
	}
	MPI_Barrier(MPI_COMM_WORLD);
	MPI_Wait(&request, MPI_STATUS_IGNORE);
	assert(sum == 3 && combined == 1);
}

static void external32_has_the_standards_sizes(void) {
	struct item { long n; long double x; } out = {-2, 1.5L}, in = {0, 0};
	unsigned char packed[20], want[20] = {0xff, 0xff, 0xff, 0xfe, 0x3f, 0xff, 0x80};
	MPI_Datatype type;
	MPI_Aint position = 0;
	MPI_Type_create_struct(2, (int[]){1, 1}, (MPI_Aint[]){0, 16}, (MPI_Datatype[]){MPI_LONG, MPI_LONG_DOUBLE}, &type);
	MPI_Type_commit(&type);
	MPI_Pack_external("external32", &out, 1, type, packed, sizeof packed, &position);
	assert(position == 20 && !memcmp(packed, want, 20));
	position = 0;
	MPI_Unpack_external("external32", packed, sizeof packed, &position, &in, 1, type);
	assert(in.n == -2 && in.x == 1.5L);
	MPI_Type_free(&type);
}

static int one_byte(MPI_Datatype type, MPI_Aint *extent, void *state) { return *extent = 1, MPI_SUCCESS; }

static int narrow(void *user, MPI_Datatype type, int n, void *file, MPI_Offset first, void *state) {
	for (int i = 0; i < n; i++) {
		((signed char *)file)[i] = (signed char)((long *)user)[first + i];
	}
	return MPI_SUCCESS;
}

static int widen(void *user, MPI_Datatype type, int n, void *file, MPI_Offset first, void *state) {
	for (int i = 0; i < n; i++) {
		((long *)user)[first + i] = ((signed char *)file)[i];
	}
	return MPI_SUCCESS;
}

static void files_convert(const char *datarep, int bytes) {
	long out[2] = {-1 - rank, 100}, in[5] = {0, 0, 0, 0, 77};
	int count;
	MPI_File file;
	MPI_Offset size;
	MPI_Request request;
	MPI_Status status;
	MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);
	MPI_File_open(MPI_COMM_WORLD, datarep, MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file);
	MPI_File_set_view(file, 0, MPI_LONG, MPI_LONG, datarep, MPI_INFO_NULL);
	MPI_File_write_ordered(file, out, 2, MPI_LONG, MPI_STATUS_IGNORE);
	MPI_Barrier(MPI_COMM_WORLD);
	MPI_File_iread_at(file, 0, in, 5, MPI_LONG, &request);
	MPI_Wait(&request, &status);
	MPI_Get_count(&status, MPI_LONG, &count);
	MPI_File_get_size(file, &size);
	assert(size == 4 * bytes && count == 4 && !memcmp(in, (long[]){-1, 100, -2, 100, 77}, sizeof in));
	MPI_File_close(&file);
}

static MPI_T_cvar_handle set_before_init(const char *name, const char *value) {
	int provided, index, room;
	MPI_T_cvar_handle handle;
	assert(MPI_T_cvar_get_num(&index) == MPI_T_ERR_NOT_INITIALIZED);
	MPI_T_init_thread(MPI_THREAD_SINGLE, &provided);
	assert(MPI_T_cvar_get_index(name, &index) == MPI_SUCCESS);
	MPI_T_cvar_handle_alloc(index, NULL, &handle, &room);
	assert(MPI_T_cvar_write(handle, "plenty") == MPI_T_ERR_INVALID);
	assert(MPI_T_cvar_write(handle, value) == MPI_SUCCESS);
	return handle;
}

// With an eager limit of 0 a send waits for its receive.
static void the_variable_is_in_force(MPI_T_cvar_handle eager_limit) {
	char value[4096];
	int done;
	MPI_Request request;
	MPI_T_cvar_read(eager_limit, value);
	assert(!strcmp(value, "0") && MPI_T_cvar_write(eager_limit, "1") == MPI_T_ERR_CVAR_SET_NOT_NOW);
	MPI_Isend(&rank, 1, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD, &request);
	MPI_Test(&request, &done, MPI_STATUS_IGNORE);
	assert(!done);
	MPI_Barrier(MPI_COMM_WORLD);
	MPI_Recv(&done, 1, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
	MPI_Wait(&request, MPI_STATUS_IGNORE);
}

int main(void) {
	MPI_T_cvar_handle eager_limit = set_before_init("TUTTI_EAGER_LIMIT", "0");
	main_thread = pthread_self();
	MPI_Init(NULL, NULL);
	MPI_Comm_rank(MPI_COMM_WORLD, &rank);
	the_variable_is_in_force(eager_limit);
	callbacks_stay_inside_calls();
	external32_has_the_standards_sizes();
	files_convert("external32", 4);
	MPI_Register_datarep("tiny", widen, narrow, one_byte, NULL);
	files_convert("tiny", 1);
	printf("rank %d passed\n", rank);
	return MPI_Finalize();
}
