"""The other ranks, Layer forms and in-place forms of functions that the neighbouring files test in depth."""

import numpy as np
import paddle
import paddle.nn.functional as F
import pytest
from paddle import nn

from tests.oracle import floats, ints, seeded

HOST = ("host",)
LINE, IMAGE, VOLUME = floats(2, 2, 6), floats(2, 2, 5, 6), floats(1, 2, 4, 5, 6)
ROWS, OTHERS, THIRDS = (floats(4, 5, seed=seed) for seed in range(3))
SIGNS = np.array([1, -1, -1, 1], "float32")


@pytest.mark.parametrize(
    ("x", "widths", "names"),
    [
        (LINE, [1, 2], "CircularPad1D CircularPad1d ReflectionPad1D ReflectionPad1d ReplicationPad1D ZeroPad1D"),
        (IMAGE, [1, 2, 0, 1], "CircularPad2D CircularPad2d ReflectionPad2D ReflectionPad2d ReplicationPad2D"),
        (VOLUME, [1, 0, 2, 1, 0, 1], "CircularPad3D CircularPad3d ReplicationPad3D ZeroPad3D Pad3D"),
    ],
    ids=["1d", "2d", "3d"],
)
def test_padding_layers(same_as_paddle, x, widths, names):
    same_as_paddle(lambda _, x: [getattr(nn, name)(widths)(x) for name in names.split()], x, modes=HOST)


def test_constant_padding(same_as_paddle):
    def padded(_, line, image, volume):
        return (
            nn.ConstantPad1D([2, 1], 3.0)(line),
            F.zeropad2d(image, [1, 0, 2, 1]),
            nn.ConstantPad3D(1, -1.0)(volume),
        )

    same_as_paddle(padded, LINE, IMAGE, VOLUME, modes=HOST)


def test_activations(same_as_paddle):
    def activated(_, x):
        layers = [nn.Hardswish(), nn.LogSigmoid(), nn.Softsign(), nn.Tanhshrink()]
        written = [x * 2 for _ in range(3)]
        F.hardtanh_(written[0], -0.5, 1.5)
        F.leaky_relu_(written[1], 0.2)
        F.thresholded_relu_(written[2], 0.5)
        return [each(x * 3) for each in layers], written

    same_as_paddle(activated, ROWS, modes=HOST)


def test_pooling(same_as_paddle):
    def pooled(_, line, image, volume):
        return [
            F.adaptive_max_pool1d(line, 4, return_mask=True),
            F.adaptive_avg_pool3d(volume, [3, 2, 4]),
            F.adaptive_max_pool3d(volume, [2, None, 4]),
            nn.LPPool1D(2, 3, 2)(line),
            F.lp_pool2d(image, 2, 2, ceil_mode=False),
            nn.FractionalMaxPool2D([2, 4], random_u=0.3)(image),
            F.fractional_max_pool3d(volume, [2, 3, 4], random_u=0.6),
            F.max_unpool1d(*F.max_pool1d(line, 2, return_mask=True), 2),
            F.max_unpool3d(*F.max_pool3d(volume[:, :, :, :4], 2, return_mask=True), 2),
            F.upsample(image, scale_factor=2, mode="bilinear"),
        ]

    same_as_paddle(pooled, LINE, IMAGE, VOLUME, modes=HOST)


def test_instance_norms(same_as_paddle):
    def normalized(_, line, volume):
        return seeded(nn.InstanceNorm1D(2))(line), seeded(nn.InstanceNorm3D(2))(volume)

    same_as_paddle(normalized, LINE, VOLUME, modes=HOST)


def test_margin_losses(same_as_paddle):
    def losses(paddle, x, y, z):
        signs, classes = paddle.to_tensor(SIGNS), paddle.to_tensor(ints(4, high=5))
        table = paddle.to_tensor(np.sign(floats(4, 5, seed=9)))
        several = paddle.to_tensor([[3, 0, -1, 1, 1], [2, -1, -1, -1, -1], [0, 1, 4, -1, 2], [4, 2, -1, 0, 0]])
        return [
            F.cosine_embedding_loss(x, y, signs, margin=-0.3, reduction="none"),
            F.hinge_embedding_loss(x, table, margin=0.5),
            F.margin_ranking_loss(x, y, table, margin=0.2),
            F.soft_margin_loss(x, table),
            F.multi_label_soft_margin_loss(x, table.clip(min=0)),
            F.multi_label_margin_loss(x, several),
            F.multi_margin_loss(x, classes, p=2),
            F.triplet_margin_loss(x, y, z, swap=True),
            F.triplet_margin_with_distance_loss(x, y, z, margin=2.0, swap=True),
            nn.GaussianNLLLoss(full=True)(x, y, z.detach().exp()),
        ]

    same_as_paddle(losses, ROWS, OTHERS, THIRDS, modes=HOST)


