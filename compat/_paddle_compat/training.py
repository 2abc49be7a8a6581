"""Private names of `paddle.nn.clip`, `paddle.io` and `paddle.optimizer`."""

from paddle_jax import Tensor, assign
from paddle_jax._unsupported import unsupported
from paddle_jax.io._loader import _Pass

_DataLoaderIterBase = _DataLoaderIterSingleProcess = _DataLoaderIterMultiProcess = _Pass
_pinned = [True]

_NO_IPC = "Optimizer state cannot be shared between processes; save it with paddle.async_save."
FusionStorageHelper = unsupported("paddle.optimizer.fusion_utils.FusionStorageHelper", _NO_IPC)
_share_tensor_ipc_meta = unsupported("paddle.optimizer.fusion_utils._share_tensor_ipc_meta", _NO_IPC)


def _squared_l2_norm(x: Tensor) -> Tensor:
    """The sum of squares, of shape `[1]`; in float32 for half precision."""
    wide = x.astype("float32") if x.element_size() < 4 else x
    return wide.square().sum().reshape([1])  # type: ignore[no-any-return]


def merge_selected_rows(x: Tensor, name: str | None = None) -> Tensor:
    """A copy: every gradient is dense here, so its rows are merged already."""
    return assign(x)


get_tensor_from_selected_rows = merge_selected_rows


def use_pinned_memory(*args: bool) -> bool | None:
    """Get or set a hint that changes no batch: JAX decides how data reaches the device."""
    if not args:
        return _pinned[0]
    _pinned[:] = args
    return None
