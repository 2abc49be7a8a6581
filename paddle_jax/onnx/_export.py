"""The entry points, which import without the `onnx` package."""

from __future__ import annotations

import copy
import warnings
from collections.abc import Sequence
from typing import Any

from ..static import _files
from ..static._program import Program
from ..static._stablehlo import staged
from ..static._variable import Variable

# Paddle's default, which it too raises as far as the model needs.
_ANY_OPSET = 9
# Since this opset, nodes have only gained attributes and dtypes, whose use the checker notices.
_OLDEST_ALIKE = 13
# These steer passes and checks of Paddle's own converter, and change no result.
_IDLE_OPTIONS = ("enable_onnx_checker", "auto_update_opset", "input_names_after_prune", "with_hook", "clip_extra")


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
        converted = copy.deepcopy(model)
        if wanted < own:
            converted.opset_import[0].version = max(wanted, _OLDEST_ALIKE)
            onnx.checker.check_model(converted, full_check=True)
        converted = onnx.version_converter.convert_version(converted, wanted)
        converted.ir_version = max(model.ir_version, onnx.helper.find_min_ir_version_for(converted.opset_import))
        onnx.checker.check_model(converted, full_check=True)
    except (
        RuntimeError,
        onnx.checker.ValidationError,
        onnx.shape_inference.InferenceError,
        onnx.version_converter.ConvertError,
    ) as error:
        warnings.warn(
            f"The model has opset {own}, since it cannot be converted to {wanted}: {error}", stacklevel=4
        )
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

    `persistables` is a dict or Scope of tensors. Inputs and outputs keep their order and names, but an output
    whose name is taken gets an underscore. Ops that have no ONNX form are listed in one NotImplementedError.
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
    """Write a Layer in `eval()` mode, or a function, to `<path>.onnx`. Sizes that are None stay free.

    The model has opset 17, unless another than the default is asked for and ONNX can convert it to that.
    `output_spec` lists the positions of the outputs to keep.
    """
    _require_onnx()
    if unknown := configs.keys() - {"output_spec", *_IDLE_OPTIONS}:
        raise ValueError(f"onnx.export has no option {sorted(unknown)[0]!r}.")
    prefix, output_spec = _files.checked_prefix(path), configs.get("output_spec")
    if not all(type(each) is int for each in output_spec or ()):
        raise NotImplementedError("onnx.export: give output_spec as the positions of the outputs, such as [0].")
    program = staged(layer, input_spec, output_spec)
    _files.write_bytes(prefix + ".onnx", program_to_onnx(program, {}, opset_version=opset_version))
