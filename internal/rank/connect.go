package rank

import (
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/shmem"
	"github.com/tutti-mpi/tutti/internal/transport"
)

// links is how a process reaches the rest of its job.
type links struct {
	transports []transport.Transport
	arena      *shmem.Arena
	hostOf     []int // by rank
	crowding   engine.Crowding
}
