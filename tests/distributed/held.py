"""Counts the bytes that flushes compute, for as long as anything refers to them."""

import contextlib
import weakref

from paddle_jax._core.runtime.tape import Tape


@contextlib.contextmanager
def bytes_held():
    """A list that gets, at the end of each flush, the bytes that the block's flushes have left or just made."""
    counts, values, commit = [], weakref.WeakSet(), Tape._commit

    def counting(tape, live, computed, failures):
        arrays = {id(each): each for each in (*computed.values(), *(value.data for value in values))}
        counts.append(sum(getattr(each, "nbytes", 0) for each in arrays.values()))
        values.update(live.values())
        commit(tape, live, computed, failures)

    Tape._commit = counting
    try:
        yield counts
    finally:
        Tape._commit = commit
