"""A Layer as a pure function of its parameters and state."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import jax
import jax.numpy as jnp
import numpy as np

from .._core import dtypes
from .._core.access import (
    dtype_of,
    keep_gradient,
    set_storage,
    set_view,
    storage_of,
    take_history,
    value_of,
)
from .._core.base import tracebacks
from .._core.dispatch.convert import as_tensor
from .._core.ir.value import ArrayType, Value
from .._core.runtime.traced import Traced
from .._core.tensor import Tensor, wrap
from .._core.tracing.capture import isolated
from ..jit._runtime import convert
from ..nn import Layer, Parameter
from ._arrays import Skeleton, as_array, partition
from ._binding import call_on_parts, has_tracer, parts_of
from ._draws import streaming, words_of
from ._parts import Parts, as_one, on_host
from ._recorder import catch_up, value_for

Arrays: TypeAlias = dict[str, jax.Array]
Modes: TypeAlias = tuple[tuple[str, bool], ...]

_SIGNATURES = 64
_TABLES = ("_parameters", "_sub_layers", "_buffers", "_non_persistable_buffer_names_set")
_NO_KEY = np.zeros(2, np.uint32)
_lock = threading.RLock()


def named_tensors(layer: Layer) -> dict[str, Tensor]:
    """Parameters and buffers by dotted name. One that is shared appears under its first name."""
    found: dict[int, tuple[str, Tensor]] = {}
    for name, tensor in (*layer.named_parameters(), *layer.named_buffers()):
        found.setdefault(id(tensor), (name, tensor))
    return dict(found.values())


@dataclasses.dataclass(frozen=True)
class Signature:
    """Everything that a trace depends on, besides the Layer's own Python."""

    names: tuple[str, ...]
    # The first `trainable` names get gradients.
    trainable: int
    # Of the named tensors, then of the arguments.
    types: tuple[ArrayType, ...]
    arguments: Skeleton
    # Whether each sublayer is training.
    modes: Modes
    x64: bool


@contextlib.contextmanager
def _holding(layer: Layer, values: Mapping[str, Tensor], modes: Modes) -> Iterator[None]:
    """Give a Layer other values and modes inside a `with` block. Nothing that happens to it there lasts."""
    layers, tensors = dict(layer.named_sublayers(include_self=True)), named_tensors(layer)
    holders = [vars(each) for each in (*layers.values(), *tensors.values())]
    holders += [vars(each)[table] for each in layers.values() for table in _TABLES]
    saved = [each.copy() for each in holders]
    try:
        for name, value in values.items():
            set_storage(tensors[name], storage_of(value))
            set_view(tensors[name], None)
            take_history(tensors[name], value)
            keep_gradient(tensors[name], None)
        for name, training in modes:
            vars(layers[name])["training"] = training
        yield
    finally:
        for holder, contents in zip(holders, saved):
            holder.clear()
            holder.update(contents)


class Bound:
    """One call of a Layer: traced, and waiting only for its random key."""

    is_random: bool
    _result: Skeleton
    _changed: list[str]
    _checks: list[Callable[[np.ndarray], Exception | None]]
    # Of the result's arrays, the changed state and the evidence for the checks.
    _types: list[ArrayType]

    def __init__(self, layer: Layer, method: str, signature: Signature) -> None:
        self._layer, self._method, self._signature = layer, method, signature
        self._jitted = jax.jit(self._function)
        types = [
            jax.ShapeDtypeStruct(shape, jax.dtypes.canonicalize_dtype(of)) for shape, of, _ in signature.types
        ]
        self._jitted.eval_shape(types, _NO_KEY)

    def _run(self, inputs: Sequence[Parts]) -> list[Value]:
        signature, layer, count = self._signature, self._layer, len(self._signature.names)
        recorder = catch_up()
        assert recorder is not None
        recorder.level.is_split = True
        owns = [*(each.dtype for each in signature.types), _NO_KEY.dtype]
        *tensors, words = [wrap(value_for(array, own)) for (array,), own in zip(inputs, owns)]
        for each in tensors[signature.trainable : count]:
            each.stop_gradient = True
        values = dict(zip(signature.names, tensors))
        args, kwargs = signature.arguments.filled(tensors[count:])
        with _holding(layer, values, signature.modes), streaming(words) as stream, jax.enable_x64(signature.x64):
            before = named_tensors(layer)
            arrays, self._result = partition(convert(getattr(layer, self._method))(*args, **kwargs))
            after: dict[str, Tensor] = dict(layer.named_parameters(remove_duplicate=False))
            after |= layer.named_buffers(remove_duplicate=False)
            self._changed = [
                name
                for name, given in values.items()
                if name in after
                and (
                    after[name] is not before[name]
                    or storage_of(after[name]) is not storage_of(given)
                    or storage_of(given).changed_at
                )
            ]
            if moved := set(self._changed) & set(signature.names[: signature.trainable]):
                raise TypeError(f"{type(layer).__name__} changes its trainable parameter {min(moved)} as it runs.")
            guards = [each for each in recorder.guards if type(each.evidence) is Traced]
            self.is_random, self._checks = bool(stream.count), [each.diagnose for each in guards]
            results = [*map(as_tensor, arrays), *(after[name].detach() for name in self._changed)]
            return [*map(value_of, results), *(each.evidence for each in guards)]

    def _function(self, arrays: Sequence[Any], words: Any) -> tuple[list[Any], list[Parts]]:
        def body(inputs: list[Parts]) -> list[Parts]:
            with _lock, isolated():
                values = self._run(inputs)
                self._types = [ArrayType(each.shape, each.dtype) for each in values]
                return [parts_of(each, self._signature.x64) for each in values]

        results = call_on_parts(body, [(each,) for each in (*arrays, words)], is_closed=False)
        count = len(results) - len(self._checks)
        return list(map(as_one, results[:count], self._types)), results[count:]

    def __call__(self, arrays: Sequence[Any], rng: Any) -> tuple[Any, Arrays]:
        """The result, and the state that changed."""
        if self.is_random and rng is None:
            raise ValueError(
                f"{type(self._layer).__name__} draws random numbers in this mode. Give `rng=` to the function "
                "from split, or `rngs=` to to_nnx."
            )
        results, evidence = self._jitted(list(arrays), words_of(rng) if self.is_random else _NO_KEY)
        for diagnose, parts, kind in zip(self._checks, evidence, self._types[len(results) :]):
            if not has_tracer(parts) and (error := diagnose(on_host(parts, kind))):
                raise error
        count = len(results) - len(self._changed)
        return self._result.filled(results[:count]), dict(zip(self._changed, results[count:]))


