"""Optimizers that wrap another, and exchange what its step needs among the ranks."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Callable, Mapping, Sequence
from types import SimpleNamespace
from typing import Any

from ... import ops
from ... import optimizer as rules
from ..._core.access import dtype_of
from ..._core.base.interrupts import HeldSignals
from ..._core.dispatch import interception, mutation
from ..._core.ir.value import zeros
from ..._core.runtime import tape
from ..._core.runtime.grad_mode import grad_mode
from ..._core.tensor import Tensor, wrap
from ...nn.clip import ClipGradByGlobalNorm, ClipGradByNorm, ClipGradByValue, ParamsGrads, needs_clip
from ...optimizer import Optimizer
from ...optimizer._slots import SlotOwner
from .._exchange import ReduceOp, reduced
from .._gradient_sync import surround_backward
from .._groups import ParallelMode
from ._parts import (
    broadcast_in_place,
    fill_missing_gradients,
    rank_in,
    reduce_in_place,
    set_gradient,
    size_of,
    with_gradients,
    zero_gradient,
)
from ._shares import CUT_FOR, Cut, Owned
from ._whole_norms import PiecesNormClip, sum_of_squares
from .utils.hybrid_parallel_util import fused_allreduce_gradients

# The optimizers that can work on pieces of parameters.
_CUTTABLE = (
    *(rules.Adadelta, rules.Adagrad, rules.Adam, rules.AdamW, rules.Adamax, rules.Lamb, rules.Momentum),
    *(rules.NAdam, rules.RAdam, rules.RMSProp, rules.Rprop, rules.SGD),
)


class OptimizerWrapper:
    """Whatever a subclass does not define is the inner optimizer's."""

    def __init__(self, optimizer: Any) -> None:
        if not hasattr(optimizer, "step"):
            raise TypeError(f"{type(self).__name__} takes an optimizer, got {type(optimizer).__name__}.")
        self._inner_opt = optimizer

    def __getattr__(self, name: str) -> Any:
        if name == "_inner_opt":
            raise AttributeError(name)
        return getattr(self._inner_opt, name)

    def step(self) -> None:
        raise NotImplementedError

    def apply_gradients(self, params_grads: ParamsGrads) -> list[Any]:
        given = dict(params_grads)
        for parameter in self._parameters():
            set_gradient(parameter, given.get(parameter))
        self.step()
        return []

    def minimize(
        self, loss: Tensor, startup_program: Any = None, parameters: Any = None, no_grad_set: Any = None
    ) -> tuple[list[Any], ParamsGrads]:
        skipped = {each if isinstance(each, str) else each.name for each in no_grad_set or ()}
        pairs = with_gradients(each for each in parameters or self._parameters() if each.name not in skipped)
        return self.apply_gradients(pairs), pairs


def step_locally(optimizer: Any) -> None:
    """The `step` of the optimizer's class, on `main_grad` where there is one.

    Every group of parameters is visited, even with no gradient here, since its clipping may involve other ranks.
    """
    if not isinstance(optimizer, Optimizer) or not any(hasattr(p, "main_grad") for p in optimizer._parameters()):
        type(optimizer).step(optimizer)
        return
    if optimizer._is_grouped():
        for index, group in enumerate(optimizer._param_groups):
            optimizer._apply_optimize(None, None, {**group, "params": with_gradients(group["params"])}, index)
    else:
        optimizer._apply_optimize(None, None, with_gradients(optimizer._parameters()))
    tape.end_step()


def unwrapped(optimizer: Any) -> Any:
    """Without fleet's wrappers. Unlike `innermost`, it stops at one that has state of its own."""
    while isinstance(optimizer, OptimizerWrapper):
        optimizer = optimizer._inner_opt
    return optimizer


def innermost(optimizer: Any) -> Any:
    while (inner := vars(optimizer).get("_inner_opt") or vars(optimizer).get("inner_optimizer")) is not None:
        optimizer = inner
    return optimizer


