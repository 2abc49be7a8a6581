# Written by `python -m tests.api.stubs`.
from collections.abc import Iterable
from paddle import Tensor
from typing import Any
from typing import overload
from . import dygraph_utils as dygraph_utils
from . import spectral_norm_hook as spectral_norm_hook
from . import transform_parameters as transform_parameters
from . import weight_norm_hook as weight_norm_hook
def clip_grad_norm_(parameters: Tensor | Iterable[Tensor], max_norm: float, norm_type: float = 2.0, error_if_nonfinite: bool = False) -> Tensor: 'Scale the gradients so that their joint norm is at most `max_norm`; returns the norm that they had.'
def clip_grad_value_(parameters: Tensor | Iterable[Tensor], clip_value: float) -> None: 'Limit each element of the gradients to `[-clip_value, clip_value]`.'
def parameters_to_vector(parameters: Iterable[Tensor], name: str | None = None) -> Tensor: 'All the elements in one vector. It is a new leaf: no gradient flows back to the parameters.'
def remove_weight_norm(layer: Any, name: str = 'weight') -> Any: "Undo `weight_norm`, keeping the weight's present value."
def spectral_norm(layer: Any, name: str = 'weight', n_power_iterations: int = 1, eps: float = 1e-12, dim: int | None = None) -> Any: 'Divide a weight by its largest singular value, estimated by power iteration on each training call.\n\n`dim` is the axis of the outputs: by default 1 for Linear and transposed convolutions, else 0.'
def vector_to_parameters(vec: Tensor, parameters: Iterable[Tensor], name: str | None = None) -> None: 'Fill the parameters from the start of `vec`.'
def weight_norm(layer: Any, name: str = 'weight', dim: int | None = 0) -> Any: "Train a direction `<name>_v` and a length `<name>_g` per slice along `dim`; one in all if None or -1.\n\nArgs:\n    layer: Changed in place and returned. Its weight is computed again before each call.\n    name: The parameter to replace.\n\nExample:\n    >>> sorted(paddle.nn.utils.weight_norm(paddle.nn.Linear(2, 3)).state_dict())\n    ['bias', 'weight_g', 'weight_v']"
