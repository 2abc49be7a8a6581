"""Predictors: handles around a model that their clones share."""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from .._core.access import value_of
from .._core.base import tracebacks
from .._core.dispatch import mutation
from .._core.ir.value import Value
from .._core.tensor import Tensor as EagerTensor
from .._core.tensor import wrap
from ..static._program import Operation, fits, leaves
from ._config import Config
from ._handle import Tensor
from ._model import Model
from ._stepping import intercepted

_Hook: TypeAlias = Callable[[str, str, EagerTensor], None]


def _found(handles: dict[str, Tensor], name: str, what: str) -> Tensor:
    if name not in handles:
        raise RuntimeError(f"(PreconditionNotMet) The model has no {what} named {name!r}; it has {list(handles)}.")
    return handles[name]


class Predictor:
    """Runs an exported model. Give each thread its own `clone()`, or use `run(inputs)`, which keeps no state."""

    def __init__(self, config: Config) -> None:
        if not isinstance(config, Config):
            raise TypeError(f"A predictor is made from a Config, got {type(config).__name__}.")
        self._model = Model(config)
        self._input_hooks: list[_Hook] = []
        self._output_hooks: list[_Hook] = []
        self._make_handles()

    def _make_handles(self) -> None:
        program = self._model.program
        self._inputs = {each.name: Tensor(each.name, each._kind) for each in program.feeds}
        self._outputs = {
            name: Tensor(name, each._kind) for name, each in zip(self._model.output_names, program.fetches)
        }

    def get_input_names(self) -> list[str]:
        return list(self._inputs)

    def get_output_names(self) -> list[str]:
        return list(self._model.output_names)

    def get_input_handle(self, name: str) -> Tensor:
        return _found(self._inputs, name, "input")

    def get_output_handle(self, name: str) -> Tensor:
        return _found(self._outputs, name, "output")

    @tracebacks.hiding
    def run(self, inputs: Sequence[EagerTensor] | None = None) -> list[EagerTensor] | None:
        """Run from the input handles to the output handles; or on a list of tensors, and return the outputs."""
        if inputs is not None:
            results = [wrap(each) for each in self._run(self._values_of(inputs))]
            for each in results:
                mutation.move(each, self._model.place)
            return results
        outputs = self._run([each._current() for each in self._inputs.values()])
        for name, value in zip(self._model.output_names, outputs):
            self._outputs[name]._hold(value)
        return None

    def _values_of(self, inputs: Sequence[EagerTensor]) -> list[Value]:
        if not isinstance(inputs, list | tuple) or not all(isinstance(each, EagerTensor) for each in inputs):
            raise TypeError(f"run takes a list of paddle.Tensor, one for each of {list(self._inputs)}.")
        if len(inputs) != len(self._inputs):
            raise ValueError(
                f"(InvalidArgument) The model takes {list(self._inputs)}, but run got {len(inputs)} tensors."
            )
        by_name = {each._name: each for each in inputs}
        if (
            by_name.keys() == self._inputs.keys()
        ):  # as in Paddle, tensors that carry the names may come in any order
            inputs = [by_name[name] for name in self._inputs]
        return [value_of(each) for each in inputs]

    def _run(self, given: Sequence[Value | None]) -> list[Value]:
        inputs, misfits = [], []
        for feed, value in zip(self._model.program.feeds, given):
            if value is None:
                raise ValueError(
                    f"(InvalidArgument) The input `{feed.name}` has no value. Call copy_from_cpu first."
                )
            if value.dtype != feed._kind or not fits(feed._sizes, value.shape):
                misfits.append(
                    f"The input `{feed.name}` must be {feed._kind.name}{list(feed._sizes)}, "
                    f"got {value.dtype.name}{list(value.shape)}."
                )
                # Paddle checks no sizes, and many models that were exported for one size run on others.
                if value.dtype != feed._kind or len(value.shape) != len(feed._sizes):
                    raise ValueError(f"(InvalidArgument) {misfits[-1]}")
            value.get()
            inputs.append(value)
        try:
            if self._input_hooks or self._output_hooks:
                runner = self._model.runner
                return runner.replay(intercepted(runner.program, self._hooked), inputs)
            return self._model.run(inputs)
        except ValueError as error:
            if misfits:
                raise ValueError(f"(InvalidArgument) {' '.join(misfits)}") from error
            shown = (
                f"`{name}` {value.dtype.name}{list(value.shape)}" for name, value in zip(self._inputs, inputs)
            )
            error.add_note(f"The predictor's inputs were {', '.join(shown)}.")
            raise

    def _hooked(self, op: Operation, /, *args: Any, **kwargs: Any) -> Any:
        def report(hooks: list[_Hook], variables: Sequence[Any], values: Any) -> None:
            for variable, value in zip(variables, leaves(values)):
                for hook in hooks if isinstance(variable, EagerTensor) and isinstance(value, EagerTensor) else ():
                    hook(op.type, variable.name, value)

        report(self._input_hooks, leaves([op.args, op.kwargs]), [args, kwargs])
        result = op.function(*args, **kwargs)
        report(self._output_hooks, op.outputs, result)
        return result

    def register_input_hook(self, hook: _Hook) -> None:
        """Call `hook(op_type, name, tensor)` for each input of each op. The model then runs op by op."""
        self._input_hooks.append(hook)

    def register_output_hook(self, hook: _Hook) -> None:
        """Call `hook(op_type, name, tensor)` for each output of each op. The model then runs op by op."""
        self._output_hooks.append(hook)

    def clone(self) -> Predictor:
        """A predictor with its own handles, which shares this one's weights and compiled programs."""
        twin = copy.copy(self)
        twin._input_hooks, twin._output_hooks = list(self._input_hooks), list(self._output_hooks)
        twin._make_handles()
        return twin

    def clear_intermediate_tensor(self) -> None:
        """Does nothing: a run keeps no intermediate values."""

    def try_shrink_memory(self) -> int:
        """The bytes freed, which is 0: a run keeps no intermediate values, and compiled programs are bounded."""
        return 0


def create_predictor(config: Config) -> Predictor:
    """Load and prepare the model that `config` names.

    Args:
        config: An `inference.Config`. Feed the predictor through `get_input_handle`, or pass `run` a list of
            tensors.

    Example:
        >>> import tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     paddle.jit.save(paddle.nn.Linear(4, 2), f"{folder}/net", [paddle.static.InputSpec([None, 4])])
        ...     config = paddle.inference.Config(f"{folder}/net.json", f"{folder}/net.pdiparams")
        ...     paddle.inference.create_predictor(config).run([paddle.ones([3, 4])])[0].shape
        paddle.Size([3, 2])
    """
    return Predictor(config)


class PredictorPool:
    """`size` predictors of one model, one for each thread."""

    def __init__(self, config: Config, size: int) -> None:
        if size < 1:
            raise ValueError(f"(InvalidArgument) A pool needs at least one predictor, got size={size}.")
        first = Predictor(config)
        self._predictors = [first, *(first.clone() for _ in range(size - 1))]

    def retrieve(self, index: int) -> Predictor:
        if not 0 <= index < len(self._predictors):
            raise ValueError(
                f"(InvalidArgument) The pool has {len(self._predictors)} predictors, got index {index}."
            )
        return self._predictors[index]
