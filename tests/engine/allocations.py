"""Counts work as the memory that NumPy is asked for: a copy of a large array cannot hide from it."""

import tracemalloc

from paddle_jax import engine


def peak_bytes(step, warm_up=3, count=4):
    """The most that `count` calls of `step(i)` hold at a time, beyond what was there after the warm-up."""
    for i in range(warm_up):
        step(i)
    engine.wait_for_compiler()
    tracemalloc.start()
    try:
        for i in range(warm_up, warm_up + count):
            step(i)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
