"""Averages gradients a bucket at a time while backward runs, so that a rank never holds them all whole.

Every rank sends every bucket once and in one order, whichever parameters it used. A term that comes after its
bucket has gone is sent at the end, in a round that the ranks agree on.
"""

from __future__ import annotations

import collections
import contextlib
import functools
import weakref
from collections.abc import Iterable, Iterator, Sequence

from ... import ops
from ..._core.access import dtype_of, history_of, shape_of, value_of
from ..._core.dispatch import interception
from ..._core.dtypes import FLOAT32
from ..._core.ir.value import zeros
from ..._core.runtime.grad_mode import grad_mode
from ..._core.runtime.tape import state
from ..._core.tensor import Leaf, Tensor, wrap
from .._exchange import ReduceOp, reduced
from ._parts import set_gradient, with_gradients
from ._shares import Cut, Owned


def in_buckets(parameters: Iterable[Tensor], most: int) -> collections.deque[list[Tensor]]:
    """Runs of at most `most` elements, or of one parameter."""
    found, size = collections.deque[list[Tensor]]([[]]), 0
    for parameter in parameters:
        if found[-1] and size + parameter.size > most:
            found.append([])
            size = 0
        found[-1].append(parameter)
        size += parameter.size
    return found


def _is_summed_wide(parameter: Tensor) -> bool:
    return hasattr(parameter, "main_grad") or getattr(parameter, "_has_master_grad", False)


class _Pass:
    """The gradients of one backward pass. A parameter's is taken to be complete with its `expected` terms."""

    def __init__(self, shares: Cut | Owned, expected: dict[Tensor, int], bucket_size: int) -> None:
        self._shares, self._expected, self._waiting = shares, expected, in_buckets(expected, bucket_size)
        self.is_streamed = len(self._waiting) > 1
        self._whole, self._own = dict[Tensor, Tensor](), dict[Tensor, Tensor]()
        # How many terms each has had, and when the last came, counting from 1.
        self.terms, self.turns, self._turn = collections.Counter[Tensor](), collections.Counter[Tensor](), 0

    def _add(self, parameter: Tensor, term: Tensor) -> None:
        term = term.astype("float32") if _is_summed_wide(parameter) else wrap(value_of(term))
        self._whole[parameter] = self._whole[parameter] + term if parameter in self._whole else term
        self._turn = self.turns[parameter] = self._turn + 1

    def _taken(self, parameter: Tensor) -> Tensor:
        if parameter in self._whole:
            return self._whole.pop(parameter)
        return wrap(zeros(shape_of(parameter), FLOAT32 if _is_summed_wide(parameter) else dtype_of(parameter)))

    def _send(self, parameters: Sequence[Tensor]) -> None:
        for parameter, share in self._shares.averaged([(each, self._taken(each)) for each in parameters]).items():
            self._own[parameter] = self._own[parameter] + share if parameter in self._own else share

    def take(self, parameter: Tensor, term: Tensor) -> None:
        self._add(parameter, term)
        self.terms[parameter] += 1
        while len(self._waiting) > 1 and all(self.terms[p] >= self._expected[p] for p in self._waiting[0]):
            state.tape.flush()  # first, so that a transfer shares its program with the next bucket's work
            self._send(self._waiting.popleft())

    def finish(self) -> None:
        """Leave each parameter that some rank used with this rank's share."""
        parameters = list(self._expected)
        for parameter, gradient in with_gradients(parameters):  # those with hooks, which must see the whole
            self._add(parameter, gradient)
        if not self.turns:
            return
        while self._waiting:
            self._send(self._waiting.popleft())
        facts = [[self.turns[each] for each in parameters], [each in self._whole for each in parameters]]
        agreed = reduced(ops.to_tensor(facts, "int32"), self._shares.group, ReduceOp.MAX)
        if self.is_streamed or len(self.turns) < len(parameters):  # a read ends the step
            turns, are_late = agreed.tolist()
            self.turns = collections.Counter(dict(zip(parameters, turns)))
            self._send([each for each, is_late in zip(parameters, are_late) if is_late])
        for parameter in parameters:
            set_gradient(parameter, self._own.get(parameter) if self.turns[parameter] else None)


def _offer(stream: weakref.ref[GradientStream], parameter: weakref.ref[Tensor], term: Tensor) -> bool:
    under_way, owner = getattr(stream(), "under_way", None), parameter()
    if under_way is None or owner is None or owner.stop_gradient:
        return False
    with interception.using_policy(None):
        under_way.take(owner, term)
    return True


class GradientStream:
    """Its first pass takes the parameters in reverse, and shows in which order their gradients really come."""

    under_way: _Pass | None = None

    def __init__(self, shares: Cut | Owned, bucket_size: int) -> None:
        self._shares, self.bucket_size = shares, bucket_size
        self._terms, self._turns = dict[Tensor, int](), dict[Tensor, int]()

    @contextlib.contextmanager
    def around_backward(self, parameters: Iterable[Tensor]) -> Iterator[None]:
        """The parameters must have no gradients before."""
        trainable = [each for each in dict.fromkeys(parameters) if not each.stop_gradient][::-1]
        leaves = {each: edge[0] for each in trainable if (edge := history_of(each)) and type(edge[0]) is Leaf}
        for parameter, leaf in leaves.items():
            leaf.sink = functools.partial(_offer, weakref.ref(self), weakref.ref(parameter))
        order = sorted(trainable, key=lambda each: self._turns.get(each, 0))
        expected = {each: self._terms.get(each, int(each in leaves and not leaves[each].hooks)) for each in order}
        self.under_way = done = _Pass(self._shares, expected, self.bucket_size)
        try:
            yield
        finally:
            self.under_way = None
        with grad_mode(False), interception.using_policy(None):
            done.finish()
        for parameter in done.terms:
            parameter._apply_backward_hook()
        if done.turns and done.is_streamed:  # the order is learnt once, or each pass might need new programs
            self._terms, self._turns = {each: done.terms[each] for each in order}, self._turns or done.turns
