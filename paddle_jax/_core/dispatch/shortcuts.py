"""For each op, a function of its own signature that does what `Op.__call__` does, for the commonest arguments.

Loops over parameters would cost more than a small op itself. So, as in `dataclasses`, the source is written out
on first use. Whatever needs converting or might be wrong is passed on to the op. No recorder may be active.
"""

from __future__ import annotations

import enum
import operator
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

import jax
import numpy as np

from .. import dtypes, place
from ..base import settings
from ..ir import kernel
from ..ir.value import SILENT, Value
from ..passes.subnormals import SMALLEST_NORMAL
from ..runtime.tape import state
from ..tensor import PLAIN_TENSORS, Storage, Tensor, borrowed, wrap
from .apply import apply
from .convert import static
from .pace import pace

if TYPE_CHECKING:
    from .op import Op

# Up to this much work, NumPy is done before the tape could have been flushed.
HOST_WORK_LIMIT = 1 << 16
# From about here BLAS would share a product among threads.
THREADED_WORK = 1 << 10
NUMBERS = {bool: dtypes.BOOL, int: dtypes.INT64, float: dtypes.FLOAT64, complex: dtypes.COMPLEX128}
ATOMS = frozenset({*NUMBERS, str, type(None)})
# After one of these, tracing says what is wrong, in the same words on every path.
REFUSALS = (ValueError, TypeError, IndexError, ArithmeticError, jax.errors.InconclusiveDimensionOperation)
# NumPy's 16-bit floats round and promote differently.
_HOST_DTYPES = frozenset(each for each in dtypes.PUBLIC if each.itemsize != 2 and each.kind != "V")


class Kind(enum.Enum):
    """What an input may be."""

    ARRAY, SCALAR, EITHER, LIST = range(4)


def host_array(value: Value) -> np.ndarray | None:
    """The array for a NumPy form, if it is at hand."""
    if value.dtype not in _HOST_DTYPES:
        return None
    if type(value.data) is np.ndarray:
        return value.data
    return None if id(value.data) in state.tape.late else value.on_host()


def wrapped(result: Any) -> Any:
    """The tensors for what a NumPy form gave."""
    if isinstance(result, (tuple, list)):
        return type(result)([wrap(Value(np.asarray(each))) for each in result])
    return wrap(Value(np.asarray(result)))


# Every name in the source starts with an underscore, which no parameter does.
_NAMES: dict[str, Any] = {
    "_type": type, "_int": int, "_float": float, "_list": list, "_tuple": tuple, "_new": object.__new__,
    "_ndarray": np.ndarray, "_array": np.array, "_Value": Value, "_Storage": Storage, "_Tensor": Tensor,
    "_plain": PLAIN_TENSORS, "_atoms": ATOMS, "_numbers": NUMBERS, "_floats": dtypes.FLOATS,
    "_inexact": dtypes.INEXACT, "_host_dtypes": _HOST_DTYPES, "_refusals": REFUSALS, "_silent": SILENT.copy,
    "_place": place, "_settings": settings, "_state": state, "_pace": pace, "_borrowed": borrowed,
    "_known": kernel.cache.recent, "_static": static, "_host_array": host_array, "_wrapped": wrapped,
    "_apply": apply, "_isinstance": isinstance, "_map": map, "_type_of": operator.attrgetter("shape", "dtype"),
}  # fmt: skip


def _reading(op: Op, give_up: str) -> Iterator[str]:
    """Sets `_v0` and so on to each input's value, list of values or None, and `_a0` to each attribute."""
    yield f"if _borrowed or _place.several: {give_up}"
    converters = dict(op.converted)
    for i in op.attributes:
        x = op.names[i]
        if i in converters:
            yield f"_a{i} = None if {x} is None else _convert{i}({x})"
        else:
            yield f"_a{i} = {x} if _type({x}) in _atoms else _static({x})"
    yield "_tracked = False"
    for i, kind in op.inputs:
        x, value = op.names[i], "{0}._storage.value if {0}._view is None else {0}._value"
        if kind is Kind.LIST:
            yield f"if _type({x}) is not _list and _type({x}) is not _tuple: {give_up}"
            yield f"_v{i} = []"
            yield f"for _each in {x}:"
            yield f"    if _type(_each) not in _plain: {give_up}"
            yield f"    _v{i}.append({value.format('_each')})"
            yield "    if not _each._stop: _tracked = True"
            continue
        others = [f"{x} is None"] * (i in op.optional and i not in op.pair)
        if kind is not Kind.ARRAY:
            is_normal = f"not 0 < ({x} if {x} > 0 else -{x}) < {float(SMALLEST_NORMAL)!r}"
            others += [f"_type({x}) is _float and {is_normal}", f"_type({x}) is _int"]
        if kind is not Kind.SCALAR:
            yield f"if _type({x}) in _plain:"
            yield f"    _v{i} = {value.format(x)}"
            yield f"    if not {x}._stop: _tracked = True"
            if op.floating:
                yield f"    if _v{i}.dtype not in _inexact: {give_up}"
        if others:
            yield f"{'if' if kind is Kind.SCALAR else 'elif'} {' or '.join(others)}: _v{i} = None"
        yield f"else: {give_up}"
    for i, j in (op.pair, op.pair[::-1]) if op.pair else ():
        x = op.names[i]
        yield f"if _v{i} is None:"
        yield f"    if _v{j} is None: {give_up}"
        yield f"    if _v{j}.dtype in _floats: {x} = _float({x})"
        yield f"    elif _type({x}) is not _int or _v{j}.dtype.kind != 'i': {give_up}"
        if i < j:
            yield f"elif _v{j} is not None and _v{i}.dtype is not _v{j}.dtype: {give_up}"
    yield f"_tracked = {'_tracked and _state.grad_enabled' if op.differentiable else False}"


