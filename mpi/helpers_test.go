package mpi_test

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"time"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

var (
	ok     = ranktest.OK
	expect = ranktest.Expect
	fails  = ranktest.Fails
)

func must[T any](v T, err error) T      { return ranktest.Must(v, err) }
func errOf[T any](_ T, err error) error { return err }
func equal[T comparable](got, want T)   { ranktest.Equal(got, want) }
func same[T comparable](got, want []T)  { ranktest.Same(got, want) }

// unchecked is for programs that are wrong on purpose, or that measure memory.
const unchecked = "TUTTI_CHECK=off"

// unencrypted is for tests that count allocations, as crypto/tls makes one in every read.
const unencrypted = "TUTTI_TLS=off"

// protocolSizes straddles every threshold of the engine and the rings.
var protocolSizes = []int{0, 1, 39, 40, 41, 64, 1000, 4095, 4096, 4097, 16 << 10, 32<<10 - 1, 32 << 10, 32<<10 + 1, 100_003, 1 << 20, 2<<20 + 77}

// pattern returns n bytes that depend on the seed, and never repeat within a message.
// Nobody else sees the new memory yet, so the race detector need not watch the loop.
//
//go:norace
func pattern(n, seed int) []byte {
	b := make([]byte, n+8)
	for i := 0; i < n; i += 8 {
		binary.LittleEndian.PutUint64(b[i:], uint64(i+1)*0x9e3779b97f4a7c15+uint64(seed)*0x0101010101010107)
	}
	return b[:n:n]
}

func lessIfBrief[T any](usual, less T) T {
	if ranktest.Brief() {
		return less
	}
	return usual
}

func pending(r mpi.Request) bool {
	_, done, _ := r.GetStatus()
	return !done
}

// announce and awaitNews let ranks take turns with no MPI call.
func announce(news string) { ok(os.WriteFile(filepath.Join(ranktest.Dir(), news), nil, 0o600)) }

func awaitNews(news string) {
	for {
		if _, err := os.Stat(filepath.Join(ranktest.Dir(), news)); err == nil {
			return
		}
		time.Sleep(2 * time.Millisecond)
	}
}
