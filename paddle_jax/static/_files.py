"""Reads and writes a model's graph and weights, in this package's format or in Paddle's."""

from __future__ import annotations

import functools
import io
import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any

from .. import checkpoint
from .._core import dtypes
from .._core.access import value_of
from .._core.base import flags
from .._core.dispatch import staging
from .._core.dispatch.convert import from_host
from .._core.tensor import Tensor, wrap
from .._graph.formats import pir_writer
from .._graph.opset.graph import Graph
from ..checkpoint import _atomic, _binary, _loading
from ..checkpoint._buffers import Source
from ..checkpoint._errors import CheckpointError, Refusal
from . import _format, _paddle_graphs
from ._canonical import canonicalize
from ._program import Program, fitted
from ._variable import Variable

GRAPH_SUFFIXES = (".json", ".pdmodel")


def graph_suffixes() -> tuple[str, ...]:
    """The suffix that a graph is saved under, then the other. Export scripts ask the same flag for the name."""
    return GRAPH_SUFFIXES if flags.get("FLAGS_enable_pir_api") else GRAPH_SUFFIXES[::-1]


def read_program(data: bytes) -> Program:
    """A Program from the bytes of a graph. Raises Refusal, which leaves naming the file to the caller."""
    with staging.suspended():
        if not _format.recognises(data):
            return _paddle_graphs.read_program(data)
        try:
            return _format.loads(data)
        except _format.ProgramError as error:
            raise Refusal(str(error)) from error.__cause__


def program_from(source: str | bytes) -> Program:
    """The Program in a file, or in bytes."""
    data = source if isinstance(source, bytes) else Path(source).read_bytes()
    with _loading._naming("the given graph" if isinstance(source, bytes) else repr(source)):
        return read_program(data)


def _arrays(source: str | bytes) -> Any:
    with io.BytesIO(source) if isinstance(source, bytes) else open(source, "rb") as stream:
        is_binary = stream.read(len(_binary.MAGIC)) == _binary.MAGIC
        stream.seek(0)
        if is_binary:
            return [from_host(each) for each in _binary.read_records(Source(stream))]
        return checkpoint.load(stream)


def _as_declared(saved: Any, variable: Variable) -> Any:
    """Quantisation stores int8 weights, and scales with a leading 1, where its graph declares neither."""
    if not isinstance(saved, Tensor):
        return saved
    if saved.dtype == dtypes.int8 and variable._kind in dtypes.FLOATS:
        return from_host(saved.numpy().astype(variable._kind))
    return from_host(saved.numpy()[0]) if tuple(saved.shape) == (1, *variable._sizes) else saved


def weights_from(program: Program, source: str | bytes) -> dict[str, Tensor]:
    """The values of all persistables, from a `.pdiparams` file or its bytes, or a folder with a file for each."""
    wanted = {each.name: each for each in program.persistables() if each.name not in program._bound}
    if not wanted:
        return {}
    name = "the given weights" if isinstance(source, bytes) else repr(source)
    with staging.suspended(), _loading._naming(name):
        if isinstance(source, str) and os.path.isdir(source):
            saved = {key: _arrays(os.path.join(source, os.path.basename(key)))[0] for key in wanted}
        else:
            saved = _arrays(source)
        if isinstance(saved, list):  # Paddle's records have no names, and lie in the order of those
            if len(saved) != len(wanted):
                raise Refusal(
                    f"it does not match the graph: it holds {len(saved)} tensors, but the graph has {len(wanted)}"
                )
            saved = dict(zip(sorted(wanted), saved))
        if missing := [key for key in wanted if key not in saved]:
            raise Refusal(f"it does not match the graph, which also needs {', '.join(missing)}")
    try:
        return {key: fitted(variable, _as_declared(saved[key], variable)) for key, variable in wanted.items()}
    except ValueError as error:
        raise CheckpointError(f"Cannot load {name}: it does not match the graph. {error}") from None


