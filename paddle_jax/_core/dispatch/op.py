"""`@op`: turns a pure JAX function into a function of tensors.

Annotations say what each parameter is. `Array`, `Sequence[Array]` and `Scalar` are run-time inputs, and may
be None where annotated so. Anything else is an attribute: part of the kernel's cache key, given to the body
with lists as tuples, tensors as Python numbers, a `DTypeLike` as a NumPy dtype and `Ints` as a tuple of ints.
"""

from __future__ import annotations

import contextlib
import functools
import inspect
import operator
import typing
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import jax
import jax.numpy as jnp
import numpy as np

from .. import dtypes, place
from ..base import blas, settings, tracebacks
from ..base.errors import NotATensorError
from ..base.recorder import active, current
from ..ir import kernel, templates
from ..ir.value import ArrayType, Value, quietly
from ..passes.subnormals import SMALLEST_NORMAL
from ..runtime.policy import compiler
from ..runtime.tape import state
from ..tensor import Tensor, elsewhere
from .apply import Saves, apply
from .convert import as_tensor, int_tuple, is_free, static
from .pace import pace
from .registry import api
from .shortcuts import (
    ATOMS,
    HOST_WORK_LIMIT,
    NUMBERS,
    REFUSALS,
    THREADED_WORK,
    Kind,
    host_array,
    keyer_for,
    shortcut_for,
    wrapped,
)

if TYPE_CHECKING:
    Array: TypeAlias = Any
    Scalar: TypeAlias = Any
    Ints: TypeAlias = Any
else:

    class Array:
        """A tensor."""

    class Scalar:
        """A Python number or one-element tensor. It may change from call to call without a recompile."""

    class Ints:
        """A shape or list of axes, in any form that `convert.int_tuple` takes."""


_ARRAY, _SCALAR, _EITHER, _LIST = Kind
# A product of more elements than this is bound by memory, which more cores read faster.
_CACHED_ELEMENTS = 1 << 17
_UNTRACED = frozenset({np.ndarray, *ATOMS})
_MISSING: Any = inspect.Parameter.empty


def namespace(*arrays: Any) -> Any:
    """`jax.numpy` while tracing, else `numpy`: lets one body serve as its own host form."""
    for each in arrays:
        if type(each) is not np.ndarray and is_traced(each):
            return jnp
    return np


def is_traced(array: Any) -> bool:
    return type(array) not in _UNTRACED and isinstance(array, jax.Array)


@contextlib.contextmanager
def on_host() -> Iterator[None]:
    """Run NumPy forms at any size: for work that happens once, such as drawing initial weights."""
    before, state.prefers_host = state.prefers_host, True
    try:
        yield
    finally:
        state.prefers_host = before


def _number(argument: Any) -> Any:
    """The plain Python number for a NumPy scalar or a subclass of a number type; else `argument`."""
    if isinstance(argument, np.generic):
        return argument.item()
    return next((kind(argument) for kind in (int, float) if isinstance(argument, kind)), argument)


