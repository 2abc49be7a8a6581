"""Tensors from existing data, and copies of a tensor in another dtype or place."""

import copy
from typing import Any

import jax
import numpy as np

from .._core import dtypes
from .._core.access import dtype_of, history_of, is_stopped, set_stopped, storage_of, value_of
from .._core.base import names, tracebacks
from .._core.base.recorder import current
from .._core.dispatch import borrowing, mutation, staging
from .._core.dispatch.convert import as_tensor, to_value
from .._core.dispatch.op import Array, convert_dtype, op
from .._core.dispatch.registry import add_method, also_named, api, delivered, method
from .._core.dispatch.staging import stageable
from .._core.dtypes import DTypeLike
from .._core.ir.value import Unallocated, Value
from .._core.place import CPUPlace, CUDAPinnedPlace, Place, as_place, gpu_place
from .._core.runtime import jax_trace
from .._core.tensor import FromJax, Tensor, snapshot, wrap

__all__ = ["assign", "cast", "clone", "from_numpy", "is_tensor", "to_tensor"]

_PICKLE_VERSION = 1


def _is_from_jax(data: Any) -> bool:
    edge = history_of(data) if isinstance(data, Tensor) else None
    return edge is not None and type(edge[0]) is FromJax


@api
def to_tensor(data: Any, dtype: DTypeLike | None = None, place: Any = None, stop_gradient: bool = True) -> Tensor:
    """A new tensor holding a copy of `data`. Python floats become float32; arrays keep their dtype.

    Args:
        data: A number, a nested list, a NumPy array or a Tensor.
        dtype: What to convert the data to.
        place: A device, such as "cpu"; by default the current one.
        stop_gradient: Pass False to have gradients computed for the result.
        out: A tensor to write the result to.

    Example:
        >>> paddle.to_tensor([[1, 2], [3, 4]], dtype="float32").tolist()
        [[1.0, 2.0], [3.0, 4.0]]
    """
    wanted = None if dtype is None else dtypes.as_numpy(dtype)
    is_jax_input = jax_trace.has_met and _is_from_jax(data)  # which stays differentiable
    if isinstance(data, Tensor):
        tensor = snapshot(data) if is_jax_input else wrap(value_of(data))
        if wanted is not None and wanted != dtype_of(tensor):
            tensor = convert_dtype(tensor, wanted)
    else:
        tensor = wrap(to_value(data, wanted))
    if place is not None:
        mutation.move(tensor, as_place(place))
    if not (is_jax_input or (jax_trace.has_met and _is_from_jax(tensor))):
        set_stopped(tensor, bool(stop_gradient))
    return tensor


def from_numpy(ndarray: np.ndarray) -> Tensor:
    """A tensor holding a copy of `ndarray`."""
    if not isinstance(ndarray, np.ndarray):
        raise TypeError(f"from_numpy takes a numpy.ndarray, got {type(ndarray).__name__}")
    return to_tensor(ndarray)


@method
def create_tensor(dtype: DTypeLike, name: str | None = None, persistable: bool = False) -> Tensor:
    """An empty tensor, for `assign` to fill."""
    tensor = to_tensor([], dtype)
    tensor._name, tensor.persistable = name or tensor._name, persistable
    return tensor


_OPTIONS = ("place", "persistable", "zero_copy", "name", "stop_gradient")


