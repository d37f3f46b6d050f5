package main

import (
	"bytes"
	"fmt"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tutti-mpi/tutti/mpi"
)

// solveOn returns the field and the progress lines of a job of so many ranks.
func solveOn(t *testing.T, ranks int, p problem) (field []float64, progress string) {
	t.Helper()
	var lines strings.Builder
	err := mpi.Local(ranks, func(world *mpi.Comm) (err error) {
		if world.Rank() == 0 {
			field, err = solve(world, p, &lines)
		} else {
			_, err = solve(world, p, io.Discard)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return field, lines.String()
}

// serial is the same iteration with no tiles and no messages.
func serial(size, steps int) []float64 {
	field := slices.Repeat([]float64{cold}, size*size)
	at := func(x, y int) float64 {
		if x < 1 || x > size || y < 1 || y > size {
			return initial(x, y, size)
		}
		return field[(y-1)*size+x-1]
	}
	for range steps {
		next := make([]float64, len(field))
		for i := range next {
			x, y := i%size+1, i/size+1
			next[i] = (at(x, y-1) + at(x, y+1) + at(x-1, y) + at(x+1, y)) / 4
		}
		field = next
	}
	return field
}

func TestSameBitsOnAnyNumberOfRanks(t *testing.T) {
	const steps = 120
	for _, size := range []int{1, 2, 5, 8, 37} { // the small ones leave ranks without a cell
		want := serial(size, steps)
		for _, ranks := range []int{1, 2, 3, 4, 6, 7, 9} {
			t.Run(fmt.Sprintf("size=%d/ranks=%d", size, ranks), func(t *testing.T) {
				got, _ := solveOn(t, ranks, problem{size: size, steps: steps})
				if !slices.Equal(got, want) {
					t.Errorf("field has checksum %x, want %x", checksum(got), checksum(want))
				}
			})
		}
	}
}

func TestConvergesAtTheSameStep(t *testing.T) {
	p := problem{size: 16, steps: 10_000, tolerance: 1e-4}
	want, wantProgress := solveOn(t, 1, p)
	if !strings.HasPrefix(wantProgress, "converged") {
		t.Fatalf("one rank printed %q, want it to converge", wantProgress)
	}
	for _, ranks := range []int{2, 3, 4, 6, 7, 9} {
		got, progress := solveOn(t, ranks, p)
		if progress != wantProgress || checksum(got) != checksum(want) {
			t.Errorf("%d ranks: %q with checksum %x, want %q with %x", ranks, progress, checksum(got), wantProgress, checksum(want))
		}
	}
}

func TestDrawShowsHotBrighterThanCold(t *testing.T) {
	file := filepath.Join(t.TempDir(), "heat.png")
	if err := draw(file, []float64{cold, warm, warm, hot}, 2); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	_, coldGreen, _, _ := picture.At(0, 0).RGBA()
	_, hotGreen, _, _ := picture.At(1, 1).RGBA()
	if hotGreen <= coldGreen {
		t.Errorf("hot is %v and cold is %v", picture.At(1, 1), picture.At(0, 0))
	}
}

func TestBadFlagsAreNamed(t *testing.T) {
	for want, p := range map[string]problem{
		"-size 0":       {size: 0},
		"-size 1000000": {size: 1_000_000},
		"-steps -1":     {size: 8, steps: -1},
		"-every 0":      {size: 8, checkpoint: "plate.ckpt"},
	} {
		if err := p.validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error that names %s", err, want)
		}
	}
}
