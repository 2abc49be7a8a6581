# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.audio.functional import compute_fbank_matrix as compute_fbank_matrix
from paddle_jax.audio.functional import create_dct as create_dct
from paddle_jax.audio.functional import fft_frequencies as fft_frequencies
from paddle_jax.audio._windows import get_window as get_window
def hz_to_mel(freq: Any, htk: bool = False, *, out: Any = None) -> Any: "A number or tensor of frequencies on Slaney's mel scale, or on HTK's."
from paddle_jax.audio.functional import mel_frequencies as mel_frequencies
def mel_to_hz(mel: Any, htk: bool = False, *, out: Any = None) -> Any: 'The inverse of `hz_to_mel`.'
def power_to_db(spect: Tensor, ref_value: float = 1.0, amin: float = 1e-10, top_db: float | None = 80.0, *, out: Any = None) -> Tensor: "`10 log10(max(spect, amin) / ref_value)`, raised to within `top_db` of the whole tensor's peak."
def __getattr__(name: str) -> Any: ...
