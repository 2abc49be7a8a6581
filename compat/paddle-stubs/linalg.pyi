# Written by `python -m tests.api.stubs`.
from collections.abc import Sequence
from paddle import Tensor
from typing import Any
from typing import overload
def cholesky(x: Tensor, upper: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The triangular `L` with `x = L @ L.H`, or `U` with `x = U.H @ U`. Only that triangle of `x` is read.'
def cholesky_inverse(x: Tensor, upper: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The inverse of `x @ x.H`, or with `upper` of `x.H @ x`.'
def cholesky_solve(x: Tensor, y: Tensor, upper: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The `z` with `a @ z = x`, where `y` is the Cholesky factor of `a`.'
def cond(x: Tensor, p: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: 'The condition number in the matrix norm of order `p`, by default 2.'
def corrcoef(x: Tensor, rowvar: bool = True, name: str | None = None, *, out: Any = None) -> Tensor: 'The correlation of each pair of rows (or columns).'
def cov(x: Tensor, rowvar: bool = True, ddof: bool = True, fweights: Tensor | None = None, aweights: Tensor | None = None, name: str | None = None, *, out: Any = None) -> Tensor: 'The covariance of the rows (or columns); observations count `fweights` times and weigh `aweights`.'
from paddle import cross as cross
def det(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The determinant of each square matrix.'
from paddle import diagonal as diagonal
def eig(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The complex eigenvalues, and unit eigenvectors as columns.'
def eigh(x: Tensor, UPLO: str = 'L', name: str | None = None, *, out: Any = None) -> Tensor: 'The rising eigenvalues, and eigenvectors as columns, of the Hermitian matrix given by one triangle.'
def eigvals(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The complex eigenvalues.'
def eigvalsh(x: Tensor, UPLO: str = 'L', name: str | None = None, *, out: Any = None) -> Tensor: 'The eigenvalues that `eigh` gives.'
def fp8_fp8_half_gemm_fused(x: Tensor, y: Tensor, transpose_x: bool = False, transpose_y: bool = False, bias: Tensor | None = None, scale: float = 1.0, output_dtype: str = 'float16', act: str = 'identity', name: str | None = None, *, out: Any = None) -> Tensor: '`act(scale * x @ y + bias)` for 8-bit floats, added up in float32. `act` is "identity", "relu" or "gelu".'
def householder_product(x: Tensor, tau: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The leading columns of the product of the Householder reflections stored in `x` and `tau`.'
def inv(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The inverse of each square matrix.\n\nArgs:\n    x: `[..., n, n]`. A singular matrix raises.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.inverse(paddle.to_tensor([[2.0, 0.0], [0.0, 4.0]])).diagonal().tolist()\n    [0.5, 0.25]'
def lstsq(x: Tensor, y: Tensor, rcond: float | Tensor | None = None, driver: str | None = None, name: str | None = None, *, out: Any = None) -> Tensor: 'The shortest `z` that minimises `norm(x @ z - y)`, the squared residuals, the rank and the singular values.\n\nEvery `driver` uses the SVD; as in Paddle, it decides which of the last three are left empty.'
def lu(x: Tensor, pivot: bool = True, get_infos: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: '`L` and `U` in one matrix, and the row swaps counted from 1; see `lu_unpack`.\n\n`get_infos` adds the number of the first zero pivot, or 0.'
def lu_solve(b: Tensor, lu: Tensor, pivots: Tensor, trans: str = 'N', name: str | None = None, *, out: Any = None) -> Tensor: 'The `z` with `a @ z = b` from what `lu(a)` gave; `trans` "T" or "C" uses the transpose or adjoint of `a`.'
def lu_unpack(x: Tensor, y: Tensor, unpack_ludata: bool = True, unpack_pivots: bool = True, name: str | None = None, *, out: Any = None) -> Tensor: '`P`, `L` and `U` with `P @ L @ U` the matrix given to `lu`; None for those not asked for.'
from paddle import matmul as matmul
def matrix_exp(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The exponential of each square matrix.'
def matrix_norm(x: Tensor, p: Any = 'fro', axis: Any = ..., keepdim: bool = False, name: str | None = None, *, out: Any = None, dim: Any = ..., keepdims: bool = ...) -> Tensor: 'The "fro" or "nuc" norm, or the largest column sum (1), singular value (2) or row sum (inf).\n\nA negative order takes the smallest instead.'
def matrix_power(x: Tensor, n: int, name: str | None = None, *, out: Any = None) -> Tensor: 'The product of `n` copies of each matrix, or of its inverse if `n` is negative.'
def matrix_rank(x: Tensor, tol: Tensor | float | None = None, hermitian: bool = False, atol: Tensor | float | None = None, rtol: Tensor | float | None = None, name: str | None = None, *, out: Any = None) -> Tensor: 'The number of singular values above `max(atol, rtol * largest)`; `tol` is an older name for `atol`.'
from paddle import matrix_transpose as matrix_transpose
def multi_dot(x: Sequence[Tensor], name: str | None = None, *, out: Any = None) -> Tensor: 'The product of a chain of matrices in the cheapest order; the first and the last may be vectors.'
from paddle.functional import norm as norm
def ormqr(x: Tensor, tau: Tensor, y: Tensor, left: bool = True, transpose: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: '`Q @ y`, or `y @ Q`, for the square product `Q` of Householder reflections, or its adjoint.'
def pca_lowrank(x: Tensor, q: int | None = None, center: bool = True, niter: int = 2, name: str | None = None, *, out: Any = None) -> tuple[Tensor, Tensor, Tensor]: '`svd_lowrank` of the rows of `x`, less their mean if `center`.'
def pinv(x: Tensor, rcond: float = 1e-15, hermitian: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The pseudo-inverse; singular values up to `rcond` times the largest count as zero.'
def qr(x: Tensor, mode: str = 'reduced', name: str | None = None, *, out: Any = None) -> Tensor: 'Orthonormal `Q` and upper triangular `R`; `mode` is "reduced", "complete", or "r" for `R` alone.'
def slogdet(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The sign and the logarithm of the size of each determinant, stacked along a new first axis.'
def solve(x: Tensor, y: Tensor, left: bool = True, name: str | None = None, *, out: Any = None) -> Tensor: 'The `z` with `x @ z = y`, or `z @ x = y`. `y` holds vectors if its shape is `x.shape[:-1]` or 1-D.'
def svd(x: Tensor, full_matrices: bool = False, name: str | None = None, *, out: Any = None) -> tuple[Tensor, Tensor, Tensor]: '`U`, the singular values from the largest down, and `VH`.'
def svd_lowrank(x: Tensor, q: int | None = None, niter: int = 2, M: Tensor | None = None, name: str | None = None, *, out: Any = None) -> tuple[Tensor, Tensor, Tensor]: '`U`, `S` and `V` of a rank `q` approximation of `x - M`, by random projection and `niter` refinements.'
def svdvals(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The singular values, from the largest down.'
def triangular_solve(x: Tensor, y: Tensor, upper: bool = True, transpose: bool = False, unitriangular: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The `z` with `t @ z = y`, for one triangle `t` of `x`, perhaps transposed or with ones on its diagonal.'
from paddle import vecdot as vecdot
def vector_norm(x: Tensor, p: float = 2.0, axis: Any = None, keepdim: bool = False, name: str | None = None, *, dtype: Any = None, out: Any = None, dim: Any = ..., keepdims: bool = ...) -> Tensor: '`sum(abs(x) ** p) ** (1 / p)` over `axis`, by default all axes; `p=0` counts the non-zero elements.'
