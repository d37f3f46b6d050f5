"""mpi4py's side of `go run ./bench -values`. Change it together with internal/bench/values.go.

Each argument is KERNEL:ENTRIES. For each, rank 0 prints the argument and the seconds of one alltoall.
"""

import sys
import time
from collections.abc import Callable

from mpi4py import MPI

Part = dict[str, int | str]

BUDGET = 0.2  # seconds
KERNELS: dict[str, Callable[[int], int | str]] = {
    "alltoallvalue-counts": lambda entry: entry % 1000,
    "alltoallvalue-texts": lambda entry: f"the text of entry {entry}",
}
world = MPI.COMM_WORLD


def part(kernel: str, source: int, dest: int, entries: int) -> Part:
    return {f"word{source}-{dest}-{i}": KERNELS[kernel](i) for i in range(entries)}


def loop(parts: list[Part], steps: int) -> tuple[float, list[Part]]:
    """Returns the slowest rank's time for so many steps, and what the last one received."""
    world.Barrier()
    start = time.perf_counter()
    for _ in range(steps):
        got = world.alltoall(parts)
    return world.allreduce(time.perf_counter() - start, MPI.MAX), got


def measure(kernel: str, entries: int) -> float:
    parts = [part(kernel, world.rank, dest, entries) for dest in range(world.size)]
    loop(parts, world.size)  # pays for connections and first use
    turns = 1
    while (seconds := loop(parts, turns * world.size)[0]) < BUDGET / 4:
        turns *= 2
    steps = (1 + int(turns * BUDGET / seconds)) * world.size
    seconds, got = loop(parts, steps)
    if got != [part(kernel, source, world.rank, entries) for source in range(world.size)]:
        print(f"rank {world.rank} received a wrong dictionary", file=sys.stderr)
        world.Abort(1)
    return seconds / steps


for spec in sys.argv[1:]:
    name, size = spec.split(":")
    figure = measure(name, int(size))
    if world.rank == 0:
        print(spec, figure, flush=True)
