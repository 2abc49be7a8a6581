# Written by `python -m tests.api.stubs`.
from paddle.nn import LayerDict as _LayerDict
from paddle.nn import LayerList as _LayerList
from paddle.nn import LayerDict as LayerDict
from paddle.nn import LayerList as LayerList
ModuleDict = _LayerDict
ModuleList = _LayerList
