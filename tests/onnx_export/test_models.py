"""Whole models, control flow, and what `paddle.onnx.export` refuses."""

import numpy as np
import onnx
import paddle
import paddle.nn.functional as F
import pytest
from paddle import nn
from paddle.static import InputSpec

from paddle_jax.onnx import _export
from tests.onnx_export.exporting import assert_same, check, eager, exported, normal, run, session_of

VECTORS = [InputSpec([None, 3], "float32")]


@pytest.fixture(autouse=True)
def seeded():
    paddle.seed(0)


class SmallNet(nn.Layer):
    def __init__(self):
        super().__init__()
        self.conv, self.shift = nn.Conv2D(3, 4, 3, padding=1), self.create_parameter([4, 1, 1])

    def forward(self, image):
        pooled = F.max_pool2d(F.relu(self.conv(image)), 2) + self.shift
        return F.softmax(pooled.reshape([pooled.shape[0], -1]))


def test_a_small_net_keeps_its_input_name_and_free_sizes(tmp_path):
    session = check(SmallNet(), tmp_path, [normal(1, 3, 8, 8)], [normal(5, 3, 8, 8)])
    assert [(each.name, each.shape) for each in session.get_inputs()] == [("image", ["image_0", 3, 8, 8])]


@pytest.mark.slow
def test_resnet18(tmp_path):
    net = paddle.vision.models.resnet18(num_classes=10)
    net.eval()
    check(net, tmp_path, [normal(1, 3, 32, 32)], [normal(2, 3, 40, 48)], tolerance=1e-4)


class Translator(nn.Layer):
    def __init__(self):
        super().__init__()
        self.words, self.positions = nn.Embedding(20, 16), nn.Embedding(12, 16)
        self.transformer = nn.Transformer(16, 4, 1, 1, 32, activation="gelu")

    def embed(self, ids):
        return self.words(ids) + self.positions(paddle.arange(ids.shape[1]))

    def forward(self, source, target):
        visible = (source != 0)[:, None, None]
        causal = self.transformer.generate_square_subsequent_mask(target.shape[1])
        hidden = self.transformer(self.embed(source), self.embed(target), visible, causal, visible)
        return paddle.matmul(hidden, self.words.weight, transpose_y=True)


def test_a_transformer(tmp_path):
    net, draw = Translator(), np.random.default_rng(0).integers
    net.eval()
    check(net, tmp_path, [draw(0, 9, (2, 5)), draw(0, 9, (2, 3))], [draw(0, 9, (3, 7)), draw(0, 9, (3, 8))])


@pytest.mark.parametrize("kind", [nn.LSTM, nn.GRU, nn.SimpleRNN])
def test_recurrent_layers(kind, tmp_path):
    net = kind(3, 4, direction="bidirect")
    cases = [normal(2, 5, 3), np.array([5, 2])], [normal(3, 4, 3), np.array([1, 0, 4])]
    check(lambda x, lengths: net(x, sequence_length=lengths), tmp_path, *cases)


def branches(x):
    if x.mean() > 0:
        y = x * 2
        if x.max() > 100:
            y = y[:1]
    else:
        y = -x
    return y + 1


def doubles(x):
    steps = 0
    while x.abs().sum() < 100:
        x, steps = x * 2, steps + 1
    return x, paddle.to_tensor(steps)


def grows(x):
    rows = x[:1]
    for row in range(x.shape[0]):
        rows = paddle.concat([rows, (rows[-1] + x[row])[None]])
    return rows


def writes(x):
    y = paddle.zeros_like(x)
    for row in range(x.shape[0]):
        if x[row, 0] > 0:
            y[row] = x[row] * row
    return y


def writes_what_it_carries(x):
    y = x * 2
    while y.abs().sum() < 100:
        y[0] = y[0] * 3
        y = y * 1.5
    return y


@pytest.mark.parametrize("function", [branches, doubles, grows, writes, writes_what_it_carries])
def test_control_flow(function, tmp_path):
    check(function, tmp_path, [normal(2, 3) + 5], [normal(4, 3) - 5], [normal(5, 3)], [normal(3, 3) + 200])


def test_a_loop_over_a_cell(tmp_path):
    cell = nn.GRUCell(3, 4)

    def last_state(x):
        state = paddle.zeros([x.shape[0], 4])
        for step in range(x.shape[1]):
            _, state = cell(x[:, step], state)
        return state

    check(last_state, tmp_path, [normal(2, 5, 3)], [normal(3, 2, 3)])


def test_the_models_own_checks_still_fail(tmp_path):
    def short(x):
        if x.shape[0] > 4:
            raise ValueError("too long")
        return x + 1

    session = check(short, tmp_path, [normal(2, 3)], [normal(4, 3)])
    with pytest.raises(Exception, match="out of data bounds"):
        run(session, [normal(5, 3)])


def test_a_loaded_model_needs_no_specs(tmp_path):
    net, image = SmallNet(), normal(2, 3, 4, 6)
    paddle.jit.save(net, str(tmp_path / "saved"), [InputSpec([None, 3, None, None])])
    session = exported(paddle.jit.load(str(tmp_path / "saved")), None, tmp_path)
    assert_same(run(session, [image]), eager(net, [image]))


def test_a_static_program():
    paddle.enable_static()
    try:
        with paddle.static.program_guard(program := paddle.static.Program()):
            x = paddle.static.data("x", [None, 3])
            y = F.relu(x) * 2
    finally:
        paddle.disable_static()
    session = session_of(paddle.onnx.program_to_onnx(program, {}, ["x"], [y, x]))
    assert_same(run(session, [normal(2, 3)]), [normal(2, 3).clip(0) * 2, normal(2, 3)])


