"""Checks of dist tensors in one process with 8 devices. `test_dist_tensors.py` runs them."""

import copy
import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from unittest import mock

import jax
import numpy as np
import paddle
import paddle.distributed as dist
import paddle.nn.functional as F
import pytest
from paddle.distributed import Partial, ProcessMesh, Replicate, Shard

import paddle_jax
from paddle_jax._core import place
from paddle_jax._core.backends.xla import compiler
from paddle_jax._core.base import packing
from paddle_jax._core.ir import plan
from paddle_jax._core.runtime import scheduler, tape
from tests.distributed.scripts.models import PLAN, Stack, Tiny, batches, optimizer_for, train
from tests.kernels.test_cuda import lowered_kernels

LINE = ProcessMesh(list(range(8)), dim_names=["dp"])
GRID = ProcessMesh(np.arange(8).reshape(2, 4), dim_names=["dp", "mp"])
PAIR, OTHER_PAIR = ProcessMesh([0, 1], dim_names=["x"]), ProcessMesh([2, 3], dim_names=["x"])
DATA = np.random.default_rng(0).standard_normal((8, 12)).astype("float32")


def close(actual, expected, tolerance=1e-5):
    np.testing.assert_allclose(np.asarray(actual), np.asarray(expected), tolerance, tolerance)


def bytes_per_device(tensors):
    return sum(packing.stored(each._value.get()).addressable_shards[0].data.nbytes for each in tensors)


def last_step_text():
    return max(
        (job for job in scheduler.jobs() if job.graph.layout), key=lambda job: job.last_seen
    ).executable.as_text()


@pytest.fixture(scope="module")
def dense_losses():
    model = Tiny()
    return train(model, optimizer_for(model), batches())


def split_batches(mesh):
    where = [Shard(0) if name == "dp" else Replicate() for name in mesh.dim_names]
    return [[dist.shard_tensor(each, mesh, where) for each in batch] for batch in batches()]


def moments(optimizer):
    return [each for name, each in optimizer.state_dict().items() if "moment" in name]


@pytest.mark.parametrize(
    "mesh, config, weights, state",
    [
        (LINE, {"dp_config": {"sharding_level": 0}}, 1, 1),
        (ProcessMesh([0, 1, 2, 3], dim_names=["mp"]), {"mp_config": {"parallelize_plan": PLAN}}, 0.35, 0.35),
        (GRID, {"mp_config": {"parallelize_plan": PLAN}, "dp_config": {"sharding_level": 2}}, 0.35, 0.18),
        (LINE, {"dp_config": {"sharding_level": 1}}, 1, 0.125),
        (LINE, {"dp_config": {"sharding_level": 3}}, 0.125, 0.125),
    ],
    ids=["data", "tensor", "both at stage 2", "stage 1", "stage 3"],
)
def test_training_has_the_losses_of_one_device(dense_losses, mesh, config, weights, state):
    model = Tiny()
    whole = sum(4 * each.size for each in model.parameters())
    model, optimizer = dist.parallelize(model, optimizer_for(model), mesh, config)
    data = split_batches(mesh)
    before = copy.copy(scheduler.stats)
    close(train(model, optimizer, data), dense_losses, 1e-4)
    assert scheduler.stats.compiled_runs - before.compiled_runs <= len(data) + 1
    assert scheduler.stats.compiles - before.compiles <= 2
    assert 0.7 * weights * whole < bytes_per_device(model.parameters()) <= weights * whole
    assert 0.7 * state * whole < bytes_per_device(moments(optimizer)) / 2 <= state * whole
    if state == 1:
        assert "all-reduce" in last_step_text() and not re.search(r"f32\S* all-gather", last_step_text())


