package npy

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// A file has the magic string, two bytes of version, the length of a text, that text, and then the elements.
// The text is a Python dictionary. Its length has 2 bytes in version 1.0 and 4 later, and it is in Latin-1 before 3.0.
const (
	magic = "\x93NUMPY"
	// dataAlign is what NumPy pads the header to, so that the data can be mapped.
	dataAlign = 64
	// maxText is room for some 500,000 fields.
	maxText = 16 << 20
)

// A contentsError matches errs.BadFile, and leaves out the words of that class, which blame the file's name.
type contentsError struct{ error }

func (e contentsError) Unwrap() []error { return []error{errs.BadFile, e.error} }

func badContents(format string, args ...any) error { return contentsError{fmt.Errorf(format, args...)} }

// header is what a file says of its array.
type header struct {
	element      dtype // which has no axes
	shape        []int
	fortranOrder bool
}

func (h header) text() string {
	order := "False"
	if h.fortranOrder {
		order = "True"
	}
	return fmt.Sprintf("{'descr': %s, 'fortran_order': %s, 'shape': %s, }", h.element.descr(), order, tupleText(h.shape))
}

// encode returns all that comes before the data, in the oldest version that can hold it.
func (h header) encode() []byte {
	text := h.text()
	version, lengthBytes := byte(1), 2
	if utf8.RuneCountInString(text) != len(text) {
		version, lengthBytes = 3, 4
	} else if len(text)+dataAlign > math.MaxUint16 {
		version, lengthBytes = 2, 4
	}
	b := append([]byte(magic), version, 0)
	unpadded := len(b) + lengthBytes + len(text) + 1
	text += strings.Repeat(" ", -unpadded&(dataAlign-1)) + "\n"
	length := binary.LittleEndian.AppendUint32(nil, uint32(len(text)))
	return slices.Concat(b, length[:lengthBytes], []byte(text))
}

// readHeader also returns where the data starts, all of which a file of that size holds.
func readHeader(f io.ReaderAt, size int64) (h header, start int64, err error) {
	text, start, err := readText(f, size)
	if err != nil {
		return h, 0, err
	}
	if h, err = parseHeader(text); err != nil {
		if _, classified := errors.AsType[errs.Class](err); !classified {
			err = badContents("its header is malformed: %w", err)
		}
		return h, 0, err
	}
	bytes, ok := product(h.element.size, h.shape)
	if !ok {
		return h, 0, badContents("its shape %s overflows the address space", tupleText(h.shape))
	}
	// More may follow, as when NumPy saves several arrays to one open file.
	if int64(bytes) > size-start {
		return h, 0, badContents("it is truncated: the shape %s needs %d bytes of data, and it has %d", tupleText(h.shape), bytes, size-start)
	}
	return h, start, nil
}

func readText(f io.ReaderAt, size int64) (text string, end int64, err error) {
	var lead [len(magic) + 2 + 4]byte
	n, err := f.ReadAt(lead[:], 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return "", 0, err
	}
	truncated := badContents("it is truncated: it ends in its header, after %d bytes", size)
	major, minor, lengthAt := lead[len(magic)], lead[len(magic)+1], len(magic)+2
	switch start := string(lead[:min(n, len(magic))]); {
	case n == 0:
		return "", 0, badContents("it is empty")
	case strings.HasPrefix(start, "PK\x03\x04"):
		return "", 0, badContents("it is a zip archive, such as .npz: unzip it, and read one of its .npy files")
	case !strings.HasPrefix(magic, start):
		return "", 0, badContents("it is no .npy file: it starts with %q, not %q", start, magic)
	case n < len(lead):
		return "", 0, truncated
	case major < 1 || major > 3 || minor != 0:
		return "", 0, badContents("it has format version %d.%d, and only 1.0, 2.0 and 3.0 are known", major, minor)
	}
	length, textAt := int64(binary.LittleEndian.Uint32(lead[lengthAt:])), int64(lengthAt+4)
	if major == 1 {
		length, textAt = int64(binary.LittleEndian.Uint16(lead[lengthAt:])), int64(lengthAt+2)
	}
	if textAt+length > size {
		return "", 0, truncated
	}
	if length > maxText {
		return "", 0, badContents("its header has %d bytes, and the limit is %d", length, maxText)
	}
	raw := make([]byte, length)
	if n, err := f.ReadAt(raw, textAt); n < len(raw) {
		if errors.Is(err, io.EOF) {
			err = truncated
		}
		return "", 0, err
	}
	if major < 3 {
		return fromLatin1(raw), textAt + length, nil
	}
	return string(raw), textAt + length, nil
}

func fromLatin1(raw []byte) string {
	var text strings.Builder
	for _, b := range raw {
		text.WriteRune(rune(b))
	}
	return text.String()
}

func parseHeader(text string) (h header, err error) {
	value, err := parseLiteral(text)
	if err != nil {
		return h, err
	}
	entries, _ := value.(dict)
	if keys := slices.Sorted(maps.Keys(entries)); !slices.Equal(keys, []string{"descr", "fortran_order", "shape"}) {
		return h, fmt.Errorf("it must be a dictionary of descr, fortran_order and shape, and has the keys %.40q", keys[:min(len(keys), 8)])
	}
	var ok bool
	if h.fortranOrder, ok = entries["fortran_order"].(bool); !ok {
		return h, errors.New("fortran_order is neither True nor False")
	}
	if h.shape, err = parseShape(entries["shape"]); err != nil {
		return h, err
	}
	if h.element, err = parseDescr(entries["descr"], ""); err != nil {
		return h, err
	}
	if len(h.element.axes) > 0 {
		return h, errors.New("descr has a shape of its own")
	}
	return h, nil
}

func parseShape(value literal) ([]int, error) {
	items, ok := value.(tuple)
	shape := make([]int, len(items))
	for i := 0; ok && i < len(items); i++ {
		shape[i], ok = items[i].(int)
		ok = ok && shape[i] >= 0
	}
	if !ok {
		return nil, errors.New("a shape is no tuple of lengths")
	}
	return shape, nil
}

// product multiplies n by the lengths. Like NumPy it also refuses an empty array whose other lengths overflow.
func product(n int, lengths []int) (result int, ok bool) {
	result, bound := n, max(n, 1)
	for _, length := range lengths {
		if length > math.MaxInt/bound {
			return 0, false
		}
		result, bound = result*length, bound*max(length, 1)
	}
	return result, true
}
