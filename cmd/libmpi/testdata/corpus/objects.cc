// As variables.c, for C++.
#include "corpus.h"

#include <array>
#include <atomic>
#include <complex>
#include <new>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace model {
struct Body {
	double mass = 0;
};
struct Ion : Body {
	int charge = 0;
	static int made;
};
std::array<float, 3> gravity;
} // namespace model

template <class T> static APART void share(T &data, int count, MPI_Datatype type) {
	if (MPI_Bcast(&data, count, type, 0, WORLD)) // inherited: has MPI_DOUBLE, but `ion.charge` is `int`
		abort();
}

CASE(inherited) {
	model::Ion ion;
	share(ion, 1 + wrong, MPI_DOUBLE);
}

CASE(in_namespace) {
	MPI_Bcast(model::gravity.data(), 3 + wrong, MPI_FLOAT, 0, WORLD); // in_namespace: has 4 MPI_FLOAT in 16 bytes, but `gravity` is
}

CASE(vector_size) {
	std::vector<int> cells(30);
	MPI_Bcast(cells.data(), wrong ? 120 : 30, MPI_INT, 0, WORLD); // vector_size: has 120 MPI_INT in 480 bytes, but that block of the heap has room
}

CASE(vectors_address) {
	std::vector<double> cells(2);
	MPI_Bcast(wrong ? (void *)&cells : cells.data(), 2, MPI_DOUBLE, 0, WORLD); // vectors_address -O0: has MPI_DOUBLE, but `cells.
}

// The rest are correct, and only look wrong.

CASE(library_types) {
	std::string text = "short";
	std::complex<double> z[2];
	std::optional<double> maybe = 1;
	std::tuple<int, double> both;
	std::atomic<int> counter{0};
	std::pair<double, int> least{1, rank};
	share(text[0], 5, MPI_CHAR);
	share(z, 2, MPI_CXX_DOUBLE_COMPLEX);
	share(z, 4, MPI_DOUBLE);
	share(*maybe, 1, MPI_DOUBLE);
	share(std::get<0>(both), 1, MPI_INT);
	MPI_Bcast(&std::get<1>(both), 1, MPI_DOUBLE, 0, WORLD);
	MPI_Bcast(&counter, 1, MPI_INT, 0, WORLD);
	MPI_Allreduce(MPI_IN_PLACE, &least, 1, MPI_DOUBLE_INT, MPI_MINLOC, WORLD);
}

struct Shape {
	virtual ~Shape() = default;
	char tag = 0;
};
struct Square : Shape {
	int side = 0; // in Shape's padding
};
struct Tile : virtual Shape {
	float area = 0;
};

CASE(layouts) {
	Square square;
	Tile tile;
	alignas(double) unsigned char room[64];
	MPI_Bcast(&square.side, 1, MPI_INT, 0, WORLD);
	MPI_Bcast(&tile.area, 1, MPI_FLOAT, 0, WORLD);
	MPI_Bcast(new (room) double[8](), 8, MPI_DOUBLE, 0, WORLD);
}

template <class T> static std::array<T, 16> gathered(MPI_Datatype type) {
	std::array<T, 16> result{};
	MPI_Bcast(result.data(), 16, type, 0, WORLD);
	return result;
}

CASE(temporaries) {
	long sum = gathered<int>(MPI_INT)[0];
	sum += gathered<double>(MPI_DOUBLE)[0];
	auto kept = gathered<float>(MPI_FLOAT);
	[=]() mutable { MPI_Bcast(kept.data(), 16, MPI_FLOAT, 0, WORLD); }();
	[&] { MPI_Bcast(&sum, 1, MPI_LONG, 0, WORLD); }();
}
