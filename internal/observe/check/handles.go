package check

import "github.com/tutti-mpi/tutti/internal/callsite"

// The rules for the handles of a C program.
var (
	badHandle = &rule{
		"a call was given a handle that is not valid",
		"a handle is valid from the call that makes it to the one that frees it, and only as its own kind (MPI 5.0, section 2.5.1).",
		"look for a copy of a freed handle, a variable that was never set, or arguments in the wrong order.",
	}
	uncommitted = &rule{
		"a datatype was used before it was committed",
		"a derived datatype must be committed before it describes data (MPI 5.0, section 5.1.9).",
		"call MPI_Type_commit on it first.",
	}
	leaked = &rule{
		"a handle was never freed",
		"each handle holds memory, and other MPIs run out of some kinds after a few thousand (MPI 5.0, section 2.5.1).",
		"free it before MPI_Finalize.",
	}
)

func (c *checker) sideAt(site *callsite.Site, does string) string {
	return caller{c.self, site.Call, site.String()}.side(does)
}

// BadHandle implements comm.Auditor.
func (c *checker) BadHandle(at *callsite.Site, why string) {
	c.fail(finding{rule: badHandle, sides: []string{c.sideAt(at, "is refused: "+why)}})
}

// Uncommitted implements comm.Auditor.
func (c *checker) Uncommitted(at, made *callsite.Site) {
	f := finding{rule: uncommitted}
	if made != nil {
		f.sides = append(f.sides, c.sideAt(made, "makes the datatype"))
	}
	f.sides = append(f.sides, c.sideAt(at, "uses it"))
	c.fail(f)
}

// Leaked implements comm.Auditor.
func (c *checker) Leaked(made *callsite.Site, what string) {
	c.note(made.String(), finding{rule: leaked, sides: []string{c.sideAt(made, what)}})
}
