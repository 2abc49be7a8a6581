"""What a dense tensor answers to the methods of sparse ones. `paddle.sparse` overrides these."""

from collections.abc import Callable
from typing import NoReturn

from .. import _higher
from .._core.dispatch.registry import add_method, method
from .._core.tensor import Tensor


@method
def to_sparse_coo(self: Tensor, sparse_dim: int) -> Tensor:
    """A COO tensor that indexes the first `sparse_dim` axes, and stores each slice that is not all zeros."""
    return _higher.sparse_from_dense(self, sparse_dim)


@method
def to_sparse_csr(self: Tensor) -> Tensor:
    """A CSR tensor of the non-zero elements of a matrix, or of a batch of them."""
    return self.to_sparse_coo(self.ndim).to_sparse_csr()  # type: ignore[no-any-return]


@method
def is_sparse_coo(self: Tensor) -> bool:
    return False


@method
def is_sparse_csr(self: Tensor) -> bool:
    return False


@method
def is_same_shape(self: Tensor, y: Tensor) -> bool:
    return self.shape == y.shape


@method
def sparse_dim(self: Tensor) -> int:
    return 0


@method
def dense_dim(self: Tensor) -> int:
    return self.ndim


def _refusal(name: str, form: str, error: type[Exception]) -> Callable[..., NoReturn]:
    def refuse(self: Tensor) -> NoReturn:
        raise error(f"Tensor.{name} is only for a sparse {form} tensor; see to_sparse_coo and to_sparse_csr.")

    refuse.__name__ = name
    return refuse


for _name, _form, _error in (
    ("values", "COO or CSR", NotImplementedError),
    ("to_dense", "COO or CSR", NotImplementedError),
    ("nnz", "COO or CSR", SystemError),
    ("indices", "COO", SystemError),
    ("coalesce", "COO", NotImplementedError),
    ("is_coalesced", "COO", TypeError),
    ("crows", "CSR", SystemError),
    ("cols", "CSR", SystemError),
):
    add_method(_name, _refusal(_name, _form, _error))
