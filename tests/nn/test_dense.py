import numpy as np
import pytest

from tests.oracle import floats, seeded

QUICK = ("immediate", "host")
IDS = np.array([[1, 4, 1], [0, 1, 3]])


def test_linear(same_as_paddle):
    def program(paddle, x, weight, bias):
        linear = paddle.nn.functional.linear
        return linear(x, weight, bias), linear(x[0], weight), linear(x[0, 0], weight, bias), linear(x[:0], weight)

    same_as_paddle(program, floats(2, 3, 4), floats(4, 2), floats(2))


def test_embedding(same_as_paddle):
    def program(paddle, ids, weight):
        embedding = paddle.nn.functional.embedding
        return embedding(ids, weight), embedding(ids, weight, -1), embedding(ids, weight, scale_grad_by_freq=True)

    same_as_paddle(program, IDS, floats(5, 3))


def test_embedding_layer_renormalizes_the_rows_that_it_reads(same_as_paddle):
    def program(paddle, ids):
        layer = seeded(paddle.nn.Embedding(5, 3, max_norm=0.6, norm_type=1))
        return layer(ids), layer.weight, paddle.nn.Embedding(5, 3, -2).weight[3], repr(layer)

    same_as_paddle(program, IDS, modes=QUICK)


@pytest.mark.parametrize("bad", [-1, 5])
def test_embedding_checks_ids_even_with_padding(each_engine, bad):
    import paddle

    with pytest.raises(ValueError, match=f"got {bad}"):
        paddle.nn.Embedding(5, 2, padding_idx=0)(paddle.to_tensor([1]) * bad).numpy()


def test_vector_functions(same_as_paddle):
    def program(paddle, x, y):
        nn, F = paddle.nn, paddle.nn.functional
        return [
            F.normalize(x), F.normalize(x, 1, 0), F.normalize(x, 3, -1), F.normalize(x * 0, epsilon=0.5),
            F.cosine_similarity(x, y), nn.CosineSimilarity(0)(x, y[:1]), seeded(nn.Bilinear(3, 3, 2))(x, y),
            nn.PairwiseDistance()(x, y), F.pairwise_distance(x, y, np.inf, keepdim=True),
            F.label_smooth(x), F.label_smooth(x, y[:1].detach(), 0.3),
            nn.Flatten(0)(x), nn.Unflatten(0, [2, -1])(x), nn.Identity(1, a=2)(x),
        ]  # fmt: skip

    same_as_paddle(program, floats(4, 3), floats(4, 3, seed=1), modes=QUICK)


def test_masks_from_integers(same_as_paddle):
    def program(paddle, ids):
        F = paddle.nn.functional
        return F.one_hot(ids, 6), F.one_hot(ids), F.sequence_mask(ids), F.sequence_mask(ids[0], 2, "bool")

    same_as_paddle(program, IDS)


def test_pad(same_as_paddle):
    def program(paddle, x):
        nn, pad = paddle.nn, paddle.nn.functional.pad
        return [
            [pad(x, [1, 2, 0, 1], mode, 1.5) for mode in ("constant", "reflect", "replicate", "circular")],
            pad(x, [1, 0, 2, 0], "reflect", data_format="NHWC"), pad(x, [-1, 1, 0, -1]), pad(x, [2, 1]),
            pad(x, [1, 0, 0, 1, 2, 0]), pad(x, [1, 0, 0, 0, 0, 1, 2, 0]), pad(x[0, 0], [1, 0, 0, 2], value=3),
            pad(x, [1, 0, 0, 0, 0, 1, 2, 0], pad_from_left_axis=False),
            pad(x[0], paddle.to_tensor([1, 2], "int32")),
            nn.Pad1D([1, 2], "replicate", data_format="NLC")(x[0]), nn.ZeroPad2D(1)(x),
            nn.ReflectionPad3D([1, 0, 0, 1, 1, 1])(x[None]), nn.ConstantPad2d(1, 2.0)(x), repr(nn.Pad2D(1)),
        ]  # fmt: skip

    same_as_paddle(program, floats(1, 3, 3, 4), modes=QUICK)


@pytest.mark.parametrize(
    "call",
    [
        pytest.param(lambda F, x, ids: F.linear(x, x), id="features"),
        pytest.param(lambda F, x, ids: F.linear(x, x.T.astype("float64")), id="dtype"),
        pytest.param(lambda F, x, ids: F.embedding(ids, x).numpy(), id="id"),
        pytest.param(lambda F, x, ids: F.embedding(ids * 0, x, 2), id="padding_idx"),
        pytest.param(lambda F, x, ids: F.one_hot(ids, 4).numpy(), id="class"),
        pytest.param(lambda F, x, ids: F.pad(x[None], [3, 0], "reflect"), id="reflection"),
        pytest.param(lambda F, x, ids: F.pad(x, [1, 1], "edge"), id="mode"),
        pytest.param(lambda F, x, ids: F.dropout(x, 1.5), id="probability"),
        pytest.param(lambda F, x, ids: F.dropout(x, axis=2), id="axis"),
        pytest.param(lambda F, x, ids: F.dropout2d(x), id="rank"),
    ],
)
def test_bad_input(same_as_paddle, call):
    same_as_paddle.raises(lambda paddle, x, ids: call(paddle.nn.functional, x, ids), floats(2, 3), IDS)
