"""Chooses the dtype of each op's inputs under `auto_cast`."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from .._core import dtypes, place
from .._core.access import held_value
from .._core.base import settings
from .._core.dispatch import interception
from .._core.dispatch.op import Op, convert_dtype
from .._core.tensor import Tensor, tensors_in
from ._kinds import LISTED, WIDE
from ._op_names import names_of
from .amp_lists import FP16_WHITE_LIST

HALVES = {"float16": dtypes.FLOAT16, "bfloat16": dtypes.BFLOAT16}
_CASTABLE = frozenset({*HALVES.values(), dtypes.FLOAT32})
# The first input decides, and the others may stay in float32.
_NORMS = frozenset({"batch_norm", "frozen_batch_norm", "layer_norm", "instance_norm"})
# Inputs that every op takes in any dtype. A float32 mask of -1e9 would overflow in float16.
_KEPT_INPUTS = frozenset({"mask", "seed", "probability", "momentum", "epsilon"})


def is_available() -> bool:
    """Whether mixed precision takes effect on the current device."""
    return settings.cpu_amp or not place.traits().on_host


@functools.cache
def _cast_positions(op: Op) -> tuple[int, ...]:
    if op.name not in LISTED and op.name not in WIDE:
        return ()
    return tuple(position for position in op.array_positions() if op.names[position] not in _KEPT_INPUTS)


def _dtype(tensor: Tensor) -> np.dtype:
    return held_value(tensor).dtype


def _cast(argument: Any, dtype: np.dtype) -> Any:
    if isinstance(argument, list | tuple):
        return [_cast(each, dtype) for each in argument]
    if not isinstance(argument, Tensor) or _dtype(argument) == dtype or _dtype(argument) not in _CASTABLE:
        return argument
    interception.casts.count += 1
    return convert_dtype(argument, dtype)


class Policy(NamedTuple):
    """The settings of `auto_cast`."""

    level: str = "O0"
    dtype: str = "float32"
    white: frozenset[str] = frozenset()
    black: frozenset[str] = frozenset()
    use_promote: bool = True

    @property
    def is_active(self) -> bool:
        return self.level != "O0" and self.dtype in HALVES

    def description(self) -> dict[str, Any]:
        """Plain data, for a Program."""
        return self._asdict() | {"white": sorted(self.white), "black": sorted(self.black)}

    @classmethod
    def from_description(cls, saved: dict[str, Any]) -> Policy:
        return cls(**saved)._replace(white=frozenset(saved["white"]), black=frozenset(saved["black"]))

    def _target(self, names: tuple[str, ...], kinds: set[np.dtype]) -> np.dtype:
        half = HALVES[self.dtype]
        # Where an op's names are in both lists, one of them was put there by the user, whose choice counts.
        if not self.black.isdisjoint(names) and (self.white.intersection(names) <= FP16_WHITE_LIST):
            return dtypes.FLOAT32
        if not self.white.isdisjoint(names) or (self.level == "O2" and not self.use_promote):
            return half
        return dtypes.FLOAT32 if self.level == "OD" or dtypes.FLOAT32 in kinds else half

    def run(self, op: Op, args: list[Any], proceed: Callable[[list[Any]], Any]) -> Any:
        positions = _cast_positions(op)
        deciding = positions[:1] if op.name in _NORMS else positions
        kinds = {_dtype(each) for position in deciding for each in tensors_in(args[position])} & _CASTABLE
        if not kinds:
            return proceed(args)
        target, cast = dtypes.FLOAT32 if op.name in WIDE else self._target(names_of(op, args), kinds), args.copy()
        # A running statistic is written back, so it is never cast.
        for position in deciding if target != dtypes.FLOAT32 or "batch_norm" in op.name else positions:
            cast[position] = _cast(args[position], target)
        result = proceed(cast)
        if op.name == "conv" and isinstance(bias := args[2], Tensor):
            # Paddle adds a convolution's bias with an op of its own.
            return _cast(result, self._target(("elementwise_add", "add"), {target, _dtype(bias)}))
        return result
