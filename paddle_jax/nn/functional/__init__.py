"""The functions behind the layers. They hold no state: weights and `training` are arguments.

Example:
    >>> import paddle.nn.functional as F
    >>> F.relu(paddle.to_tensor([-1.0, 2.0])).tolist()
    [0.0, 2.0]
"""

from ... import _lazy
from . import flash_attention
from .activations import *
from .attention import *
from .beams import *
from .class_losses import *
from .convolution import *
from .dense import *
from .distance_losses import *
from .dropouts import *
from .experts import *
from .flash_attention import (
    flash_attention_v3_varlen,
    flash_attn_qkvpacked,
    flash_attn_varlen_qkvpacked,
    flashmask_attention,
    sparse_attention,
)
from .indexed_pooling import *
from .many_class_losses import *
from .normalization import *
from .padding import *
from .pooling import *
from .rearranging import *
from .resizing import *
from .sequence_losses import *
from .warping import *

globals()["__all__"] = _lazy.exports(globals())
__getattr__ = _lazy.loader(__name__)
