package recovery

import (
	"encoding/binary"
	"errors"
	"strings"

	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/value"
)

// fault is a rank's error in a vote, or empty: a grade, the rank's place, and the error as a value.
// So the least of several is the lowest rank's, of those that tell most of the cause.
type fault []byte

// grade says how much of an error may only tell of another rank's death or failure.
type grade byte

const (
	original  grade = iota // none
	mixed                  // some: it is joined with another, such as that of a deferred Close
	aftermath              // all
)

const (
	faultHead = 5
	// maxFault keeps a vote short, whatever an error holds.
	maxFault = 64 << 10
)

func gradeOf(err error) grade {
	if !errors.Is(err, errs.ProcFailed) && !errors.Is(err, errs.ProcFailedPending) && !errors.Is(err, errs.Revoked) {
		return original
	}
	for ; err != nil; err = errors.Unwrap(err) {
		if joined, ok := err.(interface{ Unwrap() []error }); ok {
			return gradeOfParts(joined.Unwrap())
		}
	}
	return aftermath
}

// gradeOfParts takes errors of which some are not original.
func gradeOfParts(parts []error) grade {
	found := aftermath
	for _, part := range parts {
		if _, isClass := part.(errs.Class); isClass { //nolint:errorlint // Beside a bare class stands only its explanation.
			return aftermath
		}
		if gradeOf(part) != aftermath {
			found = mixed
		}
	}
	return found
}

func encodeFault(err error, place int) fault {
	head := []byte{byte(gradeOf(err))}
	encoded, unfit := value.Encode(err)
	if unfit != nil || len(encoded) > maxFault {
		text := err.Error()
		text = strings.ToValidUTF8(text[:min(len(text), errs.MaxEncoded)], "")
		encoded, _ = value.Encode(errs.New(errs.ClassOf(err), "%s", text)) // a class and a text always fit
	}
	return append(binary.BigEndian.AppendUint32(head, uint32(place)), encoded...)
}

func (f fault) is(g grade) bool { return len(f) > 0 && grade(f[0]) == g }

func (f fault) place() int { return int(binary.BigEndian.Uint32(f[1:])) }

func (f fault) decode() error {
	decoded, err := value.Decode[error](f[faultHead:])
	if err != nil {
		return err
	}
	return decoded
}
