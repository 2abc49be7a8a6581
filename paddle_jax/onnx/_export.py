"""The entry points, which import without the `onnx` package."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from typing import Any

from ..static._program import Program
from ..static._variable import Variable

# Paddle's default, which it too raises as far as the model needs.
_ANY_OPSET = 9


def _require_onnx() -> Any:
    try:
        import onnx
    except ImportError as error:
        raise ImportError("Export to ONNX needs the onnx package: pip install 'paddle-jax[onnx]'") from error
    return onnx


def _in_opset(model: Any, wanted: int) -> Any:
    onnx, own = _require_onnx(), model.opset_import[0].version
    if wanted in (_ANY_OPSET, own):
        return model
    try:
        converted = onnx.version_converter.convert_version(model, wanted)
        converted.ir_version = max(model.ir_version, onnx.helper.find_min_ir_version_for(converted.opset_import))
        onnx.checker.check_model(converted, full_check=True)
    except (RuntimeError, onnx.version_converter.ConvertError, onnx.checker.ValidationError) as error:
        warnings.warn(f"The model has opset {own}, since it cannot be converted to {wanted}: {error}", stacklevel=4)
        return model
    return converted


def program_to_onnx(
    program: Program,
    persistables: Any,
    feeds: Sequence[Variable | str] | None = None,
    fetches: Sequence[Variable | str] | None = None,
    opset_version: int = _ANY_OPSET,
) -> bytes:
    """A Program as a serialized ONNX model, by default from `program.feeds` to `program.fetches`.

    `persistables` is a dict or Scope of tensors. Inputs and outputs keep their order and names, but an output whose
    name is taken gets an underscore. Ops that have no ONNX form are listed in one NotImplementedError.
    """
    newest = _require_onnx().defs.onnx_opset_version()
    if not isinstance(opset_version, int) or not 7 <= opset_version <= newest:
        raise ValueError(f"opset_version must be an int from 7 to {newest}, got {opset_version!r}.")
    from ._convert import convert

    inputs, outputs = (
        [program.global_block().var(each if isinstance(each, str) else each.name) for each in given]
        for given in (program.feeds if feeds is None else feeds, program.fetches if fetches is None else fetches)
    )
    model = convert(program, persistables.get, inputs, outputs)
    return _in_opset(model, opset_version).SerializeToString()  # type: ignore[no-any-return]


def export(layer: Any, path: str, input_spec: Any = None, opset_version: int = 9, **configs: Any) -> None:
    raise NotImplementedError
