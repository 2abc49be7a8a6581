"""Metrics that accumulate over batches."""

from .. import _lazy
from ._accuracy import Accuracy, accuracy
from ._binary import Auc, Precision, Recall
from ._metric import Metric

__all__ = ["Accuracy", "Auc", "Metric", "Precision", "Recall", "accuracy"]

__getattr__ = _lazy.loader(__name__)
