// Buffers that are variables.
#include "corpus.h"

#include <complex.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct particle {
	double mass;
	int charge;
	char tag;
};

static double field[3][1000];
long counters[2] = {1, 2};
void share_librarys(MPI_Datatype type);

CASE(local_type) {
	double x[4] = {0};
	MPI_Bcast(x, 4, wrong ? MPI_INT : MPI_DOUBLE, 0, WORLD); // local_type: has MPI_INT, but `x` is `double[4]`
}

CASE(local_size) {
	int few[4] = {0};
	MPI_Bcast(few + 1, 3 + wrong, MPI_INT, 0, WORLD); // local_size: has 4 MPI_INT in 16 bytes, but `few` is `int[4]`, and ends after 12
}

CASE(scalar) {
	size_t n = 7;
	MPI_Bcast(&n, 1, wrong ? MPI_INT : MPI_UNSIGNED_LONG, 0, WORLD); // scalar: has MPI_INT, but `n` is `size_t`
}

CASE(sign) {
	int n = rank;
	MPI_Datatype type = wrong ? MPI_UNSIGNED : MPI_INT;
	MPI_Allreduce(MPI_IN_PLACE, &n, 1, type, MPI_MAX, WORLD); // sign: has MPI_UNSIGNED, but `n` is `int`
}

CASE(global_type) {
	MPI_Bcast(counters, 2, wrong ? MPI_DOUBLE : MPI_LONG, 0, WORLD); // global_type: has MPI_DOUBLE, but `counters` is `long int[2]`
}

CASE(global_size) {
	MPI_Bcast(field[2], 1000 + wrong, MPI_DOUBLE, 0, WORLD); // global_size: has 1001 MPI_DOUBLE in 8008 bytes, but `field` is `double[3][1000]`
}

CASE(in_library) { share_librarys(wrong ? MPI_DOUBLE : MPI_FLOAT); } // in_library~: has MPI_DOUBLE, but `weights` is `float[6]`

static APART void share(void *data, int count, MPI_Datatype type) {
	if (MPI_Bcast(data, count, type, 0, WORLD)) // callers_local: has MPI_LONG, but `totals` is `double[2]`
		abort();
}

CASE(callers_local) {
	double totals[2] = {0};
	share(totals, 2, wrong ? MPI_LONG : MPI_DOUBLE);
}

static inline __attribute__((always_inline)) void share_floats(void *data, int count) {
	MPI_Bcast(data, count, MPI_FLOAT, 0, WORLD); // through_inlined: has 3 MPI_FLOAT in 12 bytes, but `pair` is `float[2]`
}

CASE(through_inlined) {
	float pair[2] = {0};
	share_floats(pair, 2 + wrong);
}

CASE(aligned) {
	_Alignas(64) short line[32] = {0};
	MPI_Bcast(line, 4, wrong ? MPI_INT : MPI_SHORT, 0, WORLD); // aligned: has MPI_INT, but `line` is `short int[32]`
}

CASE(for_each_rank) {
	static int mine[2], ours[3];
	MPI_Allgather(mine, 1 + wrong, MPI_INT, ours, 1 + wrong, MPI_INT, WORLD); // for_each_rank: has 4 MPI_INT in 16 bytes, but `ours` is `int[3]`
}

CASE(variable_length) {
	int ranks;
	MPI_Comm_size(WORLD, &ranks);
	int each[ranks + 1];
	memset(each, 0, sizeof each);
	MPI_Bcast(each, ranks + 1 + wrong, MPI_INT, 0, WORLD); // variable_length -O0: has 4 MPI_INT in 16 bytes, but `each` is `int[3]`
}

CASE(text_size) {
	char name[8] = "tutti";
	MPI_Bcast(name, 8 + wrong, MPI_CHAR, 0, WORLD); // text_size: has 9 MPI_CHAR in 9 bytes, but `name` is `char[8]`
}

CASE(pointers_address) {
	double *data = calloc(4, sizeof *data);
	MPI_Bcast(wrong ? (void *)&data : data, 4, MPI_DOUBLE, 0, WORLD); // pointers_address: has MPI_DOUBLE, but `data` is `double *`
	free(data);
}

static MPI_Datatype particle_type(MPI_Aint charge_at) {
	MPI_Datatype type, parts[] = {MPI_DOUBLE, MPI_INT};
	MPI_Type_create_struct(2, (int[]){1, 1}, (MPI_Aint[]){0, charge_at}, parts, &type);
	MPI_Type_commit(&type);
	return type;
}

CASE(member) {
	struct particle swarm[3] = {{0}};
	MPI_Datatype type = particle_type(wrong ? offsetof(struct particle, tag) : offsetof(struct particle, charge));
	MPI_Bcast(swarm, 3, type, 0, WORLD); // member: has MPI_INT, but `swarm[0].tag` is `char`
	MPI_Type_free(&type);
}

CASE(padding) {
	struct {
		char tag;
		int id;
	} entry = {0};
	MPI_Bcast((char *)&entry + (wrong ? 2 : 4), 1, MPI_INT, 0, WORLD); // padding: has MPI_INT that starts 2 bytes before `entry.id`, which is `int`
}

CASE(records_size) {
	struct particle swarm[3] = {{0}};
	MPI_Datatype type = particle_type(offsetof(struct particle, charge));
	MPI_Bcast(swarm, 3 + wrong, type, 0, WORLD); // records_size~: in 60 bytes, but `swarm` is `struct particle[3]`, and ends after 48
	MPI_Type_free(&type);
}

