// The data representations that a program registers.

#include "layer.h"

// A function that takes an int for the count reads the low half of its register.
typedef int converter(void *own, int type, MPI_Count count, void *in_file, MPI_Offset position, void *state);
typedef int measurer(int type, MPI_Aint *extent, void *state);

// None is ever removed.
struct representation {
	converter *read, *write;
	measurer *extent;
	void *state;
};

static int read_data(void *own, MPI_Datatype type, MPI_Count count, void *in_file, MPI_Offset position, struct representation *r) {
	return code_in(r->read(own, type_out(type), count, in_file, position, r->state));
}

static int write_data(void *own, MPI_Datatype type, MPI_Count count, void *in_file, MPI_Offset position, struct representation *r) {
	return code_in(r->write(own, type_out(type), count, in_file, position, r->state));
}

static int measure(MPI_Datatype type, MPI_Aint *extent, struct representation *r) { return code_in(r->extent(type_out(type), extent, r->state)); }

#define REGISTER(function)                                                                                               \
	EXPORT(int, MPI_##function, (const char *name, converter *read, converter *write, measurer *extent, void *state)) { \
		struct representation *r = allocate(sizeof *r);                                                          \
		*r = (struct representation){read, write, extent, state};                                                \
		int result = standard_##function(CALLER, name, read ? (void *)read_data : NULL, write ? (void *)write_data : NULL, \
						 extent ? (void *)measure : NULL, r);                                    \
		if (result != MPI_SUCCESS)                                                                               \
			free(r);                                                                                         \
		return outcome(result);                                                                                  \
	}

REGISTER(Register_datarep)
REGISTER(Register_datarep_c)
