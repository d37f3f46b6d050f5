package check

// A rule is one kind of mistake: what happened, what forbids it, and what to do.
type rule struct{ title, law, mend string }

var (
	changedBuffer = &rule{
		"a send buffer changed before its operation completed",
		"a buffer must not be written until the program has seen its operation complete, even if the data has left (MPI 5.0, section 3.7.2).",
		"wait for the request before you write, or send a copy.",
	}
	changedResult = &rule{
		"a receive buffer was written before its operation completed",
		"a buffer that an operation fills must be left alone until the program has seen the operation complete (MPI 5.0, sections 3.7.2 and 12.3).",
		"wait for the request, or complete the access to the window, before you write.",
	}
	selfOverlap = &rule{
		"the layout of a receive overlaps itself",
		"a datatype that data is received into must not have overlapping entries, even if the message is shorter (MPI 5.0, section 5.1.11).",
		"compare its strides and displacements with the lengths of its blocks, and its extent with the count.",
	}
	overlap = &rule{
		"a receive buffer overlaps another buffer in use",
		"memory that a pending operation writes must not be part of any other buffer in use (MPI 5.0, section 3.7.2).",
		"wait for the first operation before you start the second, or give each its own memory.",
	}
	overlapInCall = &rule{
		"the buffers of one call overlap",
		"what a call receives into must share no byte with its other buffers, unless the call is in place (MPI 5.0, section 2.3).",
		"use separate memory, or the call's in-place form.",
	}
	typeMismatch = &rule{
		"a message is received as another type than it was sent",
		"the receive must name the same sequence of basic types as the send (MPI 5.0, section 3.3.1).",
		"use one element type on both sides, and convert the values afterwards.",
	}
	notReady = &rule{
		"a ready send arrived before its receive was posted",
		"a ready send may start only once its receive has been posted (MPI 5.0, section 3.4).",
		"use Send, or let the receiver post its Irecv and then tell the sender.",
	}
	uncompleted = &rule{
		"a request was never completed before Finalize",
		"a rank must complete or free every operation that it has started before it finalizes (MPI 5.0, section 11.2.2).",
		"pass the request to Wait or Waitall, after Cancel if it is no longer wanted.",
	}
	unseenError = &rule{
		"a request that failed to start was never waited for",
		"a rank must complete or free every operation that it has started before it finalizes (MPI 5.0, section 11.2.2).",
		"correct the call, and pass its request to Wait or Waitall, which return such errors.",
	}
	unreceived = &rule{
		"a message was never received before Finalize",
		"every message that is sent must be received before its receiver finalizes (MPI 5.0, section 11.2.2).",
		"receive it, or do not send it. If there is a receive, compare the ranks, tags and communicators.",
	}

	otherKind = &rule{
		"ranks call different collectives",
		"all ranks must start the same collectives on a communicator, in the same order (MPI 5.0, section 6.14).",
		"make the calls in one order everywhere; look for a branch that only some ranks take.",
	}
	otherForm = &rule{
		"a blocking collective meets a nonblocking one",
		"a nonblocking collective does not match a blocking one (MPI 5.0, section 6.12).",
		"use the nonblocking call on all ranks, followed by Wait where it is to block.",
	}
	otherRoot = &rule{
		"ranks disagree on the root of a collective",
		"collectives match by the order in which they start, and all ranks must name the same root (MPI 5.0, section 6.1).",
		"pass the same root everywhere. If there are several calls, start them in the same order.",
	}
	otherOp = &rule{
		"ranks disagree on the op of a reduction",
		"collectives match by the order in which they start, and all ranks must pass the same op (MPI 5.0, section 6.9.1).",
		"pass the same op everywhere. If there are several calls, start them in the same order.",
	}
	otherSize = &rule{
		"ranks disagree on the size of a collective's data",
		"in a collective, exactly as much must be sent as the receiver expects (MPI 5.0, section 6.1).",
		"agree on the lengths first, or use a call that does: BcastValue, GatherAlloc, SparseExchange.",
	}
	otherType = &rule{
		"ranks disagree on the type of a collective's data",
		"in a collective, senders and receivers must name the same sequence of basic types (MPI 5.0, section 6.1).",
		"use one element type on all ranks, and convert the values afterwards.",
	}
	skipped = &rule{
		"a rank finalizes without a collective that another has called",
		"all ranks of a communicator, file or window must make each of its collective calls (MPI 5.0, section 6.1).",
		"call it on every rank; look for an early return, or a loop whose length depends on the rank.",
	}
	concurrent = &rule{
		"two goroutines are in collectives at once",
		"a rank must order its collective calls on one communicator, file or window (MPI 5.0, section 11.6.2).",
		"make the calls from one goroutine, or give each goroutine its own Dup, file or window.",
	}

	conflictInFile = &rule{
		"two writes to a file overlap, and nothing orders them",
		"outside atomic mode, the outcome of concurrent writes to the same bytes is not defined (MPI 5.0, section 14.6.1).",
		"offsets count the view's etypes, which are bytes unless SetView says otherwise. If the overlap is meant, put a Sync between the writes.",
	}
	duringSplit = &rule{
		"a collective starts on a file between the Begin and the End of a split one",
		"a file allows no other collective call, split or not, until the split one has ended (MPI 5.0, section 14.4.5).",
		"call the End first, or use nonblocking calls such as IwriteAll, of which many may be pending.",
	}
	strayEnd = &rule{
		"the End of a split collective fits no Begin",
		"an End must be that of the file's pending Begin (MPI 5.0, section 14.4.5).",
		"pair each Begin with one End of the same name. A Begin that returns an error has none.",
	}
	noEnd = &rule{
		"a split collective had no End before Finalize",
		"a rank must complete every operation that it has started before it finalizes (MPI 5.0, section 11.2.2).",
		"call the End of the same name, and then close the file.",
	}
	splitAgainstWhole = &rule{
		"a split collective meets one that is not split",
		"a Begin matches only the same Begin on the other ranks (MPI 5.0, section 14.4.5).",
		"use the split form on all ranks, or on none.",
	}

	conflictInWindow = &rule{
		"two accesses to a window conflict",
		"an access that changes some bytes must be complete before another to them starts, unless both are accumulates (MPI 5.0, section 12.7).",
		"put a Fence between them, or a Flush and then a message; or take exclusive locks, or use accumulates for both.",
	}
	storeBesideGet = &rule{
		"a rank changes its part of a window while another reads it",
		"a store or a receive to a rank's part must not share an epoch with a get of the same bytes (MPI 5.0, section 12.7).",
		"put a Fence between them, or write to a second half of the window and swap the halves at each Fence.",
	}
	unlikeAccumulates = &rule{
		"two accumulates to the same bytes have different elements",
		"accumulates are atomic only for elements of one basic type at the same places (MPI 5.0, section 12.7.1).",
		"use one element type for those bytes, and compare the displacements with the window's unit.",
	}
	lockedAndExposed = &rule{
		"a window is locked while it is exposed",
		"a rank's part must not be under a lock during an exposure, be that of a Post or between fences (MPI 5.0, section 12.5.3).",
		"use one kind of synchronization at a time, and let all ranks meet before you change to another.",
	}
	falseNoCheck = &rule{
		"a lock asserts NoCheck, but another rank may hold one that conflicts",
		"with NoCheck, no other rank may hold or ask for a conflicting lock meanwhile (MPI 5.0, section 12.5.5).",
		"leave the assertion out, or order the epochs with a message or a barrier.",
	}
	oneSidedNoCheck = &rule{
		"only one of a Post and its Start asserts NoCheck",
		"a Start may assert NoCheck if and only if each matching Post does (MPI 5.0, section 12.5.5).",
		"assert it in both calls, or in neither.",
	}
	earlyStart = &rule{
		"a Start asserts NoCheck, but nothing puts it after its Post",
		"with NoCheck, the matching Posts must have returned before Start is called (MPI 5.0, section 12.5.5).",
		"leave the assertion out, or put a message or a barrier between the two.",
	}
	falseNoPut = &rule{
		"a window is updated in an epoch that asserts NoPut",
		"with NoPut, no put or accumulate may change the rank's part until the epoch ends (MPI 5.0, section 12.5.5).",
		"leave the assertion out on the target.",
	}
	falseNoStore = &rule{
		"a rank has stored to its part of a window, and asserts NoStore",
		"with NoStore, no store, get or receive may have changed the rank's part since the last synchronization (MPI 5.0, section 12.5.5).",
		"leave the assertion out.",
	}
	falseNoPrecede = &rule{
		"a Fence that completes accesses asserts NoPrecede",
		"with NoPrecede, the rank must have made no access since the Fence before (MPI 5.0, section 12.5.5).",
		"assert it only in a Fence that opens the first epoch of a series.",
	}
	otherPromise = &rule{
		"ranks disagree on the assertions of a Fence",
		"if one rank asserts NoPrecede or NoSucceed, all must (MPI 5.0, section 12.5.5).",
		"make these two assertions on all ranks, or on none.",
	}
	outsideEpoch = &rule{
		"a window is accessed outside an epoch",
		"an access must lie in an epoch that is open to its target (MPI 5.0, section 12.5).",
		"put it between two Fences, Lock and Unlock, LockAll and UnlockAll, or Start and Complete.",
	}
	outOfTurn = &rule{
		"a window is synchronized out of turn",
		"an epoch is closed by the call that pairs with its opening, before another kind opens or the window is freed (MPI 5.0, section 12.5).",
		"pair Fence with Fence, Lock with Unlock, LockAll with UnlockAll, Start with Complete, and Post with Wait.",
	}
	openEpoch = &rule{
		"an epoch of a window was never closed before Finalize",
		"a rank must complete every operation that it has started before it finalizes (MPI 5.0, section 11.2.2).",
		"end the epoch with Fence, Unlock, UnlockAll, Complete or Wait; look for an early return.",
	}
	changedOrigin = &rule{
		"the buffer of an access to a window changed before the access completed",
		"an origin buffer must not be written until a synchronization has completed its access, even if the data has left (MPI 5.0, section 12.3).",
		"call FlushLocal or end the epoch before you write, or give each access its own buffer.",
	}
)

