"""Who is recording: one protocol for all that takes over or watches ops, and one stack of them in each thread.

The engine asks `current.top`. Each question goes to the topmost recorder that overrides it, and gets eager mode's
answer if none does. While `active` is empty no thread has a recorder, and that one test is all an op pays.
"""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeAlias, TypeVar

if TYPE_CHECKING:
    from ..dispatch.apply import KernelNode
    from ..dispatch.interception import Policy
    from ..dispatch.op import Op
    from ..ir.kernel import Kernel
    from ..ir.value import Value
    from ..tensor import GradNode, Tensor
    from ..tracing.capture import Capture

Function = TypeVar("Function", bound=Callable[..., Any])
# A recorder hides those below it that have the same role.
Role: TypeAlias = Literal["staging", "precision", "capture", "keys"]
# Gets the op, its arguments in the order of its parameters, and a function that runs it; returns its result.
Observer: TypeAlias = Callable[["Op", list[Any], Callable[[], Any]], Any]

# The stacks that ops must ask, and the observers, which watch the ops of every thread.
active: dict[Stack | Observer, None] = {}


class Recorder:
    """The questions, with eager mode's answers. A subclass's properties are read when it is pushed."""

    _overridden: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        cls._overridden = tuple(name for name in _QUESTIONS if getattr(cls, name) is not getattr(Recorder, name))

    # Calls and ops

    # What builds a Program of the API calls, which then compute nothing.
    stager: Any = None
    # Whether that is eager code being saved, where arithmetic on sizes counts and parameters are real.
    exports = False
    policy: Policy | None = None
    # False while ops run only to find their types, or on a path that may not be taken.
    has_values = True

    def run(self, op: Op, args: list[Any]) -> Any:
        """The result of an op, whose arguments are in the order of its parameters."""
        run = functools.partial(op, args, {}, True)
        for observer in list(active):
            if not isinstance(observer, Stack):
                run = functools.partial(observer, op, args, run)
        return run()

    def random_key(self, draw: Callable[[], int]) -> int | Tensor:
        """The key for a random op; `draw` takes the next one from the generator."""
        return draw()

    def forward_of(self, layer: Any) -> Callable[..., Any]:
        """What to run for a Layer: rewritten, if its control flow on tensors is to be recorded."""
        return layer.forward  # type: ignore[no-any-return]

    def segment(self, callee: Any) -> Any:
        """What rewritten code calls for `callee` where nothing records it."""
        return callee

    def is_open(self, condition: object) -> bool:
        """Whether a branch or loop on `condition` is recorded, rather than decided now."""
        return False

    # Tensors, kernels and gradients

    # What watches the tape, which is then not cut.
    capture: Capture | None = None

    def read(self, tensor: Tensor) -> Value:
        return tensor._unwatched_value()

    def adopt(self, tensor: Tensor) -> None:
        """`tensor` has just been made."""

    def inputs_for(self, args: list[Any], values: list[Value]) -> list[Value]:
        """What to record an op's kernel on, given its arguments and their values."""
        return values

    def note(self, kernel: Kernel, inputs: Sequence[Value], outputs: Sequence[Value]) -> None:
        """`kernel` has been put on the tape."""

    def note_history(self, node: KernelNode) -> None:
        """The latest kernel has been given this backward step."""

    def note_backward(self, node: GradNode, ends_here: bool) -> None:
        """A backward pass has come to `node`."""

    def note_hook(self, tensor: Tensor) -> None:
        """Python is to see the gradient of `tensor`."""

    def note_gradient(self, owner: Tensor, replaced: bool = False, accumulated: bool = False) -> None:
        """`owner.grad` is about to be used."""

    def repeat(self, change: Callable[[], object]) -> None:
        """Change Python's state, now and at this point of every later run of what is being recorded."""
        change()

    def interrupt(self, why: str | None = None) -> None:
        """What comes next must happen anew on each call; without `why`, that is the read of a value."""


_QUESTIONS = [name for name in vars(Recorder) if not name.startswith("_")]
# A recorder that answers only these costs an op nothing.
_ALWAYS_ASKED = {"forward_of", "segment"}
_EAGER = {name: getattr(Recorder(), name) for name in _QUESTIONS}


@dataclasses.dataclass(eq=False)
class Entry:
    role: Role
    # None hides the role.
    recorder: Recorder | None


class Stack(Recorder):
    """One thread's recorders. Its attributes are their answers, so a question costs no search."""

    def __init__(self) -> None:
        self._entries: list[Entry] = []
        vars(self).update(_EAGER)

    def _refresh(self) -> None:
        topmost = {each.role: each for each in self._entries}.values()
        shown = [each.recorder for each in self._entries if each in topmost and each.recorder is not None]
        # One update, since a signal handler may ask between any two statements.
        answers = {name: getattr(each, name) for each in shown for name in each._overridden}
        vars(self).update(_EAGER | answers)
        if answers.keys() - _ALWAYS_ASKED:
            active[self] = None
        else:
            active.pop(self, None)

    def push(self, role: Role, recorder: Recorder | None) -> Entry:
        self._entries.append(entry := Entry(role, recorder))
        self._refresh()
        return entry

    def pop(self, entry: Entry) -> None:
        """Generators may leave their blocks in any order, so `entry` need not be the top."""
        self._entries.remove(entry)
        self._refresh()

    @contextlib.contextmanager
    def using(self, role: Role, recorder: Recorder | None) -> Iterator[None]:
        entry = self.push(role, recorder)
        try:
            yield
        finally:
            self.pop(entry)

    def replace(self, role: Role, recorder: Recorder | None) -> None:
        """Switch a mode until the innermost block that set one ends, or for good."""
        if not any(each.role == role for each in self._entries):
            self._entries.insert(0, Entry(role, None))
        next(each for each in reversed(self._entries) if each.role == role).recorder = recorder
        self._refresh()

    def retire(self, recorders: Sequence[Recorder]) -> None:
        """Stop asking these, though their blocks have not ended. Any thread may call this."""
        for entry in self._entries:
            if entry.recorder in recorders:
                entry.recorder = None
        self._refresh()


class _Current(threading.local):
    def __init__(self) -> None:
        self.top = Stack()


current = _Current()
