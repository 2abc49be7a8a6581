"""The safetensors format: a header's length, the header in JSON, and the arrays' bytes."""

from __future__ import annotations

import json
from typing import IO, Any

import numpy as np

from .._core import dtypes
from .._core.access import dtype_of, value_of
from .._core.dispatch.convert import from_host
from .._core.tensor import Tensor
from ._buffers import Source, byte_count, bytes_of
from ._errors import Refusal

_DTYPES = {
    "BOOL": dtypes.BOOL,
    "BF16": dtypes.BFLOAT16,
    "C64": dtypes.COMPLEX64,
    "F8_E4M3": dtypes.as_numpy("float8_e4m3fn"),
    "F8_E5M2": dtypes.as_numpy("float8_e5m2"),
    **{f"F{8 * size}": np.dtype(f"f{size}") for size in (2, 4, 8)},
    **{f"{kind.upper()}{8 * size}": np.dtype(f"{kind}{size}") for kind in "iu" for size in (1, 2, 4, 8)},
}
_CODES = {dtype: code for code, dtype in _DTYPES.items()}
_METADATA = "__metadata__"


def recognises(head: bytes) -> bool:
    return head[4:9] == b"\0\0\0\0{"


def read(source: Source) -> dict[str, Tensor]:
    header = json.loads(source.take(int.from_bytes(source.take(8), "little")))
    header.pop(_METADATA, None)
    tensors, position = {}, 0
    for key, entry in sorted(header.items(), key=lambda item: item[1]["data_offsets"]):
        if entry["dtype"] not in _DTYPES:
            raise Refusal(f"its tensor {key!r} has the dtype {entry['dtype']}, which Paddle does not have")
        shape, dtype = entry["shape"], _DTYPES[entry["dtype"]]
        end = position + byte_count(shape, dtype)
        if entry["data_offsets"] != [position, end]:
            raise Refusal(f"it is damaged: the offsets of {key!r} do not fit its shape and its neighbours")
        tensors[key], position = from_host(source.take_array(shape, dtype)), end
    return {key: tensors[key] for key in header}


def write(state: Any, stream: IO[bytes]) -> None:
    if not isinstance(state, dict):
        raise ValueError(f"safetensors holds a dict of tensors, not a {type(state).__name__}.")
    for key, item in state.items():
        if not isinstance(key, str) or key == _METADATA or not isinstance(item, Tensor):
            raise ValueError(f"safetensors holds tensors under string keys; {key!r} is a {type(item).__name__}.")
        if dtype_of(item) not in _CODES:
            raise ValueError(f"safetensors cannot hold {key!r}, whose dtype is {item.dtype}.")
    # The widest first, so that each is aligned for readers that map the file.
    values = sorted(
        ((key, value_of(item)) for key, item in state.items()), key=lambda pair: -pair[1].dtype.itemsize
    )
    header, position = dict.fromkeys(state), 0
    for key, value in values:
        end = position + byte_count(value.shape, value.dtype)
        header[key] = {"dtype": _CODES[value.dtype], "shape": value.shape, "data_offsets": [position, end]}
        position = end
    text = json.dumps(header, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 8)
    stream.write(len(text).to_bytes(8, "little") + text)
    for _, value in values:
        stream.write(bytes_of(value.numpy()).data)
