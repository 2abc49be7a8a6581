# Written by `python -m tests.api.stubs`.
from collections.abc import Callable
from typing import Any
from typing import overload
from . import decorator as decorator
from paddle import batch as batch
def cache(reader: Callable[..., Any]) -> Callable[..., Any]: 'Reads everything now, and replays it from memory.'
def chain(*readers: Callable[..., Any]) -> Callable[..., Any]: ...
def firstn(reader: Callable[..., Any], n: int) -> Callable[..., Any]: ...
def map_readers(func: Callable[..., Any], *readers: Callable[..., Any]) -> Callable[..., Any]: ...
def shuffle(reader: Callable[..., Any], buf_size: int) -> Callable[..., Any]: "Shuffles each run of `buf_size` samples, with Python's `random`."
