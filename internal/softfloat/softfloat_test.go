package softfloat

import (
	"encoding/binary"
	"encoding/hex"
	"math"
	"math/rand/v2"
	"testing"
)

// The same code serves a format that the processor can check.
func TestAgainstFloat32(t *testing.T) {
	single := Format{4, 23, 8, 0}
	load := func(v float32) Number { return single.Load(binary.LittleEndian.AppendUint32(nil, math.Float32bits(v))) }
	random := rand.New(rand.NewPCG(1, 2))
	edges := []uint32{0, 1, 0x007fffff, 0x00800000, 0x3f800000, 0x3f000000, 0x7f7fffff, 0x7f800000, 0x7fc00000}
	draw := func() float32 {
		if random.IntN(3) == 0 {
			return math.Float32frombits(edges[random.IntN(len(edges))] | random.Uint32()&(1<<31))
		}
		return math.Float32frombits(random.Uint32())
	}
	for range 10000 {
		a, b := draw(), draw()
		for name, c := range map[string]struct {
			got  Number
			want float32
		}{
			"+": {load(a).Add(load(b)), a + b}, "*": {load(a).Mul(load(b)), a * b},
			"min": {load(a).Min(load(b)), min(a, b)}, "max": {load(a).Max(load(b)), max(a, b)},
		} {
			var out [4]byte
			single.Store(out[:], c.got)
			want := math.Float32bits(c.want)
			if math.IsNaN(float64(c.want)) {
				want = 0x7fc00000
			}
			if got := binary.LittleEndian.Uint32(out[:]); got != want {
				t.Fatalf("%g %s %g: bits %#x, want %#x", a, name, b, got, want)
			}
		}
	}
}

func TestFormats(t *testing.T) {
	for name, spellings := range map[string][3]string{
		"-1.5":     {"00be", "00000000000000c0ffbf000000000000", "0000000000000000000000000080ffbf"},
		"infinity": {"007c", "0000000000000080ff7f000000000000", "0000000000000000000000000000ff7f"},
		"NaN":      {"007e", "00000000000000c0ff7f000000000000", "0000000000000000000000000080ff7f"},
		"2^-24":    {"0100", "0000000000000080e73f000000000000", "0000000000000000000000000000e73f"},
	} {
		formats := []Format{Half, Extended, Quad}
		for i, from := range formats {
			for j, to := range formats {
				in, _ := hex.DecodeString(spellings[i])
				out := make([]byte, to.Size)
				if to.Store(out, from.Load(in)); hex.EncodeToString(out) != spellings[j] {
					t.Errorf("%s from %v to %v: %x, want %s", name, from, to, out, spellings[j])
				}
			}
		}
	}
}
