"""An object taken apart into a JSON structure and a list of arrays, and put together again.

In the structure, None, booleans, strings and ordinary numbers stand for themselves. Anything else is a list
that starts with a tag. The tags are part of the file format.
"""

from __future__ import annotations

import collections
import io
import math
import pickle
import struct
from collections.abc import Callable
from typing import Any, NamedTuple

import jax
import numpy as np

from .._core import dtypes
from .._core.access import value_of
from .._core.ir.value import Value
from .._core.random import GeneratorState
from .._core.tensor import ElementCount, Size, Tensor, wrap
from ..nn import Layer
from . import _pickle_reader, _rebuilding
from ._buffers import Source
from ._errors import MAX_DEPTH, Refusal, too_deep

_COLLECTIONS: dict[str, type] = {
    "list": list,
    "tuple": tuple,
    "set": set,
    "frozenset": frozenset,
    "size": Size,
}
_MAPPINGS: dict[str, type] = {
    "dict": dict,
    "ordered_dict": collections.OrderedDict,
    "counter": collections.Counter,
}
_TAGS = {kind: tag for tag, kind in (_COLLECTIONS | _MAPPINGS).items()}
_FACTORIES = {kind.__name__: kind for kind in (list, dict, set, int, float, str)}
_DTYPES = {dtype.name: dtype for dtype in dtypes.PUBLIC}
_PLAIN_KINDS = "biufcSUMm"
# Inside a pickled object these keep their own tags, as a pickle of them would need trust.
_OWN_LEAVES = (Size, ElementCount, GeneratorState, dtypes.dtype, range)


def _held(tensor: Any) -> Any:
    """A parameter of a Program keeps its value in the scope."""
    return tensor.get_value() if hasattr(tensor, "get_value") else tensor


class Contents(NamedTuple):
    structure: Any
    arrays: list[Value]


def dtype_name(dtype: np.dtype) -> str:
    return dtype.name if dtype in dtypes.PUBLIC else dtype.str


def named_dtype(name: str) -> np.dtype:
    dtype = _DTYPES[name] if name in _DTYPES else np.dtype(name)
    if not _is_plain(dtype):
        raise Refusal(f"it is damaged: {name!r} is not a dtype of plain data")
    return dtype


def _is_plain(dtype: np.dtype) -> bool:
    return dtype in dtypes.PUBLIC or dtype.kind in _PLAIN_KINDS


def take_apart(obj: Any, *, copy_arrays: bool) -> Contents:
    """Later writes to tensors and containers never reach the result; with `copy_arrays`, nor do NumPy's."""
    encoder = _Encoder(copy_arrays)
    return Contents(encoder.encode(obj, 0), encoder.arrays)


def put_together(contents: Contents, *, trusted: bool) -> Any:
    decoder = _Decoder(contents.arrays, trusted)
    tree = decoder.decode(contents.structure, 0)
    return _rebuilding.finished(tree) if decoder.has_stand_ins else tree


def _refuse_layer(obj: Any) -> None:
    if isinstance(obj, Layer):
        raise ValueError(f"A Layer ({type(obj).__name__}) cannot be saved; save its state_dict().")


class _Encoder:
    def __init__(self, copy_arrays: bool) -> None:
        self.arrays: list[Value] = []
        self._copy_arrays = copy_arrays
        self._positions: dict[Value, int] = {}

    def _store(self, value: Value) -> int:
        if value not in self._positions:  # tied weights are stored once
            value.get()
            self._positions[value] = len(self.arrays)
            self.arrays.append(value)
        return self._positions[value]

    def _store_bytes(self, data: bytes) -> int:
        return self._store(Value(np.frombuffer(data, np.uint8)))

    def _each(self, items: Any, depth: int) -> list[Any]:
        if depth >= MAX_DEPTH:
            raise ValueError(f"This object cannot be saved: {too_deep()}.")
        if isinstance(items, dict):
            items = [part for pair in items.items() for part in pair]
        return [self.encode(item, depth + 1) for item in items]

    def encode(self, obj: Any, depth: int) -> Any:
        kind = type(obj)
        if obj is None or kind in (bool, str):
            return obj
        if kind in (int, ElementCount):
            return int(obj) if obj.bit_length() < 64 else ["int", hex(obj)]
        if kind is float:
            return obj if math.isfinite(obj) else ["float", struct.pack(">d", obj).hex()]
        if isinstance(obj, Tensor):
            if obj.is_dist() and jax.process_count() > 1 and not value_of(obj).get().is_fully_replicated:
                raise ValueError(
                    f"{obj.name} is split among ranks, and paddle.save waits for no other rank. Have every rank "
                    "call paddle.distributed.save_state_dict, or unshard_dtensor first."
                )
            return ["tensor", self._store(value_of(_held(obj))), obj.name]
        if kind in _TAGS:
            return [_TAGS[kind], self._each(obj, depth)]
        if kind is collections.defaultdict and obj.default_factory in _FACTORIES.values():
            return ["default_dict", self._each(obj, depth), obj.default_factory.__name__]
        if kind is collections.deque:
            return ["deque", self._each(obj, depth), obj.maxlen]
        if kind is complex:
            return ["complex", struct.pack(">dd", obj.real, obj.imag).hex()]
        if kind in (bytes, bytearray):
            return [kind.__name__, self._store_bytes(bytes(obj))]
        if kind is range:
            return ["range", obj.start, obj.stop, obj.step]
        if kind is GeneratorState:
            return ["generator_state", *map(int, obj)]
        if kind is dtypes.dtype:
            return ["dtype", obj._numpy.name]
        if (kind in (np.ndarray, np.memmap) or isinstance(obj, jax.Array)) and _is_plain(obj.dtype):
            return ["array", self._store(Value(np.array(obj) if self._copy_arrays else np.asarray(obj)))]
        if isinstance(obj, np.generic) and _is_plain(obj.dtype):
            return ["scalar", self._store(Value(np.array(obj)))]
        return ["pickle", self._store_bytes(self._pickled(obj)), f"{kind.__module__}.{kind.__qualname__}"]

    def _pickled(self, obj: Any) -> bytes:
        encode = self.encode

        class Pickler(pickle.Pickler):
            def persistent_id(self, part: Any) -> Any:
                _refuse_layer(part)
                return encode(part, 0) if isinstance(part, Tensor) or type(part) in _OWN_LEAVES else None

        stream = io.BytesIO()
        try:
            Pickler(stream, protocol=4).dump(obj)
        except (pickle.PicklingError, TypeError, AttributeError) as error:
            error.add_note(f"paddle.save cannot store this {type(obj).__name__}; nothing was written.")
            raise
        return stream.getvalue()


