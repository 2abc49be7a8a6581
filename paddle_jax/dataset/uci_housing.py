"""Boston house prices as readers of (13 scaled features, [price])."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from ._files import Published, lines, reading

__all__ = ["feature_names", "test", "train"]

feature_names = ["CRIM", "ZN", "INDUS", "CHAS", "NOX", "RM", "AGE", "DIS", "RAD", "TAX", "PTRATIO", "B", "LSTAT"]

_FILE = Published(
    "http://paddlemodels.bj.bcebos.com/uci_housing/housing.data", "d4accdce7a25600298819f8e28e8d593", "uci_housing"
)
_COLUMNS = len(feature_names) + 1
_TRAINING_SHARE = 0.8


def _numbers(path: str) -> Iterator[float]:
    """A record may run over several lines, as it does in the data set's first edition."""
    for number, line in enumerate(lines(Path(path).read_bytes()), 1):
        try:
            yield from map(float, line.split())
        except ValueError as error:
            raise ValueError(f"line {number} must be numbers separated by spaces ({error})") from None


def _read(path: str, mode: str) -> np.ndarray:
    """Each feature less its mean, over its range; both are taken over the whole file."""
    with reading(path, "UCI housing data"):
        values = np.fromiter(_numbers(path), np.float64)
        if not values.size or values.size % _COLUMNS:
            raise ValueError(f"its {values.size} numbers are not records of {_COLUMNS}")
    table = values.reshape(-1, _COLUMNS)
    features = table[:, :-1]
    features[:] = (features - features.mean(axis=0)) / np.ptp(features, axis=0)
    cut = int(len(table) * _TRAINING_SHARE)
    return table[:cut] if mode == "train" else table[cut:]


def _reader(mode: str) -> Callable[[], Iterator[tuple[np.ndarray, np.ndarray]]]:
    table = _read(_FILE.fetch(), mode)
    return lambda: zip(table[:, :-1], table[:, -1:])


def train() -> Callable[[], Iterator[tuple[np.ndarray, np.ndarray]]]:
    return _reader("train")


def test() -> Callable[[], Iterator[tuple[np.ndarray, np.ndarray]]]:
    return _reader("test")
