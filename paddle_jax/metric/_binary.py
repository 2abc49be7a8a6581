"""Metrics for two classes."""

from typing import Any

import numpy as np

from ._metric import Metric, as_array


def _paired(preds: np.ndarray, labels: Any) -> tuple[np.ndarray, np.ndarray]:
    labels = as_array("labels", labels)
    if preds.size != labels.size:
        raise ValueError(f"Each label needs one prediction, got {preds.size} for {labels.size} labels.")
    return preds.ravel(), labels.ravel()


class _Named(Metric):
    def __init__(self, name: str, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._name = name
        self.reset()

    def name(self) -> str:
        return self._name


class Precision(_Named):
    """`tp / (tp + fp)`, from probabilities of class 1. Exactly 0.5 counts as 1."""

    def __init__(self, name: str = "precision", *args: Any, **kwargs: Any) -> None:
        super().__init__(name, *args, **kwargs)

    def update(self, preds: Any, labels: Any) -> None:  # type: ignore[override]
        preds, labels = _paired(as_array("preds", preds), labels)
        right = labels[np.floor(preds + 0.5) == 1] == 1
        self.tp += int(right.sum())
        self.fp += int((~right).sum())

    def accumulate(self) -> float:
        return self.tp / (self.tp + self.fp) if self.tp else 0.0

    def reset(self) -> None:
        self.tp: int = 0
        self.fp: int = 0


class Recall(_Named):
    """`tp / (tp + fn)`, from probabilities of class 1. Exactly 0.5 counts as 0."""

    def __init__(self, name: str = "recall", *args: Any, **kwargs: Any) -> None:
        super().__init__(name, *args, **kwargs)

    def update(self, preds: Any, labels: Any) -> None:  # type: ignore[override]
        preds, labels = _paired(as_array("preds", preds), labels)
        found = np.rint(preds[labels == 1]) == 1
        self.tp += int(found.sum())
        self.fn += int((~found).sum())

    def accumulate(self) -> float:
        return self.tp / (self.tp + self.fn) if self.tp else 0.0

    def reset(self) -> None:
        self.tp: int = 0
        self.fn: int = 0


class Auc(_Named):
    """The area under the "ROC" or the precision-recall ("PR") curve, over evenly spaced thresholds."""

    def __init__(
        self, curve: str = "ROC", num_thresholds: int = 4095, name: str = "auc", *args: Any, **kwargs: Any
    ) -> None:
        if curve not in ("ROC", "PR"):
            raise ValueError(f"Auc: `curve` must be 'ROC' or 'PR', got {curve!r}.")
        self._curve, self._num_thresholds = curve, num_thresholds
        super().__init__(name, *args, **kwargs)

    def update(self, preds: Any, labels: Any) -> None:  # type: ignore[override]
        """Take in the probabilities of both classes, of shape `[N, 2]`."""
        preds, labels = _paired(as_array("preds", preds)[:, 1], labels)
        scaled = preds * self._num_thresholds
        if not ((scaled > -1) & (scaled < self._num_thresholds + 1)).all():
            raise AssertionError(f"Auc takes probabilities, got values from {preds.min()} to {preds.max()}.")
        buckets = scaled.astype(np.int64)
        self._stat_pos += np.bincount(buckets[labels != 0], minlength=self._num_thresholds + 1)
        self._stat_neg += np.bincount(buckets[labels == 0], minlength=self._num_thresholds + 1)

    @staticmethod
    def trapezoid_area(x1: Any, x2: Any, y1: Any, y2: Any) -> Any:
        return abs(x1 - x2) * (y1 + y2) / 2

    def accumulate(self) -> float:
        occupied = self._stat_pos + self._stat_neg > 0
        true, false = (np.cumsum(counts[occupied][::-1]) for counts in (self._stat_pos, self._stat_neg))
        if not true.any() or (self._curve == "ROC" and not false.any()):
            return 0.0
        if self._curve == "ROC":
            return np.trapezoid(np.r_[0, true / true[-1]], np.r_[0, false / false[-1]])  # type: ignore[return-value]
        return np.trapezoid(np.r_[1, true / (true + false)], np.r_[0, true / true[-1]])  # type: ignore[return-value]

    def reset(self) -> None:
        self._stat_pos: np.ndarray = np.zeros(self._num_thresholds + 1)
        self._stat_neg: np.ndarray = np.zeros(self._num_thresholds + 1)