class Op:
    """One op: sorts out its arguments, then runs its NumPy form or records its kernel."""

    def __init__(
        self,
        function: Callable[..., Any],
        host: Callable[..., Any] | bool = False,
        work: Callable[..., float] | None = None,
        promote: bool | tuple[str, str] = False,
        floating: bool = False,
        differentiable: bool = True,
        saves: Saves = "auto",
        each_size: bool = False,
    ) -> None:
        self.function, self.name = function, function.__name__.lstrip("_")
        self.host: Any = function if host is True else host or None
        self.work, self.promote, self.floating = work, promote, floating
        self.differentiable, self.saves, self.each_size = differentiable, saves, each_size
        self.prepared = False
        self.shortcut: Callable[..., Any] = self._first_call
        self._keyer = self._first_key

    def _first_call(self, *args: Any, **kwargs: Any) -> Any:
        if not self.prepared:
            self._prepare()
        self.shortcut = shortcut_for(self)
        return self.shortcut(*args, **kwargs)

    def _prepare(self) -> None:
        """Read the signature, on first use rather than at import."""
        parameters = inspect.signature(self.function, eval_str=True).parameters
        self.names = list(parameters)
        self.positions = {name: position for position, name in enumerate(parameters)}
        self.defaults = [each.default for each in parameters.values()]
        self.required = sum(default is _MISSING for default in self.defaults)
        self.inputs: list[tuple[int, Kind]] = []
        self.attributes: list[int] = []
        self.converted: list[tuple[int, Callable[[Any], Any]]] = []
        self.optional: set[int] = set()
        for position, each in enumerate(parameters.values()):
            if each.kind is not each.POSITIONAL_OR_KEYWORD:
                raise TypeError(f"op {self.name}: `{each.name}` must be an ordinary parameter")
            options = {each.annotation, *typing.get_args(each.annotation)}
            if type(None) in options:
                self.optional.add(position)
            if Sequence[Array] in options:
                self.inputs.append((position, _LIST))
            elif Array in options:
                self.inputs.append((position, _EITHER if Scalar in options else _ARRAY))
            elif Scalar in options:
                self.inputs.append((position, _SCALAR))
            elif each.name != "name":
                self.attributes.append(position)
                if dtypes.dtype in options or Ints in options:
                    self.converted.append((position, int_tuple if Ints in options else dtypes.as_numpy))
        self.pair: Sequence[int] = ()
        if self.promote:
            self.pair = (0, 1) if self.promote is True else [self.positions[name] for name in self.promote]
        self.is_product = self.work is not None and len(self.array_positions()) > 1
        self.prepared = True

    def array_positions(self) -> list[int]:
        """Which arguments may be tensors of any shape."""
        return [position for position, kind in self.inputs if kind != _SCALAR]

    def _bind(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> list[Any]:
        bound = [*args, *self.defaults[len(args) :]]
        for name, argument in kwargs.items():
            position = self.positions.get(name, -1)
            if position < len(args):
                problem = "an unexpected keyword argument" if position < 0 else "multiple values for argument"
                raise TypeError(f"{self.name}() got {problem} '{name}'")
            bound[position] = argument
        if len(bound) > len(self.names):
            raise TypeError(f"{self.name}() takes at most {len(self.names)} arguments, got {len(args)}")
        for position in range(len(args), self.required):
            if bound[position] is _MISSING:
                raise TypeError(f"{self.name}() is missing the argument '{self.names[position]}'")
        return bound

    def _tensor(self, position: int, argument: Any) -> Tensor:
        try:
            return as_tensor(argument)
        except TypeError:
            kind = type(argument).__name__
            raise NotATensorError(
                f"(InvalidArgument) {self.name}: `{self.names[position]}` must be a Tensor, got {kind}"
            ) from None

    def _coerce(self, position: int, kind: Kind, argument: Any) -> Any:
        """An input that is neither a tensor nor a plain number, as one of those, a list of tensors, or None."""
        if argument is None and position in self.optional:
            return None
        if kind == _LIST:
            if not isinstance(argument, list | tuple | Tensor):
                raise TypeError(f"{self.name}: `{self.names[position]}` must be a list of Tensors")
            return [each if isinstance(each, Tensor) else self._tensor(position, each) for each in argument]
        if kind != _ARRAY and type(number := _number(argument)) in NUMBERS:
            return number
        return self._tensor(position, argument)

    def _promote(self, args: list[Any]) -> None:
        first, second = self.pair
        a, b = args[first], args[second]
        if not isinstance(b, Tensor) and type(b) not in NUMBERS:
            b = self._coerce(second, _EITHER, b)
        if not isinstance(a, Tensor):
            a = a if type(a) in NUMBERS else self._coerce(first, _EITHER, a)
            if isinstance(b, Tensor):
                first, second, a, b = second, first, b, a
            else:
                a = as_tensor(a)
        left = (a._view or a._storage).value
        if isinstance(b, Tensor):
            right = (b._view or b._storage).value
            dtype = dtypes.promote_tensors(self.name, left.dtype, not left.shape, right.dtype, not right.shape)
            b = b if right.dtype == dtype else convert_dtype(b, dtype)
        else:
            dtype = dtypes.promote_scalar(left.dtype, b)
            if type(b) is not float and dtype in dtypes.FLOATS:
                b = float(b)  # so that 0 and then 0.5 are one kernel
        args[first], args[second] = a if left.dtype == dtype else convert_dtype(a, dtype), b

    def __call__(
        self,
        args: Any,
        kwargs: dict[str, Any],
        intercepted: bool = False,
        instead: Any = None,
    ) -> Any:
        """Unless a gradient is needed, `instead` is given the sorted-out arguments and supplies the result."""
        if place.several and (there := elsewhere(args, *kwargs.values())):
            with there:
                return self(args, kwargs, intercepted, instead)
        if not self.prepared:
            self._prepare()
        if kwargs or not self.required <= len(args) <= len(self.names):
            args = self._bind(args, kwargs)
        else:
            args = [*args, *self.defaults[len(args) :]]
        if active and not intercepted:
            return current.top.run(self, args)
        for position, convert in self.converted:
            if args[position] is not None:
                args[position] = convert(args[position])
        for position in self.attributes:
            if type(args[position]) not in ATOMS:
                args[position] = static(args[position])
        if self.pair:
            self._promote(args)

        needs_gradient = False
        for position, kind in self.inputs:
            argument = args[position]
            if kind == _LIST or not isinstance(argument, Tensor):
                if kind in (_SCALAR, _EITHER) and type(argument) in NUMBERS:
                    continue
                argument = args[position] = self._coerce(position, kind, argument)
                if kind == _LIST and argument:
                    needs_gradient |= any(
                        each._value and not each._stop for each in argument
                    )  # reading refreshes a view
                if not isinstance(argument, Tensor):
                    continue
            value = argument._value
            if kind == _SCALAR and value.shape:
                args[position] = _only_element(argument)
            if self.floating and value.dtype not in dtypes.INEXACT:
                args[position] = convert_dtype(args[position], dtypes.FLOAT32)
            if not argument._stop:
                needs_gradient = True

        tracked = needs_gradient and self.differentiable and state.grad_enabled
        if instead is not None and not tracked:
            return instead(args)
        if self.host is not None and not tracked:
            result = self._run_on_host(args)
            if result is not NotImplemented:
                return result
        return self._record(args, tracked)

    def _run_on_host(self, args: list[Any]) -> Any:
        any_size = settings.mode == "immediate" or settings.forked or state.prefers_host
        if settings.mode != "auto" and not any_size:
            return NotImplemented
        arrays, size = args.copy(), 0
        for position, kind in self.inputs:
            argument = args[position]
            if isinstance(argument, Tensor):
                array = host_array(argument._value)
                if array is None:
                    return NotImplemented
                arrays[position] = array.item() if kind == _SCALAR else array
                size += array.size
            elif kind == _LIST and argument is not None:
                members: list[Any] = [host_array(each._value) for each in argument]
                if any(each is None for each in members):
                    return NotImplemented
                arrays[position] = members
                size += sum(each.size for each in members)
            elif type(argument) is float and 0 < abs(argument) < SMALLEST_NORMAL and not any_size:
                return NotImplemented  # the tape must see where it goes; see `subnormals.py`
        try:
            if any_size:
                result = quietly(self.host, *arrays)
            else:
                result = self.run_large(arrays, size if self.work is None else self.work(*arrays), size)
        except REFUSALS:
            return NotImplemented
        return result if result is NotImplemented else wrapped(result)

    def run_large(self, arrays: list[Any], work: float, size: int) -> Any:
        """The NumPy form, on inputs of `size` elements in all; NotImplemented if it had better wait."""
        if is_free(work):
            return NotImplemented
        if work <= HOST_WORK_LIMIT:
            pace.work += work
        elif not (state.prefers_host or settings.forked or (place.traits().on_host and pace.runs_at_once(work))):
            return NotImplemented
        if self.is_product and work > THREADED_WORK and (size < _CACHED_ELEMENTS or compiler.busy):
            return blas.with_threads(blas.just_one, quietly, self.host, *arrays)
        return quietly(self.host, *arrays)

    def _record(self, args: list[Any], tracked: bool) -> Any:
        found, values, sources = self.kernel_for(args)
        if active:
            values = current.top.inputs_for(args, values)
        if not tracked:
            pace.work += found.load
        return apply(found, values, sources if tracked else (), self.saves)

    def kernel_for(self, args: list[Any]) -> tuple[kernel.Kernel, list[Value], list[Tensor | None]]:
        """The kernel for arguments that are sorted out, its inputs, and the tensor behind each."""
        key, values, sources = self._keyer(*args)
        return kernel.cache.recent(key) or self.kernel_at(key, args), values, sources

    def _first_key(self, *args: Any) -> tuple[Hashable, list[Value], list[Tensor | None]]:
        if not self.prepared:
            self._prepare()
        self._keyer = keyer_for(self)
        return self._keyer(*args)

    def kernel_at(self, key: Hashable, args: list[Any]) -> kernel.Kernel:
        return kernel.keyed(key, lambda: self._build(args))

    def closure(self, args: list[Any]) -> tuple[Callable[..., Any], list[ArrayType]]:
        """The body as a function of the run-time inputs among sorted-out arguments, and the types of those."""
        function, types = self._open_closure(args)
        return functools.partial(function, self._attributes(args)), types

    def _open_closure(self, args: list[Any]) -> tuple[Callable[..., Any], list[ArrayType]]:
        """As `closure`, but the function first takes the attributes."""
        template = args.copy()
        types: list[ArrayType] = []
        getters: list[tuple[int, Callable[[Any], Any]]] = []
        for position, kind in self.inputs:
            argument, template[position] = args[position], None
            if type(argument) is list:
                getters.append((position, operator.itemgetter(slice(len(types), len(types) + len(argument)))))
                types += [ArrayType(each._value.shape, each._value.dtype) for each in argument]
            elif argument is not None:
                getters.append((position, operator.itemgetter(len(types))))
                if isinstance(argument, Tensor):
                    types.append(ArrayType(argument._value.shape, argument._value.dtype, kind == _SCALAR))
                else:
                    types.append(ArrayType((), NUMBERS[type(argument)], True))

        def function(attributes: tuple[Any, ...], *arrays: Any) -> Any:
            filled, listed = template.copy(), list(arrays)
            for position, get in getters:
                filled[position] = get(listed)
            for position, attribute in zip(self.attributes, attributes):
                filled[position] = attribute
            return self.function(*filled)

        return function, types

    def _attributes(self, args: list[Any]) -> tuple[Any, ...]:
        return tuple([args[position] for position in self.attributes])

    def _build(self, args: list[Any]) -> kernel.Kernel:
        if self.each_size:
            return kernel.build(self.name, *self.closure(args))
        layout = [len(args[i]) if type(args[i]) is list else -1 - (args[i] is None) for i, _ in self.inputs]
        key = (self, place.platform(), *layout)
        return templates.build(self.name, *self._open_closure(args), self._attributes(args), key)


def op(function: Any = None, /, *, method: bool = False, inplace: bool | str = False, **options: Any) -> Any:
    """Make an op of a pure JAX function. One whose name has no leading underscore also gets `@api`.

    host: a NumPy function of the same arguments, or True if the body runs on NumPy too. It serves concrete
        inputs that need no gradient, must give the body's dtypes, and may return NotImplemented.
    work: the cost of the host form in elements, from its arguments; by default the size of its inputs.
    promote: bring the first two arguments, or the two named, to one dtype by Paddle's rules.
    floating: compute integer and boolean inputs in float32.
    differentiable: False if the result never carries a gradient.
    saves: what Paddle keeps for backward ("output" or "nothing"), where the derivative here reads more.
    each_size: trace it anew for each size, never with symbols, as for a user's function.
    """
    if function is None:
        return functools.partial(op, method=method, inplace=inplace, **options)
    aliases = options.pop("aliases", None)
    this = Op(function, **options)

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        try:
            if not active:
                return this.shortcut(*args, **kwargs)
            stager = current.top.stager
            return this(args, kwargs) if stager is None else stager.call(call, args, kwargs)
        except Exception as error:
            tracebacks.hide(error)
            raise

    call.op = this  # type: ignore[attr-defined]
    is_private = function.__name__.startswith("_")
    return call if is_private else api(method=method, inplace=inplace, aliases=aliases)(call)


@op(host=True)
def _convert_dtype(x: Array, dtype: np.dtype) -> Array:
    if x.dtype in dtypes.COMPLEXES and dtype not in dtypes.COMPLEXES and dtype != dtypes.BOOL:
        x = x.real
    if x.dtype not in dtypes.FLOATS or dtype not in dtypes.INTEGERS:
        return x.astype(dtype)
    # As x86 does it for Paddle: NaN and overflow give the lowest int32 or int64, and narrower types wrap.
    wide, xp = dtypes.INT64 if dtype.itemsize == 8 else dtypes.INT32, namespace(x)
    x, lowest = x if x.dtype.itemsize > 2 else x.astype(dtypes.FLOAT32), np.iinfo(wide).min
    return xp.where(xp.abs(x) < -float(lowest), x.astype(wide), wide.type(lowest)).astype(dtype)


@op(host=True)
def _only_element(x: Array) -> Array:
    if x.size != 1:
        raise ValueError(f"(InvalidArgument) Expected a number or one-element Tensor, got shape {list(x.shape)}.")
    return x.reshape(())


convert_dtype = _convert_dtype
