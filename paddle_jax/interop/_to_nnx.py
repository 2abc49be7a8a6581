"""A Layer as a Flax NNX module."""

from __future__ import annotations

import functools
from typing import Any

from flax import nnx

from ..nn import Layer
from ._pure import PureLayer

_STATISTICS = ("_mean", "_variance")


def _at(root: Any, name: str) -> Any:
    return functools.reduce(getattr, name.split(".") if name else (), root)


class Sublayer(nnx.Module):
    """The variables of one sublayer, and its mode under the name that NNX's own modules use."""

    def set_view(self, deterministic: bool | None = None, use_running_average: bool | None = None) -> None:
        """For `nnx.view`."""
        for name, flag in (("deterministic", deterministic), ("use_running_average", use_running_average)):
            if flag is not None and name in vars(self):
                setattr(self, name, flag)

    def _is_training(self) -> bool:
        return not vars(self).get("deterministic", vars(self).get("use_running_average"))

    def _place(self, path: str, member: Any) -> None:
        first, _, rest = path.partition(".")
        if rest and first not in vars(self):
            self._place(first, Sublayer())
        if rest:
            getattr(self, first)._place(rest, member)
        elif hasattr(self, first):
            raise ValueError(f"to_nnx: an NNX module needs the name `{first}` itself; rename it in the Layer.")
        else:
            setattr(self, first, member)


class PaddleModule(Sublayer):
    """What `to_nnx` returns."""

    def __init__(self, layer: Layer, rngs: nnx.Rngs | None) -> None:
        self._pure = pure = PureLayer(layer)
        self.rngs = nnx.data(None if rngs is None else rngs["dropout"].fork())
        for name, sublayer in layer.named_sublayers(include_self=True):
            node = Sublayer() if name else self
            flag = "use_running_average" if hasattr(sublayer, _STATISTICS[0]) else "deterministic"
            setattr(node, flag, not sublayer.training)
            if name:
                self._place(name, node)
        for name, array in pure.arrays(pure.trainable).items():
            self._place(name, nnx.Param(array))
        for name, array in pure.arrays(pure.others).items():
            kind = nnx.BatchStat if name.rpartition(".")[2] in _STATISTICS else nnx.Variable
            self._place(name, kind(array))

    def __call__(self, /, *args: Any, rngs: nnx.Rngs | None = None, **kwargs: Any) -> Any:
        pure = self._pure
        variables = {name: _at(self, name) for name in (*pure.trainable, *pure.others)}
        modes = tuple((name, _at(self, name)._is_training()) for name, _ in pure.modes)
        bound, arrays = pure.bind(
            {name: each.get_value() for name, each in variables.items()}, modes, args, kwargs
        )
        stream = self.rngs if rngs is None else rngs["dropout"]
        # Nothing is touched without need: NNX forbids that in a module that a transformation closes over.
        output, changed = bound(arrays, stream() if bound.is_random and stream is not None else None)
        for name, array in changed.items():
            variables[name].set_value(array)
        return output


def to_nnx(layer: Layer, *, rngs: nnx.Rngs | None = None) -> nnx.Module:
    """A Flax NNX module that computes what `layer` does, from copies of its values under the same names.

    Trainable parameters are `nnx.Param`, running statistics `nnx.BatchStat`, and the rest `nnx.Variable`.
    Dropout and other draws use the "dropout" stream of `rngs`, which a call may also take.
    """
    return PaddleModule(layer, rngs)
