"""`jit.load`: a saved Program as a Layer."""

from __future__ import annotations

import functools
import os
from collections.abc import Mapping
from typing import Any

from .._core.access import is_stopped, value_of
from .._core.base import names, tracebacks
from .._core.dispatch import staging
from .._core.dispatch.convert import as_tensor
from .._core.tensor import Tensor, wrap
from ..nn import Layer
from ..nn._parameter import Parameter
from ..utils import flatten
from . import _files
from ._input_spec import InputSpec
from ._program import Program, set_training
from ._replay import check_feed, replay


class TranslatedLayer(Layer):
    """A loaded model. It starts in `eval()` mode, and trains like any Layer after `train()`."""

    def __init__(self, programs: Mapping[str, Program], persistable_vars: Mapping[str, Tensor]) -> None:
        super().__init__()
        self._programs, self._training_programs = dict(programs), dict[str, Program]()
        # Variable name -> attribute name.
        self._keys: dict[str, str] = {}
        declared = {each.name: each for program in programs.values() for each in program.persistables()}
        for name, tensor in sorted(persistable_vars.items(), key=lambda item: item[0]):
            if declared[name].is_parameter:
                key = self._keys[name] = f"param_{len(self._parameters)}"
                self.add_parameter(
                    key, Parameter(tensor, name=names.generate(name), trainable=not is_stopped(declared[name]))
                )
            else:
                key, buffer = self._keys.setdefault(name, f"buffer_{len(self._buffers)}"), wrap(value_of(tensor))
                buffer.name, buffer.persistable = name, True
                self.register_buffer(key, buffer)
        self.eval()

    def __getattr__(self, name: str) -> Any:
        if name in vars(self).get("_programs", ()):
            return functools.partial(self._run, name)
        return super().__getattr__(name)

    def program(self, method_name: str = "forward") -> Program:
        if method_name not in self._programs:
            raise ValueError(f"The loaded model has no method {method_name!r}; it has {list(self._programs)}.")
        return self._programs[method_name]

    def _input_spec(self, method_name: str = "forward") -> list[InputSpec]:
        return [InputSpec(list(each._sizes), each.dtype, each.name) for each in self.program(method_name).feeds]

    def _output_spec(self, method_name: str = "forward") -> list[InputSpec]:
        return [InputSpec(list(each._sizes), each.dtype, each.name) for each in self.program(method_name).fetches]

    def _for_mode(self, method: str) -> Program:
        if not self.training:
            return self.program(method)
        if method not in self._training_programs:
            program = self._training_programs[method] = self.program(method).clone()
            for op in (op for block in program.blocks for op in block.ops):
                set_training(op, True)
        return self._training_programs[method]

    def _run(self, method: str, /, *inputs: Any, **named: Any) -> Any:
        program = self._for_mode(method)
        given, wanted = (
            [each for each in flatten(inputs) if each is not None],
            [each.name for each in program.feeds],
        )
        if len(given) > len(wanted) or set(wanted[len(given) :]) != named.keys():
            raise ValueError(
                f"The loaded model takes the inputs {wanted}; got {len(given)} and the names {list(named)}."
            )
        feeds = {name: as_tensor(each) for name, each in (dict(zip(wanted, given)) | named).items()}
        tables = self._parameters | self._buffers
        weights = {name: tables[key] for name, key in self._keys.items()}
        if (stager := staging.stager()) is not None:
            results = stager.inline(program, feeds | weights)
        else:
            for variable in program.feeds:
                check_feed(variable, feeds[variable.name], any_size=True)
            results = [as_tensor(each) for each in replay(program, feeds, weights)]
        return results[0] if len(results) == 1 else results

    def forward(self, *inputs: Any, **named: Any) -> Any:
        return self._run("forward", *inputs, **named)


@tracebacks.hiding
def load(path: str, **configs: Any) -> TranslatedLayer:
    """The model that `jit.save` or `static.save_inference_model` wrote, here or in Paddle, as a Layer."""
    if unknown := configs.keys() - {"model_filename", "params_filename"}:
        raise ValueError(f"jit.load has no option {sorted(unknown)}; it takes model_filename and params_filename.")
    forward, weights = _files.read_model(path, **configs)
    programs = {"forward": forward}
    for method in forward.signature.get("methods", ()):
        if isinstance(method, str) and method.isidentifier():
            programs[method], more = _files.read_model(f"{os.fspath(path)}.{method}")
            weights = weights | more
    with staging.suspended():
        return TranslatedLayer(programs, weights)
