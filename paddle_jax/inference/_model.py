"""From a Config to a model that is ready to run."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import math
import os
import warnings
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Any

from .._core import dtypes, place
from .._core.base import blas, machine, settings
from .._core.dispatch import nan_check, staging
from .._core.dispatch.convert import from_host
from .._core.ir.value import Value
from .._core.tensor import Tensor
from .._graph.opset.graph import Graph
from .._graph.passes import folding, pruning
from .._graph.passes import precision as precision_passes
from ..static import _files, _format, _paddle_graphs
from ..static._canonical import canonicalize
from ..static._program import Program
from . import _onnx_runtime, _shape_ranges, _tensorrt
from ._config import Config
from ._enums import PlaceType, PrecisionType
from ._runner import Runner

_DTYPES = {PrecisionType.Half: dtypes.FLOAT16, PrecisionType.Bfloat16: dtypes.BFLOAT16}


def _files_in(folder: str) -> tuple[str, str]:
    """A folder's model is `__model__`, or else its only graph; other JSON files may lie beside one."""
    with contextlib.suppress(ValueError):
        return _files.locate(folder)
    graphs = [each for suffix in _files.GRAPH_SUFFIXES for each in Path(folder).glob(f"*{suffix}")]
    graphs = [each for each in graphs if each.with_suffix(".pdiparams").is_file()] or graphs
    if len({each.stem for each in graphs}) != 1:
        raise RuntimeError(f"(NotFound) {folder!r} does not hold exactly one model. Name the model's two files.")
    return str(graphs[0]), str(graphs[0].with_suffix(".pdiparams"))


def _sources(config: Config) -> tuple[str | bytes, str | bytes]:
    if config._buffers is not None:
        return config._buffers
    if config.prog_file():
        graph = config.prog_file()
        stem, suffix = os.path.splitext(graph)
        if suffix == ".pdmodel" and not os.path.exists(graph) and os.path.isfile(stem + ".json"):
            graph = stem + ".json"  # scripts from Paddle 2 name the file that `jit.save` wrote then
        return graph, config.params_file() or stem + ".pdiparams"
    if not config.model_dir():
        raise ValueError("(InvalidArgument) The Config names no model. Use Config(model_file, params_file).")
    return _files_in(config.model_dir())


def _output_names(program: Program, graph: str | bytes) -> list[str]:
    """Paddle's files name their outputs. Ours get the names that Paddle 3 would have given."""
    is_ours = _format.recognises(graph if isinstance(graph, bytes) else Path(graph).read_bytes())
    return [f"fetch_name_{index}" if is_ours else each.name for index, each in enumerate(program.fetches)]


def _read(config: Config) -> tuple[Program, dict[str, Tensor]]:
    graph, params = _sources(config)
    if isinstance(graph, str) and not os.path.isfile(graph):
        raise RuntimeError(f"(NotFound) The model file {graph!r} does not exist.")
    program = _files.program_from(graph)
    if (
        isinstance(params, str)
        and not os.path.exists(params)
        and len(program.persistables()) > len(program._bound)
    ):
        raise RuntimeError(f"(NotFound) The parameters file {params!r} does not exist.")
    if not program.fetches:
        raise ValueError("(InvalidArgument) The graph has no outputs. Export it with save_inference_model.")
    names = program.signature.get("output_names")
    if not isinstance(names, list) or list(map(type, names)) != [str] * len(program.fetches):
        program.signature = program.signature | {"output_names": _output_names(program, graph)}
    weights, program._bound = _files.weights_from(program, params) | program._bound, {}
    return program, weights


def _place(config: Config) -> place.Place:
    """As in Paddle, a GPU must be asked for. Paddle has no TPU to ask for, so a process on one stays there."""
    if config._device is not None:
        return place.Place(*config._device)
    return place.CPUPlace() if place.platform() == "gpu" else place.current_place()


@functools.cache
def _warn_once_of_threads() -> None:
    warnings.warn(
        "set_cpu_math_library_num_threads limits NumPy and ONNX Runtime, but compiled models share XLA's threads, "
        "of which the process has one for each core. To have fewer, start it with PJRT_NPROC=<count>.",
        stacklevel=5,
    )


def _tensorrt_session(config: Config, program: Program, weights: dict[str, Tensor]) -> _tensorrt.Session | None:
    request = config._tensorrt
    if request.precision == PrecisionType.Int8:
        raise NotImplementedError("TensorRT's Int8 needs a calibration, which is not supported. Use Half.")
    if request.sets_subgraph_precision:
        raise NotImplementedError("exp_specify_tensorrt_subgraph_precision is not supported; use precision_mode.")
    if request.excluded:
        warnings.warn(
            f"TensorRT takes a model as a whole here, and {sorted(request.excluded)} must stay out of it, so the "
            "model runs on XLA.",
            stacklevel=5,
        )
        request.enabled = False
        return None
    ranges = request.ranges
    if request.tuned_ranges_file and os.path.isfile(request.tuned_ranges_file):
        ranges = _shape_ranges.read(request.tuned_ranges_file) | ranges
    # Paddle's scripts also give ranges for inner variables, and for the inputs of other models.
    ranges = {feed.name: ranges[feed.name] for feed in program.feeds if feed.name in ranges}
    for name, (smallest, *_) in ranges.items():
        if len(smallest) != (rank := program._variables[name].ndim):
            raise ValueError(f"(InvalidArgument) The input `{name}` has {rank} axes, its range {len(smallest)}.")
    beside = os.path.join(config.model_dir() or os.path.dirname(config.prog_file()), "_opt_cache")
    request = dataclasses.replace(request, cache_folder=request.cache_folder or beside)
    options = request.provider_options(ranges, config.gpu_device_id(), config.tensorrt_optimization_level())
    try:
        session = _tensorrt.Session(program, weights, options, config._threads)
    except NotImplementedError as error:
        warnings.warn(f"The model cannot go to TensorRT, so it runs on XLA. {error}", stacklevel=5)
    else:
        if session.has_provider:
            return session
        _tensorrt.warn_once_of_absence()
    config._tensorrt.enabled = False
    return None


