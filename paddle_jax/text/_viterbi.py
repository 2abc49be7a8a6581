"""The best sequence of tags under a linear-chain model."""

import jax.numpy as jnp
from jax import lax

from .._core import dtypes
from .._core.access import array_of
from .._core.dispatch import checks
from .._core.dispatch.op import Array, op
from .._core.dispatch.registry import api
from .._core.tensor import Tensor
from ..nn import Layer


@op(differentiable=False)
def _best_paths(potentials: Array, transitions: Array, lengths: Array, has_ends: bool) -> tuple[Array, Array]:
    checks.same_dtype("viterbi_decode", potentials, transitions)
    batch, steps, tags = potentials.shape
    if transitions.shape != (tags, tags) or lengths.shape != (batch,) or not steps:
        raise ValueError(
            f"(InvalidArgument) viterbi_decode: potentials {list(potentials.shape)} need one step or more, "
            f"transitions [{tags}, {tags}] and lengths [{batch}]; got {transitions.shape} and {lengths.shape}."
        )
    is_inside = jnp.arange(steps)[:, None] < lengths

    def advance(scores: Array, step: tuple[Array, Array]) -> tuple[Array, Array]:
        emitted, inside = step[0], step[1][:, None]
        options = scores[:, :, None] + transitions
        # Past its end a sequence keeps its scores, and each tag points back at itself.
        return jnp.where(inside, options.max(1) + emitted, scores), jnp.where(
            inside, options.argmax(1), jnp.arange(tags)
        )

    def retreat(tag: Array, pointers: Array) -> tuple[Array, Array]:
        return jnp.take_along_axis(pointers, tag[:, None], 1)[:, 0], tag

    start = potentials[:, 0] + transitions[-1] if has_ends else potentials[:, 0]
    scores, pointers = lax.scan(advance, start, (potentials[:, 1:].swapaxes(0, 1), is_inside[1:]))
    if has_ends:
        scores = jnp.where(is_inside[0, :, None], scores + transitions[-2], scores)
    first, rest = lax.scan(retreat, scores.argmax(1), pointers, reverse=True)
    return scores.max(1), jnp.where(is_inside, jnp.concatenate([first[None], rest]), 0).T.astype(dtypes.INT64)


@api
def viterbi_decode(
    potentials: Tensor, transition_params: Tensor, lengths: Tensor, include_bos_eos_tag: bool = True,
    name: str | None = None,
) -> tuple[Tensor, Tensor]:  # fmt: skip
    """The best score of each sequence, and its tags, padded with 0 to the longest of `lengths`.

    `potentials` is `[batch, steps, tags]`. With `include_bos_eos_tag`, the last row of `transition_params` is
    added to the first step and, as in Paddle, the row before it to the last step.
    """
    if potentials.ndim != 3:
        raise ValueError(f"(InvalidArgument) viterbi_decode: `potentials` must be 3-D, got {potentials.shape[:]}.")
    longest = int(array_of(lengths).max(initial=0))
    lengths = checks.in_bounds(lengths, 0, potentials.shape[1] + 1, "viterbi_decode: `lengths`", ValueError)
    scores, paths = _best_paths(potentials, transition_params, lengths, bool(include_bos_eos_tag))
    return scores, paths[:, :longest].clone()


class ViterbiDecoder(Layer):
    """`viterbi_decode` with fixed `transitions`."""

    def __init__(self, transitions: Tensor, include_bos_eos_tag: bool = True, name: str | None = None) -> None:
        super().__init__()
        self.transitions, self.include_bos_eos_tag, self.name = transitions, include_bos_eos_tag, name

    def forward(self, potentials: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        return viterbi_decode(potentials, self.transitions, lengths, self.include_bos_eos_tag)
