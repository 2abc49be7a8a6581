# Written by `python -m tests.api.stubs`.
from paddle.static import Variable as _Variable
from typing import Any
from paddle import Tensor as Tensor
from paddle.static import Variable as Variable
from paddle.audio.functional import compute_fbank_matrix as compute_fbank_matrix
from paddle.audio.functional import create_dct as create_dct
from paddle.audio.functional import fft_frequencies as fft_frequencies
from paddle.audio.functional import hz_to_mel as hz_to_mel
from paddle.audio.functional import mel_frequencies as mel_frequencies
from paddle.audio.functional import mel_to_hz as mel_to_hz
paddle: Any
from paddle.audio.functional import power_to_db as power_to_db
Value = _Variable
