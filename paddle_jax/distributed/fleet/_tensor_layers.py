"""Layers whose weight is divided among the ranks of a model-parallel group."""

from __future__ import annotations

import contextlib
from typing import Any

from ..._core import dtypes
from ..._core.tensor import Tensor
from ...nn import Layer, functional
from ...nn._parameter import AttrLike
from ._parts import rank_in, size_of
from ._random import MODEL_PARALLEL_RNG, get_rng_state_tracker
from ._sharded_weights import ShardedWeight, build_sharded_state_dict
from ._tensor_ops import (
    _c_concat,
    _c_identity,
    _c_lookup_table,
    _c_softmax_with_cross_entropy,
    _c_split,
    _mp_allreduce,
)
from .base import topology


class _GroupLayer(Layer):
    def __init__(self, mp_group: Any, name: str | None) -> None:
        super().__init__()
        if mp_group is None and (topology._HYBRID_PARALLEL_GROUP is not None or size_of(None) > 1):
            mp_group = topology.current().get_model_parallel_group()
        self.model_parallel_group, self._name, self._dtype = mp_group, name, dtypes.get_default_dtype()
        self.world_size, self.rank, self.is_mp = size_of(mp_group), rank_in(mp_group), size_of(mp_group) > 1

    def _share(self, size: int, what: str) -> int:
        if size % self.world_size:
            raise AssertionError(
                f"{type(self).__name__}: {what} {size} must divide among {self.world_size} ranks."
            )
        return size // self.world_size

    def _divided(self, shape: list[int], axis: int, attr: AttrLike, is_bias: bool = False) -> Any:
        """This rank's part of a parameter. Each rank draws it from a stream of its own, if there is one."""
        tracker = get_rng_state_tracker()
        apart = self.is_mp and MODEL_PARALLEL_RNG in tracker.states_
        with tracker.rng_state() if apart else contextlib.nullcontext():
            parameter = self.create_parameter(shape, attr, self._dtype, is_bias)
        parameter.is_distributed = self.is_mp
        if self.is_mp:
            parameter.split_axis = axis
        return parameter

    def sharded_state_dict(self, structured_name_prefix: str = "") -> dict[str, ShardedWeight]:
        state = self.state_dict()
        axes = {key: each.split_axis for key, each in state.items() if hasattr(each, "split_axis")}
        return build_sharded_state_dict(state, axes, structured_name_prefix, self.model_parallel_group)


class VocabParallelEmbedding(_GroupLayer):
    """An embedding of which each rank holds a run of rows.

    Args:
        num_embeddings, embedding_dim: The whole table's shape. The number of ranks must divide the first.
        weight_attr: A `ParamAttr` or an initializer.
        mp_group: The ranks that share the layer; by default fleet's model-parallel group.

    Example:
        >>> from paddle.distributed import fleet
        >>> _ = fleet.init(is_collective=True)
        >>> fleet.meta_parallel.VocabParallelEmbedding(10, 4)(paddle.to_tensor([[1, 2]])).shape
        paddle.Size([1, 2, 4])
    """

    def __init__(
        self,
        num_embeddings: int,
        embedding_dim: int,
        weight_attr: AttrLike = None,
        mp_group: Any = None,
        name: str | None = None,
    ) -> None:
        super().__init__(mp_group, name)
        rows = self._share(num_embeddings, "num_embeddings")
        self.num_embeddings = self.origin_num_embeddings = num_embeddings
        self.vocab_start_index, self._size = self.rank * rows, [rows, embedding_dim]
        self.weight = self._divided(self._size, 0, weight_attr)

    def forward(self, x: Tensor) -> Any:
        if not self.is_mp:
            return functional.embedding(x, self.weight)
        rows = _c_lookup_table(self.weight, x, self.vocab_start_index)
        return _mp_allreduce(rows, group=self.model_parallel_group)


class ColumnLinear(_GroupLayer):
    def __init__(
        self,
        in_features: int,
        out_features: int,
        weight_attr: AttrLike = None,
        has_bias: bool | None = None,
        gather_output: bool = True,
        fuse_matmul_bias: bool = False,
        mp_group: Any = None,
        name: str | None = None,
    ) -> None:
        super().__init__(mp_group, name)
        columns = self.output_size_per_partition = self._share(out_features, "out_features")
        self.gather_output, self.linear = gather_output, functional.linear
        self.weight = self._divided([in_features, columns], 1, weight_attr)
        self.bias = self._divided([columns], 0, None, is_bias=True) if has_bias else None


class ColumnParallelLinear(ColumnLinear):
    """A linear layer of which each rank holds a run of output features. It has no bias by default.

    Args:
        in_features, out_features: The whole layer's sizes. The number of ranks must divide `out_features`.
        weight_attr: A `ParamAttr` or an initializer.
        has_bias: Whether to add a bias.
        gather_output: Join the ranks' outputs. Pass False to feed a `RowParallelLinear`.
        fuse_matmul_bias: Does not change the result.
        mp_group: The ranks that share the layer; by default fleet's model-parallel group.

    Example:
        >>> from paddle.distributed import fleet
        >>> _ = fleet.init(is_collective=True)
        >>> fleet.meta_parallel.ColumnParallelLinear(4, 6)(paddle.ones([3, 4])).shape
        paddle.Size([3, 6])
    """

    def forward(self, x: Tensor) -> Any:
        group = self.model_parallel_group
        part = self.linear(_c_identity(x, group) if self.is_mp else x, self.weight, self.bias)
        return _c_concat(part, group) if self.is_mp and self.gather_output else part


