package value

// These take a pointer to a value whose type was made at run time.
var (
	EncodeMessage = encodeMessage
	DecodeMessage = decodeMessage
)