def _as_argument(array: Any) -> Any:
    return as_array(array) if isinstance(array, Tensor) else jnp.asarray(array)


class PureLayer:
    """What stays fixed about a Layer once it is split: its names, and its traces so far."""

    def __init__(self, layer: Layer, method: str = "__call__") -> None:
        if not isinstance(layer, Layer):
            raise TypeError(f"Expected a paddle.nn.Layer, got {type(layer).__name__}.")
        if not callable(getattr(layer, method, None)):
            raise TypeError(f"{type(layer).__name__} has no method `{method}`.")
        self.layer, tensors = layer, named_tensors(layer)
        self.trainable = [name for name, each in tensors.items() if isinstance(each, Parameter) and each.trainable]
        self.others = [name for name in tensors if name not in set(self.trainable)]
        self.modes: Modes = tuple((name, each.training) for name, each in layer.named_sublayers(include_self=True))
        self._dtypes = {name: dtype_of(each) for name, each in tensors.items()}
        self._bound = functools.lru_cache(_SIGNATURES)(functools.partial(Bound, layer, method))

    def __deepcopy__(self, memo: dict[int, Any]) -> PureLayer:
        return self

    def __repr__(self) -> str:
        return f"<pure {type(self.layer).__name__}>"

    def arrays(self, names: Sequence[str]) -> Arrays:
        """Copies, so that a training step may donate them."""
        tensors = named_tensors(self.layer)
        for name in names:
            if self._dtypes[name] == dtypes.FLOAT64 and name in self.trainable and not jax.enable_x64.value:
                raise ValueError(f"{name} is float64; turn on jax_enable_x64, or cast the Layer to float32.")
        return {name: jax.device_put(as_array(tensors[name]), may_alias=False) for name in names}

    def _type(self, array: Any, own: np.dtype) -> ArrayType:
        """In 32-bit mode an array stands for the wider `own` dtype."""
        return ArrayType(array.shape, own if jax.dtypes.canonicalize_dtype(own) == array.dtype else array.dtype)

    def bind(self, values: Mapping[str, Any], modes: Modes, args: Any, kwargs: Any) -> tuple[Bound, list[Any]]:
        names = (*self.trainable, *self.others)
        if values.keys() != self._dtypes.keys():
            raise KeyError(
                f"The values do not match {type(self.layer).__name__}: {sorted(set(names) - values.keys())} are "
                f"missing, and {sorted(values.keys() - set(names))} are unknown."
            )
        given, skeleton = partition((args, kwargs))
        arrays = list(map(_as_argument, [*map(values.__getitem__, names), *given]))
        owns = [*map(self._dtypes.__getitem__, names), *[dtypes.INT64] * len(given)]
        types, x64 = tuple(map(self._type, arrays, owns)), bool(jax.enable_x64.value)
        return self._bound(Signature(names, len(self.trainable), types, skeleton, modes, x64)), arrays


def split(layer: Layer, method: str = "__call__") -> tuple[Callable[..., tuple[Any, Arrays]], Arrays, Arrays]:
    """A Layer, or one of its methods, as `(apply, params, state)`, to train it with `jax.grad` and Optax.

    `params` holds the trainable parameters by name, and `state` the other parameters and the buffers.

        output, new_state = apply(params, state, *args, rng=None, training=None, **kwargs)

    `rng` is a JAX key for dropout and other draws. `training` defaults to each sublayer's mode as it is now.
    Neither `apply` nor later training changes the other's values; `update` copies them back.
    """
    pure = PureLayer(layer, method)

    @tracebacks.hiding
    def apply(
        params: Arrays, state: Arrays, /, *args: Any, rng: Any = None, training: bool | None = None, **kwargs: Any
    ) -> tuple[Any, Arrays]:
        modes = pure.modes if training is None else tuple((name, bool(training)) for name, _ in pure.modes)
        bound, arrays = pure.bind({**params, **state}, modes, args, kwargs)
        output, changed = bound(arrays, rng)
        return output, {**state, **changed}

    return apply, pure.arrays(pure.trainable), pure.arrays(pure.others)
