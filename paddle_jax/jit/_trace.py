"""One captured call of a function, and how to repeat it as a single op."""

from __future__ import annotations

import gc
from collections.abc import Callable, Sequence
from types import MethodType
from typing import Any, NamedTuple

import numpy as np

from .._core.access import is_stopped, keep_gradient, kept_gradient, storage_of, unwatched_value, value_of, view_of
from .._core.autograd.backward import gradient_of
from .._core.dispatch import mutation
from .._core.dispatch.convert import from_host
from .._core.ir.value import Zeros
from .._core.runtime import tape
from .._core.runtime.grad_mode import grad_mode
from .._core.tensor import Cut, Tensor, snapshot, wrap
from .._core.tracing.capture import Capture, GradientUse, Input, Untraceable
from .._core.tracing.region import Region, apply_region
from .._nests import children, rebuilt, tensor_leaves
from ._reach import Reach

_CONSTANTS = (bool, int, float, complex, str, bytes, type(None), np.generic, type)


class _Source(NamedTuple):
    """Where a tensor is found on each call: an argument, a fixed tensor, or the `.grad` of either."""

    position: int | None
    tensor: Tensor | None
    is_gradient: bool = False

    def find(self, arguments: Sequence[Tensor]) -> Any:
        tensor: Any = self.tensor if self.position is None else arguments[self.position]
        return kept_gradient(tensor) if self.is_gradient else tensor


class _Output(NamedTuple):
    position: int


class _View(NamedTuple):
    """An output that shares writes with another tensor of the call, and how it is cut from that."""

    position: int
    source: _Source | _Output
    cuts: list[Cut]
    shares_history: bool

    def attach(self, arguments: Sequence[Tensor], outputs: Sequence[Tensor]) -> None:
        view, source = outputs[self.position], _filled(self.source, arguments, outputs)
        with grad_mode(self.shares_history):
            for cut in self.cuts:
                mutation.as_view(source, view, *cut[:2], strides=cut.strides, keeps_order=cut.keeps_order)
                source = view


def _cuts(tensor: Tensor) -> list[Cut]:
    return [] if (view := view_of(tensor)) is None else view.cut.chain()


def _has_more_than_a_value(tensor: Tensor) -> bool:
    return (tensor.is_leaf and not is_stopped(tensor)) or any(name[0] != "_" for name in vars(tensor))


def _gradient_state(owner: Tensor) -> str:
    gradient = kept_gradient(owner)
    return "none" if gradient is None else "zeros" if type(unwatched_value(gradient)) is Zeros else "set"


def _template(result: Any, locate: Callable[[Tensor], Any], reach: Reach) -> Any:
    """A copy of `result` with its tensors located."""
    if reach.has(result) and not isinstance(result, Tensor):
        return _Source(None, result)
    items = children(result)
    if items is not None:
        return rebuilt(result, [_template(item, locate, reach) for item in items])
    if isinstance(result, Tensor):
        return locate(result)
    if not isinstance(result, _CONSTANTS) and not type(result).__module__.startswith("paddle_jax."):
        raise Untraceable(f"a result of type {type(result).__name__}, which cannot be built again")
    return result


def _filled(template: Any, arguments: Sequence[Tensor], outputs: Sequence[Tensor]) -> Any:
    if type(template) is _Source:
        return template.find(arguments)
    if type(template) is _Output:
        return outputs[template.position]
    items = children(template)
    return template if items is None else rebuilt(template, [_filled(item, arguments, outputs) for item in items])


