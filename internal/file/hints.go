package file

import (
	"fmt"
	"iter"
	"maps"
	"os"
	"strconv"
	"strings"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// hints are the reserved info keys that Tutti acts on.
type hints struct {
	bufferSize  int // cb_buffer_size
	aggregators int // cb_nodes
	buffering   bool
	permissions os.FileMode
}

const maxBufferSize = 1 << 30

func defaultHints() hints {
	return hints{bufferSize: 4 << 20, aggregators: 16, buffering: true, permissions: 0o666}
}

func (h hints) with(info map[string]string) (hints, error) {
	for key, value := range info {
		var n uint64
		var err error
		switch text := strings.TrimSpace(value); key {
		case "cb_buffer_size":
			n, err = strconv.ParseUint(text, 10, 63)
			h.bufferSize = int(min(max(n, 1), maxBufferSize))
		case "cb_nodes":
			n, err = strconv.ParseUint(text, 10, 31)
			h.aggregators = int(max(n, 1))
		case "collective_buffering":
			h.buffering, err = strconv.ParseBool(text)
		case "file_perm":
			n, err = strconv.ParseUint(text, 8, 9)
			h.permissions = os.FileMode(n)
		}
		if err != nil {
			return h, errs.New(errs.InfoValue, "%s=%q", key, value)
		}
	}
	return h, nil
}

func (h hints) all() iter.Seq2[string, string] {
	return maps.All(map[string]string{
		"cb_buffer_size":       strconv.Itoa(h.bufferSize),
		"cb_nodes":             strconv.Itoa(h.aggregators),
		"collective_buffering": strconv.FormatBool(h.buffering),
		"file_perm":            fmt.Sprintf("%#o", uint32(h.permissions)),
	})
}

// same returns the hints on which collective I/O needs the ranks to agree.
func (h hints) same() []comm.Same {
	value := int64(h.bufferSize)<<32 | int64(h.aggregators)
	if !h.buffering {
		value = 0
	}
	return []comm.Same{{Name: "one of the hints cb_buffer_size, cb_nodes and collective_buffering", Value: value}}
}
