"""`Model.fit` with a metric of one's own, and the default callbacks given by hand."""

import paddle

from tests.oracle import floats


class Rows(paddle.metric.Metric):
    def name(self):
        return "rows"

    def reset(self):
        self.count = 0

    def update(self, output, label):
        self.count += len(output)

    def accumulate(self):
        return self.count


def test_a_metric_is_logged_and_checkpoints_are_kept(tmp_path, capsys):
    model = paddle.Model(paddle.nn.Linear(2, 1))
    model.prepare(paddle.optimizer.SGD(parameters=model.parameters()), paddle.nn.MSELoss(), Rows())
    callbacks = [paddle.callbacks.ProgBarLogger(log_freq=2), paddle.callbacks.ModelCheckpoint(2, str(tmp_path))]
    model.fit([(floats(3, 2), floats(3, 1))] * 4, epochs=3, callbacks=callbacks)
    steps = [line for line in capsys.readouterr().out.splitlines() if line.startswith("step")]
    assert len(steps) == 6 and "rows: 6" in steps[0] and "rows: 12" in steps[-1]
    assert {each.stem for each in tmp_path.glob("*.pdparams")} == {"0", "2", "final"}
    assert paddle.load(tmp_path / "final.pdparams")["weight"].tolist() == model.network.weight.tolist()
