# Written by `python -m tests.api.stubs`.
from collections.abc import Sequence
from paddle.nn import Layer
from typing import Any
from typing import overload
def fuse_layers(model: Layer, layers_to_fuse: Sequence[Sequence[str]], inplace: bool = False) -> Any: 'Fold batch norms, with their running statistics, into the layers before them. Each pair is two names.'
from paddle import nn as nn
paddle: Any
