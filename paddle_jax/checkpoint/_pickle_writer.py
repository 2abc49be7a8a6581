"""The opcodes that build what Paddle would have pickled for an object, under NumPy 1 or 2.

The bytes of the object's arrays are already in the pickle's memo, each at its array's position.
"""

from __future__ import annotations

import itertools
import pickle
import pickletools
import struct
from collections.abc import Hashable, Iterable

import numpy as np

from .._core import dtypes
from .._core.random import GeneratorState
from .._core.tensor import Size, Tensor
from . import _random_state, _shard_records, _trees
from ._contents import Contents, Node, named_dtype, put_together

_MULTIARRAY = "numpy.core.multiarray"
# The modules under which other installations find what this one pickles.
_PORTABLE_MODULES = {
    "numpy._core.multiarray": _MULTIARRAY,
    "pathlib._local": "pathlib",
    _shard_records.__name__: _shard_records.PADDLE_MODULES[0],
}
# The other schedulers have the attributes of Paddle's.
_OWN_SCHEDULERS = ("CyclicLR", "OneCycleLR")
_CONSTANTS = {None: pickle.NONE, True: pickle.NEWTRUE, False: pickle.NEWFALSE}
# What comes before and after the items.
_BRACKETS = {
    "list": (pickle.EMPTY_LIST, pickle.APPENDS),
    "size": (pickle.EMPTY_LIST, pickle.APPENDS),
    "tuple": (b"", pickle.TUPLE),
    "set": (pickle.EMPTY_SET, pickle.ADDITEMS),
    "frozenset": (b"", pickle.FROZENSET),
    "dict": (pickle.EMPTY_DICT, pickle.SETITEMS),
}
_CALL_ON_ONE = pickle.TUPLE1 + pickle.REDUCE
_ITERABLE_LEAVES = (str, np.ndarray, Tensor, Size, GeneratorState)


def _global(module: str, name: str) -> bytes:
    return pickle.GLOBAL + f"{module}\n{name}\n".encode()


def _portable_module(module: str, name: str) -> str | None:
    if module.startswith("paddle_jax.optimizer.lr.") and name[0].isupper() and name not in _OWN_SCHEDULERS:
        return "paddle.optimizer.lr"
    return _PORTABLE_MODULES.get(module)


def _recalled(slot: int) -> bytes:
    return pickle.LONG_BINGET + struct.pack("<I", slot)


def _is_float8(dtype: np.dtype) -> bool:
    return dtype in dtypes.FLOATS and dtype.itemsize == 1


