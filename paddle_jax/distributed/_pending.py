"""Collectives wait on the tape like any op, so that a step can be compiled with them inside."""

from __future__ import annotations

import functools
from typing import Any

from .._core.access import storage_of, value_of
from .._core.base import meshes, peers
from .._core.base.handlers import would_be_caught
from .._core.base.peers import Collective, CollectiveError
from .._core.base.recorder import current
from .._core.ir import kernel
from .._core.ir.value import ArrayType, Value
from .._core.runtime import shared_checks
from .._core.runtime.tape import Tape, state
from .._core.tensor import Tensor, wrap
from .._core.tracing import capture
from . import _job, _links, _mailbox

_last_ranks: peers.Ranks = ()


@functools.cache
def _turn() -> Tensor:
    """A capture takes it for state that the function updates, and so keeps every collective."""
    return capture.unwatched(lambda: wrap(Value(peers.TURN)))


def _communicated(x: Any, turn: Any, collective: Collective) -> Any:
    return peers.collective_p.bind(x, turn, collective=collective)


def _kernel(collective: Collective, *inputs: Value) -> kernel.Kernel:
    types = tuple(ArrayType(each.shape, each.dtype) for each in inputs)
    function = functools.partial(_communicated, collective=collective)
    return kernel.keyed((collective, types), lambda: kernel.build(collective.body.__name__[1:], function, types))


def _finish_transfers() -> list[Any]:
    _mailbox.finish()
    return []


def _local(value: Value) -> Value:
    data = value.get()
    if meshes.mesh_of(data) is None:
        return value
    if not data.is_fully_replicated:
        raise ValueError("A collective takes each rank's own tensor; `reshard` a dist tensor instead.")
    return Value(meshes.to_host(data).copy())


def _are_checks_settled(tape: Tape) -> bool:
    with tape.lock:
        if tape.recording.guards and shared_checks.pass_on_this_rank(tape.recording):
            tape.recording.drop_guards(tape)
        return not tape.recording.guards


def recorded(collective: Collective, value: Value) -> Value:
    """The pending result. It is computed at once if the caller stands ready to catch an error."""
    global _last_ranks
    _job.join()
    peers.in_use, tape, watcher = True, state.tape, current.top.capture
    if watcher is not None and (watcher.parent or watcher.speculative):
        capture.not_repeatable("communication with other ranks under a condition on a tensor, or in `recompute`")
    elif watcher is not None and meshes.in_use:
        capture.not_repeatable("communication with other ranks beside dist tensors")
    elif watcher is not None and watcher.guards and not shared_checks.pass_on_this_rank(tape.recording):
        capture.not_repeatable("communication with other ranks after a check of values other than indices")
    if (watcher := current.top.capture) is None:
        if meshes.in_use:
            tape.flush()
            value = _local(value)
        elif not _are_checks_settled(tape):  # a rank whose check fails must not pass its results on
            tape.flush()
        elif collective.ranks != _last_ranks:  # one program has one group
            tape.settle()
    _last_ranks = collective.ranks
    capture.run_time(_finish_transfers)
    with tape.lock:
        turn = value_of(_turn())
        result, turn = tape.record(_kernel(collective, value, turn), [value, turn])
        storage_of(_turn()).replace(turn)
    is_watched = would_be_caught(watcher.root.entered_from if watcher else None, (CollectiveError,))
    if is_watched or meshes.in_use or _links.has_lost_one(collective.ranks):
        tape.flush()
    return result
