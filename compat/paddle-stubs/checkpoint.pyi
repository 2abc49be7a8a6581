# Written by `python -m tests.api.stubs`.
from typing import Any
from typing import overload
class CheckpointError(ValueError):
    'A file that cannot be loaded. The message names the file and the cause.'
from paddle import async_save as async_save
from paddle import clear_async_save_task_queue as clear_async_save_task_queue
from paddle import load as load
from paddle import save as save
def unpickle(payload: bytes) -> Any: "What `pickle.load` calls for a file of version 1; the result is what it gives for Paddle's own file."
