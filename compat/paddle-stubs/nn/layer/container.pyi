# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.nn import Layer as Layer
from paddle.nn import LayerDict as LayerDict
from paddle.nn import LayerList as LayerList
from paddle.nn import Parameter as Parameter
from paddle.nn import ParameterDict as ParameterDict
from paddle.nn import ParameterList as ParameterList
from paddle.nn import Sequential as Sequential
from paddle import Tensor as Tensor
paddle: Any
from paddle.base.dygraph.base import param_guard as param_guard
