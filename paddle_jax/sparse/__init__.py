"""COO and CSR tensors, and functions of them."""

from .. import _lazy
from . import nn
from ._creation import mask_as, sparse_coo_tensor, sparse_csr_tensor
from ._elementwise import *
from ._products import *
from ._shapes import *

__all__ = _lazy.exports(globals())
__getattr__ = _lazy.loader(__name__)
