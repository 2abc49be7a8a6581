# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from . import nn as nn
def abs(x: Any, name: str | None = None) -> Any: '`abs` of each stored value.'
from paddle_jax.sparse._elementwise import add as add
from paddle_jax.sparse._products import addmm as addmm
def asin(x: Any, name: str | None = None) -> Any: '`asin` of each stored value.'
def asinh(x: Any, name: str | None = None) -> Any: '`asinh` of each stored value.'
def atan(x: Any, name: str | None = None) -> Any: '`atan` of each stored value.'
def atanh(x: Any, name: str | None = None) -> Any: '`atanh` of each stored value.'
from paddle_jax.sparse._elementwise import cast as cast
from paddle_jax.sparse._shapes import coalesce as coalesce
def deg2rad(x: Any, name: str | None = None) -> Any: '`deg2rad` of each stored value.'
from paddle_jax.sparse._elementwise import divide as divide
def expm1(x: Any, name: str | None = None) -> Any: '`expm1` of each stored value.'
from paddle_jax.sparse._shapes import is_same_shape as is_same_shape
def isnan(x: Any, name: str | None = None) -> Any: '`isnan` of each stored value.'
def log1p(x: Any, name: str | None = None) -> Any: '`log1p` of each stored value.'
from paddle_jax.sparse._creation import mask_as as mask_as
from paddle_jax.sparse._products import masked_matmul as masked_matmul
from paddle_jax.sparse._products import matmul as matmul
from paddle_jax.sparse._elementwise import multiply as multiply
from paddle_jax.sparse._products import mv as mv
def neg(x: Any, name: str | None = None) -> Any: '`neg` of each stored value.'
from paddle_jax.sparse._products import pca_lowrank as pca_lowrank
from paddle_jax.sparse._elementwise import pow as pow
def rad2deg(x: Any, name: str | None = None) -> Any: '`rad2deg` of each stored value.'
def reshape(x: Any, shape: Any, name: str | None = None) -> Any: 'Give the sparse axes other sizes: one may be -1, and 0 keeps a size. Dense axes stay as they are.'
def sin(x: Any, name: str | None = None) -> Any: '`sin` of each stored value.'
def sinh(x: Any, name: str | None = None) -> Any: '`sinh` of each stored value.'
from paddle_jax.sparse._shapes import slice as slice
from paddle_jax.sparse._creation import sparse_coo_tensor as sparse_coo_tensor
from paddle_jax.sparse._creation import sparse_csr_tensor as sparse_csr_tensor
def sqrt(x: Any, name: str | None = None) -> Any: '`sqrt` of each stored value.'
def square(x: Any, name: str | None = None) -> Any: '`square` of each stored value.'
from paddle_jax.sparse._elementwise import subtract as subtract
from paddle_jax.sparse._shapes import sum as sum
def tan(x: Any, name: str | None = None) -> Any: '`tan` of each stored value.'
def tanh(x: Any, name: str | None = None) -> Any: '`tanh` of each stored value.'
from paddle_jax.sparse._shapes import transpose as transpose
def __getattr__(name: str) -> Any: ...
