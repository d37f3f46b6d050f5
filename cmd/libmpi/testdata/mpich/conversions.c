// Asserts what differs between MPICH's ABI and the standard's. It runs on two ranks, and on MPICH too.
#include <assert.h>
#include <limits.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD

static int rank, peer;

static int class_of(int code) {
	MPI_Error_class(code, &code);
	return code;
}

// A slot's handle takes all its values within a few reuses. None may look builtin, or like a predefined pair.
static void handles(void) {
	for (int i = 0; i < 20; i++) {
		MPI_Datatype type;
		int size;
		MPI_Type_contiguous(3, MPI_CHAR, &type);
		assert(((unsigned)type & 0xbc000000) == 0x8c000000 && type != MPI_FLOAT_INT);
		assert(MPI_Type_size(MPI_Type_f2c(MPI_Type_c2f(type)), &size) == MPI_SUCCESS && size == 3);
		MPI_Type_free(&type);
		assert(type == MPI_DATATYPE_NULL);
	}
	MPI_Group all;
	int ranks[] = {1, MPI_PROC_NULL}, same[2], result;
	MPI_Comm_group(WORLD, &all);
	MPI_Group_translate_ranks(all, 2, ranks, all, same);
	assert(same[0] == 1 && same[1] == MPI_PROC_NULL);
	assert(MPI_Group_compare(all, all, &result) == MPI_SUCCESS && result == MPI_IDENT);
	assert(class_of(MPI_Comm_size(all, &result)) == MPI_ERR_COMM);
	assert(class_of(MPI_Comm_size(0x101, &result)) == MPI_ERR_COMM); // the standard's MPI_COMM_WORLD
	assert(class_of(MPI_Send(NULL, 0, MPI_INT, -4, 0, WORLD)) == MPI_ERR_RANK);
	assert(class_of(MPI_Recv(NULL, 0, MPI_INT, peer, -2, WORLD, MPI_STATUS_IGNORE)) == MPI_ERR_TAG);
	MPI_Group_free(&all);
	assert(MPI_File_c2f(MPI_FILE_NULL) == 0 && MPI_File_f2c(0) == MPI_FILE_NULL);
}

static void statuses(void) {
	MPI_Status s = {.MPI_ERROR = 4242}, untouched;
	MPI_Count count;
	int flag;
	MPI_Recv(NULL, 0, MPI_INT, MPI_PROC_NULL, 3, WORLD, &s);
	assert(s.MPI_SOURCE == MPI_PROC_NULL && s.MPI_TAG == MPI_ANY_TAG && s.MPI_ERROR == 4242);
	MPI_Status_set_elements_x(&s, MPI_BYTE, 0x380000007);
	MPI_Status_set_cancelled(&s, 1);
	assert(s.count_lo == (int)0x80000007 && s.count_hi_and_cancelled == 7 && s.MPI_SOURCE == MPI_PROC_NULL && s.MPI_ERROR == 4242);
	assert(MPI_Get_count_c(&s, MPI_BYTE, &count) == MPI_SUCCESS && count == 0x380000007);
	assert(MPI_Get_count(&s, MPI_BYTE, &flag) == MPI_SUCCESS && flag == MPI_UNDEFINED);
	assert(MPI_Test_cancelled(&s, &flag) == MPI_SUCCESS && flag);
	untouched = s;
	MPI_Iprobe(peer, 999, WORLD, &flag, &s);
	assert(!flag && !memcmp(&s, &untouched, sizeof s));
}