// These are portability notes: Tutti allows what they describe.
var (
	sendToSelf = &rule{
		"a blocking send to the rank itself relies on buffering",
		"other MPIs may block a standard send until its receive is posted (MPI 5.0, section 3.5).",
		"use Sendrecv, or start the send with Isend, or post the receive first with Irecv.",
	}
	headToHead = &rule{
		"ranks that all send before they receive rely on buffering",
		"a standard send may block until its receive is posted, and a long one does (MPI 5.0, section 3.5).",
		"use Sendrecv, or start the sends with Isend, or post the receives first with Irecv.",
	}
	freedReceive = &rule{
		"a pending receive was freed",
		"an active receive should never be freed, as nothing then tells when its buffer has been filled (MPI 5.0, section 3.7.3).",
		"wait for it, after Cancel if it is no longer wanted.",
	}
	changedCounts = &rule{
		"a slice of counts, displacements or types changed while its collective was pending",
		"other MPIs may read these slices until the request completes or, if it is persistent, is freed (MPI 5.0, sections 6.12 and 6.13).",
		"leave them alone until then, or give each call its own.",
	}
	sharedMix = &rule{
		"a collective call on the shared file pointer overlaps another call on it",
		"other MPIs need not give such calls their places in the order in which they started (MPI 5.0, sections 14.4.4 and 14.4.5).",
		"complete the first call, with Wait or its End, before you start the second.",
	}
	openFile = &rule{
		"a file was never closed before Finalize",
		"other MPIs may lose what was written to a file that is still open (MPI 5.0, section 14.2.1).",
		"call Close on all its ranks.",
	}
)
