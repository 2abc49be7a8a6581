"""Programs that are shared among sizes give what each size's own would, and few are needed."""

import pickle
import types
from unittest import mock

import jax
import numpy as np
import paddle
import paddle.nn.functional as F
import pytest
from paddle import nn

from paddle_jax import engine
from paddle_jax._core.backends import devices, sharing
from paddle_jax._core.backends.numpy import interpreted
from paddle_jax._core.backends.xla import buckets, executable, resizing, stepwise
from paddle_jax._core.ir.padded import Padded
from paddle_jax.nn.functional import _attend_in_blocks
from tests.oracle import floats, seeded
from tests.stand_ins import on_gpus

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("error:XLA could not")]


def _poisoned(x, shape):
    result = np.resize(
        np.array([np.nan, np.inf, -np.inf, 1e30] if x.dtype.kind == "f" else [-9, 1 << 30, 1]), shape
    )
    result, shared = result.astype(x.dtype), tuple(map(slice, map(min, x.shape, shape)))
    result[shared] = np.asarray(x)[shared]
    return result


def _interpreted(graph, plan, unshared, device, key):
    run = interpreted(plan._replace(leaves=plan.routine.inputs))

    def program(variables):
        results = jax.device_put([np.array(each) for each in run(variables)], device)
        variables.update(zip(plan.routine.outputs, results))
        return results[0]

    program.compiled = types.SimpleNamespace(from_disk=False)
    return executable.Executable([program], plan.leaves, plan.routine.inputs, plan.routine.outputs, [], 0, 0)


@pytest.fixture
def padded_runs(monkeypatch):
    """Notes each run on arrays that are longer than the true ones, and fills their padding with the worst."""
    runs, call = [], buckets._Trace.call

    def noted(trace, bucket, values, leaves):
        runs.extend([values] * (values != bucket.values))
        return call(trace, bucket, values, leaves)

    monkeypatch.setattr(buckets._Trace, "call", noted)
    monkeypatch.setattr(resizing, "_resized_on_host", _poisoned)
    return runs


@pytest.fixture
def no_xla(monkeypatch):
    """NumPy runs the very routines that XLA would be given, in a tenth of the time."""
    monkeypatch.setattr(executable, "build", _interpreted)


def weight(*shape):
    return paddle.to_tensor(floats(*shape), stop_gradient=False)


def taken(x, *shape):
    """A weight whose gradient shows in that of `x`."""
    return x[:4, :4].flatten()[: np.prod(shape)].reshape(shape)


def ids(x, high):
    return (x.abs() * 1000).astype("int64") % high


def written(x, index, value):
    x = x.clone()
    x[index] = value
    return x


def recurrent(x):
    paddle.seed(1)
    return nn.GRU(4, 3, direction="bidirect")(x)


def attention(x, **options):
    x = x.reshape([0, 0, 2, 2])
    return F.scaled_dot_product_attention(x, x * 2, x + 1, **options)


def image(x):
    return x.transpose([2, 0, 1]).reshape([2, 2, *x.shape[:2]])


