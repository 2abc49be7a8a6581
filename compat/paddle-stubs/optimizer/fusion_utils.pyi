# Written by `python -m tests.api.stubs`.
from paddle import Tensor
from paddle import autograd
from paddle._unnamed import Done
from typing import Any
from typing import overload
FusionStorageHelper: Any
_current_expected_place_: Any
_share_tensor_ipc_meta: Any
def async_offload_with_offset(src_tensor: Tensor, dst_tensor: Tensor, src_offset: int, dst_offset: int, offload_size: int, async_loader: Any) -> Done: 'Copy `offload_size` elements from one vector to another.'
def create_async_load() -> Any: 'A token for the functions below, which need no stream of their own.'
paddle: Any
imperative_base = autograd
