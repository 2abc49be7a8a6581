import copy
import pickle
from collections import OrderedDict

import numpy as np
import paddle
import pytest

from tests.oracle import floats, seeded

ONCE = ("immediate",)


def model(paddle):
    nn = paddle.nn

    class My3DNetV2(nn.Layer):
        def __init__(self):
            super().__init__()
            self.body = nn.Sequential(nn.Linear(2, 3), nn.PReLU(), nn.Linear(3, 2, bias_attr=False))
            self.tied = self.body[0]
            self.gain = self.create_parameter([2], paddle.ParamAttr(learning_rate=0.5, need_clip=False))
            self.offset = self.create_parameter([2], is_bias=True)
            self.register_buffer("steps", paddle.zeros([1], "int64"))
            self.register_buffer("scratch", paddle.ones([2]), persistable=False)
            self.plain = paddle.ones([1])

        def forward(self, x, shift=0):
            return self.body(x) * self.gain + shift

    return seeded(My3DNetV2())


def test_names_and_traversal(same_as_paddle):
    def program(paddle):
        net = model(paddle)
        return [
            [(key, each.name, each.optimize_attr, each.need_clip) for key, each in net.named_parameters("p")],
            [key for key, _ in net.named_parameters(remove_duplicate=False)],
            [key for key, _ in net.named_sublayers(include_self=True)], [key for key, _ in net.named_buffers()],
            len(net.parameters(include_sublayers=False)), list(net.state_dict()), list(net.to_static_state_dict()),
            list(net.state_dict(prefix="x.")), repr(net), repr(net.gain), type(net.gain).__name__,
            net.get_sublayer("body.1").full_name(), paddle.create_parameter([1], "float32").name,
            paddle.create_parameter([1], "float32", "mine").name, paddle.nn.LeakyReLU().full_name(),
        ]  # fmt: skip

    same_as_paddle(program, modes=ONCE)


@pytest.mark.filterwarnings("ignore:Skip loading")
def test_set_state_dict_reports_what_it_skips(same_as_paddle):
    def program(paddle):
        net = model(paddle)
        state = {key: each.numpy() * 2 for key, each in net.state_dict().items() if key != "offset"}
        return net.set_state_dict(state | {"gain": floats(3), "extra": floats(1)}), net.state_dict()

    same_as_paddle(program, modes=ONCE)


def test_hooks(same_as_paddle):
    def program(paddle, x):
        net = model(paddle)
        doubling = net.register_forward_pre_hook(lambda layer, inputs: inputs[0] * 2)
        net.register_forward_pre_hook(lambda layer, args, kwargs: (args, {"shift": 1}), with_kwargs=True)
        net.register_forward_post_hook(lambda layer, inputs, output: output * 3)
        net.register_forward_hook(lambda layer, inputs, output: output + inputs[0], prepend=True)
        first = net(x)
        doubling.remove()
        return first, net(x)

    same_as_paddle(program, floats(4, 2), modes=("host",))


def test_casting_keeps_the_parameter_objects(same_as_paddle):
    def program(paddle, x):
        net = model(paddle)
        gain = net.gain
        net(x).sum().backward()
        net.to(dtype="float64")
        return gain is net.gain, gain, gain.grad, gain.stop_gradient, net.scratch, net(x.astype("float64"))

    same_as_paddle(program, floats(4, 2), grad=False, modes=ONCE)


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float64"])
def test_casting_leaves_ids_and_masks_alone(dtype):
    net = paddle.nn.Sequential(paddle.nn.Embedding(2050, 2))
    net[0].register_buffer("ids", paddle.to_tensor([2049]))  # which float16 cannot hold
    net.register_buffer("mask", paddle.to_tensor([True, False]))
    net.register_buffer("gain", paddle.ones([1]))
    net.to("cpu", dtype)
    assert (net[0].ids.dtype, net[0].ids.tolist(), net.mask.dtype) == (paddle.int64, [2049], paddle.bool)
    assert net(net[0].ids).dtype == net.gain.dtype == getattr(paddle, dtype)
    assert net.type(dtype).mask.dtype == getattr(paddle, dtype)


def test_containers(same_as_paddle):
    def program(paddle):
        nn = paddle.nn
        layers = nn.LayerList([nn.ReLU(), nn.Tanh(), nn.ELU()])
        layers.insert(1, nn.Sigmoid())
        del layers[0]
        layers[-1] = nn.Mish()
        layers += [nn.Swish()]
        chain = nn.Sequential(OrderedDict(a=nn.ReLU(), b=nn.Tanh())).append(nn.ELU())
        table = nn.LayerDict([("z", nn.ReLU()), ("y", nn.Tanh())])
        table.pop("z")
        weights = nn.ParameterList(nn.Linear(1, 2).parameters())
        named = nn.ParameterDict({"w": weights[0]})
        shown = [layers, layers[1:3], chain, chain[-1], chain["b"], chain[1:], table]
        return list(map(repr, shown)), "y" in table, list(weights.state_dict()), list(named), len(chain)

    same_as_paddle(program, modes=ONCE)


