import numpy as np
import pytest

from tests.oracle import floats, ints, seeded

QUICK = ("immediate", "host")
REDUCTIONS = ("mean", "sum", "none")
LABELS = np.array([[0, 3, 1], [2, 1, 1]])
SIGNS = np.array([1, -1, -1, 1])


def probabilities(*shape):
    weights = floats(*shape, low=0.1, high=1, seed=7)
    return weights / weights.sum(-1, keepdims=True)


@pytest.mark.parametrize("ignore_index", [-100, 1])
@pytest.mark.parametrize("weighted", [False, True])
def test_cross_entropy(same_as_paddle, ignore_index, weighted):
    def program(paddle, x, label):
        weight = paddle.to_tensor([0.5, 1.0, 2.0, 3.0]) if weighted else None
        return [paddle.nn.CrossEntropyLoss(weight, ignore_index, each)(x, label) for each in REDUCTIONS]

    same_as_paddle(program, floats(2, 3, 4), np.where(LABELS == 1, ignore_index, LABELS))


def test_cross_entropy_options(same_as_paddle):
    def program(paddle, x, label):
        F, soft, weight = paddle.nn.functional, paddle.to_tensor(probabilities(2, 3, 4)), paddle.arange(1.0, 5)
        return [
            F.cross_entropy(x, label.unsqueeze(-1), reduction="none"),
            F.cross_entropy(x.transpose([0, 2, 1]), label.astype("int32"), weight, axis=1, reduction="none"),
            F.cross_entropy(F.softmax(x), label, use_softmax=False),
            F.cross_entropy(x, soft, soft_label=True, reduction="none"),
            F.cross_entropy(x, soft, weight, soft_label=True),
            F.cross_entropy(x, soft, label_smoothing=0.2),
            F.cross_entropy(x, label, label_smoothing=0.1, reduction="none"),
            F.cross_entropy(x, label, weight, label_smoothing=0.1),
            F.cross_entropy(x, label * 0 + 2, ignore_index=2),
            F.softmax_with_cross_entropy(x, label.unsqueeze(-1)),
        ]

    same_as_paddle(program, floats(2, 3, 4), LABELS, modes=QUICK)


def test_nll_loss(same_as_paddle):
    def program(paddle, x, label):
        weight = paddle.to_tensor([0.5, 1.0, 2.0, 3.0])
        losses = [paddle.nn.NLLLoss(weight, 1, each)(x, label) for each in REDUCTIONS]
        return losses, paddle.nn.functional.nll_loss(x[:, :, 0], paddle.to_tensor([-100, 2]))

    same_as_paddle(program, floats(2, 4, 3), LABELS, modes=QUICK)


def test_binary_losses(same_as_paddle):
    def program(paddle, x, label):
        nn, F, weight = paddle.nn, paddle.nn.functional, paddle.to_tensor([0.5, 1.0, 2.0])
        fixed = label.detach()
        return [
            nn.BCELoss(weight, "none")(F.sigmoid(x), label),
            nn.BCEWithLogitsLoss()(x, label),
            nn.BCEWithLogitsLoss(weight, "none", weight + 1)(x, fixed),
            nn.MultiLabelSoftMarginLoss(weight)(x, fixed),
            F.sigmoid_focal_loss(x, fixed, paddle.to_tensor([3.0]), gamma=1.5),
            F.log_loss(F.sigmoid(x).reshape([-1, 1]), fixed.reshape([-1, 1])),
        ]

    same_as_paddle(program, np.float32([[0.1, -2, 3], [0.5, -5, 1]]), np.float32([[0, 1, 0.3], [1, 0, 1]]))


def test_saturated_binary_cross_entropy_stays_finite(same_as_paddle):
    label = np.float32([1, 0])
    same_as_paddle(
        lambda paddle, x: paddle.nn.BCELoss(reduction="none")(x, paddle.to_tensor(label)),
        np.float32([0, 1]),
    )


