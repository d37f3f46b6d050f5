"""Collective writes with h5py, which rank 0 then reads without MPI."""

import h5py
import numpy as np
from common import rank, size, world

whole = np.arange(100.0 * 301).reshape(100, 301)  # of the type in the file: HDF5 converts only in independent writes
rows = slice(100 * rank // size, 100 * (rank + 1) // size)
parts = {
    "rows": (rows, {}),
    "columns": (np.s_[:, rank::size], {}),
    "compressed": (rows, {"chunks": (16, 64), "compression": "gzip"}),  # ranks share chunks
}
with h5py.File("data.h5", "w", driver="mpio", comm=world) as file:
    for name, (part, options) in parts.items():
        dataset = file.create_dataset(name, whole.shape, "f8", **options)
        with dataset.collective:
            dataset[part] = whole[part]

world.Barrier()
if rank == 0:
    with h5py.File("data.h5") as file:
        for name in parts:
            got = file[name][:]
            print(f"{name}: sum {got.sum():.0f}, {np.count_nonzero(got != whole)} wrong")
