import numpy as np
import paddle
import pytest
from paddle import nn, quantization
from paddle.nn import quant
from paddle.nn.quant import format, lsq, quant_layers
from paddle.quantization import PTQ, QAT, QuantConfig
from paddle.quantization.observers import AbsmaxObserver, GroupWiseWeightObserver
from paddle.quantization.quanters import FakeQuanterWithAbsMaxObserver

from tests.oracle import floats, seeded

HOST = {"modes": ("host",)}
IMAGES = floats(2, 2, 4, 4)


class Net(nn.Layer):
    def __init__(self):
        super().__init__()
        self.features = nn.Sequential(nn.Conv2D(2, 3, 3, padding=1, padding_mode="reflect"), nn.ReLU())
        self.stub, self.head = quant.Stub(), nn.Linear(4, 2)

    def forward(self, x):
        return self.head(self.stub(self.features(x)))


def state(layer):
    return dict(sorted(layer.state_dict().items()))


def twice_and_in_eval(layer, *inputs):
    results = [layer(*inputs), layer(*(each * 2 for each in inputs))]
    layer.eval()
    return [*results, layer(*(each * 3 for each in inputs)), state(layer)]


ROUNDERS = {
    "abs_max": lambda: quant_layers.FakeQuantAbsMax(quant_bits=4, quant_on_weight=True),
    "channels": lambda: quant_layers.FakeQuantChannelWiseAbsMax(None, 2, 5, 1, quant_on_weight=True),
    "moving": lambda: quant_layers.FakeQuantMovingAverageAbsMax(moving_rate=0.5),
    "scale": lambda: quant_layers.MAOutputScaleLayer(nn.Tanh()),
    "stub": quant_layers.QuantStub,
    "output": lambda: quant_layers.FakeQuantMAOutputScaleLayer(nn.Tanh(), activation_bits=3),
    "linear": lambda: quant_layers.QuantizedLinear(seeded(nn.Linear(4, 3)), 4, 5, 0.9, "channel_wise_abs_max"),
    "conv": lambda: quant_layers.QuantizedConv2D(seeded(nn.Conv2D(2, 3, 2, 2)), act_pre_layer=nn.Tanh),
    "transposed": lambda: quant_layers.QuantizedConv2DTranspose(seeded(nn.Conv2DTranspose(2, 3, 2, 2))),
}


@pytest.mark.parametrize("name", ROUNDERS)
def test_rounding_layers(same_as_paddle, name):
    same_as_paddle(lambda paddle, x: twice_and_in_eval(ROUNDERS[name](), x), IMAGES, **HOST)


def test_quantized_matmul(same_as_paddle):
    same_as_paddle(lambda paddle, x: quant_layers.QuantizedMatmul(activation_bits=4)(x, x, True), IMAGES)


@pytest.mark.parametrize("symmetric", [True, False])
def test_learned_steps(same_as_paddle, symmetric):
    def run(paddle, x):
        layer = lsq.FakeQuantActLSQPlus(3, symmetric=symmetric, batch_init=1)
        layer(x * 1)
        y = layer(x * 1.3)
        return y, [each.detach() for each in paddle.grad((y * y).sum(), [x, *layer.parameters()], None, True)]

    same_as_paddle(run, IMAGES, **HOST)


def test_learned_weight_steps_follow_the_columns():
    weight = floats(6, 2) * np.float32([1, 100])
    layer = lsq.FakeQuantWeightLSQPlus(4, per_channel=True, channel_num=2, quant_linear=True)
    step = (abs(weight.mean(0)) + 3 * weight.std(0, ddof=1)) / 15
    np.testing.assert_allclose(layer(paddle.to_tensor(weight)), (weight / step).round().clip(-8, 7) * step, 1e-5)


GRIDS = {
    "one": (1.5, 0.0),
    "columns": ([1.0, 2.0], [0.0, 0.0], 1, 4),
    "groups": ([[1.0, 2.0], [3.0, 0.5]], np.zeros((2, 2)), None, 8, 2),
    "affine": ([[0.1, 0.2]], [[3.0, 1.0]]),
    "e4m3": (1.5, 0.0, None, (4, 3)),
    "e5m2": (1.5, 0.0, None, (5, 2)),
}


@pytest.mark.parametrize("name", GRIDS)
def test_fixed_grids(same_as_paddle, name):
    def run(paddle, x):
        integers = format.LinearQuanter(*GRIDS[name])(x)
        return integers, format.LinearDequanter(*GRIDS[name])(integers)

    same_as_paddle(run, floats(4, 2), grad=False, **HOST)


def test_qat(same_as_paddle):
    def run(paddle, x):
        model, quanter = seeded(Net()), FakeQuanterWithAbsMaxObserver(0.8, 6)
        config = QuantConfig(quanter, quanter)
        config.add_layer_config(model.head, None, FakeQuanterWithAbsMaxObserver(bit_length=3))
        return twice_and_in_eval(QAT(config).quantize(model), x)

    same_as_paddle(run, IMAGES, **HOST)


