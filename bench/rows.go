package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

const (
	kib = 1 << 10
	mib = 1 << 20
)

// Two kernels measure a whole job, so each gets a job of its own.
const (
	startKernel  = "start"  // wall time of a job that does nothing
	memoryKernel = "memory" // peak resident bytes of the largest rank
)

// relativeKernel gives a ratio of two times, not seconds.
const relativeKernel = "compute-relative"

// appsGroup is the rows that do as applications do.
const appsGroup = "apps"

// A row is one line of the table. Its kernel is in internal/bench and in the twin.
type row struct {
	title  string
	kernel string
	bytes  int // in one block: what a rank sends to, or gets from, one other; or a whole array in a file
	setup
	peerKernel string // what the peers run, where it differs
	entries    int    // in each map, of a row that moves maps
	seed       int    // of a generated program
	conditions bool   // it is measured under each condition, and not for its time
	group      string // the rows of a group get a geometric mean
}

// A setup is how a job is launched. Rows with the same one share a job.
type setup struct {
	ranks     int
	transport *transport
	busy      int // processes that spin beside the job
}

// A transport is the launcher flags that make each library use it.
type transport struct {
	prefix                string   // of its rows' names
	tutti, openMPI, mpich []string // MPICH sits out if it has none
}

var sharedMemory = &transport{
	openMPI: []string{"--mca", "btl", "self,sm"},
	mpich:   []string{"-genv", "UCX_TLS", "self,sm"},
}

var loopbackTCP = &transport{
	prefix:  "tcp/",
	tutti:   []string{"-x", "TUTTI_TRANSPORT=tcp"},
	openMPI: []string{"--mca", "btl", "self,tcp", "--mca", "btl_tcp_if_include", "lo"},
}

// name is what -rows matches, such as pingpong/8B or allreduce/8B/32ranks.
func (r row) name() string {
	name := r.transport.prefix + r.kernel
	if r.kernel == programKernel {
		name += fmt.Sprintf("/%d", r.seed)
	}
	if r.bytes > 0 {
		name += "/" + strings.ReplaceAll(size(r.bytes), " ", "")
	}
	if r.entries > 0 {
		name += fmt.Sprintf("/%d", r.entries)
	}
	if r.ranks != 2 {
		name += fmt.Sprintf("/%dranks", r.ranks)
	}
	if r.busy > 0 {
		name += "/busy"
	}
	return name
}

// spec is the argument that has the ranks measure the row with that kernel.
func (r row) spec(kernel string) string {
	switch {
	case r.kernel == programKernel:
		return fmt.Sprintf("%s:%d", kernel, r.seed)
	case r.entries > 0:
		return fmt.Sprintf("%s:%d", kernel, r.entries)
	case r.conditions:
		return fmt.Sprintf("conditions/%s:%d", kernel, r.bytes)
	}
	return fmt.Sprintf("%s:%d", kernel, r.bytes)
}