def test_fully_shard_splits_the_state_of_a_plain_optimizer():
    import paddle.distributed.fsdp.fully_shard
    from paddle.distributed.fsdp import fully_shard

    model, dense = Stack(), Stack()
    expected, optimizer = train(dense, optimizer_for(dense), batches()), optimizer_for(model)
    options = {
        "ignored_params": [model.head.bias],
        "shard_placement_fn": lambda x: Shard(1) if x.ndim > 1 else None,
    }
    assert paddle.distributed.fsdp.fully_shard(model, mesh=LINE, **options) is model
    close(train(model, optimizer, split_batches(LINE)), expected, 1e-4)
    assert [each.placements for each in model.head.parameters()] == [[Shard(1)], [Replicate()]]
    share = (sum(4 * each.size for each in dense.parameters()) + 7 * 4 * model.head.bias.size) / 8
    assert bytes_per_device(model.parameters()) == bytes_per_device(moments(optimizer)) / 2 == share
    with pytest.raises(ValueError, match="needs a `mesh`"):
        fully_shard(dense)
    with pytest.raises(NotImplementedError, match="auto_cast"):
        fully_shard(dense, mesh=LINE, mp_policy=mock.Mock(param_dtype=paddle.bfloat16))


def test_gradients_of_split_products_add_up():
    x = dist.shard_tensor(DATA.reshape(2, 4, 12), PAIR, [Replicate()], stop_gradient=False)
    weights = np.random.default_rng(1).standard_normal((3, 12, 6)).astype("float32")
    (gradient,) = paddle.grad([F.linear(x, dist.shard_tensor(w, PAIR, [Shard(1)])).sin() for w in weights], x)
    close(gradient.numpy().reshape(8, 12), sum(np.cos(DATA @ w) @ w.T for w in weights), 1e-4)


def test_dense_weights_and_to_static_with_split_batches():
    model, dense = paddle.jit.to_static(Stack()), Stack()
    dense_losses = train(dense, optimizer_for(dense), batches())
    close(train(model, optimizer_for(model), split_batches(LINE)), dense_losses, 1e-4)
    assert model.head.weight.placements == [Replicate()]


def test_pipeline_stages_on_different_meshes():
    mesh, model, dense = ProcessMesh([[0, 1], [2, 3]], dim_names=["pp", "dp"]), Stack(), Stack()
    dense_losses = train(dense, optimizer_for(dense), batches())
    model, optimizer = dist.parallelize(model, optimizer_for(model), mesh, {"pp_config": {"split_spec": "blocks"}})
    assert model.embedding.weight.process_mesh == mesh[0] and model.head.weight.process_mesh == mesh[1]
    close(train(model, optimizer, split_batches(mesh[0])[:2]), dense_losses[:2], 1e-4)
    assert model.embedding.weight._value.get().sharding.device_set == set(jax.devices()[:2])


class Pairs(paddle.io.Dataset):
    def __len__(self):
        return 8

    def __getitem__(self, i):
        return DATA[i, :8], DATA[i, 8:]


@pytest.mark.parametrize("option", ["gradient_merge", "pipeline"])
def test_dist_model_accumulates_like_one_large_batch(option):
    dense = paddle.nn.Linear(8, 4)
    model = dist.shard_layer(copy.deepcopy(dense), PAIR)
    F.mse_loss(dense(paddle.to_tensor(DATA[:, :8])), paddle.to_tensor(DATA[:, 8:])).backward()
    paddle.optimizer.Momentum(0.1, parameters=dense.parameters()).step()

    strategy = dist.Strategy({option: {"enable": True, "k_steps": 2, "accumulate_steps": 2}})
    strategy.sharding.enable = True
    plain = paddle.io.DataLoader(Pairs(), batch_size=4 if option == "gradient_merge" else 8)
    loader = dist.shard_dataloader(plain, PAIR, shard_dims="x")
    optimizer = paddle.optimizer.Momentum(0.1, parameters=model.parameters())
    step = dist.to_static(model, loader, paddle.nn.MSELoss(), optimizer, strategy)
    assert isinstance(step, dist.DistModel)
    for x, y in loader():
        assert x.placements == [Shard(0)] and isinstance(step(x, y), np.ndarray)
    close(model.weight, dense.weight)
    assert step.state_dict("opt")[f"{model.weight.name}_velocity_0"].placements == [Shard(0)]
    step.eval()
    close(step(x, y), F.mse_loss(dense(dist.unshard_dtensor(x)), dist.unshard_dtensor(y)))
    step.predict()
    close(step(x)[0], dense(dist.unshard_dtensor(x)))
    step.set_state_dict(step.state_dict())
    assert step.state_dict("opt")[f"{model.weight.name}_velocity_0"].placements == [Shard(0)]


