# Written by `python -m tests.api.stubs`.
from collections.abc import Sequence
from paddle.nn import Layer
from typing import Any
from typing import overload
from . import group_sharded as group_sharded
def group_sharded_parallel(model: Layer, optimizer: Any, level: str, scaler: Any = None, group: Any = None, offload: bool = False, sync_buffers: bool = False, buffer_max_size: int = 8388608, segment_size: int = 1048576, sync_comm: bool = False, dp_group: Any = None, exclude_layer: Sequence[str | int] | None = None) -> tuple[Any, Any, Any]: 'The model, optimizer and scaler to train with. `level` is "os", "os_g" or "p_g_os".\n\nWith "os" the gradients are averaged in `step`. Otherwise that happens during backward, `buffer_max_size`\nelements at a time, and `.grad` holds only this rank\'s share.'
def save_group_sharded_model(model: Layer, output: str, optimizer: Any = None) -> None: 'Write the whole states to `model.pdmodel` and `model.pdopt` in `output`. All ranks must call it.'
