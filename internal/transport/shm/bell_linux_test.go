package shm

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

func testBell(t *testing.T) (*bell, *bellName) {
	name := new(bellName)
	b, err := newBell(name)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = b.close() })
	return b, name
}

func hasRung(b *bell) bool {
	n, _ := unix.Read(b.inFD, make([]byte, 1))
	return n == 1
}

// clog leaves the sockets no buffer, with rings that other ranks do not read.
func clog(t *testing.T, b *bell, sockets ...int) {
	for _, socket := range sockets {
		if err := unix.SetsockoptInt(socket, unix.SOL_SOCKET, unix.SO_SNDBUF, 1); err != nil {
			t.Fatal(err)
		}
		for sent := -1; sent != 0; {
			_, deaf := testBell(t)
			for i, c := range deaf {
				b.address.Path[i] = int8(c)
			}
			for sent = 0; b.send(socket) == nil; {
				sent++
			}
		}
	}
}

// refuse has so many calls for a socket fail.
func refuse(b *bell, calls int) {
	b.newSocket = func() (int, error) {
		if calls == 0 {
			return datagramSocket()
		}
		calls--
		return -1, unix.EMFILE
	}
}

func TestARingOutlastsAShortage(t *testing.T) {
	for name, starve := range map[string]func(*testing.T, *bell){
		"no buffer":           func(t *testing.T, b *bell) { clog(t, b, b.out) },
		"no descriptor":       func(t *testing.T, b *bell) { clog(t, b, b.out); refuse(b, 1<<30) },
		"neither for a while": func(t *testing.T, b *bell) { clog(t, b, b.out, b.inFD); refuse(b, 5) },
	} {
		t.Run(name, func(t *testing.T) {
			b, _ := testBell(t)
			sleeper, sleepersName := testBell(t)
			starve(t, b)
			for range 2 {
				if err := b.ring(sleepersName); err != nil || !hasRung(sleeper) {
					t.Fatalf("the ring is lost: %v", err)
				}
			}
		})
	}
}

func TestARingThatCannotGoNamesTheLimit(t *testing.T) {
	b, _ := testBell(t)
	_, name := testBell(t)
	clog(t, b, b.out, b.inFD)
	refuse(b, 1<<30)
	b.tries = 3
	if err := b.ring(name); !errors.Is(err, unix.EMFILE) || !strings.Contains(err.Error(), "ulimit -n") {
		t.Fatalf("got %v", err)
	}
}

func TestRingingTheDeafAndTheDeadIsNoError(t *testing.T) {
	b, _ := testBell(t)
	_, deaf := testBell(t)
	dead := &bellName{1: 'x', 31: 'x'}
	copy(dead[2:], deaf[2:31])
	for range 1000 {
		if err := errors.Join(b.ring(deaf), b.ring(dead)); err != nil {
			t.Fatal(err)
		}
	}
}
