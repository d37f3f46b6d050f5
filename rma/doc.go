// Package rma is one-sided communication: a rank reads and writes memory that
// others have put in a [Window], and they make no call for it (MPI 5.0, chapter 12).
//
// An access names a target rank and a displacement, which counts elements from
// the start of the target's part. It must lie in an epoch, of one of three kinds:
//
//   - between two calls of [Window.Fence] by all ranks;
//   - from [Window.Start] to [Window.Complete], on targets that have called [Window.Post];
//   - from [Window.Lock] to [Window.Unlock], or from [Window.LockAll] to
//     [Window.UnlockAll], with no call by the target at all.
//
// An access only starts. Its buffers are in use, and its effect is unsure, until
// the epoch ends or [Window.Flush] returns. [Window.FetchAndOp] and
// [Window.CompareAndSwap] return their result, so they wait for it.
//
// Accumulates change each element atomically, and those of one origin take
// effect in order. Put and Get promise neither.
package rma
