"""`Embedding(sparse=True)`: the numbers of a dense gradient, at the cost of the rows that were looked up."""

import numpy as np
import paddle
import pytest
from paddle import nn, optimizer

from paddle_jax import engine
from paddle_jax._core.access import array_of
from paddle_jax._core.autograd import sparse
from paddle_jax._core.base import settings
from tests.engine.allocations import peak_bytes

T = paddle.to_tensor
SMALL, LARGE, WIDTH = 12, 1 << 15, 8
BATCHES = [[0, 1, 1, 3], [2, 2, 3, 7], [5, 6, 5, 5], [1, 0, 9, 2]]

OPTIMIZERS = {
    "sgd": lambda p: optimizer.SGD(0.1, p),
    "sgd, decay": lambda p: optimizer.SGD(0.1, p, weight_decay=0.1),
    "momentum": lambda p: optimizer.Momentum(optimizer.lr.StepDecay(0.1, 1, 0.7), 0.9, p),
    "nesterov, decay": lambda p: optimizer.Momentum(0.1, 0.8, p, True, 0.05, nn.ClipGradByNorm(2.0)),
    "adagrad": lambda p: optimizer.Adagrad(0.1, parameters=p, grad_clip=nn.ClipGradByValue(0.7)),
    "sgd, global norm": lambda p: optimizer.SGD(0.1, p, grad_clip=nn.ClipGradByGlobalNorm(1.0)),
    "lazy adam": lambda p: optimizer.Adam(
        0.1, parameters=p, lazy_mode=True, grad_clip=nn.ClipGradByGlobalNorm(1.0)
    ),
}
WHOLE_TABLE = {
    "sgd, L1": lambda p: optimizer.SGD(0.1, p, weight_decay=paddle.regularizer.L1Decay(0.1)),
    "adam": lambda p: optimizer.Adam(0.1, parameters=p, grad_clip=nn.ClipGradByGlobalNorm(1.0)),
}


def table_of(rows, sparse=True, **options):
    table = nn.Embedding(rows, WIDTH, sparse=sparse, **options)
    table.weight.set_value(np.sin(np.arange(rows * WIDTH, dtype="float32")).reshape(rows, WIDTH))
    return table


def finish(chosen):
    chosen.step()
    chosen.clear_grad()
    if not isinstance(chosen._learning_rate, float):
        chosen._learning_rate.step()


def trained(make, rows, sparse, batches=BATCHES):
    table = table_of(rows, sparse, padding_idx=3)
    chosen = make(table.parameters())
    for ids in batches:
        (table(T(ids)) ** 2 + table(T(ids[::-1]))).sum().backward()
        table(T([ids[:2]])).sum().backward()
        finish(chosen)
    slots = [each for each in chosen.state_dict().values() if isinstance(each, paddle.Tensor)]
    return [each.numpy() for each in (table.weight, *slots)]


@pytest.mark.parametrize(("rows", "mode"), [(SMALL, "host"), (LARGE, "host"), (LARGE, "auto")])
@pytest.mark.parametrize("name", [each for each in OPTIMIZERS | WHOLE_TABLE if each != "lazy adam"])
def test_the_numbers_are_those_of_a_dense_gradient(name, rows, mode):
    make = (OPTIMIZERS | WHOLE_TABLE)[name]
    with engine.using_mode(mode):
        ours = trained(make, rows, True)
    with engine.using_mode("host"):
        for found, expected in zip(ours, trained(make, rows, False), strict=True):
            np.testing.assert_allclose(found, expected, rtol=1e-5, atol=1e-5)


def lazy_adam(weight, steps, rate=0.1):
    mean, square = np.zeros_like(weight), np.zeros_like(weight)
    for t, (used, gradient) in enumerate(steps, 1):
        mean[used] = 0.9 * mean[used] + 0.1 * gradient[used]
        square[used] = 0.999 * square[used] + 0.001 * gradient[used] ** 2
        weight[used] -= rate * mean[used] / (1 - 0.9**t) / (np.sqrt(square[used] / (1 - 0.999**t)) + 1e-8)
    return weight


