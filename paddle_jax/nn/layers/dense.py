"""Linear, Embedding, and layers that only reshape or compare."""

from collections.abc import Sequence
from typing import Any

from ..._core import dtypes
from ..._core.access import dtype_of, storage_of, view_of
from ..._core.dispatch import mutation, patches
from ..._core.dispatch.registry import also_named
from ..._core.dtypes import DTypeLike
from ..._core.ir.value import zeros
from ..._core.tensor import Tensor
from .. import functional as F
from .._layer import Layer
from .._parameter import AttrLike
from ..functional.dense import padding_row
from ._function_layer import FunctionLayer, same_as

__all__ = [
    "Bilinear", "CosineSimilarity", "Embedding", "Flatten", "Identity", "Linear", "PairwiseDistance", "Unflatten",
]  # fmt: skip


class Identity(Layer):
    """Returns its input. It takes any arguments, so that it can stand in for any layer.

    Example:
        >>> paddle.nn.Identity()(paddle.to_tensor([1, 2])).tolist()
        [1, 2]
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__()

    def forward(self, input: Any) -> Any:
        return input


class Linear(Layer):
    """`input @ weight + bias`; the weight is `[in_features, out_features]`.

    That is the transpose of PyTorch's. It starts Xavier-uniform, and the bias at zero.

    Args:
        in_features, out_features: The size of the last axis before and after. Other axes are kept.
        weight_attr, bias_attr: A `ParamAttr` or an initializer. `bias_attr=False` leaves the bias out.

    Example:
        >>> paddle.nn.Linear(4, 2)(paddle.ones([5, 3, 4])).shape
        paddle.Size([5, 3, 2])
    """

    def __init__(
        self,
        in_features: int,
        out_features: int,
        weight_attr: AttrLike = None,
        bias_attr: AttrLike = None,
        name: str | None = None,
    ) -> None:
        super().__init__(dtype=dtypes.get_default_dtype())
        self._weight_attr, self._bias_attr, self.name = weight_attr, bias_attr, name
        self.weight = self.create_parameter([in_features, out_features], weight_attr)
        self.bias = self.create_parameter([out_features], bias_attr, is_bias=True)

    def forward(self, input: Tensor) -> Tensor:
        return F.linear(input, self.weight, self.bias)

    def extra_repr(self) -> str:
        shown = "in_features={}, out_features={}, dtype={}".format(*self.weight.shape, self._dtype)
        return f"{shown}, name={self.name}" if self.name else shown


class Bilinear(Layer):
    """`x1 @ weight[k] @ x2 + bias[0, k]` for each output feature `k`."""

    def __init__(
        self,
        in1_features: int,
        in2_features: int,
        out_features: int,
        weight_attr: AttrLike = None,
        bias_attr: AttrLike = None,
        name: str | None = None,
    ) -> None:
        super().__init__(dtype=dtypes.get_default_dtype())
        self._in1_features, self._in2_features, self._out_features = in1_features, in2_features, out_features
        self._weight_attr, self._bias_attr, self._name = weight_attr, bias_attr, name
        self.weight = self.create_parameter([out_features, in1_features, in2_features], weight_attr)
        self.bias = self.create_parameter([1, out_features], bias_attr, is_bias=True)

    def forward(self, x1: Tensor, x2: Tensor) -> Tensor:
        return F.bilinear(x1, x2, self.weight, self.bias)

    def extra_repr(self) -> str:
        out, first, second = self.weight.shape
        return f"in1_features={first}, in2_features={second}, out_features={out}, dtype={self._dtype}"


def _zero_row(weight: Tensor, row: int) -> None:
    if weight._is_initialized():
        if view_of(weight) is None and patches.is_kept_on_host(weight):
            mutation.write_patch(storage_of(weight), patches.Patch((), row, zeros((), dtype_of(weight))))
        else:
            table = weight.numpy()
            table[row] = 0
            weight.set_value(table)
    else:  # under LazyGuard, it follows the initializer
        draw = weight._init_func

        def draw_and_zero(tensor: Tensor, block: Any) -> None:
            draw(tensor, block)
            _zero_row(tensor, row)

        weight.set_init_func(draw_and_zero)


class Embedding(Layer):
    """A table of vectors, looked up by id. The row `padding_idx` is zero and gets no gradient.

    Args:
        num_embeddings, embedding_dim: The table's shape. Integer ids `[...]` give `[..., embedding_dim]`.
        padding_idx: An id that gives zeros; a negative one counts from the end.
        max_norm, norm_type: Rows that are looked up are first scaled down, in place, to at most this norm of this
            order.
        scale_grad_by_freq: Divide each row's gradient by how often its id occurs.
        sparse: Keep the gradient as the rows that were looked up, which makes steps on a large table cheap.
        _weight: A table to use instead of a new one.
        _freeze: Do not train the table.
        device, dtype: Those of the table.
        weight_attr: A `ParamAttr` or an initializer.

    Example:
        >>> paddle.nn.Embedding(10, 4)(paddle.to_tensor([[1, 2, 3]])).shape
        paddle.Size([1, 3, 4])
    """

    padding_idx = same_as("_padding_idx")
    _is_distributed = _remote_prefetch = False

    def __init__(
        self,
        num_embeddings: int,
        embedding_dim: int,
        padding_idx: int | None = None,
        max_norm: float | None = None,
        norm_type: float = 2.0,
        *,
        scale_grad_by_freq: bool = False,
        sparse: bool = False,
        _weight: Tensor | None = None,
        _freeze: bool = False,
        device: Any = None,
        dtype: DTypeLike | None = None,
        weight_attr: AttrLike = None,
        name: str | None = None,
    ) -> None:
        super().__init__(dtype=dtype or dtypes.get_default_dtype())
        self._size = [num_embeddings, embedding_dim]
        if min(self._size) <= 0:
            raise ValueError(f"Embedding: both sizes must be positive, got {self._size}.")
        if _weight is not None and _weight.shape != self._size:
            raise AssertionError(f"Embedding: _weight must have shape {self._size}, got {list(_weight.shape)}.")
        self._num_embeddings, self._embedding_dim, self._padding_idx = num_embeddings, embedding_dim, padding_idx
        self._max_norm, self._norm_type, self._scale_grad_by_freq = max_norm, norm_type, scale_grad_by_freq
        self._sparse, self._weight_attr, self._name = sparse, weight_attr, name
        row = padding_row(padding_idx, num_embeddings)
        self.weight = (
            self.create_parameter(self._size, weight_attr, dtype, device=device) if _weight is None else _weight
        )
        if _freeze or _weight is not None:
            self.weight.stop_gradient = _freeze
        if sparse:
            self.weight._is_sparse_table = True  # which every rank knows, whatever it looks up
        if row is not None:
            _zero_row(self.weight, row)

    @also_named(input="x")
    def forward(self, x: Tensor) -> Tensor:
        return F.embedding(
            x,
            self.weight,
            self._padding_idx,
            self._max_norm,
            self._norm_type,
            self._sparse,
            self._scale_grad_by_freq,
        )

    def extra_repr(self) -> str:
        padding = "" if self._padding_idx is None else f", padding_idx={self._padding_idx}"
        return (
            f"{self._num_embeddings}, {self._embedding_dim}{padding}, sparse={self._sparse}, "
            f"scale_grad_by_freq={self._scale_grad_by_freq}"
        )


class Flatten(Layer):
    """Merges the axes from `start_axis` to `stop_axis`; by default, all but the batch.

    Example:
        >>> paddle.nn.Flatten()(paddle.ones([2, 3, 4])).shape
        paddle.Size([2, 12])
    """

    def __init__(self, start_axis: int = 1, stop_axis: int = -1) -> None:
        super().__init__()
        self.start_axis, self.stop_axis = start_axis, stop_axis

    def forward(self, input: Tensor) -> Tensor:
        return input.flatten(self.start_axis, self.stop_axis)


class Unflatten(FunctionLayer):
    """Splits `axis` into `shape`."""

    def __init__(self, axis: int, shape: Sequence[int] | Tensor, name: str | None = None) -> None:
        super().__init__(name, axis=axis, shape=shape)

    def forward(self, input: Tensor) -> Tensor:
        return input.unflatten(self.axis, self.shape)


class CosineSimilarity(FunctionLayer, function=F.cosine_similarity):
    """Computes `cosine_similarity`; `dim` is another name for `axis`."""

    dim = same_as("_axis")
    _prefix = "_"

    def __init__(self, axis: int = 1, eps: float = 1e-8, *, dim: int | None = None) -> None:
        super().__init__(axis=axis if dim is None else dim, eps=eps)


class PairwiseDistance(FunctionLayer, function=F.pairwise_distance):
    """Computes `pairwise_distance`."""

    eps, norm = same_as("epsilon"), same_as("p")

    @also_named(eps="epsilon")
    def __init__(
        self, p: float = 2.0, epsilon: float = 1e-6, keepdim: bool = False, name: str | None = None
    ) -> None:
        super().__init__(name, p=p, epsilon=epsilon, keepdim=keepdim)
