package errs

import "testing"

func TestInC(t *testing.T) {
	for text, want := range map[string]string{
		"tag %d (AnyTag) is only for receives":                 "tag %d (MPI_ANY_TAG) is only for receives",
		"use SendrecvReplace, or Wait. If MPI_Send is at 3 µs": "use MPI_Sendrecv_replace, or MPI_Wait. If MPI_Send is at 3 µs",
		"pair LockAll with UnlockAll, and Post with Wait":      "pair MPI_Win_lock_all with MPI_Win_unlock_all, and MPI_Win_post with MPI_Win_wait",
		"a Fence after a Put":                                  "an MPI_Win_fence after an MPI_Put",
		"a slice of two goroutines, before Finalize":           "an array of two threads, before MPI_Finalize",
	} {
		if got := InC(text); got != want || Say(text) != text {
			t.Errorf("%q is %q in Go and %q in C, want %q", text, Say(text), got, want)
		}
	}
}
