// Asserts that the names and hints of files work as ROMIO's users expect. It runs on two ranks, in the folder of its argument.
#include <assert.h>
#include <mpi.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD

// has reports whether a hint is in effect with that value, or for NULL is absent.
static int has(MPI_File file, const char *key, const char *want) {
	char value[MPI_MAX_INFO_VAL];
	int length = sizeof value, found;
	MPI_Info info;
	MPI_File_get_info(file, &info);
	MPI_Info_get_string(info, key, &length, value, &found);
	MPI_Info_free(&info);
	return want ? found && !strcmp(value, want) : !found;
}

int main(int argc, char **argv) {
	int rank, code;
	MPI_File file;
	MPI_Info info;
	MPI_Offset size;
	MPI_Init(&argc, &argv);
	MPI_Comm_rank(WORLD, &rank);
	assert(!chdir(argv[1]));

	MPI_Info_create(&info);
	MPI_Info_set(info, "collective_buffering", "enable");
	MPI_Info_set(info, "cb_nodes", "-1");
	MPI_Info_set(info, "cb_buffer_size", "16M");
	MPI_Info_set(info, "striping_factor", "4");
	MPI_Info_set(info, "unknown", "x");
	assert(!MPI_File_open(WORLD, "nfs:data", MPI_MODE_CREATE | MPI_MODE_RDWR, info, &file));
	MPI_Info_free(&info);
	assert(!access("data", F_OK));
	assert(has(file, "collective_buffering", "true") && has(file, "cb_nodes", "2") && has(file, "cb_buffer_size", "16777216"));
	assert(has(file, "mpi_memory_alloc_kinds", "mpi,system") && has(file, "filename", "nfs:data"));
	assert(has(file, "striping_factor", NULL) && has(file, "unknown", NULL));

	assert(!MPI_File_set_view(file, rank ? 0 : 4, MPI_BYTE, MPI_BYTE, "native", MPI_INFO_NULL));
	MPI_Error_class(MPI_File_write_ordered(file, "12345678", 8, MPI_BYTE, MPI_STATUS_IGNORE), &code);
	assert(code == MPI_ERR_NOT_SAME);
	assert(!MPI_File_get_size(file, &size) && size == 0);
	assert(!MPI_File_close(&file));
	if (rank == 0) {
		assert(!MPI_File_delete("ufs:data", MPI_INFO_NULL));
		assert(access("data", F_OK));
	}

	// A close that fails after it has released the file frees the handle, and still goes to the file's own handler.
	assert(!MPI_File_open(WORLD, "gone", MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL, &file));
	MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);
	assert(rank || !unlink("gone"));
	MPI_Error_class(MPI_File_close(&file), &code);
	assert(code == MPI_ERR_NO_SUCH_FILE && file == MPI_FILE_NULL);

	MPI_Finalize();
	printf("rank %d passed\n", rank);
	return 0;
}
