package launch

import (
	"slices"
	"strings"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// Binding says which cores each rank may run on.
type Binding int

// The bindings. The zero value is the default.
const (
	BindShare Binding = iota // an equal share of the cores each, if there are enough
	BindCore                 // one core each, in turns if there are too few
	BindNone                 // any core
)

var bindingNames = []string{BindShare: "share", BindCore: "core", BindNone: "none"}

// String returns what [ParseBinding] takes.
func (b Binding) String() string { return bindingNames[b] }

// ParseBinding returns the binding called name.
func ParseBinding(name string) (Binding, error) {
	i := slices.Index(bindingNames, strings.ToLower(name))
	if i < 0 {
		return 0, errs.New(errs.Arg, "unknown binding %q: use share, core or none", name)
	}
	return Binding(i), nil
}