// There are more requests than the layer keeps on its stack.
static void many_requests(void) {
	enum { N = 100 };
	MPI_Request requests[2 * N];
	MPI_Status all[2 * N];
	int got[N], sent[N], done, indices[2 * N];
	for (int i = 0; i < N; i++) {
		sent[i] = i;
		MPI_Irecv(&got[i], 1, MPI_INT, MPI_ANY_SOURCE, i, WORLD, &requests[i]);
		MPI_Isend(&sent[i], 1, MPI_INT, peer, i, WORLD, &requests[N + i]);
	}
	MPI_Waitall(2 * N, requests, all);
	for (int i = 0; i < N; i++)
		assert(got[i] == i && all[i].MPI_TAG == i && all[i].MPI_SOURCE == peer && requests[i] == MPI_REQUEST_NULL && requests[N + i] == MPI_REQUEST_NULL);
	MPI_Testsome(2 * N, requests, &done, indices, all);
	assert(done == MPI_UNDEFINED && all[1].MPI_TAG == 1);

	MPI_Irecv(got, 1, MPI_INT, peer, 0, WORLD, requests);
	MPI_Send(sent, 2, MPI_INT, peer, 0, WORLD);
	assert(class_of(MPI_Waitall(1, requests, all)) == MPI_ERR_IN_STATUS && class_of(all[0].MPI_ERROR) == MPI_ERR_TRUNCATE);
}

static __attribute__((noinline)) void scribble(void) {
	volatile char stack[1 << 15];
	for (size_t i = 0; i < sizeof stack; i++)
		stack[i] = 0x55;
}

static void arrays_of_types(void) {
	int out[2] = {10 * rank, 10 * rank + 1}, in[2], counts[] = {1, 1}, displs[] = {0, sizeof(int)};
	MPI_Datatype types[] = {MPI_INT, MPI_INT};
	MPI_Request request;
	MPI_Alltoallw_init(out, counts, displs, types, in, counts, displs, types, WORLD, MPI_INFO_NULL, &request);
	for (int round = 0; round < 2; round++) {
		in[0] = in[1] = -1;
		scribble();
		MPI_Start(&request);
		MPI_Wait(&request, MPI_STATUS_IGNORE);
		assert(in[0] == rank && in[1] == 10 + rank);
	}
	MPI_Request_free(&request);
	MPI_Ialltoallw(MPI_IN_PLACE, NULL, NULL, NULL, in, counts, displs, types, WORLD, &request);
	scribble();
	MPI_Wait(&request, MPI_STATUS_IGNORE);
	assert(in[0] == out[0] && in[1] == out[1]);

	MPI_Comm line;
	int kind, left, right;
	MPI_Cart_create(WORLD, 1, (int[]){2}, (int[]){0}, 0, &line);
	assert(MPI_Topo_test(line, &kind) == MPI_SUCCESS && kind == MPI_CART);
	MPI_Cart_shift(line, 0, 1, &left, &right);
	assert((rank ? right : left) == MPI_PROC_NULL);
	MPI_Aint places[] = {0, sizeof(int)};
	MPI_Neighbor_alltoallw(out, counts, places, types, in, counts, places, types, line);
	assert(in[peer] == 10 * peer + rank);
	MPI_Comm_free(&line);
}

// 19 is the standard's MPI_DISTRIBUTE_DFLT_DARG.
static void datatypes(void) {
	MPI_Datatype type, old;
	int size, n[12], combiner;
	MPI_Aint lb, extent;
	MPI_Type_create_darray(2, 0, 2, (int[]){30, 4}, (int[]){MPI_DISTRIBUTE_CYCLIC, MPI_DISTRIBUTE_NONE}, (int[]){19, MPI_DISTRIBUTE_DFLT_DARG},
			       (int[]){2, 1}, MPI_ORDER_FORTRAN, MPI_CHAR, &type);
	assert(MPI_Type_size(type, &size) == MPI_SUCCESS && size == 19 * 4);
	assert(MPI_Type_get_envelope(type, n, n + 1, n + 2, &combiner) == MPI_SUCCESS && combiner == MPI_COMBINER_DARRAY);
	MPI_Type_get_contents(type, 12, 0, 1, n, NULL, &old);
	assert(n[5] == MPI_DISTRIBUTE_CYCLIC && n[6] == MPI_DISTRIBUTE_NONE && n[7] == 19 && n[8] == MPI_DISTRIBUTE_DFLT_DARG);
	assert(n[11] == MPI_ORDER_FORTRAN && old == MPI_CHAR);
	MPI_Type_free(&type);

	MPI_Type_create_struct(3, (int[]){1, 1, 1}, (MPI_Aint[]){-4, 0, 20}, (MPI_Datatype[]){MPI_LB, MPI_INT, MPI_UB}, &type);
	assert(MPI_Type_get_extent(type, &lb, &extent) == MPI_SUCCESS && lb == -4 && extent == 24);
	assert(MPI_Type_size(type, &size) == MPI_SUCCESS && size == 4);
	MPI_Type_free(&type);
}

