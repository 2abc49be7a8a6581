"""Functions of tensors, one file per topic. Everything here is exported from the top level."""

from . import _operators, access, history
from .arithmetic import *
from .construction import *
from .creation import *
from .diagonals import *
from .gathering import *
from .joining import *
from .products import *
from .reshaping import *
from .sampling import *
from .tiling import *
