# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def alpha_dropout(x: Tensor, p: float = 0.5, training: bool = True, name: str | None = None, *, out: Any = None) -> Tensor: 'Dropout for SELU nets: it keeps a mean of 0 and a variance of 1.'
def dropout(x: Tensor, p: float | Tensor = 0.5, axis: int | Sequence[int] | None = None, training: bool = True, inplace: bool = False, mode: str = 'upscale_in_train', name: str | None = None, *, out: Any = None) -> Tensor: 'Zero elements with probability `p`; the choice varies only along `axis`, if that is given.'
def dropout1d(input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False, *, out: Any = None) -> Tensor: 'Zero whole channels of `[N, C, L]` or `[C, L]`.'
def dropout2d(x: Tensor, p: float = 0.5, training: bool = True, data_format: str = 'NCHW', name: str | None = None, *, out: Any = None) -> Tensor: 'Zero whole channels of each image.'
def dropout3d(x: Tensor, p: float = 0.5, training: bool = True, data_format: str = 'NCDHW', name: str | None = None, *, out: Any = None) -> Tensor: 'Zero whole channels of each volume.'
def feature_alpha_dropout(x: Tensor, p: float = 0.5, training: bool = True, name: str | None = None, *, out: Any = None) -> Tensor: '`alpha_dropout` of whole channels, which are on axis 1.'
def __getattr__(name: str) -> Any: ...
