"""Functions of tensors, one file per topic. Private: their public names are at the top level."""

from .. import _lazy
from . import _operators, access, history, sparseness
from ._arguments import check_shape
from .access import *
from .arithmetic import *
from .coercion import *
from .comparison import *
from .complex_numbers import *
from .construction import *
from .creation import *
from .cumulative import *
from .diagonals import *
from .dlpack import *
from .elementary import *
from .factorizations import *
from .gathering import *
from .histograms import *
from .joining import *
from .limits import *
from .logic import *
from .norms import *
from .products import *
from .reductions import *
from .reshaping import *
from .sampling import *
from .scattering import *
from .searching import *
from .slicing import *
from .softmaxes import *
from .solving import *
from .sorting import *
from .special import *
from .statistics import *
from .storage import *
from .strides import *
from .summation import *
from .tiling import *

globals()["__all__"] = _lazy.exports(globals())