@pytest.mark.parametrize(
    "action",
    [
        pytest.param(lambda paddle, net: setattr(net, "gain", paddle.ones([2])), id="tensor over parameter"),
        pytest.param(lambda paddle, net: setattr(net, "body", 3), id="number over layer"),
        pytest.param(lambda paddle, net: setattr(net, "steps", 3), id="number over buffer"),
        pytest.param(lambda paddle, net: net.missing, id="missing attribute"),
        pytest.param(lambda paddle, net: net.register_buffer("gain", None), id="taken name"),
        pytest.param(lambda paddle, net: net.add_parameter("a.b", None), id="dotted name"),
        pytest.param(lambda paddle, net: net.set_state_dict({"gain": np.zeros(2)}), id="dtype"),
        pytest.param(lambda paddle, net: net.load_state_dict({}), id="strict"),
        pytest.param(lambda paddle, net: net.body[3], id="index"),
        pytest.param(lambda paddle, net: net.create_parameter([1], dtype="int64"), id="no initializer"),
        pytest.param(
            lambda paddle, net: net.create_parameter([1], paddle.ParamAttr(initializer=0.1)), id="initializer"
        ),
        pytest.param(lambda paddle, net: paddle.nn.Layer()(), id="no forward"),
    ],
)
@pytest.mark.filterwarnings("ignore:Skip loading")
def test_misuse(same_as_paddle, action):
    same_as_paddle.raises(lambda paddle: action(paddle, model(paddle)))


def test_skipped_weights_are_reported_in_the_words_that_loaders_match():
    import paddle

    with pytest.warns(UserWarning, match="^Skip loading for") as heard:
        paddle.nn.Linear(2, 3).set_state_dict({"weight": paddle.ones([2, 4])})
    wrong, absent = (str(each.message) for each in heard)
    assert " but the expected shape is [2, 3]" in wrong and "is not found in the provided dict" in absent


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda net: pickle.loads(pickle.dumps(net))])
def test_a_copy_is_independent_and_keeps_ties(duplicate):
    import paddle

    first = paddle.nn.Linear(2, 2, paddle.ParamAttr(learning_rate=0.1), paddle.ParamAttr(trainable=False))
    net, x = paddle.nn.Sequential(first, paddle.nn.LeakyReLU(0.5), first), paddle.ones([1, 2])
    net(x).sum().backward()
    twin = duplicate(net)
    np.testing.assert_array_equal(twin(x), net(x))
    assert twin[0] is twin[2] and twin[0].weight.optimize_attr == {"learning_rate": 0.1}
    assert [each.trainable for each in twin.parameters()] == [True, False]
    twin[0].weight.set_value(np.zeros((2, 2), "float32"))
    twin(x).sum().backward()
    assert first.weight.numpy().all() and twin[0].weight.grad is not first.weight.grad


def test_a_failed_load_changes_nothing():
    import paddle

    layer = paddle.nn.Linear(1, 1, paddle.nn.initializer.Constant(2))
    with pytest.raises(AssertionError, match="bias"):
        layer.set_state_dict({"weight": floats(1, 1), "bias": np.zeros(1)})
    assert layer.weight.item() == 2


def test_an_always_call_hook_runs_when_forward_fails():
    import paddle

    layer, seen = paddle.nn.Layer(), []
    layer.register_forward_post_hook(lambda *_: seen.append("plain"))
    layer.register_forward_post_hook(lambda *_: seen.append("always"), always_call=True)
    with pytest.raises(NotImplementedError):
        layer()
    assert seen == ["always"]


def test_modes_reach_every_sublayer():
    import paddle

    net = model(paddle)
    assert not any(layer.training for layer in net.eval().modules())
    assert all(layer.training for layer in net.train().modules())


def test_assigning_to_a_parameter_list_copies_into_its_parameter():
    weights = paddle.nn.ParameterList([before := paddle.create_parameter([2], "float32")])
    weights[0] = paddle.to_tensor([1.0, 2.0, 3.0])
    assert weights[0] is before and before.tolist() == [1, 2, 3] and before.trainable


@pytest.mark.parametrize("name", ["float16", "bfloat16"])
def test_narrowing_a_layer_follows_mixed_precision(name):
    layer = paddle.nn.Linear(2, 2)
    with pytest.warns(UserWarning, match="changes nothing"):
        assert getattr(layer, name)().weight.dtype == paddle.float32
    with paddle.engine.using_cpu_amp():
        assert getattr(layer, name)().weight.dtype == getattr(paddle, name)


def test_a_real_dtype_leaves_complex_buffers_whole():
    layer = paddle.nn.Linear(2, 2)
    layer.register_buffer("phase", paddle.to_tensor([1 + 2j]))
    assert layer.to(dtype="float64").weight.dtype == paddle.float64
    assert layer.phase.tolist() == [1 + 2j]
    assert layer.to(dtype="complex128").phase.dtype == paddle.complex128
