"""Config: which model a predictor runs, where, and in what precision."""

from __future__ import annotations

import copy
import operator
import os
import types
import warnings
from collections.abc import Collection, Mapping, Sequence
from typing import Any, TypeAlias

from .._core import place
from ..static import _files
from . import _shape_ranges, _tensorrt
from ._enums import PrecisionType
from ._tuning import Tuning

_Path: TypeAlias = str | os.PathLike[str]
_Shapes: TypeAlias = Mapping[str, Sequence[int]] | None


class Config(Tuning):
    """`Config(model_file, params_file)`, `Config(folder, prefix)`, `Config(folder)`, or a copy of another.

    Options that only tune Paddle's own engines are accepted and change nothing.

    Args:
        model, params: The paths in those forms. Without them, call `set_model` later. A GPU is used only after
            `enable_use_gpu`.

    Example:
        >>> paddle.inference.Config("net.json", "net.pdiparams").params_file()
        'net.pdiparams'
    """

    Precision = PrecisionType
    Float32, Int8, Half, Bfloat16 = PrecisionType

    def __init__(self, model: Config | _Path | None = None, params: _Path | None = None, /) -> None:
        super().__init__()
        self._model_dir = self._prog_file = self._params_file = ""
        self._buffers: tuple[bytes, bytes] | None = None
        self._device: tuple[str, int] | None = None
        self._memory_pool_mb = 100
        self._precision = self._gpu_precision = PrecisionType.Float32
        self._threads: int | None = None
        self._low_precision_io = False
        self._full_precision_ops: set[str] = set()
        self._low_precision_ops: set[str] = set()
        self._bfloat16_only: set[str] = set()
        self._tensorrt = _tensorrt.Request()
        self._collected_ranges_file = ""
        if isinstance(model, Config):
            vars(self).update(copy.deepcopy(vars(model)))
        elif model is not None:
            self.set_model(model, params)

    def set_model(self, model: _Path, params: _Path | None = None, /) -> None:
        """Name the model's two files, its folder and the prefix of its files, or only its folder."""
        self._buffers, self._model_dir, self._prog_file, self._params_file = None, "", "", ""
        if params is None:
            self._model_dir = os.fspath(model)
        elif os.path.isdir(model):
            prefix = os.path.join(model, params)
            graphs = (prefix + suffix for suffix in _files.graph_suffixes())
            self._prog_file = next(filter(os.path.exists, graphs), prefix + ".pdmodel")
            self._params_file = prefix + ".pdiparams"
        else:
            self._prog_file, self._params_file = os.fspath(model), os.fspath(params)

    def set_prog_file(self, path: _Path, /) -> None:
        self._prog_file = os.fspath(path)

    def set_params_file(self, path: _Path, /) -> None:
        self._params_file = os.fspath(path)

    def set_model_buffer(
        self, model: bytes | str, model_size: int, params: bytes | str, params_size: int, /
    ) -> None:
        """Take the contents of the two files from memory."""
        first, second = (each.encode() if isinstance(each, str) else bytes(each) for each in (model, params))
        self._buffers = first[:model_size], second[:params_size]

    def model_dir(self) -> str:
        return self._model_dir

    def prog_file(self) -> str:
        return self._prog_file

    def params_file(self) -> str:
        return self._params_file

    def model_from_memory(self) -> bool:
        return self._buffers is not None

    def switch_ir_optim(self, x: bool = True) -> None:
        """Whether batch norm, scales and biases are folded into convolutions."""
        self._options["ir_optim"] = bool(x)

    def ir_optim(self) -> bool:
        return bool(self._options["ir_optim"])

    def enable_use_gpu(
        self,
        memory_pool_init_size_mb: int,
        device_id: int = 0,
        precision_mode: PrecisionType = PrecisionType.Float32,
    ) -> None:
        """Run on a GPU. If there is none, this warns and `use_gpu()` stays False; the precision still applies."""
        self._gpu_precision = PrecisionType(precision_mode)
        if place.devices("gpu"):
            self._device, self._memory_pool_mb = ("gpu", device_id), memory_pool_init_size_mb
        else:
            warnings.warn(
                "JAX sees no GPU, so the model runs without one. Install the `cuda` extra.", stacklevel=2
            )

    def enable_custom_device(
        self, device_type: str, device_id: int = 0, precision: PrecisionType = PrecisionType.Float32
    ) -> None:
        """Run on another of JAX's platforms, such as "tpu"."""
        place.CustomPlace(device_type, device_id)  # raises if there is no such device
        self._device, self._precision = (device_type, device_id), PrecisionType(precision)

    def disable_gpu(self) -> None:
        """Run on the CPU, without TensorRT, and without the precision that was asked of either."""
        if self.use_gpu():
            self._device = None
        self._gpu_precision = self._tensorrt.precision = PrecisionType.Float32
        self._tensorrt.requested = self._tensorrt.enabled = False

    def _chosen_precision(self) -> PrecisionType:
        return self._tensorrt.precision or self._gpu_precision or self._precision

    def set_cpu_math_library_num_threads(self, count: int, /) -> None:
        """Limit NumPy's and ONNX Runtime's threads during a run. XLA's belong to the process."""
        self._threads = max(operator.index(count), 1)

    def cpu_math_library_num_threads(self) -> int:
        return self._threads or 1

    def use_gpu(self) -> bool:
        return self._device is not None and self._device[0] == "gpu"

    def gpu_device_id(self) -> int:
        return self._device[1] if self._device else 0

    def memory_pool_init_size_mb(self) -> int:
        return self._memory_pool_mb

    def fraction_of_gpu_memory_for_pool(self) -> float:
        if not self.use_gpu():
            return 0.0
        limit = (place.jax_device(place.CUDAPlace(self.gpu_device_id())).memory_stats() or {}).get("bytes_limit")
        return (self._memory_pool_mb << 20) / limit if limit else 0.0

    def enable_onednn_bfloat16(self) -> None:
        self._precision = PrecisionType.Bfloat16

    enable_mkldnn_bfloat16 = enable_onednn_bfloat16

    def enable_openvino_engine(self, inference_precision: PrecisionType = PrecisionType.Float32) -> None:
        """The model runs on XLA, in this precision."""
        self._precision = PrecisionType(inference_precision)

    def set_bfloat16_op(self, ops: Collection[str], /) -> None:
        """Under bfloat16, lower the precision of these ops alone."""
        self._bfloat16_only = set(ops)

    def exp_disable_mixed_precision_ops(self, ops: Collection[str], /) -> None:
        """Keep these ops, such as "conv2d" or "matmul", in float32."""
        self._full_precision_ops = set(ops)

    def exp_enable_mixed_precision_ops(self, ops: Collection[str], /) -> None:
        """Lower the precision of these ops too."""
        self._low_precision_ops = set(ops)

    def enable_low_precision_io(self, x: bool = True) -> None:
        """Under half or bfloat16 precision, take and give that dtype in place of float32."""
        self._low_precision_io = bool(x)

    def enable_tensorrt_engine(
        self,
        workspace_size: int = 1 << 30,
        max_batch_size: int = 1,
        min_subgraph_size: int = 3,
        precision_mode: PrecisionType = PrecisionType.Float32,
        use_static: bool = False,
        use_calib_mode: bool = True,
        use_cuda_graph: bool = False,
    ) -> None:
        """Run through ONNX Runtime's TensorRT provider. Where that is absent, warn once and run on XLA."""
        request = self._tensorrt
        request.precision, request.keeps_engines = PrecisionType(precision_mode), use_static
        request.workspace_size, request.min_subgraph_size = workspace_size, min_subgraph_size
        request.requested, request.enabled = True, _tensorrt.is_available()
        if not request.enabled:
            _tensorrt.warn_once_of_absence()

    def exp_disable_tensorrt_ops(self, names: Collection[str], /) -> None:
        """Keep these ops, named by type or by output, out of TensorRT and in float32. The model runs on XLA."""
        self._tensorrt.excluded.update(names)

    exp_disable_tensorrt_subgraph = exp_disable_tensorrt_ops

    def exp_specify_tensorrt_subgraph_precision(self, *names_by_precision: Collection[str]) -> None:
        """Not supported: `create_predictor` raises if TensorRT would run the model."""
        self._tensorrt.sets_subgraph_precision = any(names_by_precision)

    def tensorrt_engine_enabled(self) -> bool:
        return self._tensorrt.enabled

    def tensorrt_precision_mode(self) -> PrecisionType:
        return self._tensorrt.precision

    def set_trt_dynamic_shape_info(
        self,
        min_input_shape: _Shapes = None,
        max_input_shape: _Shapes = None,
        optim_input_shape: _Shapes = None,
        disable_trt_plugin_fp16: bool = False,
    ) -> None:
        """The shapes, by input name, for which TensorRT builds its engine."""
        shapes = (min_input_shape, max_input_shape, optim_input_shape)
        self._tensorrt.ranges = _shape_ranges.checked(*(each or {} for each in shapes))

    def tensorrt_dynamic_shape_enabled(self) -> bool:
        return bool(self._tensorrt.ranges)

    def collect_shape_range_info(self, path: _Path, /) -> None:
        """Write the ranges of the shapes that the predictor is given to `path`."""
        self._collected_ranges_file = os.fspath(path)

    def shape_range_info_collected(self) -> bool:
        return bool(self._collected_ranges_file)

    def shape_range_info_path(self) -> str:
        return self._collected_ranges_file or self._tensorrt.tuned_ranges_file or ""

    def enable_tuned_tensorrt_dynamic_shape(
        self, shape_range_info_path: _Path = "", allow_build_at_runtime: bool = True
    ) -> None:
        """Take TensorRT's shape ranges from a file that `collect_shape_range_info` wrote."""
        self._tensorrt.tuned_ranges_file = os.fspath(shape_range_info_path)
        self._tensorrt.builds_at_run_time = allow_build_at_runtime

    def tuned_tensorrt_dynamic_shape(self) -> bool:
        return self._tensorrt.tuned_ranges_file is not None

    def trt_allow_build_at_runtime(self) -> bool:
        return self.tuned_tensorrt_dynamic_shape() and self._tensorrt.builds_at_run_time

    def enable_tensorrt_dla(self, dla_core: int = 0) -> None:
        self._tensorrt.dla_core = dla_core

    def tensorrt_dla_enabled(self) -> bool:
        return self._tensorrt.dla_core is not None

    def set_optim_cache_dir(self, folder: _Path, /) -> None:
        """Where TensorRT keeps its engines under `use_static`; by default `_opt_cache` beside the model."""
        self._tensorrt.cache_folder = os.fspath(folder)

    def to_native_config(self) -> Any:
        """The model's paths and device, as attributes."""
        paths = {"model_dir": self._model_dir, "prog_file": self._prog_file, "param_file": self._params_file}
        return types.SimpleNamespace(**paths, use_gpu=self.use_gpu(), device=self.gpu_device_id())

    def summary(self) -> str:
        """A table of the options."""
        options = {
            "model_dir": self._model_dir,
            "model_file": self._prog_file,
            "params_file": self._params_file,
            "use_gpu": self.use_gpu(),
            "use_tensorrt": self.tensorrt_engine_enabled(),
            "precision": self._chosen_precision().name,
            "cpu_math_thread": self.cpu_math_library_num_threads(),
            **self._options,
        }
        rows = [(key, str(each).lower() if type(each) is bool else str(each)) for key, each in options.items()]
        left, right = (max(map(len, column)) for column in zip(*rows))
        rule = f"+-{'-' * left}-+-{'-' * right}-+"
        head, *body = (f"| {key:{left}} | {text:{right}} |" for key, text in [("Option", "Value"), *rows] if text)
        return "\n".join(["", rule, head, rule, *body, rule, ""])
