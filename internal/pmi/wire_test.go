package pmi

import (
	"maps"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for line, want := range map[string]message{
		"cmd=barrier_in":                        {"cmd": "barrier_in"},
		"  cmd=get\tkey=a \r":                   {"cmd": "get", "key": "a"},
		"cmd=put value=YQ== key=":               {"cmd": "put", "value": "YQ==", "key": ""},
		"cmd=abort message=out of memory rc=-1": {"cmd": "abort", "message": "out of memory", "rc": "-1"},
		"":                                      nil,
		"hello":                                 nil,
		"cmd=":                                  nil,
		"=x cmd=get":                            nil,
		"key=a value=b":                         nil,
		"cmd=get stray":                         nil,
	} {
		got, err := parse(line)
		if !maps.Equal(got, want) || (err == nil) != (want != nil) {
			t.Errorf("parse(%q) = %v, %v; want %v", line, got, err, want)
		}
	}
}

// recorder is a Launcher that checks what a Server tells it.
type recorder struct {
	t    *testing.T
	size int
}

func (r recorder) Reply(rank int, line string) {
	if _, err := parse(line); err != nil || strings.Contains(line, "\n") || len(line) >= maxLine || rank >= r.size {
		r.t.Errorf("bad reply %q to rank %d: %v", line, rank, err)
	}
}

func (recorder) Abort(int, int) {}

func (r recorder) Lost(rank, peer int) {
	if peer < 0 || peer >= r.size || peer == rank {
		r.t.Errorf("rank %d lost rank %d", rank, peer)
	}
}

// FuzzProtocol deals lines to two ranks in turns. What parses must survive
// being written out again, and every reply must be well formed.
func FuzzProtocol(f *testing.F) {
	for _, seed := range []string{
		"cmd=init pmi_version=1 pmi_subversion=1\ncmd=init pmi_version=2\ncmd=get_maxes\ncmd=get_appnum",
		"cmd=put kvsname=k key=a value=AQ\ncmd=barrier_in\ncmd=barrier_in\ncmd=get kvsname=k key=a\ncmd=finalize",
		"cmd=barrier_in\n\ncmd=barrier_in",
		"cmd=abort exitcode=99999999999999999999 message=a b = c\r\ncmd=lost rank=-1\ncmd=lost rank=1\ncmd=lost rank=2",
		"cmd=meet part=AQ\ncmd=meet\ncmd=meet_whole whole=AQ\ncmd=meet_whole\ncmd=watch\ncmd=barrier_in",
		"mcmd=spawn\n=\ncmd\n\x00\xff=\xfe cmd=get_universe_size",
		"cmd=put key=k value=" + strings.Repeat("x", maxValue+1) + "\ncmd=get key=k\ncmd=get_my_kvsname",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		server := NewServer("space", []int{0, 1}, recorder{t, 2})
		for i, line := range strings.Split(input, "\n") {
			served := server.Handle(i%2, line)
			m, err := parse(line)
			if err != nil {
				if served == nil {
					t.Errorf("the server took the malformed %q", line)
				}
				continue
			}
			written := ""
			for name, value := range m {
				written += name + "=" + value + " "
			}
			if again, err := parse(written); err != nil || again["cmd"] != m["cmd"] || len(again) != len(m) {
				t.Errorf("%q parsed as %q, and then as %q, %v", line, m, again, err)
			}
		}
	})
}
