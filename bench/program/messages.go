package program

// wildcards returns how a step's receives are written. One has at most one wildcard,
// so it cannot take a later step's message: the tag is this step's own, or the source keeps its order.
func (b *builder) wildcards() func(c call) call {
	choice := b.random.IntN(4)
	return func(c call) call {
		switch choice {
		case 0:
			c.source = wildcard
		case 1:
			c.tag = wildcard
		}
		return c
	}
}

func (b *builder) completion() string {
	return b.pick("waitall", "waitall", "wait", "waitany", "waitsome", "testall", "testany")
}

// roundTrip passes a message back and forth within pairs of ranks.
func roundTrip(b *builder) {
	op, loosen := b.pick("send", "send", "ssend", "bsend"), b.wildcards()
	b.maybeStrided()
	b.begin("roundtrip/"+op, 1, 1)
	for rank := range b.ranks &^ 1 {
		send := call{op: op, peer: rank ^ 1, tag: b.tag}
		recv := loosen(call{op: "recv", source: rank ^ 1, tag: b.tag})
		if rank%2 == 0 {
			b.add(rank, send, recv)
		} else {
			b.add(rank, recv, send)
		}
		b.receives(rank, 0, rank^1, 0)
	}
}

// shift moves a message one place round the ring.
func shift(b *builder) {
	b.maybeStrided()
	b.begin("sendrecv", 1, 1)
	for rank := range b.ranks {
		b.add(rank, call{op: "sendrecv", peer: b.right(rank), source: b.left(rank), tag: b.tag})
		b.receives(rank, 0, b.left(rank), 0)
	}
}

// readyShift is a shift whose receives a barrier shows to be posted.
func readyShift(b *builder) {
	b.begin("rsend", 1, 1.5)
	for rank := range b.ranks {
		b.add(rank, call{op: "irecv", source: b.left(rank), tag: b.tag}, call{op: "barrier"})
		b.add(rank, call{op: "rsend", peer: b.right(rank), tag: b.tag}, call{op: "wait"})
		b.receives(rank, 0, b.left(rank), 0)
	}
}

// probedShift is a shift that probes before it receives.
func probedShift(b *builder) {
	probe, loosen := b.pick("probe", "iprobe", "mprobe", "improbe"), b.wildcards()
	b.begin("shift/"+probe, b.ranks, 1)
	for rank := range b.ranks {
		left := b.left(rank)
		b.add(rank, call{op: "isend", peer: b.right(rank), tag: b.tag})
		b.add(rank, loosen(call{op: probe, source: left, tag: b.tag}), call{op: "wait"})
		b.receives(rank, left, left, 0)
	}
}

// server has one rank echo the requests of all others, in whatever order they come.
func server(b *builder) {
	probe, root := b.pick("probe", "iprobe", "mprobe", "improbe"), b.random.IntN(b.ranks)
	b.begin("server/"+probe, b.ranks, float64(b.ranks-1))
	for client := range b.ranks {
		if client == root {
			continue
		}
		b.add(root, call{op: probe, source: wildcard, tag: b.tag}, call{op: "reply", tag: b.tag})
		b.add(client, call{op: "send", peer: root, tag: b.tag}, call{op: "recv", source: root, tag: b.tag})
		b.receives(root, client, client, 0)
		b.receives(client, 0, client, 0)
	}
}

func halo(b *builder) {
	end := b.completion()
	b.exchangeHalo("halo/"+end, "irecv", b.pick("isend", "isend", "isend", "issend"), b.add)
	b.addToAll(call{op: end})
}

func persistentHalo(b *builder) {
	b.exchangeHalo("halo/persistent", "recv_init", "send_init", b.addSetup)
	b.addToAll(call{op: "startall"}, call{op: b.completion()})
}

// exchangeHalo writes up to six receives and as many sends, to the right and the left in turn.
func (b *builder) exchangeHalo(kind, recv, send string, add func(rank int, calls ...call)) {
	sides, loosen := 2+2*b.random.IntN(3), b.wildcards()
	b.maybeStrided()
	b.begin(kind, sides, 0.5*float64(sides))
	for rank := range b.ranks {
		neighbors := [2]int{b.left(rank), b.right(rank)}
		for side := range sides {
			add(rank, loosen(call{op: recv, source: neighbors[side%2], tag: b.tag + side, block: side}))
			b.receives(rank, side, neighbors[side%2], side)
		}
		for side := range sides {
			add(rank, call{op: send, peer: neighbors[1-side%2], tag: b.tag + side, block: side})
		}
	}
}
