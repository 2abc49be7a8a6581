"""Data sets of small images, which are held in memory."""

from typing import Any

import numpy as np

from ...dataset import cifar, mnist
from ...dataset._files import Published, choice
from ._base import ImageDataset, Transform


class MNIST(ImageDataset):
    """Handwritten digits as (image, int64 label of shape [1]). Local IDX files may be gzipped or not."""

    NAME = "mnist"
    _FILES = mnist._FILES

    def __init__(
        self,
        image_path: str | None = None,
        label_path: str | None = None,
        mode: str = "train",
        transform: Transform = None,
        download: bool = True,
        backend: str | None = None,
    ) -> None:
        self.mode = choice("mode", mode, self._FILES)
        super().__init__(transform, backend)
        image_file, label_file = self._FILES[self.mode]
        self.image_path = image_file.unless(download, image_path=image_path)
        self.label_path = label_file.unless(download, label_path=label_path)
        images, labels = mnist._read(self.image_path, self.label_path)
        self._size = images.shape[1:]
        # Scripts cut and replace these lists.
        self.images = [each.ravel() for each in images.astype(np.float32)]
        self.labels = list(labels.astype(np.int64)[:, None])

    def __getitem__(self, idx: int) -> tuple[Any, np.ndarray]:
        return self._prepared(np.reshape(self.images[idx], self._size)), np.array(self.labels[idx], np.int64)

    def __len__(self) -> int:
        return len(self.labels)


def _fashion(name: str, md5: str) -> Published:
    return Published(f"https://dataset.bj.bcebos.com/fashion_mnist/{name}-ubyte.gz", md5, "fashion-mnist")


class FashionMNIST(MNIST):
    """Clothes in ten classes, in MNIST's form."""

    NAME = "fashion-mnist"
    _FILES = {  # noqa: RUF012
        "train": (
            _fashion("train-images-idx3", "8d4fb7e6c68d591d4c3dfef9ec88bf0d"),
            _fashion("train-labels-idx1", "25c81989df183df01b3e8a0aad5dffbe"),
        ),
        "test": (
            _fashion("t10k-images-idx3", "bef4ecab320f06d8554ea6380940ec79"),
            _fashion("t10k-labels-idx1", "bb300cfdad3c16e7a12a480ee83cd310"),
        ),
    }


class Cifar10(ImageDataset):
    """32 x 32 colour images as (image, 0-D int64 label). The archive's pickles cannot run code."""

    _CLASSES = 10

    def __init__(
        self,
        data_file: str | None = None,
        mode: str = "train",
        transform: Transform = None,
        download: bool = True,
        backend: str | None = None,
    ) -> None:
        self.mode = choice("mode", mode, ("train", "test"))
        super().__init__(transform, backend)
        self.data_file = cifar._FILES[self._CLASSES].unless(download, data_file=data_file)
        self.data = cifar._read(self.data_file, self._CLASSES, self.mode)

    def __getitem__(self, idx: int) -> tuple[Any, np.ndarray]:
        planes, label = self.data[idx]
        return self._prepared(np.reshape(planes, (3, 32, 32)).transpose(1, 2, 0)), np.array(label, np.int64)

    def __len__(self) -> int:
        return len(self.data)


class Cifar100(Cifar10):
    """As `Cifar10`, with the 100 fine labels."""

    _CLASSES = 100
