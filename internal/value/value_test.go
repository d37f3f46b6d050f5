package value_test

import (
	"bytes"
	"container/list"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"math/big"
	"net/netip"
	"net/url"
	"os"
	"reflect"
	"runtime/debug"
	"strings"
	"sync"
	"testing"
	"time"
	_ "time/tzdata"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/value"
)

func transfer[To, From any](v From) (got To, err error) {
	encoded, err := value.Encode(v)
	if err != nil {
		return got, err
	}
	return value.Decode[To](encoded)
}

func copyOf[T any](t *testing.T, v T) T {
	t.Helper()
	got, err := transfer[T](v)
	if err != nil {
		t.Fatal(err)
	}
	return got
}

func arrivesAs[To, From any](t *testing.T, v From, want To) {
	t.Helper()
	got, err := transfer[To](v)
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%T arrived as %#v, %v; want %#v", v, got, err, want)
	}
}

func arrives[T any](t *testing.T, v T) {
	t.Helper()
	arrivesAs(t, v, v)
}

func refusedAs[To, From any](t *testing.T, v From, words ...string) {
	t.Helper()
	_, err := transfer[To](v)
	if !errors.Is(err, errs.Type) {
		t.Fatalf("%T gave %v, want an error of the class Type", v, err)
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("%q lacks %q", err, word)
		}
	}
}

func refused[T any](t *testing.T, v T, words ...string) {
	t.Helper()
	refusedAs[T](t, v, words...)
}

type (
	circle struct {
		R    float64
		name string
	}
	square   struct{ Side int }
	stranger struct{ N int }
	pair     [2]*int // gob refuses its zero value
	coded    struct {
		Code int
		Hook func()
	}
	counter struct{ n *int }
	stamped struct {
		time.Time
		N int
	}
	blob    struct{ data []byte }
	tagged  struct{ blob }
	labeled struct {
		blob
		Label string
	}
	rounded struct {
		time.Time
		Stop chan int
	}
)

func init() {
	gob.Register(circle{})
	gob.Register(&square{})
	gob.Register(pair{})
	gob.Register(coded{})
}

func (c coded) Error() string { return fmt.Sprint("code ", c.Code) }

func (c counter) GobEncode() ([]byte, error) { return []byte{byte(*c.n)}, nil }
func (c *counter) GobDecode(b []byte) error {
	c.n = new(int(b[0]))
	return nil
}

func (b blob) MarshalBinary() ([]byte, error) { return b.data, nil }
func (b *blob) UnmarshalBinary(data []byte) error {
	b.data = data
	return nil
}

func (r rounded) GobEncode() ([]byte, error) { return r.Truncate(time.Hour).GobEncode() }

func TestZeroAndNilStayApart(t *testing.T) {
	type parts struct {
		P, NoP *int
		S, NoS []int
		M, NoM map[string]*int
		PP     **int
		Ps     []*bool
		F      func()
		C      chan int
	}
	arrives(t, parts{P: new(0), S: []int{}, M: map[string]*int{"nil": nil}, PP: new(*int), Ps: []*bool{nil, new(false)}})
	arrives(t, (*int)(nil))
	arrives(t, new(*int))
	arrives(t, any(nil))
	arrives(t, any((*square)(nil)))
	arrives(t, make([]struct{}, 3))
}

func TestFloatsKeepTheirBits(t *testing.T) {
	type floats struct {
		Zero       float64
		Signalling float32
	}
	got := copyOf(t, floats{math.Copysign(0, -1), math.Float32frombits(0x7f800123)})
	if !math.Signbit(got.Zero) || math.Float32bits(got.Signalling) != 0x7f800123 {
		t.Errorf("got %v", got)
	}
	if keys := copyOf(t, map[float64]int{math.NaN(): 1, math.NaN(): 2}); len(keys) != 2 {
		t.Errorf("got %v", keys)
	}
}

func TestWhatCannotTravelIsNamed(t *testing.T) {
	type job struct {
		Run  func()
		done chan int
		Log  *os.File
		Held any
	}
	refused(t, []job{{}, {Run: func() {}}}, "[1].Run", "func()")
	refused(t, map[string]job{"a": {done: make(chan int)}}, `["a"].done`, "chan int")
	refused(t, job{Log: os.Stdout}, ".Log")
	refused(t, job{Held: stranger{}}, ".Held", "stranger", "gob.Register")
	refused(t, job{Held: errors.New("no error field")}, ".Held")
	refused(t, []counter{{}}, "[0]", "panic")
}

func TestLocksAndTaggedFieldsStayBehind(t *testing.T) {
	type guarded struct {
		sync.Mutex
		rw   *sync.RWMutex
		_    int
		N    int
		stop chan int `mpi:"-"`
	}
	v := &guarded{rw: new(sync.RWMutex), N: 1, stop: make(chan int)}
	v.Lock()
	v.rw.Lock()
	arrivesAs(t, v, &guarded{rw: new(sync.RWMutex), N: 1})
}

