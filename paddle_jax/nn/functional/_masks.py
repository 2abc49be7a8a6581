"""Boolean attention masks, True where a query may look, from the compact forms that Paddle's kernels take."""

import jax.numpy as jnp

from ..._core.dispatch.op import Array, namespace, op


def _within(ahead: Array, causal: bool, window: tuple[int, ...] | None) -> Array:
    """`ahead` is how far a key lies after a query's own. A negative side of `window` has no limit."""
    behind, beyond = (-1, -1) if window is None else (window[0], window[-1])
    beyond = 0 if causal else beyond
    return ((ahead <= beyond) | (beyond < 0)) & ((ahead >= -behind) | (behind < 0))


def _places(starts: Array, used: Array | None, total: int, padded_to: int) -> tuple[Array, Array, Array]:
    """For each packed row: its sequence, its position in that, and that sequence's length."""
    xp = namespace(starts)
    rows, lengths = xp.arange(total), xp.diff(starts) if used is None else used.ravel()
    owner = rows // padded_to if padded_to else xp.searchsorted(starts, rows, side="right") - 1
    owner = xp.clip(owner, 0, len(lengths) - 1)
    return owner, rows - (owner * padded_to if padded_to else starts[owner]), lengths[owner]


@op(host=True, work=lambda *args: args[4] * args[5])
def _packed_mask(
    query_starts: Array,
    key_starts: Array,
    queries_used: Array | None,
    keys_used: Array | None,
    queries: int,
    keys: int,
    causal: bool,
    window: tuple[int, ...] | None = None,
    padded_to: tuple[int, int] = (0, 0),
) -> Array:
    """Each sequence sees itself, with its last query lined up with its last key."""
    row_owner, row, row_length = (x[:, None] for x in _places(query_starts, queries_used, queries, padded_to[0]))
    column_owner, column, column_length = _places(key_starts, keys_used, keys, padded_to[1])
    seen = (row_owner == column_owner) & (row < row_length) & (column < column_length)
    return seen & _within((column - column_length) - (row - row_length), causal, window)


@op
def _column_mask(
    bounds: Array | None, queries: int, keys: int, heads: int, causal: bool, window: tuple[int, ...] | None
) -> Array:
    rows, columns = jnp.arange(queries)[:, None], jnp.arange(keys)
    seen = _within(columns - rows - (keys - queries), causal, window)
    if bounds is None:
        return seen
    count = bounds.shape[-1]
    if bounds.ndim != 4 or count not in ((1, 2) if causal else (2, 4)) or heads % bounds.shape[1]:
        raise ValueError(
            "(InvalidArgument) flashmask_attention: startend_row_indices must be [batch, key heads or 1, keys, n] "
            f"with n 1 or 2 if causal and 2 or 4 if not, got {list(bounds.shape)}."
        )
    edges = [bounds[:, :, None, :, index] for index in range(count)]
    if count == (1 if causal else 2):
        edges = [edges[0], queries] if causal else [edges[0], queries, 0, edges[1]]
    for start, end in zip(edges[::2], edges[1::2]):
        seen = seen & ((rows < start) | (rows >= end))
    return seen if bounds.shape[1] == 1 else seen.repeat(heads // bounds.shape[1], 1)


@op
def _sparse_mask(offsets: Array, columns: Array, keys: int, padding: Array | None, shared: Array | None) -> Array:
    """The entries of a CSR pattern for each head, less those where `padding` or `shared` is 0."""
    batch, heads, queries = len(offsets), offsets.shape[1], offsets.shape[2] - 1
    entries = jnp.arange(columns.shape[2])
    row_of = jnp.vectorize(lambda ends: jnp.searchsorted(ends, entries, side="right"), signature="(n)->(m)")
    rows = row_of(offsets[:, :, 1:])
    place = jnp.arange(batch)[:, None, None], jnp.arange(heads)[:, None], rows, columns
    seen = jnp.zeros((batch, heads, queries, keys), bool).at[place].set(True, mode="drop")
    if padding is not None:
        seen &= padding[:, None, None, :] != 0
    return seen if shared is None else seen & (shared != 0)
