"""An object taken apart into a JSON structure and a list of arrays, and put together again.

In the structure, None, booleans, strings and ordinary numbers stand for themselves. Anything else is a list
that starts with a tag. The tags are part of the file format.
"""

from __future__ import annotations

import collections
import functools
import io
import math
import pickle
import struct
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeAlias

import jax
import numpy as np

from .._core import dtypes
from .._core.access import value_of
from .._core.ir.value import Value
from .._core.random import GeneratorState
from .._core.tensor import ElementCount, Size, Tensor, wrap
from ..nn import Layer
from . import _pickle_reader, _rebuilding, _trees
from ._buffers import Source
from ._errors import MAX_DEPTH, Refusal, too_deep

# A part of the structure.
Node: TypeAlias = Any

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
    structure: Node
    arrays: list[Value]
    # Only for writing: the keys and values in turn, if Paddle would take the object for a state dict.
    state_items: list[Node] | None = None
    tensor_dtypes: frozenset[np.dtype] = frozenset()


@functools.lru_cache(maxsize=64)
def dtype_name(dtype: np.dtype) -> str:
    return dtype.name if dtype in dtypes.PUBLIC else dtype.str


@functools.lru_cache(maxsize=64)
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
    structure, items = encoder.encode(obj, 0), None
    if _trees.is_state_dict(obj):
        items = encoder.encode(dict(obj), 0)[1] if structure[0] == "pickle" else structure[1]
    return Contents(structure, encoder.arrays, items, frozenset(encoder.tensor_dtypes))


def children(node: list[Node]) -> Iterator[tuple[str, Node]]:
    """What a node holds besides plain values, each under its key, or else its name or position."""
    if node[0] in (*_MAPPINGS, "default_dict"):
        for position, (key, item) in enumerate(zip(node[1][::2], node[1][1::2])):
            if type(item) is list:
                yield str(position if type(key) is list else key), item
    elif node[0] in (*_COLLECTIONS, "deque"):
        yield from ((str(position), item) for position, item in enumerate(node[1]) if type(item) is list)
    elif node[0] == "pickle":
        for position, item in enumerate(node[3:]):
            if type(item) is list:
                yield item[2] if item[0] == "tensor" else str(position), item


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
        self.tensor_dtypes: set[np.dtype] = set()
        self._positions: dict[Value, int] = {}
        self._values: dict[int, tuple[object, Value]] = {}

    def _store(self, value: Value) -> int:
        if value not in self._positions:  # tied weights are stored once
            value.get()
            self._positions[value] = len(self.arrays)
            self.arrays.append(value)
        return self._positions[value]

    def _store_array(self, array: np.ndarray | jax.Array) -> int:
        if id(array) not in self._values:
            self._values[id(array)] = array, Value(np.array(array) if self._copy_arrays else np.asarray(array))
        return self._store(self._values[id(array)][1])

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
            value = value_of(_held(obj))
            self.tensor_dtypes.add(value.dtype)
            return ["tensor", self._store(value), obj.name]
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
            return ["array", self._store_array(obj)]
        if isinstance(obj, np.generic) and _is_plain(obj.dtype):
            return ["number", dtype_name((array := np.array(obj)).dtype), array.tobytes().hex()]
        data, leaves = self._pickled(obj)
        return ["pickle", self._store_bytes(data), f"{kind.__module__}.{kind.__qualname__}", *leaves]

    def _pickled(self, obj: Any) -> tuple[bytes, list[Node]]:
        """The pickle's persistent ids are positions in the list."""
        encode, leaves = self.encode, list[Node]()
        known: dict[int, tuple[int, object]] = {}

        class Pickler(pickle.Pickler):
            def persistent_id(self, part: Any) -> int | None:
                _refuse_layer(part)
                is_array = type(part) is np.ndarray and part.flags.c_contiguous and _is_plain(part.dtype)
                if not (is_array or isinstance(part, Tensor) or type(part) in _OWN_LEAVES):
                    return None
                if id(part) not in known:
                    known[id(part)] = len(leaves), part
                    leaves.append(encode(part, 0))
                return known[id(part)][0]

        stream = io.BytesIO()
        try:
            Pickler(stream, protocol=4).dump(obj)
        except (pickle.PicklingError, TypeError, AttributeError) as error:
            error.add_note(f"paddle.save cannot store this {type(obj).__name__}; nothing was written.")
            raise
        return stream.getvalue(), leaves


class _Decoder:
    def __init__(self, arrays: list[Value], trusted: bool) -> None:
        self._arrays, self._trusted = arrays, trusted
        self.has_stand_ins = self._is_in_pickle = False
        self._taken: set[int] = set()

    def _array(self, position: int) -> np.ndarray:
        array = self._arrays[position].numpy()
        if position in self._taken:
            return array.copy()
        self._taken.add(position)
        return array

    def _object(self, data: np.ndarray, leaves: list[Node], depth: int) -> Any:
        leaf = functools.cache(lambda position: self.decode(leaves[position], depth))

        def decode(key: Any) -> Any:
            return leaf(key) if leaves else self.decode(key, depth)  # in version 1, the id is the node

        if self._trusted:
            return _unpickled(data, decode)
        unpickler = _pickle_reader.Unpickler(Source(io.BytesIO(data.data)), trusted=False)
        unpickler.persistent_load = decode  # type: ignore[assignment]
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
                return self._array(position)
            case ["number", str(dtype), str(bits)]:
                return np.frombuffer(bytes.fromhex(bits), named_dtype(dtype)).reshape(())[()]
            case ["scalar", int(position)]:  # in version 1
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
            case ["pickle", int(position), str(), *leaves] if not self._is_in_pickle:
                return self._object(self._arrays[position].numpy(), leaves, depth)
        raise Refusal(f"it is damaged: its manifest has the entry {node!r:.60}")


def _unpickled(data: np.ndarray, decode: Callable[[Any], Any]) -> Any:
    class Unpickler(pickle.Unpickler):
        def persistent_load(self, node: Any) -> Any:
            return decode(node)

    try:
        return Unpickler(io.BytesIO(data.data)).load()
    except (ImportError, AttributeError) as error:
        raise Refusal(f"it holds an object whose class cannot be found ({error})") from error
