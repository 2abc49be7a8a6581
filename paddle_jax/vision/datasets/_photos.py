"""Data sets of photographs, which are decoded when asked for."""

import io
import os
import tarfile
from typing import Any

import numpy as np

from ...dataset._files import Published, choice, lines, reading
from ...utils import _archives
from ..image import image_load
from ._base import ImageDataset, Transform

_FLOWERS_URL = "http://paddlemodels.bj.bcebos.com/flowers"
_FLOWERS = Published(f"{_FLOWERS_URL}/102flowers.tgz", "52808999861908f626f3c1f4e79d11fa", "flowers")
_FLOWER_LABELS = Published(f"{_FLOWERS_URL}/imagelabels.mat", "e0620be6f572b9609742df49c70aed4d", "flowers")
_FLOWER_SETS = Published(f"{_FLOWERS_URL}/setid.mat", "a5357ecc9cb78c4bef273ce3793fc85c", "flowers")
_FLOWER_SPLITS = {"train": "tstid", "valid": "valid", "test": "trnid"}
_VOC = Published(
    "https://dataset.bj.bcebos.com/voc/VOCtrainval_11-May-2012.tar", "6cd6e144f989b92b3379bac3b3de84fd", "voc2012"
)
_VOC_ROOT = "VOCdevkit/VOC2012"
_VOC_SPLITS = {"train": "trainval", "valid": "val", "test": "train"}


def _matlab_row(path: str, name: str) -> np.ndarray:
    import scipy.io

    with open(path, "rb") as stream, reading(path, f"a MATLAB file with the variable {name!r}"):
        try:
            return scipy.io.loadmat(stream)[name][0]
        except scipy.io.matlab.MatReadError as error:
            raise ValueError(error) from error


class Flowers(ImageDataset):
    """Oxford's 102 flowers as (image, int64 label of shape [1]). The archive is unpacked beside itself.

    As in Paddle, labels start at 1, and "train" and "test" are swapped so that "train" is the larger.
    """

    def __init__(
        self,
        data_file: str | None = None,
        label_file: str | None = None,
        setid_file: str | None = None,
        mode: str = "train",
        transform: Transform = None,
        download: bool = True,
        backend: str | None = None,
    ) -> None:
        split = _FLOWER_SPLITS[choice("mode", mode, _FLOWER_SPLITS)]
        super().__init__(transform, backend)
        archive = _FLOWERS.unless(download, data_file=data_file)
        self.labels = _matlab_row(_FLOWER_LABELS.unless(download, label_file=label_file), "labels")
        self.indexes = _matlab_row(_FLOWER_SETS.unless(download, setid_file=setid_file), split)
        self.data_path = os.path.join(_archives.own_folder(archive), "")
        if not os.path.isdir(os.path.join(self.data_path, "jpg")):
            _archives.unpack_into(archive, self.data_path)

    def __getitem__(self, idx: int) -> tuple[Any, np.ndarray]:
        number = int(self.indexes[idx])
        picture = image_load(os.path.join(self.data_path, "jpg", f"image_{number:05}.jpg"), "pil")
        return self._prepared(picture), np.array([self.labels[number - 1]], np.int64)

    def __len__(self) -> int:
        return len(self.indexes)


class VOC2012(ImageDataset):
    """Pascal VOC segmentation as (image, mask). As in Paddle, "train" is VOC's trainval and "test" its train."""

    def __init__(
        self,
        data_file: str | None = None,
        mode: str = "train",
        transform: Transform = None,
        download: bool = True,
        backend: str | None = None,
    ) -> None:
        self.flag = _VOC_SPLITS[choice("mode", mode, _VOC_SPLITS)]
        super().__init__(transform, backend)
        self.data_file = _VOC.unless(download, data_file=data_file)
        with reading(self.data_file, "VOC2012"), tarfile.open(self.data_file) as tar:
            self._members = {each.name.removeprefix("./"): each for each in tar if each.isfile()}
            names = [*filter(None, lines(self._content(f"{_VOC_ROOT}/ImageSets/Segmentation/{self.flag}.txt")))]
        self.data = [f"{_VOC_ROOT}/JPEGImages/{name}.jpg" for name in names]
        self.labels = [f"{_VOC_ROOT}/SegmentationClass/{name}.png" for name in names]

    def _content(self, name: str) -> bytes:
        # Opened for each read: loader workers would share the position of a file that stayed open.
        with tarfile.open(self.data_file) as tar:
            return tar.extractfile(self._members[name]).read()  # type: ignore[union-attr]

    def __getitem__(self, idx: int) -> tuple[Any, Any]:
        picture, mask = (
            image_load(io.BytesIO(self._content(name)), "pil") for name in (self.data[idx], self.labels[idx])
        )
        return self._prepared(picture), np.array(mask).astype(self.dtype) if self.backend == "cv2" else mask

    def __len__(self) -> int:
        return len(self.data)
