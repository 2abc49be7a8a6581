"""The one change that would help most: the remedy that bears on the largest part of the time."""

from __future__ import annotations

from collections.abc import Iterator

from .._core.base import settings
from .account import Account
from .activities import Activity

# With fewer new graphs, a line is merely warming up.
_MANY_GRAPHS = 8
_MANY_FLUSHES = 16
_READS = {"numpy", "item", "tolist", "__float__", "__int__", "__bool__", "__index__", "__repr__", "__format__"}
_AGAINST_CHANGE = {
    "new shapes or dtypes": "Pad the inputs to a few fixed sizes",
    "a changed argument": "Keep that argument the same from step to step",
}


def _for_cold_work(account: Account) -> tuple[float, str]:
    seconds = account.spent(Activity.TRACING, Activity.INTERPRETING, Activity.COMPILING)
    if not settings.compiles():
        return seconds, f"The engine's mode is {settings.mode!r}, which never compiles. Use the mode 'auto'."
    for (path, number, _), line in account.flushes.items():
        if line.changes and line.new_graphs >= max(_MANY_GRAPHS, line.flushes / 4):
            ((kind, _),) = line.changes.most_common(1)
            remedy = _AGAINST_CHANGE.get(kind, "Make each step run the same ops, and keep the same results")
            cause = f"{path}:{number} made {line.new_graphs} new graphs: {line.cases[kind]}"
            return seconds, f"{cause}. {remedy}, so that one compiled program serves them all."
    if not settings.cache_limit:
        return seconds, "This is warming up. Unset PADDLE_JAX_CACHE_MB=0, so that later runs reuse the programs."
    return seconds, "This is warming up. Run longer or again: a step that repeats is compiled and kept on disk."


def _for_recording(account: Account) -> str:
    reads = {key: line.flushes for key, line in account.flushes.items() if key[2] in _READS}
    repeated = [count for line in account.flushes.values() if (count := line.flushes) >= _MANY_FLUSHES]
    if reads and repeated and reads[key := max(reads, key=reads.__getitem__)] >= 2 * min(repeated):
        return (
            f"{key[0]}:{key[1]} reads a value {reads[key]} times, and each read cuts the step short. "
            "Keep the values in tensors, and read them once a step or less."
        )
    return (
        f"Calling ops takes longer than running them, most at {account.slowest(Activity.RECORDING)}. "
        "Put the model under `paddle.jit.to_static`, or use larger batches."
    )


def _remedies(account: Account) -> Iterator[tuple[float, str]]:
    yield _for_cold_work(account)
    yield account.spent(Activity.RECORDING), _for_recording(account)
    plain = {
        Activity.LOADING: "The loop waits for data, most at {}. Give the DataLoader more `num_workers`, "
        "or prepare the samples ahead of time.",
        Activity.PYTHON: "Your own Python is the largest part, most at {}. Move that out of the loop, "
        "or do it on whole arrays.",
        Activity.KERNELS: "Compiled kernels are the largest part, awaited most at {}. Only less arithmetic "
        "or a faster device would help.",
        Activity.CHECKPOINTS: "Checkpoints are the largest part, most at {}. Save less often, or with "
        "`paddle.async_save`.",
        Activity.IMPORTING: "Imports are the largest part, most at {}. They happen once: do more in each process.",
    }
    for activity, text in plain.items():
        yield account.spent(activity), text.format(account.slowest(activity))


def advice(account: Account) -> str:
    if Activity.UNKNOWN in account.activities:
        return "For all of the time by line, use `with paddle_jax.explaining():` or PADDLE_JAX_EXPLAIN=1."
    seconds, text = max(_remedies(account))
    return f"What would help most, with {account.share(seconds):.0%} of the time at stake: {text}"
