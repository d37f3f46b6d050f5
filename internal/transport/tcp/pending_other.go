//go:build !unix

package tcp

import "net"

// hasCaller cannot look here.
func hasCaller(net.Listener) bool { return true }
