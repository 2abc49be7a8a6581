"""The entry points, which import `onnx` only when they are called."""

from __future__ import annotations

import copy
import os
import warnings
from collections.abc import Sequence
from typing import IO, TYPE_CHECKING, Any

import numpy as np

from .._core.dispatch import staging
from .._core.dispatch.convert import as_tensor
from .._graph.passes import folding
from ..checkpoint import _atomic
from ..static import _files
from ..static._canonical import canonicalize
from ..static._format import ProgramError
from ..static._program import Program
from ..static._saving import pruned
from ..static._stablehlo import staged
from ..static._variable import Variable

if TYPE_CHECKING:
    from ._graph import Model

# No protobuf is larger, so a larger model keeps its weights in a second file.
_LARGEST_FILE = (1 << 31) - 1
# Runtimes can map the weights in that file if they start at multiples of this.
_ALIGNMENT = 1 << 12
# Paddle's default, which it too raises as far as the model needs.
_ANY_OPSET = 9
# Since this opset, nodes have only gained attributes and dtypes, whose use the checker notices.
_OLDEST_ALIKE = 13
# These steer passes and checks of Paddle's own converter, and change no result.
_IDLE_OPTIONS = ("enable_onnx_checker", "auto_update_opset", "input_names_after_prune", "with_hook", "clip_extra")


def _in_opset(model: Any, wanted: int) -> Any:
    import onnx

    own = model.opset_import[0].version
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


def _model(
    program: Program, persistables: Any, feeds: Any = None, fetches: Any = None, opset_version: int = _ANY_OPSET,
    folds: bool = False,
) -> Model:  # fmt: skip
    import onnx

    newest = onnx.defs.onnx_opset_version()
    if not isinstance(opset_version, int) or not 7 <= opset_version <= newest:
        raise ValueError(f"opset_version must be an int from 7 to {newest}, got {opset_version!r}.")
    from ._convert import convert

    inputs, outputs = (
        [program.global_block().var(each if isinstance(each, str) else each.name) for each in given]
        for given in (program.feeds if feeds is None else feeds, program.fetches if fetches is None else fetches)
    )
    part, weights = pruned(program, inputs, outputs, effects=True), {}
    with staging.suspended():
        for name in (each.name for each in part.persistables() if not each.is_data):
            if (value := program._bound[name] if name in program._bound else persistables.get(name)) is None:
                raise ValueError(f"The outputs depend on `{name}`, which is not an input and has no value.")
            weights[name] = as_tensor(value)
        try:
            graph = canonicalize(part, weights, frozen=True).graph
        except ProgramError as error:
            raise NotImplementedError(f"The model has no ONNX form. {error}") from error
        if folds:
            folding.fold(graph)
        model = convert(graph, [each.name for each in outputs])
    return model._replace(proto=_in_opset(model.proto, opset_version))


def _fits(model: Model) -> bool:
    stored = sum(each.nbytes + len(name) for name, each in model.weights.items())
    return bool(model.proto.ByteSize() + stored <= _LARGEST_FILE)


def _with_weights(model: Model, tensors: Any) -> bytes:
    graph = model.proto.graph
    inputs = [each for each in graph.input if each.name not in model.weights]
    del graph.input[:]
    graph.input.extend(inputs)
    graph.initializer.extend(tensors)
    return model.proto.SerializeToString()  # type: ignore[no-any-return]


def _in_one_piece(model: Model) -> bytes:
    import onnx

    make = onnx.numpy_helper.from_array
    return _with_weights(model, (make(each, name) for name, each in model.weights.items()))


def _write_in_two(model: Model, path: str) -> None:
    """The weights go to `<path>.data`, one at a time and with no copy."""
    import onnx

    tensors: list[Any] = []

    def write(stream: IO[bytes]) -> None:
        end = 0
        for name, each in model.weights.items():
            start = end + -end % _ALIGNMENT
            stream.write(bytes(start - end))
            stream.write(np.ascontiguousarray(each).reshape(-1).view(np.uint8).data)
            end, kind = start + each.nbytes, onnx.helper.np_dtype_to_tensor_dtype(each.dtype)
            tensor = onnx.TensorProto(name=name, dims=each.shape, data_type=kind, data_location="EXTERNAL")
            place = {"location": os.path.basename(path) + ".data", "offset": start, "length": each.nbytes}
            for key, value in place.items():
                tensor.external_data.add(key=key, value=str(value))
            tensors.append(tensor)

    _atomic.write_file(_atomic.resolve(path + ".data"), write)
    _files.write_bytes(path, _with_weights(model, tensors))


def serialized(program: Program, persistables: Any, **options: Any) -> bytes:
    model = _model(program, persistables, **options)
    if not _fits(model):
        raise NotImplementedError("The model exceeds 2 GiB, the limit of one ONNX file; use paddle.onnx.export.")
    return _in_one_piece(model)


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
    return serialized(program, persistables, feeds=feeds, fetches=fetches, opset_version=opset_version)


def export(layer: Any, path: str, input_spec: Any = None, opset_version: int = 9, **configs: Any) -> None:
    """Write a Layer in `eval()` mode, or a function, to `<path>.onnx`. Sizes that are None stay free.

    The model has opset 17, unless another than the default is asked for and ONNX can convert it to that.
    `output_spec` lists the positions of the outputs to keep. Above 2 GiB the weights go to `<path>.onnx.data`.
    """
    if unknown := configs.keys() - {"output_spec", *_IDLE_OPTIONS}:
        raise ValueError(f"onnx.export has no option {sorted(unknown)[0]!r}.")
    prefix, output_spec = _files.checked_prefix(path), configs.get("output_spec")
    if not all(type(each) is int for each in output_spec or ()):
        raise NotImplementedError("onnx.export: give output_spec as the positions of the outputs, such as [0].")
    model = _model(staged(layer, input_spec, output_spec), {}, None, None, opset_version)
    if _fits(model):
        return _files.write_bytes(prefix + ".onnx", _in_one_piece(model))
    return _write_in_two(model, prefix + ".onnx")
