"""Checkpoints of a Program, and inference models."""

from __future__ import annotations

import io
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from .. import checkpoint
from .._core.dispatch import staging
from .._graph.formats import pir_writer
from .._graph.opset.graph import Graph
from . import _files, _format
from ._executor import Executor, as_program, resolved
from ._program import Block, Program, needed, transformed, variables_in
from ._scope import global_scope
from ._variable import Variable

_STATE_SUFFIXES = (".pdparams", ".pdopt")


def save(program: Program, model_path: str, protocol: int = 4, **configs: Any) -> None:
    """Write the parameters to `.pdparams`, the other persistables to `.pdopt` and the graph to `.json`."""
    program, prefix = as_program(program), _files.checked_prefix(model_path)
    states = [program.state_dict(mode) for mode in ("param", "opt")]
    graph = _format.dumps(program, strict=False)
    for suffix, state in zip(_STATE_SUFFIXES, states):
        _files.write_weights(state, prefix + suffix, protocol=protocol, **configs)
    _files.write_bytes(prefix + _files.graph_suffixes()[0], graph)


def _prefix(model_path: Any) -> str:
    prefix, suffix = os.path.splitext(os.fspath(model_path))
    return prefix if suffix in (*_STATE_SUFFIXES, *_files.GRAPH_SUFFIXES) else os.fspath(model_path)


def _read(path: str) -> dict[str, Any]:
    if not os.path.isfile(path):
        raise FileNotFoundError(f"There is no file {path!r}.")
    with staging.suspended():
        return checkpoint.load(path, return_numpy=True)  # type: ignore[no-any-return]


def load(
    program: Program, model_path: str, executor: Executor | None = None, var_list: Sequence[Variable] | None = None
) -> None:
    """Restore what `save` wrote, for all persistables or those in `var_list`. On an error, nothing changes."""
    program, prefix = as_program(program), _prefix(model_path)
    wanted = program.persistables() if var_list is None else [resolved(program, each) for each in var_list]
    state = _read(prefix + ".pdparams")
    if any(each.name not in state and not each.is_parameter for each in wanted):
        state |= _read(prefix + ".pdopt")
    if missing := [each.name for each in wanted if each.name not in state]:
        raise AssertionError(f"The checkpoint {prefix!r} has no value for {', '.join(missing)}.")
    program._assign({each.name: state[each.name] for each in wanted}, global_scope())


def load_program_state(model_path: str, var_list: Sequence[Variable] | None = None) -> dict[str, np.ndarray]:
    """What `save` wrote, as arrays by variable name."""
    prefix = _prefix(model_path)
    state = _read(prefix + ".pdparams") | (_read(prefix + ".pdopt") if os.path.exists(prefix + ".pdopt") else {})
    return state if var_list is None else {each.name: state[each.name] for each in var_list}


def set_program_state(program: Program, state_dict: Mapping[str, Any]) -> None:
    """Set the Program's persistables in the global scope."""
    as_program(program).set_state_dict(state_dict)


def _ends(variables: Any, what: str) -> list[Variable]:
    listed = list(variables) if isinstance(variables, list | tuple) else [variables]
    if not all(isinstance(each, Variable) for each in listed):
        raise ValueError(f"`{what}` must be a Variable or a list of Variables.")
    return listed


def pruned(
    program: Program, feeds: Sequence[Variable], fetches: Sequence[Variable], effects: bool, whole: bool = False
) -> Program:
    """The part of a Program that computes `fetches` from `feeds`; or with `whole`, all that follows the feeds."""
    outline, fed = Block(program, 0, None), {each.name for each in feeds}
    outline.ops, outline.results = needed(program.global_block().ops, fetches, effects, fed), list(fetches)
    unfed = [each.name for each in outline.free_variables() if not each.persistable and each.name not in fed]
    if unfed:
        raise ValueError(
            f"The outputs also depend on {', '.join(f'`{n}`' for n in unfed)}, which is not an input."
        )
    if whole:
        ops = program.global_block().ops
        outline.ops = [op for op in ops if fed.isdisjoint(op.output_arg_names) or op in outline.ops]
    part = program._copy(outline.ops, [*feeds, *fetches], for_test=False)
    part.feeds, part.fetches = transformed(lambda each: part._variables[each.name], [list(feeds), list(fetches)])
    for each in part.feeds:
        each.is_data = True
    return part


