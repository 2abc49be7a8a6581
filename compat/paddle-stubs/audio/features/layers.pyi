# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.audio.features import LogMelSpectrogram as LogMelSpectrogram
from paddle.audio.features import MFCC as MFCC
from paddle.audio.features import MelSpectrogram as MelSpectrogram
from paddle.audio.features import Spectrogram as Spectrogram
from paddle.audio.functional import compute_fbank_matrix as compute_fbank_matrix
from paddle.audio.functional import create_dct as create_dct
from paddle.audio.functional import get_window as get_window
from paddle import nn as nn
paddle: Any
from paddle.audio.functional import power_to_db as power_to_db
