"""Counters after a step that a `GradScaler` may have skipped.

Counters live on the host, while only the device knows whether the step counted. So their new values stay open
until they are next read. That is usually in the following step, when this one has long been dispatched.
"""

from __future__ import annotations

from collections.abc import Sequence

from .._core import dtypes
from .._core.access import storage_of
from .._core.base.recorder import current
from .._core.dispatch import mutation
from .._core.ir.value import Value, zeros
from .._core.tensor import Tensor, wrap
from .._core.tracing import capture


class _Choice:
    """Produces `value`: `old` if the step was skipped or voided, else `new`."""

    def __init__(self, skipped: Tensor, old: Value, new: Value) -> None:
        self.skipped, self._old, self._new = skipped, old, new
        self.value = Value(new.data)
        self.value.data, self.value.producer = None, self

    def flush(self) -> None:
        flag = storage_of(self.skipped).value
        self.value.data = (self._old if flag.failed or flag.numpy().item() else self._new).data
        self._old = self._new  # or every step's values would stay chained to the next
        del self.value  # breaks the cycle


def either(skipped: Tensor, old: Value, new: Value) -> Value:
    return _Choice(skipped, old, new).value


def record(skip: Tensor, counters: Sequence[Tensor]) -> Tensor:
    """A tensor that holds `skip` once this step has been recorded, and again after each repeat of a capture."""
    if current.top.capture is not None:
        choices = [getattr(storage_of(counter).value, "producer", None) for counter in counters]
        started_at = current.top.capture.root.started_at
        if any(isinstance(each, _Choice) and storage_of(each.skipped).changed_at > started_at for each in choices):
            capture.not_repeatable("a second GradScaler step of one optimizer")
    blank = zeros(tuple(skip.shape), dtypes.BOOL)
    skipped = capture.unwatched(lambda: wrap(blank))
    mutation.assign(skipped, skip)
    return skipped