def _named_arguments(args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
    """The constructor's arguments by name. The first one tells which of its forms this is."""
    if args and all(type(each) is int for each in args):
        args = (np.zeros(args, dtypes.default_float()),)
    order: tuple[str, ...] = ("value", *_OPTIONS)
    if args and isinstance(args[0], dtypes.dtype):
        order = ("dtype", "dims", "name", "type", "persistable")
    elif args and hasattr(args[0], "_is_initialized"):  # a Tensor, or its `get_tensor()`
        order = ("value", "place", "name")
    given = {{"data": "value", "device": "place"}.get(key, key): each for key, each in kwargs.items()}
    if unknown := given.keys() - {"value", "dtype", "dims", "type", *_OPTIONS}:
        raise TypeError(f"Tensor() got unexpected keyword arguments {sorted(unknown)}")
    if len(args) > len(order) or given.keys() & order[: len(args)]:
        raise TypeError(f"Tensor() takes each of {order} at most once here.")
    return given | dict(zip(order, args))


def _construct(self: Tensor, *args: Any, **kwargs: Any) -> None:
    """`Tensor(array)` keeps the dtype, `Tensor(list)` is float32, and `Tensor(2, 3)` gives a shape.

    `Tensor(tensor)` shares its memory, and `Tensor(dtype, dims, name, type, persistable)` has none yet.
    """
    given = _named_arguments(args, kwargs)
    data, dtype = given.get("value", []), given.get("dtype")
    data = getattr(data, "_owner", data)
    if isinstance(data, list | tuple) and dtype is None:
        dtype = dtypes.default_float()
    with staging.suspended():  # an instance of Tensor itself always has a value
        if "dims" in given:
            made = wrap(Unallocated(tuple(given["dims"]), dtypes.as_numpy(dtype)))
        elif isinstance(data, Tensor) and dtype is None:
            made = mutation.detach(data)
        elif isinstance(data, np.ndarray) and dtype is None and given.get("zero_copy"):
            made = borrowing.over_array(data)
        else:
            made = to_tensor(data, dtype)
    vars(self).update(vars(made), _stop=bool(given.get("stop_gradient", True)))
    self._name, self.persistable = given.get("name") or None, given.get("persistable", False)
    if given.get("place") is not None:
        mutation.move(self, as_place(given["place"]))


add_method("__init__", _construct)


@api(method=True)
def is_tensor(x: Any) -> bool:
    """Whether `x` is a Tensor.

    Args:
        out: A tensor to write the result to.

    Example:
        >>> paddle.is_tensor(paddle.ones([1])), paddle.is_tensor([1.0])
        (True, False)
    """
    return isinstance(x, Tensor)


@op(saves="nothing")
def _copy(x: Array) -> Array:
    return x


@api(method=True)
def clone(x: Tensor, name: str | None = None) -> Tensor:
    """A copy that keeps the gradient flowing."""
    value = value_of(x)
    return wrap(value) if is_stopped(x) else _copy(x)


@api
def assign(x: Any, output: Tensor | None = None) -> Tensor:
    """A copy of `x`, written to `output` if given.

    Args:
        x: A tensor, a NumPy array, a list or a number. Gradients flow back to a tensor.
        out: A tensor to write the result to.

    Example:
        >>> target = paddle.zeros([2])
        >>> _ = paddle.assign(paddle.ones([2]), target)
        >>> target.tolist()
        [1.0, 1.0]
    """
    source = clone(as_tensor([x] if isinstance(x, int | float) else x))
    if output is None:
        return source
    if output.stop_gradient or not output.is_leaf or not (source.stop_gradient or output.persistable):
        return delivered(source, output)  # type: ignore[no-any-return]
    mutation.overwrite(output, source)
    return output


@api(method=True, inplace=True)
def cast(x: Tensor, dtype: DTypeLike) -> Tensor:
    """A copy of `x` in another dtype. Floats are truncated to integers.

    Args:
        dtype: A dtype or its name.
        out: A tensor to write the result to.

    Example:
        >>> paddle.cast(paddle.to_tensor([1.7, -1.7]), "int32").tolist()
        [1, -1]
    """
    x, wanted = as_tensor(x), dtypes.as_numpy(dtype)
    return clone(x) if wanted == dtype_of(x) else convert_dtype(x, wanted)


@method
@api
def astype(self: Tensor, dtype: DTypeLike) -> Tensor:
    """This tensor in another dtype; itself if it has that one."""
    wanted = dtypes.as_numpy(dtype)
    return self if wanted == self._value.dtype else convert_dtype(self, wanted)


@method
def type_as(self: Tensor, other: Tensor) -> Tensor:
    return astype(self, other.dtype)


def _converter(dtype: str) -> Any:
    return lambda self: astype(self, dtype)


for _name in ("bool", "int8", "int16", "int32", "int64", "uint8", "float16", "bfloat16", "float32", "float64"):
    add_method(_name, _converter(_name))
for _name, _dtype in {
    "byte": "uint8", "char": "int8", "short": "int16", "int": "int32", "long": "int64", "half": "float16",
    "float": "float32", "double": "float64", "cfloat": "complex64", "cdouble": "complex128",
    "complex64": "complex64", "complex128": "complex128",
}.items():  # fmt: skip
    add_method(_name, _converter(_dtype))


def _placed(x: Tensor, place: Place) -> Tensor:
    if x.place == place:
        return x
    moved = clone(x)
    if current.top.stager is None:
        mutation.move(moved, place)
    return moved


@method
def cpu(self: Tensor) -> Tensor:
    return _placed(self, CPUPlace())


@method
@tracebacks.hiding
def cuda(self: Tensor, device_id: Any = None, blocking: bool = True) -> Tensor:
    return _placed(self, gpu_place(device_id))


@method
def pin_memory(self: Tensor, blocking: bool = True) -> Tensor:
    return _placed(self, CUDAPinnedPlace())


@method
@tracebacks.hiding
def to(self: Tensor, *args: Any, **kwargs: Any) -> Tensor:
    """This tensor on a device, in a dtype, or both; another tensor stands for its device and dtype."""
    named = [kwargs.pop(key, None) for key in ("device", "dtype", "other")]
    result = clone(self) if kwargs.pop("copy", False) else self
    if unknown := kwargs.keys() - {"blocking", "non_blocking"}:
        raise TypeError(f"to() got unexpected keyword arguments {sorted(unknown)}")
    for target in (*args, *named):
        if isinstance(target, Tensor):
            result = _placed(astype(result, target.dtype), target.place)
        elif dtypes.is_dtype(target):
            result = astype(result, target)
        elif target is not None and not isinstance(target, bool):
            result = _placed(result, as_place(target))
    return result


@method
@stageable
def contiguous(self: Tensor) -> Tensor:
    """This tensor, which first stops sharing writes with its base if it is not contiguous."""
    if not self.is_contiguous():
        mutation.rebind(self, self._value)
    return self


@method
@stageable
def set_value(self: Tensor, value: Any) -> None:
    """Replace the elements by those of an array or tensor of the same shape and dtype, unseen by autograd."""
    if not isinstance(value, np.ndarray | Tensor | jax.Array):
        raise AssertionError(f"set_value takes a numpy.ndarray or a Tensor, got {type(value).__name__}.")
    source = as_tensor(value)
    for what, own, given in (("shape", self.shape, source.shape), ("dtype", self.dtype, source.dtype)):
        if own != given:
            raise AssertionError(f"Tensor {self.name} has the {what} {own}, but the new value has {given}.")
    mutation.assign(self, source)


@method
@stageable
@also_named(other="src")
def copy_(self: Tensor, src: Tensor, blocking: bool = True, non_blocking: bool = False) -> Tensor:
    """Take the elements and shape of `src`, in this tensor's dtype, unseen by autograd. A view keeps its shape."""
    source = astype(wrap(value_of(src)), self.dtype)
    if self._view is not None and self.size and source.shape != self.shape:
        filled = wrap(self._value)
        filled[...] = source
        source = filled
    mutation.overwrite(self, source)
    return self


def _attributes(x: Tensor) -> dict[str, Any]:
    return {key: each for key, each in vars(x).items() if key not in ("_storage", "_view", "_edge", "_grad")}


@method
def __deepcopy__(self: Tensor, memo: dict[int, Any]) -> Tensor:
    twin = memo[id(self)] = object.__new__(type(self))
    vars(twin).update(
        copy.deepcopy(_attributes(self), memo), _storage=self._storage.successor(storage_of(wrap(self._value)))
    )
    twin._name = self.name + names.generate("_deepcopy")
    if (stager := current.top.stager) is not None:
        stager.catch_up(twin, self)
    return twin


@method
def __getstate__(self: Tensor) -> dict[str, Any]:
    return {"version": _PICKLE_VERSION, "array": np.array(self._value.numpy()), "attributes": _attributes(self)}


@method
def __setstate__(self: Tensor, state: dict[str, Any]) -> None:
    if state["version"] > _PICKLE_VERSION:
        raise ValueError(f"This Tensor was pickled in format version {state['version']}; upgrade paddle_jax.")
    vars(self).update(state["attributes"], _storage=storage_of(wrap(Value(state["array"]))))
