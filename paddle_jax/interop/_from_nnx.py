"""A Flax NNX module as a Layer."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any

import jax
import numpy as np
from flax import nnx

from .._core.access import dtype_of
from .._core.dispatch import mutation
from .._core.dispatch.convert import as_tensor
from .._core.dispatch.op import convert_dtype
from .._core.tensor import Tensor
from ..nn import Layer, Parameter
from ._arrays import Skeleton, is_key, partition
from ._jax_op import jax_op


def named_members(module: nnx.Module) -> dict[str, Any]:
    """The variables and bare arrays of a module, by dotted name."""
    return {".".join(map(str, path)): each for path, each in nnx.to_flat_state(nnx.state(module))}


def value_of(member: Any) -> Any:
    return member.get_value() if isinstance(member, nnx.Variable) else member


def own_copy(array: Any) -> Tensor:
    """A copy, since a training step may donate the array."""
    return as_tensor(np.asarray(jax.random.key_data(array) if is_key(array) else array))


class _Definition:
    """The part of a module that is not arrays, in one mode."""

    def __init__(self, module: nnx.Module) -> None:
        self.graph, state = nnx.split(module)
        self._state: Skeleton = partition(state)[1]

    def __deepcopy__(self, memo: dict[int, Any]) -> _Definition:
        return self

    def run(self, method: str, arrays: Sequence[Any], args: Any, kwargs: Any) -> tuple[Any, dict[int, Any]]:
        """The result of a method, and the arrays that it changed, by position."""
        module = nnx.merge(self.graph, self._state.filled(arrays))
        before = jax.tree.leaves_with_path(nnx.state(module))
        output = getattr(module, method)(*args, **kwargs)
        after = dict(jax.tree.leaves_with_path(nnx.state(module)))
        held = [(after.get(path, each), each) for path, each in before if isinstance(each, jax.Array)]
        return output, {position: new for position, (new, old) in enumerate(held) if new is not old}


_run = jax_op(_Definition.run)


class NNXLayer(Layer):
    """What `from_nnx` returns. Plain Layers below it hold the variables under their own names."""

    def __init__(self, module: nnx.Module, method: str) -> None:
        super().__init__()
        self._method, self._kind = method, type(module).__name__
        self._definitions = {}
        for training in (True, False):
            twin = nnx.clone(module)
            (twin.train if training else twin.eval)()
            self._definitions[training] = _Definition(twin)
        # A module that is only partly in training stays that way while the Layer trains.
        own = _Definition(module)
        training = own.graph != self._definitions[False].graph or own.graph == self._definitions[True].graph
        self._definitions[training] = own
        self._paths: list[tuple[str, ...]] = []
        for name, member in named_members(module).items():
            for inner, array in jax.tree.leaves_with_path(value_of(member)):
                if partition(array)[0]:
                    path = (*name.split("."), *(jax.tree_util.keystr((key,), simple=True) for key in inner))
                    self._hold(path, own_copy(array), isinstance(member, nnx.Param))
        self.train(training)

    def _hold(self, path: tuple[str, ...], tensor: Tensor, trainable: bool) -> None:
        holder: Layer = self
        for name in path[:-1]:
            if name not in holder._sub_layers:
                holder.add_sublayer(name, Layer())
            holder = holder._sub_layers[name]
        table = holder._parameters if trainable else holder._buffers
        table[path[-1]] = Parameter(tensor) if trainable else tensor
        self._paths.append(path)

    def _tensor(self, path: tuple[str, ...]) -> Tensor:
        holder = functools.reduce(lambda layer, name: layer._sub_layers[name], path[:-1], self)
        return (holder._parameters | holder._buffers)[path[-1]]  # type: ignore[no-any-return]

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        tensors = list(map(self._tensor, self._paths))
        output, changed = _run(self._definitions[self.training], self._method, tensors, args, kwargs)
        for position, new in changed.items():
            old = tensors[position]
            mutation.assign(old, new if new.dtype == old.dtype else convert_dtype(new, dtype_of(old)))
        return output

    def _get_name(self) -> str:
        return f"NNXLayer[{self._kind}]"


def from_nnx(module: nnx.Module, *, method: str = "__call__") -> Layer:
    """A Layer whose `forward` is a method of a Flax NNX module, on copies of its variables.

    Each `nnx.Param` is a parameter. All else is a buffer, random streams too, so the Layer draws the numbers
    that the module would. `train()` and `eval()` reach the module. Arguments are treated as by `jax_op`.
    """
    if not isinstance(module, nnx.Module):
        raise TypeError(f"from_nnx takes a flax.nnx.Module, got {type(module).__name__}.")
    if not callable(getattr(module, method, None)):
        raise TypeError(f"from_nnx: {type(module).__name__} has no method `{method}`.")
    return NNXLayer(module, method)
