package program

import "math/rand/v2"

const (
	rounds      = 10
	tagsPerStep = 8

	// stepCost is about how many microseconds a step should take. Each is repeated to
	// fill that by a rough model that knows no library, so that no kind outweighs the rest.
	stepCost              = 80.0
	doublesPerMicrosecond = 500
)

// A pattern writes one step. It runs to its end on all ranks once all have begun it,
// whether or not sends are buffered, and leaves no message behind. So no sequence of them deadlocks.
type pattern func(b *builder)

// families gives how many steps of a program come from each list of patterns.
var families = []struct {
	steps    int
	patterns []pattern
}{
	{20, []pattern{roundTrip, shift, halo, halo, persistentHalo, readyShift, server, probedShift}},
	{16, []pattern{allreduce, allreduce, allreduce, rooted, rooted, everyToEvery, everyToEvery, prefix, barrier, overlapped, overlapped, neighbors, newComm}},
	{8, []pattern{oneSided}},
	{4, []pattern{independentFile, collectiveFile, sharedPointer}},
}

// Generate returns the program of a seed, for two ranks or more.
func Generate(seed, ranks int) *Program {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	var patterns []pattern
	for _, f := range families {
		for range f.steps {
			patterns = append(patterns, f.patterns[random.IntN(len(f.patterns))])
		}
	}
	random.Shuffle(len(patterns), func(i, j int) { patterns[i], patterns[j] = patterns[j], patterns[i] })

	p := &Program{Ranks: ranks, Rounds: rounds}
	for i, write := range patterns {
		b := &builder{random: random, ranks: ranks, tag: i * tagsPerStep}
		b.Step = Step{comm: random.IntN(commCount), resource: "none", stride: 1, parts: make([]part, ranks)}
		b.n = b.length()
		write(b)
		for rank := range b.parts {
			b.parts[rank].checksum = checksum(b.recv[rank], b.window[rank])
		}
		p.Steps = append(p.Steps, b.Step)
	}
	return p
}

// A builder is a step being written, with a model of what its buffers will hold.
type builder struct {
	Step
	random       *rand.Rand
	ranks        int
	tag          int         // the first of those that no other step uses
	recv, window [][]float64 // by rank
}

// length is the doubles in a message: mostly few, and sometimes up to 256 KiB.
func (b *builder) length() int {
	var power int
	switch percent := b.random.IntN(100); {
	case percent < 65:
		power = b.random.IntN(4)
	case percent < 88:
		power = 4 + b.random.IntN(6)
	default:
		power = 10 + b.random.IntN(5)
	}
	return 1<<power + b.random.IntN(1<<power)
}

func (b *builder) pick(words ...string) string { return words[b.random.IntN(len(words))] }
func (b *builder) oneIn(n int) bool            { return b.random.IntN(n) == 0 }
func (b *builder) left(rank int) int           { return (rank + b.ranks - 1) % b.ranks }
func (b *builder) right(rank int) int          { return (rank + 1) % b.ranks }

// maybeStrided gives some steps a derived type.
func (b *builder) maybeStrided() {
	if b.oneIn(4) {
		b.stride = 2
	}
}

// begin fixes the step's sizes, given the microseconds that its calls take with no data.
func (b *builder) begin(kind string, blocks int, latency float64) {
	cost := func() float64 { return latency + float64(blocks*b.span())/doublesPerMicrosecond }
	for b.n > 1 && cost() > 2*stepCost {
		b.n /= 2
	}
	b.Kind, b.blocks = kind, blocks
	if b.stride > 1 {
		b.Kind += "/strided"
	}
	b.repeat = max(1, int(stepCost*(0.5+b.random.Float64())/cost()))
	for range b.ranks {
		b.recv = append(b.recv, make([]float64, blocks*b.span()))
		b.window = append(b.window, make([]float64, blocks*b.span()))
	}
}

func (b *builder) add(rank int, calls ...call) {
	b.parts[rank].calls = append(b.parts[rank].calls, calls...)
}

func (b *builder) addSetup(rank int, calls ...call) {
	b.parts[rank].setup = append(b.parts[rank].setup, calls...)
}

func (b *builder) addToAll(calls ...call) {
	for rank := range b.ranks {
		b.add(rank, calls...)
	}
}

// expect adds to a block of the model so many times a block of a rank's send buffer.
func (b *builder) expect(buffer []float64, block, sender, senderBlock, times int) {
	for i := 0; i < b.span(); i += b.stride {
		buffer[block*b.span()+i] += float64(times) * value(sender, senderBlock*b.span()+i)
	}
}

// receives records that a block of a rank's receive buffer gets a block of the sender's.
func (b *builder) receives(rank, block, sender, senderBlock int) {
	b.expect(b.recv[rank], block, sender, senderBlock, 1)
}

// receivesSum records that a block gets the sum of a block of the first so many ranks.
func (b *builder) receivesSum(rank, block, ranks, senderBlock int) {
	for sender := range ranks {
		b.receives(rank, block, sender, senderBlock)
	}
}