def test_a_tensor_reports_how_it_lies():
    x = dist.shard_tensor(DATA, GRID, [Shard(0), Shard(-1)])
    assert (x.is_dist(), x.process_mesh, x.placements, x.num_shard) == (True, GRID, [Shard(0), Shard(1)], 8)
    assert x.shape == [8, 12] and x._local_shape == [4, 3] and "placements=[Shard(dim=0), Shard(dim=1)]" in repr(x)
    close(x._local_value(), DATA[:4, :3])
    y, dense = x * 2, paddle.ones([300, 300]) * 2
    assert y.is_dist() and not dense.is_dist() and y.placements == x.placements and dense.placements is None
    assert (
        not dense.is_dist()
        and not dist.unshard_dtensor(y).is_dist()
        and copy.deepcopy(x).placements == x.placements
    )
    uneven = dist.dtensor_from_fn(paddle.arange, PAIR, [Shard(0)], 5)
    assert (uneven.placements, uneven._local_value().tolist(), uneven.sum().item()) == ([Shard(0)], [0, 1, 2], 10)
    partial = dist.reshard(x, GRID, [Partial(), Replicate()])
    assert partial.placements == [Partial(dist.ReduceType.kRedSum), Replicate()]
    close(dist.reshard(partial, OTHER_PAIR, [Shard(1)]), DATA)
    assert (dist.shard_tensor([2**40, 1], PAIR, [Shard(0)]) + 1).tolist() == [2**40 + 1, 2]


@pytest.mark.parametrize("mode", ["auto", "immediate"])
def test_ops_and_their_gradients(mode):
    def compute(x):
        x.stop_gradient = False
        y = paddle.sort(x, 0).cumsum(1)[1:7, ::2] @ paddle.ones([6, 4])
        y[0] = 1.0
        images = F.max_pool2d(F.conv2d(x.reshape([4, 2, 3, 4]), paddle.ones([2, 2, 2, 2])), 2)
        loss = F.softmax(y, 0).square().sum() + images.sum() + x[x > 1].sum()
        (first,) = paddle.grad(loss, x, create_graph=True)
        return loss, first, paddle.grad(first.square().sum(), x)[0]

    def small(x):
        x.stop_gradient = False
        return paddle.grad(x.tanh().sum(), x)

    function = compute if mode == "auto" else small
    expected = [each.numpy() for each in function(paddle.to_tensor(DATA))]
    with paddle_jax.engine.using_mode(mode):
        for actual, wanted in zip(function(dist.shard_tensor(DATA, GRID, [Shard(0), Shard(1)])), expected):
            assert actual.is_dist()
            close(actual, wanted, 1e-4)


def test_gradients_cross_meshes_and_unsharding():
    x = paddle.to_tensor(DATA, stop_gradient=False)
    first = dist.shard_tensor(x, PAIR, [Shard(0)])
    dist.unshard_dtensor(dist.reshard(first * 2, OTHER_PAIR, [Shard(1)]).square()).sum().backward()
    close(x.grad, 8 * DATA)
    close(first.grad, 8 * DATA)


def test_a_gradient_lies_like_its_parameter():
    weight = dist.shard_tensor(paddle.create_parameter([12, 4], "float32"), PAIR, [Shard(1)])
    (paddle.to_tensor(DATA) @ weight).sum().backward()
    assert weight.grad.placements == [Shard(1)]


