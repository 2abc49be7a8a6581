"""The Executor: checks the feeds, replays a Program on a scope, and reads the fetches."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

import numpy as np

from .._core import dtypes
from .._core.access import is_stopped, set_history, set_stopped, value_of
from .._core.base import tracebacks
from .._core.dispatch import staging
from .._core.dispatch.convert import to_value
from .._core.place import as_place, current_place, visiting
from .._core.runtime.grad_mode import grad_mode
from .._core.runtime.tape import state
from .._core.tensor import Tensor, wrap
from ._program import Operation, Program, leaves
from ._replay import check_feed, plan_for, replay
from ._scope import DenseTensor, Scope, global_scope
from ._stager import default_main_program
from ._variable import Variable


class BuildStrategy:
    """Options for Paddle's graph passes. They are kept and change nothing, since XLA compiles the Program."""

    class ReduceStrategy:
        AllReduce, Reduce = range(2)

    debug_graphviz_path = ""
    reduce_strategy = ReduceStrategy.AllReduce
    memory_optimize: bool | None = None
    enable_inplace = fuse_bn_add_act_ops = True
    build_cinn_pass = enable_addto = enable_auto_fusion = sync_batch_norm = sequential_run = False
    fuse_bn_act_ops = fuse_broadcast_ops = fuse_elewise_add_act_ops = fuse_dot_product_attention = False
    fuse_gemm_epilogue = fuse_relu_depthwise_conv = fuse_all_optimizer_ops = fuse_adamw = fuse_resunit = False
    fused_attention = fused_feedforward = False


class CompiledProgram:
    """A Program with build options. Every Program is compiled, so it runs just as the Program does."""

    def __init__(self, program_or_graph: Program, build_strategy: BuildStrategy | None = None) -> None:
        if not isinstance(program_or_graph, Program):
            raise TypeError(f"CompiledProgram takes a Program, got {type(program_or_graph).__name__}.")
        self._program, self._build_strategy = program_or_graph, build_strategy


def as_program(program: Any) -> Program:
    if isinstance(program, CompiledProgram):
        return program._program
    if not isinstance(program, Program | None):
        raise TypeError(f"Expected a Program, got {type(program).__name__}.")
    return program or default_main_program()


def resolved(program: Program, wanted: Any) -> Variable:
    """The Program's own variable for a name, or for a variable of the Program that it was cloned from."""
    if not isinstance(wanted, Variable | str):
        raise TypeError(f"Expected a Variable or its name, got {type(wanted).__name__}.")
    name = wanted if isinstance(wanted, str) else wanted.name
    found = program._variables.get(name)
    if found is None and isinstance(wanted, Variable) and wanted.persistable:
        return wanted
    if found is None:
        raise ValueError(f"(NotFound) The Program has no variable named `{name}`.")
    if found.block.parent is not None:
        raise ValueError(f"`{name}` was made inside a branch or loop; return it from there to fetch it.")
    return found


def _fed(variable: Variable, given: Any) -> Tensor:
    if isinstance(given, Variable):
        raise TypeError(f"The feed for `{variable.name}` must be an array, got the Variable `{given.name}`.")
    if isinstance(given, Tensor):
        tensor = wrap(value_of(given))
    elif isinstance(given, np.ndarray):
        tensor = wrap(to_value(given, dtypes.UINT16 if given.dtype == variable._kind == dtypes.UINT16 else None))
    else:
        tensor = wrap(to_value(given, variable._kind))
        if not tensor.ndim and variable._sizes in ((1,), (-1,)):
            tensor = wrap(to_value([given], variable._kind))
    check_feed(variable, tensor, any_dtype=True)
    if tensor.dtype != variable.dtype:
        warnings.warn(
            f"`{variable.name}` is {variable.dtype}, but its feed is used as it is: {tensor.dtype}.", stacklevel=5
        )
    set_stopped(tensor, is_stopped(variable))
    return tensor


