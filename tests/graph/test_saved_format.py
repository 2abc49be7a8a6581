"""What `jit.save` writes is in Paddle's op set, and comes back here with nothing lost."""

import json
import warnings
from pathlib import Path

import jax.numpy as jnp
import numpy as np
import paddle
import pytest
from paddle import nn
from paddle.nn import functional as F
from paddle.static import InputSpec

from paddle_jax._graph.opset.schema import schemas
from paddle_jax.interop import jax_op
from paddle_jax.static import _paddle_graphs
from tests.graph import models
from tests.oracle import floats, ints, seeded
from tests.static.functions import loops

SAMPLES = Path(__file__).parents[1] / "static" / "samples"
pytestmark = pytest.mark.filterwarnings("error:Only paddle_jax")


def without_our_keys(prefix):
    """The file as it is after Paddle has saved it again."""
    path = Path(f"{prefix}.json")
    stripped = json.loads(
        path.read_text(), object_hook=lambda n: {k: v for k, v in n.items() if k != "paddle_jax"}
    )
    path.write_text(json.dumps(stripped))
    return paddle.jit.load(str(prefix))


def assert_same(got, want):
    for a, b in zip(paddle.utils.flatten(got), paddle.utils.flatten(want), strict=True):
        assert a.dtype == b.dtype
        np.testing.assert_allclose(a, b, rtol=1e-4, atol=1e-5)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["tagger", "attention", "segmenter", "gru", "written_in_control_flow", "growing"])
def test_the_op_set_alone_gives_the_results(name, tmp_path):
    folder = models.write(tmp_path, name)
    for node in _paddle_graphs.parse((folder / "model.json").read_bytes()).block.walk():
        if node.type not in ("if", "while", "yield", "paddle_jax.same_as"):
            assert node.attributes.keys() - {"is_guard"} == schemas()[node.type].attributes.keys()
    loaded = without_our_keys(folder / "model")
    for files in map(np.load, folder.glob("run*.npz")):
        inputs, outputs = (
            [paddle.to_tensor(files[n]) for n in files if side in n] for side in ("input", "output")
        )
        assert_same(loaded(*inputs), outputs)


DECOMPOSED = {
    "gather": lambda x, i: (
        paddle.index_sample(x, i),
        paddle.diagonal(x),
        x.diag(1),
        x.trace(),
        paddle.take(x, i),
    ),
    "scatter": lambda x, i: (x.index_add(i[:, 0], 1, x.T[:3].T[:, :1].tile([1, x.shape[0]])), x.diag_embed()),
    "products": lambda x, i: (paddle.einsum("ab,cb->ac", x, x), paddle.kron(x, x), paddle.cdist(x, x + 1)),
    "orders": lambda x, i: (x.median(1), x.cummax(0), x.flip(0)[::-2, 1:], x.logcumsumexp(0)),
    "losses": lambda x, i: (F.cross_entropy(x, i[:, 0], label_smoothing=0.1), F.normalize(x), x.var(0, False)),
    "integers": lambda x, i: (paddle.divide(-i, i + 2, rounding_mode="trunc"), i.astype("int8").max(), i << 2),
    "bits": lambda x, i: (paddle.copysign(x, -x * 0), paddle.frexp(x * 1e-20), x.astype("float64").signbit()),
    "in place": lambda x, i: (x.clone().add_(x.abs().max(0, True)).nan_to_num_(), x.lerp(x.flip(0), 0.3)),
    "a jax_op": lambda x, i: jax_op(lambda a: jnp.pad(jnp.sort(a, 0), 1).sum(1) / a.shape[0])(x),
}


@pytest.mark.slow
@pytest.mark.parametrize("case", DECOMPOSED)
def test_decompositions_hold_at_any_size(case, tmp_path):
    function = DECOMPOSED[case]
    paddle.jit.save(function, str(tmp_path / "m"), [InputSpec([None, 3]), InputSpec([None, 2], "int64")])
    loaded = without_our_keys(tmp_path / "m")
    for count in (2, 37):
        x, i = paddle.to_tensor(floats(count, 3)), paddle.to_tensor(ints(count, 2, high=3))
        assert_same(loaded(x, i), function(x, i))


