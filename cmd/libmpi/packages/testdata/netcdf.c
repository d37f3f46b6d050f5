// Ranks write records of a variable in columns that interleave, through HDF5 and through PnetCDF.
// Rank 0 then reads each file without MPI.

#include "common.h"

#include <netcdf.h>
#include <netcdf_par.h>

enum { RECORDS = 4, ROWS = 50, COLUMNS = 61 };

static void write_file(const char *name, int format) {
	int file, dimensions[3], variable;
	MUST(nc_create_par(name, format, MPI_COMM_WORLD, MPI_INFO_NULL, &file));
	MUST(nc_def_dim(file, "time", NC_UNLIMITED, &dimensions[0]));
	MUST(nc_def_dim(file, "y", ROWS, &dimensions[1]));
	MUST(nc_def_dim(file, "x", COLUMNS, &dimensions[2]));
	MUST(nc_def_var(file, "place", NC_DOUBLE, 3, dimensions, &variable));
	MUST(nc_enddef(file));
	MUST(nc_var_par_access(file, variable, NC_COLLECTIVE));
	size_t first = COLUMNS * rank / size, width = COLUMNS * (rank + 1) / size - first;
	for (size_t record = 0; record < RECORDS; record++) {
		double part[ROWS][width];
		for (size_t y = 0; y < ROWS; y++)
			for (size_t x = 0; x < width; x++)
				part[y][x] = (record * ROWS + y) * COLUMNS + first + x;
		MUST(nc_put_vara_double(file, variable, (size_t[]){record, 0, first}, (size_t[]){1, ROWS, width}, part[0]));
	}
	MUST(nc_close(file));
}

static void read_file(const char *name) {
	static double whole[RECORDS * ROWS * COLUMNS];
	int file, variable, wrong = 0;
	double sum = 0;
	memset(whole, 0, sizeof whole);
	MUST(nc_open(name, NC_NOWRITE, &file));
	MUST(nc_inq_varid(file, "place", &variable));
	MUST(nc_get_vara_double(file, variable, (size_t[]){0, 0, 0}, (size_t[]){RECORDS, ROWS, COLUMNS}, whole));
	MUST(nc_close(file));
	for (int i = 0; i < RECORDS * ROWS * COLUMNS; i++) {
		sum += whole[i];
		wrong += whole[i] != i;
	}
	printf("%s: sum %.0f, %d wrong\n", name, sum, wrong);
}

int main(int argc, char **argv) {
	MPI_Init(&argc, &argv);
	introduce();
	write_file("netcdf4.nc", NC_NETCDF4);
	write_file("cdf5.nc", NC_64BIT_DATA);
	MPI_Barrier(MPI_COMM_WORLD);
	if (rank == 0) {
		read_file("netcdf4.nc");
		read_file("cdf5.nc");
	}
	MPI_Finalize();
}
