// The arguments whose conversion depends on others. Where a query fails here, the call itself fails in the same way.

#include "layer.h"

// peers returns how many blocks a side of a collective has. Those of a buffer that is MPI_IN_PLACE do not count.
int peers(void *caller, int comm, const void *buffer) {
	int inter = 0, size = 0;
	if (address_in(buffer) != MPI_IN_PLACE && standard_Comm_test_inter(caller, comm_in(comm), &inter) == MPI_SUCCESS)
		(inter ? standard_Comm_remote_size : standard_Comm_size)(caller, comm_in(comm), &size);
	return size;
}

int neighbors(void *caller, int comm, bool outgoing) {
	MPI_Comm on = comm_in(comm);
	int topology = MPI_UNDEFINED, in = 0, out = 0, other = 0;
	standard_Topo_test(caller, on, &topology);
	switch (topology) {
	case MPI_CART:
		standard_Cartdim_get(caller, on, &in);
		return 2 * in;
	case MPI_GRAPH:
		standard_Comm_rank(caller, on, &other);
		standard_Graph_neighbors_count(caller, on, other, &in);
		return in;
	case MPI_DIST_GRAPH:
		standard_Dist_graph_neighbors_count(caller, on, &in, &out, &other);
	}
	return outgoing ? out : in;
}

bool is_root(void *caller, int comm, int root) {
	int rank;
	return standard_Comm_rank(caller, comm_in(comm), &rank) == MPI_SUCCESS && rank == root;
}

int cut_length(int result, int *length, int limit) {
	if (result == MPI_SUCCESS && *length >= limit)
		*length = limit - 1;
	return result;
}

int restore_buffer(int result, void *buffer) {
	intptr_t *address = buffer;
	if (result == MPI_SUCCESS)
		*address = buffer_out(*address);
	return result;
}

// The integers of an array's datatype end with its order. A distributed one's has three lists before that.
int restore_contents(int result, void *caller, int type, int *integers) {
	MPI_Count n, other;
	int combiner;
	if (result != MPI_SUCCESS || standard_Type_get_envelope_c(caller, type_in(type), &n, &other, &other, &other, &combiner) != MPI_SUCCESS)
		return result;
	if (combiner == MPI_COMBINER_SUBARRAY || combiner == MPI_COMBINER_DARRAY)
		integers[n - 1] = order_out(integers[n - 1]);
	if (combiner == MPI_COMBINER_DARRAY) {
		int dimensions = integers[2], *distributions = &integers[n - 1 - 3 * dimensions];
		for (int i = 0; i < dimensions; i++)
			distributions[i] = distribution_out(distributions[i]);
	}
	return result;
}

// The root has a code for each process that it has asked for, and the others for each that has started.
int restore_spawn_codes(int result, void *caller, int programs, const int *procs, int root, int comm, const int *made, int *codes) {
	int n = 0;
	if (!is_memory(codes) || !is_memory(made))
		return result;
	if (is_root(caller, comm, root))
		for (int i = 0; i < programs && is_memory(procs); i++)
			n += procs[i] > 0 ? procs[i] : 0;
	else if (result == MPI_SUCCESS)
		standard_Comm_remote_size(caller, comm_in(*made), &n);
	for (int i = 0; i < n; i++)
		if (codes[i] == MPI_ERR_SPAWN)
			codes[i] = MPICH_MPI_ERR_SPAWN;
	return result;
}

// A port's name that was cut short would lead nowhere.
static int give_port(void *caller, const char *function, char *to, const char *name) {
	if (strlen(name) >= MPICH_MPI_MAX_PORT_NAME)
		return refuse(caller, function, MPI_COMM_NULL, MPI_ERR_PORT,
			      "the port's name is too long for MPICH's ABI; open it on one address, with the hint ip_address");
	strcpy(to, name);
	return MPI_SUCCESS;
}

EXPORT(int, MPI_Open_port, (int info, char *port)) {
	BEFORE_TEXT(MPI_MAX_PORT_NAME, char, port);
	int result = standard_Open_port(CALLER, info_in(info), port_);
	if (result == MPI_SUCCESS && (result = give_port(CALLER, "MPI_Open_port", port, port_value)) != MPI_SUCCESS)
		standard_Close_port(CALLER, port_value);
	return outcome(result);
}

EXPORT(int, MPI_Lookup_name, (const char *service, int info, char *port)) {
	BEFORE_TEXT(MPI_MAX_PORT_NAME, char, port);
	int result = standard_Lookup_name(CALLER, service, info_in(info), port_);
	return outcome(result == MPI_SUCCESS ? give_port(CALLER, "MPI_Lookup_name", port, port_value) : result);
}