def test_an_index_out_of_range_is_still_caught():
    ids = dist.shard_tensor(np.array([0, 1, 2, 4]), PAIR, [Shard(0)])
    with pytest.raises(ValueError, match="must be in"):
        F.embedding(ids * 2, paddle.to_tensor(DATA)).numpy()


def test_set_value_keeps_the_layout():
    layer = paddle.nn.Linear(8, 12)
    layer.weight = weight = dist.shard_tensor(layer.weight, GRID, [Replicate(), Shard(1)])
    sources = [DATA, paddle.to_tensor(DATA) + 1, dist.shard_tensor(DATA + 2, OTHER_PAIR, [Shard(0)])]
    for offset, source in enumerate([*sources, dist.shard_tensor(DATA, GRID, [Shard(0)]) + 3]):
        weight.set_value(source) if offset % 2 else layer.set_state_dict({"weight": source, "bias": layer.bias})
        assert (weight.process_mesh, weight.placements) == (GRID, [Replicate(), Shard(1)])
        assert bytes_per_device([weight]) == DATA.nbytes // 4
        close(weight, DATA + offset)
    for wrong in (DATA[:, :3], DATA.astype("float64")):
        with pytest.raises(AssertionError):
            weight.set_value(wrong)
    close(weight, DATA + 3)
    assert layer.to(dtype="float64").weight.placements == [Replicate(), Shard(1)]


def test_local_code_sees_each_ranks_part():
    class Mean(dist.LocalLayer):
        def forward(self, x):
            return x.mean()

    x = dist.shard_tensor(DATA, GRID, [Shard(0)], stop_gradient=False)
    centred = dist.local_map(lambda part: part - part.mean(0), [[Shard(0)]], [[Shard(0)]], GRID)(x)
    close(centred, np.concatenate([half - half.mean(0) for half in np.split(DATA, 2)]))
    mean = Mean([(GRID, [Partial(dist.ReduceType.kRedAvg)])], [None])(x)
    mean.backward()
    close(mean, DATA.mean())
    close(x.grad, np.full_like(DATA, 1 / DATA.size))
    with pytest.raises(ValueError, match="reshard_inputs"):
        dist.local_map(paddle.abs, [[Shard(1)]], [[Shard(1)]])(x)
    summed = dist.auto_parallel.dtensor_from_local(paddle.ones([2]), PAIR, [Partial()])
    assert (summed.tolist(), dist.auto_parallel.dtensor_to_local(x).shape) == ([2, 2], [4, 12])


def test_sequence_plans_and_hooks():
    model = paddle.nn.Sequential(*(paddle.nn.Linear(4, 4) for _ in range(6)))
    x, seen = paddle.to_tensor(DATA.reshape(2, 12, 4)), []
    expected = model(x).numpy()
    plans = {
        "0": [dist.ColWiseParallel(gather_output=True), dist.SequenceParallelBegin()],
        "1": dist.PrepareLayerInput(lambda mesh: lambda layer, inputs: seen.append(inputs[0]._local_shape)),
        "2": dist.SequenceParallelDisable(),
        "3": [dist.SequenceParallelEnd(), dist.RowWiseParallel(is_input_parallel=False)],
        "4": dist.SequenceParallelEnable(),
        "5": dist.PrepareLayerOutput(lambda mesh: lambda layer, inputs, output: dist.unshard_dtensor(output)),
        "5.weight": dist.ColWiseParallel(),
    }
    dist.set_mesh(GRID)
    dist.parallelize(model, config={"mp_config": {"parallelize_plan": plans}})
    assert dist.get_mesh() is GRID
    dist.set_mesh(None)
    close(model(x), expected)
    assert seen == [[3, 1, 4]] and (model[5].weight.num_shard, model[5].bias.num_shard) == (4, 1)


