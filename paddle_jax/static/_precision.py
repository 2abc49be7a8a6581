"""`auto_cast` in a Program: a call that it changes is recorded together with its settings."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from .._core.dispatch import interception
from ..amp._policy import Policy
from . import _catalog


@_catalog.register("autocast")
def autocast(settings: dict[str, Any], op: str | Callable[..., Any], args: Sequence[Any], kwargs: Any) -> Any:
    function = _catalog.find(op) if isinstance(op, str) else op
    if function is None:
        raise NotImplementedError(f"There is no op named {op!r}.")
    with interception.using_policy(Policy.from_description(settings)):
        return function(*args, **kwargs)


def arguments(policy: interception.Policy, function: Any, args: Sequence[Any], kwargs: Any) -> list[Any]:
    """Those of the op "autocast" for a call of `function`."""
    name = _catalog.name_of(function)
    return [policy.description(), name if _catalog.find(name) else function, list(args), kwargs]
