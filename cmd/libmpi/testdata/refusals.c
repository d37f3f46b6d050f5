// Asserts that a call which fails, or meets another thread's, leaves the job in order. It runs on two ranks.
#include <assert.h>
#include <mpi.h>
#include <pthread.h>
#include <stdio.h>

#define WORLD MPI_COMM_WORLD

static int rank, key;

static void all_failed(int code, int on_root) {
	assert(rank == 0 ? code == on_root : code != MPI_SUCCESS);
	assert(MPI_Barrier(WORLD) == MPI_SUCCESS);
}

static void wrong_on_the_root(void) {
	MPI_Comm made;
	MPI_Group all;
	MPI_Info info;
	MPI_Comm_group(WORLD, &all);
	MPI_Info_create(&info);
	MPI_Info_set(info, "timeout", "soon");
	all_failed(MPI_Comm_connect(NULL, MPI_INFO_NULL, 0, WORLD, &made), MPI_ERR_ARG);
	all_failed(MPI_Comm_accept("", info, 0, WORLD, &made), MPI_ERR_INFO_VALUE);
	all_failed(MPI_Comm_spawn(NULL, MPI_ARGV_NULL, 1, MPI_INFO_NULL, 0, WORLD, &made, MPI_ERRCODES_IGNORE), MPI_ERR_ARG);
	all_failed(MPI_Comm_spawn_multiple(2, (char *[]){"true", NULL}, MPI_ARGVS_NULL, (int[]){1, 1}, (MPI_Info[]){MPI_INFO_NULL, MPI_INFO_NULL},
	                                   0, WORLD, &made, MPI_ERRCODES_IGNORE), MPI_ERR_ARG);
	all_failed(MPI_Intercomm_create(WORLD, 0, MPI_COMM_NULL, 0, 0, &made), MPI_ERR_COMM);
	all_failed(MPI_Intercomm_create_from_groups(all, 0, MPI_GROUP_NULL, 0, "tag", MPI_INFO_NULL, MPI_ERRORS_RETURN, &made), MPI_ERR_GROUP);
}

static void timeouts(void) {
	char port[MPI_MAX_PORT_NAME];
	MPI_Comm made;
	MPI_Info info;
	if (rank == 0) {
		MPI_Open_port(MPI_INFO_NULL, port);
	}
	MPI_Bcast(port, sizeof port, MPI_CHAR, 0, WORLD);
	MPI_Info_create(&info);
	MPI_Info_set(info, "timeout", "0.02");
	assert(MPI_Comm_accept(port, info, 0, WORLD, &made) != MPI_SUCCESS);
	assert(MPI_Barrier(WORLD) == MPI_SUCCESS);
	MPI_Info_set(info, "timeout", "100");
	assert((rank ? MPI_Comm_connect : MPI_Comm_accept)(port, info, 0, MPI_COMM_SELF, &made) == MPI_SUCCESS);
	assert(MPI_Barrier(made) == MPI_SUCCESS && MPI_Comm_disconnect(&made) == MPI_SUCCESS);
}

static void null_operands(void) {
	int two[2];
	assert(MPI_Reduce_scatter(NULL, two, (int[]){0, 2}, MPI_INT, MPI_SUM, WORLD) == MPI_ERR_BUFFER);
	assert(MPI_Reduce_scatter(MPI_IN_PLACE, NULL, (int[]){0, 2}, MPI_INT, MPI_SUM, WORLD) == MPI_ERR_BUFFER);
}

static int deletions[3];

static void *set_last(void *unused) {
	MPI_Comm_set_attr(WORLD, key, &deletions[2]);
	return NULL;
}

// While the first value is being deleted, another thread sets the attribute.
static int count_deletion(MPI_Comm comm, int key, void *value, void *state) {
	if (++*(int *)value == 1 && value == deletions) {
		pthread_t other;
		pthread_create(&other, NULL, set_last, NULL);
		pthread_join(other, NULL);
	}
	return MPI_SUCCESS;
}

static void rival_attributes(void) {
	int found, *value;
	MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, count_deletion, &key, NULL);
	MPI_Comm_set_attr(WORLD, key, &deletions[0]);
	MPI_Comm_set_attr(WORLD, key, &deletions[1]);
	MPI_Comm_delete_attr(WORLD, key);
	MPI_Comm_get_attr(WORLD, key, &value, &found);
	assert(!found && deletions[0] == 1 && deletions[1] == 1 && deletions[2] == 1);
}

static int refuse_deletion(MPI_Comm comm, int key, void *value, void *state) { return MPI_ERR_OTHER; }

int main(void) {
	int level, finalized;
	MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &level);
	MPI_Comm_rank(WORLD, &rank);
	MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
	wrong_on_the_root();
	timeouts();
	null_operands();
	rival_attributes();
	MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, refuse_deletion, &key, NULL);
	MPI_Comm_set_attr(MPI_COMM_SELF, key, NULL);
	assert(MPI_Finalize() == MPI_ERR_OTHER);
	MPI_Finalized(&finalized);
	assert(finalized);
	printf("rank %d passed\n", rank);
}
