package file

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"

	rt "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
)

func mappableFile(t *testing.T, contents string) *storage {
	t.Helper()
	s := &storage{path: filepath.Join(t.TempDir(), "f")}
	rt.OK(os.WriteFile(s.path, []byte(contents), 0o666))
	var err error
	s.raw, _, err = host{}.open(s.path, os.O_WRONLY, 0)
	rt.OK(err)
	t.Cleanup(func() { rt.OK(s.close(false)) })
	s.local = s.raw.isLocal()
	if !s.local || errors.Is(unix.Madvise(nil, unix.MADV_POPULATE_WRITE), unix.EINVAL) {
		t.Skip("files in the temporary folder are not mapped")
	}
	return s
}

func TestMappedWriteKeepsWhatOthersWriteToItsHoles(t *testing.T) {
	s := mappableFile(t, "....")
	stored := s.writeMapped(1, 6, []byte("c"), func(span []byte) {
		span[0] = 'a'
		rt.Must(s.raw.WriteAt([]byte("X"), 2))
		span[2], span[4] = 'b', 'c'
	})
	rt.Equal(stored, true)
	rt.Equal(string(rt.Must(os.ReadFile(s.path))), ".aXb\x00c")
}

func TestMappedWriteSurvivesTruncation(t *testing.T) {
	s := mappableFile(t, "")
	reached := false
	stored := s.writeMapped(0, 2, []byte("b"), func(span []byte) {
		rt.OK(os.Truncate(s.path, 0))
		reached = true
		span[0] = 'a'
	})
	rt.Equal(reached, true)
	rt.Equal(stored, false)
}
