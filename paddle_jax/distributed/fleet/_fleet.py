"""The object behind `fleet.init`, `distributed_model` and `distributed_optimizer`."""

from __future__ import annotations

import copy
import math
import os
from collections.abc import Sequence
from typing import Any

from ... import amp, distributed, nn, ops, static
from ..._core.dispatch import staging
from ...incubate.optimizer import GradientMergeOptimizer
from ...nn.clip import ParamsGrads
from ...static._recompute import mark_between
from .. import _job
from .._exchange import ReduceOp, broadcasted, fused, reduced
from .._groups import ParallelMode, get_rank, get_world_size, init_parallel_env
from ._optimizers import HybridParallelOptimizer, OptimizerWrapper
from ._parts import with_gradients
from ._pipeline import PipelineParallel
from ._pipeline_layer import PipelineLayer
from ._random import model_parallel_random_seed
from ._roles import NO_SERVERS, PaddleCloudRoleMaker, UtilBase
from ._strategy import DistributedStrategy, check_supported, refuse
from ._wrappers import SegmentParallel, ShardingParallel, TensorParallel
from .base import topology
from .base.topology import CommunicateTopology, HybridCommunicateGroup
from .utils.log_util import set_log_level

_AXES = {"dp": "data", "pp": "pipe", "sharding": "sharding", "sep": "sep", "cp": "context", "mp": "model"}
_WRAPPERS = {
    ParallelMode.TENSOR_PARALLEL: TensorParallel,
    ParallelMode.SEGMENT_PARALLEL: SegmentParallel,
    ParallelMode.SHARDING_PARALLEL: ShardingParallel,
}


