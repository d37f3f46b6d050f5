//go:build unix

package launch

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestOutputScenarios(t *testing.T) {
	// A step is "RANK:TEXT", "RANK!TEXT" for standard error, "RANK." for the rank's end, or a pause.
	for name, c := range map[string]struct {
		steps []string
		tag   bool
		want  string
	}{
		"halves":              {steps: []string{"1:a", "2:b", "+1h", "2:B\n", "1:A\n"}, want: "bB\naA\n"},
		"a prompt shows":      {steps: []string{"1:a", "0:n? ", "+60ms"}, want: "n? "},
		"a shown line ends":   {steps: []string{"0:a", "+60ms", "1:b\n", "+900ms", "0:A\n"}, want: "aA\nb\n"},
		"a prompt gives way":  {steps: []string{"0:n? ", "+60ms", "1:b\n", "+1100ms", "0:ok\n"}, want: "n? \nb\nok\n"},
		"own error":           {steps: []string{"0:a", "+60ms", "0!e\n"}, want: "a\ne\n"},
		"no last newline":     {steps: []string{"1:a", "2:b", "1.", "2."}, want: "a\nb"},
		"an end frees others": {steps: []string{"0:a", "+60ms", "1:b\n", "0."}, want: "a\nb\n"},
		"tags":                {steps: []string{"0:a", "+60ms", "0:A\n\nb\n", "2!c\nd", "2."}, tag: true, want: "[0] aA\n[0] \n[0] b\n[2] c\n[2] d"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var got bytes.Buffer
				o := newOutputs(Job{Stdout: &got, Stderr: &got, TagOutput: c.tag}, 3)
				for _, step := range c.steps {
					if pause, err := time.ParseDuration(step); err == nil {
						time.Sleep(pause)
					} else if rank := int(step[0] - '0'); step[1] == '.' {
						o.end(rank)
					} else {
						o.write(rank, stream(strings.IndexByte(":!", step[1])), []byte(step[2:]))
					}
				}
				synctest.Wait()
				if got.String() != c.want {
					t.Errorf("got %q, want %q", &got, c.want)
				}
			})
		})
	}
}

// However writes are cut and delayed, each rank's bytes arrive once and in
// order, and lines are broken only for rank 0.
func TestOutputLosesNothing(t *testing.T) {
	for seed := range uint64(100) {
		synctest.Test(t, func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			var got bytes.Buffer
			var sent, received [3]string
			o := newOutputs(Job{Stdout: &got, TagOutput: true}, len(sent))
			for range 200 {
				rank, text := random.IntN(len(sent)), ""
				for range 1 + random.IntN(4) {
					text += string("abcd\n"[random.IntN(5)])
				}
				sent[rank] += text
				o.write(rank, stdout, []byte(text))
				time.Sleep(time.Duration(random.IntN(400)) * time.Millisecond)
			}
			for rank := range sent {
				sent[rank] += "\n"
				o.write(rank, stdout, []byte("\n"))
				o.end(rank)
			}
			o.finish(false)
			for line := range strings.Lines(got.String()) {
				rank := int(line[1] - '0')
				received[rank] += strings.TrimPrefix(line, fmt.Sprintf("[%d] ", rank))
			}
			sent[0], received[0] = strings.ReplaceAll(sent[0], "\n", ""), strings.ReplaceAll(received[0], "\n", "")
			if sent != received {
				t.Fatalf("seed %d: sent %q, received %q", seed, sent, received)
			}
		})
	}
}
