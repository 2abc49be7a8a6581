"""CIFAR as readers of (3072 values in [0, 1], label), and its archives of pickles, read without running code."""

import io
import itertools
import pickle
from collections.abc import Callable, Iterator
from typing import TypeAlias

import numpy as np

from ..checkpoint import _buffers, _errors, _pickle_reader
from ._files import Published, reading, tar_files

__all__ = ["test10", "test100", "train10", "train100"]

_Reader: TypeAlias = Callable[[], Iterator[tuple[np.ndarray, int]]]
_URL = "https://dataset.bj.bcebos.com/cifar"
_FILES = {
    10: Published(f"{_URL}/cifar-10-python.tar.gz", "c58f30108f718f92721af3b95e74349a", "cifar"),
    100: Published(f"{_URL}/cifar-100-python.tar.gz", "eb9058c3a382ffc7106e4002c42a8d85", "cifar"),
}
_BATCH_NAMES = {10: {"train": "data_batch", "test": "test_batch"}, 100: {"train": "train", "test": "test"}}
_VALUES_PER_IMAGE = 3 * 32 * 32


def _samples(name: str, content: bytes) -> list[tuple[np.ndarray, int]]:
    try:
        batch, _ = _pickle_reader.read(_buffers.Source(io.BytesIO(content)), trusted=False)
        fields = {key.decode() if isinstance(key, bytes) else key: each for key, each in batch.items()}
        images, labels = np.asarray(fields["data"]), fields["labels" if "labels" in fields else "fine_labels"]
    except (_errors.Refusal, pickle.UnpicklingError, AttributeError, KeyError, TypeError) as error:
        raise ValueError(f"{name} is not a plain pickle of arrays under 'data' and 'labels'") from error
    if images.shape != (len(labels), _VALUES_PER_IMAGE):
        raise ValueError(f"{name} has {len(labels)} labels, but data of shape {list(images.shape)}")
    return list(zip(images, labels))


def _read(path: str, classes: int, mode: str, in_order_of_names: bool = True) -> list[tuple[np.ndarray, int]]:
    wanted = _BATCH_NAMES[classes][mode]
    with reading(path, f"CIFAR-{classes}"):
        batches = {
            name: _samples(name, content)
            for name, content in tar_files(path, "")
            if wanted in name.rpartition("/")[2]
        }
        if not batches:
            raise ValueError(f"it holds no file named {wanted}")
    return [sample for name in (sorted(batches) if in_order_of_names else batches) for sample in batches[name]]


def _reader(classes: int, mode: str, cycle: bool = False) -> _Reader:
    samples = _read(_FILES[classes].fetch(), classes, mode, in_order_of_names=False)
    return lambda: (
        ((image / 255).astype(np.float32), int(label))
        for image, label in (itertools.cycle(samples) if cycle else samples)
    )


def train10(cycle: bool = False) -> _Reader:
    return _reader(10, "train", cycle)


def test10(cycle: bool = False) -> _Reader:
    return _reader(10, "test", cycle)


def train100() -> _Reader:
    return _reader(100, "train")


def test100() -> _Reader:
    return _reader(100, "test")
