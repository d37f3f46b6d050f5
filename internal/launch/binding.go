package launch

import (
	"encoding/json"

	"github.com/tutti-mpi/tutti/internal/launch/allocation"
)

// A Unit is a part of a host, to which a rank can be bound.
type Unit int

// The units. The zero value is the default.
const (
	BindShare  Unit = iota // an equal share of the cores each, if there are enough
	BindNone               // any core
	BindThread             // a hardware thread
	BindCore               // one core each, in turns if there are too few
	BindCache              // the cores that share a level 3 cache
	BindNUMA               // those of a NUMA node
	BindSocket             // those of a package
)

// Binding says which cores each rank of a host may run on. The zero value shares them out.
type Binding struct {
	To      Unit // what a rank gets
	Across  Unit // ranks take the units of this kind in turn; by default, those of To
	InOrder bool // or else the first ranks take the first of them, and so on
	PerUnit int  // with InOrder, how many ranks each takes; 0 divides them evenly
	Width   int  // if not 0, a rank gets this many cores
	Threads bool // hardware threads count as cores
	Report  bool // each rank's standard error begins with its CPUs

	Given allocation.Grant // the job's part of this host, which comes from [Job.Grants]
}

// String returns what [ParseBinding] takes.
func (b Binding) String() string {
	text, _ := json.Marshal(b) // it holds only numbers
	return string(text)
}

// ParseBinding is the inverse of [Binding.String].
func ParseBinding(text string) (b Binding, err error) {
	err = json.Unmarshal([]byte(text), &b)
	return b, err
}

// on returns the job as the named host sees it. The empty name is this host.
func (job Job) on(host string) Job {
	job.Binding.Given = job.Grants[host]
	if host == "" {
		for name, grant := range job.Grants {
			if IsThisHost(name) {
				job.Binding.Given = grant
			}
		}
	}
	return job
}
