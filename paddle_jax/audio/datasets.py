"""Sound classification data sets. Each is read from its folder in the data set cache, or downloaded there."""

import csv
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar

from .._core.tensor import Tensor
from ..dataset import common
from ..dataset._files import reading
from ..io import Dataset
from ..utils import download
from . import backends, features

__all__ = ["ESC50", "TESS"]
__path__: list[str] = []

_ESC50_COLUMNS, _ESC50_FOLDS = ("filename", "fold", "target"), 5
_FEATURES: dict[str, Any] = {
    "raw": None,
    "spectrogram": features.Spectrogram,
    "melspectrogram": features.MelSpectrogram,
    "logmelspectrogram": features.LogMelSpectrogram,
    "mfcc": features.MFCC,
}


class AudioClassificationDataset(Dataset):
    """(waveform or features, label) for each WAV file. `kwargs` go to the layer that `feat_type` names."""

    def __init__(
        self,
        files: list[str],
        labels: list[int],
        feat_type: str = "raw",
        sample_rate: int | None = None,
        **kwargs: Any,
    ) -> None:
        if feat_type not in _FEATURES:
            raise RuntimeError(f"feat_type must be one of {list(_FEATURES)}, got {feat_type!r}.")
        self.files, self.labels, self.feat_type = files, labels, feat_type
        self.sample_rate, self.feat_config = sample_rate, kwargs
        self._extractors: dict[int, Any] = {}

    def __getitem__(self, idx: int) -> tuple[Tensor, int]:
        waveform, rate = backends.load(self.files[idx])
        self.sample_rate = rate
        if layer := _FEATURES[self.feat_type]:
            if rate not in self._extractors:
                options = {} if layer is features.Spectrogram else {"sr": rate}
                self._extractors[rate] = layer(**options, **self.feat_config)
            waveform = self._extractors[rate](waveform)
        return waveform[0] if waveform.shape[0] == 1 else waveform, self.labels[idx]

    def __len__(self) -> int:
        return len(self.files)


def _unpacked(archive: dict[str, str], *needed: str) -> list[Path]:
    paths = [Path(common.DATA_HOME, each) for each in needed]
    if not all(map(os.path.exists, paths)):
        download.get_path_from_url(archive["url"], common.DATA_HOME, archive["md5"])
    for path in paths:
        if not path.exists():
            raise FileNotFoundError(f"{archive['url']} did not unpack to {path}.")
    return paths


def _check_split(split: int, folds: int) -> None:
    if not isinstance(folds, int) or split not in range(1, folds + 1):
        raise AssertionError(f"split must be a whole number from 1 to the number of folds, {folds}; got {split}.")


def _esc50_rows(table: Path) -> Iterator[tuple[str, int, int]]:
    with table.open(encoding="utf-8-sig", newline="") as stream:
        rows = csv.DictReader(stream, restval="")
        if not {*_ESC50_COLUMNS} <= {*(rows.fieldnames or ())}:
            raise ValueError(f"its header must name {', '.join(_ESC50_COLUMNS)}, but is {rows.fieldnames}")
        for row in rows:
            name, fold, target = cells = [row[column].strip() for column in _ESC50_COLUMNS]
            if name and fold.isdecimal() and 1 <= int(fold) <= _ESC50_FOLDS and target.isdecimal():
                yield name, int(fold), int(target)
            elif any(cells):
                raise ValueError(
                    f"line {rows.line_num} needs a file, a fold from 1 to 5 and a class number: {cells}"
                )


class ESC50(AudioClassificationDataset):
    """Environmental sounds in five folds. "train" leaves out fold `split`; any other mode gives only that."""

    archive: dict[str, str] = {  # noqa: RUF012
        "url": "https://paddleaudio.bj.bcebos.com/datasets/ESC-50-master.zip",
        "md5": "7771e4b9d86d0945acce719c7a59305a",
    }
    label_list: ClassVar[list[str]] = [
        "Dog", "Rooster", "Pig", "Cow", "Frog",
        "Cat", "Hen", "Insects (flying)", "Sheep", "Crow",
        "Rain", "Sea waves", "Crackling fire", "Crickets", "Chirping birds",
        "Water drops", "Wind", "Pouring water", "Toilet flush", "Thunderstorm",
        "Crying baby", "Sneezing", "Clapping", "Breathing", "Coughing",
        "Footsteps", "Laughing", "Brushing teeth", "Snoring", "Drinking, sipping",
        "Door knock", "Mouse click", "Keyboard typing", "Door, wood creaks", "Can opening",
        "Washing machine", "Vacuum cleaner", "Clock alarm", "Clock tick", "Glass breaking",
        "Helicopter", "Chainsaw", "Siren", "Car horn", "Engine",
        "Train", "Church bells", "Airplane", "Fireworks", "Hand saw",
    ]  # fmt: skip
    meta = "ESC-50-master/meta/esc50.csv"
    audio_path = "ESC-50-master/audio"

    def __init__(
        self,
        mode: str = "train",
        split: int = 1,
        feat_type: str = "raw",
        archive: dict[str, str] | None = None,
        **kwargs: Any,
    ) -> None:
        _check_split(split, _ESC50_FOLDS)
        self.archive = archive or self.archive
        table, folder = _unpacked(self.archive, self.meta, self.audio_path)
        with reading(str(table), "ESC-50's table"):
            kept = [row for row in _esc50_rows(table) if (row[1] != split) == (mode == "train")]
        files, labels = [str(folder / name) for name, _, _ in kept], [target for _, _, target in kept]
        super().__init__(files, labels, feat_type, **kwargs)


class TESS(AudioClassificationDataset):
    """Words spoken with seven emotions, dealt into `n_folds` folds in the order of their paths."""

    archive: dict[str, str] = {  # noqa: RUF012
        "url": "https://bj.bcebos.com/paddleaudio/datasets/TESS_Toronto_emotional_speech_set.zip",
        "md5": "1465311b24d1de704c4c63e4ccc470c7",
    }
    label_list: ClassVar[list[str]] = ["angry", "disgust", "fear", "happy", "neutral", "ps", "sad"]
    audio_path = "TESS_Toronto_emotional_speech_set"

    def __init__(
        self,
        mode: str = "train",
        n_folds: int = 5,
        split: int = 1,
        feat_type: str = "raw",
        archive: dict[str, str] | None = None,
        **kwargs: Any,
    ) -> None:
        _check_split(split, n_folds)
        self.archive = archive or self.archive
        (folder,) = _unpacked(self.archive, self.audio_path)
        paths = sorted(folder.rglob("[!.]*.wav"))
        kept = [path for index, path in enumerate(paths) if (index % n_folds + 1 != split) == (mode == "train")]
        super().__init__([*map(str, kept)], [*map(self._label, kept)], feat_type, **kwargs)

    def _label(self, path: Path) -> int:
        with reading(str(path), "a file named speaker_word_emotion.wav"):
            return self.label_list.index(path.stem.rpartition("_")[2])
