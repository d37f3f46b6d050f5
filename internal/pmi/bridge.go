package pmi

import (
	"fmt"
	"io"
	"strings"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// Under a launcher that offers only PMIx, each rank has a bridge: a process that serves it
// PMI-1 and calls the site's library. The reply to init also tells the rank its place.
const (
	bridgeCommand = "tutti-pmix"
	bridgeField   = "bridge" // of the reply to init, with bridgeVersion
	bridgeVersion = "1"
	// BridgeFD is where a bridge finds the socket to its rank.
	BridgeFD = 3
)

// Place is what a launcher says of a rank.
type Place struct {
	Rank, Size, AppNum int
	Universe           int // 0 if it is unknown
	LauncherPID        int // likewise
}

// Backend is a launcher that does not speak PMI-1. Abort may be called during any other call.
type Backend interface {
	// Open is the first call. Those after it must work after Finalize too.
	Open() (Place, error)
	Put(key, value string) error
	Barrier() error
	Get(owner int, key string) (string, error)
	Finalize() error
	// Abort returns nil if the launcher has agreed to end the job.
	Abort(code int) error
	Names
}

// Bridge serves one rank until that hangs up, or fails to abort. It may leave a call to the backend running, so the process must then exit.
func Bridge(conn io.ReadWriter, backend Backend) error {
	requests := make(chan message, 1) // a rank has one request out, so the reader is never held up
	defer close(requests)
	go func() {
		b := bridge{Backend: backend}
		for request := range requests {
			_, _ = io.WriteString(conn, b.answer(request)+"\n") // the reader sees a hangup
		}
	}()
	for lines := NewScanner(conn); lines.Scan(); {
		request, err := parse(lines.Text())
		if err != nil {
			return err
		}
		if request["cmd"] != "abort" {
			requests <- request
			continue
		}
		// With no hangup the rank waits to be killed. PRRTE 3.0 waits for ever
		// for one that has aborted and then closes its output just before that.
		if err := backend.Abort(request.number("exitcode", 1)); err != nil {
			return err
		}
	}
	return nil
}

type bridge struct {
	Backend
	place Place
}

func (b *bridge) answer(request message) string {
	switch command := request["cmd"]; {
	case command == "init":
		var err error
		if b.place.Size == 0 {
			b.place, err = b.Open()
		}
		return outcome(fmt.Sprintf("response_to_init %s=%s rank=%d size=%d launcher=%d",
			bridgeField, bridgeVersion, b.place.Rank, b.place.Size, b.place.LauncherPID), err)
	case b.place.Size == 0:
		return outcome("refusal", errs.New(errs.Other, "%.80q came before init", command))
	case command == "get_my_kvsname":
		return outcome("my_kvsname kvsname=job", nil)
	case command == "get_appnum":
		return outcome(fmt.Sprint("appnum appnum=", b.place.AppNum), nil)
	case command == "get_universe_size":
		return outcome(fmt.Sprint("universe_size size=", b.place.Universe), nil)
	case command == "put":
		return outcome("put_result", b.Put(request["key"], request["value"]))
	case command == "barrier_in":
		return outcome("barrier_out", b.Barrier())
	case command == "get":
		value, err := b.Get(request.number("owner", 0), request["key"])
		return outcome("get_result value="+value, err)
	case command == "finalize":
		return outcome("finalize_ack", b.Finalize())
	case command == "publish_name", command == "lookup_name", command == "unpublish_name":
		return serveNames(b.Backend, request)
	}
	return outcome("refusal", errs.New(errs.Other, "unknown PMI command %.80q", request["cmd"]))
}

// reasonField ends a reply that reports a failure, and takes the rest of the line.
const reasonField = " reason="

// reason returns what outcome has said of a failure, or "".
func (m message) reason() string {
	_, reason, _ := strings.Cut(m[wholeLine], reasonField)
	return reason
}

// outcome completes a reply.
func outcome(reply string, failure error) string {
	if failure == nil {
		return "cmd=" + reply + " rc=0"
	}
	reason := strings.Join(strings.Fields(failure.Error()), " ")
	return "cmd=" + reply + " rc=-1" + reasonField + reason[:min(len(reason), maxReason)]
}
