# Written by `python -m tests.api.stubs`.
from paddle import Tensor
from typing import Any
from typing import overload
from . import assign as assign
from . import bilinear as bilinear
from . import constant as constant
from . import dirac as dirac
from . import initializer as initializer
from . import kaiming as kaiming
from . import lazy_init as lazy_init
from . import normal as normal
from . import orthogonal as orthogonal
from . import uniform as uniform
from . import xavier as xavier
class Assign(NumpyArrayInitializer):
    "A copy of `value` in the parameter's dtype. The parameter takes the shape of `value`.\n\nArgs:\n    value: A NumPy array, a nested list or a Tensor.\n\nExample:\n    >>> paddle.nn.Linear(1, 2, weight_attr=paddle.nn.initializer.Assign([[1, 2]])).weight.tolist()\n    [[1.0, 2.0]]"
    def __init__(self, value: Any, name: str | None = None) -> None: ...
class Bilinear(Initializer):
    'The kernel with which a transposed convolution interpolates bilinearly.'
    _values: Any
class Constant(ConstantInitializer):
    "Every element is `value`.\n\nPass it as a layer's `weight_attr` or `bias_attr`, or call it on a parameter to overwrite that.\n\nExample:\n    >>> paddle.nn.Linear(1, 2, weight_attr=paddle.nn.initializer.Constant(3.0)).weight.tolist()\n    [[3.0, 3.0]]"
    def __init__(self, value: float = 0.0) -> None: ...
class ConstantInitializer(Initializer):
    ...
    def __init__(self, value: float = 0.0, force_cpu: bool = False) -> None: ...
    _values: Any
class Dirac(Initializer):
    'A convolution kernel that passes channels through unchanged, within each of `groups`.'
    _groups: Any
    def __init__(self, groups: int = 1, name: str | None = None) -> None: ...
    _values: Any
class Initializer:
    'Fills a tensor, unseen by autograd. A subclass overrides `forward`.'
    def __call__(self, param: Tensor, block: Any = None) -> Any: ...
    _check_block: Any
    _compute_fans: Any
    _values: Any
    def forward(self, param: Tensor, block: Any = None) -> Any: ...
class KaimingNormal(MSRAInitializer):
    'Normal with standard deviation `gain / sqrt(fan)`, with the gain of `nonlinearity`.\n\nArgs:\n    fan_in: Overrides the fan, which by default comes from the parameter\'s shape.\n    negative_slope: That of "leaky_relu".\n    nonlinearity: The activation that follows; "relu" has a gain of `sqrt(2)`.\n    mode: "fan_in" or "fan_out": which fan to use.\n\nExample:\n    >>> weight = paddle.nn.Linear(200, 50, weight_attr=paddle.nn.initializer.KaimingNormal()).weight\n    >>> round(weight.std().item(), 1)\n    0.1'
    def __init__(self, fan_in: float | None = None, negative_slope: float = 0.0, nonlinearity: str = 'relu', mode: str = 'fan_in') -> None: ...
class KaimingUniform(MSRAInitializer):
    'Uniform within `gain * sqrt(3 / fan)`, with the gain of `nonlinearity`.\n\nArgs:\n    fan_in: Overrides the fan, which by default comes from the parameter\'s shape.\n    negative_slope: That of "leaky_relu".\n    nonlinearity: The activation that follows; "relu" has a gain of `sqrt(2)`.\n    mode: "fan_in" or "fan_out": which fan to use.\n\nExample:\n    >>> weight = paddle.nn.Linear(6, 4, weight_attr=paddle.nn.initializer.KaimingUniform()).weight\n    >>> bool(weight.abs().max() <= 1)\n    True'
    def __init__(self, fan_in: float | None = None, negative_slope: float = 0.0, nonlinearity: str = 'relu', mode: str = 'fan_in') -> None: ...
class MSRAInitializer(Initializer):
    ...
    _fan_in: Any
    _mode: Any
    _negative_slope: Any
    _nonlinearity: Any
    _seed: Any
    _uniform: Any
    def __init__(self, uniform: bool = True, fan_in: float | None = None, seed: int = 0, negative_slope: float = 0, nonlinearity: str = 'relu', mode: str = 'fan_in') -> None: ...
    _values: Any
class Normal(NormalInitializer):
    'Normal with the given mean and standard deviation.\n\nArgs:\n    mean, std: `std` is the standard deviation, not the variance.\n\nExample:\n    >>> weight = paddle.nn.Linear(4, 4, weight_attr=paddle.nn.initializer.Normal(5.0, 0.02)).weight\n    >>> round(weight.mean().item())\n    5'
    def __init__(self, mean: float = 0.0, std: float = 1.0, name: str | None = None) -> None: ...
