package program

// oneSided has each rank access the window of the one to its right, in one epoch.
// Each access has a block to itself, so none conflicts with another.
func oneSided(b *builder) {
	b.resource = b.pick("create", "allocate", "shared", "dynamic")
	sync := b.pick("fence", "pscw", "lock", "lock_all")
	access := b.pick("put", "put", "get", "get", "accumulate", "get_accumulate")
	passive := sync == "lock" || sync == "lock_all"
	if passive && b.oneIn(2) {
		access = b.pick("rput", "rget", "fetch_and_op", "compare_and_swap")
	}
	switch access {
	case "put", "get":
		b.maybeStrided()
	case "fetch_and_op", "compare_and_swap":
		b.n = 1
	}
	if b.stride > 1 {
		b.n = min(b.n, 16) // some libraries take a system call for each run
	}
	blocks := 1 + b.random.IntN(8)
	b.begin(b.resource+"/"+sync+"/"+access, blocks, 2+float64(blocks))

	for rank := range b.ranks {
		target := b.right(rank)
		var accesses []call
		for block := range blocks {
			accesses = append(accesses, call{op: access, peer: target, block: block})
			b.modelAccess(access, rank, target, block)
		}
		if access == "rput" || access == "rget" {
			accesses = append(accesses, call{op: "waitall"})
		}
		b.addEpoch(rank, sync, accesses)
	}
}

func (b *builder) addEpoch(rank int, sync string, accesses []call) {
	target := b.right(rank)
	switch sync {
	case "fence":
		b.addSetup(rank, call{op: "fence"})
		b.add(rank, accesses...)
		b.add(rank, call{op: "fence"})
	case "pscw":
		b.add(rank, call{op: "post"}, call{op: "start"})
		b.add(rank, accesses...)
		b.add(rank, call{op: "complete"}, call{op: "win_wait"})
	case "lock":
		b.add(rank, call{op: "lock", peer: target})
		b.add(rank, accesses...)
		b.add(rank, call{op: "unlock", peer: target})
	case "lock_all":
		b.add(rank, call{op: "lock_all"})
		for _, c := range accesses {
			b.add(rank, c, call{op: "flush", peer: target})
		}
		b.add(rank, call{op: "unlock_all"})
	}
}

// modelAccess records what an access leaves, once all rounds have repeated it.
func (b *builder) modelAccess(access string, origin, target, block int) {
	times := (1 + rounds) * b.repeat
	var written, fetched int // as multiples of the origin's block
	switch access {
	case "get", "rget":
		b.receives(origin, block, target, block)
	case "put", "rput":
		written = 1
	case "compare_and_swap":
		written, fetched = 1, 1
	case "accumulate":
		written = times
	case "get_accumulate", "fetch_and_op":
		written, fetched = times, times-1
	}
	b.expect(b.window[target], block, origin, block, written)
	b.expect(b.recv[origin], block, origin, block, fetched)
}
