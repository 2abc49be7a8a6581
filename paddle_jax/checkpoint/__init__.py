"""Checkpoints that are never lost, and that open Paddle's own files."""

from ._errors import CheckpointError
from ._loading import load, unpickle
from ._saving import async_save, clear_async_save_task_queue, save

__all__ = ["CheckpointError", "async_save", "clear_async_save_task_queue", "load", "save", "unpickle"]
