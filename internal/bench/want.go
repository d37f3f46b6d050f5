package bench

// undefined stands for an element to which MPI gives no value.
const undefined = -1

// value is element i of a rank's send buffer. It is never zero, it fits a
// byte, and sums of it are exact.
func value(rank, i int) float64 { return float64(1 + (i+i/251+17*rank)%251) }

// Each function below gives element i of the receive buffer after a loop,
// whose last root is always the last rank.

func fromPeer(p place, i int) float64         { return value(p.peer(), i) }
func fromFirst(_ place, i int) float64        { return value(0, i) }
func gathered(p place, i int) float64         { return value(i/p.n, i%p.n) }
func repeatedToSecond(p place, i int) float64 { return toSecond(p, i%p.n) }

func own(p place, i int) float64         { return value(p.rank, i) }
func fromLeft(p place, i int) float64    { return value(p.left(), i) }
func fromSides(p place, i int) float64   { return value(p.neighbor(i/p.n+1), i) }
func counted(p place, _ int) float64     { return float64(p.steps) }
func accumulated(p place, i int) float64 { return float64(p.steps) * fromPeer(p, i) }

func served(p place, i int) float64 {
	if client := i / p.n; client == 0 || p.rank != 0 && p.rank != client {
		return 0
	}
	return gathered(p, i)
}

func ghosts(p place, i int) float64 {
	if i%edge != edge-1 {
		return 0
	}
	return fromPeer(p, i-(edge-2))
}

func evenFromPeer(p place, i int) float64 {
	if i%2 != 0 {
		return 0
	}
	return fromPeer(p, i)
}

func toSecond(p place, i int) float64 {
	if p.rank != 1 {
		return 0
	}
	return value(0, i)
}

func fromLastOther(p place, i int) float64 {
	if p.rank == p.size-1 {
		return value(p.size-2, i)
	}
	return value(p.size-1, i)
}

func scattered(p place, i int) float64     { return value(p.size-1, p.rank*p.n+i) }
func transposed(p place, i int) float64    { return value(i/p.n, p.rank*p.n+i%p.n) }
func summed(p place, i int) float64        { return sum(p.size, i) }
func summedBlock(p place, i int) float64   { return sum(p.size, p.rank*p.n+i) }
func summedThrough(p place, i int) float64 { return sum(p.rank+1, i) }

func summedBefore(p place, i int) float64 {
	if p.rank == 0 {
		return undefined
	}
	return sum(p.rank, i)
}

// sum adds element i of the first so many ranks.
func sum(ranks, i int) float64 {
	total := 0.0
	for rank := range ranks {
		total += value(rank, i)
	}
	return total
}
