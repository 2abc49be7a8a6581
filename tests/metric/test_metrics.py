import numpy as np
import pytest

from tests.oracle import floats, ints

SCORES = np.round(floats(12, 5))  # rounded, so that there are ties
LABELS = ints(12, 1, high=5)


@pytest.mark.parametrize(
    ("scores", "labels"),
    [
        (SCORES, LABELS),
        (SCORES, LABELS[:, 0].astype("int32")),
        (SCORES, np.eye(5, dtype="float32")[LABELS[:, 0]]),
        (SCORES.reshape(3, 4, 5), LABELS.reshape(3, 4, 1)),
        (SCORES, LABELS * 2 - 1),
    ],
    ids=["column", "flat", "one-hot", "sequences", "out-of-range"],
)
def test_accuracy_metric(same_as_paddle, scores, labels):
    def program(paddle, scores, labels):
        metric = paddle.metric.Accuracy(topk=(1, 3))
        marks = metric.compute(scores, labels)
        seen = [metric.name(), metric.accumulate(), metric.update(marks), metric.update(marks[:2].numpy())]
        seen.append(metric.accumulate())
        metric.reset()
        return marks, seen, metric.accumulate(), paddle.metric.Accuracy(name="hits").name()

    same_as_paddle(program, scores, labels, grad=False)


def test_sequence_labels_need_no_last_axis():
    import paddle

    scores, metric = paddle.to_tensor(SCORES.reshape(3, 4, 5)), paddle.metric.Accuracy()
    share = metric.update(metric.compute(scores, paddle.to_tensor(LABELS.reshape(3, 4))))
    assert share == np.mean(SCORES.argmax(1) == LABELS[:, 0])


def test_accuracy_function(same_as_paddle):
    def program(paddle, scores, labels):
        correct, total = paddle.zeros([], "int32"), paddle.zeros([], "int32")
        top2 = paddle.metric.accuracy(scores, labels, 2, correct, total)
        return paddle.metric.accuracy(scores.astype("float64"), labels), top2, correct, total

    same_as_paddle(program, floats(12, 5), LABELS, grad=False)


@pytest.mark.parametrize(
    ("labels", "k"),
    [(LABELS[:, 0], 1), (LABELS[:3], 1), (LABELS - 1, 1), (LABELS.astype("float32"), 1), (LABELS, 6)],
    ids=["flat", "rows", "negative", "float", "k"],
)
def test_accuracy_refuses(same_as_paddle, labels, k):
    same_as_paddle.raises(lambda paddle, x, y: paddle.metric.accuracy(x, y, k), SCORES, labels)


@pytest.mark.parametrize("name", ["Precision", "Recall", "Auc"])
def test_binary_metrics(same_as_paddle, name):
    chances = np.round(floats(40, low=0, high=1), 1)
    chances = np.stack([1 - chances, chances], 1) if name == "Auc" else chances

    def program(paddle, chances, labels):
        metric = getattr(paddle.metric, name)()
        seen = [metric.name(), metric.accumulate()]
        for batch in ((chances[:15], labels[:15]), (chances[15:].numpy(), labels[15:].numpy())):
            metric.update(*batch)
            seen.append(metric.accumulate())
        metric.reset()
        return seen, metric.accumulate()

    same_as_paddle(program, chances, ints(40, high=2), grad=False, modes=("host",))
    same_as_paddle.raises(lambda paddle: getattr(paddle.metric, name)().update([1], [1]))


def test_area_under_the_precision_recall_curve():
    import paddle

    metric, chances = paddle.metric.Auc("PR"), np.array([0.9, 0.7, 0.5, 0.1])
    metric.update(np.stack([1 - chances, chances], 1), np.array([1, 0, 1, 0]))
    assert metric.accumulate() == pytest.approx(0.5 * 1 + 0.5 * (1 / 2 + 2 / 3) / 2)
