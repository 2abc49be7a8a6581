"""A Tensor as a node of JAX's pytrees, which holds one array."""

from __future__ import annotations

import sys
import traceback
from typing import Any

import jax
import numpy as np

from .._core import dtypes
from .._core.access import held_value
from .._core.base.callers import JAX_FOLDER, PACKAGE
from .._core.dispatch.convert import to_value
from .._core.ir.value import Failure, Value
from .._core.runtime import jax_trace
from .._core.tensor import Tensor, wrap
from ._arrays import as_array
from ._precision import NARROWER
from ._recorder import is_traced


class Boxed(Value):
    """What JAX puts in the place of an array: an axis, a label, a marker or only a type."""

    __slots__ = ("leaf", "wide")

    def __init__(self, leaf: Any, wide: np.dtype | None) -> None:
        self.data, self.leaf, self.wide = None, leaf, wide
        self.shape, self.dtype = (), dtypes.BOOL
        if isinstance(leaf, jax.ShapeDtypeStruct) and leaf.dtype in dtypes.PUBLIC:
            self.shape, self.dtype = leaf.shape, _widened(leaf.dtype, wide)
        self.producer = Failure(
            TypeError(
                f"This Tensor holds a {type(leaf).__name__}, which JAX put in the place of its array. To map over "
                "whole Tensors, give jax.tree.map `is_leaf=paddle.is_tensor`."
            )
        )


def _widened(dtype: np.dtype, wide: np.dtype | None) -> np.dtype:
    return wide if wide is not None and NARROWER[wide] == dtype else dtype


def flatten(tensor: Tensor) -> tuple[tuple[Any], np.dtype | None]:
    """Beside the array goes the dtype of a 64-bit integer tensor, so that it comes back as it was."""
    value = held_value(tensor)
    if type(value) is Boxed:
        return (value.leaf,), value.wide
    is_narrowed = value.dtype in NARROWER and not jax.enable_x64.value
    if is_narrowed and value.dtype in dtypes.INEXACT and not is_traced(tensor):
        raise TypeError(
            f"JAX would round this {value.dtype} Tensor to {NARROWER[value.dtype]}. Turn on jax_enable_x64, or "
            f"cast it with astype('{NARROWER[value.dtype]}')."
        )
    return (as_array(tensor),), value.dtype if is_narrowed and value.dtype in dtypes.INTEGERS else None


def _note_caller() -> None:
    for frame, _ in traceback.walk_stack(sys._getframe()):
        if not (name := frame.f_code.co_filename).startswith((PACKAGE, JAX_FOLDER)):
            return jax_trace.callers.add(name)
    return None


def unflatten(wide: np.dtype | None, leaves: tuple[Any]) -> Tensor:
    jax_trace.notice()
    (leaf,) = leaves
    if isinstance(leaf, Tensor):  # a Jacobian is a tree of inputs within a tree of outputs
        return leaf
    if isinstance(leaf, jax.Array | np.ndarray | np.generic) and leaf.dtype in dtypes.PUBLIC:
        if not isinstance(leaf, jax.core.Tracer):
            _note_caller()
        return wrap(to_value(leaf, _widened(leaf.dtype, wide)))
    return wrap(Boxed(leaf, wide))
