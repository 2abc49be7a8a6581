# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def frame(x: Tensor, frame_length: int, hop_length: int, axis: int = -1, name: str | None = None, *, out: Any = None) -> Tensor: 'Overlapping slices: `[..., frame_length, frames]` for axis -1, `[frames, frame_length, ...]` for 0.'
def istft(x: Tensor, n_fft: int, hop_length: int | None = None, win_length: int | None = None, window: Tensor | None = None, center: bool = True, normalized: bool = False, onesided: bool = True, length: int | None = None, return_complex: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The least-squares inverse of `stft` with the same arguments. `length` trims the result but never pads it.'
def overlap_add(x: Tensor, hop_length: int, axis: int = -1, name: str | None = None, *, out: Any = None) -> Tensor: 'The sum of frames, laid out as `frame` gives them, each `hop_length` after the one before.'
def stft(x: Tensor, n_fft: int, hop_length: int | None = None, win_length: int | None = None, window: Tensor | None = None, center: bool = True, pad_mode: str = 'reflect', normalized: bool = False, onesided: bool | None = None, name: str | None = None, *, out: Any = None) -> Tensor: 'The Fourier transform of each windowed frame of `[batch?, samples]`, as `[batch?, bins, frames]`.\n\nThe hop defaults to `n_fft // 4` and the window to ones; a short window is centred in `n_fft`. `onesided`\ndefaults to True for real input.'
def __getattr__(name: str) -> Any: ...
