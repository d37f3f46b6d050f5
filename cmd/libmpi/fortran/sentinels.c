// The objects that only their addresses tell from others. Each is a COMMON block of mpif.h, and a variable of the modules.
//
// They have values so that they lie in .data. The linker then makes a program's or a library's COMMON block refer to
// the one here. Otherwise each would have its own, and two libraries that dlopen has loaded apart would disagree.

// gfortran aligns a COMMON block for the widest vectors.
#define SENTINEL __attribute__((aligned(64)))

SENTINEL int tutti_bottom_ = -1, tutti_in_place_ = -1, tutti_buffer_automatic_ = -1;
SENTINEL int tutti_errcodes_ignore_ = -1, tutti_unweighted_ = -1, tutti_weights_empty_ = -1;
SENTINEL char tutti_argv_null_ = ' ', tutti_argvs_null_ = ' ';
SENTINEL int tutti_status_ignore_[8] = {-1}, tutti_statuses_ignore_[8] = {-1};
SENTINEL int tutti_f08_status_ignore_[8] = {-1}, tutti_f08_statuses_ignore_[8] = {-1};
