# Written by `python -m tests.api.stubs`.
from collections.abc import Iterable
from collections.abc import Mapping
from contextlib import _GeneratorContextManager
from enum import Enum
from paddle import Tensor
from paddle import get_autocast_dtype as _get_autocast_dtype
from typing import Any
from typing import overload
from . import amp_lists as amp_lists
from . import debugging as debugging
from . import grad_scaler as grad_scaler
class AmpScaler:
    '`GradScaler` without `step` and `update`: use `minimize`.'
    _cache_found_inf: Any
    _decr_every_n_nan_or_inf: Any
    _decr_ratio: Any
    _enable: Any
    _found_inf: Any
    _incr_every_n_steps: Any
    _incr_ratio: Any
    _init_loss_scaling: Any
    _optimizer_states: Any
    _scale: Any
    _use_dynamic_loss_scaling: Any
    def __init__(self, enable: bool = True, init_loss_scaling: float = 32768.0, incr_ratio: float = 2.0, decr_ratio: float = 0.5, incr_every_n_steps: int = 1000, decr_every_n_nan_or_inf: int = 1, use_dynamic_loss_scaling: bool = True) -> None: ...
    _decr_count: Any
    _incr_count: Any
    _unscale: Any
    _update: Any
    def get_decr_every_n_nan_or_inf(self) -> int: ...
    def get_decr_ratio(self) -> float: ...
    def get_incr_every_n_steps(self) -> int: ...
    def get_incr_ratio(self) -> float: ...
    def get_init_loss_scaling(self) -> float: ...
    def is_enable(self) -> bool: ...
    def is_use_dynamic_loss_scaling(self) -> bool: ...
    def load_state_dict(self, state_dict: Mapping[str, Any]) -> None: ...
    def minimize(self, optimizer: Any, *args: Any, **kwargs: Any) -> Any: 'Unscale, call `optimizer.minimize` unless a gradient overflowed, and update the scale.'
    def scale(self, var: Tensor) -> Tensor: '`var` times the scale, in float32 or wider. Dynamic scaling turns itself off for bfloat16.'
    def set_decr_every_n_nan_or_inf(self, new_decr_every_n_nan_or_inf: int) -> None: ...
    def set_decr_ratio(self, new_decr_ratio: float) -> None: ...
    def set_incr_every_n_steps(self, new_incr_every_n_steps: int) -> None: ...
    def set_incr_ratio(self, new_incr_ratio: float) -> None: ...
    def set_init_loss_scaling(self, new_init_loss_scaling: float) -> None: 'Also sets the current scale.'
    def state_dict(self) -> dict[str, Any]: 'The scale, its counts and the settings; empty if the scaler is disabled.'
class GradScaler(AmpScaler):
    "Multiplies the loss, so that small float16 gradients do not vanish, and skips the steps that overflow.\n\nThe scale is multiplied by `incr_ratio` after `incr_every_n_steps` good steps in a row, and by `decr_ratio`\nafter `decr_every_n_nan_or_inf` skipped ones.\n\nArgs:\n    enable: With False, `scale` does nothing and `step` is the optimizer's.\n    init_loss_scaling: The first scale.\n    use_dynamic_loss_scaling: False keeps it fixed.\n\nExample:\n    >>> w = paddle.nn.Parameter(paddle.ones([1]))\n    >>> sgd = paddle.optimizer.SGD(0.25, parameters=[w])\n    >>> scaler = paddle.amp.GradScaler(enable=paddle.is_compiled_with_cuda())\n    >>> scaler.scale(w.sum()).backward()\n    >>> scaler.step(sgd)\n    >>> scaler.update()\n    >>> w.tolist()\n    [0.75]"
    def __init__(self, enable: bool = True, init_loss_scaling: float = 65536.0, incr_ratio: float = 2.0, decr_ratio: float = 0.5, incr_every_n_steps: int = 2000, decr_every_n_nan_or_inf: int = 1, use_dynamic_loss_scaling: bool = True) -> None: ...
    def step(self, optimizer: Any) -> Any: 'Unscale, and call `optimizer.step`, which changes nothing if a gradient overflowed.'
    def unscale_(self, optimizer: Any) -> None: 'Divide the gradients by the scale ahead of `step`, to clip or inspect them.'
    def update(self) -> None: 'Adjust the scale, once every optimizer has stepped.'
class OptimizerState(Enum):
    ...
    INIT = ...
    UNSCALED = ...
    STEPPED = ...
_current_expected_place: Any
def auto_cast(enable: bool = True, custom_white_list: Iterable[str] | None = None, custom_black_list: Iterable[str] | None = None, level: str = 'O1', dtype: Any = 'float16', use_promote: bool = True) -> _GeneratorContextManager[None]: 'Run white-listed ops in `dtype` and black-listed ones in float32, in a `with` block or decorated function.\n\nAny other op runs in float32 if one of its inputs is float32, and else in `dtype`. At "OD" it always runs in\nfloat32; at "O2" without `use_promote`, always in `dtype`. "O2" has a much shorter black list than "O1".\n\nAs in Paddle, on a CPU it warns and changes nothing, unless `PADDLE_JAX_CPU_AMP=1`.\n\nArgs:\n    enable: False turns casting off, also inside another block.\n    custom_white_list, custom_black_list: Names of ops to add to each list, such as "matmul_v2".\n    level: "O0" (off), "OD", "O1" or "O2".\n    dtype: "float16" or "bfloat16".\n\nExample:\n    >>> with paddle.amp.auto_cast(enable=paddle.is_compiled_with_cuda()):\n    ...     paddle.matmul(paddle.ones([1, 2]), paddle.ones([2, 1])).tolist()\n    [[2.0]]'
from paddle import autocast as autocast
def black_list() -> dict[str, dict[str, set[str]]]: 'The default black lists, by dtype and level.'
from paddle.base import core as core
def decorate(models: Any, optimizers: Any = None, level: str = 'O1', dtype: str = 'float16', master_weight: bool | None = None, save_dtype: str | None = None, master_grad: bool = False, excluded_layers: Any = None) -> Any: 'At "O2", cast the models\' parameters to `dtype` in place. Returns `models`, or `(models, optimizers)`.\n\nNormalization layers and `excluded_layers` stay in float32. The optimizers keep a float32 copy of each\nparameter unless `master_weight` is False. With `master_grad`, gradients add up in float32. `state_dict()`\ngives `save_dtype`. At "O1" there is nothing to do.\n\nArgs:\n    models, optimizers: One of each, or lists.\n    level: "O1" or "O2".\n    dtype: "float16" or "bfloat16".\n\nExample:\n    >>> net = paddle.nn.Linear(2, 2)\n    >>> paddle.amp.decorate(net, level="O1") is net\n    True'
from paddle import get_autocast_dtype as get_autocast_dtype
from paddle import is_autocast_enabled as is_autocast_enabled
def is_bfloat16_supported(device: Any = None) -> bool: 'Whether the device has bfloat16 arithmetic. The CPU counts as in `is_float16_supported`.'
def is_float16_supported(device: Any = None) -> bool: 'Whether the device has float16 arithmetic. The CPU counts only where mixed precision is turned on for it.'
def white_list() -> dict[str, dict[str, set[str]]]: 'The default white lists, by dtype and level.'
amp_decorate = decorate
amp_guard = auto_cast
get_autocast_cpu_dtype = _get_autocast_dtype
get_autocast_gpu_dtype = _get_autocast_dtype
