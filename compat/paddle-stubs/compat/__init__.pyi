# Written by `python -m tests.api.stubs`.
from collections.abc import Iterable
from collections.abc import Sequence
from contextlib import _GeneratorContextManager
from paddle import Tensor
from paddle import disable_compat as _disable_compat
from paddle import enable_compat as _enable_compat
from paddle._unnamed import SlogdetResult
from typing import Any
from typing import Literal
from typing import overload
from . import nn as nn
from . import proxy as proxy
from . import utils as utils
from paddle.static import Variable as Variable
from paddle import _C_ops as _C_ops
from paddle.base import core as core
from paddle import disable_compat as disable_compat
from paddle import enable_compat as enable_compat
def equal(input: Tensor, other: Tensor) -> bool: 'Whether the shapes and all elements are the same; the dtypes may differ.'
def extend_torch_proxy_blocked_modules(modules: Iterable[str]) -> None: 'Let these packages go on importing the real PyTorch.'
from paddle import in_dynamic_mode as in_dynamic_mode
def max(input: Tensor, *args: Any, out: Any = None, **kwargs: Any) -> Any: 'The largest element; given `dim`, those along it and their indices; given `other`, each larger one.'
def median(input: Tensor, dim: int | None = None, keepdim: bool = False, *, out: Any = None) -> Tensor: 'The lower of the middle elements; given `dim`, with its index.'
def min(input: Tensor, *args: Any, out: Any = None, **kwargs: Any) -> Any: 'Like `max`, for the smallest.'
def nanmedian(input: Tensor, dim: int | None = None, keepdim: bool = False, *, out: Any = None) -> Tensor: '`median` of the elements that are not NaN.'
paddle: Any
def seed() -> int: 'Restart the random stream from a fresh seed, which it returns.'
def slogdet(x: Tensor, out: Any = None) -> SlogdetResult: 'The sign of the determinant, and the logarithm of its size.'
def sort(input: Tensor, dim: int = -1, descending: bool = False, stable: bool = False, out: Any = None) -> Any: 'The sorted values, and the indices that they had.'
def split(tensor: Tensor, split_size_or_sections: int | Sequence[int], dim: int = 0) -> tuple[Tensor, ...]: 'Pieces of the listed sizes, or all of one size but for a shorter last one.'
@overload
def unique(input: Tensor, sorted: bool = True, return_inverse: Literal[False] = False, return_counts: Literal[False] = False, dim: int | None = None) -> Tensor: 'The distinct elements, or slices along `dim`, in order.'
@overload
def unique(input: Tensor, sorted: bool = True, return_inverse: bool = False, return_counts: bool = False, dim: int | None = None) -> tuple[Tensor, ...]: ...
def use_torch_proxy_guard(*, enable: bool = True, scope: str | Iterable[str] | None = None, silent: bool = False) -> _GeneratorContextManager[None]: 'Enable or disable the proxy inside a `with` block.'
disable_torch_proxy = _disable_compat
enable_torch_proxy = _enable_compat
use_compat_guard = use_torch_proxy_guard
