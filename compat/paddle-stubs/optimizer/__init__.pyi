# Written by `python -m tests.api.stubs`.
from collections.abc import Callable
from collections.abc import Iterable
from collections.abc import Mapping
from collections.abc import Sequence
from paddle import Tensor
from typing import Any
from typing import overload
from . import adadelta as adadelta
from . import adagrad as adagrad
from . import adam as adam
from . import adamax as adamax
from . import adamw as adamw
from . import asgd as asgd
from . import fusion_utils as fusion_utils
from . import lamb as lamb
from . import lbfgs as lbfgs
from . import lr as lr
from . import momentum as momentum
from . import nadam as nadam
from . import optimizer as optimizer
from . import radam as radam
from . import rmsprop as rmsprop
from . import rprop as rprop
from . import sgd as sgd
class ASGD(Optimizer):
    'Steps along the mean of the last `batch_num` gradients, all of which it keeps.'
    _n: Any
    def __init__(self, learning_rate: Any = 0.001, batch_num: int = 1, parameters: Iterable[Tensor] | Iterable[Mapping[str, Any]] | None = None, weight_decay: Any = None, grad_clip: Any = None, multi_precision: bool = False, name: str | None = None) -> None: ...
    _add_moments_pows: Any
    _append_optimize_op: Any
    _create_accumulators: Any
    _create_regularization_of_grad: Any
    _dtypes: Any
    _lazy_mode: Any
    _rescale_grad: Any
    _update: Any
class Adadelta(Optimizer):
    'Scales the gradient by the root mean square of past steps over that of past gradients.'
    _epsilon: Any
    _rho: Any
    def __init__(self, learning_rate: Any = 0.001, epsilon: float = 1e-06, rho: float = 0.95, parameters: Iterable[Tensor] | Iterable[Mapping[str, Any]] | None = None, weight_decay: Any = None, grad_clip: Any = None, name: str | None = None) -> None: ...
    _add_moments_pows: Any
    _append_optimize_op: Any
    _avg_squared_grad_acc_str: Any
    _avg_squared_update_acc_str: Any
    _create_accumulators: Any
    _create_regularization_of_grad: Any
    _dtypes: Any
    _lazy_mode: Any
    _rescale_grad: Any
    _update: Any
class Adagrad(Optimizer):
    'Divides the gradient by `sqrt(sum of its squares so far) + epsilon`.'
    _epsilon: Any
    initial_accumulator_value: Any
    def __init__(self, learning_rate: Any, epsilon: float = 1e-06, parameters: Iterable[Tensor] | Iterable[Mapping[str, Any]] | None = None, weight_decay: Any = None, grad_clip: Any = None, name: str | None = None, initial_accumulator_value: float = 0.0) -> None: ...
    _add_moments_pows: Any
    _append_optimize_op: Any
    _create_accumulators: Any
    _create_regularization_of_grad: Any
    _dtypes: Any
    _lazy_mode: Any
    _moment_acc_str: Any
    _rescale_grad: Any
    _update: Any
