import os

import numpy as np
import pytest

from tests.oracle import floats, ints, seeded

HOST = ("host",)
X, Y = floats(10, 4), ints(10, 1, high=3)


def dataset(paddle):
    class Points(paddle.io.Dataset):
        def __len__(self):
            return len(X)

        def __getitem__(self, index):
            return X[index], Y[index]

    return Points()


def build(paddle, rate=0.1, metrics=True, width=5):
    nn = paddle.nn
    net = nn.Sequential(nn.Linear(4, width), nn.BatchNorm1D(width), nn.Tanh(), nn.Linear(width, 3))
    model = paddle.Model(seeded(net))
    optimizer = paddle.optimizer.Momentum(rate, parameters=model.parameters())
    model.prepare(optimizer, nn.CrossEntropyLoss(), paddle.metric.Accuracy((1, 2)) if metrics else None)
    return model


def recorder(paddle, events):
    def hook(name):
        def record(self, *arguments):
            # At a beginning, Paddle's logs hold whatever the previous run left.
            kept = [dict(each) if isinstance(each, dict) else each for each in arguments]
            events.append([name, kept[:1] if name.endswith("begin") else kept, self.model._optimizer.get_lr()])

        return record

    names = [name for name in dir(paddle.callbacks.Callback) if name.startswith(("on_train", "on_e"))]
    return type("Recorder", (paddle.callbacks.Callback,), {name: hook(name) for name in names})()


@pytest.mark.parametrize(
    "options",
    [
        {"epochs": 3, "eval_freq": 2},
        {"epochs": 2, "accumulate_grad_batches": 2},
        {"epochs": 5, "num_iters": 4},
        {"drop_last": True, "batch_size": (3, 10)},
    ],
    ids=["eval_freq", "accumulate", "num_iters", "drop_last"],
)
def test_fit(same_as_paddle, options):
    def program(paddle):
        model, events = build(paddle, paddle.optimizer.lr.StepDecay(0.1, 2, 0.5)), []
        valid = None if "num_iters" in options else dataset(paddle)
        given = {"batch_size": 4, "callbacks": recorder(paddle, events)} | options
        model.fit(dataset(paddle), valid, shuffle=False, verbose=0, **given)
        return events, model.parameters()

    same_as_paddle(program, modes=HOST)


@pytest.mark.parametrize("metrics", [True, False])
def test_batches_evaluate_and_predict(same_as_paddle, metrics):
    def program(paddle):
        model, data = build(paddle, metrics=metrics), dataset(paddle)
        seen = [model.train_batch([X], [Y], update=False), model.train_batch([X], [Y]), model.eval_batch([X], [Y])]
        seen += [model.predict_batch([X]), model.predict(data, 4, verbose=0)]
        seen += [model.predict(data, 4, stack_outputs=True, verbose=0), model.evaluate(data, 4, verbose=0)]
        return seen, model.evaluate(data, 4, verbose=0, num_iters=2)

    same_as_paddle(program)


def test_several_inputs_outputs_and_losses(same_as_paddle):
    def program(paddle):
        class Pair(paddle.nn.Layer):
            def __init__(self):
                super().__init__()
                self.layer = paddle.nn.Linear(4, 4)

            def forward(self, a, b):
                return self.layer(a), self.layer(b)

        model = paddle.Model(seeded(Pair()))
        optimizer = paddle.optimizer.SGD(0.1, model.parameters())
        model.prepare(optimizer, lambda a, b, target: [((a - target) ** 2).mean(), b.abs().mean()])
        batches = [(X, -X, X * 2), (X * 3, X, X)]
        model.fit(batches, epochs=2, verbose=0)
        return model.evaluate(batches, verbose=0), model.predict(batches, stack_outputs=True, verbose=0)

    same_as_paddle(program, modes=HOST)


WATCHERS = {
    "stop": lambda c: [c.EarlyStopping(patience=2, min_delta=0.08)],
    "stop on accuracy": lambda c: [c.EarlyStopping("acc_top1", patience=2, baseline=0.99)],
    "plateau": lambda c: [c.ReduceLROnPlateau(factor=0.5, patience=1, min_delta=0.08, cooldown=2, min_lr=0.03)],
}


@pytest.mark.parametrize("case", WATCHERS)
def test_watching_callbacks(same_as_paddle, case, tmp_path):
    def program(paddle):
        model, events, data = build(paddle), [], dataset(paddle)
        callbacks = [*WATCHERS[case](paddle.callbacks), recorder(paddle, events)]
        model.fit(data, data, 10, 8, save_dir=str(tmp_path), save_freq=3, shuffle=False, callbacks=callbacks)
        return [rate for name, _, rate in events if name == "on_epoch_begin"], sorted(os.listdir(tmp_path))

    same_as_paddle(program, modes=HOST)


