"""Objects as bytes for another rank: a checkpoint in memory, and so as safe to read as one."""

from __future__ import annotations

import io
from typing import Any

from . import _archive, _loading
from ._contents import take_apart


def encoded(obj: Any) -> bytes:
    _archive.write(take_apart([obj], copy_arrays=False), stream := io.BytesIO())
    return stream.getvalue()


def decoded(data: bytes) -> Any:
    stream = io.BytesIO(data)
    stream.name = "the object that another rank sent"
    return _loading.read(stream).tree[0]
