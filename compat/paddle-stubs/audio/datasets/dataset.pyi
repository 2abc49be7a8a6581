# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.audio.datasets import AudioClassificationDataset as AudioClassificationDataset
from paddle.audio.features import LogMelSpectrogram as LogMelSpectrogram
from paddle.audio.features import MFCC as MFCC
from paddle.audio.features import MelSpectrogram as MelSpectrogram
from paddle.audio.features import Spectrogram as Spectrogram
paddle: Any
