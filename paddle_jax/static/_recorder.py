"""The stager that users' code meets. Its control flow, gradients and optimizers are built on the plain one."""

from __future__ import annotations

from types import BuiltinMethodType
from typing import Any

from . import _backward, _optimize, amp
from ._control_flow import GrownList, StagedFlow, has_grown, refuse_for_grown, scan
from ._stager import Stager


class ProgramRecorder(Stager):
    scan = staticmethod(scan)
    gradients = _backward.staged_gradients
    backward = staticmethod(_backward.append_backward)
    optimize = _optimize.append_optimizer
    loss_scaling = amp.scale_and_counts
    minimize_scaled = staticmethod(amp.minimize_scaled)

    def flow(self) -> StagedFlow:
        return StagedFlow(self)

    def subscripted(self, items: list[Any]) -> Any:
        return GrownList(self, items) if has_grown(items) else items

    def stand_in(self, function: Any) -> Any:
        if isinstance(function, BuiltinMethodType) and has_grown(function.__self__):
            return None if function.__name__ in ("append", "extend", "copy") else refuse_for_grown
        usual = super().stand_in(function)
        if function is not reversed:
            return usual
        return lambda items: refuse_for_grown() if has_grown(items) else (usual or function)(items)
