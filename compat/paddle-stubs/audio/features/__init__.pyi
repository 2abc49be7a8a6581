# Written by `python -m tests.api.stubs`.
from paddle import Tensor
from paddle.nn import Layer
from typing import Any
from typing import overload
from . import layers as layers
class LogMelSpectrogram(Layer):
    'A mel spectrogram through `power_to_db`.'
    amin: Any
    ref_value: Any
    top_db: Any
    def __init__(self, sr: int = 22050, n_fft: int = 512, hop_length: int | None = None, win_length: int | None = None, window: Any = 'hann', power: float = 2.0, center: bool = True, pad_mode: str = 'reflect', n_mels: int = 64, f_min: float = 50.0, f_max: float | None = None, htk: bool = False, norm: str | float | None = 'slaney', ref_value: float = 1.0, amin: float = 1e-10, top_db: float | None = None, dtype: Any = 'float32') -> None: ...
    def forward(self, x: Tensor) -> Tensor: ...
class MFCC(Layer):
    'The first `n_mfcc` cosine coefficients of a log-mel spectrogram.'
    def __init__(self, sr: int = 22050, n_mfcc: int = 40, n_fft: int = 512, hop_length: int | None = None, win_length: int | None = None, window: Any = 'hann', power: float = 2.0, center: bool = True, pad_mode: str = 'reflect', n_mels: int = 64, f_min: float = 50.0, f_max: float | None = None, htk: bool = False, norm: str | float | None = 'slaney', ref_value: float = 1.0, amin: float = 1e-10, top_db: float | None = None, dtype: Any = 'float32') -> None: ...
    def forward(self, x: Tensor) -> Tensor: ...
class MelSpectrogram(Layer):
    'A spectrogram through the filters of `compute_fbank_matrix`.'
    f_max: Any
    f_min: Any
    htk: Any
    n_mels: Any
    norm: Any
    def __init__(self, sr: int = 22050, n_fft: int = 2048, hop_length: int | None = 512, win_length: int | None = None, window: Any = 'hann', power: float = 2.0, center: bool = True, pad_mode: str = 'reflect', n_mels: int = 64, f_min: float = 50.0, f_max: float | None = None, htk: bool = False, norm: str | float | None = 'slaney', dtype: Any = 'float32') -> None: ...
    def forward(self, x: Tensor) -> Tensor: ...
class Spectrogram(Layer):
    '`abs(stft(x)) ** power`.'
    power: Any
    def __init__(self, n_fft: int = 512, hop_length: int | None = 512, win_length: int | None = None, window: Any = 'hann', power: float = 1.0, center: bool = True, pad_mode: str = 'reflect', dtype: Any = 'float32') -> None: ...
    def forward(self, x: Tensor) -> Tensor: ...
