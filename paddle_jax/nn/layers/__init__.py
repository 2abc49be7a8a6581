"""The built-in layers, one file per family."""

from .cells import *
from .containers import *
from .convolution import *
from .normalization import *
from .recurrent import *
