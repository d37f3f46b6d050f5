package recovery

import (
	"encoding/binary"
	"errors"
	"strings"

	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/value"
)

// fault is a rank's error in a vote, or empty: a grade, the rank's place, and the error as a value.
// So the least of several is the lowest rank's, of those that are more than the aftermath of another.
type fault []byte

const (
	gradeOriginal = iota
	gradeAftermath

	faultHead = 5
	// maxFault keeps a vote short, whatever an error holds.
	maxFault = 64 << 10
)

// isAftermath reports whether err may only tell of another rank's death or failure.
func isAftermath(err error) bool {
	return errors.Is(err, errs.ProcFailed) || errors.Is(err, errs.ProcFailedPending) || errors.Is(err, errs.Revoked)
}

func encodeFault(err error, place int) fault {
	head := []byte{gradeOriginal}
	if isAftermath(err) {
		head[0] = gradeAftermath
	}
	encoded, unfit := value.Encode(err)
	if unfit != nil || len(encoded) > maxFault {
		text := err.Error()
		text = strings.ToValidUTF8(text[:min(len(text), errs.MaxEncoded)], "")
		encoded, _ = value.Encode(errs.New(errs.ClassOf(err), "%s", text)) // a class and a text always fit
	}
	return append(binary.BigEndian.AppendUint32(head, uint32(place)), encoded...)
}

func (f fault) isOriginal() bool { return len(f) > 0 && f[0] == gradeOriginal }

func (f fault) place() int { return int(binary.BigEndian.Uint32(f[1:])) }

func (f fault) decode() error {
	decoded, err := value.Decode[error](f[faultHead:])
	if err != nil {
		return err
	}
	return decoded
}
