# Written by `python -m tests.api.stubs`.
from paddle.audio.datasets import AudioClassificationDataset as AudioClassificationDataset
DATA_HOME: str
from paddle.audio.datasets import TESS as TESS
from paddle.utils import download as download