def _running(op: Op, give_up: str) -> Iterator[str]:
    """Returns the result of the NumPy form, or goes on if an input is not at hand."""
    yield "while not _tracked:"
    yield f"    if _settings.mode != 'auto': {give_up}"
    yield "    _size = 0"
    for i, kind in op.inputs:
        if kind is Kind.LIST:
            yield f"    _a{i} = []"
            yield f"    for _each in _v{i}:"
            yield "        if (_each := _host_array(_each)) is None: break"
            yield f"        _a{i}.append(_each); _size += _each.size"
            yield f"    if not _a{i} or _each is None: break"
            continue
        yield f"    if _v{i} is None: _a{i} = {op.names[i]}"
        yield "    else:"
        yield f"        _a{i} = _v{i}.data"
        yield f"        if _type(_a{i}) is not _ndarray or _v{i}.dtype not in _host_dtypes:"
        yield f"            if (_a{i} := _host_array(_v{i})) is None: break"
        yield f"        _size += _a{i}.size"
    known = {*op.attributes, *dict(op.inputs)}
    arguments = ", ".join(f"_a{i}" if i in known else name for i, name in enumerate(op.names))
    yield "    try:"
    yield f"        _work = {'_size' if op.work is None else f'_op.work({arguments})'}"
    yield f"        if _work > {THREADED_WORK if op.is_product else HOST_WORK_LIMIT}:"
    yield f"            _result = _op.run_large([{arguments}], _work, _size)"
    yield "        else:"
    yield "            _pace.work += _work"
    yield f"            _result = _silent().run(_host, {arguments})"
    yield "    except _refusals: break"
    yield "    if _type(_result) is not _ndarray:"
    yield "        if _result is NotImplemented: break"
    yield "        return _wrapped(_result)"
    yield "    _value = _new(_Value); _value.data = _result; _value.shape = _result.shape"
    yield "    _value.dtype = _result.dtype; _storage = _new(_Storage); _storage.value = _value"
    yield "    _tensor = _new(_Tensor); _tensor._storage = _storage"
    yield "    return _tensor"


def _keying(op: Op) -> Iterator[str]:
    """Sets `_key` to all that decides the kernel, `_values` to its inputs and `_sources` to the tensor of each."""
    key = ["_op", "_place.visit.key"]
    yield "_values = []; _sources = []"
    for i, kind in op.inputs:
        x, key = op.names[i], [*key, f"_k{i}", f"_d{i}"]
        yield f"if _v{i} is not None:"
        if kind is Kind.LIST:
            yield f"    _k{i} = _tuple(_map(_type_of, _v{i})); _d{i} = None; _values += _v{i}; _sources += {x}"
            yield f"else: _k{i} = _d{i} = None"
            continue
        yield f"    _k{i} = _v{i}.shape; _d{i} = _v{i}.dtype; _values.append(_v{i}); _sources.append({x})"
        yield f"elif {x} is None: _k{i} = _d{i} = None"
        yield "else:"
        yield f"    _k{i} = None; _d{i} = _type({x})"
        yield f"    _values.append(_Value(_array({x}, _numbers[_d{i}]))); _sources.append(None)"
    key += [f"_a{i}, _type(_a{i})" for i in op.attributes]  # 2 and 2.0 are equal, but may trace differently
    yield f"_key = ({', '.join(key)})"


def _recording(op: Op) -> Iterator[str]:
    kinds = dict(op.inputs)
    sorted_out = [
        f"_a{i}" if i in op.attributes else f"_list({x})" if kinds.get(i) is Kind.LIST else x
        for i, x in enumerate(op.names)
    ]
    yield from _keying(op)
    yield f"_kernel = _known(_key) or _op.kernel_at(_key, [{', '.join(sorted_out)}])"
    yield "if _tracked: return _apply(_kernel, _values, _sources, _op.saves)"
    yield "_pace.work += _kernel.load"
    yield "return _apply(_kernel, _values, (), _op.saves)"


def _written(op: Op, lines: Iterable[str]) -> Any:
    names = _NAMES | {"_op": op, "_host": op.host} | {f"_convert{i}": convert for i, convert in op.converted}
    source = "\n    ".join([f"def call({', '.join(op.names)}):", *lines])
    exec(compile(source, f"{__file__}:{op.name}", "exec"), names)
    return names["call"]


def shortcut_for(op: Op) -> Callable[..., Any]:
    give_up = f"return _op(({', '.join(op.names)},), {{}})"
    shortcut = _written(op, [*_reading(op, give_up), *(_running(op, give_up) if op.host else ()), *_recording(op)])
    shortcut.__defaults__, shortcut.__qualname__ = tuple(op.defaults[op.required :]), op.name
    return shortcut  # type: ignore[no-any-return]


def keyer_for(op: Op) -> Callable[..., tuple[Hashable, list[Value], list[Tensor | None]]]:
    """`_keying` alone, for arguments that the op has sorted out."""
    lines = [f"_a{i} = {op.names[i]}" for i in op.attributes]
    for i, kind in op.inputs:
        x = op.names[i]
        if kind is Kind.LIST:
            lines.append(f"_v{i} = None if {x} is None else [_each._value for _each in {x}]")
        else:
            lines.append(f"_v{i} = {x}._value if _isinstance({x}, _Tensor) else None")
    return _written(op, [*lines, *_keying(op), "return _key, _values, _sources"])  # type: ignore[no-any-return]