class _Decoder:
    def __init__(self, arrays: list[Value], trusted: bool) -> None:
        self._arrays, self._trusted = arrays, trusted
        self.has_stand_ins = self._is_in_pickle = False

    def _rebuilt(self, data: np.ndarray, depth: int) -> Any:
        unpickler = _pickle_reader.Unpickler(Source(io.BytesIO(data.data)), trusted=False)
        unpickler.persistent_load = lambda part: self.decode(part, depth)  # type: ignore[assignment]
        self.has_stand_ins = self._is_in_pickle = True
        found = unpickler.load()
        self._is_in_pickle = False
        return found

    def _each(self, items: list[Any], depth: int) -> list[Any]:
        if depth >= MAX_DEPTH:
            raise too_deep()
        return [self.decode(item, depth + 1) for item in items]

    def _pairs(self, items: list[Any], depth: int) -> dict[Any, Any]:
        parts = self._each(items, depth)
        return dict(zip(parts[::2], parts[1::2], strict=True))

    def decode(self, node: Any, depth: int) -> Any:
        match node:
            case None | bool() | int() | float() | str():
                return node
            case ["tensor", int(position), str(name)] if self._arrays[position].dtype in dtypes.PUBLIC:
                tensor = wrap(self._arrays[position])
                tensor.name = name
                return tensor
            case [str(tag), list(items)] if tag in _COLLECTIONS:
                return _COLLECTIONS[tag](self._each(items, depth))
            case [str(tag), list(items)] if tag in _MAPPINGS:
                return _MAPPINGS[tag](self._pairs(items, depth))
            case ["default_dict", list(items), str(factory)]:
                return collections.defaultdict(_FACTORIES[factory], self._pairs(items, depth))
            case ["deque", list(items), limit]:
                return collections.deque(self._each(items, depth), limit)
            case ["array", int(position)]:
                return self._arrays[position].numpy()
            case ["scalar", int(position)]:
                return self._arrays[position].numpy()[()]
            case ["bytes", int(position)]:
                return self._arrays[position].numpy().tobytes()
            case ["bytearray", int(position)]:
                return bytearray(self._arrays[position].numpy().data)
            case ["int", str(digits)]:
                return int(digits, 16)
            case ["float", str(bits)]:
                return struct.unpack(">d", bytes.fromhex(bits))[0]
            case ["complex", str(bits)]:
                return complex(*struct.unpack(">dd", bytes.fromhex(bits)))
            case ["range", int(start), int(stop), int(step)]:
                return range(start, stop, step)
            case ["generator_state", int(seed), int(draws)]:
                return GeneratorState(seed, draws)
            case ["dtype", str(name)]:
                return dtypes.PUBLIC[_DTYPES[name]]
            case ["pickle", int(position), str()] if not self._is_in_pickle:
                if not self._trusted:
                    return self._rebuilt(self._arrays[position].numpy(), depth)
                return _unpickled(self._arrays[position].numpy(), lambda part: self.decode(part, depth))
        raise Refusal(f"it is damaged: its manifest has the entry {node!r:.60}")


def _unpickled(data: np.ndarray, decode: Callable[[Any], Any]) -> Any:
    class Unpickler(pickle.Unpickler):
        def persistent_load(self, node: Any) -> Any:
            return decode(node)

    try:
        return Unpickler(io.BytesIO(data.data)).load()
    except (ImportError, AttributeError) as error:
        raise Refusal(f"it holds an object whose class cannot be found ({error})") from error
