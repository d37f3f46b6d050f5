package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/mpi"
)

// version1 holds a plate of 8 by 8 cells after 50 steps. It must always open: never write it again.
const version1 = "testdata/version1.ckpt"

func contents(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func put(t *testing.T, name string, data []byte) {
	t.Helper()
	if err := os.WriteFile(name, data, 0o666); err != nil {
		t.Fatal(err)
	}
}

func newCheckpoint(t *testing.T) string { return filepath.Join(t.TempDir(), "plate.ckpt") }

func tryOn(ranks int, p problem) error {
	return mpi.Local(ranks, func(world *mpi.Comm) error {
		_, err := solve(world, p, io.Discard)
		return err
	})
}

// checkResumes runs p, which must start from so many steps and end as if it had never stopped.
func checkResumes(t *testing.T, ranks int, p problem, taken int) {
	t.Helper()
	got, progress := solveOn(t, ranks, p)
	if want := fmt.Sprintf("resumed after %d steps\n", taken); !strings.HasPrefix(progress, want) {
		t.Errorf("printed %q, want %q first", progress, want)
	}
	if want := serial(p.size, p.steps); !slices.Equal(got, want) {
		t.Errorf("field has checksum %x, want %x", checksum(got), checksum(want))
	}
}

func TestResumesOnAnotherNumberOfRanks(t *testing.T) {
	for _, size := range []int{1, 5, 37} {
		for _, ranks := range [][2]int{{1, 4}, {4, 3}, {6, 1}, {7, 9}} {
			t.Run(fmt.Sprintf("size=%d/ranks=%v", size, ranks), func(t *testing.T) {
				p := problem{size: size, steps: 45, checkpoint: newCheckpoint(t), saveEvery: 20}
				solveOn(t, ranks[0], p)
				p.steps = 59
				checkResumes(t, ranks[1], p, 40)
			})
		}
	}
}

func TestAFinishedRunEndsTheSameAgain(t *testing.T) {
	p := problem{size: 16, steps: 10_000, tolerance: 1e-4, checkpoint: newCheckpoint(t), saveEvery: checkEvery}
	want, _ := solveOn(t, 4, p)
	if got, progress := solveOn(t, 3, p); !slices.Equal(got, want) || !strings.HasPrefix(progress, "resumed") {
		t.Errorf("%q with checksum %x, want it to resume and give %x", progress, checksum(got), checksum(want))
	}
}

func TestVersion1Opens(t *testing.T) {
	p := problem{size: 8, steps: 60, checkpoint: newCheckpoint(t), saveEvery: 100}
	put(t, p.checkpoint, contents(t, version1))
	checkResumes(t, 3, p, 50)
}

func TestSameFileOnAnyNumberOfRanks(t *testing.T) {
	for _, ranks := range []int{1, 4, 6} {
		p := problem{size: 8, steps: 50, checkpoint: newCheckpoint(t), saveEvery: 50}
		put(t, p.checkpoint+draftSuffix, bytes.Repeat([]byte("a crash left this"), 100))
		solveOn(t, ranks, p)
		if got, want := contents(t, p.checkpoint), contents(t, version1); !bytes.Equal(got, want) {
			t.Errorf("%d ranks wrote\n%x, want\n%x", ranks, got, want)
		}
	}
}

func TestBadCheckpointsAreNamedAndKept(t *testing.T) {
	good := contents(t, version1)
	with := func(offset int, b byte) []byte { return slices.Replace(slices.Clone(good), offset, offset+1, b) }
	swapped := slices.Concat(good[:32], good[40:48], good[32:40], good[48:])
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"empty":         {nil, "truncated: 0 bytes"},
		"half a header": {good[:20], "truncated: 20 bytes"},
		"a byte short":  {good[:len(good)-1], "truncated: it has 543 of 544 bytes"},
		"a byte long":   {append(slices.Clone(good), 0), "damaged: it has 545 bytes"},
		"short text":    {[]byte("hi\n"), "not a checkpoint"},
		"long text":     {bytes.Repeat([]byte("notes\n"), 100), "not a checkpoint"},
		"newer":         {with(11, 2), "version 2, from a newer heat"},
		"version zero":  {with(11, 0), "damaged: it claims version 0"},
		"another size":  {with(15, 9), "for -size 9, not 8"},
		"negative step": {with(16, 0x80), "damaged: it claims"},
		"changed step":  {with(23, 49), "damaged: its checksum"},
		"changed cell":  {with(300, ^good[300]), "damaged: its checksum"},
		"swapped cells": {swapped, "damaged: its checksum"},
		"past the end":  {good, "at step 50, past -steps 49"},
	} {
		t.Run(name, func(t *testing.T) {
			p := problem{size: 8, steps: 49, checkpoint: newCheckpoint(t), saveEvery: 1}
			put(t, p.checkpoint, c.data)
			err := tryOn(4, p)
			if err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), p.checkpoint) {
				t.Errorf("got %v, want an error with the file's name and %q", err, c.want)
			}
			if !bytes.Equal(contents(t, p.checkpoint), c.data) {
				t.Error("the file has changed")
			}
		})
	}
}

func TestAKillLeavesThePreviousCheckpoint(t *testing.T) {
	const victimVariable = "HEAT_TEST_CHECKPOINT"
	p := problem{size: 256, steps: 10_000, checkpoint: os.Getenv(victimVariable), saveEvery: 1}
	if p.checkpoint != "" {
		t.Fatal("the job ended before it was killed:", tryOn(4, p))
	}
	p.checkpoint = newCheckpoint(t)
	// Cells in a draft, beside a checkpoint, show a save under way that is not the first.
	saving := func() bool {
		_, errPrevious := os.Stat(p.checkpoint)
		draft, errDraft := os.Stat(p.checkpoint + draftSuffix)
		return errPrevious == nil && errDraft == nil && draft.Size() > headerSize
	}
	deadline := time.Now().Add(time.Minute)
	for !saving() { // again, if the save ended just before the kill
		victim := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		victim.Env = append(os.Environ(), victimVariable+"="+p.checkpoint)
		victim.Stdout, victim.Stderr = os.Stderr, os.Stderr
		if err := victim.Start(); err != nil {
			t.Fatal(err)
		}
		for !saving() && time.Now().Before(deadline) {
			time.Sleep(50 * time.Microsecond)
		}
		if err := victim.Process.Kill(); err != nil || victim.Wait() == nil || time.Now().After(deadline) {
			t.Fatalf("could not kill the job during a save: %v", err)
		}
	}
	taken := int(binary.BigEndian.Uint64(contents(t, p.checkpoint)[16:]))
	p.steps = taken + 2
	checkResumes(t, 3, p, taken)
	checkResumes(t, 2, p, p.steps) // from the checkpoint that replaced the draft
}
