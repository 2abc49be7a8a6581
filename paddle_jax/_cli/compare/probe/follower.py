"""Our side. It compares each value with real Paddle's and then goes on with Paddle's, so no rounding builds up."""

from __future__ import annotations

import collections
import contextlib
import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, NoReturn

import numpy as np

from paddle_jax._core.access import storage_of, view_of
from paddle_jax._core.dispatch import mutation
from paddle_jax._core.dispatch.convert import to_value
from paddle_jax._core.ir.value import Value
from paddle_jax._core.tensor import wrap

from . import rounding
from .inbox import Inbox
from .points import Item, Point
from .wire import Array, Kind, Message, array_of

_MOST_EXPECTED = 50_000
# The rounding of a result is taken to be at least that of this share of what it was made from.
_CANCELLING = 0.05
# An update is not known more closely than the last few bits of its weight.
_WEIGHT_BITS = 4 * float(np.finfo(np.float32).eps)
# A smaller one may be all rounding.
_RUNNING_MEAN = 0.01


class _Passage(NamedTuple):
    """Where a tensor whose gradient may come was seen, and all the Layers that have taken it."""

    point: Point
    takers: list[Point]
    # False once a gradient with a history has passed. How the next derivative divides between an op's input and
    # its output is then a matter of how the first one was written, and only the sum must agree.
    is_comparable: bool = True


class Follower:
    def __init__(
        self, paddle: Any, pipe: int, stop: Callable[[], NoReturn], tolerance: float, note: dict[str, Any]
    ) -> None:
        self._paddle, self._inbox, self._stop, self._tolerance = paddle, Inbox(pipe), stop, tolerance
        self._note = note
        self._counts = note["counts"] = collections.Counter[str]()
        self._expected: collections.OrderedDict[str, _Passage] = collections.OrderedDict()
        self._gradients: dict[str, Message] = {}
        self._checks_gradients = True
        # What to report of the gradients that differ, by their places in Paddle's order.
        self._wrong: dict[int, tuple[str, str, str]] = {}
        # The sum and the number of the magnitudes last compared, and the norm of each Layer's output's gradient.
        self._latest, self._norms = (0.0, 1), collections.defaultdict[str, float](float)
        self._origins: dict[str, np.ndarray] = {}

    def count(self, what: str) -> None:
        self._counts[what] += 1

    def _report(self, what: str, how: str, line: str) -> None:
        found = {"what": what, "how": how, "line": line, "step": self._counts["updates"] + 1}
        self._note.setdefault("difference", found)

    def _stop_if_reported(self) -> None:
        if "difference" in self._note:
            self._stop()

    @contextlib.contextmanager
    def _listening(self) -> Iterator[None]:
        try:
            yield
        except EOFError:
            self._note["paddle_ended"] = True
            self._stop()

    def _message_for(self, point: Point) -> Message | None:
        with self._listening():
            if point.kind is Kind.READ:
                return self._inbox.next_read(point.key)
            if point.kind is Kind.OUTPUT:
                return self._inbox.closing(point.key)
            if point.closing is not None:
                return self._inbox.inside(point.key, point.closing)
            message = self._inbox.next_in_order()
        if message.key != point.key:
            self._report("the path that the script takes", f"here {point.doing}; in Paddle {message.doing}", "")
            self._stop()
        return message

    def finish(self) -> None:
        with self._listening():
            message = self._inbox.next_in_order()
        if message.key:
            self._report("the path that the script takes", f"here it ends; in Paddle {message.doing}", "")

    def meet(self, point: Point, items: dict[str, Item]) -> int | None:
        self._stop_if_reported()
        message = self._message_for(point)
        if message is None:
            return None
        ours = {name: e.tensor if e.tensor is None else array_of(e.tensor) for name, e in items.items()}
        if point.kind in (Kind.INPUT, Kind.OUTPUT) and _layout(ours) != _layout(message.arrays):
            if point.kind is Kind.INPUT and not point.is_users:
                return None
            if ours.keys() != message.arrays.keys():
                how = f"{len(ours)} tensor(s) here and {len(message.arrays)} in Paddle"
                self._report(_described(point, ""), how, point.line)
        for name in filter(message.arrays.__contains__, items):
            self._settle(point, name, items[name], ours[name], message.arrays[name])
            self._stop_if_reported()
        self._stop_if_reported()
        if point.kind in (Kind.INPUT, Kind.OUTPUT) and (first := next(iter(message.arrays.values()), None)):
            self._remember(first)
        self._counts["updates"] += point.kind is Kind.UPDATE
        return message.number

    def _settle(self, point: Point, name: str, item: Item, ours: Array | None, theirs: Array | None) -> None:
        if ours is None or theirs is None:
            if (given := ours or theirs) and given.elements.any():
                self._report(_described(point, item.label), _only(here=ours is not None), point.line)
            return
        is_same = ours.dtype == theirs.dtype and np.array_equal(ours.elements, theirs.elements)
        is_given = point.kind in (Kind.GIVEN, Kind.BATCH) and ours.dtype == theirs.dtype
        if is_given or (point.kind is Kind.GRADIENT and not self._checks_gradients):
            self._counts["other batches"] += point.kind is Kind.BATCH and not is_same
        else:
            self.count(point.kind.value)
            origin = self._origins.pop(name, None) if point.kind is Kind.UPDATE else None
            if is_same:
                return
            floor = self._floor(point, item.label, theirs.elements)
            if origin is not None and item.tensor.stop_gradient:  # the forward pass moved it, not the optimizer
                origin, floor = None, _RUNNING_MEAN
            if how := rounding.difference(ours, theirs, self._tolerance, floor, origin):
                return self._report(_described(point, item.label), how, point.line)
        if is_same:
            return
        value = _value_like(item.tensor, theirs)
        if is_given or point.kind in (Kind.WEIGHTS, Kind.UPDATE):
            mutation.overwrite(item.tensor, wrap(value))
        else:  # not as a write, which would cut its views again and give them new histories
            (view_of(item.tensor) or storage_of(item.tensor)).value = value

    def _remember(self, array: Array) -> None:
        sizes = rounding.magnitudes(array.elements) if array.elements.dtype.kind in "fc" else np.zeros(0)
        self._latest = float(sizes.sum()), sizes.size

    def _cancelling(self, elements: np.ndarray) -> float:
        total, count = self._latest
        return _CANCELLING * total / max(count, elements.size, 1)

    def _floor(self, point: Point, label: str, elements: np.ndarray) -> float:
        if point.kind in (Kind.READ, Kind.LOSS):  # nothing is known of how it was made
            return 1.0
        if point.kind is Kind.UPDATE:
            return rounding.typical(elements) * _WEIGHT_BITS / self._tolerance
        if point.kind is Kind.WEIGHTS:
            return _RUNNING_MEAN
        if point.kind is Kind.GRADIENT and point.subject != "paddle.grad":
            # A bias sums its layer's gradient, and before a normalisation that sum is zero.
            while label and label not in self._norms:
                label = label.rpartition(".")[0]
            return self._norms.get(label, 0.0) / math.sqrt(elements.size or 1)
        return self._cancelling(elements)

    def start_update(self, parameters: dict[str, Item]) -> None:
        self._origins = {name: array_of(each.tensor).elements for name, each in parameters.items()}

    def expect_gradient(self, name: str, point: Point, tensor: Any) -> None:
        takers = vars(tensor).setdefault("_taken_by", [])
        if point.kind is Kind.INPUT:
            takers[:] = [*takers[-63:], point]
        self._expected[name] = _Passage(point, takers)
        if len(self._expected) > _MOST_EXPECTED:
            self._expected.popitem(last=False)

    def start_backward(self, point: Point, is_checked: bool) -> None:
        with self._listening():
            self._gradients = self._inbox.gradients(point.key)
        self._checks_gradients, self._latest = is_checked, (0.0, 1)
        self._counts["unchecked passes"] += not is_checked
        self._norms.clear()

    def pass_gradient(self, point: Point, name: str, gradient: Any) -> Any:
        message, passage = self._gradients.pop(name, None), self._expected.get(name)
        if message is None or passage is None or (theirs := message.arrays[""]) is None:
            return None
        if self._checks_gradients and passage.is_comparable and not self._wrong:
            self.count(Kind.GRADIENT.value)
            floor = self._cancelling(theirs.elements)
            if how := rounding.difference(array_of(gradient), theirs, self._tolerance, floor):
                self._wrong[message.number] = _blamed(passage, how)
        self._remember(theirs)
        if passage.point.kind is Kind.OUTPUT:
            norm = rounding.typical(theirs.elements) * math.sqrt(theirs.elements.size)
            self._norms[passage.point.subject.partition(" (")[0]] += norm
        if self._paddle.is_grad_enabled():
            self._expected[name] = passage = passage._replace(is_comparable=False)
        may_replace = passage.is_comparable and list(theirs.elements.shape) == gradient.shape
        return wrap(_value_like(gradient, theirs)) if may_replace else None

    def end_backward(self, point: Point, is_whole: bool) -> None:
        for name, message in self._gradients.items() if is_whole else ():
            passage, theirs = self._expected.get(name), message.arrays[""]
            if passage and passage.is_comparable and theirs and theirs.elements.any():
                self._wrong[message.number] = _blamed(passage, _only(here=False))
        self._gradients = {}
        if self._wrong:  # a gradient that never came is noticed last, and may be the cause of the others
            self._report(*self._wrong[min(self._wrong)])
        self._stop_if_reported()


