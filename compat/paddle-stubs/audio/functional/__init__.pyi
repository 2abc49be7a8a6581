# Written by `python -m tests.api.stubs`.
from collections.abc import Sequence
from paddle import Tensor
from typing import Any
from typing import overload
from . import functional as functional
from . import window as window
def compute_fbank_matrix(sr: int, n_fft: int, n_mels: int = 64, f_min: float = 0.0, f_max: float | None = None, htk: bool = False, norm: str | float | None = 'slaney', dtype: Any = 'float32') -> Tensor: 'Triangular filters, `[n_mels, n_fft // 2 + 1]`: of unit area for "slaney", or of unit `norm`-norm.'
def create_dct(n_mfcc: int, n_mels: int, norm: str | None = 'ortho', dtype: Any = 'float32') -> Tensor: 'The `[n_mels, n_mfcc]` matrix of the type-II cosine transform.'
def fft_frequencies(sr: int, n_fft: int, dtype: Any = 'float32') -> Tensor: '`n_fft // 2 + 1` frequencies from 0 to `sr / 2`.'
def get_window(window: str | Sequence[Any], win_length: int, fftbins: bool = True, dtype: Any = 'float64') -> Tensor: 'The window of this name, or of `(name, *parameters)` as in SciPy. Periodic if `fftbins`, else symmetric.'
def hz_to_mel(freq: Any, htk: bool = False, *, out: Any = None) -> Any: "A number or tensor of frequencies on Slaney's mel scale, or on HTK's."
def mel_frequencies(n_mels: int = 64, f_min: float = 0.0, f_max: float = 11025.0, htk: bool = False, dtype: Any = 'float32') -> Tensor: '`n_mels` frequencies in Hz, evenly spaced in mels.'
def mel_to_hz(mel: Any, htk: bool = False, *, out: Any = None) -> Any: 'The inverse of `hz_to_mel`.'
def power_to_db(spect: Tensor, ref_value: float = 1.0, amin: float = 1e-10, top_db: float | None = 80.0, *, out: Any = None) -> Tensor: "`10 log10(max(spect, amin) / ref_value)`, raised to within `top_db` of the whole tensor's peak."