class Adam(Optimizer):
    "`parameter -= learning_rate * m / (sqrt(v) + epsilon)`, with bias-corrected moments `m` and `v`.\n\n`weight_decay` is added to the gradient; see AdamW for the decoupled kind. With `lazy_mode`, the\nrows of a sparse embedding that got no gradient stay as they are.\n\nArgs:\n    learning_rate: A float or an `LRScheduler`.\n    beta1, beta2: The decay rates of the gradient's running mean, and of its square's.\n    epsilon: Keeps the divisor above 0.\n    parameters: The tensors to update, or a list of groups. Required outside static mode.\n    grad_clip: Applied before each step, such as `nn.ClipGradByGlobalNorm(1.0)`.\n    multi_precision: Update float32 copies of half-precision parameters.\n    use_multi_tensor: Changes nothing.\n    amsgrad: Divide by the largest second moment so far.\n\nExample:\n    >>> w = paddle.nn.Parameter(paddle.ones([1]))\n    >>> optimizer = paddle.optimizer.Adam(0.25, parameters=[w])\n    >>> w.sum().backward()\n    >>> optimizer.step()\n    >>> w.numpy().round(3)\n    array([0.75], dtype=float32)"
    _amsgrad: Any
    _beta1: Any
    _beta2: Any
    _epsilon: Any
    def __init__(self, learning_rate: Any = 0.001, beta1: float | Tensor = 0.9, beta2: float | Tensor = 0.999, epsilon: float | Tensor = 1e-08, parameters: Iterable[Tensor] | Iterable[Mapping[str, Any]] | None = None, weight_decay: Any = None, grad_clip: Any = None, lazy_mode: bool = False, multi_precision: bool = False, use_multi_tensor: bool = False, amsgrad: bool = False, name: str | None = None) -> None: ...
    _add_moments_pows: Any
    _append_optimize_op: Any
    _beta1_pow_acc_str: Any
    _beta2_pow_acc_str: Any
    _create_accumulators: Any
    _create_regularization_of_grad: Any
    _dtypes: Any
    _lazy_mode: Any
    _moment1_acc_str: Any
    _moment2_acc_max_str: Any
    _moment2_acc_str: Any
    _rescale_grad: Any
    _update: Any
class AdamW(Optimizer):
    "Adam, after multiplying the parameter by `1 - learning_rate * weight_decay`.\n\n`apply_decay_param_fun` gets a parameter's name and says whether it decays. `lr_ratio` gets the parameter\nand returns a multiplier of its learning rate.\n\nArgs:\n    learning_rate: A float or an `LRScheduler`.\n    beta1, beta2: The decay rates of the gradient's running mean, and of its square's.\n    epsilon: Keeps the divisor above 0.\n    parameters: The tensors to update, or a list of groups. Required outside static mode.\n    weight_decay: A float, 0.01 by default. It applies to biases and norms too.\n    use_lowprecision_moment: Keep the moments of half-precision parameters in their own dtype.\n    grad_clip: Applied before each step, such as `nn.ClipGradByGlobalNorm(1.0)`.\n    lazy_mode: Leave alone the rows of a sparse embedding that got no gradient.\n    multi_precision: Update float32 copies of half-precision parameters.\n    amsgrad: Divide by the largest second moment so far.\n\nExample:\n    >>> w = paddle.nn.Parameter(paddle.ones([1]))\n    >>> optimizer = paddle.optimizer.AdamW(0.25, parameters=[w], weight_decay=1.0)\n    >>> w.sum().backward()\n    >>> optimizer.step()\n    >>> w.numpy().round(3)\n    array([0.5], dtype=float32)"
    _amsgrad: Any
    _apply_decay_param_fun: Any
    _beta1: Any
    _beta2: Any
    _epsilon: Any
    _lr_ratio: Any
    _params_name: Any
    _use_lowprecision_moment: Any
    _weight_decay: Any
    def __init__(self, learning_rate: Any = 0.001, beta1: float | Tensor = 0.9, beta2: float | Tensor = 0.999, epsilon: float | Tensor = 1e-08, parameters: Iterable[Tensor] | Iterable[Mapping[str, Any]] | None = None, weight_decay: float | Tensor = 0.01, use_lowprecision_moment: bool = False, lr_ratio: Callable[..., Any] | None = None, apply_decay_param_fun: Callable[..., Any] | None = None, grad_clip: Any = None, lazy_mode: bool = False, multi_precision: bool = False, amsgrad: bool = False, name: str | None = None) -> None: ...
    _add_moments_pows: Any
    _append_optimize_op: Any
    _beta1_pow_acc_str: Any
    _beta2_pow_acc_str: Any
    _create_accumulators: Any
    _create_regularization_of_grad: Any
    _dtypes: Any
    _lazy_mode: Any
    _moment1_acc_str: Any
    _moment2_acc_max_str: Any
    _moment2_acc_str: Any
    _rescale_grad: Any
    _update: Any
