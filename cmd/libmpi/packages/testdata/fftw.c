// The transform of three plane waves has their amplitudes at their wave numbers, and nothing elsewhere.

#include "common.h"

#include <complex.h>
#include <fftw3-mpi.h>
#include <math.h>

enum { ROWS = 100, COLUMNS = 90 };

static double complex wave(int k, int l, int y, int x) {
	return cexp(2 * M_PI * I * ((double)k * y / ROWS + (double)l * x / COLUMNS));
}

static double complex field(int y, int x) { return 2 * wave(3, 7, y, x) + 5 * wave(50, 1, y, x) - 4 * wave(99, 88, y, x); }

int main(int argc, char **argv) {
	MPI_Init(&argc, &argv);
	introduce();
	fftw_mpi_init();
	ptrdiff_t rows, first;
	fftw_complex *data = fftw_alloc_complex(fftw_mpi_local_size_2d(ROWS, COLUMNS, MPI_COMM_WORLD, &rows, &first));
	// Measuring runs each of FFTW's ways to transpose.
	fftw_plan forward = fftw_mpi_plan_dft_2d(ROWS, COLUMNS, data, data, MPI_COMM_WORLD, FFTW_FORWARD, FFTW_MEASURE);
	fftw_plan backward = fftw_mpi_plan_dft_2d(ROWS, COLUMNS, data, data, MPI_COMM_WORLD, FFTW_BACKWARD, FFTW_ESTIMATE);
	for (int i = 0; i < rows * COLUMNS; i++)
		data[i] = field(first + i / COLUMNS, i % COLUMNS);

	fftw_execute(forward);
	for (int i = 0; i < rows * COLUMNS; i++) {
		data[i] /= ROWS * COLUMNS;
		if (!(cabs(data[i]) < 1e-9))
			printf("wave %td, %d: %.8f\n", first + i / COLUMNS, i % COLUMNS, creal(data[i]));
	}
	fftw_execute(backward);
	int wrong = 0;
	for (int i = 0; i < rows * COLUMNS; i++)
		wrong += !(cabs(data[i] - field(first + i / COLUMNS, i % COLUMNS)) < 1e-9);
	MPI_Allreduce(MPI_IN_PLACE, &wrong, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
	if (rank == 0)
		printf("back again: %d wrong\n", wrong);

	fftw_destroy_plan(forward);
	fftw_destroy_plan(backward);
	fftw_free(data);
	fftw_mpi_cleanup();
	MPI_Finalize();
}
