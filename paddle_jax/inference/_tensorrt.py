"""TensorRT, reached by exporting the model to ONNX and giving it to ONNX Runtime's provider."""

from __future__ import annotations

import dataclasses
import functools
import importlib.util
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

from .._core.ir.value import Value
from .._core.tensor import Tensor
from ..onnx import program_to_onnx
from ..static._program import Program
from ._enums import PrecisionType
from ._onnx_runtime import library
from ._shape_ranges import Ranges

PROVIDER = "TensorrtExecutionProvider"
_PRECISION_OPTIONS = {
    PrecisionType.Half: "trt_fp16_enable",
    PrecisionType.Bfloat16: "trt_bf16_enable",
}


@dataclasses.dataclass
class Request:
    """What a Config asks of TensorRT."""

    requested: bool = False
    enabled: bool = False
    precision: PrecisionType = PrecisionType.Float32
    workspace_size: int = 1 << 30
    min_subgraph_size: int = 3
    keeps_engines: bool = False
    cache_folder: str = ""
    dla_core: int | None = None
    ranges: Ranges = dataclasses.field(default_factory=dict)
    tuned_ranges_file: str | None = None
    builds_at_run_time: bool = True
    # The names of ops, or of their outputs, that must not run in TensorRT.
    excluded: set[str] = dataclasses.field(default_factory=set)
    sets_subgraph_precision: bool = False

    def provider_options(self, ranges: Ranges, device_id: int, level: int) -> dict[str, Any]:
        options: dict[str, Any] = {
            "device_id": device_id,
            "trt_max_workspace_size": self.workspace_size,
            "trt_min_subgraph_size": self.min_subgraph_size,
            "trt_builder_optimization_level": level,
        }
        if self.precision in _PRECISION_OPTIONS:
            options[_PRECISION_OPTIONS[self.precision]] = True
        if self.keeps_engines:
            options |= {"trt_engine_cache_enable": True, "trt_engine_cache_path": self.cache_folder}
        if self.dla_core is not None:
            options |= {"trt_dla_enable": True, "trt_dla_core": self.dla_core}
        for position, bound in enumerate(("min", "max", "opt") if ranges else ()):
            shapes = [f"{name}:{'x'.join(map(str, each[position]))}" for name, each in ranges.items()]
            options[f"trt_profile_{bound}_shapes"] = ",".join(shapes)
        return options


def is_available() -> bool:
    if not all(map(importlib.util.find_spec, ("onnx", "onnxruntime"))):
        return False
    return PROVIDER in library().get_available_providers()


@functools.cache
def warn_once_of_absence() -> None:
    warnings.warn(
        "TensorRT is not available, so the model runs on XLA. It needs onnxruntime-gpu in place of onnxruntime, "
        "and TensorRT's libraries.",
        stacklevel=3,
    )


class Session:
    """A model in ONNX Runtime. Threads may share one."""

    def __init__(
        self, program: Program, weights: Mapping[str, Tensor], options: dict[str, Any], threads: int | None
    ) -> None:
        onnxruntime = library()
        model = program_to_onnx(program, weights, program.feeds, program.fetches)
        # These take the ops that TensorRT lacks.
        others = [each for each in ("CUDAExecutionProvider", "CPUExecutionProvider") if each != PROVIDER]
        providers = [
            (PROVIDER, options),
            *(each for each in others if each in onnxruntime.get_available_providers()),
        ]
        settings = onnxruntime.SessionOptions()
        settings.intra_op_num_threads = threads or 0
        self._session = onnxruntime.InferenceSession(model, settings, providers=providers)
        # ONNX Runtime lists a provider that it was built with, and drops it here if its libraries are missing.
        self.has_provider = PROVIDER in self._session.get_providers()
        self._feeds = [each.name for each in program.feeds]
        self._used = {each.name for each in self._session.get_inputs()}

    def run(self, inputs: Sequence[Value]) -> list[Value]:
        feeds = {name: value.numpy() for name, value in zip(self._feeds, inputs) if name in self._used}
        try:
            return [Value(each) for each in self._session.run(None, feeds)]
        except Exception as error:
            raise ValueError(f"(InvalidArgument) ONNX Runtime could not run the model: {error}") from error