def locate(path: Any, model_filename: str | None = None, params_filename: str | None = None) -> tuple[str, str]:
    """The graph and the weights of the model at a prefix, or in a folder."""
    path = os.fspath(path)
    candidates = [] if model_filename else [(path + suffix, path + ".pdiparams") for suffix in graph_suffixes()]
    for suffix in ("", *graph_suffixes()):
        graph = os.path.join(path, (model_filename or "__model__") + suffix)
        beside = os.path.splitext(graph)[0] + ".pdiparams"
        weights = (
            os.path.join(path, params_filename) if params_filename else beside if os.path.isfile(beside) else path
        )
        candidates.append((graph, weights if os.path.exists(weights) else weights + ".pdiparams"))
    for graph, weights in candidates:
        if os.path.isfile(graph):
            return graph, weights
    raise ValueError(f"There is no saved model at {path!r}: {candidates[0][0]!r} does not exist.")


def read_model(
    path: Any, model_filename: str | None = None, params_filename: str | None = None
) -> tuple[Program, dict[str, Tensor]]:
    graph, weights = locate(path, model_filename, params_filename)
    program = program_from(graph)
    return program, weights_from(program, weights)


def read_parameters(path: str, model_filename: str | None, params_filename: str | None) -> dict[str, Tensor]:
    return read_model(path, model_filename, params_filename)[1]


def checked_prefix(path: Any) -> str:
    prefix = os.fspath(path)
    if not os.path.basename(prefix):
        raise ValueError(f"The path must end in a file name or prefix, such as 'folder/model'; got {prefix!r}.")
    return prefix


def write_bytes(path: str, data: bytes) -> None:
    _atomic.write_file(_atomic.resolve(path), lambda stream: stream.write(data))


def write_weights(state: Mapping[str, Tensor], destination: Any, **configs: Any) -> None:
    plain = {name: wrap(value_of(each)) for name, each in state.items()}
    for name, each in plain.items():
        each.name = name
    with staging.suspended():
        checkpoint.save(plain, destination, **configs)


def in_op_set(program: Program, state: Mapping[str, Tensor], whole: bool = False) -> Graph:
    """An inference Program as the graph that is saved, with a warning if Paddle will not run that."""
    with staging.suspended():
        graph, foreign = canonicalize(program, state, whole)
    if foreign:
        warnings.warn(
            "Only paddle_jax will load this model, since these ops have no form in Paddle's: "
            + ", ".join(dict.fromkeys(foreign)),
            stacklevel=3,
        )
    return graph


def write_records(graph: Graph, stream: IO[bytes]) -> None:
    """A `.pdiparams` file."""
    for name in sorted(graph.weights):
        _binary.write_record(graph.weights[name], stream)


def write_graph(graph: Graph, graph_path: str, weights_path: str) -> None:
    data = pir_writer.dumps(graph)
    if graph.weights:
        _atomic.write_file(_atomic.resolve(weights_path), functools.partial(write_records, graph))
    write_bytes(graph_path, data)
    if not graph.weights and os.path.isfile(weights_path):  # Paddle would read it, and fail
        os.remove(weights_path)


def write_model(prefix: str, graph: Graph, separately: bool = False) -> None:
    """`separately` is Paddle's other layout: `__model__` in the prefix's folder, and a file for each weight."""
    if not separately:
        return write_graph(graph, prefix + graph_suffixes()[0], prefix + ".pdiparams")
    folder, data = os.path.dirname(prefix), pir_writer.dumps(graph)
    if unfit := [name for name in graph.weights if os.path.basename(name) != name or name in (".", "..")]:
        raise ValueError(f"separate_parameters names files after the weights, and cannot for {unfit[0]!r}.")
    for name, each in graph.weights.items():
        _atomic.write_file(
            _atomic.resolve(os.path.join(folder, name)), functools.partial(_binary.write_record, each)
        )
    return write_bytes(os.path.join(folder, "__model__") + graph_suffixes()[0], data)


def write_methods(prefix: str, graphs: Mapping[str, Graph], combined: bool, separately: bool) -> None:
    """The graphs of a Layer's methods, by their prefixes. If `combined`, the file of `prefix` has all weights."""
    if combined:
        main = graphs.get(prefix) or Graph("PIR")
        for graph in graphs.values():
            # Records have no names, so the graph beside them must declare each.
            for name in graph.weights.keys() - main.variables.keys():
                main.weights[name], main.variables[name] = graph.weights[name], graph.variables[name]
        if separately or prefix not in graphs:
            _atomic.write_file(_atomic.resolve(prefix + ".pdiparams"), functools.partial(write_records, main))
    for path, graph in graphs.items():
        write_model(path, graph, separately)
