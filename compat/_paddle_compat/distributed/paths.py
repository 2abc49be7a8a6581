"""The part of `SOURCES` that lies below `paddle.distributed`."""

_PUBLIC, _FLEET = "paddle_jax.distributed", "paddle_jax.distributed.fleet"
_SHIMS = "_paddle_compat.distributed"
_AUTO = (f"{_SHIMS}.auto_parallel", f"{_PUBLIC}.auto_parallel")
_COLLECTIVE = (f"{_SHIMS}.collective", f"{_FLEET}._tensor_ops", _PUBLIC)
_CHECKPOINT = (f"{_SHIMS}.checkpoint", f"{_FLEET}._sharded_weights", f"{_PUBLIC}._conversion", _PUBLIC)
_LAYERS = (f"{_FLEET}.meta_parallel", f"{_FLEET}._random", f"{_SHIMS}.schedules")
_SHARDING = (f"{_PUBLIC}.sharding", f"{_SHIMS}.sharding")
_SERVERS = (f"{_SHIMS}.servers",)
_OPTIMIZERS = (f"{_FLEET}._optimizers", f"{_SHIMS}.sharding")

# A parent, its children ("." for itself), and their sources.
_TABLE: list[tuple[str, str, tuple[str, ...]]] = [
    ("", "collective parallel parallel_helper", _COLLECTIVE),
    ("communication", "all_gather all_reduce all_to_all batch_isend_irecv broadcast gather group", _COLLECTIVE),
    ("communication", "recv reduce reduce_scatter scatter send", _COLLECTIVE),
    ("auto_parallel", ". _utils api interface local_layer moe_utils placement_type process_mesh", _AUTO),
    ("auto_parallel", "ring_attention strategy intermediate intermediate.parallelize", _AUTO),
    ("auto_parallel", "intermediate.tensor_parallel", _AUTO),
    ("", "fleet.auto", _AUTO),
    ("fsdp", "fully_shard", (f"{_PUBLIC}.fsdp",)),
    ("checkpoint", ". load_state_dict metadata save_state_dict utils", _CHECKPOINT),
    ("flex_checkpoint", ". dcp dcp.full_param dcp.load_state_dict dcp.metadata dcp.save_state_dict", _CHECKPOINT),
    ("flex_checkpoint", "dcp.sharded_weight dcp.utils", _CHECKPOINT),
    ("fleet", "fleet model optimizer scaler", (_FLEET, *_LAYERS, *_OPTIMIZERS)),
    ("fleet.base", "distributed_strategy role_maker util_factory", (_FLEET,)),
    ("fleet.recompute", ". recompute recompute_hybrid", (f"{_FLEET}.recompute",)),
    ("fleet.layers", ". mpu mpu.mp_layers mpu.random", _LAYERS),
    ("fleet.layers", "mpu.mp_ops", _COLLECTIVE),
    ("fleet.meta_parallel", ". meta_parallel_base pipeline_parallel tensor_parallel zero_bubble_utils", _LAYERS),
    ("fleet.meta_parallel.parallel_layers", ". mp_layers pp_layers random", _LAYERS),
    ("fleet.meta_parallel.sharding", ". group_sharded_optimizer_stage2 group_sharded_utils", _SHARDING),
    ("fleet.meta_parallel.sharding", "group_sharded_stage2 group_sharded_stage3", _SHARDING),
    ("fleet.meta_optimizers", ". dygraph_optimizer dygraph_optimizer.dygraph_sharding_optimizer", _OPTIMIZERS),
    ("fleet.meta_optimizers", "dygraph_optimizer.hybrid_parallel_optimizer", _OPTIMIZERS),
    ("sharding", ". group_sharded", _SHARDING),
    ("", "io passes ps ps.the_one_ps ps.utils ps.utils.ps_factory", _SERVERS),
]

SOURCES: dict[str, tuple[str, ...]] = {
    ".".join(part for part in ("distributed", parent, child) if part.strip(".")): sources
    for parent, children, sources in _TABLE
    for child in children.split()
}
SOURCES |= {
    f"incubate.distributed{path}": (f"{_FLEET}.recompute", *_SERVERS)
    for path in (
        "",
        ".fleet",
        ".fleet.fleet_util",
        ".fleet.utils",
        ".utils",
        ".utils.io",
        ".utils.io.dist_save",
        ".utils.io.save_for_auto",
    )
}
