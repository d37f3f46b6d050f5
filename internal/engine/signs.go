package engine

import (
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/transport"
)

// Signs fills room with words that keep their values until a frame comes, or an operation starts or completes. So
// a test or a probe that finds nothing after this call would go on finding nothing. It returns nil if there are no such
// words, or if polls have another purpose: doing work, or giving way. The words are little-endian.
func (e *Engine) Signs(room []transport.Sign) []transport.Sign {
	e.mu.Lock()
	defer e.mu.Unlock()
	signed, ok := e.transports.(transport.Signed)
	if !ok || e.halted != nil || e.hasChores() || len(e.deferred) > 0 || e.mu.SharesCore() {
		return nil
	}
	signs := room[:0]
	for _, count := range [...]*uint64{&e.started, &e.mu.Completions} {
		signs = append(signs, transport.Sign{Word: (*uint32)(unsafe.Pointer(count)), Value: uint32(*count)})
	}
	return signed.Signs(signs)
}
