# Written by `python -m tests.api.stubs`.
from paddle.sparse.nn import functional
from typing import Any
from paddle.sparse.nn import Conv2D as Conv2D
from paddle.sparse.nn import Conv3D as Conv3D
from paddle.nn import Layer as Layer
from paddle.nn.initializer import Normal as Normal
from paddle.sparse.nn import SubmConv2D as SubmConv2D
from paddle.sparse.nn import SubmConv3D as SubmConv3D
_update_padding_nd: Any
from paddle.utils import convert_to_list as convert_to_list
F = functional
