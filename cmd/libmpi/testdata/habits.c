// Asserts that what programs do on other MPIs, within the standard or at its edge, works here. It runs on two ranks.
#include <assert.h>
#include <mpi.h>
#include <stdio.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD

int MPI_Type_extent(MPI_Datatype type, MPI_Aint *extent); // which MPI 3.0 removed

static int rank;

static int free_own_keyval(MPI_Comm comm, int key, void *value, void *state) { return MPI_Comm_free_keyval(&key); }
static void forgive(MPI_Comm *comm, int *code, ...) { *code = MPI_SUCCESS; }

static void handles(void) {
	char name[MPI_MAX_OBJECT_NAME];
	int length, key, found, *universe;
	MPI_Aint extent;
	MPI_Comm dup;
	MPI_Type_get_name(MPI_DATATYPE_NULL, name, &length);
	assert(!strcmp(name, "MPI_DATATYPE_NULL"));
	MPI_Type_get_name(MPI_C_FLOAT_COMPLEX, name, &length); // a synonym
	assert(!strcmp(name, "MPI_C_COMPLEX"));
	MPI_Type_extent(MPI_DOUBLE_INT, &extent);
	assert(extent == 16);
	MPI_Comm_get_attr(WORLD, MPI_UNIVERSE_SIZE, &universe, &found);
	assert(!found || *universe > 2);
	MPI_Comm_create_keyval(MPI_COMM_DUP_FN, free_own_keyval, &key, NULL);
	MPI_Comm_set_attr(MPI_COMM_SELF, key, NULL);
	MPI_Comm_dup(MPI_COMM_SELF, &dup);
	MPI_Comm_free(&dup);
}

static int count_down(MPI_Comm comm, int key, void *value, void *left) {
	assert((MPI_Aint)value == --*(int *)left); // the latest goes first
	return MPI_SUCCESS;
}

static void many_attributes(void) {
	int key, left = 100000;
	MPI_Comm dup;
	MPI_Comm_dup(MPI_COMM_SELF, &dup);
	for (MPI_Aint i = 0; i < left; i++) {
		MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, count_down, &key, &left);
		MPI_Comm_set_attr(dup, key, (void *)i);
		MPI_Comm_free_keyval(&key);
	}
	MPI_Comm_free(&dup);
	assert(left == 0);
}

static void errors_in_statuses(void) {
	MPI_Request requests[2];
	MPI_Status statuses[2] = {{.MPI_ERROR = 77}, {.MPI_ERROR = 77}};
	MPI_Irecv(NULL, 0, MPI_INT, 0, 0, MPI_COMM_SELF, &requests[0]);
	MPI_Isend(NULL, 0, MPI_INT, 0, 0, MPI_COMM_SELF, &requests[1]);
	MPI_Waitall(2, requests, statuses);
	assert(statuses[0].MPI_ERROR == MPI_SUCCESS && statuses[1].MPI_ERROR == MPI_SUCCESS);
	statuses[0].MPI_ERROR = 77;
	MPI_Isend(NULL, 0, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_SELF, &requests[0]);
	MPI_Wait(&requests[0], &statuses[0]);
	assert(statuses[0].MPI_ERROR == 77);
}

static void errors(void) {
	int n = 1, two[2] = {0};
	MPI_Comm grid = WORLD;
	MPI_Errhandler handler;
	MPI_File file;
	MPI_Datatype backwards;
	MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
	assert(MPI_Cart_create(WORLD, 1, (int[]){3}, (int[]){0}, 0, &grid) != MPI_SUCCESS && grid == MPI_COMM_NULL);
	assert(MPI_Exscan(&n, &n, 1, MPI_INT, MPI_SUM, WORLD) == MPI_ERR_BUFFER);
	assert(MPI_Allgatherv(two, 1, MPI_INT, two, (int[]){1, 1}, (int[]){0, 0}, MPI_INT, WORLD) == MPI_ERR_BUFFER);
	assert(MPI_Allgatherv(&n, 1, MPI_INT, two, (int[]){1, 1}, (int[]){1, 1}, MPI_INT, WORLD) == MPI_SUCCESS && two[1] == 1);

	MPI_File_open(WORLD, "file", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file);
	MPI_Type_create_indexed_block(2, 1, (int[]){1, 0}, MPI_INT, &backwards);
	MPI_Type_commit(&backwards);
	assert(MPI_File_set_view(file, 0, MPI_INT, backwards, "native", MPI_INFO_NULL) == MPI_ERR_IO);
	MPI_File_close(&file);

	MPI_Comm_create_errhandler(forgive, &handler);
	MPI_Comm_set_errhandler(WORLD, handler);
	assert(MPI_Bcast(&n, 1, MPI_INT, 9, WORLD) == MPI_SUCCESS);
	MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_ARE_FATAL);
}

static void windows(void) {
	static int halves[3];
	void *base = halves;
	MPI_Aint own, theirs;
	MPI_Win win;
	MPI_Win_allocate_shared(0, 1, MPI_INFO_NULL, WORLD, &base, &win);
	assert(base == NULL);
	MPI_Win_free(&win);

	MPI_Win_create_dynamic(MPI_INFO_NULL, WORLD, &win);
	MPI_Win_set_errhandler(win, MPI_ERRORS_RETURN);
	MPI_Win_attach(win, &halves[1], sizeof(int));
	MPI_Win_attach(win, &halves[0], sizeof(int));
	MPI_Get_address(halves, &own);
	MPI_Sendrecv(&own, 1, MPI_AINT, 1 - rank, 0, &theirs, 1, MPI_AINT, 1 - rank, 0, WORLD, MPI_STATUS_IGNORE);
	MPI_Win_lock_all(0, win);
	MPI_Put((int[]){1, 2}, 2, MPI_INT, 1 - rank, theirs, 2, MPI_INT, win);
	assert(MPI_Win_flush(1 - rank, win) == MPI_SUCCESS);
	MPI_Put((int[]){7, 8, 9}, 3, MPI_INT, 1 - rank, theirs, 3, MPI_INT, win);
	assert(MPI_Win_flush(1 - rank, win) == MPI_ERR_RMA_RANGE);
	MPI_Win_unlock_all(win);
	MPI_Win_free(&win);
	assert(!memcmp(halves, (int[]){1, 2, 0}, sizeof halves));
}

int main(void) {
	char size[8];
	int room = sizeof size, found;
	MPI_Info env;
	MPI_Info_create_env(0, NULL, &env);
	MPI_Info_get_string(env, "maxprocs", &room, size, &found);
	assert(found && !strcmp(size, "2"));
	MPI_Init(NULL, NULL);
	MPI_Comm_rank(WORLD, &rank);
	many_attributes();
	errors_in_statuses();
	handles();
	errors();
	windows();
	printf("rank %d passed\n", rank);
	return MPI_Finalize();
}
