# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax._core.tensor import Tensor as Tensor
from paddle_jax._core.registry import add_method as add_method
from paddle_jax.ops.sparseness import dense_dim as dense_dim
from paddle_jax.ops.sparseness import is_same_shape as is_same_shape
from paddle_jax.ops.sparseness import is_sparse_coo as is_sparse_coo
from paddle_jax.ops.sparseness import is_sparse_csr as is_sparse_csr
from paddle_jax._core.registry import method as method
from paddle_jax.ops.sparseness import sparse_dim as sparse_dim
from paddle_jax.ops.sparseness import to_sparse_coo as to_sparse_coo
from paddle_jax.ops.sparseness import to_sparse_csr as to_sparse_csr
def __getattr__(name: str) -> Any: ...
