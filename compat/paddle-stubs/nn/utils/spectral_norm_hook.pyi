# Written by `python -m tests.api.stubs`.
from paddle.nn import functional
from typing import Any
from paddle.nn import Conv1DTranspose as Conv1DTranspose
from paddle.nn import Conv2DTranspose as Conv2DTranspose
from paddle.nn import Conv3DTranspose as Conv3DTranspose
from paddle.nn import Linear as Linear
paddle: Any
from paddle.nn.utils import spectral_norm as spectral_norm
F = functional
