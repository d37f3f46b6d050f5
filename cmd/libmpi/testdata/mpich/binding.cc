// Uses what MPICH's C++ library needs of libmpi.so.12 beyond the standard's functions.
#include <mpi.h>

#include <cassert>
#include <cstdio>

static void digits(const void *in, void *inout, int n, const MPI::Datatype &type) {
	assert(n == 1 && type == MPI::INT);
	*static_cast<int *>(inout) += 10 * *static_cast<const int *>(in);
}

static int erase(MPI::Comm &comm, int, void *value, void *) {
	*static_cast<int *>(value) = comm.Get_size();
	return MPI_SUCCESS;
}

static void raise(MPI::Comm &, int *code, ...) { throw MPI::Get_error_class(*code); }

int main() {
	MPI::Init();
	MPI::Intracomm &world = MPI::COMM_WORLD;
	int rank = world.Get_rank(), number = rank + 1;
	MPI::Op op;
	op.Init(digits, false);
	world.Allreduce(MPI::IN_PLACE, &number, 1, MPI::INT, op);
	op.Free();
	assert(number == 12);

	int keyval = MPI::Comm::Create_keyval(MPI::Comm::NULL_COPY_FN, erase, nullptr);
	world.Set_attr(keyval, &number);
	world.Delete_attr(keyval);
	assert(number == 2);

	world.Set_errhandler(MPI::ERRORS_THROW_EXCEPTIONS);
	try {
		world.Bcast(&number, 1, MPI::INT, 7);
	} catch (MPI::Exception &e) {
		number = e.Get_error_class();
	}
	assert(number == MPI_ERR_ROOT);

	world.Set_errhandler(MPI::Comm::Create_errhandler(raise));
	try {
		world.Send(&number, 1, MPI::INT, 7, 0);
	} catch (int error_class) {
		number = error_class;
	}
	assert(number == MPI_ERR_RANK);
	MPI::Finalize();
	std::printf("rank %d passed\n", rank);
}
