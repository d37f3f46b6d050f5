package trace

// Format and Version identify a trace, in the "otherData" of its file.
const (
	Format  = "tutti-trace"
	Version = 1
)

// Header is the "otherData" of a trace. It comes before the events.
type Header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Ranks   int    `json:"ranks"`
}

// Category is the kind of a slice, and its "cat".
type Category string

// The categories.
const (
	Send       Category = "send"
	Receive    Category = "receive"
	Probe      Category = "probe"
	Collective Category = "collective"
	Access     Category = "access" // of a file or a window
	Setup      Category = "setup"  // a collective call that makes something
	Finalize   Category = "finalize"
)

// Phase is the part of an operation that a slice shows.
type Phase string

// The phases. Started and Arrived take no time.
const (
	Blocked Phase = "call"    // a blocking call, from start to end
	Started Phase = "start"   // the start of any other operation but a receive
	Arrived Phase = "arrival" // the completion of a nonblocking receive
	Waited  Phase = "wait"    // a wait that a nonblocking operation ended
)

// Died is the name of an instant event that says why a rank's calls are missing.
const Died = "died"
