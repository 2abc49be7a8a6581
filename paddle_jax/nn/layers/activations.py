"""Activation layers."""

from ..._core import dtypes
from ..._core.tensor import Tensor
from .. import functional as F
from .._parameter import AttrLike
from ..functional.activations import SELU_ALPHA, SELU_SCALE
from ..initializer import Constant
from ._function_layer import FunctionLayer, same_as

__all__ = [
    "CELU",
    "ELU",
    "GELU",
    "GLU",
    "SELU",
    "Hardshrink",
    "Hardsigmoid",
    "Hardswish",
    "Hardtanh",
    "LeakyReLU",
    "LogSigmoid",
    "LogSoftmax",
    "Maxout",
    "Mish",
    "PReLU",
    "RReLU",
    "ReLU",
    "ReLU6",
    "SiLU",
    "Sigmoid",
    "Silu",
    "Softmax",
    "Softmax2D",
    "Softplus",
    "Softshrink",
    "Softsign",
    "Swish",
    "Tanh",
    "Tanhshrink",
    "ThresholdedReLU",
]  # fmt: skip


class _Activation(FunctionLayer):
    _prefix = "_"


class _Plain(_Activation):
    def __init__(self, name: str | None = None) -> None:
        super().__init__(name)


class ReLU(_Plain, function=F.relu):
    """`max(x, 0)` of each element; NaN gives 0.

    Example:
        >>> paddle.nn.ReLU()(paddle.to_tensor([-1.0, 0.0, 2.0])).tolist()
        [0.0, 0.0, 2.0]
    """


class ReLU6(_Plain, function=F.relu6):
    """Limits each element to `[0, 6]`.

    Example:
        >>> paddle.nn.ReLU6()(paddle.to_tensor([-1.0, 3.0, 9.0])).tolist()
        [0.0, 3.0, 6.0]
    """


class Sigmoid(_Plain, function=F.sigmoid):
    """`1 / (1 + exp(-x))` of each element.

    Example:
        >>> paddle.nn.Sigmoid()(paddle.to_tensor([-1.0, 0.0, 2.0])).numpy().round(3)
        array([0.269, 0.5  , 0.881], dtype=float32)
    """


class Tanh(_Plain, function=F.tanh):
    """The hyperbolic tangent of each element.

    Example:
        >>> paddle.nn.Tanh()(paddle.to_tensor([-1.0, 0.0, 2.0])).numpy().round(3)
        array([-0.762,  0.   ,  0.964], dtype=float32)
    """


class Hardsigmoid(_Plain, function=F.hardsigmoid):
    """Applies `hardsigmoid`."""


class Hardswish(_Plain, function=F.hardswish):
    """`x * relu6(x + 3) / 6` of each element.

    Example:
        >>> paddle.nn.Hardswish()(paddle.to_tensor([-1.0, 0.0, 2.0])).numpy().round(3)
        array([-0.333,  0.   ,  1.667], dtype=float32)
    """


class LogSigmoid(_Plain, function=F.log_sigmoid):
    """Applies `log_sigmoid`."""


class Mish(_Plain, function=F.mish):
    """Applies `mish`."""


class Softsign(_Plain, function=F.softsign):
    """Applies `softsign`."""


class Swish(_Plain, function=F.swish):
    """Applies `swish`."""


class Tanhshrink(_Plain, function=F.tanhshrink):
    """Applies `tanhshrink`."""


class CELU(_Activation, function=F.celu):
    """Applies `celu`."""

    def __init__(self, alpha: float = 1.0, name: str | None = None) -> None:
        super().__init__(name, alpha=alpha)


class ELU(_Activation, function=F.elu):
    """Applies `elu`."""

    def __init__(self, alpha: float = 1.0, name: str | None = None) -> None:
        super().__init__(name, alpha=alpha)


class GELU(_Activation, function=F.gelu):
    """Each element times the normal distribution function of itself.

    Args:
        approximate: True or "tanh" uses the tanh approximation.

    Example:
        >>> paddle.nn.GELU()(paddle.to_tensor([-1.0, 0.0, 2.0])).numpy().round(3)
        array([-0.159,  0.   ,  1.954], dtype=float32)
    """

    def __init__(self, approximate: bool | str = False, name: str | None = None) -> None:
        super().__init__(name, approximate=approximate)


class Hardtanh(_Activation, function=F.hardtanh):
    """Applies `hardtanh`."""

    def __init__(self, min: float = -1.0, max: float = 1.0, name: str | None = None) -> None:
        super().__init__(name, min=min, max=max)


class LeakyReLU(_Activation, function=F.leaky_relu):
    """Multiplies negative elements by `negative_slope`, and keeps the others.

    Example:
        >>> paddle.nn.LeakyReLU(0.5)(paddle.to_tensor([-1.0, 0.0, 2.0])).tolist()
        [-0.5, 0.0, 2.0]
    """

    def __init__(self, negative_slope: float = 0.01, name: str | None = None) -> None:
        super().__init__(name, negative_slope=negative_slope)


