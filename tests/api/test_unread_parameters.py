"""An argument that would change results is honoured or raises. This lists the parameters that nothing reads."""

import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[2] / "paddle_jax"
INTERNAL = (
    "_core",
    "_cli",
    "_lowerings",
    "interop/_recorder",
    "onnx/_",
    "static/_size_rules",
    "static/_inference",
    "static/_stablehlo",
)
# Why each is harmless: a parameter of that name anywhere, `function(parameter)`, or `function()` for all of them.
HARMLESS = {
    "it labels, logs or formats": """
        name name_scope(prefix) silent throw_on_error with_details return_names feed_var_name fetch_var_name
        switch_ir_debug(passes) inspector_serialize timers use_event custom_device_types new_para_name_checker
    """,
    "a protocol passes it, and this member has no use for it": """
        logs ProgBarLogger.on_epoch_end(epoch) LRScheduler.on_epoch_end(epoch) on_train_batch_end(step) ctx
        shard_param_list hcg block pull() WeightNorm.__call__(inputs) SpectralNorm.__call__(inputs)
        sample_data(layer) AbsmaxObserverLayer.__init__(layer) FakeQuanterWithAbsMaxObserverLayer.__init__(layer)
        QuantizedMatmul.__init__() FakeQuantMAOutputScaleLayer.__init__() Identity.__init__()
        _Refusal.interrupt(why) Owned.update(optimizer) Cut.held_by(position) Folder.read(targets)
        _Tape.record(training) GroupShardedOptimizerStage2.reduce_gradients(parameter_list)
        Accuracy.compute(args) Accuracy.update(args) finalize(sequence_lengths) ShardingStage1.__call__(key)
    """,
    "it orders work or waits for it, and all work here is in one queue": """
        blocking non_blocking sync_op use_calc_stream sync_comm synchronize(device) Event.record(stream)
        wait_event(event) wait_stream(stream) wait(group) static_scheduler
    """,
    "it picks a kernel, a buffer or a pass of Paddle's, for the same result": """
        use_multi_tensor fuse_matmul_bias fuse_params fuse_sequence_parallel_allreduce split_norm_comm bucket_size
        comm_buffer_size last_comm_buffer_size memory_growth_threshold value_buffer index_buffer
        perm_buffer use_cudagraph use_cuda_graph cache_enabled use_program_cache im2col_step in_place is_sparse
        is_distributed is_test numeric_stable_mode max_seqlen_q max_seqlen_k num_splits pack_gqa sm_margin arch
        sdp_kernel() set_priority to_static(build_strategy) to_static(backend) custom_pass_only sharing_identifier
        max_batch_size disable_trt_plugin_fp16 onednn_int8_enabled_op_types convert_to_mixed_precision(backend)
        subm_conv2d(key) subm_conv3d(key) _SubmConv.__init__(key) split_fusion mark_not_inplace()
    """,
    "it says where values lie or how they travel, which is XLA's choice": """
        force_cpu offload executor nccl_config nccl_comm_init_option init_gloo comm_method worker_groups
        coordinator_rank save_replicas comm_world Group.__init__(pg) shard_tensor(place) DenseTensor.set(place)
        GroupShardedOptimizerStage2.__init__(device) GroupShardedOptimizerStage2.__init__(kw)
        GroupShardedStage2.__init__(device) DataParallel.__init__(strategy)
        HybridCommunicateGroup.__init__(hybrid_configs) dtensor_to_local(mesh) gradient_accumulation_steps
        shutdown_process_group(group) restart_process_group(group)
        reshard_after_forward enable_tensor_fusion_and_overlap
    """,
    "it allows less than is always done here": """
        sorted stable assume_unique fill_zero persistable master_grad rewrite_master_weight with_freeze_param
        auto_refresh_trainable set_grad_in_dtype_consistent(flag) grad(retain_graph) grad(create_graph)
        grad(allow_unused)
    """,
    "the other arguments decide it": """
        is_arithmetic using_ue8m0_scale _FixedGrid.__init__(group_size) expert_num_global_tensor
        create_array(dtype) load_merged_state_dict(safetensors)
    """,
    "a Program draws its keys when it runs": "random_key(draw)",
    "all devices share one random stream": "Generator(device) get_rng_state(device) set_rng_state(device)",
    "it concerns what raises here": """
        use_calib_mode main_program cast_parameters_to_fp16() amp_init(place) amp_init(scope)
    """,
    "Paddle does not read it either, in this mode": """
        numpy() load_state_dict(assign) test_exists instance_norm(momentum) out_dtype sparse_dim auc(topk)
        FusedFeedForward.forward(cache) do_model_average_for_mean_and_var ModelAverage.minimize()
        OptimizerWrapper.minimize(loss) startup_program
    """,
}


def functions_in(node, owner=""):
    for each in node.body:
        if isinstance(each, ast.ClassDef):
            yield from functions_in(each, f"{each.name}.")
        elif isinstance(each, ast.FunctionDef) and (each.name[0] != "_" or each.name in ("__init__", "__call__")):
            yield owner, each


def unread(function):
    """None for a function that only raises, or that subclasses are to fill in."""
    body = [each for each in function.body if not isinstance(getattr(each, "value", None), ast.Constant)]
    decorators = {ast.unparse(each).rpartition(".")[2] for each in function.decorator_list}
    if (body and isinstance(body[0], ast.Raise)) or decorators & {"overload", "abstractmethod"}:
        return []
    if not body and function.name.startswith(("on_", "sample_data")):
        return []
    read = {node.id for each in function.body for node in ast.walk(each) if isinstance(node, ast.Name)}
    names = [each.arg for each in ast.walk(function.args) if isinstance(each, ast.arg)]
    return [] if "locals" in read else [name for name in names if name not in {*read, "self", "cls"}]


@pytest.mark.slow
def test_every_unread_parameter_is_known_to_be_harmless():
    allowed, used, unexplained = set(" ".join(HARMLESS.values()).split()), set(), []
    for path in PACKAGE.rglob("*.py"):
        if path.relative_to(PACKAGE).as_posix().startswith(INTERNAL) and path.name != "_export.py":
            continue
        for owner, function in functions_in(ast.parse(path.read_text(encoding="utf-8"))):
            for name in unread(function):
                spellings = {f"{prefix}{function.name}({inner})" for prefix in ("", owner) for inner in ("", name)}
                used |= (reasons := allowed & {name, *spellings})
                unexplained += [] if reasons else [f"{path.name}: {owner}{function.name}({name})"]
    assert not unexplained, f"Read these, raise for them, or list them with a reason: {unexplained}"
    assert not allowed - used, f"These are read now, or gone: {allowed - used}"
