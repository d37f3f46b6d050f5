package comm

// Topology is the immutable shape of a communicator.
type Topology struct{}
