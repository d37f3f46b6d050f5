package shmem

import (
	"bytes"
	"math/rand/v2"
	"os"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

func must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

func free(t *testing.T, b *Block) {
	t.Helper()
	if err := b.Free(); err != nil {
		t.Fatal(err)
	}
}

func idle([]byte) bool { return false }

func holdsOnly(mem []byte, value byte) bool { return bytes.Count(mem, []byte{value}) == len(mem) }

// createUnder makes an arena as it is under a `ulimit -f` of so many bytes.
func createUnder(t *testing.T, limit uint64) *Arena {
	var before unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_FSIZE, &before); err != nil {
		t.Fatal(err)
	}
	if err := unix.Setrlimit(unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: min(limit, before.Cur), Max: before.Max}); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = unix.Setrlimit(unix.RLIMIT_FSIZE, &before) }()
	return must(Create(1))
}

func eachArena(t *testing.T, test func(*testing.T, *Arena)) {
	t.Run("heap", func(t *testing.T) { test(t, nil) })
	for name, limit := range map[string]uint64{"file": unix.RLIM_INFINITY, "short file": 6 << 20, "no file": 0} {
		t.Run(name, func(t *testing.T) { test(t, createUnder(t, limit)) })
	}
}

func TestBlocksAreZeroedAlignedAndApart(t *testing.T) {
	eachArena(t, func(t *testing.T, a *Arena) {
		r := rand.New(rand.NewPCG(1, 2))
		blocks := make([]*Block, 250)
		for range 1500 {
			i := r.IntN(len(blocks))
			if b := blocks[i]; b != nil {
				if !holdsOnly(b.Mem, byte(i+1)) {
					t.Fatalf("a block of %d bytes has changed", len(b.Mem))
				}
				free(t, b)
				if Find(unsafe.Pointer(&b.Mem[0])) != nil {
					t.Fatal("a freed block is found")
				}
			}
			size, alignment := 1+r.IntN(1<<r.IntN(22)), 1<<r.IntN(1+r.IntN(18))
			b := must(a.AllocAligned(size, alignment, idle))
			if len(b.Mem) != size || !holdsOnly(b.Mem, 0) || address(b.Mem)%uintptr(max(alignment, minSlot)) != 0 {
				t.Fatalf("%d bytes aligned to %d: got %d at %#x, zeroed: %t", size, alignment, len(b.Mem), address(b.Mem), holdsOnly(b.Mem, 0))
			}
			if find(address(b.Mem)) != b || find(address(b.Mem)+uintptr(size)-1) != b || find(address(b.Mem)+uintptr(size)) == b {
				t.Fatalf("a block of %d bytes is not found at just its addresses", size)
			}
			copy(b.Mem, bytes.Repeat([]byte{byte(i + 1)}, size))
			if offset := a.Locate(b.Mem[size-1:]); offset != 0 {
				var seen [1]byte
				if must(a.file.ReadAt(seen[:], int64(offset))) != 1 || seen[0] != byte(i+1) {
					t.Fatalf("a peer sees %d in block %d", seen[0], i+1)
				}
			}
			blocks[i] = b
		}
		for _, b := range blocks {
			free(t, b)
		}
	})
}

func TestNamedBlocksAreSharedWhateverTheLimit(t *testing.T) {
	eachArena(t, func(t *testing.T, a *Arena) {
		for _, size := range []int{1, 5000, 8<<20 + 1} {
			b := must(a.Alloc(size, nil))
			mem, detach, err := a.Attach(b.Name(), size)
			if err != nil {
				t.Fatal(err)
			}
			b.Mem[size-1] = 7
			if len(mem) != size || mem[size-1] != 7 || detach() != nil {
				t.Fatalf("%d bytes are not shared", size)
			}
			free(t, b)
			if b.Name()&segmentMark == 0 {
				continue
			}
			if _, _, err := a.Attach(b.Name(), size); err == nil {
				t.Fatal("a segment has outlived its block")
			}
		}
	})
}

func TestAShortFileIsUsedAgain(t *testing.T) {
	a := createUnder(t, 6<<20)
	for round := range 10 {
		b := must(a.AllocAligned(4<<20, 1, idle))
		if a.Locate(b.Mem) == 0 {
			t.Fatalf("in round %d the file is full", round)
		}
		free(t, b)
	}
}

func TestShortBlocksShareMappingsAndPages(t *testing.T) {
	const count, size = 200_000, 64
	a := createUnder(t, unix.RLIM_INFINITY)
	mappings := func() int { return bytes.Count(must(os.ReadFile("/proc/self/maps")), []byte("memfd:tutti")) }
	wantAtMost := func(moreMappings, memory int) {
		t.Helper()
		var st unix.Stat_t
		if err := unix.Fstat(int(a.file.Fd()), &st); err != nil || int(st.Blocks)*512 > memory || mappings() > moreMappings {
			t.Fatalf("%d bytes in %d mappings, want at most %d in %d: %v", st.Blocks*512, mappings(), memory, moreMappings, err)
		}
	}
	before, blocks := mappings(), make([]*Block, count)
	for i := range blocks {
		blocks[i] = must(a.AllocAligned(size, 1, idle))
		blocks[i].Mem[0] = 1
	}
	wantAtMost(before+20, count*size*5/4)
	const stride = 10_000 // so that no slab is empty
	for i, b := range blocks {
		if i%stride != 0 {
			free(t, b)
		}
	}
	wantAtMost(before+20, (count/stride+1)*pageSize)
	for i := 0; i < count; i += stride {
		free(t, blocks[i])
	}
	wantAtMost(before+1, pageSize)
}
