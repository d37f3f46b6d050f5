package pmi

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"sync"
)

// Names is a name service. A key is the result of Key.
type Names interface {
	Publish(key, port string) error
	Lookup(key string) (port string, err error)
	Unpublish(key, port string) error
}

// ErrRefused is the error of publishing a key that is there, and of using one that is not.
var ErrRefused = errors.New("the name service refuses")

// ErrNoService is the error of a launcher that has failed to keep a name, or keeps none.
var ErrNoService = errors.New("the launcher's name service has failed")

// Table is a name service in memory. The zero value is empty.
type Table struct{ ports sync.Map }

// Publish implements Names.
func (t *Table) Publish(key, port string) error {
	if _, taken := t.ports.LoadOrStore(key, port); taken {
		return ErrRefused
	}
	return nil
}

// Lookup implements Names.
func (t *Table) Lookup(key string) (string, error) {
	port, found := t.ports.Load(key)
	if !found {
		return "", ErrRefused
	}
	return port.(string), nil
}

// Unpublish implements Names.
func (t *Table) Unpublish(key, port string) error {
	if !t.ports.CompareAndDelete(key, port) {
		return ErrRefused
	}
	return nil
}

// Key turns any name of a service into one short word.
func Key(service string) string {
	sum := sha256.Sum256([]byte(service))
	return base64.RawURLEncoding.EncodeToString(sum[:])
}

// Publish implements Names. It looks first under other launchers, which may replace a name in silence.
func (c *Client) Publish(key, port string) error {
	if !c.extended {
		if _, err := c.Lookup(key); err == nil {
			return ErrRefused
		}
	}
	_, err := c.askNames("publish_result", fmt.Sprintf("cmd=publish_name service=%s port=%s", key, base64.RawURLEncoding.EncodeToString([]byte(port))))
	return err
}

// Lookup implements Names.
func (c *Client) Lookup(key string) (string, error) {
	reply, err := c.askNames("lookup_result", "cmd=lookup_name service="+key)
	if err != nil {
		return "", err
	}
	port, err := base64.RawURLEncoding.DecodeString(reply["port"])
	if err != nil || len(port) == 0 {
		return "", ErrRefused
	}
	return string(port), nil
}

// Unpublish implements Names. The protocol does not say which port, so it looks first.
func (c *Client) Unpublish(key, port string) error {
	if published, err := c.Lookup(key); err != nil || published != port {
		return cmp.Or(err, ErrRefused)
	}
	_, err := c.askNames("unpublish_result", "cmd=unpublish_name service="+key)
	return err
}

func (c *Client) askNames(want, request string) (message, error) {
	reply, err := c.exchange(request)
	switch {
	case err != nil:
		return nil, err
	case reply.reason() != "":
		return nil, fmt.Errorf("%w: %s", ErrNoService, reply.reason())
	case reply["cmd"] != want || reply.number("rc", 0) != 0:
		return nil, ErrRefused
	case reply["info"] == "fail" && want != "lookup_result": // Slurm's word, with no rc; a failed look-up has no port
		return nil, ErrNoService
	}
	return reply, nil
}

// serveNames returns the reply to one of the three requests.
func serveNames(names Names, request message) string {
	key, result := request["service"], "publish_result"
	var err error
	var port string
	switch request["cmd"] {
	case "publish_name":
		var decoded []byte
		if decoded, err = base64.RawURLEncoding.DecodeString(request["port"]); err == nil {
			err = names.Publish(key, string(decoded))
		}
	case "lookup_name":
		result = "lookup_result"
		if port, err = names.Lookup(key); err == nil {
			result += " port=" + base64.RawURLEncoding.EncodeToString([]byte(port))
		}
	default:
		result = "unpublish_result"
		if port, err = names.Lookup(key); err == nil {
			err = names.Unpublish(key, port)
		}
	}
	if errors.Is(err, ErrRefused) {
		return "cmd=" + result + " rc=-1 msg=refused"
	}
	return outcome(result, err)
}