class Adamax(Optimizer):
    "Adam with a decaying maximum of the gradient's magnitude in place of `sqrt(v)`."
    _beta1: Any
    _beta2: Any
    _epsilon: Any
    def __init__(self, learning_rate: Any = 0.001, beta1: float | Tensor = 0.9, beta2: float | Tensor = 0.999, epsilon: float | Tensor = 1e-08, parameters: Iterable[Tensor] | Iterable[Mapping[str, Any]] | None = None, weight_decay: Any = None, grad_clip: Any = None, name: str | None = None) -> None: ...
    _add_moments_pows: Any
    _append_optimize_op: Any
    _beta1_pow_acc_str: Any
    _beta2_pow_acc_str: Any
    _create_accumulators: Any
    _create_regularization_of_grad: Any
    _dtypes: Any
    _inf_norm_acc_str: Any
    _lazy_mode: Any
    _moment1_acc_str: Any
    _moment2_acc_max_str: Any
    _moment2_acc_str: Any
    _moment_acc_str: Any
    _rescale_grad: Any
    _update: Any
class LBFGS(Optimizer):
    'A quasi-Newton method that remembers its last `history_size` moves.\n\nEach `step(closure)` takes up to `max_iter` moves, of size `learning_rate` or, with\n`line_search_fn="strong_wolfe"`, as a line search finds.'
    history_size: Any
    line_search_fn: Any
    max_eval: Any
    max_iter: Any
    state: Any
    tolerance_change: Any
    tolerance_grad: Any
    def __init__(self, learning_rate: float = 1.0, max_iter: int = 20, max_eval: int | None = None, tolerance_grad: float = 1e-07, tolerance_change: float = 1e-09, history_size: int = 100, line_search_fn: str | None = None, parameters: Iterable[Tensor] | Iterable[Mapping[str, Any]] | None = None, weight_decay: Any = None, grad_clip: Any = None, name: str | None = None) -> None: ...
    def load_state_dict(self, state_dict: Mapping[str, Any]) -> None: ...
    def minimize(self, *args: Any, **kwargs: Any) -> Any: ...
    def set_state_dict(self, state_dict: Mapping[str, Any]) -> None: ...
    def state_dict(self) -> dict[str, Any]: ...
    def step(self, closure: Callable[..., Any]) -> Tensor: '`closure` clears the gradients, computes the loss, runs backward and returns the loss.\n\nReturns the loss from before the first move.'
class Lamb(Optimizer):
    "AdamW's step, rescaled to the parameter's own norm. Without decay it is rescaled only if `always_adapt`."
    _beta1: Any
    _beta2: Any
    _epsilon: Any
    _exclude_from_weight_decay_fn: Any
    _lamb_weight_decay: Any
    always_adapt: Any
    def __init__(self, learning_rate: Any = 0.001, lamb_weight_decay: float = 0.01, beta1: float = 0.9, beta2: float = 0.999, epsilon: float = 1e-06, parameters: Iterable[Tensor] | Iterable[Mapping[str, Any]] | None = None, grad_clip: Any = None, exclude_from_weight_decay_fn: Callable[..., Any] | None = None, multi_precision: bool = False, always_adapt: bool = False, name: str | None = None) -> None: ...
    _add_moments_pows: Any
    _append_optimize_op: Any
    _beta1_pow_acc_str: Any
    _beta2_pow_acc_str: Any
    _create_accumulators: Any
    _create_regularization_of_grad: Any
    _dtypes: Any
    _lazy_mode: Any
    _moment1_acc_str: Any
    _moment2_acc_max_str: Any
    _moment2_acc_str: Any
    _rescale_grad: Any
    _update: Any
