"""Messages from a worker. Large arrays go through an anonymous memory file rather than through the socket.

The file has no name, so it cannot be left behind, and the worker need not wait for the message to be read.
"""

import io
import os
import pickle
import socket
import tempfile
from multiprocessing.connection import Connection
from typing import Any, BinaryIO

import numpy as np

from .._core.access import array_of
from .._core.dispatch.convert import from_host
from .._core.tensor import Tensor

_LARGE_BYTES = 1 << 14
_ALIGNMENT = 64


class _Pickler(pickle.Pickler):
    def reducer_override(self, obj: Any) -> Any:
        return (from_host, (array_of(obj),)) if isinstance(obj, Tensor) else NotImplemented


def _memory_file() -> BinaryIO:
    if hasattr(os, "memfd_create"):
        return open(os.memfd_create("paddle_jax_batch"), "w+b")
    return tempfile.TemporaryFile()


def _socket_of(connection: Connection) -> socket.socket:
    duplicate = socket.socket(fileno=os.dup(connection.fileno()))
    duplicate.setblocking(True)  # a default timeout would otherwise unblock the connection too
    return duplicate


def send(connection: Connection, message: Any, shared_memory: bool) -> None:
    """Nothing is sent if the message cannot be pickled or stored."""
    large: list[memoryview] = []

    def stays_inline(buffer: pickle.PickleBuffer) -> bool:
        if not shared_memory or buffer.raw().nbytes < _LARGE_BYTES:
            return True
        large.append(buffer.raw())
        return False

    pickled = io.BytesIO()
    _Pickler(pickled, protocol=5, buffer_callback=stays_inline).dump(message)
    header = pickled.getvalue(), [each.nbytes for each in large]
    if not large:
        connection.send(header)
        return
    with _memory_file() as file, _socket_of(connection) as channel:
        file.writelines(large)
        file.seek(0)
        connection.send(header)
        # From Python 3.14 on, `multiprocessing` would wait for a receipt, in the stream that brings the requests.
        socket.send_fds(channel, [b"."], [file.fileno()])


def _aligned(size: int) -> np.ndarray:
    """Memory that XLA's CPU back end can read where it lies."""
    raw = np.empty(size + _ALIGNMENT, np.uint8)
    return raw[-raw.ctypes.data % _ALIGNMENT :][:size]


def _received_file(connection: Connection) -> io.BufferedReader:
    with _socket_of(connection) as channel:
        marker, descriptors, *_ = socket.recv_fds(channel, 1, 1)
    if not marker:
        raise EOFError
    if not descriptors:
        raise RuntimeError("A DataLoader batch was lost, for this process has too many open files.")
    return open(descriptors[0], "rb")


def receive(connection: Connection) -> Any:
    pickled, sizes = connection.recv()
    buffers = list(map(_aligned, sizes))
    if buffers:
        with _received_file(connection) as file:
            for buffer in buffers:
                file.readinto(buffer.data)
    return pickle.loads(pickled, buffers=buffers)
