#include "twin.h"

static void windows(void) {
	int *part, *unit, found, old, five = 5, zero = 0, attached[2] = {0, 0};
	MPI_Win win;
	MPI_Win_allocate(3 * sizeof(int), sizeof(int), MPI_INFO_NULL, WORLD, &part, &win);
	MPI_Win_get_attr(win, MPI_WIN_DISP_UNIT, &unit, &found);
	part[0] = part[1] = part[2] = 0;
	MPI_Win_fence(0, win);
	MPI_Put(&rank, 1, MPI_INT, peer, 0, 1, MPI_INT, win);
	MPI_Accumulate(&five, 1, MPI_INT, 0, 1, 1, MPI_INT, MPI_SUM, win);
	MPI_Compare_and_swap(&five, &zero, &old, MPI_INT, peer, 2, win);
	MPI_Win_fence(MPI_MODE_NOSUCCEED, win);
	SHOW("allocated", part[0], part[1], part[2], old, *unit);
	MPI_Win_free(&win);

	MPI_Aint own, theirs;
	MPI_Win_create_dynamic(MPI_INFO_NULL, WORLD, &win);
	MPI_Win_attach(win, attached, sizeof attached);
	MPI_Get_address(attached, &own);
	MPI_Sendrecv(&own, 1, MPI_AINT, peer, 0, &theirs, 1, MPI_AINT, peer, 0, WORLD, MPI_STATUS_IGNORE);
	MPI_Win_lock(MPI_LOCK_EXCLUSIVE, peer, 0, win);
	MPI_Fetch_and_op(&five, &old, MPI_INT, peer, MPI_Aint_add(theirs, sizeof(int)), MPI_REPLACE, win);
	MPI_Win_unlock(peer, win);
	MPI_Barrier(WORLD);
	SHOW("dynamic", attached[0], attached[1], old);
	MPI_Win_detach(win, attached);
	MPI_Win_free(&win);
}

static void files(void) {
	int data[6] = {rank, rank + 10}, count;
	MPI_File file;
	MPI_Datatype every_other;
	MPI_Status status;
	MPI_Offset size, position;
	SHOW("missing", class_of(MPI_File_open(WORLD, "missing", MPI_MODE_RDONLY, MPI_INFO_NULL, &file)));
	MPI_File_open(WORLD, "data", MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL, &file);
	MPI_Type_create_resized(MPI_INT, 0, 2 * sizeof(int), &every_other);
	MPI_Type_commit(&every_other);
	MPI_File_set_view(file, rank * sizeof(int), MPI_INT, every_other, "native", MPI_INFO_NULL);
	MPI_Type_free(&every_other);
	MPI_File_write_all(file, data, 2, MPI_INT, &status);
	MPI_File_get_position(file, &position);
	MPI_File_sync(file);
	MPI_Barrier(WORLD);
	MPI_File_sync(file);
	MPI_File_set_view(file, 0, MPI_INT, MPI_INT, "native", MPI_INFO_NULL);
	MPI_File_get_size(file, &size);
	SHOW("past the end", MPI_File_read_at(file, 0, data, 6, MPI_INT, &status));
	MPI_Get_count(&status, MPI_INT, &count);
	SHOW("file", count, (int)size, (int)position);
	show("its data", 6, data);
	MPI_File_close(&file);
}

static void body(void) {
	windows();
	files();
}