@pytest.mark.parametrize("remain_weight", [False, True])
def test_ptq(same_as_paddle, remain_weight):
    def run(paddle, x):
        model, config = seeded(Net()), QuantConfig(None, None)
        config.add_type_config([nn.Sequential, nn.Linear], AbsmaxObserver(), AbsmaxObserver(4))
        model.eval()
        ptq = PTQ(config)
        model = ptq.quantize(model, inplace=True)
        with paddle.no_grad():
            model(x).numpy(), model(x / 2)
            model = ptq.convert(model, True, remain_weight)
            return model(x).numpy(), state(model)

    same_as_paddle(run, IMAGES, grad=False, **HOST)


@pytest.mark.parametrize("onnx_format", [False, True])
def test_imperative_qat(same_as_paddle, onnx_format):
    def run(paddle, x):
        model = seeded(Net())
        model.features[0].skip_quant = True
        aware = quantization.ImperativeQuantAware(
            weight_quantize_type="channel_wise_abs_max", onnx_format=onnx_format
        )
        return twice_and_in_eval(aware.quantize(model), x)

    same_as_paddle(run, IMAGES, **HOST)


@pytest.mark.parametrize("name", ["AbsmaxQuantizer", "PerChannelAbsmaxQuantizer", "KLQuantizer"])
def test_thresholds(same_as_paddle, name):
    def run(paddle):
        quantizer = getattr(quantization, name)(6)
        for scale in (0, 1, 1.7, 0.5):
            quantizer.sample_data(nn.Linear(1, 1), (paddle.to_tensor(floats(700, 3, seed=scale) * scale),))
        quantizer.cal_thresholds()
        return quantizer.thresholds

    same_as_paddle(run, **HOST)


def test_the_histogram_threshold_is_a_percentile():
    quantizer, values = quantization.HistQuantizer(hist_percent=0.9), floats(2, 4000) * np.float32([[1], [2]])
    for row in values:
        quantizer.sample_data(None, (paddle.to_tensor(row),))
    quantizer.cal_thresholds()
    assert quantizer.thresholds == [pytest.approx(np.quantile(abs(values), 0.9), abs=0.02)]


@pytest.mark.parametrize("group_size", [-1, 64])
@pytest.mark.parametrize("algo", ["weight_only_int8", "weight_only_int4", "llm.int8"])
def test_weights_are_stored_as_paddle_stores_them(same_as_paddle, algo, group_size):
    weight = floats(128, 64, dtype="float16")
    same_as_paddle(lambda paddle, x: quant.weight_quantize(x, algo, 80, group_size), weight, grad=False, **HOST)


@pytest.mark.parametrize(("bits", "group_size"), [(8, -1), (4, 128)])
def test_weight_only_linear(bits, group_size):
    weight, x = floats(192, 16), paddle.to_tensor(floats(2, 3, 192), stop_gradient=False)
    stored, scale = quant.weight_quantize(
        paddle.to_tensor(weight), f"weight_only_int{bits}", group_size=group_size
    )
    restored = quant.weight_dequantize(stored, scale, f"weight_only_int{bits}", group_size=group_size).numpy()
    assert abs(restored - weight).max() <= scale.max().item() / 2
    y = quant.weight_only_linear(x, stored, paddle.ones([16]), scale, f"int{bits}", None, group_size)
    y.backward()
    np.testing.assert_allclose(y.numpy(), x.numpy() @ restored + 1, atol=1e-4)
    np.testing.assert_allclose(x.grad.numpy()[0, 0], restored.sum(1), atol=1e-4)
    with pytest.raises(ValueError, match="scale"):
        quant.weight_only_linear(x, stored, None, scale[:1], f"int{bits}", None, group_size)


def test_llm_int8_keeps_outliers_exact():
    x = floats(3, 64)
    x[0, 5] = 500
    stored, scale = quant.weight_quantize(paddle.to_tensor(floats(64, 16)), "llm.int8")
    exact = x @ (stored.numpy().T * scale.numpy())
    results = [quant.llm_int8_linear(paddle.to_tensor(x), stored, None, scale, limit) for limit in (0.0, 6.0, 1e3)]
    errors = [abs(each.numpy() - exact).max() for each in results]
    assert errors[0] < 1e-3 < errors[1] < 0.2 < errors[2]
    assert quant.apply_per_channel_scale(paddle.ones([1, 2]), paddle.to_tensor([2.0, 3])).tolist() == [[2, 3]]
    assert quant.quantized_linear._get_arch_info() == 0