# Each takes `[n, m, 4]`, where both n and m vary.
PADDED = {
    "sums": lambda x: (x.sum(), x.mean(1), x.var([0, 1]), (1 + x.detach() / 9).prod(1), x.logsumexp(0)),
    "extremes": lambda x: (x.max(1), (x + 9).min(), (x - 9).argmax(1), (x > -9).all(0), (x > 9).any()),
    "softmax": lambda x: (F.softmax(x, 1), F.log_softmax(x, 0), F.normalize(x, axis=1)),
    "running": lambda x: (x.cumsum(1), x.flip([0]).cumsum(0), ids(x, 5).cumsum(1)),
    "products": lambda x: (x @ taken(x, 4, 3), x.transpose([0, 2, 1]) @ x, paddle.einsum("abc,abd->cd", x, x)),
    "reshapes": lambda x: (x.flatten(), x.reshape([-1, 2]), x.transpose([2, 0, 1]).reshape([-1, x.shape[1]])),
    "swapped_sizes": lambda x: x.reshape([x.shape[1], 4, x.shape[0]]),
    "slices": lambda x: (x[:, -1], x[1:, :-1], x[::2, ::-1], x[-2:, 1::3], x[:, x.shape[1] // 2 :]),
    "joins": lambda x: (paddle.concat([x, x * 2, x[:, :1]], 1), paddle.stack([x, -x]), x.tile([2, 3, 1])),
    "pads": lambda x: (F.pad(x, [1, 2, 0, 3, 1, 0], value=2.0), x.roll(1, 1), paddle.tril(x[..., 0])),
    "writes": lambda x: (written(x, np.s_[:, -1], 3.0), written(x, np.s_[1:], x[:-1] * 2)),
    "sorts": lambda x: (x.sort(1), x.argsort(0, descending=True), x.topk(2)[0]),
    "gathers": lambda x: (
        F.embedding(ids(x, 7), taken(x, 7, 3)),
        x.gather(ids(x[0, :, 0], x.shape[0])),
        x.take_along_axis(ids(x, x.shape[1]), 1),
        x[-1 - ids(x[:, 0, 0], 2)],
    ),
    "scatters": lambda x: (
        x.index_add(ids(x[:, 0, 0], 3), 0, x * 2),
        x.put_along_axis(ids(x, 3), x * 3, 1, reduce="add"),
    ),
    "draws": lambda x: (
        F.dropout(x, 0.5),
        x + paddle.randn(x.shape),
        x * paddle.arange(x.shape[1], dtype=x.dtype)[:, None],
    ),
    "losses": lambda x: F.cross_entropy(x.reshape([-1, 4]), ids(x[..., 0], 4).flatten(), ignore_index=1),
    "norms": lambda x: (F.layer_norm(x, 4), nn.BatchNorm2D(2)(image(x)), nn.GroupNorm(1, 2)(image(x))),
    "attention": lambda x: attention(x, is_causal=True, dropout_p=0.3),
    "convolutions": lambda x: (
        F.conv2d(image(x), taken(x, 3, 2, 3, 3), padding=1),
        F.conv2d(image(x), taken(x, 4, 1, 3, 2), stride=2, groups=2, padding="SAME"),
        F.conv2d_transpose(image(x), taken(x, 2, 3, 3, 3), stride=2, padding=1),
    ),
    "pools": lambda x: (
        F.max_pool2d(image(x) - 9, 3, 2, 1),
        F.avg_pool2d(image(x), 2),
        F.adaptive_avg_pool2d(image(x), 1),
        F.adaptive_max_pool2d(image(x) - 9, 1),
    ),
    "resizes": lambda x: (F.interpolate(image(x), scale_factor=2), F.upsample(image(x), [5, 6], mode="bilinear")),
    "recurrent": recurrent,
}
# No rule covers these along the axes that vary.
NOT_PADDED = {
    "gradient_of_prod": lambda x: (1 + x / 9).prod([0, 1]),
    "fft": lambda x: paddle.fft.fft2(x, axes=(0, 1)).abs(),
    "pooled_indices": lambda x: F.max_pool2d(image(x), 2, return_mask=True),
    "averages_at_the_edge": lambda x: F.avg_pool2d(image(x), 3, 1, 1),
    "unbind": lambda x: sum(each.sum() for row in x.unbind(0)[:2] for each in row.unbind(0)[:2]),
}


def _results(function, array):
    paddle.seed(3)
    x = paddle.to_tensor(array, stop_gradient=False)
    results = jax.tree.leaves(function(x * 1), is_leaf=paddle.is_tensor)
    loss = sum(each.sin().sum() for each in results if not each.stop_gradient)
    return [each.numpy() for each in (*results, *paddle.grad(loss, x))]


def compare(name, padded_runs, accelerator):
    function, rng = (PADDED | NOT_PADDED)[name], np.random.default_rng(list(name.encode()))
    sizes = [(9, 13), (11, 10), (14, 19), *rng.integers(9, 20, (3 * (name in PADDED), 2))]
    arrays = [rng.normal(size=(*each, 4)).astype("float32") for each in sizes]
    with engine.using_mode("host"):
        expected = [_results(function, each) for each in arrays]
    with accelerator, mock.patch.object(buckets, "_SHORTEST_GENEROUS", 24):
        for array, wanted in zip(arrays, expected):
            for got, want in zip(_results(function, array), wanted, strict=True):
                assert got.dtype == want.dtype
                np.testing.assert_allclose(got, want, rtol=1e-4, atol=1e-4 * max(1, np.abs(want).max()))
    assert bool(padded_runs) == (name in PADDED)


@pytest.mark.parametrize("name", [*PADDED, *NOT_PADDED])
def test_padding_reaches_no_result_and_no_gradient(name, padded_runs, no_xla):
    compare(name, padded_runs, on_gpus())


def test_xla_drops_the_same_indices(padded_runs):
    compare("scatters", padded_runs, on_gpus())


def test_long_attention_is_not_padded(padded_runs, no_xla, monkeypatch):
    for name, value in {"LEAST_IN_A_HEAD": 0, "LEAST_IN_ALL": 0}.items():
        monkeypatch.setattr(_attend_in_blocks, name, value)
    with on_gpus():
        for length in (5, 6, 7, 9):
            x = paddle.ones([1, length, 4]) * weight(4)
            np.testing.assert_allclose(attention(x).flatten(2), x.numpy() + 1, atol=1e-5)
    assert not padded_runs


def test_a_bucket_that_does_not_fit_is_tried_once(padded_runs, no_xla, monkeypatch):
    monkeypatch.setattr(devices.XlaAccelerator, "surely_fits", lambda backend, size: size > 0)
    with on_gpus():
        before = engine.stats().compiles
        for length in range(33, 39):
            np.testing.assert_allclose(weight(length).tanh(), np.tanh(floats(length)), atol=1e-6)
        assert engine.stats().compiles - before == 6 + 2 and not padded_runs


class Tagger(nn.Layer):
    def __init__(self):
        super().__init__()
        self.embedding, self.linear = nn.Embedding(20, 8), nn.Linear(8, 20, bias_attr=False)

    def forward(self, tokens):
        x = self.embedding(tokens[:, :-1])
        x = F.dropout(F.softmax(x @ x.mT) @ x, 0.1)
        return F.cross_entropy(self.linear(x).reshape([-1, 20]), tokens[:, 1:].flatten())


def _trained(lengths, wrap):
    paddle.seed(0)
    net, rng, losses = wrap(seeded(Tagger())), np.random.default_rng(0), []
    net.linear.weight.stop_gradient = True
    optimizer = paddle.optimizer.SGD(0.1, parameters=net.parameters())
    for length in lengths:
        loss = net(paddle.to_tensor(rng.integers(0, 20, (3, length))))
        loss.backward()
        optimizer.step()
        optimizer.clear_grad()
        losses.append(float(loss))
    return losses


@pytest.mark.parametrize(
    "wrap, lengths, most",
    [
        (lambda net: net, np.random.default_rng(1).integers(5, 120, 200), 4),
        # A length is captured at first, and is one op from then on.
        (paddle.jit.to_static, np.random.default_rng(1).integers(5, 60, 4).repeat(2), 6),
    ],
    ids=["eager", "to_static"],
)
def test_random_lengths_compile_a_handful_of_programs_and_upload_weights_once(wrap, lengths, most, padded_runs):
    with engine.using_mode("host"):
        expected = _trained(lengths, lambda net: net)
    uploaded, donated, call = [], [], executable._Program.__call__

    def noted(program, variables):
        arrays = [variables[each] for each in program.arrays]
        uploaded.extend(x.shape for x in arrays if type(x) is np.ndarray and x.shape in ((8, 20), (20, 8)))
        token = call(program, variables)
        donated.append(sum(isinstance(x, jax.Array) and x.is_deleted() for x in arrays))
        return token

    with on_gpus(), mock.patch.object(executable._Program, "__call__", noted):
        before = engine.stats().compiles
        np.testing.assert_allclose(_trained(lengths, wrap), expected, rtol=1e-4)
        assert engine.stats().compiles - before <= most and len(padded_runs) >= len(lengths) / 2
    assert uploaded == [(20, 8)] and donated[1:] == [1] * (len(lengths) - 1)  # the frozen one was moved for good


def test_models_that_differ_only_in_width_train_alike_with_padded_weights(padded_runs, no_xla):
    def trained(width):
        net = seeded(nn.Sequential(nn.Linear(3, width), nn.LayerNorm(width), nn.Linear(width, 2)))
        clip = nn.ClipGradByGlobalNorm(0.1)
        optimizer = paddle.optimizer.Momentum(0.1, parameters=net.parameters(), grad_clip=clip)
        for _ in range(3):
            net(weight(4, 3).detach()).square().sum().backward()
            optimizer.step()
            optimizer.clear_grad()
        return np.concatenate([np.ravel(each) for each in pickle.loads(pickle.dumps(net)).parameters()])

    expected = list(map(trained, (5, 7, 9)))
    with on_gpus():
        for got, want in zip(map(trained, (5, 7, 9)), expected):
            np.testing.assert_allclose(got, want, atol=1e-5)
    assert padded_runs


def test_closer_buckets_follow_once_padding_has_cost_a_compile(padded_runs, no_xla, monkeypatch):
    with on_gpus():
        for length in (5, 6, 17, 18, 19):
            monkeypatch.setattr(buckets, "_SPEEDUP", 1e-9 if length == 18 else 200)
            y = weight(length).tanh()
            np.testing.assert_allclose(y, np.tanh(floats(length)), atol=1e-6)
        assert y._value.data.stored.shape == (20,)


def test_a_growing_cache_stays_on_the_device(padded_runs):
    def decoded():
        cache, table, seen = weight(5, 4).detach(), weight(4, 4), []
        for _ in range(12):
            cache = paddle.concat([cache, (F.softmax(cache @ table, 0) * cache).sum(0, keepdim=True)]).detach()
            seen.append(float(cache.sum()))
        return cache, seen

    want, expected = decoded()
    want = want.numpy()
    with on_gpus(), mock.patch.object(resizing, "_program", wraps=resizing._program) as resized:
        cache, seen = decoded()
        assert type(cache._value.data) is Padded and resized.call_count == 1
        np.testing.assert_allclose(seen, expected, rtol=1e-5)
        for read in (cache, cache.cpu(), cache.cuda(1), cache.cosh().acosh() * cache.sign()):
            np.testing.assert_allclose(read.numpy(), want, atol=1e-3)


def test_sizes_that_stop_changing_get_a_program_of_their_own(padded_runs, no_xla, monkeypatch):
    monkeypatch.setattr(buckets, "_FITTING_SECONDS", 0.01)
    with on_gpus():
        for length in [5, 6, *[9] * 30]:
            np.testing.assert_allclose(weight(length).tanh().sum(), np.tanh(floats(length)).sum(), atol=1e-5)
    assert 0 < len(padded_runs) < 15


def test_a_light_end_that_keeps_changing_runs_on_the_host(no_xla):
    def results():
        for count in range(1, 9):
            y = (weight(512, 256) @ weight(256, 512)).tanh() @ weight(512, 2)
            for _ in range(count):
                y = y.cos()
            yield y.numpy()

    expected = list(results())
    with on_gpus(light_seconds=0.002):
        before = engine.stats().compiles
        np.testing.assert_allclose(list(results()), expected, atol=1e-3)
        assert engine.stats().compiles - before == sharing._FEWEST_FORMS


def test_graphs_that_never_return_end_up_with_a_program_for_each_op(no_xla):
    with on_gpus() as (_, device, _):
        before = engine.stats().compiles
        for count in range(1, 30):
            y, want = weight(3), floats(3)
            for _ in range(count):
                y, want = y.cos(), np.cos(want)
            np.testing.assert_allclose(y.numpy(), want, rtol=1e-5)
        assert engine.stats().compiles - before == 8 and len(stepwise.programs(device)) == 1
