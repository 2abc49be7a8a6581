"""A table of a network's layers, from one forward pass."""

from __future__ import annotations

import contextlib
import math
import numbers
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from .. import nn
from .._core import dtypes as _dtypes
from .._core import trees
from .._core.access import value_of
from .._core.base import tracebacks
from .._core.dispatch.convert import from_host
from .._core.runtime.grad_mode import no_grad
from .._core.tensor import Tensor

_MEGABYTE = 1 << 20


@contextlib.contextmanager
def observed(net: nn.Layer, layers: Iterable[nn.Layer], hook: Callable[..., None]) -> Iterator[None]:
    """Inside, `net` is in eval mode without gradients, and `hook(layer, inputs, output)` sees `layers` run."""
    modes = [(each, each.training) for each in net.sublayers(include_self=True)]
    handles = [layer.register_forward_post_hook(hook) for layer in layers]
    try:
        net.eval()
        with no_grad():
            yield
    finally:
        for handle in handles:
            handle.remove()
        for layer, training in modes:
            layer.training = training


def _is_shape(size: Any) -> bool:
    return isinstance(size, list | tuple) and all(isinstance(each, numbers.Integral | None) for each in size)


def sample_inputs(sizes: Any, kinds: Any = None) -> Any:
    """Zeros for a shape, an InputSpec, or any nesting of lists of them. An open size becomes 1."""
    if hasattr(sizes, "shape"):
        return sample_inputs(list(sizes.shape), kinds or sizes.dtype)
    if not isinstance(sizes, list | tuple):
        raise TypeError(f"An input size must be a tuple, an InputSpec or a list of them, got {sizes!r}.")
    if not _is_shape(sizes):
        several = kinds if isinstance(kinds, list | tuple) else [kinds] * len(sizes)
        return [sample_inputs(size, kind) for size, kind in zip(sizes, several, strict=True)]
    if any(size is not None and (size == 0 or size < -1) for size in sizes):
        raise ValueError(f"The sizes of an input must be positive, None or -1, got {sizes}.")
    kind = kinds[0] if isinstance(kinds, list | tuple) else kinds
    dtype = _dtypes.default_float() if kind is None else _dtypes.as_numpy(kind)
    return from_host(np.zeros([1 if size in (None, -1) else size for size in sizes], dtype))


def _shapes(nested: Any) -> Any:
    if isinstance(nested, Tensor):
        return list(nested.shape)
    if isinstance(nested, dict):
        return {key: _shapes(each) for key, each in nested.items()}
    return [_shapes(each) for each in nested] if isinstance(nested, list | tuple) else None


def _bytes(nested: Any) -> int:
    tensors = [value_of(each) for each in trees.leaves(nested) if isinstance(each, Tensor)]
    return sum(math.prod(each.shape) * each.dtype.itemsize for each in tensors)


def table(rows: Sequence[Sequence[Any]]) -> list[str]:
    """Rows as lines of centred columns; the first is the heading."""
    widths = [max(len(str(cell)) for cell in column) + 4 for column in zip(*rows)]
    heading, *body = ("".join(str(cell).center(width) for cell, width in zip(row, widths)) for row in rows)
    return ["-" * len(heading), heading, "=" * len(heading), *body, "=" * len(heading)]


@tracebacks.hiding
def summary(net: nn.Layer, input_size: Any = None, dtypes: Any = None, input: Any = None) -> dict[str, int]:
    """Print each layer's shapes and parameter count; returns "total_params" and "trainable_params".

    `input_size` is a shape, an InputSpec, or a list with one for each argument of `forward`. Or `input` is
    the one argument itself.
    """
    if input is None and input_size is None:
        raise ValueError("summary needs `input_size` or `input`.")
    arguments = [input] if input is not None else sample_inputs(input_size, dtypes)
    arguments = arguments if isinstance(arguments, list) else [arguments]
    rows: dict[nn.Layer, tuple[Any, ...]] = {}
    output_bytes: list[int] = []

    def describe(layer: nn.Layer, inputs: Any, output: Any) -> None:
        number = layer.full_name().rpartition("_")[2]
        title = f"{type(layer).__name__}-{int(number) + 1 if number.isdigit() else len(rows) + 1}"
        count = sum(each.size for each in layer.parameters(include_sublayers=False))
        rows[layer] = (title, _shapes(inputs), _shapes(output), f"{count:,}")
        output_bytes.append(_bytes(output))

    layers = [each for each in net.sublayers() or [net] if not isinstance(each, nn.Sequential | nn.LayerList)]
    with observed(net, layers, describe):
        net(*arguments)
    total = sum(each.size for each in net.parameters())
    trainable = sum(each.size for each in net.parameters() if not each.stop_gradient)
    sizes = {
        "Input size": _bytes(arguments),
        "Forward/backward pass size": 2 * sum(output_bytes),
        "Params size": _bytes(net.parameters()),
    }
    sizes["Estimated Total Size"] = sum(sizes.values())
    lines = table([("Layer (type)", "Input Shape", "Output Shape", "Param #"), *rows.values()])
    lines += [f"Total params: {total:,}", f"Trainable params: {trainable:,}"]
    lines += [f"Non-trainable params: {total - trainable:,}", lines[0]]
    print(*lines, *(f"{title} (MB): {size / _MEGABYTE:.2f}" for title, size in sizes.items()), lines[0], sep="\n")
    return {"total_params": total, "trainable_params": trainable}
