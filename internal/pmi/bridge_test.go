package pmi

import (
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"testing"
	"testing/synctest"
)

// fakeBackend is rank 1 of 3. Its barrier lasts until the test ends.
type fakeBackend struct {
	Table
	failure   error
	refusal   error             // of an abort
	values    map[string]string // by owner and key
	finalizes int
	inBarrier chan struct{}
	ended     <-chan struct{}
	aborted   chan int
}

func (b *fakeBackend) Open() (Place, error) {
	return Place{Rank: 1, Size: 3, AppNum: 2, Universe: 8, LauncherPID: 99}, b.failure
}

func (b *fakeBackend) Put(key, value string) error { b.values["1"+key] = value; return nil }
func (b *fakeBackend) Barrier() error              { close(b.inBarrier); <-b.ended; return nil }
func (b *fakeBackend) Finalize() error             { b.finalizes++; return nil }
func (b *fakeBackend) Abort(code int) error        { b.aborted <- code; return b.refusal }

func (b *fakeBackend) Get(owner int, key string) (string, error) {
	if value, found := b.values[fmt.Sprint(owner)+key]; found {
		return value, nil
	}
	return "", errors.New("rank=9 has\nno such key")
}

// bridged also returns the rank's end of the connection, and what Bridge returns.
func bridged(t *testing.T, failure error) (*fakeBackend, net.Conn, <-chan error) {
	b := &fakeBackend{failure: failure, values: map[string]string{}, inBarrier: make(chan struct{}), ended: t.Context().Done(), aborted: make(chan int, 1)}
	ours, theirs := net.Pipe()
	t.Cleanup(func() { _ = theirs.Close() })
	result := make(chan error, 1)
	go func() { result <- errors.Join(Bridge(ours, b), ours.Close()) }()
	return b, theirs, result
}

func TestBridgeServesARank(t *testing.T) {
	b, conn, _ := bridged(t, nil)
	c, err := NewClient(conn, 0, 0)
	must(t, err)
	if got := (Place{c.Rank(), c.Size(), c.AppNum(), c.Universe(), c.LauncherPID()}); got != (Place{1, 3, 2, 8, 99}) {
		t.Errorf("the rank's place is %+v", got)
	}
	long := strings.Repeat("a value ", pieceBytes)
	must(t, c.Put("key", []byte(long)))
	if got, err := c.Get(1, "key"); string(got) != long {
		t.Errorf("got %d bytes, %v", len(got), err)
	}
	if _, err := c.Get(2, "key"); fmt.Sprint(err) != "rank=9 has no such key" {
		t.Errorf("asking another owner: %v", err)
	}
	must(t, errors.Join(c.Finalize(), c.Reopen(), c.Publish("name", "port"), c.Finalize()))
	if port, _ := b.Lookup("name"); port != "port" || b.finalizes != 2 {
		t.Errorf("the backend has the port %q, and was finalized %d times", port, b.finalizes)
	}
}

func TestBridgeSaysWhyItCannotOpen(t *testing.T) {
	_, conn, _ := bridged(t, errors.New("install it"))
	if _, err := NewClient(conn, 0, 0); fmt.Sprint(err) != "install it" {
		t.Errorf("got %v", err)
	}
}

func TestBridgeEndsDuringABarrier(t *testing.T) {
	for _, how := range []string{"hangup", "abort", "refused abort"} {
		t.Run(how, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				b, conn, result := bridged(t, nil)
				if how == "refused abort" {
					b.refusal = errors.New("not supported")
				}
				c, err := NewClient(conn, 0, 0)
				must(t, err)
				go func() { _ = c.Barrier() }()
				<-b.inBarrier
				if how != "hangup" {
					returned := make(chan struct{}, 1)
					go func() { c.Abort(7); returned <- struct{}{} }()
					if code := <-b.aborted; code != 7 {
						t.Errorf("the backend aborts with %d", code)
					}
					synctest.Wait()
					if waits := len(returned) == 0; waits != (b.refusal == nil) {
						t.Errorf("the rank waits to be killed: %v", waits)
					}
				}
				must(t, conn.Close())
				if err := <-result; !errors.Is(err, b.refusal) {
					t.Errorf("the bridge ends with %v", err)
				}
			})
		})
	}
}

// Slurm's answers about names have no rc.
func TestNamesUnderSlurm(t *testing.T) {
	ours, theirs := net.Pipe()
	defer func() { _ = ours.Close() }()
	go func() {
		for lines := NewScanner(ours); lines.Scan(); {
			request, _ := parse(lines.Text())
			reply := map[string]string{
				"init": "response_to_init rc=0", "get_my_kvsname": "my_kvsname rc=0 kvsname=1.0", "get_appnum": "appnum rc=0 appnum=-1",
				"lookup_name taken": "lookup_result info=ok port=cG9ydA", "unpublish_name taken": "unpublish_result info=fail",
				"lookup_name good": "lookup_result info=fail", "publish_name good": "publish_result info=ok",
				"lookup_name bad": "lookup_result info=fail", "publish_name bad": "publish_result info=fail",
			}[strings.TrimSpace(request["cmd"]+" "+request["service"])]
			_, _ = io.WriteString(ours, "cmd="+reply+"\n")
		}
	}()
	c, err := NewClient(theirs, 0, 1)
	must(t, err)
	for key, want := range map[string]error{"good": nil, "bad": ErrNoService, "taken": ErrRefused} {
		if err := c.Publish(key, "port"); !errors.Is(err, want) {
			t.Errorf("publishing %s: got %v, want %v", key, err, want)
		}
	}
	if err := c.Unpublish("taken", "port"); !errors.Is(err, ErrNoService) {
		t.Errorf("unpublishing: %v", err)
	}
}
