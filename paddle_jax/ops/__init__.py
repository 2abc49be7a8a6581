"""Functions of tensors, one file per topic. Everything here is exported from the top level."""

from . import _operators, access, history
from .arithmetic import *
from .comparison import *
from .complex_numbers import *
from .construction import *
from .creation import *
from .cumulative import *
from .diagonals import *
from .elementary import *
from .gathering import *
from .histograms import *
from .joining import *
from .limits import *
from .logic import *
from .products import *
from .reductions import *
from .reshaping import *
from .sampling import *
from .searching import *
from .sorting import *
from .special import *
from .statistics import *
from .tiling import *