class LogSoftmax(_Activation, function=F.log_softmax):
    """Applies `log_softmax`."""

    def __init__(self, axis: int = -1, name: str | None = None) -> None:
        super().__init__(name, axis=axis)


class Softmax(_Activation, function=F.softmax):
    """`exp(x)`, scaled to sum to 1 along `axis`. `CrossEntropyLoss` applies it itself.

    Example:
        >>> paddle.nn.Softmax()(paddle.to_tensor([0.0, 1.0])).numpy().round(3)
        array([0.269, 0.731], dtype=float32)
    """

    def __init__(self, axis: int = -1, name: str | None = None) -> None:
        super().__init__(name, axis=axis)


class Maxout(_Activation, function=F.maxout):
    """Applies `maxout`."""

    def __init__(self, groups: int, axis: int = 1, name: str | None = None) -> None:
        super().__init__(name, groups=groups, axis=axis)


class SELU(_Activation, function=F.selu):
    """Applies `selu`."""

    def __init__(self, scale: float = SELU_SCALE, alpha: float = SELU_ALPHA, name: str | None = None) -> None:
        super().__init__(name, scale=scale, alpha=alpha)


class Softplus(_Activation, function=F.softplus):
    """Applies `softplus`."""

    def __init__(self, beta: float = 1, threshold: float = 20, name: str | None = None) -> None:
        super().__init__(name, beta=beta, threshold=threshold)


class ThresholdedReLU(_Activation, function=F.thresholded_relu):
    """Applies `thresholded_relu`."""

    def __init__(self, threshold: float = 1.0, value: float = 0.0, name: str | None = None) -> None:
        super().__init__(name, threshold=threshold, value=value)


class Hardshrink(_Activation, function=F.hardshrink):
    """Applies `hardshrink`; `lambd` is another name for `threshold`."""

    lambd = same_as("_threshold")

    def __init__(self, threshold: float = 0.5, name: str | None = None, *, lambd: float | None = None) -> None:
        super().__init__(name, threshold=threshold if lambd is None else lambd)


class Softshrink(_Activation, function=F.softshrink):
    """Applies `softshrink`; `lambd` is another name for `threshold`."""

    lambd = same_as("_threshold")

    def __init__(self, threshold: float = 0.5, name: str | None = None, *, lambd: float | None = None) -> None:
        super().__init__(name, threshold=threshold if lambd is None else lambd)


class GLU(_Activation, function=F.glu):
    """Applies `glu`; `dim` is another name for `axis`."""

    dim = same_as("_axis")

    def __init__(self, axis: int = -1, name: str | None = None, *, dim: int | None = None) -> None:
        super().__init__(name, axis=axis if dim is None else dim)


class RReLU(_Activation, function=F.rrelu):
    """Applies `rrelu`."""

    _follows_training = True

    def __init__(self, lower: float = 1 / 8, upper: float = 1 / 3, name: str | None = None) -> None:
        super().__init__(name, lower=lower, upper=upper)


class Silu(_Plain):
    """`x * sigmoid(x)` of each element.

    Args:
        inplace: Write the result to the input.

    Example:
        >>> paddle.nn.Silu()(paddle.to_tensor([-1.0, 0.0, 2.0])).numpy().round(3)
        array([-0.269,  0.   ,  1.762], dtype=float32)
    """

    def __init__(self, inplace: bool = False, name: str | None = None) -> None:
        super().__init__(name)
        self._inplace = inplace

    def forward(self, x: Tensor) -> Tensor:
        return F.silu(x, self._inplace)


class Softmax2D(_Plain):
    """`softmax` over the channels of `[C, H, W]` or `[N, C, H, W]`."""

    def forward(self, x: Tensor) -> Tensor:
        if x.ndim not in (3, 4):
            raise AssertionError(f"Softmax2D takes three or four axes, got shape {list(x.shape)}.")
        return F.softmax(x, -3)


class PReLU(_Activation):
    """Applies `prelu` with `num_parameters` learned slopes, which Paddle keeps as `_weight`.

    Args:
        num_parameters: 1, or the number of channels.
        init: The slopes' first value, by which negative elements are multiplied.
        weight_attr: A `ParamAttr` for the slopes.
        data_format: "NCHW", or "NHWC" for channels last.

    Example:
        >>> paddle.nn.PReLU()(paddle.to_tensor([[-4.0, 4.0]])).tolist()
        [[-1.0, 4.0]]
    """

    def __init__(
        self,
        num_parameters: int = 1,
        init: float = 0.25,
        weight_attr: AttrLike = None,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__(
            name,
            num_parameters=num_parameters,
            data_format=data_format,
            init=init,
            dtype=dtypes.get_default_dtype(),
        )
        self._weight_attr = weight_attr
        self._weight = self.create_parameter([num_parameters], weight_attr, default_initializer=Constant(init))

    def forward(self, x: Tensor) -> Tensor:
        return F.prelu(x, self._weight, self._data_format)


SiLU = Silu