def test_free_sizes_that_differ_broadcast(tmp_path):
    def function(x, y):
        return paddle.hypot(x, y).mean(), F.l1_loss(x, y)

    paddle.jit.save(function, str(tmp_path / "m"), [InputSpec([None, 3])] * 2)
    loaded = without_our_keys(tmp_path / "m")
    for rows in ((1, 4), (4, 1), (4, 4)):
        x, y = (paddle.to_tensor(floats(count, 3, seed=seed)) for seed, count in enumerate(rows))
        assert_same(loaded(x, y), function(x, y))


class Stopping(nn.Layer):
    def __init__(self):
        super().__init__()
        self.first, self.second, self.drop = nn.Linear(3, 3), nn.Linear(3, 3), nn.AlphaDropout(0.5)

    def forward(self, x):
        y = self.first(x)
        with paddle.no_grad():
            frozen = self.second(y)
        marked = y * 3
        marked.stop_gradient = True
        return self.drop(self.second(y.detach()) + paddle.linalg.norm(y - y) + y * frozen * marked)


@pytest.mark.slow
def test_gradients_and_modes_survive(tmp_path):
    model, x = seeded(Stopping()).eval(), paddle.to_tensor(floats(4, 3))
    paddle.jit.save(model, str(tmp_path / "m"), [InputSpec([None, 3])])
    loaded = paddle.jit.load(str(tmp_path / "m"))
    assert loaded(x).tolist() == model(x).tolist()
    gradients = [
        paddle.grad(each(x).sum(), sorted(each.parameters(), key=lambda p: p.name)) for each in (loaded, model)
    ]
    assert_same(*gradients)
    assert loaded.train()(x).tolist() != model(x).tolist()


def test_a_call_that_has_no_form_stays_in_our_dialect(tmp_path):
    def function(x):
        y = x * 2
        y[0].fill_(paddle.combinations(x[0], 4).sum())
        return y

    with pytest.warns(UserWarning, match="Only paddle_jax.*`combinations`"):
        paddle.jit.save(function, str(tmp_path / "m"), [InputSpec([None, None])])
    assert '"paddle_jax.call"' in (tmp_path / "m.json").read_text()
    x = paddle.to_tensor(floats(3, 4))
    assert_same(paddle.jit.load(str(tmp_path / "m"))(x), function(x))


def test_a_call_that_is_no_longer_known_runs_as_its_decomposition(tmp_path):
    paddle.jit.save(F.normalize, str(tmp_path / "m"), [InputSpec([None, 3])])
    text, x = (tmp_path / "m.json").read_text(), paddle.to_tensor(floats(2, 3))
    assert "nn.functional.normalize" in text
    (tmp_path / "m.json").write_text(text.replace("nn.functional.normalize", "os.system"))
    assert_same(paddle.jit.load(str(tmp_path / "m"))(x), F.normalize(x))


def test_an_op_that_only_paddle_has_is_loaded_as_its_call(tmp_path):
    specs = [InputSpec([None, 3]), InputSpec([None], "int64")]
    paddle.jit.save(paddle.geometric.segment_sum, str(tmp_path / "m"), specs)
    x = floats(3, 3)
    found = paddle.jit.load(str(tmp_path / "m"))(paddle.to_tensor(x), paddle.to_tensor([0, 0, 1]))
    np.testing.assert_allclose(found, [x[0] + x[1], x[2]], rtol=1e-6)


def test_a_model_without_weights_leaves_no_weights_file(tmp_path):
    for model in (nn.Linear(3, 3), nn.Tanh()):
        paddle.jit.save(model, str(tmp_path / "m"), [InputSpec([None, 3])])
    assert [each.name for each in tmp_path.iterdir()] == ["m.json"]


@pytest.mark.slow
def test_version_2_of_a_model_still_loads():
    loaded, x = paddle.jit.load(str(SAMPLES / "model_2")), paddle.to_tensor(floats(5, 3))
    assert_same(loaded(x), loops(seeded(nn.Linear(3, 3))(x)))


@pytest.mark.slow
def test_version_1_is_migrated_by_saving_again(tmp_path):
    old, x = paddle.jit.load(str(SAMPLES / "model")), paddle.to_tensor(floats(5, 3))
    with warnings.catch_warnings(action="error"):
        paddle.jit.save(old, str(tmp_path / "m"))
    assert_same(without_our_keys(tmp_path / "m")(x), old(x))
