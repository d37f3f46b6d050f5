// Package callback gives the streams of ssh to a command that can only start a
// process on another host. That process calls back over TCP, and runs a line.
//
// Both ends prove by TLS that they know a key, which is on no command line.
package callback

import (
	"bufio"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/tutti-mpi/tutti/internal/transport/tcp"
)

// Command is the argument on which a program that makes a [Call] must pass the rest to [Answer].
const Command = "call-back"

const (
	// patience bounds a connection and its handshake.
	patience = time.Minute
	// keyOnInput takes the place of a variable's name.
	keyOnInput = "-"
)

// A Call runs a line on another host, which has this executable at the same path.
type Call struct {
	Start        []string // runs the words that follow it there
	ThroughShell bool     // it joins them for a shell
	KeyVariable  string   // holds a secret on both hosts; if there is none, Start must pass on its input
	Addresses    []string // of this host; by default, all
	Line         string

	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// Run returns when the line's output has ended, and the starting command too.
func (c Call) Run() error {
	outlastSignals(nil)
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if c.ThroughShell {
		self = ShellQuote(self)
	}
	key, source, nonce := rand.Text(), keyOnInput, rand.Text()
	if c.KeyVariable != "" {
		key, source = os.Getenv(c.KeyVariable), c.KeyVariable
	}
	config, err := configure(source, key, nonce)
	if err != nil {
		return err
	}
	local := ""
	if len(c.Addresses) == 1 {
		local = c.Addresses[0]
	} else if c.Addresses == nil {
		c.Addresses = ownAddresses()
	}
	listener, err := tls.Listen("tcp", net.JoinHostPort(local, "0"), config)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	_, port, _ := net.SplitHostPort(listener.Addr().String())

	cmd := exec.Command(c.Start[0], slices.Concat(c.Start[1:], []string{self, Command, source, nonce, port}, c.Addresses)...)
	cmd.Stdout, cmd.Stderr = c.Stderr, c.Stderr
	if source == keyOnInput {
		cmd.Stdin = strings.NewReader(key + "\n")
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Run() }()
	select {
	case err := <-ended:
		return errors.Join(errors.New("the host did not call back"), err)
	case conn := <-accept(listener):
		_ = listener.Close()
		go func() {
			_, _ = io.Copy(conn, io.MultiReader(strings.NewReader(c.Line+"\x00"), c.Stdin))
			_ = conn.CloseWrite()
		}()
		_, _ = io.Copy(c.Stdout, conn) // the command says why it ended
		_ = conn.Close()
		return <-ended
	}
}

// accept yields the connection that the other end has chosen, which it does by sending a byte.
func accept(listener net.Listener) <-chan *tls.Conn {
	chosen := make(chan *tls.Conn, 1)
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go func() {
				_ = conn.SetDeadline(time.Now().Add(patience))
				if _, err := io.ReadFull(conn, make([]byte, 1)); err != nil {
					_ = conn.Close()
					return
				}
				_ = conn.SetDeadline(time.Time{})
				chosen <- conn.(*tls.Conn)
			}()
		}
	}()
	return chosen
}

// Answer is the other end of a [Call]. It returns when the line has ended.
func Answer(args []string) error {
	if len(args) < 4 {
		return errors.New("this command is only for tutti's own use")
	}
	source, nonce, port, addresses := args[0], args[1], args[2], args[3:]
	key := os.Getenv(source)
	if source == keyOnInput {
		_, _ = fmt.Fscanln(os.Stdin, &key) // an empty key is refused
	}
	config, err := configure(source, key, nonce)
	if err != nil {
		return err
	}
	conn, err := dial(addresses, port, config)
	if err != nil {
		return fmt.Errorf("cannot call the launcher back: %w", err)
	}
	defer func() { _ = conn.Close() }()
	input := bufio.NewReader(conn)
	_, _ = conn.Write([]byte{0}) // if it fails, so does the read
	line, err := input.ReadString(0)
	if err != nil {
		return err
	}
	cmd := exec.Command("/bin/sh", "-c", strings.TrimSuffix(line, "\x00"))
	cmd.Stdout, cmd.Stderr = conn, os.Stderr
	stdin, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return err
	}
	outlastSignals(cmd.Process)
	drained := make(chan struct{})
	go func() {
		_, _ = io.Copy(stdin, input)
		_ = stdin.Close()
		_, _ = io.Copy(io.Discard, input)
		close(drained)
	}()
	err = cmd.Wait()
	// To close with input unread would reset the connection, and lose the last of the output.
	_ = conn.CloseWrite()
	_ = conn.SetReadDeadline(time.Now().Add(patience))
	<-drained
	return err
}

// dial tries all addresses at once, and returns the first connection to the right process.
func dial(addresses []string, port string, config *tls.Config) (*tls.Conn, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	type result struct {
		conn net.Conn
		err  error
	}
	results := make(chan result, len(addresses))
	for _, address := range addresses {
		go func() {
			conn, err := (&tls.Dialer{Config: config}).DialContext(ctx, "tcp", net.JoinHostPort(address, port))
			results <- result{conn, err}
		}()
	}
	var failures error
	for range addresses {
		r := <-results
		if r.err == nil {
			return r.conn.(*tls.Conn), nil
		}
		failures = errors.Join(failures, r.err)
	}
	return nil, failures
}

func configure(source, key, nonce string) (*tls.Config, error) {
	switch {
	case key != "":
		return tcp.TLSConfig(sha256.Sum256([]byte(nonce + key)))
	case source == keyOnInput:
		return nil, errors.New("the scheduler's command did not pass on its standard input")
	}
	return nil, fmt.Errorf("%s is not set", source)
}

func ownAddresses() (addresses []string) {
	all, _ := net.InterfaceAddrs()
	for _, a := range all {
		if network, ok := a.(*net.IPNet); ok && network.IP.IsGlobalUnicast() {
			addresses = append(addresses, network.IP.String())
		}
	}
	if addresses == nil {
		return []string{"127.0.0.1"}
	}
	return addresses
}

// outlastSignals keeps the streams open when a scheduler signals all of a job's
// processes. If it signals only those that it started, the child still learns of it.
func outlastSignals(child *os.Process) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM)
	go func() {
		for sig := range signals {
			if child != nil {
				_ = child.Signal(sig)
			}
		}
	}()
}

// ShellQuote makes one word of any text.
func ShellQuote(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }
