"""MNIST as readers of (784 pixels in [-1, 1], label), and its IDX file format."""

import gzip
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from ._files import Published, reading

__all__ = ["test", "train"]

_URL = "https://dataset.bj.bcebos.com/mnist"
# For each mode, the images and the labels.
_FILES = {
    "train": (
        Published(f"{_URL}/train-images-idx3-ubyte.gz", "f68b3c2dcbeaaa9fbdd348bbdeb94873", "mnist"),
        Published(f"{_URL}/train-labels-idx1-ubyte.gz", "d53e105ee54ea40749a09fcbcd1e9432", "mnist"),
    ),
    "test": (
        Published(f"{_URL}/t10k-images-idx3-ubyte.gz", "9fb629c4189551a2d022fa330f9573f3", "mnist"),
        Published(f"{_URL}/t10k-labels-idx1-ubyte.gz", "ec29112dd5afa0611ce80d1b7f02629c", "mnist"),
    ),
}


def _read_idx(path: str, ndim: int) -> np.ndarray:
    with reading(path, "IDX images" if ndim > 1 else "IDX labels"):
        content = Path(path).read_bytes()
        if content.startswith(b"\x1f\x8b"):
            content = gzip.decompress(content)
        if not content.startswith(magic := bytes([0, 0, 8, ndim])):
            raise ValueError(f"it starts with {content[:4].hex()}, not {magic.hex()}")
        shape = np.frombuffer(content, ">u4", ndim, offset=4)
        return np.frombuffer(content, np.uint8, offset=4 + shape.nbytes).reshape(shape.tolist())


def _read(image_path: str, label_path: str) -> tuple[np.ndarray, np.ndarray]:
    images, labels = _read_idx(image_path, 3), _read_idx(label_path, 1)
    if len(images) != len(labels):
        raise ValueError(f"{image_path} has {len(images)} images, but {label_path} has {len(labels)} labels.")
    return images, labels


def _reader(mode: str) -> Callable[[], Iterator[tuple[np.ndarray, int]]]:
    images, labels = _read(*(each.fetch() for each in _FILES[mode]))
    return lambda: zip((each.ravel().astype(np.float32) / 255 * 2 - 1 for each in images), labels.tolist())


def train() -> Callable[[], Iterator[tuple[np.ndarray, int]]]:
    return _reader("train")


def test() -> Callable[[], Iterator[tuple[np.ndarray, int]]]:
    return _reader("test")