class NormalInitializer(Initializer):
    ...
    _mean: Any
    _seed: Any
    _std_dev: Any
    def __init__(self, loc: float = 0.0, scale: float = 1.0, seed: int = 0) -> None: ...
    _values: Any
class NumpyArrayInitializer(Initializer):
    ...
    def __init__(self, value: Any) -> None: ...
    def forward(self, param: Tensor, block: Any = None) -> None: ...
class Orthogonal(Initializer):
    '`gain` times a random matrix with orthonormal rows or columns; axes after the first count as one.'
    _gain: Any
    def __init__(self, gain: float = 1.0, name: str | None = None) -> None: ...
    _values: Any
class TruncatedNormal(TruncatedNormalInitializer):
    'Normal, restricted to values between `a` and `b`. These are not in units of `std`.\n\nArgs:\n    mean, std: Those of the normal before it is cut. With a small `std`, the default bounds cut nothing.\n\nExample:\n    >>> initializer = paddle.nn.initializer.TruncatedNormal(a=-0.5, b=0.5)\n    >>> bool(paddle.nn.Linear(4, 4, weight_attr=initializer).weight.abs().max() <= 0.5)\n    True'
    def __init__(self, mean: float = 0.0, std: float = 1.0, a: float = -2.0, b: float = 2.0, name: str | None = None) -> None: ...
class TruncatedNormalInitializer(Initializer):
    ...
    _a: Any
    _b: Any
    _mean: Any
    _seed: Any
    _std_dev: Any
    def __init__(self, loc: float = 0.0, scale: float = 1.0, seed: int = 0, a: float = -2.0, b: float = 2.0) -> None: ...
    _values: Any
class Uniform(UniformInitializer):
    'Uniform between `low` and `high`.\n\nExample:\n    >>> weight = paddle.nn.Linear(4, 4, weight_attr=paddle.nn.initializer.Uniform(-0.1, 0.1)).weight\n    >>> bool(weight.abs().max() <= 0.1)\n    True'
    def __init__(self, low: float = -1.0, high: float = 1.0, name: str | None = None) -> None: ...
class UniformInitializer(Initializer):
    ...
    _diag_val: Any
    _high: Any
    _low: Any
    _seed: Any
    def __init__(self, low: float = -1.0, high: float = 1.0, seed: int = 0, diag_num: int = 0, diag_step: int = 0, diag_val: float = 1.0) -> None: ...
    _values: Any
class XavierInitializer(Initializer):
    ...
    _fan_in: Any
    _fan_out: Any
    _gain: Any
    _seed: Any
    _uniform: Any
    def __init__(self, uniform: bool = True, fan_in: float | None = None, fan_out: float | None = None, seed: int = 0, gain: float = 1.0) -> None: ...
    _values: Any
class XavierNormal(XavierInitializer):
    "Normal with standard deviation `gain * sqrt(2 / (fan_in + fan_out))`.\n\nArgs:\n    fan_in, fan_out: By default the input and output features of the parameter, times a kernel's size.\n\nExample:\n    >>> weight = paddle.nn.Linear(100, 100, weight_attr=paddle.nn.initializer.XavierNormal()).weight\n    >>> round(weight.std().item(), 1)\n    0.1"
    def __init__(self, fan_in: float | None = None, fan_out: float | None = None, gain: float = 1.0, name: str | None = None) -> None: ...
class XavierUniform(XavierInitializer):
    "Uniform within `gain * sqrt(6 / (fan_in + fan_out))`.\n\nArgs:\n    fan_in, fan_out: By default the input and output features of the parameter, times a kernel's size.\n\nExample:\n    >>> weight = paddle.nn.Linear(3, 3, weight_attr=paddle.nn.initializer.XavierUniform()).weight\n    >>> bool(weight.abs().max() <= 1)\n    True"
    def __init__(self, fan_in: float | None = None, fan_out: float | None = None, gain: float = 1.0, name: str | None = None) -> None: ...
def calculate_gain(nonlinearity: str, param: float | None = None) -> float: 'The factor that keeps the variance through `nonlinearity`; `param` is the slope of "leaky_relu".'
def set_global_initializer(weight_init: Any, bias_init: Any = None) -> None: "Replace every layer's default initializers; None restores them. A ParamAttr's own still wins."