def test_regression_losses(same_as_paddle):
    def program(paddle, x, y):
        nn, F = paddle.nn, paddle.nn.functional
        return [
            [nn.MSELoss(each)(x, y[0]) for each in REDUCTIONS],
            nn.L1Loss()(x, y), F.l1_loss(x, x.detach(), "sum"), F.square_error_cost(x, y),
            nn.SmoothL1Loss("none", 0.7)(x, y), F.smooth_l1_loss(x, y, delta=0.7, is_huber=False),
            nn.KLDivLoss("batchmean")(x, F.relu(y)), F.kl_div(x, y, "none", True),
            nn.PoissonNLLLoss(full=True)(x, y.detach().abs() * 3), F.poisson_nll_loss(x.abs(), y, False),
            F.gaussian_nll_loss(x, y, y.detach().abs()[:, 0], True, 0.3, "none"),
        ]  # fmt: skip

    same_as_paddle(program, floats(4, 3), floats(4, 3, seed=1), modes=QUICK)


def test_margin_losses(same_as_paddle):
    def program(paddle, x, y, z, sign):
        nn, F, label = paddle.nn, paddle.nn.functional, paddle.to_tensor([0, 2, 1, 2])
        lists = paddle.to_tensor([[0, -1, 1], [2, 1, -1], [-1, 0, 0], [1, -1, -1]])
        real = sign.astype("float32")
        return [
            nn.MarginRankingLoss(0.3, "none")(x[:, 0], y[:, 0], real), nn.HingeEmbeddingLoss(0.8)(x[:, 1], real),
            nn.CosineEmbeddingLoss(0.1, "none")(x, y, sign), nn.SoftMarginLoss()(x[:, 2], sign),
            nn.TripletMarginLoss(2.0, 3, swap=True, reduction="none")(x, y, z),
            nn.TripletMarginWithDistanceLoss(swap=True)(x, y, z),
            nn.MultiMarginLoss(2, 0.5, paddle.to_tensor([1.0, 2.0, 3.0]), "none")(x, label),
            nn.MultiLabelMarginLoss("none")(x, lists),
            F.npair_loss(x, y, label), F.dice_loss(F.softmax(x), label.unsqueeze(1)),
        ]  # fmt: skip

    same_as_paddle(program, floats(4, 3), floats(4, 3, seed=1), floats(4, 3, seed=2), SIGNS, modes=QUICK)


@pytest.mark.parametrize("norm_by_times", [False, True])
def test_ctc_loss(same_as_paddle, norm_by_times):
    def program(paddle, x, labels, frames, lengths):
        return [paddle.nn.CTCLoss(1, each)(x, labels, frames, lengths, norm_by_times) for each in ("mean", "none")]

    labels = np.int32([[2, 2, 3], [0, 3, 0], [3, 0, 0]])
    same_as_paddle(program, floats(6, 3, 4), labels, np.array([6, 4, 1]), np.array([3, 2, 1]), modes=QUICK)


def test_ctc_loss_of_impossible_alignments():
    import paddle

    scores = floats(2, 2, 3)
    scores[:, 1, 2] = -np.inf
    logits = paddle.to_tensor(scores, stop_gradient=False)
    rest = [paddle.to_tensor(each) for each in ([[1, 1], [2, 0]], [2, 2], [2, 1])]
    assert paddle.nn.functional.ctc_loss(logits, *rest, reduction="none").tolist() == [0, np.inf]
    zeroed = paddle.nn.functional.ctc_loss(logits, *rest, zero_infinity=True)
    zeroed.backward()
    assert zeroed.item() == 0 and not logits.grad.numpy().any()


@pytest.mark.parametrize("fastemit", [0.0, 0.2])
def test_rnnt_loss(same_as_paddle, fastemit):
    same_as_paddle(
        lambda paddle, x, *rest: paddle.nn.RNNTLoss(0, fastemit)(paddle.nn.functional.log_softmax(x), *rest),
        floats(2, 3, 3, 4), np.int32([[1, 3], [2, 0]]), np.int32([3, 2]), np.int32([2, 1]), modes=QUICK,
    )  # fmt: skip


def test_hierarchical_sigmoid(same_as_paddle):
    def program(paddle, x, label):
        table, code = paddle.to_tensor([[0, 2, -1], [0, 1, 3]] * 2), paddle.to_tensor([[1, 0, -1], [0, 1, 1]] * 2)
        custom = seeded(paddle.nn.HSigmoidLoss(3, 4, is_custom=True))
        return seeded(paddle.nn.HSigmoidLoss(3, 6))(x, label), custom(x, label, table, code)

    same_as_paddle(program, floats(4, 3), np.array([0, 5, 1, 3]), modes=QUICK)