class _Pickler:
    def __init__(self, contents: Contents) -> None:
        self.out = bytearray()
        self._arrays = contents.arrays
        self._slot_count = len(contents.arrays)
        self._slots: dict[Hashable, int] = {}
        self._in_use: set[int] = set()

    def _remember(self) -> int:
        self.out += pickle.MEMOIZE
        self._slot_count += 1
        return self._slot_count - 1

    def _splice(self, data: bytes, leaves: list[Node] | None = None) -> None:
        """Take over a whole pickle, whose persistent ids are positions in `leaves`."""
        memo: list[tuple[int, object]] = []
        pushed: list[object] = [None, None]  # the top of the stack, as far as it is strings and numbers
        for (opcode, argument, start), (_, _, end) in itertools.pairwise(pickletools.genops(data)):
            if opcode.name in ("PROTO", "FRAME"):
                continue
            if opcode.name == "MEMOIZE":
                memo.append((self._remember(), pushed[-1]))
                continue
            if opcode.name in ("BINGET", "LONG_BINGET"):
                slot, argument = memo[argument]  # type: ignore[index]
                self.out += _recalled(slot)
            elif opcode.name == "BINPERSID":
                self.out += pickle.POP
                self.add(leaves[pushed[-1]])  # type: ignore[index, call-overload]
            elif opcode.name == "STACK_GLOBAL" and (module := _portable_module(*map(str, pushed))):
                self.out += pickle.POP * 2 + _global(module, str(pushed[1]))
            else:
                self.out += data[start:end]
            pushed = [pushed[-1], argument]

    def _add_plain(self, obj: object) -> None:
        self._splice(pickle.dumps(obj, 4))

    def _add_once(self, obj: Hashable) -> None:
        """A dtype, or the opcodes of a global."""
        if obj in self._slots:
            self.out += _recalled(self._slots[obj])
            return
        if isinstance(obj, bytes):
            self.out += obj
        else:
            self._add_plain(obj)
        self._slots[obj] = self._remember()

    def _add_array(self, position: int) -> None:
        value = self._arrays[position]
        self._add_once(_global(_MULTIARRAY, "_reconstruct"))
        self._add_once(_global("numpy", "ndarray"))
        self.out += b"K\0" + pickle.TUPLE1 + b"C\1b" + pickle.TUPLE3 + pickle.REDUCE + pickle.MARK + b"K\1"
        self.add(["tuple", [*map(int, value.shape)]])
        self._add_once(dtypes.UINT16 if value.dtype == dtypes.BFLOAT16 else value.dtype)
        self.out += pickle.NEWFALSE
        if position in self._in_use:  # NumPy takes over the memory of the bytes, so a tied weight needs a copy
            self.out += _global("builtins", "bytes") + _global("builtins", "bytearray")
        self.out += _recalled(position) + _CALL_ON_ONE * 2 * (position in self._in_use)
        self.out += pickle.TUPLE + pickle.BUILD
        self._in_use.add(position)

    def _add_number(self, dtype: np.dtype, data: bytes) -> None:
        if dtype.type.__module__ != "numpy":
            return self._add_plain(np.float32(np.frombuffer(data, dtype)[0]))
        self._add_once(_global(_MULTIARRAY, "scalar"))
        self._add_once(dtype)
        self.out += pickle.BINBYTES + struct.pack("<I", len(data)) + data + pickle.TUPLE2 + pickle.REDUCE

    def _add_items(self, before: bytes, items: list[Node], after: bytes) -> None:
        self.out += before + pickle.MARK
        for item in items:
            self.add(item)
        self.out += after

    def add(self, node: Node) -> None:
        match node:
            case None | bool():
                self.out += _CONSTANTS[node]
            case int():
                data = pickle.encode_long(node)
                self.out += pickle.LONG1 + bytes([len(data)]) + data
            case float():
                self.out += pickle.BINFLOAT + struct.pack(">d", node)
            case str():
                data = node.encode("utf-8", "surrogatepass")
                self.out += pickle.BINUNICODE + struct.pack("<I", len(data)) + data
            case [tag, items] if tag in _BRACKETS:
                self._add_items(_BRACKETS[tag][0], items, _BRACKETS[tag][1])
            case ["tensor", position, name]:
                self._add_items(b"", [name, ["array", position]], pickle.TUPLE)
            case ["array", position]:
                self._add_array(position)
            case ["number", dtype, bits]:
                self._add_number(named_dtype(dtype), bytes.fromhex(bits))
            case ["ordered_dict", items]:
                empty = _global("collections", "OrderedDict") + pickle.EMPTY_TUPLE + pickle.REDUCE
                self._add_items(empty, items, pickle.SETITEMS)
            case ["default_dict", items, factory]:
                empty = _global("collections", "defaultdict") + _global("builtins", factory) + _CALL_ON_ONE
                self._add_items(empty, items, pickle.SETITEMS)
            case ["counter", items]:
                self._add_items(_global("collections", "Counter"), [["dict", items]], pickle.TUPLE + pickle.REDUCE)
            case ["deque", items, limit]:
                arguments = [["list", items], limit]
                self._add_items(_global("collections", "deque"), arguments, pickle.TUPLE + pickle.REDUCE)
            case ["bytes", position]:
                self.out += _recalled(position)
            case ["bytearray", position]:
                self.out += _global("builtins", "bytearray") + _recalled(position) + _CALL_ON_ONE
            case ["generator_state", seed, draws]:
                self.out += _global("paddle.base.libpaddle", "GeneratorState") + pickle.EMPTY_TUPLE + pickle.NEWOBJ
                self._add_plain(_random_state.to_paddle(GeneratorState(seed, draws)))
                self.out += pickle.BUILD
            case ["dtype", name]:  # by name, since Paddle 2 and 3 number them differently
                self.out += _global("paddle", name)
            case ["pickle", position, _, *leaves]:
                self._splice(self._arrays[position].numpy().tobytes(), leaves)
            case _:
                self._add_plain(put_together(Contents(node, []), trusted=False))


def _with_name_table(items: list[Node]) -> Node:
    """A state dict as Paddle lays it out."""
    arrays, names = [], []
    for key, item in zip(items[::2], items[1::2]):
        arrays += [key, ["array", item[1]] if item[0] == "tensor" else item]
        names += [key, item[2]] if item[0] == "tensor" else []
    return ["dict", [*arrays, _trees.NAME_TABLE, ["dict", names]]]


def opcodes(contents: Contents) -> bytearray:
    pickler = _Pickler(contents)
    if _foreign_dtype(contents) is not None:  # Paddle must fail, and not take the bits for other numbers
        pickler.out += _global("paddle_jax.checkpoint", "load") + pickle.POP
    pickler.add(contents.structure if contents.state_items is None else _with_name_table(contents.state_items))
    return pickler.out


def _foreign_dtype(contents: Contents) -> np.dtype | None:
    """One that Paddle's pickles have no form for."""
    if dtypes.UINT16 in contents.tensor_dtypes:
        return dtypes.UINT16
    return next(filter(_is_float8, contents.tensor_dtypes), None)


def _stops_paddle(node: object) -> bool:
    known = type(node).__name__ in ("dict", "OrderedDict", "list", "tuple", "set")
    return isinstance(node, Iterable) and not known and not isinstance(node, _ITERABLE_LEAVES)


def check_that_paddle_loads(obj: object, contents: Contents) -> None:
    if (dtype := _foreign_dtype(contents)) is not None:
        raise TypeError(f"Real Paddle cannot load a {dtype.name} tensor; use safetensors=True, or astype().")
    if contents.state_items is None and (refused := _trees.find(obj, _stops_paddle)):
        raise NotImplementedError(
            f"Real Paddle cannot load a {type(refused[0]).__name__}: its containers are dict, OrderedDict, list, "
            'tuple and set. Convert it, or leave out format="paddle".'
        )
