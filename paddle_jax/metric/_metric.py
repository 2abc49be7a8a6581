"""The base of every metric."""

import abc
from typing import Any

import numpy as np

from .._core.access import array_of
from .._core.tensor import Tensor


def as_array(name: str, value: Any) -> np.ndarray:
    if isinstance(value, Tensor):
        return array_of(value)
    if not isinstance(value, np.ndarray | np.generic):
        raise ValueError(f"`{name}` must be a Tensor or ndarray, got {type(value).__name__}.")
    return np.asarray(value)


class Metric(abc.ABC):
    """`compute` works on a batch's tensors, `update` takes its results in, and `accumulate` gives the total."""

    def compute(self, *args: Any) -> Any:
        """The arguments of `update`, from the network's outputs and the labels; by default those themselves."""
        return args

    @abc.abstractmethod
    def update(self, *args: Any) -> Any:
        """Take in one batch."""

    @abc.abstractmethod
    def accumulate(self) -> Any:
        """The value, or a list of them, over all batches since `reset`."""

    @abc.abstractmethod
    def reset(self) -> None:
        """Forget every batch."""

    @abc.abstractmethod
    def name(self) -> str | list[str]:
        """A name for each value of `accumulate`."""
