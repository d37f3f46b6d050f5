// Reductions and accumulates on the floats of 16 bits, which are given here as they are stored.
#include <assert.h>
#include <mpi.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

// Enough for the vector loops, and for the portable ones after them.
#define N 77

struct format {
	MPI_Datatype type;
	const char *name;
	uint16_t one_and_a_half, two, three, three_and_a_half, nan;
};

static int rank;

static void fill(uint16_t *numbers, uint16_t value) {
	for (int i = 0; i < N; i++)
		numbers[i] = value;
}

static void expect(const uint16_t *numbers, uint16_t value) {
	for (int i = 0; i < N; i++)
		assert(numbers[i] == value);
}

static void reduces(MPI_Datatype type, MPI_Op op, uint16_t first, uint16_t second, uint16_t want) {
	uint16_t numbers[N];
	fill(numbers, rank == 0 ? first : second);
	MPI_Allreduce(MPI_IN_PLACE, numbers, N, type, op, MPI_COMM_WORLD);
	expect(numbers, want);
}

static void check(struct format f) {
	char name[MPI_MAX_OBJECT_NAME];
	int n;
	MPI_Type_get_name(f.type, name, &n);
	assert(strcmp(name, f.name) == 0);
	MPI_Type_size(f.type, &n);
	assert(n == 2 && MPI_Type_f2c(MPI_Type_c2f(f.type)) == f.type);

	reduces(f.type, MPI_SUM, f.one_and_a_half, f.two, f.three_and_a_half);
	reduces(f.type, MPI_PROD, f.one_and_a_half, f.two, f.three);
	reduces(f.type, MPI_MIN, f.one_and_a_half, f.two | 0x8000, f.two | 0x8000);
	reduces(f.type, MPI_MAX, f.one_and_a_half, f.two | 0x8000, f.one_and_a_half);
	reduces(f.type, MPI_MAX, 0xffff, f.two, f.nan);

	uint16_t term[N], *sum;
	MPI_Win win;
	MPI_Win_allocate(sizeof term, 2, MPI_INFO_NULL, MPI_COMM_WORLD, &sum, &win);
	fill(sum, f.two);
	fill(term, f.one_and_a_half);
	MPI_Win_fence(0, win);
	MPI_Accumulate(term, N, f.type, 1 - rank, 0, N, f.type, MPI_SUM, win);
	MPI_Win_fence(0, win);
	expect(sum, f.three_and_a_half);
	MPI_Win_free(&win);

	unsigned char packed[2];
	MPI_Aint position = 0;
	MPI_Pack_external("external32", &f.three, 1, f.type, packed, 2, &position);
	assert(position == 2 && (packed[0] << 8 | packed[1]) == f.three);
}

int main(void) {
	MPI_Init(NULL, NULL);
	MPI_Comm_rank(MPI_COMM_WORLD, &rank);
	check((struct format){MPI_REAL2, "MPI_REAL2", 0x3e00, 0x4000, 0x4200, 0x4300, 0x7e00});
	check((struct format){MPIX_C_FLOAT16, "MPIX_C_FLOAT16", 0x3e00, 0x4000, 0x4200, 0x4300, 0x7e00});
	check((struct format){MPIX_BFLOAT16, "MPIX_BFLOAT16", 0x3fc0, 0x4000, 0x4040, 0x4060, 0x7fc0});
	printf("rank %d passed\n", rank);
	return MPI_Finalize();
}
