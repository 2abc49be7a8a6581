"""Paddle's pickles, read without running any code that they name.

NumPy's own unpickling trusts the sizes and flags that it is given, so arrays are rebuilt here instead.
"""

from __future__ import annotations

import collections
import datetime
import functools
import pathlib
import pickle
import pickletools
import re
from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple

import numpy as np

from .._core import dtypes
from . import _random_state, _rebuilding, _shard_records, _trees
from ._buffers import Source, allocate, byte_count, bytes_of
from ._errors import MAX_DEPTH, Refusal, needs_trust, too_deep

_PLAIN_DTYPE = re.compile(r"[biufcSU]\d+")
_FORGET_FROM_BYTES = 1 << 16
# Protocols 0 and 1 have no header; they start with a container, a class, a number or a string.
_FIRST_OPCODES = b"(c}])FGIJKLMNSTUVX"


class _Unbuilt:
    """An object whose state comes later in the pickle; `build` makes the real one from that."""

    def __init__(self, build: Callable[[Any], Any]) -> None:
        self.build = build


def _built_by(build: Callable[[Any], Any]) -> type:
    return type("StandIn", (), {"__new__": lambda *_: _Unbuilt(build)})


class _Dtype(NamedTuple):
    """Stands in for a scalar type of ml_dtypes, by which a pickle names bfloat16 and its kin."""

    dtype: np.dtype


def _text(data: str | bytes) -> str:
    return data.decode() if isinstance(data, bytes) else data


def _dtype(code: Any, *_: Any) -> _Unbuilt:
    if code in ("M8", "m8"):
        return _Unbuilt(lambda state: np.dtype(f"{state[1]}{code}[{state[8][1][1]:d}{_text(state[8][1][0])}]"))
    if type(code) is _Dtype:
        return _Unbuilt(lambda _: code.dtype)
    if not (isinstance(code, str) and _PLAIN_DTYPE.fullmatch(code)):
        raise needs_trust(f"a NumPy array of objects or records (dtype {code!r:.20})")
    return _Unbuilt(lambda state: np.dtype(state[1] + code))


def _array(shape: Any, dtype: Any, data: Any, fortran: bool = False) -> np.ndarray:
    if isinstance(data, str):  # written by Python 2
        data = data.encode("latin1")
    if (claimed := byte_count(shape, dtype)) != len(data):
        raise Refusal(f"it is damaged: an array claims {claimed} bytes and holds {len(data)}")
    array = allocate(shape[::-1] if fortran else shape, dtype)
    bytes_of(array)[:] = np.frombuffer(data, np.uint8)
    return array.T if fortran else array


def _array_from_state(state: tuple[Any, ...]) -> np.ndarray:
    shape, dtype, fortran, data = state[-4:]
    array = _array(shape, dtype, data, fortran)
    return array if dtype.isnative else array.astype(dtype.newbyteorder("="))


def _array_from_buffer(data: Any, dtype: Any, shape: Any, order: Any, axes: Any = None) -> np.ndarray:
    """An array whose axes were permuted is stored as it lay in memory, with the order that they have now."""
    array = _array(shape, dtype, data, order == "F")
    return array.transpose(axes) if order == "K" and axes is not None else array


def _dense_tensor(code: Any, scope: Any) -> np.ndarray:
    """Paddle pickles a static-mode tensor as `eval("data", {"data": array})`."""
    if code != "data" or type(scope) is not dict or type(scope.get("data")) is not np.ndarray:
        raise needs_trust("a call of builtins.eval")
    return scope["data"]


def _latin1(text: str, encoding: str) -> bytes:
    if encoding != "latin1":
        raise needs_trust("a call of _codecs.encode")
    return text.encode(encoding)


def _copier(kind: Callable[..., Any]) -> Callable[..., Any]:
    """`kind`, for data that is in the file: `bytes(n)` or `list(range(n))` would fill the memory."""

    def make(items: Any = (), *rest: Any) -> Any:
        if type(items) not in (list, tuple, bytes, bytearray):
            raise Refusal(f"it is damaged: it makes a {kind.__name__} from a {type(items).__name__}")
        return kind(items, *rest)

    return make


