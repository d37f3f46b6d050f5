package tcp

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/engine"
)

func TestAllDialAtOnce(t *testing.T) {
	withAndWithoutTLS(t, func(t *testing.T, secure bool) {
		for round := range 40 {
			nodes := newJob(3, secure)
			for _, n := range nodes {
				for peer, route := range n.routes {
					n.routes[peer] = slices.Repeat(route, 1+round%3)
				}
			}
			start(t, nodes...)
			var sends [3][]engine.Handle
			var senders sync.WaitGroup
			for i, n := range nodes {
				senders.Go(func() {
					for turn := range 4 {
						sends[i] = append(sends[i], n.send((i+1+turn%2)%3, []byte{byte(i), byte(turn)}))
					}
				})
			}
			senders.Wait()
			for i := range nodes {
				for turn, sent := range sends[i] {
					got := make([]byte, 2)
					err := errors.Join(wait(t, sent), wait(t, nodes[(i+1+turn%2)%3].receive(i, got)))
					if err != nil || !bytes.Equal(got, []byte{byte(i), byte(turn)}) {
						t.Fatalf("round %d: message %d of rank %d is %v: %v", round, turn, i, got, err)
					}
				}
			}
			for _, n := range nodes {
				n.Halt(errOver)
			}
			for i, n := range nodes {
				if n.stop(); n.transport.open != 2 {
					t.Fatalf("round %d: rank %d has %d connections, want 2", round, i, n.transport.open)
				}
			}
		}
	})
}

// wrongAddresses returns addresses that do not lead to rank 1 of a job, and what to say of each.
func wrongAddresses(t *testing.T, nodes []*node, secure bool) (addresses []netip.AddrPort, reasons []string) {
	otherJob := newJob(2, secure)
	start(t, otherJob...)
	add := func(address netip.AddrPort, reason string) {
		addresses, reasons = append(addresses, address), append(reasons, fmt.Sprintf("%v: %s", address, reason))
	}
	add(deadAddress(t), "connect")
	add(serve(t, say("SSH-2.0-something\r\n")), errStranger.Error())
	add(otherJob[1].address, errSecret.Error())
	add(nodes[0].address, errSecret.Error())
	add(nodes[2].address, errSecret.Error())
	add(serve(t, say(magic+"\xc8")), fmt.Sprintf("it speaks version 200 of Tutti's protocol, and this rank version %d", Version))
	return addresses, reasons
}

func TestTheGoodAddressIsFound(t *testing.T) {
	withAndWithoutTLS(t, func(t *testing.T, secure bool) {
		nodes := newJob(3, secure)
		wrong, _ := wrongAddresses(t, nodes, secure)
		nodes[0].routes[1] = append(wrong, serve(t, sayNothing), serve(t, func(net.Conn) {}), nodes[1].address)
		start(t, nodes...)
		pass(t, nodes[0], nodes[1], noise(100, 1))
		pass(t, nodes[2], nodes[0], noise(100, 2))
	})
}

func TestTheErrorNamesEveryAddress(t *testing.T) {
	withAndWithoutTLS(t, func(t *testing.T, secure bool) {
		nodes := newJob(3, secure)
		wrong, reasons := wrongAddresses(t, nodes, secure)
		nodes[0].routes[1] = wrong
		start(t, nodes...)
		expectLoss(t, nodes[0].send(1, nil), append(reasons, "rank 1", "TUTTI_INTERFACE")...)
		pass(t, nodes[0], nodes[2], noise(100, 1))
	})
}

func TestASilentAddressIsGivenUp(t *testing.T) {
	nodes, silent := newJob(2, false), serve(t, sayNothing)
	nodes[0].routes[1], nodes[0].transport.limits.answer = []netip.AddrPort{silent}, 500*time.Millisecond
	start(t, nodes...)
	expectLoss(t, nodes[0].send(1, nil), silent.String()+": no answer in 500ms")
}

func TestADroppedCallIsMadeAgain(t *testing.T) {
	nodes := newJob(2, false)
	var pieces atomic.Int32
	nodes[0].routes[1] = []netip.AddrPort{relay(t, nodes[1].address, 1<<10, func(piece []byte) {
		if pieces.Add(1) <= 3 {
			clear(piece)
		}
	})}
	start(t, nodes...)
	pass(t, nodes[0], nodes[1], noise(100, 1))
}

func TestTLSOnOneSideOnly(t *testing.T) {
	for caller := range 2 {
		nodes := newJob(2, true)
		nodes[0].transport.guard.tls = nil
		start(t, nodes...)
		expectLoss(t, nodes[caller].send(1-caller, nil), "TUTTI_TLS is on for only one")
	}
}