class Trace:
    """Build it while `capture` is still current, right after the call returned `result`."""

    def __init__(self, name: str, capture: Capture, arguments: list[Tensor], result: Any, reach: Reach) -> None:
        self._assumed = reach.assumptions
        self._positions = {id(each): position for position, each in enumerate(arguments)}
        self._owners = {id(use.gradient): use.owner for use in capture.gradients.values()}
        outputs: list[Tensor] = []

        def output(tensor: Tensor) -> _Output:
            if not any(tensor is each for each in outputs):
                outputs.append(tensor)
            return _Output(next(i for i, each in enumerate(outputs) if each is tensor))

        self._result = _template(
            result, lambda each: self._source(each) if capture.is_outside(each) else output(each), reach
        )
        if any(map(_has_more_than_a_value, outputs)):
            raise Untraceable("a result that is a new leaf, or has attributes of its own")
        self._views = self._find_views(capture, outputs.copy(), output)
        self._gradients = [self._gradient_change(use, output) for use in capture.gradients.values()]
        self._writes = [
            self._write(each, output) for each in capture.written() if id(each.tensor) not in self._owners
        ]
        region = Region(capture, outputs)
        self._inputs = [self._source(each) for each in capture.outside_tensors()]
        self._expected = [
            (None if source.is_gradient else source.tensor, source, *kind[:2], each.before.stop)
            for source, kind, each in zip(self._inputs, region.types, capture.inputs.values())
        ]
        self._stops = [is_stopped(each) for each in arguments]
        # Read as an argument and under another name too, the two uses cannot be told apart.
        self._pinned = [(i, each) for i, each in enumerate(arguments) if reach.has(each)]
        self._conditions = capture.conditions
        self._effects = [effect.run for effect in capture.effects]
        self._kernel, self._reach, self._checks = region.kernel(name), region.reach, region.checks
        recording = tape.state.tape.recording
        self._ends_step, self._ends_backward = recording.step_ended, recording.backward_ended
        del self._positions, self._owners

    def _source(self, tensor: Tensor) -> _Source:
        if id(tensor) in self._owners:
            return self._source(self._owners[id(tensor)])._replace(is_gradient=True)
        position = self._positions.get(id(tensor))
        return _Source(position, tensor if position is None else None)

    def _find_views(
        self, capture: Capture, returned: list[Tensor], output: Callable[[Tensor], _Output]
    ) -> list[_View]:
        views = []
        for tensor in returned:
            if (view := view_of(tensor)) is None:
                continue
            cuts, base = _cuts(tensor), tensor._base(view)
            sharing = [each for each in capture.outside_tensors() if storage_of(each) is storage_of(tensor)]
            origins = [each for each in sharing if (own.cut in cuts if (own := view_of(each)) else each is base)]
            source: _Source | _Output
            if origins:
                origin = max(origins, key=lambda each: len(_cuts(each)))
                source, cuts = self._source(origin), cuts[len(_cuts(origin)) :]
            elif sharing or capture.is_outside(base):
                raise Untraceable("a result that shares memory with a tensor from outside")
            elif tensor.is_contiguous() and sum(storage_of(each) is storage_of(tensor) for each in returned) == 1:
                continue  # nothing can tell it from a copy
            else:
                source = output(base)
            if any(isinstance(cut.take, MethodType) for cut in cuts):  # it holds this call's index
                raise Untraceable("a result that is a view at a position given by a tensor")
            views.append(_View(output(tensor).position, source, cuts, view.shares_history))
        return views

    def _write(self, each: Input, output: Callable[[Tensor], _Output]) -> tuple[_Source, int, bool]:
        is_op = storage_of(each.tensor).version != each.before.contents.get("version", 0)
        keeps_history = is_op and not each.tensor.is_leaf
        written = snapshot(each.tensor) if keeps_history else wrap(value_of(each.tensor))
        return self._source(each.tensor), output(written).position, keeps_history

    def _gradient_change(self, use: GradientUse, output: Callable[[Tensor], _Output]) -> tuple[_Source, Any, Any]:
        """The owner, the states that its gradient may be in before the call, and what it is afterwards."""
        before = "none" if use.value is None else "zeros" if type(use.value) is Zeros else "set"
        after, gradient = _gradient_state(use.owner), kept_gradient(use.owner)
        untouched = gradient is use.gradient and (gradient is None or unwatched_value(gradient) is use.value)
        allowed = {"none", "zeros", "set"} if use.replaced else {"set"} if before == "set" else {"none", "zeros"}
        if not use.accumulated:  # an optimizer skips a missing gradient, but steps on zeros
            allowed &= {"none"} if before == "none" else {"zeros", "set"}
        if untouched and not use.replaced and not use.accumulated:
            return self._source(use.owner), allowed, None
        return (
            self._source(use.owner),
            allowed,
            output(gradient) if gradient is not None and after == "set" else after,
        )

    def applies_to(self, arguments: Sequence[Tensor]) -> bool:
        if not self._assumed.hold() or not all(holds() for holds in self._conditions):
            return False
        if any(arguments[position] is not each for position, each in self._pinned):
            return False
        for owner, allowed, _ in self._gradients:
            gradient_of(tensor := owner.find(arguments))
            if _gradient_state(tensor) not in allowed:
                return False
        for fixed, source, shape, dtype, stop in self._expected:
            tensor = source.find(arguments) if fixed is None else fixed
            value = value_of(tensor)
            is_changed = is_stopped(tensor) != stop and source.position is None
            if is_changed or value.shape != shape or value.dtype != dtype:
                return False
        return True

    def writes_shared_memory(self, arguments: Sequence[Tensor]) -> bool:
        if not self._writes:
            return False
        storages = [id(storage_of(source.find(arguments))) for source in self._inputs]
        if len(set(storages)) == len(storages):
            return False
        return any(storages.count(id(storage_of(target.find(arguments)))) > 1 for target, _, _ in self._writes)

    def repeat(self, arguments: Sequence[Tensor]) -> Any:
        tape.flush_ended_step()
        for argument, stop in zip(arguments, self._stops):
            argument.stop_gradient = stop
        inputs = [source.find(arguments) for source in self._inputs]
        inputs += [from_host(array) for run in self._effects for array in run()]
        outputs = apply_region(self._kernel, inputs, self._reach, self._checks) if self._kernel.outputs else []
        for target, position, keeps_history in self._writes:
            (mutation.write if keeps_history else mutation.assign)(target.find(arguments), outputs[position])
        for source, _, after in self._gradients:
            if after is not None:
                _set_gradient(source.find(arguments), outputs[after.position] if type(after) is _Output else after)
        for view in self._views:
            view.attach(arguments, outputs)
        if self._ends_step:
            tape.end_step()
        tape.state.tape.recording.backward_ended |= self._ends_backward
        return _filled(self._result, arguments, outputs)


def _set_gradient(owner: Tensor, after: Any) -> None:
    if after is not None and not isinstance(after, str):
        owner.grad = after
    elif after == "none":
        keep_gradient(owner, None)
    else:
        if kept_gradient(owner) is None:
            keep_gradient(owner, wrap(value_of(owner)))
        owner.clear_gradient()


def leaves_tensors(capture: Capture, result: Any) -> bool:
    """A tensor that the call stored in an attribute or a list would be missing on a repeat."""
    gradients = [(kept_gradient(use.owner), use.gradient) for use in capture.gradients.values()]
    expected = tensor_leaves((result, gradients))
    expected += [view.base for view in map(view_of, expected) if view is not None]
    known = set(map(id, expected))

    def strays() -> bool:
        return any(key not in known and reference() is not None for key, reference in capture.born.items())

    return strays() and (gc.collect(), strays())[1]
