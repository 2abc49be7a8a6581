"""L-BFGS. Every move depends on values read back, so it works on one flat NumPy vector."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from .._core import trees
from .._core.access import array_of, dtype_of, value_of
from .._core.dispatch import mutation
from .._core.dispatch.convert import as_tensor, from_host
from .._core.runtime.grad_mode import grad_mode
from .._core.tensor import Tensor
from ._line_search import Trial, strong_wolfe
from ._optimizer import Clip, Optimizer, Parameters, WeightDecay

_LEAST_CURVATURE = 1e-10


class LBFGS(Optimizer):
    """A quasi-Newton method that remembers its last `history_size` moves.

    Each `step(closure)` takes up to `max_iter` moves, of size `learning_rate` or, with
    `line_search_fn="strong_wolfe"`, as a line search finds.
    """

    def __init__(
        self,
        learning_rate: float = 1.0,
        max_iter: int = 20,
        max_eval: int | None = None,
        tolerance_grad: float = 1e-7,
        tolerance_change: float = 1e-9,
        history_size: int = 100,
        line_search_fn: str | None = None,
        parameters: Parameters = None,
        weight_decay: WeightDecay = None,
        grad_clip: Clip = None,
        name: str | None = None,
    ) -> None:
        if weight_decay or grad_clip:
            raise NotImplementedError("LBFGS needs the loss's true gradient: put a penalty in the closure's loss.")
        if line_search_fn not in (None, "strong_wolfe"):
            raise RuntimeError(f"`line_search_fn` must be None or 'strong_wolfe', got {line_search_fn!r}.")
        super().__init__(float(learning_rate), parameters, name=name)
        self.max_iter, self.max_eval = max_iter, max_iter * 5 // 4 if max_eval is None else max_eval
        self.tolerance_grad, self.tolerance_change = tolerance_grad, tolerance_change
        self.history_size, self.line_search_fn = history_size, line_search_fn
        self.state: dict[str, Any] = {}

    def _flat(self, pick: Callable[[Tensor], Tensor | None]) -> np.ndarray:
        picked = [(value_of(each), pick(each)) for each in self._parameters() if not each.stop_gradient]
        arrays = [np.zeros(like.shape, like.dtype) if each is None else array_of(each) for like, each in picked]
        return np.concatenate([array.ravel() for array in arrays])

    def _move_to(self, position: np.ndarray) -> None:
        for parameter in self._parameters():
            if not parameter.stop_gradient:
                part, position = position[: parameter.size], position[parameter.size :]
                mutation.assign(parameter, from_host(part.reshape(parameter.shape).astype(dtype_of(parameter))))

    def _remember(self, gradient: np.ndarray) -> None:
        """Add the last move and the change of gradient that it caused to the history."""
        state = self.state
        move, change = state["d"] * state["alpha"], gradient - state["prev_flat_grad"]
        if (curvature := change @ move) > _LEAST_CURVATURE:
            for key, newest in (("old_yk", change), ("old_sk", move), ("ro", 1 / curvature)):
                state[key] = [*state[key], newest][-self.history_size :]
            state["H_diag"] = curvature / (change @ change)

    def _direction(self, gradient: np.ndarray) -> np.ndarray:
        """The two-loop recursion: minus the gradient, times the estimate of the inverse Hessian."""
        history = list(zip(self.state["old_yk"], self.state["old_sk"], self.state["ro"]))
        direction, weights = -gradient, []
        for change, move, scale in reversed(history):
            weights.append(scale * (move @ direction))
            direction = direction - weights[-1] * change
        direction = direction * self.state["H_diag"]
        for (change, move, scale), weight in zip(history, reversed(weights)):
            direction = direction + (weight - scale * (change @ direction)) * move
        return direction

    def step(self, closure: Callable[[], Tensor]) -> Tensor:  # type: ignore[override]
        """`closure` clears the gradients, computes the loss, runs backward and returns the loss.

        Returns the loss from before the first move.
        """
        state = self.state
        evaluations = state.setdefault("func_evals", 0)
        state.setdefault("n_iter", 0)

        def evaluate() -> tuple[Tensor, float, np.ndarray]:
            with grad_mode(True):
                loss = closure()
            state["func_evals"] += 1
            return loss, float(loss), self._flat(lambda parameter: parameter.grad)

        def along(step: Any) -> Trial:
            self._move_to(start + step * direction)
            _, loss, gradient = evaluate()
            return Trial(step, loss, gradient, gradient @ direction)

        first_loss, loss, gradient = evaluate()
        real = gradient.dtype.type
        for iteration in range(1, self.max_iter + 1):
            if np.abs(gradient).max() <= self.tolerance_grad:
                break
            step = real(self.get_lr())
            if state["n_iter"]:
                self._remember(gradient)
            else:
                state |= {"old_yk": [], "old_sk": [], "ro": [], "H_diag": real(1)}
                step *= min(1, 1 / np.abs(gradient).sum())
            start, direction = self._flat(lambda parameter: parameter), self._direction(gradient)
            state |= {"n_iter": state["n_iter"] + 1, "d": direction, "alpha": step}
            state |= {"prev_flat_grad": gradient, "prev_loss": loss}
            origin, reach = Trial(real(0), loss, gradient, gradient @ direction), np.abs(direction).max()
            if origin.slope > -self.tolerance_change:
                break
            if self.line_search_fn is not None:
                step, loss, gradient, _ = strong_wolfe(along, origin, step, reach)
                state["alpha"] = step
            self._move_to(start + step * direction)
            if self.line_search_fn is None and iteration < self.max_iter:
                _, loss, gradient = evaluate()
            is_stuck = step * reach <= self.tolerance_change or abs(loss - origin.loss) < self.tolerance_change
            if is_stuck or state["func_evals"] - evaluations >= self.max_eval:
                break
        return first_loss

    def minimize(self, *args: Any, **kwargs: Any) -> Any:
        raise NotImplementedError("LBFGS evaluates the loss itself; use `step(closure)`.")

    def state_dict(self) -> dict[str, Any]:
        def exported(leaf: Any) -> Any:
            return as_tensor(leaf) if isinstance(leaf, np.ndarray | np.generic) else leaf

        return {"state": trees.mapped(exported, self.state)}

    def set_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        def imported(leaf: Any) -> Any:
            return leaf.numpy()[()] if isinstance(leaf, Tensor) else leaf

        if "state" not in state_dict:
            raise AssertionError(f"This is not the state of LBFGS: it has the keys {list(state_dict)}.")
        state = trees.mapped(imported, dict(state_dict["state"]))
        size = sum(each.size for each in self._parameters() if not each.stop_gradient)
        if "d" in state and state["d"].size != size:
            raise AssertionError(f"The state is for {state['d'].size} elements; the parameters have {size}.")
        self.state = state

    load_state_dict = set_state_dict
