# Written by `python -m tests.api.stubs`.
from collections.abc import Sequence
from paddle import Tensor
from paddle._unnamed import Task
from typing import Any
from typing import overload
from . import all_to_all as all_to_all
def all_gather(tensor_or_tensor_list: Tensor | Sequence[Tensor], tensor: Tensor, group: Any = None, sync_op: bool = True, use_calc_stream: bool = False) -> None: "Collect every rank's `tensor`, on every rank."
def all_reduce(tensor: Tensor, op: int = 0, group: Any = None, sync_op: bool = True, use_calc_stream: bool = False) -> None: 'Replace `tensor` by its reduction over the ranks.'
def alltoall(out_tensor_or_tensor_list: Tensor | Sequence[Tensor], in_tensor_or_tensor_list: Tensor | Sequence[Tensor], group: Any = None, sync_op: bool = True, use_calc_stream: bool = False) -> None: 'Send part i to rank i, and receive part i from it. Parts in lists may differ in their first axis.'
def alltoall_single(out_tensor: Tensor, in_tensor: Tensor, out_split_sizes: Sequence[int] | None = None, in_split_sizes: Sequence[int] | None = None, group: Any = None, sync_op: bool = True, use_calc_stream: bool = False) -> None: "`alltoall` of a tensor's rows, in runs of the given lengths or in equal ones."
def broadcast(tensor: Tensor, src: int, group: Any = None, sync_op: bool = True, use_calc_stream: bool = False) -> None: 'Replace `tensor` by that of `src`.'
def gather(tensor: Tensor, gather_list: Sequence[Tensor] | None = None, dst: int = 0, group: Any = None, sync_op: bool = True, use_calc_stream: bool = False) -> None: "Collect every rank's `tensor` on `dst`."
def recv(tensor: Tensor, src: int = 0, group: Any = None, sync_op: bool = True, use_calc_stream: bool = False) -> Task: 'Write the next tensor that `src` sends to `tensor`. Without `sync_op`, wait for the task before reading.'
def reduce(tensor: Tensor, dst: int = 0, op: int = 0, group: Any = None, sync_op: bool = True, use_calc_stream: bool = False) -> None: '`all_reduce` that only changes the tensor of `dst`.'
def reduce_scatter(tensor: Tensor, tensor_or_tensor_list: Tensor | Sequence[Tensor], op: int = 0, group: Any = None, sync_op: bool = True, use_calc_stream: bool = False) -> None: "Rank i gets the reduction of every rank's part i."
def scatter(tensor: Tensor, tensor_or_tensor_list: Tensor | Sequence[Tensor] | None = None, src: int = 0, group: Any = None, sync_op: bool = True, use_calc_stream: bool = False) -> None: 'Hand each rank its part of what `src` holds.'
def send(tensor: Tensor, dst: int = 0, group: Any = None, sync_op: bool = True, use_calc_stream: bool = False) -> Task: 'Send the present value of `tensor` to `dst`.'
