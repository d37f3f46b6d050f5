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
	call := func(message string) {
		answer, err := Connect(t.Context(), port.Name(), []byte(message), func() { passed <- struct{}{} })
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
		message, err := port.Accept(t.Context(), []byte("next"))
		if answer := <-answers; err != nil || string(message) != "other" || answer != "next" {
			t.Fatalf("swapped %q and %q: %v", message, answer, err)
		}
		<-passed
	}
	message, err := serveCaller(first.take(), []byte("at last"))
	if answer := <-answers; err != nil || string(message) != "patient" || answer != "at last" {
		t.Fatalf("swapped %q and %q: %v", message, answer, err)
	}
}