func TestInterfaces(t *testing.T) {
	arrives(t, []any{
		1, "a", nil, []byte{}, time.Second, circle{1, "c"}, &circle{}, square{2}, &square{3}, pair{new(1), new(2)},
		map[string]any{"list": []any{1.5, []circle{{}}}},
	})
	refusedAs[fmt.Stringer](t, any(1), "int does not implement fmt.Stringer")
}

func TestErrors(t *testing.T) {
	for _, err := range []error{nil, io.EOF, coded{Code: 3}, errs.Count, &fs.PathError{Op: "open", Err: fs.ErrNotExist}} {
		arrives(t, err)
	}
	own := errors.New("own")
	_, missing := os.Open(t.TempDir() + "/missing")
	sent := fmt.Errorf("step: %w", errors.Join(own, missing, io.EOF, coded{Code: 4}))
	got := copyOf(t, copyOf(t, sent))
	c, _ := errors.AsType[coded](got)
	if got.Error() != sent.Error() || errors.Unwrap(got) == nil || c.Code != 4 {
		t.Errorf("got %v, with the code %d", got, c.Code)
	}
	for target, want := range map[error]bool{own: true, fs.ErrNotExist: true, io.EOF: true, errors.New("other"): false} {
		if errors.Is(got, target) != want {
			t.Errorf("errors.Is(%v) is not %v", target, want)
		}
	}
	// The first attempt at this error fails half way, and must leave no trace.
	shared := new(5)
	all := copyOf(t, struct {
		A    error
		B, C *int
	}{&coded{7, func() {}}, shared, shared})
	if all.A.Error() != "code 7" || *all.B != 5 || all.B != all.C {
		t.Errorf("got %v", all)
	}
}

func TestTypesWithMethods(t *testing.T) {
	arrives(t, big.NewInt(-1<<62))
	arrives(t, netip.MustParseAddr("fe80::1%eth0"))
	arrives(t, url.URL{Scheme: "HTTP", Host: "h", Path: "no slash", User: url.User("u")})
	arrives(t, struct{ Set, Unset counter }{Set: counter{new(3)}})
	hour := time.Date(2020, 1, 2, 3, 0, 0, 0, time.UTC)
	arrives(t, stamped{hour, 4})
	arrives(t, tagged{blob{[]byte{1}}})
	arrives(t, labeled{blob{[]byte{1}}, "kept"})
	arrivesAs(t, rounded{hour.Add(time.Minute), make(chan int)}, rounded{Time: hour})
	refusedAs[blob](t, netip.Addr{}, "netip.Addr", "blob")
}

func TestTimesKeepTheirLocation(t *testing.T) {
	type moment time.Time
	paris, err := time.LoadLocation("Europe/Paris")
	if err != nil {
		t.Fatal(err)
	}
	arrives(t, time.Time{})
	arrives(t, moment(time.Unix(1, 2)))
	for _, l := range []*time.Location{time.UTC, time.Local, paris, time.FixedZone("CET", 3600)} {
		sent := time.Date(2020, 1, 2, 3, 4, 5, 6, l)
		got := copyOf(t, sent)
		if !got.Equal(sent) || got.AddDate(0, 6, 0).String() != sent.AddDate(0, 6, 0).String() {
			t.Errorf("%v arrived as %v", sent, got)
		}
	}
}

type node struct{ next, other *node }

func TestSharingAndCycles(t *testing.T) {
	ring := &node{}
	ring.next = &node{ring, ring}
	if got := copyOf(t, ring); got.next.next != got || got.next.other != got {
		t.Error("the ring is broken")
	}
	m, s := map[string]any{}, make([]any, 1)
	m["m"], m["s"], s[0] = m, s, s
	got := copyOf(t, m)
	got["new"] = 1
	inner := got["s"].([]any)
	if len(got["m"].(map[string]any)) != 3 || &inner[0] != &inner[0].([]any)[0] {
		t.Error("the map or the slice no longer holds itself")
	}
	items := []node{{}, {}}
	arrives(t, struct {
		Items []node
		Best  *node
	}{items, &items[1]})
	queue := list.New()
	queue.PushBack(1)
	refused(t, queue, "cycles", "*list.Element in next")
}

func TestLongListNeedsNoLargeStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(32 << 20))
	const length = 100_000
	var head *node
	for range length {
		head = &node{next: head}
	}
	n := 0
	for at := copyOf(t, head); at != nil; at = at.next {
		n++
	}
	if n != length {
		t.Errorf("got %d nodes", n)
	}
}

