"""Normalization layers."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, ClassVar

from ..._core import dtypes
from ..._core.dispatch.convert import int_tuple
from ..._core.tensor import Tensor
from ...distributed import get_world_size
from .. import functional as F
from .._layer import Layer
from .._parameter import ParamAttr
from ..functional._sync_batch_norm import sync_batch_norm
from ..functional.normalization import _spectral_norm
from ..initializer import Constant, Normal
from ._function_layer import with_format

__all__ = [
    "BatchNorm",
    "BatchNorm1D",
    "BatchNorm2D",
    "BatchNorm3D",
    "GroupNorm",
    "InstanceNorm1D",
    "InstanceNorm2D",
    "InstanceNorm3D",
    "LayerNorm",
    "LocalResponseNorm",
    "SpectralNorm",
    "SyncBatchNorm",
]


def _scale_and_shift(
    layer: Layer, size: int, weight_attr: Any, bias_attr: Any, dtype: Any = None, device: Any = None
) -> tuple[Any, Any]:
    """Parameters of ones and of zeros; None for one whose attribute is False."""
    dtype = dtype or dtypes.get_default_dtype()
    return (
        layer.create_parameter([size], weight_attr, dtype, default_initializer=Constant(1.0), device=device),
        layer.create_parameter([size], bias_attr, dtype, is_bias=True, device=device),
    )


def _untrained(layer: Layer, size: int, start: Any, dtype: Any, name: str | None = None) -> Any:
    return layer.create_parameter([size], ParamAttr(name, start, trainable=False), dtype)


def _create_batch_norm_parameters(
    layer: Layer, size: int, weight_attr: Any, bias_attr: Any, dtype: Any, names: Sequence[str | None]
) -> None:
    dtype = dtype if dtypes.as_numpy(dtype) == dtypes.FLOAT64 else "float32"  # statistics need the precision
    layer.weight, layer.bias = _scale_and_shift(layer, size, weight_attr, bias_attr, dtype)
    layer._mean = _untrained(layer, size, Constant(0.0), dtype, names[0])
    layer._variance = _untrained(layer, size, Constant(1.0), dtype, names[1])


def _check_rank(layer: Layer, x: Tensor, ranks: tuple[int, ...]) -> None:
    if x.ndim not in ranks:
        wanted = " or ".join(f"{rank}-D" for rank in ranks)
        raise ValueError(f"{type(layer).__name__} takes a {wanted} input, got shape {list(x.shape)}")


class _BatchNormBase(Layer):
    """`functional.batch_norm` with its own weight, bias, `_mean` and `_variance`."""

    _ranks: ClassVar[tuple[int, ...]] = (2, 3, 4, 5)
    # The first is the default.
    _formats: ClassVar[tuple[str, ...]] = ("NCHW", "NC", "NCL", "NCDHW", "NLC", "NHWC", "NDHWC")
    _in_place = _fuse_with_relu = False

    def __init__(
        self,
        num_features: int,
        momentum: float = 0.9,
        epsilon: float = 1e-05,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str | None = None,
        use_global_stats: bool | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__()
        self._num_features, self._momentum, self._epsilon = num_features, momentum, epsilon
        self._weight_attr, self._bias_attr, self._name = weight_attr, bias_attr, name
        self._data_format, self._use_global_stats = data_format or self._formats[0], use_global_stats
        names = (None, None) if name is None else (f"{name}_mean", f"{name}_variance")
        _create_batch_norm_parameters(self, num_features, weight_attr, bias_attr, dtypes.default_float(), names)

    def _check_input_dim(self, input: Tensor) -> None:
        _check_rank(self, input, self._ranks)

    def _check_data_format(self, input: str | None = None) -> None:
        if (given := input or self._data_format) not in self._formats:
            raise ValueError(f"data_format must be one of {self._formats}, got {given!r}")

    def forward(self, input: Tensor) -> Tensor:
        self._check_data_format(self._data_format)
        self._check_input_dim(input)
        return F.batch_norm(
            input, self._mean, self._variance, self.weight, self.bias, self.training, self._momentum,
            self._epsilon, self._data_format, self._use_global_stats,
        )  # fmt: skip

    def extra_repr(self) -> str:
        text = f"num_features={self._num_features}, momentum={self._momentum}, epsilon={self._epsilon}"
        text += "" if self._data_format == "NCHW" else f", data_format={self._data_format}"
        return text if self._name is None else f"{text}, name={self._name}"


class BatchNorm1D(_BatchNormBase):
    """Normalizes each channel of `[N, C]` or `[N, C, L]` over the batch, or after `eval()` by running statistics.

    Args:
        num_features: The number of channels.
        momentum: The share of the old running value that is kept: 0.9 here is PyTorch's 0.1.
        epsilon: Added to the variance.
        weight_attr, bias_attr: A `ParamAttr` or an initializer. `bias_attr=False` leaves the bias out.
        data_format: "NCL", or "NLC" for channels last.
        use_global_stats: True uses the running statistics in training too.

    Example:
        >>> paddle.nn.BatchNorm1D(1)(paddle.to_tensor([[1.0], [3.0]])).flatten().numpy().round(3)
        array([-1.,  1.], dtype=float32)
    """

    _ranks, _formats = (2, 3), ("NCL", "NC", "NCHW", "NLC", "NHWC")
    __init__ = with_format(_BatchNormBase.__init__, "NCL")


class BatchNorm2D(_BatchNormBase):
    """Normalizes each channel of `[N, C, H, W]` by the batch's statistics, or after `eval()` by the running ones.

    Args:
        num_features: The number of channels.
        momentum: The share of the old running value that is kept: 0.9 here is PyTorch's 0.1.
        epsilon: Added to the variance.
        weight_attr, bias_attr: A `ParamAttr` or an initializer. `bias_attr=False` leaves the bias out.
        data_format: "NCHW", or "NHWC" for channels last.
        use_global_stats: True uses the running statistics in training too.

    Example:
        >>> paddle.nn.BatchNorm2D(1)(paddle.to_tensor([[[[1.0, 3.0]]]])).numpy().round(3)
        array([[[[-1.,  1.]]]], dtype=float32)
    """

    _ranks, _formats = (4,), ("NCHW", "NHWC")
    __init__ = with_format(_BatchNormBase.__init__, "NCHW")


class BatchNorm3D(_BatchNormBase):
    """Batch normalization of volumes."""

    _ranks, _formats = (5,), ("NCDHW", "NCHW", "NDHWC", "NHWC")
    __init__ = with_format(_BatchNormBase.__init__, "NCDHW")


class SyncBatchNorm(_BatchNormBase):
    """Batch normalization over the batches of all processes. In one process that is plain batch normalization.

    Args:
        num_features: The number of channels.
        momentum: The share of the old running value that is kept: 0.9 here is PyTorch's 0.1.
        epsilon: Added to the variance.
        weight_attr, bias_attr: A `ParamAttr` or an initializer. `bias_attr=False` leaves the bias out.
        data_format: "NCHW", or "NHWC" for channels last.

    Example:
        >>> paddle.nn.SyncBatchNorm(3)(paddle.ones([2, 3, 4, 4])).shape
        paddle.Size([2, 3, 4, 4])
    """

    def __init__(
        self,
        num_features: int,
        momentum: float = 0.9,
        epsilon: float = 1e-05,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__(num_features, momentum, epsilon, weight_attr, bias_attr, data_format, None, name)

    def forward(self, input: Tensor) -> Tensor:
        is_shared = self.training and not self._use_global_stats and get_world_size() > 1
        if not is_shared or self._data_format not in self._formats:
            return super().forward(input)
        self._check_input_dim(input)
        return sync_batch_norm(
            input, self._mean, self._variance, self.weight, self.bias, self._momentum, self._epsilon,
            self._data_format,
        )  # fmt: skip

    @classmethod
    def convert_sync_batchnorm(cls, layer: Layer) -> Layer:
        """Replace every `BatchNorm1D`, `2D` and `3D` in `layer` by a `SyncBatchNorm` with the same parameters.

        Sublayers are replaced in place. Use the result, since `layer` may itself be one of them.

        Example:
            >>> net = paddle.nn.Sequential(paddle.nn.BatchNorm2D(3))
            >>> net = paddle.nn.SyncBatchNorm.convert_sync_batchnorm(net)
            >>> type(net[0]).__name__
            'SyncBatchNorm'
        """
        result = layer
        if isinstance(layer, _BatchNormBase):
            result = cls(layer._num_features, layer._momentum, layer._epsilon, data_format=layer._data_format)
            for name in ("weight", "bias", "_mean", "_variance", "_weight_attr", "_bias_attr", "_name"):
                setattr(result, name, getattr(layer, name))
            result.training, result._use_global_stats = layer.training, layer._use_global_stats
        for name, child in list(layer._sub_layers.items()):
            if child is not None:
                result.add_sublayer(name, cls.convert_sync_batchnorm(child))
        return result


class BatchNorm(Layer):
    """Batch normalization of any rank, then the function of `nn.functional` that `act` names.

    `is_test` starts it in evaluation mode. `trainable_statistics` uses the batch's statistics in both modes, and
    `use_global_stats` in neither.

    Args:
        num_channels: The size of the channel axis.
        momentum: The share of the old running value that is kept: 0.9 here is PyTorch's 0.1.
        epsilon: Added to the variance.
        param_attr, bias_attr: A `ParamAttr` for the scale, and for the shift.
        dtype: That of the parameters.
        data_layout: "NCHW", or "NHWC" for channels last.
        in_place, do_model_average_for_mean_and_var: Change nothing.
        moving_mean_name, moving_variance_name: Names for the running statistics.

    Example:
        >>> paddle.nn.BatchNorm(1, act="relu")(paddle.to_tensor([[1.0], [3.0]])).flatten().numpy().round(3)
        array([0., 1.], dtype=float32)
    """

    def __init__(
        self,
        num_channels: int,
        act: str | None = None,
        is_test: bool = False,
        momentum: float = 0.9,
        epsilon: float = 1e-05,
        param_attr: Any = None,
        bias_attr: Any = None,
        dtype: Any = "float32",
        data_layout: str = "NCHW",
        in_place: bool = False,
        moving_mean_name: str | None = None,
        moving_variance_name: str | None = None,
        do_model_average_for_mean_and_var: bool = True,
        use_global_stats: bool = False,
        trainable_statistics: bool = False,
    ) -> None:
        super().__init__()
        self._act, self._is_test, self._momentum, self._epsilon = act, is_test, momentum, epsilon
        self._param_attr, self._bias_attr, self._data_layout = param_attr, bias_attr, data_layout
        self._use_global_stats, self._trainable_statistics = use_global_stats, trainable_statistics
        self.training, self._in_place, self._fuse_with_relu = not is_test, in_place, False
        names = (moving_mean_name, moving_variance_name)
        _create_batch_norm_parameters(self, num_channels, param_attr, bias_attr, dtype, names)

    def forward(self, input: Tensor) -> Tensor:
        from_batch = (self.training or self._trainable_statistics) and not self._use_global_stats
        y = F.batch_norm(
            input, self._mean, self._variance, self.weight, self.bias, from_batch, self._momentum, self._epsilon,
            self._data_layout,
        )  # fmt: skip
        return y if self._act is None else getattr(F, self._act)(y)


class LayerNorm(Layer):
    """Normalizes each sample over its last axes, then scales and shifts. The weight and bias are both flat.

    Args:
        normalized_shape: The size of the last axis, or a list of the last sizes.
        epsilon, eps: Added to the variance; `eps` wins.
        weight_attr, bias_attr: A `ParamAttr` or an initializer. `bias_attr=False` leaves the bias out.
        elementwise_affine: False leaves out weight and bias.
        bias: False leaves the bias out.
        device, dtype: Those of the parameters.

    Example:
        >>> paddle.nn.LayerNorm(2)(paddle.to_tensor([1.0, 3.0])).numpy().round(3)
        array([-1.,  1.], dtype=float32)
    """

    def __init__(
        self,
        normalized_shape: int | Sequence[int],
        epsilon: float = 1e-05,
        weight_attr: Any = None,
        bias_attr: Any = None,
        name: str | None = None,
        *,
        elementwise_affine: bool = True,
        bias: bool = True,
        device: Any = None,
        dtype: Any = None,
        eps: float | None = None,
    ) -> None:
        super().__init__()
        self._normalized_shape = list(int_tuple(normalized_shape))
        self._epsilon = epsilon if eps is None else eps
        self._weight_attr = weight_attr if elementwise_affine else False
        self._bias_attr = bias_attr if elementwise_affine and bias else False
        size = math.prod(self._normalized_shape)
        self.weight, self.bias = _scale_and_shift(self, size, self._weight_attr, self._bias_attr, dtype, device)

    def forward(self, input: Tensor) -> Tensor:
        return F.layer_norm(input, self._normalized_shape, self.weight, self.bias, self._epsilon)

    def extra_repr(self) -> str:
        return f"normalized_shape={self._normalized_shape}, epsilon={self._epsilon}"


class GroupNorm(Layer):
    """Normalizes each sample over each group of channels and all spatial axes, then scales and shifts.

    Args:
        num_groups, num_channels: The first must divide the second.
        epsilon, eps: Added to the variance; `eps` wins.
        weight_attr, bias_attr: A `ParamAttr` or an initializer. `bias_attr=False` leaves the bias out.
        data_format: "NCHW", or "NHWC" for channels last.
        affine: False leaves out weight and bias.
        device, dtype: Those of the parameters.

    Example:
        >>> paddle.nn.GroupNorm(2, 4)(paddle.ones([1, 4, 3, 3])).shape
        paddle.Size([1, 4, 3, 3])
    """

    def __init__(
        self,
        num_groups: int,
        num_channels: int,
        epsilon: float = 1e-05,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCHW",
        name: str | None = None,
        *,
        affine: bool = True,
        device: Any = None,
        dtype: Any = None,
        eps: float | None = None,
    ) -> None:
        super().__init__()
        self._num_groups, self._num_channels, self._data_format = num_groups, num_channels, data_format
        self._epsilon = epsilon if eps is None else eps
        self._weight_attr, self._bias_attr = weight_attr if affine else False, bias_attr if affine else False
        self.weight, self.bias = _scale_and_shift(
            self, num_channels, self._weight_attr, self._bias_attr, dtype, device
        )

    def forward(self, input: Tensor) -> Tensor:
        return F.group_norm(input, self._num_groups, self._epsilon, self.weight, self.bias, self._data_format)

    def extra_repr(self) -> str:
        return f"num_groups={self._num_groups}, num_channels={self._num_channels}, epsilon={self._epsilon}"


class _InstanceNormBase(Layer):
    """`functional.instance_norm` with its own `scale` and `bias`. It keeps no running statistics."""

    _ranks: ClassVar[tuple[int, ...]] = (2, 3, 4, 5)

    def __init__(
        self,
        num_features: int,
        epsilon: float = 1e-05,
        momentum: float = 0.9,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__()
        if (weight_attr is False) != (bias_attr is False):
            raise AssertionError("Instance normalization needs weight_attr and bias_attr both False or neither")
        self._num_features, self._epsilon, self._momentum = num_features, epsilon, momentum
        self._weight_attr, self._bias_attr = weight_attr, bias_attr
        self._data_format = data_format
        self.scale, self.bias = _scale_and_shift(self, num_features, weight_attr, bias_attr)

    def _check_input_dim(self, input: Tensor) -> None:
        _check_rank(self, input, self._ranks)

    def forward(self, input: Tensor) -> Tensor:
        self._check_input_dim(input)
        return F.instance_norm(
            input, weight=self.scale, bias=self.bias, eps=self._epsilon, data_format=self._data_format
        )

    def extra_repr(self) -> str:
        return f"num_features={self._num_features}, epsilon={self._epsilon}"


class InstanceNorm1D(_InstanceNormBase):
    """Instance normalization of sequences."""

    _ranks, __init__ = (2, 3), with_format(_InstanceNormBase.__init__, "NCL")


class InstanceNorm2D(_InstanceNormBase):
    """Normalizes each channel of each `[C, H, W]` sample by its own statistics, in training and evaluation alike.

    Args:
        num_features: The number of channels.
        epsilon: Added to the variance.
        momentum: Unused, since there are no running statistics.
        weight_attr, bias_attr: A `ParamAttr` or an initializer. `bias_attr=False` leaves the bias out.
        data_format: "NCHW", or "NHWC" for channels last.

    Example:
        >>> paddle.nn.InstanceNorm2D(1)(paddle.to_tensor([[[[1.0, 3.0]]]])).numpy().round(3)
        array([[[[-1.,  1.]]]], dtype=float32)
    """

    _ranks = (4,)


class InstanceNorm3D(_InstanceNormBase):
    """Instance normalization of volumes."""

    _ranks, __init__ = (5,), with_format(_InstanceNormBase.__init__, "NCDHW")


class LocalResponseNorm(Layer):
    """`functional.local_response_norm` as a layer."""

    def __init__(
        self,
        size: int,
        alpha: float = 0.0001,
        beta: float = 0.75,
        k: float = 1.0,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.size, self.alpha, self.beta, self.k = size, alpha, beta, k
        self.data_format, self.name = data_format, name

    def forward(self, input: Tensor) -> Tensor:
        return F.local_response_norm(input, self.size, self.alpha, self.beta, self.k, self.data_format)

    def extra_repr(self) -> str:
        text = f"size={self.size}, alpha={self.alpha}, beta={self.beta}, k={self.k}"
        text += "" if self.data_format == "NCHW" else f", data_format={self.data_format}"
        return text if self.name is None else f"{text}, name={self.name}"


class SpectralNorm(Layer):
    """Divides a weight by its largest singular value, taking axis `dim` as the rows.

    Each call runs `power_iters` steps of power iteration from the same `weight_u` and `weight_v`.
    """

    def __init__(
        self,
        weight_shape: Sequence[int],
        dim: int = 0,
        power_iters: int = 1,
        eps: float = 1e-12,
        dtype: Any = "float32",
    ) -> None:
        super().__init__()
        shape = self._weight_shape = list(int_tuple(weight_shape))
        if min(shape) < 1 or dim >= len(shape):
            raise AssertionError(f"SpectralNorm needs positive sizes and an axis among them, got {shape}, {dim}")
        self._dim, self._power_iters, self._eps = dim, power_iters, eps
        self.weight_u = _untrained(self, shape[dim], Normal(), dtype)
        self.weight_v = _untrained(self, math.prod(shape) // shape[dim], Normal(), dtype)

    def forward(self, x: Tensor) -> Tensor:
        return _spectral_norm(x, self.weight_u, self.weight_v, self._dim, self._power_iters, self._eps)