// The standard has only MPI_REAL2 for such numbers. As they are stored, 1.5 + 2 is 3.5.
static void halves(void) {
	char name[MPI_MAX_OBJECT_NAME];
	int n;
	MPI_Datatype two, old;
	assert(MPI_Type_get_name(MPIX_C_FLOAT16, name, &n) == MPI_SUCCESS && !strcmp(name, "MPIX_C_FLOAT16"));
	MPI_Type_contiguous(2, MPIX_C_FLOAT16, &two);
	assert(MPI_Type_get_contents(two, 1, 0, 1, &n, NULL, &old) == MPI_SUCCESS && old == MPIX_C_FLOAT16);
	assert(MPI_Type_size(two, &n) == MPI_SUCCESS && n == 4);
	MPI_Type_free(&two);
	uint16_t half = rank ? 0x3e00 : 0x4000;
	assert(MPI_Allreduce(MPI_IN_PLACE, &half, 1, MPIX_C_FLOAT16, MPI_SUM, WORLD) == MPI_SUCCESS && half == 0x4300);
}

static void texts(void) {
	char text[2 * MPI_MAX_INFO_KEY], *buffer;
	int size;
	MPI_Info info;
	MPI_Info_create(&info);
	memset(text, 'k', sizeof text);
	text[MPI_MAX_INFO_KEY] = 0;
	MPI_Info_set(info, text, "value");
	memset(text, '!', sizeof text);
	MPI_Info_get_nthkey(info, 0, text);
	assert(text[0] == 'k' && text[MPI_MAX_INFO_KEY] == '!');
	MPI_Info_free(&info);
	MPI_Buffer_attach(MPI_BUFFER_AUTOMATIC, 0);
	assert(MPI_Buffer_detach(&buffer, &size) == MPI_SUCCESS && buffer == MPI_BUFFER_AUTOMATIC);
}

static int *attribute(int keyval) {
	int *value, found;
	assert(MPI_Comm_get_attr(WORLD, keyval, &value, &found) == MPI_SUCCESS && found);
	return value;
}

static int handled_code;
static MPI_Comm handled_comm;

static void on_comm(MPI_Comm *comm, int *code, ...) { handled_comm = *comm, handled_code = *code; }
static void on_file(MPI_File *file, int *code, ...) { handled_code = *file == MPI_FILE_NULL ? *code : 0; }