func TestWhatIsOnTheWire(t *testing.T) {
	withAndWithoutTLS(t, func(t *testing.T, secure bool) {
		nodes := newJob(2, secure)
		var mu sync.Mutex
		var seen []byte
		nodes[0].routes[1] = []netip.AddrPort{relay(t, nodes[1].address, 64<<10, func(piece []byte) {
			mu.Lock()
			defer mu.Unlock()
			seen = append(seen, piece...)
		})}
		start(t, nodes...)
		for _, size := range []int{32, minVectored, 2 * eagerLimit} {
			data := noise(size, uint64(size))
			pass(t, nodes[0], nodes[1], data)
			mu.Lock()
			if legible := bytes.Contains(seen, data[size-32:]); legible == secure || len(seen) < size {
				t.Errorf("%d bytes sent, %d seen, legible: %v", size, len(seen), legible)
			}
			if bytes.Contains(seen, nodes[0].transport.config.Secret[:8]) {
				t.Error("the secret is on the wire")
			}
			mu.Unlock()
		}
	})
}

func TestTLSNoticesAChangedByte(t *testing.T) {
	nodes := newJob(2, true)
	var spoil atomic.Bool
	nodes[0].routes[1] = []netip.AddrPort{relay(t, nodes[1].address, 64<<10, func(piece []byte) {
		if spoil.Load() {
			piece[len(piece)-1] ^= 1
		}
	})}
	start(t, nodes...)
	pass(t, nodes[0], nodes[1], noise(100, 1))
	spoil.Store(true)
	nodes[0].send(1, noise(100, 2))
	expectLoss(t, nodes[1].receive(0, make([]byte, 100)), "tls")
}

func TestTLSTrustsOnlyTheJobsKey(t *testing.T) {
	nodes := newJob(2, true)
	nodes[1].transport.guard.tls = must(TLSConfig([SecretSize]byte{1}))
	start(t, nodes...)
	expectLoss(t, nodes[0].send(1, nil), errSecret.Error())
}

func TestALostPeerFailsItsOperations(t *testing.T) {
	withAndWithoutTLS(t, func(t *testing.T, secure bool) {
		nodes := newJob(3, secure)
		start(t, nodes...)
		pass(t, nodes[0], nodes[1], nil)
		pending := []engine.Handle{nodes[0].Irecv(operation(1, 1, 7, nil)), nodes[0].send(1, make([]byte, 2*eagerLimit))}
		nodes[1].Halt(errOver)
		var last engine.Handle
		for block := make([]byte, eagerLimit); len(pending) < 200; pending = append(pending, last) { // more than the kernel buffers
			last = nodes[0].send(1, block)
		}
		nodes[1].stop()
		for _, h := range []engine.Handle{pending[0], pending[1], last, nodes[0].send(1, nil)} {
			expectLoss(t, h, "rank 1")
		}
		pass(t, nodes[0], nodes[2], noise(100, 1))
	})
}

func TestLastWordsArrive(t *testing.T) {
	withAndWithoutTLS(t, func(t *testing.T, secure bool) {
		for range 20 {
			nodes := newJob(2, secure)
			start(t, nodes...)
			pass(t, nodes[0], nodes[1], nil)
			data, got := noise(1000, 1), make([]byte, 1000)
			if err := wait(t, nodes[1].send(0, data)); err != nil {
				t.Fatal(err)
			}
			nodes[1].stop()
			expectLoss(t, nodes[0].Irecv(operation(1, 1, 7, nil)))
			if err := wait(t, nodes[0].receive(1, got)); err != nil || !bytes.Equal(got, data) {
				t.Fatalf("the message was lost with its sender: %v", err)
			}
		}
	})
}

func TestHostAddresses(t *testing.T) {
	for _, choice := range []string{"127.0.0.1", "127.0.0.0/8", "nothing0, 127.0.0.1"} {
		if got, err := HostAddresses(choice); err != nil || got[0] != Loopback {
			t.Errorf("%q: got %v, %v", choice, got, err)
		}
	}
	if got, _ := HostAddresses(""); slices.ContainsFunc(got, netip.Addr.IsLoopback) {
		t.Errorf("other hosts are offered %v", got)
	}
	all, _ := HostAddresses("")
	if got, _ := HostAddresses("^nothing0"); !slices.Equal(got, all) {
		t.Errorf("with none left out, got %v, want %v", got, all)
	}
	if got, err := HostAddresses("^0.0.0.0/0,::/0"); err == nil {
		t.Errorf("with all left out, got %v", got)
	}
	_, err := HostAddresses("nothing0")
	if text := fmt.Sprint(err); !strings.Contains(text, `"nothing0"`) || !strings.Contains(text, "127.0.0.1/8") {
		t.Errorf("got %v, want the choice and the interfaces named", err)
	}
}

// The peer's kernel answers, though nothing reads, so neither a full connection nor an idle one is given up.
func TestAPeerThatDoesNotReadIsNotLost(t *testing.T) {
	if os.Getenv("TUTTI_TEST_LARGE") != "1" {
		t.Skip("set TUTTI_TEST_LARGE=1 to run it")
	}
	nodes := newJob(3, false)
	var pieces atomic.Int32
	nodes[0].routes[1] = []netip.AddrPort{relay(t, nodes[1].address, 64<<10, func([]byte) {
		if pieces.Add(1) == 10 {
			time.Sleep(14 * time.Second) // well past the time in which a silent host is given up
		}
	})}
	start(t, nodes...)
	pass(t, nodes[0], nodes[2], nil)
	pass(t, nodes[0], nodes[1], noise(32<<20, 1))
	pass(t, nodes[2], nodes[0], nil)
}
