# Written by `python -m tests.api.stubs`.
from collections.abc import Callable
from collections.abc import Mapping
from collections.abc import Sequence
from paddle import in_dynamic_mode
from typing import Any
from typing import overload
class CosineAnnealingDecay(LRScheduler):
    'Half a cosine from `learning_rate` down to `eta_min` over `T_max` epochs, then up again.\n\nEach rate is computed from the one before, so a change made to `last_lr` carries forward.\n\nArgs:\n    learning_rate: The rate at epoch 0.\n    T_max: An int, counted in calls of `step()`.\n    last_epoch: The last epoch done, when resuming; -1 starts afresh.\n    verbose: Print each new rate.\n\nExample:\n    >>> schedule = paddle.optimizer.lr.CosineAnnealingDecay(1.0, T_max=2)\n    >>> schedule.step()\n    >>> round(schedule(), 3)\n    0.5'
    T_max: Any
    eta_min: Any
    last_lr: Any
    def __init__(self, learning_rate: float, T_max: int, eta_min: float = 0, last_epoch: int = -1, verbose: bool = False) -> None: ...
    _get_closed_form_lr: Any
    _start: Any
    def get_lr(self) -> float: ...
class CosineAnnealingWarmRestarts(LRScheduler):
    'Half a cosine down to `eta_min` over `T_0` epochs, restarted with a period `T_mult` times as long.'
    T_0: Any
    T_cur: Any
    T_i: Any
    T_mult: Any
    eta_min: Any
    def __init__(self, learning_rate: float, T_0: int, T_mult: int = 1, eta_min: float = 0, last_epoch: int = -1, verbose: bool = False) -> None: ...
    def get_lr(self) -> float: ...
    def set_state_dict(self, state_dict: Mapping[str, Any]) -> None: ...
    def step(self, epoch: float | None = None) -> None: 'Move to the next epoch, or jump to `epoch`, which may be fractional.'
class CyclicLR(LRScheduler):
    'Triangles between the two rates. Their height halves each cycle in the mode "triangular2", shrinks by\n`exp_gamma` each step in "exp_range", or is scaled by `scale_fn` of the cycle or of the iteration.'
    amplitude: Any
    cycle_size: Any
    gamma: Any
    max_lr: Any
    mode: Any
    scale_fn: Any
    scale_mode: Any
    step_up_pct: Any
    def __init__(self, base_learning_rate: float, max_learning_rate: float, step_size_up: int, step_size_down: int | None = None, mode: str = 'triangular', exp_gamma: float = 1.0, scale_fn: Callable[..., Any] | None = None, scale_mode: str = 'cycle', last_epoch: int = -1, verbose: bool = False) -> None: ...
    def get_lr(self) -> float: ...
class ExponentialDecay(LRScheduler):
    '`learning_rate * gamma ** epoch`.'
    gamma: Any
    def __init__(self, learning_rate: float, gamma: float, last_epoch: int = -1, verbose: bool = False) -> None: ...
    def get_lr(self) -> float: ...
class InverseTimeDecay(LRScheduler):
    '`learning_rate / (1 + gamma * epoch)`.'
    gamma: Any
    def __init__(self, learning_rate: float, gamma: float, last_epoch: int = -1, verbose: bool = False) -> None: ...
    def get_lr(self) -> float: ...
class LRScheduler:
    "A learning rate that changes with each `step()`.\n\nA subclass defines `get_lr` from `base_lr` and `last_epoch`. It sets its own attributes before calling\n`__init__`, which takes the first step.\n\nPass it as an optimizer's `learning_rate`, and call `step()` yourself: the optimizer does not.\n\nArgs:\n    learning_rate: The rate at epoch 0.\n    last_epoch: The last epoch done, when resuming; -1 starts afresh.\n    verbose: Print each new rate.\n\nExample:\n    >>> class Halving(paddle.optimizer.lr.LRScheduler):\n    ...     def get_lr(self):\n    ...         return self.base_lr / 2**self.last_epoch\n    >>> schedule = Halving(1.0)\n    >>> schedule.step()\n    >>> schedule()\n    0.5"
    base_lr: Any
    keys: Any
    last_epoch: Any
    last_lr: Any
    verbose: Any
    def __call__(self) -> float: 'The current rate.'
    def __init__(self, learning_rate: float = 0.1, last_epoch: int = -1, verbose: bool = False) -> None: ...
    _start: Any
    def get_lr(self) -> float: ...
    def set_dict(self, state_dict: Mapping[str, Any]) -> None: ...
    def set_state_dict(self, state_dict: Mapping[str, Any]) -> None: ...
    def state_dict(self) -> dict[str, Any]: ...
    def state_keys(self) -> None: 'Set `keys` to the attributes that `state_dict` holds.'
    def step(self, epoch: int | None = None) -> None: 'Move to the next epoch, or jump to `epoch`.'
class LambdaDecay(LRScheduler):
    '`learning_rate * lr_lambda(epoch)`.\n\nArgs:\n    learning_rate: The rate at epoch 0.\n    lr_lambda: Takes the number of `step()` calls so far and returns a factor, not a rate.\n    last_epoch: The last epoch done, when resuming; -1 starts afresh.\n    verbose: Print each new rate.\n\nExample:\n    >>> schedule = paddle.optimizer.lr.LambdaDecay(0.5, lambda epoch: 1 / (1 + epoch))\n    >>> schedule.step()\n    >>> schedule()\n    0.25'
    lr_lambda: Any
    def __init__(self, learning_rate: float, lr_lambda: Callable[..., Any], last_epoch: int = -1, verbose: bool = False) -> None: ...
    def get_lr(self) -> float: ...