def _topology_of(strategy: DistributedStrategy) -> CommunicateTopology:
    """A process that runs alone ignores the degrees. A `dp_degree` of -1 takes the ranks that are left."""
    order = list(strategy.hybrid_parallel_order)
    if len(set(order)) != len(order) or not _AXES.keys() >= set(order):
        raise AssertionError(f"The order of the axes must name each of {list(_AXES)} at most once, got {order}.")
    order += [axis for axis in _AXES if axis not in order]
    degrees = {axis: max(1, strategy.hybrid_configs[f"{axis}_degree"]) for axis in order}
    if get_world_size() == 1:
        degrees = dict.fromkeys(order, 1)
    elif strategy.hybrid_configs["dp_degree"] < 1:
        degrees["dp"] = max(1, get_world_size() // math.prod(degrees.values()))
    return CommunicateTopology([_AXES[axis] for axis in order], list(degrees.values()))


class _MergingOptimizer(GradientMergeOptimizer):
    """Gradient merge that knows `main_grad`, and leaves out a step whose scaled gradients overflowed."""

    def step(self) -> None:
        if not self._get_auxiliary_var("found_inf"):
            self.apply_gradients(with_gradients(self._parameters()))


def _check_static(strategy: DistributedStrategy) -> None:
    if strategy.amp:
        refuse("`amp` in static mode", "Use paddle.static.amp.decorate.")
    for name in ("pipeline", "sharding", "sync_batch_norm", "tensor_parallel"):
        if getattr(strategy, name) and (name == "pipeline" or get_world_size() > 1):
            refuse(f"`{name}` in static mode", "A Program is only trained data-parallel; use dynamic mode.")
    if get_world_size() > 1 and topology.current().get_parallel_mode() != ParallelMode.DATA_PARALLEL:
        refuse("`hybrid_configs` in static mode", "A Program is only trained data-parallel; use dynamic mode.")


class _RecomputingOptimizer(OptimizerWrapper):
    """Has a Program keep only `checkpoints` of its forward pass."""

    def __init__(self, optimizer: Any, checkpoints: Sequence[Any]) -> None:
        super().__init__(optimizer)
        self._checkpoints = checkpoints

    def _mark(self, loss: Any) -> None:
        block = loss.block
        mark_between(block, [block.var(each) if isinstance(each, str) else each for each in self._checkpoints])

    def backward(self, loss: Any, *args: Any, **kwargs: Any) -> Any:
        self._mark(loss)
        return self._inner_opt.backward(loss, *args, **kwargs)

    def apply_gradients(self, params_grads: ParamsGrads) -> Any:
        return self._inner_opt.apply_gradients(params_grads)

    def minimize(self, loss: Any, *args: Any, **kwargs: Any) -> Any:
        self._mark(loss)
        return self._inner_opt.minimize(loss, *args, **kwargs)


class _ProgramOptimizer(OptimizerWrapper):
    """Data parallelism in a Program: the startup program copies rank 0's weights, and each step averages."""

    def apply_gradients(self, params_grads: ParamsGrads) -> list[Any]:
        pairs = [pair for pair in params_grads if pair[1] is not None]
        with static.program_guard(startup := static.default_startup_program()):
            for parameter, _ in pairs:
                if startup.global_block().has_var(parameter.name):
                    first = startup.global_block().var(parameter.name)
                    ops.assign(broadcasted(first, 0), output=first)
        with staging.stager().in_role("optimize"):
            means = fused(lambda flat: reduced(flat, None, ReduceOp.AVG), [gradient for _, gradient in pairs])
        return self._inner_opt.apply_gradients([(p, mean) for (p, _), mean in zip(pairs, means)])  # type: ignore[no-any-return]

    def minimize(
        self, loss: Any, startup_program: Any = None, parameter_list: Any = None, no_grad_set: Any = None
    ) -> tuple[list[Any], ParamsGrads]:
        with staging.program_of(loss, startup_program):
            pairs = self.backward(loss, startup_program, parameter_list, no_grad_set)
            return self.apply_gradients(pairs), pairs


class Fleet:
    """Collective training. The functions of `paddle.distributed.fleet` are the methods of one instance."""

    _hcg: HybridCommunicateGroup
    _user_defined_strategy: DistributedStrategy

    def __init__(self) -> None:
        self.util = UtilBase()

    def init(
        self,
        role_maker: PaddleCloudRoleMaker | None = None,
        is_collective: bool = False,
        strategy: DistributedStrategy | None = None,
        log_level: int | str = "INFO",
    ) -> Fleet:
        """Join the job, and divide its ranks as `strategy.hybrid_configs` says.

        Args:
            role_maker: A `PaddleCloudRoleMaker`, or None.
            is_collective: Pass True. Parameter servers are not supported.
            strategy: A `DistributedStrategy`, which is copied. By default all ranks are data-parallel.
            log_level: That of fleet's logger.

        Example:
            >>> from paddle.distributed import fleet
            >>> _ = fleet.init(is_collective=True)
            >>> fleet.worker_num()
            1
        """
        if not isinstance(is_collective, bool):
            raise ValueError(f"is_collective must be a bool, got {type(is_collective).__name__}.")
        if not isinstance(role_maker, PaddleCloudRoleMaker | None):
            raise ValueError(f"role_maker must be a role maker, got {type(role_maker).__name__}.")
        has_servers = os.environ.get("PADDLE_PSERVERS_IP_PORT_LIST") or (
            role_maker and role_maker._kwargs.get("server_endpoints")
        )
        if has_servers and not (role_maker._is_collective if role_maker else is_collective):
            raise NotImplementedError(f"A job with servers is not supported by paddle_jax. {NO_SERVERS}")
        strategy = copy.deepcopy(strategy or DistributedStrategy())
        check_supported(strategy)
        set_log_level(log_level)
        init_parallel_env()
        self._topology = _topology_of(strategy)
        self._hcg, self._user_defined_strategy = HybridCommunicateGroup(self._topology), strategy
        if self._hcg.get_model_parallel_world_size() > 1:
            seed = strategy.tensor_parallel_configs["tensor_init_seed"]
            model_parallel_random_seed(None if seed == -1 else seed)
        return self

    def get_hybrid_communicate_group(self) -> HybridCommunicateGroup:
        """The groups into which `init` divided the ranks, with this rank's place in each. It raises before `init`.

        Example:
            >>> from paddle.distributed import fleet
            >>> _ = fleet.init(is_collective=True)
            >>> fleet.get_hybrid_communicate_group().get_model_parallel_world_size()
            1
        """
        if not hasattr(self, "_hcg"):
            raise AttributeError(
                "There are no hybrid parallel groups yet; call fleet.init(is_collective=True) first."
            )
        return self._hcg

    def get_hybrid_parallel_topology(self) -> CommunicateTopology:
        return self.get_hybrid_communicate_group().topology()

    def distributed_model(self, model: nn.Layer) -> Any:
        """`model` in the wrapper for the kind of parallelism that `init` set up.

        Args:
            model: A Layer. In a job of one rank it comes back as it is, unless it is a `PipelineLayer`.

        Example:
            >>> from paddle.distributed import fleet
            >>> _ = fleet.init(is_collective=True)
            >>> fleet.distributed_model(paddle.nn.Linear(4, 2))(paddle.ones([3, 4])).shape
            paddle.Size([3, 2])
        """
        if not isinstance(model, nn.Layer):
            raise AssertionError(f"distributed_model takes a Layer, got {type(model).__name__}.")
        if get_world_size() == 1 and not (isinstance(model, PipelineLayer) and hasattr(self, "_hcg")):
            return model
        hcg, strategy = self.get_hybrid_communicate_group(), self._user_defined_strategy
        if strategy.amp and (strategy.amp_configs["use_pure_fp16"] or strategy.amp_configs["use_pure_bf16"]):
            amp.decorate(
                model, level="O2", dtype="float16" if strategy.amp_configs["use_pure_fp16"] else "bfloat16"
            )
        if strategy.sync_batch_norm:
            model = nn.SyncBatchNorm.convert_sync_batchnorm(model)
        mode = hcg.get_parallel_mode()
        if mode == ParallelMode.DATA_PARALLEL and get_world_size() > 1:
            unused = strategy.find_unused_parameters
            return distributed.DataParallel(
                model, find_unused_parameters=unused, group=hcg.get_data_parallel_group()
            )
        if mode == ParallelMode.PIPELINE_PARALLEL or isinstance(model, PipelineLayer):
            return PipelineParallel(model, hcg, strategy)  # type: ignore[arg-type]
        return _WRAPPERS[mode](model, hcg, strategy)

    def distributed_optimizer(self, optimizer: Any, strategy: DistributedStrategy | None = None) -> Any:
        """`optimizer`, made to work with `distributed_model`. A `strategy` replaces the one given to `init`.

        Args:
            optimizer: An optimizer of the model's parameters. Use the one that is returned.

        Example:
            >>> from paddle.distributed import fleet
            >>> _ = fleet.init(is_collective=True)
            >>> sgd = paddle.optimizer.SGD(0.5, parameters=paddle.nn.Linear(2, 2).parameters())
            >>> fleet.distributed_optimizer(sgd).get_lr()
            0.5
        """
        if strategy is not None:
            self._user_defined_strategy = copy.deepcopy(strategy)
        strategy = getattr(self, "_user_defined_strategy", None) or DistributedStrategy()
        check_supported(strategy)
        if staging.stager() is not None:
            _check_static(strategy)
        elif get_world_size() > 1:
            optimizer = HybridParallelOptimizer(optimizer, self.get_hybrid_communicate_group(), strategy)
        if strategy.gradient_merge:
            optimizer = _MergingOptimizer(optimizer, **strategy.gradient_merge_configs)
        if staging.stager() is not None and get_world_size() > 1:
            optimizer = _ProgramOptimizer(optimizer)
        if staging.stager() is not None and strategy.recompute:
            optimizer = _RecomputingOptimizer(optimizer, strategy.recompute_configs["checkpoints"])
        self.user_defined_optimizer = optimizer
        return optimizer

    def minimize(
        self, loss: Any, startup_program: Any = None, parameter_list: Any = None, no_grad_set: Any = None
    ) -> Any:
        """`minimize` of the latest `distributed_optimizer`."""
        return self.user_defined_optimizer.minimize(loss, startup_program, parameter_list, no_grad_set)

    def worker_index(self) -> int:
        return get_rank()

    def worker_num(self) -> int:
        return get_world_size()

    def is_first_worker(self) -> bool:
        return get_rank() == 0

    def is_worker(self) -> bool:
        return True

    def is_server(self) -> bool:
        return False

    def server_num(self) -> int:
        return 0

    def local_rank(self) -> int:
        return _job.local_rank()

    def node_num(self) -> int:
        return len({each.rpartition(":")[0] for each in _job.endpoints()}) or 1

    def worker_endpoints(self, to_string: bool = False) -> list[str] | str:
        return ",".join(_job.endpoints()) if to_string else _job.endpoints()

    def barrier_worker(self) -> None:
        self.util.barrier()

    def all_reduce(self, input: Any, mode: str = "sum") -> Any:
        return self.util.all_reduce(input, mode)