def test_training_mode_is_left_as_it_was_and_not_exported(tmp_path):
    net = nn.Sequential(nn.Linear(3, 4), nn.BatchNorm1D(4), nn.Dropout())
    net(paddle.to_tensor(normal(8, 3) * 3))
    session = exported(net, VECTORS, tmp_path)
    assert net.training
    net.eval()
    assert_same(run(session, [normal(2, 3)]), eager(net, [normal(2, 3)]))


@pytest.mark.parametrize("opset", [11, 13, 19])
def test_other_opsets(opset, tmp_path):
    net, image = nn.Sequential(nn.Conv2D(3, 2, 3), nn.ReLU(), nn.MaxPool2D(2)), normal(2, 3, 6, 6)
    session = exported(net, [InputSpec([None, 3, 6, 6])], tmp_path, opset_version=opset)
    assert onnx.load(tmp_path / "model.onnx").opset_import[0].version == opset
    assert_same(run(session, [image]), eager(net, [image]))


def test_an_opset_that_is_too_old_warns(tmp_path):
    with pytest.warns(UserWarning, match="has opset 17"):
        session = exported(nn.LayerNorm(3), VECTORS, tmp_path, opset_version=11)
    np.testing.assert_allclose(run(session, [normal(2, 3)])[0].std(1), 1, rtol=1e-3)


def test_all_unsupported_ops_are_listed_at_once(tmp_path):
    def odd(x):
        return paddle.lgamma(x).digamma() + F.dropout(x, training=True) + paddle.rand([3]) + paddle.linalg.det(x)

    with pytest.raises(NotImplementedError) as caught:
        paddle.onnx.export(odd, str(tmp_path / "model"), VECTORS)
    for part in ("lgamma", "digamma", "dropout in training mode", "rand that draws", "linalg.det"):
        assert part in str(caught.value)
    assert not list(tmp_path.iterdir())


def through_a_view(x):
    y = x * 2
    y[0].add_(x[0])
    return y


def through_a_view_in_a_loop(x):
    y = x * 2
    for row in range(x.shape[0]):
        y[row].add_(x[0])
    return y


@pytest.mark.parametrize("function", [through_a_view, through_a_view_in_a_loop])
def test_a_write_through_a_view(function, tmp_path):
    check(function, tmp_path, [normal(2, 3)], [normal(4, 3)])


def test_what_depends_on_weights_alone_is_computed_and_a_shared_weight_is_stored_once(tmp_path):
    weight, shared = paddle.create_parameter([80, 80], "float32"), nn.Linear(80, 80)
    check(lambda x: shared(shared(x) @ paddle.linalg.qr(weight)[1].abs().tanh()), tmp_path, [normal(2, 80)])
    assert [list(each.dims) for each in onnx.load(tmp_path / "model.onnx").graph.initializer].count([80, 80]) == 2


def test_layers_are_the_nodes_that_runtimes_fuse(tmp_path):
    net = nn.Sequential(nn.Conv2D(3, 4, 3), nn.BatchNorm2D(4), nn.Silu(), nn.AdaptiveAvgPool2D(1), nn.Flatten())
    net.extend([nn.Linear(4, 4, bias_attr=nn.initializer.Normal()), nn.LayerNorm(4)])
    exported(net, [InputSpec([None, 3, None, None])], tmp_path)
    kinds = " ".join(each.op_type for each in onnx.load(tmp_path / "model.onnx").graph.node)
    assert kinds.startswith("Conv BatchNormalization Sigmoid Mul GlobalAveragePool Reshape MatMul Add LayerNorm")


def test_a_model_too_large_for_one_file_keeps_its_weights_in_a_second(tmp_path, monkeypatch):
    monkeypatch.setattr(_export, "_LARGEST_FILE", 10_000)
    net, x = nn.Sequential(nn.Linear(3, 70), nn.Tanh(), nn.Linear(70, 70)), normal(2, 3)
    paddle.onnx.export(net, str(tmp_path / "made" / "model"), VECTORS, opset_version=19)
    path = (tmp_path / "made").rename(tmp_path / "moved") / "model.onnx"
    assert path.stat().st_size < 10_000 < path.with_suffix(".onnx.data").stat().st_size
    onnx.checker.check_model(path, full_check=True)
    assert_same(run(session_of(str(path)), [x]), eager(net, [x]))
    with pytest.raises(NotImplementedError, match="2 GiB"):
        paddle.onnx.program_to_onnx(_export.staged(net, VECTORS), {})


def test_complex_inputs_and_outputs_are_refused(tmp_path):
    with pytest.raises(NotImplementedError, match="as_real"):
        paddle.onnx.export(lambda x: paddle.fft.fft(x), str(tmp_path / "model"), VECTORS)


def test_bad_arguments(tmp_path):
    with pytest.raises(ValueError, match="opset_version"):
        paddle.onnx.export(nn.ReLU(), str(tmp_path / "model"), VECTORS, opset_version=99)
    with pytest.raises(ValueError, match="no option 'fast'"):
        paddle.onnx.export(nn.ReLU(), str(tmp_path / "model"), VECTORS, fast=True)
    with pytest.raises(ValueError, match="prefix"):
        paddle.onnx.export(nn.ReLU(), f"{tmp_path}/", VECTORS)
