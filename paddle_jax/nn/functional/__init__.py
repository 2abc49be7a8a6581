"""The functions behind the layers."""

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
from .flash_attention import flashmask_attention
from .indexed_pooling import *
from .many_class_losses import *
from .normalization import *
from .padding import *
from .pooling import *
from .rearranging import *
from .resizing import *
from .sequence_losses import *
from .warping import *

__getattr__ = _lazy.loader(__name__)
