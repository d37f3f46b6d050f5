package mpi

import "github.com/tutti-mpi/tutti/internal/datatype"

// Status is the result of an operation (MPI 5.0, section 3.2.5). Unless that
// received or probed a message, Source is [AnySource] and Tag is [AnyTag].
type Status struct {
	Source, Tag int
	// Count is in elements of the receive's slice. A probe has no slice, and counts bytes: see [Status.GetCount].
	Count int
	// Bytes is the size of the data, less any padding and holes of its layout.
	Bytes int
	// Err is the operation's error.
	Err error
	// Cancelled says that [Request.Cancel] or a context withdrew the operation.
	Cancelled bool
}

// GetCount returns how many whole items of t the message holds, or [Undefined] if it ends within one.
func (s Status) GetCount(t *Datatype) int {
	layout := (*datatype.Type)(t)
	switch {
	case layout == nil || layout.Err() != nil || s.Bytes < 0:
		return Undefined
	case layout.Size() == 0:
		return 0
	case s.Bytes%layout.Size() != 0:
		return Undefined
	}
	return s.Bytes / layout.Size()
}

// GetElements returns how many basic elements of t the message holds, or [Undefined] if it ends within one.
func (s Status) GetElements(t *Datatype) int {
	if layout := (*datatype.Type)(t); layout != nil && layout.Err() == nil {
		if n, whole := layout.Elements(s.Bytes); whole {
			return n
		}
	}
	return Undefined
}
