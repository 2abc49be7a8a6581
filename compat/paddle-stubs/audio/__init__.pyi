# Written by `python -m tests.api.stubs`.
from paddle import Tensor
from paddle._unnamed import AudioInfo
from typing import Any
from typing import overload
from . import backends as backends
from . import datasets as datasets
from . import features as features
from . import functional as functional
from paddle import bartlett_window as bartlett_window
from paddle import blackman_window as blackman_window
from paddle import hamming_window as hamming_window
from paddle import hann_window as hann_window
def info(filepath: Any) -> AudioInfo: "What the file's header says."
from paddle import kaiser_window as kaiser_window
def load(filepath: Any, frame_offset: int = 0, num_frames: int = -1, normalize: bool = True, channels_first: bool = True) -> tuple[Tensor, int]: 'The float32 samples, scaled to [-1, 1) if `normalize`, and the sample rate.'
def save(filepath: Any, src: Tensor, sample_rate: int, channels_first: bool = True, encoding: str | None = None, bits_per_sample: int | None = 16) -> None: 'Write a 2-D tensor of samples in [-1, 1]; louder ones are clipped.'