def test_adaptive_softmax(same_as_paddle):
    def program(paddle, x, label, head, *tails):
        return paddle.nn.functional.adaptive_log_softmax_with_loss(
            x, label, head, [tails[:2], tails[2:]], [2, 4, 7]
        )

    weights = floats(3, 4), floats(3, 2), floats(2, 2), floats(3, 1), floats(1, 3)
    same_as_paddle(program, floats(4, 3), np.array([1, 6, 2, 0]), *weights, modes=QUICK)


def test_adaptive_softmax_layer_trains_every_cluster():
    import paddle

    layer, x = paddle.nn.AdaptiveLogSoftmaxWithLoss(16, 7, [2, 4], head_bias=True), paddle.to_tensor(floats(3, 16))
    layer(x, paddle.to_tensor([0, 3, 6]))[1].backward()
    assert [each.grad.numpy().any() for each in layer.parameters()] == [True] * 6
    np.testing.assert_allclose(np.exp(layer.log_prob(x).numpy()).sum(1), 1, 1e-5)


def test_margin_cross_entropy():
    import paddle

    cosines, label = floats(4, 3, low=-0.9, high=0.9), ints(4, high=3)
    scores = cosines.copy()
    scores[range(4), label] = np.cos(1.1 * np.arccos(cosines[range(4), label]) + 0.4) - 0.1
    expected = np.log(np.exp(8 * scores).sum(1)) - 8 * scores[range(4), label]
    loss = paddle.nn.functional.margin_cross_entropy(*map(paddle.to_tensor, (cosines, label)), 1.1, 0.4, 0.1, 8)
    np.testing.assert_allclose(loss.item(), expected.mean(), 1e-4)


@pytest.mark.parametrize(
    "call",
    [
        pytest.param(lambda F, x, y: F.cross_entropy(x, y + 3).item(), id="label too large"),
        pytest.param(lambda F, x, y: F.cross_entropy(x, y - 3).item(), id="negative label"),
        pytest.param(lambda F, x, y: F.cross_entropy(x, y[:1]), id="batch"),
        pytest.param(lambda F, x, y: F.cross_entropy(x, x), id="soft label not declared"),
        pytest.param(lambda F, x, y: F.cross_entropy(x, y, x[:, 0]), id="weights"),
        pytest.param(lambda F, x, y: F.nll_loss(x, y + 3).item(), id="nll label"),
        pytest.param(lambda F, x, y: F.mse_loss(x, x, "max"), id="reduction"),
        pytest.param(lambda F, x, y: F.binary_cross_entropy(x * 0 + 2, x).item(), id="probability"),
        pytest.param(lambda F, x, y: F.binary_cross_entropy_with_logits(x, x[0]), id="no broadcast"),
        pytest.param(lambda F, x, y: F.gaussian_nll_loss(x, x, -x * x).item(), id="variance"),
    ],
)
def test_bad_input(same_as_paddle, call):
    same_as_paddle.raises(lambda paddle, x, y: call(paddle.nn.functional, x, y), floats(2, 3), np.array([0, 1]))


def test_large_and_masked_logits_are_exact(each_engine):
    import paddle

    logits = paddle.to_tensor([[0.0, 200.0, -np.inf]], stop_gradient=False)
    loss = paddle.nn.functional.cross_entropy(logits, paddle.to_tensor([0]))
    loss.backward()
    assert loss.item() == 200
    assert logits.grad.tolist() == [[-1, 1, 0]]


def test_the_gradient_at_a_zero_logit_is_sigmoid_less_label():
    import paddle

    logits = paddle.to_tensor([0.0, 0.0], stop_gradient=False)
    paddle.nn.BCEWithLogitsLoss(reduction="sum")(logits, paddle.to_tensor([0.0, 1.0])).backward()
    assert logits.grad.tolist() == [0.5, -0.5]


def test_float64_labels_and_weights_widen_the_loss(same_as_paddle):
    def program(paddle, x, wide, label):
        functional = paddle.nn.functional
        return (
            functional.poisson_nll_loss(x, wide),
            functional.multi_label_soft_margin_loss(x, wide),
            functional.cross_entropy(x, label, weight=wide[0].detach()),
        )

    same_as_paddle(program, floats(2, 4), probabilities(2, 4).astype("float64"), LABELS[:, 0], modes=QUICK)
