"""Image classifiers, with the parameter names and `state_dict` keys of Paddle's."""

from ... import _lazy
from ._alexnet import *
from ._googlenet import *
from .densenet import *
from .inceptionv3 import *
from .lenet import *
from .mobilenetv1 import *
from .mobilenetv2 import *
from .mobilenetv3 import *
from .resnet import *
from .shufflenetv2 import *
from .squeezenet import *
from .vgg import *

globals()["__all__"] = _lazy.exports(globals())
__getattr__ = _lazy.loader(__name__)
