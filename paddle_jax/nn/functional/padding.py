"""Padding."""

from collections.abc import Sequence

from ..._core.dispatch.convert import int_tuple
from ..._core.dispatch.op import Array, Scalar, namespace, op
from ..._core.dispatch.registry import api
from ..._core.tensor import Tensor

__all__ = ["pad", "zeropad2d"]

_MODES = {"constant": "constant", "reflect": "reflect", "replicate": "edge", "circular": "wrap"}
_FORMATS = {3: ("NCL", "NLC"), 4: ("NCHW", "NHWC"), 5: ("NCDHW", "NDHWC")}
Widths = tuple[tuple[int, int], ...]


@op(host=True, saves="nothing")
def _pad(x: Array, widths: Widths, mode: str, value: Scalar) -> Array:
    xp, mode = namespace(x), mode if x.size else "constant"
    for size, (before, after) in zip(x.shape, widths):
        if size + before + after < 0 or (mode == "reflect" and max(before, after) >= max(size, 1)):
            raise ValueError(f"(InvalidArgument) pad: {mode} padding {widths} does not fit shape {list(x.shape)}.")
    if not x.ndim:
        return x
    options = {"constant_values": xp.asarray(value).astype(x.dtype)} if mode == "constant" else {}
    grown = xp.pad(x, [(max(before, 0), max(after, 0)) for before, after in widths], _MODES[mode], **options)
    return grown[tuple(slice(max(-a, 0), size + min(b, 0)) for size, (a, b) in zip(grown.shape, widths))]


@api
def pad(
    x: Tensor,
    pad: Sequence[int] | Tensor,
    mode: str = "constant",
    value: float | Tensor = 0.0,
    data_format: str | None = None,
    pad_from_left_axis: bool = True,
    name: str | None = None,
) -> Tensor:
    """Pad `x` by pairs of `(before, after)` widths; a negative width crops.

    One pair per spatial axis starts from the last of those: `[left, right, top, bottom]`. In constant mode, one
    pair per axis starts from the first axis if `pad_from_left_axis`, and any other number from the last.

    Args:
        pad: The widths, as a flat list or a tensor.
        mode: "constant", "reflect", "replicate" or "circular".
        value: What constant mode fills with.
        data_format: Says which axes are spatial, such as "NHWC"; by default channels come first.
        out: A tensor to write the result to.

    Example:
        >>> paddle.nn.functional.pad(paddle.to_tensor([[[1.0, 2.0, 3.0]]]), [2, 0], mode="reflect").tolist()
        [[[3.0, 2.0, 1.0, 2.0, 3.0]]]
    """
    if mode not in _MODES:
        raise AssertionError(f"pad: mode must be one of {', '.join(_MODES)}; got {mode!r}.")
    flat, rank = int_tuple(pad), x.ndim
    if len(flat) % 2 or len(flat) > 2 * rank:
        raise ValueError(f"(InvalidArgument) pad takes up to {rank} pairs of widths, got {list(flat)}.")
    pairs, untouched = tuple(zip(flat[::2], flat[1::2])), ((0, 0),)
    widths = untouched * (rank - len(pairs)) + pairs[::-1]
    if mode != "constant" or (len(pairs) == rank - 2 and rank in _FORMATS):
        layout = (data_format or _FORMATS.get(rank, " ")[0]).upper()
        if layout not in _FORMATS.get(rank, ()):
            raise AssertionError(f"pad: {mode} mode takes 3 to 5 axes in a matching format, got {list(x.shape)}.")
        if len(pairs) != rank - 2:
            raise ValueError(f"(InvalidArgument) pad: {mode} mode takes {2 * rank - 4} widths, got {list(flat)}.")
        if layout.endswith("C"):
            widths = widths[1:] + untouched
    elif len(pairs) == rank and pad_from_left_axis:
        widths = pairs
    return _pad(x, widths, mode, value)


@api
def zeropad2d(
    x: Tensor, padding: Sequence[int] | Tensor, data_format: str = "NCHW", name: str | None = None
) -> Tensor:
    """Pad images with zeros by `[left, right, top, bottom]`."""
    return pad(x, padding, data_format=data_format)
