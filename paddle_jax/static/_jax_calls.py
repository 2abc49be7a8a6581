"""A `jax_op` that has no form in Paddle's ops, saved as StableHLO so that it loads without its Python."""

from __future__ import annotations

import base64
import dataclasses
import functools
import importlib.util
import re
import warnings
from collections.abc import Sequence
from typing import Any

import jax

from .._core.dispatch.op import Array, op
from .._core.dtypes import INT32, INT64
from .._core.tensor import Tensor
from . import _catalog
from ._format import ProgramError
from ._program import Operation

# Any other custom call may be a way into the process, as a callback to Python is.
_HARMLESS_CALL = re.compile(
    r"stablehlo\.custom_call @(?:shape_assertion|Sharding|lapack_\w+_ffi|cu(?:solver)?_\w+_ffi"
    r"|stablehlo\.dynamic_(?:reduce_window|rng_bit_generator|top_k|approx_top_k))\("
)


def is_jax_op(call: Operation) -> bool:
    return call.type.endswith("._jax_op:_jax_function")


def _need_flatbuffers() -> None:
    if importlib.util.find_spec("flatbuffers") is None:
        raise ProgramError("A jax_op in a file needs the flatbuffers package: pip install flatbuffers")


def _checked(exported: jax.export.Exported) -> jax.export.Exported:
    rest = _HARMLESS_CALL.sub("", exported.mlir_module())
    if found := re.search(r"hlo\.custom_call\W*([\w.$]*)", rest):
        raise ProgramError(f"A jax_op in a file may not call the outside routine `{found[1]}`.")
    return exported


@functools.lru_cache(maxsize=64)
def _opened(module: str) -> jax.export.Exported:
    _need_flatbuffers()
    try:
        exported = jax.export.deserialize(bytearray(base64.b64decode(module, validate=True)))
    except Exception as error:
        raise ProgramError(
            f"A saved jax_op is damaged, or from a JAX that this one cannot read: {error}"
        ) from error
    derived = _checked(exported)
    while derived.has_vjp():
        derived = _checked(derived.vjp())
    return exported


@op(each_size=True)
def _saved_jax_op(arrays: Sequence[Array], module: str, x64: bool) -> Any:
    exported = _opened(module)
    results = exported.call(
        *(each.astype(kind.dtype) for each, kind in zip(arrays, exported.in_avals, strict=True))
    )
    return [each.astype(INT64) if each.dtype == INT32 and not x64 else each for each in results]


@_catalog.register("stablehlo")
def _stablehlo(tensors: Sequence[Tensor], module: str, x64: bool) -> Any:
    return _saved_jax_op(tensors, module, x64)


def _exported(call: Operation, are_apart: bool) -> jax.export.Exported:
    """Free sizes that are not known to be equal are `apart`, or else shared by axis."""
    (variables, traced, skeleton, x64), scope, names = call.args, jax.export.SymbolicScope(), dict[int, int]()

    def size(given: Any, axis: int) -> Any:
        if type(given) is int:
            return given
        number = names.setdefault(id(given), len(names)) if are_apart else axis
        return jax.export.symbolic_shape(f"size_{number}", scope=scope)[0]

    types = [jax.ShapeDtypeStruct([size(n, at) for at, n in enumerate(v._dims)], v._kind) for v in variables]
    return jax.export.export(jax.jit(lambda *arrays: traced(skeleton, x64, *arrays)[0]))(*types)


def _serialized(call: Operation) -> bytearray:
    try:
        exported = _exported(call, True)
    except (TypeError, ValueError, jax.errors.InconclusiveDimensionOperation):
        exported = _exported(call, False)
    _checked(exported)
    try:
        _checked(exported.vjp())
        return exported.serialize(vjp_order=1)
    except Exception:  # it has no derivative, and asking the loaded op for one raises
        return exported.serialize()


def as_stablehlo(call: Operation) -> Operation:
    """The same call, with its first derivative, in a form that can be saved."""
    _need_flatbuffers()
    try:
        # Free sizes have one width in a module, so all of it is in the function's own mode.
        with jax.enable_x64(x64 := call.args[-1]), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Explicitly requested dtype")
            module = base64.b64encode(_serialized(call)).decode()
    except Exception as error:
        raise ProgramError(f"This Program cannot be saved: JAX cannot export its jax_op ({error}).") from error
    arguments = [list(call.args[0]), module, x64]
    return dataclasses.replace(call, type="stablehlo", function=_stablehlo, args=arguments, outputs=call.results())
