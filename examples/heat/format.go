package main

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"math"
	"strings"

	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
)

const (
	magic      = "TUTTHEAT"
	version    = 1
	headerSize = 32
	cellSize   = 8
)

// A header starts a checkpoint. The package comment gives the format.
type header struct {
	Magic         [8]byte
	Version, Size uint32
	Step          int64
	Checksum      uint64
}

func writeHeader(f *mpiio.File, size, step int, sum uint64) error {
	h := header{[8]byte([]byte(magic)), version, uint32(size), int64(step), sum}
	return binary.Write(io.NewOffsetWriter(f, 0), binary.BigEndian, h)
}

// readHeader returns f's header, if f is a whole checkpoint of a plate of that size.
func readHeader(f *mpiio.File, size int) (h header, err error) {
	raw := make([]byte, headerSize)
	n, err := f.ReadAt(raw, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return h, err
	}
	if _, err := binary.Decode(raw, binary.BigEndian, &h); err != nil {
		return h, err
	}
	length, err := f.Size()
	if err != nil {
		return h, err
	}
	switch want := headerSize + cellSize*int64(size)*int64(size); {
	case !strings.HasPrefix(magic, string(raw[:min(n, len(magic))])):
		return h, fmt.Errorf("not a checkpoint of heat: it does not start with %s", magic)
	case n < headerSize:
		return h, fmt.Errorf("the checkpoint is truncated: %d bytes are less than a header", n)
	case h.Version > version:
		return h, fmt.Errorf("the checkpoint has version %d, from a newer heat; this one reads version %d", h.Version, version)
	case h.Version == 0 || h.Step < 1:
		return h, fmt.Errorf("the checkpoint is damaged: it claims version %d and step %d", h.Version, h.Step)
	case h.Size != uint32(size):
		return h, fmt.Errorf("the checkpoint is for -size %d, not %d", h.Size, size)
	case length < want:
		return h, fmt.Errorf("the checkpoint is truncated: it has %d of %d bytes", length, want)
	case length > want:
		return h, fmt.Errorf("the checkpoint is damaged: it has %d bytes, not %d", length, want)
	}
	return h, nil
}

// plateChecksum is the checksum of a checkpoint. It is a sum of integers, so
// each rank adds up its own cells, and the tiling does not matter.
func (t *tile) plateChecksum(step int) (uint64, error) {
	var sum uint64
	if t.grid.Rank() == 0 {
		sum = hashWord(0, uint64(step))
	}
	for y := 1; y <= t.rows; y++ {
		for x := 1; x <= t.cols; x++ {
			sum += hashWord((t.top+y-1)*t.size+t.left+x, math.Float64bits(t.cur[t.at(x, y)]))
		}
	}
	return mpi.AllreduceOne(t.grid, sum, mpi.Sum)
}

// hashWord includes the word's number, so that a cell in the wrong place changes the sum.
func hashWord(number int, word uint64) uint64 {
	var pair [16]byte
	binary.BigEndian.PutUint64(pair[:], uint64(number))
	binary.BigEndian.PutUint64(pair[8:], word)
	h := fnv.New64a()
	h.Write(pair[:])
	return h.Sum64()
}
