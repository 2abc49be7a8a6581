"""Spares Python's cycle collector the objects of JAX and of the engine, which live as long as the process."""

import contextlib
import gc
from collections.abc import Iterator

_USUAL_THRESHOLD, _OUR_THRESHOLD = 10, 100


@contextlib.contextmanager
def importing() -> Iterator[None]:
    """What is made inside goes to the oldest generation unexamined, and that is examined a tenth as often.

    Nothing stays frozen: at exit, a frozen cycle could keep a program's files from being flushed.
    """
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
        if not gc.get_freeze_count():
            gc.freeze()
            gc.unfreeze()
        young, middle, old = gc.get_threshold()
        if old == _USUAL_THRESHOLD:
            gc.set_threshold(young, middle, _OUR_THRESHOLD)
    finally:
        gc.enable()
