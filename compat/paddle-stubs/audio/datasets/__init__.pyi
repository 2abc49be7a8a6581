# Written by `python -m tests.api.stubs`.
from collections.abc import Mapping
from collections.abc import Sequence
from contextlib import _GeneratorContextManager
from paddle import Tensor as _Tensor
from paddle.io import Dataset as _Dataset
from typing import Any
from typing import overload
from . import dataset as dataset
from . import esc50 as esc50
from . import tess as tess
class AudioClassificationDataset(_Dataset):
    '(waveform or features, label) for each WAV file. `kwargs` go to the layer that `feat_type` names.'
    feat_config: Any
    feat_type: Any
    files: Any
    labels: Any
    sample_rate: Any
    def __getitem__(self, idx: int) -> tuple[_Tensor, int]: ...
    def __init__(self, files: Sequence[str], labels: Sequence[int], feat_type: str = 'raw', sample_rate: int | None = None, **kwargs: Any) -> None: ...
    def __len__(self) -> int: ...
from paddle.io import Dataset as Dataset
class ESC50(AudioClassificationDataset):
    'Environmental sounds in five folds. "train" leaves out fold `split`; any other mode gives only that.'
    def __init__(self, mode: str = 'train', split: int = 1, feat_type: str = 'raw', archive: Mapping[str, str] | None = None, **kwargs: Any) -> None: ...
    archive: Any
    audio_path: Any
    label_list: Any
    meta: Any
class TESS(AudioClassificationDataset):
    'Words spoken with seven emotions, dealt into `n_folds` folds in the order of their paths.'
    def __init__(self, mode: str = 'train', n_folds: int = 5, split: int = 1, feat_type: str = 'raw', archive: Mapping[str, str] | None = None, **kwargs: Any) -> None: ...
    archive: Any
    audio_path: Any
    label_list: Any
from paddle import Tensor as Tensor
def reading(path: Any, what: str) -> _GeneratorContextManager[None]: 'Whatever a parser stumbles over becomes an error that names the file.'
