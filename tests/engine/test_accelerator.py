"""What the engine does beside an accelerator, with XLA's CPU device standing in for one."""

import contextlib
import os
import types
from unittest import mock

import jax
import numpy as np
import paddle
import paddle.nn.functional as F
import pytest
from paddle import nn

from paddle_jax import engine
from paddle_jax._core import place
from paddle_jax._core.backends import devices
from paddle_jax._core.backends.xla import compiler, disk_cache, stepwise
from paddle_jax._core.base import flags, meshes
from paddle_jax._core.ir import kernel
from paddle_jax._core.passes import donation
from paddle_jax._core.runtime import policy, scheduler, tape
from tests.oracle import floats, ints, seeded
from tests.stand_ins import on_gpus


@pytest.fixture
def to_gpu(monkeypatch):
    monkeypatch.setattr(policy.Candidate, "_would_pay", lambda job: False)
    with contextlib.ExitStack() as stack:
        yield lambda **options: stack.enter_context(on_gpus(**options))


def losses(depth):
    blocks = [each for _ in range(depth) for each in (nn.Linear(8, 8), nn.Tanh())]
    net = seeded(nn.Sequential(*blocks))
    net[0].weight.stop_gradient = True
    optimizer, found = paddle.optimizer.Adam(0.01, parameters=net.parameters()), []
    x, labels = paddle.to_tensor(floats(6, 8)), paddle.to_tensor(ints(6, high=8))
    for _ in range(3):
        loss = F.cross_entropy(net(x), labels)
        loss.backward()
        optimizer.step()
        optimizer.clear_grad()
        found.append(float(loss))
    return found, net[0].weight._value.data, labels._value.data


@pytest.mark.slow
def test_graphs_that_do_not_return_share_one_program_for_each_op(to_gpu, monkeypatch):
    monkeypatch.setattr(devices, "_COMPILES_BEFORE_OWN", 0)
    want = losses(2)[0], losses(5)[0]
    to_gpu()
    shallow, frozen, labels = losses(2)
    programs = len(stepwise.programs(place.current_device()))
    np.testing.assert_allclose([shallow, losses(5)[0]], want, rtol=1e-5)
    assert 0 < programs == len(stepwise.programs(place.current_device())) < 16
    # Weights are uploaded once, and labels stay where they can be checked.
    assert isinstance(frozen, jax.Array) and type(labels) is np.ndarray


def test_a_light_graph_compiles_nothing(to_gpu):
    to_gpu(light_seconds=0.02)
    x = paddle.to_tensor(floats(3), stop_gradient=False)
    np.testing.assert_allclose(x.cosh(), np.cosh(floats(3)), rtol=1e-6)
    assert not stepwise.programs(place.current_device())


def test_a_large_step_is_not_cut(to_gpu):
    to_gpu()
    x = paddle.ones([1, 1], "float32").expand([1 << 18, 1 << 18]).detach()
    x.stop_gradient = False
    recording = tape.state.tape.recording
    for _ in range(100):  # 25 TB of results
        x = x.tanh()
    assert tape.state.tape.recording is recording
    del x
    engine.synchronize()


class Tokens:
    """Its ids and labels are computed by ops, so they are checked at the flush."""

    def __init__(self, wrap=lambda function: function):
        self.net = seeded(nn.Sequential(nn.Embedding(16, 8), nn.Linear(8, 16)))
        self.loss = wrap(lambda tokens: F.cross_entropy(self.net(tokens[:-1]), tokens[1:]))
        self.optimizer = paddle.optimizer.Momentum(0.1, parameters=self.net.parameters())

    def step(self, last=3):
        tokens = paddle.to_tensor([1, 2, 2, 1, last]).cumsum(0)
        self.loss(tokens).backward()
        self.optimizer.step()
        self.optimizer.clear_grad()


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"wrap": paddle.jit.to_static}], ids=["eager", "to_static"])
def test_a_step_with_checks_is_one_program_that_donates_and_is_not_waited_for(to_gpu, options):
    with engine.using_mode("host"):
        undisturbed = Tokens()
        for _ in range(7):
            undisturbed.step()
    to_gpu()
    with engine.using_mode("compiled"):
        training = Tokens(**options)
        for _ in range(4):
            training.step()
        before, weight = engine.stats().compiled_runs, training.net[1].weight
        with mock.patch.object(meshes, "to_host", np.ndarray.view):  # which refuses an array on the device
            training.step(), training.step()
        assert engine.stats().compiled_runs == before + 2 and len(tape.state.tape._running) == 2
        step = scheduler.jobs()[-1].executable
        assert len(step.programs) == 1 and len(step.donated) >= 6
        with pytest.raises(IndexError, match="got 16"):
            training.step(last=10)
        training.step()
        np.testing.assert_allclose(weight, undisturbed.net[1].weight, 1e-4, 1e-6)