def counts(ids, rows):
    return np.bincount(ids, minlength=rows)[:, None] * np.ones(WIDTH)


def _with_hook(table, loss):
    handle = table.weight.register_hook(lambda gradient: gradient * 2)
    (loss() / 2).backward()
    handle.remove()


def _read(table, loss):
    loss().backward()
    assert table.weight.grad.sum().item() == 4 * WIDTH and table.weight.grad.shape == table.weight.shape


def _written(table, loss):
    (loss() * 4).backward()
    table.weight.grad.scale_(0.25)


def _loss_read_first(table, loss):
    found = loss()
    found.item()
    found.backward()


WAYS = {"plain": lambda table, loss: loss().backward(), "hook": _with_hook, "read": _read, "written": _written}
WAYS["loss read first"] = _loss_read_first


@pytest.mark.parametrize(
    ("way", "rows", "mode"),
    [(way, LARGE, "host") for way in WAYS] + [("plain", rows, "compiled") for rows in (SMALL, LARGE)],
)
def test_lazy_adam_moves_only_the_rows_that_were_looked_up(way, rows, mode):
    table = table_of(rows)
    expected = lazy_adam(table.weight.numpy().astype(float), [(ids, counts(ids, rows)) for ids in BATCHES])
    chosen = optimizer.Adam(0.1, parameters=table.parameters(), lazy_mode=True)
    with engine.using_mode(mode):
        for ids in BATCHES:
            WAYS[way](table, lambda ids=ids: table(T(ids)).sum())
            finish(chosen)
            assert table.weight.grad is None
    np.testing.assert_allclose(table.weight.numpy(), expected, atol=2e-5)


def test_lazy_adam_under_to_static():
    table = table_of(SMALL)
    expected = lazy_adam(table.weight.numpy().astype(float), [(ids, counts(ids, SMALL)) for ids in BATCHES])
    chosen = optimizer.Adam(0.1, parameters=table.parameters(), lazy_mode=True)
    forward = paddle.jit.to_static(lambda ids: table(ids).sum(), full_graph=True)
    for ids in BATCHES:
        forward(T(ids)).backward()
        finish(chosen)
    np.testing.assert_allclose(table.weight.numpy(), expected, atol=2e-5)


def test_a_table_that_is_also_used_densely_has_a_dense_gradient():
    table = table_of(SMALL)
    steps = [(slice(None), 2 * counts(ids, SMALL)) for ids in BATCHES]
    expected = lazy_adam(table.weight.numpy().astype(float), steps)
    chosen = optimizer.Adam(0.1, parameters=table.parameters(), lazy_mode=True)
    for ids in BATCHES:
        (table(T(ids)) + paddle.gather(table.weight, T(ids))).sum().backward()
        finish(chosen)
    np.testing.assert_allclose(table.weight.numpy(), expected, atol=2e-5)


@pytest.mark.parametrize("rows", [SMALL, LARGE])
def test_mixed_precision_gives_the_dtypes_of_a_dense_table(rows):
    def run(sparse):
        table = table_of(rows, sparse)
        with paddle.amp.auto_cast(level="O2", custom_white_list={"embedding"}):
            found = table(T([[1, 4, 1]]))
        found.astype("float32").sum().backward()
        return found.dtype, found.tolist(), table.weight.grad.dtype, table.weight.grad[:SMALL].tolist()

    with settings.using_cpu_amp():
        assert run(True) == run(False)


def test_second_derivatives():
    table = table_of(SMALL, padding_idx=2)
    (first,) = paddle.grad((table(T([1, 1, 2])) ** 3).sum(), table.weight, create_graph=True)
    first.sum().backward()
    np.testing.assert_allclose(table.weight.grad, 6 * table.weight.numpy() * counts([1, 1], SMALL), rtol=1e-5)