class _JointNormClip(ClipGradByGlobalNorm):
    """Clips by the norm of a model whose parameters are divided along `groups`."""

    def __init__(self, clip: ClipGradByGlobalNorm, groups: Sequence[Any], copies: int) -> None:
        super().__init__(clip.clip_norm)
        # `copies` is how many of those ranks hold each parameter that is not `is_distributed`.
        self._clip, self._groups, self._copies = clip, groups, copies

    def _global_norm(self, global_norm_var_dist: Tensor, global_norm_var_not_dist: Tensor) -> None:
        """Turn this rank's sums of squares into the whole model's, in place. Trainers wrap it to log the norm."""
        totals = ops.stack([global_norm_var_dist, global_norm_var_not_dist / self._copies])
        for group in self._groups:
            totals = reduced(totals, group)
        for target, total in zip((global_norm_var_dist, global_norm_var_not_dist), totals.unbind()):
            mutation.assign(target, total)

    def _factor(self, params_grads: ParamsGrads) -> Tensor:
        sums = {is_divided: ops.zeros([], "float64") for is_divided in (True, False)}
        for parameter, gradient in params_grads:
            if gradient is not None and needs_clip(parameter) and getattr(parameter, "is_firstly_shared", True):
                is_divided = bool(getattr(parameter, "is_distributed", False))
                sums[is_divided] = sums[is_divided] + sum_of_squares(gradient)
        self._global_norm(sums[True], sums[False])
        return self.clip_norm / (sums[True] + sums[False]).sqrt().clip(min=self.clip_norm)  # type: ignore[no-any-return]


def HybridParallelClipGrad(clip: Any, hcg: Any, split_norm_comm: bool = False, timers: Any = None) -> Any:
    """`clip`, by the norm over all model-parallel, pipeline and sharding ranks."""
    groups = hcg.get_pp_mp_parallel_group(), hcg.get_sharding_parallel_group()
    return _JointNormClip(clip, groups, hcg.get_model_parallel_world_size())


def _replace_clips(optimizer: Any, kind: type, replacement: Callable[[Any], Any]) -> None:
    optimizer = innermost(optimizer)
    if isinstance(optimizer._grad_clip, kind):
        optimizer._grad_clip = replacement(optimizer._grad_clip)
    for group in optimizer._param_groups if optimizer._is_grouped() else ():
        if isinstance(group["grad_clip"], kind):
            group["grad_clip"] = replacement(group["grad_clip"])


def _can_be_cut(optimizer: Any) -> bool:
    if type(optimizer) not in _CUTTABLE:
        return False
    groups = optimizer._param_groups if optimizer._is_grouped() else []
    clips = [optimizer._grad_clip, *(each["grad_clip"] for each in groups)]
    known = ClipGradByGlobalNorm | ClipGradByNorm | ClipGradByValue | None
    return all(isinstance(each, known) for each in clips) and not optimizer._lazy_mode


