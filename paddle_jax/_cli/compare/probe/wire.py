"""What real Paddle sends: a line of JSON and then raw numbers, so that nothing is unpickled."""

from __future__ import annotations

import enum
import json
from typing import IO, Any, NamedTuple

import numpy as np


class Kind(str, enum.Enum):  # noqa: UP042
    """Each value is how a report names it. All are compared, but for the first two."""

    GIVEN = "random values"
    BATCH = "batch"
    WEIGHTS = "weights"
    INPUT = "input"
    OUTPUT = "output"
    READ = "value"
    LOSS = "loss"
    FLOW = "gradient in passing"
    GRADIENT = "gradient"
    UPDATE = "update"
    END = "end"


class Array(NamedTuple):
    # Paddle's name for the dtype. The elements of one that NumPy lacks come as float32.
    dtype: str
    elements: np.ndarray


class Message(NamedTuple):
    kind: Kind
    key: str
    # Its place in the stream.
    number: int
    # What the script was doing, and at which line.
    doing: str
    # None stands for a gradient that there is not.
    arrays: dict[str, Array | None]

    @property
    def size(self) -> int:
        return sum(each.elements.nbytes for each in self.arrays.values() if each) + 1000


def dtype_of(tensor: Any) -> str:
    return str(tensor.dtype).rpartition(".")[2].lower()


def array_of(tensor: Any) -> Array:
    dtype = dtype_of(tensor)
    is_foreign = dtype == "bfloat16" or dtype.startswith("float8")
    return Array(dtype, np.asarray((tensor.detach().astype("float32") if is_foreign else tensor).numpy()))


def write(stream: IO[bytes], message: Message) -> None:
    layout = {
        name: each and [each.dtype, each.elements.dtype.str, each.elements.shape]
        for name, each in message.arrays.items()
    }
    stream.write(json.dumps([*message[:-1], layout]).encode() + b"\n")
    for each in filter(None, message.arrays.values()):
        stream.write(each.elements.tobytes())
    stream.flush()


def read(stream: IO[bytes]) -> Message:
    """Raises EOFError once the other side has ended."""
    line = stream.readline()
    if not line.endswith(b"\n"):
        raise EOFError
    kind, key, number, doing, layout = json.loads(line)
    arrays: dict[str, Array | None] = dict.fromkeys(layout)
    for name, (dtype, storage, shape) in ((name, each) for name, each in layout.items() if each):
        size = int(np.prod(shape)) * np.dtype(storage).itemsize
        data = stream.read(size)
        if len(data) < size:
            raise EOFError
        arrays[name] = Array(dtype, np.frombuffer(data, storage).reshape(shape))
    return Message(Kind(kind), key, number, doing, arrays)
