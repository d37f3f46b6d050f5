package program

// In each of these a rank reads back only what it wrote itself, which needs no sync.

func independentFile(b *builder) {
	prefix := b.pick("", "", "i")
	b.writeAndRead(prefix+"write_at", prefix+"read_at", 8)
}

func collectiveFile(b *builder) { b.writeAndRead("write_at_all", "read_at_all", 30) }

func (b *builder) writeAndRead(write, read string, latency float64) {
	b.resource = b.pick("contiguous", "contiguous", "interleaved")
	if b.resource == "interleaved" {
		b.n = min(b.n, 32) // some libraries take a system call for each run
		latency += float64(b.n)
	}
	b.begin(b.resource+"/"+write+"+read", 1, latency)
	for rank := range b.ranks {
		offset := rank
		if b.resource == "interleaved" {
			offset = 0
		}
		for _, op := range []string{write, read} {
			b.add(rank, call{op: op, peer: offset})
			if op[0] == 'i' {
				b.add(rank, call{op: "wait"})
			}
		}
		b.receives(rank, 0, rank, 0)
	}
}

// sharedPointer writes at the shared pointer: all ranks in order, or one alone.
func sharedPointer(b *builder) {
	b.resource = "contiguous"
	rewind := call{op: "seek_shared"}
	if b.oneIn(2) {
		b.begin("write_ordered+read", 1, 40)
		b.addToAll(rewind, call{op: "write_ordered"}, call{op: "barrier"}, rewind, call{op: "read_ordered"}, call{op: "barrier"})
		for rank := range b.ranks {
			b.receives(rank, 0, rank, 0)
		}
		return
	}
	writer := b.random.IntN(b.ranks)
	b.begin("write_shared+read", 1, 20)
	b.addToAll(rewind, call{op: "barrier"})
	b.add(writer, call{op: "write_shared"}, call{op: "read_at"})
	b.addToAll(call{op: "barrier"})
	b.receives(writer, 0, writer, 0)
}