def test_schedule_by_epoch(same_as_paddle):
    def program(paddle):
        model = build(paddle, paddle.optimizer.lr.ExponentialDecay(0.1, 0.5))
        model.fit([(X, Y)] * 2, epochs=3, verbose=0, callbacks=[paddle.callbacks.LRScheduler(False, True)])
        return model._optimizer.get_lr()

    same_as_paddle(program, modes=HOST)


def test_summary_and_flops(same_as_paddle):
    def program(paddle):
        nn = paddle.nn
        net = nn.Sequential(
            *(nn.Conv2D(2, 4, 3, groups=2), nn.BatchNorm2D(4), nn.ReLU(), nn.AvgPool2D(2)),
            *(nn.Conv2DTranspose(4, 3, 2, bias_attr=False), nn.LeakyReLU(), nn.AdaptiveAvgPool2D(2)),
            *(nn.Flatten(), nn.Linear(12, 5), nn.Tanh()),
        )

        def count_tanh(layer, inputs, output):
            layer.total_ops += 7 * int(output.size)

        counts = [paddle.summary(net, (None, 2, 8, 8)), paddle.summary(net, input=paddle.ones([3, 2, 8, 8]))]
        return counts, net.training, paddle.flops(net, [2, 2, 8, 8], {nn.Tanh: count_tanh}, True)

    same_as_paddle(program, modes=HOST)


@pytest.mark.parametrize(
    "call",
    [
        lambda paddle, model: model.fit(),
        lambda paddle, model: model.prepare(loss=3),
        lambda paddle, model: model.prepare(metrics=[3]),
        lambda paddle, model: model.prepare(amp_configs="O7"),
        lambda paddle, model: paddle.Model(model.network).train_batch([X], [Y]),
        lambda paddle, model: model.load("no/such/checkpoint"),
        lambda paddle, model: paddle.summary(model.network),
        lambda paddle, model: paddle.callbacks.LRScheduler(by_epoch=True),
    ],
    ids=["no data", "loss", "metric", "amp", "unprepared", "no file", "no size", "both"],
)
def test_bad_arguments(same_as_paddle, call):
    same_as_paddle.raises(lambda paddle: call(paddle, build(paddle)))


@pytest.fixture
def paddle():
    import paddle_jax

    with paddle_jax.engine.using_mode("host"), paddle_jax.utils.unique_name.guard():
        yield paddle_jax


def test_a_second_model_resumes_from_the_first(paddle, tmp_path):
    first, second = build(paddle), build(paddle)
    first.train_batch(X, Y)
    first.save(tmp_path / "deep" / "model")
    second.load(tmp_path / "deep" / "model.pdparams")
    for model in (first, second):
        model.train_batch(X, Y)
    np.testing.assert_array_equal(second.predict_batch(X), first.predict_batch(X))


def test_load_refuses_or_skips_other_shapes(paddle, tmp_path):
    first, wider = build(paddle), build(paddle, width=6)
    first.train_batch(X, Y)
    first.save(tmp_path / "model")
    with pytest.raises(ValueError, match=r"shape \[4, 5\] for 0\.weight"):
        wider.load(tmp_path / "model")
    with pytest.warns(UserWarning, match="Skipped"):
        wider.load(tmp_path / "model", skip_mismatch=True, reset_optimizer=True)
    np.testing.assert_array_equal(wider.network[3].bias.numpy(), first.network[3].bias.numpy())


def test_progress_lines(paddle, capsys):
    build(paddle).fit(dataset(paddle), dataset(paddle), 4, log_freq=2)
    lines = [line.partition(" - ")[0] for line in capsys.readouterr().out.splitlines()[1:]]
    assert lines == [
        "Epoch 1/1",
        "step 2/3",
        "step 3/3",
        "Eval begin...",
        "step 2/3",
        "step 3/3",
        "Eval samples: 10",
    ]


def test_progress_bar_ends_full_with_the_results(paddle, capsys):
    result = build(paddle).evaluate(dataset(paddle), 4, log_freq=1, verbose=1)
    last = capsys.readouterr().out.splitlines()[-2]
    assert last.startswith(f"step 3/3 [{'=' * 30}] - loss: {result['loss'][0]:.4f} - acc_top1: ")


def test_summary_lists_layers_and_counts_the_networks_own_parameters(paddle, capsys):
    model = build(paddle)
    model.network.add_parameter("token", paddle.create_parameter([7], "float32"))
    model.predict_batch(X)
    assert model.summary() == {"total_params": 25 + 20 + 18 + 7, "trainable_params": 25 + 10 + 18 + 7}
    assert "Linear-2 [[10, 5]] [10, 3] 18" in " ".join(capsys.readouterr().out.split())