static void errors(void) {
	int class, code, length;
	char text[MPI_MAX_ERROR_STRING];
	MPI_Add_error_class(&class);
	MPI_Add_error_code(class, &code);
	MPI_Add_error_string(code, "our own");
	assert(class > MPI_ERR_LASTCODE && class_of(code) == class && *attribute(MPI_LASTUSEDCODE) >= class);
	assert(MPI_Error_string(code, text, &length) == MPI_SUCCESS && !strcmp(text, "our own"));
	assert(*attribute(MPI_IO) == MPI_ANY_SOURCE);

	MPI_Comm dup;
	MPI_Errhandler handler;
	MPI_Comm_dup(WORLD, &dup);
	MPI_Comm_create_errhandler(on_comm, &handler);
	MPI_Comm_set_errhandler(dup, handler);
	MPI_Errhandler_free(&handler);
	MPI_Comm_call_errhandler(dup, code);
	assert(handled_comm == dup && handled_code == code);
	MPI_Allreduce(&class, &code, 1, MPI_INT, MPI_OP_NULL, dup);
	assert(class_of(handled_code) == MPI_ERR_OP);
	MPI_Comm_free(&dup);

	MPI_File file;
	MPI_File_create_errhandler(on_file, &handler);
	MPI_File_set_errhandler(MPI_FILE_NULL, handler);
	MPI_Errhandler_free(&handler);
	MPI_File_open(MPI_COMM_SELF, "absent", MPI_MODE_RDONLY, MPI_INFO_NULL, &file);
	assert(class_of(handled_code) == MPI_ERR_NO_SUCH_FILE);
}

static void windows(void) {
	MPI_Win win;
	int *base, *value, found;
	MPI_Win_allocate(4, 4, MPI_INFO_NULL, WORLD, &base, &win);
	assert(MPI_Win_get_attr(win, MPI_WIN_CREATE_FLAVOR, &value, &found) == MPI_SUCCESS && *value == MPI_WIN_FLAVOR_ALLOCATE);
	assert(MPI_Win_get_attr(win, MPI_WIN_MODEL, &value, &found) == MPI_SUCCESS && *value == MPI_WIN_UNIFIED);
	MPI_Win_fence(MPI_MODE_NOPRECEDE, win);
	MPI_Put(&rank, 1, MPI_INT, peer, 0, 1, MPI_INT, win);
	MPI_Put(&rank, 1, MPI_INT, MPI_PROC_NULL, 0, 1, MPI_INT, win);
	MPI_Win_fence(MPI_MODE_NOSTORE | MPI_MODE_NOSUCCEED, win);
	assert(*base == peer);
	MPI_Win_free(&win);
}

static void add_scaled(void *in, void *inout, MPI_Count n, MPI_Datatype type, void *factor) {
	assert(n == 1 && type == MPI_INT);
	*(int *)inout += *(int *)in * *(int *)factor;
}

static void destroy(void *factor) { *(int *)factor = 0; }

static int query(void *state, MPI_Status *status) {
	status->MPI_SOURCE = MPI_PROC_NULL;
	status->MPI_TAG = 5;
	MPI_Status_set_cancelled(status, 0);
	return MPI_Status_set_elements(status, MPI_INT, 3);
}

static int count_call(void *state) { return ++*(int *)state, MPI_SUCCESS; }
static int no_cancel(void *state, int complete) { return MPI_SUCCESS; }

static void callbacks(void) {
	int factor = 10, sum = 1, calls = 0;
	MPI_Op op;
	MPIX_Op_create_x(add_scaled, destroy, 0, &factor, &op);
	MPI_Reduce_local(&(int){2}, &sum, 1, MPI_INT, op);
	MPI_Op_free(&op);
	assert(sum == 21 && factor == 0 && op == MPI_OP_NULL);

	// The state must outlast the handle while a reduction needs it.
	static int lasting = 10;
	MPI_Request request;
	MPIX_Op_create_x(add_scaled, destroy, 0, &lasting, &op);
	MPI_Iallreduce(&(int){rank + 1}, &sum, 1, MPI_INT, op, WORLD, &request);
	MPI_Op_free(&op);
	MPI_Wait(&request, MPI_STATUS_IGNORE);
	assert(sum == 12);

	MPI_Status s;
	MPI_Grequest_start(query, count_call, no_cancel, &calls, &request);
	MPI_Grequest_complete(request);
	MPI_Wait(&request, &s);
	assert(calls == 1 && s.MPI_SOURCE == MPI_PROC_NULL && s.MPI_TAG == 5 && s.count_lo == 12);
}