class RowLinear(_GroupLayer):
    def __init__(
        self,
        in_features: int,
        out_features: int,
        weight_attr: AttrLike = None,
        has_bias: bool = True,
        input_is_parallel: bool = False,
        fuse_matmul_bias: bool = False,
        mp_group: Any = None,
        name: str | None = None,
    ) -> None:
        super().__init__(mp_group, name)
        rows = self.input_size_per_partition = self._share(in_features, "in_features")
        self.in_features, self.out_features = in_features, out_features
        self.input_is_parallel, self.linear = input_is_parallel, functional.linear
        self.weight = self._divided([rows, out_features], 0, weight_attr)
        self.bias = self.create_parameter([out_features], None, self._dtype, is_bias=True) if has_bias else None

    def _biased(self, total: Tensor) -> Tensor:
        return total if self.bias is None else total + self.bias.astype(total.dtype)


class RowParallelLinear(RowLinear):
    """A linear layer of which each rank holds a run of input features, and the whole bias.

    Args:
        in_features, out_features: The whole layer's sizes. The number of ranks must divide `in_features`.
        weight_attr: A `ParamAttr` or an initializer.
        has_bias: Whether to add a bias.
        input_is_parallel: The input is already this rank's run of features.
        fuse_matmul_bias: Does not change the result.
        mp_group: The ranks that share the layer; by default fleet's model-parallel group.

    Example:
        >>> from paddle.distributed import fleet
        >>> _ = fleet.init(is_collective=True)
        >>> fleet.meta_parallel.RowParallelLinear(4, 6)(paddle.ones([3, 4])).shape
        paddle.Size([3, 6])
    """

    def forward(self, x: Tensor) -> Any:
        if not self.is_mp:
            return self.linear(x, self.weight, self.bias)
        group = self.model_parallel_group
        part = self.linear(x if self.input_is_parallel else _c_split(x, group), self.weight)
        return self._biased(_mp_allreduce(part, group=group))


class ParallelCrossEntropy(_GroupLayer):
    """Unreduced cross entropy, of shape `[..., 1]`, from logits of which each rank holds a run of classes.

    Args:
        mp_group: The ranks that share the layer; by default fleet's model-parallel group.
        ignore_index: A label that costs nothing. Labels count over the classes of all ranks.

    Example:
        >>> from paddle.distributed import fleet
        >>> _ = fleet.init(is_collective=True)
        >>> loss = fleet.meta_parallel.ParallelCrossEntropy()
        >>> loss(paddle.zeros([1, 2]), paddle.to_tensor([[1]])).numpy().round(3)
        array([[0.693]], dtype=float32)
    """

    def __init__(self, mp_group: Any = None, name: str | None = None, ignore_index: int = -100) -> None:
        super().__init__(mp_group, name)
        self.name, self.ignore_index = name, ignore_index

    def forward(self, input: Tensor, label: Tensor) -> Any:
        return _c_softmax_with_cross_entropy(input, label, self.model_parallel_group, False, self.ignore_index)


def split(
    x: Tensor,
    size: list[int] | tuple[int, int],
    operation: str,
    axis: int = 0,
    num_partitions: int = 1,
    gather_out: bool = True,
    weight_attr: AttrLike = None,
    bias_attr: AttrLike = None,
    name: str | None = None,
) -> Any:
    """Apply a new "linear" or "embedding" layer whose weight, of shape `size`, is divided along `axis`."""
    if not isinstance(size, list | tuple) or len(size) != 2:
        raise AssertionError(f"split: size must be a pair, got {size!r}.")
    if (operation, axis) not in (("linear", 0), ("linear", 1), ("embedding", 0)):
        raise AssertionError(
            f"split takes 'linear' on axis 0 or 1 or 'embedding' on 0, got {operation!r} on {axis}."
        )
    layer: Any
    rows, columns = size
    if operation == "embedding":
        layer = VocabParallelEmbedding(rows, columns, weight_attr=weight_attr)
    elif axis == 0:
        layer = RowParallelLinear(rows, columns, weight_attr, False, input_is_parallel=x.shape[-1] != rows)
        layer.bias = layer.create_parameter([columns], bias_attr, is_bias=True)
    else:
        layer = ColumnParallelLinear(rows, columns, weight_attr, gather_output=gather_out)
        layer.bias = None if bias_attr is False else layer._divided(layer.weight.shape[1:], 0, bias_attr, True)
    if layer.world_size != num_partitions:
        raise AssertionError(
            f"split: num_partitions must be the mp_degree, {layer.world_size}; got {num_partitions}."
        )
    return layer(x)