def _feeds(program: Program, feed: Any) -> dict[str, Tensor]:
    if isinstance(feed, list | tuple) and len(feed) == 1:
        feed = feed[0]
    if not isinstance(feed, Mapping | None):
        raise TypeError(f"feed must be a dict from names to arrays, got {type(feed).__name__}.")
    tensors = {}
    for key, given in (feed or {}).items():
        name = key.name if isinstance(key, Variable) else key
        if name in program._variables:
            tensors[name] = _fed(program._variables[name], given)
        else:
            warnings.warn(f"The Program has no variable named `{name}`, so that feed is not used.", stacklevel=4)
    return tensors


def _dense(tensor: Tensor) -> DenseTensor:
    dense = DenseTensor()
    dense._hold(value_of(tensor))
    return dense


class Executor:
    """Runs Programs. From its second or third run with the same shapes, a run is one compiled call.

    `run(program, feed, fetch_list)` takes arrays by their inputs' names, and returns NumPy arrays.

    Args:
        place: The device to run on; by default the current one.

    Example:
        >>> paddle.enable_static()
        >>> with paddle.static.program_guard(program := paddle.static.Program()):
        ...     y = paddle.static.data("x", [2]) * 2
        >>> paddle.disable_static()
        >>> paddle.static.Executor().run(program, {"x": paddle.ones([2]).numpy()}, [y])
        [array([2., 2.], dtype=float32)]
    """

    def __init__(self, place: Any = None) -> None:
        self._chosen = None if place is None else as_place(place)
        self.place = self._chosen or current_place()

    def close(self) -> None:
        """Nothing to release: an Executor keeps no state."""

    def train_from_dataset(self, *args: Any, **kwargs: Any) -> NoReturn:
        """Raises, as does `infer_from_dataset`."""
        raise NotImplementedError(
            "An Executor does not read a parameter server's Dataset; feed `run` from a paddle.io.DataLoader."
        )

    infer_from_dataset = train_from_dataset

    @tracebacks.hiding
    def run(
        self,
        program: Program | CompiledProgram | None = None,
        feed: Mapping[str, Any] | None = None,
        fetch_list: Sequence[Variable | str] | Variable | str | None = None,
        feed_var_name: str = "feed",
        fetch_var_name: str = "fetch",
        scope: Scope | None = None,
        return_numpy: bool = True,
        use_program_cache: bool = False,
        use_prune: bool = False,
    ) -> list[Any]:
        """Run a Program, and return the values that `fetch_list` has at its end.

        Ops that neither lead to a fetch nor change a persistable are skipped. `use_prune` skips the latter too.
        """
        program, scope = as_program(program), scope or global_scope()
        wanted = [] if fetch_list is None else leaves([fetch_list])
        # The updates that `minimize` returns may be listed; they have no value.
        fetches = [resolved(program, each) for each in wanted if not isinstance(each, Operation)]
        effects = not use_prune or not fetches or len(fetches) < len(wanted)
        with visiting(self._chosen or current_place()), staging.suspended(), grad_mode(False):
            loads = plan_for(program, fetches, effects).loads
            held = [(each, tensor) for each in loads if (tensor := scope.get(each._name)) is not None]
            for variable, tensor in held:
                check_feed(variable, tensor)
                set_stopped(tensor, is_stopped(variable))
            feeds: dict[str, Tensor] = {}
            try:
                feeds = _feeds(program, feed)
                results = replay(program, feeds, scope, fetches, effects)
            except (TypeError, ValueError):
                for name, fed in feeds.items():  # a feed of another dtype is the likely cause
                    check_feed(program._variables[name], fed)
                raise
            finally:
                for _, tensor in held:
                    set_history(tensor, None)
                    set_stopped(tensor, True)
            # Without their history, which would make the flush keep every value that a gradient needs.
            results = [wrap(value_of(each) if isinstance(each, Tensor) else to_value(each)) for each in results]
            state.tape.flush()
            program._has_run = True
            return [each.numpy() if return_numpy else _dense(each) for each in results]
