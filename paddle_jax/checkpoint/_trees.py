"""Nested containers of tensors, and the shapes that Paddle gives them in its files."""

from __future__ import annotations

import collections
import copy
from collections.abc import Callable
from typing import Any

import numpy as np

from .._core import dtypes
from .._core.access import array_of
from .._core.dispatch.convert import from_host
from .._core.tensor import Tensor
from ._errors import MAX_DEPTH, too_deep

NAME_TABLE = "StructuredToParameterName@@"
SLICE_TABLE = "UnpackBigParamInfor@@"
_MAPPINGS = (dict, collections.OrderedDict, collections.defaultdict, collections.Counter)
_SEQUENCES = (list, tuple, collections.deque)


def is_container(node: Any) -> bool:
    return type(node) in _MAPPINGS or type(node) in _SEQUENCES


def replace(tree: Any, matches: Callable[[Any], bool], change: Callable[[Any], Any]) -> Any:
    """A copy of `tree` with `change` applied to what `matches`. A shared container is visited once."""
    visited: dict[int, Any] = {}

    def visit(node: Any, depth: int) -> Any:
        if matches(node):
            return change(node)
        if not is_container(node):
            return node
        if depth >= MAX_DEPTH:
            raise too_deep()
        if id(node) not in visited:
            if type(node) is tuple:
                twin: Any = tuple([visit(item, depth + 1) for item in node])
            else:
                twin = copy.copy(node)
                for key, item in node.items() if isinstance(node, dict) else enumerate(node):
                    twin[key] = visit(item, depth + 1)
            visited[id(node)] = twin
        return visited[id(node)]

    return visit(tree, 0)


def find(tree: Any, matches: Callable[[Any], bool]) -> list[Any]:
    found: list[Any] = []
    replace(tree, matches, found.append)
    return found


def is_tensor(node: Any) -> bool:
    return isinstance(node, Tensor)


def is_numeric_array(node: Any) -> bool:
    return type(node) is np.ndarray and node.dtype.newbyteorder("=") in dtypes.PUBLIC


def is_state_dict(tree: Any) -> bool:
    """Whether `tree` is a dict of tensors, and of dicts that hold none."""
    return isinstance(tree, dict) and all(
        is_tensor(item) or (isinstance(item, dict) and not find(item, is_tensor)) for item in tree.values()
    )


def name_table(state: dict[Any, Any]) -> dict[Any, str]:
    return {key: item.name for key, item in state.items() if is_tensor(item)}


def from_paddle_array(array: np.ndarray, name: str | None = None) -> Tensor:
    """A tensor that takes over `array`, in which uint16 stands for bfloat16."""
    array = np.asarray(array, array.dtype.newbyteorder("="), order="C")
    tensor = from_host(array.view(dtypes.BFLOAT16) if array.dtype == dtypes.UINT16 else array)
    tensor._name = name
    return tensor


def to_paddle_array(tensor: Tensor) -> np.ndarray:
    """The tensor's own memory, with bfloat16 as uint16."""
    array = array_of(tensor)
    return array.view(np.uint16) if array.dtype == dtypes.BFLOAT16 else array


def array_taker() -> Callable[[Tensor], np.ndarray]:
    """Turns freshly loaded tensors into writable arrays, copying only those that share memory."""
    taken: set[int] = set()

    def take(tensor: Tensor) -> np.ndarray:
        array = to_paddle_array(tensor)
        address = array.ctypes.data
        if address in taken or not array.flags.writeable:
            return array.copy()
        taken.add(address)
        return array

    return take


def as_pickled(tree: Any, to_array: Callable[[Tensor], np.ndarray]) -> Any:
    """What Paddle pickles for `tree`: arrays and a table of names, or a (name, array) pair for each tensor."""
    if not is_state_dict(tree):
        return replace(tree, is_tensor, lambda tensor: (tensor.name, to_array(tensor)))
    arrays = {key: to_array(item) if is_tensor(item) else item for key, item in tree.items()}
    return arrays | {NAME_TABLE: name_table(tree)}
