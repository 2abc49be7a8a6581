"""What libraries' Trainers ask of fleet on 2 ranks, beyond its public names, checked against one process.

Prints "ok <case>" for each case among the arguments.
"""

import sys
import time
import types
from pathlib import Path

import numpy as np
import paddle
import paddle.distributed as dist
from paddle import nn
from paddle.distributed import fleet
from paddle.distributed.fleet import meta_parallel as parallel
from paddle.distributed.fleet.utils import mix_precision_utils, recompute
from paddle.distributed.sharding import group_sharded_parallel

from paddle_jax._core.runtime.tape import Tape
from tests.distributed.scripts.fleet_training import (
    RANK,
    Custom,
    Whole,
    assert_trained_alike,
    batches,
    close,
    loss_of,
    momentum,
    own_rows,
    start,
    trained,
)


def wrapped_as(way):
    """The model, its wrapper and its optimizer, with `main_grad`."""
    options = {"sharding_degree": 2, "sharding_configs": {"split_param": way == "cut"}}
    hcg, model = start({}, hybrid_configs=options), Whole()
    mix_precision_utils.MixPrecisionLayer(model)
    optimizer = mix_precision_utils.MixPrecisionOptimizer(momentum(model.parameters()))
    if way in ("cut", "owned"):
        return hcg, model, fleet.distributed_model(model), fleet.distributed_optimizer(optimizer)
    return hcg, model, *group_sharded_parallel(model, optimizer, way, segment_size=16)[:2]


def step_in_parts():
    """The Trainer averages, scales and then steps, and logs the norm that clipping finds."""
    for way in ("owned", "cut"):
        (hcg, model, wrapped, optimizer), whole, norms = wrapped_as(way), Whole(), []
        clip = optimizer._inner_opt._grad_clip

        def logging(self, *sums, usual=clip._global_norm, norms=norms):
            usual(*sums)
            norms.append(sum(sums).sqrt().item())

        clip._global_norm = types.MethodType(logging, clip)
        for batch in batches():
            ids, labels = own_rows(hcg, batch)
            (2 * loss_of(wrapped(ids), labels)).backward()
            optimizer._inner_opt.reduce_gradients(model.parameters(), hcg)
            for each in (each for each in model.parameters() if each.main_grad is not None):
                each.main_grad.scale_(0.5)
            optimizer._step(model.parameters())
            optimizer.clear_grad()
        ids, labels = batches()[0]
        first = paddle.grad(loss_of(whole(ids), labels), whole.parameters())
        close(norms[0], sum(each.square().sum() for each in first).sqrt())
        trained(whole, reference := momentum(whole.parameters()))
        assert_trained_alike(model, whole)
        state = optimizer.state_dict()
        for buffer in optimizer._comm_buffer_list if way == "cut" else ():
            ((name, view),) = buffer._sharding_param_grad_view.items()
            full = reference._slots_of(dict(zip(model.parameters(), whole.parameters()))[view._param])["velocity"]
            close(state[f"{name}_velocity_0"], full.flatten()[view._param_begin : view._param_end])
        assert all("velocity" in name for name in state)
        optimizer.set_state_dict(kept := {name: each.numpy() for name, each in state.items()})
        np.testing.assert_equal({name: each.numpy() for name, each in optimizer.state_dict().items()}, kept)


def resumed_in_another_way():
    """Each way of sharding takes one step, from the checkpoint of the one before. Slots come before loading."""
    data, whole = [*batches(), batches()[0]], Whole()
    for step, way in enumerate(("owned", "os_g", "p_g_os", "cut")):
        hcg, model, wrapped, optimizer = wrapped_as(way)
        if way == "p_g_os":
            wrapped.init_slice_param()
            wrapped.init_optimizer_for_slice_param()
        if step:
            listed = optimizer._parameter_list if way == "p_g_os" else optimizer._segment_params()[optimizer._rank]
            optimizer._create_accumulators(None, listed)
            weights = model.sharded_state_dict()
            dist.load_state_dict(weights | optimizer.sharded_state_dict(weights), "saved")
        if way == "p_g_os":
            wrapped.align_param_to_buffer_and_clear_slice_param()
        trained(wrapped, optimizer, [own_rows(hcg, data[step])])
        if way == "p_g_os":
            wrapped.get_all_parameters(convert2cpu=True)
        weights = model.sharded_state_dict()
        dist.save_state_dict(weights | optimizer.sharded_state_dict(weights), "saved")
    dist.load_state_dict(weights if RANK else {}, "saved")  # a rank may have nothing to read
    trained(whole, data=data)
    assert_trained_alike(model, whole)


