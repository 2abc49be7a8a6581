# Written by `python -m tests.api.stubs`.
from paddle.nn import functional
from paddle.nn import AdaptiveAvgPool1D as AdaptiveAvgPool1D
from paddle.nn import AdaptiveAvgPool2D as AdaptiveAvgPool2D
from paddle.nn import AdaptiveAvgPool3D as AdaptiveAvgPool3D
from paddle.nn import AdaptiveMaxPool1D as AdaptiveMaxPool1D
from paddle.nn import AdaptiveMaxPool2D as AdaptiveMaxPool2D
from paddle.nn import AdaptiveMaxPool3D as AdaptiveMaxPool3D
from paddle.nn import AvgPool1D as AvgPool1D
from paddle.nn import AvgPool2D as AvgPool2D
from paddle.nn import AvgPool3D as AvgPool3D
from paddle.nn import FractionalMaxPool2D as FractionalMaxPool2D
from paddle.nn import FractionalMaxPool3D as FractionalMaxPool3D
from paddle.nn import LPPool1D as LPPool1D
from paddle.nn import LPPool2D as LPPool2D
from paddle.nn import Layer as Layer
from paddle.nn import MaxPool1D as MaxPool1D
from paddle.nn import MaxPool2D as MaxPool2D
from paddle.nn import MaxPool3D as MaxPool3D
from paddle.nn import MaxUnPool1D as MaxUnPool1D
from paddle.nn import MaxUnPool2D as MaxUnPool2D
from paddle.nn import MaxUnPool3D as MaxUnPool3D
F = functional
