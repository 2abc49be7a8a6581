"""A Layer as a pure function of its parameters and state."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax

from .._core import dtypes
from .._core.access import dtype_of
from .._core.ir.value import ArrayType
from .._core.tensor import Tensor
from ..nn import Layer, Parameter
from ._arrays import as_array, partition
from ._precision import call_in_mode, narrowed, packed
from ._tracing import Captured, Signature, capture_call, named_tensors

Arrays: TypeAlias = dict[str, jax.Array]
Modes: TypeAlias = tuple[tuple[str, bool], ...]

_SIGNATURES = 64


def _compute(captured: Captured, types: Sequence[ArrayType], *arrays: Any) -> list[Any]:
    """Under x64. The last array holds two random words for each key."""
    inputs = [array.astype(kind.dtype) for array, kind in zip(arrays[:-1], types)]
    inputs += list(lax.bitcast_convert_type(arrays[-1], np.int64) & np.iinfo(np.int64).max)
    return captured.region(
        *(inputs[each] if type(each) is int else jnp.asarray(each) for each in captured.sources)
    )


class Bound:
    """One call of a Layer: captured, and waiting only for its random key."""

    def __init__(self, layer: Layer, signature: Signature, x64: bool) -> None:
        self._name, self._x64 = type(layer).__name__, x64
        self._captured, self._types = capture_call(layer, signature), signature.types
        self.is_random = bool(self._captured.keys)
        self._jitted = jax.jit(self._function)

    def _function(self, arrays: Sequence[Any], rng: Any) -> tuple[Sequence[Any], Sequence[Any]]:
        captured = self._captured
        count = len(captured.region.output_types) - len(captured.region.checks)
        words = jax.random.bits(rng, (captured.keys, 2), np.uint32) if captured.keys else np.zeros((0, 2), "u4")

        def flat(*members: Any) -> list[Any]:
            results = _compute(captured, self._types, *members)
            outputs = results[:count] if self._x64 else map(narrowed, results[:count])
            return [*outputs, *map(packed, results[count:])]

        results = call_in_mode(True, flat, [*arrays, words])
        return results[:count], results[count:]

    def _check(self, evidence: Sequence[Any]) -> None:
        region = self._captured.region
        for (diagnose, _), array, kind in zip(region.checks[::-1], evidence[::-1], region.output_types[::-1]):
            if isinstance(array, jax.core.Tracer):
                continue
            found = np.asarray(array)
            if error := diagnose(found.view(kind.dtype)[..., 0] if found.shape != kind.shape else found):
                raise error

    def __call__(self, arrays: Sequence[Any], rng: Any) -> tuple[Any, Arrays]:
        """The result, and the state that changed."""
        if self.is_random and rng is None:
            raise ValueError(
                f"{self._name} draws random numbers in this mode. Give `rng=` to the function from split, or "
                "`rngs=` to to_nnx."
            )
        results, evidence = self._jitted(list(arrays), rng if self.is_random else None)
        self._check(evidence)
        count = len(results) - len(self._captured.changed)
        return self._captured.result.filled(results[:count]), dict(zip(self._captured.changed, results[count:]))


def _as_argument(array: Any) -> Any:
    return as_array(array) if isinstance(array, Tensor) else jnp.asarray(array)


class PureLayer:
    """What stays fixed about a Layer once it is split: its names, and its captures so far."""

    def __init__(self, layer: Layer) -> None:
        if not isinstance(layer, Layer):
            raise TypeError(f"Expected a paddle.nn.Layer, got {type(layer).__name__}.")
        self.layer, tensors = layer, named_tensors(layer)
        self.trainable = [name for name, each in tensors.items() if isinstance(each, Parameter) and each.trainable]
        self.others = [name for name in tensors if name not in set(self.trainable)]
        self.modes: Modes = tuple((name, each.training) for name, each in layer.named_sublayers(include_self=True))
        self._dtypes = {name: dtype_of(each) for name, each in tensors.items()}
        self._bound = functools.lru_cache(_SIGNATURES)(functools.partial(Bound, layer))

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
        signature = Signature(names, len(self.trainable), tuple(map(self._type, arrays, owns)), skeleton, modes)
        return self._bound(signature, bool(jax.enable_x64.value)), arrays


def split(layer: Layer) -> tuple[Callable[..., tuple[Any, Arrays]], Arrays, Arrays]:
    """A Layer as `(apply, params, state)`, for `jax.jit`, `grad`, `vmap` and Optax.

    `params` holds the trainable parameters by name, and `state` the other parameters and the buffers.

        output, new_state = apply(params, state, *args, rng=None, training=None, **kwargs)

    `rng` is a JAX key for dropout and other draws. `training` defaults to each sublayer's mode as it is now.
    Neither `apply` nor later training changes the other's values; `update` copies them back.
    """
    pure = PureLayer(layer)

    def apply(
        params: Arrays, state: Arrays, /, *args: Any, rng: Any = None, training: bool | None = None, **kwargs: Any
    ) -> tuple[Any, Arrays]:
        modes = pure.modes if training is None else tuple((name, bool(training)) for name, _ in pure.modes)
        bound, arrays = pure.bind({**params, **state}, modes, args, kwargs)
        output, changed = bound(arrays, rng)
        return output, {**state, **changed}

    return apply, pure.arrays(pure.trainable), pure.arrays(pure.others)
