# Written by `python -m tests.api.stubs`.
from typing import Any
_current_expected_place: Any
from paddle import bartlett_window as bartlett_window
from paddle import blackman_window as blackman_window
from paddle.base import core as core
from paddle.audio.functional import get_window as get_window
from paddle import hamming_window as hamming_window
from paddle import hann_window as hann_window
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle import kaiser_window as kaiser_window
paddle: Any