class ShardingOptimizer(OptimizerWrapper):
    """Each rank of the group keeps the slots for its share of the parameters, updates it and sends it round."""

    # Whether to cut every parameter, where the optimizer allows, or else give each to one rank.
    _cuts = True

    def __init__(self, optimizer: Any, group: Any) -> None:
        super().__init__(optimizer)
        inner, parameters = unwrapped(optimizer), optimizer._parameters()
        is_cut = self._cuts and size_of(group) > 1 and _can_be_cut(inner)
        self._group, self._shares = group, (Cut if is_cut else Owned)(parameters, group)
        self._rank2params = {rank: self._shares.held_by(rank, parameters) for rank in range(size_of(group))}
        self._param2rank = {each.name: rank for rank, members in self._rank2params.items() for each in members}
        self._rank = self._sharding_rank = rank_in(group)
        # The parameters whose gradients have been averaged since the last backward pass.
        self._averaged: set[Tensor] = set()
        surround_backward(self, type(self)._around_backward)
        _replace_clips(optimizer, ClipGradByGlobalNorm, lambda clip: _JointNormClip(clip, [group], 1))
        if is_cut:
            _replace_clips(optimizer, ClipGradByNorm, lambda clip: PiecesNormClip(clip, group))
            earlier = inner.state_dict() if any(inner._accumulators.values()) else None
            SlotOwner.__init__(inner, inner._name)
            if earlier is not None:
                self.set_state_dict(earlier)

    @property
    def local_params(self) -> list[Tensor]:
        return self._rank2params[rank_in(self._group)]

    def filter_parameters(self, parameter_list: Sequence[Tensor], hcg: Any = None) -> list[Tensor]:
        return self._shares.held_by(rank_in(self._group), parameter_list)

    def _segment_params(self) -> list[list[Tensor]]:
        return list(self._rank2params.values())

    def _create_accumulators(self, block: Any, parameters: Sequence[Tensor]) -> None:
        """Trainers call this so that a checkpoint has slots to fill."""
        with grad_mode(False):
            self._shares.create_slots(innermost(self), block, parameters)

    def _around_backward(self) -> contextlib.AbstractContextManager[None]:
        self._averaged.clear()
        return contextlib.nullcontext()

    def reduce_gradients(self, parameter_list: Sequence[Tensor], hcg: Any = None) -> None:
        """Average the gradients ahead of `step`, and keep only this rank's share of them."""
        if left := [each for each in parameter_list if each not in self._averaged]:
            with grad_mode(False), interception.using_policy(None):
                pairs = with_gradients(fill_missing_gradients(left, self._group))
                own = self._shares.averaged(pairs[::-1])
                for parameter, _ in pairs:
                    set_gradient(parameter, own.get(parameter))
            self._averaged.update(left)

    def _update(self) -> None:
        with HeldSignals():  # a checkpoint that a handler saves has the whole update, or none of it
            self._shares.update(innermost(self), lambda: step_locally(self._inner_opt))

    def step(self) -> None:
        with grad_mode(False), interception.using_policy(None):
            ShardingOptimizer.reduce_gradients(self, self._parameters())
            self._averaged.clear()
            self._update()
            for parameter, gradient in with_gradients(self._parameters()):
                if gradient.shape != parameter.shape:  # backward could not add to a piece
                    zero_gradient(parameter, gradient)
        tape.end_step()

    def state_dict(self) -> dict[str, Any]:
        """This rank's share."""
        return self._shares.own_state(unwrapped(self))

    def sharded_state_dict(self, model_sharded_state_dict: Mapping[str, Any]) -> dict[str, Any]:
        return self._shares.sharded_state(innermost(self), model_sharded_state_dict)

    def set_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        """Resume from this rank's own `state_dict()`, or from a whole one. All ranks must call it."""
        with grad_mode(False):
            self._shares.load_state(innermost(self), state_dict)

    load_state_dict = set_state_dict


class DygraphShardingOptimizer(ShardingOptimizer):
    """Divides the optimizer's state along the topology's sharding axis, by whole parameters."""

    _cuts = False

    def __init__(self, optimizer: Any, hcg: Any) -> None:
        super().__init__(optimizer, hcg.get_sharding_parallel_group())
        self._hcg = hcg


class DygraphShardingOptimizerV2(DygraphShardingOptimizer):
    """Cuts the parameters."""

    _cuts, pp_overlap = True, False

    @property
    def _comm_buffer_list(self) -> list[Any]:
        """The cuts as Paddle describes them, by which Trainers join and cut slots: a buffer for each parameter."""
        if not isinstance(self._shares, Cut):
            raise NotImplementedError("This optimizer's parameters cannot be cut; leave `split_param` off.")
        count, found = size_of(self._group), []
        for parameter in (each for each in self._parameters() if not each.stop_gradient):
            size = math.ceil(parameter.size / count)
            span = {"_param_begin": self._rank * size, "_param_end": (self._rank + 1) * size, "_index": 0}
            buffer = wrap(zeros((count * size,), dtype_of(parameter)))
            tensors = {"_param": parameter, "_param_buffer": buffer, "_slice_grad": buffer}
            view = SimpleNamespace(**span, **tensors, _padded_size=count * size)
            found.append(SimpleNamespace(_params=[parameter], _sharding_param_grad_view={parameter.name: view}))
        return found

    def state_dict(self) -> dict[str, Any]:
        """Trainers take each entry for a slot, so this one does not say which rank it is from."""
        return {name: each for name, each in super().state_dict().items() if name != CUT_FOR}