def test_pallas_kernels_run_on_each_shard():
    x = dist.shard_tensor(np.ones((16, 2, 8, 8), "float32"), LINE, [Shard(0)])
    tape.synchronize()
    with mock.patch.object(place, "platform", lambda: "gpu"):
        pooled = F.max_pool2d(x, 2)
        step = plan.make_plan(plan.Graph(tuple(tape.state.tape.recording.nodes), (pooled._value.slot,), ()))
        tape.state.tape.recording = tape.Recording()
        mesh = x._value.get().sharding.mesh
        assert lowered_kernels(lambda x: compiler.evaluate(step.routine, [x], mesh), x._value.get())
        per_shard = (
            jax.jit(lambda x: compiler.evaluate(step.routine, [x], mesh)[0]).lower(x._value.get()).compile()
        )
    assert "all-gather" not in per_shard.as_text() and per_shard(x._value.get()).sharding.spec[0] == "dp"


@pytest.mark.parametrize("channels", [6, 16])
def test_a_convolution_keeps_its_batch_sharded(channels):
    images = np.random.default_rng(0).standard_normal((16, 8, 6, 6), "float32")
    layer = paddle.nn.Conv2D(8, channels, 3, padding=1)
    expected = layer(paddle.to_tensor(images)).numpy()
    x = dist.shard_tensor(images, LINE, [Shard(0)])
    tape.synchronize()
    y = layer(x)
    np.testing.assert_allclose(y.numpy(), expected, 1e-4, 1e-5)
    step = scheduler.jobs()[-1].executable
    assert channels % 8 or "all-gather" not in step.as_text()


def test_bad_meshes_and_placements():
    with pytest.raises(ValueError, match="JAX_NUM_CPU_DEVICES=9"):
        dist.shard_tensor(DATA, ProcessMesh(list(range(9))), [Shard(0)])
    with pytest.raises(ValueError, match="names no axis"):
        dist.shard_tensor(DATA, PAIR, [Shard(2)])
    with pytest.raises(ValueError, match="at most 1"):
        dist.shard_tensor(DATA, PAIR, [Shard(0), Shard(1)])
    with pytest.raises(ValueError, match="needs a dist tensor"):
        dist.unshard_dtensor(paddle.ones([2]))


def saved_state(offset=0):
    return {
        "model": {
            "w": dist.shard_tensor(DATA + offset, GRID, [Shard(0), Shard(1)]),
            "empty": paddle.zeros([0, 2]),
        },
        "steps": paddle.to_tensor([2**40 + offset]),
        "half": dist.shard_tensor(paddle.to_tensor(DATA + offset, "bfloat16"), PAIR, [Shard(1)]),
        "LR_Scheduler": {"last_epoch": 3 + offset},
    }


def test_checkpoints_restore_onto_any_layout(tmp_path):
    state = saved_state()
    dist.save_state_dict(state, tmp_path, async_save=True)
    state["model"]["w"].add_(paddle.ones([12])).numpy()
    dist.save_state_dict(saved_state(4), tmp_path, unique_id=1)
    dist.save_state_dict(saved_state(5), tmp_path)
    assert len(os.listdir(tmp_path)) == 4
    target = saved_state(9)
    target["model"]["w"], target["half"] = (
        dist.shard_tensor(DATA * 0, OTHER_PAIR, [Shard(1)]),
        paddle.zeros([8, 12], "bfloat16"),
    )
    dist.load_state_dict(target, tmp_path, unique_id=0)
    close(target["model"]["w"], DATA)
    close(target["half"].astype("float32"), DATA, 1e-2)
    assert (target["steps"].item(), target["LR_Scheduler"], target["model"]["w"].num_shard) == (
        2**40,
        {"last_epoch": 3},
        2,
    )
    close(dist.load_merged_state_dict(tmp_path, prefix="model")["w"], DATA + 5)

    target["steps"] = paddle.zeros([2], "int64")
    with pytest.raises(AssertionError, match="steps"):
        dist.load_state_dict(target, tmp_path)
    close(target["model"]["w"], DATA)
    largest = max(
        (each for each in tmp_path.glob("1-*/**/*") if each.is_file()), key=lambda each: each.stat().st_size
    )
    largest.write_bytes(largest.read_bytes()[:-1] + b"\xfe")
    with pytest.raises(ValueError, match="damaged"):
        dist.load_merged_state_dict(tmp_path)
    (tmp_path / "1.metadata").write_text(
        json.dumps(json.loads((tmp_path / "0.metadata").read_text()) | {"version": 2})
    )
    with pytest.raises(ValueError, match="upgrade"):
        dist.load_merged_state_dict(tmp_path)


