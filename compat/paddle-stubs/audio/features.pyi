# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.audio.features import LogMelSpectrogram as LogMelSpectrogram
from paddle_jax.audio.features import MFCC as MFCC
from paddle_jax.audio.features import MelSpectrogram as MelSpectrogram
from paddle_jax.audio.features import Spectrogram as Spectrogram
def __getattr__(name: str) -> Any: ...
