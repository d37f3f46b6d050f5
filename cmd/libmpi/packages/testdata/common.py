"""What the Python programs share. Each rank prints the first word of its library's version."""

from mpi4py import MPI

world = MPI.COMM_WORLD
rank, size = world.rank, world.size
print(f"rank {rank} of {size} on {MPI.Get_library_version().split()[0]}", flush=True)


def show(name: str, value: object) -> None:
    """Prints what all ranks have, in one line."""
    values = world.gather(value)
    if rank == 0:
        print(f"{name}: {values}", flush=True)
