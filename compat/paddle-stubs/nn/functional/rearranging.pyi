# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def channel_shuffle(x: Tensor, groups: int, data_format: str = 'NCHW', name: str | None = None, *, out: Any = None) -> Tensor: 'Interleave the channels of `groups` equal groups.'
def fold(x: Tensor, output_sizes: int | Sequence[int] | Tensor, kernel_sizes: int | Sequence[int] | Tensor, strides: int | Sequence[int] | Tensor = 1, paddings: int | Sequence[int] | Tensor = 0, dilations: int | Sequence[int] | Tensor = 1, name: str | None = None, *, out: Any = None) -> Tensor: 'Add the columns that `unfold` made back into images; overlaps sum.'
def pixel_shuffle(x: Tensor, upscale_factor: int, data_format: str = 'NCHW', name: str | None = None, *, out: Any = None) -> Tensor: 'Spread each run of `upscale_factor ** 2` channels over a square of pixels.'
def pixel_unshuffle(x: Tensor, downscale_factor: int, data_format: str = 'NCHW', name: str | None = None, *, out: Any = None) -> Tensor: 'The inverse of `pixel_shuffle`.'
def temporal_shift(x: Tensor, seg_num: int, shift_ratio: float = 0.25, name: str | None = None, data_format: str = 'NCHW', *, out: Any = None) -> Tensor: 'In clips of `seg_num` frames, delay the first `shift_ratio` of the channels and advance as many more.'
def unfold(x: Tensor, kernel_sizes: int | Sequence[int] | Tensor, strides: int | Sequence[int] | Tensor = 1, paddings: int | Sequence[int] | Tensor = 0, dilations: int | Sequence[int] | Tensor = 1, name: str | None = None, *, out: Any = None) -> Tensor: 'Each window of NCHW images as a column: `[N, C * window, windows]`. Paddings go top, left, bottom, right.'
def __getattr__(name: str) -> Any: ...
