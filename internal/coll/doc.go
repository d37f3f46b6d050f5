// Package coll turns one rank's arguments to a collective into a schedule. It
// is pure: no I/O, clock or goroutine.
//
// [Build] checks the arguments, asks the table in table.go for an algorithm,
// and lets it add its steps. Every algorithm keeps these rules:
//
//   - It cannot deadlock, even if no send completes before its receive starts.
//   - It never writes a send buffer.
//   - It splits data by bytes, and reductions by items, which all ranks agree on.
//   - It sends empty pieces too, so that a rank hears from all on which its result depends.
//   - All ranks get the same bits from a reduction.
//
// Costs are given for p ranks, as rounds (the longest chain of messages that
// wait for one another) and as the bytes that the busiest rank moves. Logarithms
// are to base 2 and rounded up.
package coll
