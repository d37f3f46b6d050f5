package value

import "reflect"

// These take a pointer to a value whose type was made at run time.
var (
	EncodeMessage = func(root reflect.Value) ([]byte, error) { return appendMessage(nil, root) }
	DecodeMessage = decodeMessage
)
