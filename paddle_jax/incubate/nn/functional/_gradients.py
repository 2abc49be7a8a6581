"""Steps of a backward pass, for libraries that write theirs by hand."""

import jax

from ...._core import dtypes
from ...._core.dispatch import checks, mutation
from ...._core.dispatch.op import Array, op
from ...._core.dispatch.registry import api
from ...._core.tensor import Tensor

__all__ = ["cross_entropy_with_softmax_bwd_w_downcast", "embedding_grad_add_to_"]


@op(differentiable=False)
def cross_entropy_with_softmax_bwd_w_downcast(
    label: Array, softmax: Array, loss_grad: Array, name: str | None = None
) -> Array:
    """The gradient of the logits, in bfloat16. A row whose label is -100 gets none."""
    rows = softmax.shape[:-1]
    label = label.reshape(rows)
    weights = (loss_grad.reshape(rows) * (label != -100))[..., None]
    return ((softmax - jax.nn.one_hot(label, softmax.shape[-1], dtype=softmax.dtype)) * weights).astype(
        dtypes.BFLOAT16
    )


@op(differentiable=False)
def _rows_added(table: Array, indices: Array, rows: Array) -> Array:
    return table.at[indices.ravel()].add(rows.reshape(-1, table.shape[1]).astype(table.dtype))


@api
def embedding_grad_add_to_(
    token_indices: Tensor, main_grad_: Tensor, out_grad: Tensor, name: str | None = None
) -> Tensor:
    """Add each row of `out_grad` to its token's row of `main_grad_`, in place."""
    indices = checks.in_bounds(token_indices, 0, len(main_grad_), "token_indices", ValueError)
    mutation.assign(main_grad_, _rows_added(main_grad_, indices, out_grad))
    return main_grad_
