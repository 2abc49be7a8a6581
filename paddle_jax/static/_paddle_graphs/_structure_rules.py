"""Rules for factorisations, graphs and decoding. Those of `geometric` and `text` are looked up by name."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ... import linalg, ops
from ..._core.tensor import Tensor
from .. import _catalog
from ._rules import Call, call, composite, direct, rewrite

direct("eig", "X -> Eigenvalues Eigenvectors", linalg.eig)
direct("eigvals", "X", linalg.eigvals)
direct("eigvalsh", "X ; UPLO=uplo -> Eigenvalues", linalg.eigvalsh)
direct("svdvals /", "X", linalg.svdvals)
direct("lu_solve /", "B LU Pivots ; trans", linalg.lu_solve)
direct("lstsq", "X Y (rcond) ; driver -> Solution Residuals Rank SingularValues", linalg.lstsq)


def _found(name: str) -> Any:
    return _catalog.find(name)


@rewrite("lu", "X ; pivot=pivots -> Out Pivots Infos")
def _lu(x: Any, *, pivot: bool = True) -> Call:
    return call(linalg.lu, x, pivot, True)


@rewrite("lu_unpack", "X Pivots ; -unpack_ludata -unpack_pivots -> Pmat L U")
def _lu_unpack(x: Any, pivots: Any) -> Call:
    return call(linalg.lu_unpack, x, pivots)


@rewrite("matrix_rank matrix_rank_tol / matrix_rank", "X TolTensor|tol")
def _matrix_rank(x: Any, tol: Any, *, use_default_tol: bool = True, hermitian: bool = False) -> Call:
    return call(linalg.matrix_rank, x, None if use_default_tol and not isinstance(tol, Tensor) else tol, hermitian)


@rewrite("matrix_rank_atol_rtol /", "X Atol Rtol")
def _matrix_rank_within(x: Any, atol: Any, rtol: Any, *, hermitian: bool = False) -> Call:
    return call(linalg.matrix_rank, x, None, hermitian, atol, rtol)


@composite("slogdet_v2 /", "X -> Sign Logarithm")
def _sign_and_logarithm(x: Tensor) -> Sequence[Tensor]:
    sign, logarithm = ops.unbind(linalg.slogdet(x))
    return sign, ops.real(logarithm) if logarithm.is_complex() else logarithm


@rewrite("segment_pool", "X SegmentIds")
def _segment_pool(x: Any, segments: Any, *, pooltype: str = "SUM") -> Call:
    return call(_found(f"geometric.segment_{pooltype.lower()}"), x, segments)


def _messages(name: str, operands: Sequence[Any], size: Any, options: dict[str, str]) -> Call:
    size = size[0] if isinstance(size, list) else size
    sized = {"out_size": size} if isinstance(size, Tensor) or (size or 0) > 0 else {}
    return call(
        _found(f"geometric.{name}"), *operands, **{key: each.lower() for key, each in options.items()}, **sized
    )


@rewrite("send_u_recv / graph_send_recv", "X Src_index Dst_index [Out_size|out_size] ; reduce_op")
def _send(*operands: Any, **options: str) -> Call:
    return _messages("send_u_recv", operands[:-1], operands[-1], options)


@rewrite("send_ue_recv / graph_send_ue_recv", "X Y Src_index Dst_index [Out_size|out_size] ; message_op reduce_op")
def _send_with_edges(*operands: Any, **options: str) -> Call:
    return _messages("send_ue_recv", operands[:-1], operands[-1], options)


@rewrite("send_uv / graph_send_uv", "x y src_index dst_index ; message_op -> out")
def _send_to_edges(*operands: Any, **options: str) -> Call:
    return _messages("send_uv", operands, None, options)


def _sampled(name: str, operands: Sequence[Any], eids: Any, sample_size: int, return_eids: bool) -> list[Tensor]:
    """The ops give the edges' ids even unasked, as an empty tensor."""
    results = _found(f"geometric.{name}")(*operands, sample_size, eids, return_eids)
    return [*results] if return_eids else [*results, results[0][:0]]


@composite(
    "graph_sample_neighbors", "Row Col_Ptr X Eids Perm_Buffer ; -flag_perm_buffer -> Out Out_Count Out_Eids"
)
def _sample_neighbors(
    row: Tensor, colptr: Tensor, nodes: Tensor, eids: Any, _buffer: Any, *, sample_size: int = -1,
    return_eids: bool = False,
) -> list[Tensor]:  # fmt: skip
    return _sampled("sample_neighbors", (row, colptr, nodes), eids, sample_size, return_eids)


@composite(
    "weighted_sample_neighbors", "row colptr edge_weight input_nodes eids -> out_neighbors out_count out_eids"
)
def _sample_by_weight(
    row: Tensor, colptr: Tensor, weights: Tensor, nodes: Tensor, eids: Any, *, sample_size: int = -1,
    return_eids: bool = False,
) -> list[Tensor]:  # fmt: skip
    return _sampled("weighted_sample_neighbors", (row, colptr, weights, nodes), eids, sample_size, return_eids)


@rewrite("viterbi_decode", "Input Transition Length -> Scores Path")
def _viterbi(*operands: Any, include_bos_eos_tag: bool = True) -> Call:
    return call(_found("text.viterbi_decode"), *operands, include_bos_eos_tag)