@pytest.mark.slow
@pytest.mark.parametrize("clears", [True, False])
def test_a_clipped_step_gives_each_weight_to_its_update_and_no_unclipped_gradient(to_gpu, clears):
    to_gpu()
    with engine.using_mode("compiled"):
        net = seeded(nn.Sequential(nn.Embedding(16, 8), nn.Linear(8, 16)))
        clip = nn.ClipGradByGlobalNorm(1.0) if clears else None
        optimizer = paddle.optimizer.SGD(0.1, parameters=net.parameters(), grad_clip=clip)
        for _ in range(2):
            optimizer.clear_grad(set_to_zero=False)
            net(paddle.to_tensor([1, 2]).cumsum(0)).sum().backward()
            optimizer.step()
            if clears:
                optimizer.clear_grad()
            engine.synchronize()
    graph = scheduler.jobs()[-1].graph
    assert len(graph.outputs) == (3 if clears else 6)
    leaves = {~slot for node in graph.nodes for slot in node[1:] if slot < 0}
    assert list(donation.reusable_leaves(graph, leaves))[-3:] == list(range(len(graph.outputs)))[-3:]


@pytest.mark.slow
def test_pooling_between_16_bit_convolutions_is_channels_last(to_gpu):
    def results():
        arrays = ints(2, 3, 9, 8, high=3), ints(4, 3, 3, 2, high=2), ints(4, 2, 2, 2, high=2)
        x, first, second = leaves = [paddle.to_tensor(each, "float16", stop_gradient=False) for each in arrays]
        y, indices = F.max_pool2d(F.relu(F.conv2d(x, first, padding=1) - 6), 3, 2, 1, return_mask=True)
        y = F.avg_pool2d(F.conv2d_transpose(y, second, stride=2), 2)
        return [each.numpy() for each in (y, indices, *paddle.grad(y.sum(), leaves))]

    want, orders, bind = results(), [], compiler.bind

    def watched(primitive, operands, params):
        orders.extend([params["windows"].channels_last] if "windows" in params else [])
        return bind(primitive, operands, params)

    to_gpu()
    with engine.using_mode("compiled"), mock.patch.object(compiler, "bind", watched):
        for got, expected in zip(results(), want, strict=True):
            np.testing.assert_allclose(got, expected, rtol=2e-3)
    assert sum(orders) >= 3


@pytest.mark.parametrize("allowed", [True, False])
def test_only_convolutions_use_tf32_by_default(to_gpu, monkeypatch, allowed):
    to_gpu()
    monkeypatch.setitem(flags._values, "FLAGS_cudnn_allow_tf32", allowed)
    x = paddle.to_tensor(floats(2, 3, 5, 5), stop_gradient=False)
    (F.conv2d(x, x) @ paddle.ones([1, 4])).backward()
    kernels = [node[0] for node in tape.state.tape.recording.nodes]
    routines = [each.halves.backward if isinstance(each, kernel.Pullback) else each.routine for each in kernels]
    found = {
        (step.instruction.primitive.name, step.instruction.params["precision"] == (jax.lax.Precision.HIGHEST,) * 2)
        for routine in routines
        for step in routine.steps
        if "precision" in step.instruction.params
    }
    assert found == {("conv_general_dilated", not allowed), ("dot_general", True)}


def test_the_selected_gpu_is_the_default(monkeypatch):
    gpus = [types.SimpleNamespace(platform="gpu", id=index) for index in range(4)]
    monkeypatch.setattr(place, "devices", lambda kind=None: gpus)
    for name, fresh in {"_chosen": None, "_first": None}.items():
        monkeypatch.setattr(place, name, fresh)
    monkeypatch.setitem(flags._values, "FLAGS_selected_gpus", "3,1")
    assert (paddle.get_device(), place.current_device()) == ("gpu:3", gpus[3])
    assert (place.as_place("gpu"), place.as_place("gpu:0")) == (paddle.CUDAPlace(3), paddle.CUDAPlace(0))


def test_cuda_without_a_number_means_the_current_gpu(to_gpu, monkeypatch):
    to_gpu()
    x, net = paddle.ones([1]).cpu(), nn.Linear(1, 1)
    paddle.set_device("gpu:1")
    assert x.cuda().place == net.cuda().weight.place == paddle.CUDAPlace(1) != x.cuda(0).place
    paddle.set_device("cpu")
    monkeypatch.setitem(flags._values, "FLAGS_selected_gpus", "1")
    assert x.cuda().place == paddle.CUDAPlace(1)


@pytest.mark.parametrize("fraction, limit", [(0.1, "0.92"), (0.99, "0.99")])
def test_memory_is_asked_to_grow_on_demand(monkeypatch, fraction, limit):
    monkeypatch.setitem(flags._values, "FLAGS_fraction_of_gpu_memory_to_use", fraction)
    with mock.patch.dict(os.environ, clear=True):
        place._grow_on_demand()
        assert os.environ == {"XLA_PYTHON_CLIENT_PREALLOCATE": "false", "XLA_PYTHON_CLIENT_MEM_FRACTION": limit}


@pytest.mark.parametrize("flag", flags.DETERMINISM)
def test_each_determinism_flag_reaches_xla(monkeypatch, flag):
    assert not disk_cache._options("", "gpu")
    monkeypatch.setitem(flags._values, flag, 1)
    assert disk_cache._options("", "gpu") == {"xla_gpu_deterministic_ops": True}
