"""DistributedStrategy: Paddle's switches, and which of them can be honoured."""

from __future__ import annotations

import copy
import types
import warnings
from collections.abc import Mapping
from typing import Any

from ._parts import check_offload

# fmt: off
_SWITCHES: dict[str, Any] = {
    **dict.fromkeys("""
        adam_d2sum adaptive_localsgd amp asp auto auto_search cudnn_batchnorm_spatial_persistent
        cudnn_exhaustive_search dgc elastic find_unused_parameters fp16_allreduce fuse_grad_merge gradient_merge
        heter_ccl_mode is_fl_ps_mode is_with_coordinator lamb lars localsgd pipeline qat recompute semi_auto
        sharding sync_batch_norm tensor_parallel use_hierarchical_allreduce _calc_comm_same_stream
    """.split(), False),  # noqa: SIM905
    "a_sync": True, "fuse_all_reduce_ops": True, "split_data": True, "sync_nccl_allreduce": True,
    "without_graph_optimization": True, "conv_workspace_size_limit": 512, "fuse_grad_size_in_MB": 32,
    "fuse_grad_size_in_num": 8, "hierarchical_allreduce_inter_nranks": 1, "last_comm_group_size_MB": 1.0,
    "nccl_comm_num": 1, "_fuse_grad_size_in_TFLOPS": 50.0,
}
_CONFIGS: dict[str, dict[str, Any]] = {
    "a_sync_configs": {
        "k_steps": -1, "max_merge_var_num": 1, "send_queue_size": 16, "independent_recv_thread": False,
        "thread_pool_size": 1, "send_wait_times": 1, "runtime_split_send_recv": False, "launch_barrier": True,
    },
    "adaptive_localsgd_configs": {"init_k_steps": 1, "begin_step": 1},
    "amp_configs": {
        "init_loss_scaling": 32768.0, "incr_every_n_steps": 1000, "decr_every_n_nan_or_inf": 2, "incr_ratio": 2.0,
        "decr_ratio": 0.8, "use_dynamic_loss_scaling": True, "custom_white_list": [], "custom_black_list": [],
        "custom_black_varnames": [], "use_pure_fp16": False, "use_fp16_guard": True, "use_optimizer_fp16": False,
        "use_pure_bf16": False,
    },
    "dgc_configs": {"rampup_begin_step": 0, "rampup_step": 1, "sparsity": []},
    "gradient_merge_configs": {"k_steps": 1, "avg": True},
    "gradient_scale_configs": {"scale_strategy": "avg", "scale_gradient": False},
    "hybrid_configs": {
        "dp_degree": -1, "mp_degree": 1, "pp_degree": 1, "sharding_degree": 1, "sep_degree": 1, "ep_degree": 1,
        "moe_sharding_degree": 1, "cp_degree": 1, "cp_sharding_degree": 1, "enable_optimizer_timer": False,
        "split_norm_comm": False, "default_comm_group_configs": None,
        **dict.fromkeys(f"{group}_configs" for group in ("dp", "sep", "dp_sep", "pp_tp", "ep", "cp")),
        "mp_configs": types.SimpleNamespace(
            sync_param=True, sync_grad=False, sync_moment=False, sync_mode="broadcast", need_broadcast_data=True,
            mp_async_allreduce=False, mp_skip_c_identity=False, mp_fused_linear_param_grad_add=False,
            recompute_allgather=False, sp_async_reduce_scatter=False,
        ),
        "pp_configs": types.SimpleNamespace(
            dp_comm_overlap=False, delay_scale_loss=False, enable_timer=False, sharding_comm_overlap=False,
            profiling=False, release_gradients=False, overlap_p2p_comm=False, clear_every_step_cache=False,
            use_batch_p2p_comm=True, best_unbalanced_scheduler=False, enable_offload_queue=False,
            enable_dynamic_shape=False, use_dualpipev=False, forward_backward_overlap_scheduler=False,
            sync_param=False, sync_moment=False, sync_mode="broadcast",
        ),
        "sharding_configs": types.SimpleNamespace(
            tensor_fusion=False, accumulate_steps=1, comm_overlap=False, split_param=False, fuse_optimizer=True,
            use_reduce_avg=True, comm_buffer_size_MB=256, release_gradients=False, free_grads_in_comm=False,
            enable_fuse_optimizer_states=False, offload_opt_buffer_size=-1,
        ),
    },
    "lamb_configs": {"lamb_weight_decay": 0.01, "exclude_from_weight_decay": []},
    "lars_configs": {
        "lars_coeff": 0.001, "lars_weight_decay": 0.0005, "epsilon": 0.0, "exclude_from_weight_decay": [],
    },
    "localsgd_configs": {"k_steps": 1, "begin_step": 1},
    "pipeline_configs": {
        "micro_batch_size": 1, "accumulate_steps": 1, "schedule_mode": "1F1B", "p2p_cache_shape": True,
        "enable_partial_send_recv": True,
    },
    "qat_configs": {
        "channel_wise_abs_max": True, "weight_bits": 8, "activation_bits": 8, "not_quant_pattern": [], "algo": "",
    },
    "recompute_configs": {
        "checkpoints": [], "enable_offload": False, "checkpoint_shape": [], "enable_tuning": False,
        "refined_ops_patterns": [],
    },
    "sharding_configs": {
        "sharding_segment_strategy": "segment_broadcast_MB", "segment_broadcast_MB": 32.0, "segment_anchors": [],
        "sharding_degree": 8, "mp_degree": 1, "dp_degree": 1, "pp_degree": 1, "hybrid_dp": False, "stage": 1,
        "gradient_merge_acc_step": 1, "optimize_offload": False, "pp_allreduce_in_optimize": False,
        "optimize_cast": False, "enable_tuning": False, "use_calc_stream": False,
    },
    "tensor_parallel_configs": {"tensor_parallel_degree": 1, "tensor_init_seed": -1},
}
# fmt: on
_OTHERS: dict[str, Any] = {
    "build_strategy": None,
    "execution_strategy": None,
    "hybrid_parallel_order": ["dp", "pp", "sharding", "sep", "cp", "mp"],
    "sync_param_name": ["embedding", "layer_norm", ".b_"],
}
_REMEDIES = {
    **dict.fromkeys(("adaptive_localsgd", "localsgd", "dgc", "fp16_allreduce"), "Leave it off."),
    **dict.fromkeys(("auto", "auto_search", "semi_auto"), "Use paddle.distributed.shard_tensor."),
    "asp": "Mask the weights yourself.",
    "lamb": "Use paddle.optimizer.Lamb.",
    "lars": "Choose the optimizer yourself.",
    "qat": "Use paddle.quantization.",
}