def test_losses_over_trees_and_lattices(same_as_paddle):
    def losses(paddle, x, weight, lattice):
        lengths = [paddle.to_tensor(each, "int32") for each in ([[1, 2]], [3], [2])]
        return F.hsigmoid_loss(x, paddle.to_tensor(ints(4, high=5)), 5, weight), F.rnnt_loss(lattice, *lengths)

    same_as_paddle(losses, ROWS, OTHERS, floats(1, 3, 3, 4), grad=False, modes=HOST)


def test_gather_tree(same_as_paddle):
    same_as_paddle(lambda _, *both: F.gather_tree(*both), ints(4, 2, 3), ints(4, 2, 3, high=3), modes=HOST)


def test_transformer_stacks(same_as_paddle):
    def decoded(_, source, target):
        encoder = seeded(nn.TransformerEncoder(nn.TransformerEncoderLayer(6, 2, 4, dropout=0.0), 2))
        decoder = seeded(nn.TransformerDecoder(nn.TransformerDecoderLayer(6, 2, 4, dropout=0.0), 2))
        return decoder(target, encoder(source))

    same_as_paddle(decoded, floats(2, 3, 6), LINE, modes=HOST)


@pytest.mark.parametrize(
    ("drop", "shape"),
    [(F.dropout1d, [8, 8, 3]), (F.dropout3d, [8, 8, 2, 2, 2]), (nn.Dropout3D(), [8, 8, 2, 2, 2])],
    ids=["dropout1d", "dropout3d", "Dropout3D"],
)
def test_whole_channels_are_dropped(drop, shape):
    paddle.seed(0)
    assert {frozenset(each) for each in drop(paddle.ones(shape)).reshape([64, -1]).tolist()} == {
        frozenset([0]),
        frozenset([2]),
    }


def test_alpha_dropouts_keep_mean_and_variance():
    paddle.seed(0)
    x = paddle.to_tensor(floats(100, 50, 2))
    for result in (nn.AlphaDropout(0.3)(x).numpy(), by_channel := F.feature_alpha_dropout(x, 0.3).numpy()):
        assert abs(result.mean()) < 0.06 and abs(result.var() - 1) < 0.06
    assert np.mean(by_channel[..., 0] == by_channel[..., 1]) == pytest.approx(0.3, abs=0.03)


def test_gains(same_as_paddle):
    gain = nn.initializer.calculate_gain
    same_as_paddle(
        lambda _: [float(gain(each)) for each in ("tanh", "relu", "selu", "conv2d")] + [gain("leaky_relu", 0.3)],
        modes=HOST,
    )


def test_finding_and_replacing_the_parts_of_a_layer():
    net, first, second = nn.Layer(), nn.Sequential(nn.Linear(2, 3)), nn.ReLU()
    net.add_module("first", first)
    net.register_module("second", second)
    net.register_parameter("scale", scale := net.create_parameter([1]))
    first.register_buffer("count", count := paddle.zeros([1]))
    assert list(net.children()) == [first, second] and dict(net.named_children())["second"] is second
    assert [name for name, _ in net.named_modules()] == ["", "first", "first.0", "second"]
    assert net.get_parameter("scale") is scale and net.get_buffer("first.count") is count is net.buffers()[0]
    net.set_sublayer("first.0", wider := nn.Linear(2, 5))
    net.set_submodule("second", other := nn.Tanh())
    assert first[0] is wider and net.second is other and "out_features=5" in wider.extra_repr()


def test_state_dict_hooks_and_zero_grad():
    layer = nn.Linear(2, 1)
    layer.register_state_dict_hook(lambda state: {name.upper(): each for name, each in state.items()})
    assert list(layer.state_dict()) == ["WEIGHT", "BIAS"]
    layer(paddle.ones([3, 2])).sum().backward()
    assert layer.bias.grad.tolist() == [3]
    layer.zero_grad(set_to_none=False)
    assert layer.bias.grad.tolist() == [0]
    layer.zero_grad()
    assert layer.bias.grad is None


def test_a_distance_of_your_own():
    loss = F.triplet_margin_with_distance_loss(
        *map(paddle.to_tensor, (ROWS, OTHERS, THIRDS)), lambda a, b: (a - b).abs().sum(-1), reduction="none"
    )
    expected = abs(ROWS - OTHERS).sum(-1) - abs(ROWS - THIRDS).sum(-1) + 1
    np.testing.assert_allclose(loss.numpy(), expected.clip(0), atol=1e-5)


def test_pytorch_spellings():
    x = paddle.to_tensor([[[3.0, 4.0]]])
    assert nn.ConstantPad1d([1, 0], 9.0)(x).tolist() == [[[9, 3, 4]]] and nn.LPPool1d(2, 2)(x).tolist() == [[[5]]]
    assert nn.ReplicationPad1d([0, 1])(x).tolist() == [[[3, 4, 4]]]
