"""The classes behind the functions that the neighbouring files test."""

import functools
import zlib

import numpy as np
import paddle
from paddle.vision import models, ops, transforms

from tests.oracle import floats, ints


def test_region_pooling_layers(same_as_paddle):
    def pooled(paddle, x):
        boxes, counts = paddle.to_tensor([[0.0, 1, 5, 6], [2, 2, 7, 5]]), paddle.to_tensor([2], "int32")
        return [layer(2, 0.9)(x, boxes, counts) for layer in (ops.RoIAlign, ops.RoIPool, ops.PSRoIPool)]

    same_as_paddle(pooled, floats(1, 8, 8, 8), modes=("host",))


def test_colour_transforms_draw_their_factor(monkeypatch):
    monkeypatch.setattr("random.uniform", lambda low, high: high)
    image = ints(4, 5, 3, high=256, dtype="uint8")
    for transform, function, factor in [
        (transforms.ContrastTransform(0.5), transforms.adjust_contrast, 1.5),
        (transforms.SaturationTransform(0.5), transforms.adjust_saturation, 1.5),
        (transforms.HueTransform(0.25), transforms.adjust_hue, 0.25),
    ]:
        np.testing.assert_array_equal(transform(image), function(image, factor))


def test_a_transform_of_your_own_and_erase():
    class Patch(transforms.BaseTransform):
        def _apply_image(self, image):
            return transforms.erase(image, 0, 1, 1, 2, paddle.full([1, 1, 1], 7.0))

    image, label = Patch()((paddle.zeros([1, 2, 3]), 5))
    assert image.tolist() == [[[0, 7, 7], [0, 0, 0]]] and label == 5


def test_model_classes(same_as_paddle, monkeypatch):
    # Drawing the weights would take most of the time, so each is a single number.
    shapes, create = [], paddle.nn.Layer.create_parameter

    def small_parameter(self, shape, *args, **kwargs):
        parameter = create(self, [1] * len(shape), *args, **kwargs)
        if parameter is not None:
            shapes.append(tuple(shape))
        return parameter

    def described():
        found = []
        for make in [
            *(models.AlexNet, models.DenseNet, models.GoogLeNet, models.InceptionV3, models.ShuffleNetV2),
            *(models.MobileNetV1, models.MobileNetV2, models.MobileNetV3Large, models.MobileNetV3Small),
            functools.partial(models.ResNet, models.resnet.BottleneckBlock, 50, width=2, groups=4),
            functools.partial(models.SqueezeNet, "1.1"),
            functools.partial(models.VGG, paddle.nn.Identity()),
        ]:
            shapes.clear()
            names = list(make(num_classes=3).state_dict())
            found.append([len(names), zlib.crc32(repr((names, sorted(shapes))).encode())])
        return found

    monkeypatch.setattr(paddle.nn.Layer, "create_parameter", small_parameter)
    found = described()
    same_as_paddle(lambda _: found, modes=("host",))
