package value

import (
	"reflect"
	"slices"
	"strings"
	"sync"
)

// A form is a way of encoding. Types that differ only in name or width have the same one.
type form byte

const (
	boolForm form = iota
	intForm
	uintForm
	floatForm
	complexForm
	stringForm
	arrayForm
	sliceForm
	mapForm
	pointerForm
	structForm
	interfaceForm
	timeForm
	gobForm    // the type's GobEncode and GobDecode
	binaryForm // its MarshalBinary and UnmarshalBinary
	localForm  // means something only in its own process, so travels only while zero
)

// A codec is what is worked out once about a type. It does not change once it is in codecs.
type codec struct {
	typ       reflect.Type
	form      form
	key, elem *codec
	native    nativeMap     // of a map, if there is one
	fields    []field       // by name, so the order of declaration does not matter
	least     int           // a lower bound on the bytes of a value, at least 1, which bounds allocations
	layout    string        // empty unless the type travels as its memory
	shape     func() uint64 // equal for types that can read each other's bytes
	opens     func() bool   // whether decoding may call the program's methods
}

type field struct {
	*codec
	name     string
	index    int
	exported bool
}

var (
	codecs    sync.Map   // reflect.Type to *codec
	compiling sync.Mutex // gives each type one codec, so that codecs compare as their types do
)

func codecOf(t reflect.Type) *codec {
	if c, ok := codecs.Load(t); ok {
		return c.(*codec)
	}
	compiling.Lock()
	defer compiling.Unlock()
	fresh := map[reflect.Type]*codec{}
	root := compile(t, fresh)
	for _, c := range fresh {
		c.measure()
	}
	for t, c := range fresh {
		codecs.Store(t, c)
	}
	return root
}

// compile enters a codec in fresh before its parts, which may lead back to it.
func compile(t reflect.Type, fresh map[reflect.Type]*codec) *codec {
	if c, ok := codecs.Load(t); ok {
		return c.(*codec)
	}
	if c, ok := fresh[t]; ok {
		return c
	}
	c := &codec{typ: t, form: formOf(t)}
	c.shape = sync.OnceValue(c.hashShape)
	c.opens = sync.OnceValue(c.reachesMethods)
	fresh[t] = c
	switch c.form {
	case mapForm:
		c.key = compile(t.Key(), fresh)
		c.elem = compile(t.Elem(), fresh)
		c.native = nativeMapOf(t)
	case arrayForm, sliceForm, pointerForm:
		c.elem = compile(t.Elem(), fresh)
	case structForm:
		for f := range t.Fields() {
			if !holdsNoData(t) && travels(f) {
				c.fields = append(c.fields, field{compile(f.Type, fresh), f.Name, f.Index[0], f.IsExported()})
			}
		}
		slices.SortFunc(c.fields, func(a, b field) int { return strings.Compare(a.name, b.name) })
	}
	return c
}

func formOf(t reflect.Type) form {
	if t == timeType {
		return timeForm
	}
	if f, ok := marshalForm(t); ok {
		return f
	}
	switch t.Kind() {
	case reflect.Bool:
		return boolForm
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		return intForm
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Uintptr:
		return uintForm
	case reflect.Float32, reflect.Float64:
		return floatForm
	case reflect.Complex64, reflect.Complex128:
		return complexForm
	case reflect.String:
		return stringForm
	case reflect.Array:
		return arrayForm
	case reflect.Slice:
		return sliceForm
	case reflect.Map:
		return mapForm
	case reflect.Pointer:
		return pointerForm
	case reflect.Interface:
		return interfaceForm
	case reflect.Struct:
		if t.ConvertibleTo(timeType) {
			return timeForm
		}
		if !isHandle(t) {
			return structForm
		}
	}
	return localForm
}

// measure sets c.layout and c.least, and returns that. It ends because no type contains itself by value.
func (c *codec) measure() int {
	if c.least > 0 {
		return c.least
	}
	sum := 0
	if c.form == arrayForm {
		sum = c.typ.Len() * c.elem.measure()
	}
	for _, f := range c.fields {
		sum += f.measure()
	}
	c.least, c.layout = max(sum, 1), c.describeLayout()
	return c.least
}

func (c *codec) isNumber() bool { return c.form >= intForm && c.form <= complexForm }

// isLeaf reports whether a value leads to no other that the encoder would visit.
func (c *codec) isLeaf() bool { return c.form <= stringForm || c.form >= timeForm }

func travels(f reflect.StructField) bool {
	return f.Name != "_" && f.Tag.Get("mpi") != "-" && !holdsNoData(f.Type)
}

// holdsNoData is true of locks and pools. A value may be sent while its lock is held,
// and nobody would unlock the copy.
func holdsNoData(t reflect.Type) bool {
	switch t {
	case reflect.TypeFor[sync.Mutex](), reflect.TypeFor[sync.RWMutex](), reflect.TypeFor[sync.WaitGroup](),
		reflect.TypeFor[sync.Cond](), reflect.TypeFor[sync.Pool]():
		return true
	}
	return false
}

// isHandle reports whether a struct has private fields that stand for something in this
// process, such as a descriptor, a timer or a communicator. A copy would name another thing.
func isHandle(t reflect.Type) bool {
	if holdsNoData(t) {
		return false
	}
	for f := range t.Fields() {
		switch pkg := f.PkgPath; {
		case slices.Contains([]string{"os", "runtime", "reflect", "time", "context", "unique", "weak"}, pkg),
			strings.HasPrefix(pkg, "internal/"),
			strings.HasPrefix(pkg, "github.com/tutti-mpi/tutti/internal/") && !strings.HasSuffix(pkg, "_test"):
			return true
		}
	}
	return false
}