def _layout(arrays: dict[str, Array | None]) -> dict[str, object]:
    return {name: each and (each.dtype, each.elements.shape) for name, each in arrays.items()}


def _value_like(tensor: Any, array: Array) -> Value:
    value = to_value(array.elements, storage_of(tensor).value.dtype)
    value.home = tensor.place
    return value


def _only(here: bool) -> str:
    return "Paddle gives none" if here else "Paddle gives one, and there is none here"


def _described(point: Point, label: str) -> str:
    if point.kind is Kind.WEIGHTS:
        return f"{label}, as it was set or loaded before this call"
    if point.kind is Kind.UPDATE:
        return f"the update of {label} by {point.subject}"
    if point.kind is Kind.GRADIENT and point.subject != "paddle.grad":
        return f"the gradient of {label}"
    which = f", {label}" if label else ""
    if point.kind is Kind.INPUT:
        return f"the input of {point.subject}{which}, as computed {_code_of(point)} since the Layer before"
    if point.kind is Kind.READ:
        return "a value that the script reads, as computed since the last Layer"
    if point.kind is Kind.LOSS:
        return f"what {point.subject} is called on{which}, as computed since the last Layer"
    return f"the {point.kind.value} of {point.subject}{which}"


def _code_of(point: Point) -> str:
    return f"in {point.caller}" if point.caller else "by the script"


def _blamed(passage: _Passage, how: str) -> tuple[str, str, str]:
    """All later gradients agreed, so the fault lies with whatever used the tensor."""
    callers = {each.caller for each in passage.takers}
    takers = {each.subject: each for each in passage.takers if each.subject not in callers}
    if takers:
        return f"the gradient that {' or '.join(takers)} gives its input", how, next(iter(takers.values())).line
    point = passage.point
    return f"the gradient that reaches {point.subject} from what follows it {_code_of(point)}", how, point.line
