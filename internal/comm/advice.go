package comm

import (
	"strings"

	"github.com/tutti-mpi/tutti/internal/datatype"
)

// valueCalls pairs a word in the name of a call with the call that does the same for any Go value. The first that fits wins.
var valueCalls = [...]struct{ word, call string }{
	{"sparse", "AlltoallValue"},
	{"neighbor", "AlltoallValue"},
	{"alltoall", "AlltoallValue"},
	{"reducescatter", "AllreduceValue"},
	{"allreduce", "AllreduceValue"},
	{"reduce", "ReduceValue"},
	{"allgather", "AllgatherValue"},
	{"gather", "GatherValue"},
	{"scatter", "ScatterValue"},
	{"bcast", "BcastValue"},
	{"exscan", "ExscanValue"},
	{"scan", "ScanValue"},
	{"sendrecv", "SendrecvValue"},
	{"isend", "IsendValue"},
	{"irecv", "IrecvValue"},
	{"recv", "RecvValue"},
}

// advise makes the refusal of a type with pointers name the call that would take it. It returns any other error as it is.
func advise(call string, err error) error {
	refusal, ok := err.(datatype.PointerError) //nolint:errorlint // One that is wrapped has its text fixed.
	if !ok {
		return err
	}
	for _, pair := range valueCalls {
		if strings.Contains(strings.ToLower(call), pair.word) {
			refusal.Instead = pair.call
			break
		}
	}
	return refusal
}