func usualRows() []row {
	two := setup{ranks: 2, transport: sharedMemory}
	var rows []row
	add := func(s setup, kernel, title string, sizes ...int) {
		for _, bytes := range sizes {
			rows = append(rows, row{title: strings.Replace(title, "SIZE", size(bytes), 1), kernel: kernel, bytes: bytes, setup: s})
		}
	}

	add(two, "pingpong", "Round trip, SIZE", 8, kib, 8*kib, 64*kib, mib)
	add(two, "relay", "Round trip, SIZE, each side sending on what it received", 16*kib, mib)
	rows = append(rows, row{title: "Round trip, 1 MiB, Tutti's buffers from `mpi.Alloc`", kernel: "pingpong-alloc", bytes: mib, setup: two, peerKernel: "pingpong"})
	add(two, "strided", "Round trip, SIZE of doubles at stride 2", 64*kib)
	add(two, "window", "64 pending SIZE sends, then one reply", 8)
	add(two, "reverse", "10,000 receives matched in reverse", 8)

	add(two, "barrier", "Barrier", 0)
	for _, name := range []string{"Bcast", "Gather", "Gatherv", "Scatter", "Scatterv", "Reduce"} {
		add(two, strings.ToLower(name), name+", SIZE, rotating root", 8, mib)
	}
	for _, name := range []string{
		"Allgather", "Allgatherv", "Alltoall", "Alltoallv", "Alltoallw",
		"Allreduce", "ReduceScatter", "ReduceScatterBlock", "Scan", "Exscan",
	} {
		add(two, strings.ToLower(name), name+", SIZE", 8, mib)
	}
	add(two, "alltoall", "Alltoall, SIZE", 64*kib)
	add(two, "iallreduce", "16 pending Iallreduce, SIZE", 8)

	add(two, "writeshared", "WriteShared, SIZE", 64)
	add(two, "writeordered", "WriteOrdered, SIZE", 64)
	add(two, "writecolumns", "WriteAll of a SIZE array split by columns", 256*mib)

	add(two, "put", "Put and Flush, SIZE", 8)
	add(two, "fetchandop", "FetchAndOp, SIZE", 8)

	add(setup{ranks: 2, transport: loopbackTCP}, "pingpong", "TCP round trip, SIZE", 8, mib)
	add(setup{ranks: 2, transport: loopbackTCP}, "window", "TCP, 64 pending SIZE sends, then one reply", 8)

	add(setup{ranks: 8, transport: sharedMemory}, "allreduce", "Allreduce, SIZE, 8 ranks", 8)
	add(setup{ranks: 32, transport: sharedMemory}, "allreduce", "Allreduce, SIZE, 32 ranks", 8)
	add(setup{ranks: 16, transport: sharedMemory}, startKernel, "An empty job of 16 ranks", 0)
	add(setup{ranks: 256, transport: sharedMemory}, memoryKernel, "Peak memory of a rank, among 256", 0)

	add(two, "halo", "A halo of six SIZE messages each way", 512)
	add(two, "halo-persistent", "A halo of six SIZE messages each way, persistent", 512)
	add(two, "compute", "Computing for 2 ms between a start and its wait", 8)
	add(two, relativeKernel, "Computing between a start and its wait, over computing alone", 8)

	firstApp := len(rows)
	eight := setup{ranks: 8, transport: sharedMemory}
	add(two, "iprobe", "Iprobe from AnySource that finds nothing", 0)
	add(two, "testall", "Irecv, Isend, then Testall in a loop, SIZE", 8)
	add(two, "server", "A server that probes and receives with wildcards, SIZE", 8)
	add(two, "halo", "A halo of six SIZE messages each way", 16*kib)
	add(two, "face", "Exchanging a thin face of a 48³ array as a subarray", 0)
	add(two, "subarray", "Making the subarray type of that face", 0)
	add(two, "userop", "Allreduce, SIZE, with the program's own op", 8)
	add(two, "putfence", "Create window: 64 Puts of SIZE and a Fence", 8)
	add(two, "getflush", "Create window: Get and Flush, SIZE", 8)
	add(two, "accumulate", "Accumulate and Flush, SIZE of doubles", 64*kib)
	add(two, "readview", "ReadAt of SIZE through a view of interleaved 32 B runs", mib)
	add(two, "readviewall", "ReadAtAll of SIZE through a view of interleaved 32 B runs", mib)
	add(eight, "testall", "Irecv, Isend, then Testall in a loop, SIZE, 8 ranks", 8)
	add(eight, "server", "A server that probes and receives with wildcards, SIZE, 8 ranks", 8)
	add(eight, "allreduce", "Allreduce, SIZE, 8 ranks", mib)
	add(eight, "bcast", "Bcast, SIZE, rotating root, 8 ranks", mib)
	add(setup{ranks: 4, transport: sharedMemory, busy: 2}, "halo", "A halo of six SIZE messages, 4 ranks beside two busy processes", 512)
	for i := firstApp; i < len(rows); i++ {
		rows[i].group = appsGroup
	}
	return rows
}

// sweepRows takes each power of two, with the sizes one byte above it, where
// protocols tend to switch, and halfway to the next.
func sweepRows() []row {
	const largest = 64 * mib
	sizes := []int{largest}
	for power := 1; power < largest; power *= 2 {
		sizes = append(sizes, power, power+1, power+power/2)
	}
	slices.Sort(sizes)
	var rows []row
	for _, bytes := range slices.Compact(sizes) {
		rows = append(rows, row{title: "Round trip, " + size(bytes), kernel: "pingpong", bytes: bytes, setup: setup{ranks: 2, transport: sharedMemory}})
	}
	return rows
}

// size writes a number of bytes exactly, in the largest unit that divides it.
func size(bytes int) string {
	switch {
	case bytes > 0 && bytes%mib == 0:
		return fmt.Sprintf("%d MiB", bytes/mib)
	case bytes > 0 && bytes%kib == 0:
		return fmt.Sprintf("%d KiB", bytes/kib)
	}
	return fmt.Sprintf("%d B", bytes)
}

// fabricRows has Tutti and the MPICH of an install prefix run on the same provider of the same libfabric.
func fabricRows(prefix string, sweep bool) []row {
	fabric := &transport{prefix: "ofi/", tutti: []string{"--transport", "ofi", "-x", "TUTTI_OFI_LIBRARY=" + filepath.Join(prefix, "lib", "libfabric.so.1")}}
	fabric.mpich = []string{"-genv", "MPIR_CVAR_CH4_NETMOD=ofi", "-genv", "MPIR_CVAR_NOLOCAL=1"}
	for _, variable := range []string{"FI_PROVIDER=tcp", "FI_TCP_IFACE=lo"} {
		fabric.tutti, fabric.mpich = append(fabric.tutti, "-x", variable), append(fabric.mpich, "-genv", variable)
	}
	rows := []row{
		{title: "Round trip, 8 B", kernel: "pingpong", bytes: 8},
		{title: "Round trip, 1 MiB", kernel: "pingpong", bytes: mib},
		{title: "64 pending 8 B sends, then one reply", kernel: "window", bytes: 8},
		{title: "Allreduce, 1 MiB", kernel: "allreduce", bytes: mib},
	}
	if sweep {
		rows = sweepRows()
	}
	for i := range rows {
		rows[i].setup = setup{ranks: 2, transport: fabric}
	}
	return rows
}