def test_a_trained_model_converts_saves_and_loads(tmp_path):
    quanter, x = FakeQuanterWithAbsMaxObserver(), paddle.to_tensor(IMAGES)
    qat, original = QAT(QuantConfig(quanter, quanter)), seeded(Net())
    model, losses = qat.quantize(original), []
    optimizer = paddle.optimizer.SGD(0.1, parameters=model.parameters())
    forward = paddle.jit.to_static(lambda x: model(x).square().mean())
    for _ in range(5):
        losses.append(forward(x))
        losses[-1].backward()
        optimizer.step()
        optimizer.clear_grad()
    assert losses[-1] < losses[0] and type(original.head) is nn.Linear and "head (Linear)" in str(qat)
    assert forward.get_traced_count() == 1
    model.eval()
    converted = qat.convert(model).to("cpu")
    assert (converted.head.weight == converted.head.weight.round()).all()
    paddle.jit.save(converted, str(tmp_path / "model"), [x])
    np.testing.assert_allclose(paddle.jit.load(str(tmp_path / "model"))(x).numpy(), model(x).numpy(), atol=0.02)


@pytest.mark.parametrize("after_training", [False, True])
def test_imperative_models_fold_norms_and_save(tmp_path, after_training):
    model = seeded(nn.Sequential(nn.Conv2D(2, 3, 2, bias_attr=False), nn.BatchNorm2D(3), nn.Linear(3, 2)))
    x = paddle.to_tensor(IMAGES)
    model(x)
    model.eval()
    exact = model(x).numpy()
    if after_training:
        config = quantization.PTQConfig(quantization.AbsmaxQuantizer(), quantization.PerChannelAbsmaxQuantizer())
        tool = quantization.ImperativePTQ(config)
        model = tool.quantize(model, fuse=True, fuse_list=[["0", "1"]])
    else:
        tool = quantization.ImperativeQuantAware(moving_rate=0.0, fuse_conv_bn=True)
        tool.quantize(model).train()
    model(x)
    tool.save_quantized_model(model, str(tmp_path / "model"), [x])
    assert not any(isinstance(each, nn.BatchNorm2D) for each in model.sublayers())
    assert 0 < abs(paddle.jit.load(str(tmp_path / "model"))(x).numpy() - exact).max() < 0.02


@quantization.quanter("Halving")
class HalvingLayer(quantization.BaseQuanter):
    scales = zero_points = quant_axis = bit_length = None

    def __init__(self, layer, times):
        super().__init__()
        self.times = times

    def forward(self, input):
        return input / 2**self.times


def test_custom_quanters_leaves_and_mappings():
    class Doubled(nn.Layer):
        def __init__(self, layer, config):
            super().__init__()

        def forward(self, x):
            return x * 2

    model = nn.Sequential(nn.Sequential(nn.Identity(), nn.Identity()), nn.Tanh(), nn.ReLU())
    config = QuantConfig(globals()["Halving"](2), None)
    config.add_customized_leaf(nn.Sequential)
    config.add_qat_layer_mapping(nn.Tanh, Doubled)
    config.add_name_config(model[2].full_name())
    assert QAT(config).quantize(model)(paddle.ones([1])).item() == 0.5
    assert quant.add()(paddle.ones([1]), paddle.ones([1])).item() == 2
    for call in (lambda: PTQ(config).quantize(model), lambda: quantization.ImperativeQuantAware(["LSTM"])):
        with pytest.raises(AssertionError):
            call()
    with pytest.raises(TypeError, match="abstract"):
        quantization.BaseObserver()


def test_group_wise_scales():
    model, weight = nn.Sequential(nn.Linear(128, 2)), floats(128, 2)
    model[0].weight.set_value(weight)
    model.eval()
    ptq = PTQ(QuantConfig(None, GroupWiseWeightObserver(4, 64)))
    model = ptq.quantize(model)
    model(paddle.ones([128]))
    steps = abs(weight).reshape(2, 64, 2).max(1).repeat(64, 0) / 7
    np.testing.assert_allclose(ptq.convert(model)(paddle.eye(128)).numpy(), (weight / steps).round() * steps, 1e-5)


def test_parallel_layers_on_one_rank_round_as_linear_does():
    from paddle.distributed.fleet import meta_parallel

    x = paddle.to_tensor(IMAGES)
    expected = quant_layers.QuantizedLinear(seeded(nn.Linear(4, 2)))(x).tolist()
    column = quant_layers.QuantizedColumnParallelLinear(
        seeded(meta_parallel.ColumnParallelLinear(4, 2, None, True))
    )
    row = quant_layers.QuantizedRowParallelLinear(seeded(meta_parallel.RowParallelLinear(4, 2)))
    assert column(x).tolist() == row(x).tolist() == expected


def test_passes_over_paddles_ir_name_the_way_round():
    from paddle.static.quantization import PostTrainingQuantization, utils

    with pytest.raises(NotImplementedError, match="PTQ"):
        PostTrainingQuantization(None, "model")
    scope = paddle.static.Scope()
    scope.var("scale").get_tensor().set(np.float32(1), paddle.CPUPlace())
    utils.set_variable_data(scope, paddle.CPUPlace(), "scale", np.array(2, "float32"))
    assert utils.load_variable_data(scope, "scale").tolist() == [2]
