//go:build unix

package launch

import (
	"bytes"
	"errors"
	"reflect"
	"testing"
)

func TestProcessSurvivesTheWire(t *testing.T) {
	want := process{id: rankID{2, 7}, path: "/p", dir: "d", args: []string{"", "'$\xff\n"}, env: []string{"A=\"b"}, libraries: []string{"/a b", "/c:d"}, readsStdin: true, appNum: 3, host: 4, place: 5}
	m, err := readMessage(bytes.NewReader(startMessage(want).encode()))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := m.process(); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", m, err)
	}
}

func TestMalformedMessages(t *testing.T) {
	for name, data := range map[string][]byte{
		"too long":          {0xff, 0, 0, 0},
		"too short":         {0, 0, 0, 1, 0},
		"unknown kind":      message{kind: kinds}.encode(),
		"no text":           message{kind: kindPMI}.encode(),
		"unknown stream":    message{kind: kindOutput, number: int(traceStream) + 1, texts: []string{""}}.encode(),
		"missing arguments": message{kind: kindStart, number: 1, texts: []string{"", "", ""}}.encode(),
		"empty batch":       message{kind: kindBatch}.encode(),
	} {
		if _, err := readMessage(bytes.NewReader(data)); !errors.Is(err, errMalformed) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestASetupNeedsRanksAndAWayToItsHosts(t *testing.T) {
	for _, hosts := range [][]destination{nil, {{Ranks: 0}}, {{Ranks: MaxRanks + 1}}, {{Ranks: 1}, {Ranks: 1}}} {
		if _, err := (setup{Hosts: hosts}).message().setup(); !errors.Is(err, errMalformed) {
			t.Errorf("%v: got %v", hosts, err)
		}
	}
}

// FuzzReadMessage checks that what is accepted has one spelling, and is safe to take apart.
func FuzzReadMessage(f *testing.F) {
	for k := range kinds {
		for number := range 2 {
			f.Add(message{k, rankID{0, 3}, number, []string{"a", "", "true", "b c"}}.encode())
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := readMessage(bytes.NewReader(data))
		if err != nil {
			return
		}
		if !bytes.HasPrefix(data, m.encode()) {
			t.Errorf("%q was read as %+v", data, m)
		}
		_ = m.each(func(m message) error {
			if m.kind != kindStart {
				return nil
			}
			if p, _ := m.process(); len(p.args) != m.number {
				t.Errorf("%+v has the arguments %q", m, p.args)
			}
			return nil
		})
	})
}