class Momentum(Optimizer):
    '`velocity = momentum * velocity + gradient`, then `parameter -= learning_rate * velocity`.\n\nWith `use_nesterov` the step is `gradient + momentum * velocity`. `rescale_grad` multiplies the gradient\nafter clipping and before weight decay.\n\nArgs:\n    learning_rate: A float or an `LRScheduler`.\n    momentum: The share of the velocity that each step keeps.\n    parameters: The tensors to update, or a list of groups. Required outside static mode.\n    weight_decay: A regularizer, or a float that means `L2Decay`.\n    grad_clip: Applied before each step, such as `nn.ClipGradByGlobalNorm(1.0)`.\n    multi_precision: Update float32 copies of half-precision parameters.\n    use_multi_tensor: Changes nothing.\n\nExample:\n    >>> w = paddle.nn.Parameter(paddle.ones([1]))\n    >>> optimizer = paddle.optimizer.Momentum(0.25, 0.9, parameters=[w])\n    >>> w.sum().backward()\n    >>> optimizer.step()\n    >>> w.numpy().round(3)\n    array([0.75], dtype=float32)'
    _momentum: Any
    _use_nesterov: Any
    def __init__(self, learning_rate: Any = 0.001, momentum: float = 0.9, parameters: Iterable[Tensor] | Iterable[Mapping[str, Any]] | None = None, use_nesterov: bool = False, weight_decay: Any = None, grad_clip: Any = None, multi_precision: bool = False, rescale_grad: float = 1.0, use_multi_tensor: bool = False, name: str | None = None) -> None: ...
    _add_moments_pows: Any
    _append_optimize_op: Any
    _create_accumulators: Any
    _create_regularization_of_grad: Any
    _dtypes: Any
    _lazy_mode: Any
    _rescale_grad: Any
    _update: Any
    _velocity_acc_str: Any
class NAdam(Optimizer):
    'Adam with Nesterov momentum, which is `beta1 * (1 - 0.96 ** (t * momentum_decay) / 2)` at step `t`.'
    _beta1: Any
    _beta2: Any
    _epsilon: Any
    _momentum_decay: Any
    def __init__(self, learning_rate: Any = 0.002, beta1: float | Tensor = 0.9, beta2: float | Tensor = 0.999, epsilon: float = 1e-08, momentum_decay: float = 0.004, parameters: Iterable[Tensor] | Iterable[Mapping[str, Any]] | None = None, weight_decay: Any = None, grad_clip: Any = None, name: str | None = None) -> None: ...
    _add_moments_pows: Any
    _append_optimize_op: Any
    _beta1_pow_acc_str: Any
    _beta2_pow_acc_str: Any
    _create_accumulators: Any
    _create_regularization_of_grad: Any
    _dtypes: Any
    _lazy_mode: Any
    _moment1_acc_str: Any
    _moment2_acc_max_str: Any
    _moment2_acc_str: Any
    _rescale_grad: Any
    _update: Any
