package window

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/reduce"
)

func updateRequest(op reduce.Packed, flags uint8, operand int, ranges ...int) []byte {
	b := binary.AppendVarint(head{kind: askUpdate, flags: flags, op: op}.encode(0), int64(len(ranges)/2))
	for _, n := range ranges {
		b = binary.AppendVarint(b, int64(n))
	}
	return append(b, bytes.Repeat([]byte{1}, operand)...)
}

// serveGuarded gives a request to a server whose two regions lie between guards, and returns the verdict.
func serveGuarded(t *testing.T, request []byte) (verdict byte, mem []byte) {
	mem = make([]byte, 160)
	s := &server{regions: new(regions)}
	s.regions.add(0, mem[32:64])
	s.regions.add(40, mem[96:128])
	h, rest, ok := decodeHead(request)
	if !ok {
		return outside, mem
	}
	verdict = s.update(h, rest)[0]
	zeros := make([]byte, len(mem))
	for _, guard := range [][]byte{mem[:32], mem[64:96], mem[128:]} {
		if !bytes.Equal(guard, zeros[:32]) {
			t.Fatalf("request %x wrote outside the window: %x", request, mem)
		}
	}
	if verdict != granted && !bytes.Equal(mem, zeros) {
		t.Fatalf("the refused request %x wrote: %x", request, mem)
	}
	return verdict, mem
}

var sum32 = func() reduce.Packed {
	op, _ := reduce.Sum.Packed(datatype.Basic(datatype.KindInt32))
	return op
}()

var requests = []struct {
	request []byte
	written int // 0 if it is refused
}{
	{updateRequest(reduce.PackedReplace, 0, 32, 0, 32), 32},
	{updateRequest(sum32, flagFetch, 8, 28, 4, 8, 4), 8},
	{updateRequest(reduce.PackedReplace, 0, 33, 0, 33), 0},
	{updateRequest(reduce.PackedReplace, 0, 8, 0, 4, 28, 4), 0},
	{updateRequest(reduce.PackedReplace, 0, 1, -1, 1), 0},
	{updateRequest(reduce.PackedReplace, 0, 1, math.MaxInt, 1), 0},
	{updateRequest(reduce.PackedReplace, 0, 1, 1, math.MaxInt), 0},
	{updateRequest(reduce.PackedReplace, 0, 0, 8, -8), 0},
	{updateRequest(reduce.PackedReplace, 0, 3, 0, 4), 0},
	{updateRequest(reduce.PackedReplace, flagCompare, 4, 0, 4), 0},
	{updateRequest(sum32, 0, 3, 29, 3), 0},
	{updateRequest(reduce.Packed{200, 1, 1}, 0, 4, 0, 4), 0},
	{updateRequest(reduce.Packed{0, 200, 1}, 0, 4, 0, 4), 0},
	{updateRequest(reduce.PackedReplace, 0, 0), 0},
}

func TestRequestsStayInsideTheWindow(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, c := range requests {
		verdict, mem := serveGuarded(t, c.request)
		if written := bytes.Count(mem, []byte{1}); written != c.written || (verdict == granted) != (written > 0) {
			t.Errorf("request %x: verdict %d and %d bytes written, want %d", c.request, verdict, written, c.written)
		}
		for range 2000 {
			changed := bytes.Clone(c.request)
			changed[r.IntN(len(changed))] = byte(r.IntN(1 << r.IntN(9)))
			serveGuarded(t, changed)
		}
	}
}

func FuzzUpdate(f *testing.F) {
	for _, c := range requests {
		f.Add(c.request)
	}
	f.Fuzz(func(t *testing.T, request []byte) { serveGuarded(t, request) })
}