@pytest.mark.parametrize("version", ["2.6.2", "3.3.1"])
def test_paddles_folders_restore_onto_any_layout(version):
    data = np.arange(24, dtype="float32").reshape(4, 6)
    for mesh, placements in [(PAIR, [Shard(1)]), (OTHER_PAIR, [Shard(0)]), (GRID, [Shard(1), Shard(0)])]:
        state = {key: dist.shard_tensor(data * 0, mesh, placements) for key in ("rows", "columns")}
        state["steps"] = dist.shard_tensor(paddle.to_tensor([0]), mesh, [Replicate()])
        dist.load_state_dict(state, Path(__file__).parents[1] / f"samples/paddle_{version}")
        assert [each.tolist() for each in state.values()] == [data.tolist(), (-data).tolist(), [2**40]]
        assert state["rows"].placements == placements


def test_a_new_optimizer_takes_its_slots_from_a_checkpoint(tmp_path):
    def losses(steps, resumes=False):
        with paddle.utils.unique_name.guard():
            net = dist.shard_layer(paddle.nn.Linear(12, 2, paddle.nn.initializer.Constant(0.1)), PAIR)
            optimizer = paddle.optimizer.AdamW(0.1, parameters=net.parameters())
            optimizer, found = dist.shard_optimizer(optimizer, dist.ShardingStage1(0, PAIR)), []
            if resumes:
                dist.load_state_dict({"net": net.state_dict(), "opt": optimizer.state_dict()}, tmp_path)
            for _ in range(steps):
                (loss := net(paddle.to_tensor(DATA)).square().mean()).backward()
                optimizer.step()
                optimizer.clear_grad()
                found.append(loss.item())
        dist.save_state_dict({"net": net.state_dict(), "opt": optimizer.state_dict()}, tmp_path)
        return found

    np.testing.assert_allclose(losses(5), losses(2) + losses(3, resumes=True), 1e-5)


KILLED = """
import os, signal, sys, paddle, paddle.distributed as dist
os.replace = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
dist.save_state_dict({"w": paddle.zeros([8, 12])}, sys.argv[1], unique_id=0)
"""


def test_a_killed_save_leaves_the_old_checkpoint(tmp_path):
    dist.save_state_dict({"w": paddle.to_tensor(DATA)}, tmp_path)
    assert subprocess.run([sys.executable, "-c", KILLED, tmp_path]).returncode == -signal.SIGKILL
    assert len(list(tmp_path.glob("0-*"))) == 2
    close(dist.load_merged_state_dict(tmp_path)["w"], DATA)
    dist.save_state_dict({"w": paddle.to_tensor(DATA)}, tmp_path, unique_id=0)
    assert len(os.listdir(tmp_path)) == 2


@pytest.mark.parametrize(
    ("stage", "weight_rows"), [(dist.ShardingStage1, 8), (dist.ShardingStage2, 8), (dist.ShardingStage3, 4)]
)
def test_shard_optimizer_splits_the_state_and_keeps_the_step(stage, weight_rows):
    weight = paddle.create_parameter([8, 12], "float32", default_initializer=paddle.nn.initializer.Assign(DATA))
    optimizer = dist.shard_optimizer(paddle.optimizer.Adam(0.1, parameters=[weight]), stage("x", PAIR))
    scaler = dist.shard_scaler(paddle.amp.GradScaler(enable=False))
    scaler.scale(weight.square().sum()).backward()
    scaler.step(optimizer)
    close(weight, DATA - 0.1 * np.sign(DATA), 1e-4)
    assert weight._local_shape == [weight_rows, 12] and bytes_per_device(moments(optimizer)) == DATA.nbytes
