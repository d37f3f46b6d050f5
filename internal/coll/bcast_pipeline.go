package coll

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/sched"
)

const (
	maxSegment  = 64 * kib
	minSegments = 4
)

// pipelineBcast passes the message down a chain in k segments. Each rank
// forwards one segment while it receives the next.
// Cost: p+k-2 rounds and n bytes, so it suits messages of many more segments than ranks.
func pipelineBcast(s *sched.Builder, t tree, bytes datatype.Buffer) {
	k := max(minSegments, (bytes.Count+maxSegment-1)/maxSegment)
	segments := split(bytes, k)
	for i := range k {
		if t.place > 0 {
			s.Recv(segments.at(i), t.peerAt(t.place-1))
		}
		s.Fence()
		if t.place+1 < t.size {
			s.Send(segments.at(i), t.peerAt(t.place+1))
		}
	}
}
