# Written by `python -m tests.api.stubs`.
from paddle import Tensor
from typing import Any
from typing import overload
from paddle.fft import LayerHelper as LayerHelper
from paddle import _C_ops as _C_ops
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
def frame(x: Tensor, frame_length: int, hop_length: int, axis: int = -1, name: str | None = None, *, out: Any = None, dim: int = ...) -> Tensor: 'Overlapping slices: `[..., frame_length, frames]` for axis -1, `[frames, frame_length, ...]` for 0.'
from paddle import in_dynamic_mode as in_dynamic_mode
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.framework import in_pir_mode as in_pir_mode
from paddle import is_complex as is_complex
def istft(x: Tensor, n_fft: int, hop_length: int | None = None, win_length: int | None = None, window: Tensor | None = None, center: bool = True, normalized: bool = False, onesided: bool = True, length: int | None = None, return_complex: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The least-squares inverse of `stft` with the same arguments. `length` trims the result but never pads it.'
def overlap_add(x: Tensor, hop_length: int, axis: int = -1, name: str | None = None, *, out: Any = None, dim: int = ...) -> Tensor: 'The sum of frames, laid out as `frame` gives them, each `hop_length` after the one before.'
paddle: Any
def stft(x: Tensor, n_fft: int, hop_length: int | None = None, win_length: int | None = None, window: Tensor | None = None, center: bool = True, pad_mode: str = 'reflect', normalized: bool = False, onesided: bool | None = None, name: str | None = None, *, out: Any = None) -> Tensor: 'The Fourier transform of each windowed frame of `[batch?, samples]`, as `[batch?, bins, frames]`.\n\nThe hop defaults to `n_fft // 4` and the window to ones; a short window is centred in `n_fft`. `onesided`\ndefaults to True for real input.'