from paddle.fft import LayerHelper as LayerHelper
class LinearLR(LRScheduler):
    "Moves the rate's multiplier in a line from `start_factor` to `end_factor` over `total_steps`."
    end_factor: Any
    start_factor: Any
    total_steps: Any
    def __init__(self, learning_rate: float, total_steps: int, start_factor: float = 0.3333333333333333, end_factor: float = 1.0, last_epoch: int = -1, verbose: bool = False) -> None: ...
    def get_lr(self) -> float: ...
class LinearWarmup(LRScheduler):
    'A line from `start_lr` towards `end_lr` for `warmup_steps`, then `learning_rate`: a rate or schedule.'
    end_lr: Any
    learning_rate: Any
    start_lr: Any
    warmup_steps: Any
    def __init__(self, learning_rate: Any, warmup_steps: int, start_lr: float, end_lr: float, last_epoch: int = -1, verbose: bool = False) -> None: ...
    def get_lr(self) -> float: ...
    def set_state_dict(self, state_dict: Mapping[str, Any]) -> None: ...
    def state_dict(self) -> dict[str, Any]: ...
class MultiStepDecay(LRScheduler):
    'Multiplies the rate by `gamma` at each of the epochs `milestones`.'
    gamma: Any
    milestones: Any
    def __init__(self, learning_rate: float, milestones: Sequence[int], gamma: float = 0.1, last_epoch: int = -1, verbose: bool = False) -> None: ...
    def get_lr(self) -> float: ...
class MultiplicativeDecay(LRScheduler):
    '`learning_rate * lr_lambda(1) * ... * lr_lambda(epoch)`.'
    lr_lambda: Any
    def __init__(self, learning_rate: float, lr_lambda: Callable[..., Any], last_epoch: int = -1, verbose: bool = False) -> None: ...
    def get_lr(self) -> float: ...
class NaturalExpDecay(LRScheduler):
    '`learning_rate * exp(-gamma * epoch)`.'
    gamma: Any
    def __init__(self, learning_rate: float, gamma: float, last_epoch: int = -1, verbose: bool = False) -> None: ...
    def get_lr(self) -> float: ...
class NoamDecay(LRScheduler):
    '`learning_rate / sqrt(d_model) * min(epoch ** -0.5, epoch * warmup_steps ** -1.5)`.'
    d_model: Any
    warmup_steps: Any
    def __init__(self, d_model: int, warmup_steps: int, learning_rate: float = 1.0, last_epoch: int = -1, verbose: bool = False) -> None: ...
    def get_lr(self) -> float: ...
class OneCycleLR(LRScheduler):
    'Rises from `max_learning_rate / divide_factor` for `phase_pct` of the run, then falls to the end rate.\n\nWith `three_phase` it first falls back to where it started, as fast as it rose.'
    anneal_func: Any
    total_steps: Any
    def __init__(self, max_learning_rate: float, total_steps: int, divide_factor: float = 25.0, end_learning_rate: float = 0.0001, phase_pct: float = 0.3, anneal_strategy: str = 'cos', three_phase: bool = False, last_epoch: int = -1, verbose: bool = False) -> None: ...
    def get_lr(self) -> float: ...
class PiecewiseDecay(LRScheduler):
    '`values[i]` until the epoch `boundaries[i]`, and the last value after them all.'
    boundaries: Any
    values: Any
    def __init__(self, boundaries: Sequence[int], values: Sequence[float], last_epoch: int = -1, verbose: bool = False) -> None: ...
    def get_lr(self) -> float: ...
class PolynomialDecay(LRScheduler):
    '`(learning_rate - end_lr) * (1 - epoch / decay_steps) ** power + end_lr`, then `end_lr`.\n\nWith `cycle`, `decay_steps` instead grows to its next multiple each time that it is passed.'
    cycle: Any
    decay_steps: Any
    end_lr: Any
    power: Any
    def __init__(self, learning_rate: float, decay_steps: int, end_lr: float = 0.0001, power: float = 1.0, cycle: bool = False, last_epoch: int = -1, verbose: bool = False) -> None: ...
    def get_lr(self) -> float: ...
class ReduceOnPlateau(LRScheduler):
    'Multiplies the rate by `factor` once the metric has not improved for more than `patience` steps.\n\nAn improvement must pass `threshold`, relative ("rel") or absolute ("abs"). After a reduction, `cooldown`\nsteps are ignored. A reduction by no more than `epsilon` is skipped.'
    best: Any
    cooldown: Any
    cooldown_counter: Any
    epsilon: Any
    factor: Any
    keys: Any
    last_epoch: Any
    last_lr: Any
    min_lr: Any
    mode: Any
    num_bad_epochs: Any
    patience: Any
    threshold: Any
    threshold_mode: Any
    def __init__(self, learning_rate: float, mode: str = 'min', factor: float = 0.1, patience: int = 10, threshold: float = 0.0001, threshold_mode: str = 'rel', cooldown: int = 0, min_lr: float = 0, epsilon: float = 1e-08, verbose: bool = False) -> None: ...
    _is_better: Any
    def state_keys(self) -> None: ...
    def step(self, metrics: Any, epoch: int | None = None) -> None: "Take in this epoch's metric: a number, or a tensor or array of one element."
class StepDecay(LRScheduler):
    'Multiplies the rate by `gamma` every `step_size` epochs.'
    gamma: Any
    step_size: Any
    def __init__(self, learning_rate: float, step_size: int, gamma: float = 0.1, last_epoch: int = -1, verbose: bool = False) -> None: ...
    def get_lr(self) -> float: ...
from paddle import Tensor as Tensor
from paddle.static import Variable as Variable
from paddle.nn.clip import check_type as check_type
from paddle.base import core as core
from paddle.static import default_main_program as default_main_program
paddle: Any
in_dygraph_mode = in_dynamic_mode
