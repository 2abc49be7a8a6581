import zlib

import numpy as np
import pytest

from tests.oracle import floats

# Name: options, and the size of the image to run, if any.
MODELS = {
    "LeNet": ({}, 28),
    "resnet18": ({}, 32),
    "resnext50_32x4d": ({"num_classes": 0, "with_pool": False}, 32),
    "wide_resnet50_2": ({}, 32),
    "mobilenet_v1": ({"scale": 0.25}, 32),
    "mobilenet_v2": ({"scale": 0.35}, 32),
    "mobilenet_v3_small": ({"scale": 0.6}, 32),
    "mobilenet_v3_large": ({"scale": 0.35}, 32),
    "vgg11": ({"batch_norm": True, "num_classes": 0}, 32),
    "vgg13": ({}, 32),
    "alexnet": ({}, 224),
    "squeezenet1_0": ({}, 48),
    "squeezenet1_1": ({}, 32),
    "shufflenet_v2_x0_25": ({"act": "swish"}, 32),
    "shufflenet_v2_x0_33": ({}, 32),
    "densenet121": ({}, 32),
    "googlenet": ({}, 224),
    "inception_v3": ({}, 75),
}
# The other sizes of each family.
SIZES = """
    resnet34 resnet50 resnet101 resnet152 resnext50_64x4d resnext101_32x4d resnext101_64x4d resnext152_32x4d
    resnext152_64x4d wide_resnet101_2 vgg16 vgg19 densenet161 densenet169 densenet201 densenet264
    shufflenet_v2_x0_5 shufflenet_v2_x1_0 shufflenet_v2_x1_5 shufflenet_v2_x2_0 shufflenet_v2_swish
    mobilenet_v1 mobilenet_v2 mobilenet_v3_small mobilenet_v3_large
""".split()  # noqa: SIM905
NOISE = floats(10007)


def fill(model):
    """Weights that keep the signal's size through the depth, so that every layer shows in the output."""
    for name, parameter in model.named_parameters():
        shape = tuple(parameter.shape)
        noise = np.resize(np.roll(NOISE, zlib.crc32(name.encode())), shape)
        if len(shape) > 1:
            parameter.set_value(noise * (1.5 * shape[1 if len(shape) == 2 else 0] / noise.size) ** 0.5)
        else:
            parameter.set_value(0.1 * noise + name.endswith(("weight", "_variance")))


@pytest.mark.parametrize("name", MODELS)
def test_names_shapes_and_outputs(same_as_paddle, name):
    options, size = MODELS[name]

    def program(paddle, x):
        model = getattr(paddle.vision.models, name)(**{"num_classes": 7} | options)
        layout = [(key, each.name, tuple(each.shape)) for key, each in model.state_dict().items()]
        fill(model)
        model.eval()
        with paddle.no_grad():
            return len(layout), zlib.crc32(repr(layout).encode()), model(x)

    image = floats(1, 1 if name == "LeNet" else 3, size, size)
    same_as_paddle(program, image, grad=False, rtol=1e-3, atol=1e-4, modes=("host",))


@pytest.mark.parametrize("name", SIZES)
def test_names_and_shapes_of_the_published_sizes(same_as_paddle, monkeypatch, name):
    import paddle

    # Drawing the weights would take most of the time, so each is a single number.
    shapes, create = {}, paddle.nn.Layer.create_parameter

    def small_parameter(self, shape, *args, **kwargs):
        parameter = create(self, [1] * len(shape), *args, **kwargs)
        if parameter is not None:
            shapes[parameter.name] = tuple(shape)
        return parameter

    monkeypatch.setattr(paddle.nn.Layer, "create_parameter", small_parameter)
    with paddle.utils.unique_name.guard():
        state = getattr(paddle.vision.models, name)().state_dict()
    layout = [(key, each.name, shapes[each.name]) for key, each in state.items()]
    same_as_paddle(lambda paddle: (len(layout), zlib.crc32(repr(layout).encode())), modes=("host",))
