"""Step-by-step decoding, and beam search over a recurrent cell."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ... import ops
from ..._core import trees
from ..._core.dispatch import staging
from ..._core.dispatch.convert import from_host
from ..._core.tensor import Tensor
from .. import functional as F
from .recurrent import select_rows

__all__ = ["BeamSearchDecoder", "dynamic_decode"]

# Finite, so that adding to it and taking differences stays finite.
_IMPOSSIBLE = -1e9


class Decoder:
    """What `dynamic_decode` drives. Inputs, states and outputs may be any nesting of tensors."""

    def initialize(self, inits: Any) -> tuple[Any, Any, Tensor]:
        """`(first inputs, first states, finished)`."""
        raise NotImplementedError

    def step(self, time: Tensor, inputs: Any, states: Any, **kwargs: Any) -> tuple[Any, Any, Any, Tensor]:
        """`(outputs, next states, next inputs, finished)`."""
        raise NotImplementedError

    def finalize(self, outputs: Any, final_states: Any, sequence_lengths: Tensor) -> tuple[Any, Any]:
        """Optional: the final `(outputs, states)`, from the outputs stacked time first."""
        raise NotImplementedError

    @property
    def tracks_own_finished(self) -> bool:
        """Whether `step` reorders its rows, so that only it can tell which have finished."""
        return False


class BeamSearchDecoder(Decoder):
    """Keeps the likeliest sequences. `embedding_fn` maps ids to inputs, and `output_fn` outputs to logits."""

    class OutputWrapper(NamedTuple):
        scores: Tensor
        predicted_ids: Tensor
        parent_ids: Tensor

    class StateWrapper(NamedTuple):
        cell_states: Any
        log_probs: Tensor
        finished: Tensor
        lengths: Tensor

    def __init__(
        self,
        cell: Any,
        start_token: int,
        end_token: int,
        beam_size: int,
        embedding_fn: Callable[[Tensor], Any] | None = None,
        output_fn: Callable[[Any], Tensor] | None = None,
    ) -> None:
        self.cell, self.embedding_fn, self.output_fn = cell, embedding_fn, output_fn
        self.start_token, self.end_token, self.beam_size = start_token, end_token, beam_size

    @staticmethod
    def tile_beam_merge_with_batch(x: Tensor, beam_size: int) -> Tensor:
        """Repeat each row `beam_size` times, for what the cell reads besides its states."""
        return ops.repeat_interleave(x, beam_size, 0)

    def _merge_batch_beams(self, x: Tensor) -> Tensor:
        return x.flatten(0, 1)

    def _split_batch_beams(self, x: Tensor) -> Tensor:
        return x.reshape([x.shape[0] // self.beam_size, self.beam_size, *x.shape[1:]])

    def _expand_to_beam_size(self, x: Tensor) -> Tensor:
        return self._split_batch_beams(self.tile_beam_merge_with_batch(x, self.beam_size))

    def _embed(self, ids: Tensor) -> Any:
        return self.embedding_fn(ids) if self.embedding_fn else ids

    def initialize(self, initial_cell_states: Any) -> tuple[Any, Any, Tensor]:
        self.batch_size = trees.leaves(initial_cell_states)[0].shape[0]
        shape = (self.batch_size, self.beam_size)
        # They start alike, so only one may branch.
        first = np.array([0] + [_IMPOSSIBLE] * (self.beam_size - 1), np.float32)
        finished = ops.zeros(shape, "bool")
        cell_states = trees.mapped(self._expand_to_beam_size, initial_cell_states)
        states = self.StateWrapper(
            cell_states, from_host(first).expand(shape), finished, ops.zeros(shape, "int64")
        )
        return self._embed(ops.full(shape, self.start_token, "int64")), states, finished

    def _beam_search_step(self, time: Tensor, logits: Tensor, next_cell_states: Any, beam_state: Any) -> Any:
        vocabulary, step = logits.shape[-1], F.log_softmax(logits)
        only_end = from_host(np.where(np.arange(vocabulary) == self.end_token, 0, _IMPOSSIBLE)).astype(step.dtype)
        totals = select_rows(beam_state.finished, only_end.expand_as(step), step) + beam_state.log_probs.unsqueeze(
            2
        )
        scores, choices = ops.topk(totals.flatten(1), self.beam_size)
        parents, ids = choices // vocabulary, choices % vocabulary
        rows = ops.arange(logits.shape[0]).unsqueeze(1)
        cell_states, finished, lengths = trees.mapped(
            lambda each: each[rows, parents], (next_cell_states, beam_state.finished, beam_state.lengths)
        )
        lengths = lengths + (~finished).astype("int64")
        states = self.StateWrapper(cell_states, scores, finished | (ids == self.end_token), lengths)
        return self.OutputWrapper(scores, ids, parents), states

    def step(self, time: Tensor, inputs: Any, states: Any, **kwargs: Any) -> tuple[Any, Any, Any, Tensor]:
        merged = trees.mapped(self._merge_batch_beams, (inputs, states.cell_states))
        logits, cell_states = trees.mapped(self._split_batch_beams, self.cell(*merged, **kwargs))
        logits = logits if self.output_fn is None else self.output_fn(logits)
        outputs, states = self._beam_search_step(time, logits, cell_states, states)
        return outputs, states, self._embed(outputs.predicted_ids), states.finished

    def finalize(self, outputs: Any, final_states: Any, sequence_lengths: Tensor) -> tuple[Any, Any]:
        """The ids of each whole beam, `[time, batch, beam]`."""
        return F.gather_tree(outputs.predicted_ids, outputs.parent_ids), final_states

    @property
    def tracks_own_finished(self) -> bool:
        return True


def dynamic_decode(
    decoder: Decoder,
    inits: Any = None,
    max_step_num: int | None = None,
    output_time_major: bool = False,
    impute_finished: bool = False,
    is_test: bool = False,
    return_length: bool = False,
    **kwargs: Any,
) -> tuple[Any, ...]:
    """Step `decoder` until every row has finished, or through step `max_step_num`, counting from 0.

    Returns `(outputs, states)`, and the lengths with `return_length`. `impute_finished` freezes the states of
    finished rows.
    """
    stager = staging.stager()
    step = decoder.step if stager is None else stager.converted(decoder.step)

    def advance(time: Tensor, carried: Any) -> tuple[Any, Any]:
        inputs, states, finished, lengths = carried
        outputs, following, inputs, ended = step(time.reshape([1]), inputs, states, **kwargs)
        if decoder.tracks_own_finished:
            return outputs, (inputs, following, ended, getattr(following, "lengths", lengths))
        finished = finished | ended
        following = select_rows(finished, states, following) if impute_finished else following
        return outputs, (inputs, following, finished, lengths + (~finished).astype("int64"))

    def goes_on(time: Any, carried: Any) -> Tensor:
        return ~carried[2].all() if max_step_num is None else ~carried[2].all() & (time <= max_step_num)

    inputs, states, finished = decoder.initialize(inits)
    carried, steps = (inputs, states, finished, ops.zeros_like(finished, "int64")), list[Any]()
    if stager is not None:
        outputs, carried = stager.scan(advance, carried, goes_on, 0)
    else:
        while not steps or goes_on(ops.full([], len(steps), "int64"), carried):
            outputs, carried = advance(ops.full([], len(steps), "int64"), carried)
            steps.append(outputs)
        outputs = trees.mapped(lambda *each: ops.stack(each), *steps)
    _, states, _, lengths = carried
    with contextlib.suppress(NotImplementedError):
        outputs, states = decoder.finalize(outputs, states, lengths)
    if not output_time_major:
        outputs = trees.mapped(lambda each: each.transpose([1, 0, *range(2, each.ndim)]), outputs)
    return (outputs, states, lengths) if return_length else (outputs, states)
