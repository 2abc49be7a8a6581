"""Named random streams, so that model-parallel ranks can draw alike in one place and apart in another."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from ... import ops
from ..._core.base.recorder import current
from ..._core.random import Generator, GeneratorState, default_generator
from ..._core.tensor import Tensor
from ...nn import functional
from .base import topology

MODEL_PARALLEL_RNG = "model_parallel_rng"


class RNGStatesTracker:
    """Keeps streams by name. Inside `rng_state(name)`, every draw comes from that stream."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.states_: dict[str, GeneratorState] = {}
        self.seeds_: set[int] = set()

    def add(self, name: str, seed: int) -> None:
        if seed in self.seeds_:
            raise ValueError(f"The seed {seed} already belongs to a stream.")
        if name in self.states_:
            raise ValueError(f"The stream {name!r} already exists.")
        self.seeds_.add(seed)
        self.states_[name] = Generator(seed).get_state()

    def get_states_tracker(self) -> dict[str, GeneratorState]:
        return dict(self.states_)

    def set_states_tracker(self, states: dict[str, GeneratorState]) -> None:
        self.states_ = dict(states)

    @contextlib.contextmanager
    def rng_state(self, name: str = MODEL_PARALLEL_RNG) -> Iterator[None]:
        if name not in self.states_:
            raise ValueError(
                f"The stream {name!r} does not exist; add() it, or call model_parallel_random_seed()."
            )
        outer: list[GeneratorState] = []

        def enter() -> None:
            outer.append(default_generator.get_state())
            default_generator.set_state(self.states_[name])

        def leave() -> None:
            self.states_[name] = default_generator.get_state()
            default_generator.set_state(outer.pop())

        current.top.repeat(enter)  # under `to_static`, between the same draws on every call
        try:
            yield
        finally:
            current.top.repeat(leave)


_tracker = RNGStatesTracker()


def get_rng_state_tracker() -> RNGStatesTracker:
    return _tracker


def model_parallel_random_seed(seed: int | None = None) -> None:
    """Seed the global stream, and give each model-parallel rank and stage a "model_parallel_rng" of its own."""
    hcg = topology.current()
    seed = seed or int(np.random.randint(1, 1 << 30))
    offset = hcg.get_model_parallel_rank() * hcg.get_pipe_parallel_world_size() + hcg.get_stage_id()
    _tracker.reset()
    _tracker.add(MODEL_PARALLEL_RNG, seed + 1 + offset)
    ops.seed(seed)


def dropout(
    x: Tensor,
    p: float = 0.5,
    axis: Any = None,
    rng_name: str | None = None,
    training: bool = True,
    mode: str = "upscale_in_train",
    name: str | None = None,
) -> Tensor:
    """`functional.dropout` that draws from the stream `rng_name`, if one is given."""
    with contextlib.nullcontext() if rng_name is None else _tracker.rng_state(rng_name):
        return functional.dropout(x, p, axis, training, mode=mode)  # type: ignore[no-any-return]