def _caller(kind: Callable[..., Any]) -> Callable[..., Any]:
    """`kind` is only ever called: a pickle cannot reach its `__new__` or keep the class itself."""
    return lambda *arguments: kind(*arguments)


def _member(maker: Any, name: Any) -> Any:
    if type(maker) is not _rebuilding.Maker:
        raise needs_trust("a call of builtins.getattr")
    return maker.named(name)


def _reconstructed(maker: Any, base: Any, state: Any) -> Any:
    """How protocols 0 and 1 make an empty object."""
    if type(maker) is not _rebuilding.Maker or base is not None or state is not None:
        raise needs_trust("a call of copyreg._reconstructor")
    return maker()


def _counter(counts: Any) -> collections.Counter[Any]:
    return collections.Counter({**counts})


def _paddle_dtype(value: int) -> dtypes.dtype:
    return {each.value: each for each in dtypes.PUBLIC.values()}[value]


_PADDLE_CLASSES: dict[str, Any] = {
    "paddle.dtype": _built_by(_paddle_dtype),
    "paddle.base.libpaddle.DataType": _built_by(_paddle_dtype),
    **{f"paddle.{each.name}": dtype for each, dtype in dtypes.PUBLIC.items()},
    "paddle.base.libpaddle.GeneratorState": _built_by(_random_state.from_paddle),
    **{path: _built_by(build) for path, build in _shard_records.BUILDERS.items()},
}
_HARMLESS: dict[str, Any] = {
    "numpy.ndarray": None,  # only ever an argument of `_reconstruct`
    "numpy.dtype": _dtype,
    "numpy.core.multiarray._reconstruct": lambda *_: _Unbuilt(_array_from_state),
    "numpy.core.multiarray.scalar": lambda dtype, data: _array((), dtype, data)[()],
    "numpy.core.numeric._frombuffer": _array_from_buffer,
    "builtins.eval": _dense_tensor,
    "builtins.complex": lambda real, imag: complex(real, imag),
    "collections.OrderedDict": _copier(collections.OrderedDict),
    "_codecs.encode": _latin1,
    "copyreg.__newobj__": lambda kind, *args: kind.__new__(kind, *args),
    "copyreg._reconstructor": _reconstructed,
    "builtins.object": None,  # only ever an argument of that
    "builtins.getattr": _member,
    "collections.Counter": _counter,
    "collections.deque": _copier(collections.deque),
    "pathlib.PosixPath": _caller(pathlib.Path),
    **{f"pathlib.{name}": _caller(getattr(pathlib, name)) for name in ("PurePosixPath", "PureWindowsPath")},
    **{
        f"datetime.{name}": _caller(getattr(datetime, name))
        for name in ("date", "datetime", "time", "timedelta", "timezone")
    },
    **{f"ml_dtypes.{each.name}": _Dtype(each) for each in dtypes.FLOATS if each.type.__module__ == "ml_dtypes"},
    **{f"builtins.{kind.__name__}": _copier(kind) for kind in (tuple, list, set, frozenset, bytes, bytearray)},
}
_STANDARD: dict[int, Any] = pickle._Unpickler.dispatch
_SPELLINGS = {"__builtin__": "builtins", "copy_reg": "copyreg", "pathlib._local": "pathlib"}


