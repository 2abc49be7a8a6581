"""Matrix products. Their cost follows the number of stored entries."""

import math

import numpy as np

from .. import geometric, linalg, ops
from .._core.access import array_of
from .._core.tensor import Tensor
from ..geometric._subgraphs import runs
from ._elementwise import add, multiply
from ._shapes import transpose
from ._tensor import SparseTensor, distinct, flat_positions, pooled, sparse, take

__all__ = ["addmm", "masked_matmul", "matmul", "mv", "pca_lowrank"]


def _product_shape(name: str, x: Tensor, y: Tensor) -> list[int]:
    if min(x.ndim, y.ndim) < 2 or x.shape[:-2] != y.shape[:-2] or x.shape[-1] != y.shape[-2]:
        raise ValueError(f"(InvalidArgument) sparse.{name} cannot multiply {list(x.shape)} by {list(y.shape)}.")
    if x.dtype != y.dtype:
        raise ValueError(f"(InvalidArgument) sparse.{name} needs one dtype, got {x.dtype} and {y.dtype}.")
    return [*x.shape[:-1], y.shape[-1]]


def rows_and_columns(x: SparseTensor) -> tuple[Tensor, Tensor]:
    """The row and the column of each entry, counted on through a batch of matrices."""
    if x.dense_dim():
        raise ValueError("(InvalidArgument) A sparse matrix cannot have dense axes; use to_sparse_coo(x.ndim).")
    if x.ndim == 2:
        return x._indices[0], x._indices[1]
    *batch, rows, columns = x.shape
    start = flat_positions(x._indices[:-2], batch)
    return start * rows + x._indices[-2].astype("int64"), start * columns + x._indices[-1].astype("int64")


def _stacked_rows(x: Tensor) -> Tensor:
    return x.reshape([math.prod(x.shape[:-1]), x.shape[-1]])


def _sparse_product(x: SparseTensor, y: SparseTensor, shape: list[int]) -> SparseTensor:
    """Pairs each entry of `x` with those in the row of `y` that its column names."""
    wanted, rows = array_of(rows_and_columns(x)[1]), array_of(rows_and_columns(y)[0])
    order = rows.argsort(kind="stable")
    starts, ends = (np.searchsorted(rows[order], wanted, side) for side in ("left", "right"))
    left, right = np.arange(x.nnz()).repeat(ends - starts), order[runs(starts, ends - starts)]
    found, where = distinct(np.vstack([x._coordinates()[:-1, left], y._coordinates()[-1, right]]), shape)
    values = pooled(take(x._values, left) * take(y._values, right), where, found.shape[1])
    return x._with_pattern(found, values, shape, True)


def matmul(x: SparseTensor, y: Tensor, name: str | None = None) -> Tensor:
    """`x @ y` for a sparse `x`, with equal batch axes. The result is sparse if `y` is."""
    shape = _product_shape("matmul", sparse("matmul", x), y)
    if isinstance(y, SparseTensor):
        return _sparse_product(x, y, shape)
    if 0 in shape:
        return ops.zeros(shape, x.dtype)
    rows, columns = rows_and_columns(x)
    count = math.prod(shape[:-1])
    return geometric.send_ue_recv(_stacked_rows(y), x._values, columns, rows, "mul", "sum", count).reshape(shape)


def mv(x: SparseTensor, vec: Tensor, name: str | None = None) -> Tensor:
    """A sparse matrix times a dense vector."""
    return matmul(x, vec.unsqueeze(-1)).squeeze(-1)


def masked_matmul(x: Tensor, y: Tensor, mask: SparseTensor, name: str | None = None) -> SparseTensor:
    """The entries of the dense product `x @ y` at the positions of `mask`, and only those."""
    shape = _product_shape("masked_matmul", x, y)
    if sparse("masked_matmul", mask).shape != shape:
        raise ValueError(f"(InvalidArgument) masked_matmul: `mask` must be {shape}, got {list(mask.shape)}.")
    terms = geometric.send_uv(_stacked_rows(x), _stacked_rows(y.mT), *rows_and_columns(mask), "mul")
    return mask._with_values(terms.sum(-1, terms.dtype))


def addmm(
    input: Tensor, x: SparseTensor, y: Tensor, beta: float = 1.0, alpha: float = 1.0, name: str | None = None
) -> Tensor:
    """`beta * input + alpha * (x @ y)`. `input` and `y` are both dense or both sparse."""
    product = matmul(x, y)
    if isinstance(product, SparseTensor):
        return add(multiply(sparse("addmm", input), beta), multiply(product, alpha))
    if input.shape != product.shape:
        raise ValueError(f"(InvalidArgument) addmm: `input` must be {product.shape[:]}, got {input.shape[:]}.")
    return beta * input + alpha * product


def pca_lowrank(
    x: SparseTensor, q: int | None = None, center: bool = True, niter: int = 2, name: str | None = None
) -> tuple[Tensor, Tensor, Tensor]:
    """`U`, `S` and `V` of a rank `q` approximation of `x`, less its column means if `center`. `x` stays sparse."""
    if not isinstance(x, SparseTensor) or x.ndim < 2:
        raise ValueError("sparse.pca_lowrank takes a sparse matrix; paddle.linalg.pca_lowrank takes a dense one.")
    *batch, rows, columns = x.shape
    q = min(6, rows, columns) if q is None else q
    if not 0 <= q <= min(rows, columns) or niter < 0:
        raise ValueError(f"Expected 0 <= q <= {min(rows, columns)} and niter >= 0, got q={q}, niter={niter}.")
    matrix = x.to_sparse_coo(x.ndim).astype(x.dtype if x._values.is_floating_point() else "float32")
    transposed = transpose(matrix, [*range(len(batch)), -1, -2])

    def centred(dense: Tensor) -> Tensor:  # centring `x` is a projection, which can be applied to the other factor
        return dense - dense.mean(-2, keepdim=True) if center else dense

    def basis_of(probes: Tensor) -> Tensor:
        return linalg.qr(centred(matmul(matrix, probes)))[0]

    basis = basis_of(ops.randn([*batch, columns, q], matrix.dtype))
    for _ in range(niter):
        basis = basis_of(linalg.qr(matmul(transposed, centred(basis)))[0])
    v, values, turn = linalg.svd(matmul(transposed, centred(basis)), full_matrices=False)
    return basis @ turn.mT, values, v