func TestDifferentTypes(t *testing.T) {
	type task struct{ ID, Lo int }
	type reordered struct {
		Lo int8
		ID int64
	}
	type unrolled struct {
		next  *node
		other *unrolled
	}
	first := task{7, 1}
	arrivesAs(t, first, &reordered{1, 7})
	arrivesAs(t, &first, first)
	arrivesAs(t, node{&node{}, &node{}}, unrolled{next: &node{}, other: &unrolled{}})
	arrivesAs(t, []int16{-1, 300}, []int{-1, 300})
	arrivesAs(t, []float64{0.5}, []float32{0.5})
	arrivesAs(t, complex64(1+2i), 1+2i)
	refusedAs[reordered](t, task{Lo: 300}, ".Lo", "300 does not fit int8")
	refusedAs[[]uint8](t, []uint{1, 256}, "[1]", "256")
	refusedAs[float32](t, 0.1, "float64", "float32")
	refusedAs[task](t, (*task)(nil), "nil pointer")
	refusedAs[uint](t, 1, "sender's int", "uint")
	refusedAs[any](t, first, "task", "interface {}")
	refusedAs[[3]int](t, [2]int{}, "[2]int", "[3]int")
	{
		type task struct{ ID, Lo, Hi int }
		refusedAs[task](t, first, "value_test.task is declared differently")
	}
}

func TestWhatHasNoPointersTravelsAsItsMemory(t *testing.T) {
	type particle struct {
		At    [3]float32
		id    int64
		Alive [4]bool
		Kind  uint64
	}
	type other struct {
		Kind  uint8
		Alive [4]bool
		id    int16
		At    [3]float64
		note  string `mpi:"-"`
	}
	sent := []particle{{[3]float32{1, 2, 0.5}, -7, [4]bool{1: true}, 200}, {id: 300}}
	memory := unsafe.Slice((*byte)(unsafe.Pointer(&sent[0])), 2*unsafe.Sizeof(sent[0]))
	if encoded, err := value.Encode(sent); err != nil || !bytes.Contains(encoded, memory) {
		t.Errorf("the slice was encoded: %v", err)
	}
	if encoded, err := value.Encode(sent[0]); err != nil || !bytes.Contains(encoded, memory[:len(memory)/2]) {
		t.Errorf("the struct was encoded: %v", err)
	}
	arrives(t, sent)
	converted := []other{{Kind: 200, Alive: [4]bool{1: true}, id: -7, At: [3]float64{1, 2, 0.5}}, {id: 300}}
	arrivesAs(t, sent, converted)
	arrivesAs(t, map[int]particle{1: sent[0]}, map[int]other{1: converted[0]})
	converted[0].note = "stays behind"
	arrivesAs(t, converted, sent)
	refusedAs[[]other](t, []particle{{}, {Kind: 256}}, "[1].Kind", "256 does not fit uint8")
}

func TestStringsOfEveryLengthShareNothingWithTheMessage(t *testing.T) {
	var sent []string
	for n := range 400 {
		sent = append(sent, strings.Repeat(string(rune('a'+n%26)), n%70))
	}
	encoded, err := value.Encode(sent)
	if err != nil {
		t.Fatal(err)
	}
	got, err := value.Decode[[]string](encoded)
	clear(encoded)
	if err != nil || !reflect.DeepEqual(got, sent) {
		t.Errorf("got %q, %v", got, err)
	}
}

type word string

// meetsOtherMaps sends a common kind of map to and from one that is moved by reflection.
func meetsOtherMaps[V any](t *testing.T, elems ...V) {
	t.Helper()
	type named map[string]V
	common, other, numbered := named{}, map[word]V{}, map[int]V{}
	for i, elem := range elems {
		common[fmt.Sprint("key", i)], other[word(fmt.Sprint("key", i))], numbered[-i] = elem, elem, elem
	}
	arrivesAs(t, common, other)
	arrivesAs(t, other, common)
	arrivesAs(t, copyOf(t, numbered), numbered)
	shared := copyOf(t, []named{common, common, nil})
	if clear(shared[0]); len(shared[1]) != 0 || shared[2] != nil {
		t.Errorf("one map and nil arrived as %v", shared)
	}
	clone, ok := value.Clone(common)
	if !ok || !reflect.DeepEqual(clone, common) {
		t.Errorf("the clone of %v is %v", common, clone)
	}
	if clear(clone); len(common) != len(elems) {
		t.Error("the clone is the map itself")
	}
}

func TestCommonMapsAreLikeAnyOther(t *testing.T) {
	meetsOtherMaps(t, "", "a", "text", strings.Repeat("long", 100))
	meetsOtherMaps(t, 0, -1, math.MaxInt)
	meetsOtherMaps[int64](t, math.MinInt64, 300)
	meetsOtherMaps(t, 0.1, math.Inf(-1))
	meetsOtherMaps(t, true, false)
	arrivesAs(t, map[int8]float32{-1: 0.5}, map[int]float64{-1: 0.5})
	refusedAs[map[string]int8](t, map[string]int{"a": 300}, `["a"]`, "does not fit")
	if _, ok := value.Clone(map[string][]int{}); ok {
		t.Error("a clone would share the slices")
	}
}
