package value

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"io/fs"
	"reflect"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// A recipe lets another program find a type. It starts with one of these.
const (
	builtinRecipe = iota // and its place in builtins
	pointerRecipe        // and the recipe of the element
	sliceRecipe          // likewise
	mapRecipe            // and the key's place in builtins, and the recipe of the element
	gobRecipe            // and a gob of an interface that holds the type: gob shows its registry in no other way
)

// maxNesting bounds the types that a damaged recipe can make reflect build, and keep for good.
const maxNesting = 32

// builtins need no registration. Their order is part of the format.
var builtins = []reflect.Type{
	reflect.TypeFor[bool](), reflect.TypeFor[string](), reflect.TypeFor[uintptr](),
	reflect.TypeFor[int](), reflect.TypeFor[int8](), reflect.TypeFor[int16](), reflect.TypeFor[int32](), reflect.TypeFor[int64](),
	reflect.TypeFor[uint](), reflect.TypeFor[uint8](), reflect.TypeFor[uint16](), reflect.TypeFor[uint32](), reflect.TypeFor[uint64](),
	reflect.TypeFor[float32](), reflect.TypeFor[float64](), reflect.TypeFor[complex64](), reflect.TypeFor[complex128](),
	reflect.TypeFor[any](), reflect.TypeFor[error](), reflect.TypeFor[struct{}](),
	timeType, reflect.TypeFor[time.Duration](),
	reflect.TypeFor[errs.Class](), reflect.TypeFor[syscall.Errno](), reflect.TypeFor[fs.PathError](),
	reflect.TypeFor[standIn](), reflect.TypeFor[joinedStandIn](),
}

// Only successes are kept, as a type may be registered later.
var (
	recipes     sync.Map // reflect.Type to string
	recipeTypes sync.Map // string to reflect.Type
)

func recipeOf(t reflect.Type) (string, error) {
	if recipe, ok := recipes.Load(t); ok {
		return recipe.(string), nil
	}
	recipe, err := makeRecipe(t)
	if err == nil {
		recipes.Store(t, recipe)
	}
	return recipe, err
}

func makeRecipe(t reflect.Type) (string, error) {
	if i := slices.Index(builtins, t); i >= 0 {
		return string([]byte{builtinRecipe, byte(i)}), nil
	}
	if isPlainPointer(t) {
		return around(t.Elem(), pointerRecipe)
	}
	recipe, err := askGob(reflect.New(t))
	if !isUnregistered(err) || t.Name() != "" {
		return recipe, err
	}
	switch {
	case t.Kind() == reflect.Slice:
		return around(t.Elem(), sliceRecipe)
	case t.Kind() == reflect.Map && slices.Contains(builtins, t.Key()):
		return around(t.Elem(), mapRecipe, byte(slices.Index(builtins, t.Key())))
	}
	return "", err
}

func around(elem reflect.Type, prefix ...byte) (string, error) {
	recipe, err := recipeOf(elem)
	if err != nil {
		return "", err
	}
	return string(prefix) + recipe, nil
}

// recipeFrom is recipeOf for a type whose zero value gob refuses. V is addressable and has no cycles.
func recipeFrom(v reflect.Value) (string, error) {
	recipe, err := askGob(v.Addr())
	if err != nil {
		return "", err
	}
	recipes.Store(baseOf(v.Type()), recipe)
	return recipeOf(v.Type())
}

// askGob makes the recipe of the base type of a pointer, and tries it out.
func askGob(pointer reflect.Value) (string, error) {
	recipe := bytes.NewBuffer([]byte{gobRecipe})
	specimen := pointer.Interface()
	err := guarded(func() error { return gob.NewEncoder(recipe).Encode(&specimen) })
	if err == nil {
		_, err = typeFrom(recipe.Bytes())
	}
	if err != nil {
		return "", fmt.Errorf("a %v in an interface needs gob.Register, and a type that gob accepts: %w", baseOf(pointer.Type()), err)
	}
	return recipe.String(), nil
}

// isUnregistered goes by the text, as gob's errors have no types.
func isUnregistered(err error) bool {
	return err != nil && strings.Contains(err.Error(), "type not registered")
}

func typeFrom(recipe []byte) (reflect.Type, error) {
	if t, ok := recipeTypes.Load(string(recipe)); ok {
		return t.(reflect.Type), nil
	}
	t, err := follow(recipe, maxNesting)
	if err == nil {
		recipeTypes.Store(string(recipe), t)
	}
	return t, err
}

func follow(recipe []byte, nesting int) (reflect.Type, error) {
	if nesting == 0 {
		return nil, fmt.Errorf("the type is nested more than %d deep", maxNesting)
	}
	if len(recipe) < 2 || recipe[0] > gobRecipe {
		return nil, errDamaged
	}
	kind, rest := recipe[0], recipe[1:]
	if kind == gobRecipe {
		return registeredType(rest)
	}
	var builtin reflect.Type
	if kind == builtinRecipe || kind == mapRecipe {
		if int(rest[0]) >= len(builtins) {
			return nil, errDamaged
		}
		builtin, rest = builtins[rest[0]], rest[1:]
	}
	if kind == builtinRecipe {
		return builtin, nil
	}
	elem, err := follow(rest, nesting-1)
	switch {
	case err != nil:
		return nil, err
	case kind == pointerRecipe:
		return reflect.PointerTo(elem), nil
	case kind == sliceRecipe:
		return reflect.SliceOf(elem), nil
	case !builtin.Comparable():
		return nil, errDamaged
	}
	return reflect.MapOf(builtin, elem), nil
}

func registeredType(encoded []byte) (reflect.Type, error) {
	var specimen any
	err := guarded(func() error { return gob.NewDecoder(bytes.NewReader(encoded)).Decode(&specimen) })
	if err != nil {
		return nil, err
	}
	if specimen == nil {
		return nil, errDamaged
	}
	return baseOf(reflect.TypeOf(specimen)), nil
}