def normalize_program(program: Program, feed_vars: Any, fetch_vars: Any, **kwargs: Any) -> Program:
    """A copy for inference: it runs as in `eval()`, and holds only what `fetch_vars` need.

    With `skip_prune_program=True` it keeps the other ops of the forward pass too.
    """
    if not isinstance(program, Program):
        raise TypeError(f"Expected a Program, got {type(program).__name__}.")
    test = program.clone(for_test=True)
    feeds, fetches = _ends(feed_vars, "feed_vars"), _ends(fetch_vars, "fetch_vars")
    feeds, fetches = [resolved(test, each) for each in feeds], [resolved(test, each) for each in fetches]
    return pruned(test, feeds, fetches, effects=False, whole=bool(kwargs.get("skip_prune_program")))


def _graph(feed_vars: Any, fetch_vars: Any, options: dict[str, Any]) -> Graph:
    owner = next((each.block.program for each in variables_in(fetch_vars)), None)
    whole = bool(options.get("skip_prune_program"))
    program = as_program(options.get("program") or owner)
    program = normalize_program(program, feed_vars, fetch_vars, skip_prune_program=whole)
    return _files.in_op_set(program, program.state_dict(), whole)


def save_inference_model(
    path_prefix: str, feed_vars: Any, fetch_vars: Any, executor: Executor, **kwargs: Any
) -> None:
    """Write the normalized Program to `<path_prefix>.json` and its weights to `<path_prefix>.pdiparams`."""
    prefix, separately = _files.checked_prefix(path_prefix), bool(kwargs.get("separate_parameters"))
    _files.write_model(prefix, _graph(feed_vars, fetch_vars, kwargs), separately)


def load_inference_model(path_prefix: str | None, executor: Executor, **kwargs: Any) -> list[Any]:
    """`[program, feed names, fetch variables]` of a saved model, whose weights go into the global scope.

    With no prefix, `model_filename` and `params_filename` are the bytes of the two files.

    Args:
        path_prefix: The files' path without a suffix.
        executor: Not used.
        kwargs: `model_filename` and `params_filename`, for files with other names.

    Example:
        >>> import tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     paddle.jit.save(paddle.nn.ReLU(), f"{folder}/net", [paddle.static.InputSpec([4], name="x")])
        ...     program, feeds, fetches = paddle.static.load_inference_model(f"{folder}/net", None)
        >>> feeds
        ['x']
    """
    if unknown := kwargs.keys() - {"model_filename", "params_filename"}:
        raise ValueError(f"load_inference_model has no option {sorted(unknown)}.")
    if path_prefix is None:
        program = deserialize_program(kwargs["model_filename"])
        weights = _files.weights_from(program, kwargs.get("params_filename") or b"")
    else:
        program, weights = _files.read_model(path_prefix, **kwargs)
    program._assign(weights, global_scope())
    return [program, [each.name for each in program.feeds], list(program.fetches)]


def serialize_program(feed_vars: Any, fetch_vars: Any, **kwargs: Any) -> bytes:
    """The graph that `save_inference_model` would write."""
    return pir_writer.dumps(_graph(feed_vars, fetch_vars, kwargs))


def serialize_persistables(feed_vars: Any, fetch_vars: Any, executor: Executor, **kwargs: Any) -> bytes:
    """The weights that `save_inference_model` would write."""
    stream = io.BytesIO()
    _files.write_records(_graph(feed_vars, fetch_vars, kwargs), stream)
    return stream.getvalue()


def _checked_bytes(data: Any) -> bytes:
    if not isinstance(data, bytes):
        raise ValueError(f"Expected bytes, got {type(data).__name__}.")
    return data


def deserialize_program(data: bytes) -> Program:
    return _files.program_from(_checked_bytes(data))


def deserialize_persistables(program: Program, data: bytes, executor: Executor) -> None:
    """Put the weights from `serialize_persistables` into the global scope."""
    program = as_program(program)
    program._assign(_files.weights_from(program, _checked_bytes(data)), global_scope())


def save_to_file(path: str, content: bytes) -> None:
    _files.write_bytes(os.fspath(path), _checked_bytes(content))


def load_from_file(path: str) -> bytes:
    return Path(path).read_bytes()
