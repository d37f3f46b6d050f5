package value_test

import (
	"flag"
	"fmt"
	"io"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
	"unsafe"

	"pgregory.net/rapid"

	"github.com/tutti-mpi/tutti/internal/value"
)

// check runs a property on the same 1,000 cases every time, unless -rapid.seed names others.
func check(t *testing.T, property func(*rapid.T)) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		for name, setting := range map[string]string{"rapid.seed": "1", "rapid.checks": "1000", "rapid.nofailfile": "true"} {
			if err := flag.Set(name, setting); err != nil {
				t.Fatal(err)
			}
		}
	}
	rapid.Check(t, property)
}

var (
	keys   = []any{false, 0, int8(0), uint16(0), uint64(0), ""}
	leaves = append([]any{float32(0), 0.0, 0i, time.Time{}, circle{}, node{}, (*any)(nil), (chan int)(nil)}, keys...)
	held   = []any{nil, 1, "", []int{}, circle{1, "c"}, &square{}, io.EOF, map[string]any{"": nil}, stranger{}}
)

func drawType(t *rapid.T, depth int) reflect.Type {
	if depth == 0 {
		return reflect.TypeOf(rapid.SampledFrom(leaves).Draw(t, "leaf"))
	}
	switch rapid.IntRange(0, 6).Draw(t, "kind") {
	case 0, 1:
		fields := make([]reflect.StructField, rapid.IntRange(0, 4).Draw(t, "fields"))
		for i := range fields {
			fields[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: drawType(t, depth-1)}
			if rapid.Bool().Draw(t, "private") {
				fields[i].Name, fields[i].PkgPath = fmt.Sprint("f", i), "main"
			}
		}
		return reflect.StructOf(fields)
	case 2:
		return reflect.PointerTo(drawType(t, depth-1))
	case 3:
		return reflect.SliceOf(drawType(t, depth-1))
	case 4:
		return reflect.ArrayOf(rapid.IntRange(0, 2).Draw(t, "length"), drawType(t, depth-1))
	case 5:
		return reflect.MapOf(reflect.TypeOf(rapid.SampledFrom(keys).Draw(t, "key")), drawType(t, depth-1))
	}
	return drawType(t, 0)
}

// A filler draws a value, and notes the paths of the parts that cannot travel.
type filler struct {
	*rapid.T
	nodes   []*node
	refused []string
}

func (f *filler) fill(v reflect.Value, path string) {
	// Sound: the same address and type, which lets private fields be set.
	v = reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem()
	if rapid.IntRange(0, 5).Draw(f.T, "zero") == 5 {
		return
	}
	switch p := v.Addr().Interface().(type) {
	case *time.Time:
		*p = time.Unix(0, rapid.Int64().Draw(f.T, "time"))
		return
	case **node:
		f.nodes = append(f.nodes, &node{})
		f.nodes[len(f.nodes)-1].next = rapid.SampledFrom(f.nodes).Draw(f.T, "next")
		*p = rapid.SampledFrom(f.nodes).Draw(f.T, "node")
		return
	case *any:
		*p = rapid.SampledFrom(held).Draw(f.T, "held")
		if _, ok := (*p).(stranger); ok {
			f.refused = append(f.refused, path)
		}
		return
	}
	f.fillKind(v, path)
}

func (f *filler) fillKind(v reflect.Value, path string) {
	n := rapid.IntRange(0, 3).Draw(f.T, "length")
	switch v.Kind() {
	case reflect.Chan:
		v.Set(reflect.MakeChan(v.Type(), 0))
		f.refused = append(f.refused, path)
	case reflect.Struct:
		for i := range v.NumField() {
			f.fill(v.Field(i), path+"."+v.Type().Field(i).Name)
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		f.fill(v.Elem(), path)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			f.fill(v.Index(i), fmt.Sprintf("%s[%d]", path, i))
		}
	case reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		for range n {
			key, elem := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
			f.fill(key, path)
			if !v.MapIndex(key).IsValid() {
				f.fill(elem, fmt.Sprintf("%s[%#v]", path, key))
				v.SetMapIndex(key, elem)
			}
		}
	case reflect.Bool:
		v.SetBool(true)
	case reflect.String:
		v.SetString(string(rapid.SliceOf(rapid.Byte()).Draw(f.T, "string")))
	case reflect.Float32, reflect.Float64:
		v.SetFloat(rapid.Float64().Draw(f.T, "float"))
	case reflect.Complex128:
		v.SetComplex(complex(rapid.Float64().Draw(f.T, "real"), math.Inf(-1)))
	case reflect.Int, reflect.Int8:
		v.SetInt(rapid.Int64().Draw(f.T, "int"))
	default:
		v.SetUint(rapid.Uint64().Draw(f.T, "uint"))
	}
}

// drawValue returns a pointer to a value of a drawn type.
func drawValue(t *rapid.T) (sent reflect.Value, refused []string) {
	sent = reflect.New(drawType(t, 4))
	f := filler{T: t}
	f.fill(sent.Elem(), "")
	return sent, f.refused
}

func TestEqualOrNamed(t *testing.T) {
	check(t, func(t *rapid.T) {
		sent, refused := drawValue(t)
		encoded, err := value.EncodeMessage(sent)
		if len(refused) > 0 {
			named := func(path string) bool { return path == "" || strings.HasPrefix(err.Error(), "at "+path+": ") }
			if err == nil || !slices.ContainsFunc(refused, named) {
				t.Fatalf("got %v, want an error at one of %q", err, refused)
			}
			return
		}
		if err != nil {
			t.Fatal(err)
		}
		got := reflect.New(sent.Type().Elem())
		err = value.DecodeMessage(encoded, got)
		if err != nil || !reflect.DeepEqual(got.Interface(), sent.Interface()) {
			t.Fatalf("%#v arrived as %#v, %v", sent.Elem(), got.Elem(), err)
		}
	})
}

func TestDamagedMessages(t *testing.T) {
	check(t, func(t *rapid.T) {
		sent, _ := drawValue(t)
		encoded, err := value.EncodeMessage(sent)
		if err != nil {
			t.Skip("the value cannot travel")
		}
		decode := func(b []byte) error { return value.DecodeMessage(b, reflect.New(sent.Type().Elem())) }
		cut := len(encoded) - rapid.IntRange(1, len(encoded)).Draw(t, "cut")
		if decode(encoded[:cut]) == nil || decode(append(encoded, 0)) == nil {
			t.Fatal("a message of the wrong length was accepted")
		}
		// Changed bytes may spell another value, but never a panic or a large allocation.
		copy(encoded[cut:], rapid.SampledFrom([]string{"\x00", "\x02", "\x7f", "\xff\xff\xff\x7f"}).Draw(t, "damage"))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		err = decode(encoded)
		runtime.ReadMemStats(&after)
		if grown := after.TotalAlloc - before.TotalAlloc; grown > 16<<20 {
			t.Fatalf("allocated %d bytes for a message of %d: %v", grown, len(encoded), err)
		}
	})
}
