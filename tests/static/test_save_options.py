"""The options of `jit.save` and `save_inference_model`, and what `append_backward` refuses."""

import numpy as np
import paddle
import pytest
from paddle import inference, nn, static

X = np.arange(6, dtype="float32").reshape(2, 3)
SPECS = [static.InputSpec([None, 3], name="x"), static.InputSpec([None, 2], name="label")]


class WithLoss(nn.Layer):
    def __init__(self):
        super().__init__()
        self.body, self.critic = nn.Linear(3, 2), nn.Linear(2, 1)

    def forward(self, x, label):
        y = self.body(x)
        return y, self.critic(y - label)


class WithMethod(WithLoss):
    def forward(self, x):
        return self.body(x)

    @paddle.jit.to_static(input_spec=SPECS[1:])
    def judge(self, label):
        return self.critic(label)


def assert_runs_the_body(path, model):
    x = paddle.to_tensor(X)
    np.testing.assert_allclose(paddle.jit.load(str(path))(x).numpy(), model.body(x).numpy(), rtol=1e-6)


@pytest.mark.parametrize(("whole", "weights"), [(False, 2), (True, 4)])
def test_inputs_and_ops_are_pruned_as_asked(tmp_path, whole, weights):
    model, path = WithLoss(), str(tmp_path / "m")
    paddle.jit.save(model, path, SPECS, output_spec=[0], input_names_after_prune=["x"], skip_prune_program=whole)
    assert_runs_the_body(path, model)
    predictor = inference.create_predictor(inference.Config(str(tmp_path), "m"))
    assert predictor.get_input_names() == ["x"] and len(paddle.load(path + ".pdiparams")) == weights
    for mode in ("host", "compiled"):
        with paddle.engine.using_mode(mode):
            assert predictor.run([paddle.to_tensor(X)])[0].shape == [2, 2]


def test_an_input_that_is_needed_or_unknown_cannot_be_pruned(tmp_path):
    for names, message in [(["x"], "also depend on `label`"), (["y"], "has 'y'")]:
        with pytest.raises(ValueError, match=message):
            paddle.jit.save(WithLoss(), str(tmp_path / "m"), SPECS, input_names_after_prune=names)


def test_separate_parameters_gives_each_weight_a_file(tmp_path):
    model = WithLoss()
    options = {"output_spec": [0], "input_names_after_prune": ["x"], "separate_parameters": True}
    paddle.jit.save(model, str(tmp_path / "m"), SPECS, **options)
    names = {each.name for each in model.body.parameters()}
    assert {each.name for each in tmp_path.iterdir()} == {"__model__.json", *names}
    assert paddle.load(str(tmp_path / model.body.weight.name)).tolist() == model.body.weight.tolist()
    assert_runs_the_body(tmp_path, model)
    with pytest.raises(NotImplementedError, match="separate_parameters"):
        paddle.jit.save(WithMethod(), str(tmp_path / "m"), SPECS[:1], separate_parameters=True)


@pytest.mark.parametrize(("combined", "weights"), [(False, 2), (True, 4)])
def test_combine_params_puts_every_method_in_one_file(tmp_path, combined, weights):
    model = WithMethod()
    paddle.jit.save(model, str(tmp_path / "m"), SPECS[:1], combine_params=combined)
    assert len(paddle.load(str(tmp_path / "m.pdiparams"))) == weights
    assert_runs_the_body(tmp_path / "m", model)


def test_the_graph_has_the_suffix_that_the_flag_promises(tmp_path):
    try:
        for is_on, suffix in [(True, ".json"), (False, ".pdmodel")]:
            paddle.set_flags({"FLAGS_enable_pir_api": is_on})
            paddle.jit.save(model := WithMethod(), str(tmp_path / "m"), SPECS[:1])
            assert (tmp_path / f"m{suffix}").exists() and paddle.framework.use_pir_api() == is_on
            assert_runs_the_body(tmp_path / "m", model)
            assert inference.Config(str(tmp_path), "m").prog_file().endswith(suffix)
    finally:
        paddle.set_flags({"FLAGS_enable_pir_api": True})


def test_the_same_options_in_static_mode(exe, tmp_path):
    x = static.data("x", [None, 3])
    y = static.nn.fc(x, 2)
    loss = static.nn.fc(y, 1).mean()
    exe.run(static.default_startup_program())
    (expected,) = exe.run(feed={"x": X}, fetch_list=[y])
    static.save_inference_model(str(tmp_path / "m"), x, y, exe, skip_prune_program=True, separate_parameters=True)
    program, _, fetches = static.load_inference_model(str(tmp_path), exe)
    assert len(list(tmp_path.iterdir())) == 5
    np.testing.assert_allclose(exe.run(program, {"x": X}, fetches)[0], expected, rtol=1e-6)
    with pytest.raises(NotImplementedError, match="callbacks"):
        paddle.optimizer.SGD().backward(loss, callbacks=[print])
