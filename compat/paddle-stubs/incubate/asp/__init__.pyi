# Written by `python -m tests.api.stubs`.
from collections.abc import Callable
from collections.abc import Iterable
from numpy.typing import NDArray
from paddle._unnamed import OptimizerWithSparsityGuarantee
from paddle.nn import Layer
from typing import Any
from typing import overload
from . import asp as asp
from . import supported_layer_list as supported_layer_list
from . import utils as utils
def add_supported_layer(layer: Any, pruning_func: Callable[..., Any] | None = None) -> None: 'Prune this kind of layer too. `pruning_func(weight, m, n, algorithm, name)` gives `(weight, mask)`.'
def calculate_density(x: Any) -> float: 'The share of elements that are not zero.'
def decorate(optimizer: Any) -> OptimizerWithSparsityGuarantee: ...
def prune_model(model: Layer, n: int = 2, m: int = 4, mask_algo: str = 'mask_1d', with_mask: bool = True) -> dict[str, NDArray[Any]]: 'Prune the weights now, and return the masks. With `with_mask`, a decorated optimizer keeps them pruned.'
def reset_excluded_layers(main_program: Any = None) -> None: ...
def set_excluded_layers(param_names: Iterable[str], main_program: Any = None) -> None: 'Leave alone the parameters whose names contain one of these.'