static int extent_in_file(MPI_Datatype type, MPI_Aint *extent, void *state) {
	*extent = 1;
	return type == MPI_INT ? MPI_SUCCESS : MPI_ERR_TYPE;
}

static int narrow(void *own, MPI_Datatype type, int count, void *in_file, MPI_Offset position, void *offset) {
	for (int i = 0; i < count; i++)
		((char *)in_file)[i] = ((int *)own)[position + i] + *(int *)offset;
	return type == MPI_INT ? MPI_SUCCESS : MPI_ERR_TYPE;
}

static void only_on_tutti(void) {
	static int offset = 'a';
	char text[MPI_MAX_ERROR_STRING];
	int length, mode = MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE, got;
	MPI_File file;
	MPI_Register_datarep("narrow", MPI_CONVERSION_FN_NULL, narrow, extent_in_file, &offset);
	MPI_File_open(MPI_COMM_SELF, rank ? "one" : "zero", mode, MPI_INFO_NULL, &file);
	assert(MPI_File_get_amode(MPI_File_f2c(MPI_File_c2f(file)), &got) == MPI_SUCCESS && got == mode);
	MPI_File_set_view(file, 0, MPI_INT, MPI_INT, "narrow", MPI_INFO_NULL);
	MPI_File_write(file, (int[]){1, 2}, 2, MPI_INT, MPI_STATUS_IGNORE);
	MPI_File_set_view(file, 0, MPI_CHAR, MPI_CHAR, "native", MPI_INFO_NULL);
	MPI_File_seek(file, -2, MPI_SEEK_END);
	MPI_File_read(file, text, 2, MPI_CHAR, MPI_STATUS_IGNORE);
	assert(!memcmp(text, "bc", 2) && MPI_File_close(&file) == MPI_SUCCESS && file == MPI_FILE_NULL);

	MPIX_Stream stream;
	int code = MPIX_Stream_create(MPI_INFO_NULL, &stream);
	assert(code == MPI_ERR_UNSUPPORTED_OPERATION);
	assert(MPI_Error_string(code, text, &length) == MPI_SUCCESS && strstr(text, "MPIX_Stream_create"));
	assert(MPIX_Query_cuda_support() == 0 && MPIX_GPU_query_support(MPIX_GPU_SUPPORT_HIP, &got) == MPI_SUCCESS && !got);

	MPI_Comm made;
	got = rank ? 6 : 3;
	assert(MPIX_Comm_agree(WORLD, &got) == MPI_SUCCESS && got == 2);
	MPIX_Comm_shrink(WORLD, &made);
	MPIX_Comm_revoke(made);
	assert(MPI_Barrier(made) == MPIX_ERR_REVOKED);
	MPI_Comm_free(&made);

	int codes[2] = {0};
	assert(MPI_Comm_spawn("./absent", MPI_ARGV_NULL, 2, MPI_INFO_NULL, 0, MPI_COMM_SELF, &made, codes) == MPI_ERR_SPAWN);
	assert(codes[0] == MPI_ERR_SPAWN && codes[1] == MPI_ERR_SPAWN && made == MPI_COMM_NULL);
}

int main(void) {
	static char version[MPI_MAX_LIBRARY_VERSION_STRING];
	int level, length, major, minor;
	MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &level);
	assert(level == MPI_THREAD_SERIALIZED);
	assert(MPI_Abi_get_version(&major, &minor) == MPI_SUCCESS && major == -1 && minor == -1);
	MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
	MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
	MPI_Comm_rank(WORLD, &rank);
	peer = 1 - rank;
	handles();
	statuses();
	many_requests();
	arrays_of_types();
	datatypes();
	halves();
	texts();
	errors();
	windows();
	callbacks();
	MPI_Get_library_version(version, &length);
	if (strstr(version, "Tutti"))
		only_on_tutti();
	MPI_Finalize();
	printf("rank %d passed on %.5s\n", rank, version);
}
