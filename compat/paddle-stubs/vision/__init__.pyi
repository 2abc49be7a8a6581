# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from . import datasets as datasets
from . import image as image
from . import models as models
from . import ops as ops
from . import transforms as transforms
from paddle_jax.vision.models._alexnet import AlexNet as AlexNet
from paddle_jax.vision.models.densenet import DenseNet as DenseNet
from paddle_jax.vision.models._googlenet import GoogLeNet as GoogLeNet
from paddle_jax.vision.models.inceptionv3 import InceptionV3 as InceptionV3
from paddle_jax.vision.models.lenet import LeNet as LeNet
from paddle_jax.vision.models.mobilenetv1 import MobileNetV1 as MobileNetV1
from paddle_jax.vision.models.mobilenetv2 import MobileNetV2 as MobileNetV2
from paddle_jax.vision.models.mobilenetv3 import MobileNetV3Large as MobileNetV3Large
from paddle_jax.vision.models.mobilenetv3 import MobileNetV3Small as MobileNetV3Small
from paddle_jax.vision.models.resnet import ResNet as ResNet
from paddle_jax.vision.models.shufflenetv2 import ShuffleNetV2 as ShuffleNetV2
from paddle_jax.vision.models.squeezenet import SqueezeNet as SqueezeNet
from paddle_jax.vision.models.vgg import VGG as VGG
from paddle_jax.vision.models._alexnet import alexnet as alexnet
from paddle_jax.vision.models.densenet import densenet121 as densenet121
from paddle_jax.vision.models.densenet import densenet161 as densenet161
from paddle_jax.vision.models.densenet import densenet169 as densenet169
from paddle_jax.vision.models.densenet import densenet201 as densenet201
from paddle_jax.vision.models.densenet import densenet264 as densenet264
from paddle_jax.vision.image import get_image_backend as get_image_backend
from paddle_jax.vision.models._googlenet import googlenet as googlenet
from paddle_jax.vision.image import image_load as image_load
from paddle_jax.vision.models.inceptionv3 import inception_v3 as inception_v3
from paddle_jax.vision.models.mobilenetv1 import mobilenet_v1 as mobilenet_v1
from paddle_jax.vision.models.mobilenetv2 import mobilenet_v2 as mobilenet_v2
from paddle_jax.vision.models.mobilenetv3 import mobilenet_v3_large as mobilenet_v3_large
from paddle_jax.vision.models.mobilenetv3 import mobilenet_v3_small as mobilenet_v3_small
from paddle_jax.vision.models.resnet import resnet101 as resnet101
from paddle_jax.vision.models.resnet import resnet152 as resnet152
from paddle_jax.vision.models.resnet import resnet18 as resnet18
from paddle_jax.vision.models.resnet import resnet34 as resnet34
from paddle_jax.vision.models.resnet import resnet50 as resnet50
from paddle_jax.vision.models.resnet import resnext101_32x4d as resnext101_32x4d
from paddle_jax.vision.models.resnet import resnext101_64x4d as resnext101_64x4d
from paddle_jax.vision.models.resnet import resnext152_32x4d as resnext152_32x4d
from paddle_jax.vision.models.resnet import resnext152_64x4d as resnext152_64x4d
from paddle_jax.vision.models.resnet import resnext50_32x4d as resnext50_32x4d
from paddle_jax.vision.models.resnet import resnext50_64x4d as resnext50_64x4d
from paddle_jax.vision.image import set_image_backend as set_image_backend
from paddle_jax.vision.models.shufflenetv2 import shufflenet_v2_swish as shufflenet_v2_swish
from paddle_jax.vision.models.shufflenetv2 import shufflenet_v2_x0_25 as shufflenet_v2_x0_25
from paddle_jax.vision.models.shufflenetv2 import shufflenet_v2_x0_33 as shufflenet_v2_x0_33
from paddle_jax.vision.models.shufflenetv2 import shufflenet_v2_x0_5 as shufflenet_v2_x0_5
from paddle_jax.vision.models.shufflenetv2 import shufflenet_v2_x1_0 as shufflenet_v2_x1_0
from paddle_jax.vision.models.shufflenetv2 import shufflenet_v2_x1_5 as shufflenet_v2_x1_5
from paddle_jax.vision.models.shufflenetv2 import shufflenet_v2_x2_0 as shufflenet_v2_x2_0
from paddle_jax.vision.models.squeezenet import squeezenet1_0 as squeezenet1_0
from paddle_jax.vision.models.squeezenet import squeezenet1_1 as squeezenet1_1
from paddle_jax.vision.models.vgg import vgg11 as vgg11
from paddle_jax.vision.models.vgg import vgg13 as vgg13
from paddle_jax.vision.models.vgg import vgg16 as vgg16
from paddle_jax.vision.models.vgg import vgg19 as vgg19
from paddle_jax.vision.models.resnet import wide_resnet101_2 as wide_resnet101_2
from paddle_jax.vision.models.resnet import wide_resnet50_2 as wide_resnet50_2
def __getattr__(name: str) -> Any: ...
