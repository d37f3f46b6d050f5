"""NumPy's side of TestNumPy. Usage: peer.py check|write FOLDER"""

import itertools
import os
import sys

import numpy as np
from numpy.lib import format as npy_format


def particles(align: bool) -> np.ndarray:
    mark = np.dtype([("Level", "i1"), ("Time", "f4")], align=align)
    fields = [("id", "i2"), ("Pos", "f8", (3,)), ("Alive", "?"), ("Marks", mark, (2,)), ("Phase", "c8"), ("Kind", "u1")]
    rows = [(i - 3, (i, i / 2, -i), i % 2 == 0, [(i, 1.5), (-1, i)], i + 2j, 200 + i) for i in range(10)]
    return np.array(rows, np.dtype(fields, align=align)).reshape(5, 2)


def arrays(align: bool) -> dict[str, np.ndarray]:
    """The arrays of numpy_test.go. If align is set, their structs are padded as in C and Go."""
    names = [f"{kind}{bits}" for kind in ("int", "uint") for bits in (8, 16, 32, 64)] + ["float32", "float64"]
    made = {name: (4 * np.arange(30) - 7).astype(name).reshape(5, 2, 3) for name in names}
    made |= {name: (np.arange(5) - 1.5j).astype(name) for name in ("complex64", "complex128")}
    made["bool"] = np.arange(5) % 3 == 0
    made["float16"] = (np.arange(20) / 7).astype("float16").reshape(5, 4)
    made["particles"] = particles(align)
    made["unicode"] = np.array([(i, -i) for i in range(5)], np.dtype([("Température", "f4"), ("温度", "f2")], align=align))
    return made


def check() -> None:
    for name, want in arrays(align=True).items():
        for mode in (None, "r"):
            got = np.load(f"{name}.npy", mmap_mode=mode)
            assert got.dtype == want.dtype and got.dtype.itemsize == want.dtype.itemsize, (name, got.dtype, want.dtype)
            assert got.shape == want.shape and (got == want).all(), (name, got, want)
    assert np.load("particles.npy").dtype.itemsize > particles(align=False).dtype.itemsize


def write() -> None:
    for align, version, byte_order, order in itertools.product((False, True), (1, 2, 3), "<>", "CF"):
        for name, array in arrays(align).items():
            if align and not array.dtype.names or order == "F" and array.ndim == 1:
                continue  # the same file as another
            if name == "unicode" and version < 3:
                array = array.astype(np.dtype([("température", "f4"), ("f1", "f2")], align=align))  # which Latin-1 can hold
            with open(f"{name}-{align}-{version}-{ord(byte_order)}-{order}.npy", "wb") as file:
                npy_format.write_array(file, array.astype(array.dtype.newbyteorder(byte_order), order=order), (version, 0))
    np.save("scalar", 2.5)
    np.save("empty", np.zeros((0, 3)))
    np.save("unnamed", np.array([(1, 2.5)], "i1,f4"))
    np.save("titled", np.array([(1, 2.5)], {"names": ["level", "time"], "formats": ["i1", "f4"], "titles": ["How high", "When"], "offsets": [2, 8], "itemsize": 20}))
    np.save("objects", np.array([{}, None]))
    np.save("strings", ["a", "bc"])
    np.save("dates", np.array(["2000-01-01"], "datetime64[D]"))
    np.save("long", np.zeros(2, np.longdouble))
    np.savez("archive", a=np.zeros(2))


if __name__ == "__main__":
    os.chdir(sys.argv[2])
    {"check": check, "write": write}[sys.argv[1]]()
