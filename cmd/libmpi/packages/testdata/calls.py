"""A call or two from each chapter of the standard, through mpi4py."""

import numpy as np
from common import MPI, rank, show, size, world

after, before = (rank + 1) % size, (rank - 1) % size

show("objects", world.sendrecv({"from": rank}, after, source=before))

long, status = np.empty(1 << 18, np.int64), MPI.Status()
request = world.Isend(np.arange(long.size) * (rank + 1), after, tag=10 + rank)
world.Recv(long, MPI.ANY_SOURCE, MPI.ANY_TAG, status)
request.Wait()
show("long", (status.source, status.tag, status.Get_count(MPI.INT64_T), int(long.sum())))

column, got = MPI.DOUBLE.Create_vector(3, 1, 3).Commit(), np.empty(3)
world.Sendrecv([np.arange(9.0) + 10 * rank, 1, column], after, recvbuf=got, source=before)
column.Free()
show("column", got.tolist())

total = np.array([rank + 1.0, 1j * rank])
world.Allreduce(MPI.IN_PLACE, total)
show("sum", total.tolist())

blocks = np.empty(size * (size + 1) // 2, np.int32)
world.Alltoallv([np.repeat(10 * rank + np.arange(size, dtype=np.int32), rank + 1), [rank + 1] * size], [blocks, range(1, size + 1)])
show("blocks", blocks.tolist())


def append_digits(first: MPI.buffer, second: MPI.buffer, _: MPI.Datatype) -> None:
    a, b = np.frombuffer(first, np.int64), np.frombuffer(second, np.int64)
    b[0] = int(f"{a[0]}{b[0]}")


op, digits = MPI.Op.Create(append_digits, commute=False), np.array([rank + 1])
world.Scan(MPI.IN_PLACE, digits, op)
op.Free()
show("own op", int(digits[0]))

half = world.Split(rank % 2, -rank)
show("split", half.allgather(rank))
half.Free()

window = MPI.Win.Allocate(8, 8, comm=world)
counter = np.frombuffer(window.tomemory(), np.int64)
counter[0] = 0
window.Fence()
mine = np.array([10**rank])
for target in range(rank + 1):
    window.Accumulate(mine, target)
window.Fence()
show("window", int(counter[0]))
window.Free()

key = MPI.Comm.Create_keyval(copy_fn=lambda comm, key, value: value + 1)
world.Set_attr(key, rank)
copy = world.Dup()
show("attribute", copy.Get_attr(key))
copy.Free()
world.Delete_attr(key)
MPI.Comm.Free_keyval(key)

try:
    MPI.File.Open(world, "absent")
except MPI.Exception as error:
    show("error", error.Get_error_class() == MPI.ERR_NO_SUCH_FILE)