def _passes(config: Config, program: Program) -> list[Callable[[Graph], None]]:
    ops = [op for block in program.blocks for op in block.ops]
    has_convolutions = any(op.type.startswith("nn.functional.conv") for op in ops)
    passes: list[Callable[[Graph], None]] = [folding.fold] if config.ir_optim() and has_convolutions else []
    if (dtype := _DTYPES.get(config._chosen_precision())) is not None:
        excluded = config._tensorrt.excluded  # these name ops, or variables that ops make
        makers = {op.type.rpartition(".")[2] for op in ops if not excluded.isdisjoint(op.output_arg_names)}
        only = config._bfloat16_only if dtype == dtypes.BFLOAT16 else ()
        kinds = precision_passes.chosen_kinds(
            config._low_precision_ops, config._full_precision_ops | excluded | makers, only
        )
        passes.append(functools.partial(precision_passes.lower, dtype=dtype, kinds=kinds))
    return passes


def _rewritten(
    program: Program, weights: dict[str, Tensor], passes: Sequence[Callable[[Graph], None]]
) -> tuple[Program, dict[str, Tensor]]:
    if not passes:
        return program, weights
    try:
        graph = canonicalize(program, weights).graph
    except _format.ProgramError:
        if list(passes) != [folding.fold]:
            raise
        return program, weights
    for each in passes:
        each(graph)
    pruning.restore_calls(graph)
    pruning.prune(graph)
    rewritten = _paddle_graphs.translate(graph)
    return rewritten, {each.name: from_host(graph.weights[each.name]) for each in rewritten.persistables()}


class Model:
    """What the clones of a predictor share."""

    def __init__(self, config: Config) -> None:
        with staging.suspended():
            self.program, weights = _read(config)
            self.output_names = self.program.signature["output_names"]
            precision = config._chosen_precision()
            if precision == PrecisionType.Int8 and not config._tensorrt.requested:
                raise NotImplementedError("Int8 precision is not supported. Use Float32, Half or Bfloat16.")
            dtype = _DTYPES.get(precision)
            if dtype is not None and config._low_precision_io:
                lower_ends = functools.partial(precision_passes.lower_inputs_and_outputs, dtype=dtype)
                self.program, weights = _rewritten(self.program, weights, [lower_ends])
            session = (
                _tensorrt_session(config, self.program, weights) if config.tensorrt_engine_enabled() else None
            )
            self.place, self._tensorrt, self._session = _place(config), session, None
            self._unoptimized: Any = self.program, weights, _passes(config, self.program)
            on_cpu = self.place.is_cpu_place()
            self._threads = config._threads if on_cpu and (config._threads or math.inf) < machine.cores() else None
            if on_cpu and session is None and dtype is None and config.ir_optim():
                threads = min(config._threads or blas.threads(), machine.cores())
                self._session = _onnx_runtime.Session(Runner(self.program, weights, self.place), weights, threads)
            if self._usable_session() is None:
                self.program = self.runner.program
                self._unoptimized = None
                if self._session is not None and self._session.is_refused:
                    self._session = None  # with the weights as they were before folding
                if self._threads is not None:
                    _warn_once_of_threads()
        collected = config._collected_ranges_file
        self._collector = _shape_ranges.Collector(collected) if collected else None

    @functools.cached_property
    def runner(self) -> Runner:
        """Made when it is first needed, which is seldom where ONNX Runtime has the model."""
        with staging.suspended():
            return Runner(*_rewritten(*self._unoptimized), self.place)

    def _usable_session(self) -> _onnx_runtime.Session | None:
        """The other modes name the path that they want, and a check of every op needs the ops."""
        session = self._session if settings.mode == "auto" and not nan_check.is_on() else None
        return session if session is not None and session.open() else None

    def run(self, inputs: Sequence[Value]) -> list[Value]:
        if self._collector is not None:
            self._collector.note({feed.name: value.shape for feed, value in zip(self.program.feeds, inputs)})
        if (session := self._usable_session()) is not None and (outputs := session.run(inputs)) is not None:
            return outputs
        engine = self._tensorrt or self.runner
        if (limit := self._threads) is None:
            return engine.run(inputs)
        return blas.with_threads(lambda threads: min(threads, limit), engine.run, inputs)  # type: ignore[no-any-return]


def convert_to_mixed_precision(
    model_file: str,
    params_file: str,
    mixed_model_file: str,
    mixed_params_file: str,
    mixed_precision: PrecisionType,
    backend: PlaceType,
    keep_io_types: bool = True,
    black_list: Collection[str] = frozenset(),
    *,
    white_list: Collection[str] = frozenset(),
) -> None:
    """Save a model whose convolutions and matrix products, and their weights, are half or bfloat16.

    The result runs on any `backend`.
    """
    dtype = _DTYPES.get(mixed_precision)
    if dtype is None:
        raise ValueError(f"(InvalidArgument) mixed_precision must be Half or Bfloat16, got {mixed_precision!r}.")
    with staging.suspended():
        graph = _files.in_op_set(*_read(Config(model_file, params_file)))
    if not keep_io_types:
        precision_passes.lower_inputs_and_outputs(graph, dtype)
    precision_passes.lower(graph, dtype, precision_passes.chosen_kinds(white_list, black_list))
    _files.write_graph(graph, os.fspath(mixed_model_file), os.fspath(mixed_params_file))
