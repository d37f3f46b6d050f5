package mpi

import (
	"bytes"
	"encoding/gob"
	"reflect"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// SendValue sends any value that [encoding/gob] encodes, for [RecvValue] to receive.
func SendValue[T any](c *Comm, v T, dest, tag int) error {
	encoded, err := encodeValue(v)
	if err != nil {
		return c.core().Explain("SendValue", err)
	}
	return send("SendValue", comm.Standard, c, encoded, dest, tag, nil)
}

// RecvValue receives what [SendValue] sent. The status counts the bytes of its
// encoding. From [ProcNull] it returns the zero value.
func RecvValue[T any](c *Comm, source, tag int) (v T, status Status, err error) {
	encoded, status, err := recvAlloc[byte]("RecvValue", c, source, tag)
	if err == nil && source != ProcNull {
		v, err = decodeValue[T](encoded)
		status.Err = c.core().Explain("RecvValue", err)
	}
	return v, status, status.Err
}

// encodeValue passes gob a pointer, so that an interface travels as one. Gob
// cannot encode a nil pointer, which goes as no bytes.
func encodeValue[T any](v T) ([]byte, error) {
	if isNilPointer(reflect.ValueOf(&v).Elem()) {
		return nil, nil
	}
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(&v); err != nil {
		return nil, errs.New(errs.Type, "encoding %v: %w", reflect.TypeFor[T](), err)
	}
	return encoded.Bytes(), nil
}

func isNilPointer(v reflect.Value) bool {
	return v.Kind() == reflect.Pointer && (v.IsNil() || isNilPointer(v.Elem()))
}

func decodeValue[T any](encoded []byte) (v T, err error) {
	if len(encoded) == 0 && reflect.TypeFor[T]().Kind() == reflect.Pointer {
		return v, nil
	}
	if err := gob.NewDecoder(bytes.NewReader(encoded)).Decode(&v); err != nil {
		return v, errs.New(errs.Type, "decoding %v: %w", reflect.TypeFor[T](), err)
	}
	return v, nil
}
