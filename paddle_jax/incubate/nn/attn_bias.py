"""Descriptions of attention masks, for `memory_efficient_attention`."""

from __future__ import annotations

import abc
import dataclasses
import itertools
from collections.abc import Iterator, Sequence
from typing import Any, Self

import numpy as np

from ... import ops
from ..._core.dtypes import DTypeLike
from ..._core.tensor import Tensor

__all__ = [
    "AttentionBias",
    "BlockDiagonalCausalMask",
    "BlockDiagonalMask",
    "LowerTriangularMask",
    "LowerTriangularMaskWithTensorBias",
    "SeqLenInfo",
]


def _as_bias(seen: np.ndarray, shape: Sequence[int], dtype: DTypeLike) -> Tensor:
    bias = ops.to_tensor(np.where(seen, np.float32(0), np.float32(-np.inf)))
    return bias.astype(dtype).expand(list(shape))  # type: ignore[no-any-return]


def _joined(tensors: Sequence[Tensor]) -> Tensor:
    return ops.concat([each.flatten(0, 1) for each in tensors])[None]  # type: ignore[no-any-return]


def _lengths(tensors: Sequence[Tensor]) -> list[int]:
    return [each.shape[1] for each in tensors for _ in range(len(each))]


class AttentionBias(abc.ABC):
    @abc.abstractmethod
    def materialize(self, shape: Sequence[int], dtype: DTypeLike = "float32") -> Tensor:
        """What to add to scores of `shape`: 0 where a query may look, and minus infinity elsewhere."""


class LowerTriangularMask(AttentionBias):
    """Query `i` sees keys 0 to `i`."""

    def materialize(self, shape: Sequence[int], dtype: DTypeLike = "float32") -> Tensor:
        return _as_bias(np.tri(shape[-2], shape[-1], dtype=bool), shape, dtype)

    def add_bias(self, bias: Tensor) -> LowerTriangularMaskWithTensorBias:
        return LowerTriangularMaskWithTensorBias(bias)


class LowerTriangularMaskWithTensorBias(LowerTriangularMask):
    def __init__(self, bias: Tensor) -> None:
        self._bias = bias

    def materialize(self, shape: Sequence[int], dtype: DTypeLike = "float32") -> Tensor:
        return super().materialize(shape, dtype) + self._bias


@dataclasses.dataclass
class SeqLenInfo:
    """Where each of several packed sequences starts."""

    seqstart: Tensor
    max_seqlen: int
    seqstart_py: list[int]

    @classmethod
    def from_seqlens(cls, seqlens: Sequence[int]) -> Self:
        starts = list(itertools.accumulate(seqlens, initial=0))
        return cls(ops.to_tensor(starts, "int32"), max(seqlens, default=-1), starts)

    def intervals(self) -> Iterator[tuple[int, int]]:
        return itertools.pairwise(self.seqstart_py)

    def split(self, x: Tensor, batch_sizes: Sequence[int] | None = None) -> list[Tensor]:
        """`[1, total, ...]` as one batch for each run of `batch_sizes` sequences."""
        sizes = batch_sizes or [1] * (len(self.seqstart_py) - 1)
        edges = itertools.pairwise(self.seqstart_py[each] for each in itertools.accumulate(sizes, initial=0))
        return [x[0, start:end].unflatten(0, [size, -1]) for size, (start, end) in zip(sizes, edges)]


@dataclasses.dataclass
class BlockDiagonalMask(AttentionBias):
    """Packed sequences, each of which sees only itself."""

    q_seqinfo: SeqLenInfo
    k_seqinfo: SeqLenInfo
    _batch_sizes: Sequence[int] | None = None

    @classmethod
    def from_seqlens(cls, q_seqlen: Sequence[int], kv_seqlen: Sequence[int] | None = None) -> Self:
        if kv_seqlen is not None and len(kv_seqlen) != len(q_seqlen):
            raise AssertionError(f"There are {len(q_seqlen)} query lengths, but {len(kv_seqlen)} key lengths.")
        return cls(SeqLenInfo.from_seqlens(q_seqlen), SeqLenInfo.from_seqlens(kv_seqlen or q_seqlen))

    @classmethod
    def from_tensor_list(cls, tensors: Sequence[Tensor]) -> tuple[Self, Tensor]:
        """The mask for batches of different lengths, and those packed as one sequence."""
        return cls.from_tensor_lists_qkv(tensors, tensors)[:2]  # type: ignore[no-any-return]

    @classmethod
    def from_tensor_lists_qkv(
        cls, tensors_q: Sequence[Tensor], tensors_k: Sequence[Tensor], tensors_v: Sequence[Tensor] | None = None
    ) -> Any:
        mask = cls.from_seqlens(_lengths(tensors_q), _lengths(tensors_k))
        mask._batch_sizes = list(map(len, tensors_q))
        return mask, _joined(tensors_q), _joined(tensors_k), None if tensors_v is None else _joined(tensors_v)

    def _block(self, queries: int, keys: int) -> np.ndarray:
        return np.ones((queries, keys), bool)

    def materialize(self, shape: Sequence[int], dtype: DTypeLike = "float32") -> Tensor:
        seen = np.zeros((self.q_seqinfo.seqstart_py[-1], self.k_seqinfo.seqstart_py[-1]), bool)
        if seen.shape != tuple(shape[-2:]):
            raise AssertionError(f"The sequences add up to {list(seen.shape)}, not to {list(shape[-2:])}.")
        for rows, columns in zip(self.q_seqinfo.intervals(), self.k_seqinfo.intervals()):
            block = seen[slice(*rows), slice(*columns)]
            block[:] = self._block(*block.shape)
        return _as_bias(seen, shape, dtype)

    def split_queries(self, tensor: Tensor) -> list[Tensor]:
        return self.q_seqinfo.split(tensor, self._batch_sizes)

    split = split_queries

    def split_kv(self, tensor: Tensor) -> list[Tensor]:
        return self.k_seqinfo.split(tensor, self._batch_sizes)

    def make_causal(self) -> BlockDiagonalCausalMask:
        return BlockDiagonalCausalMask(self.q_seqinfo, self.k_seqinfo, self._batch_sizes)


class BlockDiagonalCausalMask(BlockDiagonalMask):
    """Packed sequences, each of which sees only its own past."""

    def _block(self, queries: int, keys: int) -> np.ndarray:
        return np.tri(queries, keys, dtype=bool)
