"""How `Model` puts together what the ranks of a job found on their shares of a batch."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import distributed


class Shares:
    """Collects the ranks' results in order, without the samples that a sampler repeated to even them out."""

    def __init__(self) -> None:
        self._left: int | None = None

    def start(self, loader: Any) -> None:
        sampler = getattr(loader, "batch_sampler", None)
        # After a shuffle the repeats could be anywhere.
        ends_with_repeats = getattr(sampler, "nranks", 1) > 1 and not getattr(sampler, "shuffle", True)
        self._left = len(loader.dataset) if ends_with_repeats else None

    def collect(self, count: int, groups: Sequence[Sequence[Any]]) -> list[list[list[np.ndarray]]]:
        """Every rank's `groups` of arrays, for `count` samples each. Those with a row for each sample are cut."""
        everyone: list[Any] = []
        distributed.all_gather_object(everyone, (count, [list(map(np.array, each)) for each in groups]))
        shares = []
        for size, share in everyone:
            kept = size if self._left is None else min(size, self._left)
            if self._left is not None:
                self._left -= kept
            if kept:
                shares.append(
                    [[each[:kept] if each.shape[:1] == (size,) else each for each in group] for group in share]
                )
        return shares
