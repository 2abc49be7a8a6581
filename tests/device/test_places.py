"""A tensor stays on its device, and ops follow their inputs. Virtual CPU devices stand in for GPUs."""

import ast
from pathlib import Path

import numpy as np
import paddle
import pytest
from paddle import nn

import paddle_jax
from paddle_jax import engine
from tests.oracle import floats, seeded
from tests.processes import run
from tests.stand_ins import on_gpus

PLACES = ("cpu", "gpu:0", "gpu:1")
X = floats(4, 3)


@pytest.fixture(params=["auto", "compiled"])
def lies_on(request):
    def check(tensor, name):
        data = tensor._value.get()
        assert repr(tensor.place) == f"Place({name})"
        assert isinstance(data, np.ndarray) or data.device == devices[PLACES.index(name)]
        return tensor.numpy()

    with on_gpus() as devices, engine.using_mode(request.param):
        yield check


@pytest.mark.slow
@pytest.mark.parametrize("name", PLACES)
def test_each_way_to_name_a_device_moves_the_tensor(lies_on, name):
    pending = paddle.to_tensor(X, stop_gradient=False) * 1
    for moved in (pending.to(name), paddle.to_tensor(X, place=name), paddle.to_tensor(X).to(name)):
        np.testing.assert_array_equal(lies_on(moved, name), X)
        np.testing.assert_array_equal(lies_on((2 * moved).T + 1, name), 2 * X.T + 1)
        for result in (paddle.zeros_like(moved), paddle.rand_like(moved), moved.nonzero(), moved[moved > 0]):
            lies_on(result, name)
    assert name != "gpu:1" or not isinstance(paddle.to_tensor(X, place=name)._value.data, np.ndarray)
    lies_on(pending, "gpu:0")


def test_mixed_inputs_meet_on_the_first_accelerator_and_writes_stay(lies_on):
    host, first, second = (paddle.to_tensor(X, place=name) for name in PLACES)
    results = host + second, first + second, second + first
    for result, name in zip(results, ("gpu:1", "gpu:0", "gpu:1")):
        np.testing.assert_array_equal(lies_on(result, name), 2 * X)
    host.add_(second), second.set_value(X * 3)
    np.testing.assert_array_equal([lies_on(host, "cpu"), lies_on(second, "gpu:1")], [2 * X, 3 * X])


def trained(first, second):
    layers = seeded(nn.LayerList([nn.Linear(3, 5), nn.Linear(5, 2)]))
    layers[0].to(first), layers[1].to(second)
    optimizer = paddle.optimizer.Adam(0.1, parameters=layers.parameters())
    for _ in range(2):
        optimizer.clear_grad()
        layers[1](layers[0](paddle.to_tensor(X, place=first)).tanh().to(second)).square().mean().backward()
        optimizer.step()
    assert [each.place for each in optimizer._accumulators["moment1"].values()] == [
        each.place for each in layers.parameters()
    ]
    return layers


@pytest.mark.slow
@pytest.mark.parametrize("first", ["cpu", "gpu:0"])
def test_a_model_on_two_devices_trains_as_on_one(lies_on, first):
    with engine.using_mode("host"):
        wanted = [each.weight.numpy() for each in trained("gpu:0", "gpu:0")]
    for layer, name, want in zip(trained(first, "gpu:1"), (first, "gpu:1"), wanted):
        np.testing.assert_allclose(lies_on(layer.weight, name), want, 1e-4)
        lies_on(layer.weight.grad, name)


@pytest.mark.slow
def test_an_unforeseen_backward_runs_where_its_forward_did(lies_on):
    weight = paddle.to_tensor(X, place="gpu:1", stop_gradient=False)
    for factor in (None, 2):
        weight.clear_gradient()
        (loss := weight.tanh().exp().sum()).item()
        (loss if factor is None else loss * factor).backward()
    np.testing.assert_allclose(lies_on(weight.grad, "gpu:1"), 2 * np.exp(np.tanh(X)) / np.cosh(X) ** 2, 1e-4)


@pytest.mark.slow
def test_captured_functions_follow_too(lies_on):
    double = paddle.jit.to_static(lambda x: x * 2)
    fetch = paddle.jit.to_static(lambda x: (x * 2).cpu())
    for name in 2 * PLACES:
        x = paddle.to_tensor(X, place=name)
        np.testing.assert_array_equal([lies_on(double(x), name), lies_on(fetch(x), "cpu")], [2 * X] * 2)


def test_a_guard_moves_nothing_and_drops_no_program(lies_on):
    before, compiles = paddle.to_tensor(X, stop_gradient=False), []
    for _ in range(3):
        with paddle.device.device_guard("cpu"):
            inside = paddle.to_tensor(X, stop_gradient=False)
            lies_on(before.exp(), "gpu:0")
        lies_on(inside.exp(), "cpu")
        compiles.append(engine.stats().compiles)
    assert len(set(compiles)) == 1 and paddle.get_device() == "gpu:0"


@pytest.mark.slow
def test_all_of_it_on_three_devices():
    options = {"JAX_NUM_CPU_DEVICES": "3", "JAX_PLATFORMS": "cpu"}
    run("-m", "pytest", "-qx", __file__, "-k", "auto or compiled", cwd=Path(__file__).parents[2], **options)


def test_only_what_reads_or_shows_a_devices_name_knows_the_cpus():
    root = Path(paddle_jax.__file__).parent
    found = {
        path.relative_to(root).as_posix()
        for path in root.rglob("*.py")
        if '"cpu"' in (source := path.read_text())
        and any(isinstance(node, ast.Constant) and node.value == "cpu" for node in ast.walk(ast.parse(source)))
    }
    assert found <= {
        *("_core/place.py", "_core/base/traits.py"),
        *("_core/backends/host/control.py", "_graph/passes/primitives.py"),  # they read the names in a jaxpr
        *("device/__init__.py", "device/custom_device.py", "cuda.py", "hub.py", "amp/_casting.py"),
        *("static/_extras.py", "distributed/_groups.py", "distributed/_supervisor.py", "_cli/info.py"),
    }