class Optimizer:
    'Updates parameters from their gradients.\n\n`parameters` may be a list of groups: dicts with "params" and options of their own. A group\'s\n"learning_rate" multiplies the optimizer\'s. A parameter\'s own regularizer replaces `weight_decay`.\n\nA subclass defines `_create_accumulators` and `_append_optimize_op`, or a `step` of its own.\n\nGradients add up until `clear_grad()`, so call it after each `step()`.\n\nArgs:\n    learning_rate: A float or an `LRScheduler`.\n    grad_clip: Applied before each step, such as `nn.ClipGradByGlobalNorm(1.0)`.\n\nExample:\n    >>> w = paddle.nn.Parameter(paddle.ones([1]))\n    >>> optimizer = paddle.optimizer.SGD(0.25, parameters=[{"params": [w], "learning_rate": 2.0}])\n    >>> w.sum().backward()\n    >>> optimizer.step()\n    >>> w.numpy().round(3)\n    array([0.5], dtype=float32)'
    _accumulators: Any
    _accumulators_holder: Any
    _already_create_accumulator: Any
    _auxiliary_vars: Any
    _default_dict: Any
    _grad_clip: Any
    _learning_rate: Any
    _master_weights: Any
    _name: Any
    _param_groups: Any
    _parameter_list: Any
    regularization: Any
    def __init__(self, learning_rate: Any, parameters: Iterable[Tensor] | Iterable[Mapping[str, Any]] | None = None, weight_decay: Any = None, grad_clip: Any = None, name: str | None = None) -> None: ...
    _add_accumulator: Any
    _add_param_group: Any
    _append_optimize_op: Any
    _apply_optimize: Any
    _create_accumulators: Any
    _create_master_weight: Any
    _create_param_lr: Any
    _create_regularization_of_grad: Any
    _dtype: Any
    _finish_update: Any
    _gen_master_weight_var_name: Any
    _get_accumulator: Any
    _get_accumulator_master: Any
    _get_auxiliary_var: Any
    _global_learning_rate: Any
    _is_dtype_fp16_or_bf16: Any
    _multi_precision: Any
    _parameters: Any
    _set_auxiliary_var: Any
    _update_param_group: Any
    def append_regularization_ops(self, parameters_and_grads: Sequence[Sequence[Tensor]], regularization: Any = None) -> list[tuple[Tensor, Tensor]]: "The pairs with each parameter's penalty added to its gradient."
    def apply_gradients(self, params_grads: Sequence[Sequence[Tensor]]) -> list[Any]: 'Take a step with the given (parameter, gradient) pairs.'
    def backward(self, loss: Tensor, startup_program: Any = None, parameters: Iterable[Tensor] | None = None, no_grad_set: Iterable[Tensor | str] | None = None, callbacks: Any = None) -> list[tuple[Tensor, Tensor]]: 'The (parameter, gradient) pairs that `loss.backward()` left. It does not run backward itself.'
    def clear_grad(self, set_to_zero: bool = True) -> None: 'Set the gradients to zeros, or to None. Zeros still move a parameter through momentum and decay.'
    def clear_gradients(self, set_to_zero: bool = True) -> None: 'Set the gradients to zeros, or to None. Zeros still move a parameter through momentum and decay.'
    def get_lr(self) -> float: 'The learning rate that the next step will use.'
    def get_opti_var_name_list(self) -> list[str]: ...
    helper: Any
    def load_state_dict(self, state_dict: Mapping[str, Any]) -> None: 'Resume from a `state_dict()`. If it does not fit, raise and change nothing.\n\nParameters are matched by name, or by position where only the numbers in their names differ.'
    def minimize(self, loss: Tensor, startup_program: Any = None, parameters: Iterable[Tensor] | None = None, no_grad_set: Iterable[Tensor | str] | None = None) -> tuple[list[Any], list[tuple[Tensor, Tensor]]]: '`step()` on chosen parameters, after `loss.backward()`. In static mode, adds both to the Program.'
    def set_lr(self, value: float) -> None: ...
    def set_lr_scheduler(self, scheduler: Any) -> None: ...
    def set_state_dict(self, state_dict: Mapping[str, Any]) -> None: 'Resume from a `state_dict()`. If it does not fit, raise and change nothing.\n\nParameters are matched by name, or by position where only the numbers in their names differ.'
    def sharded_state_dict(self, model_sharded_state_dict: Mapping[str, Any]) -> dict[str, Any]: "The slots as ShardedWeights under their weights' keys: `fc.weight.moment1_0`; a master's is `.w_0`."
    def state_dict(self) -> dict[str, Any]: "The live slots under their generated names, the master weights and the scheduler's state."
    def step(self) -> None: 'Update every trainable parameter that has a gradient.'
    @property
    def type(self) -> str: 'The name of the built-in rule, such as "adamw".'
    @type.setter
    def type(self, value: Any) -> None: ...
    def zero_grad(self, set_to_none: bool = True) -> None: ...