class HybridParallelOptimizer(OptimizerWrapper):
    """Averages gradients over the data-parallel ranks, shards the state, and clips by the whole model's norm."""

    def __init__(self, optimizer: Any, hcg: Any, strategy: Any) -> None:
        self._sharding_enable = hcg.get_sharding_parallel_world_size() > 1
        if self._sharding_enable and not hasattr(optimizer, "_shares"):
            cuts = strategy and strategy.hybrid_configs["sharding_configs"].split_param
            optimizer = (DygraphShardingOptimizerV2 if cuts else DygraphShardingOptimizer)(optimizer, hcg)
        super().__init__(optimizer)
        self._hcg, self._strategy = hcg, strategy
        # With data parallelism alone, DataParallel has averaged the gradients already, except for `main_grad`.
        self._use_dp_mode = hcg.get_parallel_mode() == ParallelMode.DATA_PARALLEL
        self._dp_enable = hcg.get_data_parallel_world_size() > 1 and not self._use_dp_mode
        self._sep_enable = hcg.get_sep_parallel_world_size() > 1
        if not self._use_dp_mode:
            _replace_clips(optimizer, ClipGradByGlobalNorm, lambda clip: HybridParallelClipGrad(clip, hcg))

    def _keep_alike(self, option: str, tensors_of: Any) -> None:
        """Stop the model-parallel ranks' copies of a parameter from drifting apart, if the strategy asks to."""
        group = self._hcg.get_model_parallel_group()
        options = self._strategy and self._strategy.hybrid_configs["mp_configs"]
        if group.nranks == 1 or not getattr(options, option, False):
            return
        copied = (each for each in self._parameters() if not getattr(each, "is_distributed", False))
        named = (each for each in copied if any(part in each.name for part in self._strategy.sync_param_name))
        tensors = [tensor for each in named if not each.stop_gradient for tensor in tensors_of(each)]
        if options.sync_mode == "broadcast":
            broadcast_in_place(tensors, 0, group)
        else:
            reduce_in_place(tensors, group)

    def step(self) -> None:
        unseen = self._use_dp_mode and any(hasattr(each, "main_grad") for each in self._parameters())
        if self._dp_enable or self._sep_enable or unseen:
            fused_allreduce_gradients(self._parameters(), self._hcg)
        self._step(self._parameters())

    def _step(self, parameters_list: Sequence[Tensor]) -> None:
        """`step`, for a caller that has averaged the gradients over the data-parallel ranks itself."""
        self._keep_alike("sync_grad", lambda each: [gradient for _, gradient in with_gradients([each])])
        self._inner_opt.step()
        masters, key = self._master_weights, self._key
        self._keep_alike("sync_param", lambda each: [each, masters[key(each)]] if key(each) in masters else [each])
        self._keep_alike("sync_moment", lambda each: self._slots_of(each).values())


def distributed_scaler(scaler: Any) -> Any:
    """Make `scaler` skip a step on every rank if the gradients overflowed on any."""
    unscale = scaler._unscale

    def unscale_together(optimizer: Any) -> None:
        unscale(optimizer)
        if scaler._enable:
            found = reduced(scaler._found_inf, None, ReduceOp.MAX)
            mutation.assign(scaler._found_inf, found)
            scaler._optimizer_states[id(optimizer)]["found_inf"] = found

    scaler._unscale = unscale_together
    return scaler
