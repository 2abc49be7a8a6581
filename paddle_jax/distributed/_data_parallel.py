"""`DataParallel`: a copy of the model on each rank, trained on that rank's share of the batch."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any

from .._core.dispatch import staging
from .._core.runtime.tape import state
from .._core.tensor import Tensor
from .._core.tracing import capture
from ..nn import Layer
from ._gradient_sync import Reducer, broadcast_values
from ._groups import Group, resolve


class DataParallel(Layer):
    """Starts `layers` from the first rank's weights, and averages their gradients when `backward` ends.

    All gradients of one dtype travel together, whatever the buffer sizes say, and unused parameters are always
    allowed. In a group of one this only calls `layers`.

    Args:
        strategy, comm_buffer_size, last_comm_buffer_size, find_unused_parameters: Change nothing.
        group: The ranks that take part, each of which must make the call; by default all.

    Example:
        >>> paddle.DataParallel(paddle.nn.Linear(4, 2))(paddle.ones([3, 4])).shape
        paddle.Size([3, 2])
    """

    def __init__(
        self,
        layers: Layer,
        strategy: Any = None,
        comm_buffer_size: int = 25,
        last_comm_buffer_size: float = 1,
        find_unused_parameters: bool = False,
        group: Group | None = None,
    ) -> None:
        if not isinstance(layers, Layer):
            raise TypeError(f"DataParallel wraps a Layer, got {type(layers).__name__}")
        super().__init__(f"{layers.full_name()}_data_parallel")
        self._layers, self.group = layers, resolve(group)
        self.find_unused_parameters, self.grad_need_sync = find_unused_parameters, True
        if not self.group.is_member():
            raise ValueError(f"This rank is not in the group {self.group.ranks}")
        if self.group.nranks > 1 and staging.stager() is not None:
            raise AssertionError("DataParallel needs dynamic mode; a Program uses `fleet.distributed_optimizer`")
        if self.group.nranks > 1:
            shared = [each for each in layers.state_dict().values() if not getattr(each, "no_sync", False)]
            broadcast_values(shared, self.group.ranks[0], self.group)
        self.init_reducer()

    def init_reducer(self) -> None:
        settings = vars(self)
        self._reducer = None
        if self.group.nranks > 1:
            self._reducer = Reducer(self._layers.parameters, self.group, lambda: settings["grad_need_sync"])

    def __getstate__(self) -> dict[str, Any]:
        """A copy gets a reducer of its own when it is first called."""
        return vars(self) | {"_reducer": None}

    def _announce(self) -> None:
        if self._reducer is None:
            self.init_reducer()
        assert self._reducer is not None
        self._reducer.announce()

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        outputs = self._layers(*inputs, **kwargs)
        if self.group.nranks > 1 and state.grad_enabled and staging.stager() is None:
            capture.effect(self._announce)
        return outputs

    @contextlib.contextmanager
    def no_sync(self) -> Iterator[None]:
        """Gradients of forward passes inside the block add up locally, until the next one outside it."""
        before, self.grad_need_sync = self.grad_need_sync, False
        try:
            yield
        finally:
            self.grad_need_sync = before

    def scale_loss(self, loss: Tensor) -> Tensor:
        """`loss` itself: gradients are averaged already."""
        return loss

    def apply_collective_grads(self) -> None:
        """Nothing is left to do after `backward`."""

    def state_dict(self, *args: Any, **kwargs: Any) -> Any:
        """That of the wrapped Layer, so that a checkpoint loads with or without the wrapper."""
        return self._layers.state_dict(*args, **kwargs)

    def set_state_dict(self, state_dict: Any, use_structured_name: bool = True) -> tuple[list[str], list[str]]:
        return self._layers.set_state_dict(state_dict, use_structured_name)

    set_dict = load_dict = set_state_dict
