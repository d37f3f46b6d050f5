package check

import (
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
)

// foreignRules has those for the mistakes that the C library finds.
var foreignRules = [...]*rule{
	comm.BadHandle: {
		"a call was given a handle that is not valid",
		"a handle is valid from the call that makes it to the one that frees it, and only as its own kind (MPI 5.0, section 2.5.1).",
		"look for a copy of a freed handle, a variable that was never set, or arguments in the wrong order.",
	},
	comm.Uncommitted: {
		"a datatype was used before it was committed",
		"a derived datatype must be committed before it describes data (MPI 5.0, section 5.1.9).",
		"call MPI_Type_commit on it first.",
	},
	comm.WrongElements: {
		"a datatype does not match the variable that it describes",
		"the type of each variable in a buffer must be the one that the call's datatype names for it (MPI 5.0, section 3.3.1).",
		"pass the variable's own datatype, or MPI_BYTE to move its bytes. In a derived datatype, compare the displacements too.",
	},
	comm.Overrun: {
		"a buffer runs past the end of its memory",
		"all that a count and a datatype describe must be there, also in a receive whose message is shorter (MPI 5.0, sections 3.2.2 and 3.2.4).",
		"pass a count of items, not of bytes, or make room. A gather or a scatter has that count for each rank.",
	},
	comm.BadMemory: {
		"a buffer is not memory that the call may use",
		"a buffer must be allocated, and writable if the call stores into it (MPI 5.0, sections 3.2.2 and 3.2.4).",
		"look for a pointer that was never set or has been freed, and for a missing or a surplus &.",
	},
	comm.LostWindowMemory: {
		"the memory of a window is gone before the window",
		"memory that a window exposes may be given up only once MPI_Win_free or MPI_Win_detach has returned (MPI 5.0, sections 12.2.4 and 12.2.5).",
		"free the window first, or let MPI_Win_allocate own the memory.",
	},
	comm.NotMainThread: {
		"a thread makes a call that the thread level does not allow",
		"below MPI_THREAD_SERIALIZED, only the thread that has initialized MPI may make calls (MPI 5.0, section 11.2.1).",
		"make the call on that thread, or ask MPI_Init_thread for MPI_THREAD_SERIALIZED or MPI_THREAD_MULTIPLE.",
	},
	comm.NotSerialized: {
		"two threads are in calls at once, which the thread level does not allow",
		"under MPI_THREAD_SERIALIZED, one thread at a time may make calls (MPI 5.0, section 11.2.1).",
		"hold one lock around all calls, or ask MPI_Init_thread for MPI_THREAD_MULTIPLE.",
	},
	comm.FinalizedElsewhere: {
		"MPI is finalized on another thread than it was initialized on",
		"other MPIs may need MPI_Finalize on the main thread (MPI 5.0, section 11.6.2).",
		"join the other threads, and then call it on that one.",
	},
	comm.EarlyWindowMemory: {
		"the memory of a window is given up just before the window",
		"other MPIs may use that memory until MPI_Win_free or MPI_Win_detach has returned, and so may a late access (MPI 5.0, section 12.2.5).",
		"free the window first, or let MPI_Win_allocate own the memory.",
	},
	comm.WrongSign: {
		"a datatype and its variable differ in sign",
		"the two must have the same type (MPI 5.0, section 3.3.1). MPI_MIN, MPI_MAX and any conversion go by the datatype's sign.",
		"pass the variable's own datatype, such as MPI_UINT64_T for a size_t of 64 bits.",
	},
	comm.WrongPointer: {
		"a datatype does not match the pointer that it is passed with",
		"the type of each variable in a buffer must be the one that the call's datatype names for it (MPI 5.0, section 3.3.1).",
		"pass the datatype of what it points to. If the memory holds another type on purpose, cast the pointer to that.",
	},
	comm.Leaked: {
		"a handle was never freed",
		"each handle holds memory, and other MPIs run out of some kinds after a few thousand (MPI 5.0, section 2.5.1).",
		"free it before MPI_Finalize.",
	},
}

// Report implements comm.Auditor.
func (c *checker) Report(m comm.Mistake, deeds ...comm.Deed) {
	f := finding{rule: foreignRules[m]}
	for _, d := range deeds {
		f.sides = append(f.sides, caller{c.self, d.Site.Call, d.Site.String()}.side(d.Does))
	}
	if m >= comm.FinalizedElsewhere {
		c.note(deeds[0].Site.String(), f)
	} else {
		c.fail(f)
	}
}

// Screen implements comm.Auditor.
func (c *checker) Screen(f func(buf datatype.Buffer, writes bool)) { c.screen.Store(&f) }