class Uneven(nn.Layer):
    """One layer is used twice, one by a single rank, one by none, and one has a hook that needs the whole."""

    def __init__(self):
        super().__init__()
        paddle.seed(0)
        self.layers = nn.LayerList(nn.Linear(3, 3) for _ in range(6))
        self.layers[3].weight.register_hook(lambda gradient: gradient.flip(0))

    def forward(self, x, rank, step):
        x = recompute(self.layers[4], self.layers[0](x).tanh())
        x = self.layers[3](self.layers[1 + (rank + step // 2) % 2](x).tanh())
        return (self.layers[4](x) if rank else x).square().mean()


def streamed():
    """Gradients go a parameter at a time, while the ranks use different ones, and others in later steps."""
    rows = paddle.to_tensor(np.random.default_rng(0).normal(size=(2, 4, 3)), "float32")
    for kind in (None, Custom):
        whole, model = Uneven(), Uneven()
        reference = momentum(whole.parameters(), kind)
        wrapped, optimizer, _ = group_sharded_parallel(
            model, momentum(model.parameters(), kind), "os_g", buffer_max_size=1
        )
        for step in range(3):
            ((whole(rows[0], 0, step) + whole(rows[1], 1, step)) / 2).backward()
            wrapped(rows[RANK], RANK, step).backward()
            assert model.layers[5].weight.grad is None
            for each in (reference, optimizer):
                each.step()
                each.clear_grad()
        assert_trained_alike(model, whole)


def whole_norms():
    """These need the norm of a whole parameter, and still work on pieces."""
    hcg, rules = start({"dp": 2}), paddle.optimizer

    def lamb(each):
        return rules.Lamb(
            0.1,
            parameters=[{"params": each[:1], "learning_rate": 0.5, "beta1": 0.5}, {"params": each[1:]}],
            exclude_from_weight_decay_fn=lambda parameter: ".b_" in parameter.name,
            grad_clip=nn.ClipGradByGlobalNorm(0.05),
        )

    makers = {
        "p_g_os": lamb,
        "os_g": lambda each: rules.Momentum(0.5, parameters=each, grad_clip=nn.ClipGradByNorm(0.05)),
        "os": lambda each: rules.Rprop(0.01, parameters=each),
    }
    for level, make in makers.items():
        whole, model = Whole(), Whole()
        wrapped, optimizer, _ = group_sharded_parallel(model, make(model.parameters()), level, segment_size=16)
        trained(wrapped, optimizer, [own_rows(hcg, batch) for batch in batches()])
        trained(whole, make(whole.parameters()))
        assert_trained_alike(wrapped, whole)
        assert max(each.size for each in optimizer.state_dict().values()) == model.up.weight.size // 2


def converted():
    """Weights that ranks divide are read from another layout, and given out in it."""
    start({"mp": 2})
    rng, model = np.random.default_rng(0), nn.Layer()
    sizes = {"gate": 4, "up": 4, "q": 8, "k": 4, "v": 4, "joined": 12}
    saved = {name: rng.normal(size=(3, size)).astype("float32") for name, size in sizes.items()}
    paddle.save(
        {name: paddle.to_tensor(each) for name, each in saved.items()}, "hub/model.safetensors", safetensors=True
    )
    for name, size in {"ffn": 8, "qkv": 16, "other": 12}.items():
        setattr(model, name, parallel.ColumnParallelLinear(3, size))
    sides = [
        ("gate, up", "ffn.weight", "fused_ffn"),
        ("q, k, v", "qkv.weight", "fused_qkv_old, num_heads=4, num_key_value_groups=2"),
        ("joined", "other.weight", "fused_ffn"),
    ]
    config = {"aoa_statements": [f"{theirs} -> {ours}, {how}" for theirs, ours, how in sides]}
    dist.barrier()
    dist.load_state_dict(model.sharded_state_dict(), "hub", aoa_config=config, safetensors=True)
    parts = {"ffn": ["gate", "up"], "qkv": "qkv"}
    parts = {name: [saved[each] for each in names] for name, names in parts.items()}
    for name, wholes in (parts | {"other": np.split(saved["joined"], 2, 1)}).items():
        close(getattr(model, name).weight, np.hstack([np.split(each, 2, 1)[RANK] for each in wholes]), 0)
    setattr(model, f"stage{RANK}", nn.Linear(1, 1, nn.initializer.Constant(RANK), False))
    found = {name: each.numpy() for name, each in model.full(config | {"aoa_config_reverse": True})}
    np.testing.assert_equal(found, saved | {"stage0.weight": [[0]], "stage1.weight": [[1]]})


def stages_overlap():
    """Whenever the timetable has both stages at work, each waits inside its computation for the other."""
    hcg = start({"pp": 2}, pipeline_configs={"accumulate_steps": 4, "micro_batch_size": 1})
    model = parallel.PipelineLayer(
        [nn.Linear(2, 2), nn.Linear(2, 2)], topology=hcg.topology(), loss_fn=lambda x, _: x.sum()
    )
    wrapped, passes, met, compute = fleet.distributed_model(model), [], [], Tape._compute_live
    model.register_forward_pre_hook(lambda *_: passes.append("F"))
    model.parameters()[0].register_hook(lambda _: passes.append("B"))
    # F|F|BF|BF|B|B beside F|B|FB|FB|FB: the numbers of passes at which both have something to compute.
    rounds = [[2, 4, 6, 7], [1, 4, 6, 8]][RANK]

    def meeting(tape):
        if tape.recording.nodes and len(passes) in rounds and len(passes) not in met:
            Path(f"{len(met)}.{RANK}").touch()
            deadline = time.monotonic() + 60
            while not Path(f"{len(met)}.{1 - RANK}").exists():
                assert time.monotonic() < deadline, f"the other stage is idle after {passes}"
                time.sleep(0.005)
            met.append(len(passes))
        compute(tape)

    Tape._compute_live = meeting
    wrapped.forward_backward_pipeline([paddle.ones([4, 2]), None])
    Tape._compute_live = compute
    assert met == rounds, met


if __name__ == "__main__":
    dist.init_parallel_env()
    for case in sys.argv[1:]:
        globals()[case]()
        print("ok", case, flush=True)