@pytest.mark.parametrize("name", ["lazy adam", "momentum"])
def test_a_scaler_unscales_the_rows_and_skips_an_overflow(name):
    def run(factors, enable):
        table = table_of(LARGE)
        chosen, scaler = OPTIMIZERS[name](table.parameters()), paddle.amp.GradScaler(enable, 8.0)
        for factor in factors:
            scaler.scale(table(T([1, 4, 1] if factor == 1 else [2, 2, 2])).sum() * factor).backward()
            scaler.step(chosen)
            scaler.update()
            chosen.clear_grad()
        return table.weight.numpy()

    with settings.using_cpu_amp(), engine.using_mode("host"):
        np.testing.assert_allclose(run([1, np.inf, 1], True), run([1, 1], False), atol=1e-6)


@pytest.mark.parametrize("name", ["lazy adam", "nesterov, decay"])
def test_a_step_that_fails_is_undone(name):
    def run(labels):
        table = table_of(LARGE)
        chosen = OPTIMIZERS[name](table.parameters())
        for label in labels:
            nn.functional.cross_entropy(table(T([label % 7])), T([label]) * 1).backward()
            chosen.step()
            if label < WIDTH:
                chosen.clear_grad()
            else:
                with pytest.raises((ValueError, IndexError)):
                    chosen.clear_grad()
        return table.weight.numpy()

    with engine.using_mode("host"):
        np.testing.assert_array_equal(run([1, 99, 2]), run([1, 2]))


@pytest.mark.parametrize(
    ("name", "mode"),
    [(name, "host") for name in OPTIMIZERS] + [("lazy adam", "compiled"), ("momentum", "compiled")],
)
def test_a_step_costs_by_the_rows(name, mode):
    table = nn.Embedding(8 * LARGE, WIDTH, sparse=True, padding_idx=0)
    chosen, rng = OPTIMIZERS[name](table.parameters()), np.random.default_rng(0)
    address = array_of(table.weight).ctypes.data

    def step(_):
        (table(T(rng.integers(0, 8 * LARGE, (4, 8)))) ** 2).sum().backward()
        finish(chosen)

    with engine.using_mode(mode):
        assert peak_bytes(step) < 8 * LARGE * 2  # two bytes for each row
    if "decay" not in name and name != "momentum":
        assert array_of(table.weight).ctypes.data == address


def test_a_table_with_updates_still_to_make_is_exported_whole(tmp_path):
    table = nn.Embedding(LARGE, WIDTH, sparse=True, padding_idx=0)
    net, chosen = nn.Sequential(table, nn.Linear(WIDTH, LARGE)), OPTIMIZERS["momentum"](table.parameters())
    for ids in BATCHES:
        table(T(ids)).sum().backward()
        finish(chosen)
    paddle.jit.save(net, str(tmp_path / "net"), input_spec=[paddle.static.InputSpec([None], "int64")])
    ids = T([0, 3, 7, 100])
    np.testing.assert_allclose(paddle.jit.load(str(tmp_path / "net"))(ids), net(ids), atol=1e-6)


def test_initial_weights_are_drawn_only_if_they_are_read():
    def build(order):
        paddle.seed(3)
        layers = [nn.Linear(512, 512), nn.Linear(512, 512)]
        return {i: layers[i].weight.numpy() for i in order}

    forwards, backwards = build([0, 1]), build([1, 0])
    assert all((forwards[i] == backwards[i]).all() for i in (0, 1)) and (forwards[0] != forwards[1]).any()
    assert peak_bytes(lambda _: nn.Embedding(8 * LARGE, WIDTH, padding_idx=1), 1, 1) < 8 * LARGE


def test_making_a_table_takes_its_memory_once():
    def make(_):
        assert not nn.Embedding(8 * LARGE, WIDTH, padding_idx=1).weight[1].any()

    assert peak_bytes(make, 1, 1) < 1.1 * 8 * LARGE * WIDTH * 4


@pytest.mark.parametrize("largest", [1, 40, 1 << 40, 1 << 62])
def test_ids_are_merged_as_numpy_merges_them(largest):
    ids = np.random.default_rng(0).integers(0, largest, 64).repeat(2)[::-1].copy()
    for ours, numpys in zip(sparse._distinct(ids.tobytes()), np.unique(ids, return_inverse=True), strict=True):
        np.testing.assert_array_equal(ours, numpys)
