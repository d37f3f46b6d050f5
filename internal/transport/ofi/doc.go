// Package ofi carries frames between ranks through libfabric, and reaches their memory.
//
// Frames travel as a stream of bytes, cut into numbered packets for which the receiver grants credit. So
// no provider need keep an order, or hold more than a window of them. libfabric does not tell of
// a death, so an idle connection of another transport, a lifeline, does.
//
// Importing it links a program dynamically.
package ofi