def _update(config: dict[str, Any], changes: Mapping[str, Any], title: str) -> None:
    if unknown := sorted(changes.keys() - config.keys()):
        raise AssertionError(f"{title} has no key {unknown[0]!r}; it has {list(config)}.")
    for key, value in changes.items():
        if isinstance(config[key], types.SimpleNamespace):
            _update(vars(config[key]), value if isinstance(value, Mapping) else vars(value), key)
        else:
            config[key] = value


class DistributedStrategy:
    """Options for `fleet`. Assigning a dict to one of the `*_configs` changes only the keys that it has.

    `hybrid_configs` has the number of ranks for each kind of parallelism, such as "dp_degree", "mp_degree" and
    "pp_degree". Pass the strategy to `fleet.init`.

    Example:
        >>> strategy = paddle.distributed.fleet.DistributedStrategy()
        >>> strategy.hybrid_configs = {"mp_degree": 2}
        >>> strategy.hybrid_configs["mp_degree"], strategy.hybrid_configs["pp_degree"]
        (2, 1)
    """

    def __init__(self) -> None:
        vars(self).update(copy.deepcopy(_SWITCHES | _CONFIGS | _OTHERS))

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"DistributedStrategy has no option {name!r}.")

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in vars(self):
            raise TypeError(f"DistributedStrategy has no option {name!r}.")
        if name in _CONFIGS:
            changes = dict(value)
            if name == "hybrid_configs" and "order" in changes:
                self.hybrid_parallel_order = list(changes.pop("order"))
            _update(vars(self)[name], changes, name)
        elif isinstance(_SWITCHES.get(name), bool) and not isinstance(value, bool):
            warnings.warn(f"DistributedStrategy.{name} takes a bool, so {value!r} is ignored.", stacklevel=2)
        else:
            vars(self)[name] = value

    def __repr__(self) -> str:
        defaults = _SWITCHES | _CONFIGS | _OTHERS
        changed = ", ".join(f"{name}={each!r}" for name, each in vars(self).items() if each != defaults[name])
        return f"DistributedStrategy({changed})"


def in_auto_parallel_align_mode() -> bool:
    """Whether Paddle's switch for comparing its two kinds of parallelism bit by bit is on. There is none here."""
    return False


def refuse(option: str, remedy: str) -> None:
    raise NotImplementedError(f"DistributedStrategy's {option} is not supported by paddle_jax. {remedy}")


def check_supported(strategy: DistributedStrategy) -> None:
    """Raise for the options that would change results, and that are not honoured."""
    for name, remedy in _REMEDIES.items():
        if getattr(strategy, name):
            refuse(f"`{name}`", remedy)
    if strategy.gradient_scale_configs["scale_strategy"] != "avg":
        refuse("`scale_strategy` other than 'avg'", "Scale the loss instead.")
    hybrid = strategy.hybrid_configs
    check_offload("enable_offload", strategy.recompute and strategy.recompute_configs["enable_offload"])
    check_offload("optimize_offload", strategy.sharding and strategy.sharding_configs["optimize_offload"])
    check_offload("enable_offload_queue", hybrid["pp_configs"].enable_offload_queue)
    check_offload("offload_opt_buffer_size", hybrid["sharding_configs"].offload_opt_buffer_size >= 0)
    for name in ("ep_degree", "moe_sharding_degree", "cp_degree", "cp_sharding_degree"):
        if hybrid[name] > 1:
            refuse(f"`{name}`", "Make the groups with paddle.distributed.new_group, or use shard_tensor.")
