"""The time that steps take, and how much of it goes to waiting for data."""

from __future__ import annotations

import dataclasses
import time

from ._summary import table

# Steps that the closing summary leaves out, since they compile.
WARM_UP = 10


@dataclasses.dataclass
class _Totals:
    steps: int = 0
    seconds: float = 0.0
    reading: float = 0.0
    samples: int = 0
    fastest: float = float("inf")
    slowest: float = 0.0

    def add(self, seconds: float, reading: float, samples: int) -> None:
        self.steps, self.samples = self.steps + 1, self.samples + samples
        self.seconds, self.reading = self.seconds + seconds, self.reading + reading
        self.fastest, self.slowest = min(self.fastest, seconds), max(self.slowest, seconds)

    def speed(self, unit: str) -> str:
        return f"{(self.samples or self.steps) / self.seconds:.3f} {unit if self.samples else 'steps'}/s"


class Timer:
    def __init__(self) -> None:
        self.reading, self._steps, self._started = 0.0, 0, time.perf_counter()
        self._recent, self._steady, self._unit = _Totals(), _Totals(), "samples"

    def step(self, samples: int | None) -> None:
        now, self._steps = time.perf_counter(), self._steps + 1
        for totals in (self._recent, self._steady)[: 1 + (self._steps > WARM_UP)]:
            totals.add(now - self._started, self.reading, samples or 0)
        self._started, self.reading = now, 0.0

    def info(self, unit: str) -> str:
        """The averages since the last call, in the form that tools parse from Paddle's logs."""
        recent, self._recent, self._unit = self._recent, _Totals(), unit
        if not recent.steps:
            return ""
        reading = f" reader_cost: {recent.reading / recent.steps:.5f} s" if recent.reading else ""
        return f"{reading} batch_cost: {recent.seconds / recent.steps:.5f} s ips: {recent.speed(unit)}"

    def summary(self) -> str:
        steady = self._steady
        if not steady.steps:
            return ""
        costs = [steady.reading / steady.steps, steady.seconds / steady.steps, steady.fastest, steady.slowest]
        row = [steady.steps, *(f"{each:.5f}" for each in costs), steady.speed(self._unit)]
        return table("Perf Summary (s)", ["steps", "reader_cost", "batch_cost", "min", "max", "ips"], [row])
