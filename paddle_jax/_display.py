"""Tensors and Layers in a notebook, drawn by Treescope. Imported only when one is displayed."""

from __future__ import annotations

import html
import math
from typing import Any

import numpy as np
import treescope
from treescope import rendering_parts as parts

from ._core import dtypes
from ._core.access import array_of
from ._core.ir.value import quietly
from ._core.tensor import Tensor

# The picture of a larger tensor shows its edges, and the statistics of a larger one come from a sample.
_CELLS, _SAMPLE = 4096, 1 << 18
_LONGEST_FALLBACK = 2000


def _statistics(array: np.ndarray) -> str:
    is_sample = array.size > _SAMPLE
    if is_sample:
        array = array[np.unravel_index(np.random.default_rng(0).integers(array.size, size=_SAMPLE), array.shape)]
    numbers = np.abs(array) if array.dtype in dtypes.COMPLEXES else array.astype(np.float64)
    finite, notes = numbers[np.isfinite(numbers)], []
    if finite.size:
        notes.append(f"mean {finite.mean():.3g}, std {finite.std():.3g}, {finite.min():.4g} to {finite.max():.4g}")
    if finite.size < numbers.size:
        notes.append(f"{numbers.size - finite.size:,} NaN or infinite")
    kind = "magnitudes: " if array.dtype in dtypes.COMPLEXES else ""
    return kind + ", ".join(notes) + (f", in a sample of {_SAMPLE:,}" if is_sample else "")


def _title(tensor: Tensor) -> str:
    kind = "Parameter" if getattr(tensor, "_is_param", False) else "Tensor"
    dtype = tensor.dtype.name.lower()
    return f"{kind}(shape={list(tensor.shape)}, dtype={dtype}, stop_gradient={tensor.stop_gradient})"


def _has_picture(tensor: Tensor) -> bool:
    is_plain = type(tensor).__repr__ is Tensor.__repr__ or getattr(tensor, "_is_param", False)
    return bool(is_plain and hasattr(tensor, "_storage") and tensor._is_initialized() and tensor.size)


def tensor_tree(tensor: Tensor, path: str | None) -> Any:
    if not _has_picture(tensor):
        return parts.build_one_line_tree_node(" ".join(repr(tensor).split()), path)
    if tensor.size == 1:
        return parts.build_one_line_tree_node(f"{_title(tensor)[:-1]}, {tensor.item()})", path)
    array = array_of(tensor)
    shown = np.abs(array) if array.dtype in dtypes.COMPLEXES else array
    if shown.dtype in dtypes.FLOATS and shown.dtype.itemsize < 4:
        shown = shown.astype(np.float32)
    figure = treescope.render_array(
        shown,
        # Treescope would put the first axis across.
        columns=list(range(array.ndim))[-1:],
        rows=list(range(array.ndim))[-2:-1],
        truncate=True,
        maximum_size=_CELLS,
        cutoff_size_per_axis=128,
        pixels_per_cell=7 if array.size > 256 else 14,
    )
    notes = [quietly(_statistics, array)]
    if tensor.is_dist():
        notes.append(f"{tensor.placements} on a mesh of shape {tensor.process_mesh.shape}")
    lines = [*(parts.comment_color(parts.text(f"# {note}")) for note in notes), figure.treescope_part]
    return parts.build_custom_foldable_tree_node(
        parts.fold_condition(expanded=parts.indented_children(lines)),
        path,
        label=parts.text(_title(tensor)),
        expand_state=parts.ExpandState.WEAKLY_EXPANDED,
    )


def layer_tree(layer: Any, path: str | None = None, prefix: str = "", depth: int = 0) -> Any:
    """Names, shapes and counts. It reads no values, so it is as quick for a large model as for a small one."""
    tensors = (layer._parameters | layer._buffers).items()
    children = [parts.text(f"{name}: {_title(each)}") for name, each in tensors if each is not None]
    children += [
        layer_tree(each, None, f"{name}: ", depth + 1)
        for name, each in layer._sub_layers.items()
        if each is not None
    ]
    count = sum(math.prod(each.shape) for each in layer.parameters() if not each.stop_gradient)
    notes = [f"{count:,} trainable"] * bool(count) + ["eval mode"] * (not layer.training and not depth)
    settings = " ".join(layer.extra_repr().split())
    color = treescope.formatting_util.color_from_string(type(layer).__name__)
    label = parts.siblings(
        parts.text(prefix),
        parts.custom_style(
            parts.text(layer._get_name()), f"background: {color}; color: black; border-radius: 3px; padding: 0 3px"
        ),
        parts.text(f"({settings})" if settings else ""),
        parts.comment_color(parts.text(f"  # {', '.join(notes)}" if notes else "")),
    )
    if not children:
        return parts.build_one_line_tree_node(label, path)
    is_open = not depth or (depth == 1 and 0 < len(layer._sub_layers) <= 8)
    return parts.build_custom_foldable_tree_node(
        parts.fold_condition(expanded=parts.indented_children(children)),
        path,
        label=label,
        expand_state=parts.ExpandState.EXPANDED if is_open else parts.ExpandState.COLLAPSED,
    )


def _bundle(tree: Any, text: str) -> dict[str, str]:
    """Viewers that run no scripts, such as GitHub's, show `text`.

    A `_repr_html_` would not do: Treescope would show it a second time inside a list or dict.
    """
    rendered = treescope.lowering.render_to_html_as_root(
        parts.build_full_line_with_annotations(tree), compressed=True
    )
    text = text if len(text) <= _LONGEST_FALLBACK else text[:_LONGEST_FALLBACK].rpartition("\n")[0] + "\n..."
    hide = "document.querySelectorAll('pre.paddle-jax-text').forEach(each => each.remove())"
    return {
        "text/html": f'<pre class="paddle-jax-text">{html.escape(text)}</pre><script>{hide}</script>{rendered}'
    }


def tensor_bundle(tensor: Tensor) -> dict[str, str]:
    return _bundle(tensor_tree(tensor, None), repr(tensor)) if _has_picture(tensor) else {}


def layer_bundle(layer: Any) -> dict[str, str]:
    return _bundle(layer_tree(layer), repr(layer))
