package file

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestExtendOnlyAddsZeros(t *testing.T) {
	f, err := os.Create(filepath.Join(t.TempDir(), "f"))
	if err == nil {
		t.Cleanup(func() { _ = f.Close() })
		_, err = f.WriteString("old")
	}
	if err != nil {
		t.Fatal(err)
	}
	want := []byte("old")
	for _, size := range []int{0, 2, 5, 2*stageSize + 7, 4} {
		if err := extend(&osFile{File: f}, int64(size)); err != nil {
			t.Fatal(err)
		}
		want = append(want, make([]byte, max(0, size-len(want)))...)
		if got, err := os.ReadFile(f.Name()); err != nil || !bytes.Equal(got, want) {
			t.Fatalf("after extending to %d: %d bytes, %v; want the old ones and zeros, %d in all", size, len(got), err, len(want))
		}
	}
}