class RAdam(Optimizer):
    'Adam with its early variance rectified: plain momentum for the first few steps, then a damped Adam.'
    _beta1: Any
    _beta2: Any
    _epsilon: Any
    def __init__(self, learning_rate: Any = 0.001, beta1: float | Tensor = 0.9, beta2: float | Tensor = 0.999, epsilon: float | Tensor = 1e-08, parameters: Iterable[Tensor] | Iterable[Mapping[str, Any]] | None = None, weight_decay: Any = None, grad_clip: Any = None, name: str | None = None) -> None: ...
    _add_moments_pows: Any
    _append_optimize_op: Any
    _beta1_pow_acc_str: Any
    _beta2_pow_acc_str: Any
    _create_accumulators: Any
    _create_regularization_of_grad: Any
    _dtypes: Any
    _lazy_mode: Any
    _moment1_acc_str: Any
    _moment2_acc_max_str: Any
    _moment2_acc_str: Any
    _rescale_grad: Any
    _update: Any
class RMSProp(Optimizer):
    'Divides the gradient by `sqrt(mean_square + epsilon)`; `centered` first subtracts the squared mean.'
    _centered: Any
    _epsilon: Any
    _momentum: Any
    _rho: Any
    def __init__(self, learning_rate: Any, rho: float = 0.95, epsilon: float = 1e-06, momentum: float = 0.0, centered: bool = False, parameters: Iterable[Tensor] | Iterable[Mapping[str, Any]] | None = None, weight_decay: Any = None, grad_clip: Any = None, name: str | None = None) -> None: ...
    _add_moments_pows: Any
    _append_optimize_op: Any
    _create_accumulators: Any
    _create_regularization_of_grad: Any
    _dtypes: Any
    _lazy_mode: Any
    _mean_grad_acc_str: Any
    _mean_square_acc_str: Any
    _momentum_acc_str: Any
    _rescale_grad: Any
    _update: Any
class Rprop(Optimizer):
    "Steps by the gradient's sign. Step sizes start at `learning_rate`, and grow while the sign holds."
    _etas: Any
    _initial_learning_rate: Any
    _learning_rate_range: Any
    def __init__(self, learning_rate: float = 0.001, learning_rate_range: Sequence[float] = ..., parameters: Iterable[Tensor] | Iterable[Mapping[str, Any]] | None = None, etas: Sequence[float] = ..., grad_clip: Any = None, multi_precision: bool = False, name: str | None = None) -> None: ...
    _add_moments_pows: Any
    _append_optimize_op: Any
    _create_accumulators: Any
    _create_regularization_of_grad: Any
    _dtypes: Any
    _lazy_mode: Any
    _rescale_grad: Any
    _update: Any
class SGD(Optimizer):
    '`parameter -= learning_rate * gradient`.\n\nArgs:\n    learning_rate: A float or an `LRScheduler`.\n    parameters: The tensors to update, or a list of groups. Required outside static mode.\n    weight_decay: A regularizer, or a float that means `L2Decay`.\n    grad_clip: Applied before each step, such as `nn.ClipGradByGlobalNorm(1.0)`.\n    multi_precision: Update float32 copies of half-precision parameters.\n\nExample:\n    >>> w = paddle.nn.Parameter(paddle.ones([1]))\n    >>> optimizer = paddle.optimizer.SGD(0.25, parameters=[w])\n    >>> w.sum().backward()\n    >>> optimizer.step()\n    >>> w.numpy().round(3)\n    array([0.75], dtype=float32)'
    def __init__(self, learning_rate: Any = 0.001, parameters: Iterable[Tensor] | Iterable[Mapping[str, Any]] | None = None, weight_decay: Any = None, grad_clip: Any = None, multi_precision: bool = False, name: str | None = None) -> None: ...
    _add_moments_pows: Any
    _append_optimize_op: Any
    _create_accumulators: Any
    _create_regularization_of_grad: Any
    _dtypes: Any
    _lazy_mode: Any
    _rescale_grad: Any
    _update: Any
