#include "twin.h"

static int copy(MPI_Comm comm, int key, void *state, void *value, void *result, int *keep) {
	*(void **)result = (char *)value + 1;
	*keep = 1;
	return MPI_SUCCESS;
}
static int erase(MPI_Comm comm, int key, void *value, void *state) { return SHOW("deleting", (int)(MPI_Aint)value), MPI_SUCCESS; }
static void handler(MPI_Comm *comm, int *code, ...) { SHOW("handling", *comm == WORLD, class_of(*code)); }

static void attributes(void) {
	int key, found, *io;
	void *value;
	MPI_Comm dup;
	MPI_Comm_create_keyval(copy, erase, &key, NULL);
	MPI_Comm_set_attr(MPI_COMM_SELF, key, (void *)40);
	MPI_Comm_dup(MPI_COMM_SELF, &dup);
	MPI_Comm_get_attr(MPI_Comm_fromint(MPI_Comm_toint(dup)), key, &value, &found);
	MPI_Comm_free_keyval(&key);
	MPI_Comm_get_attr(WORLD, MPI_IO, &io, &found);
	SHOW("copied", (int)(MPI_Aint)value, key, *io);
	MPI_Comm_free(&dup);
}

static void handlers(void) {
	int class, code, length;
	char text[MPI_MAX_ERROR_STRING];
	MPI_Errhandler own, got;
	MPI_Comm_create_errhandler(handler, &own);
	MPI_Comm_set_errhandler(WORLD, own);
	MPI_Errhandler_free(&own);
	MPI_Bcast(&code, 1, MPI_INT, 7, WORLD); // the standard does not say what it then returns
	MPI_Comm_get_errhandler(WORLD, &got);
	MPI_Errhandler_free(&got);
	MPI_Add_error_class(&class);
	MPI_Add_error_code(class, &code);
	MPI_Add_error_string(code, "too hot");
	MPI_Error_string(code, text, &length);
	SHOW(text, length, class_of(code) == class);
}

static void datatypes(void) {
	MPI_Datatype named[] = {MPI_CHAR, MPI_LONG, MPI_WCHAR, MPI_C_BOOL, MPI_LONG_DOUBLE, MPI_DOUBLE_INT, MPI_SHORT_INT, MPI_LONG_DOUBLE_INT, MPI_AINT};
	for (int i = 0; i < 9; i++) {
		char name[MPI_MAX_OBJECT_NAME];
		int size, length;
		MPI_Aint lb, extent, true_extent;
		MPI_Type_get_name(named[i], name, &length);
		MPI_Type_size(named[i], &size);
		MPI_Type_get_extent(named[i], &lb, &extent);
		MPI_Type_get_true_extent(named[i], &lb, &true_extent);
		SHOW(name, size, (int)extent, (int)true_extent);
	}
	int integers[16], n, addresses, parts, combiner;
	MPI_Datatype array, old;
	MPI_Type_create_darray(2, rank, 1, (int[]){9}, (int[]){MPI_DISTRIBUTE_CYCLIC}, (int[]){MPI_DISTRIBUTE_DFLT_DARG}, (int[]){2}, MPI_ORDER_C, MPI_INT, &array);
	MPI_Type_get_envelope(array, &n, &addresses, &parts, &combiner);
	MPI_Type_get_contents(array, 16, 0, 1, integers, NULL, &old);
	MPI_Type_size(array, &parts);
	SHOW("darray", n, combiner, old == MPI_INT, parts);
	show("its contents", n, integers);
	MPI_Type_free(&array);
}

static void groups_and_hints(void) {
	int there[2], room = 3, found, size;
	char value[8];
	MPI_Session session;
	MPI_Group all, one;
	MPI_Comm comm;
	MPI_Info info;
	MPI_Info_create(&info);
	MPI_Info_set(info, "colour", "green");
	MPI_Info_get_string(info, "colour", &room, value, &found);
	SHOW(value, room, found);
	MPI_Session_init(info, MPI_ERRORS_RETURN, &session);
	MPI_Group_from_session_pset(session, "mpi://WORLD", &all);
	MPI_Group_range_excl(all, 1, (int[][3]){{0, 0, 1}}, &one);
	MPI_Group_translate_ranks(all, 2, (int[]){0, 1}, one, there);
	MPI_Comm_create_from_group(all, "twin", MPI_INFO_NULL, MPI_ERRORS_RETURN, &comm);
	MPI_Comm_size(comm, &size);
	SHOW("groups", there[0], there[1], size);
	MPI_Comm_free(&comm);
	MPI_Group_free(&all);
	MPI_Group_free(&one);
	MPI_Info_free(&info);
	MPI_Session_finalize(&session);
}

static void body(void) {
	attributes();
	handlers();
	datatypes();
	groups_and_hints();
}
