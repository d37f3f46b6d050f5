package pmi

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// A value is stored as its length (a uvarint) and its bytes, cut into pieces
// that are each encoded in base64url. The length keeps an empty value from
// being an empty field, and tells the reader when to stop.
const (
	pieceBytes = 480 // with the longest names, a request stays under Slurm's 1,024 bytes
	maxUserKey = 52  // leaves room for the number of a piece
)

// Put publishes value, of any length. Ranks can read it after the next Barrier.
// A key has up to 52 letters, digits and characters of "-_.:/", and is put once.
func (c *Client) Put(key string, value []byte) error {
	if err := checkKey(key); err != nil {
		return err
	}
	stored := append(binary.AppendUvarint(nil, uint64(len(value))), value...)
	i := 0
	for piece := range slices.Chunk(stored, pieceBytes) {
		request := fmt.Sprintf("cmd=put kvsname=%s key=%s value=%s",
			c.space, pieceKey(key, i), base64.RawURLEncoding.EncodeToString(piece))
		if _, err := c.call("put_result", request); err != nil {
			return err
		}
		i++
	}
	return nil
}

// Get returns what the rank owner put under key before the last Barrier. PMIx finds a key only by its owner.
func (c *Client) Get(owner int, key string) ([]byte, error) {
	if err := checkKey(key); err != nil {
		return nil, err
	}
	var stored []byte
	for i := 0; ; i++ {
		request := fmt.Sprintf("cmd=get kvsname=%s key=%s", c.space, pieceKey(key, i))
		if c.bridged {
			request += fmt.Sprint(" owner=", owner)
		}
		reply, err := c.call("get_result", request)
		if err != nil {
			return nil, err
		}
		stored, err = base64.RawURLEncoding.AppendDecode(stored, []byte(reply["value"]))
		length, header := binary.Uvarint(stored)
		if err != nil || header <= 0 || uint64(len(stored)-header) > length {
			return nil, errs.New(errs.Other, "the launcher holds a damaged value for key %q", key)
		}
		if uint64(len(stored)-header) == length {
			return stored[header:], nil
		}
	}
}

func pieceKey(key string, i int) string {
	if i == 0 {
		return key
	}
	return fmt.Sprintf("%s+%d", key, i)
}

func checkKey(key string) error {
	forbidden := func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && !strings.ContainsRune("-_.:/", r)
	}
	if key == "" || len(key) > maxUserKey || strings.HasPrefix(key, "PMI_") || strings.ContainsFunc(key, forbidden) {
		return errs.New(errs.Arg, "%q cannot be a PMI key", key)
	}
	return nil
}
