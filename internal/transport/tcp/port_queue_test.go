package tcp

import (
	"net"
	"net/netip"
	"testing"
)

func TestWaitingCallerHearsOfOthers(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	port, err := OpenPort(listener, []netip.Addr{Loopback})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = port.Close() }()
	passed, answers := make(chan struct{}, 8), make(chan string)
	call := func(letter string) {
		answer, err := Connect(t.Context(), port.Name(), []byte(letter), func() { passed <- struct{}{} })
		if err != nil {
			t.Error(err)
		}
		answers <- string(answer)
	}

	// The test holds the first caller back, as a long queue would.
	go call("patient")
	first := <-port.callers
	go port.report(t.Context(), first, *port.accepted.Load())
	for range 2 {
		go call("other")
		letter, err := port.Accept(t.Context(), []byte("next"))
		if answer := <-answers; err != nil || string(letter) != "other" || answer != "next" {
			t.Fatalf("swapped %q and %q: %v", letter, answer, err)
		}
		<-passed
	}
	letter, err := serveCaller(first.take(), []byte("at last"))
	if answer := <-answers; err != nil || string(letter) != "patient" || answer != "at last" {
		t.Fatalf("swapped %q and %q: %v", letter, answer, err)
	}
}