# The pure-Python unpickler, since the one in C offers no way to take over an opcode.
class Unpickler(pickle._Unpickler):
    dispatch: ClassVar[dict[int, Any]] = dict(_STANDARD)
    stack: list[Any]
    memo: dict[int, Any]

    def __init__(self, source: Source, trusted: bool) -> None:
        super().__init__(_Exact(source), encoding="latin1")  # type: ignore[arg-type]
        self._source, self._trusted = source, trusted
        # Each tuple of tuples, with its depth and its number of items once written out.
        self._nested: dict[int, tuple[Any, int, int]] = {}

    def find_class(self, module: str, name: str) -> Any:
        path = f"{_SPELLINGS.get(module, module).replace('numpy._core', 'numpy.core')}.{name}"
        if path in _PADDLE_CLASSES:
            return _PADDLE_CLASSES[path]
        if self._trusted:
            try:
                return super().find_class(module, name)
            except (ImportError, AttributeError) as error:
                raise Refusal(f"it holds an object of the class {path}, which cannot be found") from error
        return _HARMLESS[path] if path in _HARMLESS else _rebuilding.stand_in(module, name)

    def get_extension(self, code: int) -> None:
        raise Refusal("it is damaged: it refers to an unknown extension")

    def _build(self) -> None:
        unbuilt, state = self.stack[-2:]
        if type(unbuilt) is _rebuilding.Record:
            unbuilt.state = self.stack.pop()
            return None
        if type(unbuilt) is not _Unbuilt:
            if not self._trusted:
                raise Refusal(f"it is damaged: it sets the state of a {type(unbuilt).__name__}")
            return _STANDARD[pickle.BUILD[0]](self)
        built = unbuilt.build(state)
        self.stack[-2:] = [built]
        # The memo would keep a second copy of every array's bytes until the end of the file.
        spent = isinstance(built, np.ndarray) and built.nbytes >= _FORGET_FROM_BYTES
        self._nested.pop(id(state), None)
        for key in reversed(self.memo):
            entry = self.memo[key]
            if entry is unbuilt:
                self.memo[key] = built
                break
            if spent and (entry is state or entry is state[-1]):
                self.memo[key] = None

    def _tuple(self, opcode: int) -> None:
        """Hashing a tuple recurses in C with no limit, so its size is checked as it is made."""
        _STANDARD[opcode](self)
        made = self.stack[-1]
        inner = [self._nested.get(id(item), (item, 1, len(item))) for item in made if type(item) is tuple]
        if inner:
            depth, count = 1 + max(each[1] for each in inner), len(made) + sum(each[2] for each in inner)
            if depth > MAX_DEPTH:
                raise too_deep()
            if count > (1 << 24) + self._source.size:
                raise Refusal(f"it claims a tuple of {count} items in {self._source.size} bytes")
            self._nested[id(made)] = made, depth, count

    def _bytearray(self) -> None:
        _STANDARD[pickle.BINBYTES8[0]](self)  # which checks the length before it allocates
        self.stack[-1] = bytearray(self.stack[-1])

    dispatch[pickle.BUILD[0]] = _build
    dispatch[pickle.BYTEARRAY8[0]] = _bytearray
    for _opcode in pickle.TUPLE + pickle.TUPLE1 + pickle.TUPLE2 + pickle.TUPLE3:
        dispatch[_opcode] = functools.partial(_tuple, opcode=_opcode)


class _Exact:
    """A source whose reads are whole or refused."""

    def __init__(self, source: Source) -> None:
        self.read, self.readline = source.take, source.readline


def recognises(head: bytes) -> bool:
    if head[:1] not in _FIRST_OPCODES:
        return head.startswith(pickle.PROTO)
    try:
        collections.deque(pickletools.genops(head), 0)
    except ValueError as error:  # `head` may well end in the middle of an opcode
        return any(each in str(error) for each in ("exhausted", "no newline", "not enough", "remain"))
    return True


def _is_named_array(node: Any) -> bool:
    return type(node) is tuple and len(node) == 2 and type(node[0]) is str and _trees.is_numeric_array(node[1])


def read(source: Source, trusted: bool) -> tuple[Any, bool]:
    """The saved object, and whether it was saved as a state dict."""
    tree, is_state_dict = _read(source, trusted)
    return tree if trusted else _rebuilding.finished(tree), is_state_dict


def _read(source: Source, trusted: bool) -> tuple[Any, bool]:
    tree = Unpickler(source, trusted).load()
    if _trees.find(tree, lambda node: type(node) is _Unbuilt):
        raise Refusal("it is damaged: an array has no data")
    if isinstance(tree, dict):
        for key, cut in tree.pop(_trees.SLICE_TABLE, {}).items():
            tree[key] = np.concatenate([tree.pop(name) for name in cut["slices"]]).reshape(cut["OriginShape"])
        if _trees.NAME_TABLE in tree:
            for key, name in tree.pop(_trees.NAME_TABLE).items():
                if _trees.is_numeric_array(tree.get(key)):
                    tree[key] = _trees.from_paddle_array(tree[key], str(name))
            return tree, True
    return _trees.replace(tree, _is_named_array, lambda pair: _trees.from_paddle_array(pair[1], pair[0])), False
