"""How a tensor prints."""

import dataclasses
import math
from typing import Any

import numpy as np

from ._core import dtypes
from ._core.access import held_value
from ._core.base import meshes, tracebacks
from ._core.dispatch.registry import method
from ._core.runtime.traced import Traced
from ._core.tensor import Tensor

_INDENT = len("Tensor(")
# In a notebook, this many numbers read better as text.
_LARGEST_WITHOUT_PICTURE = 16


@dataclasses.dataclass
class _Options:
    precision: int = 8
    threshold: int = 1000
    edgeitems: int = 3
    sci_mode: bool = False
    linewidth: int = 80


_options = _Options()


def set_printoptions(
    precision: int | None = None,
    threshold: int | None = None,
    edgeitems: int | None = None,
    sci_mode: bool | None = None,
    linewidth: int | None = None,
) -> None:
    """Change how tensors print. One of more than `threshold` elements shows `edgeitems` at each end."""
    for field, value in zip(dataclasses.fields(_options), (precision, threshold, edgeitems, sci_mode, linewidth)):
        if value is not None:
            if not isinstance(value, type(field.default)):
                raise TypeError(f"set_printoptions: {field.name} must be {type(field.default).__name__}")
            setattr(_options, field.name, value)


def _number(element: Any) -> str:
    digits = f".{_options.precision}{'e' if _options.sci_mode else 'f'}"
    if isinstance(element, complex):
        return f"({element.real:{digits}}{element.imag:+{digits}}j)"
    if not isinstance(element, float):
        return str(element)
    whole = math.isinf(element) or element.is_integer()
    return f"{element:.0f}." if whole and not _options.sci_mode else format(element, digits)


def _with_gap(items: list[str], has_gap: bool) -> list[str]:
    return [*items[: len(items) // 2], "...", *items[len(items) // 2 :]] if has_gap else items


def _nested(cells: Any, gaps: list[bool], width: int, indent: int) -> str:
    if not gaps:
        return str(cells)
    if len(gaps) > 1:
        blocks = [_nested(row, gaps[1:], width, indent + 1) for row in cells]
    else:
        items, per_line = _with_gap(list(cells), gaps[0]), max(1, (_options.linewidth - indent) // (width + 2))
        blocks = [", ".join(items[first : first + per_line]) for first in range(0, len(items), per_line)]
    separator = "," + "\n" * max(1, len(gaps) - 1) + " " * (indent + 1)
    return f"[{separator.join(_with_gap(blocks, gaps[0] and len(gaps) > 1))}]"


def _elements(array: np.ndarray, indent: int = _INDENT) -> str:
    if not array.size:
        return "[]"
    edge = _options.edgeitems
    gaps = [array.size > _options.threshold and size > 2 * edge for size in array.shape]
    for axis, size in enumerate(array.shape):
        if gaps[axis]:
            array = array.take([*range(edge), *range(size - edge, size)], axis)
    numbers = (array.astype(float) if array.dtype in dtypes.FLOATS else array).ravel().tolist()
    texts = list(map(_number, numbers))
    width = max(map(len, texts), default=0)
    if any(not isinstance(each, complex) and each < 0 for each in numbers):
        texts = [text if text.startswith("-") or len(text) == width else " " + text for text in texts]
    cells = np.array([text.ljust(width) for text in texts], object).reshape(array.shape)
    return _nested(cells, gaps, width, indent)


@method
@tracebacks.hiding
def __repr__(self: Tensor) -> str:
    value = held_value(self)
    if type(value) is Traced:
        return f"Tensor(shape={list(self.shape)}, dtype={value.dtype.name}, traced by JAX)"
    if hasattr(value, "leaf"):  # JAX has put something else in the place of its array
        return f"Tensor({value.leaf!r})"
    if not self._is_initialized():
        return "Tensor(Not initialized)"
    layout, held = "", True
    if self.is_dist():
        mesh, held = self.process_mesh, meshes.is_held_here(self._value.get())
        grid = f"shape: {mesh.shape}, process_ids: {mesh.process_ids}, dim_names: [{', '.join(mesh.dim_names)}]"
        layout = f" process_mesh={{{grid}}}, placements={self.placements}, GlobalDenseTensor="
    elements = _elements(self._value.numpy()) if held else "(on other ranks)"
    return (
        f"Tensor(shape={list(self.shape)}, dtype={self._value.dtype.name}, place={self.place}, "
        f"stop_gradient={self.stop_gradient},{layout}\n{' ' * _INDENT}{elements})"
    )


@method
def _repr_mimebundle_(self: Tensor, **options: Any) -> dict[str, str]:
    if math.prod(self.shape) <= _LARGEST_WITHOUT_PICTURE:
        return {}
    from ._display import tensor_bundle

    return tensor_bundle(self)


@method
def __treescope_repr__(self: Tensor, path: str | None, subtree_renderer: Any) -> Any:
    from ._display import tensor_tree

    return tensor_tree(self, path)