CASE(stride) {
	float grid[4][4] = {{0}};
	MPI_Datatype column;
	MPI_Type_create_hvector(4, 1, wrong ? 6 : sizeof grid[0], MPI_FLOAT, &column);
	MPI_Type_commit(&column);
	MPI_Bcast(grid, 1, column, 0, WORLD); // stride: has MPI_FLOAT at byte 6 of `grid`, which is `float[4][4]`
	MPI_Type_free(&column);
}

CASE(packing) {
	int values[2] = {0}, position = 0;
	char packed[64];
	MPI_Pack(values, 2 + wrong, MPI_INT, packed, sizeof packed, &position, WORLD); // packing: has 3 MPI_INT in 12 bytes, but `values` is `int[2]`
}

CASE(typed_pointer) {
	long *ids = calloc(4, sizeof *ids);
	MPI_Datatype type = wrong ? MPI_INT : MPI_LONG;
	MPI_Bcast(ids, 4, type, 0, WORLD); // typed_pointer -O0: has MPI_INT, but `ids` points to `long int`
	free(ids);
}

// The rest are correct, and only look wrong.

CASE(storage) {
	union {
		double real;
		int halves[2];
	} either = {0};
	_Alignas(8) char bytes[32] = {0};
	struct particle one = {0};
	struct {
		unsigned low : 4, high : 28;
	} bits = {0};
	MPI_Bcast(&either, 2, MPI_INT, 0, WORLD);
	MPI_Bcast(bytes, 4, MPI_DOUBLE, 0, WORLD);
	MPI_Bcast(&one, sizeof one, MPI_BYTE, 0, WORLD);
	MPI_Bcast(&one, sizeof one, MPI_CHAR, 0, WORLD);
	MPI_Bcast(&one, sizeof one, MPI_PACKED, 0, WORLD);
	MPI_Bcast(&one, 1, MPI_DOUBLE_INT, 0, WORLD);
	MPI_Bcast(&bits, 1, MPI_INT, 0, WORLD);
}

CASE(equivalents) {
	double complex z[2] = {0};
	struct {
		double x, y, z[2];
	} point = {0};
	enum { RED, GREEN } colour = RED;
	int64_t wide = 0;
	void *pointer = NULL;
	bool flag = false;
	long double fine = 0;
	MPI_Bcast(z, 4, MPI_DOUBLE, 0, WORLD);
	MPI_Bcast(&point.x, 2, MPI_C_DOUBLE_COMPLEX, 0, WORLD);
	MPI_Bcast(&colour, 1, MPI_INT, 0, WORLD);
	MPI_Bcast(&wide, 1, MPI_LONG_LONG, 0, WORLD);
	MPI_Bcast(&pointer, 1, MPI_AINT, 0, WORLD);
	MPI_Bcast(&flag, 1, MPI_C_BOOL, 0, WORLD);
	MPI_Bcast(&fine, 1, MPI_LONG_DOUBLE, 0, WORLD);
}

CASE(several_variables) {
	int first = 0, second[3] = {0};
	MPI_Aint at[3], from;
	MPI_Datatype type, parts[] = {MPI_INT, MPI_INT, MPI_LONG};
	MPI_Get_address(&first, &at[0]);
	MPI_Get_address(second, &at[1]);
	MPI_Get_address(counters, &at[2]);
	for (int relative = 0; relative < 2; relative++) {
		MPI_Type_create_struct(3, (int[]){1, 3, 2}, at, parts, &type);
		MPI_Type_commit(&type);
		MPI_Bcast(relative ? &first : MPI_BOTTOM, 1, type, 0, WORLD);
		MPI_Type_free(&type);
		from = at[0];
		for (int i = 0; i < 3; i++)
			at[i] -= from;
	}
}

CASE(unused) {
	int one = 0, two[2];
	MPI_Send(&one, 100, MPI_DOUBLE, MPI_PROC_NULL, 0, WORLD);
	MPI_Bcast(&one, 0, MPI_DOUBLE, 0, WORLD);
	MPI_Gather(&rank, 1, MPI_INT, rank == 0 ? two : &one, 1, MPI_INT, 0, WORLD);
}

CASE(shared_slots) {
	if (rank == 0) {
		int ints[64] = {0};
		MPI_Bcast(ints, 64, MPI_INT, 0, MPI_COMM_SELF);
	} else {
		double reals[32] = {0};
		MPI_Bcast(reals, 32, MPI_DOUBLE, 0, MPI_COMM_SELF);
	}
}

CASE(lent_slots) {
	double later[32];
	for (int i = 0; i < 2; i++) {
		float inner[64];
		{ MPI_Bcast((int[64]){i, rank}, 64, MPI_INT, 0, WORLD); }
		memset(inner, 0, sizeof inner);
		MPI_Bcast(inner, 64, MPI_FLOAT, 0, WORLD);
	}
	memset(later, 0, sizeof later);
	MPI_Bcast(later, 32, MPI_DOUBLE, 0, WORLD);
}

CASE(workspace) {
	double *work = calloc(8, sizeof *work);
	int *ints = (int *)work;
	MPI_Bcast(ints, 16, MPI_INT, 0, WORLD);
	MPI_Bcast((float *)work, 16, MPI_FLOAT, 0, WORLD);
	free(work);
}
